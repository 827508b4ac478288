"""A package's `problem.yaml`, and its parts."""

import re
from pathlib import Path
from typing import Any

from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted, listed
from yutcheck.problems.stdio.formats.folder import ANY_GROUP, Folder, TimeRule
from yutcheck.problems.stdio.formats.kattis.places import entries_of, folders, table, words
from yutcheck.problems.stdio.formats.kattis.programs import PackageReader, constants_in
from yutcheck.problems.stdio.formats.kattis.submissions import read_submissions
from yutcheck.problems.stdio.formats.kattis.tests import PackageTests, read_tests
from yutcheck.problems.stdio.formats.metadata import number, one_file, read_yaml
from yutcheck.problems.stdio.sources import corpus

_LEGACY, _CURRENT = ("legacy", "legacy-icpc"), ("2023-07", "2023-07-draft", "2025-09", "2025-09-draft", "draft")
# The keys that are honoured, and the keys that cannot affect a verdict.
_KNOWN_KEYS = """problem_format_version type validation validator_flags limits constants allow_file_writing name uuid
    version author credits source source_url license rights_owner embargo_until keywords grading"""
_KNOWN_LIMITS = """time_limit time_multiplier time_multipliers time_resolution memory output
    compilation_time compilation_memory validation_time validation_memory validation_output"""
_TYPICAL_MEGABYTES = 2048


def read_kattis(folder: Path, file: Path) -> Folder:
    """Read the package whose `problem.yaml` is `file`."""
    config = read_yaml(file)
    kind = {*words(config.get("validation")), *words(config.get("type"))}
    kind, limits = set(map(str.lower, kind)), table(config, "limits", file)
    kind |= {"custom"} if "interactive" in kind else set()
    is_legacy = _require_supported(folder, file, config, kind)
    constants = constants_in(config, file)
    submissions = read_submissions(folder, is_legacy=is_legacy)
    reader = PackageReader(folder, constants, submissions.hints)

    checkers = entries_of(folder, "output_validators")
    for place in folders(folder, "output_validator"):
        if inner := entries_of(folder, "output_validator"):
            # In the drafts, the program could be a folder within.
            checkers += inner if len(inner) == 1 and Path(inner[0]).is_dir() else (str(place),)
    ignored = []
    wants_default = (is_legacy or "validation" in config) and "custom" not in kind
    if checkers and wants_default and not folders(folder, "output_validator"):
        ignored.append(f"output_validators, since {file.name} does not say `validation: custom`")
        checkers = ()
    if "custom" in kind and not checkers:
        raise UsageError(f"{file} asks for an output validator, and there is none")
    if obstacles := list(filter(None, map(reader.obstacle, checkers))):
        raise UsageError(f"{file} asks for an output validator, and {obstacles[0]}")
    all_validators = entries_of(folder, "input_validators", "input_format_validators")
    validators = tuple(each for each in all_validators if not reader.obstacle(each))
    tests = read_tests(folder, file, words(config.get("validator_flags")), constants, all_validators, bool(checkers))

    unknown = [*sorted(config.keys() - set(_KNOWN_KEYS.split())), *sorted(limits.keys() - set(_KNOWN_LIMITS.split()))]
    unknown += sorted(table(limits, "time_multipliers", file).keys() - {"ac_to_time_limit"})
    if unknown:
        ignored.append(f"{listed(unknown)} in {file.name}")
    if (bare := [str(each.path) for each in tests.stored if not each.answer]) and "interactive" not in kind:
        ignored.append(f"{counted(len(bare), 'test')} with no .ans, such as {bare[0]}, where the reference answers")
    if {"scoring", "score"} & kind:
        ignored.append("scores, so a solution passes only if it passes every test")
    return Folder(
        str(folder),
        next((each for each in submissions.right if not reader.obstacle(each)), None),
        validators=validators,
        checkers=() if "interactive" in kind else checkers,
        interactors=checkers if "interactive" in kind else (),
        stored=tests.stored,
        right=submissions.right,
        wrong=submissions.wrong,
        expected=submissions.expected,
        timed=submissions.right if is_legacy else submissions.timed,
        kattis=True,
        reader=reader,
        validator_flags=tests.common,
        why_no_common_flags=tests.why_no_common_flags,
        stated_seconds=number(limits, "time_limit", file) or _stated_time_limit(folder),
        stated_megabytes=number(limits, "memory", file) or _TYPICAL_MEGABYTES,
        output_megabytes=number(limits, "output", file),
        time_rule=_time_rule(limits, file, is_legacy=is_legacy),
        unusable=tuple(each for each in all_validators if each not in validators),
        lacks_a_validator=validators != all_validators,
        left_out=tests.left_out,
        ignored=(*ignored, *tests.ignored, *submissions.ignored),
        keeps_tests_in=str(_place_for_tests(folder, tests)),
    )


def _require_supported(folder: Path, file: Path, config: dict[str, Any], kind: set[str]) -> bool:
    """Refuse a package that needs an unsupported feature, and return whether it is in the legacy format."""
    if (version := str(config.get("problem_format_version", "legacy")).lower()) not in (*_LEGACY, *_CURRENT):
        raise UsageError(f"{file}: version {version} of the format is not supported, only legacy and 2025-09")
    if others := sorted(kind - {"default", "custom", "score", "pass-fail", "scoring", "interactive"}):
        raise UsageError(f"{file}: {listed(others)} problems are not supported")
    for place in folders(folder, "static_validator"):
        raise UsageError(f"{place}: a static validator is not supported, and it could change a verdict")
    return version in _LEGACY


def _time_rule(limits: dict[str, Any], file: Path, *, is_legacy: bool) -> TimeRule:
    factor = number(table(limits, "time_multipliers", file), "ac_to_time_limit", file)
    factor = factor or number(limits, "time_multiplier", file) or (5 if is_legacy else 2)
    return TimeRule(factor, number(limits, "time_resolution", file) or 1)


def _place_for_tests(folder: Path, tests: PackageTests) -> Path:
    """Return the folder for new tests. Where the groups allow different inputs, the setter has to choose."""
    secret = next(iter(folders(folder, "data/secret")), folder / "data" / "secret")
    if tests.stored and any(len(set(ways)) > 1 for _, ways in tests.common.input_flags):
        return secret / ANY_GROUP
    return next((each.path.parent for each in reversed(tests.stored) if each.path.is_relative_to(secret)), secret)


def _stated_time_limit(folder: Path) -> float | None:
    ini = one_file(folder, "domjudge-problem.ini")
    if ini and (said := re.search(rb"""^\s*timelimit\s*=\s*['"]?([^'"\s]*)""", corpus.read(ini), re.MULTILINE)):
        return number({"timelimit": said[1]}, "timelimit", ini)
    file = one_file(folder, ".timelimit")
    return number({"the time limit": corpus.read(file)}, "the time limit", file) if file else None
