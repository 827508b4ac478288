"""The launcher's requests and results: `Launch`, `Run`, and their parts."""

import os
import re
import signal
import sys
from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from yutcheck.base.verdict import Verdict
from yutcheck.programs.execute.variables import NIX_PREFIXES, TOOLCHAIN_VARIABLES

MB = 1024 * 1024
STDERR_LIMIT = 16 * MB
# Inputs and outputs pass through the launcher in pieces of this size, so that it stays small.
PIECE = MB // 4
# A host's notes: it ran the program; it did, but cannot take another turn; it cannot run this program at all.
DONE, SPENT, REFUSED = "done", "spent", "refused"

GAME_TOO_LONG = "kept the game going for more than"
# How runtimes say that their own heap limit was reached.
_OUT_OF_MEMORY = (
    b"java.lang.OutOfMemoryError",
    b"heap out of memory",
    b"MemoryError",
    b"std::bad_alloc",
    b"memory allocation of",
)
# What the JVM and Python print for a thread that dies, and not for a traceback that a program prints itself.
THREAD_DEATH = re.compile(
    rb'Exception in thread "[^\n]{0,200}" [\w$.]+'
    rb"|Exception: [\w$.]{1,200} thrown from the UncaughtExceptionHandler"
    rb"|Exception (?:in thread|ignored in thread started by)[^\n]{1,200}\nTraceback"
)
# How Python, the JVM, Go and Node report an exception that ends the main thread, and the codes that they exit with.
_UNCAUGHT = re.compile(rb"^(?:Traceback \(most recent call last\)|Exception in thread|goroutine \d+ |Node\.js v)", re.M)
_UNCAUGHT_CODES = (1, 2)
# How Python and the JVM say that a text did not parse.
UNREADABLE = re.compile(
    rb"invalid literal|could not convert|values to unpack|EOFError|JSONDecodeError|UnicodeDecodeError|NumberFormat"
    rb"|InputMismatch|NoSuchElement.*\s+at .*(?:Scanner|Tokenizer)"
)
# The exceptions with which a checker or a validator objects to a text.
_OBJECTION = re.compile(
    rb'\bAssertionError\b|File "(?![^"]*/lib/py)[^"]*", line \d+.*\n +raise ValueError|' + UNREADABLE.pattern
)


class Start(Enum):
    """How a run begins. Whichever it is, the program's folder holds nothing that an earlier run left."""

    QUICKEST = auto()
    NEW_PROCESS = auto()
    NEW_HOST = auto()


