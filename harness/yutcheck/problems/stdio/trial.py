"""What is right on one input: a stored answer, else the reference's, else that on which the subjects agree."""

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
from yutcheck.problems.stdio.interactive.games import leave_outputs_to_compare, played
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

# An error message shows an input up to this size.
_SHOWN_BYTES = 400


@dataclass(frozen=True)
class Judges:
    """Who decides what is right.

    `peers` name the subjects that are as trusted as the reference. When one differs from it, we cannot say which is
    wrong. With `by_agreement`, an input that has no answer is judged by whether the subjects agree. If the run has
    just one input, it is a `lone_input`. With nothing else to judge an output, it is judged `by_checker`.
    With an `interactor`, the output is what that leaves behind, if anything.
    """

    reference: Reference | None
    checker: Checker | None
    comparison: Comparison
    peers: frozenset[str] = frozenset()
    by_agreement: bool = False
    lone_input: bool = False
    overrides: Overrides = Overrides()
    interactor: Interactor | None = None

    def case_of(self, text: bytes, answer: Answer | None = None) -> Case:
        """An interactor may read the stored answer."""
        stored = answer.text if answer and answer.stored else None
        return Case(text, partner=self.interactor and replace(self.interactor, answer=stored))

    def under(self, terms: ValidatorFlags | None) -> "Judges":
        """Those of a test that has terms of its own. The user's options win over them."""
        if terms is None:
            return self
        checker = (
            replace(self.checker, flags=terms.output_flags) if self.checker and self.checker.kattis else self.checker
        )
        interactor = self.interactor and replace(self.interactor, flags=terms.output_flags)
        return replace(self, checker=checker, interactor=interactor, comparison=self.overrides.over(terms.comparison))

    @property
    def by_checker(self) -> bool:
        return self.checker is not None and self.reference is None and not self.by_agreement

    def without_answers(self) -> "Judges":
        """Those who only see whether a subject runs."""
        return Judges(None, None, self.comparison, interactor=self.interactor)


@dataclass(frozen=True)
class UserTrial(Trial[Input, OutputComparison]):
    """An input and its answer, or else `why_no_answer`. `start` is how the checker's runs begin.

    Each ruling gets its `concerns`, and `hear_seconds` is told how long the slowest subject took. A subject that
    needs more than `seconds` is only stopped, since the input may be too large for a brute force.
    """

    judges: Judges
    input: Input
    posed: Case
    answer: Answer | None
    recording: Recording
    why_no_answer: str = ""
    start: Start = Start.QUICKEST
    concerns: tuple[Concern, ...] = ()
    seconds: float = math.inf
    hear_seconds: Callable[[float], None] = lambda seconds: None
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

    def told(self, said: Answer | str | None) -> Self:
        """Return the trial with its answer, or with why it has none."""
        return replace(self, why_no_answer=said) if isinstance(said, str) else replace(self, answer=said)

    def run(self, subject: OpenSubject, start: Start) -> Output:
        if not self.case.partner:
            return run_within(self.seconds, subject, self.case, start)
        with failures_of_parts(self.input, self.case.text):
            return played(subject, self.case, start)

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[OutputComparison]]:
        judges, names = self.judges, [subject.name for subject in subjects]
        self.hear_seconds(max((output.cpu for output in outputs), default=0))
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
        """Nobody is blamed on an answer that the reference does not give again, or that the checker rejects."""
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
        """A reference that is wrong on a stored answer would have right programs blamed on all other inputs."""
        reference = self.judges.reference
        if reference is None or self.answer is None or reference.name in self.judges.peers:
            return  # A peer is judged as a subject.
        if self.case.partner:
            output = played(opened(reference.subject), self.case, Start.QUICKEST)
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
        """To agree with itself is no pass. The reference has only run, unless an interactor or a peer judged it."""
        peers = self.judges.peers
        passed = [place for place, name in enumerate(names) if name in peers and rulings[place].verdict is Verdict.AC]
        for place in passed if len(passed) == 1 and not self.case.partner else ():
            ruling, answer = rulings[place], rulings[place].details.answer
            if answer and not answer.stored and (len(peers) == 1 or answer.source == names[place]):
                rulings[place] = ruling._replace(verdict=Verdict.RAN).with_concerns(
                    OWN_REFERENCE.unless(len(peers) > 1)
                )
        return rulings

    def _answer_of_a_peer(self, names: Sequence[str], outputs: Sequence[Output]) -> Answer | None:
        """Where the reference was too slow, one that is as trusted takes its place."""
        for name, output in zip(names, outputs, strict=True):
            if name in self.judges.peers and not output.failure and (text := text_of(output)) is not None:
                return as_answer(name, output, text)
        return None

    def _rule(self, name: str, output: Output, answer: Answer | None) -> Ruling[OutputComparison]:
        """An interactor speaks first, unless the subject failed by itself."""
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
        """With no answer, a crash or a limit still counts."""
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
        return ruling._replace(
            verdict=Verdict.WA,
            message=described(difference, got),
            shown="" if got.strip() else output.last_words(),
            details=details._replace(
                difference=difference, advice=self.judges.comparison.advice(answer.text, got, difference)
            ),
        )

    def _objection(self, checker: Checker, name: str, got: bytes, answer: Answer) -> str | None:
        where = f"the output of {name} for {label_of(self.input)}"
        try:
            if answer is NO_ANSWER:
                return checker.objection_alone(self.case.text, got, where, self.start)
            are_equals = self.judges.by_agreement or {name, answer.source} <= self.judges.peers
            is_rivals = are_equals and not answer.stored and name != answer.source
            return checker.objection(self.case.text, got, answer.text, where, self.start, is_rivals=is_rivals)
        except UsageError as error:
            raise _showing(error, f"the output of {name}", got) from None


@contextmanager
def failures_of_parts(input: Input, text: bytes | None = None) -> Iterator[None]:
    """The error of a part gets the input's text. On a shrinker's candidate, it only drops that."""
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
