"""`--batch`: running a whole chunk in one process, for a program that reads inputs until end of file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from yutcheck.base import clock
from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict
from yutcheck.engine.search.batch import Outcome
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.engine.sweep.chunk import ENTRY, Chunk, Entry, entry, settled_trial
from yutcheck.engine.sweep.plan import Batching
from yutcheck.problems.puzzle.game.rolls import STANDARD, rolls_at
from yutcheck.problems.puzzle.game.table import true_table
from yutcheck.problems.puzzle.oracle import TableOracle
from yutcheck.problems.puzzle.replies import NUMBER
from yutcheck.problems.puzzle.solver_subject import SolverSubject
from yutcheck.programs.execute.records import Limits, Run, Start

_PROBE = range(3)
# A batch may run this long, and this many time limits, before it is stopped.
_LEAST_SECONDS, _TIME_LIMITS = 5, 4
# A batch vouches for its inputs only within the time limit of one, so it is sized this many times below that.
_MARGIN = 3
_FIRST_SIZE = 8


def batching_for(subject: ProgramSubject | SolverSubject) -> Batching:
    """How a sweep runs this subject under `--batch`."""
    if isinstance(subject, SolverSubject) or subject.source.function:
        raise UsageError("--batch is for programs: a solver or a function already stays in one process")
    return Batching(require_batch, run_in_one_process, subject.source.limits.seconds / _MARGIN, _FIRST_SIZE)


def require_batch(subject: ProgramSubject) -> None:
    """Refuse a program that answers one input well enough, but not several."""
    limits = subject.source.limits
    run = _run(subject, _PROBE, replace(limits, seconds=len(_PROBE) * limits.seconds))
    failure, lines = run.failure(), _lines(run)
    if not failure and len(lines) == len(_PROBE):
        return
    if all(outcome.answered for _, outcome in _outcomes(subject, _PROBE)):
        what = failure[1] if failure else f"printed {counted(len(lines), 'line')}"
        raise UsageError(
            f"{subject.name} does not work in --batch mode: given {len(_PROBE)} inputs, it {what}. "
            "Make it read inputs until end of file and print one answer a line, or leave out --batch"
        )


def run_in_one_process(subject: ProgramSubject, indices: range, keep_going: bool) -> Chunk:
    """Run a chunk as one batch. An input that the batch does not show to be right is judged by a run of its own.

    A program may hold its answers back, so they do not tell when each input was done. But if all of them together kept
    to the limit for one, then each did.
    """
    start, stop = indices.start, indices.stop
    truth, limits = true_table()[start:stop].tolist(), subject.source.limits
    started = clock.now()
    allowed = max(_TIME_LIMITS * limits.seconds, _LEAST_SECONDS)
    run = _run(subject, indices, replace(limits, seconds=allowed))
    failure, lines = run.failure(), _lines(run)
    whole = not failure and len(lines) == len(indices)
    in_time = run.cpu <= limits.seconds and clock.now() - started <= limits.wall_seconds
    differing = (
        {i for i, line, right in zip(indices, lines, truth, strict=True) if line != b"%d" % right} if whole else set()
    )
    suspects = sorted(differing) if whole and in_time else indices

    wrong: list[Entry] = []
    reruns_started = clock.now()
    for index, outcome in _outcomes(subject, suspects):
        if outcome.verdict.failed:
            wrong.append(entry(index, outcome.answer, outcome.verdict))
        elif index in differing:
            line = lines[index - start]
            wrong.append(entry(index, int(line) if NUMBER.fullmatch(line) else None, Verdict.WA, batch_only=True))
        if wrong and (not keep_going or wrong[-1][-1]):
            stop = index + 1
            break
    verdict = failure[0] if failure else Verdict.WA
    # A batch that ran out of time may have been too large, unless its inputs are quick one by one.
    too_large = verdict is Verdict.TLE and clock.now() - reruns_started > allowed / 2
    if not whole and not wrong and not too_large:
        wrong.append(entry(min(start + len(lines), stop - 1), None, verdict, batch_only=True))
    return Chunk(start, stop, np.array(wrong, ENTRY), seconds=clock.now() - started)


def _outcomes(subject: ProgramSubject, indices: Iterable[int]) -> Iterator[tuple[int, Outcome]]:
    """Run each input on its own."""
    for index in indices:
        (outcome,) = settled_trial(TableOracle(), subject, rolls_at(index)).outcomes
        assert outcome
        yield index, outcome


def _run(subject: ProgramSubject, indices: range, limits: Limits) -> Run:
    text = np.full((len(indices), 2 * STANDARD.length), ord(" "), np.uint8)
    digits = np.arange(indices.start, indices.stop)[:, None] // 5 ** np.arange(STANDARD.length)[::-1] % 5
    text[:, ::2] = digits + ord("1")
    text[:, -1] = ord("\n")
    return open_program(subject).runner.run(text.tobytes(), limits, start=Start.NEW_PROCESS)


def _lines(run: Run) -> list[bytes]:
    return [line for line in map(bytes.strip, run.stdout.splitlines()) if line]
