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
# Small row counts. A sanitizer report on the reference is harmless if it recurs with 0 or 1, or wraps with any.
_SMALL_INPUTS = (0, 1, 12, 12, 12, 12)


@dataclass(frozen=True)
class LargeTrial(UserTrial):
    """The trial of a large input. No output is compared if the reference or the checker cannot handle the input."""

    part: SpecPart | None = None
    drawer: SpecDrawer | None = None

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[OutputComparison]]:
        assert self.drawer
        checker, size = self.judges.checker, len(self.case.text)
        if checker and (self.answer or self.judges.by_checker):
            why = f"the checker {checker.program.name} failed or was slow on a large input"
            if self.drawer.is_too_slow(checker.program, size):
                return self._uncompared(why, subjects, outputs)
            try:
                with _time_limited(checker.program, size):
                    rulings = super().judge(subjects, outputs)
            except UsageError as error:
                with _time_limited(checker.program, size):
                    answer = self.answer if isinstance(error, SubjectError) else None
                    if answer and checker.passes(self.case.text, answer.text, answer.text):
                        raise  # The checker can handle this input, so it failed on the output.
                self.drawer.note_too_slow(checker.program, size)
                return self._uncompared(why, subjects, outputs)
        else:
            rulings = super().judge(subjects, outputs)
        # A right output would excuse a sanitizer report, so that too rests on the reference, which may share the bug.
        rests_on_it = any(each.verdict in (Verdict.WA, Verdict.DIFF) or each.output.reports for each in rulings)
        if rests_on_it and (fault := self._fault_of_reference()):
            pairs = zip(rulings, self._uncompared(fault, subjects, outputs), strict=True)
            message = f"its output differs on a large input, but {fault}"
            concern = void("difference-set-aside", message, note="Correct the reference.")
            return [new.with_concerns(concern) if old.verdict.failed and old.answered else new for old, new in pairs]
        return rulings

    def _uncompared(
        self, why: str, subjects: Sequence[Subject], outputs: Sequence[Output]
    ) -> Sequence[Ruling[OutputComparison]]:
        trial = replace(self, judges=self.judges.without_answers(), answer=None, why_no_answer=why)
        return UserTrial.judge(trial, subjects, outputs)

    def _fault_of_reference(self) -> str:
        """Say what a sanitizer finds in the reference. A C or C++ brute force may be silently wrong on large inputs."""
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
    drawer: SpecDrawer

    def pose(self, input: ShapedInput | TextInput) -> LargeTrial:
        """Return the trial of a shape, or of the text of an earlier trial, which keeps its answer."""
        if isinstance(input, TextInput):
            return self._trial(input, input.text, input.answer)
        spec = self.part.narrowed
        drawn = (
            (input.shape, draw_shape(spec, input.shape)) if input.exact else draw_shape_or_smaller(spec, input.shape)
        )
        if not (drawn and (values := drawn[1])):
            raise Dropped
        made, text = replace(input, shape=drawn[0]), write_input(spec, values)
        self._validate(text, label_of(made))
        if made != input:
            note = "For some shapes no input was found at the size that was wanted, so they ran with lower counts."
            self.drawer.concerns[bound("counts-lowered", note=note)] = None
        trial = self._trial(made, text, self._answer(text, label_of(made), is_easy=_has_a_low_parameter(spec, values)))
        return replace(trial, counts=self.part.counts_in(values), concerns=tuple(self.drawer.concerns))

    def answered(self, input: Input, text: bytes) -> LargeTrial:
        """Return the trial of the user's own large input. The reference is asked even if it was slow on others."""
        builder = replace(self, drawer=SpecDrawer(self.drawer.limiter))
        return builder._trial(input, text, builder._answer(text, label_of(input), is_easy=False))

    def _trial(self, input: Input, text: bytes, said: Answer | str | None) -> LargeTrial:
        case = self.judges.case_of(text)
        return LargeTrial(self.judges, input, case, None, Recording(), part=self.part, drawer=self.drawer).with_answer(
            said
        )

    def _validate(self, text: bytes, label: str) -> None:
        for validator in self.validators:
            program = validator.program
            if self.drawer.is_too_slow(program, len(text)):
                raise Dropped
            try:
                with _time_limited(program, len(text)):
                    if not validator.objection(text, label):
                        continue
                self.drawer.note_rejection(validator, self.part)
            except UsageError:
                self.drawer.note_too_slow(program, len(text))
                note = f"The validator {program.name} failed or was slow on large inputs, and those were left out."
                self.drawer.concerns[bound("inputs-left-out", note=note, part="large")] = None
            raise Dropped

    def _answer(self, text: bytes, label: str, *, is_easy: bool) -> Answer | str | None:
        if (reference := self.judges.reference) is None:
            return None
        if not (isinstance(reference.subject, ProgramSubject) or reference.is_patient):
            return f"the reference {reference.name} is a callable, which cannot be stopped, so it got no large input"
        if self.drawer.is_too_slow(reference.subject, len(text), is_easy=is_easy):
            return reference.was_slow
        size = len(text) + (_DIALOGUE_BYTES if self.judges.interactor else 0)
        try:
            said = answer_of(reference, self.judges.case_of(text), label, reference.timeout(size))
        except UsageError:
            return f"the reference {reference.name} crashed on a large input"
        if isinstance(said, str):
            self.drawer.note_too_slow(reference.subject, len(text), is_easy=is_easy)
            return reference.was_slow
        return said


def _has_a_low_parameter(spec: Spec, values: Values) -> bool:
    """Whether a single number is near its minimum. A brute force of n * k steps can answer a large n if k is low."""
    singles = (each for each in spec.ranges if each.scope is ROOT and each not in counts_of(spec).variables)
    return any((values.columns[each][0] or 0) <= spec.ranges[each][0] + 1 < spec.ranges[each][1] for each in singles)


def _time_limited(program: ProgramSubject, size: int) -> AbstractContextManager[None]:
    return open_program(program).runner.time_limited(_SECONDS + _SECONDS_A_MB * size / 2**20)
