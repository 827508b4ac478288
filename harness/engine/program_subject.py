"""Somebody's program as a subject."""

import tempfile
import threading
import weakref
from dataclasses import dataclass, replace

from harness.base.errors import CompileError
from harness.engine.pool import LocalPool
from harness.engine.replies import from_output, from_value
from harness.engine.subjects import Reply
from harness.programs.build import build, require_tools
from harness.programs.runner import Runner
from harness.programs.runs import Program
from harness.programs.sources import Source
from harness.yut.game.rolls import STANDARD, Rolls, spell


@dataclass(frozen=True)
class ProgramSubject:
    """A source, and its build if the workers can see one. Otherwise each worker builds its own.

    `sweep` tells apart the builds of clients that share a cluster.
    """

    source: Source
    program: Program | None = None
    sweep: str = ""

    @property
    def name(self) -> str:
        return self.source.name

    def open(self) -> "ProgramAnswerer":
        """Get ready to run it in this worker."""
        return ProgramAnswerer(self)

    def with_input_files(self, names: tuple[str, ...]) -> "ProgramSubject":
        """The same program, given each input in these files as well."""
        source = replace(self.source, options=replace(self.source.options, input_files=names))
        return replace(self, source=source, program=self.program and replace(self.program, input_files=names))


class _OwnBuild:
    """A worker's build. Its folder goes when the last of the worker's threads lets go of it."""

    def __init__(self, source: Source) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="yutcheck-", ignore_cleanup_errors=True)
        weakref.finalize(self, self._scratch.cleanup)
        self.program = build(source, self._scratch.name)


_own_builds: "weakref.WeakValueDictionary[ProgramSubject, _OwnBuild]" = weakref.WeakValueDictionary()
_building = threading.Lock()


class ProgramAnswerer:
    """Runs the program on each input."""

    def __init__(self, subject: ProgramSubject) -> None:
        self._is_function = subject.source.function is not None
        program = subject.program
        if program is None:
            with _building:
                self._build = _own_builds[subject] = _own_builds.get(subject) or _OwnBuild(subject.source)
            program = self._build.program
        self.runner = Runner(program)

    def answer(self, rolls: Rolls, pieces: int) -> Reply:
        """A function hears of `pieces` only where it is not the usual four."""
        if self._is_function:
            return from_value(*self.runner.call([rolls], {} if pieces == STANDARD.pieces else {"pieces": pieces}))
        return from_output(self.runner.run(f"{spell(rolls)}\n".encode()))

    def close(self) -> None:
        self.runner.close()


def build_all(pool: LocalPool, sources: list[Source]) -> dict[Source, ProgramSubject | CompileError]:
    """Build each source once, in parallel. A missing compiler is refused before any work starts."""
    for source in sources:
        require_tools(source)
    builds = {source: pool.submit(build, source, pool.scratch) for source in sources}
    built: dict[Source, ProgramSubject | CompileError] = {}
    for source, pending in builds.items():
        try:
            built[source] = ProgramSubject(source, pending.result())
        except CompileError as error:
            built[source] = error
    return built
