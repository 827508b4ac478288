import random

import numpy as np
import pytest

from tests.support import REAL_FAULTS, TABLE_SHA256, rolls
from yutcheck.problems.puzzle.game.faults import REAL, catalogue
from yutcheck.problems.puzzle.game.plays import predict
from yutcheck.problems.puzzle.game.rolls import index_of, rolls_at
from yutcheck.problems.puzzle.game.table import compute_table, table_digest, true_table
from yutcheck.problems.puzzle.inputs.suite import load_suite
from yutcheck_solvers import lanes


def exposing(fault):
    return np.flatnonzero(compute_table(catalogue()[fault].rules) != true_table())


def test_the_known_figures():
    table = true_table()
    assert table_digest(table) == TABLE_SHA256
    assert (table.min(), rolls_at(int(table.argmin()))) == (113, rolls("1111111115"))
    assert (table.max(), rolls_at(int(table.argmax()))) == (284, rolls("4531121111"))
    assert table.sum(dtype=np.int64) == 2_097_858_958


@pytest.mark.parametrize("fault", REAL)
def test_real_faults_have_their_published_figures(fault):
    witness, right, wrong, count = REAL_FAULTS[fault]
    table = compute_table(catalogue()[fault].rules)
    assert (true_table()[index_of(witness)], table[index_of(witness)]) == (right, wrong)
    assert np.count_nonzero(table != true_table()) == load_suite().faults[fault].count == (count or 6_335_145)


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        *(("ring-40", 2_364_102), ("tail-30", 149_825), ("centre-25", 34_802), ("arm-13", 1365), ("ring-20", 326)),
        *(("ring-30", 131), ("arm-24", 52), ("arm-22", 0), ("arm-28", 0), ("arm-27", 0), ("arm-26", 0)),
    ],
)
def test_forgetting_rule_5_on_one_cell(cell, count):
    assert len(exposing(f"shared-{cell}")) == load_suite().faults[f"shared-{cell}"].count == count


def test_the_specimen_is_the_fault_of_that_name():
    wrong = exposing("lanes-share-tail-30")
    assert rolls_at(int(wrong[0])) == rolls("1111213455")
    for index in wrong[::4000]:
        assert lanes.PUBLISHED.solve(rolls_at(int(index))).score > true_table()[index]


def test_the_table_of_a_fault_agrees_with_a_plain_search():
    chance = random.Random(1)
    odd = [name for name in catalogue() if name.startswith(("blocked-", "loop-", "pieces-", "any-", "roll-2"))]
    for name in odd + chance.sample(list(catalogue()), 30):
        rules = catalogue()[name].rules
        table = compute_table(rules, 7)
        for index in chance.sample(range(len(table)), 10):
            assert table[index] == predict(rules, rolls_at(index, 7)), name
