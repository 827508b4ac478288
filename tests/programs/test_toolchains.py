"""Standards, flags, compile errors, and tools that are broken."""

import pickle
import re
import shutil

import pytest

from tests.building import c_printing, java_printing
from tests.support import need
from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.programs.build.program import build
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.locate.line import locate

COMPILERS = pytest.mark.parametrize(("cc", "cxx"), [("gcc", "g++"), ("clang", "clang++")])


@COMPILERS
def test_the_judges_standard_comes_first_and_others_work(desk, cc, cxx):
    need(cc, cxx)
    assert desk.output("a.C", c_printing("__cplusplus"), cxx=cxx) == "201703"
    assert desk.output("a.cpp", c_printing("std::popcount(7u)", "#include <bit>"), cxx=cxx) == "3"
    clash = "#include <cstddef>\nusing namespace std;\nint byte = 4;"
    assert desk.output("a.cpp", c_printing("byte", clash), cxx=cxx) == "4"
    assert desk.output("a.c", c_printing("__STDC_VERSION__ + bool()", "bool() { return 0; }"), cc=cc) == "201112"


def test_options_win_over_variables_and_both_travel_with_the_source(desk, monkeypatch):
    desk.save({"my include/n.h": "#define N 5"})
    monkeypatch.setenv("CXXFLAGS", "-I 'my include' -DM=1 -std=c++11")
    text = c_printing("__cplusplus + N * M", "#include <n.h>")
    source = desk.source("a.cpp", text)
    monkeypatch.setenv("CPLUS_INCLUDE_PATH", "my include")
    assert desk.output("a.cpp", cxxflags="-DM=2") == "201713"
    monkeypatch.delenv("CXXFLAGS")
    assert desk.run(pickle.loads(pickle.dumps(source)))[1].stdout == b"201108"


def test_words_repeat_only_what_was_given(monkeypatch):
    monkeypatch.setenv("CC", "clang")
    assert ProgramOptions(cache=False, output_mb=9).words() == []
    options = ProgramOptions("pypy3", "cp949", ("a", "b"), 2.0, 64, cxx="c++", cflags="-O0 -g", cold=True)
    assert " ".join(options.words()) == (
        "--python pypy3 --encoding cp949 --time-limit 2 --memory-limit 64 --input-file a --input-file b "
        "--cxx c++ --cflags=-O0 -g --cold"
    )


@COMPILERS
def test_an_error_leads_whatever_else_the_compiler_says(desk, cc, cxx):
    need(cc, cxx)
    noise = "".join(f'#warning "{"no error: here " * 9}"\n' for _ in range(150))
    _, output, line = desk.error("dir/내 답.c", f"{noise}int main() {{ return nope; }}\n{noise}", cc=cc)
    assert (line, bool(re.match(r"dir/내 답\.c:151:\d+: error: .*nope", output))) == (151, True)

    desk.save({"lib/t.h": "template <class T> int size(T t) { return t.nope; }"})
    _, output, line = desk.error("a.cpp", "#include <t.h>\n\nint main() { size(1); }", cxx=cxx, cxxflags="-Ilib")
    assert (line, output.startswith("a.cpp:3: error: ")) == (3, True)

    _, output, line = desk.error("a.cpp", "#include <bit>\nint n = std::popcount(1u);\nint m = nope;", cxx=cxx)
    assert (line, "popcount" in output) == (3, False)


@pytest.mark.parametrize(
    ("name", "text", "python"),
    [
        ("x y.py", "\nprint(", None),
        ("x y.py", "if 1:\npass", "pypy3"),
        ("x y.js", "\nlet = = 1", None),
        ("x y.rs", "fn main() {\n nope; }", None),
        ("x y.java", "public class B {\n int a = nope; }", None),
        ("x y.go", "package main\nfunc main() { nope() }", None),
    ],
)
def test_an_error_names_the_users_file_and_line(desk, name, text, python):
    need(*filter(None, [python]))
    _, output, line = desk.error(name, text, python=python)
    assert (line, output.startswith(f"{name}:2:"), "yutcheck_" in output) == (2, True, False), output


