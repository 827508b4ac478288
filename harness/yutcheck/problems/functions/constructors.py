"""Replacing the constructors of the user's classes while a call is drawn, so that they only store their arguments."""

import dataclasses
import enum
import functools
import inspect
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

# By class and name, the methods that have a stand-in just now, and the other of the two.
_swapped: dict[tuple[type, str], Any] = {}


def does_more_than_store(kind: type) -> bool:
    """Whether the class's constructor runs code of the user's."""
    return any(map(_own_method, kind.__mro__))


def has_own_init(kind: type) -> bool:
    """Whether the user wrote the class's `__init__`, and not `dataclasses`."""
    method = inspect.unwrap(kind.__init__)  # type: ignore[misc]
    return inspect.isfunction(method) and method.__code__.co_filename != "<string>"


@contextmanager
def bare_constructors(classes: Iterable[type]) -> Iterator[None]:
    """Make the constructors of these classes only store their arguments, unchecked, within the block."""
    bases = {base for kind in classes for base in kind.__mro__}
    places = [(base, name) for base in bases if (name := _own_method(base)) and (base, name) not in _swapped]
    _swapped.update({place: _stand_in(*place) for place in places})
    _swap(places)
    try:
        yield
    finally:
        _swap(places)
        for place in places:
            del _swapped[place]


@contextmanager
def real_constructors() -> Iterator[None]:
    """Restore the real constructors for a block inside `bare_constructors`."""
    _swap(_swapped)
    held = dict(_swapped)
    _swapped.clear()
    try:
        yield
    finally:
        _swapped.update(held)
        _swap(held)


def _swap(places: Iterable[tuple[type, str]]) -> None:
    for kind, name in list(places):
        current = vars(kind)[name]
        setattr(kind, name, _swapped[kind, name])
        _swapped[kind, name] = current


def _own_method(kind: type) -> str | None:
    """Return the name of the constructor method to replace, if any. A library's class, as in pydantic, is spared."""
    name = "__post_init__" if dataclasses.is_dataclass(kind) and not has_own_init(kind) else "__init__"
    method = vars(kind).get(name)
    if not inspect.isfunction(method) or issubclass(kind, enum.Enum | BaseException):
        return None
    if name == "__post_init__":
        return name
    is_plain = all(base is object or base.__module__ in (kind.__module__, "abc", "typing") for base in kind.__mro__)
    takes_any = method.__code__.co_flags & (inspect.CO_VARARGS | inspect.CO_VARKEYWORDS)
    return name if is_plain and not takes_any else None


def _stand_in(kind: type, name: str) -> Any:
    @functools.wraps(method := vars(kind)[name])
    def store(self: Any, *args: Any, **kwargs: Any) -> None:
        if name == "__init__":
            given = inspect.signature(method).bind(self, *args, **kwargs)
            given.apply_defaults()
            for field, value in list(given.arguments.items())[1:]:
                for attribute in (field, f"_{field}"):  # A property may stand in the way, and `__hash__` need either.
                    with suppress(AttributeError):
                        (vars(self).__setitem__ if hasattr(self, "__dict__") else self.__setattr__)(attribute, value)

    return store
