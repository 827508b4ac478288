"""A call's arguments and effects, and the comparison of two calls' effects."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import zip_longest
from typing import Any, NamedTuple

from yutcheck.base.concern import Concern
from yutcheck.base.text import shorten, told_apart
from yutcheck.problems.functions.difference import ABSENT, Comparator, Mismatch
from yutcheck.problems.functions.host.steps import RAISED, RETURNED, UNBUILT
from yutcheck.problems.functions.host.trees import ARGS, BASES, MOST_ITEMS, TooManyItems, Tree
from yutcheck.problems.functions.script import Script
from yutcheck.problems.functions.source import Arguments, source_of

_SHOWN = 60
# The label of a call with a list or a text that was made long.
LENGTHENED = "a long argument"
# The labels of a call from the tests, of an edit, of one with a guessed value, and of a candidate in shrinking.
RECORDED, EDITED, GUESSED, SHRUNK = "the tests", "an edit", "a guess", "shrinking"


# The label of a real call that uses a parameter or a method which the reference lacks. It is never compared.
WITH_NEW_NAMES = "a new name"


class Guesswork(IntEnum):
    """How little is known of the kinds of a call's values."""

    # Annotations or real calls show them.
    NONE = 0
    # The code suggests them. That is believed once the reference has returned.
    SUGGESTED = 1
    # Nothing shows them.
    WILD = 2
    # They go beyond what is shown.
    STRETCHED = 3


@dataclass(frozen=True)
class Call:
    """The source of a call's arguments, or of a script. `label` says where it is from, and `shard` which draw it is.

    Its `concerns` are those of the way that it was made. After a `guess`, a `TypeError` or an `AttributeError`
    may only show a wrong kind of value. One that `is_cold` is made in new processes. One that `is_a_replay` has
    had its failure confirmed.
    """

    source: str
    label: str
    shard: str | None = None
    is_users: bool = False
    concerns: tuple[Concern, ...] = ()
    guess: Guesswork = Guesswork.NONE
    is_cold: bool = False
    is_a_replay: bool = False

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + len(self.source)

    @property
    def text(self) -> bytes:
        return self.source.encode(errors="backslashreplace")

    @property
    def seed(self) -> int:
        """The seed for `random`, which is the same for both versions, and another for each call."""
        return zlib.crc32(self.text)


class Effects(NamedTuple):
    """How a call ended, its value or its exception with the message, and a list of its arguments afterwards.

    The objects at the `untouched` places are as they were built, which two classes may do in their own ways.
    `style` says if the call gave something to await. For an exact comparison, there is what it `printed`, the `files`
    that it wrote with their checksums, its module's `globals` and its `shared` parts.
    If it used `random`, it was made `with_other_seeds` too.

    For a script, those are of its last step. It has the `earlier` steps', the values of its variables as `objects`.
    `target` is how the best of the subject's own steps ended, or "" if none ran.
    `kinds` names the class of each step's value. If lines were watched, `paths` has each step's way through them.
    """

    end: str
    result: Tree
    message: str
    after: Tree = None
    untouched: tuple[int, ...] = ()
    seconds: float = 0
    style: str = ""
    printed: Mapping[str, Tree] = {}
    files: Mapping[str, int | None] = {}
    shared: Sequence[str] = ()
    with_other_seeds: Sequence[Mapping[str, Any]] = ()
    globals: Mapping[str, tuple[int, list[Tree]]] = {}
    missing_variables: Sequence[str] = ()
    earlier: Sequence[Mapping[str, Any]] = ()
    objects: Tree = None
    target: str = ""
    is_of_the_subject: bool = False
    is_on_purpose: bool = False
    wrote: bool = False
    kinds: Sequence[str] = ()
    paths: Mapping[int, set[Any]] = {}

    @property
    def steps(self) -> list["Effects"]:
        """The effects of each step."""
        return [*(Effects(**each) for each in self.earlier), self]

    @property
    def said(self) -> str:
        """The result as text, such as `[1, 2]` or `raises ValueError: empty`."""
        if self.end in (RETURNED, ""):
            return source_of(self.result) if self.end else "is not run"
        if self.end == UNBUILT:
            return f"refuses to build the arguments, with {self.result}: {self.message}"
        if self.result[1] == TooManyItems.__name__:
            return f"gives more than {MOST_ITEMS:,} items"
        error = source_of(self.result).removesuffix("()")
        return f"raises {error}: {self.message}" if self.message else f"raises {error}"


class Disagreement(NamedTuple):
    """Where two calls first differ, in words: at which `step`, and in which `argument` or `variable` afterwards."""

    words: str
    argument: int | None = None
    step: int = -1
    variable: str = ""
    # Whether it is in what the step itself gave or did to its arguments.
    is_in_a_step: bool = False


def disagreement(comparator: Comparator, script: Script, expected: Effects, got: Effects) -> Disagreement | None:
    """Return the first difference between two calls' effects, with any of the seeds."""
    if where := _with_one_seed(comparator, script, expected, got):
        return where
    for fields in zip_longest(expected.with_other_seeds, got.with_other_seeds):
        one, other = (Effects(**each) if each else first for each, first in zip(fields, (expected, got), strict=True))
        is_answered = one.end in (RETURNED, RAISED)
        if is_answered and (where := _with_one_seed(comparator, script, one, other._replace(files=one.files))):
            return Disagreement(f"with another seed of `random`, {where.words}")
    return None


