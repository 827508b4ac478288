"""The search for one edit with which a wrong program passes."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.modes.check import searched
from yutcheck.engine.modes.command_run import CommandRun
from yutcheck.engine.mutants.entrants import built_together, entrant_of, shown_edit, unedited
from yutcheck.engine.mutants.table import Entrant, Sample, Stop, Table
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.programs.languages.table import JAVA
from yutcheck.programs.mutants.edit import THROUGHOUT, Edit, edited
from yutcheck.programs.mutants.mutation import edits_of
from yutcheck.report.model import Repair, Row

# The inputs of the new search, for a program and for a function. However short, it needs the least.
_INPUTS, _CALLS, _LEAST_INPUTS = 2000, 20_000, 300
_SCREENED, _LARGE_INPUTS = 100, 2
_WRONG = Verdict.WA, Verdict.RE
# The shares of the time for finding edits, and for the new search of one.
_FINDING_SHARE, _SEARCH_SHARE = 0.6, 0.25
# The edits of one build. Each of Java's is a whole copy.
_CHUNK, _JAVA_CHUNK = 400, 60


def repair_of(command_run: CommandRun[Any, Any], subject: ProgramSubject, row: Row, seconds: float) -> Repair | None:
    """Return an edit that passes what the subject failed and then a new search, if one is found in about this time."""
    if row.verdict not in _WRONG or row.unstable:
        return None
    try:
        return _RepairSearch(command_run, subject, seconds).run(row.failing_inputs)
    except (UsageError, CompileError):  # A hint never spoils a report.
        return None


class _RepairSearch:
    def __init__(self, command_run: CommandRun[Any, Any], subject: ProgramSubject, seconds: float) -> None:
        self._run, self._subject, self._seconds = command_run, subject, seconds
        self._deadline, self._finding = Deadline(seconds), Deadline(_FINDING_SHARE * seconds)
        self._edits = sorted(edits_of(subject.source), key=lambda each: -1 if each.kind == THROUGHOUT else each.rank)
        self._table = Table(command_run.pool, command_run.search.oracle)
        self._samples: list[Sample] = []

    def run(self, failing: Sequence[Any]) -> Repair | None:
        problem, pool = self._run.problem, self._run.pool
        fixed = problem.inputs.fixed(None)
        drawn = list(islice(problem.inputs.generated(pool, self._run.seed, fixed), _SCREENED))
        if not (self._edits and drawn):
            return None
        self._built = pool.submit(self._subject.build, pool.scratch).result()
        self._original = Entrant(self._built)
        self._add([*failing, *(input for _, input in (*fixed, *drawn))], self._finding.share(0.3))
        for entrants in self._chunks() if any(each.judgment.verdict.failed for each in self._samples) else ():
            self._table.run(entrants, self._samples, Stop(deadline=self._finding))
            for entrant in filter(self._has_passed, entrants):
                if self._deadline.has_passed or not self._a_new_search_can_fail:
                    return None
                self._table.run([entrant], self._samples)
                if entrant.edit and self._has_passed(entrant) and (repair := self._confirmed(entrant.edit)):
                    return repair
        return None

    def _add(self, inputs: Sequence[Any], deadline: Deadline) -> None:
        """Add inputs for all edits to pass. The failing ones come first, since they rule out the most."""
        samples = self._table.sampled(unedited(self._run.problem, self._built, {}), inputs, deadline)
        useful = {
            each.digest: each for each in (*samples, *self._samples) if each.judgment.verdict in (Verdict.AC, *_WRONG)
        }
        self._samples = sorted(useful.values(), key=lambda each: (not each.judgment.verdict.failed, each.size))

    def _chunks(self) -> Iterator[list[Entrant]]:
        """Yield the mutants, the likeliest first. Those that need builds of their own come last."""
        source, pool, alone = self._subject.source, self._run.pool, list[Entrant]()
        size = _JAVA_CHUNK if source.language is JAVA else _CHUNK
        for edits in (self._edits[at : at + size] for at in range(0, len(self._edits), size)):
            if self._finding.has_passed:
                return
            builds = pool.submit(built_together, source, self._built.program, edits).result()
            entrants = [entrant_of(self._run.problem, source, self._built, builds, each) for each in edits]
            late = [each for each in entrants if builds and not each.is_built and each.edit != self._edits[0]]
            alone += late
            yield [each for each in entrants if each not in late]
        for at in range(0, len(alone), 2 * pool.workers):
            yield alone[at : at + 2 * pool.workers]

    def _has_passed(self, entrant: Entrant) -> bool:
        verdicts = [each.verdict for each in entrant.judgments.values()]
        return bool(verdicts) and all(each is Verdict.AC for each in verdicts)

    def _searched(self, subject: Subject, fixed: Sequence[Any] = ()) -> tuple[Row, bool]:
        """Give a subject the new search, and say if that was long enough. Its failure is one more input to pass."""
        own, most = self._run.options.budget, _CALLS if self._run.problem.screening else _INPUTS
        examples = min(max(own.examples or most, _LEAST_INPUTS), most)
        budget = Budget(examples, _SEARCH_SHARE * self._seconds, is_repeatable=own.is_repeatable)
        row, history = searched(self._run, subject, self._run.seed + 1, budget, fixed)
        self._add([history.failure.replay] if history.failure else [], NEVER)
        draws = history.judged.distinct.total() + history.judged.repeats.total()
        return row, draws >= _LEAST_INPUTS or all(each.code != "out-of-time" for each in row.concerns)

    @cached_property
    def _large(self) -> list[Sample]:
        """New inputs at the problem's limits."""
        sizable, seed = self._run.problem.sizable, self._run.seed + 1
        if not (sizable and self._run.options.budget.large_seconds):
            return []
        shapes = dict.fromkeys([*sizable.essential(seed), *sizable.shapes(seed)])
        return self._table.sampled(None, islice(shapes, _LARGE_INPUTS))

    def _on_large_inputs(self, entrant: Entrant) -> Verdict | None:
        """Return the verdict of a subject's first failure on a large input, if it has one."""
        passing = [each for each in {entrant, self._original} if not any(map(each.fails, self._large))]
        self._table.run(passing, self._large)
        return next((entrant.judgments[each.digest].verdict for each in self._large if entrant.fails(each)), None)

    @cached_property
    def _a_new_search_can_fail(self) -> bool:
        """Whether new inputs catch the unedited program. If not, an edit could pass by mere dodging."""
        return self._searched(self._built)[0].failed or self._on_large_inputs(self._original) in _WRONG

    def _confirmed(self, edit: Edit) -> Repair | None:
        """Build the edited source as a judge would, and give it the inputs so far and the new ones."""
        source = self._subject.source
        real = Entrant(ProgramSubject(edited(source, edit)), is_built=False)
        self._table.run([real], self._samples)
        if not self._has_passed(real):
            return None
        row, is_enough = self._searched(real.subject, self._run.problem.inputs.fixed(None))
        if row.verdict is not Verdict.AC or not is_enough:
            return None
        at_the_limits = self._on_large_inputs(real)
        # A limit is no new mistake if the unedited program meets it too.
        if at_the_limits and (at_the_limits in _WRONG or self._on_large_inputs(self._original) is not at_the_limits):
            return None
        return Repair(shown_edit(source, edit), row.inputs, at_the_limits)
