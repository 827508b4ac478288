"""Where two trees first differ. They are equal as by `==`, but for `nan`, the tolerance, and classes by name.

CrossHair runs this too, on trees whose leaves are symbolic.
"""

import cmath
import datetime
import math
import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from yutcheck.problems.functions.host.trees import ARGS, PRIVATE, PROPERTIES, UNCOMPARED, Tree

ABSENT: Tree = "absent", "nothing", []
# What stands for a part that differs between two runs of the reference. Its item, if any, is a pattern for a text.
UNSTEADY = "unsteady"
# What stands for a part whose order alone differs. Its items are the part with placeholders, and as it first was. Its
# name is the number of levels at which the order differs.
SHUFFLED = "shuffled"
_ORDERED = ("list", "tuple", "deque", "iterator", "dict")
# Python takes these for equal to each other.
_ALIKE = {"frozenset": "set", "object": "record", "subclass": "record"}
# These fields are compared only where both sides have them.
_OPTIONAL = (PRIVATE, "(len)", ARGS)
_NAMED = ("record", "error", "enum", "named")


class Mismatch(NamedTuple):
    """A difference of two trees. Each of the `steps` to it is an index, a field's name, or a list of one key's tree."""

    steps: tuple[Any, ...]
    expected: Tree
    got: Tree


