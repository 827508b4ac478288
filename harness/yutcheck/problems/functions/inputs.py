"""The calls of a run: those that the user gave, the real ones, and then those of the search."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import chain
from threading import Lock
from typing import Any

from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.concern import bound, cannot_judge, void
from yutcheck.base.errors import SubjectError
from yutcheck.base.text import counted
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import Inputs, Screening
from yutcheck.engine.search.history import Drawn, History, Origin
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import EDITED, GUESSED, RECORDED, Call
from yutcheck.problems.functions.oracle import MOSTLY_RAISED, UNCONFIRMED, FunctionOracle
from yutcheck.problems.functions.real_calls import ProjectTests, RecordedCalls
from yutcheck.problems.functions.search.exploration import Exploration
from yutcheck.problems.functions.search.preparation import Preparation, prepared
from yutcheck.problems.functions.search.round_records import RoundResult

_FEW_VALUES = "If the arguments have so few values, `yutcheck prove` may cover them all."
_ORIGINS = {
    RECORDED: Origin("tests"),
    "a doctest": Origin("doctests"),
    "CrossHair": Origin("crosshair"),
    **dict.fromkeys((EDITED, GUESSED), Origin("edits", generated=True, if_repeating=_FEW_VALUES)),
}
_HYPOTHESIS = Origin("hypothesis", generated=True, if_repeating=_FEW_VALUES)
# A difference on which the reference raises waits for so many rounds, since one on which it returns says more.
_PATIENCE = 6
# The search ends after so many rounds that made no new call.
IDLE_ROUNDS = 10
# With so many calls that passed, differences that got no trial are taken for more of what those left out.
_ENOUGH_CALLS = 50
_ENDLESS = 10**9


def origin_of(label: str) -> Origin:
    """Return the origin of the calls with a label."""
    return _ORIGINS.get(label, _HYPOTHESIS)


@dataclass
class FunctionInputs(Inputs[Call], Screening[Call]):
    """The `stored` calls, and a search for each subject unless there is no `setting`.

    `setting` is called once the functions are built. `unreachable` names the subjects in which z3 has left no path.
    """

    stored: Sequence[Drawn[Call]]
    setting: Callable[[Pool], tuple[CallSources, FunctionOracle]] | None
    tests: ProjectTests | None = None
    allows_unreached: bool = False
    own_reference: str = ""
    explorations: dict[Subject, Exploration] = field(default_factory=dict)
    unreachable: set[Subject] = field(default_factory=set)
    _recording: RecordedCalls | None = None
    _lock: Lock = field(default_factory=Lock)

    def fixed(self, most: int | None) -> Sequence[Drawn[Call]]:
        return self.stored

    def generated(self, pool: Pool, seed: int, fixed: Sequence[Drawn[Call]]) -> Iterator[Drawn[Call]]:
        if self.setting is None:
            return
        exploration, seen, idle = self.exploration(pool, None), set[int](), 0
        for result in exploration.rounds(self._given(exploration), seed, NEVER, _ENDLESS, keeps_calls=True):
            fresh = [call for call in result.calls if hash(call.source) not in seen and not call.is_users]
            seen.update(hash(call.source) for call in fresh[: 100_000 - len(seen)])
            yield from ((origin_of(call.label), call) for call in fresh)
            if (idle := 0 if fresh else idle + 1) > IDLE_ROUNDS:
                return

    def suspects(
        self, pool: Pool, history: History[Call, Any], seed: int, seconds: float, examples: int | None
    ) -> Generator[Sequence[Drawn[Call]], None, None]:
        if self.setting is None:
            return
        exploration = self.explorations[history.subject] = self.exploration(pool, history.subject)
        given, waiting, waited, idle = self._given(exploration), list[Call](), 0, 0
        deadline, untried, has_differed = Deadline(seconds), 0, False
        try:
            with closing(exploration.rounds(given, seed, deadline, examples)) as rounds:
                for result in rounds:
                    idle = 0 if self.record(history, result) or not exploration.kept else idle + 1
                    waiting += [call for has_returned, call in result.suspects if not has_returned]
                    waited, untried = waited + bool(waiting), untried + result.untried
                    has_differed |= result.has_a_difference
                    yield _drawn([call for has_returned, call in result.suspects if has_returned])
                    if waited > _PATIENCE:
                        yield _drawn(waiting)
                        waiting, waited = [], 0
                    if idle > IDLE_ROUNDS:
                        break
        except SubjectError as error:
            if not (
                waiting
                or history.judged.distinct
                or any(each.code == "side-effect" for each in history.concerns.standing())
            ):
                history.gave_up = error.args[0]
                history.concerns.add(
                    cannot_judge(SubjectError(*error.args, self._recording.note if self._recording else ""))
                )
        if untried > history.judged.distinct.total() < _ENOUGH_CALLS:
            message = f"{counted(untried, 'call')} differed at first sight, and there was no time to try them again"
            history.concerns.add(void("differences-untried", message, note="Raise --seconds."))
        if deadline.has_passed and seconds:
            history.concerns.add(*Budget(examples, seconds).ran_out())
        yield _drawn(waiting)
        if has_differed and not (history.is_settled or history.doubt):
            history.concerns.add(UNCONFIRMED)

    def record(self, history: History[Call, Any], result: RoundResult) -> int:
        """Count a round's passes in a subject's history, and return how many of them were new."""
        before = history.judged.distinct.total() + history.uncompared.distinct.total()
        for trial in result.trials:
            if not trial.input.is_users:
                history.record(origin_of(trial.input.label), trial, [history.subject], 0)
        history.concerns.add(*result.concerns, is_new_input=False)
        counts = history.uncompared if history.subject.name == self.own_reference else history.judged
        for label, passes in result.digests.items():
            for has_raised in (False, True):
                digests = [digest for digest, raised in passes if raised is has_raised]
                count = counts.add_all(origin_of(label), digests, result.extent)
                history.concerns.repeat(MOSTLY_RAISED.code, count * has_raised)
        return history.judged.distinct.total() + history.uncompared.distinct.total() - before

    def conclude(self, history: History[Call, Any]) -> None:
        if self._recording and self._recording.note:
            history.concerns.add(bound("tests-gave-little", note=self._recording.note))
        exploration = self.explorations.get(history.subject)
        if exploration and history.judged.distinct and not history.proof:
            old, new = exploration.coverage
            is_unreachable = history.subject in self.unreachable
            history.concerns.add(*new.concerns(allows_unreached=self.allows_unreached, is_unreachable=is_unreachable))
            if exploration.sources.exact and not is_unreachable:
                history.concerns.add(*old.concern_of_removed_lines())

    def exploration(self, pool: Pool, subject: Subject | None) -> Exploration:
        """Return a new search for a subject, or for the first. The tests are recorded before the first search."""
        assert self.setting
        sources, oracle = self.setting(pool)
        sources = replace(sources, subject=subject or sources.subject)
        start = pool.submit(prepared, sources, oracle.options).result()
        with self._lock:
            if self.tests and not self._recording:
                self._recording = _recording(self.tests, start, oracle)
        return Exploration(pool, sources, oracle, start)

    def _given(self, exploration: Exploration) -> list[Call]:
        recorded = self._recording.calls if self._recording else ()
        return list(chain((call for _, call in self.stored), recorded, exploration.start.doctests))


def _recording(tests: ProjectTests, start: Preparation, oracle: FunctionOracle) -> RecordedCalls:
    names = oracle.options.names
    subjects = [(survey.file, *name[1:]) for survey in (start.new, start.old) for name in names]
    return tests.record(start.new.file, names[0][0], start.new.folder, subjects)


def _drawn(calls: Sequence[Call]) -> list[Drawn[Call]]:
    return [(origin_of(call.label), call) for call in calls]
