import json
import re

from tests.pages import CUSTOM
from tests.support import save, yutcheck
from yutcheck.base.verdict import Verdict
from yutcheck.report.github import annotations, job_summary
from yutcheck.report.model import Results, Row


def test_an_annotation_is_escaped_and_relative_to_the_workspace(tmp_path):
    row = Row(
        "a,b:c%.c", Verdict.RE, 1, CUSTOM, message="100%", output="one\n::warning::two", file=f"{tmp_path}/d/a,b:c%.c"
    )
    assert annotations(Results("check", 1, (row, Row("fine", Verdict.AC, 1, CUSTOM))), {}, tmp_path) == [
        "::error file=d/a%2Cb%3Ac%25.c,title=RE%3A a%2Cb%3Ac%25.c::100%25%0A| one%0A| ::warning::two"
    ]


def test_the_summary_keeps_text_as_text_and_within_the_limit():
    row = Row("</table>\n\n<img src=x>", Verdict.WA, 1, CUSTOM, output="</pre>\n" * 300)
    summary = job_summary(Results("check", 1, (row,) * 400), {})
    assert ("<img" in summary, summary.count("</table>"), summary.count("</pre>")) == (False, 1, summary.count("<pre>"))
    assert len(summary.encode()) < 2**20


def test_under_actions(tmp_path):
    save(tmp_path / "a.py", "print('##[error]mine')")
    summary = save(tmp_path / "summary.md", "earlier\n")
    words = ("check", "a.py", "--rolls", "1234123412")
    actions = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(summary), "GITHUB_WORKSPACE": str(tmp_path)}
    output = yutcheck(*words, cwd=tmp_path, env=actions).stdout
    assert re.fullmatch(
        r"::stop-commands::(\w+)\n.*mine.*\n::\1::\n::error file=a\.py,title=WA[^\n]*\n", output, re.DOTALL
    )
    assert summary.read_text().startswith("earlier\n## yutcheck check: 1 failed")
    done = yutcheck(*words, "--json", cwd=tmp_path, env=actions)
    assert (json.loads(done.stdout)["subjects"][0]["output"], "##[" in done.stdout) == ("##[error]mine", False)
    assert done.stderr.startswith("::error file=a.py")
    assert "::error" not in yutcheck(*words, cwd=tmp_path).stdout
