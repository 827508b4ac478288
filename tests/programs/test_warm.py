"""Each program is run warm and cold. Where a host can hold it, the host's own result must be the cold one."""

import platform
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from tests.support import need, save
from yutcheck.programs.execute.records import MB, Limits, Program, Run, Start
from yutcheck.programs.hosts.runtimes import RUNTIMES
from yutcheck.programs.hosts.schedule import FIRST_COLD_RUNS, Schedule
from yutcheck.programs.run.runner import Runner

LIMITS = Limits(5, 256, slack_mb=128)


@pytest.fixture
def unchecked(monkeypatch):
    """No run is cold unless it is asked for, so nothing covers for the host. Nor does a busy machine end warm runs."""
    monkeypatch.setattr(Schedule, "should_run_warm", lambda self: True)
    monkeypatch.setattr(Schedule, "is_near_limit", lambda self, run, limits: False)


def outcome(run):
    failure = run.failure()
    return (failure[0], None) if failure else ("AC", run.stdout.decode().strip())


def expect(program, verdict, output, *, warm=True):
    """The same result cold and warm, also in a host that has run the program before, and on a shorter input."""
    with closing(Runner(program)) as runner:
        options = {"args": ["a b", "", "윷"]}
        if verdict == "AC":
            runner.run(b"1000 2000\n", **options)
        runs = [runner.run(b"3 4\n", start=start, **options) for start in (Start.QUICKEST, Start.NEW_PROCESS)]
        assert [outcome(run) for run in runs] == [(verdict, output)] * 2, runs
        assert [run.warm for run in runs] == [warm, False]


def python(folder, text, limits=LIMITS, interpreter=sys.executable, **fields):
    argv = (interpreter, "-W", "ignore", str(save(folder / "main.py", text)))
    return Program(argv, limits, str(folder), warm="python", **fields)


THREAD = "import threading, time\ndef f():\n    {}\nthreading.Thread(target=f).start()"
DIVE = "def f(n):\n    return n and f(n - 1)\nprint(f({}))"
PYTHON = {
    "input": ("print(input())", "AC", "3 4"),
    "buffer": ("import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())", "AC", "3 4"),
    "open(0)": ("print(*open(0))", "AC", "3 4"),
    "os.read": ("import os; os.write(1, os.read(0, os.fstat(0).st_size))", "AC", "3 4"),
    "/dev/stdin": ("print(open('/dev/stdin').read())", "AC", "3 4"),
    "arguments": ("import sys; print(sys.argv[1:], sys.argv[0] == __file__)", "AC", "['a b', '', '윷'] True"),
    "state": ("import math; math.n = getattr(math, 'n', 0) + 1; print(math.n)", "AC", "1"),
    "main": ("import __main__; x = 5; print(__name__, __main__.x)", "AC", "__main__ 5"),
    "exit": ("print(1); exit(); print(2)", "AC", "1"),
    "exit 3": ("import sys; print(1); sys.exit(3)", "RE", None),
    "exit 0.0": ("import sys; sys.exit(0.0)", "RE", None),
    "os._exit": ("import os; print('lost'); os._exit(0)", "AC", ""),
    "atexit": ("import atexit; atexit.register(print, 2); print(1)", "AC", "1\n2"),
    "unflushed file": ("out = open(1, 'w'); out.write('late')", "AC", "late"),
    "replaced stdout": ("import sys; sys.stdout = open(1, 'w'); print('late')", "AC", "late"),
    "closed stdout": ("import sys; print(1); sys.stdout.close()", "AC", "1"),
    "finalizer": ("class A:\n    def __del__(self): print('freed')\na = A()", "AC", "freed"),
    "generator": ("def g():\n    try: yield\n    finally: print('closed')\nx = g(); next(x)", "AC", "closed"),
    "thread": (THREAD.format("time.sleep(0.05); print('late')"), "AC", "late"),
    "thread throws": (THREAD.format("1 / 0"), "RE", None),
    "thread runs out": (THREAD.format("bytes(1 << 60)"), "MLE", None),
    "caught": (THREAD.format("import traceback\n    try: 1 / 0\n    except: traceback.print_exc()"), "AC", ""),
    "deepest": (DIVE.format(998), "AC", "0"),
    "too deep": (DIVE.format(999), "RE", None),
    "raised limit": ("import sys; sys.setrecursionlimit(5000)\n" + DIVE.format(4998), "AC", "0"),
    "submodule": ("import xml\nif not input(): import xml.dom\nxml.dom", "RE", None),
    "untaken import": ("import json\nif not input(): import json.tool\njson.tool", "RE", None),
    "flood": ("while True: print('x' * 9999)", "OLE", None),
    "hog": ("x = b'x' * (400 << 20)", "MLE", None),
}


