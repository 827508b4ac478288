"""The `Claim` record, and how its check becomes a result."""

import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yutcheck.base.errors import Unfinished
from yutcheck.problems.puzzle.proofs.results import ClaimResult
from yutcheck_solvers.result import GaveUp


class Refuted(Exception):
    """The claim is false. The message is the witness."""


@dataclass(frozen=True)
class Claim:
    """A statement about every input. `check(*arguments)` returns what it established, or raises `Refuted`."""

    name: str
    method: str
    rests_on: str
    check: Callable[..., str]
    arguments: tuple[Any, ...] = ()


def check_claim(claim: Claim) -> ClaimResult:
    """Run a claim's check. Only a witness refutes it: an error may be the check's own, so it leaves it undecided."""
    started = time.perf_counter()
    holds: bool | None
    try:
        holds, detail = True, claim.check(*claim.arguments)
    except Refuted as witness:
        holds, detail = False, str(witness)
    except (GaveUp, Unfinished) as error:
        holds, detail = None, str(error)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        holds, detail = None, f"the check stopped at {Path(frame.filename).name}:{frame.lineno} with {error!r}"
    return ClaimResult(claim.name, holds, claim.method, time.perf_counter() - started, claim.rests_on, detail)
