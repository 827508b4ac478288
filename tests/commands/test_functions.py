"""Typed functions in the commands, the API and pytest."""

import random
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping

import pytest
from hypothesis import strategies as st

import yutcheck as api
from tests.support import EXAMPLES, need, refusal, rows, save, snapshot, yutcheck
from yutcheck.problems.functions.edits import with_equal_values
from yutcheck.problems.functions.parse import arguments_in

OLD = "--reference", "old.py:f"


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(EXAMPLES / "refactoring", tmp_path, dirs_exist_ok=True)
    return tmp_path


def pair(here, old, new=None, parameters="xs: list[int]"):
    save(here / "old.py", f"def f({parameters}):\n    {old}")
    save(here / "new.py", f"def f({parameters}):\n    {new or old}")


def git(*words):
    subprocess.run(
        ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", *words], check=True, capture_output=True
    )


def test_a_magic_value_is_found_kept_and_repeated_in_every_report(here):
    words = "check", "new.py:unit_for", "--reference", "old.py:unit_for", "--corpus", "kept"
    (row,) = rows(*words, "--examples", 5, "--seed", 1, "--html", "page.html", "--junit", "junit.xml", code=1)
    found = row["counterexample"]
    assert (found["input"], found["expected_text"], found["got_text"]) == ("seconds=86400", "'days'", "'hours'")
    assert (row["problem"], found["input_from"]) == ("function", "CrossHair")
    assert all("unit_for(seconds=86400)" in (here / name).read_text() for name in ("page.html", "junit.xml"))
    assert yutcheck(*shlex.split(found["repeat"])[1:]).returncode == 1
    assert rows(*words, "--seconds", 0, "--shrink-seconds", 0, code=1)[0]["drawn_from"] == {"corpus": 1}


def test_a_proof_says_under_what_condition_it_holds(here):
    pair(here, "return sum(xs)", "return sum(reversed(xs))")
    (row,) = rows("prove", "new.py:f", *OLD, "--where", "len(xs) <= 2", code=0)
    assert row["message"] == "proved equal, by 3 paths, where len(xs) <= 2"


def test_prove_refutes_or_says_what_stood_in_the_way(here):
    assert rows("prove", "new.py:unit_for", "--reference", "old.py:unit_for", code=1)[0]["verdict"] == "WA"
    pair(here, "return sum(xs)", "return sum(xs) + (sum(1 for _ in xs) > 10**5)")
    (row,) = rows("prove", "new.py:f", *OLD, "--time-limit", 1, code=3)
    assert row["message"].startswith("not proved: ") and '--where "len(xs) <= 4"' in row["notes"][0]


def test_against_takes_the_modules_of_that_revision_and_touches_nothing(here):
    need("git")
    save(here / "lib/__init__.py", "from ._version import NUMBER")
    save(here / "lib/_version.py", "NUMBER = 1")
    save(here / ".gitignore", "_version.py")
    save(here / "lib/api.py", "def f(x: int):\n    from .rates import RATE\n    return x * RATE")
    save(here / "lib/rates.py", "RATE = 2")
    git("init")
    git("add", ".")
    git("commit", "-m", "first")
    save(here / "lib/rates.py", "RATE = 3")
    before = snapshot(here)
    found = rows("check", "lib/api.py:f", "--against", "HEAD", "--seed", 1, code=1)[0]["counterexample"]
    assert (found["input"], found["expected_text"], found["expected_from"]) == ("x=1", "2", "lib/api.py:f at HEAD")
    assert snapshot(here) == before and "--against" in found["repeat"]
    assert "no such commit" in refusal("check", "lib/api.py:f", "--against", "nowhere")


def test_against_serves_programs_and_sees_through_an_editable_install(here):
    need("git")
    save(here / "a.py", "print(int(input()) * 2)")
    save(here / "src/rates.py", "RATE = 2")
    save(
        here / "tools/api.py",
        f"import sys\nsys.path.append({str(here / 'src')!r})\nimport rates\ndef f(x: int): return x * rates.RATE",
    )
    git("init")
    git("add", ".")
    git("commit", "-m", "first")
    save(here / "a.py", "print(int(input()) * 3)")
    save(here / "src/rates.py", "RATE = 3")
    (row,) = rows("check", "a.py", "--against", "HEAD", "--input-text", "5", code=1)
    assert yutcheck(*shlex.split(row["counterexample"]["repeat"])[1:]).returncode == 1
    assert rows("check", "tools/api.py:f", "--against", "HEAD", code=1)[0]["counterexample"]["input"] == "x=1"


