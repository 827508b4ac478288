"""Seeing whether tests expect each changed value of a table. One line serves all its rows, so no group can tell."""

import ast
import re
import tokenize
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from yutcheck.base.concern import Concern, void
from yutcheck.base.text import shorten
from yutcheck.problems.functions.changes.details import changed_cells
from yutcheck.problems.functions.changes.loader import shown
from yutcheck.problems.functions.changes.plan import DiffPlan
from yutcheck.problems.functions.changes.targets import Target
from yutcheck.problems.functions.changes.version import SymbolName
from yutcheck.problems.functions.search.grouping import NEW

_MOST_TRIED = 40


def unexpected_cells(
    plan: DiffPlan, targets: Iterable[Target], copy: Path, a_test_fails: Callable[[], bool]
) -> Iterator[tuple[SymbolName, Concern]]:
    """Put back each changed value in a copy, one at a time. Yield a concern for a symbol if no test then fails."""
    left = _MOST_TRIED
    for name in sorted({each for target in targets for each in target.changed}):
        symbol, before = plan.new.symbol(name), plan.impact.counterpart(NEW, name)
        was = before and plan.old.symbol(before)
        cells = list(changed_cells(symbol, was)) if symbol and was else []
        for now, old in cells if cells[1:] else ():
            if (left := left - 1) < 0 or not _fails_with(copy / name.file, now, old, a_test_fails):
                values = " to ".join(shorten(repr(each.value), 30) for each in (old, now))
                message = f"{shown(plan, name).file}:{now.lineno} changes {values}, and no test expects that"
                yield name, void("value-not-expected", message, note="If you meant it, add a test that depends on it.")
                break


def _fails_with(file: Path, now: ast.Constant, old: ast.Constant, a_test_fails: Callable[[], bool]) -> bool:
    saved = file.read_bytes()
    with tokenize.open(file) as stream:
        encoding, lines = stream.encoding, [each.encode() for each in re.split(r"(?<=\n)", stream.read())]
    # The columns of a node count bytes of UTF-8.
    first, last = now.lineno - 1, (now.end_lineno or now.lineno) - 1
    lines[first : last + 1] = [
        lines[first][: now.col_offset] + ascii(old.value).encode() + lines[last][now.end_col_offset :]
    ]
    try:
        file.write_text(b"".join(lines).decode(), encoding)
        return a_test_fails()
    finally:
        file.write_bytes(saved)
