"""The ruling on a game: the interactor's word, and then what it left, if something can judge that."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Caveat, PartCheck, Ruling
from yutcheck.engine.subjects.subject import Output
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import Answer
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.parts.running import blamed, rejected_by
from yutcheck.problems.stdio.soundness import CHECKER, accepts_anything

_INTERACTOR, _REJECTIONS = "the interactor", "the interactor's rejections"
NOT_COMPARED = Caveat(
    "The interactor left an output, and nothing compared it. If it is the answer, give a --reference or a --checker.",
    "but the interactor's output was not compared",
)
_NONE_LEFT = Caveat(
    "The interactor left no output, so the stored answers were not compared.",
    "but the stored answers were not compared",
)
_ALWAYS_BLANK = Caveat(
    "The interactor's output was blank in every game. If it should hold the answer, see that the file is closed.",
    "but the interactor's output was always blank",
    "the interactor's output",
)
_NOTHING_LEFT = Caveat(
    "The interactor left no output to compare, so this pass rests on the interactor alone.", part=_ALWAYS_BLANK.part
)
_LACKS_ITS_ANSWER = Caveat(
    "The interactor seems to read a stored answer. On an input that has none, it may accept anything.",
    "but some inputs have no stored answer for the interactor",
)
_TOO_LONG = Caveat(
    "A game in which the subject says more than 1 MB is not replayed to see whether the interactor can reject.",
    "but the games were too long to test the interactor",
    _REJECTIONS,
)
_IDLE_CHECKER = Caveat("The checker had no output to judge, so this pass rests on the interactor alone.")
_BLIND_CHECKER = Caveat(
    "The checker accepts an empty output and nonsense, so this pass rests on the interactor alone.",
    "but the checker accepts any output",
)
_MAY_BE_A_LOG = "If what the interactor leaves is a count or a log, and not the answer, give a --checker."
_SILENT = Caveat("It said nothing in this game, and the interactor accepts that.", "but it said nothing")


@dataclass(frozen=True)
class GameJudges:
    """For one hidden `text`, which may be the run's `lone` input. An answer `is_missing` if the reference was slow."""

    interactor: Interactor
    checker: Checker | None
    text: bytes
    lone: bool
    is_missing: bool

    def ruling(
        self, output: Output, details: OutputComparison, compare: Callable[[], Ruling[OutputComparison]]
    ) -> Ruling[OutputComparison]:
        """For a subject that did not fail by itself. `compare` judges what the interactor left."""
        assert output.game
        answer, details = details.answer, details._replace(answer=None)
        if output.objection is not None:
            return Ruling(Verdict.WA, output, details, rejected_by("interactor", output.objection), None, True)
        digest = zlib.crc32(repr((output.game.start, output.game.end)).encode())
        won = Ruling(Verdict.AC, output, details, "", digest, True)
        if self.interactor.kattis:
            return self._earned(won)
        has_left = bool(details.got.strip())
        if answer is None:
            if self.is_missing and output.game.leaves_output:
                return compare()
            return self._earned(won, NOT_COMPARED if has_left else None)
        is_due = output.game.leaves_output or bool(answer.text.strip() and not answer.stored)
        if self.checker:
            return self._by_checker(self.checker, compare(), won, answer, is_due=is_due)
        if not (has_left or answer.text.strip()):
            return self._earned(won, _NOTHING_LEFT if self.lone or not output.game.leaves_output else None)
        if not is_due:
            return self._earned(won, None if self.interactor.reads_its_answer else _NONE_LEFT)
        ruling = compare()
        return self._differing(ruling) if ruling.verdict.failed else self._earned(ruling)

    def _differing(self, ruling: Ruling[OutputComparison]) -> Ruling[OutputComparison]:
        if self.interactor.reads_its_answer:
            what = "reads the stored answer and leaves another output, so a --checker must say what that means"
            raise blamed("interactor", self.interactor.program.name, what, ruling.message)
        return ruling._replace(
            message=f"the interactor accepts the game, and leaves another output: {ruling.message}",
            details=ruling.details._replace(advice=ruling.details.advice or _MAY_BE_A_LOG),
        )

    def _by_checker(
        self,
        checker: Checker,
        ruling: Ruling[OutputComparison],
        won: Ruling[OutputComparison],
        answer: Answer,
        *,
        is_due: bool,
    ) -> Ruling[OutputComparison]:
        """Beside an interactor that does all the judging, a checker is often a placeholder."""
        if ruling.verdict.failed and not is_due:
            what = f"leaves no output, and the checker {checker.program.name} wants one"
            raise blamed("interactor", self.interactor.program.name, what, ruling.message)
        if ruling.verdict.failed:
            return ruling
        if is_due and checker.can_reject(self.text, answer.text):
            return self._earned(ruling)
        won = self._earned(won, _BLIND_CHECKER if won.details.got.strip() else _IDLE_CHECKER)
        complaint = None if PartCheck(_REJECTIONS, None) in won.checks else accepts_anything(checker)
        return won._replace(checks=(*won.checks, *[PartCheck(CHECKER, complaint)] * is_due))

    def _earned(self, ruling: Ruling[OutputComparison], caveat: Caveat | None = None) -> Ruling[OutputComparison]:
        """A pass, with what shows that a worse player would be rejected, or would leave something that is."""
        game, interactor, is_caught = ruling.output.game, self.interactor, partial(self._is_caught, ruling.details)
        assert game
        who, checks = f"interactor {interactor.program.name}", list[PartCheck]()
        caveats = [*filter(None, [caveat]), *[_LACKS_ITS_ANSWER] * interactor.lacks_its_answer]
        if ruling.details.got.strip():
            checks.append(PartCheck(_ALWAYS_BLANK.part, None))
        elif game.leaves_output and not self.lone:
            caveats.append(_ALWAYS_BLANK)
        if self.lone and game.player_was_silent:
            caveats.append(_SILENT)
        else:
            complaint = f"the {who} accepts a subject that says nothing. It must reject one that ends too soon"
            refuses = interactor.refuses_silence(self.text, is_caught)
            checks.append(PartCheck(_INTERACTOR, None if refuses else complaint))
        if game.speech is None:
            caveats.append(_TOO_LONG)
        elif game.speech and caveat is not NOT_COMPARED:
            if interactor.rejects_spoilt(self.text, game.speech, is_caught):
                checks.append(PartCheck(_REJECTIONS, None))
            else:
                note = f"The {who} rejected none of the games that were spoilt to test it. It rejects by its exit code."
                caveats.append(Caveat(note, "but the interactor rejected nothing, not even spoilt games", _REJECTIONS))
        return ruling._replace(checks=tuple(checks), caveats=tuple(caveats))

    def _is_caught(self, winners: OutputComparison, left: bytes) -> bool:
        """Whether what judged the output of a winner would fail this one."""
        if winners.answer is None or left == winners.got:
            return False
        return not (self.checker and self.checker.passes(self.text, left, winners.answer.text))
