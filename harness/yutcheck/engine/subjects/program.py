"""Somebody's program, or a function in their file, as a subject."""

import math
import secrets
import tempfile
import threading
import weakref
from collections.abc import Container
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, replace
from typing import Any

from yutcheck.base.location import Location
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject, Traits, output_of, output_of_call
from yutcheck.programs.build.program import build, require_tools
from yutcheck.programs.build.startup import startup_seconds
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import MB, Program, Start
from yutcheck.programs.locate.line import locate
from yutcheck.programs.locate.misused_files import file_read_as_input
from yutcheck.programs.locate.sanitizer import Sanitizer, is_sanitizable
from yutcheck.programs.optimising import runner_for
from yutcheck.programs.run.runner import Runner
from yutcheck.report.model import Timing

# A peak below this may be the launcher's, and is measured again the exact way.
_SMALL = 24 * MB


@dataclass(frozen=True)
class ProgramSubject(Subject):
    """A program or a function in a source file, with its build if the workers share a folder.

    Otherwise each worker builds its own, and `client` tells apart the builds of commands that share a cluster.
    """

    source: Source
    program: Program | None = None
    prelude: tuple[str, ...] = ()
    client: str = ""

    def __hash__(self) -> int:
        return hash(self.source.name)  # It is looked up for every input.

    @property
    def name(self) -> str:
        return self.source.name

    @property
    def traits(self) -> Traits:
        source = self.source
        words, options = tuple(source.words()), tuple(source.options.words())
        return Traits(
            source.file,
            words,
            options,
            limits=source.limits,
            sanitizable=is_sanitizable(source),
            obstacle=source.obstacle,
        )

    def require_tools(self) -> None:
        require_tools(self.source)

    def build(self, scratch: str | None) -> "ProgramSubject":
        if self.program:
            return self
        if scratch:
            program = build(self.source, scratch, prelude=self.prelude)
            return replace(self, source=replace(self.source, data=()), program=program)  # The build has the data.
        unshared = replace(self, client=secrets.token_hex(8))
        opened(unshared)
        return unshared

    def open(self) -> "OpenProgram":
        return OpenProgram(self)


class _OwnBuild:
    """A worker's build. Its folder goes when the last of the worker's threads lets go of it."""

    def __init__(self, subject: ProgramSubject) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="yutcheck-", ignore_cleanup_errors=True)
        weakref.finalize(self, self._scratch.cleanup)
        self.program = build(subject.source, self._scratch.name, prelude=subject.prelude)


_own_builds: "weakref.WeakValueDictionary[ProgramSubject, _OwnBuild]" = weakref.WeakValueDictionary()
_building = threading.Lock()


class OpenProgram(OpenSubject):
    """Runs the program, or calls the function, on each case. It is `Examinable` and `Measurable`."""

    def __init__(self, subject: ProgramSubject) -> None:
        self._source, program = subject.source, subject.program
        if program is None:
            with _building:
                self._build = _own_builds[subject] = _own_builds.get(subject) or _OwnBuild(subject)
            program = self._build.program
        self.program, self.runner = program, runner_for(self._source, program)
        self._sanitizer: Sanitizer | None = None
        # What this worker has found out about the program, by the question.
        self.memo: dict[str, Any] = {}

    def run(self, case: Case, start: Start = Start.QUICKEST) -> Output:
        with self.runner.time_limited(case.seconds) if case.seconds else nullcontext():
            if case.partner:
                run = self.runner.run(b"", args=case.words, partner=case.partner_launch())
                return case.partner.judged(output_of(run))
            if self._source.function is None:
                exact, upcoming = (True, ()) if case.seconds else (False, case.upcoming)
                run = self.runner.run(case.text, start=start, args=case.words, exact_memory=exact, upcoming=upcoming)
                return output_of(run)
            start = Start.NEW_PROCESS if self._source.options.cold else start
            return output_of_call(*self.runner.call(case.call_arguments(), case.keywords, start))

    def time_limited(self, seconds: float) -> AbstractContextManager[None]:
        return self.runner.time_limited(seconds)

    def close(self) -> None:
        self.runner.close()
        if self._sanitizer:
            self._sanitizer.close()

    def sanitizer(self) -> Sanitizer | None:
        if self._sanitizer is None and is_sanitizable(self._source):
            self._sanitizer = Sanitizer(self._source, self.program)
        return self._sanitizer

    def misused_files(self, case: Case, output: Output) -> str | None:
        if output.stdout is None or case.partner:
            return None
        source, stdout = self._source, output.stdout
        if source.path and (note := file_read_as_input(source, self.program, case.text, stdout, output.stderr)):
            return note
        if output.wrote and not output.failure and not output.stdout.strip():
            return f"It prints nothing, and writes to {output.wrote[0]}. The answer must go to standard output."
        if overwritten := self.runner.overwritten:
            return f"It was not given {overwritten[0]}, since it writes that file."
        if output.ignored_input and not output.failure and (output.depends_on or not source.path):
            return f"It never read its standard input. It may read {output.depends_on or 'an old file'} instead."
        return None

    def locate(self, case: Case, output: Output, excused: Container[object]) -> Location | None:
        return locate(self._source, self.program, case.text, output.stderr, excused, case.partner_launch())

    def measure(self, timing: Timing, slowest: Case, seed: int, seconds: float, scratch: str) -> Timing:
        if self._source.function:
            return timing
        if timing.peak_memory < _SMALL and not slowest.partner:
            with closing(Runner(self.program)) as runner:
                run = runner.run(slowest.text, start=Start.NEW_PROCESS, exact_memory=True)
            timing = replace(timing, peak_memory=run.memory)
        return replace(timing, includes_startup=True, startup=startup_seconds(self._source, scratch))


def run_within(seconds: float, subject: OpenSubject, case: Case, start: Start) -> Output:
    """Run a subject under a lower time limit than its own. A callable in our own process gets none."""
    if seconds == math.inf:
        return subject.run(case, start)
    with subject.time_limited(seconds):
        return subject.run(case, start)


def open_program(subject: ProgramSubject) -> OpenProgram:
    """Return this thread's open program, for a caller that needs its runner."""
    program = opened(subject)
    assert isinstance(program, OpenProgram)
    return program
