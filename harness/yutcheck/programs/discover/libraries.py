"""Telling a folder's libraries from its programs. To drop a solution is a false pass, so any doubt keeps a file."""

import ast
import os
import re
import warnings
from collections.abc import Callable
from pathlib import Path

from yutcheck.programs.discover.source import Source
from yutcheck.programs.languages import java
from yutcheck.programs.languages.encoding import compilable, text_of
from yutcheck.programs.languages.table import CPP, JAVA, JAVASCRIPT, PYTHON, C

_MAIN = re.compile(r"\b_?[tw]?main\b")
# Without one of these words, a script has no way to answer.
_STREAMS = re.compile(r"print|std(?:in|out)|input|\bopen\b|write|console|require\s*\(\s*.fs|__name__|exec|eval")
# Only a standard header is known not to hold `main`.
_STANDARD_HEADER = re.compile(
    r"<(?:[a-z_]+|bits/stdc\+\+\.h|(?:std\w+|assert|ctype|float|inttypes|limits|math|memory|string|time)\.h)>"
)
_PASSIVE = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign, ast.Expr)


def without_libraries(sources: list[Source], left_out: Callable[[str, str], None]) -> list[Source]:
    """Return the sources that may be programs, and tell `left_out` of the others."""
    users = {
        used: source
        for source in sources
        for name, _ in source.neighbours
        if (used := os.path.abspath(source.shown(name))) != os.path.abspath(source.name)  # noqa: PTH100
    }
    programs = []
    for source in sources:
        if reason := _why_no_program(source, users.get(os.path.abspath(source.name))):  # noqa: PTH100
            left_out(source.name, reason)
        else:
            programs.append(source)
    return programs


def _why_no_program(source: Source, user: Source | None) -> str | None:
    language, encoding = source.language, source.options.encoding
    if source.obstacle or compilable(source.content, language, encoding) is None:
        return None
    texts = [source.text, *(text_of(content, language, encoding) for _, content in source.neighbours)]
    if language in (PYTHON, JAVASCRIPT):
        is_package = Path(source.name).name == "__init__.py"
        if not (user or is_package):
            return None
        if any(map(_STREAMS.search, texts)) and not (language is PYTHON and _only_defines(source)):
            return None
        return f"{user.name} imports it" if user else "it marks a package"
    if language is JAVA:
        texts = [java.code_of(source.text)]
    if any(map(_MAIN.search, texts)) or (language in (C, CPP) and _may_include_main(source, texts)):
        return None
    return "it has no `main`"


def _may_include_main(source: Source, texts: list[str]) -> bool:
    read = {Path(name).name for name, _ in source.neighbours}
    included = (name for text in texts for name in re.findall(r'#\s*include\s*(<.*?>|".*?"|\w+)', text))
    pastes = any("##" in text for text in texts)
    return pastes or not all(_STANDARD_HEADER.fullmatch(name) or Path(name[1:-1]).name in read for name in included)


def _only_defines(source: Source) -> bool:
    """Whether running the module calls nothing of its own, and nothing that reads or writes."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source.text.encode(errors="replace").decode())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return not source.neighbours and all(map(_is_passive, module.body))


def _is_passive(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef):
        return all(re.search("cache|static|class|property", ast.unparse(name)) for name in statement.decorator_list)
    if isinstance(statement, ast.ClassDef):
        return all(map(_is_passive, statement.body))
    calls = (ast.unparse(node.func) for node in ast.walk(statement) if isinstance(node, ast.Call))
    harmless = ("sys.setrecursionlimit", "float", "int", "range", "set", "dict", "list", "tuple")
    return isinstance(statement, _PASSIVE) and all(call in harmless for call in calls)
