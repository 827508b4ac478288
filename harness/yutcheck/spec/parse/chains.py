"""Split a line of conditions into single facts. `1 <= u, v <= n` gives four."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, product

from yutcheck.spec.expression import Apply, Constant, Expr, applied, is_applied
from yutcheck.spec.linear import inequalities
from yutcheck.spec.parse.declarations import is_declaration
from yutcheck.spec.parse.translate import UNBOUND_INDEX, Translator, unrelated
from yutcheck.spec.place import error_at

_RISING, _FALLING = (ast.Lt, ast.LtE), (ast.Gt, ast.GtE)
_AMBIGUOUS = "this comma can be read in two ways; give each condition a line of its own"


@dataclass
class _Chain:
    """A chained comparison: lists of values, with a sign between each two."""

    lists: list[list[ast.expr]] = field(default_factory=list)
    signs: list[ast.cmpop] = field(default_factory=list)


def facts_of(translator: Translator, node: ast.expr) -> Iterator[Expr]:
    """Yield the facts that a line states."""
    for part in _parts(translator, node):
        if isinstance(part, _Chain):
            yield from _of_chain(translator, part)
        elif isinstance(part, ast.Tuple):
            yield from facts_of(translator, part)
        elif not is_declaration(translator.syntax, part):
            _require_one_subscript(translator, part)
            yield translator.with_index(translator.of_kind("condition", part), part)


def _parts(translator: Translator, node: ast.expr) -> list[_Chain | ast.expr]:
    parts: list[_Chain | ast.expr] = []
    elements = node.elts if isinstance(node, ast.Tuple) and node.elts else [node]
    for element in elements:
        if len(elements) > 1 and isinstance(element, ast.BoolOp) and isinstance(element.op, ast.Or):
            raise error_at(translator.place(element), "beside or, a comma can be read in two ways; write and")
        for place, each in enumerate(_conjuncts(element)):
            last = parts[-1] if parts and not place else None
            is_a_chain = isinstance(each, ast.Compare) and not isinstance(each.left, ast.Tuple)
            if not is_a_chain and (len(elements) == 1 or _is_condition(translator, each)):
                parts.append(each)
                continue
            operands = [each.left, *each.comparators] if isinstance(each, ast.Compare) else [each]
            chain = _Chain([[operand] for operand in operands], list(getattr(each, "ops", ())))
            if isinstance(last, _Chain) and _continues(translator, last, chain):
                last.lists[-1:] = [last.lists[-1] + chain.lists[0], *chain.lists[1:]]
                last.signs += chain.signs
            else:
                parts.append(chain)
    return parts


def _conjuncts(node: ast.expr) -> list[ast.expr]:
    if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.And):
        return [each for part in node.values for each in _conjuncts(part)]
    return [node]


def _is_condition(translator: Translator, node: ast.expr) -> bool:
    stands_alone = isinstance(node, ast.Tuple) or is_declaration(translator.syntax, node)
    return stands_alone or translator.expr(node).kind == "condition"


def _continues(translator: Translator, left: _Chain, right: _Chain) -> bool:
    """Whether the comma between two chains separates values of one list, and not two conditions."""
    if not left.signs:
        return True
    if isinstance(left.signs[-1], ast.In | ast.NotIn):
        return False
    before, after = translator.expr(left.lists[-1][-1]), translator.expr(right.lists[0][0])
    if isinstance(before, Constant) or isinstance(after, Constant):
        return False
    if not right.signs:
        return len(left.signs) == 1
    if not any(isinstance(left.signs[-1], way) and isinstance(right.signs[0], way) for way in (_RISING, _FALLING)):
        return False
    if after in (translator.expr(each) for values in left.lists for each in values):
        return False
    start = translator.expr(left.lists[-2][0])
    is_a_limit = is_applied(start, "-") or not start.terms or len(start.scope.path) < len(before.scope.path)
    if len(left.signs) == 1 and (is_a_limit or len(left.lists[-1]) > 1):
        return True
    raise error_at(translator.place(right.lists[0][0]), _AMBIGUOUS)


def _of_chain(translator: Translator, chain: _Chain) -> Iterator[Expr]:
    if not chain.signs:
        translator.of_kind("condition", chain.lists[0][0])
    for sign, lefts, rights in zip(chain.signs, chain.lists, chain.lists[1:], strict=False):
        for left, right in product(lefts, rights):
            _require_one_subscript(translator, left, right)
            fact = translator.with_index(translator.compared(translator.expr(left), sign, right), right)
            if fact.terms and any(not each.factors and each.constant >= 0 for each in inequalities(fact)):
                message = "both sides have the same values, so this says nothing; the value after a is a[index + 1]"
                raise error_at(translator.place(right), message)
            yield from _without_abs(fact)
    if any(all(isinstance(sign, (*way, ast.Eq)) for sign in chain.signs) for way in (_RISING, _FALLING)):
        yield from _across(translator, chain)


def _across(translator: Translator, chain: _Chain) -> Iterator[Expr]:
    """Yield what a chain implies for values that are not neighbours in it.

    `1 <= a <= n` says nothing of n where there is no a. `1 <= a <= n <= 100` is meant to bound n on both sides,
    unless another line does.
    """
    lists = [list(map(translator.expr, nodes)) for nodes in chain.lists]
    for first, last in combinations(range(len(lists)), 2):
        signs, between = chain.signs[first:last], [each for values in lists[first + 1 : last] for each in values]
        for pair in product(lists[first], lists[last]) if between else ():
            is_strict = any(isinstance(sign, ast.Lt | ast.Gt) for sign in signs)
            falls = any(isinstance(sign, _FALLING) for sign in chain.signs)
            fact = applied("<" if is_strict else "<=", *(pair[::-1] if falls else pair))
            follows = all(each.scope.encloses(fact.scope) and not each.may_be_absent for each in between)
            is_meant = (not pair[0].terms and last < len(lists) - 1) or (not pair[1].terms and first > 0)
            if fact.terms and UNBOUND_INDEX not in fact.walk() and not unrelated(fact.terms):
                if follows:
                    yield fact
                elif is_meant:
                    translator.unless_stated.append(fact)


def _require_one_subscript(translator: Translator, *nodes: ast.expr) -> None:
    """Reject `a_i + a_j`, which is about every pair but would be read as `a + a`."""
    names = [each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)]
    if len({translator.subscript(each) for each in names} - {""}) > 1:
        advice = "say it with distinct, sorted, min or max, or leave it to a --validator"
        raise error_at(translator.place(nodes[0]), f"a condition cannot be over all pairs of i and j; {advice}")


def _without_abs(fact: Expr) -> list[Expr]:
    """Rewrite `abs(x) <= c` as two bounds."""
    if isinstance(fact, Apply) and fact.operation in ("<", "<=") and is_applied(fact.arguments[0], "abs"):
        (inner,), limit = fact.arguments[0].parts, fact.arguments[1]
        return [applied(fact.operation, inner, limit), applied(fact.operation, applied("-", 0, limit), inner)]
    return [fact]
