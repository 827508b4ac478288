"""In a worker: a call is put to the reference, and each subject must have the same effects."""

import math
import pickle
import zlib
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Caveat, Oracle, PartCheck, Ruling, Trial
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.program import OpenProgram
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject
from yutcheck.problems.functions.calls import Call, Disagreement, Effects, disagreement
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.host import trees, typed_call
from yutcheck.problems.functions.source import arguments_in, spelt
from yutcheck.programs.execute.records import Start
from yutcheck.programs.run.calls import TypedRequest

# An unbounded `int` is often too large to count up to. So the reference gets this long, plus so many of its
# quickest calls.
_LEASH_SECONDS, _LEASH_FACTOR = 0.25, 10
_CALLER = typed_call.__name__, typed_call.__file__
_RESULTS = "the results"
_CUT = Caveat(f"Iterators were compared up to their first {trees.ITERATOR_ITEMS:,} items.")
_NARROWED = Caveat(
    "The two signatures differ. A call that only the old one allows was not tried, and may have broken.",
    "on the calls that both signatures allow",
)


class CallResults(NamedTuple):
    """What a subject's call came to, what the one named `source` gave, and where they differ."""

    got: Effects | None
    expected: Effects | None = None
    source: str = ""
    where: Disagreement | None = None


@dataclass(frozen=True)
class FunctionOracle(Oracle[Call, CallResults]):
    """With no reference, the subjects are held against each other. One that is `patient` gets its whole time limit."""

    reference: Subject | None
    comparator: Comparator
    patient: bool
    run: str

    def pose(self, input: Call) -> "CallTrial":
        request = TypedRequest(pickle.dumps((*_CALLER, arguments_in(input.source).request), typed_call.PICKLE_PROTOCOL))
        trial = CallTrial(self, input, Case(input.source.encode(errors="backslashreplace"), (request,)))
        return trial.answered(Start.QUICKEST) if self.reference else trial


@dataclass
class _Pace:
    quickest: float = math.inf


@lru_cache(8)
def _pace_of(run: str) -> _Pace:
    return _Pace()


