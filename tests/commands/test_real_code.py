"""Methods, classes and functions with no annotations, in whole commands and in the API."""

import json
import subprocess
import sys

import pytest

import yutcheck as api
from tests.support import snapshot, yutcheck

QUICK = "--examples", 300, "--seconds", 1000
COUNTER = """class Counter:
    def __init__(self, start=0): self._{field} = start + {init}
    def add(self, n): self._{field} += n + {add}
    @property
    def value(self): return self._{field} + {value}
    @classmethod
    def parse(cls, text): return cls(len(text.strip()) + {parse})
    @staticmethod
    def twice(n): return 2 * n + {twice}
    def __lt__(self, other): return self._{field} + {lt} < other._{field}
"""
SAME = dict.fromkeys(("init", "add", "value", "parse", "twice", "lt"), "0") | {"field": "n"}


def pair(work, old, new):
    return work.save({"old.py": old, "new.py": new})


def one(work, name, *words, code, command="check"):
    (row,) = work.rows(command, f"new.py:{name}", "--reference", f"old.py:{name}", *words, code=code)
    return row


def classes(tmp_path, monkeypatch, old, new, name="Counter"):
    """The two versions as objects of this process, which is quicker than a command."""
    found = []
    for side, text in ("new", new), ("old", old):
        (file := tmp_path / f"{side}.py").write_text(text)
        module = type(sys)(side)
        module.__file__ = str(file)
        monkeypatch.setitem(sys.modules, side, module)
        exec(compile(text, file, "exec"), vars(module))
        found.append(eval(name, vars(module)))
    return found


def here(new, old, **options):
    return api.check(new, reference=old, **{"examples": 300, "seconds": 1000, "seed": 1} | options).subjects[0]


@pytest.mark.parametrize(
    ("member", "change", "last_line"),
    [
        ("__init__", {"init": "(start == 5)"}, "Counter(5)"),
        ("add", {"add": "(n == 5)"}, "counter1.add(5)"),
        ("value", {"value": "(self._n == 5)"}, "counter1.value"),
        ("parse", {"parse": "(' ' in text)"}, "Counter.parse(' ')"),
        ("twice", {"twice": "(n == 5)"}, "Counter.twice(5)"),
        ("__lt__", {"lt": "-1"}, "counter1 < counter1"),
    ],
)
def test_each_kind_of_member_can_be_named(work, member, change, last_line):
    pair(work, COUNTER.format(**SAME), COUNTER.format(**SAME | change))
    row = one(work, f"Counter.{member}", "--examples", 3000, code=1)
    assert row["counterexample"]["input"].splitlines()[-1].replace("start=", "") == last_line


def test_renamed_private_fields_and_another_method_s_change_blame_no_method(work):
    pair(work, COUNTER.format(**SAME), COUNTER.format(**SAME | {"field": "total", "twice": "1"}))
    assert one(work, "Counter.add", *QUICK, code=0)["message"].endswith("1 of 1 changed line ran")


def test_a_class_may_have_another_name_and_is_not_passed_on_its_constructor_alone(tmp_path, monkeypatch):
    text = COUNTER.format(**SAME)
    new, old = classes(tmp_path, monkeypatch, text, text + "class Fast(Counter): pass\nCounter = Fast")
    assert here(new, old).verdict == "AC"
    new.add = lambda self, n: None
    assert "counter1.add(1)" in here(new, old).counterexample.input.replace("fast", "counter")


def test_recorded_calls_are_edited_and_only_a_finding_is_stored(work):
    text = "def price(order, key):\n    return sum(map(key, order['items'])) {}"
    test = "from new import price\ndef test():\n    price({'items': [4, 5], 'token': 'hunter2'}, lambda x: x * 2)"
    pair(work, text.format("+ 1"), text.format("+ bool(order['items'])")).save({"tests/test_new.py": test})
    words = "--tests", "tests", "--corpus", "kept", "--html", "page.html"
    row = one(work, "price", *words, code=1)
    assert "{'items': []}" in row["counterexample"]["input"] and row["drawn_from"]["tests"] == 1
    assert (
        "hunter2" not in json.dumps(row) + str(snapshot(work.folder / "kept")) + (work.folder / "page.html").read_text()
    )
    assert work.repeat(row) and one(work, "price", *words, "--seconds", 0, code=1)["drawn_from"]["corpus"] == 1
    timed = work.run(
        "compare", "old.py:price", "--reference", "old.py:price", *words[:2], "--examples", 5, "--json", code=0
    )
    assert "hunter2" not in timed.stdout


