"""All the ways in which two versions' effects of a script differ, each with its kind of outcome."""

from collections.abc import Container, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from yutcheck.problems.functions.calls import Effects, disagreement, in_extras
from yutcheck.problems.functions.difference import ABSENT, Comparator, Mismatch
from yutcheck.problems.functions.host.objects import stem_of
from yutcheck.problems.functions.host.steps import RAISED, UNFIT
from yutcheck.problems.functions.host.trees import BASES, PROPERTIES, Tree
from yutcheck.problems.functions.script import Script

# What differs: how a step ends, its result, an argument after it, an object after the script, or something else.
END, RESULT, ARGUMENT, STATE, EXTRA = "end", "result", "argument", "state", "extra"
# The part of an object that it does not store: what its properties, its length, its items and its methods show.
DERIVED = "(derived)"
# Each place of a tuple that is no longer than this may have its own meaning.
_LONGEST_ROW, _DEEPEST = 8, 4
ANY_ITEM = "(item)"
_IGNORED = "(ignored)"
OBJECTS = ("record", "object", "subclass")


class Aspect(NamedTuple):
    """One difference, at a `step`, which is -1 for the end of the script. Its `kind` starts with what differs.

    The kind goes on with the part that differs, or with what each version gave. `mismatch` says where, if it is within
    a value. For a `STATE`, its first step is a variable.
    """

    step: int
    kind: tuple[Any, ...]
    mismatch: Mismatch | None = None
    words: str = ""


