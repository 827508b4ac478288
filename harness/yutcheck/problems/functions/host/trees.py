"""Python values as trees that need no class of the user's, so that they can be stored, edited and compared anywhere.

A *leaf* is a value of one of a few types of the standard library. Any other value is a *node*: a tuple of its kind, a
name, and a list of its items. The items of a dict and of a record are pairs, each a list of two trees.
"""

from __future__ import annotations

import collections
import collections.abc
import dataclasses
import enum
import sys
from collections.abc import Callable
from typing import Any

Tree = Any
ITERATOR_ITEMS = 10_000
# How an iterator ended, where that was not at its end or by an exception.
CUT = "cut"
PLAIN: tuple[Any, ...] = (bool, int, float, complex, str, bytes)
LEAF_MODULES = ("datetime", "decimal", "fractions", "uuid", "pathlib", "ipaddress")
_CONTAINERS: dict[str, Any] = {
    "list": list,
    "tuple": tuple,
    "frozenset": frozenset,
    "set": set,
    "deque": collections.deque,
    "bytearray": bytearray,
}
_DICTS: dict[str, Any] = {
    "": dict,
    "OrderedDict": collections.OrderedDict,
    "Counter": collections.Counter,
    "defaultdict": lambda items: collections.defaultdict(None, items),
}
# Each level takes several of Python's 1,000 frames, to walk it, to send it and to compare it.
_DEEPEST = 100
# Their classes keep nothing in attributes that a caller would set or pass to a constructor.
_NO_ATTRIBUTES = ("builtins", "collections", "types", "crosshair")
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8
_SET_VIEWS: Any = (collections.abc.KeysView, collections.abc.ItemsView)
_VIEWS: Any = (collections.abc.Iterator, collections.abc.ValuesView)


def opaque(what: str) -> Tree:
    """Return the placeholder node for a value that cannot be compared."""
    return "opaque", what, []


def tree_of(value: Any, *, to_build: bool = False) -> Tree:
    """Convert a value to a tree, using up iterators. With `to_build`, a record has only its constructor's arguments."""
    return _Walk(to_build, any_object=to_build).tree(value)


def state_of(value: Any) -> Tree:
    """Return an argument's tree after a call. Both functions got it built alike, so any object's attributes count."""
    return _Walk(to_build=False, any_object=True).tree(value)


def raised(error: BaseException) -> Tree:
    """Return an exception's tree: its type and the attributes that can be compared, but not its message."""
    fields = [[name, tree_of(value)] for name, value in sorted(_attributes(error).items()) if name[:2] != "__"]
    if isinstance(error, SystemExit):
        fields.append(["code", error.code if isinstance(error.code, int) else int(error.code is not None)])
    if type(error) is OSError and error.errno is not None:  # Its subclasses say that by their names.
        fields.append(["errno", tree_of(error.errno)])
    return "error", _title(type(error)), [field for field in fields if first_opaque(field[1]) is None]


def _title(kind: type) -> str:
    """Return a class's name with the classes around it, since `Order.Status` is not `Payment.Status`."""
    return kind.__qualname__.rpartition("<locals>.")[2]


def first_opaque(tree: Tree) -> str | None:
    """Describe the first part of a tree that cannot be compared, if any."""
    return next((node[1] for node in nodes_of(tree) if node[0] == "opaque"), None)


def nodes_of(tree: Tree) -> collections.abc.Iterator[Tree]:
    """Yield every node of a tree, but no leaves."""
    if isinstance(tree, tuple):
        yield tree
    for item in tree[2] if isinstance(tree, tuple) else tree if isinstance(tree, list) else ():
        if isinstance(item, (tuple, list)):
            yield from nodes_of(item)


