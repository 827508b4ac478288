"""The line that went wrong."""

from contextlib import closing

import pytest

from tests.building import java_printing
from tests.support import need
from yutcheck.programs.locate.line import locate
from yutcheck.programs.locate.sanitizer import Sanitizer

# The input chooses the fault, so one build serves them all. Fault 0 only leaks.
FAULTS = """#include <cassert>
#include <cstdio>
#include <vector>
#include "../lib/debug.h"
int deep(int n) { volatile int kept = n; if (n) deep(n - 1); return kept; }
int main() {
    int n; scanf("%d", &n); std::vector<int> v(2); int* p = new int[2];
    if (n == 1) printf("%d", 2147483647 + n);
    if (n == 2) printf("%d", v[n]);
    if (n == 3) printf("%d", p[n]);
    if (n == 4) printf("%d", v.at(n));
    assert(n != 5);
    if (n == 6) printf("%d", divide(n, n - 6));
    if (n == 7) printf("%d", *(int* volatile)0);
    if (n > 7) deep(n);
}
"""
PLACES = {
    0: None,
    1: ("p/내 답.cpp", 8, "signed integer overflow"),
    2: ("p/내 답.cpp", 9, "index out of range"),
    3: ("p/내 답.cpp", 10, "heap buffer overflow"),
    4: ("p/내 답.cpp", 11, "uncaught std::out_of_range"),
    5: ("p/내 답.cpp", 12, "assertion failed: n != 5"),
    6: ("lib/debug.h", 2, "division by zero"),
    7: ("p/내 답.cpp", 14, "null pointer dereference"),
    # This depth fits the real program's stack, but not the sanitized one's.
    600_000: None,
    2_000_000_000: ("p/내 답.cpp", 5, "stack overflow"),
}


@pytest.mark.parametrize("cxx", ["g++", "clang++"])
def test_sanitizers(desk, cxx):
    need(cxx)
    desk.save({"lib/debug.h": "\nint divide(int a, int b) { return a / b; }"})
    source = desk.source("p/내 답.cpp", FAULTS, cxx=cxx, memory_limit=48)
    program, _ = desk.run(source, b"0")
    found = {n: locate(source, program, b"%d" % n, b"") for n in PLACES}
    assert {n: at and (at.file, at.line, at.reason.partition(": vector")[0]) for n, at in found.items()} == PLACES


def test_c_that_reads_a_file_under_the_usual_large_stack(desk):
    text = '#include <stdio.h>\nint a[5], n;\nint main() { fscanf(fopen("in", "r"), "%d", &n);\n return a[n]; }'
    found = desk.place("a.c", text, b"5", input_files=("in",), cflags="-static", memory_limit=2048)
    assert found == ("a.c", 4, "index 5 out of bounds for type 'int [5]'")


def test_a_compiler_without_sanitizers_gives_no_line(desk, monkeypatch):
    desk.shim(monkeypatch, "gcc", 'case "$*" in *-fsanitize*) exit 1;; esac; exec "$REAL" "$@"')
    assert desk.place("a.c", "int main() { return *(volatile int*)0; }") is None


@pytest.mark.parametrize(
    ("name", "text", "line", "reason"),
    [
        ("p/a b.py", "import random\ndef f():\n    random.choice([])\nf()", 3, "IndexError: Cannot choose"),
        ("a.py", "try: 1 / 0\nexcept Exception:\n    raise ValueError('a\\x1b\\nb')", 3, r"ValueError: a\x1b"),
        ("p/a b.java", java_printing('Integer.parseInt("x")'), 3, "java.lang.NumberFormatException: For input"),
        ("a.java", java_printing("B.n", "class B { static int z, n = 1 / z; }"), 1, "java.lang.ArithmeticException"),
        ("a.java", java_printing("B.f()", "class B { static int f() { return f(); } }"), 1, "java.lang.StackOverflow"),
        ("p/a b.js", "function f(a) {\n return a.b.c }\nf({})", 2, "TypeError: Cannot read"),
        ("p/a b.mjs", "\nBigInt('x')", 2, "SyntaxError: Cannot convert"),
        ("p/a b.rs", 'fn main() {\n "x".parse::<i32>().unwrap(); }', 2, "called `Result::unwrap()`"),
        ("a.go", 'package main\nfunc main() {\n panic("no") }', 3, "no"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_tracebacks(desk, name, text, line, reason):
    # To unwind a full stack, Java may take five times its size. With a larger one, that can be an `MLE`.
    found = desk.place(name, text, memory_limit=12 if "Overflow" in reason else 24)
    assert (found[:2], found[2][: len(reason)]) == ((name, line), reason)


def test_a_traceback_names_a_neighbour_and_no_scratch_copy(desk):
    desk.save({"p/lib.py": "def f():\n    return 1 / 0", "p/a.py": "import lib\nlib.f()"})
    assert desk.place("p/a.py") == ("p/lib.py", 2, "ZeroDivisionError: division by zero")
    stderr = desk.run(desk.source("p/a.py"))[1].stderr.decode()
    assert 'File "p/a.py", line 2' in stderr and desk.scratch not in stderr
    assert desk.place("p/a.py", "raise SystemExit(3)") is None


SUMS = """#include <cstdio>
#include <string>
struct Mod { long long v = 0; Mod& operator+=(Mod o) { v += o.v; return *this; } };
int main() {
    long long x, wide = 0; int hash = 1 << 30, sum = 0; std::string s = "+="; Mod m; char* p = &s[0];
    scanf("%lld", &x); s += "+="; s += '"'; wide += x; m += Mod(); p += 1LL; // +=
    hash += 1LL << 30;
    for (int i = 0; i < 2; i++) sum += x;
    return s != "+=+=\\"" || wide != x;
}
"""


@pytest.mark.parametrize(
    ("cxx", "extra"), [("g++", ""), ("clang++", ""), ("g++", "struct { int b : 3; } f; void g() { f.b += 1LL; }")]
)
def test_a_long_sum_that_is_cut_to_an_int(desk, cxx, extra):
    need(cxx)
    source = desk.source("a.cpp", SUMS + extra, cxx=cxx)
    with closing(Sanitizer(source, desk.run(source, b"0")[0])) as sanitizer:
        lines = [
            [report.location.line for report in sanitizer.reports(b"%d" % x) if report.wraps]
            for x in (2**30 - 1, 2**30)
        ]
    assert lines == ([[], []] if extra else [[7], [7, 8]])
