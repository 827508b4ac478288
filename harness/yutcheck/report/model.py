"""What the commands find, as typed records that know no problem. Renderers only show what is here."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from yutcheck.base.concern import Concern
from yutcheck.base.location import Location
from yutcheck.base.verdict import Verdict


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
class Agreement:
    """Programs whose outputs count as equal, and the output of the first.

    `difference` is against the output of the first group. That group's own is against the second's.
    """

    names: tuple[str, ...]
    output: str
    difference: Difference | None = None


@dataclass(frozen=True)
class CorpusEntry:
    """An input byte for byte, and its right output if that is known."""

    input: bytes
    answer: bytes | None = None


@dataclass(frozen=True)
class LargeInput:
    """An input that is too long to show: a phrase for each of its names, its file, and a command that prints it."""

    description: tuple[str, ...]
    file: str
    command: str | None


@dataclass(frozen=True)
class Said:
    """A line of a dialogue, `by` the "subject" or the "interactor". Each of the subject's starts a new `turn`."""

    by: str
    text: str
    turn: int


@dataclass(frozen=True)
class Dialogue:
    """A game against an interactor. A long one has an `end` apart from its `start`. `reason` is why it was rejected."""

    subject: str
    interactor: str
    turns: int
    start: tuple[Said, ...]
    end: tuple[Said, ...]
    reason: str
    was_rejected: bool = False

    @property
    def last_before_rejection(self) -> Said | None:
        """The subject's last line, if the interactor rejected the game."""
        own = [each for each in self.end or self.start if each.by == "subject"]
        return own[-1] if own and self.was_rejected else None


@dataclass(frozen=True)
class Finding:
    """An input that a subject fails on, with its output and the right one. All three are whole.

    `expected_from` names who gave the expected output, and `input_from` where the failure was found. An input that
    was shrunk has its first size in `shrunk_from`. For a `DIFF`, `agreements` groups the programs, the most first.
    `to_keep` is what a corpus gets. Of a long input, the part from `failing_line` on is shown, if that is known.
    """

    input: str
    expected_text: str = ""
    got_text: str = ""
    repeat: str = ""
    expected_from: str | None = None
    input_from: str | None = None
    difference: Difference | None = None
    size: Size | None = None
    shrunk_from: Size | None = None
    agreements: tuple[Agreement, ...] = ()
    to_keep: CorpusEntry | None = None
    failing_line: int | None = None
    large: LargeInput | None = None
    dialogue: Dialogue | None = None


@dataclass(frozen=True)
class GrowthPoint:
    """A point of a growth curve: median time and work at one input length, and the peak memory in bytes."""

    length: int
    seconds: float
    work: int
    memory: int | None = None


@dataclass(frozen=True)
class Crossing:
    """The `length` from which a subject's `cost`, "time" or "memory", is above that of the `other` subject."""

    other: str
    cost: str
    length: int


@dataclass(frozen=True)
class Curve:
    """How a subject's growth was measured on a user's problem. `by` is what lengths count: a name, or "bytes".

    With no `shape`, the curve comes from the drawn inputs. `law` is the fit, such as "n^2.0". `end` says why the
    curve ends short of the `most` that the problem allows. A run may take `time_limit` seconds.
    """

    by: str
    shape: str = ""
    law: str = ""
    end: str = ""
    crossings: tuple[Crossing, ...] = ()
    most: int | None = None
    time_limit: float | None = None


@dataclass(frozen=True)
class Largest:
    """The most bytes among some inputs, and the highest value of each count."""

    bytes: int
    counts: dict[str, int] = field(hash=False)


@dataclass(frozen=True)
class Reach:
    """How far a pass goes: the inputs that were `compared`, all that `ran`, and the worst costs beside their limits.

    The sanitizers saw `sanitized` runs. Against an interactor, the longest game took so many `turns`.
    """

    compared: Largest | None
    ran: Largest
    seconds: float
    memory: int
    time_limit: float | None
    memory_limit: int | None
    sanitized: int
    turns: int | None = None


@dataclass(frozen=True)
class Timing:
    """What a subject costs: CPU seconds for one input, and bytes of memory.

    A subject that did not pass has no rank or ratio. Those that the samples cannot tell apart share a rank.
    `startup` is what its language takes to start an empty program, where that is part of each time and is known.
    """

    median: float
    p95: float
    worst: float
    peak_memory: int
    includes_startup: bool
    samples: tuple[float, ...]
    rank: int | None = None
    ratio: float | None = None
    work: int | None = None
    work_unit: str | None = None
    growth: tuple[GrowthPoint, ...] = ()
    slowest_label: str = ""
    startup: float | None = None
    curve: Curve | None = None
    turns: int | None = None


@dataclass(frozen=True)
class Coverage:
    """What a sweep covered. `complete` is whether every input from `start` up to `stop` has run.

    `sample` has the first wrong inputs, each in the form that its problem gives in the JSON.
    """

    start: int
    stop: int
    complete: bool
    wrong: int
    sample: tuple[Any, ...]


