"""Deciding who is wrong on one input. There is no vote: only the table, or a play that the referee passes, counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Oracle, Ruling, Trial
from yutcheck.engine.subjects.subject import Case, Output, Subject
from yutcheck.problems.puzzle.game.referee import Offence, review
from yutcheck.problems.puzzle.game.rolls import STANDARD, Game, Rolls, score_text, spell
from yutcheck.problems.puzzle.replies import Reply, reply_of
from yutcheck.problems.puzzle.solver_subject import SolverSubject, within_limits
from yutcheck_solvers.result import Play


class ScoreRuling(NamedTuple):
    """The details of a ruling: the right score, the best legal play that anyone showed, and the subject's reply.

    The score is the table's if it was `looked_up`.
    """

    expected: int | None
    best_play: Play
    reply: Reply
    offence: Offence | None
    looked_up: bool


@dataclass(frozen=True)
class TableOracle(Oracle[Rolls, ScoreRuling]):
    """Judges the standard game by the table of all answers."""

    def pose(self, input: Rolls) -> "PuzzleTrial":
        from yutcheck.problems.puzzle.game.table import true_score

        return PuzzleTrial(input, STANDARD, true_score(input))


@dataclass(frozen=True)
class RefereeOracle(Oracle[Rolls, ScoreRuling]):
    """Judges a game of any size by the best legal play that anyone shows."""

    game: Game

    def pose(self, input: Rolls) -> "PuzzleTrial":
        return PuzzleTrial(input, self.game)


@dataclass(frozen=True)
class PuzzleTrial(Trial[Rolls, ScoreRuling]):
    """The trial of one input. `expected` is the table's score, or `None` if the referee is to judge."""

    rolls: Rolls
    game: Game
    expected: int | None = None

    @cached_property
    def case(self) -> Case:
        """The input as text and as a call's arguments. `pieces` is passed only if it is not the usual four."""
        keywords = {} if self.game.pieces == STANDARD.pieces else {"pieces": self.game.pieces}
        return Case(f"{spell(self.rolls)}\n".encode(), (list(self.rolls),), keywords)

    @property
    def replay(self) -> Rolls:
        return self.rolls

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[ScoreRuling]]:
        replies = list(map(reply_of, outputs))
        replies = self._with_second_solver(subjects, replies) if self.expected is None else replies
        offences = [_offence(self.rolls, self.game.pieces, reply) for reply in replies]
        legal = (
            r for r, offence in zip(replies, offences, strict=True) if r.play and r.score is not None and not offence
        )
        best = max(legal, key=lambda reply: reply.score or 0, default=Reply())
        expected = best.score if self.expected is None else self.expected
        return [
            _rule(output, ScoreRuling(expected, best.play or (), reply, offence, self.expected is not None))
            for output, reply, offence in zip(outputs, replies, offences, strict=False)
        ]

    def _with_second_solver(self, subjects: Sequence[Subject], replies: list[Reply]) -> list[Reply]:
        """Add the reply of one of our solvers, unless `dp` and another subject have both answered.

        A subject's bare score or "no play" is no evidence, and no solver may be the only check on itself.
        """
        answered = [subject.name for subject, reply in zip(subjects, replies, strict=True) if not reply.failure]
        # `dp` is the fastest, and has the widest limits.
        second = "dp" if "dp" not in answered else "graph" if answered == ["dp"] else None
        if not (second and answered):
            return replies
        if within_limits(second, self.game) and not (reply := reply_of(SolverSubject(second).run(self.case))).failure:
            return [*replies, reply]
        alone = Reply(failure=Verdict.UNKNOWN, message="no other solver answered, to compare it with")
        return [own if own.failure else alone for own in replies]


def _offence(rolls: Rolls, pieces: int, reply: Reply) -> Offence | None:
    if reply.play is None or reply.score is None:
        return None
    return review(rolls, pieces, reply.play, reply.score)


def _rule(output: Output, scored: ScoreRuling) -> Ruling[ScoreRuling]:
    expected, _, reply, offence, _ = scored
    verdict, message = reply.failure or Verdict.WA, reply.message
    if reply.failure:
        if reply.score is not None and reply.shown:
            message += f"; the last line, {reply.score}, is {'right' if reply.score == expected else 'wrong'}"
    elif reply.score != expected:
        message = f"expected {score_text(expected)}, got {score_text(reply.score)}"
    elif offence:
        message = "its play is illegal"
    else:
        verdict = Verdict.AC
    return Ruling(verdict, output, scored, message, reply.score, not reply.failure, reply.shown)