class _Walk:
    def __init__(self, to_build: bool, any_object: bool) -> None:
        self._to_build, self._any_object = to_build, any_object
        self._above: set[int] = set()

    def tree(self, value: Any) -> Tree:
        kind = type(value)
        if value is None or kind in PLAIN or (kind.__module__.partition(".")[0] in LEAF_MODULES):
            return value
        if id(value) in self._above:
            return opaque(f"a {kind.__name__} that holds itself")
        if len(self._above) >= _DEEPEST:
            return opaque(f"a value that is nested more than {_DEEPEST} deep")
        self._above.add(id(value))
        try:
            return self._node(value, kind)
        finally:
            self._above.discard(id(value))

    def _node(self, value: Any, kind: type) -> Tree:
        title = kind.__name__ if self._to_build else _title(kind)
        if isinstance(value, enum.Enum):
            # One that is also a number or a text is equal to that.
            plain = [self.tree(value.value)] if isinstance(value, PLAIN) and not self._to_build else []
            return "enum", title, [value.value if isinstance(value, enum.Flag) else value.name, *plain]
        if isinstance(value, BaseException):
            return raised(value)
        if dataclasses.is_dataclass(kind):
            names = [
                each.name
                for each in dataclasses.fields(kind)
                if (each.init if self._to_build else each.compare or self._any_object)
            ]
            names += [name for name in self._public(value) if name not in names and self._any_object]
            return "record", title, [[name, self.tree(getattr(value, name, None))] for name in names]
        if node := self._container(value, kind):
            own = self._public(value) if kind.__module__.partition(".")[0] not in _NO_ATTRIBUTES else {}
            fields = [[name, self.tree(each)] for name, each in own.items()]
            return ("record", title, [["(items)", node], *fields]) if fields else node
        if isinstance(value, range):
            return "range", "", [value.start, value.stop, value.step]
        if isinstance(value, _VIEWS):
            return self._iterated(iter(value))
        return self._of_another_library(value, kind, title)

    def _public(self, value: Any) -> dict[str, Any]:
        return {} if self._to_build else {name: each for name, each in _attributes(value).items() if name[0] != "_"}

    def _container(self, value: Any, kind: type) -> Tree:
        """Return a container's node, or `None`. A named tuple's name is followed by its fields, unless `to_build`."""
        is_standard = kind.__module__ in ("builtins", "collections", "types")
        if isinstance(value, dict) or (is_standard and isinstance(value, collections.abc.Mapping)):
            name = kind.__name__ if is_standard and kind.__name__ in _DICTS else ""
            return "dict", name, [[self.tree(key), self.tree(item)] for key, item in value.items()]
        for name, container in _CONTAINERS.items():
            if isinstance(value, container) or (name == "set" and isinstance(value, _SET_VIEWS)):
                fields = getattr(kind, "_fields", None)
                title = "" if fields is None else " ".join([kind.__name__, *(() if self._to_build else fields)])
                return name, title, [self.tree(each) for each in value]
        return None

    def _iterated(self, iterator: collections.abc.Iterator[Any]) -> Tree:
        """Return an iterator's node. An item counts as yielded and as it is at the end, since a caller may keep it."""
        given: list[Any] = []
        items: list[Tree] = []
        last = []
        try:
            while len(items) <= ITERATOR_ITEMS:
                given.append(next(iterator))
                items.append(self.tree(given[-1]))
        except StopIteration as stop:
            last = [] if stop.value is None else [("error", "StopIteration", [["value", self.tree(stop.value)]])]
        except (RecursionError, MemoryError):
            raise
        except Exception as error:
            last = [raised(error)]
        for place, tree in enumerate(items):
            can_be_walked_again = isinstance(tree, tuple) and all(node[0] != "iterator" for node in nodes_of(tree))
            if can_be_walked_again and has_changed(tree, later := self.tree(given[place])):
                items[place] = "record", "yielded", [["at_first", tree], ["at_the_end", later]]
        return "iterator", CUT if len(items) > ITERATOR_ITEMS else "", items[:ITERATOR_ITEMS] + last

    def _of_another_library(self, value: Any, kind: type, title: str) -> Tree:
        numpy = sys.modules.get("numpy")
        if numpy and kind in (numpy.ndarray, numpy.matrix) and _has_python_type(value.dtype, "biufcUSO"):
            return "array", str(value.dtype), [self.tree(value.shape), self.tree(value.ravel().tolist())]
        if numpy and isinstance(value, numpy.generic) and _has_python_type(value.dtype, "biufcUS"):
            return value.item()
        for plain in PLAIN[1:]:
            if isinstance(value, plain) and not _attributes(value):
                return plain.__str__(value) if plain is str else plain(value)
        # What a class in C holds is not among its attributes.
        is_python = all(base is object or base.__module__ == "typing" or _is_in_python(base) for base in kind.__mro__)
        is_python = is_python and not (self._to_build and kind.__module__.partition(".")[0] in _NO_ATTRIBUTES)
        if not is_python or not (self._any_object or any("__eq__" in vars(base) for base in kind.__mro__[:-1])):
            return opaque(f"a {kind.__name__}")
        fields = _attributes(value)
        if self._to_build:
            fields = _for_constructor(kind, fields)
            if fields is None:
                return opaque(f"a {kind.__name__}, whose attributes are not the arguments of its constructor")
        return "record", title, [[name, self.tree(each)] for name, each in fields.items()]


