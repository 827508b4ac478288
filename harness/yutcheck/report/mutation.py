"""What `mutants` finds, as typed records."""

from dataclasses import dataclass
from enum import StrEnum

from yutcheck.base.verdict import Verdict
from yutcheck.report.model import SourceEdit


class Fate(StrEnum):
    """What tells a mutant from the reference. One that was `STOPPED` early may hang, or only be slow."""

    STORED = "stored-test"
    NEW = "new-input"
    STOPPED = "stopped"
    NONE = "not-told-apart"


@dataclass(frozen=True)
class MutantRow:
    """A mutant with its `edit`, or a known-wrong solution by its `name`. It passed so many `inputs`.

    It is `caught_by` a stored test or a chosen one. If it takes a new `input`, that is the smallest found.
    """

    name: str
    edit: SourceEdit | None
    fate: Fate
    inputs: int
    caught_by: str | None = None
    verdict: Verdict | None = None
    message: str = ""
    input: str | None = None


@dataclass(frozen=True)
class NewTest:
    """A chosen input of so many `bytes`, cut short if it is long. It `catches` so many mutants, or `is_slowest`."""

    name: str
    input: str
    bytes: int
    catches: int
    is_slowest: bool


@dataclass(frozen=True)
class MutationResults:
    """The result of `mutants`. The `tests` are chosen among so many `candidates`, and may have been `kept_in` a folder.

    The `needless` stored tests can all go together. `dropped` counts the mutants that did not build.
    """

    command: str
    reference: str
    seed: int
    mutants: tuple[MutantRow, ...]
    dropped: int
    stored: int
    needless: tuple[str, ...]
    new_inputs: int
    tests: tuple[NewTest, ...]
    candidates: int
    is_least: bool
    kept_in: str | None
    notes: tuple[str, ...]

    def with_fate(self, fate: Fate) -> list[MutantRow]:
        return [each for each in self.mutants if each.fate is fate]

    @property
    def exit_code(self) -> int:
        """1 if a new input catches what the stored tests pass, unless such inputs were just added to them."""
        return int(bool(self.with_fate(Fate.NEW)) and self.kept_in is None)
