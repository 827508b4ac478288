"""The fast predictor, combined readings, variants and slips, each against a plainer way to the same answer."""

import random
from dataclasses import fields

from tests.support import rolls
from yutcheck.problems.puzzle.game.combine import combine
from yutcheck.problems.puzzle.game.faults import catalogue, turns
from yutcheck.problems.puzzle.game.faults.variants import variants
from yutcheck.problems.puzzle.game.plays import predict
from yutcheck.problems.puzzle.game.predictions import predict_all
from yutcheck.problems.puzzle.game.rules import Reading, compile_rules
from yutcheck.problems.puzzle.game.slips import slips
from yutcheck.problems.puzzle.game.slips.hooks import SearchHooks, search_with
from yutcheck.problems.puzzle.game.slips.slip import QUICK_ORDERS, SLOW_ORDERS
from yutcheck.problems.puzzle.game.table import true_score

INPUTS = [rolls("5555533443"), rolls("5552555511")]


def test_many_rules_at_once_answer_as_each_does_alone():
    draw, faults = random.Random(1), [*catalogue().values(), *variants().values()]
    pairs = [(fault, draw.choice(faults)) for fault in (*turns.faults(), *draw.sample(faults, 60))]
    rules = [compile_rules(combine(one.reading, two.reading)) for one, two in pairs]
    assert predict_all(rules, INPUTS).tolist() == [[predict(each, given) for given in INPUTS] for each in rules]


def test_combining_keeps_every_change():
    true, faults = Reading(), [*catalogue().values(), *variants().values()]
    for field in fields(Reading):
        changed = next(f.reading for f in faults if getattr(f.reading, field.name) != getattr(true, field.name))
        assert combine(true, changed) == changed == combine(changed, true), field.name


def test_two_changes_of_one_kind_both_hold():
    def both(one, two):
        return compile_rules(combine(catalogue()[one].reading, catalogue()[two].reading))

    assert both("arm-28-scores-26", "arm-26-scores-28") == catalogue()["swapped-arm-28-arm-26"].rules
    assert both("shared-arm-22", "shared-arm-24") == catalogue()["shared-arm-of-20"].rules
    assert not {"arm-13", "arm-22"} & set(both("no-turn-at-ring-10", "no-turn-at-ring-20").cells)


def test_a_search_with_no_slip_is_right_in_every_order():
    for order in QUICK_ORDERS + SLOW_ORDERS:
        assert [search_with(SearchHooks(), order, given) for given in INPUTS] == list(map(true_score, INPUTS))


def test_every_form_of_every_slip_runs():
    for slip in slips().values():
        assert all(isinstance(form(INPUTS[0]), int) for form in slip.forms + slip.slow_forms), slip.name
