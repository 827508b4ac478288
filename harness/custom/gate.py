"""The problem setter's gate: a folder's right solutions must agree, and each that is known to be wrong be caught."""

from dataclasses import replace

from harness.base.verdict import Verdict
from harness.custom.folder import Folder
from harness.report.model import Report, SubjectReport


def as_gate(report: Report, folder: Folder) -> Report:
    """The report of a `check` of those solutions, with what is expected of each."""

    def expecting(row: SubjectReport) -> SubjectReport:
        if row.name == folder.reference and row.verdict is Verdict.AC and len(folder.right) == 1:
            note = "It is the reference and the only right solution, so only stored answers and the limits judged it."
            return replace(row, notes=(*row.notes, note))
        if row.name not in folder.wrong:
            return row
        if row.verdict is Verdict.AC:
            return replace(row, known_wrong=True, message=f"known to be wrong, but not caught: {row.message}")
        return replace(row, known_wrong=True, message=row.message + " (known to be wrong)" * bool(row.counterexample))

    return replace(report, command="crosscheck", subjects=tuple(map(expecting, report.subjects)))
