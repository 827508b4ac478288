"""Properties of every spec: drawn inputs are legal, corrupted ones are not, and each small one is listed once."""

from itertools import islice, product
from random import Random

import pytest
from hypothesis import HealthCheck, find, given, seed, settings

from tests.specs import SPECS
from yutcheck.base.clock import NEVER
from yutcheck.spec.counting import count_inputs, estimated
from yutcheck.spec.draw.drawer import drawer_of
from yutcheck.spec.draw.levels import growing_seeds
from yutcheck.spec.every import every_input
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.read import IllegalInput, read_input
from yutcheck.spec.shrink.passes import SpecShrinker
from yutcheck.spec.write import write_input
from yutcheck.strategies import from_spec

QUICK = settings(max_examples=25, database=None, deadline=None, derandomize=False, suppress_health_check=HealthCheck)


def spec_of(name, *, narrowed=False):
    text, where = SPECS[name]
    return parse_spec(text, name, where if narrowed else ())


def drawn(spec, count):
    return [drawer_of(spec).text(each) for each in islice(growing_seeds(1), count)]


def is_legal(spec, text):
    try:
        read_input(spec, text)
    except IllegalInput:
        return False
    return True


@pytest.mark.parametrize("name", SPECS)
def test_what_is_drawn_is_legal_and_varied_and_grows(name):
    spec = spec_of(name)
    texts = drawn(spec, 150)
    assert all(write_input(spec, read_input(spec, text)) == text for text in texts)
    assert len(set(texts)) > 40
    assert len(texts[0].split()) <= 10 and len(max(texts, key=len)) > 3 * len(texts[0])
    assert texts == drawn(spec, 150)


@pytest.mark.parametrize("name", SPECS)
def test_a_corrupted_input_is_legal_only_if_it_is_enumerated(name):
    """The enumerator and the reader share no bounds: one solves for each value, and the other tests the conditions."""
    spec, random = spec_of(name, narrowed=True), Random(1)
    listed = list(every_input(spec))
    legal = {tuple(tuple(line.split()) for line in text.rstrip().splitlines()) for text in listed}
    assert count_inputs(spec) == len(listed) == len(set(listed))
    assert all(is_legal(spec, text) for text in listed)
    assert set(drawn(spec, 60)) <= set(listed)
    tokens, refused = sorted({token for text in listed for token in text.split()} | {b"-3", b"7", b"z"}), 0
    for text in random.choices(listed, k=150):
        lines = [line.split() for line in text.splitlines()]
        line = random.choice(lines)
        at = random.randint(0, len(line))
        line[at : at + random.randint(0, 1)] = random.choices(tokens, k=random.randint(0, 1))
        corrupted = b"\n".join(map(b" ".join, lines))
        if name not in ("reals", "up to the end"):  # These have other spellings of one input.
            assert is_legal(spec, corrupted) == (
                tuple(tuple(each.split()) for each in corrupted.rstrip().splitlines()) in legal
            )
        refused += not is_legal(spec, corrupted)
    assert refused > 30


def joined(n, edges):
    reached = {1}
    for _ in range(n):
        reached |= {end for edge in edges if reached & {*edge} for end in edge}
    return len(reached) == n


def lists(options, length):
    return product(options, repeat=length)


def pairs(low, high):
    return list(lists(range(low, high + 1), 2))


def has_no_cycle(edges):
    return not edges or any(
        all(v != u for _, v in edges) and has_no_cycle([e for e in edges if e[0] != u]) for u, _ in edges
    )


