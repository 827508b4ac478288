"""What CrossHair's exploration may be called a proof of, and above all what it may not."""

import ast
import os
import random
import runpy
import sys
import time

import pytest

from tests.support import save
from yutcheck.engine.subjects.callable import CallableSubject
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.symbolic import bytecode, forked
from yutcheck.problems.functions.symbolic.task import Explored, Task

HEAD = "import dataclasses, enum, functools, math, time\nfrom typing import *\nfrom annotated_types import *\n"


@pytest.fixture
def explore(tmp_path):
    import yutcheck.problems.functions.symbolic.explore  # noqa: F401  Each fork then has it loaded.

    def run(parameters, old, new, *where, above="", seconds=60):
        def function(name, body):
            text = (
                f"{HEAD}{above if isinstance(above, str) else above[name == 'new']}\ndef f({parameters}):\n    "
                + body.replace("\n", "\n    ")
            )
            return CallableSubject(runpy.run_path(str(save(tmp_path / f"{name}.py", text)))["f"])

        recipe = CallSources(function("new", new), function("old", old), str(tmp_path), where, ())
        task = Task(recipe, Comparator(exact=True), seconds, reference_first=False, proof=True, stop=tmp_path / "stop")
        return forked.explored(task)

    return run


RECORD = "@dataclasses.dataclass\nclass P:\n    "
WITH = "class W:\n    def __enter__(s): pass\n    def __exit__(s, *_): pass"
POINT = f"{RECORD}x: int\n"
POINT += "class C(enum.Enum):\n    A = 1\n    B = 2\nclass Bad(Exception): pass\nSMALL = {0}\n"
POINT += "@dataclasses.dataclass\nclass Q:\n    x: int = dataclasses.field(compare=False)\n"
POINT += "class K:\n    def __init__(s): s.n = 0\n"


@pytest.mark.parametrize(
    ("parameters", "old", "new", "where"),
    [
        ("x: int, y: int | None = None", "return abs(x) + (y or 0)", "return max(x, -x) + (0 if y is None else y)", ()),
        ("xs: list[int]", "return sorted(xs)[-1]", "if not xs: raise IndexError\nreturn max(xs)", ("len(xs) <= 3",)),
        ("x: Annotated[int, Ge(0)], m: Literal['a', 'b']", "return x * (m == 'a')", "return abs(x) * (m != 'b')", ()),
        (
            "p: P, c: C",
            "if c is C.A: raise Bad('a')\nreturn P(2 * p.x)",
            "if c != C.B: raise Bad\nreturn P(p.x + p.x)",
            (),
        ),
        ("ms: list[Literal[1, 2]]", "return sum(ms) - len(ms)", "return ms.count(2)", ("len(ms) <= 2",)),
        ("x: int", "return x in {1, 2} or x in SMALL", "return 0 <= x <= 2", ("-1 <= x <= 3",)),
        ("x: int", "return any(x == k for k in (1, 2))", "assert x == x\nreturn 0 < x < 3", ()),
        ("x: int", "try: return 6 // x\nexcept ZeroDivisionError: return -1", "return 6 // x if x else -1", ()),
        ("s: str", "return s[:1] == 'a'", "return s.startswith('a')", ()),
    ],
)
def test_these_are_proved(explore, parameters, old, new, where):
    found = explore(parameters, old, new, *where, above=POINT)
    assert (found.is_exhausted, found.obstacles) == (True, {}) and found.paths


