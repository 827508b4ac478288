"""A user's problem as the engine's problem."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from harness.base.errors import CompileError, UsageError
from harness.base.text import counted
from harness.base.verdict import Verdict
from harness.custom.inputs import Input, Printed, Stored, Text, label_of
from harness.custom.oracle import Grounds, UserOracle
from harness.custom.repeat import repeat_command
from harness.custom.sources import corpus
from harness.custom.sources.strategy import Strategy
from harness.custom.sources.turns import Turns, printed
from harness.custom.tokens import size_of
from harness.engine.keeping import keeping
from harness.engine.pools.pool import Pool
from harness.engine.problem import Drawn, Failure, Problem, Trial
from harness.engine.search.failing import FailingSubject
from harness.engine.search.history import History
from harness.engine.subjects.subject import Subject
from harness.report.model import Finding, ProblemFacts, Results, Row

# Each holds a few processes open in every worker.
_SUBJECTS_AT_ONCE = 16
# With fewer inputs, equal outputs may be chance.
_TELLING = 20


@dataclass
class UserProblem(Problem[Input]):
    """`judging` is the oracle, with its programs still to be built. `words` are the options that a repeat needs."""

    judging: UserOracle
    first: Sequence[Drawn[Input]]
    seeded: list[str]
    strategies: Mapping[str, Strategy]
    corpus: Path | None
    words: Sequence[str] | None
    _turns: Turns = field(default_factory=Turns)
    _differences: dict[bytes, Input | None] = field(default_factory=dict)
    _found: dict[str, tuple[bytes, bytes | None]] = field(default_factory=dict)

    @property
    def facts(self) -> ProblemFacts:
        return ProblemFacts("custom")

    @property
    def portable(self) -> bool:
        return self.judging.reference is None or self.judging.reference.portable

    @property
    def subjects_at_once(self) -> int:
        return _SUBJECTS_AT_ONCE

    def oracle(self, pool: Pool) -> UserOracle:
        oracle = self.judging
        parts: list[tuple[str, Subject]] = [("reference", oracle.reference)] if oracle.reference else []
        parts += [("generator", generator) for generator in oracle.generators.values()]
        parts += [("validator", validator.program) for validator in oracle.validators]
        parts += [("checker", oracle.checker.program)] if oracle.checker else []
        builds = [(role, part, pool.submit(part.build, pool.scratch)) for role, part in parts]
        built: dict[Subject, Any] = {}
        for role, part, build in builds:
            try:
                built[part] = build.result()
            except CompileError as error:
                raise UsageError(f"the {role} {part.name}: {error.args[0]}", error.args[1]) from None
        self.judging = replace(
            oracle,
            reference=oracle.reference and built[oracle.reference],
            generators={name: built[generator] for name, generator in oracle.generators.items()},
            validators=[replace(validator, program=built[validator.program]) for validator in oracle.validators],
            checker=oracle.checker and replace(oracle.checker, program=built[oracle.checker.program]),
        )
        return self.judging

    def first_inputs(self, most: int | None) -> Sequence[Drawn[Input]]:
        return self.first

    def further_inputs(self, pool: Pool, seed: int, first: Sequence[Drawn[Input]]) -> Iterator[Drawn[Input]]:
        streams = {name: printed(name, seed) for name in self.seeded}
        for name, strategy in self.strategies.items():
            streams[name] = (("hypothesis", text) for text in strategy.inputs(seed))
        self._turns = Turns()
        return self._turns.take(streams)

    def observe(self, trial: Trial[Input]) -> None:
        if not isinstance(input := trial.input, Stored):
            self._turns.charge(input.generator if isinstance(input, Printed) else input.label, trial.seconds)

    def exactly(self, failure: Failure[Input]) -> Input:
        return Text(failure.case.text, label_of(failure.input), failure.case.expected)

    def shrink(self, subject: FailingSubject[Input], row: Row, deadline: float) -> Input:
        from harness.custom.shrink.choose import shrink

        # Programs that differ share one finding, so the first shrinks it for all.
        first = subject.failure
        shared = self._differences if first.ruling.verdict is Verdict.DIFF else {}
        if first.case.text not in shared:
            shared[first.case.text] = shrink(subject, self.judging, self.seeded, self.strategies, deadline)
        return shared[first.case.text] or self.exactly(first)

    def explain(self, first: Failure[Input], shown: Failure[Input], subject: Subject, row: Row) -> Row:
        grounds: Grounds = shown.ruling.details
        text, answer = shown.case.text, grounds.answer
        found = Finding(
            repeat=repeat_command(shown, subject, self.words),
            input=_decoded(text),
            expected_text=_decoded(answer.text) if answer else "",
            got_text=_decoded(grounds.got),
            expected_from=answer.source if answer else None,
            input_from=label_of(first.input),
            difference=grounds.difference,
            size=size_of(text),
            shrunk_from=None if shown is first else size_of(first.case.text),
        )
        self._found[found.input] = text, answer.text if answer and row.verdict is not Verdict.DIFF else None
        return replace(row, finding=found)

    def qualify(self, history: History[Input], row: Row) -> Row:
        origins = ("generator", "hypothesis")
        distinct, repeats = (
            sum(counts[origin] for origin in origins) for counts in (history.drawn_from, history.repeats)
        )
        if history.skips and not distinct + repeats and self._turns.begun:
            return replace(
                row,
                verdict=Verdict.UNKNOWN,
                message=f"no generated input could be judged, only {history.inputs:,} stored",
            )
        notes = []
        if history.skips:
            row = replace(row, message=f"{row.message}, {history.skips.total():,} skipped")
        if self.judging.peers == {row.name}:
            row = replace(row, message=f"{row.message}; it is its own reference")
            notes.append("It is the reference, so only stored answers and the limits judged it.")
        if repeats > distinct:
            row = replace(
                row, message=f"{row.message}; only {distinct:,} of {distinct + repeats:,} generated were distinct"
            )
            notes.append(
                "The generator keeps printing the same inputs, so this pass says little. Unless the problem has so "
                "few, seed it from its argument, and not from the clock or a constant."
            )
        if history.inputs >= _TELLING and len({outcome.answer for outcome in history.outcomes.values()}) == 1:
            notes.append(f"The output was the same on all {counted(history.inputs, 'input')}, so they may test little.")
        return replace(row, notes=(*row.notes, *notes))

    def with_slowest(self, row: Row, input: Input) -> Row:
        return replace(row, timing=row.timing and replace(row.timing, slowest_label=label_of(input)))

    def finish(self, report: Results) -> Results:
        def add(folder: Path, found: list[Finding]) -> None:
            for each in found:
                corpus.add(folder, *self._found[each.input])

        return keeping(report, self.corpus, add)


def _decoded(text: bytes) -> str:
    return text.decode(errors="backslashreplace")
