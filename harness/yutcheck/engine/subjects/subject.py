"""A subject is anything that gives an output for a case. It is a plain value, opened in a worker."""

from collections.abc import Container, Mapping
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
    """A program that a subject talks to. It alone sees the input."""

    def launch(self, text: bytes) -> Launch:
        """Make it ready for one game."""

    def judged(self, output: "Output") -> "Output":
        """Right after the game: the subject's output, with what the partner made of it."""


@dataclass(frozen=True)
class Case:
    """An input as subjects take it. With `seconds`, the run is a measurement: exact, and stopped after so long."""

    text: bytes
    arguments: tuple[object, ...] | None = None
    keywords: Mapping[str, object] = field(default_factory=dict)
    seconds: float | None = None
    partner: Partner | None = None

    def partner_launch(self) -> Launch | None:
        """For one game, if it is one."""
        return self.partner.launch(self.text) if self.partner else None

    def call_arguments(self) -> tuple[object, ...]:
        """What a function is called with: the text, unless the problem has a better form."""
        return (self.text.decode(errors="replace"),) if self.arguments is None else self.arguments


class Output(NamedTuple):
    """What a subject made of one case. A function has no `stdout`, and returns a `value` in JSON's types.

    `failure` is a crash or a limit, which `message` puts in words. The fields from `warm` to `ignored_input` are
    those of its `Run`. It has `reports` if the sanitizers saw a run on the same case. After a `game` that the partner
    rejects, it has an `objection`, which may be empty.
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
    reports: tuple[SanitizerReport, ...] | None = None
    game: GameLog | None = None
    objection: str | None = None

    def last_words(self) -> str:
        """Its standard error, in short. The JVM names an exception in its first lines, and Python in its last."""
        return excerpt(self.stderr, head=5, tail=6)


def output_of(run: Run) -> Output:
    """A program's run, as an oracle sees it."""
    verdict, message = run.failure() or (None, "")
    costs = run.cpu, run.memory, None, run.warm, run.near_limit
    return Output(
        run.stdout,
        None,
        verdict,
        message,
        run.stderr,
        *costs,
        run.wrote,
        run.depends_on,
        run.ignored_input,
        game=run.game,
    )


def output_of_call(run: Run, value: object) -> Output:
    """A function's."""
    return output_of(run)._replace(stdout=None, value=value)


@dataclass(frozen=True)
class Traits:
    """What is known of a subject before it runs. The defaults suit code that runs in the worker.

    `file` is its source, as the user named it. A command line names it by `words`, if it can, and gives it
    `option_words`. Another process can run one that is `portable`. Time budgets hold for one that is `clocked`: for
    any other, a seed always gives the same finding. One that has no `limits` cannot be stopped.

    One with an `obstacle` cannot be run here.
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
        """Run it once."""

    def close(self) -> None:
        """End whatever it started."""
        return


class Subject(Protocol):
    """Hashable, and small enough to send with every task."""

    @property
    def name(self) -> str: ...

    @property
    def traits(self) -> Traits: ...

    def require_tools(self) -> None:
        """Refuse it if this machine cannot build or run it."""
        return

    def build(self, scratch: str | None) -> "Subject":
        """The subject as workers can run it, or `CompileError`. With no `scratch`, they share no folder."""
        return self

    def open(self) -> OpenSubject:
        """Make it ready in this worker."""


@runtime_checkable
class Examinable(Protocol):
    """An open subject that can say more of a failure."""

    def misused_files(self, case: Case, output: Output) -> str | None:
        """A sentence, if it failed because it uses files in place of standard input and output."""

    def locate(self, case: Case, output: Output, excused: Container[object]) -> Location | None:
        """The line of its source that went wrong on this case. No trip of an `excused` kind is taken for that."""

    def sanitizer(self) -> Sanitizer | None:
        """If its language has one. The first call builds it."""


@runtime_checkable
class Measurable(Protocol):
    """An open subject that can say more of its cost."""

    def measure(self, timing: Timing, slowest: Case, seed: int, seconds: float, scratch: str) -> Timing:
        """Its timing, with what only further runs can show. It may spend `seconds` on its growth."""
