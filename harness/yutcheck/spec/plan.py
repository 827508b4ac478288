"""The order in which an input's columns are filled, and the conditions on each, given the earlier ones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from yutcheck.spec.expression import Apply, Constant, Expr, Index, Item, Scope, Total, Variable, applied, replaced
from yutcheck.spec.groups import GRAPHS
from yutcheck.spec.linear import Bound, LinearForm, bound_on, inequalities, is_whole, linear_form
from yutcheck.spec.model import Spec
from yutcheck.spec.ranges import row_bounds
from yutcheck.spec.spans import span_of

# Pairing the bounds of a variable can square their number. Further guides are left out, at the cost of some retries.
_MOST_GUIDES = 400
# There are more words of this length than any input has room for.
_LONG_WORD = 64


@dataclass
class Bounds:
    """The `bounds` that the conditions put on a value, and `guides`: extra bounds that leave room for later values.

    A guide may rule out a legal input, such as one with an empty array. So only drawing uses guides, and not always.
    """

    bounds: list[Bound] = field(default_factory=list)
    guides: list[Bound] = field(default_factory=list)


@dataclass
class ColumnPlan:
    """The step that fills one column. The scopes in `new_scopes` get their rows just before it.

    Each row has to be within `limits` and pass the `filters`. The `final_checks` conditions need the complete column.
    They include its `properties`, such as `sorted` or `tree`, and the bounds on its `totals`.
    """

    variable: Variable
    range: tuple[int, int]
    new_scopes: list[Scope] = field(default_factory=list)
    limits: Bounds = field(default_factory=Bounds)
    filters: list[Apply] = field(default_factory=list)
    final_checks: list[Expr] = field(default_factory=list)
    properties: list[Total] = field(default_factory=list)
    totals: dict[Total, Bounds] = field(default_factory=dict)
    choices: tuple[int, ...] = ()

    def has(self, *properties: str) -> bool:
        return any(prop.function in properties for prop in self.properties)


@dataclass(frozen=True, eq=False)
class Plan:
    """The steps that fill an input, one for each variable.

    `bare_scopes` scopes have no variable, so the conditions that need their rows are left for `last`.
    `facts` are all the conditions, with the bounds on counts that they imply.
    """

    spec: Spec
    steps: dict[Variable, ColumnPlan]
    bare_scopes: tuple[Scope, ...]
    last: tuple[Expr, ...]
    facts: tuple[Expr, ...]


@lru_cache(32)
def plan_of(spec: Spec) -> Plan:
    """Order the variables, and give each condition to the step of the last variable that it needs."""
    facts = list(dict.fromkeys(condition.expr for condition in spec.conditions))
    facts += [each for fact in facts for each in row_bounds(fact, spec.ranges)]
    steps = {each: ColumnPlan(each, spec.ranges.get(each, (0, 0))) for each in _order(spec, facts)}
    opened: set[Scope] = set()
    for step in steps.values():
        step.new_scopes = [scope for scope in step.variable.scope.path if scope not in opened]
        opened |= {*step.new_scopes}
    bare_scopes, last = tuple(scope for scope in spec.scopes if scope not in opened), []
    for fact in facts:
        if own := _last_step(steps, fact):
            _assign(own, fact)
        else:
            last.append(fact)
    facts += list(_implied_bounds(spec, steps, facts))
    _add_guides(spec, steps, facts)
    return Plan(spec, steps, bare_scopes, tuple(last), tuple(facts))


def _order(spec: Spec, facts: Sequence[Expr]) -> list[Variable]:
    """Order the variables: outer ones first, each after its counts, and last those like the k of `k <= sum(a)`."""
    counting = {each for scope in spec.scopes for each in scope.count.variables}
    counting |= {each.length for each in spec.variables if each.length}
    edges = {each.arguments[0]: each.arguments[1] for each in facts if isinstance(each, Total) and each.nodes}
    order: dict[Variable, None] = {}

    def waits(variable: Variable) -> bool:
        own = [fact for fact in facts if variable in fact.variables]
        follows = any(isinstance(term, Total | Item) for fact in own if variable in fact.terms for term in fact.terms)
        return follows and variable not in counting and all(fact.scope.encloses(variable.scope) for fact in own)

    def visit(variable: Variable) -> None:
        needed = variable.variables | {variable.length, variable.guard and variable.guard.pick}
        for each in spec.variables:
            if each in needed and each is not variable and each not in order:
                visit(each)
        order[variable] = None
        if isinstance(other := edges.pop(variable, None), Variable):
            visit(other)

    for variable in sorted(spec.variables, key=lambda each: (waits(each), len(each.scope.path))):
        visit(variable)
    return list(order)


def _last_step(steps: dict[Variable, ColumnPlan], expr: Expr) -> ColumnPlan | None:
    """Return the first step after which the expression can be evaluated, if there is one."""
    variables, scopes = set(expr.variables), {scope for each in expr.walk() for scope in each.scope.path}
    for step in steps.values():
        variables.discard(step.variable)
        scopes.difference_update(step.new_scopes)
        if not (variables or scopes):
            return step
    return None


def _assign(step: ColumnPlan, fact: Expr) -> None:
    variable = step.variable
    if (by_row := _by_row(fact, variable)) is not fact:
        step.final_checks.append(fact)
        fact = by_row
    others = [term for term in fact.terms if term is not variable and variable in term.variables]
    neighbours = [term for term in others if isinstance(term, Item) and variable not in term.position.variables]
    if isinstance(fact, Apply) and variable in fact.terms and fact.scope is variable.scope and others == neighbours:
        sums = [] if others else list(inequalities(fact))
        bounds = [bound for each in sums if (bound := bound_on(variable, each))]
        step.limits.bounds += [bound for bound in bounds if bound.expr.terms or not _is_within(bound, step.range)]
        # A bound says all that the condition does only if that is whole, and can always be computed.
        if not bounds or any(isinstance(part, Apply) or not is_whole(part) for each in sums for part in each.factors):
            step.filters.append(fact)
        if fact.operation == "among" and fact.arguments[0] is variable and variable.kind == "number":
            options = [each.value if isinstance(each, Constant) else None for each in fact.arguments[1:]]
            whole = tuple(dict.fromkeys(each for each in options if isinstance(each, int)))
            step.choices = () if None in options else whole
        if neighbours:
            step.final_checks.append(fact)
        return
    step.final_checks.append(fact)
    if isinstance(fact, Total) and variable in fact.variables:
        step.properties.append(fact)
    for total in (each for each in others if isinstance(each, Total) and each.kind == "number" and len(others) == 1):
        for bound in filter(None, (bound_on(total, each) for each in inequalities(fact))):
            if bound.expr.scope.encloses(total.scope) and is_whole(total):
                step.totals.setdefault(total, Bounds()).bounds.append(bound)


def _is_within(bound: Bound, range: tuple[int, int]) -> bool:
    value = span_of(bound.expr, {})[0]
    return value <= range[0] if bound.is_low else value >= range[1]


def _by_row(fact: Expr, variable: Variable) -> Expr:
    """Rewrite a condition on one item as one on every row: `a[1] == 0` becomes `index != 1 or a == 0`."""
    items = [term for term in fact.terms if variable in term.variables]
    if len(items) != 1 or not isinstance(item := items[0], Item) or variable in item.position.variables:
        return fact
    if item.variable is not variable or fact.scope is not variable.scope.parent:
        return fact
    return applied("or", applied("!=", Index(variable.scope), item.position), replaced(fact, {item: variable}))


def _add_guides(spec: Spec, steps: dict[Variable, ColumnPlan], facts: Sequence[Expr]) -> None:
    """Derive the guides by Fourier-Motzkin elimination, from the last variable to the first."""
    pool = [each for fact in facts for each in inequalities(fact)]
    for step in reversed(steps.values()):
        variable = step.variable
        own = [each for each in pool if any(variable in part.variables for part in each.factors)]
        pool = [each for each in pool if each not in own]
        for total in dict.fromkeys(part for each in own for part in each.factors if isinstance(part, Total)):
            if variable in total.variables and total.kind == "number" and is_whole(total):
                limits = step.totals.setdefault(total, Bounds())
                pool += _eliminate(total, limits, own, _total_bounds(total, spec), variable)
        if variable.kind == "number":
            ends = [LinearForm({variable: 1}, -step.range[0]), LinearForm({variable: -1}, step.range[1])]
            pool += _eliminate(variable, step.limits, own, ends, variable)
        pool = _tightest(pool)[:_MOST_GUIDES]


def _eliminate(
    part: Expr, limits: Bounds, pool: Iterable[LinearForm], ends: list[LinearForm], last: Variable
) -> list[LinearForm]:
    usable = []
    for each in pool:
        bound = bound_on(part, each)
        if bound and bound.expr.scope.encloses(part.scope) and last not in bound.expr.variables:
            usable.append(each)
            is_new = bound not in limits.bounds and (bound.expr.terms or not any(_implies(end, each) for end in ends))
            if is_new:
                limits.guides.append(bound)
    lows, highs = ([each for each in _tightest([*usable, *ends]) if each.factors[part] * way > 0] for way in (1, -1))
    return [low.times(-high.factors[part]).plus(high, low.factors[part]) for low in lows for high in highs]


def _implies(one: LinearForm, other: LinearForm) -> bool:
    return one.factors == other.factors and one.constant <= other.constant


def _tightest(sums: Iterable[LinearForm]) -> list[LinearForm]:
    best: dict[frozenset[object], LinearForm] = {}
    for each in (each.in_lowest_terms() for each in sums if each.factors):
        key: frozenset[object] = frozenset(each.factors.items())
        best[key] = min(best.get(key, each), each, key=lambda one: one.constant)
    return list(best.values())


def _total_bounds(total: Total, spec: Spec) -> list[LinearForm]:
    """Return inequalities that keep a total between the least and the most that its rows can give."""
    if total.function in ("sum", "different") and total.over.parent is total.scope:
        low, high = span_of(total.arguments[0], spec.ranges) if total.function == "sum" else (0, 1)
        rows = linear_form(total.over.count)
    else:
        (low, high), rows = span_of(total, spec.ranges), LinearForm({}, 1)
    return [LinearForm({total: 1}).plus(rows, -low), LinearForm({total: -1}).plus(rows, high)]


def _implied_bounds(spec: Spec, steps: dict[Variable, ColumnPlan], facts: Sequence[Expr]) -> Iterator[Expr]:
    """Yield implied bounds: on the count of a graph or of distinct values, and on the earlier names in a sum."""
    for fact in facts:
        if isinstance(fact, Total) and fact.function in GRAPHS:
            edges, steps_between = fact.over.count, applied("-", fact.nodes[1], fact.nodes[0])
            if fact.function in ("tree", "connected"):
                yield applied("==" if fact.function == "tree" else "<=", steps_between, edges)
            if fact.function == "simple":
                yield applied("<=", applied("*", 2, edges), applied("*", steps_between, applied("+", steps_between, 1)))
            if fact.function in ("simple", "acyclic"):
                yield applied("<=", applied("min", edges, 1), steps_between)
        elif isinstance(fact, Total) and fact.function in ("distinct", "increasing"):
            yield from _room_for_distinct(fact, steps)
        elif isinstance(fact, Apply) and fact.operation in ("<", "<=") and isinstance(fact.arguments[0], Total):
            yield from _with_later_at_least(fact.arguments[0], fact.arguments[1], spec, steps)


def _room_for_distinct(total: Total, steps: dict[Variable, ColumnPlan]) -> Iterator[Expr]:
    room: Expr | None = None
    for argument in total.arguments:
        if not isinstance(argument, Variable):
            return
        width = _value_count(argument, total.scope, steps)
        room = applied("*", room, width) if room else width
    if room:
        yield applied("<=", total.over.count, room)


def _value_count(variable: Variable, outer: Scope, steps: dict[Variable, ColumnPlan]) -> Expr:
    """Estimate how many different values a variable can have in one group."""
    step = steps[variable.length or variable]
    if variable.kind == "word":
        lengths = range(min(step.range[0], _LONG_WORD), min(step.range[1], _LONG_WORD) + 1)
        return Constant(len(variable.words) or sum(len(variable.letters) ** each for each in lengths))
    bounds = [bound for bound in step.limits.bounds if bound.expr.scope.encloses(outer)]
    low = next((bound.expr for bound in bounds if bound.is_low), Constant(step.range[0]))
    high = next((bound.expr for bound in bounds if not bound.is_low), Constant(step.range[1]))
    return applied("+", applied("-", high, low), 1)


def _with_later_at_least(total: Total, limit: Expr, spec: Spec, steps: dict[Variable, ColumnPlan]) -> Iterator[Expr]:
    own = [each for each in steps if each in total.arguments[0].terms and each.scope is total.over]
    for place in range(1, len(own) if total.function == "sum" and all(each in spec.ranges for each in own) else 0):
        least: dict[Expr, Expr] = {each: Constant(spec.ranges[each][0]) for each in own[place:]}
        yield applied("<=", Total("sum", (replaced(total.arguments[0], least),), total.scope), limit)
