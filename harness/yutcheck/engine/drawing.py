"""Seeded Hypothesis runs, to draw a shard of inputs or to shrink a failure."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import TypeVar

from hypothesis import HealthCheck, Phase, Verbosity, configuration, given, seed, settings
from hypothesis.errors import Flaky
from hypothesis.strategies import SearchStrategy

from yutcheck.base.clock import Deadline

T = TypeVar("T")

# Not every version that we support may run in two threads at once.
_one_at_a_time = threading.RLock()


class _Fails(Exception):
    """Raised in a test to give Hypothesis a failure to shrink."""


class _Stop(BaseException):
    """Ends a Hypothesis run early. Hypothesis does not catch a `BaseException`."""


def explore(strategy: SearchStrategy[T], shard: str, examples: int, test: Callable[[T], None], *phases: Phase) -> None:
    """Call `test` on examples that the name of the shard alone decides, in CI too."""

    @seed(shard)
    @settings(
        settings.get_profile("default"),  # Not the profile for CI, which ignores seeds.
        max_examples=examples,
        phases=[Phase.generate, *phases],
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        print_blob=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(strategy)
    def run(example: T) -> None:
        test(example)

    with _one_at_a_time, nullcontext() if "HYPOTHESIS_STORAGE_DIRECTORY" in os.environ else _own_storage():
        run()


@contextmanager
def _own_storage() -> Iterator[None]:
    """Point Hypothesis's storage at a temporary folder, so that it leaves no `.hypothesis` in the user's."""
    chosen = vars(configuration).get("__hypothesis_home_directory")
    with tempfile.TemporaryDirectory(prefix="yutcheck-") as folder:
        configuration.set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(chosen)


def draw_shard(
    strategy: SearchStrategy[T], shard: str, examples: int, enough: Callable[[list[T]], bool] = lambda drawn: False
) -> list[T]:
    """Return the examples of one shard, with repeats, until there are `enough` or the strategy has no more."""
    drawn: list[T] = []

    def collect(example: T) -> None:
        drawn.append(example)
        if enough(drawn):
            raise _Stop

    with suppress(_Stop):
        explore(strategy, shard, examples, collect)
    return drawn


def shrink(
    strategy: SearchStrategy[T], shard: str, examples: int, fails: Callable[[T], bool], deadline: Deadline
) -> None:
    """Have Hypothesis find a failure in the shard and shrink it. The caller keeps the best that `fails` sees."""

    def test(example: T) -> None:
        if deadline.has_passed:
            raise _Stop
        if fails(example):
            raise _Fails

    with suppress(_Fails, _Stop, Flaky):
        explore(strategy, shard, examples, test, Phase.shrink)
