"""Which lines count as changed, and what shows that one ran to its end."""

import runpy
import textwrap

import pytest

from tests.support import save
from yutcheck.base.clock import NEVER
from yutcheck.engine.subjects.callable import CallableSubject
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.host.typed_call import CallOptions
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.search.batches import Batches, Candidate
from yutcheck.problems.functions.search.line_coverage import LineCoverage
from yutcheck.problems.functions.search.survey import survey_of


def lines_after(tmp_path, old, new, *calls):
    """The changed lines, and those among them that the calls left unreached."""

    def subject(name, text):
        text = text if "def f" in text else "def f(x):\n" + textwrap.indent(text, "    ")
        space = runpy.run_path(file := str(save(tmp_path / name / "lib.py", text)))
        space["f"].__globals__.update(space, __file__=file)
        return CallableSubject(space["f"])

    options, sides = CallOptions(), [subject("new", new), subject("old", old)]
    coverage = LineCoverage(*(survey_of(each, options) for each in sides))
    batches = Batches(options, str(tmp_path), False, 1000, 1, False)
    for row in batches.run(sides[0], [Candidate(script_in(each), Call(each, "")) for each in calls], set(), NEVER):
        coverage.record(row.news[1], batches.files, is_compared=True)
    return [each.text for each in coverage.lines.values()], [
        each.text for each in coverage.unreached if not each.is_excluded
    ]


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("return (x+1)", '"""Words."""\n# More.\nreturn (\n    x + 1\n)', []),
        ("y = x\nreturn y", "y: int = x\nreturn y", []),
        ("for y in x:\n    print(y)\n    return y", "for y in x:\n    print(y)\nreturn y", ["return y"]),
        ("N = 1\ndef f(x):\n    y = x\n    return N", "N = 2\ndef f(x):\n    y = x\n    return N", ["return N"]),
        (
            "def g(): return 1\ndef f(x): return x and g()",
            "def g(): return 2\ndef f(x): return x and g()",
            ["def g(): return 2"],
        ),
        ("match x:\n    case 1 if x: return", "match x:\n    case 1: return", ["case 1: return"]),
        (
            *(f"class A:\n    def tidy(self): return {n}\ndef f(x): return x.tidy()" for n in "12"),
            ["def tidy(self): return 2"],
        ),
        (*(f"from math import {n} as N\ndef f(x): return N" for n in ("e", "pi")), ["def f(x): return N"]),
        ("def g(): return 1\ndef f(x): return x", "def g(): return 2\ndef f(x): return x", []),
    ],
)
def test_a_changed_line_is_one_of_its_own_code_that_the_old_version_lacks(tmp_path, old, new, changed):
    assert lines_after(tmp_path, old, new) == (changed, changed)


@pytest.mark.parametrize(
    ("new", "too_little", "enough", "line"),
    [
        ("if x:\n    return 1", "0", "1", "return 1"),
        ("return 1 // x", "0", "1", "return 1 // x"),
        ("return [y for y in x][1]", "[0]", "[0, 1]", "return [y for y in x][1]"),
        ("return max(\n    x,\n    0,\n)", "''", "1", "return max("),
        ("return (\n    0\n    if x\n    else x - 1\n)", "1", "0", "else x - 1"),
        ("if x:\n    raise ValueError(x)", "0", "1", "raise ValueError(x)"),
        ("try:\n    x[0]\nexcept KeyError:\n    pass", "[0]", "{}", "except KeyError:"),
        ("return next(iter(x))", "[]", "[1]", "return next(iter(x))"),
        (
            "def g(y):\n    if y:\n        yield\nif x:\n    yield from g(0)\nyield from g(1)",
            "0",
            "1",
            "yield from g(0)",
        ),
    ],
)
def test_a_line_counts_once_it_has_run_to_its_end(tmp_path, new, too_little, enough, line):
    assert lines_after(tmp_path, "pass", new, too_little)[1] == [line]
    assert line not in lines_after(tmp_path, "pass", new, too_little, enough)[1]


def test_a_helper_counts_once_a_call_has_entered_it(tmp_path):
    text = "class A:\n    def g(self, x):\n        if x:\n            return {}\n"
    text += "ALL = [[A()]]\ndef f(x): return ALL[0][0].g(x)"
    assert lines_after(tmp_path, text.format(1), text.format(2), "0")[1] == ["return 2"]


def test_a_pragma_excuses_its_line_and_its_block_alone(tmp_path):
    new = "if x:  # pragma: no cover\n    x += 1\n\n    x += 2\nif x:\n    x += 3  # pragma: no cover\n    x += 4"
    assert lines_after(tmp_path, "pass", new, "0")[1] == ["x += 4"]
