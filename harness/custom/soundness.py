"""What a trial shows of whether it could have failed. A run in which none could is refused, and does not pass."""

from collections.abc import Iterator, Sequence

from harness.base.verdict import Verdict
from harness.custom.compared import Compared
from harness.custom.inputs import Answer, Input, generator_of, is_candidate
from harness.custom.parts.checker import Checker
from harness.engine.oracle import Caveat, PartCheck, Ruling

_ANSWERS = "the answers"


def with_checks(
    input: Input,
    text: bytes,
    names: Sequence[str],
    rulings: Sequence[Ruling[Compared]],
    checker: Checker | None,
    *,
    lone: bool,
) -> list[Ruling[Compared]]:
    """The rulings, with a check of each part that they rest on. For a `lone` input, an empty output may be right."""
    if is_candidate(input):
        return list(rulings)
    common, checked = list(_of_generator(input, text)), []
    for name, ruling in zip(names, rulings, strict=True):
        checks, caveats, answer = list(common), ruling.caveats, ruling.details.answer
        if answer and ruling.answered:
            if checker:
                checks += _of_checker(checker, text, answer, name, ruling, lone=lone)
            elif ruling.verdict is Verdict.DIFF:
                checks.append(PartCheck(_ANSWERS, None))  # They have been told apart.
            elif not (answer.stored or lone):
                checks.append(_of_answer(answer, is_rival=answer.source in names))
        if lone and ruling.answered and _is_blank(ruling.details.got):
            caveats += (Caveat(f"It printed nothing on this input.{_written(ruling.output.wrote)}"),)
        checked.append(ruling._replace(checks=tuple(checks), caveats=caveats))
    return checked


def _of_generator(input: Input, text: bytes) -> Iterator[PartCheck]:
    if generator := generator_of(input):
        complaint = f"the generator {generator} printed nothing, whatever its seed. Is its main function called?"
        yield PartCheck(generator, complaint if _is_blank(text) else None)


def _of_answer(answer: Answer, *, is_rival: bool) -> PartCheck:
    complaint = None
    if _is_blank(answer.text):
        who = answer.source if is_rival else f"the reference {answer.source}"
        complaint = f"{who} printed nothing on any input, so there is nothing to compare with.{_written(answer.wrote)}"
    return PartCheck(_ANSWERS, complaint)


def _of_checker(
    checker: Checker, text: bytes, answer: Answer, name: str, ruling: Ruling[Compared], *, lone: bool
) -> Iterator[PartCheck]:
    accepted, who = ruling.verdict is Verdict.AC, f"the checker {checker.program.name}"
    complaint = f"{who} accepts both an empty output and nonsense, so it can catch nothing"
    yield PartCheck("the checker", complaint if accepted and not checker.can_reject(text, answer.text) else None)
    if not lone:
        complaint = f"{name} printed nothing on any input, and {who} accepts that.{_written(ruling.output.wrote)}"
        yield PartCheck("the output", complaint if accepted and _is_blank(ruling.details.got) else None)


def _is_blank(text: bytes) -> bool:
    return not text or text.isspace()


def _written(files: Sequence[str]) -> str:
    return f" It wrote {' and '.join(files[:3])}, and the answer must go to standard output." if files else ""
