"""The build cache. A stale hit would be a false pass."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.building import c_printing
from tests.support import need, save
from yutcheck.programs.build.program import build
from yutcheck.programs.cache import build_cache
from yutcheck.programs.run.runner import Runner


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my cache"))
    return tmp_path / "my cache"


@pytest.fixture
def builds(desk, monkeypatch, tmp_path):
    """The compilers' command lines since the last look."""
    log = save(tmp_path / "log", "")
    for tool in ("gcc", "g++", "clang++"):
        desk.shim(monkeypatch, tool, f'[ "$1" = --version ] || echo "$@" >> "{log}"\nexec "$REAL" "$@"')

    def since():
        lines = log.read_text().splitlines()
        save(log, "")
        return lines

    return since


def test_the_same_content_is_built_once(desk, builds):
    assert desk.output("a.c", c_printing(1)) == desk.output("other/b.c", c_printing(1)) == "1"
    assert len(builds()) == 1
    assert (desk.output("a.c", cache=False), len(builds())) == ("1", 1)
    assert (desk.output("a.c", c_printing(2)), len(builds())) == ("2", 1)


def test_whatever_could_change_the_program_is_noticed(desk, builds, monkeypatch):
    maybe = "#if __has_include(<extra/e.h>)\n#define E 100\n#else\n#define E 0\n#endif"
    desk.save(
        {"a.c": c_printing("N + M + E", f'#include "lib/n.h"\n{maybe}'), "far/lib/n.h": '#include "m.h"\n#define N 1'}
    )
    desk.save({"far/m.h": "#define M 0"})
    monkeypatch.setenv("CPATH", "near:far")
    assert desk.output("a.c") == desk.output("a.c") == "1"
    assert len(builds()) == 1
    changes = [
        ({"far/m.h": "#define M 1"}, "2"),
        ({"far/lib/m.h": "#define M 2"}, "3"),
        ({"near/lib/n.h": "#define N 4\n#define M 0"}, "4"),
        ({"far/extra/e.h": ""}, "104"),
        ({"lib/n.h": "#define N 5\n#define M F"}, None),
    ]
    for files, output in changes:
        desk.save(files)
        assert output is None or desk.output("a.c") == output
    assert [desk.output("a.c", cflags=f"-DF={n}") for n in (1, 2)] == ["106", "107"]
    shutil.rmtree(desk.folder / "far/extra")
    assert desk.output("a.c", cflags="-DF=2") == "7"


def test_a_shim_that_switches_compilers(desk, monkeypatch):
    desk.shim(monkeypatch, "gcc", 'V=$(cat "$0.v"); [ "$1" = --version ] && echo $V || exec "$REAL" -DV=$V "$@"')
    for version in "12":
        desk.save({"bin/gcc.v": version})
        assert desk.output("a.c", c_printing("V")) == version


def test_a_file_named_in_the_flags(desk):
    for value in "12":
        desk.save({"n.c": f"int n = {value};"})
        assert desk.output("a.c", c_printing("n", "extern int n;"), cflags="n.c") == value


def test_a_header_that_is_saved_during_the_build(desk, monkeypatch):
    header = save(desk.folder / "inc/n.h", "#define N 1")
    desk.shim(monkeypatch, "gcc", f'"$REAL" "$@" && {{ [ "$1" = --version ] || echo "#define N 2" > "{header}"; }}')
    assert [desk.output("a.c", c_printing("N", "#include <n.h>"), cflags="-Iinc") for _ in "12"] == ["1", "2"]


@pytest.mark.parametrize("cxx", ["g++", "clang++"])
def test_the_whole_library_is_precompiled_once_and_never_stale(desk, builds, cxx):
    need(cxx)
    header = save(desk.folder / "inc/bits/stdc++.h", "#pragma once\n#ifndef N\n#define N 1\n#endif")

    def output(expression, before="/* a */ // b"):
        text = c_printing(expression, f"{before}\n#include <bits/stdc++.h>")
        printed, lines = desk.output("a.cpp", text, cxx=cxx, cxxflags="-Iinc"), builds()
        return printed, sum("c++-header" in line for line in lines), "-include" in lines[-1]

    assert output("N") == ("1", 1, True)
    assert output("N + 1") == ("2", 0, True)
    assert output("N", "#define N 3") == ("3", 0, False)
    os.utime(header, (1, 1))
    assert output("N + 3")[0] == "4"
    assert output("N + 4")[::2] == ("5", True)
    save(header, "#define N 6")
    assert output("N") == ("6", 1, True)


def test_a_cache_that_is_damaged_or_cannot_be_written(desk, root):
    assert desk.output("a.c", c_printing(1)) == "1"
    for name in ("main", "manifest.json"):
        (file,) = root.rglob(name)
        file.write_bytes(file.read_bytes()[:20])
        assert desk.output("a.c") == "1"
    shutil.rmtree(root)
    save(root, "not a folder")
    assert desk.output("a.c") == "1"
    assert desk.output("a.go", 'package main\nimport "os"\nfunc main() { os.Stdout.WriteString("1") }') == "1"


def test_runs_at_once_while_everything_is_evicted(desk, monkeypatch):
    monkeypatch.setattr(build_cache, "MAX_BYTES", 1)
    sources = [desk.source(f"{n}.c", c_printing(n % 2)) for n in range(4)]
    with ThreadPoolExecutor(4) as threads:
        programs = list(threads.map(lambda source: build(source, desk.scratch), sources))
    for n, program in enumerate(programs):
        with closing(Runner(program)) as runner:
            assert int(runner.run(b"").stdout) == n % 2


def test_the_oldest_go_first_but_not_one_in_use(tmp_path, root, monkeypatch):
    monkeypatch.setattr(build_cache, "MAX_BYTES", 2500)
    out = save(tmp_path / "out/main", "x" * 1000).parent

    def stored(key, age):
        build_cache.store(key, out, {})
        os.utime(next(root.rglob(key)), (age, age))
        return "".join(sorted(path.parent.name for path in root.rglob("manifest.json")))

    assert [stored("a", 1), stored("b", 2), stored("c", 3)] == ["a", "ab", "bc"]
    with build_cache.reading("b") as entry:
        os.utime(entry.folder.parent, (0, 0))
        assert stored("d", 4) == "bcd"
    assert stored("e", 5) == "de"


def test_a_writer_that_is_killed_leaves_neither_a_hit_nor_a_lock(tmp_path):
    code = f"from {build_cache.__name__} import *\n"
    code += "with writing('k') as f: (f / 'main').touch(); print(flush=True); input()"
    out = save(tmp_path / "out/main", "whole").parent
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        assert writer.stdout.readline() == b"\n"
        build_cache.store("k", out, {})
        writer.kill()
    assert not build_cache.fetch("k", tmp_path / "got")
    build_cache.store("k", out, {})
    assert build_cache.fetch("k", tmp_path / "got") and (tmp_path / "got/main").read_text() == "whole"
