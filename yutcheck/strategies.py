"""Hypothesis strategies for the dice-yut puzzle."""

from hypothesis.strategies import SearchStrategy as _SearchStrategy

from harness.app import settings as _settings
from harness.yut.game import rolls as _rolls
from harness.yut.inputs import strategies as _strategies
from harness.yut.inputs import suite as _suite

__all__ = ["rolls"]


def rolls(length: int = 10, pieces: int = 4) -> _SearchStrategy[list[int]]:
    """Lists of rolls: uniform ones, ones that crowd the board and, for the standard game, the suite's."""
    game = _rolls.Game(_settings.checked("length", length), _settings.checked("pieces", pieces))
    return _strategies.inputs(game, _suite.load_suite().inputs if game == _rolls.STANDARD else ()).map(list)
