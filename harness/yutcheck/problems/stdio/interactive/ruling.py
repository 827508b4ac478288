"""The ruling on a game: the interactor's verdict, and then its output file, if something can judge that."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from yutcheck.base.concern import Concern, bound, broken, void
from yutcheck.base.text import printable
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Ruling
from yutcheck.engine.subjects.subject import Output
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.parts.probes import with_other_endings
from yutcheck.problems.stdio.parts.running import REJECTION, blamed, rejected_by
from yutcheck.problems.stdio.tokens import decoded
from yutcheck.programs.execute.records import GameLog

_BY_EXIT_CODE = "An interactor rejects by exit code 1, and not by what it prints."
_ALWAYS_BLANK = void(
    "interactor-output-blank",
    "the interactor's output was blank in every game",
    note="If it should hold the answer, see that the file is closed. If not, do not create it.",
)
_LACKS_ITS_ANSWER = void("interactor-lacks-answer", "the interactor reads a stored answer, and some inputs have none")
_ONLY_THE_INTERACTOR = bound(
    "interactor-alone", note="Nothing that the interactor left was compared, so this pass rests on its exit code."
)
_MAY_BE_A_LOG = "If what the interactor leaves is a count or a log, and not the answer, give a --checker."


@dataclass(frozen=True)
class GameJudges:
    """Rules on the games of one hidden `text`, which may be the run's `lone` input."""

    interactor: Interactor
    checker: Checker | None
    text: bytes
    lone: bool
    reference_was_slow: bool

    def ruling(
        self, output: Output, details: OutputComparison, compare: Callable[[], Ruling[OutputComparison]]
    ) -> Ruling[OutputComparison]:
        """Rule on a subject that did not fail by itself. `compare` judges what the interactor left."""
        assert output.game
        answer, details = details.answer, details._replace(answer=None)
        if output.objection is not None:
            return Ruling(Verdict.WA, output, details, rejected_by("interactor", output.objection), None, True)
        digest = zlib.crc32(repr((output.game.start, output.game.end)).encode())
        won = Ruling(Verdict.AC, output, details, "", digest, True)
        if answer is None and self.reference_was_slow and output.game.leaves_output:
            return compare()
        if answer is None or self.interactor.kattis:
            return self._probed(won)
        is_due = output.game.leaves_output or bool(answer.text.strip() and not answer.stored)
        won = won.with_concerns(_ONLY_THE_INTERACTOR.unless(self.interactor.reads_its_answer and not self.checker))
        if output.game.leaves_output and not self.lone:
            won = won.with_concerns(_ALWAYS_BLANK.unless(bool(details.got.strip())))
        if not (self.checker or (is_due and (details.got + answer.text).strip())):
            return self._probed(won)
        if (ruling := compare()).verdict.failed:
            return self._lost(ruling, is_due=is_due)
        if is_due and (not self.checker or self.checker.can_reject(self.text, answer.text)):
            return self._probed(ruling.with_concerns(*won.concerns, _ONLY_THE_INTERACTOR.unless(True)))
        # Beside an interactor that does all the judging, a checker is often a placeholder.
        return self._probed(won)

    def _lost(self, ruling: Ruling[OutputComparison], *, is_due: bool) -> Ruling[OutputComparison]:
        """Blame the subject for what the interactor left, unless no subject could pass."""
        name = self.interactor.program.name
        if self.checker and not is_due:
            what = f"leaves no output, and the checker {self.checker.program.name} wants one"
            raise blamed("interactor", name, what, ruling.message)
        if self.checker:
            return ruling
        if self.interactor.reads_its_answer:
            what = "reads the stored answer and leaves another output, so a --checker must say what that means"
            raise blamed("interactor", name, what, ruling.message)
        return ruling._replace(
            message=f"the interactor accepts the game, and leaves another output: {ruling.message}",
            details=ruling.details._replace(advice=ruling.details.advice or _MAY_BE_A_LOG),
        )

    def _probed(self, ruling: Ruling[OutputComparison]) -> Ruling[OutputComparison]:
        """Return a pass, with the concerns that replaying the game with other words of the player's raises."""
        game, interactor, is_caught = ruling.output.game, self.interactor, partial(self._is_caught, ruling.details)
        assert game
        who, said = f"the interactor {interactor.program.name}", game.speech or b""
        silence = broken(
            "interactor-accepts-silence",
            f"{who} accepts a subject that says nothing. It must reject one that ends too soon",
        )
        never_rejects = void(
            "interactor-never-rejects", f"{who} rejected nothing, not even spoilt games", note=_BY_EXIT_CODE
        )
        if game.speech is None:
            never_rejects = void(never_rejects.code, "the games were too long to test the interactor, over 1 MB each")
        concerns = [
            silence.unless((self.lone and game.player_was_silent) or interactor.refuses_silence(self.text, is_caught)),
            *self._of_unjudged_files(game, ruling.details),
            never_rejects.unless(bool(said.strip()) and interactor.rejects_spoilt(self.text, said, is_caught)),
        ]
        if interactor.lacks_its_answer(self.text, said):
            concerns.append(_LACKS_ITS_ANSWER)
        if last_words := self._rejecting_last_words(game):
            message = f"{who} ends a game with `{last_words}`, and exits as if it accepted"
            concerns.append(void("interactor-says-wrong", message, note=_BY_EXIT_CODE))
        elif ruling.details.answer is None and interactor.rules_in_words(self.text, said):
            message = f"{who} has other words for another answer, and exits as if it accepted both"
            concerns.append(void("interactor-says-wrong", message, note=_BY_EXIT_CODE))
        return ruling.with_concerns(*concerns)

    def _of_unjudged_files(self, game: GameLog, details: OutputComparison) -> Iterator[Concern]:
        """Yield a concern if the player's answer only goes into a file that nothing reads."""
        records = partial(self.interactor.records_the_answer, self.text, game.speech or b"")
        if details.answer is None and details.got.strip() and records():
            note = "Give a --reference or a --checker that can judge it."
            yield void("interactor-output-unjudged", "the answer that the interactor left was not compared", note=note)
        if file := next(filter(records, game.wrote[:3] if details.answer is None else ()), None):
            note = "It must judge the answer itself, or write it to the file that its second argument names."
            message = f"the interactor writes the answer to {file}, which nothing compares"
            yield void("answer-in-a-file", message, note=note)

    def _rejecting_last_words(self, game: GameLog) -> str:
        """Return the interactor's last line, if that is how many reject, and the player's last move did not matter."""
        lines, said = game.end or game.start, game.speech or b""
        last = next((line.text.strip() for line in reversed(lines) if not line.by_player), b"")
        if last != b"-1" and not REJECTION.match(last):
            return ""
        others = [said.rstrip().rpartition(b"\n")[0] + b"\n"] if lines[-1].by_player else with_other_endings(said)
        return printable(decoded(last)) if self.interactor.accepts_any_of(self.text, others) else ""

    def _is_caught(self, winners: OutputComparison, left: bytes) -> bool:
        """Whether the checker or the comparison that passed a winner's output would fail the output `left`."""
        if winners.answer is None or left == winners.got:
            return False
        return not (self.checker and self.checker.passes(self.text, left, winners.answer.text))
