"""A declarative model: say what a legal play is, and let z3 find the best one.

Pieces have no names. For each turn t there are Booleans:

    at_t_CELL   a piece stands on CELL after t moves
    out_t_K     at least K pieces have left start after t moves
    go_t_CELL   move t leaves from CELL
    gain_t_P    move t scores at least P: one rung of a ladder

The score is the sum of the true rungs, each weighted by its step up from the rung below. The solver
asks for one point more than the last model until there is none, which proves the last one best.
The model is SMT-LIB text, since building it through the Python API costs more than solving it.
"""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeVar

import z3

from yutcheck_solvers.result import GaveUp, Move, Solution

# The board as facts, each "CELL POINTS NEXT", and for a blue cell the first step of a move from it.
BOARD = """
start 0 ring-2
ring-2 2 ring-4,    ring-4 4 ring-6,    ring-6 6 ring-8,    ring-8 8 ring-10
ring-10 10 ring-12 arm-13
ring-12 12 ring-14, ring-14 14 ring-16, ring-16 16 ring-18, ring-18 18 ring-20
ring-20 20 ring-22 arm-22
ring-22 22 ring-24, ring-24 24 ring-26, ring-26 26 ring-28, ring-28 28 ring-30
ring-30 30 ring-32 arm-28
ring-32 32 ring-34, ring-34 34 ring-36, ring-36 36 ring-38, ring-38 38 ring-40
arm-13 13 arm-16,   arm-16 16 arm-19,   arm-19 19 centre-25
arm-22 22 arm-24,   arm-24 24 centre-25
arm-28 28 arm-27,   arm-27 27 arm-26,   arm-26 26 centre-25
centre-25 25 tail-30, tail-30 30 tail-35, tail-35 35 ring-40
ring-40 40 finish
finish 0 finish
"""
FACTS = {cell: rest for cell, *rest in map(str.split, BOARD.strip().replace(",", "\n").splitlines())}
WORTH = {cell: int(fact[0]) for cell, fact in FACTS.items()}

# Ten rolls take a small part of a second, so only a much longer game comes near this.
TIME_LIMIT = 60.0
Key = TypeVar("Key")


def destination(cell: str, roll: int) -> str:
    """The cell `roll` steps on. Only the first step can follow a blue arrow."""
    cell = FACTS[cell][-1]
    for _ in range(roll - 1):
        cell = FACTS[cell][1]
    return cell


def any_of(terms: Iterable[str]) -> str:
    """Their disjunction, which is false when there are none."""
    return f"(or false {' '.join(terms)})"


@dataclass(frozen=True)
class Position:
    """Terms for the cells that may be occupied, and for "at least 1, 2, ... pieces have left start"."""

    at: Mapping[str, str]
    out: Sequence[str]


def opening(pieces: int) -> Position:
    """Every piece is on start."""
    return Position({}, ["false"] * pieces)


@dataclass(frozen=True)
class Turn:
    """One move: its Booleans, the constraints on them, and the position that it leads to."""

    variables: list[str]
    constraints: list[str]
    go: dict[str, str]
    rungs: dict[str, int]
    after: Position
    can_move: str

    def text(self) -> str:
        """The turn as SMT-LIB commands."""
        declarations = (f"(declare-const {name} Bool)" for name in self.variables)
        return "".join((*declarations, *(f"(assert {term})" for term in self.constraints)))


def build_turn(t: int, before: Position, rolls: Mapping[int, str]) -> Turn:
    """Constrain move `t`. `rolls` says when each roll is the one thrown: `{3: "true"}` for a known 3."""
    holds = {"start": f"(not {before.out[-1]})", **before.at}
    go = {cell: f"go_{t}_{cell}" for cell in holds}
    ways: dict[str, list[str]] = {}
    possible = []
    for source in holds:
        for roll, thrown in rolls.items():
            target = destination(source, roll)
            ways.setdefault(target, []).append(f"(and {go[source]} {thrown})")
            possible.append(f"(and {holds[source]} {thrown} (not {before.at.get(target, 'false')}))")
    arrives = {cell: any_of(terms) for cell, terms in ways.items()}

    at = {cell: f"at_{t}_{cell}" for cell in (*before.at, *arrives) if cell != "finish"}
    out = [f"out_{t}_{count}" for count in range(1, len(before.out) + 1)]
    values = sorted({WORTH[cell] for cell in arrives} | {0})
    rungs = {f"gain_{t}_{value}": value - below for below, value in pairwise(values)}

    constraints = [any_of(go.values()), f"((_ at-most 1) {' '.join(go.values())})"]
    constraints += [f"(=> {go[cell]} {holds[cell]})" for cell in holds]
    constraints += [f"(not (and {arrives[cell]} {before.at[cell]}))" for cell in arrives if cell in before.at]
    for cell, occupied in at.items():
        stays = f"(and {before.at[cell]} (not {go[cell]}))" if cell in before.at else "false"
        constraints.append(f"(= {occupied} (or {stays} {arrives.get(cell, 'false')}))")
    for now, was, one_fewer in zip(out, before.out, ["true", *before.out], strict=False):
        constraints.append(f"(= {now} (or {was} (and {one_fewer} {go['start']})))")
    for rung, value, above in zip(rungs, values[1:], [*list(rungs)[1:], "false"], strict=False):
        exactly = (term for cell, term in arrives.items() if WORTH[cell] == value)
        constraints.append(f"(= {rung} (or {above} {any_of(exactly)}))")
    variables = [*go.values(), *at.values(), *out, *rungs]
    return Turn(variables, constraints, go, rungs, Position(at, out), any_of(possible))