@pytest.mark.parametrize("name", PYTHON)
def test_python(tmp_path, unchecked, name):
    text, verdict, output = PYTHON[name]
    expect(python(tmp_path, text), verdict, output)


@pytest.mark.parametrize("text", ["while True: pass", "import time; time.sleep(99)"])
def test_python_out_of_time(tmp_path, unchecked, text):
    with closing(Runner(python(tmp_path, text, Limits(0.2, 256)))) as runner:
        run = runner.run(b"")
        assert (outcome(run), run.warm) == (("TLE", None), True)


@pytest.mark.parametrize("name", ["open(0)", "state", "atexit", "thread", "thread throws"])
def test_pypy(tmp_path, unchecked, name):
    need("pypy3")
    text, verdict, output = PYTHON[name]
    expect(python(tmp_path, text, interpreter=shutil.which("pypy3")), verdict, output)


def test_python_that_a_host_cannot_hold_runs_cold(tmp_path, unchecked):
    expect(python(tmp_path, "import os\nif os.fork(): os.wait(); print(1)"), "AC", "1", warm=False)
    save(tmp_path / "queue.py", "print(input())")
    expect(python(tmp_path, "import queue"), "AC", "3 4", warm=False)


def test_the_script_sees_the_same_surroundings(tmp_path, unchecked):
    text = "import sys, os; print(sys.path, sorted(globals()), os.getcwd(), sorted(os.listdir('/dev/fd')))"
    with closing(Runner(python(tmp_path, text, environment=(("PYTHONPATH", str(tmp_path / "lib")),)))) as runner:
        warm, cold = runner.run(b""), runner.run(b"", start=Start.NEW_PROCESS)
    assert (warm.warm, warm.stdout) == (True, cold.stdout)


def test_hashes_and_random_numbers_vary(tmp_path, unchecked):
    text = "import random; print(hash('yut'), random.random())"
    with closing(Runner(python(tmp_path, text))) as runner:
        runs = [runner.run(b"") for _ in range(20)]
    hashes, numbers = map(set, zip(*(run.stdout.split() for run in runs), strict=True))
    assert (all(run.warm for run in runs), len(hashes), len(numbers)) == (True, 4, 20)


def test_a_run_near_a_limit_is_repeated_cold(tmp_path, monkeypatch):
    monkeypatch.setattr(Schedule, "should_run_warm", lambda self: True)
    text = "import time\nx = b'x' * (int(input()) << 20)\nend = float(input())\nwhile time.process_time() < end: pass"
    monkeypatch.setitem(RUNTIMES, "python", replace(RUNTIMES["python"], time_margin=10))
    with closing(Runner(python(tmp_path, text, Limits(2, 100)))) as runner:
        runs = [runner.run(stdin) for stdin in (b"1\n0", b"70\n0", b"1\n0.25", b"1\n0")]
        assert [(run.failure(), run.warm) for run in runs] == [(None, warm) for warm in (True, False, False, True)]


def test_warm_runs_pause_while_their_repeats_cost_more_than_they_save():
    schedule, slow = Schedule(RUNTIMES["python"]), Run(0, b"", b"", 1.2, 0)
    assert [schedule.should_run_warm() for _ in range(FIRST_COLD_RUNS + 1)] == [False] * FIRST_COLD_RUNS + [True]
    schedule.charge(replace(slow, warm=True, near_limit=True))
    wanted = []
    for _ in range(6):
        wanted.append(schedule.should_run_warm())
        schedule.charge(slow)
    assert wanted == [False] * 4 + [True] * 2


def test_no_run_finds_what_an_earlier_one_wrote(tmp_path, unchecked):
    text = "import os\nprint(os.listdir())\nos.makedirs('a/b')\nopen('a/b/c', 'x')\nos.symlink('a', 'link')"
    with closing(Runner(python(tmp_path, text))) as runner:
        runs = [runner.run(b"", start=start) for start in (*Start, *Start)]
    assert {(run.stdout, run.status, run.wrote) for run in runs} == {(b"[]\n", 0, ("a", "a/b", "a/b/c", "link"))}