ROWS = 'def f(rows):\n    """{}"""\n    return [row["a b"].hex() for row in rows][:{}]'


@pytest.mark.parametrize(
    ("docstring", "options"),
    [(">>> f([{'a b': 1.5}])", {}), ("", {"like": "rows=[{'a b': 1.5}]"}), ("", {"corpus": "kept"})],
)
def test_a_doctest_a_given_call_and_a_corpus_are_real_calls(tmp_path, monkeypatch, docstring, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept/a.call").write_text("[{'a b': 1.5}]")
    new, old = classes(tmp_path, monkeypatch, ROWS.format(docstring, ""), ROWS.format(docstring, 2), "f")
    assert here(new, old, **options).counterexample.input.count("{'a b': 0.0}") == 3


def test_with_no_call_the_body_suggests_values(tmp_path, monkeypatch):
    text = "def quiet(g):\n    return lambda *a, **k: g(*a, **k)\n@quiet\n"
    text += "def f(words, sep=','):\n    return sep.join(each.strip() for each in words{})"
    found = here(*classes(tmp_path, monkeypatch, text.format(""), text.format(" if each"), "f"), examples=3000)
    assert found.counterexample.input == "['', '']"


def test_edits_keep_to_the_kinds_that_real_calls_show(tmp_path, monkeypatch):
    new, old = classes(tmp_path, monkeypatch, "def f(n): return n * 2", "def f(n): return n << 1", "f")
    assert here(new, old, like="3", examples=2000).verdict == "AC"
    assert here(new, old, like=["3", "1.5"]).verdict == "WA"


def test_a_difference_on_which_the_old_version_returns_is_shown_first(tmp_path, monkeypatch):
    old = "def f(xs): return xs[0] + xs[-1]"
    new = "def f(xs): return min(xs) * 0 + xs[0] + xs[-1] * (len(xs) < 5)"
    found = here(*classes(tmp_path, monkeypatch, old, new, "f"), like="[1, 2]", examples=3000).counterexample
    assert found.input == "[0, 0, 0, 0, 1]"


def test_the_search_follows_the_lines_and_z3_takes_what_is_left(tmp_path, monkeypatch):
    steps = "".join(f"\n{'    ' * at}if text[{at - 1}:].startswith('{letter}'):" for at, letter in enumerate("wxyq", 1))
    new, old = classes(tmp_path, monkeypatch, "def f(text): pass", f"def f(text):{steps} return 1", "f")
    assert here(new, old, like="''", examples=20_000).counterexample.input_from == "an edit"
    text = "class A:\n    def f(self, n):\n        if 3 * n + 7 == 370_370_374:\n            return {}"
    found = here(*classes(tmp_path, monkeypatch, text.format(1), text.format(2), "A.f")).counterexample
    assert (found.input_from, found.input.splitlines()[-1]) == ("CrossHair", "a1.f(123456789)")


HARD = "import zlib\ndef f(text: str):\n    if zlib.crc32(ascii(text).encode()) == 7:{}\n        return 1"


@pytest.mark.parametrize(
    ("new", "options", "verdict", "words"),
    [
        (HARD.format(""), {}, "UNKNOWN", "new.py:4 never ran to its end; 1 of 2 changed lines ran"),
        (HARD.format(""), {"allow_unreached": True}, "AC", "1 of 2 changed lines ran"),
        (HARD.format("  # pragma: no cover"), {}, "AC", "the rest have `# pragma: no cover`"),
        ("def f(text: str):\n    if len(text) < 0:\n        return 1", {}, "AC", "no call can reach the rest"),
    ],
)
def test_a_changed_line_that_never_ran_voids_a_pass(tmp_path, monkeypatch, new, options, verdict, words):
    row = here(*classes(tmp_path, monkeypatch, "def f(text: str): pass", new, "f"), examples=30, seconds=4, **options)
    assert (row.verdict, words in row.message) == (verdict, True), row.message


def test_z3_excuses_no_line_of_a_function_whose_types_are_only_inferred(tmp_path, monkeypatch):
    new, old = classes(tmp_path, monkeypatch, "def f(n): pass", "def f(n):\n    if n != n:\n        return 1", "f")
    assert here(new, old, like="1", examples=30).verdict == "UNKNOWN"


VARYING = "import datetime, os, time\nfrom time import time as now\nSTART = now()\ndef f(n: int): return "


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("now() - START, datetime.datetime.now(), n", "0.0, datetime.datetime.today(), n", 0, "no difference"),
        ("now() + n", "now() + n + 0.5", 1, "expected"),
        ("{'by': f'id {os.getpid()}', 'n': n}", "dict(by=f'id {os.getpid()}', n=n)", 0, "no difference"),
        ("{'by': f'id {os.getpid()}', 'n': n}", "dict(by=f'ID {os.getpid()}', n=n)", 1, "result['by']"),
        ("os.getpid()", "n", 3, "another result each time"),
    ],
)
def test_both_see_one_clock_and_only_what_varies_is_left_out(work, old, new, code, words):
    row = one(pair(work, VARYING + old, VARYING + new), "f", "--call", 1, "--shrink-seconds", 0, code=code)
    assert words in row["message"]


