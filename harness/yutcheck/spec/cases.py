"""Which part of an input a line of its output is about."""

from typing import NamedTuple

from yutcheck.spec.model import Repeat, Spec
from yutcheck.spec.read import Reader


class Repetition(NamedTuple):
    """The `number` of one `among` so many, and the line of the input on which it starts. All count from 1."""

    number: int
    among: int
    line: int


def repetition_for(spec: Spec, text: bytes, output_line: int, output_lines: int) -> Repetition | None:
    """That is only known if the output has a line for each row of an outer `repeat`, such as that of the test cases."""
    first_lines = Reader(spec, text).first_lines
    for repeat in (each for each in reversed(spec.layout) if isinstance(each, Repeat)):
        lines = first_lines[repeat.scope]
        if 1 < len(lines) == output_lines >= output_line:
            return Repetition(output_line, len(lines), lines[output_line - 1])
    return None
