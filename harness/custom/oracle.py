"""What is right, for a user's problem: a stored answer, else the reference, else agreement among the subjects."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import astuple, dataclass, field, replace
from typing import Any, NamedTuple

from harness.base.errors import UsageError
from harness.base.text import excerpt, printable, shorten
from harness.base.verdict import Verdict
from harness.custom.inputs import Answer, Input, Printed, Stored, Text, is_candidate, label_of
from harness.custom.parts import Checker, Validator, blamed, expected_of, generate, text_of
from harness.custom.sources import corpus
from harness.custom.sources.many_seeds import printed_together
from harness.custom.tokens import Comparison, described, digest_of, size_of
from harness.engine.problem import Oracle, Ruling, Skipped
from harness.engine.subjects.program import ProgramSubject
from harness.engine.subjects.subject import Case, Output, Subject
from harness.report.model import Difference

# The reference is tried on stored answers up to this size: samples are this small, and a brute force manages them.
_SAMPLE_BYTES = 1024
# An error message shows an input up to this size.
_SHOWN_BYTES = 400


class Origin(NamedTuple):
    """The details of a case: its input, and what a Python generator recorded."""

    input: Input
    record: Mapping[str, Any]


class Grounds(NamedTuple):
    """The details of a ruling: the subject's text, what it was held against, and where they differ."""

    got: bytes
    answer: Answer | None
    difference: Difference | None = None


