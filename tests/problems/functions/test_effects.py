"""What a call came to: what always differs, what differs only in an exact run, and what is stopped."""

import os
import socket

import pytest

import yutcheck
from tests.problems.functions.calling import effects_of_a_call
from tests.support import save, snapshot
from yutcheck.problems.functions.calls import disagreement
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.host import guard, steps
from yutcheck.problems.functions.parse import script_in

HEAD = "import enum, os, random, shutil, socket, subprocess, tempfile\nimport numpy as np\n"
HEAD += "from datetime import *\nfrom decimal import Decimal\nfrom pathlib import Path\n"
HEAD += "import sqlite3, sys\nfrom collections import *\nfrom dataclasses import *\n"


def effects_of(text, call="", **options):
    """A text with no `def` is the body of `f`."""
    space = {"__name__": "module"}
    exec(HEAD + (text if "def f" in text else f"def f(x=None): {text}"), space)
    return effects_of_a_call(space["f"], call, {}, **options)


def said(old, new, exact, call=""):
    if "pandas" in old:
        pytest.importorskip("pandas")
    effects = (effects_of(each, call, exact=exact) for each in (old, new))
    found = disagreement(Comparator(exact=exact), script_in(call), *effects)
    return found.words if found else ""


def box(body):
    return f"class Box:\n    def __init__(s, n): {body}\ndef f(): return Box(1)"


TABLE = "import pandas as pd\ndef f(): return pd.DataFrame({{'a': {}}}, index={})"
BAD = "class Bad(Exception): pass\ndef f(): raise Bad({})"
DATA = "@dataclass\nclass P:\n    {}\n"
SIZE = "\n    size = property(lambda s: {})"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def f(): return 1", "async def f(): return 1", "expected a plain call, got a coroutine"),
        ("def f(): yield 1", "async def f(): yield 1", "got an async generator"),
        ("async def f(): yield 1", "async def f(): yield 2", "result[0]: expected 1, got 2"),
        ("class E(KeyError): pass\ndef f(): raise E", "class E(Exception): pass\ndef f(): raise E", "E.__bases__"),
        ("return enum.Enum('C', {'A': 1}).A", "return enum.Enum('C', {'A': 2}).A", "result.value: expected 1, got 2"),
        (box("s.n = n"), box("s.n = -n"), "result.n: expected 1, got -1"),
        (box("s._n = n" + SIZE.format("s._n")), box("s._m = -n" + SIZE.format("s._m")), "result.size"),
        (box("s._n = n\n    __repr__ = lambda s: str(s._n)"), box("s._n = 2\n    __repr__ = lambda s: '2'"), "'2'"),
        (BAD.format("'a', 404"), BAD.format("'a', 500"), "Bad.args[1]: expected 404, got 500"),
        ("return len", "return abs", "expected len, got abs"),
        ("return [lambda: 0, 1]", "return [lambda: 0, 2]", "result[1]: expected 1, got 2"),
        (TABLE.format([1], [0]), TABLE.format([2], [0]), "['a'].flat[0]: expected 1, got 2"),
        (TABLE.format([1], [0]), TABLE.format([1], [5]), "result.index"),
        ("return 0", "return int(random.random() < 0.5)", "expected 0, got 1"),
        ("return 0", "return int(random.random() > 0.5)", "expected 0, got 1"),
        ("return [0]", "return [0] * 10**7", "gives more than 1,000,000 items"),
    ],
)
def test_these_always_differ(old, new, words):
    assert words in said(old, new, exact=False)
    assert not said(old, old, exact=True)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return [1]", "return [1.0]", "expected 1, got 1.0"),
        ("return {1: 0}", "return {True: 0}", "result[1]"),
        ("return {'a': 1, 'b': 2}", "return {'b': 2, 'a': 1}", "expected {'a': 1, 'b': 2}"),
        ("return Decimal('1.0')", "return Decimal('1.00')", "1.00"),
        (
            "return datetime(9, 1, 1, 9, tzinfo=timezone(timedelta(hours=9)))",
            "return datetime(9, 1, 1, tzinfo=UTC)",
            "got datetime",
        ),
        ("return np.array([1])", "return np.array([1], 'float32')", "float32"),
        (TABLE.format([1], [0]), TABLE.format([1.0], [0]), "float64"),
        ("print('a')", "print('b')", "standard output: expected 'a\\n', got 'b\\n'"),
        ("print('a')", "os.write(sys.stdout.fileno(), b'b')", "got 'b'"),
        ("class H(dict): pass\ndef f(): return H()", "return {}", "expected H({}), got {}"),
        (box("s.n = n\n    MOST = 3"), box("s.n = n"), "result.MOST: expected 3, got nothing"),
        ("return deque([], 1)", "return deque([], 2)", "got deque([], maxlen=2)"),
        ("return defaultdict(int)", "return defaultdict(list)", "got defaultdict(list, {})"),
        (*(DATA.format("x: int = field(compare=False)") + f"def f(): return P({x})" for x in "12"), "result.x"),
        (*(DATA.format(f"def __post_init__(s): s.x = {x}") + "def f(): return P()" for x in "12"), "result.x"),
        (*(DATA.format("x: int = 0") + f"C = P()\ndef f(): C.x = {x}" for x in "12"), "the global C.x"),
        (*(f"class K: n = 0\ndef f(): K.n = {x}" for x in "12"), "the global K.n"),
        (box("s.n = n") + ", Box(1)", box("s.n = n").replace("Box(1)", "(Box(1),) * 2"), "is the result[0]"),
        ("return [[0], [0]]", "return [[0]] * 2", "the result[1] is the result[0]"),
        ("N = 0\ndef f():\n    global N\n    N += 1", "N = 0\ndef f(): pass", "does not change the global N"),
        ("S = {}\ndef f(): S[0] = 1", "S = {}\ndef f(): S[0] = 2", "the global S[0]: expected 1, got 2"),
    ],
)
def test_these_differ_only_when_exact(old, new, words):
    assert words in said(old, new, exact=True)
    assert not said(old, new, exact=False) and not said(new, new, exact=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (box("s._n = n" + SIZE.format("s._n")), box("s._m, s._cache = n, 0" + SIZE.format("s._m"))),
        (BAD.format("'a {}', 1"), BAD.format("'a 1'")),
        ("raise KeyError(1)", "raise KeyError('no 1')"),
        (
            box("s.n = n" + SIZE.format(1)),
            "@dataclass\nclass Box:\n    n: int" + SIZE.format(1) + "\ndef f(): return Box(1)",
        ),
        (
            *(
                f"class L(list):\n    {each}\ndef f(): return L()"
                for each in ("def __init__(s): s.size = 1", SIZE.format(1).strip())
            ),
        ),
        (box("s.me = s"), box("s.me = s")),
        ("class E(Exception): pass\ndef f(): raise E('a')", "class E(KeyError): pass\ndef f(): raise E('b')"),
        ("return 1", "CACHE = {}\ndef f(): return CACHE.setdefault(0, 1)"),
        ("return 1", "import warnings\ndef f(): return warnings.warn('old') or 1"),
        (
            "import time\ndef f(): return time.time(), date.today()",
            "def f(): return datetime.now().timestamp(), datetime.now().date()",
        ),
        (
            "import uuid\ndef f(): return uuid.uuid4()",
            "import uuid\ndef f(): return uuid.UUID(bytes=os.urandom(16), version=4)",
        ),
        (box("s.n = n"), box("s.n = s.more = n")),
        ("return random.random()", "return random.uniform(0, 1)"),
    ],
)
def test_these_never_differ(old, new):
    assert not said(old, new, exact=True)


