"""Python values as trees that need no class of the user's, so that they can be stored, edited and compared anywhere.

A *leaf* is a value of one of a few types of the standard library. Any other value is a *node*: a tuple of its kind, a
name, and a list of its items. The items of a dict and of a record are pairs, each a list of two trees.

An argument may also hold a script's `var`, a `global` with its module and its name there, the `code` of a test's
helper with pairs for its free names, or a `call` of one of these.
"""

from __future__ import annotations

import collections
import collections.abc
import dataclasses
import enum
import functools
import re
import sys
import types
from collections.abc import Callable
from typing import Any

from . import tables
from .objects import (
    NO_ATTRIBUTES,
    attributes_of,
    constructor_arguments,
    is_in_python,
    parts_of,
    properties_of,
    public_attributes,
    public_name,
    with_a_standard_zone,
)
from .stand_ins import StandIn

Tree = Any
ITERATOR_ITEMS, MOST_ITEMS = 10_000, 1_000_000
# An iterator gives so few once a value's others have given `ITERATOR_ITEMS`, and so does an endless argument.
FEW_ITEMS = 100
# How an iterator ended, where that was not at its end or by an exception.
CUT = "cut"
# The field of an exception that names the classes by which an `except` catches it.
BASES = "__bases__"
# The field of an object that holds its private ones.
PRIVATE = "(private)"
# The field of a dataclass that holds the attributes which its `==` leaves out, and that of an exception's arguments.
UNCOMPARED, ARGS = "(uncompared)", "args"
# The field of an object that holds its properties and its class's constants, and that of a container's items.
PROPERTIES, ITEMS = "(properties)", "(items)"
# The name of a function's node, which has its attributes, and what stands there for its code.
FUNCTION, CODE = "function", "a function"
PLAIN: tuple[Any, ...] = (bool, int, float, complex, str, bytes)
_SCALARS = frozenset((*PLAIN, type(None)))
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
# A property may give a new object of its own class each time.
_DEEPEST_PROPERTY = 2
_ADDRESS = re.compile(r"(?<= at 0x)[0-9a-fA-F]{6,}")
_SET_VIEWS: Any = (collections.abc.KeysView, collections.abc.ItemsView)
_VIEWS: Any = (collections.abc.Iterator, collections.abc.ValuesView)


# The name of the class that is judged, where its two versions have their own.
titles: dict[type, str] = {}


class TooManyItems(MemoryError):
    """A value has more items than are compared."""


def opaque(what: str) -> Tree:
    """Return the placeholder node for a value that cannot be compared."""
    return "opaque", what, []


def tree_of(value: Any, *, to_build: bool = False, sees_private: bool = True) -> Tree:
    """Convert a value to a tree, using up iterators. With `to_build`, a record has only its constructor's arguments."""
    return value if type(value) in _SCALARS else _Walk(to_build, to_build, sees_private).tree(value)


def state_of(value: Any, *, sees_private: bool = True) -> Tree:
    """Return an argument's tree after a call. Both functions got it built alike, so any object's attributes count."""
    return value if type(value) in _SCALARS else _Walk(False, True, sees_private).tree(value)


def raised(error: BaseException) -> Tree:
    """Return an exception's tree: its type, its bases and the attributes that can be compared, but not its message."""
    fields = [[name, tree_of(value)] for name, value in sorted(attributes_of(error).items()) if name[:2] != "__"]
    if isinstance(error, SystemExit):
        fields.append(["code", error.code if isinstance(error.code, int) else int(error.code is not None)])
    if type(error) is OSError and error.errno is not None:  # Its subclasses say that by their names.
        fields.append(["errno", tree_of(error.errno)])
    args = [
        None if isinstance(each, (str, bytes)) or isinstance(error, SyntaxError) else tree_of(each)
        for each in error.args
    ]
    # The one argument of a built-in exception is its message, as the key of a `KeyError` is.
    if any(each is not None for each in args[type(error).__module__ == "builtins" :]):
        fields.append([ARGS, ("args", "", args)])
    if type(error).__module__ != "builtins":
        bases = sorted({each.__name__ for each in type(error).__mro__[1:-1] if each.__name__[0] != "_"})
        fields.append([BASES, ("bases", "", bases)])
    return "error", _title(type(error)), [field for field in fields if first_opaque(field[1]) is None]


def _title(kind: type) -> str:
    """Return a class's name with the classes around it, since `Order.Status` is not `Payment.Status`."""
    return titles.get(kind) or kind.__qualname__.rpartition("<locals>.")[2]


