"""Reading a score from what a program printed or a function returned."""

import re
from dataclasses import replace

from harness.base.text import counted, excerpt, printable, shorten
from harness.base.verdict import Verdict
from harness.engine.subjects import Reply
from harness.programs.runs import Run
from solvers.result import Move

# As on the judge, `0190` and `190.0` are not `190`.
NUMBER = re.compile(rb"0|-?[1-9][0-9]{0,17}")
_MOVE_KEYS = {"piece": int, "roll": int, "from": str, "to": str, "points": int}


def from_output(run: Run) -> Reply:
    """One number is an answer, whatever white space is around it."""
    reply = _from_run(run)
    if reply.failure:
        return reply
    lines = run.stdout.strip().splitlines()
    if not lines:
        return replace(reply, failure=Verdict.WA, message="printed no output", output=excerpt(run.stderr, tail=6))
    last = int(lines[-1]) if NUMBER.fullmatch(lines[-1].strip()) else None
    if len(lines) == 1 and last is not None:
        return replace(reply, score=last)
    what = f"{counted(len(lines), 'line')} instead of one" if lines[1:] else "something that is not a whole number"
    shown = excerpt(run.stdout, head=5, tail=3)
    return replace(reply, score=last, failure=Verdict.WA, message=f"printed {what}", output=shown)


def from_value(run: Run, value: object) -> Reply:
    """A score or `None`, bare or with a play, in the form that `solve --json` prints."""
    reply = _from_run(run)
    if reply.failure:
        return reply
    score, moves = (value.get("score", ""), value.get("play")) if isinstance(value, dict) else (value, None)
    if score is not None and type(score) is not int:
        message = f"returned {printable(shorten(repr(value)))}, which is not a whole number"
        return replace(reply, failure=Verdict.WA, message=message)
    if moves is None:
        return replace(reply, score=score)
    if not isinstance(moves, list) or not all(map(_is_move, moves)):
        message = f"returned a play that is not a list of moves with the keys {', '.join(_MOVE_KEYS)}"
        return replace(reply, score=score, failure=Verdict.WA, message=message)
    return replace(reply, score=score, play=tuple(Move(*(move[key] for key in _MOVE_KEYS)) for move in moves))


def _is_move(move: object) -> bool:
    return isinstance(move, dict) and all(type(move.get(key)) is kind for key, kind in _MOVE_KEYS.items())


def _from_run(run: Run) -> Reply:
    if (failure := run.failure()) is None:
        return Reply(cpu=run.cpu, memory=run.memory)
    # The JVM names an exception in its first lines, and Python in its last.
    output = excerpt(run.stderr, head=5, tail=6)
    return Reply(failure=failure[0], message=failure[1], output=output, cpu=run.cpu, memory=run.memory)
