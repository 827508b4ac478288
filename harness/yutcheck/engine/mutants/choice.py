"""Which inputs are worth having as tests: the fewest new ones, and which of the stored ones."""

import math
from collections.abc import Sequence

import numpy as np

from yutcheck.base.clock import Deadline
from yutcheck.engine.mutants.cover import Matrix, choose, cover_within, fewest
from yutcheck.engine.mutants.table import SHOWN_BYTES, Entrant, Sample, Stop, Table

_Z3_SECONDS = 2
# Every mutant runs on every candidate up to this size.
_CHEAP_BYTES = 50 * SHOWN_BYTES


def fewest_inputs(
    table: Table, mutants: Sequence[Entrant], candidates: Sequence[Sample], deadline: Deadline
) -> tuple[list[Sample], bool]:
    """Choose candidates that catch all these mutants, and say whether no fewer of them do."""
    if not mutants:
        return [], True
    candidates = sorted(candidates, key=lambda each: each.size)
    cheap = [each for each in candidates if each.size <= _CHEAP_BYTES]
    # Each run of a mutant that hangs takes its whole time, so those only get the inputs that the others need.
    table.run([each for each in mutants if not each.timeouts], cheap, Stop(math.inf, 1, deadline), "choosing tests")
    is_whole = [all(sample.digest in each.judgments for sample in cheap) for each in mutants]
    likely = [candidates[each] for each in choose(_caught(mutants, candidates)[is_whole])] if any(is_whole) else cheap
    table.run([each for each in mutants if not any(map(each.fails, likely))], likely)
    chosen, is_least = fewest(caught := _caught(mutants, candidates), _Z3_SECONDS)
    untried = np.array([[sample.digest not in each.judgments for sample in candidates] for each in mutants])
    if is_least and len(chosen) > 1 and untried.any():
        is_least = cover_within(caught | untried, len(chosen) - 1, _Z3_SECONDS) == []
    return [candidates[each] for each in chosen], is_least


def needless_tests(
    table: Table, mutants: Sequence[Entrant], stored: Sequence[Sample], among: Sequence[Sample], deadline: Deadline
) -> list[Sample]:
    """Return tests `among` the stored ones that can all go together, while the rest catch the same mutants."""
    kept = [sample for sample in stored if sample not in among or any(each.fails(sample) for each in mutants)]
    for sample in [each for each in kept if each in among]:
        others = [each for each in kept if each is not sample]
        only_here = [each for each in mutants if each.fails(sample) and not any(map(each.fails, others))]
        if not any(all(other.digest in each.judgments for other in others) for each in only_here):
            table.run(only_here, others, Stop(deadline=deadline))
            kept = others if all(any(map(each.fails, others)) for each in only_here) else kept
    first = {each.digest: each for each in reversed(kept)}
    return [each for each in among if first.get(each.digest) is not each]


def _caught(mutants: Sequence[Entrant], samples: Sequence[Sample]) -> Matrix:
    return np.array([list(map(each.fails, samples)) for each in mutants], bool)
