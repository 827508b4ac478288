"""Expressions as z3's terms, and a solver that always ends."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from random import Random
from typing import Any

import z3

from yutcheck.spec.expression import Apply, Constant, Expr

# z3 counts its own work, so the same question always gets the same answer. This much is under a second. The clock
# only guards against a part of z3 that does not count.
_WORK, _MILLISECONDS = 400_000, 3000
_ROUNDS = 8
_LARGEST_EXPONENT = 8
_PLAIN = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_PLAIN |= {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}


def new_solver() -> Any:
    """With a context of its own, so that threads and earlier questions do not change its answers."""
    solver = z3.Solver(ctx=z3.Context())
    solver.set(rlimit=_WORK, timeout=_MILLISECONDS)
    return solver


def is_known(expr: Apply) -> bool:
    """Whether z3 has this operation."""
    if expr.operation == "power":
        exponent = expr.arguments[1]
        return isinstance(exponent, Constant) and exponent.value in range(1, _LARGEST_EXPONENT + 1)
    return expr.operation not in ("prime", "gcd") and all(each.kind != "word" for each in expr.arguments)


def constant(value: Any, context: Any) -> Any:
    """A number or a truth."""
    if isinstance(value, bool):
        return z3.BoolVal(value, context)
    return z3.RealVal(str(value), context) if isinstance(value, Fraction) else z3.IntVal(value, context)


def number(term: Any) -> Any:
    """A condition counts as 0 or 1."""
    return z3.If(term, 1, 0) if z3.is_bool(term) else term


def operation(expr: Apply, term_of: Callable[[Expr], Any]) -> Any:
    """One that `is_known`, on the terms of its arguments."""
    name, terms = expr.operation, list(map(term_of, expr.arguments))
    if name in ("and", "or", "not"):
        return {"and": z3.And, "or": z3.Or, "not": z3.Not}[name](*terms)
    if name == "if":
        return z3.If(*terms)
    first, *rest = map(number, terms)
    match name:
        case "among":
            return z3.Or(*(first == each for each in rest))
        case "abs":
            return z3.If(first < 0, -first, first)
        case "min" | "max":
            return reduce(lambda a, b: z3.If((a < b) == (name == "min"), a, b), rest, first)
        case "power":
            return reduce(operator.mul, [first] * rest[0].as_long())
        case "divide":
            return _real(first) / _real(rest[0])
        case "//":
            return _floor(first, rest[0])
        case "%":
            return first - rest[0] * _floor(first, rest[0])
    return _PLAIN[name](first, rest[0])


def _real(term: Any) -> Any:
    return z3.ToReal(term) if z3.is_int(term) else term


def _floor(a: Any, b: Any) -> Any:
    """z3 rounds so that the remainder is positive, and Python rounds down."""
    if z3.is_int(a) and z3.is_int(b):
        return z3.If(b > 0, a / b, (-a) / (-b))
    return z3.ToInt(_real(a) / _real(b))


def model_near(solver: Any, wishes: Sequence[Any], random: Random) -> Any:
    """A model that grants many of the wishes, or `None`. Each round gives up half of those that stand in the way."""
    granted = {z3.Bool(f"wish {place}", solver.ctx): wish for place, wish in enumerate(wishes)}
    solver.add(*(z3.Implies(*each) for each in granted.items()))
    kept = list(granted)
    for round in range(_ROUNDS + 1):
        kept = kept if round < _ROUNDS else []
        if (answer := solver.check(*kept)) == z3.sat:
            return solver.model()
        if not (in_the_way := list(solver.unsat_core()) if answer == z3.unsat else kept):
            return None
        dropped = {each.get_id() for each in random.sample(in_the_way, (len(in_the_way) + 1) // 2)}
        kept = [each for each in kept if each.get_id() not in dropped]
    return None
