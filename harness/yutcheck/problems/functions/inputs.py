"""The calls of a run: those that were kept, then Hypothesis's, then CrossHair's."""

import math
import random
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count

from yutcheck.base.errors import UsageError
from yutcheck.base.text import shorten
from yutcheck.engine.pools.pool import InOrder, Pool
from yutcheck.engine.problem import Inputs
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.edits import near_a_round_number, with_equal_values
from yutcheck.problems.functions.source import arguments_in

SHARD = 150
# The first shard is cut short, so that an easy difference is found at once.
_FIRST_SHARD = 30
_HYPOTHESIS = Origin(
    "hypothesis",
    generated=True,
    if_repeating="If the arguments have so few values, `yutcheck prove` may cover them all.",
)
_EDITS = {"a round number": near_a_round_number, "equal values": with_equal_values}
# A call that took this long has probably met the reference's limit.
_SLOW_SECONDS = 0.2
# Of the calls with a number as long as one that was slow, one in so many still runs.
_RETRY_EVERY = 40


@dataclass
class FunctionInputs(Inputs[Call]):
    """The stored and the generated calls. `call_sources` is called once the functions are built."""

    stored: Sequence[Drawn[Call]]
    call_sources: Callable[[Pool], CallSources] | None
    _slow_digits: float = math.inf
    _slow_calls: Iterator[int] = field(default_factory=lambda: count(1))

    def fixed(self, most: int | None) -> Sequence[Drawn[Call]]:
        return self.stored

    def generated(self, pool: Pool, seed: int, fixed: Sequence[Drawn[Call]]) -> Iterator[Drawn[Call]]:
        if self.call_sources is None:
            return
        call_sources, seen = self.call_sources(pool), set[str]()
        tasks = ((call_sources, f"{seed}/{number}", _FIRST_SHARD << min(number, 8)) for number in count())
        with closing(InOrder[list[Call]](pool, _shard, tasks, depth=1)) as shards:
            for number, calls in enumerate(shards):
                fresh = {call.source for call in calls} - seen
                if number > 2 and not fresh:
                    return  # Hypothesis has run out of values.
                if len(seen) < 100 * SHARD:
                    seen |= fresh
                for call in calls:
                    if call.source in fresh and (
                        _digits(call) < self._slow_digits or next(self._slow_calls) % _RETRY_EVERY == 0
                    ):
                        fresh.discard(call.source)
                        yield _HYPOTHESIS, call

    def charge(self, input: Call, seconds: float) -> None:
        if seconds > _SLOW_SECONDS and (digits := _digits(input)) > 4:
            self._slow_digits = min(self._slow_digits, digits)


def _digits(call: Call) -> int:
    """Return the number of digits in the call's longest integer."""
    return max(map(len, re.findall(r"(?<![\w.\\])\d+(?![\w.])", call.source)), default=0)


def _shard(call_sources: CallSources, shard: str, most: int) -> list[Call]:
    from hypothesis.errors import Unsatisfiable

    from yutcheck.engine.drawing import draw_shard
    from yutcheck.problems.functions.domain import domain_of

    domain = domain_of(call_sources)
    try:
        strategy = domain.strategy
        with domain.drawing():
            sources = draw_shard(strategy, shard, SHARD, lambda drawn: len(drawn) >= most)
            rng, to_edit = random.Random(shard), () if domain.why_only_drawn else sources
            edited = [
                Call(arguments.source, name)
                for name, edit in _EDITS.items()
                for source in to_edit
                if (arguments := edit(arguments_in(source), rng)) and domain.is_legal(arguments)
            ]
    except Unsatisfiable:
        return []
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(
            f"drawing the arguments of {call_sources.subject.name} raised {shorten(repr(error))}"
        ) from None
    drawn = (Call(source, "Hypothesis", shard, is_narrowed=domain.is_narrowed) for source in sources)
    return [*drawn, *edited]
