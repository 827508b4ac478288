"""What must stay the same for two sweeps of a user's problem to add up."""

from dataclasses import astuple

from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.sweep.fingerprint import aspects_of, digests
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.problems.stdio.oracle import UserOracle
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.parts.validator import Validator
from yutcheck.spec import every
from yutcheck.spec.model import Spec


def fingerprint(subject: ProgramSubject, spec: Spec, oracle: UserOracle) -> dict[str, str]:
    """The oracle is not built yet. Stored inputs are left out, since they run every time."""
    judges = oracle.judges
    assert isinstance(judges.reference, ProgramSubject | None)
    return digests(
        {
            **aspects_of(subject.source),
            "spec": spec.text,
            "--where lines": spec.where,
            "enumeration order": every.ORDER,
            "reference": judges.reference and aspects_of(judges.reference.source),
            "checker": judges.checker and _aspects_of_part(judges.checker),
            "validator": list(map(_aspects_of_part, oracle.validators)),
            "tolerance or comparison": astuple(judges.comparison),
            **({"interactor": _aspects_of_part(judges.interactor)} if judges.interactor else {}),
        }
    )


def _aspects_of_part(part: Checker | Validator | Interactor) -> object:
    return aspects_of(part.program.source), part.kattis, part.flags
