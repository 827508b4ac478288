"""Finding compilers and runtimes, and running them."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.text import printable, shorten
from yutcheck.programs.build.workspace import Workspace
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.client import LauncherClient
from yutcheck.programs.execute.records import MB, Launch, Limits, minimal_environment
from yutcheck.programs.languages.table import CPP, GO, C

# Four times the slowest public generator with `testlib.h`. An initialised array is written out in full.
COMPILER_LIMITS = Limits(120, 4096, file_mb=4096)
# The launcher keeps only the end of standard error, and the first error is what matters.
_LOGGED = ("/bin/sh", "-c", 'exec "$@" >"$0" 2>&1')
_LOG_READ = 32 * MB
# A version takes milliseconds to print, so this long means that the tool hangs.
_ANSWER_SECONDS = 60


@dataclass(frozen=True)
class Attempt:
    """The result of a compiler run. `inputs` is what it read outside the workspace, or `None` if that is not known."""

    succeeded: bool
    log: str
    inputs: dict[str, str] | None = None


class Toolchain:
    """The tools of one build. The launcher starts only if a compiler has to run."""

    def __init__(self, workspace: Workspace, limits: Limits = COMPILER_LIMITS) -> None:
        source = workspace.source
        self.workspace = workspace
        self.compiler = compiler_of(source)
        self.environment = minimal_environment(str(workspace.folder), "GOTOOLCHAIN") | source.options.search_paths()
        if source.language is GO and not (source.options.cache and _go_cache_is_writable()):
            self.environment["GOCACHE"] = str(Path(workspace.scratch, "go-cache").absolute())
        self._limits = limits
        self._launcher = LauncherClient.join(str(workspace.folder))

    def arguments(self, file: str) -> list[str]:
        """The language's own arguments for building this file."""
        words = self.workspace.source.language.build.split()[1:]
        return [word.format(source=file, out=self.workspace.out) for word in words]

    def compile(self, arguments: Sequence[str]) -> Attempt:
        """Run the compiler in the folder of the source's copy."""
        log = self.workspace.folder / "yutcheck.log"
        argv = (*_LOGGED, str(log), *self.compiler, *arguments)
        run = self._launcher.run(Launch(argv, str(self.workspace.home), self.environment, self._limits))
        if run.breach:
            raise CompileError(f"the compiler {run.breach[1]}")
        with log.open("rb") as stream:
            output = stream.read(_LOG_READ)
        log.unlink()
        return Attempt(run.status == 0, output.decode(errors="surrogateescape"))

    def ask(self, *argv: str) -> str:
        """Run a tool that prints facts about itself, such as its version, and return its output."""
        try:
            done = subprocess.run(
                argv,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=self.workspace.home,
                env=self.environment,
                timeout=_ANSWER_SECONDS,
                errors="surrogateescape",
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise broken_tool_error(self.workspace.source, argv[0], str(error)) from None
        if done.returncode:
            raise broken_tool_error(self.workspace.source, argv[0], done.stdout)
        return done.stdout

    @cached_property
    def version(self) -> str:
        """The version that the compiler prints. Behind a shim, it can change while the file stays the same."""
        argument = self.workspace.source.language.version
        return self.ask(*self.compiler, argument) if argument else ""

    def identity(self) -> list[object]:
        """Return the part of a cache key that identifies this compiler and its settings."""
        settings = sorted((name, value) for name, value in self.environment.items() if name not in ("PATH", "TMPDIR"))
        return [self.compiler, stamp(self.compiler[0]), self.version, self.workspace.source.language.build, settings]

    def close(self) -> None:
        """Release the launcher."""
        self._launcher.leave(str(self.workspace.folder))


def broken_tool_error(source: Source, tool: str, output: str) -> UsageError:
    """The error for a tool that fails whatever it is given."""
    said = " ".join(output.split()) or "it failed without a message"
    return UsageError(printable(f"{tool} does not work, so {source.name} was not judged: {shorten(said, 400)}"))


def stamp(path: str | Path) -> tuple[int, int]:
    """Return a file's size and modification time, which change when it is replaced."""
    status = Path(path).stat()
    return status.st_size, status.st_mtime_ns


def compiler_of(source: Source) -> list[str]:
    """The compiler's path, and any words that the user put after it, as in `ccache g++`."""
    option = {C: "cc", CPP: "cxx"}.get(source.language)
    if option and (words := source.options.setting(option)):
        name = str(source.options.folder / words[0]) if "/" in words[0] else words[0]
        return [find_tool(name, f"check --{option}, or the variable {option.upper()}"), *words[1:]]
    return [tool_of(source.language.build, source)]


def tool_of(template: str, source: Source) -> str:
    """The path of the program that starts one of a language's commands."""
    name = template.split()[0].format(python=source.options.python or sys.executable)
    return find_tool(name, f"{source.name} needs it, so install {source.language.install}")


def find_tool(name: str, advice: str) -> str:
    """Return a tool's absolute path, or raise `UsageError` with the advice."""
    found = shutil.which(name)
    if found is None:
        raise UsageError(f"{name} was not found or is not executable: {advice}")
    return str(Path(found).absolute())


def _go_cache_is_writable() -> bool:
    """Whether Go can write its own cache, without which it builds nothing."""
    home = os.environ.get("HOME") and f"{os.environ['HOME']}/.cache"
    place = Path(os.environ.get("GOCACHE") or os.environ.get("XDG_CACHE_HOME") or home or "")
    nearest = next(folder for folder in (place, *place.parents) if os.path.lexists(folder))
    return place.is_absolute() and os.path.isdir(nearest) and os.access(nearest, os.W_OK)  # noqa: PTH112
