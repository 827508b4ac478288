"""A program or a function that gives the right output."""

import math

from yutcheck.base.text import shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.engine.subjects.subject import Case, Output, Subject
from yutcheck.problems.stdio.inputs import Answer
from yutcheck.problems.stdio.parts.running import blamed
from yutcheck.problems.stdio.values import text_of
from yutcheck.programs.execute.records import Start


def answer_within(seconds: float, reference: Subject, case: Case, label: str) -> tuple[Answer | str, float]:
    """Its answer if it comes so soon, and the time that it took. Only a program can be stopped."""
    if isinstance(reference, ProgramSubject) and math.isfinite(seconds):
        with open_program(reference).runner.time_limited(seconds):
            output = opened(reference).run(case, Start.QUICKEST)
        if output.failure is Verdict.TLE:
            return was_slow(reference), seconds
    else:
        output = opened(reference).run(case, Start.QUICKEST)
    return _answer(reference, output, case, label), output.cpu


def was_slow(reference: Subject) -> str:
    """Why it has no answer, where it was stopped early or not asked."""
    return f"the reference {reference.name} was slow, and --reference-time-limit would give it longer"


def answer_of(reference: Subject, case: Case, label: str, start: Start = Start.QUICKEST) -> Answer | str:
    """Its answer, or why it has none: it was too slow."""
    return _answer(reference, opened(reference).run(case, start), case, label)


def _answer(reference: Subject, output: Output, case: Case, label: str) -> Answer | str:
    if output.failure is Verdict.TLE:
        return f"the reference {reference.name} {output.message}"
    if output.failure and output.warm:
        return answer_of(reference, case, label, Start.NEW_PROCESS)
    if output.failure:
        said = f"{output.last_words()}\n{reference.traits.note_on_files}".strip("\n")
        raise blamed("reference", reference.name, f"{output.message} on {label}", said)
    if output.objection is not None:
        raise blamed("reference", reference.name, f"is rejected by the interactor on {label}", output.objection)
    if (text := text_of(output)) is None:
        raise blamed("reference", reference.name, f"returned no text on {label}", shorten(repr(output.value)))
    return Answer(text, reference.name, stored=False, wrote=output.wrote)
