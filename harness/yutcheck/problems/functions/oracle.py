"""In a worker: a call is put to the reference, and each subject must have the same effects."""

import math
import os
import pickle
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from yutcheck.base.concern import Concern, bound, broken, void
from yutcheck.base.errors import SubjectError, UsageError
from yutcheck.base.text import shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Extent, Oracle, Ruling, Trial
from yutcheck.engine.reference import OWN_REFERENCE, Reference
from yutcheck.engine.rivals import among_rivals
from yutcheck.engine.subjects.program import run_within
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject
from yutcheck.problems.functions.calls import LENGTHENED, Call, Disagreement, Effects, disagreement
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.edits import length_of
from yutcheck.problems.functions.host import trees, typed_call
from yutcheck.problems.functions.source import arguments_in, source_of
from yutcheck.programs.execute.records import Start
from yutcheck.programs.run.calls import TypedRequest

_CALLER = typed_call.__name__, typed_call.__file__
_CUT = bound("iterators-cut", note=f"Iterators were compared up to their first {trees.ITERATOR_ITEMS:,} items.")
_NEARLY_ALL = 0.9
_NO_RESULT = typed_call.EXHAUSTED, typed_call.UNBUILT, typed_call.STOPPED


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
    allows_side_effects: bool = False

    def without_answers(self) -> "FunctionOracle":
        return replace(self, reference=None)

    def pose(self, input: Call) -> "CallTrial":
        text = input.source.encode(errors="backslashreplace")
        # Both functions get the same seed for `random`, and each call its own.
        options = {"seed": zlib.crc32(text), "exact": self.comparator.exact, "side_effects": self.allows_side_effects}
        request = pickle.dumps((*_CALLER, arguments_in(input.source).request, options), typed_call.PICKLE_PROTOCOL)
        trial = CallTrial(self, input, Case(text, (TypedRequest(request),)))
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
    concerns: tuple[Concern, ...] = ()

    @property
    def case(self) -> Case:
        return self.posed

    @property
    def replay(self) -> Call:
        return replace(self.call, is_users=True)

    @property
    def extent(self) -> Extent:
        lengths = ((f"len({name})", length_of(tree)) for name, tree in arguments_in(self.call.source).named)
        return Extent(len(self.case.text), tuple(each for each in lengths if each[1]))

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
        concerns = tuple(_of_surroundings(f"the reference {reference.name}", expected))
        if expected.end not in _NO_RESULT:
            return replace(self, expected=expected, concerns=concerns)
        if expected.end == typed_call.STOPPED:
            return replace(self, why_no_answer=f"the reference {reference.name} was stopped", concerns=concerns)
        is_exhausted = expected.end == typed_call.EXHAUSTED
        why = (
            expected.said.replace("raises", "raised").replace("gives", "gave")
            if is_exhausted
            else "has a class that refuses those arguments"
        )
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
        concerns = [(*_of_surroundings("it", each), *self.concerns) if each else self.concerns for each in effects]
        effects = [None if each and each.end == typed_call.STOPPED else each for each in effects]
        rulings = self._rulings(names, outputs, effects)
        return [ruling.with_concerns(*each) for ruling, each in zip(rulings, concerns, strict=True)]

    def _rulings(
        self, names: list[str], outputs: Sequence[Output], effects: list[Effects | None]
    ) -> list[Ruling[CallResults]]:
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
        if what := self._uncompared(expected, got):
            message = f"the call with {self._label} gives {what}, which cannot be compared"
            concern = void("not-comparable", message, note="Return its data, or call it from a function that does.")
            # A long chain of nodes is too deep to walk, and says nothing against the short ones.
            return Ruling(
                Verdict.RAN, output, sides, answered=True, concerns=(concern,) * (self.call.label != LENGTHENED)
            )
        return Ruling(Verdict.AC, output, sides, "", answer, True, concerns=tuple(self._concerns(got)))

    def _concerns(self, got: Effects) -> Iterator[Concern]:
        raised = f"raised {got.result[1]}" if got.end == typed_call.RAISED else ""
        if not (raised and self.call.is_users):
            message = (
                f"both functions {raised} on every call, so no result was compared. Narrow the arguments with --where"
            )
            yield broken("always-raised", message).unless(not raised or any(_of_surroundings("", got)))
        if raised:
            concern = bound(
                "mostly-raised",
                f"{raised} or another exception",
                note="To compare more results, narrow the arguments with --where.",
            )
            yield concern._replace(least_share=_NEARLY_ALL)
        if any(node[:2] == ("iterator", trees.CUT) for node in trees.nodes_of(got.result)):
            yield _CUT
        yield from self.call.concerns

    def _differs(self, expected: Effects, got: Effects) -> Disagreement | None:
        return disagreement(self.oracle.comparator, arguments_in(self.call.source), expected, got)

    def _uncompared(self, expected: Effects, got: Effects) -> str:
        """Describe a part in which two calls that do not differ otherwise may yet do so."""
        if what := trees.first_opaque([expected.result, expected.after, got.result, got.after]):
            return what
        if not any(node[0] == "private" for node in trees.nodes_of([got.result, got.after])):
            return ""
        prying = replace(self.oracle.comparator, sees_private=True)
        return (
            "objects with other private fields"
            if disagreement(prying, arguments_in(self.call.source), expected, got)
            else ""
        )


def _of_surroundings(who: str, effects: Effects) -> Iterator[Concern]:
    """Yield the concerns that a call was stopped at a side effect, or lacked a variable that the user has set."""
    if effects.end == typed_call.STOPPED:
        note = "It was stopped before that. If it can do no harm with any arguments, give --side-effects."
        yield void("side-effect", f"{who} tried to {effects.message}", note=note)
    for name in filter(os.environ.__contains__, effects.missing_variables):
        note = f"To pass it on, give --env {name}."
        yield void("variable-withheld", f"{who} reads the variable {name}, which was withheld", note=note, part=name)


def _effects(name: str, call: Call, output: Output) -> Effects:
    assert isinstance(output.value, dict)
    effects = Effects(**output.value, files=dict.fromkeys(output.wrote) | dict(output.digests))
    if effects.end == typed_call.UNBUILT and effects.result == typed_call.NoSuchClass.__name__:
        raise SubjectError(
            f"{name} has no class {effects.message}, which the arguments from {call.label} need",
            "Give a call's arguments alone, as in xs=[1, 2].",
        )
    return effects
