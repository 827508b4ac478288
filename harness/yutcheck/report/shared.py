"""Grouping of the warnings and findings that several rows share, so that each is shown once."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from yutcheck.base.text import listed, shorten
from yutcheck.base.verdict import Verdict
from yutcheck.report.model import MarkedLine, Row


def warnings_of(rows: Sequence[Row]) -> list[str]:
    """List each warning once, with the names of its rows unless all rows have it."""
    names: dict[str, list[str]] = {}
    for row in rows:
        if row.warning:
            names.setdefault(row.warning, []).append(row.name)
    return [text if len(whose) == len(rows) else f"{listed(whose)}: {text}" for text, whose in names.items()]


def group_by_finding(rows: Sequence[Row]) -> list[list[int]]:
    """Group the indices of rows that report the same disagreement on the same input. Any other row is alone."""
    groups: dict[Hashable, list[int]] = {}
    for place, row in enumerate(rows):
        key: Hashable = place
        if row.verdict is Verdict.DIFF and (found := row.finding) and found.agreements:
            key = found.input, frozenset(frozenset(group.names) for group in found.agreements)
        groups.setdefault(key, []).append(place)
    return list(groups.values())


def split_shared(group: Sequence[Row]) -> tuple[Row, list[Row]]:
    """Split a group into one row with its shared finding and notes, and its members with only their own notes."""
    first, *others = group
    if not others:
        return first, []
    notes = tuple(note for note in first.notes if all(note in row.notes for row in others))
    found = next((row.finding for row in group if row.finding and row.finding.repeat), first.finding)
    shared = Row(listed([row.name for row in group]), first.verdict, 0, first.facts, found, notes=notes)
    return shared, [replace(row, notes=tuple(note for note in row.notes if note not in notes)) for row in group]


def places_of(lines: Sequence[MarkedLine]) -> str:
    """Name some lines, as "cart.py:3, 7 and tax.py:12"."""
    numbers: dict[str, list[str]] = {}
    for each in lines:
        numbers.setdefault(each.file, []).append(str(each.line))
    return listed([f"{file}:{shorten(', '.join(some), 60)}" for file, some in numbers.items()])
