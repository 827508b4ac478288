"""What `check` adds after a finding: an edit that repairs the program, and a folder's groups."""

import json
import signal

import pytest

from tests.support import EXAMPLES, descendants, need, started, wait_for, yutcheck

SPEC = {"spec.txt": "n\nwhere\n1 <= n <= 10^6", "right.py": "n = int(input())\nprint(n // 2 if n < 100 else n)"}
HINTS = "--diagnose-seconds", 250, "--examples", 300
JAVA = """public class Main { public static void main(String[] a) {
    int n = new java.util.Scanner(System.in).nextInt();
    System.out.println(n < 100 ? n / 2 : n + 1);
} }"""
C = r"""#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", n < 100 ? n * 2 : n);
}"""


def repair(work, text, *words, name="wrong.py"):
    work.save(SPEC | {name: text})
    (row,) = work.rows("check", name, "--reference", "right.py", *HINTS, *words, code=1)
    assert (work.folder / name).read_text() == text
    return row["repair"] and row["repair"]["edit"]["after"]


@pytest.mark.parametrize(("name", "text", "after"), [("Main.java", JAVA, "n / 2 : n);"), ("wrong.c", C, "n / 2 : n);")])
def test_one_edit_is_found(work, name, text, after):
    need("gcc", "javac")
    assert repair(work, text, "--spec", "spec.txt", name=name).endswith(after)


def test_an_edit_that_mends_one_of_two_mistakes_is_not_offered(work):
    assert repair(work, "n = int(input())\nprint(n * 2 if n < 100 else n + (n > 5000))", "--spec", "spec.txt") is None


def test_an_edit_that_a_new_search_cannot_tell_from_the_mistake_is_not_offered(work):
    work.save({"t/1.in": "31415\n"})
    rare = "n = int(input())\nprint(n // 2 if n < 100 else n + (n == 31410 + 5))"
    assert repair(work, rare, "--spec", "spec.txt", "--corpus", "t") is None
    assert repair(work, rare.replace("n == 31410 + 5", "n > 0"), "--corpus", "t") is None


def test_an_edit_must_pass_the_largest_inputs(work):
    spec = "n\na[n]\nwhere\n1 <= n <= 50000\n1 <= a <= 9"
    text = "input()\na = list(map(int, input().split()))\nprint(min(a[:40000]) + len(a[:40000]))"
    work.save({"list.txt": spec, "max.py": "n = int(input())\nprint(max(map(int, input().split())) + n)"})
    words = "--spec", "list.txt", "--reference", "max.py", "--where", "n <= 5 or n > 45000"
    assert repair(work, text, *words, "--large-seconds", 1) is None


def test_a_folder_of_functions_is_grouped_and_each_group_gets_its_edit(work):
    bodies = {"a": "n if n > 9 else 0", "b": "0 if n <= 9 else n", "c": "n * n", "d": "n * (n >= 9)"}
    work.save({f"class/{name}.py": f"def f(n: int):\n    return {body}\n" for name, body in bodies.items()})
    work.save({"right.py": "def f(n: int):\n    return n if n >= 9 else 0\n"})
    done = work.run("check", "class/:f", "--reference", "right.py:f", *HINTS, "--json", code=1)
    report = json.loads(done.stdout)
    assert [each["verdict"] for each in report["subjects"]] == ["WA", "WA", "WA", "AC"]
    edge, square = report["mistakes"]
    assert (edge["names"], edge["input"], edge["failed"]) == (["class/a.py:f", "class/b.py:f"], "n=9", 1)
    assert edge["repair"]["edit"]["after"] == "return n if n >= 9 else 0"
    assert (square["names"], square["others"], square["repair"]) == (["class/c.py:f"], 0, None)


def test_the_finding_is_out_before_the_search_for_an_edit_which_ctrl_c_ends():
    need("g++")
    words = "fast.cpp", "--reference", "brute.py", "--spec", "spec.txt", "--diagnose-seconds", 250
    with started("check", *words, cwd=EXAMPLES / "lis") as process:
        assert any("1 failed" in line for line in process.stdout)
        wait_for(lambda: descendants(process))
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stdout.read()) == (1, "")


def test_no_mutant_runs_where_nothing_would_stop_its_side_effects(work):
    work.save({"old.py": "def f(n: int): return n + 1", "new.py": "def f(n: int): return n - 1"})
    words = "check", "new.py:f", "--reference", "old.py:f", *HINTS
    assert "it passed" not in yutcheck(*words, "--side-effects", cwd=work.folder).stdout


def test_programs_that_hang_on_one_input_are_told_apart_by_the_others(work):
    hang = "n = int(input())\nwhile n == 1: pass\nprint({})"
    work.save(
        {
            "s/a.py": hang.format("n"),
            "s/b.py": hang.format(0),
            "r.py": "print(input())",
            "spec.txt": "n\nwhere\n1 <= n <= 9",
        }
    )
    words = "check", "s", "--reference", "r.py", "--spec", "spec.txt", "--time-limit", 1, "--shrink-seconds", 0
    report = json.loads(work.run(*words, "--diagnose-seconds", 0.01, "--examples", 50, "--json", code=1).stdout)
    assert sorted(each["failed"] for each in report["mistakes"]) == [1, 9]
