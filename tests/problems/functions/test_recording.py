"""What the project's tests give: their calls, the histories of their objects, and their helpers."""

import sys

import pytest

from tests.support import save, snapshot
from yutcheck.base.errors import UsageError
from yutcheck.problems.functions.real_calls import ProjectTests

LIB = """
def loud(function):
    def wrapper(*args, **kwargs):
        return function("!", *args, **kwargs)
    return wrapper
@loud
def shout(end, text): return text + end
@loud
def whisper(end, text): return text
def take(items, key=None, *, most=3): return list(items)[:most]
class Plain:
    def show(self, text): pass
def outer(n): return take([n, n])
class Stack:
    def __init__(self, size=1): self._items = []
    @classmethod
    def of(cls, item):
        made = cls()
        made._items.append(item)
        return made
    def push(self, item): self._items.append(item)
    def extend(self, other):
        for each in other._items: self.push(each)
"""
TESTS = """
import gc, math, operator, os, unittest, weakref
import pytest
from lib import *
class Helper:
    def __init__(self, n): self.hidden = [n]
@pytest.fixture
def stack():
    made = Stack(size=7)
    made.push("fixed")
    return made
def test_histories(stack):
    stack.extend(Stack.of(5))
@pytest.mark.parametrize("given", [Stack(8)])
def test_parameters(given): given.push(None)
class TestOld(unittest.TestCase):
    def setUp(self): self.stack = Stack(9)
    def test(self): self.stack.push(0.5)
def test_helpers():
    n = 2
    take([Helper(1)], lambda x: math.sqrt(x) + n), take([], lambda y: -y)
    take("a", key=operator.neg, most=1), take((), str.lower)
def test_no_constructor(): Plain().show("p")
def test_inner_calls(): outer(4)
def test_decorators(): shout("a"), whisper("b")
def test_many():
    for n in range(3000): take([n], most=2)
def test_a_failure(): assert not take({6})
def test_nothing_changes():
    items = iter([1, 2, 3])
    next(items)
    assert take(items) == [2, 3] and take(n for n in "ab") == ["a", "b"]
    dead = weakref.ref(Stack.of(1))
    gc.collect()
    assert dead() is None
    open(os.environ["PASSED"], "w").close()
"""


@pytest.mark.parametrize("options", ["", "-n 2"])
def test_calls_and_histories_are_recorded_and_no_test_notices(tmp_path, monkeypatch, options):
    file = str(save(tmp_path / "project/lib.py", LIB))
    save(tmp_path / "project/tests/test_lib.py", TESTS)
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.setenv("PYTEST_ADDOPTS", options)
    monkeypatch.setenv("PASSED", str(tmp_path / "passed"))
    before, subjects = (
        snapshot(tmp_path / "project"),
        [(file, each, "") for each in ("take", "Stack", "shout", "Plain")],
    )
    found = ProjectTests(("tests",), sys.executable).record(file, "lib", str(tmp_path / "project"), subjects)
    sources = "\n".join(call.source.replace("\n", "; ") for call in found.calls)
    for wanted in (
        "stack1 = Stack(size=7); stack1.push('fixed'); stack2 = Stack.of(5); stack1.extend(stack2)",
        "stack1 = Stack(size=8); stack1.push(None)",
        "stack1 = Stack(size=9); stack1.push(0.5)",
        "import math; class Helper:",
        "n = 2; helper1 = Helper(1); take([helper1], key=lambda x: math.sqrt(x) + n)",
        "take([], key=lambda y: -y)",
        "from operator import neg; take('a', key=neg, most=1)",
        "take((), key=str.lower)",
        "made0 = Plain(); made0.show('p')",
        "take([4, 4])",
        "shout('a')",
        "take({6})",
        "take(iter([2, 3]))",
    ):
        assert wanted in sources, sources
    assert "whisper" not in sources and 3 < sources.count("most=2") < 30
    assert (tmp_path / "passed").exists() and snapshot(tmp_path / "project") == before


def test_tests_that_give_nothing_say_why(tmp_path, monkeypatch):
    file = str(save(tmp_path / "lib.py", LIB))
    save(tmp_path / "test_lock.py", "import lib, threading\ndef test(): lib.take([threading.Lock()])")
    save(tmp_path / "test_broken.py", "import nowhere")
    monkeypatch.chdir(tmp_path)
    arguments = file, "lib", str(tmp_path), [(file, "take", "")]
    assert "it was given a lock" in ProjectTests((".",), None).record(*arguments).note
    with pytest.raises(UsageError, match="ran no test") as refusal:
        ProjectTests(("test_broken.py",), None).record(*arguments)
    assert "test_broken.py" in str(refusal.value.args[1])