def test_an_argument_that_is_changed_in_place_is_a_difference():
    def old(xs: list[int]):
        return sorted(xs)

    def new(xs: list[int]):
        xs.sort()
        return xs

    with pytest.raises(AssertionError, match=r"new\(xs=\[1, 0\]\): afterwards, xs\[0\]: expected 1, got 0"):
        api.assert_equivalent(new, old, seed=1)


def test_a_changed_default_and_a_generator_of_tuples():
    def old(text: str, width: int = 3):
        return text[:width]

    def new(words: str, width: int = 4):
        return words[:width]

    assert api.check(new, reference=old, seed=1).subjects[0].counterexample.input == "'0000'"
    short = st.tuples(st.text(max_size=3))
    assert api.assert_equivalent(new, old, generator=short, examples=20).subjects[0].inputs > 5


def raising(x: int):
    if x % 50 or not x:
        raise ValueError(x)
    return x


def untyped(x, y: int):
    return x.price * y


def takes_a_function(key: "nowhere.Key"):  # noqa: F821
    return key.of(1)


def gives_a_function(x: int):
    return [lambda: x]


@pytest.mark.parametrize(
    ("function", "options", "said"),
    [
        (untyped, {}, "The argument x needs an object with .price"),
        (takes_a_function, {}, "the annotation of the argument key of takes_a_function cannot be used"),
        (raising, {"where": "y > 1"}, "y is none of the arguments"),
        (raising, {"where": "x < 10^9"}, "no power"),
        (raising, {"generator": st.tuples(st.integers(1, 49)), "examples": 9}, "raised ValueError on every call"),
    ],
)
def test_what_could_catch_nothing_is_refused(function, options, said):
    with pytest.raises(api.UsageError, match=said):
        api.check(function, reference=function, **options)


def test_a_pass_says_that_nearly_every_call_raised():
    report = api.check(raising, reference=raising, generator=st.tuples(st.integers(1, 50)), examples=50)
    assert report.ok and "49 of 50 inputs raised ValueError" in report.subjects[0].message


def test_a_number_too_large_for_both_blames_nobody_and_a_hang_of_one_does(here):
    pair(here, "return sum(range(n))", "return sum(each for each in range(n))", "n: int")
    assert "was slow" in str(rows("check", "new.py:f", *OLD, "--examples", 100, code=0)[0]["notes"])
    pair(here, *["while n == 0: pass\n    return n"] * 2, "n: int")
    assert rows("check", "new.py:f", *OLD, "--examples", 30, "--time-limit", 0.3, code=0)[0]["skipped"]
    pair(here, "return 0", "while n == 0: pass\n    return 0", "n: int")
    assert rows("check", "new.py:f", *OLD, "--time-limit", 0.3, code=1)[0]["verdict"] == "TLE"


def test_a_text_and_rolls_keep_their_meaning(here):
    pair(here, "return text.strip()", parameters="text: str")
    assert rows("check", "new.py:f", *OLD, "--input-text", "a", code=0)[0]["problem"] == "custom"
    save(here / "gen.py", "from hypothesis import strategies as st\ntexts = st.text('ab', min_size=1)")
    assert (
        rows("check", "new.py:f", *OLD, "--generator", "gen.py:texts", "--examples", 5, code=0)[0]["problem"]
        == "custom"
    )
    pair(here, "return 0", parameters="rolls: list[int]")
    assert rows("check", "new.py:f", "--rolls", "1 2 3 4 1 2 3 4 1 2", code=1)[0]["problem"] == "yut"


