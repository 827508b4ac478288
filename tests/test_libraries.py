"""One pass through every library that we depend on. tox also runs this file with the oldest versions allowed."""

import re
import subprocess
import sys
import tomllib
import xml.etree.ElementTree as ET

from tests.support import EXAMPLES, ROOT
from tests.workbench import DOUBLE


def test_the_floors_that_tox_tries_are_those_that_we_declare():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = [
        each for each in (*project["dependencies"], *project["optional-dependencies"]["cluster"]) if ";" not in each
    ]
    tried = re.findall(r"\S+==\S+", (ROOT / "tox.ini").read_text())
    assert {re.sub(r"(\.0)+$", "", each).replace("==", ">=") for each in declared} == {
        re.sub(r"(\.0)+$", "", each).replace("==", ">=") for each in tried
    }


def test_the_solvers_the_table_the_plots_and_junit(work):
    words = ("compare", "--examples", 6, "--growth-seconds", 0.05, "--html", "r.html", "--junit", "r.xml")
    assert re.search("is the fastest|too close to call", work.run(*words, code=0).stdout)
    assert "<svg" in (work.folder / "r.html").read_text()
    assert len(ET.parse(work.folder / "r.xml").findall(".//testcase")) == 4


def test_hypothesis_shrinks_rolls_and_a_users_strategy_in_a_folder(work):
    work.save({"a.py": "from yutcheck import best_score\ndef f(rolls): return best_score(rolls) + (rolls[7] > 3)"})
    (row,) = work.rows("check", "a.py:f", "--diagnose-seconds", 0, code=1)
    assert row["counterexample"]["rolls"][:8] == [1] * 7 + [4]
    strategy = "from hypothesis import strategies\ninputs = strategies.integers(0, 9999).map(str)"
    work.save({"s.py": strategy, "p/brute.py": DOUBLE["brute.py"], "p/metadata.yaml": "timeLimitMs: 3000"})
    work.save({"in/wrong.py": DOUBLE["wrong.py"], "in/old.py": ""})
    (row,) = work.rows("check", "in", "--exclude", "old*", "--problem", "p", "--generator", "s.py:inputs", code=1)
    assert row["counterexample"]["input"] == "10\n"


def test_hypothesis_and_crosshair_on_a_function(work):
    old, new = (f"{EXAMPLES}/refactoring/{name}.py:unit_for" for name in ("old", "new"))
    (row,) = work.rows("check", new, "--reference", old, "--examples", 3, "--where", "seconds > 0", code=1)
    assert row["counterexample"]["input"] == "seconds=86400"


def test_help_progress_bars_and_a_cluster(work):
    script = """
import distributed, os, pty, sys
if __name__ == "__main__":
    options = dict(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with distributed.LocalCluster(**options) as cluster:
        words = ["sweep", "dp", "--range", "0:20", "--scheduler", cluster.scheduler_address]
        sys.exit(os.waitstatus_to_exitcode(pty.spawn([sys.executable, "-m", "yutcheck", *words])))
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=work.folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, "no difference in 20 inputs" in done.stdout, "━" in done.stdout) == (0, True, True), done
    assert "--generator G" in work.run("check", "--help", code=0).stdout


def test_checktestdata_reads_a_grammar(work):
    files = {"p/problem.yaml": "", "p/input_validators/v.ctd": "INT(1, 9) NEWLINE", "a.py": "print(input())"}
    work.save(files, {"p/data/secret/1.in": "10\n", "p/data/secret/1.ans": "10\n"})
    assert "is illegal: the validator p/input_validators/v.ctd" in work.refusal("check", "a.py", "--problem", "p")
