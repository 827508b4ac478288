"""Which callables a change may affect, from the sources alone."""

import textwrap

import pytest

from tests.support import save
from yutcheck.problems.functions.changes.comparison import Change, VersionPair, is_code
from yutcheck.problems.functions.changes.edited_tests import edited_tests
from yutcheck.problems.functions.changes.plan import DiffPlan


def change_of(tmp_path, old, new):
    """The change from some files to others. A text is one file, `lib.py`, and `None` a deleted file."""
    old, new = ({"lib.py": each} if isinstance(each, str) else each for each in (old, new))
    now = {name: text for name, text in (old | new).items() if text is not None}
    for folder, files in ("old", old), ("new", now):
        for name, text in files.items():
            save(tmp_path / folder / name, textwrap.dedent(text))
    before = {name: textwrap.dedent(old[name]).encode() if name in old else None for name in new}
    return Change(tmp_path / "new", list(now), before)


def plan_of(tmp_path, old, new):
    change = change_of(tmp_path, old, new)
    return DiffPlan(change, VersionPair(change, is_code), tmp_path / "old")


def direct(plan):
    members = (each for target in plan.targets for each in target.members.values())
    return {str(each.name).removeprefix("lib.py:") for each in members if each.is_direct and not each.is_doubtful}


def edit(text, **others):
    """A module with `1` for `@@` and then with `2`, beside some others."""
    files = {"lib.py": text} | {f"{name}.py": each for name, each in others.items()}
    return {name: each.replace("@@", "1") for name, each in files.items()}, {"lib.py": text.replace("@@", "2")}


IDLE = "def idle(x): return x\n"
BASES = "class A:\n def m(s): pass\nclass B:\n def m(s): return 1\nclass C({}): pass"
HOOK = "class B:\n def m(self): return self._h()\n def _h(self): pass\nclass C(B):\n def _h(self): return @@"
RULES = "_T = []\ndef _r(f): _T.append(f)\n@_r\ndef _{}(): pass\n@_r\ndef _{}(): pass\ndef f(): return _T"
STARS, PLUGIN = "from {} import *\nfrom {} import *\ndef f(): return N", "import t\nt.T.append(1)"
KINDS = "_T = []\nclass B:\n def __init_subclass__(c): _T.append(c)\ndef f(): return _T\n"
DISPATCH = "import functools\n@functools.singledispatch\ndef f(x): return 0\n@f.register\ndef _(x: int): return @@"


@pytest.mark.parametrize(
    ("versions", "expected"),
    [
        (edit(f"def f(): return @@\n{IDLE}"), {"f"}),
        (edit(f"N = @@\nM = N + 1\ndef f(): return M\n{IDLE}"), {"f"}),
        (edit(f"N = @@\ndef f(n=N): return n\n{IDLE}"), {"f"}),
        (edit("N = @@\ndef f(N): return N"), set()),
        (edit(f"def _h(): return @@\ndef _g(): return _h()\ndef f(): return _g()\n{IDLE}"), {"f"}),
        (edit("def f(): return @@\ndef g(): return f()"), {"f"}),
        (edit("def d(f): return lambda: f() + @@\n@d\ndef f(): return 0"), {"d", "f"}),
        (edit("N = @@", a="from lib import N as K\ndef f(): return K"), {"a.py:f"}),
        (edit("N = @@", a="import lib as other\ndef f(): return other.N"), {"a.py:f"}),
        (edit("N = @@", a="from lib import *\ndef f(): return N"), {"a.py:f"}),
        (edit("N = @@", a="def f():\n    from lib import N\n    return N"), {"a.py:f"}),
        (edit("T = {}\nT['a'] = @@\ndef f(): return T"), {"f"}),
        (edit("T = []\nT.append(@@)\ndef f(): return T"), {"f"}),
        (edit("T = []\nfor i in range(@@): T.append(i)\ndef f(): return T"), {"f"}),
        (edit("import sys\nif len(sys.argv) > @@:\n    N = 1\nelse:\n    N = 2\ndef f(): return N"), {"f"}),
        (edit("_T = {}\ndef _add(f): _T[f.__name__] = f\n@_add\ndef _a(): return @@\ndef f(k): return _T[k]()"), {"f"}),
        (edit(DISPATCH), {"f"}),
        (edit("def _a(): return @@\ndef f(k): return globals()['_' + k]()"), {"f"}),
        (edit("class _B:\n def m(self): return @@\n def n(self): pass\nclass C(_B): pass"), {"C.m"}),
        (edit("class B:\n def m(self): return @@\nclass C(B): pass\nclass D(B):\n def m(self): pass"), {"B.m", "C.m"}),
        (edit(HOOK), {"C.m"}),
        (edit("class C:\n N = @@\n def m(self): return self.N\n def n(self): pass"), {"C.m"}),
        (edit("class C:\n def _on_a(self): return @@\n def m(self, k): return getattr(self, '_on_' + k)()"), {"C.m"}),
        (edit("import dataclasses\n@dataclasses.dataclass\nclass C:\n x: int = @@"), {"C.__init__"}),
        (edit("class _H:\n def __len__(self): return @@\ndef f(): return _H()"), {"f"}),
        (edit("__all__ = ['f']\ndef h(): return @@\ndef f(): return h()"), {"f"}),
        (edit("__all__ = []\ndef h(): return @@"), {"h"}),
        ([f"from math import {each} as g\ndef f(x): return g(x)" for each in ("floor", "ceil")], {"f"}),
        (("def _h(): pass\ndef f(): return _h()", "def f(): return _h()"), {"f"}),
        (("def f(x): return abs(x)", "def abs(x): return x\ndef f(x): return abs(x)"), {"f"}),
        ((BASES.format("A"), BASES.format("B")), {"C.__init__", "C.m"}),
        (("def f(): pass", "def f(): pass\ndef new(): return 1"), set()),
        ((RULES.format("a", "b"), RULES.format("b", "a")), {"f"}),
        (("K = 1\nN = K * 2\nK = 5\ndef f(): return N", "K = 1\nK = 5\nN = K * 2\ndef f(): return N"), {"f"}),
        (({"a.py": "N = 1", "b.py": "N = 2", "lib.py": STARS.format("a", "b")}, STARS.format("b", "a")), {"f"}),
        (({"a.py": PLUGIN, "t.py": "T = []\ndef f(): return T", "lib.py": "import a"}, ""), {"t.py:f"}),
        ((f"{KINDS}class _A(B): pass", KINDS), {"f"}),
    ],
)
def test_what_may_have_changed_is_checked(tmp_path, versions, expected):
    plan = plan_of(tmp_path, *versions)
    assert (direct(plan), plan.gone, plan.orphans) == (expected, [], [])


