"""The referee and the searching solvers play one game side by side, for longer than `prove` tries every order."""

from collections import Counter

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from yutcheck.problems.puzzle.game.board import FINISH, START
from yutcheck.problems.puzzle.game.referee import legal_moves
from yutcheck.problems.puzzle.game.rolls import FACES, MAX_LENGTH, MAX_PIECES, STANDARD
from yutcheck_solvers.registry import DEFAULT_SOLVERS, SOLVERS

SEARCHERS = [name for name in DEFAULT_SOLVERS if hasattr(SOLVERS[name].code, "moves")]
GAMES = settings(max_examples=100, stateful_step_count=MAX_LENGTH, phases=[Phase.generate])


def unfinished(cells):
    return tuple(sorted(cell for cell in cells if cell != FINISH))


class Lockstep(RuleBasedStateMachine):
    """`longest` gains the most moves of one game, by number of pieces."""

    def __init__(self, names, longest):
        super().__init__()
        self.solvers, self.longest = {name: SOLVERS[name].code for name in names}, longest

    @initialize(pieces=st.sampled_from(range(1, MAX_PIECES + 1)))
    def open(self, pieces):
        self.cells, self.turns = (START,) * pieces, 0
        self.positions = {name: solver.opening(pieces) for name, solver in self.solvers.items()}

    @rule(roll=st.sampled_from(FACES), choice=st.sampled_from(range(MAX_PIECES)))
    def move(self, roll, choice):
        if not (legal := self.referee_moves(roll)):
            if not unfinished(self.cells):
                self.open(len(self.cells))
            return
        self.cells, points = legal[choice % len(legal)]
        for name in self.solvers:
            self.positions[name] = self.solver_moves(name, roll)[unfinished(self.cells), points]
        self.turns += 1
        self.longest[len(self.cells)] = max(self.longest[len(self.cells)], self.turns)

    @invariant()
    def every_roll_has_the_same_moves(self):
        for roll in FACES:
            legal = {(unfinished(cells), points) for cells, points in self.referee_moves(roll)}
            for name in self.solvers:
                assert set(self.solver_moves(name, roll)) == legal, f"{name} on {self.cells} with a roll of {roll}"

    def referee_moves(self, roll):
        return [
            ((*self.cells[: move.piece - 1], move.target, *self.cells[move.piece :]), move.points)
            for move in legal_moves(self.cells, roll)
        ]

    def solver_moves(self, name, roll):
        solver = self.solvers[name]
        moves = solver.moves(self.positions[name], roll)
        return {(tuple(sorted(solver.cells(after))), points): after for after, points in moves}


def test_the_solvers_keep_step_with_the_referee():
    longest = Counter()
    run_state_machine_as_test(lambda: Lockstep(SEARCHERS, longest), settings=GAMES)
    assert {"graph", "lanes", "dp"} <= set(SEARCHERS)
    assert set(longest) == set(range(1, MAX_PIECES + 1))
    assert all(longest[pieces] > STANDARD.length for pieces in range(2, MAX_PIECES + 1)), longest


def test_the_specimen_falls_out_of_step():
    # It stops at the first failure, so the many games only guard against another Hypothesis's draws.
    until_caught = settings(GAMES, max_examples=3000, report_multiple_bugs=False)
    with pytest.raises(AssertionError, match=r"lanes-published on .*tail-30"):
        run_state_machine_as_test(lambda: Lockstep(["lanes-published"], Counter()), settings=until_caught)
