"""Which callables of a change get a row, and giving each its row as soon as that is known."""

import os
from dataclasses import dataclass, field

from yutcheck.base.concern import Concern, void
from yutcheck.base.verdict import Verdict
from yutcheck.engine.findings.decide import Evidence
from yutcheck.problems.functions.changes.intent import Intent
from yutcheck.problems.functions.changes.loader import Loader, Loading
from yutcheck.problems.functions.changes.options import DiffOptions
from yutcheck.problems.functions.changes.plan import DiffPlan
from yutcheck.problems.functions.changes.rows import RowMaker
from yutcheck.problems.functions.changes.symbols import SymbolKind
from yutcheck.problems.functions.changes.target_search import TargetSearch
from yutcheck.problems.functions.changes.targets import CONSTRUCTOR, ChangedCallable, Target
from yutcheck.problems.functions.changes.version import SymbolName
from yutcheck.problems.functions.host.operators import is_public
from yutcheck.problems.functions.search.changed_lines import ChangedLine
from yutcheck.problems.functions.search.grouping import NEW
from yutcheck.report.model import Row

_ORPHAN = void(
    "no-public-caller",
    "it changed, and no public callable is known to reach it",
    note="If a public callable finds it by its name, check that one with `yutcheck check`.",
)


@dataclass(eq=False)
class TargetState:
    """How far a target is. Its `troubles` kept its `search` from starting, or cut it short."""

    target: Target
    loader: Loader
    loading: Loading = field(default_factory=Loading)
    search: TargetSearch | None = None
    troubles: list[Concern] = field(default_factory=list)