PRELUDE = """import atexit, random, sys
def start():
    random.randint = lambda low, high: int(sys.argv[1])
    atexit.register(print, "end")
"""


def test_a_prelude_runs_first_and_shows_in_no_traceback(tmp_path, unchecked):
    prelude = (("ours.prelude", str(save(tmp_path / "ours" / "prelude.py", PRELUDE))),)
    text = "from random import randint\nprint(12 // randint(1, 6))"
    program = python(tmp_path, text, prelude=prelude, renames=((str(tmp_path / "main.py"), "gen.py"),))
    with closing(Runner(program)) as runner:
        runs = [
            runner.run(b"", args=["3"]),
            *(runner.run(b"", args=["4"], start=start) for start in (Start.QUICKEST, Start.NEW_PROCESS)),
        ]
        assert [(run.stdout, run.warm) for run in runs] == [(b"4\nend\n", 1), (b"3\nend\n", 1), (b"3\nend\n", 0)]
        crash = runner.run(b"", args=["0"])
    assert (crash.status, crash.stderr.count(b'File "'), b'File "gen.py", line 2' in crash.stderr) == (1, 1, True)


READ = "System.out.println(new BufferedReader(new InputStreamReader({})).readLine());"
IN_THREAD = "new Thread(() -> {{ {} }}).start();"
DIRECT = "PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out)); out.print(1);"
# The body of `main`, its result, and whether a host may hold it.
JAVA = {
    "Reads": ("try (Scanner in = new Scanner(System.in)) { System.out.print(in.nextInt()); }", "AC", "3", True),
    "Descriptor": (READ.format("new FileInputStream(FileDescriptor.in)"), "AC", "3 4", True),
    "Device": (READ.format('new FileInputStream("/dev/stdin")'), "AC", "3 4", True),
    "Arguments": ("System.out.print(Arrays.toString(args) + ++count);", "AC", "[a b, , 윷]1", True),
    "Closes": ("System.out.print(1); System.out.close(); System.out.print(2);", "AC", "1", True),
    "ClosesDirectly": (DIRECT + "out.close(); System.out.print(2);", "AC", "1", True),
    "Unflushed": ("new PrintWriter(System.out).print(1); System.out.write('2');", "AC", "", True),
    "Exits": ("try { System.out.print(1); System.exit(0); } finally { System.out.print(2); }", "AC", "1", True),
    "ExitsUnflushed": (DIRECT + "try { System.exit(0); } finally { out.flush(); }", "AC", "", False),
    "ExitsInThread": (IN_THREAD.format("System.exit(0);") + "Thread.sleep(99999);", "AC", "", True),
    "ExitsWith3": ("System.exit(3);", "RE", None, True),
    "Halts": ("System.out.print(1); Runtime.getRuntime().halt(0);", "AC", "1", False),
    "Property": ('System.out.print(System.setProperty("seen", "yes"));', "AC", "null", False),
    "Late": (IN_THREAD.format("LockSupport.parkNanos(50000000); System.out.print(1);"), "AC", "1", True),
    "ThreadThrows": (IN_THREAD.format("deep(-1);"), "RE", None, True),
    "ThreadRunsOut": (IN_THREAD.format("long[] all = new long[1 << 30];"), "MLE", None, True),
    "Caught": (IN_THREAD.format("new OutOfMemoryError().printStackTrace();"), "AC", "", True),
    "Deep": ("System.out.print(deep(100000));", "AC", "0", True),
    "Floods": ('for (;;) System.out.print("x".repeat(9999));', "OLE", None, True),
    "Spins": ("for (;;);", "TLE", None, True),
    "Hogs": ("long[] all = new long[50 << 20]; Thread.sleep(100);", "MLE", None, True),
}
CLASS = """class {} {{
    static int count;
    static int deep(int n) {{ return n == 0 ? 0 : deep(n - 1); }}
    public static void main(String[] args) throws Exception {{ {} }}
}}"""


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    """Makes the program for one of the classes, which are compiled together and then each given a folder."""
    need("java", "javac")
    folder = tmp_path_factory.mktemp("java")
    imports = "import java.io.*; import java.util.*; import java.util.concurrent.locks.*;"
    source = save(folder / "All.java", imports + "".join(CLASS.format(name, case[0]) for name, case in JAVA.items()))
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", source], check=True)

    def program(name, limits=LIMITS):
        save(folder / name / f"{name}.class", (folder / f"{name}.class").read_bytes())
        flags = ("-Xmx1024m", "-Xss16m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Dfile.encoding=UTF-8")
        argv = (shutil.which("java"), *flags, "-cp", str(folder / name), name)
        return Program(argv, limits, str(folder), warm="jvm", cache=False)

    return program


