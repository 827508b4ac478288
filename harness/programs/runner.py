"""Running a built program again and again, in a folder of its own."""

import json
import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from harness.base.errors import UsageError
from harness.base.verdict import Verdict
from harness.programs.channel import LAUNCHER, Channel
from harness.programs.runs import Launch, Limits, Program, Run, minimal_environment


class Runner:
    """One worker's hold on one program."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.folder = tempfile.mkdtemp(prefix="run-", dir=program.scratch)
        self._environment = minimal_environment(self.folder) | dict(program.environment)
        self.went_cold: str | None = None
        if program.input_files and program.built_in:
            # A program may look for its input beside itself, so each worker runs a copy that is there.
            shutil.copytree(program.built_in, self.folder, dirs_exist_ok=True)
            argv = tuple(word.replace(program.built_in, self.folder) for word in program.argv)
            self._program = replace(program, argv=argv)
        self._launcher = Channel(LAUNCHER)

    def run(
        self,
        stdin: bytes,
        limits: Limits | None = None,
        *,
        args: Sequence[str] = (),
        cold: bool = False,
        confirm_limits: bool = True,
        exact_memory: bool = False,
    ) -> Run:
        """Start the program on this input, and wait for its end."""
        for name in self._program.input_files:
            path = Path(self.folder, name)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(stdin)
            except OSError as error:
                raise UsageError(f"cannot write --input-file {name}: {error.strerror}") from None
        return self._launch(stdin, limits or self._program.limits, args, exact_memory=exact_memory)

    def call(self, args: Sequence[object], kwargs: Mapping[str, object], *, cold: bool = False) -> tuple[Run, object]:
        """Call the hosted function. The value means something only if the run has no failure."""
        if cold:
            self._launcher.close()
            self._launcher = Channel(LAUNCHER)
        line = json.dumps({"args": args, "kwargs": kwargs}).encode() + b"\n"
        run = self._launch(line, self._program.limits, resident=True)
        if run.failure():
            return run, None
        if not run.stdout:
            return replace(run, breach=(Verdict.RE, "ended its process instead of returning")), None
        value, cpu, memory = json.loads(run.stdout)
        return replace(run, cpu=cpu, memory=memory, breach=self._program.limits.breach(cpu, memory)), value

    def go_cold(self, reason: str) -> None:
        """Start a new process for every run from here on."""
        self.went_cold = self.went_cold or reason

    def close(self) -> None:
        """End the program, and remove its folder."""
        self._launcher.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _launch(
        self,
        stdin: bytes,
        limits: Limits,
        args: Sequence[str] = (),
        *,
        resident: bool = False,
        exact_memory: bool = False,
    ) -> Run:
        program = self._program
        folder = program.home or self.folder
        run: Run = self._launcher.call(
            Launch((*program.argv, *args), folder, self._environment, limits, stdin, resident, exact_memory)
        )
        stderr = run.stderr
        for scratch, name in program.renames:
            stderr = stderr.replace(os.fsencode(scratch), os.fsencode(name))
        return replace(run, stderr=stderr)
