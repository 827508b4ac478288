"""Finding a source's *neighbours*: the headers, modules and classes beside it that it names.

They are found by reading, with no compiler, and travel with the source. A file that nothing names is never copied,
so it cannot get in the way.
"""

import os
import posixpath
import re
import sys
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.programs.discover.data_files import is_readable, quoted_paths
from yutcheck.programs.execute.records import MB
from yutcheck.programs.languages import java
from yutcheck.programs.languages.encoding import text_of
from yutcheck.programs.languages.table import CPP, JAVA, JAVASCRIPT, PYTHON, RUST, C, Language

# Each is a path from the source's folder, and the content.
Neighbours = tuple[tuple[str, bytes], ...]

# They go to workers by value. A large contest library takes a few megabytes.
MAX_NEIGHBOURS = 64 * MB

_MOST_STEPS_UP = 3

_INCLUDED = re.compile(
    r'(?:#\s*(?:include(?:_next)?|import|embed)|__has_include\s*\()\s*(?:/\*.*?\*/\s*)?"([^"\n]+)"'
    r'|#\s*define\s+\w+\s+"([^"\n]+\.(?:h|hh|hpp|inc))"'
)
_IMPORTED = re.compile(
    r"(?:^|[;:\r])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|(?:\\\r?\n|[^\r\n;#])+)"
    r"""|\b(?:__import__|import_module)\(\s*["']([\w.]+)""",
    re.MULTILINE,
)
_CHANGES_PATH = re.compile(r"\bsys\.path\b|\baddsitedir\b|\bfrom sys import\b.*\bpath\b")
_REQUIRED = re.compile(r"""\b(?:require\s*\(|from|import\s*\(?)\s*["'`](\.\.?/[^"'`\n]*)""")
_RUST_MODULE = re.compile(r"\bmod\s+(\w+)\s*;")
_RUST_FILE = re.compile(r'(?:\binclude(?:_str|_bytes)?!\s*\(|#\[path\s*=)\s*"([^"\n]+)"')


def find_neighbours(
    path: Path, content: bytes, language: Language, encoding: str | None, module: str | None
) -> Neighbours:
    """Return the files that the source names, directly or through each other, and the packages of a `module`."""
    if language not in _NAMED:
        return ()
    found: dict[str, bytes] = {}
    roots = [import_root(module, path)]
    unread = [(path.name, content), *([("", f"import {module}".encode())] if module else [])]
    while unread:
        file, content = unread.pop()
        text = text_of(content, language, encoding)
        if language is PYTHON and _CHANGES_PATH.search(text):
            roots += _import_folders(text, path.parent, file)
        for name in map(posixpath.normpath, _NAMED[language](text, file, roots)):
            # A `numpy.py` that imports numpy means the library. And to `javac`, a file is no neighbour of itself.
            itself = (language is PYTHON and name == file) or (language is JAVA and name == path.name)
            if name in found or itself or name.startswith("/") or not is_readable(path.parent / name):
                continue
            if (path.parent / name).stat().st_size + sum(map(len, found.values())) > MAX_NEIGHBOURS:
                raise UsageError(f"the files that {path} uses are larger than the limit of {MAX_NEIGHBOURS // MB} MB")
            found[name] = (path.parent / name).read_bytes()
            unread.append((name, found[name]))
    return tuple(sorted(found.items()))


def import_root(module: str | None, path: Path) -> str:
    """Return the relative path from a Python file's folder up to the one where its imports start."""
    return "../" * (module.count(".") + (path.name == "__init__.py")) if module else ""


def _beside(file: str, name: str) -> str:
    return posixpath.join(posixpath.dirname(file), name)


def _import_folders(text: str, home: Path, file: str) -> list[str]:
    """Return the folders that a script may add to `sys.path`. A copy there is only found if it really does."""
    names = ["", *(name.lstrip("/") for name in quoted_paths(text))]
    folders = (
        posixpath.normpath(_beside(file, "../" * up + name)) for up in range(_MOST_STEPS_UP + 1) for name in names
    )
    return [folder for folder in dict.fromkeys(folders) if os.path.isdir(home / folder)]  # noqa: PTH112


def _headers(text: str, file: str, roots: list[str]) -> Iterator[str]:
    return (_beside(file, included or defined) for included, defined in _INCLUDED.findall(text))


def _python_modules(text: str, file: str, roots: list[str]) -> Iterator[str]:
    for package, listed, called in _IMPORTED.findall(text):
        names = re.findall(r"[\w.]+", re.sub(r"#.*|\bas\s+\w+", "", listed or called))
        dots = len(package) - len(package.lstrip("."))
        for name in names or [""]:
            parts = [part for part in f"{package}.{name}".split(".") if part]
            # A `heapq.py` beside a solution is somebody's exercise, and the judge would not see it.
            if not dots and (not parts or parts[0] in sys.stdlib_module_names):
                continue
            bases = [_beside(file, "../" * (dots - 1))] if dots else [*roots, ""]
            if dots:
                yield posixpath.join(bases[0], "__init__.py")
            for base, length in product(bases, range(1, len(parts) + 1)):
                stem = posixpath.join(base, *parts[:length])
                yield from (f"{stem}.py", f"{stem}/__init__.py")


def _java_classes(text: str, file: str, roots: list[str]) -> Iterator[str]:
    """Yield a file name for each identifier, since any may be a class. Only those that `javac` misses are compiled."""
    code = java.code_of(text)
    package = re.search(r"\bpackage\s+([\w.$]+)\s*;", code)
    top = "../" * (package[1].count(".") + 1 if package else 0)
    dotted = re.findall(r"\bimport\s+(?:static\s+)?([\w.$]+)", code) + re.findall(r"\b(?:[a-z]\w*\.)+[A-Z]", code)
    packages = {re.sub(r"(?<![^.])[A-Z].*", "", name).replace(".", "/") for name in dotted}
    folders = {"", *(top + name for name in packages if name and not name.startswith("java/"))}
    names = set(re.findall(java.NAME, code)) - {name for name, _ in java.top_level_types(code)}
    return (_beside(file, posixpath.join(folder, f"{name}.java")) for folder in folders for name in names)


def _node_modules(text: str, file: str, roots: list[str]) -> Iterator[str]:
    endings = ("", ".js", ".json", "/index.js")
    return (_beside(file, name + ending) for name in _REQUIRED.findall(text) for ending in endings)


def _rust_modules(text: str, file: str, roots: list[str]) -> Iterator[str]:
    yield from (_beside(file, name) for name in _RUST_FILE.findall(text))
    for name in _RUST_MODULE.findall(text):
        for stem in (_beside(file, name), f"{file.removesuffix('.rs')}/{name}"):
            yield from (f"{stem}.rs", f"{stem}/mod.rs")


_NAMED: dict[Language, Callable[[str, str, list[str]], Iterator[str]]] = {
    C: _headers,
    CPP: _headers,
    JAVA: _java_classes,
    JAVASCRIPT: _node_modules,
    PYTHON: _python_modules,
    RUST: _rust_modules,
}
