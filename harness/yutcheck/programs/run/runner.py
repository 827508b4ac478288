"""Running a built program again and again. Whether a failure counts is for the caller to settle."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial

from yutcheck.programs.discover.data_files import may_hold_an_answer
from yutcheck.programs.execute.client import LauncherClient
from yutcheck.programs.execute.records import (
    REFUSED,
    HostTurn,
    Launch,
    Limits,
    Program,
    Run,
    Start,
    minimal_environment,
)
from yutcheck.programs.hosts.function_host import LOAD
from yutcheck.programs.hosts.runtimes import cold_command, runtime_of
from yutcheck.programs.hosts.schedule import Schedule
from yutcheck.programs.run.ahead import RunsAhead
from yutcheck.programs.run.calls import request_for, with_value
from yutcheck.programs.run.file_choice import FileChoice
from yutcheck.programs.run.run_folder import RunFolder


class Runner:
    """Runs one built program in one worker, in a folder of its own."""

    def __init__(self, program: Program) -> None:
        self._folder = RunFolder(program.scratch, program.files.depth)
        self.folder = self._folder.path
        self._environment = minimal_environment(self.folder) | dict(program.environment)
        self._files = FileChoice(program.files, self._folder, has_input_file=bool(program.input_files))
        if program.built_in and program.files.code:
            program = _moved(program, program.built_in, self._folder.top)
        self._program, self._limits = program, program.limits
        self._cold_command = cold_command(program)
        self._host_command: tuple[str, ...] | None = None
        self._schedule = Schedule(runtime_of(program), stays_warm=program.stays_warm) if program.warm else None
        self._has_called = False
        self._launcher = LauncherClient.join(self.folder)
        self._ahead = RunsAhead(self._launcher, self._folder)

    def run(
        self,
        stdin: bytes,
        limits: Limits | None = None,
        *,
        start: Start = Start.QUICKEST,
        args: Sequence[str] = (),
        files: Mapping[str, bytes] | None = None,
        exact_memory: bool = False,
        partner: Launch | None = None,
        upcoming: Sequence[bytes] = (),
    ) -> Run:
        """Run the program on this input, with these `files` in its folder. Against a `partner`, it gets no input.

        If the input is among the `upcoming` ones, the program may run ahead on those after it.
        """
        limits, schedule, files = limits or self._limits, self._schedule, files or {}
        if partner:
            return self._launch((*self._cold_command, *args), b"", limits, files, partner=partner)
        if schedule and (start is Start.NEW_HOST or (start is Start.QUICKEST and schedule.should_run_warm())):
            is_alone = args or files or self._program.input_files or start is Start.NEW_HOST
            warm = self._run_warm(schedule, stdin, limits, args, files, start, () if is_alone else upcoming)
            if warm and (warm.failure() or not warm.near_limit):
                return warm
        cold = self._launch((*self._cold_command, *args), stdin, limits, files, exact_memory=exact_memory)
        return _charged(cold, schedule, limits) if schedule else cold

    def partner_launch(self, args: Sequence[str], files: Mapping[str, bytes]) -> Launch:
        """Prepare the program as the partner in a game, and return the launch for the player's runner to start."""
        self.changes()
        self._folder.prepare(files)
        folder = self._program.home or self.folder
        return Launch((*self._cold_command, *args), folder, self._environment, self._limits)

    def changes(self) -> tuple[str, ...]:
        """Return the files that the program made, changed or removed in its latest game."""
        return self._folder.changes()

    @property
    def overwritten(self) -> Sequence[str]:
        """The user's files that the program is not given, because it writes them."""
        return self._files.overwritten

    def renamed(self, stderr: bytes) -> bytes:
        """Replace the scratch paths in `stderr` with the user's file names."""
        for scratch, name in self._program.renames if stderr else ():
            stderr = stderr.replace(os.fsencode(scratch), os.fsencode(name))
        return stderr

    def call(
        self, args: Sequence[object], kwargs: Mapping[str, object], start: Start = Start.QUICKEST
    ) -> tuple[Run, object]:
        """Call the hosted function. The call is warm if its process has made another before."""
        form, stdin = request_for(args, kwargs)
        limits, warm = self._limits, self._has_called and start is Start.QUICKEST
        turn = HostTurn(self.folder, form.encode(), restart=not warm)
        run = self._launch((*self._program.argv, "serve"), stdin, limits, {}, turn)
        run, value = with_value(replace(run, warm=warm))
        # Its module may count on a file that it wrote, or fill a cache up to the limit. So neither is kept for long.
        self._has_called = not (run.failure() or run.wrote or limits.breach(0, 2 * run.memory))
        return run, value

    @contextmanager
    def time_limited(self, seconds: float) -> Iterator[None]:
        """Cap the time limit of runs and calls within the block."""
        before, self._limits = self._limits, _capped(self._limits, seconds)
        try:
            yield
        finally:
            self._limits = before

    def restart(self) -> None:
        """End the host, so that the next run loads the program anew."""
        self._launcher.stop_host(self.folder)

    def close(self) -> None:
        """End the program, and remove its folder."""
        self._launcher.leave(self.folder)
        self._folder.remove()

    def _run_warm(
        self,
        schedule: Schedule,
        stdin: bytes,
        limits: Limits,
        args: Sequence[str],
        files: Mapping[str, bytes],
        start: Start,
        upcoming: Sequence[bytes],
    ) -> Run | None:
        """Run the program in its host, or return `None` if no host can hold it."""
        self._host_command = self._host_command or schedule.runtime.host_command(self._program)
        if self._host_command:
            restart = schedule.needs_new_host() or start is Start.NEW_HOST
            run = self._ahead.take(stdin) if upcoming else None
            if not (run and run.is_plain and not run.stderr):
                request = b" ".join(b"x" + os.fsencode(word).hex().encode() for word in args)
                send = self._sender(run, stdin, upcoming, schedule)
                turn = HostTurn(self.folder, request, restart)
                run = self._launch(self._host_command, stdin, limits, files, turn, send=send)
                self._ahead.note(run)
            if run.breach or run.note not in ("", REFUSED):
                return _charged(run, schedule, limits)
        self._schedule = None
        self._launcher.stop_host(self.folder)
        return None

    def _sender(
        self, made: Run | None, stdin: bytes, upcoming: Sequence[bytes], schedule: Schedule
    ) -> Callable[[Launch], Run] | None:
        """Return what gives the run that was `made` ahead, or what runs ahead, or `None` for an ordinary launch."""
        if made:
            return lambda _: made
        later = self._ahead.following(stdin, upcoming)[: schedule.turns_ahead]
        return partial(self._ahead.run, later=later) if later else None

    def _after_loading(self, call: Launch) -> Run:
        """Make a call in a new host. The import has a turn of its own, so that the call is timed alone."""
        assert call.turn
        loading = self._launcher.run(replace(call, limits=self._program.limits, turn=replace(call.turn, request=LOAD)))
        is_loaded = loading.note and not loading.failure()
        return self._launcher.run(replace(call, turn=replace(call.turn, restart=False))) if is_loaded else loading

    def _launch(
        self,
        argv: tuple[str, ...],
        stdin: bytes,
        limits: Limits,
        files: Mapping[str, bytes],
        turn: HostTurn | None = None,
        *,
        exact_memory: bool = False,
        partner: Launch | None = None,
        send: Callable[[Launch], Run] | None = None,
    ) -> Run:
        """Launch a run and settle which files it needs. `send` stands in for the launcher on the first try."""
        program = self._program
        has_input = bool(stdin or partner) and not files
        files = {**files, **dict.fromkeys(map(os.path.normpath, program.input_files), stdin)}

        def launch(limits: Limits, turn: HostTurn | None, send: Callable[[Launch], Run] = self._launcher.run) -> Run:
            self._folder.prepare(files)
            request = Launch(
                argv, program.home or self.folder, self._environment, limits, stdin, turn, exact_memory, partner
            )
            run = self._after_loading(request) if turn and turn.restart and argv[-1] == "serve" else send(request)
            if wrote := self._folder.changes():
                run = replace(run, wrote=wrote, digests=self._folder.digests(filter(may_hold_an_answer, wrote)))
            return replace(run, stderr=self.renamed(run.stderr)) if run.stderr else run

        def rerun(seconds: float) -> Run:
            return launch(replace(limits, seconds=min(seconds, limits.seconds)), turn and replace(turn, restart=True))

        run = self._files.settle(launch(limits, turn, send or self._launcher.run), rerun, has_input=has_input)
        has_ignored = not (files or run.read_input) and (program.files.reads or run.depends_on) and stdin.strip()
        return replace(run, ignored_input=True) if has_ignored else run


@lru_cache(16)
def _capped(limits: Limits, seconds: float) -> Limits:
    return replace(limits, seconds=min(seconds, limits.seconds))


def _charged(run: Run, schedule: Schedule, limits: Limits) -> Run:
    run = replace(run, near_limit=True) if schedule.is_near_limit(run, limits) else run
    schedule.charge(run)
    return run


def _moved(program: Program, built_in: str, folder: str) -> Program:
    return replace(
        program,
        argv=tuple(word.replace(built_in, folder) for word in program.argv),
        renames=tuple((scratch.replace(built_in, folder), name) for scratch, name in program.renames),
    )
