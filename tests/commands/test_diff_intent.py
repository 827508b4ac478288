"""`diff`: a test says that a difference is meant, and an accident beside it stays red."""

import subprocess
import sys
from typing import NamedTuple

from tests.repository import Repository


class Case(NamedTuple):
    """A module before and after, the body of a new test, and what `diff` says of it."""

    old: str
    new: str
    test: str
    verdicts: dict[str, str]
    accident: str = ""


def function(old, new, test, verdict, accident=""):
    return Case(f"def f({old}", f"def f({new}", test, {"f": verdict}, accident)


FEE = "n: int):\n    if n > 100:\n        return {}\n    if n == 7:\n        return {}\n    return 5\n"
SUM = "xs: list[int]):\n    total = 0\n    for x in xs:\n{}        total += x\n    return total\n"
TABLE = 'RATES = {{"DE": {}, "KR": {}, "US": 0}}\ndef f(country):\n    return RATES.get(country, -1)\n'
BOX = """
class Box:
    def __init__(self):
        self.{items} = []
    def add(self, x: int):
        {add}
    def drop(self, x: int):
        {drop}
    def count(self):
        return len(self.{items})
"""
UNITS = "T = {{'k': {}, 'm': {}}}\ndef f(big: bool):\n    return 2 * T['km'[big]]"
ERROR = "class E({}): pass\ndef f(n: int):\n    if n < 0: raise E()"
CACHED = "import functools\n@functools.cache\ndef f(n: int):\n    return n + {}"
FROZEN = "import dataclasses\n@dataclasses.dataclass(frozen={}, eq=False)\nclass C:\n    n: int"
METER = """
class Meter:
    def __init__(self): self._n = self._sum = 0
    def add(self, x: int):
        self._n += {}
        self._sum += {}
    def count(self): return self._n
    def total(self): return self._sum
"""
APPEND, UNIQUE = "self.{0}.append(x)", "if x not in self.{0}:\n            self.{0}.append(x)"
REMOVE = "self.{0} = [each for each in self.{0} if each != x]"
TWICE = "box = m.Box(); box.add(1); box.add(1); assert box.count() == 1"


def box(add=APPEND, drop=REMOVE, items="_items"):
    return BOX.format(items=items, add=add.format(items), drop=drop.format(items))