def test_a_compile_error_crosses_to_the_parent_whole():
    assert pickle.loads(pickle.dumps(CompileError("a", "b", 3))).args == ("a", "b", 3)


def test_a_program_may_be_larger_than_a_file_that_it_may_write(desk):
    assert desk.output("a.c", c_printing("a[0]", "int a[68000000] = {1};")) == "1"
    shutil.rmtree(desk.scratch)


@pytest.mark.parametrize(
    ("tool", "name", "text", "body"),
    [
        ("g++", "a.cpp", c_printing(1), "echo no version is set >&2; exit 1"),
        ("gcc", "a.c", c_printing(1), '[ "$1" = --version ] || { echo no version is set; exit 1; }'),
        ("node", "a.js", "1", "echo no version is set >&2; exit 127"),
        ("java", "a.java", java_printing(1), "echo no version is set >&2; exit 1"),
        ("go", "a.go", "package main\nfunc main() {}", "echo no version is set >&2; exit 1"),
        ("pypy3", "a.py", "1", "echo no version is set >&2; exit 127"),
    ],
    ids=lambda value: value[:6],
)
def test_a_shim_that_fails_is_not_the_programs_fault(desk, monkeypatch, tool, name, text, body):
    desk.shim(monkeypatch, tool, body)
    with pytest.raises(UsageError, match=r"does not work.*no version is set"):
        desk.output(name, text, python="pypy3")


def test_a_java_that_is_older_than_javac(desk, monkeypatch):
    desk.shim(monkeypatch, "java", "echo '    java.class.version = 52.0' >&2")
    with pytest.raises(UsageError, match="is Java 8: put the bin folder"):
        desk.output("a.java", java_printing(1))


@pytest.mark.parametrize(
    ("before", "options", "message"),
    [
        ("", {"cxxflags": "-std=c++99"}, r"-std=c\+\+99 does not work"),
        ("", {"cxxflags": "'"}, "--cxxflags ': No closing quotation"),
        ("", {"cxx": "no-such-compiler"}, "check --cxx"),
        ("", {"cxx": "true"}, "wrote no program"),
        ('#include "testlib.h"', {}, "not on the include path"),
        ("#include <bits/stdc++.h>", {"cxxflags": "-nostdinc++ -Ibare"}, "brew install gcc"),
    ],
)
def test_what_is_missing_is_named(desk, before, options, message):
    desk.save({"bare/cstdio": ""})
    with pytest.raises(UsageError, match=message):
        desk.output("a.cpp", c_printing(1, before), **options)


def test_the_jvm_has_the_judges_heap_unless_a_limit_is_given(desk):
    assert desk.output("a.java", java_printing("Runtime.getRuntime().maxMemory() > 1800L << 20")) == "true"
    source = desk.source("a.java", java_printing("new byte[100 << 20].length"), memory_limit=64)
    assert desk.run(source)[1].failure()[0] is Verdict.MLE


def test_node_is_promised_no_more_stack_than_the_system_allows(desk, monkeypatch):
    monkeypatch.setattr("resource.getrlimit", lambda kind: (8 << 20, 8 << 20))
    assert "--stack-size=7168" in build(desk.source("a.js", "1"), desk.scratch).argv


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        (
            "두 배.kt",
            "package p\nfun main() {\n val n = readLine()!!.trim().toInt()\n println(2 * (1..n).last())\n}",
            "java.util.NoSuchElementException",
        ),
        (
            "두 배_test.go",
            'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n)\n fmt.Println(2 * n * n / n) }',
            "runtime error: integer divide by zero",
        ),
    ],
    ids=["Kotlin", "Go"],
)
def test_kotlin_and_go(desk, name, text, reason):
    source = desk.source(name, "\ufeff// 한글\r\n" + text.replace("\n", "\r\n"))
    assert desk.run(source, b"21\n")[1].stdout == b"42\n"
    program, run = desk.run(source, b"0\n")
    found = locate(source, program, b"0\n", run.stderr)
    assert (found.file, found.line, found.reason.startswith(reason)) == (name, 5, True)
