"""A trial in which C and C++ subjects also run under the sanitizers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Details, Extent, Input, Ruling, Trial
from yutcheck.engine.subjects.subject import Case, Examinable, OpenSubject, Output, Subject
from yutcheck.programs.execute.records import Start
from yutcheck.programs.locate.sanitizer_log import SanitizerReport


@dataclass(frozen=True)
class SanitizerPolicy:
    """Decides which sanitizer reports are failures: those like `blamed`, all if `strict`, or else memory errors."""

    strict: bool = False
    blamed: SanitizerReport | None = None

    def failure_among(self, reports: Sequence[SanitizerReport]) -> SanitizerReport | None:
        """Return the report that fails the run, if any does. A memory error comes first."""
        if self.blamed:
            reports = [report for report in reports if report.kind == self.blamed.kind]
        elif not self.strict:
            reports = [report for report in reports if report.is_memory_error]
        return max(reports, key=lambda report: report.is_memory_error, default=None)


@dataclass(frozen=True)
class SanitizedTrial(Trial[Input, Details], Generic[Input, Details]):
    """A trial that repeats each run under the sanitizers. The output that is judged is still the plain build's."""

    plain: Trial[Input, Details]
    sanitizers: SanitizerPolicy

    @property
    def case(self) -> Case:
        return self.plain.case

    @property
    def replay(self) -> Input:
        return self.plain.replay

    @property
    def extent(self) -> Extent:
        return self.plain.extent

    def run(self, subject: OpenSubject, start: Start) -> Output:
        output = self.plain.run(subject, start)
        if (
            output.failure in (None, Verdict.RE)
            and isinstance(subject, Examinable)
            and (sanitizer := subject.sanitizer())
        ):
            return output._replace(reports=sanitizer.reports(self.case.text, output.cpu, self.case.partner_launch()))
        return output

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[Details]]:
        return list(map(self._with_blame, self.plain.judge(subjects, outputs)))

    def verified(self) -> "SanitizedTrial[Input, Details]":
        return SanitizedTrial(self.plain.verified(), self.sanitizers)

    def _with_blame(self, ruling: Ruling[Details]) -> Ruling[Details]:
        if not (ruling.verdict.passed and (report := self.sanitizers.failure_among(ruling.output.reports or ()))):
            return ruling
        message = f"a sanitizer reports line {report.location.line}: {report.location.reason}"
        return ruling._replace(verdict=Verdict.RE, message=message, answer=None, answered=False, report=report)