def has_changed(before: Tree, after: Tree) -> bool:
    """Whether two trees differ. `nan` counts as equal to itself."""
    if isinstance(before, (tuple, list)) and isinstance(after, (tuple, list)):
        return len(before) != len(after) or any(map(has_changed, before, after))
    return before is not after and before != after and (before == before or after == after)


def _has_python_type(dtype: Any, kinds: str) -> bool:
    return dtype.kind in kinds and dtype.char not in "gG"  # A long double has none.


def _is_in_python(kind: type) -> bool:
    """Whether a class is written in Python. That makes a mutable heap type, which few in C are since Python 3.10."""
    return bool(kind.__flags__ & _HEAP_TYPE) and not kind.__flags__ & _IMMUTABLE_TYPE


def _attributes(value: Any) -> dict[str, Any]:
    slots = (
        name
        for base in type(value).__mro__
        for name, each in vars(base).items()
        if "__slots__" in vars(base) and type(each).__name__ == "member_descriptor"
    )
    held = {**getattr(value, "__dict__", {}), **{name: getattr(value, name) for name in slots if hasattr(value, name)}}
    held.pop("__orig_class__", None)  # `Box[int](1)` is no other value than `Box(1)`.
    return {name: held[name] for name in held if type(getattr(type(value), name, None)).__name__ != "cached_property"}


def _for_constructor(kind: type, fields: dict[str, Any]) -> Any:
    import inspect

    names = [] if kind.__init__ is object.__init__ else list(inspect.signature(kind).parameters)  # type: ignore[misc]
    held = {name.lstrip("_"): each for name, each in fields.items()}
    return {name: held[name] for name in names} if all(name in held for name in names) else None


def built(tree: Tree, class_named: Callable[[str], Any]) -> Any:
    """Build a new value from a tree. `class_named` finds the classes of records and enums."""
    if not isinstance(tree, tuple):
        return tree
    kind, name, items = tree
    if kind in ("dict", "record"):
        pairs = [(built(key, class_named), built(item, class_named)) for key, item in items]
        return _DICTS[name](dict(pairs)) if kind == "dict" else class_named(name)(**dict(pairs))
    values = [built(each, class_named) for each in items]
    if kind == "enum":
        return class_named(name)[values[0]] if isinstance(values[0], str) else class_named(name)(values[0])
    if kind == "array":
        import numpy

        return numpy.array(values[1], dtype=name).reshape(values[0])
    if kind == "range":
        return range(*values)
    if kind == "iterator":
        return iter(values)
    return class_named(name)(*values) if name else _CONTAINERS[kind](values)
