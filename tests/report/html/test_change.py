"""The page of `diff`."""

import pytest

from tests.pages import HOSTILE
from yutcheck.app.presentation import page_of
from yutcheck.base.verdict import Verdict
from yutcheck.report.model import ChangedFile, Group, MarkedLine, ProblemFacts, Results, Row

FAR = "\n".join(f"line{number}" for number in range(30))
FILE = ChangedFile("lib.py", f"a\nb\nc\n{FAR}\nuses", f"a\nB {HOSTILE}\nC\n{FAR}\nuses")
MARKS = MarkedLine("lib.py", 2, "differs"), MarkedLine("lib.py", 3, "unreached")
GROUP = Group(Verdict.WA, f"f({'1, ' * 60})", HOSTILE, "[1, 25, 3]", "[1, 27, 3]", MARKS[:1], None, HOSTILE)
ROWS = (
    Row("lib.py:f", Verdict.WA, 0, ProblemFacts("change"), groups=(GROUP,), changed_lines=MARKS),
    Row("lib.py:g", Verdict.AC, 9, ProblemFacts("change"), changed_lines=(MarkedLine("lib.py", 34, "reached"),)),
    Row("old.py", Verdict.UNKNOWN, 0, ProblemFacts("change"), message=HOSTILE),
)


@pytest.mark.parametrize("width", [1280, 360])
def test_it_marks_the_lines_and_has_the_calls_beside_them(show, width):
    page = show(page_of(Results("diff", 1, ROWS, (HOSTILE,), (FILE,), (HOSTILE,))), width)
    first, second = page.locator(".hunk").all()
    assert first.locator(".differs code").inner_text() == f"B {HOSTILE}"
    assert first.locator(".unreached code").inner_text() == "C"
    assert first.locator(".removed code").all_inner_texts() == ["b", "c"]
    assert first.locator("mark").all_inner_texts() == ["25", "27"]
    assert (second.locator(".reached code").inner_text(), second.locator("h3").inner_text()) == ("uses", "g")
    assert "line15" not in page.content()
    assert page.locator("#subject-3").count() == 1 and page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width
