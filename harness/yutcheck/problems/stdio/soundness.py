"""What a trial shows of whether it could have failed. A run in which none could is refused, and does not pass."""

from collections.abc import Iterator, Sequence

from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Caveat, PartCheck, Ruling
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import Answer, GeneratorInput, Input, generator_of, is_candidate
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.tokens import Comparison

CHECKER = "the checker"
_ANSWERS, _OUTPUT, _REJECTIONS = "the answers", "the output", "the checker's rejections"


def with_checks(
    input: Input,
    text: bytes,
    names: Sequence[str],
    rulings: Sequence[Ruling[OutputComparison]],
    checker: Checker | None,
    *,
    lone: bool,
) -> list[Ruling[OutputComparison]]:
    """The rulings, with a check of each part that they rest on. For a `lone` input, an empty output may be right."""
    if is_candidate(input):
        return list(rulings)
    common, checked = list(_of_generator(input, text)), []
    for name, ruling in zip(names, rulings, strict=True):
        checks, caveats, answer = [*common, *ruling.checks], ruling.caveats, ruling.details.answer
        if answer and ruling.answered:
            if checker:
                checks += _of_checker(checker, text, answer, name, ruling, lone=lone)
                if _rests_on_checker(ruling, answer):
                    # The answer that a package stores need not be an output.
                    is_output = not (_is_blank(answer.text) or (checker.kattis and answer.stored))
                    right = answer.text if is_output else ruling.details.got
                    if checker.rejects_spoilt(text, answer.text if answer.source else right, right):
                        checks.append(PartCheck(_REJECTIONS, None))
                    else:
                        caveats += (_never_rejected(checker),)
            elif ruling.verdict is Verdict.DIFF:
                checks.append(PartCheck(_ANSWERS, None))  # They have been told apart.
            elif not lone:
                checks += _of_answer(answer, name, ruling, is_rival=answer.source in names)
        if lone and ruling.answered and not ruling.output.game and _is_blank(ruling.details.got):
            caveats += (Caveat(f"It printed nothing on this input.{_written(ruling.output.wrote)}"),)
        checked.append(ruling._replace(checks=tuple(checks), caveats=caveats))
    return checked


def _of_generator(input: Input, text: bytes) -> Iterator[PartCheck]:
    if generator := generator_of(input):
        complaint = f"the generator {generator} printed nothing, whatever its seed. Is its main function called?"
        yield PartCheck(generator, complaint if _is_blank(text) else None)
    elif isinstance(input, GeneratorInput) and not text:  # A fixed input may be meant to be one blank line.
        advice = "Is its main function called? For an empty input, store an empty NAME.in."
        yield PartCheck(input.generator, f"the generator {input.generator} printed nothing. {advice}")


def _of_answer(answer: Answer, name: str, ruling: Ruling[OutputComparison], *, is_rival: bool) -> Iterator[PartCheck]:
    if not answer.stored:
        who = answer.source if is_rival else f"the reference {answer.source}"
        complaint = f"{who} printed nothing on any input, so there is nothing to compare with.{_written(answer.wrote)}"
        yield PartCheck(_ANSWERS, complaint if _is_blank(answer.text) else None)
    if not (_is_blank(answer.text) and _is_blank(ruling.details.got)):
        yield PartCheck(_OUTPUT, None)
    elif answer.stored:
        complaint = f"every stored answer is empty, and {name} printed nothing on any input, so nothing was compared."
        yield PartCheck(_OUTPUT, complaint + _written(ruling.output.wrote))


def _of_checker(
    checker: Checker, text: bytes, answer: Answer, name: str, ruling: Ruling[OutputComparison], *, lone: bool
) -> Iterator[PartCheck]:
    accepted, who = ruling.verdict is Verdict.AC, f"the checker {checker.program.name}"
    is_blind = accepted and not checker.can_reject(text, answer.text)
    yield PartCheck(CHECKER, accepts_anything(checker) if is_blind else None)
    if not lone:
        complaint = f"{name} printed nothing on any input, and {who} accepts that.{_written(ruling.output.wrote)}"
        yield PartCheck(_OUTPUT, complaint if accepted and _is_blank(ruling.details.got) else None)


def accepts_anything(checker: Checker) -> str:
    """The complaint of one that does."""
    return f"the checker {checker.program.name} accepts both an empty output and nonsense, so it can catch nothing"


def _rests_on_checker(ruling: Ruling[OutputComparison], answer: Answer) -> bool:
    """An output that equals the answer needs no checker to be right."""
    return ruling.verdict is Verdict.AC and Comparison().first_difference(answer.text, ruling.details.got) is not None


def _never_rejected(checker: Checker) -> Caveat:
    note = (
        f"The checker {checker.program.name} accepted outputs that differ from the answer, and rejected none of the "
        "answers that were spoilt to test it. Unless nearly any output is right, this pass says nothing. A checker "
        "rejects by its exit code, and not by what it prints."
    )
    return Caveat(note, "but the checker rejected nothing, not even spoilt answers", _REJECTIONS)


def _is_blank(text: bytes) -> bool:
    return not text or text.isspace()


def _written(files: Sequence[str]) -> str:
    return f" It wrote {' and '.join(files[:3])}, and the answer must go to standard output." if files else ""
