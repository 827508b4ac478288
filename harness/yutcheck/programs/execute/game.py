"""In the launcher: a game between a player and an interactor, whose messages we relay.

So we decide when each learns that the other has ended, and who is to blame never rests on whom the scheduler ran first:

- A player's own failure stands, unless it had read the last words of an interactor that then read no more.
- A player that the interactor has rejected gets no end of input. It is stopped once it waits, sleeps or works on.
- An interactor gets no end of input from a player that failed. It is stopped once it waits.
"""

import os
import select
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from yutcheck.base.verdict import Verdict
from yutcheck.programs.execute.activity import Activity, seconds_queued
from yutcheck.programs.execute.child import LONGEST_GAP, ProcessTree, stalled
from yutcheck.programs.execute.game_process import GameProcess
from yutcheck.programs.execute.polling import new_poll
from yutcheck.programs.execute.records import GAME_TOO_LONG, MB, GameLog, Launch, Run
from yutcheck.programs.execute.transcript import Transcript

_CHECK_SECONDS, _SHORT_WAIT_SECONDS = 0.1, 0.002
# Both must be seen waiting in so many checks, with nothing said between them.
_DEADLOCK_CHECKS = 3
# A crash that is under way when the player is rejected takes no more CPU time than this, and no longer a sleep.
_CRASH_SECONDS, _PAUSE_SECONDS = 0.15, 0.05
# Where we cannot see what a program does, it gets this long to finish.
_UNKNOWN_ACTIVITY_SECONDS = 1
# With so much unread, the other has to wait, as at a full pipe.
_MOST_PENDING = MB
# A reply mostly comes within so many polls. To sleep and be woken for it would double the cost of a turn.
_EAGER_POLLS = 50
# A whole game gets this long beyond the player's wall limit. Waiting for a core stretches that, up to so many times.
_GAME_SECONDS, _MOST_STRETCH = 10, 4
# A game that is too long with fewer turns was held up by whoever took the time.
_MANY_TURNS = 1000


def play(launch: Launch, processes: ProcessTree, idle: Sequence[int], child_ended: int) -> Run:
    """Play a game, and return the player's run. `idle` are the hosts. `child_ended` is ready after a `SIGCHLD`."""
    partner = launch.partner
    assert partner
    launch = replace(launch, on_a_terminal=partner.player_on_a_terminal)
    with ExitStack() as stack:
        stack.callback(processes.kill_orphans, idle)
        judge, player = (stack.enter_context(closing(GameProcess(each))) for each in (partner, launch))
        return _Game(player, judge, processes, idle, child_ended).play(partner.accepts_with)


