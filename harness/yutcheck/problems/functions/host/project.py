"""Telling the project's own code from its tests and from libraries."""

from __future__ import annotations

import contextlib
import inspect
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_TEST = re.compile(r"(^|/)(tests?/|test_[^/]*$|[^/]*_tests?\.py$|tests?\.py$|conftest\.py$)")
_INSTALLED = re.compile(r"(^|/)(site|dist)-packages/")
_MOST_LAYERS = 12


class Project:
    """The folder from which the module in `file` is imported as `module`."""

    def __init__(self, file: str, module: str) -> None:
        self.file = os.path.realpath(file)
        path = Path(self.file)
        self.root = str(path.parents[min(module.count(".") + (path.stem == "__init__"), len(path.parents) - 1)])
        # Beside an installed package lie the other libraries.
        self._start = f"{self.root}/{module.partition('.')[0]}" if _INSTALLED.search(self.file) else f"{self.root}/"
        self._names: dict[str, str | None] = {}

    def has(self, file: str | None) -> bool:
        """Whether the file is the project's, and no test."""
        return (name := self._name_of(file or "")) is not None and not (name and _TEST.search(name))

    def defines(self, value: Any) -> bool:
        """Whether a class or a function is the project's."""
        module = sys.modules.get(getattr(value, "__module__", None) or "")
        if self.has(getattr(module, "__file__", None)):
            return True
        return any(self.has(each.__code__.co_filename) for each in functions_in(value))

    def _name_of(self, file: str) -> str | None:
        if file not in self._names:
            real = os.path.realpath(file) if file.endswith(".py") else ""
            name = real[len(self._start) :]
            is_inside = real.startswith(self._start) and not (_INSTALLED.search(name) or is_foreign(real))
            self._names[file] = "" if real == self.file else name if is_inside else None
        return self._names[file]


def is_test(file: str) -> bool:
    """Whether a file is one of tests, or an example from a docstring."""
    return file.startswith("<doctest") or bool(_TEST.search(file) and not _INSTALLED.search(file))


def is_named_as_a_test(name: str) -> bool:
    """Whether a path from the top of a project is that of a test, or of a file among the tests."""
    return bool(_TEST.search(name))


def is_foreign(file: str) -> bool:
    """Whether a real path is in the standard library, or is one of ours."""
    return file.startswith((f"{Path(os.__file__).resolve().parent}/", f"{Path(__file__).resolve().parents[3]}/"))


def functions_in(value: Any) -> Iterator[Any]:
    """Yield the Python functions in a callable or a descriptor, the outermost first. A class gives its own methods."""
    waiting, seen = list(vars(value).values()) if inspect.isclass(value) else [value], set[int]()
    most = _MOST_LAYERS * len(waiting)
    while waiting and len(seen) < most:
        if id(each := waiting.pop(0)) in seen or inspect.isclass(each) or inspect.ismodule(each):
            continue
        seen.add(id(each))
        if inspect.isfunction(each):
            yield each
            # A decorator without `wraps` holds its function in a cell.
            for cell in each.__closure__ or ():
                with contextlib.suppress(ValueError):
                    waiting += [cell.cell_contents] * callable(cell.cell_contents)
        elif isinstance(each, property):
            waiting += filter(None, (each.fget, each.fset, each.fdel))
        elif isinstance(each, (staticmethod, classmethod)) or inspect.ismethod(each):
            waiting.append(each.__func__)
        elif type(each).__name__ in ("partial", "partialmethod"):
            waiting.append(each.func)
        if callable(each) or hasattr(type(each), "__get__"):
            held = getattr(each, "__dict__", {})
            waiting += filter(callable, [held.get("__wrapped__"), *held.values()])
