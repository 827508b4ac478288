"""Find the test case of an input that a line of output belongs to."""

from typing import NamedTuple

from yutcheck.spec.model import Repeat, Spec
from yutcheck.spec.read import Reader


class Repetition(NamedTuple):
    """A row of a repeat: row `number` of `among`, which starts on `line` of the input. All count from 1."""

    number: int
    among: int
    line: int


def repetition_for(spec: Spec, text: bytes, output_line: int, output_lines: int) -> Repetition | None:
    """Return the row of a top-level `repeat` that an output line answers, if the output has one line per row."""
    first_lines = Reader(spec, text).first_lines
    for repeat in (each for each in reversed(spec.layout) if isinstance(each, Repeat)):
        lines = first_lines[repeat.scope]
        if 1 < len(lines) == output_lines >= output_line:
            return Repetition(output_line, len(lines), lines[output_line - 1])
    return None