class _Game:
    def __init__(
        self, player: GameProcess, judge: GameProcess, processes: ProcessTree, idle: Sequence[int], child_ended: int
    ) -> None:
        self._player, self._judge, self._processes, self._idle = player, judge, processes, idle
        self._transcript, self._poll = Transcript(), new_poll()
        self._handlers: dict[int, Callable[[], object]] = {}
        self._last_check, self._wall, self._quiet_checks = time.monotonic(), 0.0, 0
        self._written_before_last_reply, self._is_deadlock = 0, False
        self._last_output_time: float = self._last_check
        self._queued_before: float | None = None
        # The wall time and the CPU time at the last check before which something was said.
        self._quiet_since = 0.0, 0.0
        self._watch(0, sys.exit)  # No request comes during a run, so the worker has hung up.
        self._watch(child_ended, partial(self._reap, child_ended))
        for process, other in ((player, judge), (judge, player)):
            self._watch(process.stdout_pipe, partial(self._relay, process, other))
            self._watch(process.child.stderr, process.errors.read_available)

    def play(self, accepts_with: int) -> Run:
        player, judge = self._player, self._judge
        while not (player.run or judge.run):
            self._step(_CHECK_SECONDS)
        if not (judge.run or self._is_deadlock):
            self._await_judge()
        verdict = judge.run
        is_rejected = verdict is not None and (verdict.status != accepts_with or verdict.breach is not None)
        stands = player.run is not None or not is_rejected or self._crashes_now()
        while not (player.run or is_rejected):
            player.send_eof()
            self._step(_CHECK_SECONDS)
        player.stop(None)
        assert player.run
        has_read_last_reply = (
            0 < judge.bytes_written == player.bytes_read and judge.bytes_read <= self._written_before_last_reply
        )
        run = player.run
        if is_rejected and (has_read_last_reply or not stands):
            run = replace(run, status=0, breach=None, stderr=b"")
        was_addressed = judge.bytes_read > 0 or judge.was_sent_eof
        dialogue = self._transcript.speech, self._transcript.turns, *self._transcript.lines()
        game = GameLog(verdict, was_addressed, not player.bytes_written, self._is_deadlock, *dialogue)
        return replace(run, read_input=player.bytes_read > 0, game=game)

    def _await_judge(self) -> None:
        """Wait for the interactor. If it has read nothing, delay its EOF, lest its own crash be blamed on that."""
        player, judge, deadline = self._player, self._judge, time.monotonic() + _UNKNOWN_ACTIVITY_SECONDS
        assert player.run
        while not judge.run and (player.run.failure() or not judge.bytes_read):
            activity = judge.activity
            if activity is Activity.WAITING or (activity is Activity.UNKNOWN and time.monotonic() > deadline):
                break
            self._step(_SHORT_WAIT_SECONDS)
        while not (judge.run or player.run.failure()):
            judge.send_eof()
            self._step(_CHECK_SECONDS)

    def _crashes_now(self) -> bool:
        """Whether the player ends by itself, and within its limits."""
        player, started, earlier_check, worked = self._player, None, self._last_check, time.monotonic()
        while not player.run:
            activity, now = player.activity, time.monotonic()
            worked = now if activity is Activity.WORKING else worked
            started = player.cpu if started is None and self._last_check > earlier_check else started
            has_worked_on = started is not None and player.cpu > started + _CRASH_SECONDS
            if activity is Activity.WAITING or now - worked > _PAUSE_SECONDS or has_worked_on:
                player.reap()
                break
            self._step(_SHORT_WAIT_SECONDS)
        return player.run is not None and not player.run.breach

    def _watch(self, descriptor: int, handler: Callable[[], object], event: int = select.POLLIN) -> None:
        self._handlers[descriptor] = handler
        self._poll.register(descriptor, event)

    def _forget(self, descriptor: int) -> None:
        if self._handlers.pop(descriptor, None):
            self._poll.unregister(descriptor)

    def _step(self, seconds: float) -> None:
        """Handle the ready descriptors, waiting up to `seconds` for one, and check the limits when that is due."""
        poll = self._poll.poll
        for _ in range(_EAGER_POLLS):
            if ready := poll(0):
                break
            os.sched_yield()
        for descriptor, _ in ready or poll(1000 * seconds):
            if handler := self._handlers.get(descriptor):
                handler()
        if (gap := time.monotonic() - self._last_check) >= _CHECK_SECONDS:
            self._last_check, self._wall = self._last_check + gap, self._wall + min(gap, LONGEST_GAP)
            self._check_limits()

    def _relay(self, process: GameProcess, other: GameProcess) -> bool:
        """Forward one piece of a process's output to the other, and return whether there was any."""
        try:
            data = os.read(process.stdout_pipe, 1 << 16)
        except BlockingIOError:
            return False
        except OSError:  # A terminal ends so.
            data = b""
        if not data:
            process.has_closed_its_output = True
            self._forget(process.stdout_pipe)
            return False
        # First, so that the other works while we take notes.
        if other.run is None and not other.was_sent_eof:
            other.pending += data
            self._write_pending(process, other)
        now = time.monotonic()
        process.seconds_taken, self._last_output_time = process.seconds_taken + now - self._last_output_time, now
        process.bytes_written, self._quiet_checks = process.bytes_written + len(data), 0
        if other.run is None or other is self._player:
            self._transcript.add(other is self._judge, data)
        if process is self._judge:
            self._written_before_last_reply = other.bytes_written
        return True

    def _write_pending(self, process: GameProcess, other: GameProcess) -> None:
        try:  # `suppress` is too slow here.
            written = os.write(other.stdin_pipe, other.pending)
        except BlockingIOError:
            written = 0
        other.bytes_given += written
        del other.pending[:written]
        if other.pending:
            self._watch(other.stdin_pipe, partial(self._write_pending, process, other), select.POLLOUT)
            if len(other.pending) > _MOST_PENDING:
                self._forget(process.stdout_pipe)
        elif other.stdin_pipe in self._handlers:
            self._unblock(process, other)

    def _unblock(self, process: GameProcess, other: GameProcess) -> None:
        self._forget(other.stdin_pipe)
        if not process.has_closed_its_output:
            self._watch(process.stdout_pipe, partial(self._relay, process, other))

    def _reap(self, child_ended: int) -> None:
        os.read(child_ended, 4096)
        for process, other in ((self._player, self._judge), (self._judge, self._player)):
            if not process.run:
                process.reap()
                self._drain_if_ended(process, other)

    def _drain_if_ended(self, process: GameProcess, other: GameProcess) -> None:
        """If the process has ended, forward the rest of its output, and discard its pending input."""
        if process.run:
            while not process.has_closed_its_output and self._relay(process, other):
                pass
            if process.pending:
                process.pending.clear()
                self._unblock(other, process)

    def _check_limits(self) -> None:
        player, judge = self._player, self._judge
        for process, other in ((player, judge), (judge, player)):
            if not process.run:
                process.cpu, process.memory = self._processes.usage([*self._idle, other.child.pid])
                overflow = Verdict.OLE, f"wrote more than {process.limits.output_mb} MB to standard output"
                breach = process.limits.breach(process.cpu, process.memory) or process.errors.overflow()
                if breach := breach or (overflow if process.bytes_written > process.limits.output_mb * MB else None):
                    process.stop(breach)
                    self._drain_if_ended(process, other)
        if not self._quiet_checks:
            self._quiet_since = self._wall, player.cpu + judge.cpu
        self._quiet_checks += 1
        waiting = [
            process
            for process in (player, judge)
            if not process.run and self._quiet_checks > 1 and process.activity is Activity.WAITING
        ]
        for process, other in ((player, judge), (judge, player)):
            if process in waiting and process.has_closed_its_output and not other.was_sent_eof:
                other.send_eof()
                self._quiet_checks = 0
        if len(waiting) < 2:
            self._quiet_checks = min(self._quiet_checks, 1)
        elif self._quiet_checks > _DEADLOCK_CHECKS:
            self._is_deadlock = True
            player.stop((Verdict.TLE, "waits for the interactor, which waits for it"))
        # Neither is asleep while the other works.
        wall, cpu = self._wall - self._quiet_since[0], player.cpu + judge.cpu - self._quiet_since[1]
        if breach := stalled(player.limits, cpu, wall):
            (judge if player.run or (player in waiting and not judge.run) else player).stop(breach)
        elif not (player.run or judge.run):
            self._end_if_too_long()

    def _end_if_too_long(self) -> None:
        player, judge, turns = self._player, self._judge, self._transcript.turns
        # Both programs are our descendants, so this counts them too.
        queued = seconds_queued(os.getpid())
        self._queued_before = queued if self._queued_before is None else self._queued_before
        limit = _GAME_SECONDS + player.limits.wall_seconds
        if max(self._wall - (queued - self._queued_before), self._wall / _MOST_STRETCH) > limit:
            slow = player if turns >= _MANY_TURNS or player.seconds_taken > player.limits.wall_seconds else judge
            slow.stop((Verdict.TLE, f"{GAME_TOO_LONG} {limit:g} s, which grows with --time-limit"))