def with_replaced(tree: Any, texts: dict[str, str]) -> Any:
    """Return a tree, or a dict of trees, with these parts of its texts and paths replaced."""
    if isinstance(tree, dict):
        return {name: with_replaced(each, texts) for name, each in tree.items()}
    if isinstance(tree, (tuple, list)):
        return type(tree)(with_replaced(each, texts) for each in tree)
    if isinstance(tree, str) or type(tree).__module__.startswith("pathlib"):
        return type(tree)(functools.reduce(lambda text, pair: text.replace(*pair), texts.items(), str(tree)))
    return tree


def names_a_folder(fields: Any, folders: dict[str, str]) -> bool:
    """Whether some trees may hold the name of one of these folders."""
    import pickle

    pickled = pickle.dumps(fields, 4) if folders else b""
    return any(folder.rpartition("/")[2].encode(errors="replace") in pickled for folder in folders)


def kinds_in(tree: Tree) -> set[str]:
    """Return the kinds of a tree's nodes."""
    kinds, waiting = set(), [tree]
    while waiting:
        items = waiting.pop()
        if type(items) is tuple:
            kinds.add(items[0])
            items = items[2]
        if not _SCALARS.issuperset(map(type, items)):
            waiting += [each for each in items if type(each) in (tuple, list)]
    return kinds


def first_opaque(tree: Tree) -> str | None:
    """Describe the first part of a tree that cannot be compared, if any."""
    return next((node[1] for node in nodes_of(tree) if node[0] == "opaque"), None)


def nodes_of(tree: Tree) -> collections.abc.Iterator[Tree]:
    """Yield every node of a tree, but no leaves, and nothing within private fields."""
    if isinstance(tree, tuple):
        yield tree
        if tree[0] == "private":
            return
    for item in tree[2] if isinstance(tree, tuple) else tree if isinstance(tree, list) else ():
        if isinstance(item, (tuple, list)):
            yield from nodes_of(item)


