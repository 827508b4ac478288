"""A subject is anything that gives an output for a case. It is a plain value, opened in a worker."""

from collections.abc import Container, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, runtime_checkable

from yutcheck.base.location import Location
from yutcheck.base.text import excerpt
from yutcheck.base.verdict import Verdict
from yutcheck.programs.execute.records import GameLog, Launch, Limits, Run, Start
from yutcheck.programs.locate.sanitizer import Sanitizer
from yutcheck.programs.locate.sanitizer_log import SanitizerReport
from yutcheck.report.model import Timing


class Partner(Protocol):
    """A program that a subject talks to, such as an interactor. Only the partner sees the input."""

    def launch(self, text: bytes) -> Launch:
        """Prepare the partner for one game on this input."""

    def judged(self, output: "Output") -> "Output":
        """Return the subject's output with the partner's judgement added. Call this right after the game."""


@dataclass(frozen=True)
class Case:
    """An input as subjects take it. With `seconds`, the run is a measurement: exact, and stopped after so long.

    A program gets the `words` on its command line. It may run ahead on the `upcoming` texts of this case's batch.
    """

    text: bytes
    arguments: tuple[object, ...] | None = None
    keywords: Mapping[str, object] = field(default_factory=dict)
    seconds: float | None = None
    partner: Partner | None = None
    words: tuple[str, ...] = ()
    upcoming: Sequence[bytes] = field(default=(), compare=False, repr=False)

    def partner_launch(self) -> Launch | None:
        """Prepare the partner for one game, or return `None` if there is no partner."""
        return self.partner.launch(self.text) if self.partner else None

    def call_arguments(self) -> tuple[object, ...]:
        """Return the arguments for a function: the problem's own, or else the text."""
        return (self.text.decode(errors="replace"),) if self.arguments is None else self.arguments


class Output(NamedTuple):
    """The result of running a subject on one case. A function has no `stdout`, but a `value` in JSON's types.

    `failure` is a crash or a limit, which `message` puts in words. The fields from `warm` to `digests` come from
    its `Run`. `reports` is set if the case also ran under the sanitizers. `objection` is set, though it may be empty,
    if the partner rejected the `game`.
    """

    stdout: bytes | None = None
    value: object = None
    failure: Verdict | None = None
    message: str = ""
    stderr: bytes = b""
    cpu: float = 0.0
    memory: int = 0
    work: int | None = None
    warm: bool = False
    near_limit: bool = False
    wrote: tuple[str, ...] = ()
    depends_on: str = ""
    ignored_input: bool = False
    digests: tuple[tuple[str, int], ...] = ()
    reports: tuple[SanitizerReport, ...] | None = None
    game: GameLog | None = None
    objection: str | None = None

    def last_words(self) -> str:
        """Return both ends of standard error. The JVM names an exception in its first lines, and Python in its last."""
        return excerpt(self.stderr, head=5, tail=6)


def output_of(run: Run) -> Output:
    """Return the `Output` of a program's run."""
    verdict, message = run.failure() or (None, "")
    return Output(
        run.stdout,
        failure=verdict,
        message=message,
        stderr=run.stderr,
        cpu=run.cpu,
        memory=run.memory,
        warm=run.warm,
        near_limit=run.near_limit,
        wrote=run.wrote,
        depends_on=run.depends_on,
        ignored_input=run.ignored_input,
        digests=run.digests,
        game=run.game,
    )


def output_of_call(run: Run, value: object) -> Output:
    """Return the `Output` of a function call's run."""
    return output_of(run)._replace(stdout=None, value=value)


@dataclass(frozen=True)
class Traits:
    """What is known of a subject before it runs. The defaults suit code that runs in the worker.

    `file` is its source, as the user named it. `words` name it on a command line, if that is possible, and
    `option_words` are its options there. `portable` means that another process can run it. Time budgets apply only if
    it is `clocked`; otherwise a seed always gives the same finding. With no `limits`, it cannot be stopped. `obstacle`
    is the reason that it cannot run here, if any.
    """

    file: str | None = None
    words: tuple[str, ...] = ()
    option_words: tuple[str, ...] = ()
    portable: bool = True
    clocked: bool = True
    limits: Limits | None = None
    sanitizable: bool = False
    obstacle: str = ""


class OpenSubject(Protocol):
    """A subject that is ready to run in this worker."""

    def run(self, case: Case, start: Start = Start.QUICKEST) -> Output:
        """Run the subject on one case."""

    def time_limited(self, seconds: float) -> AbstractContextManager[None]:
        """Lower the time limit within a block, if the subject can be stopped."""
        return nullcontext()

    def close(self) -> None:
        """End any processes that the subject started."""
        return


class Subject(Protocol):
    """Something to test: a program, a function or a solver. It is hashable, and small enough to send with each task."""

    @property
    def name(self) -> str: ...

    @property
    def traits(self) -> Traits: ...

    def require_tools(self) -> None:
        """Raise `UsageError` if this machine cannot build or run the subject."""
        return

    def build(self, scratch: str | None) -> "Subject":
        """Return the built subject, or raise `CompileError`. `scratch` is the workers' shared folder, if any."""
        return self

    def open(self) -> OpenSubject:
        """Make the subject ready to run in this worker."""


@runtime_checkable
class Examinable(Protocol):
    """An open subject that can say more of a failure."""

    def misused_files(self, case: Case, output: Output) -> str | None:
        """Return a note if the subject failed because it uses files in place of standard input and output."""

    def locate(self, case: Case, output: Output, excused: Container[object]) -> Location | None:
        """Return the source line that went wrong on this case. Sanitizer reports of `excused` kinds are ignored."""

    def sanitizer(self) -> Sanitizer | None:
        """Return the sanitized build, if the language has one. The first call builds it."""


@runtime_checkable
class Measurable(Protocol):
    """An open subject that can say more of its cost."""

    def measure(self, timing: Timing, slowest: Case, seed: int, seconds: float, scratch: str) -> Timing:
        """Return the timing with what only further runs can show. Measuring growth may take `seconds`."""