def _with_one_seed(comparator: Comparator, script: Script, expected: Effects, got: Effects) -> Disagreement | None:
    """Return the first difference: in a step, in the objects afterwards, or in what only `exact` compares."""
    # A script that met a limit has only that end.
    ones, others = (expected.steps, got.steps) if len(expected.earlier) == len(got.earlier) else ([expected], [got])
    for at in range(-len(ones), 0):
        if where := _in_a_step(comparator, script[at].arguments, ones[at], others[at]):
            start = f"{shorten(script[at].source, _SHOWN)}: " if at < -1 else ""
            return where._replace(words=start + where.words, step=at, is_in_a_step=True)
    if expected.objects and got.objects and (found := comparator.mismatch(expected.objects, got.objects)):
        variable, *steps = found.steps
        return Disagreement(f"afterwards, {_in_words(variable, found._replace(steps=tuple(steps)))}", variable=variable)
    return Disagreement(words) if comparator.exact and (words := in_extras(comparator, expected, got)) else None


def _in_a_step(comparator: Comparator, arguments: Arguments, expected: Effects, got: Effects) -> Disagreement | None:
    if expected.style != got.style and got.end in (RETURNED, expected.end) and expected.end != UNBUILT:
        return Disagreement(f"expected {expected.style or 'a plain call'}, got {got.style or 'a plain call'}")
    found = comparator.mismatch(expected.result, got.result) if expected.end == got.end else None
    if found and expected.end == RAISED and found.steps[:1] in ((BASES,), (ARGS,)):
        return Disagreement(_in_words(expected.result[1], found))
    if expected.end != got.end or (found and expected.end != RETURNED):
        return Disagreement(f"expected {_brief(expected)}, got {_brief(got).removesuffix(' to be raised')}")
    if found:
        return Disagreement(_in_words("result" if found.steps else "", found))
    after = got.after
    if alike := {*expected.untouched} & {*got.untouched}:
        after = *after[:2], [expected.after[2][at] if at in alike else each for at, each in enumerate(after[2])]
    if found := comparator.mismatch(expected.after, after):
        place, *steps = found.steps
        words = _in_words(name_at(arguments, place), found._replace(steps=tuple(steps)))
        return Disagreement(f"afterwards, {words}", place)
    return None


def in_extras(comparator: Comparator, expected: Effects, got: Effects) -> str:
    """Describe the first difference in what only an exact run compares, or return ""."""
    for stream, text in expected.printed.items():
        if stream in got.printed and (found := comparator.mismatch(text, got.printed[stream])):
            return _in_words(stream, found)
    for file in sorted({*expected.files, *got.files}):
        if file not in expected.files or file not in got.files:
            return f"it {'writes' if file in got.files else 'does not write'} the file {file}"
        if expected.files[file] != got.files[file]:
            return f"it writes something else to the file {file}"
    for name, (before, after) in expected.globals.items():
        # Earlier calls may have left the two in other states.
        its_before, its_after = got.globals.get(name, (None, []))
        if before == its_before and bool(after) != bool(its_after):
            return f"it {'changes' if its_after else 'does not change'} the global {name}"
        if before == its_before and after and (found := comparator.mismatch(after[0], its_after[0])):
            return f"afterwards, the global {_in_words(name, found)}"
    if added := [each for each in got.shared if each not in expected.shared]:
        return f"{added[0]}, where two objects were expected"
    return next(
        (f"expected that {each}, and got two objects" for each in expected.shared if each not in got.shared), ""
    )


def name_at(arguments: Arguments, place: int) -> str:
    """Return the name to show for the argument at this index."""
    count = len(arguments.positional)
    return f"argument {place + 1}" if place < count else arguments.named[place - count][0]


def in_brief(effects: Effects) -> str:
    """Return a step's result in a few words, with no exception's message."""
    return shorten(effects._replace(message="").said.removesuffix(": "), _SHOWN)


def _brief(effects: Effects) -> str:
    said = in_brief(effects)
    has_raised = said.startswith("raises ") and effects.end != RETURNED
    return said.removeprefix("raises ") + " to be raised" if has_raised else said


def _in_words(start: str, found: Mismatch) -> str:
    place, expected, got = described(start, found)
    return f"{place}: " * bool(place) + f"expected {expected}, got {got}"


def described(start: str, found: Mismatch) -> tuple[str, str, str]:
    """Return where a mismatch is within a value called `start`, and what each side has there."""

    def step(each: Any) -> str:
        if isinstance(each, str):
            return "" if each[0] == "(" else f".{each}"
        return f"[{shorten(source_of(each[0] if isinstance(each, list) else each), _SHOWN)}]"

    expected, got = ("nothing" if each is ABSENT else source_of(each) for each in (found.expected, found.got))
    if expected[:_SHOWN] != got[:_SHOWN]:
        expected, got = shorten(expected, _SHOWN), shorten(got, _SHOWN)
    else:
        expected, got = told_apart(expected, got)
    return start + "".join(map(step, found.steps)), expected, got
