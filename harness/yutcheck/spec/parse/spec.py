"""Parse a whole spec: its layout and its conditions. Check that every value is bounded."""

import ast
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from yutcheck.base.errors import UsageError
from yutcheck.spec import limits
from yutcheck.spec.expression import Constant, Expr, Total, Variable, applied, is_applied
from yutcheck.spec.groups import GRAPHS
from yutcheck.spec.linear import LinearForm, bound_on, inequalities
from yutcheck.spec.model import Condition, Spec
from yutcheck.spec.parse.chains import facts_of
from yutcheck.spec.parse.declarations import Declarations, is_declaration
from yutcheck.spec.parse.layout import LayoutParser
from yutcheck.spec.parse.symbols import STRING, Syntax
from yutcheck.spec.parse.translate import Translator
from yutcheck.spec.place import SpecPlace, error_at
from yutcheck.spec.ranges import Ranges, ranges_of

_BEFORE_A_COMMENT = re.compile(rf"(?:(?<![0-9])(?:{STRING})|[^#])*")


@lru_cache(32)
def parse_spec(text: str, name: str, where: tuple[str, ...] = ()) -> Spec:
    """Parse a spec. `name` is its file's name, for errors. Each of `where` is one more line of conditions."""
    if len(text) > limits.SPEC_BYTES:
        raise UsageError(f"{name} is larger than the limit of {limits.SPEC_BYTES // 1024} KB for a spec")
    layout_lines, condition_lines = _sections(text, name)
    where_lines = [_without_comment(SpecPlace("--where", 0, 1, each)) for each in where]
    condition_lines, where = condition_lines + where_lines, tuple(line.text for line in where_lines)
    syntaxes = [(line, Syntax(line.text.rstrip(".,;"), line)) for line in condition_lines]
    declarations = Declarations()
    for _, syntax in syntaxes:
        declarations.take(syntax)
    parser = LayoutParser(layout_lines, declarations)
    layout = parser.parse()
    stated = _conditions(syntaxes, parser)
    conditions = (*stated, *parser.implied, *_lengths(parser, stated))
    ranges = ranges_of(parser.variables, [each.expr for each in conditions])
    _require_bounds(ranges)
    return Spec(
        text, name, where, layout, tuple(parser.variables), tuple(parser.scopes.values()), conditions, ranges,
        parser.is_open_ended,
    )  # fmt: skip


def _sections(text: str, name: str) -> tuple[list[SpecPlace], list[SpecPlace]]:
    numbered = enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1)
    lines = [_without_comment(SpecPlace(name, number, 1, line)) for number, line in numbered]
    lines = [line for line in lines if line.text.strip()]
    marks = [at for at, line in enumerate(lines) if line.text.strip().lower() in ("where", "where:")]
    if not lines or marks[:1] == [0]:
        first = lines[0] if lines else SpecPlace(name, 1, 1, "")
        raise error_at(first, "a spec begins with the lines of the input, such as n")
    if len(marks) > 1:
        raise error_at(lines[marks[1]], "a spec has one where, with all its conditions below it")
    return (lines[: marks[0]], lines[marks[0] + 1 :]) if marks else (lines, [])


def _without_comment(line: SpecPlace) -> SpecPlace:
    if len(line.text) > limits.LINE_CHARACTERS:
        raise error_at(line, f"a line may have {limits.LINE_CHARACTERS:,} characters")
    match = _BEFORE_A_COMMENT.match(line.text)
    return line._replace(text=match[0].rstrip() if match else "")


def _conditions(syntaxes: Sequence[tuple[SpecPlace, Syntax]], parser: LayoutParser) -> list[Condition]:
    """Translate the lines of conditions. Lines with a graph go last, since the others say what its nodes are."""
    conditions: list[Condition] = []
    unless_stated: list[Condition] = []
    for line, syntax in sorted(syntaxes, key=lambda each: _has_a_graph(each[1])):
        translator = Translator(syntax, parser.names, nodes=partial(_nodes, conditions))
        for node in ast.walk(syntax.tree):
            if isinstance(node, ast.Call) and is_declaration(syntax, node):
                for named in node.args[:-1]:
                    translator.expr(named)
        for fact in facts_of(translator, syntax.tree):
            conditions += [Condition(each, line) for each in (fact, *_implied_by(fact))]
            if len(conditions) > limits.CONDITIONS:
                raise error_at(line, f"a spec may have {limits.CONDITIONS:,} comparisons")
        unless_stated += [Condition(each, line) for each in translator.unless_stated]
    stated = [each.factors for each in _inequalities_in_file(conditions)]
    return conditions + [
        each for each in unless_stated if next(inequalities(each.expr), LinearForm({})).factors not in stated
    ]


