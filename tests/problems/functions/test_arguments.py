"""The types that real code has: each is drawn in enough forms to show a difference, and only legally."""

import sys
import types
import zlib

import pytest

from tests.problems.functions.calling import effects_of_a_call
from tests.support import save
from yutcheck.engine.subjects.callable import CallableSubject
from yutcheck.problems.functions.annotations import allows
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import disagreement
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.domain import domain_of
from yutcheck.problems.functions.edits import simpler, size_of
from yutcheck.problems.functions.host import stand_ins, steps
from yutcheck.problems.functions.host.trees import tree_of
from yutcheck.problems.functions.parse import arguments_in
from yutcheck.problems.functions.script import plain_call
from yutcheck.problems.functions.shards import shard_of
from yutcheck.problems.functions.source import source_of

HEAD = "import dataclasses\nfrom pathlib import Path\nfrom typing import *\n"
POSTPONED = "from __future__ import annotations\n"
NEEDS_3_12 = pytest.mark.skipif(sys.version_info < (3, 12), reason="the syntax is newer")


@pytest.fixture
def sources(tmp_path, monkeypatch):
    def make(old, new, above="", exact=True):
        def function(name, text):
            start, _, rest = above.rpartition(POSTPONED)
            module = type(sys)(f"{name}_{tmp_path.name}")
            module.__file__ = str(save(tmp_path / f"{name}.py", f"{start}{_}{HEAD}{rest}\n{text}"))
            monkeypatch.setitem(sys.modules, module.__name__, module)
            exec(compile(open(module.__file__).read(), module.__file__, "exec"), vars(module))  # noqa: PTH123, SIM115
            return CallableSubject(module.f)

        return CallSources(function("new", new), function("old", old), str(tmp_path), (), (), exact=exact)

    return make


def differences(sources):
    """What one shard of calls shows."""
    domain, found = domain_of(sources), []
    for arguments in (arguments_in(call.source) for call in shard_of(sources, "1", 100)):
        effects = [
            effects_of_a_call(side.function, arguments.source, side.classes, exact=True)
            for side in (domain.old, domain.new)
        ]
        assert effects[0].end != steps.UNBUILT and not effects[0].message.startswith(steps.UNFIT), arguments
        if where := disagreement(Comparator(exact=True), plain_call(arguments), *effects):
            found.append(where.words)
    return found


NODE = "class Node:\n    def __init__(self, val=0, next=None):\n        self.val, self.next = val, next"
MODEL = """from pydantic import BaseModel, Field
class M(BaseModel):
    code: str = Field(pattern='^[A-C]{3}$')
    count: int = Field(1, alias='itemCount', ge=0)
    tags: list[str] = Field(default_factory=list)"""
SHAPE = "class Shape(Protocol):\n    name: str\n    def area(self) -> int: ..."
SORTABLE = "class Less(Protocol):\n    def __lt__(self, other) -> bool: ..."
MOVIE = f"{POSTPONED}class Movie(TypedDict):\n    name: str\n    year: NotRequired[int]"


@pytest.mark.parametrize(
    ("parameters", "old", "new", "above"),
    [
        ("p: Path", "p.name", "p.stem", ""),
        ("n: Node | None", "n and n.next and n.next.next and 1", "n and n.next and None", NODE),
        ("m: Movie", "m.get('year')", "m['year']", MOVIE),
        ("x: float", "float(x)", "x", ""),
        ("xs: list[int]", "len(xs)", "1 + f(xs[1:]) if xs else 0", ""),
        ("x: Any", "x is None", "not x", ""),
        ("x: object", "type(x) is int", "isinstance(x, int)", ""),
        ("d: dict[str, Any]", "len(d)", "sum(v is not None for v in d.values())", ""),
        ("j: J", "'[[' in repr(j)", "False", "J = Union[int, list['J'], dict[str, 'J']]"),
        pytest.param("j: J", "'[[' in repr(j)", "False", "type J = int | list[J]", marks=NEEDS_3_12),
        ("s: Shape", "s.name * (s.area() > 0)", "s.name * (s.area() >= 0)", SHAPE),
        ("a: Less, b: Less", "a < b", "not b < a", SORTABLE),
        ("g: Callable[[int, int], int], a: int, b: int", "g(a, b)", "g(b, a)", ""),
        ("g: Callable[[Node], int], a: Node, b: Node", "g(a)", "g(b)", NODE),
        ("log: Callable[[int], None], a: int", "log(a)", "log(-a)", ""),
        ("a: np.ndarray", "a.size", "len(a)", "import numpy as np"),
        ("a: NDArray[np.floating]", "a.size", "len(a)", "import numpy as np\nfrom numpy.typing import NDArray"),
        ("t: pd.DataFrame", "t[t['price'] == 0]", "t[t['price'] == 0].reset_index(drop=True)", "import pandas as pd"),
        ("m: M", "m.count > 1 and m.code[0] == 'B' and m.tags != []", "False", MODEL),
    ],
)
def test_a_change_is_found_and_no_change_is_not(sources, parameters, old, new, above):
    for library in ("pandas", "pydantic"):
        if library in above:
            pytest.importorskip(library)
    old, new = (f"def f({parameters}):\n    return {body}" for body in (old, new))
    assert differences(sources(old, new, above))
    assert not differences(sources(old, old, above))


