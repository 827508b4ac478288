"""Encode expressions as z3 terms, and solve them with bounded work."""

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
    """Return a solver with its own context, so that threads and earlier queries do not change its answers."""
    solver = z3.Solver(ctx=z3.Context())
    solver.set(rlimit=_WORK, timeout=_MILLISECONDS)
    return solver


def is_supported(expr: Apply) -> bool:
    """Whether the operation can be encoded for z3."""
    if expr.operation == "power":
        exponent = expr.arguments[1]
        return isinstance(exponent, Constant) and exponent.value in range(1, _LARGEST_EXPONENT + 1)
    return expr.operation not in ("prime", "gcd") and all(each.kind != "word" for each in expr.arguments)


def constant(value: Any, context: Any) -> Any:
    """Encode a number or a boolean."""
    if isinstance(value, bool):
        return z3.BoolVal(value, context)
    return z3.RealVal(str(value), context) if isinstance(value, Fraction) else z3.IntVal(value, context)


def number(term: Any) -> Any:
    """Convert a boolean term to 0 or 1, and leave a number as it is."""
    return z3.If(term, 1, 0) if z3.is_bool(term) else term


def operation(expr: Apply, term_of: Callable[[Expr], Any]) -> Any:
    """Encode an operation that `is_supported`. `term_of` encodes its arguments."""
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
    """Encode Python's floor division. z3's own rounds so that the remainder is positive."""
    if z3.is_int(a) and z3.is_int(b):
        return z3.If(b > 0, a / b, (-a) / (-b))
    return z3.ToInt(_real(a) / _real(b))


def model_near(solver: Any, preferences: Sequence[Any], random: Random) -> Any:
    """Return a model that meets many of the `preferences`, or `None`. Each round drops half of the conflicting ones."""
    switches = {z3.Bool(f"wish {place}", solver.ctx): preference for place, preference in enumerate(preferences)}
    solver.add(*(z3.Implies(*each) for each in switches.items()))
    kept = list(switches)
    for round in range(_ROUNDS + 1):
        kept = kept if round < _ROUNDS else []
        if (answer := solver.check(*kept)) == z3.sat:
            return solver.model()
        if not (conflicting := list(solver.unsat_core()) if answer == z3.unsat else kept):
            return None
        dropped = {each.get_id() for each in random.sample(conflicting, (len(conflicting) + 1) // 2)}
        kept = [each for each in kept if each.get_id() not in dropped]
    return None