BRUTE_FORCE = {
    "array": lambda: sum(1 for n in (1, 2, 3) for _ in lists(range(3), n)),
    "graph": lambda: sum(
        joined(n, edges) and len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == m
        for n, m in product((1, 2, 3), range(4))
        for edges in lists(pairs(1, n), m)
    ),
    "dag": lambda: sum(
        has_no_cycle(edges) for n, m in product((2, 3), (1, 2, 3)) for edges in lists(pairs(0, n - 1), m)
    ),
    "grid": lambda: sum(
        cells.count("S") == cells.count("E") == 1 for h, w in pairs(1, 2) for cells in lists(".#SE", h * w)
    ),
    "queries": lambda: sum(2**n * (2 * n + n * (n + 1) // 2) ** q for n, q in pairs(1, 2)),
    "colours": lambda: sum(
        len({*c}) == k and len({*s}) <= 2 for n, k in pairs(1, 3) for c in lists(range(k), n) for s in lists("abc", n)
    ),
    "primes": lambda: sum((a + b) % p != 0 for p in (2, 3, 5) for a, b in pairs(0, p - 1)),
    "exact sum": lambda: sum(sum(a) >= 1 for n in (1, 2, 3) for a in lists(range(3), n)),
    "up to 0 0": lambda: sum((0, 0) not in rows for k in (1, 2) for rows in lists(pairs(0, 1), k)),
    "increasing": lambda: sum((n - 1) * (list(x) == sorted({*x})) for n in (2, 3) for x in lists(range(4), n)),
    "either": lambda: sum(
        p[0] == -1 and all(each != at for at, each in enumerate(p, 1))
        for n in (1, 2, 3)
        for p in lists([-1, *range(1, n + 1)], n)
    ),
    "cases of trees": lambda: sum(2 * sum(joined(n, e) for e in lists(pairs(1, n), n - 1)) for n in (2, 3, 4)) + 4 * 4,
}


@pytest.mark.parametrize("name", BRUTE_FORCE)
def test_the_count_is_that_of_a_brute_force(name):
    spec = spec_of(name, narrowed=True)
    assert count_inputs(spec) == BRUTE_FORCE[name]()
    assert 0.5 < estimated(spec).inputs / count_inputs(spec) < 2


def test_the_order_of_a_sweep_is_part_of_its_state():
    spec = parse_spec("n\nrepeat n: 1 x | 2\nwhere\n1 <= n <= 2\nx in (7, 5)", "spec")
    assert b"/".join(every_input(spec)).replace(b"\n", b",") == (
        b"1,1 7,/1,1 5,/1,2,/2,1 7,1 7,/2,1 7,1 5,/2,1 5,1 7,/2,1 5,1 5,/2,1 7,2,/2,1 5,2,/2,2,1 7,/2,2,1 5,/2,2,2,"
    )


@pytest.mark.parametrize("name", SPECS)
def test_the_strategy_draws_legal_inputs(name):
    seen = set()

    @seed(1)
    @QUICK
    @given(from_spec(SPECS[name][0]))
    def each(text):
        seen.add(text)
        read_input(spec_of(name), text.encode())

    each()
    assert len(seen) > 4


def test_hypothesis_shrinks_the_strategy_by_its_structure():
    def has_a_large_weight(text):
        return any(len(line.split()) == 3 and int(line.split()[2]) >= 100 for line in text.splitlines()[3:])

    strategy = from_spec(
        "t\nrepeat t:\n n\n blank\n repeat n - 1: u v w\nwhere\n1<=t,n<=50\n1<=u,v<=n\n0<=w<=999\ntree(u,v)"
    )
    assert find(strategy, has_a_large_weight, settings=settings(QUICK, max_examples=200), random=Random(1)) == (
        "1\n2\n\n1 2 100\n"
    )


class Failing:
    """A fake for the shrinker: an input fails if `fails(text)`. It also checks that each candidate is legal."""

    def __init__(self, spec, text, fails):
        self.spec, self.text, self.fails = spec, text, fails

    def improve(self, candidates):
        for text in candidates:
            read_input(self.spec, text)
            if self.fails(text):
                self.text = text
                return True
        return False


def shrunk(name, fails):
    spec = spec_of(name)
    failing = Failing(spec, max(filter(fails, drawn(spec, 130)), key=len), fails)
    SpecShrinker(spec, lambda: failing.text, failing.improve, NEVER).shrink()
    return failing.text.decode()


@pytest.mark.parametrize("name", SPECS)
def test_where_all_inputs_fail_the_smallest_is_left(name):
    assert len(shrunk(name, lambda text: True).split()) <= min(len(text.split()) for text in drawn(spec_of(name), 130))


def column(name, text, variable):
    spec = spec_of(name)
    return read_input(spec, text).columns[next(each for each in spec.variables if each.name == variable)]


def test_deletions_keep_the_rest_of_the_input():
    def has_a_fork(text):
        ends = column("graph", text, "u") + column("graph", text, "v")
        return any(ends.count(node) >= 4 for node in ends)

    assert len(shrunk("graph", has_a_fork).split()) == 10
    assert (
        shrunk("cases of trees", lambda text: min(column("cases of trees", text, "w")) < -9) == "1\n2 0\n0 0\n1 2 -10\n"
    )
    assert shrunk("grid", lambda text: b"#.#" in text)[:3] in ("1 5", "2 3")
    assert shrunk("array", lambda text: sum(column("array", text, "a")) > 10**9).startswith("2\n")