@pytest.mark.parametrize("name", JAVA)
def test_java(java, unchecked, name):
    _, verdict, output, warm = JAVA[name]
    expect(java(name, Limits(0.4, 256) if verdict == "TLE" else LIMITS), verdict, output, warm=warm)


def test_a_jvm_keeps_no_threads_and_little_memory(java, unchecked):
    with closing(Runner(java("Exits"))) as runner:
        assert all(runner.run(b"").warm for _ in range(500))
        (host,) = (process for process in psutil.Process().children(recursive=True) if process.name() == "java")
        assert (host.num_threads() < 40, host.memory_info().rss < 128 * MB) == (True, True)
    assert not host.is_running()


NATIVE_SOURCE = r"""
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <thread>
#include <unistd.h>
struct Global { int n = getchar(); ~Global() { if (getenv("SAY")) std::cout << "freed"; } } global;
int count;
int deep(int n) { volatile char pad[200]; pad[0] = 0; return n ? deep(n - 1) + pad[0] : 0; }
int main(int argc, char **argv) {
    std::string name = getenv("CASE");
"""
NATIVE = {
    "constructor": ("putchar(global.n); std::cout << std::cin.rdbuf();", "AC", "3 4"),
    "device": ('putchar(fgetc(fopen("/dev/stdin", "r")));', "AC", "3"),
    "arguments": ('while (*++argv) printf("[%s]", *argv); printf("%d", argc);', "AC", "[a b][][윷]4"),
    "state": ('printf("%d %d", ++count, !getenv("LD_PRELOAD"));', "AC", "1 1"),
    "exit": ('setenv("SAY", "", 1); exit(0);', "AC", "freed"),
    "_exit": ('puts("lost"); _exit(0);', "AC", ""),
    "thread": ('std::thread([] { puts("1"); }).join();', "AC", "1"),
    "deep": ('printf("%d", deep(150000));', "AC", "0"),
    "stray": ('if (!fork()) { setsid(); sleep(99); } puts("1");', "AC", "1"),
    "returns 3": ("return 3;", "RE", None),
    "throws": ("throw 1;", "RE", None),
    "hog": ("for (;;) { char *volatile p = new char[1 << 20]; memset(p, 1, 1 << 20); }", "MLE", None),
}


@pytest.fixture(scope="module")
def native(tmp_path_factory):
    """One program holds every case, and its environment chooses."""
    need("g++", "cc")
    if platform.libc_ver()[0] != "glibc":
        pytest.skip("compiled programs run warm only with glibc")
    folder = tmp_path_factory.mktemp("native")
    cases = "".join(f'if (name == "{name}") {{ {case[0]} }}\n' for name, case in NATIVE.items())
    source = save(folder / "main.cpp", NATIVE_SOURCE + cases + "}")
    subprocess.run(["g++", "-pthread", source, "-o", folder / "main"], check=True)
    program = Program((str(folder / "main"),), Limits(5, 128), str(folder), warm="native", cache=False)
    return lambda name: replace(program, environment=(("CASE", name),))


@pytest.mark.parametrize("name", NATIVE)
def test_native(native, unchecked, name):
    expect(native(name), *NATIVE[name][1:])


def test_some_native_runs_stay_cold(native):
    with closing(Runner(native("state"))) as runner:
        assert [number for number in range(1, 70) if not runner.run(b"").warm] == [1, 2, 3, 64]


def test_a_program_that_is_not_linked_to_glibc_runs_cold(tmp_path, unchecked):
    script = save(tmp_path / "main", "#!/bin/sh\ncat")
    script.chmod(0o755)
    expect(Program((str(script),), LIMITS, str(tmp_path), warm="native"), "AC", "3 4", warm=False)


@pytest.mark.parametrize(("cache", "place", "kept"), [(True, "cache", 1), (False, "cache", 0), (True, "file/no", 0)])
def test_a_compiled_host_is_cached_but_needs_no_cache(native, unchecked, tmp_path, monkeypatch, cache, place, kept):
    save(tmp_path / "file", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / place))
    expect(replace(native("state"), scratch=str(tmp_path), cache=cache), "AC", "1 1")
    assert len(list(tmp_path.glob("cache/**/host.so"))) == kept