@pytest.mark.parametrize(
    ("parameters", "old", "new", "call"),
    [
        ("x: int", "return x >= 24 * 3600", "return x > 24 * 3600", "x=86400"),
        ("x: int = 1", "return x", "return 2 if x == 1 else x", ""),
        ("p: P", "p.x += 0", "p.x += p.x == 777", "p=P(x=777)"),
        ("xs: list[int]", "return 0", "if xs == [5, 3]: xs.sort()\nreturn 0", "xs=[5, 3]"),
        # CrossHair's own lists, `any` and `index` would hide these.
        ("x: int", "return 0", "xs = [x]\nout = seen = []\nout += xs\nreturn sum(seen) == 555", "x=555"),
        ("x: int", "return 0", "return [5, 7, 9].index(7, 1) == 1 and x == 555", "x=555"),
        ("x: int", "return 0", "it = iter([x, 0])\nany(each == 555 for each in it)\nreturn len(list(it))", "x=555"),
        ("x: int", "return int(x == 555)", "return x == 555 or 0", "x=555"),
        ("x: int", "return [[0], [0]]", "return [[0]] * 2 if x == 555 else [[0], [0]]", "x=555"),
        ("x: int", "raise Bad('a', 0)", "raise Bad('a', int(x == 555))", "x=555"),
        ("x: int", "return Q(0)", "return Q(int(x == 555))", "x=555"),
        ("x: int", "return [K(), K()]", "return [K()] * 2 if x == 555 else [K(), K()]", "x=555"),
        ("x: int", "if x == 99: raise KeyError", "if x == 99: raise IndexError", "x=99"),
    ],
)
def test_these_are_refuted(explore, parameters, old, new, call):
    found = explore(parameters, old, new, above=POINT)
    assert found.has_difference and found.calls[0] in (call, "x=1")


@pytest.mark.parametrize(
    ("parameters", "old", "new", "above", "obstacle"),
    [
        ("x: float", "return x", "return x", "", "x has a float in it"),
        ("x: int", "return x / 1 == x", "return True", "", "floats are not modelled exactly"),
        ("x: int", "return x * 10 ** -1 > x", "return x * 10 ** -1 > x", "", "floats"),
        ("x: bool", "return list({8, x, 0})", "return list({8, x, 0})", "", "makes a set"),
        ("x: bool", "return math.isqrt(x)", "return x", "", "uses math"),
        ("x: bool", "return [*map(hash, [x])]", "return [x]", "", "uses hash"),
        ("x: int", "return x", "return x + (time.time() < 0)", "", "uses time"),
        ("x: int, y: int", "return x is y", "return x is y", "", "the same object"),
        ("x: int", "return 0", "SEEN.append(0)\nreturn len(SEEN) > 10**6", "SEEN = []", "SEEN keeps state"),
        ("x: int, seen: list[int] = []", "return 0", "global N\nN += 1\nreturn N > 10**6", "N = 0", "keeps state"),
        ("x: int", "return 0", "return g()", "@functools.cache\ndef g(): return 0", "uses g"),
        ("x: Sequence[int]", "return 0", "return 0", "", "x has a Sequence in it"),
        ("x: int", "return 0", "match x:\n    case int(555): return 1\nreturn 0", "", "matches by type"),
        ("x: int", "return 0", "return len(dict(a=x).copy()) * 0", "", "uses dict"),
        ("d: dict[int, int]", "return 0", "return 0", "", "d has a dict in it"),
        ("x: bool, n: int", "return 0", "return len([0, 0][:n]) * 0", "", "has a list that is not modelled"),
        ("s: str", "return 0", "return len(s.expandtabs(4)) * 0", "", "uses str.expandtabs"),
        ("s: str", "return 0", "return len(str.split('a')) * 0", "", "uses str.split"),
        ("s: str", "return f'{s!r:>5}'", "return f'{s!r:>5}'", "", "a format in an f-string"),
        ("s: str", "return int(s, 8)", "return int(s, 8)", "", "is given a base"),
        ("x: int", "return 0", "try: range(x > 0)\nexcept TypeError: return 0", "", "only CrossHair caused"),
        ("x: int", "return 0", "try: 1 // x\nexcept Exception as e: str(e)", "", "looks at an exception"),
        ("b: bool", "return +b", "return +b", "", "has a + before"),
        ("s: str", "return 0", "return len(s.data) * 0", "", "uses .data"),
        ("s: str", "return f'{s!a}'", "return f'{s!a}'", "", "a format in an f-string"),
        ("x: int", "return 0", "ON[0] = 1 - ON[0]\nreturn 0", "ON = [0]", "ON keeps state"),
        ("c: C", "return 0", "return 0", "class C(enum.Enum):\n    A = B = 1", "two names for one value"),
        ("p: P", "return 0", "return 0", f"{RECORD}x: int = None", "a default outside its annotation"),
        ("p: P", "return 0", "return 0", f"{RECORD}x: int\n    def __init__(s, x): s.x = 2 * x", "its own __init__"),
        ("p: P", "return 0", "p.seen.append(0)\nreturn 0", f"{RECORD}seen: ClassVar[list] = []", "P keeps state"),
        ("x: int", "return 0", "P()\nreturn 0", f"{RECORD}d: dict = dataclasses.field(default_factory=dict)", "uses P"),
        ("p: P", "return 0", "return 0", f"{RECORD}x: int\n    def __post_init__(s): range(s.x > 5)", "disagree"),
        ("x: bool", "for s in {'a', 'b'}: return s", "for s in {'a', 'b'}: return s", "", "makes a set"),
        ("x: bool", "return [*ALL]", "return [*ALL]", "ALL = frozenset('ab')", "uses ALL"),
        ("x: bool", "return 0", "with W(): return 0", WITH, "has a `with`"),
        ("x: bool", "return 0", "class K: pass\nreturn 0", "", "has the instruction LOAD_BUILD_CLASS"),
        ("x: bool", "return 0", "K()\nreturn 0", "class K:\n    def __init__(s, a=[]): a.append(0)", "keeps state"),
        ("x: bool", "return 0", "K().a.append(0)\nreturn 0", "class K(NamedTuple):\n    a: list = []", "keeps state"),
        ("x: bool", "return object", "return object", "", "uses object"),
        ("x: bool", "open('made', 'w')", "open('made', 'w')", "", "uses open"),
    ],
)
def test_these_are_not_trusted(explore, parameters, old, new, above, obstacle):
    found = explore(parameters, old, new, above=above, seconds=1)
    assert obstacle in " ".join(found.obstacles)


