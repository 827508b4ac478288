"""The puzzle as the engine's problem."""

import math
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from harness.base.files import require_writable
from harness.base.verdict import Verdict
from harness.engine.keeping import keeping
from harness.engine.pools.pool import Pool
from harness.engine.problem import Drawn, Failure, Oracle, Problem
from harness.engine.search.failing import FailingSubject
from harness.engine.subjects.subject import Subject
from harness.report.model import Finding, Results, Row
from harness.yut.evidence import with_finding
from harness.yut.facts import PuzzleFacts, facts_of, with_facts
from harness.yut.game.rolls import STANDARD, Game, Rolls, digits, spell
from harness.yut.inputs import corpus
from harness.yut.inputs.drawn import from_hypothesis, with_second_tier
from harness.yut.inputs.published import POSTED, SAMPLES
from harness.yut.inputs.suite import load_suite
from harness.yut.oracle import RefereeOracle, TableOracle
from harness.yut.solver_subject import SolverSubject

_ANOTHER_PROBLEM = (
    "It is wrong on all four samples of the dice-yut puzzle. If it solves another problem, name that with "
    "--reference and --generator, with --corpus DIR, or with --problem DIR."
)


@dataclass(frozen=True)
class Puzzle(Problem[Rolls]):
    """The table judges. `only` is one input to run in place of the search.

    `also_fits` says whether a fault's table agrees with answers that were seen elsewhere.
    """

    game: Game = STANDARD
    corpus: Path | None = None
    only: Rolls | None = None
    diagnose_seconds: float = 0
    second_tier: bool = False
    also_fits: Callable[[Any], bool] = lambda table: True

    def __post_init__(self) -> None:
        _ = self._kept  # A bad corpus is refused now, not after hours.
        if self.corpus and not self.corpus.exists():
            require_writable(self.corpus)

    @property
    def facts(self) -> PuzzleFacts:
        return PuzzleFacts(game=self.game)

    @cached_property
    def _kept(self) -> list[Rolls]:
        return corpus.load(self.corpus, self.game.length)

    def oracle(self, pool: Pool) -> Oracle[Rolls]:
        return TableOracle()

    def first_inputs(self, most: int | None) -> Sequence[Drawn[Rolls]]:
        """Where they may be cut, the suite comes first. Otherwise a sample is the friendliest failure."""
        if self.only:
            return [("input", self.only)]
        origins = dict.fromkeys(self._kept, "corpus")
        kept = len(origins)
        if self.game == STANDARD:
            ours = [("published", SAMPLES + POSTED), ("suite", load_suite().inputs)]
            for origin, inputs in ours if most is None else ours[::-1]:
                origins |= {rolls: origin for rolls in inputs if rolls not in origins}
        return [(origin, rolls) for rolls, origin in origins.items()][: None if most is None else max(most, kept)]

    def further_inputs(self, pool: Pool, seed: int, first: Sequence[Drawn[Rolls]]) -> Iterator[Drawn[Rolls]]:
        if self.only:
            return iter(())
        known = {rolls for _, rolls in first}
        return (
            with_second_tier(pool, seed, known) if self.second_tier else from_hypothesis(pool, self.game, seed, known)
        )

    def diagnose(self, subject: FailingSubject[Rolls], row: Row) -> Row:
        ruling = subject.failure.ruling
        if self.game != STANDARD or not self.diagnose_seconds or row.unstable:
            return row
        if ruling.answered and ruling.answer != ruling.details.expected:
            from harness.yut.diagnosis.diagnose import diagnose

            conclusion = diagnose(
                subject, self.diagnose_seconds if subject.subject.clocked else math.inf, self.also_fits
            )
            row = with_facts(
                replace(row, notes=conclusion.notes), diagnosis=conclusion.diagnoses, hints=conclusion.hints
            )
        if (
            not (facts_of(row).diagnosis or self.only)
            and ruling.verdict is not Verdict.TLE
            and _fails_every_sample(subject)
        ):
            row = replace(row, notes=(*row.notes, _ANOTHER_PROBLEM))
        return row

    def shrink(self, subject: FailingSubject[Rolls], row: Row, deadline: float) -> Rolls:
        rolls = min(filter(subject.fails_alike, subject.outcomes))
        if any(load_suite().faults[diagnosis.fault].smallest == rolls for diagnosis in facts_of(row).diagnosis):
            return rolls
        from harness.yut.shrink import shrink

        def first_failing(candidates: Sequence[Rolls]) -> Rolls | None:
            failure = subject.first_failing(candidates, deadline)
            return failure.input if failure else None

        return shrink(rolls, first_failing, deadline)

    def explain(self, first: Failure[Rolls], shown: Failure[Rolls], subject: Subject, row: Row) -> Row:
        words = self.repeat_words(subject)
        repeat = shlex.join(["yutcheck", *words, "--rolls", spell(shown.input)]) if words else ""
        return with_finding(row, shown, repeat)

    def repeat_words(self, subject: Subject) -> list[str]:
        """The command that runs this subject again, less the input."""
        if isinstance(subject, SolverSubject):
            return ["crosscheck", "--solvers", f"{'graph' if subject.name == 'dp' else 'dp'},{subject.name}"]
        return ["check", *subject.words(), *subject.option_words()] if subject.words() else []

    def with_slowest(self, row: Row, input: Rolls) -> Row:
        timing = row.timing and replace(row.timing, slowest_label=digits(input))
        return with_facts(replace(row, timing=timing), slowest=input)

    def finish(self, report: Results) -> Results:
        def add(path: Path, found: list[Finding]) -> None:
            corpus.add(path, [tuple(map(int, each.input.split())) for each in found], self.game.length)

        return keeping(report, self.corpus, add)


@dataclass(frozen=True)
class RefereedPuzzle(Puzzle):
    """The subjects judge each other through the referee, in a game of any size. `command` repeats the run."""

    command: tuple[str, ...] = ()

    @property
    def needs_rivals(self) -> bool:
        return True

    def oracle(self, pool: Pool) -> Oracle[Rolls]:
        return RefereeOracle(self.game)

    def repeat_words(self, subject: Subject) -> list[str]:
        return list(self.command)


def _fails_every_sample(subject: FailingSubject[Rolls]) -> bool:
    for sample in SAMPLES:
        subject.ask([sample], math.inf)
        if not subject.outcomes[sample].verdict.failed:
            return False
    return True
