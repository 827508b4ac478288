"""Concerns: whatever is known against a pass. `decide` weighs them, and `docs/verdicts.md` lists them."""

from collections import Counter
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple


class Weight(StrEnum):
    """What a concern does to a pass."""

    # The pass stands, and says how far it goes.
    BOUNDS = auto()
    # The verdict is `UNKNOWN`.
    VOIDS = auto()
    # The pass is void because a part of the user's problem is broken, which ends the command with exit code 2.
    REFUSES = auto()


class Concern(NamedTuple):
    """A reason to limit or to distrust a pass."""

    code: str
    weight: Weight
    # For the headline. A concern that only bounds the pass may have none.
    message: str = ""
    # Sentences to show below the headline.
    note: str = ""
    # Tells apart concerns with one code, such as those about two generators.
    part: str = ""
    # Whether further trials may clear it, and whether this one does.
    is_clearable: bool = False
    is_cleared: bool = False
    # If given, a trial that raises the concern with another value clears it.
    value: int | None = None
    # It stands only if this share of the inputs raised it. The message then goes on from "95 of 100 inputs".
    least_share: float = 0
    # Whether a report shows the note before anything else.
    is_warning: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.code, self.part

    def unless(self, is_cleared: bool) -> "Concern":
        """Return the concern as one trial reports it. A single trial that clears it does so for the whole run."""
        return _cleared(self.code, self.weight, self.part) if is_cleared else self._replace(is_clearable=True)


@lru_cache(256)
def _cleared(code: str, weight: Weight, part: str) -> Concern:
    """Return a cleared concern. Most trials have the same few, and one shared object is pickled only once."""
    return Concern(code, weight, part=part, is_cleared=True)


def bound(code: str, message: str = "", *, note: str = "", part: str = "") -> Concern:
    """Return a concern that says how far a pass goes."""
    return Concern(code, Weight.BOUNDS, message, note, part)


def void(code: str, message: str, *, note: str = "", part: str = "") -> Concern:
    """Return a concern that makes a pass `UNKNOWN`."""
    return Concern(code, Weight.VOIDS, message, note, part)


def broken(code: str, message: str, *, part: str = "") -> Concern:
    """Return the concern that a part of the user's problem could catch nothing."""
    return Concern(code, Weight.REFUSES, message, part=part)


def warning(code: str, note: str) -> Concern:
    """Return a concern that changes no verdict, and is to be read first."""
    return Concern(code, Weight.BOUNDS, note=note, is_warning=True)


# The subject's own trouble kept it from being judged. If that holds for every subject, the exit code is 2.
CANNOT_JUDGE = "cannot-judge"


def cannot_judge(error: Exception) -> Concern:
    """Return the concern for a `UsageError` that only one subject met."""
    return void(CANNOT_JUDGE, error.args[0], note="\n".join(error.args[1:]))


class ConcernLog:
    """The concerns of many trials: the first of each kind, unless some trial cleared it."""

    def __init__(self) -> None:
        self.by_key: dict[tuple[str, str], Concern] = {}
        self._inputs = Counter[tuple[str, str]]()

    def add(self, *concerns: Concern, is_new_input: bool = True) -> None:
        for concern in concerns:
            first = self.by_key.setdefault(key := concern.key, concern)
            if not first.is_cleared and (concern.is_cleared or concern.value != first.value):
                self.by_key[key] = first.unless(is_cleared=True)
            self._inputs[key] += is_new_input

    def repeat(self, code: str, inputs: int) -> None:
        """Count further inputs that would have raised a concern."""
        self._inputs[code, ""] += inputs

    def standing(self, inputs: int = 0) -> list[Concern]:
        """Return the concerns that hold after so many inputs."""
        standing = []
        for key, concern in self.by_key.items():
            count = self._inputs[key]
            if not concern.is_cleared and count >= concern.least_share * inputs:
                share = f"{count:,} of {inputs:,} inputs " if concern.least_share else ""
                standing.append(concern._replace(message=share + concern.message))
        return standing
