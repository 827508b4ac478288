"""Which edits a source gets, and that a shared build runs each as its own build would."""

from contextlib import closing, nullcontext

import pytest

from tests.support import need, save
from yutcheck.base.errors import CompileError, UsageError
from yutcheck.engine.mutants.entrants import built_together
from yutcheck.programs.build.program import build
from yutcheck.programs.discover.find import one_source
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.mutants.edit import Rank, edited
from yutcheck.programs.mutants.mutation import edits_of
from yutcheck.programs.run.runner import Runner

SOURCES = {
    "a.py": """a, b = map(int, input().split())  # 1 < 2
if a < b and b != 7:
    a = max(a, b - 1)
print(a, "3 < 4")
""",
    "a.c": r"""#include <stdio.h>
#define twice(x) (2 * (x))
int unused(int x) { return x < 99; }
int main(void) {
    long long a, b; /* 1 < 2 */
    scanf("%lld %lld", &a, &b);
    double half = a / 2.0;
    if (a < b && b != 7) a = twice(b - 1);
    printf("%lld %.1f 3 < 4\n", a, half * 3);
    return 0;
}
""",
    "Main.java": """package school;
class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        long a = in.nextLong(), b = in.nextLong(); // 1 < 2
        if (a < b && b != 7) a = Math.max(a, b - 1);
        System.out.println(a + " 3 < 4");
    }
}
""",
}


def source_of(tmp_path, name, text, **options):
    save(tmp_path / name.partition(":")[0], text)
    return one_source(str(tmp_path / name), ProgramOptions(**options))


def lines_of(source):
    return [each.after for each in edits_of(source) if each.rank < Rank.ONLY_TO_REPAIR]


@pytest.mark.parametrize("name", SOURCES)
def test_code_is_edited_and_comments_strings_and_unused_functions_are_not(tmp_path, name):
    edits = edits_of(source_of(tmp_path, name, SOURCES[name]))
    kinds = {"operator", "constant", "bound", "condition", "name", "statement"}
    assert {each.kind for each in edits} >= kinds | ({"call"} if name != "a.c" else {"type"})
    assert any("a <= b" in each.after for each in edits)
    assert all(("1 < 2" in each.before) <= ("1 < 2" in each.after) for each in edits if each.kind != "statement")
    assert not [each for each in edits if "3 <= 4" in each.after or "99" in each.before]
    assert len({(each.line, each.after) for each in edits}) == len(edits)


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_file_with_other_line_ends_gets_the_same_edits(tmp_path, end):
    saved = b"\xef\xbb\xbf" + SOURCES["a.py"].replace("\n", end).encode()
    assert lines_of(source_of(tmp_path, "b.py", saved)) == lines_of(source_of(tmp_path, "a.py", SOURCES["a.py"]))


def test_a_function_is_edited_with_the_helpers_that_it_reaches(tmp_path):
    text = "K = 1\ndef _a(n): return n + 2\ndef other(n): return n + 3\ndef f(n=4): return _a(n) + 5\n"
    assert {each.line for each in edits_of(source_of(tmp_path, "a.py:f", text, is_typed=True))} == {2, 4}


@pytest.mark.parametrize(
    "line", ["open('/home/me/answer', 'w')", "from pathlib import Path", "open(name, mode='a')", "os.remove(name)"]
)
def test_a_program_that_could_act_outside_its_folder_gets_no_mutants(tmp_path, line):
    with pytest.raises(UsageError, match=r"a\.py:2 has .*outside its own folder"):
        edits_of(source_of(tmp_path, "a.py", f"if False:\n    {line}\nprint(1 + 1)"))


@pytest.mark.parametrize(
    ("name", "code", "is_refused"),
    [
        ("a.py", "requests = [open(0), open(name), open('out.txt', 'w'), '../..']; requests.remove(1 + 1)", False),
        ("a.cpp", 'int main() { freopen("out.txt", "w", stdout); system("pause"); return 1 + 1; }', False),
        ("a.cpp", 'int main() {\n#ifdef LOCAL\nsystem("rm a");\n#endif\nreturn 1 + 1; }', False),
        ("a.cpp", '#define LOCAL\nint main() {\n#ifdef LOCAL\nsystem("rm a");\n#endif\nreturn 1 + 1; }', True),
        ("a.cpp", "int main() { std::ofstream log(path); }", True),
        ("a.c", 'int main() { fopen("/tmp/log", "w"); }', True),
        ("A.java", "class A { void f() { new PrintWriter(System.out).println(1 + 1); } }", False),
        ("A.java", "class A { void f() { new java.io.FileWriter(name); } }", True),
    ],
)
def test_only_what_could_do_harm_is_refused(tmp_path, name, code, is_refused):
    with pytest.raises(UsageError) if is_refused else nullcontext():
        assert edits_of(source_of(tmp_path, name, code))


def test_a_word_may_be_replaced_throughout(tmp_path):
    source = source_of(tmp_path, "a.py", "a = 8 / 2\nb = '/'\nprint(a / 2 / 1)\n")
    (edit,) = (each for each in edits_of(source) if each.kind == "throughout")
    assert edited(source, edit).content == b"a = 8 // 2\nb = '/'\nprint(a // 2 // 1)\n"
    assert edit.after == "a = 8 // 2\nprint(a // 2 // 1)"


@pytest.mark.parametrize("name", SOURCES)
def test_a_shared_build_runs_each_edit_as_a_build_of_its_own_does(tmp_path, name):
    need("gcc", "javac")
    source = source_of(tmp_path, name, SOURCES[name])
    edits = [each for each in edits_of(source) if each.rank < Rank.ONLY_TO_REPAIR]
    builds = built_together(source, build(source, str(tmp_path)), edits)

    def output(program, words=()):
        with closing(Runner(program)) as runner:
            return runner.run(b"3 9\n", args=words).stdout

    assert len(builds) > len(edits) - 3
    unedited, outputs = output(*builds[None]), set()
    assert unedited == output(build(source, str(tmp_path)))
    stated = [each for each in edits if each in builds and each.kind != "name" and "scanf" not in each.before]
    for edit in stated[:: 8 if name == "Main.java" else 3]:
        try:
            own = output(build(edited(source, edit), str(tmp_path)))
        except CompileError:
            own = None
        assert (builds[edit] and output(*builds[edit])) == own, edit
        outputs.add(own)
    assert outputs - {unedited, None}