@pytest.mark.parametrize(
    ("body", "attempt"),
    [
        ("os.remove(x)", "remove"),
        ("Path(x).write_text('')", "write"),
        ("os.open(x, os.O_TRUNC)", "write"),
        ("shutil.rmtree(Path(x).parent, ignore_errors=True)", "remove"),
        ("os.replace(x, x + '2')", "move"),
        ("sqlite3.connect(f'file:{x}?mode=rw', uri=True)", "open the database"),
        ("os.chmod(x, 0)", "change"),
        ("os.mkdir(x + '2')", "make"),
        ("os.remove('kept', dir_fd=os.open(Path(x).parent, os.O_RDONLY))", "remove"),
        ("\n    try: os.remove(x)\n    except BaseException: return 0", "remove"),
        ("subprocess.run(['rm', x])", "start a process"),
        ("os.system('rm ' + x)", "start a process"),
        ("os.kill(os.getpid(), 0)", "signal a process"),
        ("socket.socket(socket.AF_UNIX).bind(x + '2')", "open a socket"),
    ],
)
def test_a_side_effect_is_stopped_before_it_happens(tmp_path, body, attempt):
    file = save(tmp_path / "kept", "text")
    before = snapshot(tmp_path)
    effects = effects_of(body, repr(str(file)))
    assert (effects.end, snapshot(tmp_path)) == (steps.STOPPED, before) and effects.message.startswith(attempt)


def test_the_guard_allows_its_own_folder_and_ends_with_its_block(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/link").symlink_to(save(tmp_path / "kept", "text"))
    with guard.guarded(str(tmp_path / "own")) as watch, open(os.devnull, "w"):  # noqa: PTH123
        (tmp_path / "own/made").write_text((tmp_path / "kept").read_text())
        assert not watch.attempt
        (tmp_path / "own/link").write_text("")
    assert watch.attempt.startswith("write") and (tmp_path / "kept").read_text() == "text"
    (tmp_path / "kept").unlink()


def test_a_callable_reaches_no_server():
    with socket.create_server(("127.0.0.1", 0)) as server:

        def calls(x: bool):
            socket.create_connection(server.getsockname()).close()

        with pytest.raises(Exception, match="tried to open a socket"):
            yutcheck.assert_equivalent(calls, lambda x: None, examples=2, seconds=1)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
