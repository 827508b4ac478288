"""The best play of one input under any rules: what a program with a given fault would do."""

from collections.abc import Iterator

from yutcheck.problems.puzzle.game.board import FINISH
from yutcheck.problems.puzzle.game.referee import Offence
from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.rules import NO_PLAY, Blocked, Rules, Scan
from yutcheck_solvers.result import Move, Play, Solution

Position = tuple[int, ...]
# A piece, its new place (`None` if the play ends here) and the points.
Option = tuple[int, int | None, int]
# The moves so far, as nested pairs, so that plays share their beginnings.
Trail = tuple["Trail", tuple[int, int, int, int, int]] | None


def options(rules: Rules, position: Position, roll: int, turn: int) -> Iterator[Option]:
    """Yield every way to spend a roll under `rules`."""
    if turn in rules.unused_turns or turn in rules.optional_turns:
        yield 0, position[0], 0
        if turn in rules.unused_turns:
            return
    steps = rules.steps[roll - 1]
    occupied = shared = 0
    for place in position:
        shared |= occupied & 1 << place
        occupied |= 1 << place
    for piece, place in enumerate(position):
        if rules.scan is Scan.UNTIL_FINISHED and rules.cells[place] == FINISH:
            return
        if (step := steps[place]) is None:
            continue
        if not step.blockers & (occupied ^ 1 << place | shared):
            yield piece, step.target, step.points
        elif rules.scan is Scan.UNTIL_BLOCKED:
            return
        elif rules.when_blocked is Blocked.ROLL_PASSED:
            yield piece, place, 0
        elif rules.when_blocked is Blocked.PLAY_ENDS:
            yield piece, None, 0
        elif rules.when_blocked is Blocked.MOVES_UNSCORED:
            yield piece, step.target, 0


def best_play(rules: Rules, rolls: Rolls) -> Solution:
    """The best score under `rules`, and a play that reaches it."""
    opening = (0,) * rules.pieces
    reached: dict[Position, tuple[int, Position, Trail]] = {opening: (0, opening, None)}
    ended: list[tuple[int, Position, Trail]] = []
    for turn, roll in enumerate(rolls):
        later: dict[Position, tuple[int, Position, Trail]] = {}
        for score, position, trail in reached.values():
            for piece, target, points in options(rules, position, roll, turn):
                if target is None:
                    ended.append((score, position, trail))
                    continue
                after = (*position[:piece], target, *position[piece + 1 :])
                key = tuple(sorted(after)) if rules.scan is Scan.WHOLE else after
                if turn == len(rolls) - 1:
                    key = ()
                if key not in later or later[key][0] < score + points:
                    later[key] = score + points, after, (trail, (piece, roll, position[piece], target, points))
        reached = later
    if not reached and not ended:
        return Solution(None)
    score, _, trail = max([*reached.values(), *ended], key=lambda entry: entry[0])
    moves = []
    while trail:
        trail, (piece, roll, source, target, points) = trail
        moves.append(Move(piece + 1, roll, rules.cells[source], rules.cells[target], points))
    return Solution(score, tuple(reversed(moves)))


def predict(rules: Rules, rolls: Rolls) -> int:
    """Return the best score under `rules`, or `NO_PLAY`, as their table would hold it."""
    score = best_play(rules, rolls).score
    return NO_PLAY if score is None else score


def first_forbidden(rules: Rules, play: Play) -> Offence | None:
    """The first move of a legal play that `rules` do not allow, or do not score in full."""
    position = [0] * rules.pieces
    for turn, move in enumerate(play):
        who = f"piece {move.piece}"
        reason = f"it does not let {who} move from {move.source} to {move.target}"
        for piece, target, points in options(rules, tuple(position), move.roll, turn):
            if piece + 1 != move.piece or target is None:
                continue
            if rules.cells[target] == move.target:
                if points < move.points:
                    reason = f"the program gives {points}, not {move.points}, when {who} lands on {move.target}"
                    return Offence(turn + 1, reason, "misscored")
                position[piece] = target
                break
            if target != position[piece]:
                reason = f"it takes {who} from {move.source} to {rules.cells[target]}, not to {move.target}"
        else:
            return Offence(turn + 1, reason, "refused")
    return None
