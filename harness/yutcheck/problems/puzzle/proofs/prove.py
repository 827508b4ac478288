"""The list of claims, and the `prove` command that checks them."""

from collections.abc import Callable, Sequence
from typing import Any

from yutcheck.base.errors import UsageError
from yutcheck.base.progress import Progress
from yutcheck.engine.modes.command_run import choose_seed
from yutcheck.engine.pools.pool import InOrder, local_pool
from yutcheck.problems.puzzle.game.rolls import STANDARD, rolls_at
from yutcheck.problems.puzzle.game.table import table_digest, true_table
from yutcheck.problems.puzzle.proofs.all_inputs import highest_score, never_stuck
from yutcheck.problems.puzzle.proofs.claim import Claim, check_claim
from yutcheck.problems.puzzle.proofs.results import Extreme, ProofReport
from yutcheck.problems.puzzle.proofs.same_game import same_game
from yutcheck.problems.puzzle.proofs.same_model import same_model
from yutcheck.problems.puzzle.proofs.table_sample import table_agrees
from yutcheck.problems.puzzle.solver_subject import solver_subject
from yutcheck_solvers.registry import SOLVERS

_MODEL = "z3"


def claims(names: Sequence[str], seed: int, seconds: float) -> list[Claim]:
    """List the claims about these solvers. The claims that use the z3 model are listed only if z3 is named."""
    listed = [
        Claim(f"same-game:{name}", "exhaustive", "the referee", _on_code, (same_game, name))
        for name in names
        if name != _MODEL
    ]
    if _MODEL in names:
        listed += [
            Claim(name, "z3", rests_on, _on_code, (check, _MODEL, seconds))
            for name, rests_on, check in (
                ("same-game:z3", "the referee, z3", same_model),
                ("never-stuck", "same-game:z3, z3", never_stuck),
                ("highest-score", "same-game:z3, z3", highest_score),
            )
        ]
    listed.append(Claim("table-agrees", "sampled", "the solvers' search loops", table_agrees, (names, seed, seconds)))
    return listed


def _on_code(check: Callable[..., str], solver: str, *arguments: Any) -> str:
    """Load the solver and run the check on it, so that a solver that cannot load leaves only this claim undecided."""
    return check(SOLVERS[solver].code, *arguments)


def prove(
    names: Sequence[str], seed: int | None, seconds: float, workers: int | None, progress: Progress
) -> ProofReport:
    """Check every claim, in parallel."""
    if not names:
        raise UsageError("name at least one solver")
    names = [solver_subject(name, STANDARD, seconds).name for name in dict.fromkeys(names)]
    seed = choose_seed(seed)
    listed, results = claims(names, seed, seconds), []
    with local_pool(workers) as pool, progress.task("proving", len(listed), unit="claims") as advance:
        for result in InOrder(pool, check_claim, zip(listed), depth=len(listed)):
            results.append(result)
            advance(1)
    table = true_table()
    lowest, highest = (Extreme(int(table[index]), rolls_at(int(index))) for index in (table.argmin(), table.argmax()))
    return ProofReport(seed, table_digest(table), lowest, highest, tuple(results))