CASES = {
    "meant": function(FEE.format(1, 5), FEE.format(0, 5), "assert m.f(200) == 0", "INTENDED"),
    "another_line": function(FEE.format(1, 5), FEE.format(0, 6), "assert m.f(200) == 0", "WA", "f(7)"),
    "only_called": function(FEE.format(1, 5), FEE.format(0, 6), "assert m.f(7) > 0 and m.f(200) == 0", "WA", "f(7)"),
    "fails_for_a_new_name": function(FEE.format(1, 5), FEE.format(1, 6) + "NEW = 1", "assert m.f(7) and m.NEW", "WA"),
    "fails_now_too": function(FEE.format(1, 5), FEE.format(0, 5), "assert m.f(200) == 0 and m.f(1) == 0", "WA"),
    "another_condition": function(
        "n: int):\n    return 5\n",
        "n: int):\n    return 0 if n > 100 or n == 7 else 5\n",
        "assert m.f(200) == 0",
        "WA",
        "f(7)",
    ),
    "another_outcome": function(
        "a: int, b: int):\n    return a\n",
        "a: int, b: int):\n    return a // b\n",
        "assert m.f(6, 2) == 3",
        "WA",
        "ZeroDivisionError",
    ),
    "another_key": function(
        'n: int):\n    return {"net": n, "tax": n * 2}\n',
        'n: int):\n    return {"net": n + 1, "tax": n * 3}\n',
        'assert m.f(4)["net"] == 5',
        "WA",
        "result['tax']",
    ),
    "an_argument_too": function(
        "xs: list[int]):\n    return len(xs)\n",
        "xs: list[int]):\n    xs.sort()\n    return len(xs) + 1\n",
        "assert m.f([2, 1]) == 3",
        "WA",
        "afterwards",
    ),
    "printing_too": function(
        "n: int):\n    return n\n",
        "n: int):\n    print(n)\n    return n + 1\n",
        "assert m.f(2) == 3",
        "WA",
        "standard output",
    ),
    "in_a_loop": function(
        SUM.format(""),
        SUM.format("        if x < 0:\n            continue\n"),
        "assert m.f([3, -1, 2]) == 5",
        "INTENDED",
    ),
    "two_in_a_loop": function(
        SUM.format(""),
        SUM.format("        if x < 0:\n            continue\n        if x == 7:\n            total += 1\n"),
        "assert m.f([3, -1, 2]) == 5",
        "WA",
        "[7]",
    ),
    "raises_now": function(
        "n: int):\n    return n\n",
        "n: int):\n    if n < 0:\n        raise ValueError(n)\n    return n\n",
        "with pytest.raises(ValueError): m.f(-1)",
        "INTENDED",
    ),
    "generator": function(
        "n: bool):\n    yield n\n",
        "n: bool):\n    yield n\n    yield 1\n",
        "assert list(m.f(True)) == [True, 1]",
        "INTENDED",
    ),
    "another_default": function(
        "a: int = 1, b: int = 1):\n    return a + b\n",
        "a: int = 2, b: int = 5):\n    return a + b\n",
        "assert m.f(b=0) == 2",
        "WA",
    ),
    "a_new_parameter": function(
        "n: int):\n    return n\n",
        "n: int, twice=False):\n    if twice:\n        return 2 * n\n    return n\n",
        "assert m.f(2, twice=True) == 4",
        "AC",
    ),
    "one_entry": Case(TABLE.format(19, 10), TABLE.format(16, 10), 'assert m.f("DE") == 16', {"f": "INTENDED"}),
    "another_entry": Case(TABLE.format(19, 10), TABLE.format(16, 11), 'assert m.f("DE") == 16', {"f": "WA"}, "'KR'"),
    "a_caller": Case(
        "def f(n: int):\n    return n\ndef g(n: int):\n    return f(n) + 1\n",
        "def f(n: int):\n    return 100 * n\ndef g(n: int):\n    return f(n) + 1\n",
        "assert m.f(1) == 100",
        {"f": "INTENDED", "g": "WA"},
    ),
    "a_helper": Case(
        "def _h(n, k):\n    return n * k\ndef f(n: int):\n    return _h(n, 2)\n",
        "def _other(n):\n    return n * 3\ndef f(n: int):\n    return _other(n)\n",
        "assert m.f(1) == 3",
        {"f": "INTENDED"},
    ),
    "an_object": Case(
        "class No:\n    def __bool__(self): return False\ndef f(n: int):\n    return No() if n < 5 else True\n",
        "class No:\n    def __bool__(self): return False\ndef f(n: int):\n    return No() if n < 2 else True\n",
        "assert m.f(3)",
        {"f": "INTENDED"},
    ),
    "deep_key": function(
        *(f'n: int):\n    return {{"db": {{"port": n + {k}, "pool": n - {k}}}}}' for k in (1, 2)),
        'assert m.f(2)["db"]["pool"] == 0',
        "WA",
        "['port']",
    ),
    "a_new_key": function(
        's: str):\n    return {"s": s}',
        's: str):\n    return {"s": s, "v": 1, "w": 2}',
        'assert m.f("a") == {"s": "a", "v": 1, "w": 2}',
        "INTENDED",
    ),
    "another_row": Case(
        UNITS.format(1000, 10**6), UNITS.format(1024, 1024), "assert m.f(False) == 2048", {"f": "UNKNOWN"}
    ),
    "cached": Case(CACHED.format(0), CACHED.format(1), "assert m.f(1) == 2", {"f": "INTENDED"}),
    "another_field": Case(
        METER.format(1, "x"),
        METER.format(2, "abs(x)"),
        "c = m.Meter(); c.add(1); assert c.count() == 2",
        {"Meter.add": "WA"},
        "total()",
    ),
    "only_by_pasting": Case(FROZEN.format(False), FROZEN.format(True), "pass", {"C": "AC", "C.n": "WA"}),
    "a_lost_base": Case(
        ERROR.format("ValueError"),
        ERROR.format("Exception"),
        "assert not issubclass(m.E, ValueError)",
        {"E": "INTENDED", "f": "INTENDED"},
    ),
    "method": Case(box(), box(UNIQUE), TWICE, {"Box.add": "INTENDED"}),
    "another_method": Case(
        box(),
        box(UNIQUE, "self.{0} = self.{0}[1:]"),
        f"{TWICE}; box.drop(5)",
        {"Box.add": "INTENDED", "Box.drop": "WA"},
    ),
    "renamed_fields": Case(
        box(),
        box(UNIQUE, items="_all"),
        TWICE,
        {"Box.__init__": "AC", "Box.add": "AC", "Box.drop": "AC", "Box.count": "INTENDED"},
    ),
    "renamed_and_only_called": Case(
        box(),
        box(UNIQUE, items="_all") + "NEW = 1",
        "box = m.Box(); box.add(1); box.add(1); assert box.count() > 0 and m.NEW",
        {"Box.__init__": "AC", "Box.add": "AC", "Box.drop": "AC", "Box.count": "WA"},
    ),
    "gone": Case(
        "def f(): pass\ndef g(): pass\nX = 1", "X = 1", 'assert not hasattr(m, "f")', {"f": "INTENDED", "g": "WA"}
    ),
}


