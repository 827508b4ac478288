"""`mutants`: how many small edits of the reference its stored tests catch, and which new inputs catch the others."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from random import Random
from typing import Any

from yutcheck.base.clock import Deadline
from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted, listed
from yutcheck.base.verdict import Verdict
from yutcheck.engine.large.large_search import LargeInputSearch
from yutcheck.engine.modes.check import searched
from yutcheck.engine.modes.command_run import CommandRun, RunOptions, start_run
from yutcheck.engine.mutants.choice import fewest_inputs, needless_tests
from yutcheck.engine.mutants.entrants import built_together, entrant_of, shown_edit, unedited
from yutcheck.engine.mutants.table import SHOWN_BYTES, Entrant, Judgment, Sample, Stop, Table
from yutcheck.engine.mutants.witnesses import smallest_inputs
from yutcheck.engine.problem import Problem
from yutcheck.engine.search.history import History
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.programs.mutants.edit import Builds, Rank
from yutcheck.programs.mutants.mutation import edits_of
from yutcheck.report.mutation import Fate, MutantRow, MutationResults, NewTest

MOST_MUTANTS = 1000
# Beside the inputs that first caught a mutant, so many others are candidates for the choice.
_MORE_CANDIDATES = 24
# So many inputs are drawn to choose from, even once all mutants are caught.
_LEAST_INPUTS = 100
# Inputs that take the reference longer than this get a share of the search, but for the first few.
_QUICK_SECONDS, _SLOW_SHARE, _LEAST_SLOW = 0.01, 0.4, 4
_SLOWEST, _ESSENTIAL = 2, 2
_SURVEY_SHARE = 0.25
_CHOOSING_SECONDS = 30
# These kinds of edit are the likeliest to show only on a large input.
_FOR_LARGE_INPUTS = ("type", "constant")
_CALLS_ONLY = "A test's call counts as catching a mutant whose result differs, whatever that test asserts."


def mutants(
    problem: Problem[Any, Any], reference: ProgramSubject, wrong: Sequence[Subject], options: RunOptions, *, keeps: bool
) -> MutationResults:
    """Sort the reference's mutants and the known-wrong solutions, and choose new tests. If it `keeps`, store those."""
    with start_run("mutants", problem, [reference, *wrong], options) as command_run:
        analysis = _Analysis(command_run, reference)
        analysis.run_stored_tests()
        analysis.search()
        analysis.run_large_inputs()
        analysis.hunt_known_wrong()
        return analysis.results(keeps=keeps)


