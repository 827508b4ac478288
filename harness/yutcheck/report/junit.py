"""A report as JUnit XML: a test case for each subject."""

import io

from junitparser import Error, Failure, JUnitXml, TestCase, TestSuite

from yutcheck.base.text import printable
from yutcheck.report.model import Results
from yutcheck.report.terminal import details, headline, warning_lines
from yutcheck.report.view import Views


def junit_xml(report: Results, views: Views) -> bytes:
    """Render the XML. A wrong subject is a failure, and an unfinished one an error, since CI would pass a skip."""
    suite = TestSuite(f"yutcheck {report.command}")
    if report.seed is not None:
        suite.add_property("seed", str(report.seed))
    for row in report.rows:
        case = TestCase(printable(row.name), f"yutcheck.{report.command}")
        summary = f"{row.verdict}: {headline(row, views)}"
        if row.passed:
            case.system_out = "\n".join([*warning_lines(row), summary, *details(row, views)])
        else:
            result = (Failure if row.failed else Error)(summary, str(row.verdict))
            result.text = "\n".join([*warning_lines(row), *details(row, views)])
            case.result = [result]
        suite.add_testcase(case)
    for name in report.not_judged:
        suite.add_property("not judged", printable(name))
    document, stream = JUnitXml(), io.BytesIO()
    document.add_testsuite(suite)
    # Not `update_statistics`: it adds `skipped`, which the schema allows on a suite and not on the root.
    for count in ("tests", "failures", "errors", "time"):
        setattr(document, count, getattr(suite, count))
    document.write(stream, pretty=True)
    return stream.getvalue()
