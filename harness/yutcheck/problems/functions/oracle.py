"""In a worker: a call is put to the reference, and each subject must have the same effects."""

import math
import pickle
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from yutcheck.base.concern import Concern, bound, broken
from yutcheck.base.errors import SubjectError, UsageError
from yutcheck.base.text import shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Oracle, Ruling, Trial
from yutcheck.engine.reference import OWN_REFERENCE, Reference
from yutcheck.engine.rivals import among_rivals
from yutcheck.engine.subjects.program import run_within
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject
from yutcheck.problems.functions.calls import Call, Disagreement, Effects, disagreement
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.host import trees, typed_call
from yutcheck.problems.functions.source import arguments_in, source_of
from yutcheck.programs.execute.records import Start
from yutcheck.programs.run.calls import TypedRequest

_CALLER = typed_call.__name__, typed_call.__file__
_CUT = bound("iterators-cut", note=f"Iterators were compared up to their first {trees.ITERATOR_ITEMS:,} items.")
NARROWED = bound("signatures-differ", "on the calls that both signatures allow")
_NEARLY_ALL = 0.9
_NO_RESULT = typed_call.EXHAUSTED, typed_call.UNBUILT


class CallResults(NamedTuple):
    """The effects of a subject's call, those of the function named `source`, and where they differ."""

    got: Effects | None
    expected: Effects | None = None
    source: str = ""
    where: Disagreement | None = None


@dataclass(frozen=True)
class FunctionOracle(Oracle[Call, CallResults]):
    """Makes the trial of each call. With no reference, the subjects are held against each other.

    The subject whose name is `own_reference` is the reference itself.
    """

    reference: Reference | None
    comparator: Comparator
    own_reference: str = ""

    def pose(self, input: Call) -> "CallTrial":
        request = TypedRequest(pickle.dumps((*_CALLER, arguments_in(input.source).request), typed_call.PICKLE_PROTOCOL))
        trial = CallTrial(self, input, Case(input.source.encode(errors="backslashreplace"), (request,)))
        return trial.answered(self.reference) if self.reference else trial


@dataclass(frozen=True)
class CallTrial(Trial[Call, CallResults]):
    """The trial of one call. If the reference met a limit, a subject gets the same `seconds`, and is not blamed."""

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
        return run_within(self.seconds, subject, self.case, start)

    def answered(self, reference: Reference) -> "CallTrial":
        """Return the trial with the reference's effects, or with the reason that it has none."""
        seconds = math.inf if self.call.is_users else reference.timeout()
        if isinstance(output := reference.ask(self.case, self._label, seconds), str):
            return replace(self, why_no_answer=output, seconds=seconds)
        expected = _effects(reference.name, self.call, output)
        if expected.message.startswith(typed_call.UNFIT):
            raise UsageError(
                f"the reference {reference.name} cannot take the call from {self.call.label}", expected.message
            )
        if expected.end not in _NO_RESULT:
            return replace(self, expected=expected)
        is_exhausted = expected.end == typed_call.EXHAUSTED
        why = f"raised {expected.result[1]}" if is_exhausted else "has a class that refuses those arguments"
        return replace(self, why_no_answer=f"the reference {reference.name} {why}", seconds=seconds)

    def verified(self) -> "CallTrial":
        def difference(output: Output) -> str:
            assert reference and expected
            again = _effects(reference.name, self.call, output)
            return where.words if again.end not in _NO_RESULT and (where := self._differs(expected, again)) else ""

        reference, expected = self.oracle.reference, self.expected
        if reference and expected:
            reference.require_same_again(self.case, self._label, difference)
        return self

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[CallResults]]:
        names = [subject.name for subject in subjects]
        effects = [
            None if output.failure else _effects(name, self.call, output)
            for name, output in zip(names, outputs, strict=True)
        ]
        if not (reference := self.oracle.reference):
            return self._among_rivals(names, outputs, effects)
        rulings = [self._rule(*each, self.expected, reference.name) for each in zip(outputs, effects, strict=True)]
        for place, name in enumerate(names):
            if name == self.oracle.own_reference and rulings[place].verdict is Verdict.AC:
                rulings[place] = rulings[place]._replace(verdict=Verdict.RAN, concerns=(OWN_REFERENCE,))
        return rulings

    @property
    def _label(self) -> str:
        return shorten(self.call.source, 80) or "no arguments"

    def _among_rivals(
        self, names: list[str], outputs: Sequence[Output], effects: list[Effects | None]
    ) -> list[Ruling[CallResults]]:
        if not any(each and each.end != typed_call.EXHAUSTED for each in effects):
            # A limit that all of them meet is the argument's fault.
            unanswered = replace(self, why_no_answer="all of them met a limit")
            return [unanswered._rule(each, None, None, "") for each in outputs]
        return among_rivals(
            [
                self._rule(output, got, None, "")._replace(answered=bool(got))
                for output, got in zip(outputs, effects, strict=True)
            ],
            lambda place, rival: self._rule(outputs[place], effects[place], effects[rival], names[rival]),
            lambda ruling, rival: ruling._replace(
                message=f"differs from {names[rival]}: {ruling.message}".removesuffix(": ")
            ),
        )

    def _rule(self, output: Output, got: Effects | None, expected: Effects | None, source: str) -> Ruling[CallResults]:
        sides = CallResults(got, expected, source)
        if output.failure and (output.failure is Verdict.RE or not self.why_no_answer):
            return Ruling(output.failure, output, sides, output.message, shown=output.last_words())
        if not (got and expected):
            return Ruling(Verdict.RAN, output, sides, self.why_no_answer)
        answer = zlib.crc32(source_of(got.result).encode(errors="replace"))
        if where := self._differs(expected, got):
            return Ruling(Verdict.WA, output, sides._replace(where=where), where.words, answer, True)
        return Ruling(Verdict.AC, output, sides, "", answer, True, concerns=tuple(self._concerns(got)))

    def _concerns(self, got: Effects) -> Iterator[Concern]:
        raised = f"raised {got.result[1]}" if got.end == typed_call.RAISED else ""
        if not (raised and self.call.is_users):
            message = (
                f"both functions {raised} on every call, so no result was compared. Narrow the arguments with --where"
            )
            yield broken("always-raised", message).unless(not raised)
        if raised:
            concern = bound(
                "mostly-raised",
                f"{raised} or another exception",
                note="To compare more results, narrow the arguments with --where.",
            )
            yield concern._replace(least_share=_NEARLY_ALL)
        if any(node[:2] == ("iterator", trees.CUT) for node in trees.nodes_of(got.result)):
            yield _CUT
        if self.call.is_narrowed:
            yield NARROWED

    def _differs(self, expected: Effects, got: Effects) -> Disagreement | None:
        """Return the first difference, if any. Raise `SubjectError` if both sides hold an incomparable value."""
        where = disagreement(self.oracle.comparator, arguments_in(self.call.source), expected, got)
        expected_has_opaque = trees.first_opaque([expected.result, expected.after])
        if expected_has_opaque and (what := trees.first_opaque([got.result, got.after])):
            advice = "Return its data, as a dataclass, a dict or a tuple"
            raise SubjectError(f"the call with {self._label} gives {what}, which cannot be compared. {advice}")
        return where


def _effects(name: str, call: Call, output: Output) -> Effects:
    assert isinstance(output.value, tuple)
    effects = Effects(*output.value)
    if effects.end == typed_call.UNBUILT and effects.result == typed_call.NoSuchClass.__name__:
        raise SubjectError(
            f"{name} has no class {effects.message}, which the arguments from {call.label} need",
            "Give a call's arguments alone, as in xs=[1, 2].",
        )
    return effects
