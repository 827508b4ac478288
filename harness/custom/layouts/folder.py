"""What a problem folder holds, whichever its layout."""

import os
from dataclasses import dataclass
from pathlib import Path

from harness.base.errors import UsageError
from harness.base.text import counted
from harness.custom.inputs import Stored
from harness.custom.tokens import Comparison
from harness.programs.discover.options import MAX_MEMORY_MB, MAX_SECONDS, MIN_MEMORY_MB


@dataclass(frozen=True)
class Folder:
    """The parts that a folder has. Programs are paths, and `right` are its solutions of equal standing.

    `left_out` are the files and folders that were not read, and might have been meant as tests.
    """

    path: str = ""
    reference: str | None = None
    generators: tuple[str, ...] = ()
    fixed_generators: tuple[str, ...] = ()
    validators: tuple[str, ...] = ()
    checkers: tuple[str, ...] = ()
    stored: tuple[Stored, ...] = ()
    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    kattis: bool = False
    checker_flags: tuple[str, ...] = ()
    validator_flags: tuple[str, ...] = ()
    comparison: Comparison = Comparison()
    stated_seconds: float | None = None
    stated_megabytes: float | None = None
    unusable: tuple[str, ...] = ()
    unusable_solutions: tuple[str, ...] = ()
    left_out: tuple[Path, ...] = ()
    spec: str | None = None

    @property
    def time_limit(self) -> float | None:
        """One that we cannot apply is refused only here, so that an option can stand in for it."""
        if self.stated_seconds and self.stated_seconds > MAX_SECONDS:
            raise UsageError(f"{self.path}: the time limit must be at most {MAX_SECONDS} s; give --time-limit")
        return self.stated_seconds or None

    @property
    def memory_limit(self) -> int | None:
        """Likewise."""
        if self.stated_megabytes and not MIN_MEMORY_MB <= self.stated_megabytes <= MAX_MEMORY_MB:
            allowed = f"{MIN_MEMORY_MB} to {MAX_MEMORY_MB:,} MB"
            raise UsageError(f"{self.path}: the memory limit must be {allowed}; give --memory-limit")
        return int(self.stated_megabytes) if self.stated_megabytes else None

    def summary(self) -> str:
        """Which parts were found."""
        named = {
            "reference": [self.reference] if self.reference else [],
            "spec": [self.spec] if self.spec else [],
            "generator": self.generators,
            "fixed generator": self.fixed_generators,
            "validator": self.validators,
            "checker": self.checkers,
            "left out (no supported language)": self.unusable,
        }
        found = [
            f"{role} {', '.join(os.path.relpath(p, self.path) for p in paths)}"
            for role, paths in named.items()
            if paths
        ]
        sets = {"stored input": self.stored, "right solution": self.right, "known-wrong solution": self.wrong}
        found += [counted(len(paths), noun) for noun, paths in sets.items() if paths]
        found += [f"time limit {self.stated_seconds:g} s"] if self.stated_seconds else []
        found += [f"memory limit {self.stated_megabytes:.0f} MB"] if self.stated_megabytes else []
        return f"{self.path}: {'; '.join(found) or 'no part of a problem'}"
