"""The choice of the fewest inputs."""

from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from yutcheck.engine.mutants.cover import cover_within, fewest

ROWS = st.lists(st.lists(st.booleans(), min_size=7, max_size=7).filter(any), min_size=1, max_size=14)


@given(ROWS)
def test_a_choice_that_is_called_the_least_is_so(rows):
    exposes = np.array(rows)
    chosen, is_least = fewest(exposes, 60)
    assert is_least and exposes[:, chosen].any(axis=1).all()
    assert not any(exposes[:, some].any(axis=1).all() for some in combinations(range(7), len(chosen) - 1))


def test_z3_finds_a_cover_only_where_there_is_one():
    exposes = np.array([[1, 0, 0], [0, 1, 1], [1, 0, 1], [0, 1, 0]], bool)
    assert (cover_within(exposes, 2, 60), cover_within(exposes, 1, 60)) == ([0, 1], [])
