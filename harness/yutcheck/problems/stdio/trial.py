"""What is right on one input: a stored answer, else the reference's, else that on which the subjects agree."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from yutcheck.base.errors import UsageError
from yutcheck.base.text import excerpt, printable, shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Caveat, Dropped, Extent, Ruling, Trial
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject
from yutcheck.problems.stdio.agreement import among_peers, among_rivals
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
from yutcheck.problems.stdio.interactive.ruling import NOT_COMPARED, GameJudges
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.parts.generator import Recording
from yutcheck.problems.stdio.parts.reference import answer_of
from yutcheck.problems.stdio.parts.running import blamed, rejected_by
from yutcheck.problems.stdio.soundness import with_checks
from yutcheck.problems.stdio.tokens import Comparison, Overrides, described, digest_of
from yutcheck.problems.stdio.values import text_of
from yutcheck.programs.execute.records import Start

# An error message shows an input up to this size.
_SHOWN_BYTES = 400
_OWN_REFERENCE = Caveat(
    "It is the reference, so only stored answers and the limits judged it.", "it is its own reference"
)


@dataclass(frozen=True)
class Judges:
    """Who decides what is right.

    `peers` name the subjects that are as trusted as the reference. When one differs from it, we cannot say which is
    wrong. With `by_agreement`, an input that has no answer is judged by whether the subjects agree. If the run has
    just one input, it is a `lone_input`. With nothing else to judge an output, it is judged `by_checker`.
    With an `interactor`, the output is what that leaves behind, if anything.
    """

    reference: Subject | None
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

    Each ruling gets its `caveats`, and `hear_seconds` is told how long the slowest subject took.
    """

    judges: Judges
    input: Input
    posed: Case
    answer: Answer | None
    recording: Recording
    why_no_answer: str = ""
    start: Start = Start.QUICKEST
    caveats: tuple[Caveat, ...] = ()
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

    def run(self, subject: OpenSubject, start: Start) -> Output:
        if not self.case.partner:
            return subject.run(self.case, start)
        with failures_of_parts(self.input, self.case.text):
            return played(subject, self.case, start)

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[OutputComparison]]:
        judges, names = self.judges, [subject.name for subject in subjects]
        self.hear_seconds(max((output.cpu for output in outputs), default=0))
        with failures_of_parts(self.input, self.case.text):
            answer = self.answer or self._answer_of_a_peer(names, outputs) or (NO_ANSWER if judges.by_checker else None)
            rulings = [self._rule(name, output, answer) for name, output in zip(names, outputs, strict=True)]
            if answer is None and judges.by_agreement and (not judges.interactor or leave_outputs_to_compare(rulings)):
                rulings = among_rivals(names, rulings, self._rule)
            elif answer and not answer.stored and judges.peers:
                rulings = among_peers(names, rulings, self._rule, judges.peers, answer)
            rulings = with_checks(self.input, self.case.text, names, rulings, judges.checker, lone=judges.lone_input)
        for place, name in enumerate(names):
            if caveats := self._if_its_own_reference(name, rulings[place]) + self.caveats:
                rulings[place] = rulings[place]._replace(caveats=(*caveats, *rulings[place].caveats))
        return rulings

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
            # One that is too slow this time has still given its answer.
            again = answer_of(reference, self.case, label, Start.NEW_PROCESS) if reference and not answer.stored else ""
            if isinstance(again, Answer) and trial._rule(again.source, Output(again.text), answer).verdict.failed:
                advice = "If it keeps state between calls, or needs a new process for each run, add --cold."
                raise blamed("reference", again.source, f"gives two different outputs on {label}", advice)
        return trial

    def require_right_reference(self) -> None:
        """A reference that is wrong on a stored answer would have right programs blamed on all other inputs."""
        reference = self.judges.reference
        if reference is None or self.answer is None or reference.name in self.judges.peers:
            return  # A peer is judged as a subject.
        if self.case.partner:
            output = played(opened(reference), self.case, Start.QUICKEST)
        elif isinstance(said := answer_of(reference, self.case, label_of(self.input)), Answer):
            output = Output(said.text)
        else:
            return
        if not output.failure and (ruling := self._rule(reference.name, output, self.answer)).verdict.failed:
            raise blamed("reference", reference.name, f"disagrees with {self.answer.source}: {ruling.message}")

    def has_an_output_as_answer(self) -> bool:
        """Whether its answer would pass as one. An empty answer is of no use to a checker, and so has no form."""
        answer = self.answer
        with suppress(UsageError):
            return not (
                answer
                and answer.text.strip()
                and self._compare("the answer", Output(answer.text), answer).verdict.failed
            )
        return False

    def _if_its_own_reference(self, name: str, ruling: Ruling[OutputComparison]) -> tuple[Caveat, ...]:
        judges, answer = self.judges, ruling.details.answer
        if judges.peers != {name}:
            return ()
        if judges.interactor:
            return (NOT_COMPARED,) if answer and not (answer.stored or judges.checker) else ()
        return (_OWN_REFERENCE,)

    def _answer_of_a_peer(self, names: Sequence[str], outputs: Sequence[Output]) -> Answer | None:
        """Where the reference was too slow, one that is as trusted takes its place."""
        for name, output in zip(names, outputs, strict=True):
            if name in self.judges.peers and not output.failure and (text := text_of(output)) is not None:
                return Answer(text, name, stored=False, wrote=output.wrote)
        return None

    def _rule(self, name: str, output: Output, answer: Answer | None) -> Ruling[OutputComparison]:
        """An interactor speaks first, unless the subject failed by itself."""
        if not (isinstance(interactor := self.case.partner, Interactor) and output.game):
            return self._compare(name, output, answer)
        if output.failure:
            return self._compare(name, output, None)
        judges = GameJudges(
            interactor, self.judges.checker, self.case.text, self.judges.lone_input, bool(self.why_no_answer)
        )
        details = OutputComparison(output.stdout or b"", answer, self.recording)
        return judges.ruling(output, details, partial(self._compare, name, output, answer))

    def _compare(self, name: str, output: Output, answer: Answer | None) -> Ruling[OutputComparison]:
        """With no answer, a crash or a limit still counts."""
        got = text_of(output)
        details = OutputComparison(got or b"", answer, self.recording)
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
    return UsageError(error.args[0], "\n".join(filter(None, [*error.args[1:], shown])))