@pytest.mark.parametrize(
    ("old", "new", "is_a_difference"),
    [
        ("a: int, b: int = 0", "a: int", True),
        ("a: int, b: int", "a: int", True),
        ("b: int, a: int", "a: int", True),
        ("a: int", "a: int, b: int", True),
        ("a: int, b: int = 0", "a: int, b: int", True),
        ("a: int, b: int = 0", "a: int, *, b: int = 0", True),
        ("a: int", "a: int, /", True),
        ("a: int, b: int", "a: int, c: int", True),
        ("a: int, *rest: int", "a: int", True),
        ("a: int", "a: int, b: int = 0", False),
        ("a: int, /, *, b: int", "a: int, b: int", False),
    ],
)
def test_a_call_that_the_old_signature_allows_must_work(sources, old, new, is_a_difference):
    assert bool(differences(sources(*(f"def f({each}): return a" for each in (old, new))))) == is_a_difference


def test_only_an_exact_run_minds_names_and_narrower_annotations(sources):
    pair = "def f(a: int | None): return a or 0", "def f(b: int): return b + 0"
    assert "expected 0, got TypeError" in differences(sources(*pair))
    assert not differences(loose := sources(*pair, exact=False))
    assert [each.code for each in shard_of(loose, "1", 1)[0].concerns] == ["signatures-differ"]


def test_a_stub_gives_the_annotations(sources, tmp_path):
    for name in ("old", "new"):
        save(
            tmp_path / f"{name}.pyi",
            "from collections.abc import Sequence\nXs = Sequence[int]\ndef f(xs: Xs) -> int: ...",
        )
    assert differences(sources("def f(xs): return len(xs)", "def f(xs): return len(set(xs))"))


def test_a_type_with_one_value_voids_a_pass(sources):
    same = "def f(box: Box): return len(box.items)"
    calls = shard_of(sources(same, same, "class Box:\n    def __init__(self): self.items = []"), "1", 1)
    assert [each.code for each in calls[0].concerns] == ["type-not-varied"]


@pytest.mark.parametrize(
    ("parameters", "above", "call", "legal"),
    [
        ("jobs: list[J]", "J = TypeVar('J', bound='Job')\nclass Job(NamedTuple): n: int", "jobs=[Job(0)]", {"jobs=[]"}),
        pytest.param("p: Pair[int]", "type Pair[T] = tuple[T, T]", "p=(0, 0)", set(), marks=NEEDS_3_12),
    ],
)
def test_shrinking_keeps_to_the_annotations(sources, parameters, above, call, legal):
    domain = domain_of(sources(*[f"def f({parameters}): pass"] * 2, above))
    with domain.new.active():
        edits = {each.source for each in simpler(arguments_in(call)) if domain.is_legal(each)}
    assert {each for each in edits if "1" not in each} - {call} == legal


