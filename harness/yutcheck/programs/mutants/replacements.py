"""The kinds of edit: what may stand in the place of one node of a syntax tree."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tree_sitter import Node

from yutcheck.programs.languages.table import JAVA, PYTHON, Language
from yutcheck.programs.mutants.edit import Rank
from yutcheck.programs.mutants.syntax import (
    BINARY,
    CALLS,
    FUNCTIONS,
    NUMBERS,
    SUBSCRIPTS,
    callee_of,
    condition_of,
    field,
    operands,
    text,
)
from yutcheck.programs.mutants.variables import Variables


class Replacement(NamedTuple):
    """A text to put in the place of a node."""

    node: Node
    text: bytes
    rank: Rank


def _table(rules: str) -> dict[bytes, list[tuple[bytes, Rank]]]:
    """Read rules such as "a: b | c d | e", which have the replacements of each rank in turn."""
    found = {}
    for old, _, groups in (rule.strip().partition(": ") for rule in rules.split(";")):
        ranked = zip(groups.split(" | "), Rank, strict=False)
        found[old.encode()] = [(new.encode(), rank) for group, rank in ranked for new in group.split() if new != "."]
    return found


_OPERATORS = _table(
    """<: <= | > | >= == !=; <=: < | == | >= >; >: >= | < | <= == !=; >=: > | == | <= <; ==: . | != <= >= | < >;
    !=: . | == < > | <= >=; +: . | - | *; -: . | + | *; *: . | + | /; /: . | * | %; //: . | * | % /; %: . | . | *;
    **: . | *; &&: ||; ||: &&; and: or; or: and; &: . | ^; ^: . | &; <<: . | >>; >>: . | <<; +=: . | -= =;
    -=: . | += | =; *=: . | += | =; /=: . | *=; //=: . | *=; %=: . | =; ^=: . | +=; =: . | . | +=; ++: . | --;
    --: . | ++; in: . | not_in; is: . | is_not"""
)
_OPERATORS |= {b"|": [(b"^", Rank.PLAIN), (b"&", Rank.PLAIN)], b"|=": [(b"=", Rank.PLAIN)]}
_OPERATORS |= {b"not in": [(b"in", Rank.PLAIN)], b"is not": [(b"is", Rank.PLAIN)]}
_WORDS = _table(
    """true: false; false: true; True: False; False: True; min: max; max: min; any: all; all: any; floor: ceil;
    ceil: floor; lower_bound: upper_bound; upper_bound: lower_bound; bisect_left: bisect_right;
    bisect_right: bisect_left; min_element: max_element; max_element: min_element; front: back; back: front;
    find: . | . | rfind; indexOf: . | lastIndexOf; round: . | . | floor ceil int"""
)
_COMPARISONS = {b"<", b"<=", b">", b">=", b"==", b"!="}
_JUNCTIONS = {b"&&", b"||", b"and", b"or"}
_WITH_AN_OPERATOR = {*BINARY, "augmented_assignment", "assignment_expression", "update_expression"}
_BRANCHES = {"if_statement", "elif_clause", "conditional_expression", "ternary_expression"}
_NEEDED = {b"abs", b"fabs", b"llabs", b"sorted", b"reversed", b"min", b"max"}
_TYPES = {"sized_type_specifier", "primitive_type", "integral_type", "floating_point_type", "type_identifier"}
_LONG = {b"long long", b"long long int", b"long", b"long int", b"int64_t", b"ll", b"LL", b"unsigned long long"}
_STREAMS = {b"cin", b"cout", b"cerr"}
_ASSIGNED = {"assignment", "assignment_expression", "init_declarator", "variable_declarator", "return_statement"}
_ATOMS = {
    "identifier",
    "attribute",
    "field_expression",
    "field_access",
    "parenthesized_expression",
    *CALLS,
    *SUBSCRIPTS,
}
_SUMS = {b"+", b"-", b"*", b"/", b"//", b"%"}
_LIKELY_NAMES, _MOST_NAMES = 1, 6


class Editor:
    """Proposes the replacements at each node of one source."""

    def __init__(self, root: Node, language: Language) -> None:
        self._language, self._is_python = language, language is PYTHON
        self._variables = Variables(root, is_python=self._is_python)
        self._truths = {PYTHON: (b"True", b"False"), JAVA: (b"true", b"false")}.get(language, (b"1", b"0"))
        owner = b"Math." if language is JAVA else b""
        self._clamps = owner + b"abs(%s)", owner + b"max(0, %s)"

    def at(self, node: Node) -> Iterator[tuple[str, Replacement]]:
        """Yield the replacements of a node and of its own parts, each with the name of its kind."""
        kinds = self._operator, self._constant, self._bound, self._condition, self._call, self._name, self._statement
        for kind in (*kinds, self._type):
            yield from ((kind.__name__[1:], each) for each in kind(node))

    def _operator(self, node: Node) -> Iterator[Replacement]:
        if node.type not in _WITH_AN_OPERATOR or _is_a_stream(node):
            return
        for token in (each for each in node.children if not each.is_named):
            for new, rank in _OPERATORS.get(b" ".join(text(token).split()), ()):
                yield Replacement(token, new.replace(b"_", b" "), rank)
            if text(token) == b"%" or (text(token) == b"/" and self._is_python):
                yield Replacement(token, b"//" if self._is_python else b"/", Rank.PLAIN)
        left, right, sign = field(node, "left"), field(node, "right"), text(field(node, "operator"))
        if node.type in BINARY and left and right and sign in _JUNCTIONS | _SUMS:
            yield Replacement(node, text(left), Rank.SLIP if right.type in NUMBERS else Rank.PLAIN)
            yield Replacement(node, text(right), Rank.PLAIN if sign in _JUNCTIONS else Rank.ONLY_TO_REPAIR)
            if sign == b"*" and not self._is_python and left.type in _ATOMS:
                one = b"1L * " if self._language is JAVA else b"1LL * "
                yield Replacement(left, one + text(left), Rank.ONLY_TO_REPAIR)

    def _constant(self, node: Node) -> Iterator[Replacement]:
        if node.type in ("true", "false"):
            yield from (Replacement(node, *each) for each in _WORDS.get(text(node), ()))
        if node.type not in NUMBERS:
            return
        digits = text(node).rstrip(b"uUlL")
        suffix = text(node)[len(digits) :]
        with suppress(ValueError):
            value = float(digits.replace(b"'", b""))
            number = int(digits) if digits.lstrip(b"-").isdigit() else None
            news = [] if number is None else [(number + 1, Rank.SLIP), (number - 1, Rank.SLIP)]
            if number is not None and abs(number) > 1:
                news += [(0, Rank.ONLY_TO_REPAIR), (1, Rank.ONLY_TO_REPAIR), (number * 2, Rank.ONLY_TO_REPAIR)]
                news += [(number * 10, Rank.ONLY_TO_REPAIR), *[(number // 10, Rank.PLAIN)] * (number >= 100)]
            is_an_operand = bool(node.parent and node.parent.type in (*_WITH_AN_OPERATOR, "unary_expression"))
            for new, rank in (each for each in news if each[0] or not _is_an_offset(node)):
                is_tight = new < 0 and is_an_operand and node.parent and b"-" + text(node) in text(node.parent)
                yield Replacement(node, (b"(%d%s)" if is_tight else b"%d%s") % (new, suffix), rank)
            if number is None and value:
                yield Replacement(node, text(node) + b" / 10", Rank.PLAIN)
                yield Replacement(node, text(node) + b" * 10", Rank.ONLY_TO_REPAIR)

    def _bound(self, node: Node) -> Iterator[Replacement]:
        """Move a limit, an index or a value by one, keep it from being negative, or make it 0 or 1."""
        parts, rank = list[Node](), Rank.SLIP
        if node.type in SUBSCRIPTS:
            index = operands(node)[-1]
            parts = operands(index) if index.type in ("subscript_argument_list", "slice") else [index]
        elif node.type in CALLS:
            parts = operands(field(node, "arguments"))[:3]
            rank = rank if text(callee_of(node)) == b"range" else Rank.ONLY_TO_REPAIR
        elif node.type in BINARY and any(text(each) in _COMPARISONS for each in node.children):
            parts, rank = operands(node)[-1:], Rank.PLAIN
        elif node.type in _ASSIGNED:
            parts, rank = operands(node)[-1:], Rank.ONLY_TO_REPAIR
        for part in parts:
            is_a_sum = part.type in BINARY and text(field(part, "operator")) in _SUMS
            if (is_a_sum or part.type in _ATOMS) and part.start_byte not in self._variables.declaring:
                steps = () if _is_an_offset(field(part, "right")) else (b" + 1", b" - 1")
                yield from (Replacement(part, text(part) + step, rank) for step in steps)
                if is_a_sum or rank is Rank.ONLY_TO_REPAIR:
                    news = (*(each % text(part) for each in self._clamps), b"0", b"1")
                    yield from (Replacement(part, each, Rank.ONLY_TO_REPAIR) for each in news)

    def _condition(self, node: Node) -> Iterator[Replacement]:
        if node.type in _BRANCHES and (condition := condition_of(node)):
            yield from (Replacement(condition, each, Rank.PLAIN) for each in self._truths)
            negated = (b"not (%s)" if self._is_python else b"!(%s)") % text(condition)
            yield Replacement(condition, negated, Rank.ONLY_TO_REPAIR)
        if node.type in ("not_operator", "unary_operator", "unary_expression") and operands(node):
            yield Replacement(node, text(operands(node)[-1]), Rank.PLAIN)
        if node.type == "elif_clause":
            yield Replacement(node.children[0], b"if", Rank.PLAIN)
        if node.type == "if_statement" and not field(node, "alternative"):
            yield Replacement(node.children[0], b"while", Rank.ONLY_TO_REPAIR)

    def _call(self, node: Node) -> Iterator[Replacement]:
        if node.type in CALLS and (callee := callee_of(node)):
            yield from (Replacement(callee, *each) for each in _WORDS.get(text(callee), ()))
            arguments = operands(field(node, "arguments")) if text(callee) in _NEEDED else []
            for each in arguments if text(callee) not in (b"min", b"max") or arguments[1:] else ():
                if each.type != "keyword_argument":
                    is_plain = each.type in _ATOMS | NUMBERS
                    yield Replacement(node, text(each) if is_plain else b"(%s)" % text(each), Rank.PLAIN)

    def _name(self, node: Node) -> Iterator[Replacement]:
        parent = node.parent
        if node.type == "identifier" and parent and node != field(parent, "attribute", "field", "name", "function"):
            for place, other in enumerate(self._variables.alternatives(node)[:_MOST_NAMES]):
                yield Replacement(node, other, Rank.PLAIN if place < _LIKELY_NAMES else Rank.ONLY_TO_REPAIR)

    def _statement(self, node: Node) -> Iterator[Replacement]:
        nothing = b"pass" if self._is_python else b";"
        if node.type in ("break_statement", "continue_statement"):
            yield Replacement(node.children[0], b"continue" if node.type[0] == "b" else b"break", Rank.SLIP)
            yield Replacement(node, nothing, Rank.PLAIN)
        around = node.parent and node.parent.parent
        is_early_return = node.type == "return_statement" and around and around.type not in FUNCTIONS
        if (node.type == "expression_statement" or is_early_return) and operands(node) and not node.has_error:
            yield Replacement(node, nothing, Rank.PLAIN)

    def _type(self, node: Node) -> Iterator[Replacement]:
        if node.type not in _TYPES or (node.parent and node.parent.type in _TYPES) or self._is_python:
            return
        name = b" ".join(text(node).split())
        if name in _LONG or name == b"double":
            if not (node.parent and node.parent.type == "type_definition" and node.type == "type_identifier"):
                yield Replacement(node, b"float" if name == b"double" else b"int", Rank.PLAIN)
        elif name in (b"int", b"float") and text(_function_returning(node)) != b"main":
            wider = b"double" if name == b"float" else b"long" if self._language is JAVA else b"long long"
            yield Replacement(node, wider, Rank.ONLY_TO_REPAIR)


def _function_returning(kind: Node) -> Node | None:
    """Return the name of the function that has this type as its result."""
    declarator = field(kind.parent, "declarator") if kind.parent and kind.parent.type in FUNCTIONS else None
    return declarator and field(declarator, "declarator")


def _is_an_offset(node: Node | None) -> bool:
    """Whether a node is the number in `n + 1` or `n - 1`, where other edits would only repeat those of the number."""
    if not (node and node.type in NUMBERS and (parent := node.parent) and parent.type in BINARY):
        return False
    return node == field(parent, "right") and text(field(parent, "operator")) in (b"+", b"-")


def _is_a_stream(node: Node) -> bool:
    if text(field(node, "operator")) not in (b"<<", b">>"):
        return False
    while left := field(node, "left"):
        node = left
    return text(node).rpartition(b":")[2] in _STREAMS
