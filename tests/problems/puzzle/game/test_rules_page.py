"""The rules page and its picture against the referee's board."""

import re
import xml.etree.ElementTree as ET

from tests.support import ROOT
from yutcheck.problems.puzzle.game.board import ARMS, NUMBERED, POINTS, TAIL


def test_the_page_lists_each_inner_route():
    rows = [re.findall("`(.+?)`", line) for line in (ROOT / "docs/rules.md").read_text().splitlines()]
    assert [route for route in (*ARMS, TAIL) if list(route) not in rows] == []


def test_the_picture_shows_each_numbered_cell():
    labels = [text.text for text in ET.parse(ROOT / "docs/board.svg").findall(".//{*}text")]
    assert sorted(int(label) for label in labels if label.isdigit()) == sorted(POINTS[cell] for cell in NUMBERED)
