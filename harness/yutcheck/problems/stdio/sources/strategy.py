"""A Hypothesis strategy of strings as a generator. It runs in the command's own process."""

import importlib
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from itertools import count
from typing import Any

from yutcheck.base.clock import Deadline
from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.base.text import excerpt
from yutcheck.problems.stdio.inputs import TextInput
from yutcheck.programs.discover.source import Source

# Each shard begins with the simplest example, and tries larger ones only after a few dozen.
_SHARD, _FIRST_SHARD = 200, 15
# A shard waits in memory.
_SHARD_CHARACTERS = 16 * 2**20


@dataclass(frozen=True)
class Strategy:
    """A strategy, and its name for messages."""

    name: str
    strategy: Any

    def inputs(self, seed: int) -> Iterator[TextInput]:
        """Yield inputs, shard by shard. The first shards are short, so a slow strategy does not delay the start."""
        for number in count():
            yield from self._shard(f"{seed}/{number}", _FIRST_SHARD << min(number, 8))

    def draws(self, *kinds: type) -> bool:
        """Whether the strategy's first example has one of these types."""
        from yutcheck.engine.drawing import draw_shard

        with _blaming(self.name):
            return any(isinstance(each, kinds) for each in draw_shard(self.strategy, "first", _SHARD, bool))

    def _shard(self, shard: str, most: int) -> list[TextInput]:
        from yutcheck.engine.drawing import draw_shard

        def enough(drawn: list[object]) -> bool:
            return len(drawn) >= most or sum(len(each) for each in drawn if isinstance(each, str)) > _SHARD_CHARACTERS

        with _blaming(self.name):
            drawn = draw_shard(self.strategy, shard, _SHARD, enough)
        return [TextInput(self._text(example), self.name, shard=shard) for example in drawn]

    def shrink(self, shard: str, fails: Callable[[bytes], bool], deadline: Deadline) -> None:
        """Draw the shard again, and let Hypothesis shrink the failure that it meets there."""
        from yutcheck.engine.drawing import shrink

        with _blaming(self.name):
            shrink(self.strategy, shard, _SHARD, lambda example: fails(self._text(example)), deadline)

    def _text(self, example: object) -> bytes:
        if not isinstance(example, str):
            raise UsageError(f"the generator {self.name} must draw strings, and drew a {type(example).__name__}")
        return example.encode(errors="backslashreplace") + (b"" if example.endswith("\n") else b"\n")


def strategy_of(name: str, value: object) -> Strategy:
    """Wrap a Hypothesis strategy, or a function without arguments that returns one, as `@st.composite` makes."""
    from hypothesis.strategies import SearchStrategy

    with _blaming(name):
        strategy = value() if callable(value) and not isinstance(value, SearchStrategy) else value
    if not isinstance(strategy, SearchStrategy):
        raise UsageError(f"the generator {name} is neither a program nor a Hypothesis strategy")
    return Strategy(name, strategy)


def load_strategy(source: Source) -> Strategy:
    """Load a strategy from `file.py:name` or `module:name`. The modules beside it can be imported while it loads."""
    assert source.path and source.function
    path, writes_bytecode = list(sys.path), sys.dont_write_bytecode
    try:
        sys.path[:0], sys.dont_write_bytecode = ["" if source.module else str(source.path.parent)], True
        with _blaming(source.name):
            names = vars(importlib.import_module(source.module)) if source.module else runpy.run_path(str(source.file))
    finally:
        sys.path[:], sys.dont_write_bytecode = path, writes_bytecode
    if source.function not in names:
        raise UsageError(f"the generator {source.name}: the file has nothing named {source.function}")
    return strategy_of(source.name, names[source.function])


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Turn an exception of the user's code into a `UsageError`, and keep what that code prints out of the report."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (UsageError, Unfinished):
        raise
    except (Exception, SystemExit) as error:
        place = traceback.format_tb(error.__traceback__, limit=-1)
        said = excerpt("".join(place).encode(errors="replace"), tail=3)
        raise UsageError(f"the generator {name} raised {error!r}", said) from None
