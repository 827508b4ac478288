"""The problem setter's gate: a folder's right solutions must agree, and each that is known to be wrong be caught."""

from dataclasses import replace

from harness.custom.layouts.folder import Folder
from harness.engine.findings.decide import Evidence, decide
from harness.report.model import Results, Row


def as_gate(report: Results, folder: Folder) -> Results:
    """The report of a `check` of those solutions, with what is expected of each."""

    def expecting(row: Row) -> Row:
        if row.name not in folder.wrong:
            return row
        if row.verdict.passed:
            return replace(row, known_wrong=True, message=f"known to be wrong, but not caught: {row.message}")
        return replace(
            row,
            known_wrong=True,
            message=row.message + " (known to be wrong)" * bool(row.finding and row.verdict.failed),
        )

    verdict, message = decide(Evidence(obstacle="it is in no supported language"))
    facts = report.rows[0].facts
    unjudged = (Row(name, verdict, 0, facts, message=message, file=name) for name in folder.unusable_solutions)
    return replace(report, command="crosscheck", rows=(*map(expecting, report.rows), *unjudged))
