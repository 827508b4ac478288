"""A package's tests, each with the flags that it inherits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import listed
from yutcheck.problems.stdio.formats.kattis.places import folders, words
from yutcheck.problems.stdio.formats.kattis.programs import Constants, with_constants
from yutcheck.problems.stdio.formats.metadata import number, one_file, read_yaml
from yutcheck.problems.stdio.inputs import StoredInput, ValidatorFlags
from yutcheck.problems.stdio.sources import corpus
from yutcheck.problems.stdio.sources.pairing import Pairing, may_be_a_test
from yutcheck.problems.stdio.tokens import Comparison, Spaces
from yutcheck.problems.stdio.tolerance import require_below_one

_GROUP_FILES = ("testdata.yaml", "testdata.yml", "test_group.yaml", "test_group.yml")
# These folders of `data` test the package's validators, and no solution.
_VALIDATOR_TESTS = ("invalid_input", "invalid_inputs", "invalid_output", "invalid_outputs", "valid_output")
_FOR_READERS = (".statement", ".download", ".interaction", ".jpg", ".jpeg", ".svg")
_TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")
# The two versions of the format name them differently.
_SAME_KEYS = {"input_validator_args": "input_validator_flags", "output_validator_args": "output_validator_flags"}
_SCORING_AND_NOTES = """on_reject grading grader_flags accept_score reject_score range max_score score_aggregation
    scoring require_pass full_feedback hint description input_visualizer_args output_visualizer_args"""
_KNOWN_KEYS = {*_SAME_KEYS, *_SAME_KEYS.values(), "args", *_SCORING_AND_NOTES.split()}


class PackageTests(NamedTuple):
    """A package's tests, and the validator flags for an input that is not one of them."""

    stored: tuple[StoredInput, ...]
    left_out: tuple[Path, ...]
    common: ValidatorFlags  # The flags of the secret tests.
    why_no_common_flags: str  # Set if the secret tests differ in their flags.
    ignored: tuple[str, ...]


class _Setting(NamedTuple):
    value: Any
    file: Path


def read_tests(
    folder: Path, file: Path, flags: tuple[str, ...], constants: Constants, validators: Sequence[str], is_custom: bool
) -> PackageTests:
    """Read the tests. `flags` come from `file`, the `problem.yaml`, and go to its own validator if it `is_custom`."""
    ignored: dict[str, None] = {}

    def own(config: Path | None) -> dict[str, _Setting]:
        if config is None or not config.is_file():
            return {}
        settings = read_yaml(config, lambda content: with_constants(content, constants))
        if unknown := sorted(settings.keys() - _KNOWN_KEYS):
            ignored[f"{listed(unknown)} in {config}"] = None
        return {_SAME_KEYS.get(key, key): _Setting(value, config) for key, value in settings.items()}

    @cache
    def inherited(place: Path) -> dict[str, _Setting]:
        return {} if place == folder else inherited(place.parent) | own(one_file(place, *_GROUP_FILES))

    def flags_from(settings: dict[str, _Setting]) -> ValidatorFlags:
        _require_supported(settings)
        value, source = settings.get("output_validator_flags", (None, file))
        output = (*flags, *words(value.get("flags") if isinstance(value, dict) else value))
        stated_in = " and ".join(map(str, dict.fromkeys([file, source] if flags else [source])))
        comparison = Comparison() if is_custom else _default_validator(output, stated_in)
        given = dict(_input_flags(settings.get("input_validator_flags"), validators, ignored))
        return ValidatorFlags(output, comparison, tuple((name, (given.get(name, ()),)) for name in validators))

    found, stored = _paired(folder), []
    for test in found.stored:
        if (files := test.path.with_suffix(".files")).is_dir():
            raise UsageError(f"{files}: files for a test are not supported, and they could change a verdict")
        settings = (
            inherited(test.path.parent) | own(test.path.with_suffix(".yml")) | own(test.path.with_suffix(".yaml"))
        )
        stored.append(replace(test, validator_flags=flags_from(settings)))

    secret = [test for test in stored if "sample" not in map(str.lower, test.path.relative_to(folder).parts[:2])]
    ways = {test.validator_flags.output_flags: test for test in reversed(secret) if test.validator_flags}
    place = next(iter(folders(folder, "data/secret", "data")), folder)
    common = (secret[0].validator_flags if secret else None) or flags_from(inherited(place))
    # A new input is legal if it would be so in any group.
    every = dict.fromkeys(each.input_flags for each in (common, *(test.validator_flags for test in stored)) if each)
    legal = tuple((name, tuple(dict(each)[name][0] for each in every)) for name in validators)
    examples = " and ".join(str(test.path) for test in [*ways.values()][:2])
    why = f"{examples} are compared in different ways" if len(ways) > 1 else ""
    return PackageTests(tuple(stored), tuple(found.left_out), common._replace(input_flags=legal), why, tuple(ignored))


