"""Change each arrow and point value in the source of each solver, one at a time. The claim must never hold.

Only a witness counts as a refutation. A mutant that crashes leaves the claim undecided, and is counted apart.
"""

import re
import sys
import types
from collections import Counter

import pytest

from tests.support import ROOT
from yutcheck.problems.puzzle.game.rolls import Game
from yutcheck.problems.puzzle.proofs.claim import Claim, check_claim
from yutcheck.problems.puzzle.proofs.same_game import same_game
from yutcheck.problems.puzzle.proofs.same_model import same_model


def source(module):
    return (ROOT / "solvers/yutcheck_solvers" / f"{module}.py").read_text()


def outcome(module, text):
    """The claim on a solver with this source. One piece meets every arrow and every point value."""

    def check():
        code = sys.modules["mutant"] = types.ModuleType("mutant")
        exec(text, code.__dict__)
        if module == "smt":
            return same_model(code, 60)
        return same_game(getattr(code, "RIGHT", code), Game(pieces=PIECES[module]))

    return check_claim(Claim(module, "", "", check))


def plus_one(value):
    return str(int(value) + 1)


def other_cell(cell):
    return "ring-6" if cell == "ring-4" else "ring-4"


PIECES = {"graph": 1, "lanes": 1, "dp": 1}
# A solver, the text that its table lies between, a pattern whose group is one value, how to change it, and how many
# mutants are refuted and how many crash, since they point at a cell or a lane that does not exist.
TABLES = [
    ("graph", ("BOARD = {", "32: ("), r", (\d+)\),", plus_one, 31, 1),
    ("graph", ("1: (", "# blue"), r'", (\d+),', plus_one, 32, 0),
    ("graph", ("BLUE = {", "}"), r"(\d+)", plus_one, 6, 0),
    ("lanes", ("LANES = (\n    [0,", "]"), r" (?!10|20|30)(\d+)", plus_one, 17, 0),
    ("lanes", ("40],\n    [0, 2, 4, 6, 8,", "]"), r"(\d+)", plus_one, 8, 0),
    ("lanes", ("35, 40],\n    [0, 2, 4, 6, 8, 10, 12, 14, 16, 18,", "]"), r"(\d+)", plus_one, 7, 0),
    ("lanes", ("35, 40],\n    [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28,", "]"), r"(\d+)", plus_one, 8, 0),
    ("lanes", ("CHANGES = {", "}"), r"(\d+)", plus_one, 5, 1),
    ("dp", ("SEGMENTS = (", "# Where"), r"[( ](\d+)", plus_one, 24, 7),
    ("dp", ("SEGMENTS = (", "# Where"), r'"([\w-]+)"\)', other_cell, 6, 0),
    ("dp", ("ENTRIES = {", "}"), r': "([\w-]+)"', other_cell, 4, 0),
    ("smt", ("start 0 ring-2", '"""'), r" (\d+) ", plus_one, 32, 0),
    ("smt", ('BOARD = """', "finish 0"), r"(?<=\d) ([a-z][\w-]+)", other_cell, 35, 0),
]


@pytest.mark.parametrize(
    ("module", "between", "pattern", "change", "refuted", "crashed"),
    TABLES,
    ids=lambda v: v if v in (*PIECES, "smt") else "",
)
def test_every_value_matters(module, between, pattern, change, refuted, crashed):
    text = source(module)
    start = text.index(between[0]) + len(between[0])
    values = list(re.compile(pattern).finditer(text, start, text.index(between[1], start)))
    results = [outcome(module, text[: at.start(1)] + change(at[1]) + text[at.end(1) :]) for at in values]
    assert Counter(result.holds for result in results) == Counter({False: refuted, None: crashed})
    # The crash is in the mutant's own text, and is not a fault of the check.
    assert all("stopped at <string>:" in result.detail for result in results if result.holds is None)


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
