"""Whether a script's difference is that of the method that is judged, or of the other calls around it."""

from collections.abc import Callable
from enum import Enum, auto

from yutcheck.problems.functions.calls import Disagreement, Effects

Differs = Callable[[Effects, Effects], Disagreement | None]


class Cause(Enum):
    """What a difference comes from."""

    THE_SUBJECT = auto()
    # Other calls give other results, with and without the subject's alike, and all the rest is equal.
    OTHER_CALLS = auto()
    UNCLEAR = auto()


def own_difference(expected: Effects, got: Effects, differs: Differs) -> Disagreement | None:
    """Return a difference in what the subject's own steps gave, if there is one."""
    if len(expected.earlier) != len(got.earlier):
        return differs(expected, got)
    steps = [other if one.is_of_the_subject else one for one, other in zip(expected.steps, got.steps, strict=True)]
    where = differs(expected, _with_steps(got, steps))
    return where if where and where.is_in_a_step else None


def cause_of(whole: tuple[Effects, Effects], without: tuple[Effects, Effects], differs: Differs) -> Cause:
    """Tell the cause from the two versions' effects of the `whole` script, and `without` the subject's steps."""
    if not differs(*without):
        return Cause.THE_SUBJECT
    if len({len(each.earlier) for each in (*whole, *without)}) > 1:
        return Cause.UNCLEAR
    rows = zip(*(each.steps for each in (*whole, *without)), strict=True)
    steps = [one if (one[:2], other[:2]) == (a[:2], b[:2]) else other for one, other, a, b in rows]
    return Cause.UNCLEAR if differs(whole[0], _with_steps(whole[1], steps)) else Cause.OTHER_CALLS


def _with_steps(effects: Effects, steps: list[Effects]) -> Effects:
    last = {name: getattr(steps[-1], name) for name in ("end", "result", "after", "untouched", "style")}
    return effects._replace(earlier=[each._asdict() for each in steps[:-1]], **last)
