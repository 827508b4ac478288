"""The puzzle's inputs in the order in which they run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import Inputs
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.problems.puzzle.game.rolls import STANDARD, Game, Rolls
from yutcheck.problems.puzzle.inputs.drawn import from_hypothesis, with_second_tier
from yutcheck.problems.puzzle.inputs.published import POSTED, SAMPLES
from yutcheck.problems.puzzle.inputs.suite import load_suite


@dataclass(frozen=True)
class PuzzleInputs(Inputs[Rolls]):
    """The user's corpus (`kept`), our fixed inputs, then drawn ones. `only` is one input that replaces them all."""

    game: Game
    kept: Sequence[Rolls]
    only: Rolls | None
    second_tier: bool

    def fixed(self, most: int | None) -> Sequence[Drawn[Rolls]]:
        """List the corpus, then the published inputs, then the suite. The suite moves up if `most` may cut the list."""
        if self.only:
            return [(Origin("input"), self.only)]
        origins = dict.fromkeys(self.kept, "corpus")
        kept = len(origins)
        if self.game == STANDARD:
            ours = [("published", SAMPLES + POSTED), ("suite", load_suite().inputs)]
            for origin, inputs in ours if most is None else ours[::-1]:
                origins |= {rolls: origin for rolls in inputs if rolls not in origins}
        return [(Origin(name), rolls) for rolls, name in origins.items()][: None if most is None else max(most, kept)]

    def generated(self, pool: Pool, seed: int, fixed: Sequence[Drawn[Rolls]]) -> Iterator[Drawn[Rolls]]:
        if self.only:
            return iter(())
        known = {rolls for _, rolls in fixed}
        if self.second_tier:
            return with_second_tier(pool, seed, known)
        return from_hypothesis(pool, self.game, seed, known)
