"""Combining two misreadings, as in a program that has both."""

from collections.abc import Callable, Mapping
from typing import ParamSpec, TypeVar

from yutcheck.problems.puzzle.game.rules import CandidateMove, Reading, cell_points

K = TypeVar("K")
T = TypeVar("T")
P = ParamSpec("P")

_TRUE = Reading()


def combine(one: Reading, two: Reading) -> Reading:
    """The reading that has the changes of both. Where they change the same thing, the first wins."""
    return Reading(
        arrows=_entries(_TRUE.arrows, one.arrows, two.arrows),
        blue_arrows=_entries(_TRUE.blue_arrows, one.blue_arrows, two.blue_arrows),
        turns_in_passing=one.turns_in_passing + two.turns_in_passing,
        remembers_lane=one.remembers_lane or two.remembers_lane,
        lane_arrows=_entries(_TRUE.lane_arrows, one.lane_arrows, two.lane_arrows),
        extra_steps=_either(one.extra_steps, two.extra_steps),
        redirect=_either(one.redirect, two.redirect),
        finished_moves=one.finished_moves or two.finished_moves,
        refuses=_either(one.refuses, two.refuses),
        confused=one.confused + two.confused,
        no_passing=one.no_passing or two.no_passing,
        blocks_itself=one.blocks_itself or two.blocks_itself,
        overlooks=_either(one.overlooks, two.overlooks),
        points=_points(one.points, two.points),
        pieces=_changed(_TRUE.pieces, one.pieces, two.pieces),
        when_blocked=_changed(_TRUE.when_blocked, one.when_blocked, two.when_blocked),
        scan=_changed(_TRUE.scan, one.scan, two.scan),
        unused_turns=one.unused_turns + two.unused_turns,
        optional_turns=one.optional_turns + two.optional_turns,
    )


def _changed(true: T, one: T, two: T) -> T:
    return two if one == true else one


def _entries(true: Mapping[K, str], one: Mapping[K, str], two: Mapping[K, str]) -> Mapping[K, str]:
    if true in (one, two):
        return _changed(true, one, two)
    merged = {key: _changed(true.get(key), one.get(key), two.get(key)) for key in (*one, *two)}
    return {key: value for key, value in merged.items() if value}


def _either(one: Callable[P, T] | None, two: Callable[P, T] | None) -> Callable[P, T] | None:
    if one is None or two is None:
        return one or two
    return lambda *args, **named: one(*args, **named) or two(*args, **named)


def _points(one: Callable[[CandidateMove], int], two: Callable[[CandidateMove], int]) -> Callable[[CandidateMove], int]:
    if cell_points in (one, two):
        return two if one is cell_points else one
    return lambda move: _changed(cell_points(move), one(move), two(move))
