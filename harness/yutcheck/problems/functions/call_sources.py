"""What a worker needs to know which arguments a function is tried on."""

from dataclasses import dataclass, field
from typing import Any

from yutcheck.engine.subjects.subject import Subject


@dataclass(frozen=True)
class CallSources:
    """The two built functions, conditions and generators that decide the arguments. `scratch` is the run's folder.

    For a class, the arguments are those of its `member`. To call that, CrossHair replays the script `history`, whose
    last step is such a call. It takes the `inferred` types for parameters that have no annotation.
    """

    subject: Subject
    reference: Subject
    scratch: str
    where: tuple[str, ...]
    generators: tuple[Any, ...] = field(compare=False)
    side_effects: bool = False
    exact: bool = False
    is_cold: bool = False
    names: tuple[tuple[str, str, str], ...] = ()
    member: str | None = None
    history: str = ""
    inferred: tuple[tuple[str, Any], ...] = ()
