"""Telling whether a function is meant to solve the puzzle, by what it returns."""

from contextlib import suppress

from yutcheck.base.errors import CompileError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.pools.pool import inline_pool
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.puzzle.game.rolls import STANDARD
from yutcheck.problems.puzzle.game.table import true_score
from yutcheck.problems.puzzle.inputs.published import SAMPLES
from yutcheck.problems.puzzle.oracle import PuzzleTrial
from yutcheck.problems.puzzle.replies import reply_of


def solves_a_sample(subject: Subject) -> bool:
    """Whether it gives the right score for one of the judge's samples."""
    with suppress(CompileError), inline_pool() as pool:
        function = opened(subject.build(pool.scratch))
        for rolls in SAMPLES:
            reply = reply_of(function.run(PuzzleTrial(rolls, STANDARD).case))
            if reply.score == true_score(rolls):
                return True
            if reply.failure is Verdict.TLE:
                break
    return False
