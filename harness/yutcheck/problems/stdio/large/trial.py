"""In a worker: the trial of an input at the limits, for which a brute force, a checker or a validator may be unfit."""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from yutcheck.base.concern import bound, void
from yutcheck.base.errors import SubjectError, UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Dropped, Ruling
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.engine.subjects.subject import Output, Subject
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import Answer, Input, ShapedInput, TextInput, label_of
from yutcheck.problems.stdio.parts.generator import Recording
from yutcheck.problems.stdio.parts.reference import answer_of
from yutcheck.problems.stdio.parts.spec import SpecPart
from yutcheck.problems.stdio.parts.spec_drawing import SpecDrawer
from yutcheck.problems.stdio.parts.validator import Validator
from yutcheck.problems.stdio.trial import Judges, UserTrial
from yutcheck.spec.draw.levels import REACHES, SIZES, Level, at_level
from yutcheck.spec.expression import ROOT
from yutcheck.spec.large.counts import counts_of
from yutcheck.spec.large.draw import draw_shape, draw_shape_or_smaller
from yutcheck.spec.model import Spec
from yutcheck.spec.values import Values
from yutcheck.spec.write import write_input

# A checker or a validator gets this long for a small input, and so much more for each megabyte.
_SECONDS, _SECONDS_A_MB = 2, 8
# A short hidden input may mean a long game, so the reference gets the time for this much dialogue.
_DIALOGUE_BYTES = 2 * 2**20
# A line of the reference is harmless if it trips on the very smallest inputs, or only wraps on one of so many rows.
_SMALL_INPUTS = (0, 1, 12, 12, 12, 12)


@dataclass(frozen=True)
class LargeTrial(UserTrial):
    """Where the reference or the checker turns out to be unfit, no output is compared."""

    part: SpecPart | None = None
    drawing: SpecDrawer | None = None

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[OutputComparison]]:
        assert self.drawing
        checker, size = self.judges.checker, len(self.case.text)
        if checker and (self.answer or self.judges.by_checker):
            why = f"the checker {checker.program.name} failed or was slow on a large input"
            if self.drawing.is_too_slow(checker.program, size):
                return self._uncompared(why, subjects, outputs)
            try:
                with _time_limited(checker.program, size):
                    rulings = super().judge(subjects, outputs)
            except UsageError as error:
                with _time_limited(checker.program, size):
                    if (
                        isinstance(error, SubjectError)
                        and self.answer
                        and checker.passes(self.case.text, self.answer.text, self.answer.text)
                    ):
                        raise  # It is fit for this input, so the output is what it failed on.
                self.drawing.note_too_slow(checker.program, size)
                return self._uncompared(why, subjects, outputs)
        else:
            rulings = super().judge(subjects, outputs)
        # A right output would excuse a trip, so that too rests on the reference, which may share the mistake.
        rests_on_it = any(each.verdict in (Verdict.WA, Verdict.DIFF) or each.output.reports for each in rulings)
        if rests_on_it and (fault := self._fault_of_reference()):
            pairs = zip(rulings, self._uncompared(fault, subjects, outputs), strict=True)
            concern = void(
                "difference-set-aside",
                f"its output differs on a large input, but {fault}",
                note="Correct the reference.",
            )
            return [new.with_concerns(concern) if old.verdict.failed and old.answered else new for old, new in pairs]
        return rulings

    def _uncompared(
        self, why: str, subjects: Sequence[Subject], outputs: Sequence[Output]
    ) -> Sequence[Ruling[OutputComparison]]:
        trial = replace(self, judges=self.judges.without_answers(), answer=None, why_no_answer=why)
        return UserTrial.judge(trial, subjects, outputs)

    def _fault_of_reference(self) -> str:
        """A brute force in C or C++ is often written for small inputs, and then gives a wrong answer without a sign."""
        reference = None if self.case.partner else self.judges.reference and self.judges.reference.subject
        if not (self.part and self.answer and isinstance(reference, ProgramSubject) and reference.traits.sanitizable):
            return ""
        sanitizer = open_program(reference).sanitizer()
        assert sanitizer
        reports = list(sanitizer.reports(self.case.text, math.inf) or ())
        for number, rows in enumerate(_SMALL_INPUTS):
            if reports:
                small, _ = self.part.draw(at_level(number, Level(SIZES.index(rows), len(REACHES) - 1)))
                usual = {report.kind for report in sanitizer.reports(small) or () if report.wraps or rows <= 1}
                reports = [report for report in reports if report.kind not in usual]
        if not reports:
            return ""
        at = min(reports, key=lambda report: report.wraps).location
        return f"the reference is unfit for large inputs, as a sanitizer reports at {at.file}:{at.line}"


