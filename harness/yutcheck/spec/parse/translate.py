"""Translate a syntax tree into an expression. Any syntax that is not handled here is an error."""

import ast
import difflib
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, pairwise

from yutcheck.spec import limits
from yutcheck.spec.expression import (
    ROOT,
    Apply,
    Constant,
    Expr,
    Index,
    Item,
    Kind,
    Scope,
    Total,
    Variable,
    applied,
    is_applied,
    replaced,
)
from yutcheck.spec.groups import GRAPHS
from yutcheck.spec.parse.declarations import expanded_letters, without_subscript
from yutcheck.spec.parse.symbols import Syntax
from yutcheck.spec.place import SpecPlace, error_at

# A placeholder for `index`, until the rest of its condition shows which loop is meant.
UNBOUND_INDEX = Index(ROOT)

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "divide", ast.FloorDiv: "//", ast.Mod: "%"}
_ARITHMETIC |= {ast.Pow: "power"}
_COMPARISONS = {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.NotEq: "!=", ast.Gt: "<", ast.GtE: "<="}
# Each function's least and greatest number of arguments, and an example.
_CALLS = {
    "abs": (1, 1, "abs(x)"),
    "len": (1, 1, "len(s)"),
    "prime": (1, 1, "prime(p)"),
    "gcd": (2, 9, "gcd(a, b)"),
    "sum": (1, 1, "sum(n)"),
    "min": (1, 9, "min(a), or min(n, m)"),
    "max": (1, 9, "max(a), or max(n, m)"),
    "count": (2, 2, 'count(row, "S")'),
    "occurrences": (2, 2, 'occurrences(row, "#")'),
    "different": (1, 1, "different(a) <= 10"),
    "distinct": (1, 9, "distinct(a)"),
    **{name: (1, 1, f"{name}(a)") for name in ("sorted", "increasing", "permutation")},
    **{name: (2, 2, f"{name}(u, v)") for name in GRAPHS},
}
_DECLARATIONS = ("letters", "decimals")
_A_KIND = {"number": "a number", "word": "a word", "condition": "a condition"}

Nodes = Callable[[Variable, Variable, SpecPlace], tuple[Expr, Expr]]


