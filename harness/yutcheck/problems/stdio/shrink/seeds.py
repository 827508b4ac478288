"""Shrinking with any generator: go on through more seeds, and run only the inputs that are smaller."""

from collections.abc import Iterator, Sequence

from yutcheck.problems.stdio.inputs import GeneratorInput
from yutcheck.problems.stdio.shrink.smallest import Smallest
from yutcheck.report.model import Size


def by_more_seeds(smallest: Smallest, generators: Sequence[str], first_seed: int, patience: int) -> None:
    """Try further seeds, until `patience` seeds in a row have given nothing smaller."""

    def candidates() -> Iterator[GeneratorInput]:
        found, within = smallest.failure.input, Size(smallest.size.tokens, smallest.size.bytes - 1)
        last_seed = found.seed if found is not first and isinstance(found, GeneratorInput) else None
        start = last_seed + 1 if last_seed else first_seed
        for seed in range(start, start + patience):
            yield GeneratorInput(generators[seed % len(generators)], seed, within=within)

    first = smallest.failure.input
    smallest.repeat([candidates])
