"""A round of the search as a task for a worker, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from yutcheck.base.concern import Concern
from yutcheck.engine.oracle import Extent
from yutcheck.engine.search.batch import TrialResult
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Call, Guesswork
from yutcheck.problems.functions.host.screening import (
    ALL_RETURNED,
    WRONG_KIND,
)
from yutcheck.problems.functions.oracle import CallResults, FunctionOracle
from yutcheck.problems.functions.script import Script
from yutcheck.problems.functions.search.batches import Batches, Candidate, Screened
from yutcheck.problems.functions.search.grouping import Grouping, GroupKey
from yutcheck.problems.functions.search.vocabulary import Vocabulary

NO_NEWS: Any = set(), (), 0, []


@dataclass(frozen=True)
class Round:
    """A round's task: to screen the `given` calls, up to `draws` of Hypothesis's, and `edits` edits of `parents`.

    It has `known` features for the reference and the subject. It lists its calls if it `keeps_calls`.
    With a `grouping`, a difference of a known group counts as compared.
    """

    sources: CallSources
    oracle: FunctionOracle
    vocabulary: Vocabulary
    batches: Batches
    seed: str
    known: tuple[set[object], set[object]]
    given: Sequence[Call] = ()
    draws: int = 0
    edits: int = 0
    parents: Sequence[tuple[Script, Guesswork]] = ()
    wildness: float = 0
    most: int | None = None
    is_repeatable: bool = False
    keeps_calls: bool = False
    grouping: Grouping | None = None


class Sighting(NamedTuple):
    """A script that did something new: its features and its arcs on each side, and the classes of its values."""

    candidate: Candidate
    features: tuple[set[object], set[object]]
    arcs: tuple[Sequence[int], Sequence[int]]
    length: int
    kinds: list[str]
    all_returned: bool
    is_compared: bool


@dataclass
class RoundResult:
    """What a round found. `digests` are those of the calls that agreed and had no trial, by their labels.

    Each says whether the subject only raised. `untried` counts the calls that differed and had no trial. `suspects`
    failed theirs, and each says whether the reference returned.
    """

    batches: Batches
    attempted: int = 0
    untried: int = 0
    has_a_difference: bool = False
    seconds: float = 0
    digests: dict[str, list[tuple[bytes, bool]]] = field(default_factory=dict)
    extent: Extent = field(default_factory=Extent)
    trials: list[TrialResult[Call, CallResults]] = field(default_factory=list)
    suspects: list[tuple[bool, Call]] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    refused: Call | None = None
    concerns: set[Concern] = field(default_factory=set)
    # With a grouping: a call for each unknown key that had no trial, the digests of the compared calls by the members
    # that they call, the members that returned and those that agreed, and the subject's arcs in calls that the
    # reference lacks a name for.
    unexplained: dict[GroupKey, Call] = field(default_factory=dict)
    by_member: dict[str, list[bytes]] = field(default_factory=dict)
    returned: set[str] = field(default_factory=set)
    agreeing: set[str] = field(default_factory=set)
    new_arcs: set[int] = field(default_factory=set)


class ScreenedPair(NamedTuple):
    """A script with its results on the reference and the subject, and its places in their batches."""

    candidate: Candidate
    old: Screened
    new: Screened
    places: tuple[int, int]

    @property
    def counts(self) -> bool:
        return not (self.candidate.call.guess and self.old.status & WRONG_KIND)

    @property
    def size(self) -> int:
        return len(self.candidate.call.source)

    def sighting(self, *, is_compared: bool) -> Sighting:
        one, other = (row.news or NO_NEWS for row in (self.old, self.new))
        features, arcs, kinds = (one[0], other[0]), (one[1], other[1]), one[3] or other[3]
        all_returned = bool(self.old.status & ALL_RETURNED)
        return Sighting(self.candidate, features, arcs, max(one[2], other[2]), kinds, all_returned, is_compared)
