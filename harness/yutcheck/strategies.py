"""Hypothesis strategies for the dice-yut puzzle, and for any spec."""

from hypothesis.strategies import SearchStrategy as _SearchStrategy

from yutcheck._api import best_score as _best_score
from yutcheck.app import kinds as _kinds
from yutcheck.problems.puzzle.game import rolls as _rolls
from yutcheck.problems.puzzle.inputs import strategies as _strategies
from yutcheck.problems.puzzle.inputs import suite as _suite
from yutcheck.spec.parse import parse_spec as _parse_spec
from yutcheck.spec.strategy import strategy_of as _strategy_of

__all__ = ["from_spec", "rolls"]


def from_spec(text: str) -> _SearchStrategy[str]:
    """The legal inputs of a spec, which is given as its text. An error in it raises `UsageError` at once."""
    return _strategy_of(_parse_spec(_kinds.checked("text", text, _kinds.Text), "spec"))


def rolls(length: int = 10, pieces: int = 4) -> _SearchStrategy[list[int]]:
    """Lists of rolls: uniform ones, ones that crowd the board and, for the standard game, the suite's."""
    game = _rolls.Game(_kinds.checked("length", length, _kinds.Whole), _kinds.checked("pieces", pieces, _kinds.Whole))
    standard = game == _rolls.STANDARD
    # What `best_score` loads on its first call, the table or a solver, would count against Hypothesis's deadline.
    _best_score([1] * (game.length if standard else 1), pieces=game.pieces)
    return _strategies.inputs(game, _suite.load_suite().inputs if standard else ()).map(list)
