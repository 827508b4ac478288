"""The problem setter's check: a folder's right solutions must agree, and its wrong ones must be caught."""

import shlex
from dataclasses import replace

from yutcheck.base.concern import warning
from yutcheck.base.text import listed
from yutcheck.problems.stdio.formats.folder import Expected, Folder
from yutcheck.report.model import Results, Row


def as_gate(report: Results, folder: Folder) -> Results:
    """Turn the report of a `check` of a folder's solutions into one that says what was expected of each."""
    rows = (_as_wrong(row, folder) if row.name in folder.wrong else row for row in report.rows)
    return replace(report, command="crosscheck", rows=tuple(rows))


def _as_wrong(row: Row, folder: Folder) -> Row:
    row = replace(row, known_wrong=True)
    if row.verdict.passed:
        return replace(row, message=f"known to be wrong, but not caught: {row.message}")
    if not (row.finding and row.verdict.failed):
        return row
    if row.only_a_new_input_caught:
        corpus = shlex.quote(folder.place_for_tests.rstrip("/") + "/")
        note = (
            "Every stored test passes it, so a judge with only those would accept it. To keep the input that caught "
            f"it as a test, run its Repeat line with --corpus {corpus}"
        )
        row = replace(
            row,
            concerns=(warning("caught-by-no-test", note),),
            message=f"{row.message} (known to be wrong; no stored test catches it)",
        )
    else:
        row = replace(row, message=f"{row.message} (known to be wrong)")
    seen = {row.verdict, *(test.verdict for test in row.stored_tests if test.verdict and test.verdict.failed)}
    expected = folder.expected.get(row.name, Expected())
    faults = []
    if forbidden := sorted(seen - expected.permitted):
        faults.append(f"gets {listed(forbidden)}, which the package does not permit")
    missing = (" or ".join(sorted(each)) for each in expected.required if not each & seen)
    faults += [f"never gets {each}, which the package requires" for each in missing]
    if faults:
        row = replace(row, concerns=(warning("unexpected-verdict", f"It {faults[0]} for it."), *row.concerns))
    return row
