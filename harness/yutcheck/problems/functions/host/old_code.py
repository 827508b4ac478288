"""Having a process that has imported the new version run the old one for a while, on the same objects."""

from __future__ import annotations
import __future__

import ast
import contextlib
import enum
import importlib.util
import inspect
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from .project import functions_in

_MISSING = object()
_NOT_OF_A_CLASS = ("__dict__", "__weakref__", "__module__", "__doc__", "__qualname__", "_abc_impl")


class OldCode:
    """The old definitions, as patches of the loaded modules and classes. Each class stays the one that it is.

    `modules` has each module's old file and the places of its statements to run. `values` are the affected class
    constants, and `roots` the folders of the old version, for the modules that only it has.
    """

    def __init__(self, modules: dict[str, Any], values: Sequence[str], roots: Sequence[str]) -> None:
        self._patches: list[tuple[Any, str, Any]] = []
        self._undo: list[tuple[Any, str, Any]] = []
        self._values, self.bases = values, dict[type, Any]()
        self.modules = {name: sys.modules[name] for name in list(sys.modules) if name in modules}
        with _importable(roots):
            for name, module in list(self.modules.items()):  # In the order in which their imports ended.
                self._run(module, *modules[name])
            for name in modules.keys() - self.modules.keys():
                with contextlib.suppress(Exception):
                    self.modules.update({} if _is_there(name, roots) else {name: importlib.import_module(name)})
        self._restore()

    @contextlib.contextmanager
    def active(self) -> Iterator[None]:
        """Have the old definitions stand within the block."""
        for patch in self._patches:
            self._apply(*patch)
        try:
            yield
        finally:
            self._restore()

    def _apply(self, holder: Any, name: str, value: Any) -> None:
        before = vars(holder).get(name, _MISSING)
        with contextlib.suppress(AttributeError, TypeError):
            setattr(holder, name, value)
            self._undo.append((holder, name, before))

    def _restore(self) -> None:
        while self._undo:
            holder, name, value = self._undo.pop()
            if value is not _MISSING:
                setattr(holder, name, value)
            # A generator that the old code returned may still need a helper that is gone.
            elif name[0] != "_" or name[-2:] == "__":
                delattr(holder, name)

    def _run(self, module: Any, file: str, places: Sequence[int]) -> None:
        body, space = ast.parse(Path(file).read_bytes()).body, vars(module)
        is_lazy = any(getattr(each, "module", "") == "__future__" for each in body)
        for place in places:
            before = dict(space)
            with contextlib.suppress(Exception):
                code = compile(
                    ast.Module([body[place]], []), file, "exec", __future__.annotations.compiler_flag * is_lazy, True
                )
                exec(code, space)
            made = {name: each for name, each in space.items() if before.get(name, _MISSING) is not each}
            for name, old in made.items():
                new = before.get(name, _MISSING)
                delattr(module, name) if new is _MISSING else setattr(module, name, new)
                is_redefined = inspect.isclass(old) and inspect.isclass(new) and old.__module__ == module.__name__
                is_kept = is_redefined and old.__name__ == name and not issubclass(old, enum.Enum)
                for patch in self._members(old, new) if is_kept else [(module, name, old)]:
                    self._patches.append(patch)
                    self._apply(*patch)

    def _members(self, old: type, new: type) -> Iterator[tuple[Any, str, Any]]:
        if old.__bases__ != new.__bases__:
            self.bases[new] = old.__bases__
        for name in (each for each in dir(old) if each not in _NOT_OF_A_CLASS):
            value = inspect.getattr_static(old, name)
            functions = [] if inspect.isclass(value) else list(functions_in(value))
            is_code = functions or (name not in vars(old) and name in vars(new))
            if (is_code or f"{old.__name__}.{name}" in self._values) and value is not inspect.getattr_static(
                new, name, None
            ):
                for function in functions if name in vars(old) else ():
                    if "__class__" in function.__code__.co_freevars:  # For `super()`.
                        function.__closure__[function.__code__.co_freevars.index("__class__")].cell_contents = new
                yield new, name, value


def _is_there(module: str, roots: Sequence[str]) -> bool:
    """Whether the new version has a module, which no test has needed then."""
    spec = importlib.util.find_spec(module) if module.rpartition(".")[0] in ("", *sys.modules) else None
    return not (spec and str(spec.origin).startswith(tuple(roots)))


@contextlib.contextmanager
def _importable(roots: Sequence[str]) -> Iterator[None]:
    """Let imports fall back on the old version within the block, and then forget the modules that they took."""
    paths = [(sys.path, root) for root in roots] + [
        (module.__path__, folder)
        for name, module in list(sys.modules.items())
        for folder in (os.path.join(root, *name.split(".")) for root in roots)  # noqa: PTH118
        if type(vars(module).get("__path__") if inspect.ismodule(module) else None) is list and os.path.isdir(folder)  # noqa: PTH112
    ]
    known = set(sys.modules)
    for path, folder in paths:
        path.append(folder)
    try:
        yield
    finally:
        for path, folder in paths:
            path.remove(folder)
        for name in sys.modules.keys() - known:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(tuple(roots)):
                package, _, last = name.rpartition(".")
                if vars(sys.modules.get(package, sys)).get(last) is sys.modules.pop(name):
                    delattr(sys.modules[package], last)
