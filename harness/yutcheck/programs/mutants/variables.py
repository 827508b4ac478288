"""Which variables could stand in the place of another."""

from collections import defaultdict
from typing import NamedTuple

from tree_sitter import Node

from yutcheck.programs.mutants.syntax import (
    FUNCTIONS,
    SUBSCRIPTS,
    ancestors,
    declared_name,
    field,
    operands,
    text,
    walk,
)

_DECLARATIONS = {
    *("declaration", "parameter_declaration", "for_range_loop"),
    *("local_variable_declaration", "field_declaration", "formal_parameter", "enhanced_for_statement"),
}
_BLOCKS = {
    *("compound_statement", "block", "class_body", "field_declaration_list", "translation_unit", *FUNCTIONS),
    *("for_statement", "for_range_loop", "enhanced_for_statement", "lambda_expression"),
}
_BINDINGS = {"assignment", "for_statement", "for_in_clause"}
_PYTHON_SCOPES = {"function_definition", "module", "lambda", "generator_expression"}
_PATTERNS = {"pattern_list", "tuple_pattern", "list_pattern", "parameters", "lambda_parameters"}
_PARAMETERS = {"typed_parameter", "default_parameter", "typed_default_parameter"}
_INTEGERS = {b"int", b"long", b"long long", b"long long int", b"long int", b"ll", b"LL", b"int64_t"}


class LocalName(NamedTuple):
    """A variable's name, what it holds as far as the source says, and the bytes in which it can be used."""

    name: bytes
    kind: object
    start: int
    end: int


class Variables:
    """The variables of a source. `declaring` has the first byte of each name that declares one."""

    def __init__(self, root: Node, *, is_python: bool) -> None:
        self.declaring: set[int] = set()
        self._variables: list[LocalName] = []
        self._uses = defaultdict[bytes, list[int]](list)
        names = [each for each in walk(root) if each.type == "identifier"]
        self._containers = {text(each) for each in names if _is_used_as_a_container(each)}
        for each in names:
            self._uses[text(each)].append(each.start_byte)
        for node in walk(root):
            (self._add_bound if is_python else self._add_declared)(node)

    def alternatives(self, use: Node) -> list[bytes]:
        """Return the other variables of the same kind that are in scope, the likeliest to be confused with it first."""
        at, name = use.start_byte, text(use)
        visible = {each.name: each for each in self._variables if each.start <= at < each.end}
        if name not in visible or at in self.declaring or name in (b"self", b"cls"):
            return []
        others = [each for each in visible if visible[each].kind == visible[name].kind]
        others = [each for each in others if each not in (name, b"self", b"cls", b"_")]

        def distance(other: bytes) -> tuple[bool, int]:
            return len(other) != len(name), min(abs(each - at) for each in self._uses[other] or [0])

        return sorted(others, key=distance)

    def _add_declared(self, node: Node) -> None:
        if node.type not in _DECLARATIONS:
            return
        scope = next((each for each in (node, *ancestors(node)) if each.type in _BLOCKS), node)
        held = text(field(node, "type"))
        for declarator in node.children_by_field_name("declarator") or node.children_by_field_name("name"):
            if name := declared_name(declarator):
                bare = field(declarator, "declarator") if declarator.type == "init_declarator" else declarator
                shape = b"" if declarator.type == "variable_declarator" else text(bare)
                kind = b"int" if held in _INTEGERS else held, shape.count(b"[") + shape.startswith(b"*")
                self.declaring.add(name.start_byte)
                self._variables.append(LocalName(text(name), kind, declarator.end_byte, scope.end_byte))

    def _add_bound(self, node: Node) -> None:
        target = node if node.type.endswith("parameters") else field(node, "left") if node.type in _BINDINGS else None
        waiting = [target] if target else []
        while waiting:
            if (each := waiting.pop()).type in _PATTERNS:
                waiting += operands(each)
            elif each.type in _PARAMETERS:
                waiting += operands(each)[:1]
            elif each.type == "identifier":
                scope = next(it for it in ancestors(node) if it.type in _PYTHON_SCOPES or "comprehension" in it.type)
                start = node.end_byte if node.type == "assignment" else each.end_byte
                start = scope.start_byte if node.type == "for_in_clause" else start
                self.declaring.add(each.start_byte)
                self._variables.append(LocalName(text(each), text(each) in self._containers, start, scope.end_byte))


def _is_used_as_a_container(name: Node) -> bool:
    parent = name.parent
    if parent and parent.type == "argument_list" and parent.parent:
        return text(field(parent.parent, "function")) in (b"len", b"sum", b"sorted", b"enumerate", b"zip")
    if parent and parent.type in ("for_statement", "for_in_clause"):
        return field(parent, "right") == name
    return bool(parent and parent.type in (*SUBSCRIPTS, "attribute") and parent.children[0] == name)
