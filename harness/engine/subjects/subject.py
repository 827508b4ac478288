"""A subject is anything that gives an output for a case. It is a plain value, opened in a worker."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from harness.base.location import Location
from harness.base.text import excerpt
from harness.base.verdict import Verdict
from harness.report.model import Timing


@dataclass(frozen=True)
class Case:
    """An input as subjects take it. `expected` and `details` are the oracle's own."""

    text: bytes
    expected: Any = None
    arguments: tuple[object, ...] | None = None
    keywords: Mapping[str, object] = field(default_factory=dict)
    details: Any = None

    def call_arguments(self) -> tuple[object, ...]:
        """What a function is called with: the text, unless the problem has a better form."""
        return (self.text.decode(errors="replace"),) if self.arguments is None else self.arguments


class Output(NamedTuple):
    """What a subject made of one case. A function has no `stdout`, and returns a `value`.

    `failure` is a crash or a limit, which `message` puts in words. A `warm` run reused a process.
    """

    stdout: bytes | None = None
    value: Any = None
    failure: Verdict | None = None
    message: str = ""
    stderr: bytes = b""
    cpu: float = 0.0
    memory: int = 0
    work: int | None = None
    warm: bool = False

    def last_words(self) -> str:
        """Its standard error, in short. The JVM names an exception in its first lines, and Python in its last."""
        return excerpt(self.stderr, head=5, tail=6)


class OpenSubject(Protocol):
    """A subject that is ready to run in this worker."""

    @property
    def went_cold(self) -> str | None:
        """Why its warm runs are no longer trusted, if they are not."""
        return None

    def run(self, case: Case, *, cold: bool = False, confirm_limits: bool = True) -> Output:
        """With `cold`, nothing that an earlier case has used is used again."""

    def close(self) -> None:
        """End whatever it started."""
        return


class Subject(Protocol):
    """Hashable, and small enough to send with every task. The defaults suit code that runs in the worker."""

    @property
    def name(self) -> str: ...

    def open(self) -> OpenSubject: ...

    @property
    def file(self) -> str | None:
        """Its source, as the user named it."""
        return None

    @property
    def portable(self) -> bool:
        """Whether another process can run it."""
        return True

    @property
    def clocked(self) -> bool:
        """Whether time budgets hold for it. Without a clock, a seed always gives the same finding."""
        return True

    @property
    def longest_run(self) -> float:
        """The seconds for which one case can keep a worker."""
        return math.inf

    def words(self) -> list[str]:
        """How a command line names it, if one can."""
        return []

    def option_words(self) -> list[str]:
        """The options that it was given."""
        return []

    def require_tools(self) -> None:
        """Refuse it if this machine cannot build or run it."""
        return

    def build(self, scratch: str | None) -> "Subject":
        """The subject as workers can run it, or `CompileError`. With no `scratch`, they share no folder."""
        return self

    def misread_streams(self, output: Output, changes_outcome: Callable[["Subject"], bool]) -> str | None:
        """A sentence, if it failed because it uses files in place of standard input and output."""
        return None

    def locate(self, case: Case, output: Output) -> Location | None:
        """In a worker: the line of its source that went wrong on this case."""
        return None

    def profile(self, timing: Timing, slowest: Case | None, seed: int, seconds: float, scratch: str) -> Timing:
        """In a worker: its timing, with what only further runs can measure."""
        return timing
