"""Deciding who is wrong on one input. There is no vote: only a play that the referee passes counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from harness.base.text import score_text
from harness.base.verdict import Verdict
from harness.engine.subjects import Reply, SolverSubject
from harness.report.model import Offence
from harness.yut.game.referee import review
from harness.yut.game.rolls import Rolls

# It shows a play for subjects that show none. It is the fastest, and has the widest limits.
_WITNESS = SolverSubject("dp")


@dataclass(frozen=True)
class Ruling:
    """A subject's reply, and what is to be said of it."""

    reply: Reply
    verdict: Verdict
    message: str = ""
    offence: Offence | None = None


@dataclass(frozen=True)
class Trial:
    """One input, with a ruling for each subject. `best` has the best legal play that anyone showed."""

    rolls: Rolls
    expected: int | None
    rulings: tuple[Ruling, ...]
    best: Reply | None

    @property
    def clean(self) -> bool:
        """Whether every subject is right."""
        return all(ruling.verdict is Verdict.AC for ruling in self.rulings)


def judge(rolls: Rolls, pieces: int, replies: Sequence[Reply], truth: int | None) -> Trial:
    """Rule on each reply: against `truth`, or without it against the best legal play."""
    shown = list(replies)
    if truth is None and any(reply.play is None and not reply.failure for reply in replies):
        shown.append(_WITNESS.answer(rolls, pieces))
    offences = [_offence(rolls, pieces, reply) for reply in shown]
    legal = (r for r, offence in zip(shown, offences, strict=True) if r.play and r.score is not None and not offence)
    best = max(legal, key=lambda reply: reply.score or 0, default=None)
    expected = best.score if truth is None and best else truth
    rulings = (_rule(reply, offence, expected) for reply, offence in zip(replies, offences, strict=False))
    return Trial(rolls, expected, tuple(rulings), best)


def _offence(rolls: Rolls, pieces: int, reply: Reply) -> Offence | None:
    if reply.play is None or reply.score is None:
        return None
    return review(rolls, pieces, reply.play, reply.score)


def _rule(reply: Reply, offence: Offence | None, expected: int | None) -> Ruling:
    if reply.failure:
        message = reply.message
        if reply.score is not None and reply.output:
            message += f"; the last line, {reply.score}, is {'right' if reply.score == expected else 'wrong'}"
        return Ruling(reply, reply.failure, message)
    if reply.score == expected and not offence:
        return Ruling(reply, Verdict.AC)
    message = f"expected {score_text(expected)}, got {score_text(reply.score)}"
    return Ruling(reply, Verdict.WA, "its play is illegal" if reply.score == expected else message, offence)
