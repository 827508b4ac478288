import json
import signal
import xml.etree.ElementTree as ET

import psutil
import pytest

from tests.support import alive, descendants, need, rows, save, snapshot, started, wait_for, yutcheck

ONE = ("--rolls", "1234123412")
HEADERS = "".join(f"#include <{name}.h>\n" for name in ("stdio", "stdlib", "string", "unistd"))


def c(body, before=""):
    return f"{HEADERS}{before}\nint main(void) {{ {body}; }}"


def java(body):
    return f"class Main {{ public static void main(String[] a) {{ {body} }} }}"


DEEP = "int deep(int n) { volatile char pad[200]; pad[0] = 0; return n ? deep(n - 1) + pad[0] : 190; }"
# A file, its text, its verdict, and something that the report must say.
PROGRAMS = [
    ("right.c", c('puts("190")'), "AC", "no difference in 1 input"),
    ("deep.c", c('printf("%d", deep(150000))', DEEP), "AC", ""),
    ("nap.c", c('usleep(1200000); puts("190")'), "AC", ""),
    ("wrong.c", c('puts("189")'), "WA", "expected 190, got 189"),
    ("debug.c", c('puts("depth 3"); puts("190")'), "WA", "the last line, 190, is right"),
    ("silent.c", c(""), "WA", "no output"),
    ("\x1b[31m[bold]<&\udcff.c", c(r'puts("\xff\x1b[2J[/red]]]>\x01")'), "WA", r"\xff\x1b[2J[/red]]]>\x01"),
    ("loop.c", c("for (;;)"), "TLE", "CPU time"),
    ("sleep.c", c("sleep(999)"), "TLE", "asleep"),
    ("hog.c", c("for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }"), "MLE", "64 MB"),
    ("flood.c", c('for (;;) puts("190")'), "OLE", "standard output"),
    ("flood2.c", c("static char b[9999]; for (;;) write(2, b, sizeof b)"), "OLE", "standard error"),
    ("crash.c", c("*(volatile int *)0 = 1"), "RE", "SIGSEGV"),
    ("exit.c", c('puts("190"); fputs("last words", stderr); return 3'), "RE", "| last words"),
    ("broken.c", "int main( {", "CE", "error"),
]


def test_each_verdict_in_the_terminal_in_json_and_in_junit(tmp_path):
    need("gcc")
    folder, scratch, junit = tmp_path / "in", tmp_path / "scratch", tmp_path / "report.xml"
    scratch.mkdir()
    programs = sorted(PROGRAMS)
    for name, text, _, _ in programs:
        save(folder / name, text)
    before, verdicts = snapshot(folder), [program[2] for program in programs]
    words = ("check", folder, *ONE, "--time-limit", 0.8, "--memory-limit", 64, "--diagnose-seconds", 0)

    done = yutcheck(*words, "--junit", junit, env={"TMPDIR": str(scratch)})
    assert done.returncode == 1
    for line, (_, _, verdict, evidence) in zip(done.stdout.splitlines(), programs, strict=False):
        assert f"  {verdict} " in line
        assert evidence in done.stdout
    assert done.stdout.replace("\n", "").isprintable()
    cases = ET.parse(junit).findall(".//testcase")
    assert ["AC" if case.find("failure") is None else case.find("failure").get("type") for case in cases] == verdicts
    assert (snapshot(folder), snapshot(scratch)) == (before, {})

    sleepers = ("nap.c", "sleep.c")  # They take long, and have the verdicts of others.
    found = rows(*words, *(f"--exclude={name}" for name in sleepers), code=1)
    assert [row["verdict"] for row in found] == [verdict for name, _, verdict, _ in programs if name not in sleepers]
    json.dumps(found, ensure_ascii=False).encode()
    got = {row["name"].rpartition("/")[2]: row["counterexample"]["got"] for row in found if row["counterexample"]}
    assert (got["wrong.c"], got["silent.c"], got["crash.c"]) == (189, None, None)


