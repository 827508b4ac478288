"""Deciding who is wrong on one input. There is no vote: only the table, or a play that the referee passes, counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from harness.base.verdict import Verdict
from harness.engine.problem import Oracle, Ruling
from harness.engine.subjects.subject import Case, Output, Subject
from harness.yut.game.referee import Offence, review
from harness.yut.game.rolls import STANDARD, Game, Rolls, score_text, spell
from harness.yut.replies import Reply, reply_of
from harness.yut.solver_subject import SolverSubject, takes
from solvers.result import Play


class Grounds(NamedTuple):
    """What a ruling rests on: the right score, the best legal play that anyone showed, and the subject's own."""

    expected: int | None
    best_play: Play
    reply: Reply
    offence: Offence | None


def case_of(rolls: Rolls, game: Game, expected: int | None = None) -> Case:
    """A function hears of `pieces` only where it is not the usual four."""
    keywords = {} if game.pieces == STANDARD.pieces else {"pieces": game.pieces}
    return Case(f"{spell(rolls)}\n".encode(), expected, (list(rolls),), keywords, rolls)


@dataclass(frozen=True)
class TableOracle(Oracle[Rolls]):
    """The table of all answers, for the standard game."""

    def pose(self, input: Rolls) -> Case:
        from harness.yut.game.table import true_score

        return case_of(input, STANDARD, true_score(input))

    def judge(self, case: Case, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling]:
        return _rule_all(case, STANDARD, outputs, list(map(reply_of, outputs)))


@dataclass(frozen=True)
class RefereeOracle(Oracle[Rolls]):
    """The best legal play that anyone shows.

    A subject's word is no evidence, whether it is a bare score or "no play". So one of our solvers is always heard
    beside the subjects, and never only as the witness for itself.
    """

    game: Game

    def pose(self, input: Rolls) -> Case:
        return case_of(input, self.game)

    def judge(self, case: Case, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling]:
        replies = list(map(reply_of, outputs))
        heard = [subject.name for subject, reply in zip(subjects, replies, strict=True) if not reply.failure]
        # `dp` is the fastest, and has the widest limits.
        witness = "dp" if "dp" not in heard else "graph" if heard == ["dp"] else None
        if witness and heard:
            reply = reply_of(SolverSubject(witness).run(case)) if takes(witness, self.game) else None
            if reply is None or reply.failure:
                alone = Reply(failure=Verdict.UNKNOWN, message="no other solver answered, to compare it with")
                replies = [own if own.failure else alone for own in replies]
            else:
                replies.append(reply)
        return _rule_all(case, self.game, outputs, replies)


def _rule_all(case: Case, game: Game, outputs: Sequence[Output], replies: Sequence[Reply]) -> list[Ruling]:
    """Replies beyond the outputs are those of witnesses."""
    offences = [_offence(case.details, game.pieces, reply) for reply in replies]
    legal = (r for r, offence in zip(replies, offences, strict=True) if r.play and r.score is not None and not offence)
    best = max(legal, key=lambda reply: reply.score or 0, default=Reply())
    expected = best.score if case.expected is None else case.expected
    return [
        _rule(output, Grounds(expected, best.play or (), reply, offence))
        for output, reply, offence in zip(outputs, replies, offences, strict=False)
    ]


def _offence(rolls: Rolls, pieces: int, reply: Reply) -> Offence | None:
    if reply.play is None or reply.score is None:
        return None
    return review(rolls, pieces, reply.play, reply.score)


def _rule(output: Output, grounds: Grounds) -> Ruling:
    expected, _, reply, offence = grounds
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
    # What a function returned may be anything, and need not survive the way back from a worker.
    return Ruling(verdict, output._replace(value=None), message, reply.score, not reply.failure, reply.shown, grounds)