def _require_supported(settings: dict[str, _Setting]) -> None:
    for key, (value, file) in settings.items():
        if (key == "args" and value) or (key, value) == ("grading", "custom"):
            what = "arguments for a solution are" if key == "args" else "a custom grader is"
            raise UsageError(f"{file}: {what} not supported, and that could change a verdict")


def _input_flags(
    setting: _Setting | None, validators: Sequence[str], ignored: dict[str, None]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield each input validator's flags: shared, or by `name` and `flags` (legacy), or with the names as keys."""
    if setting is None:
        return
    maps = setting.value if isinstance(setting.value, list) else [setting.value]
    if not any(isinstance(each, dict) for each in maps):
        yield from ((name, words(setting.value)) for name in validators)
    for each in (each for each in maps if isinstance(each, dict)):
        is_legacy = "name" in each and each.keys() <= {"name", "flags"} and not isinstance(each["name"], list)
        for name, flags in ({each["name"]: each.get("flags")} if is_legacy else each).items():
            if not (meant := [path for path in validators if str(name) in (Path(path).name, Path(path).stem)]):
                ignored[f"the flags for {name} in {setting.file}, since no validator has that name"] = None
            yield from ((path, words(flags)) for path in meant)


def _default_validator(flags: tuple[str, ...], stated_in: str) -> Comparison:
    """Return the comparison of the default output validator under these flags. By default it ignores letter case."""
    waiting, given = list(map(str.lower, flags)), dict[str, Any]()
    while waiting:
        if (flag := waiting.pop(0)) in _TOLERANCES:
            amount = number({flag: waiting.pop(0) if waiting else ""}, flag, stated_in)
            given |= dict.fromkeys(_TOLERANCES[1:] if flag == _TOLERANCES[0] else [flag], amount)
        elif flag in ("case_sensitive", "space_change_sensitive"):
            given[flag] = True
        else:
            raise UsageError(f"{stated_in}: the default output validator has no flag {flag}")
    absolute, relative = map(given.get, _TOLERANCES[1:])
    require_below_one(f"{stated_in}: the float tolerance", relative or 0)
    spaces = Spaces.EXACT if "space_change_sensitive" in given else Spaces.IGNORED
    return Comparison(absolute, relative, "case_sensitive" not in given, spaces)


def _paired(folder: Path) -> Pairing:
    """Return the tests in `data/sample` and `data/secret`, or in all of `data` if those have none."""
    places = folders(folder, "data/sample", "data/secret")
    found = [corpus.scan(place, is_packaged=True) for place in places]
    if not any(each.stored for each in found):
        places = folders(folder, "data")
        found = [corpus.scan(place, is_packaged=True) for place in places]
    left_out = [path for each in found for path in each.left_out]
    known = {*places, *folders(folder, *(f"data/{name}" for name in _VALIDATOR_TESTS))}
    for data in folders(folder, "data"):
        beside = [] if data in known else sorted(data.glob("[!.]*"))
        left_out += [path for path in beside if path not in known and may_be_a_test(path)]
    stored = [test for each in found for test in each.stored if not known.difference(places) & {*test.path.parents}]
    return Pairing(stored, [path for path in left_out if path.suffix.lower() not in _FOR_READERS])