JOBS = "class Job:\n    def __init__(self, n): self.n = n\nclass A: pass\nclass B: pass\nclass C: pass\n"


@pytest.mark.parametrize(
    ("result", "call"),
    [
        ("[each.n for each in set(map(Job, xs))]", "[1, 2, 3]"),
        ("list({*xs})", "[1.0, 2.0, 3.0, float('nan')]"),
        ("[each.__name__ for each in {A, B, C}]", "0"),
        ("[each.n for each in xs]", "{Job(n=1), Job(n=2), Job(n=3)}"),
        ("[each.start for each in xs]", "{range(1, 2), range(2, 3), range(3, 4)}"),
    ],
)
def test_a_set_that_addresses_put_in_order_brings_no_blame(work, result, call):
    text = JOBS + f"def f(xs): return {result}"
    pair(work, text, f"SPARE = [object(), 0.5 + len(__name__), type('D', (), {{}})]\n{text}")
    done = yutcheck("check", "new.py:f", "--reference", "old.py:f", "--call", call, cwd=work.folder)
    assert done.returncode in (0, 3), done.stdout + done.stderr


def test_a_first_item_that_varies_hides_no_difference(work):
    text = JOBS + "def f(n): return n, {{A, B, C}}.pop().__name__{}"
    pair(work, text.format(""), text.format(".lower()"))
    done = yutcheck("check", "new.py:f", "--reference", "old.py:f", "--call", "0", cwd=work.folder)
    assert done.returncode in (1, 3), done.stdout + done.stderr


def test_items_that_differ_are_found_though_their_order_varies(work):
    text = JOBS + "def f(xs): return [each.n + {} for each in set(map(Job, xs))]"
    one(pair(work, text.format(0), text.format(1)), "f", "--call", "[1, 2, 3, 4]", "--shrink-seconds", 0, code=1)


def test_state_that_the_reference_keeps_hides_no_difference(work):
    text = "import itertools\n_IDS = itertools.count(0, {})\ndef f(n: int): return [next(_IDS), n]"
    row = one(pair(work, text.format(1), text.format(2)), "f", "--like", "f(0); f(0)", "--shrink-seconds", 0, code=1)
    assert "expected 1, got 2" in row["message"]


def test_the_plugin_takes_a_method_and_tests(work):
    pair(work, COUNTER.format(**SAME), COUNTER.format(**SAME | {"add": "(n == 4321)"}))
    work.save({"checks/test_new.py": "from new import Counter\ndef test(): Counter().add(4321)"})
    words = (
        "--yutcheck",
        "new.py:Counter.add",
        "--yutcheck-reference",
        "old.py:Counter.add",
        "--yutcheck-tests",
        "checks",
    )
    done = subprocess.run([sys.executable, "-m", "pytest", *words], cwd=work.folder, capture_output=True, text=True)
    assert "1 failed" in done.stdout and "first found by the tests" in done.stdout


@pytest.mark.parametrize(
    ("text", "old", "new", "words"),
    [
        (
            "def __enter__(s): pass\n    def __exit__(s, kind, *_): s.n = {}",
            "kind is None",
            "True",
            "a1.__exit__(ValueError",
        ),
        (
            "def __eq__(s, other): return s.n // 2 == other.n // 2\n    def __hash__(s): return s.n{}",
            " // 2",
            "",
            "len(set(",
        ),
        ("def __getattr__(s, name): {}", "raise AttributeError", "pass", "__getattr__"),
        ("def get(s, key): return s.{}, key", "n", "_gone", ".get(0)"),
        ("def moved(s): return {}(s.n)", "type(s)", "A", "Subclass(0)"),
    ],
)
def test_a_class_is_also_judged_by_its_special_methods_and_as_a_base(tmp_path, monkeypatch, text, old, new, words):
    text = "class A:\n    def __init__(s, n: int): s.n = n\n    " + text
    found = here(*classes(tmp_path, monkeypatch, text.format(old), text.format(new), "A"), examples=3000)
    assert found.verdict == "WA" and words in found.counterexample.input.replace("n=", ""), found.message


