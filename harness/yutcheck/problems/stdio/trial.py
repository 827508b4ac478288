"""Judging the outputs on one input: by a stored answer, else by the reference's, else by the subjects' agreement."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from yutcheck.base.concern import Concern
from yutcheck.base.errors import UsageError
from yutcheck.base.text import excerpt, printable, shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Dropped, Extent, Ruling, Trial
from yutcheck.engine.reference import OWN_REFERENCE, Reference
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.program import run_within
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject
from yutcheck.problems.stdio.agreement import among_peers, by_agreement
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import (
    NO_ANSWER,
    Answer,
    Input,
    TextInput,
    ValidatorFlags,
    flags_of,
    generator_of,
    is_candidate,
    is_from_spec,
    is_unvalidated,
    label_of,
    shaped_of,
)
from yutcheck.problems.stdio.interactive.games import leave_outputs_to_compare, play_game
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.problems.stdio.interactive.ruling import GameJudges
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.parts.generator import Recording
from yutcheck.problems.stdio.parts.reference import answer_of, as_answer
from yutcheck.problems.stdio.parts.running import blamed, rejected_by
from yutcheck.problems.stdio.soundness import concerns_of_checker, concerns_of_input, concerns_of_output
from yutcheck.problems.stdio.tokens import Comparison, Overrides, described, digest_of
from yutcheck.problems.stdio.values import text_of
from yutcheck.programs.execute.records import GAME_TOO_LONG, Start
from yutcheck.report.model import CorpusEntry

# An error message shows an input up to this size.
_SHOWN_BYTES = 400


@dataclass(frozen=True)
class Judges:
    """The programs and the rules that decide whether an output is right."""

    reference: Reference | None
    checker: Checker | None
    comparison: Comparison
    peers: frozenset[str] = frozenset()  # Subjects as trusted as the reference, so either may be wrong in a difference.
    by_agreement: bool = False  # An input with no answer is judged by whether the subjects agree.
    lone_input: bool = False  # The run has just one input.
    overrides: Overrides = Overrides()
    interactor: Interactor | None = None  # With one, the output is what the interactor leaves behind, if anything.

    def case_of(self, text: bytes, answer: Answer | None = None, upcoming: Sequence[bytes] = ()) -> Case:
        """Return the case for an input's text. An interactor gets the stored answer, which it may read."""
        stored = answer.text if answer and answer.stored else None
        return Case(text, partner=self.interactor and replace(self.interactor, answer=stored), upcoming=upcoming)

    def with_flags(self, flags: ValidatorFlags | None) -> "Judges":
        """Return the judges for a test that has validator flags of its own. The user's options override those."""
        if flags is None:
            return self
        checker = self.checker
        if checker and checker.kattis:
            checker = replace(checker, flags=flags.output_flags)
        interactor = self.interactor and replace(self.interactor, flags=flags.output_flags)
        comparison = self.overrides.apply_to(flags.comparison)
        return replace(self, checker=checker, interactor=interactor, comparison=comparison)

    @property
    def by_checker(self) -> bool:
        """Whether the checker has to judge alone, with no reference and no rivals."""
        return self.checker is not None and self.reference is None and not self.by_agreement

    def without_answers(self) -> "Judges":
        """Return judges that only see whether a subject runs, and compare no output."""
        return Judges(None, None, self.comparison, interactor=self.interactor)


