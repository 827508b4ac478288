"""`diff`: searching all that a change affects within one budget."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed

from yutcheck.base.clock import Deadline
from yutcheck.base.concern import cannot_judge, void
from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.engine.modes.command_run import Interrupted
from yutcheck.engine.pools.pool import Pool, local_pool
from yutcheck.problems.functions.calls import RECORDED
from yutcheck.problems.functions.changes.comparison import Change, VersionPair, is_code
from yutcheck.problems.functions.changes.loader import Loader, shown, unloadable_modules
from yutcheck.problems.functions.changes.options import Copies, DiffOptions
from yutcheck.problems.functions.changes.overview import changed_files, not_judged
from yutcheck.problems.functions.changes.plan import DiffPlan
from yutcheck.problems.functions.changes.project_tests import TestResults, run_tests
from yutcheck.problems.functions.changes.row_keeper import RowKeeper, TargetState
from yutcheck.problems.functions.changes.target_search import TargetSearch
from yutcheck.problems.functions.changes.targets import Target
from yutcheck.problems.functions.real_calls import calls_of
from yutcheck.report.model import Results

# The default budget, and how much of it each target gets if there are many.
_SECONDS, _SECONDS_A_TARGET = 20, 2
# A target's first search gets its share of this part of the budget, within these bounds.
_FIRST_SHARE, _LEAST_SECONDS, _MOST_SECONDS = 0.5, 0.8, 6
# With fewer calls than this, as on a busy machine, a first search goes on for a while.
_FEW_CALLS = 1000
# CrossHair takes this share of a search that is long enough for it to start.
_Z3_SHARE, _LEAST_FOR_Z3 = 0.25, 2.5
_OUT_OF_TIME = void("not-searched", "there was no time left to search it", note="Raise --seconds.")


def diff(change: Change, copies: Copies, options: DiffOptions) -> Results:
    """Check all that a change affects."""
    comparison = VersionPair(change, is_code)
    has_errors = any(comparison.new.module(each).error for each in comparison.changed if each in comparison.new.files)
    if not has_errors and not any(comparison.differing) and comparison.old.files == comparison.new.files:
        return Results("diff", None, (), not_judged=not_judged(change, None))
    plan = DiffPlan(change, comparison, copies.old())
    with local_pool(options.workers) as pool:
        run = _Run(plan, options, pool)
        try:
            run.check(copies)
        except KeyboardInterrupt:
            run.keeper.give_up("interrupted")
            raise Interrupted(run.results()) from None
        except Unfinished as obstacle:
            run.keeper.give_up(str(obstacle))
        finally:
            run.threads.shutdown(wait=False, cancel_futures=True)
        return run.results()


class _Run:
    def __init__(self, plan: DiffPlan, options: DiffOptions, pool: Pool) -> None:
        self._plan, self._options, self._pool = plan, options, pool
        self.keeper, self.threads, self._tests = (
            RowKeeper(plan, options),
            ThreadPoolExecutor(pool.workers),
            TestResults(),
        )

    def check(self, copies: Copies) -> None:
        """Search what has changed itself, and then, wave by wave, the callers of what did not pass."""
        plan, options, keeper = self._plan, self._options, self.keeper
        wave = self._started([each for each in plan.targets if each.is_direct or each.gone])
        members = (each for target in plan.targets for each in target.members.values())
        names = [*(each.name for each in members if each.is_direct), *plan.gone, *plan.orphans]
        options.on_start([str(shown(plan, each)) for each in names])
        for name, loading in unloadable_modules(plan, {each.target.new.file for each in wave}, options, self._pool):
            keeper.give_unloaded(name, loading)
        if wave or plan.gone:
            self._tests = run_tests(plan, copies, options)
        keeper.start(self._tests.intent)
        default = math.inf if options.examples else max(_SECONDS, _SECONDS_A_TARGET * len(wave))
        deadline = Deadline(default if options.seconds is None else options.seconds)
        while wave:
            self._search(wave, deadline)
            wave = self._started([each for each in plan.targets if each not in keeper.states and keeper.wanted(each)])
        keeper.finish()

    def results(self) -> Results:
        plan, keeper = self._plan, self.keeper
        rows = tuple(sorted(keeper.given.values(), key=lambda row: (row.file or "", row.line or 0, row.name)))
        skipped = *sorted(str(shown(plan, each)) for each in keeper.unjudged_callers), *not_judged(plan.change, plan)
        skipped = tuple(each for each in skipped if each not in {row.name for row in rows})
        return Results("diff", self._options.seed, rows, tuple(self._tests.notes), changed_files(plan), skipped)

    def _started(self, targets: Sequence[Target]) -> list[TargetState]:
        for each in targets:
            loader = Loader(self._plan, each.old, each.new, self._options, self._pool)
            self.keeper.states[each] = TargetState(each, loader)
        return [self.keeper.states[each] for each in targets]

    def _search(self, wave: list[TargetState], deadline: Deadline) -> None:
        """Give each target a first search, and what time is left to those with unreached lines."""
        keeper, workers = self.keeper, self._pool.workers
        most = math.inf if self._options.examples or self._options.seconds is not None else _MOST_SECONDS
        first = min(max(_FIRST_SHARE * deadline.left * min(workers / len(wave), 1), _LEAST_SECONDS), most)
        for state in self._each(wave, lambda each: self._first(each, first, deadline)):
            if not keeper.owed(state):
                keeper.conclude(state)
        # Another search may have reached a helper's lines meanwhile.
        unfinished = [each for each in wave if keeper.owed(each)]
        second = 0.8 * deadline.left * min(workers / max(len(unfinished), 1), 1)
        list(self._each(unfinished * (second > _LEAST_SECONDS / 2), lambda each: self._second(each, second)))
        for state in keeper.states.values():
            keeper.conclude(state)

    def _each(self, states: list[TargetState], work: Callable[[TargetState], None]) -> Iterator[TargetState]:
        """Work on some targets side by side, and yield each as it is done. No target's trouble stops another."""

        def guarded(state: TargetState) -> TargetState:
            try:
                work(state)
            except Unfinished:
                raise
            except Exception as error:
                is_known = isinstance(error, UsageError)
                state.troubles.append(
                    cannot_judge(error if is_known else UsageError(f"yutcheck failed with {error!r}"))
                )
            return state

        with self._options.progress.task("searching", len(states), unit="callables") as advance:
            for done in as_completed([self.threads.submit(guarded, each) for each in states]):
                self.keeper.note_lines(state := done.result())
                advance(1)
                yield state

    def _first(self, state: TargetState, seconds: float, deadline: Deadline) -> None:
        target, options, state.loading = state.target, self._options, state.loader.result()
        if not (state.loading.old and state.loading.new):
            return
        if deadline.has_passed and (options.seconds is not None or not self.keeper.decides(target)):
            state.troubles.append(_OUT_OF_TIME)
            return
        search = TargetSearch(self._plan, target, (state.loading.old, state.loading.new), options, self._pool)
        state.search, has_z3 = search, _LEAST_FOR_Z3 <= seconds < math.inf
        if target.members:
            search.start(calls_of(self._tests.scripts.get(target, ()), RECORDED), self._tests.intent)
            search.search(seconds * (1 - _Z3_SHARE * has_z3))
            if seconds < _LEAST_FOR_Z3 and options.seconds is None and 0 < search.compared < _FEW_CALLS:
                search.search(_LEAST_FOR_Z3 - seconds)
            search.finish(max(seconds, _MOST_SECONDS))
            if has_z3 and not search.found:
                search.search_with_z3(_Z3_SHARE * seconds)

    def _second(self, state: TargetState, seconds: float) -> None:
        assert state.search
        lines = self.keeper.owed(state)
        if not self._options.examples:
            state.search.search(seconds / 2, lines)
        if seconds >= _LEAST_FOR_Z3 and not all(map(state.search.has_run, lines)):
            state.search.search_with_z3(min(seconds, _SECONDS) / 4)
        state.search.finish(_MOST_SECONDS)
