"""The calls of a run: those that were kept, then Hypothesis's, then CrossHair's."""

import math
import random
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count, islice

from yutcheck.base.errors import UsageError
from yutcheck.base.text import shorten
from yutcheck.engine.pools.pool import InOrder, Pool
from yutcheck.engine.problem import Inputs
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import LENGTHENED, Call
from yutcheck.problems.functions.edits import (
    length_of,
    lengthened,
    near_a_round_number,
    with_a_whole_number,
    with_equal_values,
)
from yutcheck.problems.functions.source import Arguments, arguments_in

SHARD = 150
# The first shard is cut short, so that an easy difference is found at once.
_FIRST_SHARD = 30
_HYPOTHESIS = Origin(
    "hypothesis",
    generated=True,
    if_repeating="If the arguments have so few values, `yutcheck prove` may cover them all.",
)
_EDITS = {
    "a round number": near_a_round_number,
    "equal values": with_equal_values,
    "a whole number": with_a_whole_number,
}
_OTHER_FORMS = 20
# Twice Python's recursion limit. Each shard has so many such calls, of so many that are tried.
_LONG, _LONG_CALLS, _LONG_TRIES = 2000, 2, 5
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
        with closing(InOrder[list[Call]](pool, shard_of, tasks, depth=1)) as shards:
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
        if seconds > _SLOW_SECONDS and input.label != LENGTHENED and (digits := _digits(input)) > 4:
            self._slow_digits = min(self._slow_digits, digits)


def _digits(call: Call) -> int:
    """Return the number of digits in the call's longest integer."""
    return max(map(len, re.findall(r"(?<![\w.\\])\d+(?![\w.])", call.source)), default=0)


def shard_of(call_sources: CallSources, shard: str, most: int) -> list[Call]:
    """Draw up to `most` calls, and add edits of them. This runs in a worker."""
    from hypothesis.errors import Unsatisfiable

    from yutcheck.engine.drawing import draw_shard
    from yutcheck.problems.functions.domain import domain_of

    domain = domain_of(call_sources)
    try:
        strategy = domain.strategy
        with domain.drawing():
            sources = draw_shard(strategy, shard, SHARD, lambda drawn: len(drawn) >= most)
            rng, to_edit = random.Random(shard), () if domain.why_only_drawn else sources
            drawn = [
                (Call(source, "Hypothesis", shard, concerns=domain.concerns), arguments_in(source))
                for source in sources
            ]
            edited = [
                Call(arguments.source, name)
                for name, edit in _EDITS.items()
                for source in to_edit
                if (arguments := edit(arguments_in(source), rng)) and domain.is_legal(arguments)
            ]
            edited += [
                Call(form.source, "another form")
                for _, each in drawn[-_OTHER_FORMS:]
                for form in domain.signatures.other_forms(each)
            ]
            long = (
                lengthened(each, _LONG, is_rising=rng.random() < 0.5)
                for _, each in sorted(drawn, key=lambda each: _by_lengths(each[1]))[:_LONG_TRIES]
                if to_edit and any(map(length_of, each.trees))
            )
            edited += [Call(each.source, LENGTHENED) for each in islice(filter(domain.is_legal, long), _LONG_CALLS)]
    except Unsatisfiable:
        return []
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(
            f"drawing the arguments of {call_sources.subject.name} raised {shorten(repr(error))}"
        ) from None
    return [*(call for call, _ in drawn), *edited]


def _by_lengths(arguments: Arguments) -> tuple[int, int]:
    """Sort first the calls with the most lists and texts that are not empty, and then the short ones."""
    return -sum(length_of(each) > 1 for each in arguments.trees) - sum(map(bool, map(length_of, arguments.trees))), len(
        arguments.source
    )
