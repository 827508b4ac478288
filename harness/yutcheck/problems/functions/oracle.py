"""In a worker: a call is put to the reference, and each subject must have the same effects."""

import math
import os
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

from yutcheck.base.concern import Concern, bound, broken, void
from yutcheck.base.errors import SubjectError, UsageError
from yutcheck.base.text import shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Extent, Oracle, Ruling, Trial
from yutcheck.engine.reference import OWN_REFERENCE, Reference
from yutcheck.engine.rivals import among_rivals
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.program import run_within
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject
from yutcheck.problems.functions.attribution import Cause, cause_of, own_difference
from yutcheck.problems.functions.calls import LENGTHENED, SHRUNK, Call, Disagreement, Effects, Guesswork, disagreement
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.edits import length_of
from yutcheck.problems.functions.host import hash_use, trees, typed_call
from yutcheck.problems.functions.host.scope import NoSuchClass
from yutcheck.problems.functions.host.steps import (
    EXHAUSTED,
    RAISED,
    RETURNED,
    STOPPED,
    UNBUILT,
    UNFIT,
    is_of_a_wrong_kind,
)
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.requests import request
from yutcheck.problems.functions.script import Script, for_a_host, is_plain
from yutcheck.problems.functions.source import source_of
from yutcheck.problems.functions.steadiness import are_apart, beyond_chance, is_repeated, steady_effects
from yutcheck.problems.functions.unsteady import has_a_blind_spot, is_whole_result_unsteady, placeholders_in
from yutcheck.programs.execute.records import Start

_CUT = bound("iterators-cut", note=f"Iterators were compared up to their first {trees.ITERATOR_ITEMS:,} items.")
_UNSTEADY = bound("unsteady-parts", note="Parts that differ between two runs of the reference were left out.")
_ALL_UNSTEADY = void("unsteady-result", "the reference gives another result each time that it is called")
_NOT_COMPARABLE = "Return its data, or call it from a function that does."
_PRIVATE = void("private-fields", "it gives objects with other private fields", note=_NOT_COMPARABLE)
_NEVER_CALLED = void("not-comparable", "", note=_NOT_COMPARABLE, part=trees.FUNCTION)
MOSTLY_RAISED = bound("mostly-raised", note="To compare more results, narrow the arguments with --where.")
_NEARLY_ALL = 0.9
_NO_RESULT = EXHAUSTED, UNBUILT, STOPPED
_OTHER_CALLS_DIFFER = void(
    "other-calls-differ", "its object differs from the old one without it too", note="To see how, name the class alone."
)
_OTHER_RESULTS = bound(
    "other-results-differ", note="Other members of its class give other results, which it has no part in."
)
_GUESSED = void(
    "guessed-kinds", "it refuses a kind of value that was only guessed", note="Give a real call with --tests or --like."
)
_APART = void(
    "results-apart",
    "the result of one call varies in both versions, and they never gave the same one",
    note="It may depend on the order of a set. Sort that in both, to have it compared.",
)
UNCONFIRMED = void(
    "unconfirmed-failure",
    "WA once, and not in another process",
    note="It may keep state between calls, or depend on chance. With --cold, every call gets a new process.",
)
# The subjects of which a worker has seen a difference that addresses do not explain.
_really_differ: set[Subject] = set()
# The members that a worker has seen differ in new processes with no call of the subject, by that subject.
_differ_by_themselves: set[tuple[Subject, str | None]] = set()


class CallResults(NamedTuple):
    """The effects of a subject's call, those of the function named `source`, and where they differ."""

    got: Effects | None
    expected: Effects | None = None
    source: str = ""
    where: Disagreement | None = None


