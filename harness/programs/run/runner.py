"""Running a built program again and again, in a folder of its own."""

import json
import os
import shutil
import tempfile
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from harness.base.errors import UsageError
from harness.base.verdict import Verdict
from harness.programs.execute.client import Launches
from harness.programs.execute.records import Launch, Limits, Program, Run, Turn, minimal_environment
from harness.programs.hosts.runtimes import cold_command, runtime_of
from harness.programs.hosts.schedule import Trust

# A program that crashed in a warm run may do so by chance, so one new process that ends well does not clear it.
_COLD_TRIES = 8


class Runner:
    """One worker's hold on one program. `went_cold` says why warm runs were given up, if the user should know."""

    def __init__(self, program: Program) -> None:
        self.folder = tempfile.mkdtemp(prefix="run-", dir=program.scratch)
        self.went_cold: str | None = None
        self._environment = minimal_environment(self.folder) | dict(program.environment)
        if program.input_files and program.built_in:
            program = _copied(program, program.built_in, self.folder)
        self._program = program
        self._cold_command = cold_command(program)
        self._host_command: tuple[str, ...] | None = None
        self._trust = Trust(runtime_of(program)) if program.warm else None
        self._launches = Launches.join(self.folder)

    def run(
        self,
        stdin: bytes,
        limits: Limits | None = None,
        *,
        args: Sequence[str] = (),
        cold: bool = False,
        confirm_limits: bool = True,
        exact_memory: bool = False,
        answers: Container[int] = (),
    ) -> Run:
        """Run the program on this input. A run that failed was always in a new process.

        With `confirm_limits`, TLE or MLE stands only if a second run passes a limit too. `answers` are exit
        codes besides 0 that are a result and no failure, such as a validator's.
        """
        limits = limits or self._program.limits
        trust = None if cold or exact_memory else self._trust
        warm = self._run_warm(trust, stdin, limits, args) if trust and trust.wants_a_turn() else None
        if trust and warm and trust.accepts(warm, limits, answers):
            return warm
        command = (*self._cold_command, *args)
        run = self._launch(command, stdin, limits, exact_memory=exact_memory)
        if confirm_limits and _passed_a_limit(run):
            run = self._launch(command, stdin, limits, exact_memory=exact_memory)
        for _ in range(_COLD_TRIES if warm and warm.failure() and not warm.breach else 0):
            if not run.failure():
                run = self._launch(command, stdin, limits)
        if trust and (difference := trust.compare(warm, run, answers)):
            self.go_cold(difference)
        return run

    def call(
        self, args: Sequence[object], kwargs: Mapping[str, object], *, cold: bool = False, confirm_limits: bool = True
    ) -> tuple[Run, object]:
        """Call the hosted function, `cold` in a new process. The value means something only if nothing failed."""
        if len(args) == 1 and isinstance(args[0], str) and not kwargs:
            form, stdin = b"text", args[0].encode(errors="surrogatepass")
        else:
            form, stdin = b"json", json.dumps({"args": args, "kwargs": kwargs}).encode()
        command, limits = (*self._program.argv, "serve"), self._program.limits
        run = self._launch(command, stdin, limits, Turn(self.folder, form, restart=cold or bool(self.went_cold)))
        if confirm_limits and _passed_a_limit(run):
            run = self._launch(command, stdin, limits, Turn(self.folder, form, restart=True))
        if run.failure():
            return run, None
        if not run.note:
            return replace(run, breach=(Verdict.RE, "ended its process instead of returning")), None
        return run, run.stdout.decode(errors="surrogatepass") if run.note == "text" else json.loads(run.stdout)

    def go_cold(self, reason: str) -> None:
        """Start a new process for every run from here on."""
        self.went_cold = self.went_cold or reason
        self._give_up_warmth()

    def close(self) -> None:
        """End the program, and remove its folder."""
        self._launches.leave(self.folder)
        shutil.rmtree(self.folder, ignore_errors=True)

    def _run_warm(self, trust: Trust, stdin: bytes, limits: Limits, args: Sequence[str]) -> Run | None:
        self._host_command = self._host_command or trust.runtime.host_command(self._program)
        if self._host_command is None or trust.refused:
            self._give_up_warmth()
            return None
        request = b" ".join(b"x" + os.fsencode(word).hex().encode() for word in args)
        turn = Turn(self.folder, request, restart=trust.host_is_due())
        return replace(self._launch(self._host_command, stdin, trust.narrowed(limits), turn), warm=True)

    def _give_up_warmth(self) -> None:
        self._trust = None
        self._launches.dismiss(self.folder)

    def _launch(
        self, argv: tuple[str, ...], stdin: bytes, limits: Limits, turn: Turn | None = None, exact_memory: bool = False
    ) -> Run:
        program = self._program
        for name in program.input_files:
            _write_input(self.folder, name, stdin)
        folder = program.home or self.folder
        run = self._launches.run(Launch(argv, folder, self._environment, limits, stdin, turn, exact_memory))
        for scratch, name in program.renames if run.stderr else ():
            run = replace(run, stderr=run.stderr.replace(os.fsencode(scratch), os.fsencode(name)))
        return run


def _copied(program: Program, built_in: str, folder: str) -> Program:
    """A program may look for its input beside itself, so each worker runs a copy that is there."""
    shutil.copytree(built_in, folder, dirs_exist_ok=True)
    return replace(
        program,
        argv=tuple(word.replace(built_in, folder) for word in program.argv),
        renames=tuple((scratch.replace(built_in, folder), name) for scratch, name in program.renames),
    )


def _write_input(folder: str, name: str, content: bytes) -> None:
    path = Path(folder, name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise UsageError(f"cannot write --input-file {name}: {error.strerror}") from None


def _passed_a_limit(run: Run) -> bool:
    failure = run.failure()
    return failure is not None and failure[0] in (Verdict.TLE, Verdict.MLE)