class Translator:
    """Translates one line. `later` are the names that the layout reads further on, and `nodes` finds a graph's nodes.

    `unless_stated` collects default bounds, which apply unless another line gives the same bound.
    """

    def __init__(
        self, syntax: Syntax, names: Mapping[str, Variable], later: Sequence[str] = (), nodes: Nodes | None = None
    ) -> None:
        self.syntax, self._names, self._later, self._nodes = syntax, names, later, nodes
        self._depth = self._subscripts = 0
        self.unless_stated: list[Expr] = []

    def subscript(self, node: ast.expr) -> str:
        """Return the i or the j of `a_i` or `a[j]`, or "" if the node has none."""
        kind, name, _ = self.syntax.token(node)
        is_subscript = kind == "name" and name not in self._names and re.fullmatch(r"(.+_)?[ij]", str(name))
        return str(name)[-1] if is_subscript else ""

    def place(self, node: ast.expr) -> SpecPlace:
        return self.syntax.token(node).place

    def of_kind(self, kind: Kind, node: ast.expr) -> Expr:
        """Translate a node, and require the result to be of this kind."""
        if (expr := self.expr(node)).kind == kind:
            return expr
        advice = {"word": '; make a name a word with letters(s, "a-z")', "condition": ", such as 1 <= n <= 100"}
        length = "; len(s) is its length" if (kind, expr.kind) == ("number", "word") else advice.get(kind, "")
        raise error_at(self.place(node), f"this is {_A_KIND[expr.kind]}, and has to be {_A_KIND[kind]}{length}")

    def expr(self, node: ast.expr) -> Expr:
        """Translate a node of any kind."""
        self._depth += 1
        if self._depth > limits.EXPRESSION_DEPTH:
            raise error_at(self.place(node), f"an expression may nest {limits.EXPRESSION_DEPTH} deep")
        expr = self._translated(node)
        self._depth -= 1
        return self.checked(expr, node)

    def checked(self, expr: Expr, node: ast.expr) -> Expr:
        """Require that an operation's terms share rows, and fold arithmetic on constants."""
        if not isinstance(expr, Apply):
            return expr
        if apart := unrelated(expr.terms):
            one, other = map(_name_in, apart)
            cause = f"{one} and {other} are never read together, so they have no pairs"
            raise error_at(self.place(node), f"{cause}; compare totals, as in max({one}) <= min({other})")
        if expr.terms or expr.kind == "condition":
            return expr
        value = expr.value()
        if value is None or (not isinstance(value, str) and abs(value) > limits.LARGEST_NUMBER):
            cause = f"it divides by 0, takes a root or is above the limit of 10^{limits.DIGITS}"
            raise error_at(self.place(node), f"this cannot be computed: {cause}")
        return Constant(value)

    def compared(self, left: Expr, sign: ast.cmpop, node: ast.expr) -> Expr:
        """Translate one comparison of a chain. `node` is its right side."""
        if isinstance(sign, ast.In | ast.NotIn):
            if isinstance(node, ast.Tuple) and len(node.elts) == 2 and _unscaled(left) is not left:
                raise error_at(self.place(node), "this may be two values or an interval; write a < x < b, or use or")
            if isinstance(node, ast.Tuple) and node.elts:
                test = applied("among", left, *(self.of_kind(left.kind, each) for each in node.elts))
            elif is_applied(left, "letter") and (letters := self._constant_word(node)):
                test = applied("among", left, *map(Constant, expanded_letters(letters, self.place(node))))
            elif left.kind == "word" and not isinstance(node, ast.List) and self.expr(node).terms:
                test = applied("within", left, self.of_kind("word", node))
            else:
                raise error_at(self.place(node), "list two or more values, as in x in (0, 2, 4), or write a <= x <= b")
            return self.checked(test if isinstance(sign, ast.In) else applied("not", test), node)
        right = self.expr(node)
        if (left.kind == "word") != (right.kind == "word"):
            advice = 'len(s) is a word\'s length, and letters(s, "a-z") makes a name a word'
            raise error_at(self.place(node), f"this compares a word with a number; {advice}")
        if left.kind != right.kind:
            raise error_at(self.place(node), "this compares a condition with a number; to count values, use different")
        sides = (right, left) if isinstance(sign, ast.Gt | ast.GtE) else (left, right)
        return self.checked(applied(_COMPARISONS[type(sign)], *sides), node)

    def with_index(self, expr: Expr, node: ast.expr, scope: Scope | None = None) -> Expr:
        """Bind `index` to `scope`, or else to the expression's innermost loop."""
        if UNBOUND_INDEX not in expr.walk():
            return expr
        if (scope := scope or expr.scope) is ROOT:
            message = "index needs a name of an array or a repeat beside it, as in p <= index; a total is none"
            raise error_at(self.place(node), message)
        return replaced(expr, {UNBOUND_INDEX: Index(scope)})

    def _translated(self, node: ast.expr) -> Expr:
        match node:
            case ast.Name():
                kind, value, place = self.syntax.token(node)
                return self._named(str(value), place) if kind == "name" else Constant(value)
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                return applied(_ARITHMETIC[type(node.op)], self._number(node.left), self._number(node.right))
            case ast.UnaryOp(op=ast.Not()):
                return applied("not", self.of_kind("condition", node.operand))
            case ast.UnaryOp():
                return applied("-" if isinstance(node.op, ast.USub) else "+", 0, self._number(node.operand))
            case ast.BoolOp():
                parts = (self.of_kind("condition", each) for each in node.values)
                return applied("and" if isinstance(node.op, ast.And) else "or", *parts)
            case ast.IfExp():
                test, body = self.of_kind("condition", node.test), self.expr(node.body)
                return applied("if", test, body, self.of_kind(body.kind, node.orelse))
            case ast.Compare(ast.Tuple(lefts), [ast.Eq() | ast.NotEq() as sign], [ast.Tuple(rights)]) if (
                len(lefts) == len(rights) > 1
            ):
                pairs = (self.compared(self.expr(left), sign, right) for left, right in zip(lefts, rights, strict=True))
                return applied("and" if isinstance(sign, ast.Eq) else "or", *pairs)
            case ast.Compare():
                links = zip(node.ops, pairwise([node.left, *node.comparators]), strict=True)
                tests = [self.compared(self.expr(left), sign, right) for sign, (left, right) in links]
                return applied("and", *tests) if len(tests) > 1 else tests[0]
            case ast.Subscript(value=ast.Name()):
                return self._subscripted(node)
            case ast.Call(func=ast.Name(), keywords=[]) if self.syntax.token(node).kind == "name":
                return self._called(node)
            case ast.Tuple():
                raise error_at(self.place(node), "commas cannot stand here; join conditions with and, or with or")
        raise error_at(self.place(node), "this cannot be read; write it like 1 <= n <= 2*10^5")

    def _constant_word(self, node: ast.expr) -> str:
        expr = self.expr(node) if isinstance(node, ast.Name) else None
        return expr.value if isinstance(expr, Constant) and isinstance(expr.value, str) else ""

    def _number(self, node: ast.expr) -> Expr:
        """Translate a number. A condition counts as 0 or 1."""
        return expr if (expr := self.expr(node)).kind != "word" else self.of_kind("number", node)

    def _named(self, name: str, place: SpecPlace) -> Expr:
        spellings = {each.replace("_", ""): variable for each, variable in self._names.items()}
        if variable := self._names.get(without_subscript(name)) or spellings.get(name.replace("_", "")):
            return _scaled(variable, variable.places)
        if name == "index" or (name in ("i", "j") and self._subscripts):
            return UNBOUND_INDEX
        stem, _, subscript = name.rpartition("_")
        if (variable := self._names.get(stem)) and (subscript.isdecimal() or subscript in self._names):
            position = Constant(int(subscript)) if subscript.isdecimal() else self._names[subscript]
            return self._item(variable, position, place)
        if without_subscript(name) in self._later:
            raise error_at(place, f"{name} is used before it is read; a count may only use the values before it")
        if name in ("i", "j"):
            raise error_at(place, f"unknown name {name}; the place of a value in its array or repeat is called index")
        known = [each for each in self._names if each.lower() == name.lower()]
        known = known or difflib.get_close_matches(name, [*self._names, "index"], 1)
        names = ", ".join(self._names) or "none so far"
        raise error_at(place, f"unknown name {name}; " + (f"is it {known[0]}?" if known else f"the names are {names}"))

    def _subscripted(self, node: ast.Subscript) -> Expr:
        whole = _unscaled(self.expr(node.value))
        self._subscripts += 1
        position = self.of_kind("number", node.slice)
        self._subscripts -= 1
        if not isinstance(whole, Variable):
            raise error_at(self.place(node), "only a name of the layout takes a position")
        if isinstance(position, Constant) and not (isinstance(position.value, int) and position.value >= 1):
            message = "positions count from 1, and the last is one such as a[n] or s[len(s)]"
            raise error_at(self.place(node.slice), message)
        if any(is_applied(each, "divide") for each in position.walk()):
            raise error_at(self.place(node.slice), "a position is a whole number, so divide with //")
        if whole.kind == "word":
            if any(self.subscript(each) for each in ast.walk(node.slice) if isinstance(each, ast.Name)):
                advice = f'write {whole.name} for each word, and letters({whole.name}, "a-z") for each letter'
                raise error_at(self.place(node.slice), f"i may count words or letters here; {advice}")
            return applied("letter", whole, position)
        if position == UNBOUND_INDEX and whole.scope is not ROOT:
            return _scaled(whole, whole.places)
        return self._item(whole, position, self.place(node))

    def _item(self, variable: Variable, position: Expr, place: SpecPlace) -> Expr:
        if variable.scope is ROOT:
            raise error_at(place, f"{variable.name} has only one value, so it takes no position")
        if position == Constant(0):
            raise error_at(place, "positions count from 1")
        item = Item(variable, replaced(position, {UNBOUND_INDEX: Index(variable.scope)}))
        if not (variable.scope.parent.encloses(item.scope) and item.position.scope.encloses(item.scope)):
            raise error_at(place, f"{variable.name} is in another repeat than this position")
        return _scaled(item, variable.places)

    def _called(self, node: ast.Call) -> Expr:
        name, place = str(self.syntax.token(node).value), self.place(node)
        if name in _DECLARATIONS:
            raise error_at(place, f"{name} says what a name is, so it stands alone, as a condition of its own")
        if name not in _CALLS:
            near = difflib.get_close_matches(name.lower(), [*_CALLS, *_DECLARATIONS], 1, cutoff=0.7)
            advice = f"is it {near[0]}?" if near else f"the functions are {', '.join((*_CALLS, *_DECLARATIONS))}"
            raise error_at(place, f"unknown function {name}; {advice}")
        least, most, example = _CALLS[name]
        if not least <= len(node.args) <= most:
            raise error_at(place, f"write it like {example}")
        first = self.expr(node.args[0])
        if name == "len" or (name == "abs" and first.kind == "word"):
            word = self.of_kind("word", node.args[0])
            return word.length if isinstance(word, Variable) and word.length else applied("len", word)
        if name in ("abs", "prime", "gcd") or (name in ("min", "max") and len(node.args) > 1):
            return applied(name, *map(self._number, node.args))
        if name == "occurrences":
            return applied(name, *(self.of_kind("word", each) for each in node.args))
        if name == "count":
            is_a_value = (
                isinstance(first, Variable) and first.words and self._constant_word(node.args[1]) in ("", *first.words)
            )
            counts_letters = first.kind == "word" and not is_a_value
            counted = applied("occurrences" if counts_letters else "==", first, self.of_kind(first.kind, node.args[1]))
            return counted if first.scope is ROOT and first.kind == "word" else self._total("sum", [counted], node)
        takes_words = name in ("different", "distinct", "sorted", "increasing")
        return self._total(name, [self.expr(each) if takes_words else self._number(each) for each in node.args], node)

    def _total(self, name: str, arguments: list[Expr], node: ast.Call) -> Expr:
        together = self.with_index(self.checked(Apply("and", tuple(arguments)), node), node)
        if together.scope is ROOT:
            advice = "; for single values, write a != b" if name == "distinct" else ""
            raise error_at(self.place(node), f"{name} is over an array or a repeat, and this has one value{advice}")
        first, home = together.parts[0], together.scope.parent
        if isinstance(first, Total) and first.function == name in ("sum", "min", "max"):
            return Total(name, first.arguments, home)
        if name in GRAPHS:
            u, v = arguments
            if not (isinstance(u, Variable) and isinstance(v, Variable) and u.scope is v.scope and self._nodes):
                raise error_at(self.place(node), f"{name} takes two names of one repeat, as in {name}(u, v)")
            return Total(name, (u, v), home, self._nodes(u, v, self.place(node)))
        if name in ("permutation", "different"):
            return Total(name, together.parts, home)
        total = Total(name, tuple(map(_unscaled, together.parts)), home)
        real = total.arguments[0]
        return _scaled(total, real.places) if real != first and isinstance(real, Variable) else total


def unrelated(terms: Sequence[Expr]) -> tuple[Expr, Expr] | None:
    """Return two terms that never occur in the same row, if there are any."""
    for one, other in combinations(terms, 2):
        if not (one.scope.encloses(other.scope) or other.scope.encloses(one.scope)):
            return one, other
        guards = [each.guard for each in (one, other) if isinstance(each, Variable) and each.guard]
        on_one_line = len(guards) == 2 and guards[0].pick is guards[1].pick
        if on_one_line and not guards[0].alternatives & guards[1].alternatives:
            return one, other
    return None


def _name_in(expr: Expr) -> str:
    names = (re.sub(r"len\((.*)\)", r"\1", each.name) for each in expr.walk() if isinstance(each, Variable))
    return next(names, "index")


def _scaled(expr: Expr, places: int) -> Expr:
    return applied("divide", expr, 10**places) if places and expr.kind == "number" else expr


def _unscaled(expr: Expr) -> Expr:
    """Return the scaled integer that stores a real variable. Leave any other expression as it is."""
    first = expr.parts[0] if expr.parts else expr
    return first if isinstance(first, Variable) and first.places and expr == _scaled(first, first.places) else expr
