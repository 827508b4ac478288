from dataclasses import replace

import pytest

from tests.support import PUBLISHED
from yutcheck.problems.puzzle.game.faults import REAL, catalogue
from yutcheck.problems.puzzle.game.plays import predict
from yutcheck.problems.puzzle.game.predictions import predict_all
from yutcheck.problems.puzzle.game.rolls import index_of
from yutcheck.problems.puzzle.game.rules import Reading
from yutcheck.problems.puzzle.game.table import true_table
from yutcheck.problems.puzzle.inputs.published import POSTED, SAMPLES
from yutcheck.problems.puzzle.inputs.suite import SUITE_FILE, load_suite
from yutcheck.problems.puzzle.selection.build import rules_digest
from yutcheck.problems.puzzle.selection.slip_witnesses import SLIPS

SUITE = load_suite()
REBUILD = "the catalogue and suite.tsv have drifted apart: run python -m yutcheck.problems.puzzle.selection"


def exposes(fault, rolls):
    return predict(catalogue()[fault].rules, rolls) != true_table()[index_of(rolls)]


def test_the_file_is_from_this_catalogue():
    assert SUITE.rules == rules_digest(list(catalogue())), REBUILD
    assert (list(SUITE.faults), list(SUITE.slips)) == (list(catalogue()), list(SLIPS)), REBUILD
    assert SUITE.text().encode() == SUITE_FILE.read_bytes()


def test_a_changed_fault_is_noticed(monkeypatch):
    before = rules_digest(REAL)
    monkeypatch.setitem(catalogue(), REAL[0], replace(catalogue()[REAL[0]], reading=Reading(pieces=3)))
    assert rules_digest(REAL) != before


@pytest.mark.parametrize("shard", range(4))
def test_each_fault_shows_on_its_smallest_input_and_in_the_suite(shard):
    for name, known in list(SUITE.faults.items())[shard::4]:
        assert bool(known.count) == bool(known.witnesses) == bool(known.suite_bits), name
        if known.count:
            assert exposes(name, known.smallest), name
            assert exposes(name, SUITE.inputs[known.suite_bits.bit_length() - 1]), name


def test_the_suite_is_small_and_opens_with_the_real_faults():
    assert len(set(SUITE.inputs)) == len(SUITE.inputs) <= 150
    assert all(any(exposes(name, rolls) for rolls in SUITE.inputs[:10]) for name in REAL)


def test_each_slip_shows_in_the_suite():
    for name, witnesses in SUITE.slips.items():
        assert witnesses[0] in SUITE.inputs
        assert SLIPS[name](witnesses[0]) != true_table()[index_of(witnesses[0])], name


def test_the_second_tier_is_new_and_has_the_rarest_faults_early():
    tier = SUITE.second_tier()
    assert not set(tier) & set(SUITE.inputs)
    assert tier.index(SUITE.faults["finished-piece-moves"].smallest) < tier.index(
        SUITE.faults["lanes-share-tail-30"].smallest
    )


def test_the_published_inputs():
    assert list(SAMPLES + POSTED) == list(PUBLISHED)


def test_the_stored_errors_are_the_faults_own():
    for name, known in list(SUITE.faults.items())[::40]:
        (answers,) = predict_all([catalogue()[name].rules], SUITE.inputs)
        errors = answers - true_table()[list(map(index_of, SUITE.inputs))]
        assert tuple(errors[errors != 0]) == known.errors, name
