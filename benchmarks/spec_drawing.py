"""Benchmarks of the cost of drawing a spec's inputs, small and large."""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import mean

from benchmarks.tools import YUTCHECK, against, timed
from yutcheck.spec.draw.drawer import drawer_of
from yutcheck.spec.draw.levels import growing_seeds
from yutcheck.spec.large.catalogue import largest_shape
from yutcheck.spec.large.draw import draw_shape
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.write import write_input

_ARRAY = "n\na[n]\nwhere\n1 <= n <= {most}\n1 <= a <= 10^9"
_TREES = """
t
repeat t:
    n
    repeat n - 1: u v w
where
1 <= t <= 10
2 <= n <= 30
1 <= u, v <= n
1 <= w <= 10^9
tree(u, v)
"""
_SUM = """
#include <stdio.h>
int main(void) { long long x, sum = 0; while (scanf("%lld", &x) == 1) sum += x; printf("%lld\\n", sum); }
"""
_LOOP = """
import random, time
start = time.process_time()
for _ in range(10**6):
    print(random.randint(1, 10**9))
print(time.process_time() - start)
"""
_SEARCH_ONLY = "--large-seconds", 0, "--no-sanitize"
_INPUTS, _SEEDS = 10_000, range(10)


def share_of_check() -> Iterator[str]:
    """Measure the share of a search's CPU time that goes into drawing its inputs."""
    for name, text in (("an array", _ARRAY.format(most=100)), ("cases of trees", _TREES)):
        with tempfile.TemporaryDirectory() as folder:
            spec, one, other = Path(folder, "spec.txt"), Path(folder, "one.c"), Path(folder, "other.c")
            for path, content in ((spec, text), (one, _SUM), (other, _SUM)):
                path.write_text(content)
            command = [*YUTCHECK, "check", one, "--reference", other, "--spec", spec, "--seed", 1, *_SEARCH_ONLY]
            start_up = timed([*command, "--examples", 1]).cpu
            whole = timed([*command, "--examples", _INPUTS]).cpu - start_up
        drawer, start = drawer_of(parse_spec(text, name)), time.process_time()
        for seed in islice(growing_seeds(1), _INPUTS):
            drawer.text(seed)
        drawing = time.process_time() - start
        each = f"{drawing / _INPUTS * 1000:.2f} ms of {whole / _INPUTS * 1000:.2f} ms"
        yield f"{name}: {each} an input: {against(drawing / whole, 0.2, at_most=True)}"


def large_inputs() -> Iterator[str]:
    """Time the drawing of 10^6 values against a loop with buffered output, over ten seeds that differ in style."""
    printed = subprocess.run([sys.executable, "-I", "-c", _LOOP], capture_output=True, check=True).stdout
    loop, (small, large) = float(printed.split()[-1]), (_cost(most) for most in (10**5, 10**6))
    yield f"10^6 values, {large[0]:.2f} s against a loop's {loop:.2f} s: {against(large[0] / loop, 2, at_most=True)}"
    yield f"time, against a tenth of the size ({small[0]:.3f} s): {against(large[0] / small[0], 12, at_most=True)}"
    memory = f"{large[1] / 2**20:.0f} MB against {small[1] / 2**20:.1f} MB"
    yield f"peak memory, {memory}: {against(large[1] / small[1], 12, at_most=True)}"


def _cost(most: int) -> tuple[float, int]:
    spec, seconds = parse_spec(_ARRAY.format(most=most), "spec"), []

    def largest(seed: int) -> bytes:
        values = draw_shape(spec, largest_shape(spec, seed))
        assert values
        return write_input(spec, values)

    for seed in _SEEDS:
        start = time.process_time()
        assert largest(seed).count(b" ") == most - 1
        seconds.append(time.process_time() - start)
    tracemalloc.start()
    for seed in _SEEDS[:3]:
        largest(seed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return mean(seconds), peak
