"""Suggesting a `--where` condition that may leave few enough paths for a proof."""

import collections.abc
from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_origin

from yutcheck.problems.functions.annotations import without_bounds
from yutcheck.problems.functions.domain import Domain

_LONGEST, _LONGEST_INNER, _FARTHEST = 4, 2, 100


def helpful_bound(domain: Domain, where: Sequence[str]) -> str:
    """Return a condition that bounds the lengths, since a loop over a list has no last path, or else the integers."""
    hints = {each.name: without_bounds(domain.hint_of(each)) for each in domain.parameters}
    said = " ".join(where)
    lengths = [
        each for name, hint in hints.items() for each in _lengths(name, hint) if each.partition(" <")[0] not in said
    ]
    numbers = [f"abs({name}) <= {_FARTHEST}" for name, hint in hints.items() if hint is int and name not in said]
    return " and ".join(lengths or numbers)


def _lengths(name: str, hint: Any) -> Iterator[str]:
    if _has_any_length(hint):
        yield f"len({name}) <= {_LONGEST}"
        if any(map(_has_any_length, get_args(hint)[:1])):
            yield f"all(len(each) <= {_LONGEST_INNER} for each in {name})"


def _has_any_length(hint: Any) -> bool:
    kind = get_origin(hint) or hint
    is_fixed = kind is tuple and get_args(hint) and get_args(hint)[-1] is not ...
    return (
        isinstance(kind, type)
        and issubclass(kind, collections.abc.Sized)
        and kind.__module__ in ("builtins", "collections.abc")
        and not is_fixed
    )