class _Walk:
    def __init__(self, to_build: bool, any_object: bool, sees_private: bool) -> None:
        self._to_build, self._any_object, self._sees_private = to_build, any_object, sees_private
        self._properties = self._yielded = 0
        self._above: dict[int, int] = {}
        self._items = 0

    def tree(self, value: Any) -> Tree:
        kind = type(value)
        if kind in _SCALARS:
            return value
        if (kind is list or kind is tuple) and len(value) < MOST_ITEMS and _SCALARS.issuperset(map(type, value)):
            self._count(len(value) + 1)
            return kind.__name__, "", list(value)
        if kind.__module__.partition(".")[0] in LEAF_MODULES:
            return value if self._to_build else with_a_standard_zone(value)
        if id(value) in self._above:
            cycle = "cycle", "...", [len(self._above) - self._above[id(value)]]
            return opaque(f"a {kind.__name__} that holds itself") if self._to_build else cycle
        if len(self._above) >= _DEEPEST:
            return opaque(f"a value that is nested more than {_DEEPEST} deep")
        self._above[id(value)] = len(self._above)
        self._count(1)
        try:
            return self._node(value, kind)
        finally:
            del self._above[id(value)]

    def _count(self, items: int) -> None:
        self._items += items
        if self._items > MOST_ITEMS:
            raise TooManyItems

    def _node(self, value: Any, kind: type) -> Tree:
        title = kind.__name__ if self._to_build else _title(kind)
        if isinstance(value, enum.Enum):
            member = value.value if isinstance(value, enum.Flag) else value.name
            if self._to_build:
                return "enum", title, [member]
            held = self.tree(value.value)
            # One that is also a number or a text is equal to that.
            return "enum", title, [member, None if first_opaque(held) else held, isinstance(value, PLAIN)]
        if isinstance(value, BaseException):
            return raised(value)
        if kind is StandIn:
            form = value.form if self._to_build and value.results[1:] else ""
            return "function", form, [self.tree(value.results), *([self.tree(value.calls)] if value.calls else [])]
        if kind is types.SimpleNamespace:
            return "record", title, [[name, self.tree(each)] for name, each in vars(value).items()]
        if hasattr(kind, "__pydantic_fields_set__"):
            return "record", title, [[name, self.tree(each)] for name, each in self._of_a_model(value, kind).items()]
        if dataclasses.is_dataclass(kind):
            names = [
                each.name
                for each in dataclasses.fields(kind)
                if (each.init if self._to_build else each.compare or self._any_object)
            ]
            shown = [name for name in names if name[0] != "_" or self._to_build]
            fields = [[name, self.tree(getattr(value, name, None))] for name in shown]
            if self._sees_private and (private := [getattr(value, name, None) for name in names if name not in shown]):
                fields.append(self._private(value, private, [_result_of(repr, value)]))
            rest = [[name, self.tree(each)] for name, each in self._public(value).items() if name not in names]
            if rest and not self._any_object:
                rest = [[UNCOMPARED, ("record", "", rest)]]
            return "record", title, fields + rest + self._properties_field(value, kind)
        if node := self._container(value, kind):
            is_standard = kind.__module__.partition(".")[0] in NO_ATTRIBUTES or hasattr(kind, "_fields")
            if is_standard or self._to_build:
                return node
            fields = [[name, self.tree(each)] for name, each in self._public(value).items()]
            return "subclass", title, [[ITEMS, node], *fields, *self._properties_field(value, kind)]
        if not self._to_build and (parts := parts_of(value, kind)) is not None:
            return "record", title, [[name, self.tree(each)] for name, each in parts.items()]
        if not self._to_build and (name := public_name(value)):
            return "named", name, []
        if kind is types.FunctionType and not self._to_build:
            names = [name for name in vars(value) if name[0] != "_" or name == "__wrapped__"]
            return "record", FUNCTION, [["(code)", opaque(CODE)], *([name, True] for name in sorted(names))]
        if kind.__name__ == "_GeneratorContextManager" and not self._to_build:
            return self._iterated(value.gen)  # That enters the block and leaves it.
        if isinstance(value, range):
            return "range", "", [value.start, value.stop, value.step]
        if isinstance(value, _VIEWS):
            return self._iterated(iter(value))
        return self._of_another_library(value, kind, title)

    def _of_a_model(self, value: Any, kind: Any) -> dict[str, Any]:
        """Return the fields of a pydantic model. Its constructor takes those that were set, by their aliases."""
        if not self._to_build:
            return {**{name: getattr(value, name) for name in kind.model_fields}, **(value.model_extra or {})}
        given = {name: each for name, each in kind.model_fields.items() if name in value.model_fields_set}
        aliases = {
            name: each.validation_alias for name, each in given.items() if isinstance(each.validation_alias, str)
        }
        return {aliases.get(name, name): getattr(value, name) for name in given}

    def _public(self, value: Any) -> dict[str, Any]:
        return {} if self._to_build else public_attributes(value)

    def _container(self, value: Any, kind: type) -> Tree:
        """Return a container's node, or `None`. A named tuple's name is followed by its fields, unless `to_build`."""
        is_standard = kind.__module__ in ("builtins", "collections", "types")
        if isinstance(value, dict) or (is_standard and isinstance(value, collections.abc.Mapping)):
            self._count(len(value))
            name = kind.__name__ if is_standard and kind.__name__ in _DICTS else ""
            if name == "defaultdict" and not self._to_build:
                factory = getattr(value, "default_factory", None)
                name += f" {factory.__name__ if isinstance(factory, type) else factory and '...'}"
            return "dict", name, [[self.tree(key), self.tree(item)] for key, item in value.items()]
        for name, container in _CONTAINERS.items():
            if isinstance(value, container) or (name == "set" and isinstance(value, _SET_VIEWS)):
                self._count(len(value))
                fields = getattr(kind, "_fields", None)
                title = "" if fields is None else " ".join([kind.__name__, *(() if self._to_build else fields)])
                if name == "deque" and value.maxlen is not None and not self._to_build:
                    title = f", maxlen={value.maxlen}"
                return name, title, [self.tree(each) for each in value]
        return None

    def _iterated(self, iterator: collections.abc.Iterator[Any]) -> Tree:
        """Return an iterator's node. An item counts as yielded and as it is at the end, since a caller may keep it."""
        given: list[Any] = []
        items: list[Tree] = []
        last, is_cut = [], False
        is_endless = self._any_object and not hasattr(iterator, "__length_hint__")
        most = FEW_ITEMS if is_endless or self._yielded > ITERATOR_ITEMS else ITERATOR_ITEMS
        try:
            while len(items) <= most and not (len(items) > FEW_ITEMS and self._yielded > 2 * ITERATOR_ITEMS):
                self._yielded += 1
                given.append(next(iterator))
                items.append(self.tree(given[-1]))
            is_cut = True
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
        return "iterator", CUT * is_cut, items[:most] + last

    def _of_another_library(self, value: Any, kind: type, title: str) -> Tree:
        numpy = sys.modules.get("numpy")
        if numpy and kind in (numpy.ndarray, numpy.matrix) and _has_python_type(value.dtype, "biufcUSO"):
            if value.size > MOST_ITEMS:
                raise TooManyItems
            return "array", str(value.dtype), [self.tree(value.shape), self.tree(value.ravel().tolist())]
        if numpy and isinstance(value, numpy.generic) and _has_python_type(value.dtype, "biufcUS"):
            return value.item()
        if kind.__module__.partition(".")[0] == "pandas":
            node = (tables.to_build if self._to_build else tables.to_compare)(value, self.tree)
            return node or opaque(f"a {kind.__name__}")
        for plain in PLAIN[1:]:
            if isinstance(value, plain) and not attributes_of(value):
                return plain.__str__(value) if plain is str else plain(value)
        # What a class in C holds is not among its attributes.
        is_python = all(base is object or base.__module__ == "typing" or is_in_python(base) for base in kind.__mro__)
        is_python = is_python and not (self._to_build and kind.__module__.partition(".")[0] in NO_ATTRIBUTES)
        if not is_python or (kind is object and not self._any_object):
            return opaque(f"a {kind.__name__}")
        fields = constructor_arguments(value) if self._to_build else self._observed(value, kind)
        if fields is None:
            return opaque(f"a {kind.__name__}, whose attributes are not the arguments of its constructor")
        node = "record" if self._to_build else "object", title, [[name, self.tree(fields[name])] for name in fields]
        at = sum(name[0] != "(" for name in fields)  # A difference reads best by a property's name.
        node[2][at:at] = self._properties_field(value, kind)
        private = [each for name, each in sorted(attributes_of(value).items()) if name[0] == "_"]
        if (private or callable(value)) and not self._to_build:
            own = [name for name in ("__repr__", "__str__") if getattr(kind, name) is not getattr(object, name)]
            shown = [_result_of(getattr(value, name)) for name in own if kind not in titles and title != "Subclass"]
            node[2].append(self._private(value, private, shown))
        return node

    def _private(self, owner: Any, values: list[Any], shown: list[Any]) -> list[Any]:
        """Return the field that holds an object's private ones, if those are seen, and how the object prints."""
        shown = [_ADDRESS.sub("", each).replace(str(id(owner)), "...") if type(each) is str else each for each in shown]
        return [PRIVATE, ("private", "...", [self.tree(values) if self._sees_private else None, self.tree(shown)])]

    def _properties_field(self, value: Any, kind: type) -> list[Any]:
        """Return the field with an object's properties, if it has any."""
        if self._to_build or self._properties >= _DEEPEST_PROPERTY or not (names := properties_of(kind)):
            return []
        own, self._properties = public_attributes(value), self._properties + 1
        fields = [[name, self.tree(_result_of(getattr, value, name))] for name in names if name not in own]
        self._properties -= 1
        return [[PROPERTIES, ("record", "", fields)]] if fields else []

    def _observed(self, value: Any, kind: type) -> dict[str, Any]:
        """Return what a caller sees of an object: its public attributes, its length and its items."""
        fields = self._public(value)
        if hasattr(kind, "__len__"):
            fields["(len)"] = _result_of(len, value)
        if hasattr(kind, "__iter__"):
            is_mapping = isinstance(value, collections.abc.Mapping)
            fields[ITEMS] = _result_of(lambda: iter(list(value.items()) if is_mapping else value))
        return fields


