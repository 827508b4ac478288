"""Turning the output of a reference, or of a rival, into an answer."""

import math

from yutcheck.base.text import shorten
from yutcheck.engine.reference import Reference
from yutcheck.engine.subjects.subject import Case, Output
from yutcheck.problems.stdio.inputs import Answer
from yutcheck.problems.stdio.parts.running import blamed
from yutcheck.problems.stdio.values import text_of
from yutcheck.programs.discover.options import stays_inside


def answer_of(reference: Reference, case: Case, label: str, seconds: float = math.inf) -> Answer | str:
    """Return the reference's answer if it comes so soon, or else why there is none."""
    if isinstance(output := reference.ask(case, label, seconds), str):
        return output
    if output.objection is not None:
        raise blamed("reference", reference.name, f"is rejected by the interactor on {label}", output.objection)
    if output.ignored_input and output.depends_on:
        raise blamed("reference", reference.name, reads_instead(output.depends_on))
    if (text := text_of(output)) is None:
        raise blamed("reference", reference.name, f"returned no text on {label}", shorten(repr(output.value)))
    return as_answer(reference.name, output, text)


def as_answer(name: str, output: Output, text: bytes) -> Answer:
    """Return the answer that a program gave by this `text`."""
    return Answer(text, name, False, output.wrote, output.depends_on, output.cpu, output.ignored_input, output.digests)


def reads_instead(file: str) -> str:
    """Say of a program that it takes this file for its input."""
    advice = f"; add --input-file {file}" if " " not in file and stays_inside(file) else ""
    return f"reads {file} instead of standard input{advice}"
