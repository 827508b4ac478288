"""The HTML report of `diff`: the diff itself, with its lines marked and the calls beside them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from yutcheck.base.text import counted, shared_start
from yutcheck.base.verdict import Verdict
from yutcheck.report.html.page import TEMPLATES, Assets, read_assets
from yutcheck.report.model import ChangedFile, Group, Results, Row
from yutcheck.report.passage import Highlight, Passage, PassageSize, passage
from yutcheck.report.terminal import NO_ROW, tally

_CONTEXT, _MOST_IN_A_ROW = 3, 40
_OUTCOME = PassageSize(6, 200, 400)
# Where rows mark one line otherwise, the later of these counts.
_STATES = ("unreached", "reached", "intended", "differs")


class DiffLine(NamedTuple):
    """A line of a diff, with its `number` in the new file. That of a removed line is the next one's."""

    sign: str
    number: int
    text: str
    state: str = ""


@dataclass
class Hunk:
    """Neighbouring lines of a diff, and the rows whose calls stand beside them, by their places in the report."""

    lines: list[DiffLine]
    rows: list[tuple[int, Row]] = field(default_factory=list)


def change_page(report: Results) -> str:
    """Render the report of `diff` as one HTML page."""
    states, places = dict[tuple[str, int], str](), dict[int, tuple[str, int]]()
    for at, row in enumerate(report.rows):
        marks = [*(line for group in row.groups for line in group.lines), *row.changed_lines]
        for each in row.changed_lines or marks:
            states[each.file, each.line] = max(
                each.state, states.get((each.file, each.line), each.state), key=_STATES.index
            )
        first = next((each for each in marks if each.state != "reached"), next(iter(marks), None))
        places[at] = (first.file, first.line) if first else (row.file or "", row.line or 0)
    files = {file.name: list(_hunks(file, states, places)) for file in report.files}
    others = list[tuple[int, Row]]()
    for at, row in enumerate(report.rows):
        file, line = places[at]
        hunk = next(
            (each for each in files.get(file, ()) if any(one.number == line and one.sign != "-" for one in each.lines)),
            None,
        )
        (hunk.rows if hunk else others).append((at, row))
    assets = [Assets(read_assets(__package__, "change.css"))]
    values = {"files": files, "others": others, "headline": _headline(report.rows), "tally": tally(report)}
    return TEMPLATES.page("change.html", assets, report=report, outcomes=_outcomes, **values)


def _headline(rows: Sequence[Row]) -> str:
    if failed := sum(row.failed for row in rows):
        return f"{counted(failed, 'callable')} {'differ' if failed > 1 else 'differs'}" + ", and no test says so" * all(
            not group.intended_by for row in rows for group in row.groups if group.verdict.failed
        )
    if unknown := sum(not row.passed for row in rows):
        return f"{unknown} of {counted(len(rows), 'callable')} could not be judged"
    is_intended = any(row.verdict is Verdict.INTENDED for row in rows)
    return "Only intended differences found" if is_intended else "No difference found" if rows else NO_ROW.rstrip(".")


def _hunks(
    file: ChangedFile, states: Mapping[tuple[str, int], str], places: Mapping[int, tuple[str, int]]
) -> Iterator[Hunk]:
    before, after = (re.split(r"\r\n|\r|\n", each.rstrip("\r\n")) if each else [] for each in (file.before, file.after))
    lines, shown = list[DiffLine](), set[int]()
    wanted = {line for name, line in places.values() if name == file.name}
    for tag, start, stop, first, last in SequenceMatcher(None, before, after).get_opcodes():
        is_changed = tag != "equal"
        removed = [DiffLine("-", first + 1, each) for each in before[start:stop] if is_changed]
        added = [
            DiffLine("+" * is_changed, at + 1, after[at], states.get((file.name, at + 1), ""))
            for at in range(first, last)
        ]
        for block in (removed, added):
            for count, line in enumerate(block):
                if (
                    (is_changed and count < _MOST_IN_A_ROW)
                    or line.state
                    or (line.sign != "-" and line.number in wanted)
                ):
                    shown.update(range(len(lines) - _CONTEXT, len(lines) + _CONTEXT + 1))
                lines.append(line)
    shown |= {at + 1 for at in shown if at + 2 in shown}
    hunk = list[DiffLine]()
    for at in range(len(lines) + 1):
        if at in shown and at < len(lines):
            hunk.append(lines[at])
        elif hunk:
            yield Hunk(hunk)
            hunk = []


def _outcomes(group: Group) -> list[tuple[Passage, Highlight | None]]:
    """Return the old and the new outcome, each with the word at which they first differ marked."""
    start = shared_start(group.was, group.now)
    start -= len(re.findall(r"[\w.-]*$", group.was[max(start - 40, 0) : start])[0])
    found = []
    for text in (group.was, group.now):
        word = re.match(r"[\s,]*(?:[\w.-]+|.)?", text[start : start + 60])
        end = start + (word.end() if word else 0)
        highlight = Highlight(start, end, "nothing") if group.was != group.now else None
        found.append((passage(text, highlight, _OUTCOME), highlight))
    return found