@dataclass(frozen=True)
class StoredTest:
    """A subject's verdict on one stored input, or `None` if it was not run there."""

    name: str
    verdict: Verdict | None


@dataclass(frozen=True)
class MarkedLine:
    """A changed line. Its `state` is "reached", "unreached", "differs", or "intended" if a test expects that."""

    file: str
    line: int
    state: str


@dataclass(frozen=True)
class Group:
    """Differences with one kind of outcome, which run the same changed `lines`, by the smallest `input` among them.

    `was` and `now` are the two versions' whole outcomes, and `message` says where they first differ. `intended_by` is
    the test that expects it, if any. Otherwise `test` is the source of one that would.
    """

    verdict: Verdict
    input: str
    message: str
    was: str = ""
    now: str = ""
    lines: tuple[MarkedLine, ...] = ()
    intended_by: str | None = None
    test: str | None = None


@dataclass(frozen=True)
class ChangedFile:
    """A file's text before a change and after it."""

    name: str
    before: str
    after: str


@dataclass(frozen=True)
class SourceEdit:
    """An edit of a `kind` that puts `new` for `old`, with the lines that it touches `before` and `after` it."""

    file: str
    line: int
    kind: str
    old: str
    new: str
    before: str
    after: str


@dataclass(frozen=True)
class Repair:
    """An edit with which a subject passed all that it had failed, and a new search of so many `inputs`.

    It may still exceed a limit `on_large_inputs`, as it did without the edit.
    """

    edit: SourceEdit
    inputs: int
    on_large_inputs: Verdict | None = None


@dataclass(frozen=True)
class Mistake:
    """Wrong programs that fail the same inputs: so many of those that were `tried`.

    `input` sets them apart best, and so many `others` fail it too. `message` is what the first of them does on it.
    """

    names: tuple[str, ...]
    input: str
    message: str
    others: int
    failed: int
    tried: int
    repair: Repair | None = None


@dataclass(frozen=True)
class ProblemFacts:
    """What a row says of its problem. A kind of problem that has more to say makes a subclass."""

    kind: str
    sweep: Coverage | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Row:
    """The result for one subject.

    `inputs` counts the distinct inputs that it was judged on, and `drawn_from` splits them by origin. `found_after`
    counts those up to the first failure, and `skipped` those that it ran with no answer to compare with. A subject that
    is `known_wrong` has to fail on some input. `failing_inputs` are in the problem's own form, for a later run of it.

    In `diff`, it is a callable whose definition starts at a `line`, with its `groups` of differences.
    """

    name: str
    verdict: Verdict
    inputs: int
    facts: ProblemFacts
    finding: Finding | None = None
    message: str = ""
    output: str = ""
    notes: tuple[str, ...] = ()
    unstable: bool = False
    found_after: int | None = None
    file: str | None = None
    timing: Timing | None = None
    drawn_from: dict[str, int] = field(default_factory=dict, hash=False)
    skipped: int = 0
    location: Location | None = None
    known_wrong: bool = False
    concerns: tuple[Concern, ...] = ()
    reach: Reach | None = None
    stored_tests: tuple[StoredTest, ...] = ()
    groups: tuple[Group, ...] = ()
    changed_lines: tuple[MarkedLine, ...] = ()
    line: int | None = None
    repair: Repair | None = None
    failing_inputs: tuple[Any, ...] = field(default=(), compare=False, repr=False)

    @property
    def warning(self) -> str:
        """The warnings to show before anything else in the row."""
        return " ".join(concern.note for concern in self.concerns if concern.is_warning)

    @property
    def only_a_new_input_caught(self) -> bool:
        """Whether the subject is known to be wrong and was caught, though it passes every stored test."""
        return (
            self.known_wrong and self.passed and all(each.verdict and each.verdict.passed for each in self.stored_tests)
        )

    @property
    def passed(self) -> bool:
        """Whether the subject did what was expected of it."""
        return self.verdict.meets(known_wrong=self.known_wrong)

    @property
    def failed(self) -> bool:
        """Whether the subject did not do what was expected. An unfinished row has neither passed nor failed."""
        return self.verdict.misses(known_wrong=self.known_wrong)


@dataclass(frozen=True)
class Results:
    """The result of `check`, `crosscheck`, `compare`, `sweep` or `diff`: a row for each subject.

    `diff` also has its changed Python `files`, and what changed and was `not_judged`. `check` may have grouped a
    folder's wrong programs by their `mistakes`.
    """

    command: str
    seed: int | None
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()
    files: tuple[ChangedFile, ...] = ()
    not_judged: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether everything was run, and all of it holds."""
        return self.exit_code == 0

    @property
    def exit_code(self) -> int:
        """The command's exit code."""
        return exit_code_of(self.rows)


class _Judged(Protocol):
    @property
    def passed(self) -> bool: ...

    @property
    def failed(self) -> bool: ...


def exit_code_of(rows: Sequence[_Judged]) -> int:
    """Return 0 if all passed, 1 if a subject is at fault, or 3 if none is but the work was not finished."""
    if any(row.failed for row in rows):
        return 1
    return 0 if all(row.passed for row in rows) else 3
