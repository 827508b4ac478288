"""The puzzle as the engine's problem."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from yutcheck.base.files import require_writable
from yutcheck.engine.problem import Problem
from yutcheck.problems.puzzle.explainer import PuzzleExplainer
from yutcheck.problems.puzzle.facts import PuzzleFacts
from yutcheck.problems.puzzle.game.rolls import Game, Rolls
from yutcheck.problems.puzzle.inputs import corpus
from yutcheck.problems.puzzle.inputs.all_inputs import PuzzleInputs
from yutcheck.problems.puzzle.oracle import RefereeOracle, ScoreRuling, TableOracle
from yutcheck.problems.puzzle.shrink import PuzzleShrinker
from yutcheck.report.model import CorpusEntry


@dataclass(frozen=True)
class _FileCorpus:
    path: Path
    length: int

    def add(self, entries: Sequence[CorpusEntry]) -> None:
        corpus.add(self.path, [tuple(map(int, entry.input.split())) for entry in entries], self.length)


def puzzle(
    game: Game,
    kept: Path | None,
    only: Rolls | None,
    explainer: PuzzleExplainer,
    *,
    second_tier: bool = False,
    refereed: bool = False,
) -> Problem[Rolls, ScoreRuling]:
    """Build the puzzle's `Problem`. The table judges, or if `refereed` the best legal play, in a game of any size."""
    inputs = PuzzleInputs(game, corpus.load(kept, game.length), only, second_tier)
    if kept and not kept.exists():
        require_writable(kept)  # Fail now, not at the end of a long search.
    return Problem(
        PuzzleFacts(game=game),
        inputs,
        lambda pool: RefereeOracle(game) if refereed else TableOracle(),
        PuzzleShrinker(),
        explainer,
        _FileCorpus(kept, game.length) if kept else None,
        needs_rivals=refereed,
    )
