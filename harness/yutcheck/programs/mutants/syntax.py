"""Parsing a source with tree-sitter, and the few questions that all four grammars answer in their own ways."""

from collections.abc import Iterator
from importlib import import_module

import tree_sitter
from tree_sitter import Node

from yutcheck.programs.languages.table import CPP, JAVA, PYTHON, C, Language

GRAMMARS = {PYTHON: "tree_sitter_python", C: "tree_sitter_c", CPP: "tree_sitter_cpp", JAVA: "tree_sitter_java"}
FUNCTIONS = {"function_definition", "method_declaration", "constructor_declaration"}
CALLS = {"call", "call_expression", "method_invocation"}
BINARY = {"binary_operator", "boolean_operator", "comparison_operator", "binary_expression"}
NUMBERS = {"integer", "float", "number_literal", "decimal_integer_literal", "decimal_floating_point_literal"}
SUBSCRIPTS = {"subscript", "subscript_expression", "array_access"}
_BRACKETS = {"parenthesized_expression", "condition_clause"}


def parsed(content: bytes, language: Language) -> Node:
    """Return the root of a source's syntax tree."""
    grammar = tree_sitter.Language(import_module(GRAMMARS[language]).language())
    return tree_sitter.Parser(grammar).parse(content).root_node


def walk(root: Node) -> Iterator[Node]:
    """Yield a node and all below it, in the order of the source."""
    waiting = [root]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.children)


def ancestors(node: Node) -> Iterator[Node]:
    """Yield the nodes around a node, the nearest first."""
    while node.parent:
        yield (node := node.parent)


def text(node: Node | None) -> bytes:
    """Return a node's source."""
    return (node and node.text) or b""


def field(node: Node, *names: str) -> Node | None:
    """Return the child in the first of these fields that a node has."""
    return next(filter(None, map(node.child_by_field_name, names)), None)


def operands(node: Node | None) -> list[Node]:
    """Return a node's named children, without comments."""
    return [each for each in node.named_children if not each.is_extra] if node else []


def condition_of(node: Node) -> Node | None:
    """Return the condition of a branch or a loop, without the brackets that the statement requires."""
    if node.type == "conditional_expression" and not field(node, "condition"):
        return operands(node)[1]
    condition = field(node, "condition")
    return operands(condition)[-1] if condition and condition.type in _BRACKETS and operands(condition) else condition


def callee_of(call: Node) -> Node | None:
    """Return the last name of what a call calls."""
    node = field(call, "function", "name")
    while node and (inner := field(node, "attribute", "name", "field")):
        node = inner
    return node


def declared_name(node: Node | None) -> Node | None:
    """Return the name that a function or a declarator declares."""
    while node and not node.type.endswith("identifier"):
        node = field(node, "declarator", "name") or next(iter(operands(node)), None)
    return node and (field(node, "name") or node)
