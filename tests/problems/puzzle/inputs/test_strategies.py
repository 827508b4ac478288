from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.rolls import STANDARD, index_of
from yutcheck.problems.puzzle.game.table import compute_table, true_table
from yutcheck.problems.puzzle.inputs.strategies import STYLES, draw_inputs, uniform


def test_seed_and_shard_decide_the_inputs():
    first = draw_inputs(STANDARD, "1/0", 20)
    assert first == draw_inputs(STANDARD, "1/0", 20)
    assert len(set(first) & {*draw_inputs(STANDARD, "1/1", 20), *draw_inputs(STANDARD, "2/0", 20)}) < len(first) / 10


def test_the_mix_exposes_the_specimen_more_often_than_uniform_draws():
    wrong = compute_table(catalogue()["lanes-share-tail-30"].rules) != true_table()
    mixed, plain = (
        wrong[[index_of(rolls) for rolls in set(draw_inputs(STANDARD, "1/0", 1500, makers))]].mean()
        for makers in (STYLES, (uniform,) * len(STYLES))
    )
    assert mixed > 1.3 * plain > 0
