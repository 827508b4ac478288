"""Inputs that people have published. Their answers are computed, like any other."""

from yutcheck.problems.puzzle.game.rolls import Rolls


def _inputs(text: str) -> tuple[Rolls, ...]:
    return tuple(tuple(map(int, word)) for word in text.split())


SAMPLES = _inputs("1234123412 1111111111 5123455324 5555555555")
POSTED = _inputs(
    """4144443224 4134443324 4321343412 5325244241 3125532443 5343133352 5452225314
    3115453325 3525352131 4555343534 5555511111 5555522133 5555522222"""
)
