"""Reading a score from what a program printed or a function returned."""

import re
from dataclasses import dataclass
from typing import Any

from yutcheck.base.text import counted, excerpt, printable, shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.subjects.subject import Output
from yutcheck_solvers.result import Move, Play

# As on the judge, `0190` and `190.0` are not `190`.
NUMBER = re.compile(rb"0|-?[1-9][0-9]{0,17}")
_MOVE_KEYS = {"piece": int, "roll": int, "from": str, "to": str, "points": int}
# The JSON keys that a `Move` has other names for.
_FIELDS = {"from": "source", "to": "target"}


@dataclass(frozen=True)
class Reply:
    """A subject's answer to one input. With no `failure`, a `score` of `None` says that no play uses every roll.

    `play` is `None` from a subject that shows none. `shown` is printable text that explains a failure.
    """

    score: int | None = None
    play: Play | None = None
    failure: Verdict | None = None
    message: str = ""
    shown: str = ""


def reply_of(output: Output) -> Reply:
    """Read a subject's answer from its output."""
    if output.failure:
        return Reply(failure=output.failure, message=output.message, shown=output.last_words())
    return _returned(output.value) if output.stdout is None else _printed(output.stdout, output.stderr)


def _printed(stdout: bytes, stderr: bytes) -> Reply:
    """Parse a program's output, which must be one number with any white space around it."""
    lines = stdout.strip().splitlines()
    if not lines:
        return Reply(failure=Verdict.WA, message="printed no output", shown=excerpt(stderr, tail=6))
    last = int(lines[-1]) if NUMBER.fullmatch(lines[-1].strip()) else None
    if len(lines) == 1 and last is not None:
        return Reply(last)
    what = f"{counted(len(lines), 'line')} instead of one" if lines[1:] else "something that is not a whole number"
    return Reply(last, failure=Verdict.WA, message=f"printed {what}", shown=excerpt(stdout, head=5, tail=3))


def _returned(value: object) -> Reply:
    """Parse a function's result: a score or `None`, bare, as a `Solution`, or in the form of `solve --json`."""
    score, moves = (value.get("score", ""), value.get("play")) if isinstance(value, dict) else (value, None)
    if isinstance(score, bool) or not isinstance(score, int | None):
        shown = printable(shorten(repr(value)))
        return Reply(failure=Verdict.WA, message=f"returned {shown}, which is not a whole number")
    # `Solution(190)` has no moves, and claims only its score.
    if moves is None or (moves == [] and isinstance(value, dict) and "work" in value):
        return Reply(score)
    play = [_move(move) for move in moves] if isinstance(moves, list) else [None]
    if None in play:
        message = f"returned a play that is not a list of moves with the keys {', '.join(_MOVE_KEYS)}"
        return Reply(score, failure=Verdict.WA, message=message)
    return Reply(score, tuple(filter(None, play)))


def _move(fields: object) -> Move | None:
    if not isinstance(fields, dict):
        return None
    values: list[Any] = [fields.get(key, fields.get(_FIELDS.get(key))) for key in _MOVE_KEYS]
    return Move(*values) if list(map(type, values)) == list(_MOVE_KEYS.values()) else None