@pytest.mark.parametrize(
    ("call", "fails", "smallest"),
    [
        ("x=datetime.date(2027, 11, 23)", lambda x: x.year > 2000, "x=datetime.date(2001, 1, 1)"),
        ("x=datetime.datetime(9999, 12, 31, 5, 6, 7, 8)", lambda x: True, "x=datetime.datetime(2000, 1, 1, 0, 0)"),
        ("x=datetime.timedelta(days=999999999, seconds=5)", lambda x: x.days > 0, "x=datetime.timedelta(days=1)"),
        ("x=Decimal('1234.56')", lambda x: x > 7, "x=Decimal('8')"),
        ("x=Decimal('sNaN')", lambda x: True, "x=Decimal('0')"),
    ],
)
def test_dates_durations_and_decimals_shrink(call, fails, smallest):
    best = arguments_in(call)
    while smaller := [each for each in simpler(best) if each.trees and size_of(each) < size_of(best)]:
        if not (failing := [each for each in smaller if fails(*each.trees)]):
            break
        best = min(failing, key=size_of)
    assert best.source == smallest


FORMS = "", "{'SimpleNamespace': ['n']}"


@pytest.mark.parametrize("form", FORMS)
def test_a_drawn_function_does_not_depend_on_an_address(form):
    function = stand_ins.StandIn([0, 1, 2], form)
    values = [[iter([]), object(), (each for each in ())] for _ in range(30)]
    assert len({function(each) for each in values}) == 1


PLAIN_JOB = "class Job:\n    def __init__(self, n: int): self.n = n"
DATA_JOB = "@dataclasses.dataclass\nclass Job:\n    n: int"
SHOWN_JOB = PLAIN_JOB + "\n    def __repr__(self): return f'Job {self.n}'"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (PLAIN_JOB, DATA_JOB + "\n    done: int = 0"),
        (DATA_JOB, DATA_JOB + "\n    done: int = 0"),
        (SHOWN_JOB, SHOWN_JOB.replace("f'Job ", "f'job ")),
        (PLAIN_JOB + "; self.m = 1", PLAIN_JOB.replace(": self.n", ": self.m = 1; self.n")),
        (PLAIN_JOB, PLAIN_JOB + "\n    __slots__ = ('n',)"),
    ],
)
@pytest.mark.parametrize("parameters", ["[Job]", "..."])
def test_a_drawn_function_does_not_mind_that_a_class_prints_otherwise(sources, old, new, parameters):
    function = f"\ndef f(g: Callable[{parameters}, int], job: Job): return g(job)"
    assert not differences(sources(old + function, new + function))


def test_a_drawn_function_does_not_mind_the_order_of_keywords(sources):
    function = "def f(g: Callable[..., int], a: int, b: int): return g({})"
    assert not differences(sources(function.format("x=a, y=b"), function.format("y=b, x=a")))


@pytest.mark.parametrize(
    ("above", "given"),
    [
        (PLAIN_JOB + "\n    __slots__ = ('n',)", "Job(n + {}), 0"),
        (PLAIN_JOB.replace("self.n", "self._n"), "Job(n + {}), 0"),
        (PLAIN_JOB.replace(": self.n", ": self.m = 1; self.n"), "Job(n + {}), 0"),
        (PLAIN_JOB, "Job(0), {{'retries': n + {}}}"),
    ],
)
def test_a_drawn_function_sees_all_that_it_is_given(sources, above, given):
    function = f"def f(g: Callable[[Job, object], int], n: int): return g({given})"
    assert differences(sources(function.format(0), function.format(1), above))


def test_no_drawn_function_of_numbers_is_constant(sources):
    calls = shard_of(sources(*["def f(g: Callable[[int], int]): pass"] * 2), "1", 30)
    assert calls and all("crc32" in each.source for each in calls)


@pytest.mark.parametrize("form", FORMS)
def test_a_drawn_function_tells_its_arguments_apart_and_its_source_does_the_same(form):
    source = source_of(tree_of(function := stand_ins.StandIn(list(range(50)), form), to_build=True))
    assert arguments_in(source).trees[0][1] == form
    jobs = [types.SimpleNamespace(n=n) for n in range(9)]
    for use in lambda g, job: g(job=job), lambda g, job: g([job]), lambda g, job: g(job, iter([])):
        results = [use(function, each) for each in jobs]
        assert len({*results}) > 1 and results == [use(eval(source, {"crc32": zlib.crc32}), each) for each in jobs]


def test_a_property_that_raises_does_not_stop_the_test_of_an_annotation():
    class Base:
        key: int
        key = property(lambda self: 1 / 0)

    assert allows(Base, Base()) and not allows(Base, 0)
