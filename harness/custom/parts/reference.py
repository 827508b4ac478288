"""A program or a function that gives the right output."""

from harness.base.text import shorten
from harness.base.verdict import Verdict
from harness.custom.inputs import Answer
from harness.custom.parts.running import blamed
from harness.custom.values import text_of
from harness.engine.subjects.kept_open import opened
from harness.engine.subjects.subject import Case, Subject
from harness.programs.execute.records import Start


def answer_of(reference: Subject, case: Case, label: str, start: Start = Start.QUICKEST) -> Answer | str:
    """Its answer, or why it has none: it was too slow."""
    output = opened(reference).run(case, start)
    if output.failure is Verdict.TLE:
        return f"the reference {reference.name} {output.message}"
    if output.failure and output.warm:
        return answer_of(reference, case, label, Start.NEW_PROCESS)
    if output.failure:
        raise blamed("reference", reference.name, f"{output.message} on {label}", output.last_words())
    if (text := text_of(output)) is None:
        raise blamed("reference", reference.name, f"returned no text on {label}", shorten(repr(output.value)))
    return Answer(text, reference.name, stored=False, wrote=output.wrote)
