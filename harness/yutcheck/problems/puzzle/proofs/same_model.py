"""The check of one step of the z3 solver's model against the referee, from a symbolic position and roll."""

from itertools import accumulate
from typing import Any

import z3

from yutcheck.problems.puzzle.game.board import NUMBERED, POINTS, START
from yutcheck.problems.puzzle.game.referee import holds_one, landing
from yutcheck.problems.puzzle.game.rolls import FACES, STANDARD
from yutcheck.problems.puzzle.proofs.claim import Refuted
from yutcheck_solvers.result import GaveUp


def same_model(model: Any, seconds: float, pieces: int = STANDARD.pieces) -> str:
    """Prove that `build_turn` in `model`, the solver's module, allows exactly the steps that the referee does."""
    opening = model.opening(pieces)
    if opening.at or list(opening.out) != ["false"] * pieces:
        raise Refuted(f"its opening is {opening}")
    before = model.Position({cell: f"at_0_{cell}" for cell in NUMBERED}, [f"out_0_{n + 1}" for n in range(pieces)])
    turn = model.build_turn(1, before, {roll: f"roll_{roll}" for roll in FACES})
    at = {cell: z3.Bool(name) for cell, name in before.at.items()}
    out = [z3.Bool(name) for name in before.out]
    thrown = {roll: z3.Bool(f"roll_{roll}") for roll in FACES}
    inputs = {str(term): term for term in (*at.values(), *out, *thrown.values())}
    allowed = z3.And(z3.parse_smt2_string(turn.text(), decls=inputs))
    can_move = z3.And(z3.parse_smt2_string(f"(assert {turn.can_move})", decls=inputs))

    started = z3.Int("started")
    given = [started >= 0, started <= pieces, _one_of(thrown), *(term == (started > n) for n, term in enumerate(out))]
    holds, go = {START: started < pieces, **at}, {cell: z3.Bool(name) for cell, name in turn.go.items()}
    ways = [(cell, roll, landing(cell, roll)) for cell in holds for roll in FACES]

    def may(cell: str, roll: int, target: str) -> Any:
        return z3.And(holds[cell], thrown[roll], z3.Not(at[target]) if holds_one(target) else True)

    def stands_after(cell: str) -> Any:
        arrives = [z3.And(go[source], thrown[roll]) for source, roll, target in ways if target == cell]
        return z3.Or(z3.And(at[cell], z3.Not(go[cell])), *arrives) if cell in at else False

    points = z3.Sum([z3.If(z3.And(go[cell], thrown[roll]), POINTS[target], 0) for cell, roll, target in ways])
    legal = z3.And(
        _one_of(go),
        z3.Or([z3.And(go[way[0]], may(*way)) for way in ways]),
        *(z3.Bool(turn.after.at[cell]) == stands_after(cell) for cell in {**at, **turn.after.at}),
        *(z3.Bool(name) == (started + z3.If(go[START], 1, 0) > n) for n, name in enumerate(turn.after.out)),
    )
    rungs = [z3.Bool(rung) for rung in turn.rungs]
    gain = z3.Sum([z3.If(rung, step, 0) for rung, step in zip(rungs, turn.rungs.values(), strict=True)])
    ladder = [rung == (points >= top) for rung, top in zip(rungs, accumulate(turn.rungs.values()), strict=True)]

    for complaint, difference in (
        ("the model allows a step or a score that the rules forbid", [allowed, z3.Not(z3.And(legal, gain == points))]),
        ("the model forbids a legal step", [legal, *ladder, z3.Not(allowed)]),
        ("the model mistakes whether a move exists", [can_move != z3.Or([may(*way) for way in ways])]),
    ):
        if (witness := _find([*given, *difference], seconds)) is not None:
            cells = [START] * (pieces - witness.eval(started, True).as_long()) + _true(witness, at)
            move = f" from {' and '.join(_true(witness, go))}" if _true(witness, go) else ""
            roll = _true(witness, thrown)[0]
            raise Refuted(f"with pieces on {', '.join(cells) or 'finish'} and a roll of {roll}{move}, {complaint}")
    return "no step, score or dead end differs, in either direction"


def _one_of(terms: dict[Any, Any]) -> Any:
    return z3.PbEq([(term, 1) for term in terms.values()], 1)


def _true(witness: Any, terms: dict[Any, Any]) -> list[Any]:
    return [key for key, term in terms.items() if z3.is_true(witness.eval(term, True))]


def _find(terms: list[Any], seconds: float) -> Any:
    solver = z3.Solver()
    solver.set(timeout=int(min(max(seconds * 1000, 1), 2**31)), ctrl_c=False)
    answer = solver.check(z3.And(terms))
    if answer == z3.unknown:
        raise GaveUp(f"z3 answered 'unknown' within its limit of {seconds:g} s")
    return solver.model() if answer == z3.sat else None
