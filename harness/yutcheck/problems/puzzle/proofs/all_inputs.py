"""Claims that z3 proves for every input at once, by leaving the rolls of the solver's model symbolic."""

from typing import Any

from yutcheck.problems.puzzle.game.rolls import FACES, STANDARD, Game, Rolls, index_of, rolls_at, spell
from yutcheck.problems.puzzle.game.table import Scores, true_table
from yutcheck.problems.puzzle.proofs.claim import Refuted


def never_stuck(model: Any, seconds: float, game: Game = STANDARD) -> str:
    """Prove that the next roll has a legal move, whatever the rolls and the moves so far."""
    turns, search = _open_rolls(model, seconds, game)
    for number, turn in enumerate(turns, 1):
        search.add(f"(declare-const stuck_{number} Bool)(assert (= stuck_{number} (not {turn.can_move})))")
        if (found := search.find(f"stuck_{number}")) is not None:
            sources = ", ".join(search.chosen(found, earlier.go) for earlier in turns[: number - 1])
            rolls = spell(_rolls(search, found, number))
            raise Refuted(f"with the rolls {rolls}, the last has no legal move after moves from {sources}")
        search.add(turn.text())
    if search.find() is None:
        raise Refuted("the model allows no play at all, which would make any claim about plays true")
    return f"a legal move exists on each of the {game.length} turns, after any legal moves"


def highest_score(model: Any, seconds: float, table: Scores | None = None, game: Game = STANDARD) -> str:
    """Find the highest score of any input with z3 alone, and then check it against the table."""
    turns, search = _open_rolls(model, seconds, game)
    search.add("".join(turn.text() for turn in turns))
    best, found = search.climb(turns)
    if best is None:
        raise Refuted("the model allows no play at all, so it has no highest score")
    rolls = _rolls(search, found, game.length)
    table = true_table() if table is None else table
    if not best == table.max() == table[index_of(rolls)]:
        top = spell(rolls_at(int(table.argmax()), game.length))
        raise Refuted(f"z3's highest is {best} at {spell(rolls)}, but the table's is {table.max()} at {top}")
    return f"{best} at {spell(rolls)}, as in the table, and {best + 1} is out of reach"


def _names(turn: int) -> dict[int, str]:
    return {roll: f"roll_{turn}_{roll}" for roll in FACES}


def _open_rolls(model: Any, seconds: float, game: Game) -> tuple[list[Any], Any]:
    rolls = [_names(turn) for turn in range(game.length)]
    text = "".join(f"(declare-const {name} Bool)" for names in rolls for name in names.values())
    for names in rolls:
        text += f"(assert {model.any_of(names.values())})(assert ((_ at-most 1) {' '.join(names.values())}))"
    return model.build_play(rolls, game.pieces), model.Search(text, seconds)


def _rolls(search: Any, found: Any, length: int) -> Rolls:
    return tuple(search.chosen(found, _names(turn)) for turn in range(length))
