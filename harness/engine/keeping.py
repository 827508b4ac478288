"""Adding findings to a corpus."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from harness.report.model import Finding, Results


def keeping(report: Results, corpus: Path | None, add: Callable[[Path, list[Finding]], None]) -> Results:
    """Add the findings to the corpus. If that fails, they are still reported, with a note."""
    found = [row.finding for row in report.rows if row.finding]
    try:
        if corpus and found:
            add(corpus, found)
    except OSError as error:
        return replace(report, notes=(*report.notes, f"The findings were not added to {corpus}: {error.strerror}."))
    return report
