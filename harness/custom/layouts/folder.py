"""Problem folders: the plain layout, which is also testcase.ac's, and Kattis packages."""

import os
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

from harness.base.errors import UsageError
from harness.base.text import counted
from harness.custom.inputs import Stored
from harness.custom.sources import corpus
from harness.custom.tokens import Comparison
from harness.programs.languages.table import BY_SUFFIX

# In the order of trust: whoever writes a brute force means it to be the reference.
_REFERENCES = ("reference", "brute", "correct")
# Beside a plain folder's own files, inputs are looked for in these.
_DATA_FOLDERS = ("data", "sample", "samples", "test", "tests")
_NO_PROGRAM = ("", ".out", ".ans", ".h", ".hpp", ".txt", ".md")
_KNOWN_WRONG = ("wrong_answer", "time_limit_exceeded", "run_time_error", "rejected")


@dataclass(frozen=True)
class Folder:
    """The parts that a folder has. Programs are paths, and `right` are its solutions of equal standing."""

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
    time_limit: float | None = None
    memory_limit: int | None = None
    unusable: tuple[str, ...] = ()
    unusable_solutions: tuple[str, ...] = ()

    def summary(self) -> str:
        """Which parts were found."""
        named = {
            "reference": [self.reference] if self.reference else [],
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
        found += [f"time limit {self.time_limit:g} s"] if self.time_limit else []
        found += [f"memory limit {self.memory_limit} MB"] if self.memory_limit else []
        return f"{self.path}: {'; '.join(found) or 'no part of a problem'}"


def read_folder(name: str) -> Folder:
    """A Kattis package if it has a `problem.yaml`, and otherwise the plain layout."""
    path = Path(name)
    try:
        return _kattis(path) if (path / "problem.yaml").is_file() else _plain(path)
    except OSError as error:
        raise UsageError(f"--problem: cannot read {error.filename or name}: {error.strerror}") from None


def _plain(folder: Path) -> Folder:
    files = sorted(path for path in folder.iterdir() if path.is_file() and not path.name.startswith("."))
    sources = {path.stem for path in files if path.suffix.lower() in BY_SUFFIX}
    # An executable beside a source of the same name is that source's build.
    programs = [
        p
        for p in files
        if p.suffix.lower() in BY_SUFFIX or (not p.suffix and os.access(p, os.X_OK) and p.name not in sources)
    ]

    def named(*prefixes: str, among: list[Path] = programs) -> tuple[str, ...]:
        return tuple(str(path) for prefix in prefixes for path in among if path.name.lower().startswith(prefix))

    inputs = [
        p
        for p in files
        if ".in" in p.suffixes or (p.name.startswith("testcase") and not {".out", ".ans"} & {*p.suffixes})
    ]
    stored = corpus.in_order(path for path in inputs if path not in programs)
    stored += [each for name in _DATA_FOLDERS if (folder / name).is_dir() for each in corpus.load(folder / name)]
    others = [
        p
        for p in files
        if p not in (*programs, *inputs) and p.suffix not in _NO_PROGRAM and p.name.partition(".")[0] not in sources
    ]
    if checkers := named("checker", among=others):
        raise UsageError(f"the checker {checkers[0]} is in no supported language; build it, and name it with --checker")
    file = folder / "metadata.yaml"
    metadata = _yaml(file) if file.is_file() else {}
    milliseconds, megabytes = (_number(metadata, key, file) for key in ("timeLimitMs", "memoryLimitMb"))
    return Folder(
        str(folder),
        next(iter(named(*_REFERENCES)), None),
        named("gen"),
        named("singlegen"),
        named("validator"),
        named("checker"),
        tuple(stored),
        named("correct"),
        named("rejected", "wrong"),
        time_limit=milliseconds and milliseconds / 1000,
        memory_limit=None if megabytes is None else int(megabytes),
        unusable=named(*_REFERENCES, "gen", "singlegen", "validator", "rejected", "wrong", among=others),
        unusable_solutions=named("correct", "rejected", "wrong", among=others),
    )


def _kattis(folder: Path) -> Folder:
    file = folder / "problem.yaml"
    config, unusable = _yaml(file), list[str]()
    kind = f"{config.get('validation', '')} {config.get('type', '')}"
    if "interactive" in kind or "multi-pass" in kind:
        raise UsageError(f"{file}: interactive and multi-pass problems are not supported")

    def programs(*names: str) -> tuple[str, ...]:
        entries = [entry for name in names for entry in sorted((folder / name).glob("[!.]*"))]
        found = {entry: _main_source(entry) for entry in entries if entry.suffix not in (".h", ".hpp")}
        unusable.extend(str(entry) for entry, source in found.items() if source is None)
        return tuple(str(source) for source in found.values() if source)

    checkers = programs("output_validators", "output_validator")
    if not checkers and ("custom" in kind or unusable):
        raise UsageError(f"{file} asks for an output validator, and none is in a supported language")
    custom = "custom" in kind or (folder / "output_validator").is_dir()
    groups = {
        path: _yaml(path) for name in ("testdata", "test_group") for path in sorted(folder.glob(f"data/**/{name}.yaml"))
    }
    by_flags = {words: path for path, group in groups.items() if (words := _flags(group, "output"))}
    if len(by_flags) > 1:
        files = " and ".join(map(str, by_flags.values()))
        raise UsageError(f"{files} compare outputs in different ways, and only one way for a package is supported")
    flags = (*_words(config.get("validator_flags")), *next(iter(by_flags), ()))
    limits = config["limits"] if isinstance(config.get("limits"), dict) else {}
    megabytes, right = _number(limits, "memory", file), programs("submissions/accepted")
    return Folder(
        str(folder),
        right[0] if right else None,
        validators=programs("input_validators", "input_format_validators"),
        checkers=checkers if custom or "validation" not in config else (),
        stored=tuple(each for name in ("sample", "secret") for each in corpus.load(folder / "data" / name))
        or tuple(corpus.load(folder / "data")),
        right=right,
        wrong=programs(*(f"submissions/{name}" for name in _KNOWN_WRONG)),
        kattis=True,
        checker_flags=flags,
        validator_flags=next(
            (_flags(group, "input") for path, group in groups.items() if path.parent == folder / "data"), ()
        ),
        comparison=_default_validator(flags, file),
        time_limit=_number(limits, "time_limit", file) or _stated_time_limit(folder / ".timelimit"),
        memory_limit=None if megabytes is None else int(megabytes),
        unusable=tuple(unusable),
        unusable_solutions=tuple(path for path in unusable if Path(path).parent.parent.name == "submissions"),
    )


def _main_source(entry: Path) -> Path | None:
    """A program of a package is a file, or a folder with one source, or with one that is named like an entry point."""
    sources = [
        path for path in (sorted(entry.iterdir()) if entry.is_dir() else [entry]) if path.suffix.lower() in BY_SUFFIX
    ]
    mains = [path for path in sources if path.stem.lower() in ("main", "__main__", entry.name.lower())]
    return next((found[0] for found in (sources, mains) if len(found) == 1), None)


def _default_validator(flags: tuple[str, ...], file: Path) -> Comparison:
    """How a package without a validator of its own compares: by tokens, in either case."""
    following = dict(pairwise(flags))
    absolute, relative = (
        _number(following, f"float_{kind}_tolerance", file) or _number(following, "float_tolerance", file)
        for kind in ("absolute", "relative")
    )
    return Comparison(absolute, relative, "case_sensitive" not in flags, "space_change_sensitive" in flags)


def _stated_time_limit(file: Path) -> float | None:
    return _number({"the time limit": corpus.read(file)}, "the time limit", file) if file.is_file() else None


def _yaml(file: Path) -> dict[str, Any]:
    import yaml

    try:
        config = yaml.safe_load(file.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise UsageError(f"{file} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(config, dict):
        raise UsageError(f"{file} must hold keys and values")
    return config


def _number(config: dict[str, Any], key: str, file: Path) -> float | None:
    if config.get(key) is None:
        return None
    try:
        if 0 <= (number := float(config[key])) < float("inf"):
            return number
    except (TypeError, ValueError):
        pass
    raise UsageError(f"{file}: {key} must be a number, not {config[key]!r}")


def _flags(group: dict[str, Any], kind: str) -> tuple[str, ...]:
    """The two versions of the format name them differently."""
    return _words(group.get(f"{kind}_validator_flags") or group.get(f"{kind}_validator_args"))


def _words(value: object) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else tuple(str(value or "").split())
