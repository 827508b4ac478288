"""Choosing few inputs that expose every fault. `exposes[fault, input]` says which exposes which."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.bool_]


def fewest(exposes: Matrix, seconds: float) -> tuple[list[int], bool]:
    """Choose columns that cover every row, and say whether z3 has shown in that time that no fewer do."""
    chosen = choose(exposes)
    while len(chosen) > 1 and (fewer := cover_within(exposes, len(chosen) - 1, seconds)):
        chosen = _by_yield(exposes, [], fewer)
    return chosen, len(chosen) < 2 or fewer == []


def cover_within(exposes: Matrix, most: int, seconds: float) -> list[int] | None:
    """Return at most so many columns that cover every row, [] if there are none, or `None` if z3 gave up."""
    import z3

    solver, taken = z3.SolverFor("QF_FD"), [z3.Bool(f"input {each}") for each in range(exposes.shape[1])]
    solver.set(timeout=int(1000 * seconds))
    solver.add(z3.AtMost(*taken, most))
    solver.add(*(z3.Or([taken[each] for each in np.flatnonzero(row)]) for row in np.unique(exposes, axis=0)))
    if (result := solver.check()) != z3.sat:
        return [] if result == z3.unsat else None
    return [column for column, each in enumerate(taken) if z3.is_true(solver.model().eval(each))]


def choose(exposes: Matrix, first: int = 0) -> list[int]:
    """Choose columns that cover every row, beginning with a cover of the `first` rows.

    Greedy by the rarest fault that is left: of its witnesses, take the one that exposes most other
    rare faults. Weights are integers, so that every machine makes the same choice.
    """
    rarity = exposes.sum(axis=1)
    weights = 10**9 // rarity
    weights[:first] = weights.sum()
    chosen: list[int] = []
    left = np.ones(len(exposes), bool)
    head = 0
    while left.any():
        if left[:first].any():
            head += 1
        rows = np.flatnonzero(left[:first] if left[:first].any() else left)
        columns = np.flatnonzero(exposes[rows[rarity[rows].argmin()]])
        chosen.append(int(columns[(weights[left] @ exposes[np.ix_(left, columns)]).argmax()]))
        left &= ~exposes[:, chosen[-1]]
    return _by_yield(exposes, chosen[:head], _thin(exposes, chosen[:head], chosen[head:]))


def _thin(exposes: Matrix, head: list[int], rest: list[int]) -> list[int]:
    """Drop inputs that others have made needless, and trade two for one while that is possible."""
    while True:
        times = exposes[:, head + rest].sum(axis=1)
        alone = {column: exposes[:, column] & (times == 1) for column in rest}
        if needless := [column for column in rest if not alone[column].any()]:
            rest = [column for column in rest if column != needless[-1]]
            continue
        stand_ins = {column: np.flatnonzero(exposes[alone[column]].all(axis=0)) for column in rest}
        trades = (
            (one, two, int(both))
            for index, one in enumerate(rest)
            for two in rest[:index]
            for both in np.intersect1d(stand_ins[one], stand_ins[two], assume_unique=True)
            if (times + exposes[:, both] - exposes[:, one] - exposes[:, two]).all()
        )
        if (trade := next(trades, None)) is None:
            return rest
        rest = [column for column in rest if column not in trade] + [trade[2]]


def _by_yield(exposes: Matrix, head: list[int], rest: list[int]) -> list[int]:
    """Order the inputs after `head` so that each exposes the most new faults."""
    ordered, rest = list(head), list(rest)
    while rest:
        left = ~exposes[:, ordered].any(axis=1)
        ordered.append(rest.pop(int(exposes[:, rest][left].sum(axis=0).argmax())))
    return ordered