class AspectFinder(NamedTuple):
    """Finds aspects. A dict's keys are parts of their own if they are among the code's `texts`.

    The `ignored` fields of objects are judged by other calls, or not at all. `stems` are the project's classes.
    """

    comparator: Comparator
    texts: Container[object]
    ignored: Container[str]
    stems: Container[str]

    def aspects(self, script: Script, expected: Effects, got: Effects) -> list[Aspect]:
        """Return the aspects with the first seed that has any."""
        found = (each for each in self._all(script, expected, got) if each.kind[1:] != (_IGNORED,))
        return [each._replace(kind=(BASES, lost)) if (lost := _lost_bases(each.mismatch)) else each for each in found]

    def _all(self, script: Script, expected: Effects, got: Effects) -> list[Aspect]:
        if len(expected.earlier) != len(got.earlier):
            where = disagreement(self.comparator, script, expected, got)
            return [Aspect(len(script) - 1, (END, _end_of(expected), _end_of(got)), None, where.words if where else "")]
        found = list(self._with_one_seed(expected, got))
        for fields in () if found else zip(expected.with_other_seeds, got.with_other_seeds, strict=False):
            one, other = (Effects(**each) for each in fields)
            if one.end and len(one.earlier) == len(other.earlier) and (found := list(self._with_one_seed(one, other))):
                return [each._replace(words="with another seed of `random`") for each in found]
        if not found and (where := disagreement(self.comparator, script, expected, got)):
            return [Aspect(len(script) - 1, (EXTRA, "other"), None, where.words)]
        return found

    def _with_one_seed(self, expected: Effects, got: Effects) -> Iterator[Aspect]:
        steps = list(zip(expected.steps, got.steps, strict=True))
        for at, (one, other) in enumerate(steps):
            if one.end != other.end or one.style != other.style:
                # What a step leaves behind follows from how it ends.
                yield Aspect(at, (END, _end_of(one), _end_of(other)))
                return
            yield from self._in_a_step(at, one, other)
        objects = zip(expected.objects[2], got.objects[2], strict=False) if expected.objects and got.objects else ()
        for (name, one), (_, other) in objects:
            for part, found in self._parts(one, other):
                yield Aspect(-1, (STATE, state_part(part)), found._replace(steps=(name, *found.steps)))
        for title in ("printed", "files", "globals", "shared") if self.comparator.exact else ():
            one, other = (Effects("", None, "", **{title: getattr(each, title)}) for each in (expected, got))
            if words := in_extras(self.comparator, one, other):
                yield Aspect(len(steps) - 1, (EXTRA, title), None, words)

    def _in_a_step(self, at: int, one: Effects, other: Effects) -> Iterator[Aspect]:
        if one.end == RAISED and (found := self.comparator.mismatch(one.result, other.result)):
            yield Aspect(at, (END, _end_of(one), _end_of(other)), found)
            return
        in_the_result = list(self._parts(one.result, other.result))
        for part, found in in_the_result:
            yield Aspect(at, (RESULT, *part), found)
        untouched = {*one.untouched} & {*other.untouched}
        for place, (before, after) in enumerate(
            zip(one.after[2], other.after[2], strict=False) if one.after and other.after else ()
        ):
            # Another result takes other items from an iterator.
            is_used_up = in_the_result and isinstance(before, tuple) and before[0] == "iterator"
            if place not in untouched and not is_used_up and (found := self.comparator.mismatch(before, after)):
                yield Aspect(at, (ARGUMENT,), found._replace(steps=(place, *found.steps)))

    def _parts(self, one: Tree, other: Tree, depth: int = 0) -> Iterator[tuple[tuple[Any, ...], Mismatch]]:
        """Yield the way to each part in which two values differ. It ends in a pair: the kinds of both."""
        if not (whole := self.comparator.mismatch(one, other)):
            return
        sides, seen = self._by_part(one, other) if whole.steps and depth < _DEEPEST else None, set[object]()
        for step in {**sides[0], **sides[1]} if sides else ():
            assert sides
            part = (sides[0].get(step) or sides[1][step])[0]
            expected, got = (each[step][1] if step in each else ABSENT for each in sides)
            # A field that an object has gained is a new name.
            is_ignored = one[0] in OBJECTS and (expected is ABSENT or (part == DERIVED and step in self.ignored))
            for rest, found in self._parts(expected, got, _DEEPEST if part == DERIVED else depth + 1):
                way = (
                    (_IGNORED,) if is_ignored or rest == (_IGNORED,) else (part,) if part == DERIVED else (part, *rest)
                )
                if way not in seen:
                    seen.add(way)
                    yield way, found._replace(steps=([step] if one[0] == "dict" else step, *found.steps))
        if not seen:
            yield ((self._kind_of(one), self._kind_of(other)),), whole

    def _kind_of(self, tree: Tree) -> str:
        """Return the kind of a value. All numbers are one kind, and `True` is another than `False`."""
        if not isinstance(tree, tuple):
            is_a_number = isinstance(tree, int | float | Decimal | Fraction)
            return str(tree) if isinstance(tree, bool) else "number" if is_a_number else type(tree).__name__
        kind, name, items = tree
        if kind == "iterator" and items and isinstance(items[-1], tuple) and items[-1][0] == "error":
            return f"iterator that raises {items[-1][1]}"
        return str(name if kind in OBJECTS and stem_of(name) in self.stems else kind)

    def _by_part(self, one: Tree, other: Tree) -> list[dict[Any, tuple[Any, Tree]]] | None:
        """Return the part and the tree at each step into two values, if their parts have meanings of their own."""
        if one[0] == "tuple" and len(one[2]) == len(other[2]) <= _LONGEST_ROW:
            return [{at: (at, each) for at, each in enumerate(tree[2])} for tree in (one, other)]
        is_of_rows = all(isinstance(each, tuple) and each[0] in (*OBJECTS, "dict", "tuple") for each in one[2])
        if one[0] in ("list", "iterator") and len(one[2]) == len(other[2]) and is_of_rows:
            return [{at: (ANY_ITEM, each) for at, each in enumerate(tree[2])} for tree in (one, other)]
        if one[0] == "dict" and all(isinstance(key, str) for tree in (one, other) for key, _ in tree[2]):
            return [
                {key: (key if key in self.texts else DERIVED, item) for key, item in each[2]} for each in (one, other)
            ]
        if one[0] not in OBJECTS:
            return None
        stored = {name for tree in (one, other) for name, _ in tree[2] if name[0] != "(" and name != PROPERTIES}
        fields = self.comparator.fields(one, other)
        return [{name: (name if name in stored else DERIVED, item) for name, item in each} for each in fields]


def _lost_bases(found: Mismatch | None) -> str:
    """Return the bases that an exception has lost, if that is the mismatch."""
    if not (found and found.steps[-1:] == (BASES,)):
        return ""
    return " ".join(sorted({*found.expected[2]} - {*found.got[2]}))


def state_part(way: tuple[Any, ...]) -> str:
    """Return the part of an object's state that a way into it starts with."""
    return way[0] if isinstance(way[0], str) and way[0] != ANY_ITEM else DERIVED


def _end_of(effects: Effects) -> str:
    """Return how a step ended. A call that does not fit a signature says why, since that runs no line."""
    if effects.end != RAISED:
        return effects.style or effects.end
    if effects.message.startswith(UNFIT):
        return "TypeError: " + "".join(each for each in effects.message.rpartition(") ")[2] if not each.isdigit())
    return str(effects.result[1])
