"""The conditions of `--where` on a function's arguments. They are Python, and run as the user's own code does."""

import ast
import builtins
import operator
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from typing import Any

from yutcheck.base.errors import UsageError

# `partial(operator.lt, 3)` says that 3 is below the value. Hypothesis turns such a filter into a bound.
# Each sign has two operators: for a bound on its right, and for one on its left.
_OPERATORS = {
    ast.Lt: (operator.gt, operator.lt),
    ast.LtE: (operator.ge, operator.le),
    ast.Gt: (operator.lt, operator.gt),
    ast.GtE: (operator.le, operator.ge),
    ast.Eq: (operator.eq, operator.eq),
}


class Where:
    """The parsed `--where` conditions, which may use the function's globals. One that raises does not hold."""

    def __init__(self, conditions: Sequence[str], names: Collection[str], module: Mapping[str, Any]) -> None:
        self._names, self._module = set(names), dict(module)
        self._parts = [part for text in conditions for part in _conjuncts(self._parsed(text))]
        self.tests = [compile(ast.Expression(part), "--where", "eval") for part in self._parts]

    def holds(self, arguments: Mapping[str, Any]) -> bool:
        return all(self._holds(test, arguments) for test in self.tests)

    def mentions(self, name: str) -> bool:
        """Whether a condition needs this argument."""
        return any(name in _names_in(part) for part in self._parts)

    def filters_of(self, name: str) -> Iterator[Callable[[Any], object]]:
        """Yield a filter for each condition on this argument alone, so that fewer draws are wasted."""
        for part, test in zip(self._parts, self.tests, strict=True):
            if _names_in(part) & self._names == {name}:
                yield partial(lambda test, value: self._holds(test, {name: value}), test)

    def bounds_of(self, name: str, kind: type) -> Iterator[Callable[[Any], object]]:
        """Yield a filter for each comparison of this argument with a number that its type `kind` can hold."""
        for part in (each for each in self._parts if isinstance(each, ast.Compare)):
            for sign, sides in zip(part.ops, pairwise([part.left, *part.comparators]), strict=True):
                for (own, other), compare in zip((sides, sides[::-1]), _OPERATORS.get(type(sign), ()), strict=False):
                    if isinstance(own, ast.Name) and own.id == name and not _names_in(other):
                        with suppress(Exception):
                            if kind(bound := eval(ast.unparse(other))) == bound:
                                yield partial(compare, kind(bound))

    def _holds(self, test: Any, arguments: Mapping[str, Any]) -> bool:
        try:
            return bool(eval(test, {**self._module, **arguments}))
        except Exception:
            return False

    def _parsed(self, text: str) -> ast.expr:
        try:
            tree = ast.parse(text.strip().replace("≤", "<=").replace("≥", ">=").replace("≠", "!="), mode="eval").body
        except (SyntaxError, ValueError) as error:
            raise UsageError(f"--where {text}: it is no Python expression ({getattr(error, 'msg', error)})") from None
        if isinstance(tree, ast.Tuple):
            raise UsageError(
                f"--where {text}: in Python that is a tuple, which is always true; join the parts with `and`"
            )
        if any(
            isinstance(each, ast.BinOp) and isinstance(each.op, ast.BitXor) and not _names_in(each.left)
            for each in ast.walk(tree)
        ):
            raise UsageError(f"--where {text}: in Python ^ is no power; write **")
        if unknown := sorted(_names_in(tree) - self._names - self._module.keys() - vars(builtins).keys()):
            raise UsageError(
                f"--where {text}: {unknown[0]} is none of the arguments ({', '.join(sorted(self._names))})"
            )
        return tree


def _conjuncts(tree: ast.expr) -> list[ast.expr]:
    if isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.And):
        return [part for each in tree.values for part in _conjuncts(each)]
    return [tree]


def _names_in(tree: ast.AST) -> set[str]:
    """Return the free names of an expression."""
    names = [each for each in ast.walk(tree) if isinstance(each, ast.Name)]
    bound = {each.id for each in names if isinstance(each.ctx, ast.Store)}
    return {each.id for each in names} - bound - {each.arg for each in ast.walk(tree) if isinstance(each, ast.arg)}
