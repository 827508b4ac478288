"""What a worker needs to know which arguments a function is tried on."""

from dataclasses import dataclass, field
from typing import Any

from yutcheck.engine.subjects.subject import Subject


@dataclass(frozen=True)
class CallSources:
    """Both functions are built, and `scratch` is the run's folder. A generator is a strategy, or its file and name."""

    subject: Subject
    reference: Subject
    scratch: str
    where: tuple[str, ...]
    generators: tuple[Any, ...] = field(compare=False)
