"""A program that plays against a subject, knows the hidden input, and says whether the subject won."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from yutcheck.base.text import excerpt, printable
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.engine.subjects.subject import Output, Partner
from yutcheck.problems.stdio.interactive.interactor_source import SourceHints, hints_of
from yutcheck.problems.stdio.parts.probes import (
    any_probe_succeeds,
    fails_on_purpose,
    spoilt,
    with_other_endings,
    wording,
)
from yutcheck.problems.stdio.parts.running import KATTIS_ACCEPTS, KATTIS_REJECTS, REJECTION, blamed, crashed
from yutcheck.problems.stdio.tokens import decoded
from yutcheck.programs.execute.records import UNREADABLE, Launch, Run, Start

_INPUT, _OUTPUT, _ANSWER, _MESSAGE = "hidden.in", "left.out", "hidden.ans", "feedback/judgemessage.txt"
# testlib's `_pc` may end with any code, 0 among them.
_PARTIAL = re.compile(rb"^partially correct \(", re.MULTILINE)
_POINTS = re.compile(rb"^points ", re.MULTILINE)
_NO_ANSWER = "It may need a stored answer, and this input has none"

# Probing other endings takes four runs, and happens even when the interactor is sound.
_MOST_ENDINGS_PROBED = 20
_GUESSES = 10_000


@dataclass(frozen=True)
class Interactor(Partner):
    """An interactor, called as testlib or a Kattis package calls one, with the `flags` and the stored `answer`.

    Either side can be made to write to a terminal, where most programs flush each line.
    """

    program: ProgramSubject
    kattis: bool = False
    flags: tuple[str, ...] = ()
    answer: bytes | None = None
    on_a_terminal: bool = False
    player_on_a_terminal: bool = False

    @property
    def _codes(self) -> tuple[int, ...]:
        """The exit codes that are verdicts. The first accepts."""
        return (KATTIS_ACCEPTS, KATTIS_REJECTS) if self.kattis else (0, 1, 2)

    @property
    def reads_its_answer(self) -> bool:
        """Whether a game rests on the stored answer. testlib's third argument is optional, so its source must tell."""
        return bool(self.answer and self.answer.strip()) and (self.kattis or self._hints.wants_an_answer)

    def lacks_its_answer(self, text: bytes, said: bytes) -> bool:
        """Whether it played without a stored answer that it would have opened. testlib would not do so in silence."""
        if not self._wants_an_absent_answer or self._hints.uses_testlib:
            return False

        def differences() -> Iterator[bool]:
            plain, other = self.alone(text, said), self.alone(text, said, "no-such-answer")
            yield (plain.status, plain.stderr) != (other.status, other.stderr)

        return any_probe_succeeds(open_program(self.program), "opens the answer", differences())

    @property
    def _wants_an_absent_answer(self) -> bool:
        return self._hints.wants_an_answer and not (self.kattis or self.reads_its_answer)

    @property
    def _hints(self) -> SourceHints:
        return hints_of(self.program.source)

    def launch(self, text: bytes) -> Launch:
        args, files = self._call(text)
        launch = open_program(self.program).runner.partner_launch(args, files)
        return replace(
            launch,
            accepts_with=self._codes[0],
            on_a_terminal=self.on_a_terminal,
            player_on_a_terminal=self.player_on_a_terminal,
        )

    def judged(self, output: Output) -> Output:
        """Return a game's output with the interactor's verdict, and with its output file in place of `stdout`."""
        assert output.game
        game, run, was_addressed = output.game, output.game.judge, output.game.was_addressed
        runner = open_program(self.program).runner
        got, hints = self._written_to(), self._hints
        wrote = () if self.kattis else tuple(name for name in runner.changes() if name != _OUTPUT)
        # testlib makes the file, whether or not the interactor has any use for it.
        leaves = bool(got) or hints.writes_output or (Path(runner.folder, _OUTPUT).is_file() and not hints.uses_testlib)
        output = output._replace(stdout=got, game=game._replace(leaves_output=leaves and not self.kattis, wrote=wrote))
        if run is None:
            return output
        said = self._written_to(_MESSAGE) + runner.renamed(run.stderr)
        is_partial = _PARTIAL.search(run.stderr)
        if self._accepts(run) and not is_partial:
            if output.failure or self.kattis or not REJECTION.match(_last_line(said)):
                return output
            how = "says that the subject is wrong, but accepts it; to reject, exit with 1"
        elif is_partial or (self._rejects(run) and was_addressed):
            if output.failure or not self.lacks_its_answer(
                Path(runner.folder, _INPUT).read_bytes(), game.speech or b""
            ):
                return output._replace(objection=excerpt(said, head=2, tail=4))
            how = f"rejects the subject. {_NO_ANSWER}"
        elif output.failure and was_addressed:
            return output
        elif _POINTS.search(run.stderr):
            how = "gives points, and scores are not supported"
        elif failure := run.failure() if self._rejects(run) else run.failure(self._codes):
            player_lines = [line.text for line in (*game.start, *game.end) if line.by_player]
            when = f" after the subject said `{printable(decoded(player_lines[-1]))}`" if player_lines else ""
            how = failure[1] + (when if was_addressed else " before it read from the subject")
            if self._wants_an_absent_answer:
                how += f". {_NO_ANSWER}"
            raise crashed("interactor", self.program.name, how, excerpt(said, head=2, tail=4))
        else:
            how = "ended with exit code 0, where 42 accepts and 43 rejects"
        raise blamed("interactor", self.program.name, how, excerpt(said, head=2, tail=4))

    def alone(self, text: bytes, said: bytes, *more_args: str) -> Run:
        """Run the interactor against a recorded player, who has `said` everything at once and ended."""
        args, files = self._call(text)
        runner = open_program(self.program).runner
        return runner.run(said, start=Start.NEW_PROCESS, args=[*args, *more_args], files=files)

    def refuses_silence(self, text: bytes, is_caught: Callable[[bytes], bool]) -> bool:
        """Whether it has refused a player who says nothing, or left an output that `is_caught`, on some input."""
        refusals = (not self._accepts(self.alone(text, said)) or is_caught(self._written_to()) for said in [b""])
        return any_probe_succeeds(open_program(self.program), "refuses silence", refusals)

    def rejects_spoilt(self, text: bytes, said: bytes, is_caught: Callable[[bytes], bool]) -> bool:
        """Whether it has rejected a spoilt form of what a winner `said`. A blank output file is no rejection."""
        # A guessing game is lost only by running out of turns.
        guesses = (each + (_last_line(each)[:100] + b"\n") * _GUESSES for each in with_other_endings(said))
        runs = (self.alone(text, each) for each in chain(spoilt(said), guesses))
        rejections = (
            bool((left := self._written_to()).strip()) and is_caught(left)
            if self._accepts(run)
            else (self._rejects(run) and not UNREADABLE.search(run.stderr)) or fails_on_purpose(run)
            for run in runs
        )
        return any_probe_succeeds(open_program(self.program), "rejects spoilt", rejections)

    def accepts_any_of(self, text: bytes, speeches: Iterable[bytes]) -> bool:
        """Whether it has accepted one of these altered games, on this input or an earlier one."""
        runs = (self.alone(text, said) for said in speeches)
        return any_probe_succeeds(open_program(self.program), "accepts altered games", map(self._accepts, runs))

    def rules_in_words(self, text: bytes, said: bytes) -> bool:
        """Whether it has accepted a winner's game with another last token too, and ended that one in other words."""

        def last_words(run: Run, speech: bytes) -> list[bytes]:
            token = speech.rsplit(None, 1)[-1]  # It may echo that.
            lines = map(wording, map(_last_line, (run.stdout, run.stderr)))
            return [line if token.isdigit() else line.replace(token, b"#") for line in lines]

        def differences() -> Iterator[bool]:
            for other in with_other_endings(said):
                if self._accepts(run := self.alone(text, other)):
                    own, again = (last_words(self.alone(text, said), said) for _ in range(2))
                    yield own == again != last_words(run, other)

        return any_probe_succeeds(open_program(self.program), "rules in words", differences(), _MOST_ENDINGS_PROBED)

    def records_the_answer(self, text: bytes, said: bytes, file: str = _OUTPUT) -> bool:
        """Whether it has accepted a winner's game with another last token, and written that to this file."""

        def differences() -> Iterator[bool]:
            own, again = ((self.alone(text, said), self._written_to(file))[1] for _ in range(2))
            for other in with_other_endings(said) if own == again else ():
                yield self._accepts(self.alone(text, other)) and self._written_to(file) not in (own, b"")

        return any_probe_succeeds(open_program(self.program), f"records in {file}", differences(), _MOST_ENDINGS_PROBED)

    def _written_to(self, file: str = _OUTPUT) -> bytes:
        """Return what its latest run wrote to this file."""
        path = Path(open_program(self.program).runner.folder, file)
        return path.read_bytes() if path.is_file() else b""

    def _rejects(self, run: Run) -> bool:
        return run.status in self._codes and not run.failure(self._codes) and not self._accepts(run)

    def _accepts(self, run: Run) -> bool:
        return run.status == self._codes[0] and not run.raised and not run.breach

    def _call(self, text: bytes) -> tuple[list[str], dict[str, bytes]]:
        folder = open_program(self.program).runner.folder
        if self.kattis:
            args = [*(f"{folder}/{name}" for name in (_INPUT, _ANSWER, "feedback/")), *self.flags]
            return args, {_INPUT: text, _ANSWER: self.answer or b"", _MESSAGE: b""}
        answer = {_ANSWER: self.answer or b""} if self.reads_its_answer else {}
        return [f"{folder}/{name}" for name in (_INPUT, _OUTPUT, *answer)], {_INPUT: text, **answer}


def _last_line(text: bytes) -> bytes:
    return text.rstrip().rpartition(b"\n")[2]