def test_comments_docstrings_layout_and_annotations_are_no_change(tmp_path):
    old = "N = 1\nclass C:\n  def m(self, x):\n    y = x+1; return (y, 'a')"
    new = '''
        """A module."""
        N: int = 0x1  # A comment.
        class C:
            """A class."""
            def m(self, x: int) -> tuple:
                """A method."""
                y: int = x + 1
                return y, "a"
    '''
    assert not any(VersionPair(change_of(tmp_path, old, new), is_code).differing)
    assert all(VersionPair(change_of(tmp_path, old, new.replace("x + 1", "1 + x")), is_code).differing)


def test_a_moved_function_is_held_against_its_old_self(tmp_path):
    old = {"p/__init__.py": "from .a import f", "p/a.py": "def f(): return 1\ndef g(): pass"}
    plan = plan_of(tmp_path, old, {"p/__init__.py": "from .b import f", "p/a.py": None, "p/b.py": "def f(): return 2"})
    assert [(str(each.old), str(each.new)) for each in plan.targets] == [("p/a.py:f", "p/b.py:f")]
    assert list(map(str, plan.gone)) == ["p/a.py"]


def test_a_package_that_moves_into_src_loses_nothing(tmp_path):
    old = {"p/__init__.py": "", "p/a.py": "def f(): return 1"}
    plan = plan_of(tmp_path, old, dict.fromkeys(old) | {f"src/{name}": text for name, text in old.items()})
    assert (plan.targets, plan.gone) == ([], [])


@pytest.mark.parametrize(
    ("old", "new", "gone"),
    [
        ("def f(): pass\nN = 1\nclass C: pass", "", ["C", "N", "f"]),
        ("import os, typing\nT = typing.TypeVar('T')\ndef _h(): pass", "", []),
        ("__all__ = []\ndef h(): pass", "__all__ = []", []),
        ("def once(): pass\ndel once", "", []),
        ("def sqrt(x): pass", "from math import sqrt", []),
        ("N = 1", "def __getattr__(name): return 1", []),
        ("class C:\n N = 1\n def m(s): pass\n def _p(s): pass", "class C: pass", ["C.N", "C.m"]),
        ("class C:\n def m(s): pass", "class _B:\n def m(s): pass\nclass C(_B): pass", []),
        ("class C:\n @property\n def x(s): return 1", "class C:\n def __init__(s): s.x = 1", []),
    ],
)
def test_a_public_name_that_is_gone(tmp_path, old, new, gone):
    plan = plan_of(tmp_path, old, new)
    members = [f"{target.new.name}.{each}" for target in plan.targets for each in target.gone]
    assert sorted([*(each.name for each in plan.gone), *members]) == gone


def test_a_changed_helper_that_nothing_public_reaches_is_named(tmp_path):
    assert list(map(str, plan_of(tmp_path, *edit("def _h(): return @@")).orphans)) == ["lib.py:_h"]


@pytest.mark.parametrize(
    ("files", "edited"),
    [
        ({"test_a.py": "def test_x(): assert @@\ndef test_y(): pass"}, {"test_x"}),
        ({"test_a.py": "CASES = [@@]\ndef test_x(): assert CASES\ndef test_y(): pass"}, {"test_x"}),
        ({"conftest.py": "def n(): return @@", "test_a.py": "def test_x(n): pass\ndef test_y(): pass"}, {"test_x"}),
        ({"test_a.py": "class _M:\n def test_x(s): assert @@\nclass TestA(_M): pass"}, {"_M.test_x", "TestA.test_x"}),
        ({"test_a.py": "class TestA:\n def setUp(s): s.n = @@\n def test_x(s): pass"}, {"TestA"}),
        ({"tests/a.json": "@@", "tests/test_a.py": "open('a.json')", "tests/test_b.py": ""}, {""}),
        ({"lib.py": "N = @@", "test_a.py": "import lib\ndef test_x(): assert lib.N  # @@"}, set()),
    ],
)
def test_which_tests_a_change_edits(tmp_path, files, edited):
    old = {name: text.replace("@@", "1") for name, text in files.items()}
    new = {name: text.replace("@@", "2") for name, text in files.items() if "@@" in text}
    found = edited_tests(change_of(tmp_path, old, new))
    assert {each.name for each in found if "test_" in each.file and not each.name.endswith(("CASES", "__"))} == edited