def build_play(rolls: Iterable[Mapping[int, str]], pieces: int) -> list[Turn]:
    """Chain one turn for each roll, from the opening."""
    turns: list[Turn] = []
    for t, thrown in enumerate(rolls, 1):
        turns.append(build_turn(t, turns[-1].after if turns else opening(pieces), thrown))
    return turns


class Search:
    """A z3 solver with one deadline for all its calls. Its own context makes it repeatable."""

    def __init__(self, text: str, seconds: float) -> None:
        self.seconds = seconds
        self.deadline = time.monotonic() + seconds
        self.calls = 0
        self.context = z3.Context()
        self.solver = z3.SolverFor("QF_FD", ctx=self.context)
        # Trying rungs as true first starts the climb near the top. Ctrl-C is Python's to handle.
        self.solver.set(phase="always_true", ctrl_c=False)
        self.add(text)

    def add(self, text: str) -> None:
        """Take more SMT-LIB commands."""
        self.solver.from_string(text)

    def find(self, *assumed: str) -> Any:
        """A model in which the `assumed` Booleans are true, or `None` if z3 proves that there is none."""
        left = self.deadline - time.monotonic()
        self.solver.set(timeout=int(min(max(left * 1000, 1), 2**31)))
        self.calls += 1
        answer = self.solver.check(*(z3.Bool(name, self.context) for name in assumed)) if left > 0 else z3.unknown
        if answer == z3.unknown:
            raise GaveUp(f"z3 answered 'unknown' within its limit of {self.seconds:g} s")
        return self.solver.model() if answer == z3.sat else None

    def climb(self, turns: Sequence[Turn]) -> tuple[int | None, Any]:
        """The highest score and a model with it: ask for one point more until there is none."""
        rungs = {rung: step for turn in turns for rung, step in turn.rungs.items()}
        total = self.term(f"(+ 0 {' '.join(f'(ite {rung} {step} 0)' for rung, step in rungs.items())})", rungs)
        score, best = None, None
        while (model := self.find()) is not None:
            score, best = model.eval(total, model_completion=True).as_long(), model
            self.add(f"(assert ((_ pbge {score + 1} {' '.join(map(str, rungs.values()))}) {' '.join(rungs)}))")
        return score, best

    def chosen(self, model: Any, names: Mapping[Key, str]) -> Key:
        """The key whose Boolean is true in `model`, where just one is."""
        place = f"(+ 0 {' '.join(f'(ite {name} {place} 0)' for place, name in enumerate(names.values()))})"
        index: int = model.eval(self.term(place, names.values()), model_completion=True).as_long()
        return list(names)[index]

    def term(self, text: str, booleans: Iterable[str]) -> Any:
        """An integer term. One look at it costs less than a look at each of its Booleans."""
        declarations = "".join(f"(declare-const {name} Bool)" for name in booleans)
        return z3.parse_smt2_string(f"{declarations}(assert (= {text} 0))", ctx=self.context)[0].arg(0)


def solve(rolls: Sequence[int], pieces: int = 4, seconds: float = TIME_LIMIT) -> Solution:
    """The best score, once z3 has shown that one point more is out of reach."""
    turns = build_play(({roll: "true"} for roll in rolls), pieces)
    search = Search("".join(turn.text() for turn in turns), seconds)
    score, model = search.climb(turns)
    if score is None:
        return Solution(None, (), search.calls)
    cells, play = ["start"] * pieces, []
    for turn, roll in zip(turns, rolls, strict=True):
        source = search.chosen(model, turn.go)
        piece, target = cells.index(source), destination(source, roll)
        cells[piece] = target
        play.append(Move(piece + 1, roll, source, target, WORTH[target]))
    return Solution(score, tuple(play), search.calls)