@pytest.mark.parametrize(
    ("body", "above"),
    [
        ("if x == 555: raise Bad", ("class Bad(KeyError): pass", "class Bad(Exception): pass")),
        ("return x == 555 and C.A", ("class C(enum.Enum): A = 1", "class C(enum.Enum): A = 2")),
    ],
)
def test_the_classes_of_a_result_are_part_of_it(explore, body, above):
    assert explore("x: int", body, body, above=above).calls[0] == "x=555"


@pytest.mark.skipif(sys.version_info >= (3, 13), reason="`chr` no longer overflows")
def test_a_character_overflows(explore):
    assert explore("x: int", "return chr(x)", "raise ValueError", "x > 0x10FFFF").has_difference


def test_nothing_is_proved_on_a_python_whose_bytecode_was_not_read(explore, monkeypatch):
    monkeypatch.setattr(bytecode, "READ_VERSIONS", ())
    assert "is not known" in " ".join(explore("x: int", "return x", "return x").obstacles)


FORMS = """({} + {}); ({} - {}); ({} * 2); ({} // 2); ({} % 3); (-{}); abs({}); max({}, {}); min({}, {}); ({} < {});
    ({} == {}); ({} and {}); ({} or {}); (not {}); ({} if {} else {}); int({}); bool({}); sum([{}, {}]); (6 // {});
    sorted([{}, {}])[0]; ({} in (0, 2)); any(k == {} for k in (1, 3)); [{}, {}].count(1); (4, 5, 6)[{}]"""


def expression(rng, depth):
    if not depth:
        return rng.choice(["x", "x", "y", "b", "0", "1", "2", "True"])
    form = rng.choice(FORMS.split(";")).strip()
    return form.format(*(expression(rng, rng.randrange(depth)) for _ in range(3)))


def test_every_small_pair_that_is_proved_is_equal_for_real(explore):
    def outcome(body, **values):
        try:
            return repr(eval(body, values))
        except Exception as error:
            return type(error)

    rng, proved, refuted = random.Random(1), 0, 0
    numbers = (*range(-4, 7), 2**31, -(2**63), 10**30)
    grid = [{"x": x, "y": y, "b": b} for x in numbers for y in numbers for b in (False, True)]
    for _ in range(40):
        old, is_equal = expression(rng, 2), rng.random() < 0.5
        wrappings = [
            "({} or 0)",
            "({} + 0)",
            "max({}, -4)",
            "min({}, 2**31)",
            "({} if b else {})",
            "[{}][0]",
            "({} * 1)",
        ]
        new = rng.choice(wrappings).format(old, old if is_equal else expression(rng, 1))
        found = explore("x: int, y: int, b: bool", f"return {old}", f"return {new}", seconds=5)
        refuted += found.has_difference
        if found.is_exhausted and not found.obstacles:
            proved += 1
            assert [each for each in grid if outcome(old, **each) != outcome(new, **each)] == [], (old, new)
    assert proved >= 8 and refuted >= 8


