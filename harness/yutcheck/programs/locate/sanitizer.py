"""Asking the address and undefined-behaviour sanitizers where a C or C++ program goes wrong."""

import shutil
import signal
import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from yutcheck.base.errors import CompileError, Unfinished, UsageError
from yutcheck.base.files import locked
from yutcheck.programs.build import native
from yutcheck.programs.build.compiling import cached
from yutcheck.programs.build.toolchain import Toolchain
from yutcheck.programs.build.workspace import Workspace
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Launch, Program, Start
from yutcheck.programs.languages.table import CPP, C
from yutcheck.programs.locate.narrowing import with_checked_sums
from yutcheck.programs.locate.sanitizer_log import STACK_OVERFLOW, SanitizerReport, is_whole, reports_in
from yutcheck.programs.run.runner import Runner

# Without optimisation the build is quick, and no fault is folded away. Every symbolizer reads DWARF 4.
_FLAGS = (
    *("-O0", "-gdwarf-4", "-g1", "-w", "-fsanitize=address,undefined"),
    # The run goes on after a report, so that an overflow on purpose hides no other.
    "-fsanitize-recover=address",
    *("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"),
    # These checks slow the build by a sixth, and the faults that matter among theirs crash anyway.
    "-fno-sanitize=null,alignment,vptr,pointer-overflow",
    # Where Linux places programs very freely, older sanitizers crash on one that can be moved.
    *(["-no-pie"] if sys.platform == "linux" else []),
)
_UNFIT_FLAGS = ("-static", "-s")
# A leak changes no answer. A failed assertion aborts or traps, and the trace from there leads to the user's line.
_COMMON = "detect_leaks=0:handle_abort=1:handle_sigill=1:handle_sigtrap=1:allow_addr2line=1:color=never:halt_on_error=0"
_ENVIRONMENT = (
    ("ASAN_OPTIONS", f"{_COMMON}:malloc_context_size=0:atexit=1"),
    ("UBSAN_OPTIONS", f"{_COMMON}:print_stacktrace=1"),
)
# A report may be longer than the end of standard error that the launcher keeps.
_LOG = "yutcheck-sanitizer.log"
# Its output is of no use, unless it plays a game, which alone has a pipe as input.
_LOGGED = ("/bin/sh", "-c", f'[ -p /dev/stdin ] || exec >/dev/null; exec "$@" 2>{_LOG}', "sh")
# For the shadow memory, the guard zones, the quarantine of freed blocks, and a full stack.
_EXTRA_MB = 1536
# Code that uses containers runs up to this much slower than its optimised build.
_SLOWDOWN = 60


def is_sanitizable(source: Source) -> bool:
    """Whether the source is in a language that has sanitizers."""
    return source.path is not None and source.language in (C, CPP)


class Sanitizer:
    """Runs a sanitized build of a program in one worker. The first worker that needs the build makes it for all."""

    def __init__(self, source: Source, program: Program) -> None:
        self._program, self._workspace = program, Workspace(source, program.scratch)
        self._runner: Runner | None = None
        built = Path(f"{program.built_in}-sanitized", "main")
        built.parent.mkdir(exist_ok=True)
        with locked(built), suppress(CompileError, UsageError, Unfinished, OSError):
            if not built.with_name("tried").exists():
                built.with_name("tried").touch()
                self._build(built)
        shutil.rmtree(self._workspace.folder, ignore_errors=True)
        if built.exists():
            sanitized = Program((*_LOGGED, str(built)), program.limits, program.scratch, environment=_ENVIRONMENT)
            self._runner = Runner(replace(sanitized, input_files=program.input_files, files=program.files))

    def reports(
        self, stdin: bytes, cpu: float = 0.0, partner: Launch | None = None
    ) -> tuple[SanitizerReport, ...] | None:
        """Run the input, and return the reports, or `None` if the run was cut short. `cpu` is the plain run's time."""
        if not self._runner:
            return None
        limits = self._program.limits
        seconds = min(max(limits.seconds + 1, _SLOWDOWN * cpu), 5 * limits.seconds + 1)
        wider = replace(limits, seconds=seconds, slack_mb=limits.memory_mb + _EXTRA_MB)
        self._runner.run(stdin, wider, partner=partner)
        log = Path(self._runner.folder, _LOG)
        found = reports_in(log, self._workspace)
        if found and found[-1].location.reason == STACK_OVERFLOW and not self._overflows_its_stack(stdin, partner):
            found = found[:-1]
        return found if found or is_whole(log) else None

    def close(self) -> None:
        if self._runner:
            self._runner.close()

    def _build(self, built: Path) -> None:
        flags = native.standard_of(self._program)
        flags += [*(flag for flag in native.user_flags(self._workspace.source) if flag not in _UNFIT_FLAGS), *_FLAGS]
        workspace = self._workspace
        if workspace.source.language is C:
            flags.append("-fgnu89-inline")  # Without optimisation, a plain `inline` function would not link.
        versions = [workspace.files[workspace.name]]
        with closing(Toolchain(workspace)) as tools:
            if "clang" in tools.version:
                flags.append("-fsanitize=implicit-signed-integer-truncation")
            elif workspace.source.language is CPP:
                versions.insert(0, with_checked_sums(versions[0], workspace.name))
            for content in dict.fromkeys(versions):
                workspace.files[workspace.name] = content
                (workspace.home / workspace.name).write_bytes(content)
                if cached(tools, flags, lambda tools: native.compile_with(tools, flags)).succeeded:
                    # On macOS, the lines are in `main.dSYM`, which has to stay beside it.
                    for each in workspace.out.glob("main*"):
                        each.rename(built.with_name(each.name))
                    return

    def _overflows_its_stack(self, stdin: bytes, partner: Launch | None) -> bool:
        """Whether the plain build overflows its stack too. Sanitized frames are several times larger."""
        with closing(Runner(self._program)) as runner:
            run = runner.run(stdin, start=Start.NEW_PROCESS, partner=partner)
        return run.status in (-signal.SIGSEGV, -signal.SIGBUS)
