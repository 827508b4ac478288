"""The results of `prove`."""

from dataclasses import dataclass

from yutcheck.problems.puzzle.game.rolls import Rolls


@dataclass(frozen=True)
class ClaimResult:
    """A claim's outcome. `holds` is `None` if undecided. `detail` is what was shown, or the witness against it."""

    name: str
    holds: bool | None
    method: str
    seconds: float
    rests_on: str
    detail: str


@dataclass(frozen=True)
class Extreme:
    """The lowest or highest answer of the table, and the first input that has it."""

    score: int
    rolls: Rolls


@dataclass(frozen=True)
class ProofReport:
    """The outcome of `prove`."""

    seed: int
    table_sha256: str
    lowest: Extreme
    highest: Extreme
    claims: tuple[ClaimResult, ...]

    @property
    def exit_code(self) -> int:
        """The exit code: 1 if a claim is refuted, else 3 if one is undecided, else 0."""
        outcomes = {claim.holds for claim in self.claims}
        return 1 if False in outcomes else 3 if None in outcomes else 0