@dataclass(frozen=True)
class FunctionOracle(Oracle[Call, CallResults]):
    """Makes the trial of each call. With no reference, the subjects are held against each other.

    The subject whose name is `own_reference` is the reference itself. If the calls `may_be_secret`, only a finding
    shows its own.
    """

    reference: Reference | None
    comparator: Comparator
    options: typed_call.CallOptions
    own_reference: str = ""
    may_be_secret: bool = False
    blames: bool = True

    def without_blame(self) -> "FunctionOracle":
        return replace(self, blames=False)

    def without_answers(self) -> "FunctionOracle":
        return replace(self, reference=None)

    def pose(self, input: Call) -> "CallTrial":
        script = script_in(input.source)
        case = request(typed_call, self.options, for_a_host(script), input.seed, text=input.text)
        trial = CallTrial(self, input, script, case)
        return trial.answered(self.reference) if self.reference else trial


def extent_of(script: Script, size: int) -> Extent:
    """Return the lengths of a plain call's arguments, or the number of a script's steps."""
    named = script[0].named if is_plain(script) else ()
    lengths = [(f"len({name})", length_of(tree)) for name, tree in named] + [("calls", len(script) * (len(script) > 1))]
    return Extent(size, tuple(each for each in lengths if each[1]))


@dataclass(frozen=True)
class CallTrial(Trial[Call, CallResults]):
    """The trial of one call. If the reference met a limit, a subject gets the same `seconds`, and is not blamed."""

    oracle: FunctionOracle
    call: Call
    script: Script
    posed: Case
    expected: Effects | None = None
    why_no_answer: str = ""
    seconds: float = math.inf
    concerns: tuple[Concern, ...] = ()
    is_verified: bool = False

    @property
    def case(self) -> Case:
        return self.posed

    @property
    def replay(self) -> Call:
        return replace(self.call, is_users=True, is_a_replay=self.is_verified or self.call.is_a_replay)

    @property
    def extent(self) -> Extent:
        return extent_of(self.script, len(self.case.text))

    def run(self, subject: OpenSubject, start: Start) -> Output:
        return run_within(self.seconds, subject, self.case, Start.NEW_PROCESS if self.call.is_cold else start)

    def verified(self) -> "CallTrial":
        return replace(self, is_verified=True)

    def answered(self, reference: Reference) -> "CallTrial":
        """Return the trial with the reference's effects, or with the reason that it has none."""
        seconds = math.inf if self.call.is_users else reference.timeout()
        start = Start.NEW_PROCESS if self.call.is_cold else Start.QUICKEST
        if isinstance(output := reference.ask(self.case, self._label, seconds, start), str):
            return replace(self, why_no_answer=output, seconds=seconds)
        expected, name = self._effects(reference.name, output), f"the reference {reference.name}"
        unfit = next((each.message for each in expected.steps if each.message.startswith(UNFIT)), "")
        if unfit and (self.call.is_users or self.call.shard):
            raise UsageError(f"{name} cannot take the call from {self.call.label}", unfit)
        concerns = tuple(of_surroundings(name, expected, self.script))
        if expected.end == STOPPED:
            return replace(self, why_no_answer=f"{name} was stopped", concerns=concerns)
        if expected.end == EXHAUSTED:
            why = expected.said.replace("raises", "raised").replace("gives", "gave")
        elif expected.end == UNBUILT:
            why = "has a class that refuses those arguments"
        elif unfit or (
            self.call.guess and any(is_of_a_wrong_kind(*each[:3]) and not each.is_on_purpose for each in expected.steps)
        ):
            why = "does not take the call"
        elif not expected.target:
            why = "was not reached by the script"
        else:
            return replace(self, expected=expected, concerns=concerns)
        return replace(self, why_no_answer=f"{name} {why}", seconds=seconds)

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[CallResults]]:
        effects = [self._unless_failed(*each) for each in zip(subjects, outputs, strict=True)]
        concerns = [
            (*of_surroundings("it", each, self.script), *self.concerns) if each else self.concerns for each in effects
        ]
        effects = [None if each and each.end == STOPPED else each for each in effects]
        if reference := self.oracle.reference:
            rulings = [self._against(reference, *each) for each in zip(subjects, outputs, effects, strict=True)]
        else:
            rulings = self._among_rivals([subject.name for subject in subjects], outputs, effects)
        return [ruling.with_concerns(*each) for ruling, each in zip(rulings, concerns, strict=True)]

    def _against(
        self, reference: Reference, subject: Subject, output: Output, got: Effects | None
    ) -> Ruling[CallResults]:
        ruling = self._rule(output, got, self.expected, reference.name)
        may_blame = self.oracle.blames and self.call.label != SHRUNK
        # Warm reruns come first, since a new process is only worth its time before blame.
        for start in (Start.QUICKEST, Start.NEW_PROCESS)[: 1 + may_blame]:
            if is_unsteady := ruling.verdict is Verdict.WA and not self._is_repeated(start):
                if not self._steady:
                    return Ruling(Verdict.RAN, output, ruling.details, concerns=(_ALL_UNSTEADY.unless(False),))
                # The reference keeps state or varies, so both sides start afresh.
                output = self.run(opened(subject), Start.NEW_PROCESS) if output.warm else output
                got = self._unless_failed(subject, output)
                ruling = self._rule(output, got, self._steady, reference.name)
            is_a_method = self.script[1:] and self.oracle.options.names[0][2]
            if ruling.verdict is Verdict.WA and is_a_method and (is_unsteady or start is Start.QUICKEST):
                ruling = self._attributed(ruling, reference.subject, subject)
            if is_unsteady:
                break
        if may_blame and ruling.verdict is Verdict.WA and not self.call.is_a_replay:
            ruling = self._unless_by_chance(ruling, subject)
        if may_blame and ruling.verdict is Verdict.AC and self._hides_a_difference(ruling.details, subject):
            return Ruling(Verdict.RAN, ruling.output, ruling.details, concerns=(_APART,))
        if subject.name == self.oracle.own_reference and ruling.verdict is Verdict.AC:
            return ruling._replace(verdict=Verdict.RAN, concerns=(OWN_REFERENCE,))
        return ruling

    def _unless_by_chance(self, ruling: Ruling[CallResults], new: Subject) -> Ruling[CallResults]:
        """Return a `WA` if addresses do not explain it, or else another. No warm rerun moves `None` or a class."""
        got, expected, source, _ = ruling.details
        assert got and expected
        if new in self._tested or (new in _really_differ and not self.is_verified):
            return ruling
        if self._uses_hashes:
            steady, is_settled = beyond_chance(expected, got, partial(self._pair, new), self._differs)
            if not (steady and is_settled):
                concern = UNCONFIRMED if steady else _ALL_UNSTEADY.unless(False)
                return Ruling(Verdict.RAN, ruling.output, ruling.details, concerns=(concern,))
            ruling = ruling if steady is expected else self._rule(ruling.output, got, steady, source)
        if ruling.verdict is Verdict.WA:
            self._tested.add(new)
            _really_differ.add(new)
        return ruling

    def _hides_a_difference(self, results: CallResults, subject: Subject) -> bool:
        """Whether the versions seem to differ in a part that was left out, such as the first item of a set."""
        is_blind = results.expected is not self.expected and results.expected and has_a_blind_spot(results.expected)
        return bool(is_blind) and self._uses_hashes and are_apart(partial(self._pair, subject), self._differs)

    def _pair(self, subject: Subject) -> tuple[Effects | None, Effects | None]:
        output = self.run(opened(subject), Start.NEW_PROCESS)
        return self._again(Start.NEW_PROCESS), self._unless_failed(subject, output)

    @cached_property
    def _uses_hashes(self) -> bool:
        assert self.oracle.reference
        case = request(hash_use, self.oracle.options, for_a_host(self.script), self.call.seed)
        return opened(self.oracle.reference.subject).run(case, Start.NEW_PROCESS).value != {"uses_hashes": False}

    def _attributed(self, ruling: Ruling[CallResults], *sides: Subject) -> Ruling[CallResults]:
        """Return a method's `WA` if the difference is its own, or else another ruling."""
        got, expected, _, where = ruling.details
        assert got and expected and where
        if own := own_difference(expected, got, self._differs):
            return ruling._replace(message=own.words, details=ruling.details._replace(where=own))
        # In a warm process, the subject's earlier calls may be what makes the others differ.
        key = sides[1], self.script[where.step].member if where.is_in_a_step else None
        start = Start.QUICKEST if key in _differ_by_themselves else Start.NEW_PROCESS
        case = request(typed_call, self.oracle.options, for_a_host(self.script), self.call.seed, True)
        outputs = [opened(each).run(case, start) for each in sides]
        if any(each.failure for each in outputs):
            return ruling
        one, other = (self._effects(side.name, each) for side, each in zip(sides, outputs, strict=True))
        if (cause := cause_of((expected, got), (one, other), self._differs)) is Cause.THE_SUBJECT:
            return ruling
        _differ_by_themselves.add(key)
        if cause is Cause.UNCLEAR:
            return Ruling(Verdict.RAN, ruling.output, ruling.details, concerns=(_OTHER_CALLS_DIFFER,))
        return ruling._replace(
            verdict=Verdict.AC, message="", concerns=(*self._concerns(expected, got), _OTHER_RESULTS)
        )

    def _is_repeated(self, start: Start) -> bool:
        assert self.expected
        if start not in self._repeats:
            self._repeats[start] = is_repeated(self.expected, self._again, self._differs, start)
        return self._repeats[start]

    @cached_property
    def _repeats(self) -> dict[Start, bool]:
        return {}

    @cached_property
    def _tested(self) -> set[Subject]:
        return set()

    @cached_property
    def _steady(self) -> Effects | None:
        return steady_effects(self._again, self._differs)

    def _again(self, start: Start) -> Effects | None:
        reference = self.oracle.reference
        assert reference
        output = reference.ask(self.case, self._label, start=start)
        effects = self._effects(reference.name, output) if isinstance(output, Output) else None
        return effects if effects and effects.end not in _NO_RESULT else None

    @property
    def _label(self) -> str:
        if self.oracle.may_be_secret:
            return f"the arguments from {self.call.label}"
        return shorten(self.call.source, 80) or "no arguments"

    def _among_rivals(
        self, names: list[str], outputs: Sequence[Output], effects: list[Effects | None]
    ) -> list[Ruling[CallResults]]:
        if not any(each and each.end != EXHAUSTED for each in effects):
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
        if got.end == UNBUILT and got.result == NoSuchClass.__name__:
            return Ruling(Verdict.RAN, output, sides, f"it has no {got.message}")
        answer = zlib.crc32(source_of(got.result).encode(errors="replace"))
        if where := self._differs(expected, got):
            is_refused = where.is_in_a_step and is_of_a_wrong_kind(*got.steps[max(where.step, -len(got.steps))][:3])
            if self.call.guess >= Guesswork.WILD and is_refused and not got.steps[-1].message.startswith(UNFIT):
                return Ruling(Verdict.RAN, output, sides, concerns=(_GUESSED,) * (self.call.guess is Guesswork.WILD))
            return Ruling(Verdict.WA, output, sides._replace(where=where), where.words, answer, True)
        if concern := self._uncompared(expected, got):
            # A long chain of nodes is too deep to walk, and says nothing against the short ones.
            concerns = (concern,) * (self.call.label != LENGTHENED)
            return Ruling(Verdict.RAN, output, sides, answered=True, concerns=concerns)
        return Ruling(Verdict.AC, output, sides, "", answer, True, concerns=tuple(self._concerns(expected, got)))

    def _concerns(self, expected: Effects, got: Effects) -> Iterator[Concern]:
        errors = [each.result[1] for each in got.steps if each.end == RAISED and got.target == RAISED]
        if not (errors and self.call.is_users):
            message = f"both functions raised {''.join(errors[:1])} on every call, so no result was compared"
            concern = broken("always-raised", f"{message}. Narrow the arguments with --where")
            yield concern.unless(not errors or any(of_surroundings("", got, self.script)))
        if errors:
            yield MOSTLY_RAISED._replace(message=f"raised {errors[0]} or another exception", least_share=_NEARLY_ALL)
        else:
            yield _ALL_UNSTEADY.unless(True)
        if any(node[:2] == ("iterator", trees.CUT) for node in trees.nodes_of([each.result for each in got.steps])):
            yield _CUT
        if what := trees.first_opaque(got.objects):
            yield bound("attribute-not-compared", note=f"An object holds {what}, which only its calls can show.")
        if got.earlier and got.end == RETURNED and self.script[-1].member:
            yield _PRIVATE.unless(True)
        last = self.script[-1]
        if got.end == RETURNED and not last.member and last.owner and last.owner[0] == "var":
            yield _NEVER_CALLED.unless(True)
        if placeholders_in(expected):
            yield _UNSTEADY
        yield from self.call.concerns

    def _differs(self, expected: Effects, got: Effects) -> Disagreement | None:
        return disagreement(self.oracle.comparator, self.script, expected, got)

    def _uncompared(self, expected: Effects, got: Effects) -> Concern | None:
        """Return the concern about a part in which two calls that do not differ otherwise may yet do so."""
        parts = [tree for each in (*expected.steps, *got.steps) for tree in (each.result, each.after)]
        for steps in (expected.steps, got.steps):
            for step, effects in zip(self.script, steps, strict=False):
                if what := trees.first_opaque([effects.result, effects.after]):
                    message = f"the call with {self._label} gives {what}, which cannot be compared"
                    if isinstance(effects.result, tuple) and effects.result[:2] == ("record", trees.FUNCTION):
                        return _NEVER_CALLED._replace(message=message).unless(False)
                    return void("not-comparable", message, note=_NOT_COMPARABLE, part=part_for(step.member))
        if is_whole_result_unsteady(expected):
            return _ALL_UNSTEADY
        prying = replace(self.oracle.comparator, sees_private=True)
        has_private = any(node[0] == "private" for node in trees.nodes_of(parts))
        return _PRIVATE.unless(False) if has_private and disagreement(prying, self.script, expected, got) else None

    def _unless_failed(self, subject: Subject, output: Output) -> Effects | None:
        return None if output.failure else self._effects(subject.name, output)

    def _effects(self, name: str, output: Output) -> Effects:
        assert isinstance(output.value, dict)
        effects = Effects(**output.value, files=dict.fromkeys(output.wrote) | dict(output.digests))
        is_asked_for = self.call.is_users or self.call.shard
        if effects.end == UNBUILT and effects.result == NoSuchClass.__name__ and is_asked_for:
            raise SubjectError(
                f"{name} has no class {effects.message}, which the arguments from {self.call.label} need",
                "Give a call's arguments alone, as in xs=[1, 2].",
            )
        return effects


def part_for(member: str) -> str:
    """Return the `part` of a concern about the steps that call a member. That of a plain call is ""."""
    return member and f".{member.strip('.=')}"


def of_surroundings(who: str, effects: Effects, script: Script) -> Iterator[Concern]:
    """Yield the concerns that a call was stopped at a side effect, or lacked a variable that the user has set."""
    if effects.end == STOPPED:
        note = "It was stopped before that. If it can do no harm with any arguments, give --side-effects."
        part = part_for(script[len(effects.kinds) - 1].member)
        yield void("side-effect", f"{who} tried to {effects.message}", note=note, part=part)
    for name in filter(os.environ.__contains__, effects.missing_variables):
        note = f"To pass it on, give --env {name}."
        yield void("variable-withheld", f"{who} reads the variable {name}, which was withheld", note=note, part=name)
