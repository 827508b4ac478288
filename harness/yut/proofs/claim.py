"""What a claim is, and how its check becomes a result."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from harness.base.errors import Unfinished
from harness.report.model import ClaimResult
from solvers.result import GaveUp


class Refuted(Exception):
    """The claim is false. The message is the witness."""


@dataclass(frozen=True)
class Claim:
    """`check(*arguments)` returns what it established, or raises `Refuted`."""

    name: str
    method: str
    rests_on: str
    check: Callable[..., str]
    arguments: tuple[Any, ...] = ()


def settle(claim: Claim) -> ClaimResult:
    """Run the check. Code under proof that raises has refuted its claim."""
    started = time.perf_counter()
    holds: bool | None
    try:
        holds, detail = True, claim.check(*claim.arguments)
    except Refuted as witness:
        holds, detail = False, str(witness)
    except (GaveUp, Unfinished) as error:
        holds, detail = None, str(error)
    except Exception as error:
        holds, detail = False, f"the code under proof raised {error!r}"
    return ClaimResult(claim.name, holds, claim.method, time.perf_counter() - started, claim.rests_on, detail)