class RowKeeper:
    """The rows that are `given`. A caller whose calls say nothing of the change is only named as unjudged."""

    def __init__(self, plan: DiffPlan, options: DiffOptions) -> None:
        self._plan, self._options, self._rows, self._intent = plan, options, RowMaker(plan, options), Intent()
        self.states: dict[Target, TargetState] = {}
        self.given: dict[SymbolName, Row] = {}
        self.unjudged_callers: set[SymbolName] = set()
        # The rows that have no verdict unless other callables give them one.
        self._held: dict[SymbolName, tuple[ChangedCallable, Row]] = {}
        # The members that are dealt with, and those among them whose callers have to be checked.
        self._done, self._troubled = set[SymbolName](), set[SymbolName]()
        self._members = [each for target in plan.targets for each in target.members.values()]
        self._lines = {line for member in self._members for line in member.lines}
        self._by_place = {(os.path.relpath(each.file), each.number): each for each in self._lines}

    def start(self, intent: Intent) -> None:
        """Give the rows of the names that are gone, now that the tests have run."""
        self._intent = intent
        for name in self._plan.gone:
            self._give_gone(name)

    def wanted(self, target: Target) -> list[tuple[str, ChangedCallable]]:
        """Return the members that get a row and have none: the changed ones, and callers of those that did not pass."""
        search = self.states[target].search if target in self.states else None
        differing = {each.member or CONSTRUCTOR * target.is_a_class for each in search.found} if search else set()
        members = {name: ChangedCallable(target.new.below(name)) for name in differing if name} | target.members
        return [
            (name, each)
            for name, each in members.items()
            if each.name not in self._done and (each.is_direct or name in differing or each.calls & self._troubled)
        ]

    def decides(self, target: Target) -> bool:
        """Whether a target has changed itself, or calls what has an intended difference while nothing has failed."""
        rows = dict(self.given)
        called = (rows[name] for each in target.members.values() for name in each.calls if name in rows)
        return target.is_direct or (any(row.groups for row in called) and not any(row.failed for row in rows.values()))

    def note_lines(self, state: TargetState) -> None:
        """Note which changed lines a search has run."""
        if search := state.search:
            self._rows.reached.update(filter(search.has_run, self._lines - self._rows.reached))
            self._rows.with_new_names.update(filter(search.has_run_with_new_names, self._lines - self._rows.reached))

    def owed(self, state: TargetState) -> list[ChangedLine]:
        """Return the unreached lines that more searching may reach, and that keep a member from its verdict."""
        search = state.search
        if not search or state.troubles or search.is_unreachable or not search.exploration.kept:
            return []
        failed, lines = {each.member for each in search.found if each.verdict.failed}, list[ChangedLine]()
        for name, member in self.wanted(state.target):
            if name not in failed and self._has_a_row(state, name, member):
                lines += (each for each in self._rows.unreached(member) if not each.is_excluded)
                lines += () if member.is_direct else self._unmet(search, member)
        return lines

    def conclude(self, state: TargetState) -> None:
        """Give the rows of a target's members."""
        target, loading, search, rows = state.target, state.loading, state.search, self._rows
        for gone in search.gone if search else target.gone:
            self._give_gone(target.new.below(gone))
        while wanted := self.wanted(target):
            name, member = wanted[0]
            if not self._has_a_row(state, name, member):
                self._done.add(member.name)
            elif loading.is_missing[NEW]:
                self._give_gone(member.name)
            elif loading.error:
                self._give(member.name, rows.broken(member.name, loading.error))
            elif search:
                has_met_it = not self._unmet(search, member) and (
                    not self._lines or any(map(search.has_run, self._lines))
                )
                cells = [concern for each, concern in self._intent.cells.items() if each in member.reach]
                self._judge(member, rows.searched(search, name, member, [*state.troubles, *cells]), has_met_it)
            else:
                missing = void("cannot-import", f"it is no callable at {self._options.base}")
                self._judge(
                    member, rows.unjudged(member, next(iter(state.troubles), loading.concern or missing)), False
                )

    def give_unloaded(self, module: SymbolName, loading: Loading) -> None:
        """Give the row of a module that cannot be loaded."""
        if loading.error:
            self._give(module, self._rows.broken(module, loading.error))
        elif loading.concern:
            self._give(module, self._rows.unjudged(ChangedCallable(module), loading.concern))

    def finish(self) -> None:
        """Give the rows that waited for all others."""
        for name, (member, row) in self._held.items():
            users = (each.name for each in self._members if name in each.reach or name in each.calls)
            theirs = [self.given[each] for each in users if each in self.given]
            self._give(name, self._rows.through_others(row, member, theirs))
        for name in self._plan.orphans:
            self._give(
                name, self._rows.unjudged(ChangedCallable(name, lines=self._plan.impact.lines_of(NEW, name)), _ORPHAN)
            )

    def give_up(self, obstacle: str) -> None:
        """Give each callable that has no row yet the one that it has so far."""
        for name, (_, row) in self._held.items():
            self._give(name, row)
        for target in self._plan.targets:
            search = self.states[target].search if target in self.states else None
            for own, member in self.wanted(target):
                found = [each for each in (search.found if search else ()) if each.member == own]
                self._give(member.name, self._rows.row(member.name, Evidence(obstacle=obstacle), found))

    def _unmet(self, search: TargetSearch, caller: ChangedCallable) -> list[ChangedLine]:
        """Return the lines that a caller has to run to meet a difference of what it calls, unless it has met one."""
        groups = (group for name in caller.calls if name in self.given for group in self.given[name].groups)
        lines = ([self._by_place.get((each.file, each.line)) for each in group.lines] for group in groups)
        return min(
            ([each for each in some if each and not search.has_run(each)] for some in lines), key=len, default=[]
        )

    def _has_a_row(self, state: TargetState, name: str, member: ChangedCallable) -> bool:
        """Whether a member is a callable that the old version had, or one that Python calls by itself."""
        if not member.is_doubtful:
            return True
        if not state.target.is_a_class:
            return not state.loading.is_missing[0]
        is_implicit = not is_public(name) and self._plan.new.kind(member.name) is SymbolKind.FUNCTION
        return is_implicit or bool(state.search and name in state.search.scripted)

    def _judge(self, member: ChangedCallable, row: Row, has_met_the_change: bool) -> None:
        if not (member.is_direct or row.groups or row.failed or (row.passed and has_met_the_change)):
            self.unjudged_callers.add(member.name)
        elif row.verdict is Verdict.UNKNOWN and member.lines:
            self._held[member.name] = member, row
        else:
            self._give(member.name, row)
            return
        self._done.add(member.name)
        self._troubled.add(member.name)

    def _give_gone(self, name: SymbolName) -> None:
        self._give(name, self._rows.gone(name, self._intent.gone.get(name)))

    def _give(self, name: SymbolName, row: Row) -> None:
        if name not in self.given:
            self.given[name] = row
            self._done.add(name)
            self._troubled.update([name] * (row.verdict is not Verdict.AC))
            self._options.on_row(row)