@dataclass(frozen=True)
class UserTrial(Trial[Input, OutputComparison]):
    """The trial of one input, with its answer or else `why_no_answer`."""

    judges: Judges
    input: Input
    posed: Case
    answer: Answer | None
    recording: Recording
    why_no_answer: str = ""
    start: Start = Start.QUICKEST  # How the checker's runs begin.
    concerns: tuple[Concern, ...] = ()  # Added to each ruling.
    seconds: float = math.inf  # A slower subject is stopped but does not fail, since it may be a brute force.
    record_seconds: Callable[[float], None] = lambda seconds: None  # Gets the slowest subject's time.
    counts: tuple[tuple[str, int], ...] = ()

    @property
    def case(self) -> Case:
        return self.posed

    @property
    def replay(self) -> Input:
        label, input = label_of(self.input), self.input
        kinds = is_candidate(input), is_unvalidated(input), is_from_spec(input), shaped_of(input), flags_of(input)
        return TextInput(self.case.text, label, self.answer, None, *kinds)

    @property
    def extent(self) -> Extent:
        return Extent(len(self.case.text), self.counts)

    @property
    def entry(self) -> CorpusEntry:
        return CorpusEntry(self.case.text, self.answer.text if self.answer else None)

    def with_answer(self, said: Answer | str | None) -> Self:
        """Return the trial with its answer, or with why it has none."""
        return replace(self, why_no_answer=said) if isinstance(said, str) else replace(self, answer=said)

    def run(self, subject: OpenSubject, start: Start) -> Output:
        if not self.case.partner:
            return run_within(self.seconds, subject, self.case, start)
        with failures_of_parts(self.input, self.case.text):
            return play_game(subject, self.case, start)

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[OutputComparison]]:
        judges, names = self.judges, [subject.name for subject in subjects]
        self.record_seconds(max((output.cpu for output in outputs), default=0))
        with failures_of_parts(self.input, self.case.text):
            answer = self.answer or self._answer_of_a_peer(names, outputs) or (NO_ANSWER if judges.by_checker else None)
            rulings = [self._rule(name, output, answer) for name, output in zip(names, outputs, strict=True)]
            if answer is None and judges.by_agreement and (not judges.interactor or leave_outputs_to_compare(rulings)):
                rulings = by_agreement(names, rulings, self._rule)
            elif answer and not answer.stored and judges.peers:
                rulings = among_peers(names, rulings, self._rule, judges.peers, answer)
            if is_candidate(self.input):
                return rulings
            rulings = [self._with_concerns(name, ruling, names) for name, ruling in zip(names, rulings, strict=True)]
        return self._without_own_reference(names, rulings)

    def verified(self) -> "UserTrial":
        """Return the trial for confirming a failure, if the reference repeats its answer and the checker accepts it."""
        trial, answer = replace(self, start=Start.NEW_PROCESS), self.answer
        reference, checker, label = self.judges.reference, self.judges.checker, label_of(self.input)
        if answer is None or (self.judges.interactor and not (checker or answer.text.strip())):
            return trial
        with failures_of_parts(self.input, self.case.text):
            right: Answer | str = answer
            if checker and checker.kattis and answer.stored:  # That answer need not be an output.
                is_trusted = reference and reference.name not in self.judges.peers
                right = answer_of(reference, self.case, label) if reference and is_trusted else ""
            if checker and isinstance(right, Answer):
                ruling = trial._rule(right.source, Output(right.text), answer)
                if ruling.verdict.failed:
                    what = f"rejects the answer from {right.source} on {label}"
                    raise blamed("checker", checker.program.name, what, ruling.shown or ruling.message)

            def difference(again: Output) -> str:
                ruling = trial._rule(answer.source, Output(text_of(again)), answer)
                return ruling.message if ruling.verdict.failed else ""

            if reference and not answer.stored:
                reference.require_same_again(self.case, label, difference)
        return trial

    def require_right_reference(self) -> None:
        """Raise an error if the reference fails on the stored answer. It would get right programs blamed elsewhere."""
        reference = self.judges.reference
        if reference is None or self.answer is None or reference.name in self.judges.peers:
            return  # A peer is judged as a subject.
        if self.case.partner:
            output = play_game(opened(reference.subject), self.case, Start.QUICKEST)
        elif isinstance(said := answer_of(reference, self.case, label_of(self.input)), Answer):
            output = Output(said.text)
        else:
            return
        if not output.failure and (ruling := self._rule(reference.name, output, self.answer)).verdict.failed:
            raise blamed("reference", reference.name, f"disagrees with {self.answer.source}: {ruling.message}")

    def _with_concerns(
        self, name: str, ruling: Ruling[OutputComparison], names: Sequence[str]
    ) -> Ruling[OutputComparison]:
        checker, answer, text = self.judges.checker, ruling.details.answer, self.case.text
        concerns = [*self.concerns, *concerns_of_input(self.input, text)]
        if ruling.answered:
            if checker and answer:
                concerns += concerns_of_checker(checker, text, ruling)
            is_rival = answer is not None and answer.source in names
            concerns += concerns_of_output(
                name, ruling, lone=self.judges.lone_input, is_rival=is_rival, by_checker=bool(checker)
            )
        return ruling.with_concerns(*concerns)

    def _without_own_reference(
        self, names: Sequence[str], rulings: list[Ruling[OutputComparison]]
    ) -> list[Ruling[OutputComparison]]:
        """Give `RAN` to a subject that only agreed with itself, unless an interactor or a peer judged it."""
        peers = self.judges.peers
        passed = [place for place, name in enumerate(names) if name in peers and rulings[place].verdict is Verdict.AC]
        for place in passed if len(passed) == 1 and not self.case.partner else ():
            ruling, answer = rulings[place], rulings[place].details.answer
            if answer and not answer.stored and (len(peers) == 1 or answer.source == names[place]):
                concern = OWN_REFERENCE.unless(len(peers) > 1)
                rulings[place] = ruling._replace(verdict=Verdict.RAN).with_concerns(concern)
        return rulings

    def _answer_of_a_peer(self, names: Sequence[str], outputs: Sequence[Output]) -> Answer | None:
        """Return the output of a subject that is as trusted as the reference, for when the reference was too slow."""
        for name, output in zip(names, outputs, strict=True):
            if name in self.judges.peers and not output.failure and (text := text_of(output)) is not None:
                return as_answer(name, output, text)
        return None

    def _rule(self, name: str, output: Output, answer: Answer | None) -> Ruling[OutputComparison]:
        """Rule on one output. In a game the interactor's verdict comes first, unless the subject failed by itself."""
        if not (isinstance(interactor := self.case.partner, Interactor) and output.game):
            return self._compare(name, output, answer)
        if output.failure:
            return self._compare(name, output, None)
        if self.judges.peers == {name} and answer and not (answer.stored or self.judges.checker):
            answer = None  # It is its own reference.
        judges = GameJudges(
            interactor, self.judges.checker, self.case.text, self.judges.lone_input, bool(self.why_no_answer)
        )
        details = OutputComparison(output.stdout or b"", answer, self.recording)
        return judges.ruling(output, details, partial(self._compare, name, output, answer))

    def _compare(self, name: str, output: Output, answer: Answer | None) -> Ruling[OutputComparison]:
        """Rule on an output by the checker or the comparison. With no answer, a crash or a limit still counts."""
        got = text_of(output)
        details = OutputComparison(got or b"", answer, self.recording)
        if output.failure is Verdict.TLE and self.seconds < math.inf:
            return Ruling(Verdict.RAN, output, details, "it was slow, and may be a brute force")
        if output.failure and self.why_no_answer and output.message.startswith(GAME_TOO_LONG):
            return Ruling(Verdict.RAN, output, details, self.why_no_answer)
        if output.failure:
            return Ruling(output.failure, output, details, output.message, shown=output.last_words())
        if got is None:
            message = f"returned {printable(shorten(repr(output.value)))}, which is not text"
            return Ruling(Verdict.WA, output, details, message)
        if answer is None:
            return Ruling(Verdict.RAN, output, details, self.why_no_answer, digest_of(got), True)
        ruling = Ruling(Verdict.AC, output, details, "", digest_of(got), True)
        if self.judges.checker:
            if (objection := self._objection(self.judges.checker, name, got, answer)) is None:
                return ruling
            message = rejected_by("checker", objection)
            return ruling._replace(verdict=Verdict.WA, message=message, shown=objection if "\n" in objection else "")
        if (difference := self.judges.comparison.first_difference(answer.text, got)) is None:
            return ruling
        advice = self.judges.comparison.advice(answer.text, got, difference)
        return ruling._replace(
            verdict=Verdict.WA,
            message=described(difference, got),
            shown="" if got.strip() else output.last_words(),
            details=details._replace(difference=difference, advice=advice),
        )

    def _objection(self, checker: Checker, name: str, got: bytes, answer: Answer) -> str | None:
        where = f"the output of {name} for {label_of(self.input)}"
        try:
            if answer is NO_ANSWER:
                return checker.objection_alone(self.case.text, got, where, self.start)
            are_equals = self.judges.by_agreement or {name, answer.source} <= self.judges.peers
            from_rival = are_equals and not answer.stored and name != answer.source
            return checker.objection(self.case.text, got, answer.text, where, self.start, from_rival=from_rival)
        except UsageError as error:
            raise _showing(error, f"the output of {name}", got) from None


@contextmanager
def failures_of_parts(input: Input, text: bytes | None = None) -> Iterator[None]:
    """Add the input's text to the error of a part. For a shrinker's candidate, drop the input instead."""
    try:
        yield
    except UsageError as error:
        if is_candidate(input):
            raise Dropped from None
        if text is None:
            raise
        if (generator := generator_of(input)) and not text.strip():
            raise blamed("generator", generator, f"printed nothing, and {error.args[0]}", *error.args[1:]) from None
        raise (error if len(text) > _SHOWN_BYTES else _showing(error, "the input", text)) from None


def _showing(error: UsageError, title: str, text: bytes) -> UsageError:
    shown = f"{title}:\n{excerpt(text, head=8, tail=4)}" if text.strip() else f"{title} is empty"
    return type(error)(error.args[0], "\n".join(filter(None, [*error.args[1:], shown])))
