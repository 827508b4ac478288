"""The concerns that a trial raises when it may have been unable to fail."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from yutcheck.base.concern import CANNOT_JUDGE, Concern, bound, broken, void
from yutcheck.base.text import listed
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Ruling
from yutcheck.engine.subjects.subject import Output
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import Answer, GeneratorInput, Input, generator_of
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.parts.reference import reads_instead
from yutcheck.problems.stdio.tokens import Comparison, digest_of
from yutcheck.programs.discover.data_files import may_hold_an_answer

_IN_STANDARD_OUTPUT = "The answer must go to standard output."


def concerns_of_input(input: Input, text: bytes) -> Iterator[Concern]:
    """Yield the concern that a generator prints nothing."""
    if generator := generator_of(input):
        message = f"the generator {generator} printed nothing, whatever its seed. Is its main function called?"
        yield broken("silent-generator", message, part=generator).unless(not _is_blank(text))
    elif isinstance(input, GeneratorInput) and not text:  # A fixed input may be meant to be one blank line.
        advice = "Is its main function called? For an empty input, store an empty NAME.in."
        message = f"the generator {input.generator} printed nothing. {advice}"
        yield broken("silent-generator", message, part=input.generator)


def concerns_of_output(
    name: str, ruling: Ruling[OutputComparison], *, lone: bool, is_rival: bool, by_checker: bool
) -> Iterator[Concern]:
    """Yield the concerns that nothing was printed, or that a file took the place of the input or the output.

    For a `lone` input, an empty output may be right. If the answer `is_rival`, another subject gave it.
    """
    output, answer, is_blank = ruling.output, ruling.details.answer, _is_blank(ruling.details.got)
    if output.ignored_input and output.depends_on:
        yield void("input-ignored", f"it {reads_instead(output.depends_on)}")
    if lone and is_blank and not output.game:
        yield bound("printed-nothing", note=f"It printed nothing on this input.{_written(output.wrote)}")
    if answer is None:
        return
    if not (lone or by_checker or answer.stored):
        who = answer.source if is_rival else f"the reference {answer.source}"
        message = f"{who} printed nothing on any input, so there is nothing to compare with.{_written(answer.wrote)}"
        yield broken("no-answers", message).unless(ruling.verdict is Verdict.DIFF or not _is_blank(answer.text))
    if not lone and (by_checker or answer.stored or not is_blank):
        why = "the checker accepts that" if by_checker else "every stored answer is empty"
        message = f"{name} printed nothing on any input, and {why}.{_written(output.wrote)}"
        yield void(CANNOT_JUDGE, message, part="no output").unless(ruling.verdict.failed or not is_blank)
    if not (answer.stored or output.game):
        yield from _of_constant_answers(answer, output, lone=lone)
        yield from _of_unused_streams(answer, output)


def concerns_of_checker(checker: Checker, text: bytes, ruling: Ruling[OutputComparison]) -> Iterator[Concern]:
    """Yield the concerns that the checker of this ruling cannot reject."""
    answer, is_accepted = ruling.details.answer, ruling.verdict is Verdict.AC
    who = f"the checker {checker.program.name}"
    assert answer
    message = (
        f"{who} accepts both an empty output and nonsense, so it can catch nothing. If it is no checker, rename it"
    )
    yield broken("checker-accepts-anything", message).unless(not is_accepted or checker.can_reject(text, answer.text))
    # An output that equals the answer needs no checker to be right.
    if not is_accepted or Comparison().first_difference(answer.text, ruling.details.got) is None:
        return
    # A package's stored answer need not be an output. So its validator may misread an output that stands in for one.
    right = ruling.details.got if _is_blank(answer.text) or (checker.kattis and answer.stored) else answer.text
    inputs = "new inputs" if checker.kattis and not answer.stored else ""
    note = "It accepted outputs that differ from the answer. A checker rejects by exit code 1, not by its words."
    concern = void("checker-never-rejects", f"{who} rejected nothing, not even spoilt answers", note=note, part=inputs)
    yield concern.unless(checker.rejects_spoilt(text, answer.text if answer.source else right, right, inputs))


def _of_constant_answers(answer: Answer, output: Output, *, lone: bool) -> Iterator[Concern]:
    """Yield the concerns that a file replaced the input or the output. They stand only if the answer never changes."""
    is_written = any(map(may_hold_an_answer, answer.wrote)) and bool(output.wrote or not lone)
    message = f"the output never changed, and {answer.source} wrote {listed(answer.wrote[:3])}" if is_written else ""
    concern = void("answer-in-a-file", message, note=f"That was not compared. {_IN_STANDARD_OUTPUT}")
    yield concern.unless(False)._replace(value=digest_of(answer.text)) if is_written else concern.unless(True)
    if answer.depends_on and not lone:
        message = f"the output never changed, and {answer.source} reads {answer.depends_on}"
        concern = void("input-from-a-file", message, note="If that takes the place of its input, move it away.")
        yield concern.unless(False)._replace(value=digest_of(answer.text))


def _of_unused_streams(answer: Answer, output: Output) -> Iterator[Concern]:
    """Yield the concerns that neither program reads its input, and that the two differ in a file that they write."""
    if answer.source:
        message = f"neither it nor {answer.source} read its standard input"
        concern = void("input-unread", message, note="If they read a file, give --input-file with its name.")
        yield concern.unless(not (answer.ignored_input and output.ignored_input))
    theirs = dict(answer.digests)
    if file := next((name for name, digest in output.digests if theirs.get(name, digest) != digest), None):
        note = f"{_IN_STANDARD_OUTPUT} If the file is a log, name it so: {Path(file).stem}.log."
        yield void("files-differ", f"it and {answer.source} write different things to {file}", note=note)


def _is_blank(text: bytes) -> bool:
    return not text or text.isspace()


def _written(files: Sequence[str]) -> str:
    return f" It wrote {' and '.join(files[:3])}. {_IN_STANDARD_OUTPUT}" if files else ""
