"""Choosing few inputs that expose every fault. `exposes[fault, input]` says which exposes which."""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.bool_]


def choose(exposes: Matrix, first: int) -> list[int]:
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