@dataclass(frozen=True)
class Comparator:
    """Compares trees. Floats may differ by `tolerance`, absolute or relative. `symbolic` leaves cannot be hashed.

    An `exact` one also tells apart equal values: by their types, a dict's order, a `Decimal`'s places or a time zone.
    Private fields differ only if the objects also print otherwise, unless it `sees_private`.
    """

    tolerance: float | None = None
    symbolic: bool = False
    exact: bool = False
    sees_private: bool = False

    def mismatch(self, expected: Tree, got: Tree) -> Mismatch | None:
        """Return the first difference between two trees, if any."""
        if isinstance(expected, tuple) and expected[0] == UNSTEADY:
            is_alike = not expected[2] or (isinstance(got, str) and re.fullmatch(expected[2][0], got, re.DOTALL))
            is_alike = is_alike and (not self.exact or expected[1] in ("", type(got).__name__))
            return None if is_alike else Mismatch((), expected, got)
        if isinstance(expected, tuple) and expected[0] == SHUFFLED:
            masked, first = expected[2]
            if found := self.mismatch(masked, got):
                return found
            return None if self.is_shuffled(first, got, expected[1]) else Mismatch((), first, got)
        if not self.exact:
            expected, got = _without_its_class(expected, got), _without_its_class(got, expected)
            expected, got = _as_leaf(expected, got), _as_leaf(got, expected)
        if not (isinstance(expected, tuple) and isinstance(got, tuple)):
            is_same = not (isinstance(expected, tuple) or isinstance(got, tuple)) and self._same(expected, got)
            is_same = is_same and (not self.exact or _has_same_form(expected, got))
            return None if is_same else Mismatch((), expected, got)
        kind = _ALIKE.get(expected[0], expected[0])
        is_renamed = expected[1] != got[1] and (self.symbolic or not expected[1][:1] == got[1][:1] == "_")
        if kind != _ALIKE.get(got[0], got[0]) or (kind in _NAMED and is_renamed):
            return Mismatch((), expected, got)
        if self.exact and expected[:2] != got[:2] and kind not in ("opaque", *_NAMED):
            return Mismatch((), expected, got)
        if kind == "private":
            values, shown = (self.mismatch(one, other) for one, other in zip(expected[2], got[2], strict=True))
            prints_otherwise = shown if 0 < len(expected[2][1][2]) == len(got[2][1][2]) else None
            return values if self.sees_private else prints_otherwise if values or expected[2][0] is None else None
        if kind == "opaque" or (kind == "args" and len(expected[2]) != len(got[2])):
            return None
        if kind == "bases":
            # A new base harms no caller, but the two are then not proved equal.
            is_caught = expected[2] == got[2] if self.symbolic else {*expected[2]} <= {*got[2]}
            return None if is_caught else Mismatch((), expected, got)
        if kind == "enum" and expected[2][1:] and got[2][1:] and expected[2][0] == got[2][0]:
            found = _below("value", self.mismatch(expected[2][1], got[2][1]))
            return found or (Mismatch((), expected, got) if expected[2][2] != got[2][2] else None)
        if kind == "tuple" and " " in expected[1] and " " in got[1] and expected[1].split()[1:] != got[1].split()[1:]:
            return Mismatch((), expected, got)
        if kind == "range":
            return None if range(*expected[2]) == range(*got[2]) else Mismatch((), expected, got)
        if kind == "array":
            return _below("shape", self.mismatch(expected[2][0], got[2][0])) or _below(
                "flat", self.mismatch(expected[2][1], got[2][1])
            )
        if kind == "set":
            found = self._by_key([[each, None] for each in expected[2]], [[each, None] for each in got[2]])
            return found and Mismatch((), expected, got)
        if kind in ("dict", "record", "error"):
            found = self._by_key(*((expected[2], got[2]) if kind == "dict" else self.fields(expected, got)))
            if found and kind != "dict":
                return found._replace(steps=(found.steps[0][0], *found.steps[1:]))
            if (
                not found
                and (expected[1] == got[1] == "OrderedDict" or (self.exact and kind == "dict"))
                and self._in_order(*([key for key, _ in each[2]] for each in (expected, got)))
            ):
                return Mismatch((), expected, got)
            return found
        found = self._in_order(expected[2], got[2])
        if (found and kind == "enum") or (not found and kind == "iterator" and expected[1] != got[1]):
            return Mismatch((), expected, got)
        return found

    def is_shuffled(self, one: Tree, other: Tree, levels: int) -> bool:
        """Whether two trees are equal but for the order of their items or letters, down to so many levels."""
        return not self.mismatch(_unordered(one, levels), _unordered(_without_its_class(other, one), levels))

    def fields(self, one: Tree, other: Tree) -> list[Sequence[Sequence[Tree]]]:
        """Return the fields of two objects that count."""
        sides = [
            [each for field in tree[2] for each in (field[1][2] if field[0] == PROPERTIES else [field])]
            for tree in (one, other)
        ]
        names, plain = ([{name for name, _ in each} for each in fields] for fields in (sides, (one[2], other[2])))
        lost, gained = names[0] - names[1], names[1] - names[0]
        left_out = (lost | gained).intersection(_OPTIONAL if one[0] == "error" else _OPTIONAL[:2])
        # What an object has gained harms no caller. Of two independent solutions, each has its own properties.
        left_out |= set() if self.symbolic else gained - plain[1] if one[0] in ("record", "error") else gained
        left_out |= set() if self.exact else {UNCOMPARED} | (lost - plain[0])
        return [[field for field in each if field[0] not in left_out] for each in sides]

    def _in_order(self, expected: Sequence[Tree], got: Sequence[Tree]) -> Mismatch | None:
        for place in range(max(len(expected), len(got))):
            if place >= min(len(expected), len(got)):
                return Mismatch((place,), *(each[place] if place < len(each) else ABSENT for each in (expected, got)))
            if found := self.mismatch(expected[place], got[place]):
                return _below(place, found)
        return None

    def _by_key(self, expected: Sequence[Sequence[Tree]], got: Sequence[Sequence[Tree]]) -> Mismatch | None:
        """Compare two lists of key-value pairs. Exactly equal keys pair up first, so only the rest need a search."""
        left, exact = dict(enumerate(got)), defaultdict[Hashable, list[int]](list)
        for place, (key, _) in enumerate(() if self.symbolic else got):
            exact[_key(key)].append(place)
        places = [equal.pop() if exact and (equal := exact[_key(key)]) else None for key, _ in expected]
        for at in places:
            left.pop(-1 if at is None else at, None)
        for (key, item), at in zip(expected, places, strict=True):
            if at is None:
                at = next((at for at, pair in left.items() if not self.mismatch(key, pair[0])), None)
                if at is None:
                    return Mismatch(([key],), item, ABSENT)
                del left[at]
            if self.exact and self.mismatch(key, got[at][0]):
                return Mismatch(([key],), item, ABSENT)
            if found := self.mismatch(item, got[at][1]):
                return _below([key], found)
        return next((Mismatch(([key],), ABSENT, item) for key, item in left.values()), None)

    def _same(self, expected: Any, got: Any) -> bool:
        if isinstance(expected, Decimal) and expected.is_nan():
            return isinstance(got, Decimal) and got.is_nan()
        if isinstance(got, Decimal) and got.is_nan():
            return False
        if expected == got:
            return True
        if isinstance(expected, complex) and isinstance(got, complex):
            return self._same(expected.real, got.real) and self._same(expected.imag, got.imag)
        if not (isinstance(expected, float) or isinstance(got, float)):
            return False
        if expected != expected and got != got:
            return True
        if self.tolerance is None or not all(
            isinstance(each, int) or (isinstance(each, float) and cmath.isfinite(each)) for each in (expected, got)
        ):
            return False
        distance = abs(Fraction(expected) - Fraction(got))
        return distance <= Fraction(self.tolerance) * max(abs(Fraction(expected)), Fraction(1))


