"""Calls of any size, for the growth curves of `compare`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from yutcheck.base.errors import UsageError
from yutcheck.engine.large.sizable import Sizable, SizeSeries
from yutcheck.engine.pools.pool import Pool
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import LENGTHENED, Call
from yutcheck.problems.functions.edits import length_of, lengthened
from yutcheck.problems.functions.parse import arguments_in, script_in
from yutcheck.problems.functions.shards import SHARD, shard_of

_LONGEST = 16_000


@dataclass
class CallSizes(Sizable[Call]):
    """Makes a drawn call's lists and texts as long as is asked. `pool` is set once the run has one."""

    call_sources: Callable[[Pool], CallSources]
    pool: Pool = field(init=False)

    def essential(self, seed: int) -> Sequence[Call]:
        return ()

    def shapes(self, seed: int) -> Sequence[Call]:
        try:
            calls = self.pool.submit(shard_of, self.call_sources(self.pool), f"{seed}/growth", SHARD).result()
        except UsageError:  # Only annotations say that a longer argument is legal.
            return ()
        long = (arguments_in(call.source) for call in calls if call.label == LENGTHENED)
        shapes = (lengthened(each, _LONGEST, is_rising=is_rising) for each in long for is_rising in (True, False))
        return [Call(source, LENGTHENED) for source in dict.fromkeys(each.source for each in shapes)]

    def varied(self, input: Call, random: Random) -> Call:
        return input

    def weight(self, input: Call) -> int:
        return max(map(length_of, script_in(input.source)[-1].arguments.trees), default=0)

    def size_series(self, input: Call, text: bytes | None = None) -> Sequence[SizeSeries[Call]]:
        if input.label != LENGTHENED:
            return ()
        names = [f"len({name})" for name, tree in arguments_in(input.source).named if length_of(tree)] or ["length"]
        return [SizeSeries(names[0], 1, self.weight(input), partial(self._at, input), tuple(names[1:]))]

    def label(self, input: Call) -> str:
        return "a drawn call, made longer"

    def _at(self, shape: Call, size: int) -> Call | None:
        source = lengthened(arguments_in(shape.source), size, is_rising=False).source
        return (
            Call(source, LENGTHENED)
            if self.pool.submit(_is_legal, self.call_sources(self.pool), source).result()
            else None
        )


def _is_legal(call_sources: CallSources, source: str) -> bool:
    from yutcheck.problems.functions.domain import domain_of

    domain = domain_of(call_sources)
    with domain.new.active():
        return domain.is_legal(arguments_in(source))
