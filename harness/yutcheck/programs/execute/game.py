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
from yutcheck.programs.execute.records import GAME_TOO_LONG, MB, GameLog, Launch, Run
from yutcheck.programs.execute.transcript import Transcript

_LOOK_SECONDS, _GLANCE_SECONDS = 0.1, 0.002
# Both must be seen waiting in so many looks, with nothing said between them.
_LOOKS_OF_A_DEADLOCK = 3
# A crash that is under way when the player is rejected takes no more CPU time than this, and no longer a sleep.
_CRASH_SECONDS, _PAUSE_SECONDS = 0.15, 0.05
# Where we cannot see what a program does, it gets this long to finish.
_BLIND_SECONDS = 1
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
    assert launch.partner
    launch = replace(launch, on_a_terminal=launch.partner.player_on_a_terminal)
    assert launch.partner
    with ExitStack() as stack:
        stack.callback(processes.end_strays, idle)
        judge, player = (stack.enter_context(closing(GameProcess(each))) for each in (launch.partner, launch))
        return _Game(player, judge, processes, idle, child_ended).play(launch.partner.accepts_with)


class _Game:
    def __init__(
        self, player: GameProcess, judge: GameProcess, processes: ProcessTree, idle: Sequence[int], child_ended: int
    ) -> None:
        self._player, self._judge, self._processes, self._idle = player, judge, processes, idle
        self._transcript, self._poll = Transcript(), select.poll()
        self._handlers: dict[int, Callable[[], object]] = {}
        self._last_look, self._wall, self._still_looks = time.monotonic(), 0.0, 0
        self._said_before_last_words, self._is_deadlock = 0, False
        self._last_words: float = self._last_look
        self._queued_before: float | None = None
        # The wall time and the CPU time at the last look before which something was said.
        self._quiet_since = 0.0, 0.0
        self._watch(0, sys.exit)  # No request comes during a run, so the worker has hung up.
        self._watch(child_ended, partial(self._reap, child_ended))
        for process, other in ((player, judge), (judge, player)):
            self._watch(process.outlet, partial(self._relay, process, other))
            self._watch(process.child.stderr, process.errors.read_what_is_there)

    def play(self, accepts_with: int) -> Run:
        player, judge = self._player, self._judge
        while not (player.run or judge.run):
            self._step(_LOOK_SECONDS)
        if not (judge.run or self._is_deadlock):
            self._let_the_judge_finish()
        verdict = judge.run
        is_rejected = verdict is not None and (verdict.status != accepts_with or verdict.breach is not None)
        stands = player.run is not None or not is_rejected or self._crashes_now()
        while not (player.run or is_rejected):
            player.give_the_end()
            self._step(_LOOK_SECONDS)
        player.stop(None)
        assert player.run
        has_heard_last_words = 0 < judge.said == player.heard and judge.heard <= self._said_before_last_words
        run = (
            replace(player.run, status=0, breach=None, stderr=b"")
            if is_rejected and (has_heard_last_words or not stands)
            else player.run
        )
        was_addressed = judge.heard > 0 or judge.was_given_the_end
        dialogue = self._transcript.speech, self._transcript.turns, *self._transcript.lines()
        return replace(run, game=GameLog(verdict, was_addressed, not player.said, self._is_deadlock, *dialogue))

    def _let_the_judge_finish(self) -> None:
        """Wait for the interactor. If it has read nothing, delay its EOF, lest its own crash be blamed on that."""
        player, judge, blind_until = self._player, self._judge, time.monotonic() + _BLIND_SECONDS
        assert player.run
        while not judge.run and (player.run.failure() or not judge.heard):
            activity = judge.activity
            if activity is Activity.WAITING or (activity is Activity.UNKNOWN and time.monotonic() > blind_until):
                break
            self._step(_GLANCE_SECONDS)
        while not (judge.run or player.run.failure()):
            judge.give_the_end()
            self._step(_LOOK_SECONDS)

    def _crashes_now(self) -> bool:
        """Whether the player ends by itself, and within its limits."""
        player, started, earlier_look, worked = self._player, None, self._last_look, time.monotonic()
        while not player.run:
            activity, now = player.activity, time.monotonic()
            worked = now if activity is Activity.WORKING else worked
            started = player.cpu if started is None and self._last_look > earlier_look else started
            has_worked_on = started is not None and player.cpu > started + _CRASH_SECONDS
            if activity is Activity.WAITING or now - worked > _PAUSE_SECONDS or has_worked_on:
                player.reap()
                break
            self._step(_GLANCE_SECONDS)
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
        if (gap := time.monotonic() - self._last_look) >= _LOOK_SECONDS:
            self._last_look, self._wall = self._last_look + gap, self._wall + min(gap, LONGEST_GAP)
            self._look()

    def _relay(self, process: GameProcess, other: GameProcess) -> bool:
        """Forward one piece of a process's output to the other, and return whether there was any."""
        try:
            data = os.read(process.outlet, 1 << 16)
        except BlockingIOError:
            return False
        except OSError:  # A terminal ends so.
            data = b""
        if not data:
            process.has_closed_its_output = True
            self._forget(process.outlet)
            return False
        # First, so that the other works while we take notes.
        if other.run is None and not other.was_given_the_end:
            other.pending += data
            self._hand_over(process, other)
        now = time.monotonic()
        process.seconds_taken, self._last_words = process.seconds_taken + now - self._last_words, now
        process.said, self._still_looks = process.said + len(data), 0
        if other.run is None or other is self._player:
            self._transcript.add(other is self._judge, data)
        if process is self._judge:
            self._said_before_last_words = other.said
        return True

    def _hand_over(self, process: GameProcess, other: GameProcess) -> None:
        try:  # `suppress` is too slow here.
            written = os.write(other.inlet, other.pending)
        except BlockingIOError:
            written = 0
        other.given += written
        del other.pending[:written]
        if other.pending:
            self._watch(other.inlet, partial(self._hand_over, process, other), select.POLLOUT)
            if len(other.pending) > _MOST_PENDING:
                self._forget(process.outlet)
        elif other.inlet in self._handlers:
            self._unblock(process, other)

    def _unblock(self, process: GameProcess, other: GameProcess) -> None:
        self._forget(other.inlet)
        if not process.has_closed_its_output:
            self._watch(process.outlet, partial(self._relay, process, other))

    def _reap(self, child_ended: int) -> None:
        os.read(child_ended, 4096)
        for process, other in ((self._player, self._judge), (self._judge, self._player)):
            if not process.run:
                process.reap()
                self._after_the_end(process, other)

    def _after_the_end(self, process: GameProcess, other: GameProcess) -> None:
        """If the process has ended, forward the rest of its output, and discard its pending input."""
        if process.run:
            while not process.has_closed_its_output and self._relay(process, other):
                pass
            if process.pending:
                process.pending.clear()
                self._unblock(other, process)

    def _look(self) -> None:
        player, judge = self._player, self._judge
        for process, other in ((player, judge), (judge, player)):
            if not process.run:
                process.cpu, process.memory = self._processes.usage([*self._idle, other.child.pid])
                flood = Verdict.OLE, f"wrote more than {process.limits.output_mb} MB to standard output"
                breach = process.limits.breach(process.cpu, process.memory) or process.errors.flood()
                if breach := breach or (flood if process.said > process.limits.output_mb * MB else None):
                    process.stop(breach)
                    self._after_the_end(process, other)
        if not self._still_looks:
            self._quiet_since = self._wall, player.cpu + judge.cpu
        self._still_looks += 1
        waiting = [
            process
            for process in (player, judge)
            if not process.run and self._still_looks > 1 and process.activity is Activity.WAITING
        ]
        for process, other in ((player, judge), (judge, player)):
            if process in waiting and process.has_closed_its_output and not other.was_given_the_end:
                other.give_the_end()
                self._still_looks = 0
        if len(waiting) < 2:
            self._still_looks = min(self._still_looks, 1)
        elif self._still_looks > _LOOKS_OF_A_DEADLOCK:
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
