"""The report as the API and the JSON give it: flat records, in which every problem has the puzzle's fields.

These names and fields are released, so they stay as they are while the records inside change.
"""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from yutcheck.app.documents import document
from yutcheck.base.location import Location
from yutcheck.base.verdict import Verdict
from yutcheck.problems.puzzle.facts import Diagnosis, Hint, PuzzleFacts, SolverAnswer
from yutcheck.problems.puzzle.game.referee import Offence
from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.report.model import (
    Coverage,
    Curve,
    Dialogue,
    Difference,
    Group,
    GrowthPoint,
    LargeInput,
    MarkedLine,
    Mistake,
    Reach,
    Repair,
    Results,
    Row,
    Size,
    StoredTest,
    exit_code_of,
)
from yutcheck_solvers.result import Play

T = TypeVar("T", "Counterexample", "Times", "SubjectReport")


@dataclass(frozen=True)
class Counterexample:
    """An input that a subject fails on."""

    rolls: Rolls | None = None
    expected: int | None = None
    got: int | None = None
    best_play: Play = ()
    faulty_play: Play = ()
    offence: Offence | None = None
    forbidden: Offence | None = None
    answers: tuple[SolverAnswer, ...] = ()
    repeat: str = ""
    predicted: bool = False
    faulty_play_from: str | None = None
    input: str = ""
    expected_text: str = ""
    got_text: str = ""
    expected_from: str | None = None
    input_from: str | None = None
    difference: Difference | None = None
    size: Size | None = None
    shrunk_from: Size | None = None
    large: LargeInput | None = None
    dialogue: Dialogue | None = None


@dataclass(frozen=True)
class Times:
    """What `compare` measured of a subject."""

    median: float
    p95: float
    worst: float
    slowest_input: Rolls | None
    peak_memory: int
    includes_startup: bool
    samples: tuple[float, ...]
    rank: int | None = None
    ratio: float | None = None
    work: int | None = None
    work_unit: str | None = None
    growth: tuple[GrowthPoint, ...] = ()
    slowest_label: str = ""
    curve: Curve | None = None
    turns: int | None = None


@dataclass(frozen=True)
class ConcernReport:
    """Something that is known against a pass. Its `weight` is "bounds" or "voids"."""

    code: str
    weight: str
    message: str


@dataclass(frozen=True)
class SubjectReport:
    """The result for one subject."""

    name: str
    verdict: Verdict
    inputs: int
    counterexample: Counterexample | None = None
    diagnosis: tuple[Diagnosis, ...] = ()
    message: str = ""
    output: str = ""
    notes: tuple[str, ...] = ()
    unstable: bool = False
    found_after: int | None = None
    file: str | None = None
    timing: Times | None = None
    sweep: Coverage | None = None
    hints: tuple[Hint, ...] = ()
    drawn_from: dict[str, int] = field(default_factory=dict, hash=False)
    skipped: int = 0
    location: Location | None = None
    known_wrong: bool = False
    problem: str = "yut"
    reach: Reach | None = None
    stored_tests: tuple[StoredTest, ...] = ()
    concerns: tuple[ConcernReport, ...] = ()
    groups: tuple[Group, ...] = ()
    changed_lines: tuple[MarkedLine, ...] = ()
    line: int | None = None
    repair: Repair | None = None

    @property
    def passed(self) -> bool:
        """Whether the subject did what was expected of it."""
        return self.verdict.meets(known_wrong=self.known_wrong)

    @property
    def failed(self) -> bool:
        """Whether the subject did not do what was expected. An unfinished one has neither passed nor failed."""
        return self.verdict.misses(known_wrong=self.known_wrong)


@dataclass(frozen=True)
class Report:
    """The result of `check`, `crosscheck`, `compare` or `sweep`."""

    command: str
    seed: int | None
    subjects: tuple[SubjectReport, ...]
    length: int | None = None
    pieces: int | None = None
    notes: tuple[str, ...] = ()
    not_judged: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether everything was run, and all of it holds."""
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        """The command's exit code."""
        return exit_code_of(self.subjects)

    def to_dict(self) -> dict[str, Any]:
        """The document that `--json` prints."""
        return document(self, ok=self.ok)


def released(results: Results) -> Report:
    """Convert results to the public `Report`."""
    game = next((row.facts.game for row in results.rows if isinstance(row.facts, PuzzleFacts)), None)
    length, pieces = (game.length, game.pieces) if game else (None, None)
    subjects = tuple(map(_subject, results.rows))
    return Report(
        results.command, results.seed, subjects, length, pieces, results.notes, results.not_judged, results.mistakes
    )


def _subject(row: Row) -> SubjectReport:
    puzzle = row.facts if isinstance(row.facts, PuzzleFacts) else PuzzleFacts()
    return _flattened(
        SubjectReport,
        row,
        puzzle,
        counterexample=row.finding and _flattened(Counterexample, row.finding, puzzle.plays),
        timing=row.timing and _flattened(Times, row.timing, slowest_input=puzzle.slowest),
        notes=(row.warning, *row.notes) if row.warning else row.notes,
        problem=row.facts.kind,
        concerns=tuple(ConcernReport(each.code, each.weight.value, each.message or each.note) for each in row.concerns),
        sweep=row.facts.sweep,
    )


def _flattened(kind: type[T], *records: object, **given: object) -> T:
    """A record whose fields are those `given`, or else those of the same name in the `records`."""
    values: dict[str, Any] = {name: value for record in records if record for name, value in vars(record).items()}
    values |= given
    return kind(**{each.name: values[each.name] for each in fields(kind) if each.name in values})