@pytest.mark.parametrize("seed", range(5))
def test_a_name_that_a_change_tests_for_none_is_soon_empty(tmp_path, monkeypatch, seed):
    others = [f"a{each}" for each in range(30)]
    text = f"def f({', '.join(others)}, tags):\n    return 1 if tags{{}} else 0"
    new, old = classes(tmp_path, monkeypatch, text.format(""), text.format(" is not None"), "f")
    row = here(new, old, like=["1, " * 30 + "['a', 'b', 'c', 'd']"], examples=60, seed=seed, shrink_seconds=0)
    assert row.verdict == "WA" and "crosshair" not in dict(row.drawn_from)


def test_a_change_that_asks_for_the_class_soon_meets_a_subclass(tmp_path, monkeypatch):
    text = "class A:\n    def __init__(s, n: int): s.n = n\n    def moved(s): return (\n{}(s.n))"
    pair = classes(tmp_path, monkeypatch, text.format("A"), text.format("type(s)"), "A.moved")
    assert [here(*pair, examples=275, seed=seed).verdict for seed in range(1, 5)] == ["WA"] * 4


@pytest.mark.parametrize(
    ("name", "old", "new", "code"),
    [
        # It shows only on the first call with each argument.
        ("f", "def f(n): return [n]", "SEEN = set()\ndef f(n): return [n] if n in SEEN or n != 2 else SEEN.add(n)", 1),
        ("f", "def f(n): return [n]", "import functools\n@functools.cache\ndef f(n): return [n]", 1),
        ("A.f", *(f"class A:\n    def __init__(s): s.n = {n}\n    def f(s): s.n += {n}" for n in "12"), 3),
        ("f", "def f(d): return sorted(d, key=lambda k: d[k])", "def f(d): return sorted(d, key=d.get)", 3),
    ],
)
def test_a_difference_that_was_seen_is_never_a_pass_and_a_guess_blames_nobody(work, name, old, new, code):
    one(
        pair(work, old, new),
        name,
        "--exact",
        "--examples",
        200 if code == 3 else 2000,
        "--shrink-seconds",
        0,
        code=code,
    )


@pytest.mark.parametrize("shown", ["id(s)", "os.getpid()"])
def test_an_object_that_prints_what_varies_is_not_blamed(work, shown):
    text = f"import os\nclass T:\n    def __init__(s): s._n = 1\n    def __repr__(s): return f'<{{{shown}}}>'\n"
    pair(work, *[text + "def f(): return [T()]"] * 2)
    one(work, "f", "--call", "f(); f()", "--shrink-seconds", 0, code=0)


def test_a_script_that_is_found_runs_as_it_is_pasted(work):
    text = "import dataclasses, enum\nclass Kind(enum.Enum):\n    A = 1\n"
    text += "class Box:\n    def add(self, kinds: list[Kind]): return len(kinds){}"
    row = one(pair(work, text.format(""), text.format(" * 2")), "Box.add", *QUICK, code=1)
    script = row["counterexample"]["input"]
    assert (
        "[Kind.A]" in script and subprocess.run([sys.executable, "-B", "-c", script], cwd=work.folder).returncode == 0
    )


@pytest.mark.parametrize(
    ("wrapper", "verdict"),
    [("def call(n): return 2 * f(n)", "AC"), ("def call(n): return f(n) * 2 + (n == 5)", "WA"), ("call = f", "WA")],
)
def test_a_function_that_is_returned_is_called(tmp_path, monkeypatch, wrapper, verdict):
    source = "def twice(f):\n    {}\n    return call"
    old = source.format("def call(n): return f(n) + f(n)")
    assert here(*classes(tmp_path, monkeypatch, old, source.format(wrapper), "twice")).verdict == verdict


def test_a_returned_function_that_takes_no_call_is_no_pass(tmp_path, monkeypatch):
    source = "def make(n: int):\n    return lambda *, unknown: n + {}"
    assert here(*classes(tmp_path, monkeypatch, source.format(1), source.format(2), "make")).verdict == "UNKNOWN"
