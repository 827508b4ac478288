"""What the commands find, as typed records. Renderers only show what is here."""

from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any

from harness.base.location import Location
from harness.base.verdict import Verdict
from solvers.result import Move, Play

FORMAT = 1

Rolls = tuple[int, ...]


@dataclass(frozen=True)
class Offence:
    """What is to be said against a play. `turn` counts from 1, and is `None` if no single move is to blame.

    `kind` is "illegal", "misscored" for a legal move with the wrong points, or "refused" for a legal move
    that the program would not make.
    """

    turn: int | None
    reason: str
    kind: str = "illegal"


@dataclass(frozen=True)
class Answer:
    """What one of the solvers said about a counterexample."""

    name: str
    score: int | None
    verdict: Verdict


@dataclass(frozen=True)
class Size:
    """How large an input is."""

    tokens: int
    bytes: int


@dataclass(frozen=True)
class Difference:
    """The first token at which two outputs differ. Lines and tokens count from 1.

    `token` is its place in the whole output, `line` its line in the subject's, and `expected_line` in the other.
    An output that has ended by then has `None` for its token.
    """

    line: int
    token: int
    expected: str | None
    got: str | None
    expected_line: int


@dataclass(frozen=True)
class Counterexample:
    """An input that a subject fails on.

    `input`, `expected_text` and `got_text` are whole. `expected_from` names who gave the expected output, and
    `input_from` where the failure was found. An input that was shrunk has its first size in `shrunk_from`.

    The fields before `input` are released keys that only the puzzle fills, but for `repeat`.
    `faulty_play` is the subject's own, or the one `predicted` by its diagnosis. `offence` points into
    that play, and `forbidden` to the move of `best_play` that the diagnosed fault rules out.
    `faulty_play_from` is "subject", "diagnosis", "hint", or "guess" for just one way to reach its score.
    """

    rolls: Rolls | None = None
    expected: int | None = None
    got: int | None = None
    best_play: Play = ()
    faulty_play: Play = ()
    offence: Offence | None = None
    forbidden: Offence | None = None
    answers: tuple[Answer, ...] = ()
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


@dataclass(frozen=True)
class Diagnosis:
    """A fault that predicts all of a subject's `answers`, of which `wrong` were wrong."""

    fault: str
    summary: str
    hint: str
    exposed_by: int
    answers: int
    wrong: int


@dataclass(frozen=True)
class Hint:
    """A cause that is less than a diagnosis. It `predicts` so many `of` the answers seen."""

    kind: str
    text: str
    faults: tuple[str, ...]
    predicts: int
    of: int


@dataclass(frozen=True)
class GrowthPoint:
    """Medians over the inputs of one length."""

    length: int
    seconds: float
    work: int


@dataclass(frozen=True)
class Timing:
    """CPU seconds for one input, and bytes of memory. A subject that is not `AC` has no rank or ratio."""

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


@dataclass(frozen=True)
class Coverage:
    """What a sweep covered. `complete` is whether every input from `start` up to `stop` has run."""

    start: int
    stop: int
    complete: bool
    wrong: int
    sample: tuple[Rolls, ...]


@dataclass(frozen=True)
class SubjectReport:
    """One row. `inputs` counts distinct inputs, `drawn_from` splits them by origin, and `found_after` counts those
    up to the first failure. A subject that is `known_wrong` has to fail on some input.
    """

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
    timing: Timing | None = None
    sweep: Coverage | None = None
    hints: tuple[Hint, ...] = ()
    drawn_from: dict[str, int] = field(default_factory=dict, hash=False)
    skipped: int = 0
    location: Location | None = None
    known_wrong: bool = False
    problem: str = "yut"

    @property
    def passed(self) -> bool:
        """Whether it did what was expected of it."""
        return self.counterexample is not None if self.known_wrong else self.verdict is Verdict.AC

    @property
    def failed(self) -> bool:
        """Whether it did not. A row that was not finished has neither passed nor failed."""
        return not self.passed and self.verdict is not Verdict.UNKNOWN


@dataclass(frozen=True)
class Report:
    """The outcome of `crosscheck`, `check`, `compare` or `sweep`."""

    command: str
    seed: int | None
    subjects: tuple[SubjectReport, ...]
    length: int | None = None
    pieces: int | None = None
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether everything was run, and all of it holds."""
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        """0, 1 if a subject is at fault, or 3 if none is but the work was not finished."""
        if any(subject.failed for subject in self.subjects):
            return 1
        return 0 if all(subject.passed for subject in self.subjects) else 3

    def to_dict(self) -> dict[str, Any]:
        """The document that `--json` prints."""
        return {"format": FORMAT, "ok": self.ok, **to_json(self)}


@dataclass(frozen=True)
class ClaimResult:
    """`holds` is `None` if undecided. `detail` is what was established, or the witness against it."""

    name: str
    holds: bool | None
    method: str
    seconds: float
    rests_on: str
    detail: str


@dataclass(frozen=True)
class Extreme:
    """An answer of the table, and the first input that has it."""

    score: int
    rolls: Rolls


@dataclass(frozen=True)
class ProofReport:
    """The outcome of `prove`."""

    seed: int
    table_sha256: str
    lowest: Extreme
    highest: Extreme
    claims: tuple[ClaimResult, ...]

    @property
    def exit_code(self) -> int:
        """0, 1 if a claim is refuted, or 3 if none is but one is undecided."""
        outcomes = {claim.holds for claim in self.claims}
        return 1 if False in outcomes else 3 if None in outcomes else 0

    def to_dict(self) -> dict[str, Any]:
        """The document that `--json` prints."""
        return {"format": FORMAT, "ok": self.exit_code == 0, **to_json(self)}


def to_json(value: Any) -> Any:
    """Records as dictionaries and tuples as lists."""
    if isinstance(value, Move):
        return {
            "piece": value.piece,
            "roll": value.roll,
            "from": value.source,
            "to": value.target,
            "points": value.points,
        }
    if is_dataclass(value):
        return {each.name: to_json(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, tuple | list):
        return [to_json(item) for item in value]
    if isinstance(value, str):
        # The undecodable bytes of a file name are lone surrogates, which strict JSON readers refuse.
        return value.encode(errors="backslashreplace").decode()
    return value
