"""Which shrinkers an input gets, by where it came from."""

from collections.abc import Mapping

from harness.custom.inputs import Input, Printed, Text, label_of
from harness.custom.oracle import UserOracle
from harness.custom.shrink.draws import by_draws
from harness.custom.shrink.seeds import by_more_seeds
from harness.custom.shrink.smallest import Smallest
from harness.custom.shrink.text import by_text
from harness.custom.sources.strategy import Strategy
from harness.engine.search.failing import FailingSubject

# Seeds in a row that give nothing smaller: before text edits, which do the rest, and where there is nothing else.
_BRIEF, _PATIENT = 100, 5000
# A stored input with more tokens is not one to trace by hand, so the generators are asked for a smaller failure.
_TRACEABLE = 200
# One edit of a longer text takes seconds, and fifty times its size in memory.
_EDITABLE_BYTES = 2 * 2**20


def shrink(
    subject: FailingSubject[Input],
    oracle: UserOracle,
    seeded: list[str],
    strategies: Mapping[str, Strategy],
    deadline: float,
) -> Input | None:
    """The smallest input found, if it is another than the first. `seeded` names the programs that take a seed."""
    smallest, input = Smallest(subject, deadline), subject.failure.input
    answer = subject.failure.case.expected
    if answer and answer.stored and not oracle.reference:
        return None  # Nothing could judge another input.
    if isinstance(input, Text) and input.shard:
        _by_strategy(smallest, strategies[input.label], input.shard)
    elif isinstance(input, Printed) and input.seed:
        _by_generators(smallest, oracle, [input.generator], input.seed)
    elif seeded and smallest.size.tokens > _TRACEABLE:
        _by_generators(smallest, oracle, seeded, 0)
    if oracle.validators and smallest.size.bytes <= _EDITABLE_BYTES:
        by_text(smallest)
    return None if smallest.text == subject.failure.case.text else Text(smallest.text, label_of(input), candidate=True)


def _by_generators(smallest: Smallest, oracle: UserOracle, names: list[str], seed: int) -> None:
    start = smallest.failure.input
    if not (isinstance(start, Printed) and start.seed):
        by_more_seeds(smallest, names, seed + 1, _BRIEF)
        start = smallest.failure.input
    if isinstance(start, Printed) and start.seed:
        generator = oracle.generators[start.generator]
        if generator.prelude and by_draws(smallest, generator, start):
            return
    by_more_seeds(smallest, names, seed + 1, _BRIEF if oracle.validators else _PATIENT)


def _by_strategy(smallest: Smallest, strategy: Strategy, shard: str) -> None:
    subject, failing = smallest.subject, {smallest.text}

    def fails(text: bytes) -> bool:
        if text not in failing and Text(text, strategy.name, shard=shard) not in subject.outcomes:
            found = subject.first_failing([Text(text, strategy.name, candidate=True)], smallest.deadline)
            if found:
                failing.add(text)
                smallest.take_unless_larger(found)
        return text in failing

    strategy.shrink(shard, fails, smallest.deadline)
