"""A package's solutions, and what its folders and `submissions.yaml` expect of each."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import listed
from yutcheck.base.verdict import Verdict
from yutcheck.problems.stdio.formats.folder import Expected
from yutcheck.problems.stdio.formats.kattis.places import entries_of, folders, words
from yutcheck.problems.stdio.formats.kattis.programs import ProgramHint
from yutcheck.problems.stdio.formats.metadata import lower_keys, read_yaml, yaml_file

_ANY = "AC WA TLE RTE"
_DEFAULTS = {
    "accepted": {"permitted": "AC"},
    "wrong_answer": {"permitted": "AC WA", "required": "WA"},
    "time_limit_exceeded": {"permitted": "AC TLE", "required": "TLE"},
    "run_time_error": {"permitted": "AC RTE", "required": "RTE"},
    "rejected": {"required": "WA TLE RTE"},
    "brute_force": {"permitted": "AC TLE RTE", "required": "TLE RTE"},
}
# In the legacy format, a slow solution may also be wrong, and one that crashes may be both.
_LEGACY_DEFAULTS = _DEFAULTS | {
    "time_limit_exceeded": {"permitted": "AC WA TLE", "required": "TLE"},
    "run_time_error": {"required": "RTE"},
}
# The format has no verdicts of their own for memory and output.
_OURS = {"WA": (Verdict.WA, Verdict.OLE), "TLE": (Verdict.TLE,), "RTE": (Verdict.RE, Verdict.MLE, Verdict.OLE)}
_HONOURED = {"language", "entrypoint", "authors", "model_solution", "permitted", "required", "use_for_time_limit"}


class Submissions(NamedTuple):
    """A package's solutions, what is `expected` of each wrong one, and which are `timed` to derive a time limit."""

    right: tuple[str, ...]
    wrong: tuple[str, ...]
    expected: Mapping[str, Expected]
    timed: tuple[str, ...]
    hints: Mapping[Path, ProgramHint]
    ignored: tuple[str, ...]


def read_submissions(folder: Path, *, is_legacy: bool) -> Submissions:
    """Sort a package's solutions into right and wrong. One that may either pass or fail is only listed as ignored."""
    right, expected, hints, neither, unread, timed = list[str](), {}, {}, list[str](), set[str](), list[str]()
    for place in folders(folder, "submissions"):
        file = yaml_file(place, "submissions")
        rules = {pattern: _rule(rule, pattern, file) for pattern, rule in (read_yaml(file) if file else {}).items()}
        unread |= {key for rule in rules.values() for key in rule.keys() - _HONOURED}
        kinds = sorted({each.name.lower() for each in place.glob("[!.]*") if each.is_dir()} - _DEFAULTS.keys())
        for kind, name in ((each, entry) for each in (*_DEFAULTS, *kinds) for entry in entries_of(place, each)):
            path = f"{kind}/{Path(name).name}"
            own = [(_LEGACY_DEFAULTS if is_legacy else _DEFAULTS).get(kind, {}) | rules.get(kind, {})]
            own += [rule for pattern, rule in rules.items() if pattern != kind and _matches(pattern, path)]
            said = {key: value for rule in own for key, value in rule.items()}
            hints[Path(name).resolve()] = ProgramHint(said.get("language"), said.get("entrypoint"))
            allowed = set.intersection(*(_verdicts(rule, "permitted") for rule in own))
            use = said.get("use_for_time_limit")
            if use == "lower" or ("TLE" not in allowed and use not in (False, "upper")):
                timed.append(name)
            if allowed == {"AC"}:
                right.insert(0 if said.get("model_solution") else len(right), name)
            elif "AC" not in allowed or any("AC" not in _verdicts(rule, "required") for rule in own):
                required = (each for rule in own if "AC" not in (each := _verdicts(rule, "required")))
                expected[name] = Expected(_as_ours(allowed), tuple(map(_as_ours, required)))
            else:
                neither.append(path)
    ignored = [f"{listed(sorted(unread))} in submissions.yaml"] if unread else []
    if neither:
        ignored.append(f"{listed(neither)}, since no verdict is expected there")
    return Submissions(tuple(right), tuple(expected), expected, tuple(timed), hints, tuple(ignored))


def _rule(rule: object, pattern: str, file: Path | None) -> dict[str, Any]:
    if not isinstance(rule, dict | None):
        raise UsageError(f"{file}: {pattern} must hold keys and values")
    keys = lower_keys(rule or {})
    if odd := (_verdicts(keys, "permitted") | _verdicts(keys, "required")) - set(_ANY.split()):
        raise UsageError(f"{file}: {pattern} names the verdict {min(odd)}, and there are only {listed(_ANY.split())}")
    return keys


def _verdicts(rule: Mapping[str, Any], key: str) -> set[str]:
    return set(map(str.upper, words(rule.get(key, _ANY))))


def _as_ours(verdicts: set[str]) -> frozenset[Verdict]:
    return frozenset(verdict for each in verdicts for verdict in _OURS.get(each, ()))


def _matches(pattern: str, path: str) -> bool:
    """Whether a glob of the format matches the path or a folder above it. Globs have `*` within a name, and braces."""
    translated = re.escape(pattern.rstrip("/")).replace(r"\*", "[^/]*")
    while braces := re.search(r"\\\{((?:(?!\\[{}]).)*)\\\}", translated):
        translated = f"{translated[: braces.start()]}(?:{braces[1].replace(',', '|')}){translated[braces.end() :]}"
    return re.fullmatch(f"{translated}(?:/.*)?", path, re.IGNORECASE) is not None
