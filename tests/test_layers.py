"""The rules of the design, each with a breach that it must notice."""

import hashlib
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.support import ROOT, environment, save
from yutcheck.engine.search import distinct


def test_the_engine_has_no_word_of_the_puzzle():
    words = re.compile("roll|piece|cell|score", re.IGNORECASE)
    assert [
        path.name for path in (ROOT / "harness/yutcheck/engine").rglob("*.py") if words.search(path.read_text())
    ] == []
    assert words.search((ROOT / "harness/yutcheck/problems/puzzle/puzzle.py").read_text())


@pytest.mark.skipif(
    not Path(sys.executable).with_name("lint-imports").exists(), reason="import-linter is not installed"
)
def test_the_contracts_notice_a_shared_board_and_an_import_upward(tmp_path):
    for package in ("harness", "solvers"):
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    save(tmp_path / "solvers/yutcheck_solvers/board.py", "")
    breaches = {
        "yutcheck_solvers.mine": "yutcheck_solvers.board",
        "yutcheck.engine.mine": "yutcheck.problems.puzzle",
        "yutcheck.problems.stdio.mine": "yutcheck.problems.puzzle",
        "yutcheck.app.mine": "yutcheck.cli",
    }
    for module, imported in breaches.items():
        root = "solvers" if module.startswith("yutcheck_solvers") else "harness"
        save(tmp_path / root / f"{module.replace('.', '/')}.py", f"import {imported}")
    for one, other in ("ab", "ba"):
        save(tmp_path / f"harness/yutcheck/base/{one}.py", f"if TYPE_CHECKING:\n    import yutcheck.base.{other}")
    done = subprocess.run(
        [Path(sys.executable).with_name("lint-imports")],
        cwd=tmp_path,
        env=environment({"PYTHONPATH": f"{tmp_path}/harness:{tmp_path}/solvers"}),
        capture_output=True,
        text=True,
    )
    assert [module for module, imported in breaches.items() if f"{module} -> {imported}" not in done.stdout] == []
    assert re.search("not for types alone\\s+BROKEN", done.stdout)


def test_no_two_classes_share_a_name():
    sources = (path.read_text() for package in ("harness", "solvers") for path in (ROOT / package).rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"^class (\w+)", text, re.MULTILINE))
    assert (names["Problem"], [name for name, count in names.items() if count > 1]) == (1, [])


def test_a_repeat_is_never_counted_as_new_once_the_set_is_a_filter(monkeypatch):
    monkeypatch.setattr(distinct, "_EXACT", 10)
    seen, digests = distinct.Distinct(), [hashlib.sha256(b"%d" % n).digest()[:16] for n in range(1000)]
    assert (sum(map(seen.add, digests)), sum(map(seen.add, digests))) == (1000, 0)
