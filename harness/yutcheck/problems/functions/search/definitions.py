"""Finding a function's definition in its file."""

import ast
import tokenize
import warnings
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef
# A function's file, and the first line of its decorators or of its `def`.
Place = tuple[str, int]


class ParsedFile(NamedTuple):
    """A file's lines, its syntax, and its functions with their qualified names by their first lines."""

    lines: list[str]
    tree: ast.Module
    functions: dict[int, tuple[str, Function]]


def parsed(file: str) -> ParsedFile:
    """Parse a file. One that is missing, or in a syntax that this Python lacks, counts as empty."""
    try:
        status = Path(file).stat()
        return _parsed(file, status.st_mtime_ns, status.st_size)
    except (OSError, SyntaxError, ValueError):
        return ParsedFile([], ast.Module([], []), {})


@lru_cache(64)
def _parsed(file: str, *_version: int) -> ParsedFile:
    with tokenize.open(file) as stream, warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text := stream.read())
    return ParsedFile(text.split("\n"), tree, dict(_functions_below(tree, "")))


def _functions_below(node: ast.AST, start: str) -> Iterator[tuple[int, tuple[str, Function]]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Function):
            yield min(each.lineno for each in (child, *child.decorator_list)), (start + child.name, child)
        if not isinstance(child, ast.expr):
            is_named = isinstance(child, Function | ast.ClassDef)
            yield from _functions_below(child, f"{start}{getattr(child, 'name', '')}." if is_named else start)


def definition_at(place: Place | None) -> Function | None:
    """Return the function that starts at a place, if its source is there."""
    return parsed(place[0]).functions.get(place[1], ("", None))[1] if place else None


def class_around(place: Place) -> ast.AST:
    """Return the class in which a function is defined, or an empty node."""
    classes = (each for each in parsed(place[0]).tree.body if isinstance(each, ast.ClassDef))
    return next((each for each in classes if each.lineno <= place[1] <= (each.end_lineno or 0)), ast.Pass())
