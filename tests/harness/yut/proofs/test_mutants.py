"""Change each arrow and point value in the source of each solver, one at a time. The claim must fail."""

import re
import sys
import types

import pytest

from harness.yut.proofs.claim import Claim, settle
from harness.yut.proofs.same_game import same_game
from harness.yut.proofs.same_model import same_model
from tests.support import ROOT


def source(module):
    return (ROOT / "solvers" / f"{module}.py").read_text()


def outcome(module, text):
    """The claim on a solver with this source. One piece meets every arrow and every point value."""

    def check():
        code = sys.modules["mutant"] = types.ModuleType("mutant")
        exec(text, code.__dict__)
        return same_model(code, 60) if module == "smt" else same_game(getattr(code, "RIGHT", code), PIECES[module])

    return settle(Claim(module, "", "", check))


def plus_one(value):
    return str(int(value) + 1)


def other_cell(cell):
    return "ring-6" if cell == "ring-4" else "ring-4"


PIECES = {"graph": 1, "lanes": 1, "dp": 1}
# A solver, the text that its table lies between, a pattern whose group is one value, how to change it, and how many.
TABLES = [
    ("graph", ("BOARD = {", "32: ("), r", (\d+)\),", plus_one, 32),
    ("graph", ("1: (", "# blue"), r'", (\d+),', plus_one, 32),
    ("graph", ("BLUE = {", "}"), r"(\d+)", plus_one, 6),
    ("lanes", ("LANES = (\n    [0,", "]"), r" (?!10|20|30)(\d+)", plus_one, 17),
    ("lanes", ("40],\n    [0, 2, 4, 6, 8,", "]"), r"(\d+)", plus_one, 8),
    ("lanes", ("35, 40],\n    [0, 2, 4, 6, 8, 10, 12, 14, 16, 18,", "]"), r"(\d+)", plus_one, 7),
    ("lanes", ("35, 40],\n    [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28,", "]"), r"(\d+)", plus_one, 8),
    ("lanes", ("CHANGES = {", "}"), r"(\d+)", plus_one, 6),
    ("dp", ("SEGMENTS = (", "# Where"), r"[( ](\d+)", plus_one, 31),
    ("dp", ("SEGMENTS = (", "# Where"), r'"([\w-]+)"\)', other_cell, 6),
    ("dp", ("ENTRIES = {", "}"), r': "([\w-]+)"', other_cell, 4),
    ("smt", ("start 0 ring-2", '"""'), r" (\d+) ", plus_one, 32),
    ("smt", ('BOARD = """', "finish 0"), r"(?<=\d) ([a-z][\w-]+)", other_cell, 35),
]


@pytest.mark.parametrize(
    ("module", "between", "pattern", "change", "count"), TABLES, ids=lambda v: v if v in (*PIECES, "smt") else ""
)
def test_every_value_matters(module, between, pattern, change, count):
    text = source(module)
    start = text.index(between[0]) + len(between[0])
    values = list(re.compile(pattern).finditer(text, start, text.index(between[1], start)))
    assert len(values) == count
    for value in values:
        result = outcome(module, text[: value.start(1)] + change(value[1]) + text[value.end(1) :])
        assert result.holds is False, text[value.start() - 20 : value.end() + 20]


@pytest.mark.parametrize("module", [*PIECES, "smt"])
def test_the_unchanged_source_holds(module):
    assert outcome(module, source(module)).holds is True


@pytest.mark.parametrize(
    ("module", "old", "new", "witness"),
    [
        ("graph", "target == FINISH or target not in position", "target not in position", "forbids the legal move"),
        ("dp", "if not position & target:", "if True:", "it allows"),
        ("smt", "for cell in arrives if cell in before.at]", "for cell in ()]", "that the rules forbid"),
        ("smt", "constraints = [any_of", "constraints = [f\"(not {go['start']})\", any_of", "forbids a legal step"),
        ("smt", "any_of(possible))", "any_of(possible[1:]))", "whether a move exists"),
    ],
)
def test_a_broken_rule_is_refuted_with_a_witness(monkeypatch, module, old, new, witness):
    monkeypatch.setitem(PIECES, module, 2)
    result = outcome(module, source(module).replace(old, new))
    assert (result.holds, witness in result.detail) == (False, True), result.detail
