"""The runtimes that can be kept up: how each host is started, and how far its runs are from cold ones."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from yutcheck.programs.execute.records import Program
from yutcheck.programs.hosts import jvm, native
from yutcheck.programs.hosts.stateless import keeps_no_state

_PYTHON_HOST = str(Path(__file__).with_name("python_host.py"))


@dataclass(frozen=True)
class Runtime:
    """How to start and schedule the hosts of one runtime. `host_command` returns `None` if there can be no host.

    The margins are how many times a warm run's time and memory a new process is allowed for, beyond its start.
    A life is how many turns a host takes before a new one replaces it.
    `slowdown` is the share of a warm run's time that a new process may not need.
    Of each `cold_every` runs, one gets a new process all the same.
    """

    host_command: Callable[[Program], tuple[str, ...] | None]
    time_margin: float
    memory_margin: float
    first_life: int
    longest_life: int
    cold_every: int
    slowdown: float = 0


def cold_command(program: Program) -> tuple[str, ...]:
    """The command for a new process. It is the program's own, unless a prelude has to run first."""
    return _python_command(program, "once") if program.prelude else program.argv


def _python_host(program: Program) -> tuple[str, ...]:
    is_reusable = not program.prelude and keeps_no_state(Path(program.argv[-1]).read_bytes())
    return _python_command(program, "reuse" if is_reusable else "serve")


def _python_command(program: Program, mode: str) -> tuple[str, ...]:
    *interpreter, script = program.argv
    prelude = "\n".join(f"{name}={path}" for name, path in program.prelude)
    return (*interpreter, _PYTHON_HOST, mode, prelude, script)


RUNTIMES = {
    # Forks share their host's seed for string hashes, so lives are short: at first very short, so that a
    # brief search meets several seeds. At the longest, starting hosts takes about a twentieth of the time.
    "python": Runtime(
        _python_host, time_margin=1.25, memory_margin=1.5, first_life=2, longest_life=2048, cold_every=1024
    ),
    # The class library is already compiled in a warm JVM, and its heap is sized otherwise.
    # A new host has to compile that library again, so lives are long.
    "jvm": Runtime(
        jvm.host_command,
        time_margin=4,
        memory_margin=2,
        first_life=4096,
        longest_life=16384,
        slowdown=0.5,
        cold_every=2048,
    ),
    # Forks share their host's addresses. A program that reads memory which it never wrote may meet other bytes
    # there than in a new process, so some runs stay cold.
    "native": Runtime(
        native.host_command, time_margin=1.25, memory_margin=1.5, first_life=8, longest_life=128, cold_every=64
    ),
}


def runtime_of(program: Program) -> Runtime:
    """Return the program's runtime. With a fixed hash seed, short lives gain nothing, so its hosts live long."""
    runtime = RUNTIMES[str(program.warm)]
    fixed = "PYTHONHASHSEED" in dict(program.environment)
    return replace(runtime, first_life=runtime.longest_life) if fixed else runtime
