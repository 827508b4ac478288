"""The search of one function or class for all its groups of differences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from inspect import Parameter
from typing import Any

from yutcheck.base import clock
from yutcheck.base.clock import Deadline
from yutcheck.base.concern import void
from yutcheck.base.verdict import Verdict
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.reference import Reference
from yutcheck.engine.search.distinct import Distinct
from yutcheck.engine.search.history import History
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.assemble import FIRST_SECONDS, LEAST_SECONDS
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import RECORDED, WITH_NEW_NAMES, Call
from yutcheck.problems.functions.changes.examiner import Examiner
from yutcheck.problems.functions.changes.findings import Found
from yutcheck.problems.functions.changes.intended_groups import intended_groups
from yutcheck.problems.functions.changes.intent import Intent
from yutcheck.problems.functions.changes.options import DiffOptions
from yutcheck.problems.functions.changes.plan import DiffPlan
from yutcheck.problems.functions.changes.sorting import sort_out
from yutcheck.problems.functions.changes.targets import CONSTRUCTOR, Target
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.guided_search import CrossHairSearch
from yutcheck.problems.functions.host.typed_call import CallOptions
from yutcheck.problems.functions.host_variables import NOW
from yutcheck.problems.functions.inputs import IDLE_ROUNDS, FunctionInputs, origin_of
from yutcheck.problems.functions.names import name_of
from yutcheck.problems.functions.oracle import FunctionOracle
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import source_of_script, tidied
from yutcheck.problems.functions.search.aspects import AspectFinder
from yutcheck.problems.functions.search.changed_lines import ChangedLine
from yutcheck.problems.functions.search.grouping import SHOWN_BY, Grouping, GroupKey, member_of
from yutcheck.problems.functions.search.line_coverage import LineCoverage
from yutcheck.problems.functions.search.round_records import RoundResult
from yutcheck.problems.functions.search.suggestions import NUMBER, Suggestion
from yutcheck.problems.functions.search.vocabulary import Callee, Formal

# The search of a member ends with so many groups that nobody intends.
MOST_GROUPS = 5
# One call stands for an unknown key so many times at most, since its trial may find that it is no difference.
_TRIES = 2
_INTENDED_SHARE = 0.3


class TargetSearch:
    """Searches a target whose two versions have loaded. `found` has its groups, and `history` its passes."""

    def __init__(
        self, plan: DiffPlan, target: Target, sides: tuple[Subject, Subject], options: DiffOptions, pool: Pool
    ) -> None:
        (old, new), self._plan, self.target, self._options, self._pool = sides, plan, target, options, pool
        names, comparator = (name_of(new), name_of(old)), Comparator(options.tolerance, exact=options.exact)
        sources = CallSources(
            new, old, str(pool.scratch), (), (), options.side_effects, options.exact, options.programs.cold, names
        )
        reference = Reference(old, False, LEAST_SECONDS, FIRST_SECONDS)
        self._oracle = FunctionOracle(
            reference, comparator, CallOptions(options.exact, options.side_effects, names, NOW), "", True
        )
        self._inputs = FunctionInputs((), lambda _: (sources, self._oracle))
        self._guided = CrossHairSearch(lambda _: sources, self._inputs, comparator, None)
        self.exploration = self._inputs.explorations[new] = self._inputs.exploration(pool, new)
        self.history = History[Call, Any](new)
        self.found: list[Found] = []
        # By member: a test that pins a call which could not be compared, and the number of compared calls.
        self.unreplayed: dict[str, str] = {}
        self.counts, self.returned = Counter[str](), set[str]()
        self._seen = defaultdict[str, Distinct](Distinct)
        start = self.exploration.start
        self._with_new_names = LineCoverage(start.new, start.old)
        self._waiting: list[Call] = []
        self._tries = Counter[GroupKey]()
        self.gone = [
            each for each in target.gone if not {each, f".{each}"} & start.new.callees[start.new.root_class].keys()
        ]
        self._narrow()

    def _narrow(self) -> None:
        """Have the scripts call the members that may have changed, and none that is gone."""
        known, target = self.exploration.vocabulary, self.target
        callees = known.callees[known.stem]
        for name in [each for each in callees if each.strip(".=") in self.gone]:
            del callees[name]
        for name in (each for each in target.settable if known.stem):
            value = Formal(name, Parameter.POSITIONAL_ONLY, None, Suggestion([NUMBER]))
            callees.setdefault(f"{name}=", Callee([value], None))
        self.scripted = {(each.strip(".=") or CONSTRUCTOR) if known.stem else "" for each in callees}
        if known.stem:
            own = [
                (name, member) for name in callees if (member := target.members.get(name.strip(".=") or CONSTRUCTOR))
            ]
            # Half of the calls go to those that changed themselves.
            direct = [name for name, member in own if member.is_direct]
            names = direct * max(len(own) // max(len(direct), 1), 1) + [name for name, _ in own]
            is_partly_hidden = any(
                each not in self.scripted and member.lines for each, member in target.members.items()
            )
            known.targets = [
                (known.stem, each) for each in ([*names, *callees] if is_partly_hidden or not names else names)
            ]
        ignored = {SHOWN_BY.get(each, each) for each in (*target.members, *self.gone)}
        finder = AspectFinder(self._oracle.comparator, {*known.constants.get(str, ())}, ignored, {*known.callees})
        self._grouping = self.exploration.grouping = Grouping(
            finder, frozenset(target.defaults), frozenset(target.keys), frozenset(target.members)
        )

    @property
    def is_unreachable(self) -> bool:
        """Whether z3 has been through every path."""
        return self.history.subject in self._inputs.unreachable

    @property
    def compared(self) -> int:
        """The number of distinct calls that were compared."""
        return self.history.judged.distinct.total()

    def has_run(self, line: ChangedLine) -> bool:
        """Whether a compared call has run a line of the new version."""
        in_a_group = any((line.file, line.number) in each.lines for each in self.found)
        return in_a_group or self.exploration.coverage[1].has_run(line)

    def has_run_with_new_names(self, line: ChangedLine) -> bool:
        """Whether a real call has run a line, with a parameter or a method that the old version lacks."""
        return self._with_new_names.has_run(line)

    def start(self, recorded: Sequence[Call], intent: Intent) -> None:
        """Learn the intended groups, and run the real calls."""
        self._bases = intent.bases
        pins, start = intent.pins.get(self.target, ()), f"test_{self.target.new.name.lower()}_"
        pasted = {test: source for test, source in intent.pasted.items() if test.rpartition("::")[2].startswith(start)}
        if pins or pasted:
            seconds = _INTENDED_SHARE * self._options.shrink_seconds
            intended = self._pool.submit(intended_groups, self._examiner(), pins, pasted, seconds).result()
            self.found, self.unreplayed = intended.found, intended.unreplayed
            self._grouping.known |= intended.keys
            self._grouping.mixed |= intended.mixed
        real = [*(Call(each.source, RECORDED) for each in self.found), *recorded, *self.exploration.start.doctests]
        if given := list(dict.fromkeys(each for call in real for each in self._as_both_take_it(call))):
            self._learn(self.exploration.screened(given))

    def search(self, seconds: float, until: Iterable[ChangedLine] = ()) -> None:
        """Search for so long, or until some lines have all run. The time to shrink a new group is not counted."""
        until, idle, deadline = list(until), 0, Deadline(seconds)
        with closing(self.exploration.rounds((), self._options.seed, deadline, self._options.examples)) as rounds:
            for result in () if self._is_over else rounds:
                groups, started = len(self.found), clock.now()
                idle = 0 if self._learn(result) or not self.exploration.kept else idle + 1
                deadline.postpone((clock.now() - started) * (len(self.found) > groups))
                if idle > IDLE_ROUNDS or self._is_over or (until and all(map(self.has_run, until))):
                    break

    def search_with_z3(self, seconds: float) -> None:
        """Have CrossHair aim calls for about so long."""
        if not self._is_over and self.history.judged.distinct:
            self._waiting += (call for _, call in self._guided.inputs(self._pool, [self.history], seconds))
            self._sort_out(None)
            if not self.found:
                self._guided.conclude(self.history)

    def finish(self, seconds: float) -> None:
        """Give the differences that wait for a group so long to get one."""
        self._sort_out(Deadline(seconds))
        if self._is_stuck:
            self.history.concerns.add(void("not-searched", "its search ended when another member hung or crashed"))
        elif self._waiting and not self._is_over:
            message = "some calls differed at first sight, and there was no time to try them again"
            self.history.concerns.add(void("differences-untried", message, note="Raise --seconds."))

    @property
    def _is_stuck(self) -> bool:
        return any(each.verdict.failed and each.verdict is not Verdict.WA for each in self.found)

    @property
    def _is_over(self) -> bool:
        failed = Counter(each.member for each in self.found if each.verdict.failed)
        members = [name for name, member in self.target.members.items() if name in self.scripted]
        return self._is_stuck or bool(failed and all(failed[each] >= MOST_GROUPS for each in members))

    def _as_both_take_it(self, call: Call) -> Iterator[Call]:
        """Yield a real call, and then the same without the arguments and the methods that one version lacks."""
        known, script = self.exploration.vocabulary, script_in(call.source)
        without_gone = tidied(tuple(each for each in script if member_of(known, each) not in self.gone))
        shared = tidied(tuple(filter(None, map(known.as_the_reference_takes, without_gone))))
        if without_gone != shared:
            yield replace(call, source=source_of_script(without_gone), label=WITH_NEW_NAMES)
        if shared:
            yield call if shared == script else replace(call, source=source_of_script(shared))

    def _examiner(self) -> Examiner:
        exploration, sources = self.exploration, self.exploration.sources
        # From the first difference on, every call's path is traced.
        exploration.batches.watched = dict(
            zip((sources.reference.name, sources.subject.name), self._plan.impact.watched, strict=True)
        )
        start = exploration.start._replace(vocabulary=exploration.vocabulary.copy())
        return Examiner(sources, self._oracle, start, replace(exploration.batches), self._grouping.copy())

    def _learn(self, result: RoundResult) -> int:
        """Note a round's passes and sort out its differences. Return how many calls were new."""
        self.returned |= result.returned
        self._grouping.agreeing |= result.agreeing
        for member, digests in result.by_member.items():
            self.counts[member] += sum(map(self._seen[member].add, digests))
        self._with_new_names.record(list(result.new_arcs), result.batches.files, is_compared=True)
        self._waiting += [call for _, call in sorted(result.suspects, key=lambda each: not each[0])]
        for key, call in result.unexplained.items():
            self._tries[key] += 1
            self._waiting += [call] * (self._tries[key] <= _TRIES)
        count = self._inputs.record(self.history, result) + len(result.suspects)
        self._sort_out(Deadline(0))
        return count

    def _sort_out(self, deadline: Deadline | None) -> None:
        """Sort out the waiting calls: at least one, and more until a deadline."""
        while self._waiting and not self._is_over:
            call = min(self._waiting, key=lambda each: (each.guess, len(each.source)))
            self._waiting = [each for each in self._waiting if each != call]
            done = self._pool.submit(
                sort_out, self._examiner(), call, self._options.shrink_seconds, self._full
            ).result()
            self._grouping = self.exploration.grouping = done.grouping
            self.found += map(self._with_its_intent, done.found)
            self.history.concerns.add(*done.concerns)
            if done.passed:
                self.history.record(origin_of(call.label), done.passed, [self.history.subject], 0)
            self._waiting += [call] * (done.is_unfinished and bool(done.found))
            if deadline and deadline.has_passed and (done.found or done.passed):
                break

    @property
    def _full(self) -> set[str]:
        failed = Counter(each.member for each in self.found if each.verdict.failed)
        return {member for member, count in failed.items() if count >= MOST_GROUPS}

    def _with_its_intent(self, found: Found) -> Found:
        test = self._bases.get(found.rebased)
        return replace(found, verdict=Verdict.INTENDED, intended_by=test, test=None) if test else found
