"""Kattis problem packages, in both versions of the format."""

from itertools import pairwise
from pathlib import Path
from typing import Any

from harness.base.errors import UsageError
from harness.custom.layouts.folder import Folder
from harness.custom.layouts.metadata import lower_keys, number, one_file, read_yaml
from harness.custom.sources import corpus
from harness.custom.sources.listing import files_below, folded
from harness.custom.sources.pairing import Pairing, may_be_a_test
from harness.custom.tokens import Comparison
from harness.custom.tolerance import require_below_one
from harness.programs.languages.table import BY_SUFFIX

_KNOWN_WRONG = ("wrong_answer", "time_limit_exceeded", "run_time_error", "rejected")
_GROUP_FILES = ("testdata.yaml", "testdata.yml", "test_group.yaml", "test_group.yml")
# These folders of `data` test the package's validators, and no solution.
_VALIDATOR_TESTS = ("invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output")


def read_kattis(folder: Path, file: Path) -> Folder:
    """The parts of the package whose `problem.yaml` is `file`."""
    config, unusable = read_yaml(file), list[str]()
    kind = f"{config.get('validation', '')} {config.get('type', '')}".lower()
    if "interactive" in kind or "multi-pass" in kind:
        raise UsageError(f"{file}: interactive and multi-pass problems are not supported")

    def programs(*names: str) -> tuple[str, ...]:
        entries = [entry for place in _folders(folder, *names) for entry in sorted(place.glob("[!.]*"))]
        found = {entry: _main_source(entry) for entry in entries if entry.suffix.lower() not in (".h", ".hpp")}
        unusable.extend(str(entry) for entry, source in found.items() if source is None)
        return tuple(str(source) for source in found.values() if source)

    checkers = programs("output_validators", "output_validator")
    if not checkers and ("custom" in kind or unusable):
        raise UsageError(f"{file} asks for an output validator, and none is in a supported language")
    if "validation" in config and "custom" not in kind and not _folders(folder, "output_validator"):
        checkers = ()
    groups = {
        path: read_yaml(path)
        for data in _folders(folder, "data")
        for path in sorted(files_below(data))
        if folded(path.name) in _GROUP_FILES
    }
    by_flags = {words: path for path, group in groups.items() if (words := _flags(group, "output"))}
    if len(by_flags) > 1:
        files = " and ".join(map(str, by_flags.values()))
        raise UsageError(f"{files} compare outputs in different ways, and only one way for a package is supported")
    flags = (*_words(config.get("validator_flags")), *next(iter(by_flags), ()))
    comparison = _default_validator(flags, file)
    if not checkers and comparison.relative:
        stated_in = " and ".join(map(str, [file] * bool(config.get("validator_flags")) + [*by_flags.values()]))
        require_below_one(f"{stated_in}: the float tolerance", comparison.relative)
    limits = lower_keys(config["limits"]) if isinstance(config.get("limits"), dict) else {}
    right, tests = programs("submissions/accepted"), _tests(folder)
    return Folder(
        str(folder),
        right[0] if right else None,
        validators=programs("input_validators", "input_format_validators"),
        checkers=checkers,
        stored=tuple(tests.stored),
        right=right,
        wrong=programs(*(f"submissions/{name}" for name in _KNOWN_WRONG)),
        kattis=True,
        checker_flags=flags,
        validator_flags=next(
            (_flags(group, "input") for path, group in groups.items() if path.parent.parent == folder), ()
        ),
        comparison=comparison,
        stated_seconds=number(limits, "time_limit", file) or _stated_time_limit(folder),
        stated_megabytes=number(limits, "memory", file),
        unusable=tuple(unusable),
        unusable_solutions=tuple(path for path in unusable if Path(path).parent.parent.name.lower() == "submissions"),
        left_out=tuple(tests.left_out),
    )


def _folders(folder: Path, *names: str) -> list[Path]:
    """Those with these relative paths, in any letter case."""
    patterns = ("".join(f"[{char}{char.upper()}]" if char.isalpha() else char for char in name) for name in names)
    return [path for pattern in patterns for path in sorted(folder.glob(pattern)) if path.is_dir()]


def _tests(folder: Path) -> Pairing:
    """Those of `sample` and `secret`, or with neither, all of `data`."""
    places = _folders(folder, "data/sample", "data/secret")
    found = [corpus.scan(place, ans_wins=True) for place in places]
    if not any(each.stored for each in found):
        places = _folders(folder, "data")
        found = [corpus.scan(place, ans_wins=True) for place in places]
    stored = [test for each in found for test in each.stored]
    left_out = [path for each in found for path in each.left_out]
    known = {*places, *_folders(folder, *(f"data/{name}" for name in _VALIDATOR_TESTS))}
    for data in _folders(folder, "data"):
        beside = [] if data in known else sorted(data.glob("[!.]*"))
        left_out += [path for path in beside if path not in known and may_be_a_test(path)]
    return Pairing(stored, left_out)


def _main_source(entry: Path) -> Path | None:
    """A program of a package is a file, or a folder with one source, or with one that is named like an entry point."""
    sources = [
        path for path in (sorted(entry.iterdir()) if entry.is_dir() else [entry]) if path.suffix.lower() in BY_SUFFIX
    ]
    mains = [path for path in sources if path.stem.lower() in ("main", "__main__", entry.name.lower())]
    return next((found[0] for found in (sources, mains) if len(found) == 1), None)


def _default_validator(flags: tuple[str, ...], file: Path) -> Comparison:
    """How a package without a validator of its own compares: by tokens, in either case."""
    flags = tuple(map(str.lower, flags))
    following = dict(pairwise(flags))
    absolute, relative = (
        number(following, f"float_{kind}_tolerance", file) or number(following, "float_tolerance", file)
        for kind in ("absolute", "relative")
    )
    return Comparison(absolute, relative, "case_sensitive" not in flags, "space_change_sensitive" in flags)


def _stated_time_limit(folder: Path) -> float | None:
    file = one_file(folder, ".timelimit")
    return number({"the time limit": corpus.read(file)}, "the time limit", file) if file else None


def _flags(group: dict[str, Any], kind: str) -> tuple[str, ...]:
    """The two versions of the format name them differently."""
    return _words(group.get(f"{kind}_validator_flags") or group.get(f"{kind}_validator_args"))


def _words(value: object) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, list) else tuple(str(value or "").split())
