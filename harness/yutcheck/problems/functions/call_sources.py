"""What a worker needs to know which arguments a function is tried on."""

from dataclasses import dataclass, field
from typing import Any

from yutcheck.engine.subjects.subject import Subject


@dataclass(frozen=True)
class CallSources:
    """The two built functions, conditions and generators that decide the arguments. `scratch` is the run's folder."""

    subject: Subject
    reference: Subject
    scratch: str
    where: tuple[str, ...]
    generators: tuple[Any, ...] = field(compare=False)
    side_effects: bool = False
    exact: bool = False
