"""Running a program that was built quickly, and putting an optimised build in its place once it proves slow."""

import signal
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from yutcheck.base.files import locked
from yutcheck.programs.build.native import QUICK_FILE
from yutcheck.programs.build.program import build
from yutcheck.programs.discover.source import BuildMode, Source
from yutcheck.programs.execute.records import Limits, Program, Run
from yutcheck.programs.run.runner import Runner

# A shorter run is mostly the start of a process. Once longer ones have taken about as long as a build, it pays.
_SHORT_SECONDS, _BUILD_SECONDS = 0.02, 4
# Without optimisation, frames are larger too.
_STACK_OVERFLOW = (-signal.SIGSEGV,)


def runner_for(source: Source, program: Program) -> Runner:
    """Return a runner for the program. That of an unoptimised build optimises it once it proves slow."""
    is_quick = source.build_mode is BuildMode.QUICKLY and Path(program.argv[0]).with_name(QUICK_FILE).exists()
    return _QuickRunner(source, program) if is_quick and source.language.standards else Runner(program)


class _QuickRunner(Runner):
    """A runner of an unoptimised build. A run that meets a limit is repeated with an optimised one."""

    def __init__(self, source: Source, program: Program) -> None:
        super().__init__(program)
        self._source, self._binary, self._scratch = source, Path(program.argv[0]), program.scratch
        self._is_quick, self._seconds = True, 0.0

    def run(self, stdin: bytes, limits: Limits | None = None, *, args: Sequence[str] = (), **how: Any) -> Run:
        run = super().run(stdin, limits, args=args, **how)
        self._seconds += run.cpu if run.cpu > _SHORT_SECONDS else 0
        met_a_limit = run.breach or run.status in _STACK_OVERFLOW
        if not (self._is_quick and (met_a_limit or self._seconds > _BUILD_SECONDS)):
            return run
        self._optimise()
        return super().run(stdin, limits, args=args, **how) if met_a_limit else run

    def _optimise(self) -> None:
        """Replace the binary with an optimised build. The first worker to get here does so for all."""
        self._is_quick, mark = False, self._binary.with_name(QUICK_FILE)
        with locked(mark):
            if mark.exists():
                optimised = build(replace(self._source, build_mode=BuildMode.AS_JUDGED), self._scratch)
                Path(optimised.argv[0]).replace(self._binary)
                mark.unlink()
        self.restart()