INTEGERS = """x // y; x % y; divmod(x, y); x ** abs(y); x << y; x >> y; x & y; x | y; x ^ y; x & -2; ~x; b | x; -b;
    str(x); f'{x}{b}'; '%d' % x; chr(x); list(range(x, 6, y)); x in range(0, 6, y); range(y, 5)[x]; bool(range(x, y));
    list(reversed(range(x, y))); (5, 'a', None)[x]; (5, 7, 9)[x:y]; {1: 2}.get(x, y); [x, y].index(1); [0] * y;
    sorted([x, y, 0], reverse=b); isinstance(b, int)"""
TEXTS = """s[x]; s[-2:y]; s[::y]; s * y; s + t; s <= t; t in s; int(s); ord(s); f'{s!r}{s}'; s.startswith(t, b);
    s.endswith((t, '0')); s.find(t, b + 0); s.partition(t); s.strip(); s.strip(t); s.isspace(); s.isdigit();
    s.isalpha(); t.join(s)"""
VALUES = {"x": (-7, -1, 0, 1, 5), "y": (-3, 0, 1, 2), "t": ("", "a", "ba"), "b": (False, True)}
VALUES["s"] = "", " a", "aba", "\x1c", "-3", "\u0663", "\xb2"


@pytest.mark.parametrize("expression", [each.strip() for each in f"{INTEGERS};{TEXTS}".split(";")])
def test_each_trusted_model_gives_what_python_gives(explore, expression):
    """The conditions give every value a path of its own, and each path's result is held against a real run."""
    names = sorted({node.id for node in ast.walk(ast.parse(expression)) if isinstance(node, ast.Name)} & {*VALUES})
    parameters = ", ".join(f"{name}: {type(VALUES[name][0]).__name__}" for name in names)
    body = f"return {expression}"
    found = explore(parameters, body, body, *(f"{name} in {VALUES[name]}" for name in names), seconds=200)
    assert (found.is_exhausted, found.obstacles) == (True, {})


def test_a_wrong_model_is_noticed_although_both_functions_have_it(explore, monkeypatch):
    from crosshair.libimpl.builtinslib import SymbolicIntable

    monkeypatch.setattr(SymbolicIntable, "__invert__", lambda self: -self)
    assert "disagree" in " ".join(explore("x: int", "return ~x", "return ~x").obstacles)


def test_a_condition_that_only_the_model_fails_proves_nothing(explore):
    assert explore("x: int", "return 0", "return x == 987654321", "x == 0 or 'ny'[x > 0] == 'y'").obstacles


def test_a_string_has_no_character_past_its_end(explore):
    old = "if s == 'abcdefgh' or len(s) != 2: return 0\ns[1], s[0]\n"
    old += "try: s[2]\nexcept IndexError: return x == 555\nreturn 0"
    assert explore("s: str, x: int", old, "return 0").has_difference


def test_a_loop_has_no_last_path_and_a_condition_is_offered(explore):
    found = explore("xs: list[str], n: int", "return len(xs)", "return sum(1 for _ in xs)", seconds=0.3)
    assert not found.is_exhausted and found.bound == "len(xs) <= 4 and all(len(each) <= 2 for each in xs)"


def test_conditions_that_nothing_meets_prove_nothing(explore):
    assert "no arguments meet the conditions" in explore("x: int", "return 0", "return 1", "x != x").obstacles


def test_a_hang_is_ended(explore):
    assert not explore("x: int", "return 0", "while True: pass", seconds=0.1).is_exhausted


def test_an_exploration_that_its_twin_stops_while_it_loads_stands_in_no_proofs_way(explore, tmp_path, monkeypatch):
    def load_slowly(_):
        (tmp_path / "stop").touch()
        time.sleep(60)

    monkeypatch.setattr(forked, "_confine", load_slowly)
    assert explore("x: int", "return x", "return x") == Explored()


def test_an_exploration_that_never_starts_says_so(explore, monkeypatch):
    monkeypatch.setattr(forked, "_confine", lambda _: os._exit(0))
    assert list(explore("x: int", "return x", "return x").obstacles) == ["CrossHair did not start"]
