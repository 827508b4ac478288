"""The problem setter's gate: a folder's right solutions must agree, and each that is known to be wrong be caught."""

from dataclasses import replace

from harness.base.verdict import Verdict
from harness.custom.layouts.folder import Folder
from harness.report.model import Report, SubjectReport


def as_gate(report: Report, folder: Folder) -> Report:
    """The report of a `check` of those solutions, with what is expected of each."""

    def expecting(row: SubjectReport) -> SubjectReport:
        if row.name not in folder.wrong:
            return row
        if row.verdict is Verdict.AC:
            return replace(row, known_wrong=True, message=f"known to be wrong, but not caught: {row.message}")
        return replace(row, known_wrong=True, message=row.message + " (known to be wrong)" * bool(row.counterexample))

    unjudged = (
        SubjectReport(name, Verdict.UNKNOWN, 0, message="it is in no supported language", file=name, problem="custom")
        for name in folder.unusable_solutions
    )
    return replace(report, command="crosscheck", subjects=(*map(expecting, report.subjects), *unjudged))