@dataclass(frozen=True)
class UserOracle(Oracle[Input]):
    """`peers` are the subjects that are the reference or of its standing. To differ from it proves none wrong."""

    reference: Subject | None
    generators: Mapping[str, ProgramSubject]
    validators: Sequence[Validator]
    checker: Checker | None
    comparison: Comparison
    peers: frozenset[str] = frozenset()
    printed: Mapping[Printed, bytes] = field(default_factory=dict)

    def expecting(self, inputs: Sequence[Input]) -> "UserOracle":
        printed: dict[Printed, bytes] = {}
        for name, generator in self.generators.items():
            own = [each for each in inputs if isinstance(each, Printed) and each.generator == name]
            printed |= printed_together(generator, [each for each in own if each.seed and not each.plan])
        return replace(self, printed=printed)

    def pose(self, input: Input) -> Case:
        with _dropping(input):
            text, answer, record = self._read(input)
        with _dropping(input), _showing(text):
            # An editor may leave blank lines at the end of a file, which harm no program.
            vetted = text.rstrip() + b"\n" if isinstance(input, Stored) else text
            for validator in self.validators:
                validator.require_legal(vetted, label_of(input), confirm=not is_candidate(input))
            case = Case(text, answer, details=Origin(input, record))
            if answer is None and self.reference:
                try:
                    expected = expected_of(self.reference, text, label_of(input))
                except Skipped:
                    if self.reference.name in self.peers:
                        return case  # As a subject, it is held to its limit on this input too.
                    raise
                return replace(case, expected=Answer(expected, self.reference.name, stored=False))
            if answer and self.reference and isinstance(input, Stored) and len(text) <= _SAMPLE_BYTES:
                self._require_agreement(self.reference, case)
            return case

    def _read(self, input: Input) -> tuple[bytes, Answer | None, Mapping[str, Any]]:
        if isinstance(input, Text):
            return input.text, input.answer, {}
        answer = Answer(corpus.read(input.answer), str(input.answer), stored=True) if input.answer else None
        if isinstance(input, Stored):
            return corpus.read(input.path), answer, {}
        generator = self.generators[input.generator]
        text, record = (self.printed[input], {}) if input in self.printed else generate(generator, input)
        if input.within and astuple(size_of(text)) > astuple(input.within):
            raise Skipped
        return text, answer, record

    def _require_agreement(self, reference: Subject, case: Case) -> None:
        """A reference that is wrong on a sample would have right programs blamed on all other inputs."""
        if reference.name in self.peers:
            return  # It is judged as a subject.
        with suppress(Skipped):
            output = Output(expected_of(reference, case.text, label_of(case.details.input)))
            if (ruling := self._against(case, output, case.expected)).verdict.failed:
                raise blamed("reference", reference.name, f"disagrees with {case.expected.source}: {ruling.message}")

    def pose_cold(self, case: Case) -> Case:
        """Nobody is blamed on an answer that the reference does not give twice, or that the checker rejects."""
        input, answer = case.details.input, case.expected
        if answer is None:
            return case
        with _dropping(input), _showing(case.text):
            if self.reference and not answer.stored and not (isinstance(input, Text) and input.answer):
                first, second = answer.text, expected_of(self.reference, case.text, label_of(input), cold=True)
                if not self.checker and self.comparison.first_difference(first, second):
                    raise blamed("reference", self.reference.name, f"gives two different outputs on {label_of(input)}")
                answer = answer._replace(text=second)
            if self.checker and (ruling := self._against(case, Output(answer.text), answer)).verdict.failed:
                what = f"the checker {self.checker.program.name} rejects the answer from {answer.source}"
                raise UsageError(f"{what} on {label_of(input)}", ruling.shown or ruling.message)
        return case if answer == case.expected else replace(case, expected=answer)

    def judge(self, case: Case, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling]:
        with _dropping(case.details.input), _showing(case.text):
            answer = case.expected or self._of_a_peer(subjects, outputs)
            if answer is None:
                return self._unjudged(case, outputs) if self.reference else self._among(case, subjects, outputs)
            rulings = [self._against(case, output, answer) for output in outputs]
        return rulings if answer.stored or not self.peers else self._as_peers(answer, subjects, rulings)

    def _of_a_peer(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Answer | None:
        """Where the reference was too slow, one of its standing takes its place."""
        for subject, output in zip(subjects, outputs, strict=True):
            if subject.name in self.peers and not output.failure and (text := text_of(output)) is not None:
                return Answer(text, subject.name, stored=False)
        return None

    def _unjudged(self, case: Case, outputs: Sequence[Output]) -> list[Ruling]:
        """No output can be judged, but a crash or a limit still counts."""
        rulings = [self._against(case, output, None) for output in outputs]
        if all(ruling.answered for ruling in rulings):
            raise Skipped("the reference was too slow")
        return _alone(rulings)

    def _against(self, case: Case, output: Output, answer: Answer | None) -> Ruling:
        """With no answer, only whether it gave an output at all."""
        got, bare = text_of(output), output._replace(value=None)
        if output.failure:
            return Ruling(
                output.failure, bare, output.message, shown=output.last_words(), details=Grounds(got or b"", answer)
            )
        if got is None:
            message = f"returned {printable(shorten(repr(output.value)))}, which is not text"
            return Ruling(Verdict.WA, bare, message, details=Grounds(b"", answer))
        ruling = Ruling(Verdict.AC, bare, "", digest_of(got), True, details=Grounds(got, answer))
        if answer is None:
            return ruling
        if self.checker:
            input = case.details.input
            objection = self.checker.objection(
                case.text, got, answer.text, label_of(input), confirm=not is_candidate(input)
            )
            if objection is None:
                return ruling
            message = f"the checker rejects it: {objection.splitlines()[-1]}" if objection else "the checker rejects it"
            return ruling._replace(verdict=Verdict.WA, message=message, shown=objection if "\n" in objection else "")
        if (difference := self.comparison.first_difference(answer.text, got)) is None:
            return ruling
        shown = "" if got.strip() else output.last_words()
        return ruling._replace(
            verdict=Verdict.WA, message=described(difference), shown=shown, details=Grounds(got, answer, difference)
        )

    def _among(self, case: Case, subjects: Sequence[Subject], outputs: Sequence[Output]) -> list[Ruling]:
        """A majority can be wrong, so where any two differ, all who answered get `DIFF`."""
        rulings = [self._against(case, output, None) for output in outputs]
        answers = {
            place: Answer(ruling.details.got, subjects[place].name, stored=False)
            for place, ruling in enumerate(rulings)
            if ruling.answered
        }
        if len(answers) == 1:
            return _alone(rulings)
        for place in answers:
            for other in answers.keys() - {place}:
                if (ruling := self._against(case, outputs[place], answers[other])).verdict.failed:
                    rulings[place] = _differing(ruling)
                    break
        if (differing := next((place for place in answers if rulings[place].verdict.failed), None)) is not None:
            for place in answers:
                if not rulings[place].verdict.failed:  # A checker's verdict need not hold both ways.
                    rulings[place] = _differing(
                        rulings[place]._replace(details=Grounds(answers[place].text, answers[differing]))
                    )
        return rulings

    def _as_peers(self, answer: Answer, subjects: Sequence[Subject], rulings: list[Ruling]) -> list[Ruling]:
        names = [subject.name for subject in subjects]
        for place, name in enumerate(names):
            if name in self.peers and name != answer.source and rulings[place].verdict is Verdict.WA:
                other = Answer(rulings[place].details.got, name, stored=False)
                rulings[place] = _differing(rulings[place])
                if answer.source in names and rulings[own := names.index(answer.source)].verdict is Verdict.AC:
                    difference = self.comparison.first_difference(other.text, answer.text)
                    rulings[own] = _differing(rulings[own]._replace(details=Grounds(answer.text, other, difference)))
        return rulings


def _alone(rulings: Sequence[Ruling]) -> list[Ruling]:
    message = "no other program answered, to compare it with"
    return [each._replace(verdict=Verdict.UNKNOWN, message=message) if each.answered else each for each in rulings]


def _differing(ruling: Ruling) -> Ruling:
    _, other, difference = ruling.details
    message = f"differs from {other.source}"
    if difference:
        message += f" at line {difference.line:,}, token {difference.token:,}"
    return ruling._replace(verdict=Verdict.DIFF, message=message)


@contextmanager
def _dropping(input: Input) -> Iterator[None]:
    """Whatever goes wrong with a shrinker's candidate, it is only dropped, and not counted as a skip."""
    try:
        yield
    except (UsageError, Skipped):
        if is_candidate(input):
            raise Skipped from None
        raise


@contextmanager
def _showing(text: bytes) -> Iterator[None]:
    """Add a short input to the error of a part."""
    try:
        yield
    except UsageError as error:
        if len(text) > _SHOWN_BYTES:
            raise
        said = "\n".join(filter(None, [*error.args[1:], "the input:", excerpt(text, head=12)]))
        raise UsageError(error.args[0], said) from None
