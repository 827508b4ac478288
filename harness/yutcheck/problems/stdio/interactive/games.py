"""Playing a game against an interactor, and describing it in a finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from yutcheck.base.text import printable, shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Ruling
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.problems.stdio.parts.running import REJECTION, blamed, crashed
from yutcheck.problems.stdio.tokens import decoded
from yutcheck.programs.execute.records import GameLine, GameLog, Start
from yutcheck.report.model import Dialogue, Said


def play_game(subject: OpenSubject, case: Case, start: Start) -> Output:
    """Play one game. If both wait, find out which of the two does not flush."""
    output, interactor = subject.run(case, start), case.partner
    if not (isinstance(interactor, Interactor) and (game := output.game) and game.is_deadlock):
        return output

    def goes_further(partner: Interactor) -> bool:
        again = subject.run(replace(case, partner=partner), start).game
        return again is not None and (not again.is_deadlock or _length(again) > _length(game))

    if goes_further(replace(interactor, on_a_terminal=True)):
        raise blamed("interactor", interactor.program.name, "does not flush its output, so the game stands still")
    if kept := _unflushed_line(interactor, case.text, game):
        what = f"says `{printable(shorten(decoded(kept)))}` only when it ends, so it probably does not flush"
        raise blamed("interactor", interactor.program.name, what, "If it does, then the subject does not.")
    language, lines = interactor.program.source.language, game.end or game.start
    is_players_turn = bool(lines) and not lines[-1].by_player
    if is_players_turn or language.flushes_at_exit or goes_further(replace(interactor, player_on_a_terminal=True)):
        return output
    advice = f"It may be the one that does not flush: {language.flush}".removesuffix(": ")
    raise crashed("interactor", interactor.program.name, "and the subject wait for each other", advice)


def _length(game: GameLog) -> tuple[int, int]:
    return game.turns, len(game.start)


def _unflushed_line(interactor: Interactor, text: bytes, game: GameLog) -> bytes:
    """Return the next line that the interactor prints once its input ends, unless that is a rejection such as `-1`."""
    if game.speech is None or game.end or (game.start and not game.start[-1].by_player):
        return b""
    with open_program(interactor.program).runner.time_limited(1):
        lines = interactor.alone(text, game.speech).stdout.splitlines()
    kept = b"".join(lines[sum(not line.by_player for line in game.start) :][:1]).strip()
    return b"" if kept == b"-1" or REJECTION.match(kept) else kept


def leave_outputs_to_compare(rulings: Sequence[Ruling[OutputComparison]]) -> bool:
    """Whether several games were won, and the interactor left an output."""
    outputs = [each.details.got for each in rulings if each.verdict is Verdict.AC]
    return len(outputs) > 1 and any(map(bytes.strip, outputs))


def dialogue_of(subject: Subject, case: Case, output: Output) -> Dialogue | None:
    """Return a game's dialogue for a finding, or None if the run was no game."""
    if not (isinstance(case.partner, Interactor) and (game := output.game)):
        return None

    def said(lines: tuple[GameLine, ...]) -> tuple[Said, ...]:
        return tuple(
            Said("subject" if line.by_player else "interactor", decoded(line.text), line.turn) for line in lines
        )

    names = subject.name, case.partner.program.name
    return Dialogue(
        *names, game.turns, said(game.start), said(game.end), output.objection or "", output.objection is not None
    )


def remarks_on_game(subject: Subject, output: Output, *, is_unstable: bool) -> Iterator[str]:
    """Yield notes on the other possible causes of an unstable or a deadlocked game."""
    if output.game and is_unstable:
        yield "The interactor may be the one that varies. It must draw from a fixed seed, or from one in its input."
    if output.game and output.game.is_deadlock:
        way = subject.source.language.flush if isinstance(subject, ProgramSubject) and subject.source.path else ""
        ending = f": {way}" if way else "."
        yield f"Its output was probably not flushed. End each line, and flush it before you read{ending}"
        yield (
            "If it does flush, one of the two reads more than the other says, such as up to the end of its input, or "
            "the interactor does not flush."
        )