@dataclass(frozen=True)
class CallTrial(Trial[Call, CallResults]):
    """Where the reference met a limit, it has no `expected`. Then a subject gets as few `seconds`, and no blame."""

    oracle: FunctionOracle
    call: Call
    posed: Case
    expected: Effects | None = None
    why_no_answer: str = ""
    seconds: float = math.inf

    @property
    def case(self) -> Case:
        return self.posed

    @property
    def replay(self) -> Call:
        return replace(self.call, is_users=True)

    def run(self, subject: OpenSubject, start: Start) -> Output:
        return _run_within(self.seconds, subject, self.case, start)

    def answered(self, start: Start) -> "CallTrial":
        """With what the reference makes of it."""
        reference, pace = self.oracle.reference, _pace_of(self.oracle.run)
        assert reference
        leash = _LEASH_SECONDS + _LEASH_FACTOR * min(pace.quickest, _LEASH_SECONDS)
        leash = math.inf if self.oracle.patient or self.call.is_users else leash
        output = _run_within(leash, opened(reference), self.case, start)
        expected = None if output.failure else _effects(reference, self.call, output)
        if output.failure is Verdict.RE:
            raise UsageError(
                f"the reference {reference.name} {output.message} on {shorten(self.call.source, 80)}",
                output.last_words(),
            )
        if expected and expected.message.startswith(typed_call.UNFIT):
            raise UsageError(
                f"the reference {reference.name} cannot take the call from {self.call.label}", expected.message
            )
        if expected is None:
            why = (
                "was slow, and --reference-time-limit would give it longer"
                if output.failure is Verdict.TLE
                else output.message
            )
        elif expected.end == typed_call.EXHAUSTED:
            why = f"raised {expected.result[1]}"
        elif expected.end == typed_call.UNBUILT:
            why = "has a class that refuses those arguments"
        else:
            pace.quickest = min(pace.quickest, output.cpu)
            return replace(self, expected=expected, why_no_answer="")
        return replace(self, expected=None, why_no_answer=f"the reference {reference.name} {why}", seconds=leash)

    def verified(self) -> "CallTrial":
        """Nobody is blamed on effects that the reference does not have again, in a new process."""
        again = self.expected and replace(self, call=self.replay).answered(Start.NEW_PROCESS).expected
        if self.oracle.reference and self.expected and again and (where := self._differs(self.expected, again)):
            what = f"gives two different results on {shorten(self.call.source, 80)}"
            advice = "If it keeps state between calls, add --cold. One that reads the clock cannot be compared."
            raise UsageError(f"the reference {self.oracle.reference.name} {what}", f"{where.words}\n{advice}")
        return self

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[CallResults]]:
        pairs = zip(subjects, outputs, strict=True)
        effects = [None if output.failure else _effects(subject, self.call, output) for subject, output in pairs]
        if reference := self.oracle.reference:
            return [self._rule(*each, self.expected, reference.name) for each in zip(outputs, effects, strict=True)]
        return self._among_rivals([subject.name for subject in subjects], outputs, effects)

    def _among_rivals(
        self, names: list[str], outputs: Sequence[Output], effects: list[Effects | None]
    ) -> list[Ruling[CallResults]]:
        """A limit that all of them meet is the argument's fault."""
        answered = {
            name: each for name, each in zip(names, effects, strict=True) if each and each.end != typed_call.EXHAUSTED
        }
        if not answered:
            return [
                replace(self, why_no_answer="all of them met a limit")._rule(each, None, None, "") for each in outputs
            ]
        rulings = []
        for name, output, got in zip(names, outputs, effects, strict=True):
            against = [self._rule(output, got, each, other) for other, each in answered.items() if other != name]
            ruling = next((each for each in against if each.verdict.failed), None) or next(iter(against), None)
            ruling = ruling or self._rule(output, got, None, "")
            if ruling.verdict is Verdict.WA:
                ruling = ruling._replace(
                    verdict=Verdict.DIFF, message=f"differs from {ruling.details.source}: {ruling.message}"
                )
            rulings.append(ruling)
        return rulings

    def _rule(self, output: Output, got: Effects | None, expected: Effects | None, source: str) -> Ruling[CallResults]:
        sides = CallResults(got, expected, source)
        if output.failure and (output.failure is Verdict.RE or not self.why_no_answer):
            return Ruling(output.failure, output, sides, output.message, shown=output.last_words())
        if not (got and expected):
            return Ruling(Verdict.RAN, output, sides, self.why_no_answer or "no other function answered")
        answer = zlib.crc32(spelt(got.result).encode(errors="replace"))
        if where := self._differs(expected, got):
            return Ruling(
                Verdict.WA,
                output,
                sides._replace(where=where),
                where.words,
                answer,
                True,
                checks=(PartCheck(_RESULTS, None),),
            )
        raised = f"raised {got.result[1]}" if got.end == typed_call.RAISED else ""
        complaint = (
            f"both functions {raised} on every call, so no result was compared. Narrow the arguments with --where"
        )
        checks = (PartCheck(_RESULTS, complaint if raised else None),) * (not (self.call.is_users and raised))
        caveats = (_CUT,) * any(node[:2] == ("iterator", trees.CUT) for node in trees.nodes_of(got.result))
        caveats += (_NARROWED,) * self.call.is_narrowed
        return Ruling(Verdict.AC, output, sides, "", answer, True, checks=checks, caveats=caveats, weakness=raised)

    def _differs(self, expected: Effects, got: Effects) -> Disagreement | None:
        """What cannot be compared is refused, unless the rest differs anyway."""
        where = disagreement(self.oracle.comparator, arguments_in(self.call.source), expected, got)
        if what := trees.first_opaque([expected.result, expected.after]) and trees.first_opaque(
            [got.result, got.after]
        ):
            call, advice = shorten(self.call.source, 80) or "no arguments", "as a dataclass, a dict or a tuple"
            raise UsageError(f"the call with {call} gives {what}, which cannot be compared. Return its data, {advice}")
        return where


def _run_within(seconds: float, subject: OpenSubject, case: Case, start: Start) -> Output:
    """A callable cannot be stopped."""
    with subject.runner.time_limited(seconds) if isinstance(subject, OpenProgram) else nullcontext():
        return subject.run(case, start)


def _effects(subject: Subject, call: Call, output: Output) -> Effects:
    assert isinstance(output.value, tuple)
    effects = Effects(*output.value)
    if effects.end == typed_call.UNBUILT and effects.result == typed_call.NoSuchClass.__name__:
        raise UsageError(
            f"{subject.name} has no class {effects.message}, which the arguments from {call.label} need",
            "Give a call's arguments alone, as in xs=[1, 2].",
        )
    return effects