class _Analysis:
    def __init__(self, command_run: CommandRun[Any, Any], reference: ProgramSubject) -> None:
        self._run, self._problem, self._source = command_run, command_run.problem, reference.source
        self._budget, self._progress = command_run.options.budget, command_run.options.progress
        self._notes = list(self._problem.notes)
        self._edits = [each for each in edits_of(self._source) if each.rank < Rank.ONLY_TO_REPAIR]
        if not self._edits:
            raise UsageError(f"{reference.name} has nothing that a mutant could edit")
        if len(self._edits) > MOST_MUTANTS:
            self._notes.append(f"Of its {len(self._edits):,} mutants, the seed chose {MOST_MUTANTS:,}.")
            self._edits = sorted(
                Random(command_run.seed).sample(self._edits, MOST_MUTANTS), key=lambda each: each.start
            )
        histories = command_run.build()
        if (failed := command_run.rows.get(0)) or not isinstance(built := histories[0].subject, ProgramSubject):
            raise UsageError(f"the reference {reference.name}: {failed and failed.message}")
        self._notes += (f"{row.name} was left out: {row.message}." for row in command_run.rows.values())
        self._built, self._wrong = built, [Entrant(each.subject) for each in histories[1:]]
        has_a_limit = self._source.options.time_limit is not None
        self._table = Table(command_run.pool, command_run.search.oracle, self._progress, is_patient=has_a_limit)
        self._fixed = self._problem.inputs.fixed(None)
        self._drawn = self._problem.inputs.generated(command_run.pool, command_run.seed, self._fixed)
        # The inputs that have caught a mutant, some of the others, and the slowest.
        self._catching, self._spare, self._slowest = list[Sample](), list[Sample](), list[Sample]()
        self._tried, self._slow_seconds = 0, _SLOW_SHARE * self._budget.seconds

    @property
    def _passing(self) -> list[Entrant]:
        everyone = (each for each in self._entrants if not each.is_dropped)
        return [each for each in everyone if not any(judgment.verdict.failed for judgment in each.judgments.values())]

    def run_stored_tests(self) -> None:
        """Build the mutants, and run each on the stored tests up to the first that catches it."""
        with self._progress.task("building the mutants", 1, unit="builds"):
            builds: Builds = self._run.pool.submit(
                built_together, self._source, self._built.program, self._edits
            ).result()
        named = [(self._problem.explainer.label(input), input) for _, input in self._fixed]
        self._names = {name for name, _ in named}
        named += self._calls_of_tests()
        # Undefined behaviour may differ in the shared build.
        for own in (builds, {})[: 1 + bool(builds)]:
            self._unedited, builds = unedited(self._problem, self._built, own), own
            samples = self._table.sampled(self._unedited, [input for _, input in named], are_stored=True)
            self._stored = [each._replace(name=name) for each, (name, _) in zip(samples, named, strict=True)]
            if not (failed := [each for each in self._stored if each.judgment.verdict.failed]):
                break
        else:
            raise UsageError(f"the reference {self._built.name} fails {failed[0].name}: {failed[0].judgment.message}")
        self._stored = sorted(
            (each for each in self._stored if each.judgment.verdict is Verdict.AC), key=lambda each: each.size
        )
        made = (entrant_of(self._problem, self._source, self._built, builds, each) for each in self._edits)
        self._entrants = [*self._wrong, *made]
        self._table.run(self._entrants, self._stored, label="stored tests")

    def _calls_of_tests(self) -> Iterator[tuple[str, Any]]:
        """Take the inputs that a search starts from, which are a function's recorded calls and doctests."""
        for origin, input in self._drawn if self._problem.screening else ():
            if origin.generated:
                self._drawn = chain([(origin, input)], self._drawn)
                return
            self._notes += [_CALLS_ONLY] * (_CALLS_ONLY not in self._notes)
            yield self._problem.explainer.label(input), input

    def search(self) -> None:
        """Run new inputs on the mutants that have passed so far."""
        inputs = (input for _, input in islice(self._drawn, self._budget.examples) if self._problem.can_keep(input))
        deadline, known = Deadline(self._budget.seconds), {each.digest for each in self._stored}
        with self._progress.task(f"seed {self._run.seed}", 1, unit="searches"):
            for wave in self._table.waves(self._unedited, inputs if self._budget.seconds else (), deadline):
                self._try(list(self._affordable(each for each in wave if each.digest not in known)), self._passing)
                if not self._passing and self._tried >= _LEAST_INPUTS:
                    break
        if not (self._tried or self._stored):
            raise UsageError(f"{self._built.name} gave no answer to compare its mutants with")

    def _affordable(self, samples: Iterable[Sample]) -> Iterator[Sample]:
        """Yield the quick inputs, and the slow ones that fit their share of the time."""
        runs = len(self._passing) / self._run.pool.workers
        for sample in samples:
            cost = sample.seconds * runs
            if sample.seconds < _QUICK_SECONDS or self._tried < _LEAST_SLOW or self._budget.is_repeatable:
                yield sample
            elif cost < self._slow_seconds / _LEAST_SLOW:
                self._slow_seconds -= cost
                yield sample

    def run_large_inputs(self) -> None:
        """Find the large inputs on which the reference is slowest, and run those and the likeliest to overflow."""
        sizable, seconds = self._problem.sizable, self._budget.large_seconds
        if not (sizable and seconds):
            return
        timing = replace(self._run.search, oracle=self._run.search.oracle.without_answers())
        hunt = LargeInputSearch(timing, sizable, [History(self._built)], self._run.seed)
        with self._progress.task("large inputs", 1, unit="searches"):
            hunt.survey(_SURVEY_SHARE * seconds)
            slow = self._answered(self._table.sampled(self._unedited, hunt.costliest(_SLOWEST)))
            if not slow:
                self._notes.append("The reference gave no answer in time on the largest inputs, so no test has one.")
                return
            samples = self._table.sampled(self._unedited, sizable.essential(self._run.seed)[:_ESSENTIAL])
            entrants = sorted(
                self._passing, key=lambda each: bool(each.edit and each.edit.kind not in _FOR_LARGE_INPUTS)
            )
            self._try([*samples, *slow], entrants, Deadline(seconds))
        has_its_like = any(
            2 * each.size >= slow[0].size and 2 * each.seconds + _QUICK_SECONDS >= slow[0].seconds
            for each in self._stored
        )
        self._slowest = [] if has_its_like else list({each.digest: each for each in slow}.values())

    def hunt_known_wrong(self) -> None:
        """Give each known-wrong solution that has passed so far the whole search of `check`."""
        for entrant in (each for each in self._passing if not each.edit):
            with self._progress.task(entrant.subject.name, 1, unit="searches"):
                if failure := searched(self._run, entrant.subject, self._run.seed, self._budget)[1].failure:
                    self._try(self._table.sampled(self._unedited, [failure.input]), self._passing)

    def _answered(self, samples: Sequence[Sample]) -> list[Sample]:
        for sample in [each for each in samples if each.judgment.verdict is Verdict.WA][:1]:
            self._table.entry(sample)  # This refuses a reference that answers by chance.
        return [each for each in samples if each.judgment.verdict is Verdict.AC]

    def _try(self, samples: Sequence[Sample], entrants: Sequence[Entrant], deadline: Deadline | None = None) -> None:
        samples = self._answered(samples)
        self._table.run(entrants, samples, Stop(deadline=deadline) if deadline else Stop())
        self._tried += len(samples)
        self._catching += (sample for sample in samples if any(each.fails(sample) for each in entrants))
        others = [each for each in samples if each.size <= SHOWN_BYTES and each not in self._catching]
        self._spare = [*self._spare, *others[:: max(2 * len(others) // _MORE_CANDIDATES, 1)]][-_MORE_CANDIDATES:]

    def results(self, *, keeps: bool) -> MutationResults:
        """Choose the tests, and return what was found."""
        table, entrants = self._table, [each for each in self._entrants if not each.is_dropped]
        new = [each for each in entrants if any(map(each.fails, self._catching))]
        candidates, deadline = [*self._catching, *self._spare], Deadline(_CHOOSING_SECONDS)
        chosen, is_least = fewest_inputs(table, new, candidates, deadline)
        # A large test is there for the time limit, of which mutants say little.
        files = [each for each in self._stored if each.name in self._names and not _is_large(each)]
        self._notes += self._notes_on(entrants)
        needless = needless_tests(table, entrants, self._stored, files, deadline)
        digests = {each.digest for each in chosen}
        tests = [*chosen, *(each for each in self._slowest if each.digest not in digests)]
        tests = [each._replace(name=f"test {number}") for number, each in enumerate(tests, 1)]
        entries, corpus = list(map(table.entry, tests)), self._problem.corpus if keeps else None
        if corpus:
            corpus.add(entries)
        smallest = smallest_inputs(self._run, table, new, candidates)
        return MutationResults(
            "mutants",
            self._built.name,
            self._run.seed,
            tuple(self._row(each, tests, smallest.get(each)) for each in entrants),
            len(self._entrants) - len(entrants),
            len(self._stored),
            tuple(sorted(each.name for each in needless)),
            min((len(each.judgments) - len(self._stored) for each in self._passing), default=self._tried),
            tuple(
                NewTest(
                    each.name, each.shown, each.size, sum(one.fails(each) for one in new), each.digest not in digests
                )
                for each in tests
            ),
            len(candidates),
            is_least,
            str(corpus.path) if corpus else None,
            tuple(self._notes),
        )

    def _row(self, entrant: Entrant, tests: Sequence[Sample], smallest: tuple[str, Judgment] | None) -> MutantRow:
        edit = shown_edit(self._source, entrant.edit) if entrant.edit else None
        name = f"{edit.file}:{edit.line}" if edit else entrant.subject.name
        row = MutantRow(name, edit, Fate.NONE, sum(each.verdict is Verdict.AC for each in entrant.judgments.values()))
        if not (test := next(filter(entrant.fails, (*self._stored, *tests)), None)):
            return row
        input, judgment = smallest or (None, entrant.judgments[test.digest])
        fate = Fate.STOPPED if judgment.was_stopped else Fate.NEW if smallest else Fate.STORED
        return replace(
            row, fate=fate, caught_by=test.name, verdict=judgment.verdict, message=judgment.message, input=input
        )

    def _notes_on(self, entrants: Sequence[Entrant]) -> Iterator[str]:
        if uncaught := [each.subject.name for each in self._passing if not each.edit]:
            yield f"No input caught {listed(uncaught)}, though it is known to be wrong. A test for it is still lacking."
        troubles = [
            next(
                (
                    judgment.message
                    for judgment in each.judgments.values()
                    if judgment.verdict is Verdict.UNKNOWN and judgment.message
                ),
                "",
            )
            for each in entrants
        ]
        if troubles := list(filter(None, troubles)):
            yield f"Some output of {counted(len(troubles), 'mutant')} could not be judged, as {troubles[0]}."


def _is_large(sample: Sample) -> bool:
    return sample.size > SHOWN_BYTES or sample.seconds > _QUICK_SECONDS
