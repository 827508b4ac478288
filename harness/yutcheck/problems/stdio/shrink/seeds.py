"""Shrinking with any generator: go on through more seeds, and run only the inputs that are smaller."""

from collections.abc import Iterator, Sequence

from yutcheck.problems.stdio.inputs import GeneratorInput
from yutcheck.problems.stdio.shrink.smallest import Smallest
from yutcheck.report.model import Size


def by_more_seeds(smallest: Smallest, generators: Sequence[str], first_seed: int, patience: int) -> None:
    """Until `patience` seeds in a row have given nothing smaller."""

    def candidates(start: int) -> Iterator[GeneratorInput]:
        within = Size(smallest.size.tokens, smallest.size.bytes - 1)
        for seed in range(start, start + patience):
            yield GeneratorInput(generators[seed % len(generators)], seed, within=within)

    while smallest.improve(candidates(first_seed)):
        found = smallest.failure.input
        assert isinstance(found, GeneratorInput) and found.seed
        first_seed = found.seed + 1
