"""What a problem folder holds, whichever its layout."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict
from yutcheck.problems.stdio.formats.source_reader import SourceReader
from yutcheck.problems.stdio.inputs import StoredInput, ValidatorFlags
from yutcheck.programs.build.program import require_tools
from yutcheck.programs.discover.options import MAX_MEMORY_MB, MAX_SECONDS, MIN_MEMORY_MB, ProgramOptions
from yutcheck.programs.discover.source import Source
from yutcheck.programs.languages.table import BY_SUFFIX

# Stands for a group of tests that the setter has to choose.
ANY_GROUP = "A_GROUP_THAT_ALLOWS_IT"


class TimeRule(NamedTuple):
    """How to derive a time limit that is not stated: the slowest right run times `factor`, rounded up to a `step`."""

    factor: float
    step: float

    def limit_for(self, slowest: float) -> float:
        return min(max(math.ceil(slowest * self.factor / self.step), 1) * self.step, MAX_SECONDS)


class Expected(NamedTuple):
    """The verdicts expected of a wrong solution: only `permitted` ones, and one from each set of `required`."""

    permitted: frozenset[Verdict] = frozenset(Verdict)
    required: tuple[frozenset[Verdict], ...] = ()


@dataclass(frozen=True)
class Folder:
    """The parts of a problem that a folder holds. Programs are given by their paths."""

    path: str = ""
    reference: str | None = None
    generators: tuple[str, ...] = ()
    fixed_generators: tuple[str, ...] = ()
    validators: tuple[str, ...] = ()
    checkers: tuple[str, ...] = ()
    stored: tuple[StoredInput, ...] = ()
    right: tuple[str, ...] = ()  # Solutions that are all equally trusted.
    wrong: tuple[str, ...] = ()
    expected: Mapping[str, Expected] = field(default_factory=dict)
    timed: tuple[str, ...] = ()  # The solutions from which a missing time limit is derived.
    kattis: bool = False
    reader: SourceReader = field(default_factory=SourceReader)
    validator_flags: ValidatorFlags = field(default_factory=ValidatorFlags)  # For inputs that are not its own tests.
    why_no_common_flags: str = ""  # Set if its tests' flags differ, so that none apply to other inputs.
    trims_for_checker: bool = False
    has_no_input: bool = False
    stated_seconds: float | None = None
    stated_megabytes: float | None = None
    output_megabytes: float | None = None
    time_rule: TimeRule | None = None
    unusable: tuple[str, ...] = ()  # Parts that we cannot run.
    lacks_a_validator: bool = False
    left_out: tuple[Path, ...] = ()  # Unread files and folders that might have been meant as tests.
    ignored: tuple[str, ...] = ()  # Whatever else we do not honour.
    keeps_tests_in: str = ""
    spec: str | None = None
    interactors: tuple[str, ...] = ()
    # The limit that its rule gave, which every job on this folder shares.
    derived_seconds: list[float] = field(default_factory=list, compare=False)

    @property
    def place_for_tests(self) -> str:
        """The folder that a new test belongs in."""
        return self.keeps_tests_in or str(self.stored[-1].path.parent if self.stored else self.path)

    @property
    def part_programs(self) -> tuple[str, ...]:
        """The paths of the generators, validators, checkers and interactors."""
        return *self.generators, *self.fixed_generators, *self.validators, *self.checkers, *self.interactors

    @property
    def time_limit(self) -> float | None:
        """The stated or derived time limit. An unusable one is refused only here, so that an option can replace it."""
        if self.stated_seconds and self.stated_seconds > MAX_SECONDS:
            raise UsageError(f"{self.path}: the time limit must be at most {MAX_SECONDS} s; give --time-limit")
        return self.stated_seconds or next(iter(self.derived_seconds), None) or None

    @property
    def memory_limit(self) -> int | None:
        """The stated memory limit. An unusable one is refused only here, so that an option can replace it."""
        if self.stated_megabytes and not MIN_MEMORY_MB <= self.stated_megabytes <= MAX_MEMORY_MB:
            allowed = f"{MIN_MEMORY_MB} to {MAX_MEMORY_MB:,} MB"
            raise UsageError(f"{self.path}: the memory limit must be {allowed}; give --memory-limit")
        return int(self.stated_megabytes) if self.stated_megabytes else None

    def solution(self, name: str, options: ProgramOptions) -> Source | None:
        """Return the source at a path, as this problem builds it. A missing tool only sets its own solutions aside."""
        if not self.path or (program := self.reader.program_of(name)) is None:
            return None
        source = self.reader.solution(program, options)
        own_solutions = map(os.path.realpath, (*self.right, *self.wrong, *self.timed))
        if not source.obstacle and os.path.realpath(program) in own_solutions:
            try:
                require_tools(source)
            except UsageError as error:
                return replace(source, obstacle=str(error))
        return source

    def limited(self, source: Source) -> Source:
        """Return the source with the folder's limits, where the user gave none."""
        options = source.options
        stated = 0 if options.time_limit else self.time_limit, 0 if options.memory_limit else self.memory_limit
        seconds, megabytes = self.reader.language_limits(source, stated[0] or 0, stated[1] or 0)
        options = replace(
            options,
            time_limit=options.time_limit or seconds or None,
            memory_limit=options.memory_limit or megabytes or None,
            output_mb=min(options.output_mb, math.ceil(self.output_megabytes or options.output_mb)),
        )
        return replace(source, options=options)

    def with_a_usable_reference(self, options: ProgramOptions) -> "Folder":
        """Return the folder with the first right solution that this machine can run as its reference."""
        if self.reference not in self.right:
            return self
        sources = ((name, self.solution(name, options)) for name in self.right)
        return replace(self, reference=next((name for name, each in sources if each and not each.obstacle), None))

    def notes(self) -> list[str]:
        """Return the report's notes on what the folder asks for and we do not honour."""
        unusable = [f"{os.path.relpath(path, self.path)}, which is in no supported language" for path in self.unusable]
        return [f"Not honoured in {self.path}: {each}." for each in (*unusable, *self.ignored)]

    def programs_without_a_role(self) -> list[str]:
        """Return the sources at its top that are no part and no solution."""
        known = {self.reference, *self.part_programs, *self.right, *self.wrong}
        files = sorted(Path(self.path).glob("[!.]*")) if self.path else []
        return [str(file) for file in files if file.suffix.lower() in BY_SUFFIX and str(file) not in known]

    def summary(self) -> str:
        """Return a line that lists the parts that were found."""
        named = {
            "reference": [self.reference] if self.reference else [],
            "spec": [self.spec] if self.spec else [],
            "generator": self.generators,
            "fixed generator": self.fixed_generators,
            "validator": self.validators,
            "checker": self.checkers,
            "interactor": self.interactors,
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
