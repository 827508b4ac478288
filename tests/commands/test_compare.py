import sys

from tests.support import EXAMPLES, need, rows, save, yutcheck


def test_solvers_and_programs_side_by_side(tmp_path):
    need("g++")
    page, broken = tmp_path / "c.html", save(tmp_path / "broken.c", "?")
    paths = EXAMPLES / "right.cpp", broken, f"{EXAMPLES}/stuck_on_40.py:solve"
    words = ("compare", *paths, "--examples", 12, "--growth-seconds", 0.3, "--diagnose-seconds", 0, "--html", page)
    *ours, program, unbuilt, wrong = rows(*words, code=1)
    timings = [row["timing"] for row in (*ours, program)]

    assert [row["name"] for row in ours] == ["graph", "lanes", "z3", "dp"]
    ranks = [timing["rank"] for timing in sorted(timings, key=lambda t: t["median"])]
    assert ranks == sorted(ranks)
    assert min(t["ratio"] for t in timings) == 1
    for timing in (*timings, wrong["timing"]):
        assert 0 < timing["median"] <= timing["p95"] <= timing["worst"]
        assert len(timing["samples"]) == 12
    for timing in timings[:4]:
        assert timing["work"] > 0
        assert [point["length"] for point in timing["growth"]][:2] == [1, 2]
    assert [t["includes_startup"] for t in timings] == [False] * 4 + [True]
    assert timings[2]["peak_memory"] > timings[3]["peak_memory"] > 0
    if sys.platform == "linux":
        assert 0 < program["timing"]["peak_memory"] < 8 * 2**20
    assert (wrong["verdict"], wrong["timing"]["rank"], wrong["timing"]["ratio"]) == ("WA", None, None)
    assert (unbuilt["verdict"], unbuilt["timing"]) == ("CE", None)
    assert "<svg" in page.read_text()


def test_the_table_marks_a_wrong_solver():
    words = (
        "compare",
        "--solvers",
        "lanes-published,dp",
        "--examples",
        10,
        "--growth-seconds",
        0,
        "--diagnose-seconds",
        0,
    )
    lines = yutcheck(*words).stdout.splitlines()
    assert [line.split()[:2] for line in lines[3:6]] == [["rank", "subject"], ["1", "dp"], ["WA", "lanes-published"]]
    assert "unranked" in lines[5]


def test_the_time_limit_holds_for_z3_too():
    (row,) = rows("compare", "--solvers", "z3", "--examples", 1, "--time-limit", 1e-6, "--growth-seconds", 0, code=3)
    assert row["verdict"] == "UNKNOWN"
