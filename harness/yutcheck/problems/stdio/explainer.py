"""Turning a failure on a user's problem into a finding: the input, and the outputs side by side."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from yutcheck.base.verdict import Verdict
from yutcheck.engine.problem import Explainer
from yutcheck.engine.search.history import Failure
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import LARGE_BYTES, NO_ANSWER, Input, is_unvalidated, label_of, shaped_of
from yutcheck.problems.stdio.interactive.games import dialogue_of, remarks_on_game
from yutcheck.problems.stdio.repeat import file_with, repeat_command
from yutcheck.problems.stdio.tokens import decoded, size_of
from yutcheck.report.model import CorpusEntry, Finding, LargeInput, Row

if TYPE_CHECKING:
    from yutcheck.problems.stdio.parts.spec import SpecPart
    from yutcheck.spec.cases import Repetition

_FEW_LINES = 8
# Beyond this, an input that has a shape is described in words and not shown.
_READABLE_BYTES = 1000
_UNVALIDATED = (
    "The small input is unvalidated: your generator printed it from edited draws. If it breaks a rule of the problem, "
    "add a --validator."
)


@dataclass(frozen=True)
class UserExplainer(Explainer[Input, OutputComparison]):
    """Adds the finding, its notes and its Repeat command to a row."""

    options: Sequence[str] | None  # For the Repeat command. None if a command line cannot hold them.
    by_agreement: bool
    has_corpus: bool
    spec: "SpecPart | None" = None
    options_to_run: Sequence[str] | None = None  # For a Repeat command that compares no output.

    def explain(
        self, first: Failure[Input, OutputComparison], shown: Failure[Input, OutputComparison], row: Row
    ) -> Row:
        details, text, kept = shown.ruling.details, shown.case.text, shown
        notes = [
            details.advice,
            *remarks_on_game(shown.subject, shown.ruling.output, is_unstable=row.unstable),
            first.ruling.details.recording.seed_use.remark,
        ]
        if is_unvalidated(shown.input):
            kept = first  # A repaired program need not pass an input that may be illegal.
            notes.append(_UNVALIDATED + (" The corpus keeps the input as it was drawn." if self.has_corpus else ""))
        if case := self._failing_case(shown):
            notes.append(
                f"The expected output has a line for each of the {case.among:,} repeats in the input. The first wrong "
                f"one is number {case.number:,}, which starts on line {case.line:,}."
            )
        answer = kept.ruling.details.answer
        answer = None if kept.ruling.verdict is Verdict.DIFF or answer == NO_ANSWER else answer
        is_large = self.spec is not None and len(text) > (_READABLE_BYTES if shaped_of(shown.input) else LARGE_BYTES)
        if is_large and row.verdict is Verdict.WA and answer and not answer.stored and shaped_of(shown.input):
            notes.append(
                f"They differ only on a large input. If {answer.source} was written for small ones, it may be at fault."
            )
        file = file_with(shown) if is_large or (row.verdict.failed and self.options is not None) else None
        # A large input that nothing answered is repeated with no reference, which might be slow or crash on it.
        options = (
            self.options_to_run if is_large and details.answer is None and not shown.case.partner else self.options
        )
        finding = Finding(
            decoded(text),
            decoded(details.answer.text) if details.answer else "",
            decoded(details.got),
            repeat_command(shown, options, file, by_agreement=self.by_agreement and options is self.options)
            if row.verdict.failed
            else "",
            (details.answer and details.answer.source) or None,
            label_of(first.replay),
            details.difference,
            size_of(text),
            None if shown is first else size_of(first.case.text),
            details.agreements,
            CorpusEntry(kept.case.text, answer.text if answer else None),
            case and case.line,
            self._large_input(shown, file) if is_large and file else None,
            dialogue_of(shown.subject, shown.case, shown.ruling.output),
        )
        return replace(row, notes=(*row.notes, *filter(None, notes)), finding=finding)

    def _large_input(self, shown: Failure[Input, OutputComparison], file: str) -> LargeInput:
        assert self.spec
        shaped = shaped_of(shown.replay)
        recipe = ["--shape", str(shaped.shape), "--seed", str(shaped.shape.seed)] if shaped else []
        command = shlex.join(["yutcheck", "gen", *self.spec.words(), *recipe]) if recipe else None
        return LargeInput(tuple(self.spec.described(shown.case.text, shaped.shape if shaped else None)), file, command)

    def _failing_case(self, shown: Failure[Input, OutputComparison]) -> "Repetition | None":
        """Return the test case within the input that has the first wrong output, if the input is long."""
        text, answer, difference = shown.case.text, shown.ruling.details.answer, shown.ruling.details.difference
        if not (self.spec and answer and difference) or text.count(b"\n") <= _FEW_LINES:
            return None
        return self.spec.repetition_for(text, difference.expected_line, len(answer.text.rstrip().splitlines()))

    def label(self, input: Input) -> str:
        return label_of(input)

    def name_slowest(self, row: Row, input: Input) -> Row:
        return replace(row, timing=row.timing and replace(row.timing, slowest_label=label_of(input)))