@dataclass(frozen=True)
class Limits:
    """CPU seconds and megabytes for one run. `slack_mb` is for a runtime that limits its own heap.

    `output_mb` caps standard output, and `file_mb` each file that the program writes.
    """

    seconds: float
    memory_mb: int
    slack_mb: int = 0
    output_mb: int = 1
    file_mb: int = 256

    @property
    def stack_mb(self) -> int:
        """The stack limit. It is large, as on the judge, but endless recursion overflows it before memory runs out."""
        return min(max(self.memory_mb * 3 // 4, 8), 768)

    @property
    def granted_stack_kb(self) -> int:
        """The stack that a main thread really gets here: the system's hard limit may be below `stack_mb`."""
        import resource  # Windows has none, and needs this module for its types.

        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
        wanted = self.stack_mb * MB
        return (wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)) // 1024

    @property
    def wall_seconds(self) -> float:
        """How long a program may sleep or wait."""
        return 2 * self.seconds + 1

    def breach(self, cpu: float, memory: int) -> tuple[Verdict, str] | None:
        """Return the verdict and the message if this usage exceeds a limit."""
        if memory > (self.memory_mb + self.slack_mb) * MB:
            return Verdict.MLE, f"used more than {self.memory_mb} MB of memory"
        if cpu > self.seconds:
            return Verdict.TLE, f"used more than {self.seconds:g} s of CPU time"
        return None


@dataclass(frozen=True)
class ProgramFiles:
    """Where the files in a program's run folder come from. Each goes by its path from the program's own folder."""

    # The copy of its own folder, which holds the `code` that runs from the run folder and the data that it `names`.
    copy: str = ""
    code: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    # The way down to its own folder from the top of the copy, if some of those files lie above it.
    depth: str = "."
    # The user's folders, whose other files it sees too, and the stems of its source and of that source's copy.
    folders: tuple[str, ...] = ()
    stems: tuple[str, str] = "", ""
    # A file that it names by an absolute path, which cannot be withheld.
    outside: str = ""
    # Whether an old input could take the place of its real one.
    takes_text: bool = True
    # Whether it is meant to read anything. One that only prints a constant may rightly leave its input unread.
    reads: bool = True


@dataclass(frozen=True)
class Program:
    """A built source. `home` is the folder to run in, for one that does not get a scratch folder.

    `warm` is the runtime that may be kept up between runs: "python", where `argv` is the interpreter, its flags
    and the script; "jvm", where it is `java`, its flags, `-cp`, the class path and the main class; or "native",
    where it is one compiled program. `cache` says whether a host may be kept in the user's cache.
    `prelude` names Python modules and their files. The last one's `start()` is called just before the script.
    `renames` pairs a scratch path with the user's name for it, for standard error. One that `stays_warm` does so
    however many of its runs fail.
    """

    argv: tuple[str, ...]
    limits: Limits
    scratch: str
    home: str | None = None
    input_files: tuple[str, ...] = ()
    built_in: str | None = None
    warm: str | None = None
    prelude: tuple[tuple[str, str], ...] = ()
    renames: tuple[tuple[str, str], ...] = ()
    environment: tuple[tuple[str, str], ...] = ()
    cache: bool = True
    files: ProgramFiles = ProgramFiles()
    stays_warm: bool = False


@dataclass(frozen=True)
class HostTurn:
    """A request for a run in a host: a process that stays up between runs, and that the launcher knows by `host`.

    A host has the same three streams as any program. It reads `request` from descriptor 3, and when the run is
    over it writes one line to descriptor 4: the status, CPU seconds, peak bytes, and a word for `Run.note`.
    """

    host: str
    request: bytes
    restart: bool = False


@dataclass(frozen=True)
class Launch:
    """A request for a run, in a new process or as a `turn` of the host that `argv` starts.

    `exact_memory` starts the program more slowly, so that a peak below the launcher's size can be read.

    With a `partner`, the run is a game: their standard streams are joined. A partner `accepts_with` an exit code.
    Its output may be `on_a_terminal`, or with `player_on_a_terminal` the other's.
    """

    argv: tuple[str, ...]
    folder: str
    environment: Mapping[str, str]
    limits: Limits
    stdin: bytes = b""
    turn: HostTurn | None = None
    exact_memory: bool = False
    partner: "Launch | None" = None
    accepts_with: int = 0
    on_a_terminal: bool = False
    player_on_a_terminal: bool = False


@dataclass(frozen=True)
class Series:
    """A request for a host's turn, and for more on the `later` inputs, which saves a message for each.

    Those run under `later_limits`. The series ends early after a run that is not plain, or once it has taken long.
    """

    first: Launch
    later: tuple[bytes, ...]
    later_limits: Limits


class GameLine(NamedTuple):
    """A line of a game's dialogue. A *turn* is a line from the player, and a reply has the turn that it follows."""

    by_player: bool
    text: bytes
    turn: int


class GameLog(NamedTuple):
    """The record of a game.

    `judge` is the partner's run, unless it was stopped since the player failed. The partner `was_addressed` if it read
    anything. `speech` is all that the player sent it, if that was kept. A long dialogue has an `end` apart from its
    `start`. `leaves_output` says that the partner uses its output file, even if blank. It `wrote` these other files.
    """

    judge: "Run | None"
    was_addressed: bool
    player_was_silent: bool
    is_deadlock: bool
    speech: bytes | None
    turns: int
    start: tuple[GameLine, ...]
    end: tuple[GameLine, ...]
    leaves_output: bool = False
    wrote: tuple[str, ...] = ()


@dataclass(frozen=True)
class Run:
    """The result of a run. `status` is the exit code, or minus the signal; a long `stderr` lacks its middle.

    `note` is a host's word on its turn, and is empty if the host ended without one. A `warm` run began in a process
    that was already up. One that is `near_limit` might have passed the limit if it had. `wrote` names its files.
    It is known to give another result without the file that it `depends_on`. It `ignored_input` if there was some on
    standard input alone, and it read none. `digests` has a checksum of each file that may hold its answer.
    In a `game`, it has only such a failure as was its own doing.
    """

    status: int
    stdout: bytes
    stderr: bytes
    cpu: float
    memory: int
    breach: tuple[Verdict, str] | None = None
    warm: bool = False
    note: str = ""
    near_limit: bool = False
    read_input: bool = False
    wrote: tuple[str, ...] = ()
    depends_on: str = ""
    ignored_input: bool = False
    digests: tuple[tuple[str, int], ...] = ()
    game: GameLog | None = None

    @property
    def is_plain(self) -> bool:
        """Whether it is a host's turn that read its input and ended well."""
        return self.note == DONE and self.read_input and not self.failure()

    @property
    def raised(self) -> bool:
        """Whether an exception that nothing caught ended any of its threads."""
        if not self.stderr:
            return False
        is_uncaught = self.status in _UNCAUGHT_CODES and _UNCAUGHT.search(self.stderr)
        return bool(is_uncaught or THREAD_DEATH.search(self.stderr))

    def failure(self, answers: Container[int] = ()) -> tuple[Verdict, str] | None:
        """Return the verdict and the message if the run failed, whatever its output. This is the one test of that.

        A checker or a validator has `answers`: exit codes that are its result. It may also answer with an exception
        that the text can well have caused, such as a failed assertion.
        """
        if self.breach:
            return self.breach
        ended_well = self.status == 0 or self.status in answers
        if ended_well and (not self.raised or (answers and _OBJECTION.search(self.stderr))):
            return None
        if ended_well and (death := THREAD_DEATH.search(self.stderr)):
            if is_out_of_memory(self.stderr[death.start() :]):
                return Verdict.MLE, "ran out of memory in a thread"
            return Verdict.RE, "had an uncaught exception in a thread"
        if is_out_of_memory(self.stderr):
            return Verdict.MLE, "ran out of memory"
        if self.status > 0:
            return Verdict.RE, f"ended with exit code {self.status}"
        names = {known.value: known.name for known in signal.Signals}
        return Verdict.RE, f"was killed by signal {-self.status} ({names.get(-self.status, 'real-time')})"


def is_out_of_memory(last_words: bytes) -> bool:
    """Whether a runtime's error output says that it reached its own memory limit."""
    return any(sign in last_words for sign in _OUT_OF_MEMORY)


def minimal_environment(scratch: str, *also: str) -> dict[str, str]:
    """Return the variables needed to build and run in UTF-8, which leaves out a CI job's secrets."""
    kept = {name: os.environ[name] for name in (*TOOLCHAIN_VARIABLES, *also) if name in os.environ}
    # Nix's compiler wrappers read variables whose names end in the target's triple.
    kept |= {name: os.environ[name] for name in os.environ if name.startswith(NIX_PREFIXES)}
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    return kept | {"LC_ALL": locale, "TMPDIR": scratch, "PYTHONDONTWRITEBYTECODE": "1"}
