"""What a version's host has told of its code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.host import survey
from yutcheck.problems.functions.host.trees import Tree
from yutcheck.problems.functions.host.typed_call import CallOptions
from yutcheck.problems.functions.requests import request
from yutcheck.problems.functions.search.definitions import Place
from yutcheck.programs.execute.records import Start


class Surveyed(NamedTuple):
    """A callable: the name, the kind and the default of each parameter if known, and whether its class is its owner."""

    parameters: Sequence[tuple[str, int, list[Tree] | None]] | None
    place: Place | None
    is_on_the_class: bool


@dataclass(frozen=True)
class Survey:
    """A version's subject, which is in `file`, below the project's `folder`.

    `root_class` is its class as scripts name it, if it has one. `callees` has what can be called by class and member,
    with a function under two empty names. For each member of the subject, `reached` has the functions that it may run.
    `values` has a checksum of each constant of the project.
    """

    file: str
    folder: str
    root_class: str
    real_name: str
    member: str
    definition: Place | None
    modules: Mapping[str, str]
    callees: Mapping[str, Mapping[str, Any]]
    annotated: Sequence[str]
    reached: Mapping[str, Sequence[Place]]
    constants: Sequence[Any]
    values: Mapping[tuple[str, str, str], int]
    reads_the_clock: bool
    has_doctests: bool

    @property
    def own_code(self) -> list[Place]:
        """The functions that the subject may run."""
        return list(dict.fromkeys(place for places in self.reached.values() for place in places))


def survey_of(subject: Subject, options: CallOptions, start: Start = Start.QUICKEST) -> Survey:
    """Have a version's host describe it. This runs in a worker."""
    output = opened(subject).run(request(survey, options), start)
    if not isinstance(output.value, dict):
        raise UsageError(f"{subject.name} {output.message} as its code was read", output.last_words())
    return Survey(**output.value)