def _result_of(function: Any, *args: Any) -> Any:
    """Return what a call gives, or the exception that it raises."""
    try:
        return function(*args)
    except (RecursionError, MemoryError):
        raise
    except Exception as error:
        return error


def has_changed(before: Tree, after: Tree) -> bool:
    """Whether two trees differ. `nan` counts as equal to itself."""
    if isinstance(before, (tuple, list)) and isinstance(after, (tuple, list)):
        return len(before) != len(after) or any(map(has_changed, before, after))
    return before is not after and before != after and (before == before or after == after)


def _has_python_type(dtype: Any, kinds: str) -> bool:
    return dtype.kind in kinds and dtype.char not in "gG"  # A long double has none.


def built(tree: Tree, class_named: Callable[[Any], Any]) -> Any:
    """Build a new value from a tree. `class_named` finds a class by its name, and what a node of a name stands for."""
    if not isinstance(tree, tuple):
        return tree
    kind, name, items = tree
    if kind == "list":
        return [built(each, class_named) if type(each) is tuple else each for each in items]
    if kind in ("var", "global", "code"):
        return class_named(tree)
    if kind in ("dict", "record"):
        pairs = [(built(key, class_named), built(item, class_named)) for key, item in items]
        return _DICTS[name](dict(pairs)) if kind == "dict" else class_named(name)(**dict(pairs))
    values = [built(each, class_named) for each in items]
    if kind == "enum":
        owner = class_named(name)
        if not isinstance(values[0], str):
            return owner(values[0])
        return (
            owner[values[0]] if isinstance(owner, enum.EnumMeta) or values[0][0] == "_" else getattr(owner, values[0])
        )
    if kind == "call":
        return values[0](*values[1], **values[2])
    if kind == "array":
        import numpy

        return numpy.array(values[1], dtype=name).reshape(values[0])
    if kind == "table":
        import pandas  # type: ignore[import-untyped]

        return getattr(pandas, name)(values[0])
    if kind == "function":
        return StandIn(values[0], name)
    if kind == "range":
        return range(*values)
    if kind == "iterator":
        return iter(values)
    return class_named(name)(*values) if name else _CONTAINERS[kind](values)
