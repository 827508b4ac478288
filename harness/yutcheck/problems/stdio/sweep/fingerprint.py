"""What must stay the same for two sweeps of a user's problem to add up."""

from collections.abc import Container
from dataclasses import astuple

from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.sweep.fingerprint import aspects_of, digests
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.problems.stdio.oracle import UserOracle
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.parts.validator import Validator
from yutcheck.spec import every
from yutcheck.spec.model import Spec


def fingerprint(
    subject: ProgramSubject, spec: Spec, oracle: UserOracle, without: Container[tuple[str, str]] = ()
) -> dict[str, str]:
    """Return the fingerprint, from an oracle that is not built yet. Stored inputs run every time, so are left out."""
    judges = oracle.judges
    reference = judges.reference and judges.reference.subject
    assert isinstance(reference, ProgramSubject | None)

    def aspects_of_part(part: Checker | Validator | Interactor) -> object:
        return aspects_of(part.program.source, without), part.kattis, part.flags

    return digests(
        {
            **aspects_of(subject.source, without),
            "spec": spec.text,
            "--where lines": spec.where,
            "enumeration order": every.ORDER,
            "reference": reference and aspects_of(reference.source, without),
            "checker": judges.checker and aspects_of_part(judges.checker),
            "validator": list(map(aspects_of_part, oracle.validators)),
            "tolerance or comparison": astuple(judges.comparison),
            **({"interactor": aspects_of_part(judges.interactor)} if judges.interactor else {}),
        }
    )
