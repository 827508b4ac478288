"""The table of each solution's verdict on each stored test."""

from os.path import commonprefix
from typing import NamedTuple

from yutcheck.base.verdict import Verdict
from yutcheck.report.columns import columns
from yutcheck.report.model import Results, Row

# With more tests, those of one folder that have the same verdicts share a line.
_ONE_A_LINE = 30


class StoredTable(NamedTuple):
    """Verdicts on the stored tests: a column for each solution, and titled lines. `None` means not run."""

    solutions: list[Row]
    lines: list[tuple[str, tuple[Verdict | None, ...]]]


def stored_table(report: Results) -> StoredTable | None:
    """Build the table, or return `None` if no row has stored tests."""
    if not (solutions := [row for row in report.rows if row.stored_tests]):
        return None
    tests = list(zip(*(row.stored_tests for row in solutions), strict=True))
    names = [each[0].name for each in tests]
    folder = "/".join(commonprefix([name.split("/")[:-1] for name in names]))  # noqa: RUF071
    start = len(folder) + 1 if folder else 0
    alike: dict[tuple[object, tuple[Verdict | None, ...]], list[str]] = {}
    for name, results in zip(names, tests, strict=True):
        place = name.rpartition("/")[0] if len(tests) > _ONE_A_LINE else name
        alike.setdefault((place, tuple(each.verdict for each in results)), []).append(name[start:])
    lines = [
        (f"{first} and {len(others):,} more" if others else first, verdicts)
        for (_, verdicts), (first, *others) in alike.items()
    ]
    return StoredTable(solutions, lines)


def stored_table_lines(report: Results) -> list[str]:
    """Format the table for the terminal, with numbered columns and a key to the numbers."""
    if not (table := stored_table(report)):
        return []
    numbers = [str(number) for number in range(1, len(table.solutions) + 1)]
    body = [[title, *("." if each is Verdict.AC else each or "-" for each in cells)] for title, cells in table.lines]
    key = columns([[number, row.name] for number, row in zip(numbers, table.solutions, strict=True)], right=[0])
    lines = [*key, "", *columns([["test", *numbers], *body])]
    return ["", "Stored tests (. passes, - was not run):", *(f"  {line}".rstrip() for line in lines)]
