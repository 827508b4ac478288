"""What the names in a call mean for one version of the code."""

from __future__ import annotations

import builtins
import dataclasses
import enum
import functools
import importlib
import inspect
import sys
import types
import typing
from collections.abc import Callable, Sequence
from typing import Any

from . import operators, surroundings, trees
from .hints import globals_of, hints_of, plain_function
from .project import Project

# A module, the class or function in it, and the member of that class or "".
Name = typing.Tuple[str, str, str]  # noqa: UP006
_PURE = "abs all any bool bytes bytearray chr complex dict divmod enumerate float frozenset int iter len list max min"
_PURE += " object ord pow range repr reversed round set slice sorted str sum tuple zip Ellipsis NotImplemented"
PURE_BUILT_INS = {*_PURE.split(), *(name for name in vars(builtins) if name.endswith(("Error", "Exception")))}


class NoSuchClass(Exception):
    """A call names a class, or something else, that this version does not have."""


def classes_of(function: Any) -> dict[str, type]:
    """Return the classes that a call may build: those that the annotations lead to, and the records of its module."""
    function = plain_function(function)
    found: dict[str, type] = {}
    seen: dict[int, Any] = {}
    module = getattr(function, "__module__", "") or ""
    waiting = [
        each
        for each in globals_of(function).values()
        if inspect.isclass(each) and (_is_record(each) or each.__module__ == module)
    ]
    waiting += [each for name, each in hints_of(function).items() if name != "return"]
    while waiting:
        hint = waiting.pop()
        if id(hint) in seen:
            continue
        seen[id(hint)] = hint
        wrapped = [
            typing.get_origin(hint),
            *(getattr(hint, name, None) for name in ("__supertype__", "__value__", "__bound__")),
        ]
        waiting += [*typing.get_args(hint), *filter(None, wrapped)]
        hint = type(hint) if isinstance(hint, enum.Enum) else hint
        is_ours = inspect.isclass(hint) and hint.__module__.partition(".")[0] not in getattr(
            sys, "stdlib_module_names", ("builtins", "typing", "collections")
        )
        if (is_ours or (inspect.isclass(hint) and _is_record(hint))) and hint.__name__ not in found:
            found[hint.__name__] = hint
            if hint.__module__.partition(".")[0] in ("numpy", "pandas"):
                continue
            waiting += [*hints_of(hint).values(), *hints_of(hint.__init__).values(), *type.__subclasses__(hint)]
    return found


def _is_record(kind: type) -> bool:
    return (
        dataclasses.is_dataclass(kind)
        or (issubclass(kind, enum.Enum) and len(kind) > 0)
        or (issubclass(kind, tuple) and hasattr(kind, "_fields"))
    )


def finder(classes: dict[str, type]) -> Callable[[Any], Any]:
    """Return a look-up of classes by name, for `trees.built`."""

    def class_named(name: Any) -> type:
        if name == "SimpleNamespace":
            return types.SimpleNamespace
        if not isinstance(name, str) or name not in classes:
            raise NoSuchClass(name if isinstance(name, str) else name[1])
        return classes[name]

    return class_named


def root_and_member(subject: Any) -> tuple[Any, str]:
    """Return a method's class and its name, or any other subject with ""."""
    if type(subject).__name__ == "Member" and isinstance(subject, tuple):
        return subject[0], subject[1]
    function = subject.fget if isinstance(subject, property) else subject
    *path, name = getattr(function, "__qualname__", "").split(".")
    if inspect.isfunction(function) and path and path[0] in (space := globals_of(plain_function(function))):
        owner = functools.reduce(lambda held, part: getattr(held, part, None), path[1:], space[path[0]])
        is_static = isinstance(inspect.getattr_static(owner, name, None), staticmethod)
        if inspect.isclass(owner) and getattr(owner, name, None) is subject and not is_static:
            return owner, name
    return subject, ""


