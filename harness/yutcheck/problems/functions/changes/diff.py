"""`diff`: searching all that a change affects within one budget, and giving each row as soon as it is known."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field

from yutcheck.base.clock import Deadline
from yutcheck.base.concern import Concern, cannot_judge, void
from yutcheck.base.errors import CompileError, Unfinished, UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.findings.decide import Evidence
from yutcheck.engine.modes.command_run import Interrupted
from yutcheck.engine.pools.pool import Pool, local_pool
from yutcheck.problems.functions.calls import RECORDED
from yutcheck.problems.functions.changes.comparison import Change, Comparison, is_code
from yutcheck.problems.functions.changes.loader import ANY_MODULE, Loader, Loading, shown
from yutcheck.problems.functions.changes.options import Copies, DiffOptions
from yutcheck.problems.functions.changes.overview import changed_files, not_judged
from yutcheck.problems.functions.changes.plan import Plan
from yutcheck.problems.functions.changes.project_tests import TestResults, run_tests
from yutcheck.problems.functions.changes.rows import Rows
from yutcheck.problems.functions.changes.symbols import Kind
from yutcheck.problems.functions.changes.target_search import TargetSearch
from yutcheck.problems.functions.changes.targets import CONSTRUCTOR, Member, Target
from yutcheck.problems.functions.changes.version import Name
from yutcheck.problems.functions.host.operators import is_public
from yutcheck.problems.functions.real_calls import calls_of
from yutcheck.problems.functions.search.changed_lines import ChangedLine
from yutcheck.problems.functions.search.grouping import NEW
from yutcheck.report.model import Results, Row

# The default budget, which grows by so much for each target beyond the first ten.
_SECONDS, _SECONDS_A_TARGET = 20, 2
# A target's first search gets its share of this part of the budget, within these bounds.
# The rest is for unreached lines.
_FIRST_SHARE, _LEAST_SECONDS, _MOST_SECONDS = 0.5, 0.8, 6
# CrossHair takes this share of a search that is long enough for it to start.
_Z3_SHARE, _LEAST_FOR_Z3 = 0.25, 2.5
_OUT_OF_TIME = void("not-searched", "there was no time left to search it", note="Raise --seconds.")
_ORPHAN = "it changed, and no public callable is known to reach it"


def diff(change: Change, copies: Copies, options: DiffOptions) -> Results:
    """Check all that a change affects."""
    comparison = Comparison(change, is_code)
    has_errors = any(comparison.new.module(each).error for each in comparison.changed if each in comparison.new.files)
    if not has_errors and not any(comparison.differing) and comparison.old.files == comparison.new.files:
        return Results("diff", None, (), not_judged=not_judged(change, None))
    plan = Plan(change, comparison, copies.old())
    with local_pool(options.workers) as pool:
        run = _Run(plan, options, pool)
        try:
            run.check(copies)
        except KeyboardInterrupt:
            run.give_up("interrupted")
            raise Interrupted(run.results()) from None
        except Unfinished as obstacle:
            run.give_up(str(obstacle))
        finally:
            run.threads.shutdown(wait=False, cancel_futures=True)
        return run.results()


@dataclass(eq=False)
class _State:
    """How far a target is. Its `troubles` kept its `search` from starting, or cut it short."""

    target: Target
    loader: Loader
    loading: Loading = field(default_factory=Loading)
    search: TargetSearch | None = None
    troubles: list[Concern] = field(default_factory=list)


class _Run:
    def __init__(self, plan: Plan, options: DiffOptions, pool: Pool) -> None:
        self._plan, self._options, self._pool, self._rows = plan, options, pool, Rows(plan, options)
        self.threads = ThreadPoolExecutor(pool.workers)
        self._states: dict[Target, _State] = {}
        self._given: dict[Name, Row] = {}
        # The rows that have no verdict unless other callables give them one.
        self._held: dict[Name, tuple[Member, Row]] = {}
        # What turned out to be no callable, and the callers that could not be judged.
        self._values, self._callers = set[Name](), set[Name]()
        self._tests = TestResults()
        self._lines = {line for target in plan.targets for member in target.members.values() for line in member.lines}

    def check(self, copies: Copies) -> None:
        plan, options = self._plan, self._options
        wave = self._started([each for each in plan.targets if each.is_direct or each.gone])
        names = [each.name for target in plan.targets for each in target.members.values() if each.is_direct]
        options.on_start([str(shown(plan, each)) for each in (*names, *plan.gone, *plan.orphans)])
        self._check_imports({each.target.new.file for each in wave})
        if wave or plan.gone:
            self._tests = run_tests(plan, copies, options)
        for name in plan.gone:
            self._give(name, self._rows.gone(name, self._tests.intent.gone.get(name)))
        default = math.inf if options.examples else max(_SECONDS, _SECONDS_A_TARGET * len(wave))
        deadline = Deadline(default if options.seconds is None else options.seconds)
        while wave:
            self._search(wave, deadline)
            wave = self._started([each for each in plan.targets if each not in self._states and self._wanted(each)])
        for name, (member, row) in self._held.items():
            users = (
                each.name
                for target in plan.targets
                for each in target.members.values()
                if name in each.reach | each.calls
            )
            self._give(
                name,
                self._rows.through_others(row, member, [self._given[each] for each in users if each in self._given]),
            )
        for name in plan.orphans:
            orphan = Member(name, lines=plan.impact.lines_of(NEW, name))
            note = "If a public callable finds it by its name, check that one with `yutcheck check`."
            self._give(name, self._rows.unjudged(orphan, void("no-public-caller", _ORPHAN, note=note)))

    def give_up(self, obstacle: str) -> None:
        """Give each callable that has no row yet the one that it has so far."""
        for target in self._plan.targets:
            search = self._states[target].search if target in self._states else None
            for name, member in self._wanted(target):
                found = [each for each in (search.found if search else ()) if each.member == name]
                self._give(member.name, self._rows.row(member.name, Evidence(obstacle=obstacle), found))

    def results(self) -> Results:
        rows = tuple(sorted(self._given.values(), key=lambda row: (row.file or "", row.line or 0, row.name)))
        plan = self._plan
        skipped = *not_judged(plan.change, plan), *sorted(str(shown(plan, each)) for each in self._callers)
        return Results("diff", self._options.seed, rows, tuple(self._tests.notes), changed_files(plan), skipped)

    def _started(self, targets: Sequence[Target]) -> list[_State]:
        for each in targets:
            self._states[each] = _State(each, Loader(self._plan, each.old, each.new, self._options, self._pool))
        return [self._states[each] for each in targets]

    def _check_imports(self, loaded: set[str]) -> None:
        """Give a row to each changed module that no longer imports, unless its callables are `loaded` anyway."""
        plan, old, new = self._plan, self._plan.old, self._plan.new
        files = {each.file for side in plan.impact.changed for each in side} | {*plan.impact.comparison.changed}
        for file in sorted(each for each in files & new.files if plan.change.is_selected(each)):
            name = Name(file, "")
            if (error := new.module(file).error) and (file not in old.files or old.module(file).error):
                self._give(
                    name,
                    self._rows.unjudged(
                        Member(name), void("cannot-parse", f"this Python cannot parse it: {error.msg}")
                    ),
                )
            elif (
                file in old.files
                and file not in loaded
                and (error or any(each.file == file for side in plan.impact.changed for each in side))
            ):
                module = name.below(ANY_MODULE)
                loading = Loader(plan, module, module, self._options, self._pool).result()
                if loading.error:
                    self._give(name, self._rows.broken(name, loading.error))
                elif error:
                    advice = "Run yutcheck under the Python that the project needs."
                    self._give(
                        name,
                        self._rows.unjudged(
                            Member(name), void("cannot-parse", f"this Python cannot parse it: {error.msg}", note=advice)
                        ),
                    )

    def _wanted(self, target: Target) -> list[tuple[str, Member]]:
        """Return the members that get a row and have none: the changed ones, and callers of those that did not pass."""
        search = self._states[target].search if target in self._states else None
        differing = {each.member or CONSTRUCTOR * target.is_a_class for each in search.found} if search else set()
        members = {name: Member(target.new.below(name)) for name in differing if name} | target.members
        troubled = self._held.keys() | {name for name, row in self._given.items() if row.verdict is not Verdict.AC}
        return [
            (name, member)
            for name, member in members.items()
            if not any(member.name in each for each in (self._given, self._held, self._values, self._callers))
            if member.is_direct or name in differing or not troubled.isdisjoint(member.calls)
        ]

    def _search(self, wave: list[_State], deadline: Deadline) -> None:
        """Give each target a first search, and what time is left to those with unreached lines."""
        share = _FIRST_SHARE * deadline.left * min(self._pool.workers / len(wave), 1)
        most = math.inf if self._options.examples or self._options.seconds is not None else _MOST_SECONDS
        unfinished = list[_State]()
        for state in self._each(wave, lambda each: self._first(each, min(max(share, _LEAST_SECONDS), most), deadline)):
            if self._owed(state):
                unfinished.append(state)
            else:
                self._conclude(state)
        for state in [each for each in unfinished if not self._owed(each)]:
            unfinished.remove(state)
            self._conclude(state)
        seconds = 0.8 * deadline.left * min(self._pool.workers / max(len(unfinished), 1), 1)
        list(self._each(unfinished, lambda each: self._second(each, seconds)))
        for state in self._states.values():
            self._conclude(state)

    def _each(self, states: list[_State], work: Callable[[_State], None]) -> Iterator[_State]:
        """Work on some targets side by side, and yield each as it is done. No target's trouble stops another."""

        def guarded(state: _State) -> _State:
            try:
                work(state)
            except (UsageError, CompileError) as error:
                state.troubles.append(cannot_judge(error))
            return state

        with self._options.progress.task("searching", len(states), unit="callables") as advance:
            for done in as_completed([self.threads.submit(guarded, each) for each in states]):
                if search := (state := done.result()).search:
                    self._rows.reached.update(filter(search.has_run, self._lines - self._rows.reached))
                    self._rows.with_new_names.update(
                        filter(search.has_run_with_new_names, self._lines - self._rows.reached)
                    )
                advance(1)
                yield state

    def _first(self, state: _State, seconds: float, deadline: Deadline) -> None:
        target, state.loading = state.target, state.loader.result()
        # Callers only add to a failure, so they never stretch the default budget then.
        is_optional = not target.is_direct and any(row.failed for row in list(self._given.values()))
        if not (state.loading.old and state.loading.new):
            return
        if deadline.has_passed and (self._options.seconds is not None or is_optional):
            state.troubles.append(_OUT_OF_TIME)
            return
        search = state.search = TargetSearch(
            self._plan, target, (state.loading.old, state.loading.new), self._options, self._pool
        )
        if target.members:
            has_z3 = _LEAST_FOR_Z3 <= seconds < math.inf
            search.start(calls_of(self._tests.scripts.get(target, ()), RECORDED), self._tests.intent)
            search.search(seconds * (1 - _Z3_SHARE * has_z3))
            search.finish(max(seconds, _MOST_SECONDS))
            if has_z3 and not search.found:
                search.search_with_z3(_Z3_SHARE * seconds)

    def _second(self, state: _State, seconds: float) -> None:
        if state.search and seconds > _LEAST_SECONDS / 2:
            lines = self._owed(state)
            if not self._options.examples:
                state.search.search(seconds / 2, lines)
            if seconds >= _LEAST_FOR_Z3 and not all(map(state.search.has_run, lines)):
                state.search.search_with_z3(min(seconds, _SECONDS) / 4)
            state.search.finish(_MOST_SECONDS)

    def _owed(self, state: _State) -> list[ChangedLine]:
        """Return the unreached lines that more searching may reach, and that stand between a member and its verdict."""
        if not state.search or state.troubles or state.search.is_unreachable or not state.search.exploration.kept:
            return []
        failed = {each.member for each in state.search.found if each.verdict.failed}
        members = (
            member
            for name, member in self._wanted(state.target)
            if name not in failed and self._has_a_row(state, name, member)
        )
        return [line for member in members for line in self._rows.unreached(member) if not line.is_excluded]

    def _has_a_row(self, state: _State, name: str, member: Member) -> bool:
        """Whether a member is a callable that the old version had, or one that Python calls by itself."""
        if not member.is_doubtful:
            return True
        if not state.target.is_a_class:
            return not state.loading.is_missing[0]
        is_implicit = not is_public(name) and self._plan.new.kind(member.name) is Kind.FUNCTION
        return is_implicit or bool(state.search and name in state.search.scripted)

    def _conclude(self, state: _State) -> None:
        target, loading, search, rows = state.target, state.loading, state.search, self._rows
        for gone in map(target.new.below, search.gone if search else target.gone):
            self._give(gone, rows.gone(gone, self._tests.intent.gone.get(gone)))
        while wanted := self._wanted(target):
            name, member = wanted[0]
            if not self._has_a_row(state, name, member):
                self._values.add(member.name)
            elif loading.error:
                self._give(member.name, rows.broken(member.name, loading.error))
            elif loading.is_missing[1]:
                self._give(member.name, rows.gone(member.name, self._tests.intent.gone.get(member.name)))
            elif not search:
                missing = void("cannot-import", f"it is no callable at {self._options.base}")
                self._judge(member, rows.unjudged(member, next(iter(state.troubles), loading.concern or missing)))
            else:
                has_met_the_change = not self._lines or any(map(search.has_run, self._lines))
                self._judge(member, rows.searched(search, name, member, state.troubles), has_met_the_change)

    def _judge(self, member: Member, row: Row, has_met_the_change: bool = False) -> None:
        """Give a member its row, hold that back, or only name a caller that says nothing of the change."""
        if not (member.is_direct or row.groups or row.failed) and not (row.passed and has_met_the_change):
            self._callers.add(member.name)
        elif row.verdict is Verdict.UNKNOWN and member.lines:
            self._held[member.name] = member, row
        else:
            self._give(member.name, row)

    def _give(self, name: Name, row: Row) -> None:
        if name not in self._given:
            self._given[name] = row
            self._options.on_row(row)