@dataclass(frozen=True)
class LargeTrialBuilder:
    """Draws an input in a shape, and asks the reference unless it was too slow for one that was not much larger."""

    judges: Judges
    validators: Sequence[Validator]
    part: SpecPart
    drawing: SpecDrawer

    def pose(self, input: ShapedInput | TextInput) -> LargeTrial:
        """A text is one that was posed before, with all that was found out then."""
        if isinstance(input, TextInput):
            return self._trial(input, input.text, input.answer)
        spec = self.part.narrowed
        drawn = (
            (input.shape, draw_shape(spec, input.shape)) if input.exact else draw_shape_or_smaller(spec, input.shape)
        )
        if not (drawn and (values := drawn[1])):
            raise Dropped
        made, text = replace(input, shape=drawn[0]), write_input(spec, values)
        self._vet(text, label_of(made))
        if made != input:
            note = "For some shapes no input was found at the size that was wanted, so they ran with lower counts."
            self.drawing.concerns[bound("counts-lowered", note=note)] = None
        trial = self._trial(made, text, self._answer(text, label_of(made), is_easy=_has_a_low_parameter(spec, values)))
        return replace(trial, counts=self.part.counts_in(values), concerns=tuple(self.drawing.concerns))

    def answered(self, input: Input, text: bytes) -> LargeTrial:
        """For a large input that is the user's own. The reference is asked, however it fared on others."""
        poser = replace(self, drawing=SpecDrawer(self.drawing.limiter))
        return poser._trial(input, text, poser._answer(text, label_of(input), is_easy=False))

    def _trial(self, input: Input, text: bytes, said: Answer | str | None) -> LargeTrial:
        case = self.judges.case_of(text)
        return LargeTrial(self.judges, input, case, None, Recording(), part=self.part, drawing=self.drawing).told(said)

    def _vet(self, text: bytes, label: str) -> None:
        for validator in self.validators:
            program = validator.program
            if self.drawing.is_too_slow(program, len(text)):
                raise Dropped
            try:
                with _time_limited(program, len(text)):
                    if not validator.objection(text, label):
                        continue
                self.drawing.note_rejection(validator, self.part)
            except UsageError:
                self.drawing.note_too_slow(program, len(text))
                note = f"The validator {program.name} failed or was slow on large inputs, and those were left out."
                self.drawing.concerns[bound("inputs-left-out", note=note, part="large")] = None
            raise Dropped

    def _answer(self, text: bytes, label: str, *, is_easy: bool) -> Answer | str | None:
        if (reference := self.judges.reference) is None:
            return None
        if not (isinstance(reference.subject, ProgramSubject) or reference.is_patient):
            return f"the reference {reference.name} is a callable, which cannot be stopped, so it got no large input"
        if self.drawing.is_too_slow(reference.subject, len(text), is_easy=is_easy):
            return reference.was_slow
        size = len(text) + (_DIALOGUE_BYTES if self.judges.interactor else 0)
        try:
            said = answer_of(reference, self.judges.case_of(text), label, reference.timeout(size))
        except UsageError:
            return f"the reference {reference.name} crashed on a large input"
        if isinstance(said, str):
            self.drawing.note_too_slow(reference.subject, len(text), is_easy=is_easy)
            return reference.was_slow
        return said


def _has_a_low_parameter(spec: Spec, values: Values) -> bool:
    """A brute force that takes n times k steps can answer a large n if k is low."""
    singles = (each for each in spec.ranges if each.scope is ROOT and each not in counts_of(spec).variables)
    return any((values.columns[each][0] or 0) <= spec.ranges[each][0] + 1 < spec.ranges[each][1] for each in singles)


def _time_limited(program: ProgramSubject, size: int) -> AbstractContextManager[None]:
    return open_program(program).runner.time_limited(_SECONDS + _SECONDS_A_MB * size / 2**20)
