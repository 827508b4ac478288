"""A call's arguments and effects, and the comparison of two calls' effects."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from yutcheck.base.text import shorten, told_apart
from yutcheck.problems.functions.difference import ABSENT, Comparator, Mismatch
from yutcheck.problems.functions.host import typed_call
from yutcheck.problems.functions.host.trees import Tree
from yutcheck.problems.functions.source import Arguments, source_of

_SHOWN = 60


@dataclass(frozen=True)
class Call:
    """A call's arguments as source code. `label` says where they are from, and `shard` which Hypothesis run drew them.

    A call `is_narrowed` if it was made for two functions whose signatures differ.
    """

    source: str
    label: str
    shard: str | None = None
    is_users: bool = False
    is_narrowed: bool = False

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + len(self.source)


class Effects(NamedTuple):
    """How a call ended, its value or its exception with the message, and a list of its arguments afterwards.

    The objects at the `untouched` places are as they were built, which two classes may do in their own ways.
    """

    end: str
    result: Tree
    message: str
    after: Tree
    untouched: tuple[int, ...] = ()

    @property
    def said(self) -> str:
        """The result as text, such as `[1, 2]` or `raises ValueError: empty`."""
        if self.end == typed_call.RETURNED:
            return source_of(self.result)
        if self.end == typed_call.UNBUILT:
            return f"refuses to build the arguments, with {self.result}: {self.message}"
        error = source_of(self.result).removesuffix("()")
        return f"raises {error}: {self.message}" if self.message else f"raises {error}"


class Disagreement(NamedTuple):
    """Where two calls first differ, in words. If that is in an `argument` afterwards, this is its place."""

    words: str
    argument: int | None = None


def disagreement(comparator: Comparator, arguments: Arguments, expected: Effects, got: Effects) -> Disagreement | None:
    """Return the first difference between two calls' effects: in the results, or else in the arguments afterwards."""
    found = comparator.mismatch(expected.result, got.result) if expected.end == got.end else None
    if expected.end != got.end or (found and expected.end != typed_call.RETURNED):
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


def name_at(arguments: Arguments, place: int) -> str:
    """Return the name to show for the argument at this index."""
    count = len(arguments.positional)
    return f"argument {place + 1}" if place < count else arguments.named[place - count][0]


def _brief(effects: Effects) -> str:
    said = shorten(effects._replace(message="").said.removesuffix(": "), _SHOWN)
    has_raised = effects.end in (typed_call.RAISED, typed_call.EXHAUSTED)
    return said.removeprefix("raises ") + " to be raised" if has_raised else said


def _in_words(start: str, found: Mismatch) -> str:
    def step(each: Any) -> str:
        if isinstance(each, str):
            return f".{each}"
        return f"[{shorten(source_of(each[0] if isinstance(each, list) else each), _SHOWN)}]"

    expected, got = ("nothing" if each is ABSENT else source_of(each) for each in (found.expected, found.got))
    if expected[:_SHOWN] != got[:_SHOWN]:
        expected, got = shorten(expected, _SHOWN), shorten(got, _SHOWN)
    else:
        expected, got = told_apart(expected, got)
    place = start + "".join(map(step, found.steps))
    words = f"expected {expected}, got {got}"
    return f"{place}: {words}" if place else words
