"""The variable that gives each array, repeat or word its length, so that the two can change together."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from yutcheck.spec.expression import Expr, Scope, Variable, is_applied
from yutcheck.spec.linear import as_multiple
from yutcheck.spec.model import Spec


class Tie(NamedTuple):
    """A link from a count to a length: `tied` has `factor * counter + offset` rows, or letters if it is a word."""

    tied: Scope | Variable
    counter: Variable
    factor: int
    offset: int


@lru_cache(32)
def ties_of(spec: Spec) -> list[Tie]:
    """Return the ties of all scopes and words. A non-linear count, such as `n * n` or `2^n`, has none."""
    counts: dict[Scope | Variable, Expr] = {
        scope: scope.count.parts[1] if is_applied(scope.count, "if") else scope.count for scope in spec.scopes
    }
    for word in spec.variables:
        if word.length:
            counts[word] = next(_equal_to(word.length, spec), word.length)
    return [Tie(tied, *multiple) for tied, count in counts.items() if (multiple := as_multiple(count))]


def _equal_to(length: Variable, spec: Spec) -> Iterator[Expr]:
    """Yield the `w` of each `len(row) == w`. If two words are equally long, the later one follows the earlier."""
    earlier = spec.variables[: spec.variables.index(length)]
    for fact in (each.expr for each in spec.conditions if is_applied(each.expr, "==") and length in each.expr.parts):
        other = fact.parts[1] if fact.parts[0] is length else fact.parts[0]
        multiple = as_multiple(other)
        if multiple and other.scope.encloses(length.scope) and multiple[0] in earlier:
            yield other