def files(version):
    return {f"lib/{name}.py": getattr(case, version) for name, case in CASES.items()}


def test_only_what_a_test_pins_is_intended(tmp_path):
    repository = Repository(tmp_path, {"lib/__init__.py": "", **files("old")})
    tests = {
        f"tests/test_{name}.py": f"import pytest\nfrom lib import {name} as m\ndef test_it():\n {case.test}\n"
        for name, case in CASES.items()
    }
    rows = repository.change(files("new") | tests).diff(code=1)
    expected = {
        f"lib/{name}.py:{each}": verdict for name, case in CASES.items() for each, verdict in case.verdicts.items()
    }
    assert {name: row["verdict"] for name, row in rows.items()} == expected
    for name, case in CASES.items():
        groups = [group for each in case.verdicts for group in rows[f"lib/{name}.py:{each}"]["groups"]]
        assert {each["intended_by"] for each in groups} <= {None, f"tests/test_{name}.py::test_it"}
        accidents = [each["message"].replace("n=", "") for each in groups if each["verdict"] == "WA"]
        assert not case.accident or any(case.accident in each for each in accidents), (name, accidents)

    # Each accident's own test passes, and makes it intended.
    pasted = [group["test"] for row in rows.values() for group in row["groups"] if group["verdict"] == "WA"]
    repository.change({"tests/test_pasted.py": "\n\n".join(pasted)})
    run = [sys.executable, "-B", "-m", "pytest", "-p", "no:cacheprovider", "tests/test_pasted.py"]
    assert f"{len(pasted)} passed" in subprocess.run(run, cwd=repository.folder, capture_output=True, text=True).stdout
    some = [
        f"lib/{name}.py"
        for name in (
            "another_line",
            "another_key",
            "an_argument_too",
            "printing_too",
            "gone",
            "a_caller",
            "only_by_pasting",
        )
    ]
    assert {row["verdict"] for row in repository.diff(*some, code=0).values()} == {"INTENDED", "AC"}


def test_a_test_counts_only_in_the_change_that_brings_it(tmp_path):
    test = "import lib\ndef test_old():\n    assert lib.f(200) == 0\n"
    repository = Repository(tmp_path, {"lib.py": f"def f({FEE.format(1, 5)}", "test_lib.py": test})
    repository.change(
        {"lib.py": f"def f({FEE.format(0, 5)}", "test_lib.py": f"# A comment.\n{test}def test_new(): pass"}
    )
    assert repository.diff(code=1)["lib.py:f"]["verdict"] == "WA"

    cases = "import lib, pytest\nCASES = [(200, 0)]\n@pytest.mark.parametrize('n, fee', CASES)\n"
    cases += "def test_old(n, fee): assert lib.f(n) == fee"
    repository.change({"test_lib.py": cases})
    assert repository.diff(code=0)["lib.py:f"]["message"] == "as test_lib.py::test_old[200-0] expects"
    (row,) = repository.diff("--strict", code=1).values()
    assert (row["verdict"], row["groups"][0]["intended_by"]) == ("WA", "test_lib.py::test_old[200-0]")