def _unordered(tree: Tree, levels: int) -> Tree:
    """Return a tree whose sequences and dicts, down to so many levels, are sets, and whose texts are sorted."""
    if isinstance(tree, list):
        return [tree[0], _unordered(tree[1], levels)]
    if not (levels and isinstance(tree, tuple)):
        return "".join(sorted(tree)) if levels and isinstance(tree, str) else tree
    kind, name, items = tree
    if kind not in (*_ORDERED, "record", "object"):
        return tree
    items = [_unordered(each, levels - 1) for each in items]
    if kind not in _ORDERED:
        return kind, name, items
    return "tuple", "", [kind, ("set", "", [("tuple", "", each) for each in items] if kind == "dict" else items)]


def _has_same_form(one: Any, other: Any) -> bool:
    """Whether two equal leaves also have one type, and show the same places, time zone or sign of zero."""
    if type(one) is not type(other):
        return False
    if isinstance(one, datetime.datetime | datetime.time):
        return bool(one.utcoffset() == other.utcoffset())
    if isinstance(one, Decimal):
        return one.is_nan() or str(one) == str(other)
    return not (isinstance(one, float) and one == other == 0) or math.copysign(1, one) == math.copysign(1, other)


def _without_its_class(tree: Tree, other: Tree) -> Tree:
    """Return the items of a subclass of a container, if `other` is of no class of that name."""
    is_unlike = (
        isinstance(tree, tuple) and tree[0] == "subclass" and not (isinstance(other, tuple) and other[:2] == tree[:2])
    )
    return tree[2][0][1] if is_unlike else tree


def _as_leaf(tree: Tree, other: Tree) -> Tree:
    """Return the plain value of a `bytearray`, or of an `IntEnum` or the like if `other` is plain. Others are kept."""
    if isinstance(tree, tuple) and tree[0] == "enum" and any(tree[2][2:]) and not isinstance(other, tuple):
        return tree[2][1]
    return bytes(tree[2]) if isinstance(tree, tuple) and tree[0] == "bytearray" else tree


def _below(step: Any, found: Mismatch | None) -> Mismatch | None:
    return found and found._replace(steps=(step, *found.steps))


def _key(tree: Tree) -> Hashable:
    if isinstance(tree, list):
        return tuple(map(_key, tree))
    if isinstance(tree, tuple):
        return tree[0], tree[1], (frozenset if tree[0] == "frozenset" else tuple)(map(_key, tree[2]))
    return None if isinstance(tree, Decimal) and tree.is_nan() else tree