class VersionScope:
    """One version's subject, which is its `root` or a `member` of that. Any of `names` stands for it in a script."""

    def __init__(self, subject: Any, names: Sequence[Name] = (), classes: dict[str, type] | None = None) -> None:
        self.subject, (self.root, self.member) = subject, root_and_member(subject)
        self.is_class = inspect.isclass(self.root)
        self.module = getattr(subject, "space", None) or globals_of(plain_function(self.root))
        self.project = Project(self.module.get("__file__") or "/none", self.module.get("__name__", ""))
        self._modules, self._roots, self._members = ({each[at] for each in names} - {""} for at in range(3))
        self.is_renamed = len(self._roots) > 1
        # What scripts call its class and its member, which is what the first subject does.
        self.title, self._spelt_member = (names[0][1].rpartition(".")[2], names[0][2]) if names else ("", "")
        self.title = self.title or getattr(self.root, "__name__", "")
        self._classes = classes
        self._found: dict[Name, Any] = {}
        self.variables: dict[str, Any] = {}

    @property
    def classes(self) -> dict[str, type]:
        if self._classes is None:
            self._classes = classes_of(self.root)
        return self._classes

    def spelt(self, member: str) -> str:
        """Return a member as scripts spell it."""
        is_subject = self._spelt_member and member.strip(".=") == self.member
        return member.replace(self.member, self._spelt_member) if is_subject else member

    def value_of(self, name: Any) -> Any:
        """Return the value of a class's name, or of a node that is a variable, a global or code. It is for `built`."""
        if isinstance(name, str):
            return self.classes.get(name) or self._global(name, "", name)
        kind, text, items = name
        if kind == "global":
            return self._global(text, *items)
        if kind == "code" and text not in self.variables:
            space = {"__name__": "tests", **{each: trees.built(tree, self.value_of) for each, tree in items}}
            code, defined = _compiled(text)
            value = eval(code, space)
            self.variables[text] = space[defined] if defined else value
        return self.variables[text]

    def action(self, owner: Any, member: str, args: list[Any]) -> tuple[Any, bool]:
        """Return the function that does a step, given its arguments, and whether the step is one of the subject."""
        if not member and owner is self.subject:
            return owner, True
        if not member:
            wanted = operators.CONSTRUCTORS if inspect.isclass(owner) else ("__call__",)
            return owner, (self.member in wanted and self._is_own(owner)) if self.member else self.is_class
        name, is_own = member.strip(".="), self._is_own(owner)
        if is_own and name in self._members and self.member:
            member, name = member.replace(name, self.member), self.member
        is_twin = operators.TWINS.get(name) == self.member and any(map(self._is_own, args))
        is_target = ((is_own and name == self.member) or is_twin) if self.member else self.is_class
        if member in operators.TEMPLATES:
            return functools.partial(operators.function_of(member), owner), is_target
        kind = owner if inspect.isclass(owner) else type(owner)
        is_allowed = is_own or kind.__module__ in ("builtins", "tests") or self.project.defines(kind)
        if (
            not is_allowed
            or inspect.ismodule(owner)
            or not ((is_own and name == self.member) or operators.is_public(name))
        ):
            raise NoSuchClass(f"{kind.__name__}.{name}")
        if member[0] == "." or member[-1] == "=":
            return functools.partial(getattr if member[0] == "." else setattr, owner, name), is_target
        return getattr(owner, name, None) or functools.partial(_lack, owner, name), is_target

    def _is_own(self, value: Any) -> bool:
        return self.is_class and self.root in (value if inspect.isclass(value) else type(value)).__mro__

    def _global(self, shown: str, module: str, name: str) -> Any:
        if (key := (shown, module, name)) not in self._found:
            path = [name, *shown.split(".")[1:]]
            is_here = not module or module in self._modules
            roots = (root.split(".") for root in self._roots if is_here)
            try:
                if root := next((each for each in roots if each == path[: len(each)]), None):
                    value, path = self.root, path[len(root) :]
                else:
                    value, path = self._named(module, name, is_here), path[1:]
                self._found[key] = functools.reduce(getattr, path, value)
            except (ImportError, LookupError, AttributeError):
                raise NoSuchClass(shown) from None
        return self._found[key]

    def _named(self, module: str, name: str, is_here: bool) -> Any:
        if (module, name) == ("time", "sleep"):
            return surroundings.advance
        if not module and name not in self.module and (name in PURE_BUILT_INS or name == "SimpleNamespace"):
            return getattr(builtins, name, types.SimpleNamespace)
        imported = types.SimpleNamespace(**self.module) if is_here else importlib.import_module(module)
        value = getattr(imported, name) if name else imported
        # What a module of the project has imported for itself is not for a stored call to reach.
        is_foreign = inspect.ismodule(value) or (callable(value) and not self.project.defines(value))
        if name and is_foreign and (is_here or self.project.has(getattr(imported, "__file__", None))):
            return self.classes[name]
        return value


@functools.lru_cache(256)
def _compiled(text: str) -> tuple[types.CodeType, str]:
    """Compile a lambda, or a definition, whose name is returned too."""
    import ast

    name = getattr(ast.parse(text).body[0], "name", "")
    return compile(text, "<test>", "exec" if name else "eval", dont_inherit=True), name


class NoSuchMethod(AttributeError):
    """An object lacks the method that a step calls."""


def _lack(owner: Any, name: str, *_args: Any, **_kwargs: Any) -> None:
    raise NoSuchMethod(f"{type(owner).__name__} has no method {name}")