def _inequalities_in_file(conditions: Sequence[Condition]) -> Iterator[LinearForm]:
    return (each for condition in conditions if condition.place.line for each in inequalities(condition.expr))


def _has_a_graph(syntax: Syntax) -> bool:
    return any(isinstance(node, ast.Call) and syntax.token(node).value in GRAPHS for node in ast.walk(syntax.tree))


def _implied_by(fact: Expr) -> Iterator[Expr]:
    """Yield the bounds that `permutation` implies, so that a spec need not state them."""
    if isinstance(fact, Total) and fact.function == "permutation":
        yield from (applied("<=", 1, fact.arguments[0]), applied("<=", fact.arguments[0], fact.over.count))


def _nodes(conditions: Sequence[Condition], u: Variable, v: Variable, place: SpecPlace) -> tuple[Expr, Expr]:
    """Return a graph's first and last node, from the bounds on its endpoints. A `--where` changes neither."""
    ends: dict[bool, dict[Variable, list[Expr]]] = {True: {}, False: {}}
    for inequality in _inequalities_in_file(conditions):
        for end in (u, v):
            if (bound := bound_on(end, inequality)) and bound.expr.scope.encloses(end.scope.parent):
                ends[bound.is_low].setdefault(end, []).append(bound.expr)
    if not all(ends.values()):
        raise error_at(place, f"the nodes are not known; add a line such as 1 <= {u.name}, {v.name} <= n")

    def extreme(function: str, exprs: list[Expr]) -> Expr:
        return applied(function, *exprs) if len(exprs := list(dict.fromkeys(exprs))) > 1 else exprs[0]

    return (
        extreme("min", [extreme("max", each) for each in ends[True].values()]),
        extreme("max", [extreme("min", each) for each in ends[False].values()]),
    )


def _lengths(parser: LayoutParser, stated: Sequence[Condition]) -> Iterator[Condition]:
    """Check the words and yield their minimum lengths. Only a line's last word may have spaces, or be empty."""
    for word in parser.variables:
        is_last = word in parser.ending_a_line
        if any(not each or each.split() != [each] for each in word.words):
            raise error_at(word.place, f"each value of {word.name} has to be one word, with no space")
        if " " in word.letters and not is_last:
            raise error_at(word.place, f"{word.name} may have spaces, so it has to be the last thing on its line")
        if word.length:
            is_given = any(each.place.line and _sets_min_length(each.expr, word.length) for each in stated)
            least = 0 if is_last and is_given else 1
            yield Condition(applied("<=", least, word.length), word.place, f"{word.name} is not empty")


def _sets_min_length(fact: Expr, length: Variable) -> bool:
    """Whether a condition sets a word's minimum length, as `0 <= len(s)`, `len(s) == n` and `len(s) in (0, 2)` do."""
    if is_applied(fact, "among", "or"):
        return length in fact.terms and Constant(0) in fact.walk()
    if is_applied(fact, "==") and length in fact.parts:
        return not any(each.role == "length" and each is not length for each in fact.variables)
    return is_applied(fact, "<=") and fact.parts[1] is length and not fact.parts[0].terms


def _require_bounds(ranges: Ranges) -> None:
    """Reject a spec with an unbounded number, naming the least bounded one. Drawing reports conflicts."""
    open_sides = {
        variable: [side for side, end in (("lower", -low), ("upper", high)) if end > limits.LARGEST_NUMBER]
        for variable, (low, high) in ranges.items()
    }
    if any(open_sides.values()) and all(low <= high for low, high in ranges.values()):
        variable = max(open_sides, key=lambda each: len(open_sides[each]))
        sides, name = open_sides[variable], variable.name
        what = "bounds" if len(sides) > 1 else f"{sides[0]} bound"
        word = f', or letters({name}, "a-z") if it is a word' if len(sides) > 1 else ""
        advice = f"below where, add a line such as 1 <= {name} <= 100{word}"
        raise error_at(variable.place, f"{name} has no {what}; {advice}")