@pytest.mark.parametrize(
    ("tool", "suffix", "hog", "deep"),
    [
        (
            "javac",
            ".java",
            java("var all = new java.util.ArrayList<int[]>(); for (;;) all.add(new int[1 << 20]);"),
            java("System.out.println(f(300000)); } static int f(int n) { return n == 0 ? 190 : f(n - 1);"),
        ),
        (
            "node",
            ".js",
            "const all = []; for (;;) all.push(new Array(1e6).fill(1.5));",
            "const f = (n) => (n ? f(n - 1) : 190); console.log(f(300000));",
        ),
    ],
    ids=["Java", "JavaScript"],
)
def test_runtimes_with_a_heap_and_a_stack_of_their_own(tmp_path, tool, suffix, hog, deep):
    need(tool)
    paths = save(tmp_path / f"hog{suffix}", hog), save(tmp_path / f"deep{suffix}", deep)
    assert [row["verdict"] for row in rows("check", *paths, *ONE, "--memory-limit", 96, code=1)] == ["MLE", "AC"]


def test_a_function_that_hangs_exits_or_returns_nonsense(tmp_path):
    text = "import os\ndef hangs(r):\n    while 1: pass\ndef exits(r): os._exit(0)\n"
    text += "def text(r): return '190'\ndef good(r): return 190"
    names = [f"{save(tmp_path / 'f.py', text)}:{name}" for name in ("hangs", "exits", "text", "good")]
    assert [row["verdict"] for row in rows("check", *names, *ONE, "--time-limit", 0.5, code=1)] == [
        "TLE",
        "RE",
        "WA",
        "AC",
    ]


def test_a_program_that_answers_differently_is_unstable(tmp_path):
    need("gcc")
    (row,) = rows("check", save(tmp_path / "a.c", c('printf("%d", 1000 + getpid())')), code=1)
    assert (row["verdict"], row["unstable"], row["diagnosis"]) == ("WA", True, [])


def test_shrinking_keeps_the_verdict(tmp_path):
    body = "def f(r):\n    if r[0] == 5: raise KeyError\n    return 190 if r[:2] == [1, 2] else 1"
    corpus = save(tmp_path / "corpus", "5432154321")
    (row,) = rows("check", f"{save(tmp_path / 'a.py', body)}:f", "--corpus", corpus, code=1)
    assert (row["verdict"], row["counterexample"]["rolls"]) == ("RE", [5] + [1] * 9)


@pytest.mark.parametrize("ending", ['puts("190")', "for (;;)"])
def test_a_child_that_leaves_its_group_and_outlives_its_parent_is_ended(tmp_path, ending):
    need("gcc")
    pids = tmp_path / "pids"
    note = f'FILE *f = fopen("{pids}", "a"); fprintf(f, "%d ", child); fclose(f)'
    path = save(
        tmp_path / "a.c",
        c(f"int child = fork(); if (!child) {{ setsid(); sleep(999); }} usleep(50000); {note}; {ending}"),
    )
    rows("check", path, *ONE, "--time-limit", 0.3, code=int("for" in ending))
    assert {psutil.pid_exists(int(pid)) for pid in pids.read_text().split()} == {False}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_no_process(tmp_path, number):
    need("gcc")
    path, scratch = save(tmp_path / "a.c", c("fork(); sleep(999)")), tmp_path / "scratch"
    scratch.mkdir()

    def sleepers():
        try:
            return sum(child.name() == "main" for child in descendants(process)) == 2
        except psutil.NoSuchProcess:
            return False

    with started("check", path, "--time-limit", 100, env={"TMPDIR": str(scratch)}) as process:
        wait_for(sleepers)
        family = descendants(process)
        process.send_signal(number)
        assert "Traceback" not in process.communicate(timeout=30)[1]
    if number == signal.SIGKILL:
        wait_for(lambda: not any(map(alive, family)))
    else:
        assert (process.returncode, any(map(alive, family)), snapshot(scratch)) == (130, False, {})


def test_ctrl_c_keeps_the_findings_so_far(tmp_path):
    need("gcc")
    mark, corpus, junit = tmp_path / "mark", tmp_path / "corpus.txt", tmp_path / "report.xml"
    save(tmp_path / "a.c", c('puts("189")'))
    save(tmp_path / "b.c", c(f'fopen("{mark}", "w"); sleep(999)'))
    with started("check", tmp_path, *ONE, "--time-limit", 100, "--corpus", corpus, "--junit", junit, "--json") as run:
        wait_for(mark.exists)
        run.send_signal(signal.SIGINT)
        found = json.loads(run.communicate(timeout=30)[0])["subjects"]
    assert (run.returncode, [row["verdict"] for row in found]) == (130, ["WA", "UNKNOWN"])
    assert ("1 2 3 4 1 2 3 4 1 2" in corpus.read_text(), len(ET.parse(junit).findall(".//testcase"))) == (True, 2)