def test_the_other_commands_the_config_file_and_pytest(here):
    assert [row["verdict"] for row in rows("crosscheck", "new.py:unit_for", "old.py:unit_for", code=1)] == ["DIFF"] * 2
    assert all(
        row["timing"]["rank"] for row in rows("compare", "new.py:clamp", "old.py:clamp", "--examples", 20, code=0)
    )
    table = '[problems.{0}]\npaths = ["new.py:{0}"]\nreference = "old.py:{0}"\n'
    save(here / "yutcheck.toml", "examples = 60\nseed = 1\n" + table.format("merge") + table.format("clamp"))
    assert [row["verdict"] for row in rows("check", code=1)] == ["WA", "AC"]
    command = [sys.executable, "-m", "pytest", "--yutcheck", "new.py:merge", "--yutcheck", "new.py:clamp"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout and "merge(spans=[Span(" in done.stdout


def test_values_are_made_equal_but_keep_their_type():
    arguments = arguments_in("{'a': 1, 'b': 2}, [('c', True, 1.5)]")
    edits = {with_equal_values(arguments, random.Random(seed)).source for seed in range(200)}
    assert {"{'a': 1, 'b': 2}, [('a', True, 1.5)]", "{'a': 2, 'b': 2}, [('c', True, 1.5)]"} <= edits
    assert arguments.source not in edits and all(each.endswith("True, 1.5)]") for each in edits)


def test_an_alias_for_type_checkers_serves_and_a_round_number_is_tried(here):
    head = "from __future__ import annotations\nimport typing\nif typing.TYPE_CHECKING:\n    import nowhere\n"
    head += "    Number = float\ndef f(x: Number):\n    return "
    save(here / "old.py", head + "f'{x / 1000:.1f}'")
    save(
        here / "new.py", head + "f'{x / 1000:.1f}'.replace('1000.0', '1M') if 999_900 < x < 1e6 else f'{x / 1000:.1f}'"
    )
    (row,) = rows("check", "new.py:f", "--reference", "old.py:f", "--seed", 1, "--examples", 3000, code=1)
    assert row["counterexample"]["got_text"] == "'1M'"


@pytest.mark.parametrize(
    ("change", "words"),
    [("self.x = max(self.x, 0)", "expected -1, got 0"), ("assert self.x >= 0", "refuses to build the arguments")],
)
def test_each_side_s_constructor_gets_the_same_arguments(here, change, words):
    text = "import dataclasses\n@dataclasses.dataclass\nclass P:\n    x: int\n{}\ndef f(p: P): return p.x"
    save(here / "old.py", text.format(""))
    save(here / "new.py", text.format(f"    def __post_init__(self): {change}"))
    (row,) = rows("check", "new.py:f", *OLD, "--seed", 1, code=1)
    assert row["counterexample"]["input"] == "p=P(x=-1)" and words in row["message"]


def test_a_bare_list_gets_items_and_any_mapping_serves():
    def old(xs: list, names: Mapping[str, int]):
        return xs[1:]

    with pytest.raises(AssertionError, match=r"xs=\[0, 0, 0\], names=\{\}"):
        api.assert_equivalent(lambda xs, names: xs[1:2], old, seed=1)


def test_a_dropped_parameter_is_a_difference(here):
    save(here / "old.py", "def f(x: int, scale: int = 1): return x * scale")
    save(here / "new.py", "def f(x: int): return x")
    for command in ("check", "--seconds", 1, "--where", "0 <= x <= 1e6"), ("prove",):
        (row,) = rows(*command, "new.py:f", *OLD, code=1)
        assert row["counterexample"]["input"] in ("x=0, scale=0", "0, 0")
    assert "cannot take the call" in yutcheck("check", "new.py:f", *OLD, "--call", "y=1").stderr


def test_a_result_that_cannot_be_compared_is_no_pass():
    (row,) = api.check(gives_a_function, reference=gives_a_function, seconds=0.5).subjects
    assert (row.verdict, "gives a function, which cannot be compared" in row.message) == ("UNKNOWN", True)


def test_a_condition_sees_the_default_of_the_reference(here):
    save(here / "old.py", "def f(x: int, k: int = 1): return x * k")
    save(here / "new.py", "def f(x: int, k: int = 0): return x * k")
    (row,) = rows("check", "new.py:f", *OLD, "--where", "k > 0", "--seed", 1, code=1)
    assert row["message"] == "expected 1, got 0"


def test_two_classes_of_one_name_are_not_taken_for_each_other(here):
    classes = "import enum\n" + "".join(
        f"class {each}:\n    S = enum.Enum('S', 'X', qualname='{each}.S')\n" for each in "AB"
    )
    for name, owner in ("old", "A"), ("new", "B"):
        save(here / f"{name}.py", f"{classes}def f(x: int): return {owner}.S.X\ndef g(a: A.S, b: B.S): pass")
    assert "expected A.S.X, got B.S.X" in rows("check", "new.py:f", *OLD, "--call", "0", code=1)[0]["message"]
    assert "2 classes named S" in yutcheck("check", "new.py:g", "--reference", "old.py:g").stderr


@pytest.mark.parametrize(("body", "code"), [("return 0", 0), ("s._new.clear()", 3)])
def test_how_a_class_keeps_an_argument_counts_only_once_that_is_changed(here, body, code):
    for name, end in ("old", "return 0"), ("new", f"{body}; return 0"):
        init = f"class S:\n    def __init__(self, xs: list[int]): self._{name} = xs\n"
        save(here / f"{name}.py", f"{init}def f(s: S): {end}")
    rows("check", "new.py:f", *OLD, "--call", "S(xs=[1])", "--shrink-seconds", 0, code=code)
