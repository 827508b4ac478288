"""Somebody's program, or a function in their file, as a subject."""

import re
import secrets
import shlex
import tempfile
import threading
import weakref
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace

from harness.base.location import Location
from harness.base.verdict import Verdict
from harness.engine.subjects.kept_open import opened
from harness.engine.subjects.subject import Case, OpenSubject, Output, Subject
from harness.programs.build.program import build, require_tools
from harness.programs.discover.options import stays_inside
from harness.programs.discover.source import Source
from harness.programs.execute.records import MB, Program, Run
from harness.programs.locate.line import locate
from harness.programs.run.runner import Runner
from harness.report.model import Timing

# How Python and Node name a file that is not there. One beside the program is in its build folder.
_MISSING_FILE = re.compile(r"(?:No such file or directory|\bpath): '(?:[^'\n]*/build-\w+/)?([^'\n]+)'")
# A peak below this may be the launcher's, and is measured again the exact way.
_SMALL = 24 * MB


@dataclass(frozen=True)
class ProgramSubject(Subject):
    """A source, and its build if the workers can see one. Otherwise each worker builds its own.

    `client` then tells apart the builds of commands that share a cluster.
    """

    source: Source
    program: Program | None = None
    prelude: str | None = None
    client: str = ""

    def __hash__(self) -> int:
        return hash(self.source.name)  # It is looked up for every input.

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def file(self) -> str | None:
        return self.source.file

    @property
    def longest_run(self) -> float:
        return self.source.limits.wall_seconds

    def words(self) -> list[str]:
        return self.source.words()

    def option_words(self) -> list[str]:
        return self.source.options.words()

    def require_tools(self) -> None:
        require_tools(self.source)

    def build(self, scratch: str | None) -> "ProgramSubject":
        if scratch:
            return replace(self, program=build(self.source, scratch, prelude=self.prelude))
        unshared = replace(self, client=secrets.token_hex(8))
        opened(unshared)
        return unshared

    def open(self) -> "OpenProgram":
        return OpenProgram(self)

    def misread_streams(self, output: Output, changes_outcome: Callable[[Subject], bool]) -> str | None:
        """For input, try and see: give it each input in the files that it seems to open."""
        source, errors = self.source, output.stderr.decode(errors="replace")
        if source.function or not source.path:
            return None
        given = source.options.input_files
        found = dict.fromkeys([*source.files_opened(), *_MISSING_FILE.findall(errors)])
        names = tuple(name for name in found if name not in given)
        inside = tuple(filter(stays_inside, names))
        if inside and changes_outcome(self._with_input_files(given + inside)):
            options = shlex.join(word for name in inside for word in ("--input-file", name))
            return f"It reads {' and '.join(inside)} instead of standard input. Add {options}"
        if missing := [name for name in names if name not in inside and name in errors]:
            return f"It opens {missing[0]}. Read standard input, or a file below the current folder with --input-file."
        if (
            (written := source.files_opened(to_write=True))
            and not output.failure
            and not (output.stdout or b"").strip()
        ):
            return f"It seems to write to {written[0]}. The answer must go to standard output."
        return None

    def _with_input_files(self, names: tuple[str, ...]) -> "ProgramSubject":
        source = replace(self.source, options=replace(self.source.options, input_files=names))
        return replace(self, source=source, program=self.program and replace(self.program, input_files=names))

    def locate(self, case: Case, output: Output) -> Location | None:
        program = open_program(self).program
        return locate(self.source, program, program.scratch, case.text, output.stderr)

    def profile(self, timing: Timing, slowest: Case | None, seed: int, seconds: float, scratch: str) -> Timing:
        """An ordinary run's memory reads as at least the size of our launcher."""
        if self.source.function:
            return timing
        if slowest and timing.peak_memory < _SMALL:
            with closing(self.open()) as program:
                timing = replace(timing, peak_memory=program.runner.run(slowest.text, exact_memory=True).memory)
        return replace(timing, includes_startup=True)


class _OwnBuild:
    """A worker's build. Its folder goes when the last of the worker's threads lets go of it."""

    def __init__(self, source: Source) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="yutcheck-", ignore_cleanup_errors=True)
        weakref.finalize(self, self._scratch.cleanup)
        self.program = build(source, self._scratch.name)


_own_builds: "weakref.WeakValueDictionary[ProgramSubject, _OwnBuild]" = weakref.WeakValueDictionary()
_building = threading.Lock()


class OpenProgram(OpenSubject):
    """Runs the program, or calls the function, on each case."""

    def __init__(self, subject: ProgramSubject) -> None:
        self._is_function = subject.source.function is not None
        program = subject.program
        if program is None:
            with _building:
                self._build = _own_builds[subject] = _own_builds.get(subject) or _OwnBuild(subject.source)
            program = self._build.program
        self.program, self.runner = program, Runner(program)

    @property
    def went_cold(self) -> str | None:
        return self.runner.went_cold

    def run(self, case: Case, *, cold: bool = False, confirm_limits: bool = True) -> Output:
        if self._is_function:
            run, value = self.runner.call(
                case.call_arguments(), case.keywords, cold=cold, confirm_limits=confirm_limits
            )
            return output_of(run)._replace(stdout=None, value=value)
        return output_of(self.runner.run(case.text, cold=cold, confirm_limits=confirm_limits))

    def close(self) -> None:
        self.runner.close()


def open_program(subject: ProgramSubject) -> OpenProgram:
    """This thread's hold on a program, for a caller that needs its runner."""
    program = opened(subject)
    assert isinstance(program, OpenProgram)
    return program


def output_of(run: Run) -> Output:
    """A run as an oracle sees it."""
    failure: tuple[Verdict | None, str] = run.failure() or (None, "")
    return Output(run.stdout, None, *failure, run.stderr, run.cpu, run.memory, warm=run.warm)
