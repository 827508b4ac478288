"""What the edits of scripts may use: the calls that the reference allows, and the values seen in each place."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from inspect import Parameter
from itertools import takewhile
from typing import Any, NamedTuple

from yutcheck.problems.functions.calls import Guesswork
from yutcheck.problems.functions.host.objects import stem_of
from yutcheck.problems.functions.host.operators import AFTER, CONSTRUCTORS, TEMPLATES, TWINS
from yutcheck.problems.functions.host.scope import Name
from yutcheck.problems.functions.host.trees import FUNCTION, Tree
from yutcheck.problems.functions.script import CallStep, Script, follows_the_protocols, tidied, with_variables
from yutcheck.problems.functions.search.definitions import class_around, definition_at
from yutcheck.problems.functions.search.suggestions import FUNCTIONS, NUMBER, TEXT, Suggestion, suggestion_for
from yutcheck.problems.functions.search.survey import Survey, Surveyed

# The stem of a class and one of its members, or the name of a function and "". The subject's function has no name.
Key = tuple[str, str]
# A callee, one of its parameters, and the way down to an item of that.
Slot = tuple[Any, ...]
_MOST_VALUES, _MOST_OF_A_KIND, _MOST_MAKERS, _MOST_SLOTS, _LONGEST_MAKER = 24, 12, 12, 2000, 6
_DEEPEST_SLOT, DIGITS = 6, "0123456789"
_OF_ANY_OBJECT = ("__eq__", "__ne__", "__hash__", "__bool__")
_NESTED = frozenset((tuple, list))
_TOKEN = re.compile(r"\\[a-zA-Z]|\?P<\w+>|([^\W\d_]+|\d+|\s|\W|_)")


class Formal(NamedTuple):
    """A parameter. `default` is `None` if it has none, and else a list that may hold its tree."""

    name: str
    kind: int
    default: list[Tree] | None
    suggestion: Suggestion

    @property
    def is_variadic(self) -> bool:
        return self.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


class Callee(NamedTuple):
    """Something to call, with its parameters if they are known. Its `owner` is a class, or `None` for an object."""

    formals: list[Formal] | None
    owner: Tree


@dataclass
class Vocabulary:
    """`root` is the subject's class or function, with its `stem` if it is a class. `targets` are the subject's calls.

    `values` has the trees that were seen in each slot, and `makers` scripts that end in an object, by its stem.
    Two independent solutions may name their parameters as they like, so not all calls go `by_name`.

    `drawn` has values from the annotations. Those in `wild_slots` are only guesses on which the reference returned.
    A change `is_about_order` if its lines compare, and do no arithmetic that minds a number's type. It
    `is_about_class` if the subject is a class, and they ask for an object's class. Some names there are
    `tested_for_none`.
    """

    root: Tree
    stem: str
    targets: list[Key]
    callees: dict[str, dict[str, Callee]]
    constants: dict[type, list[Any]]
    reads_the_clock: bool
    by_name: bool
    annotated: list[str]
    values: dict[Slot, list[Tree]] = field(default_factory=dict)
    makers: dict[str, list[Script]] = field(default_factory=dict)
    drawn: dict[Slot, list[Tree]] = field(default_factory=dict)
    wild_slots: frozenset[Slot] = frozenset()
    is_about_order: bool = False
    is_about_class: bool = False
    tested_for_none: frozenset[str] = frozenset()

    def copy(self) -> "Vocabulary":
        """Return a copy for a task, which another thread sends while this one goes on learning."""
        values = {slot: list(each) for slot, each in self.values.items()}
        return replace(self, values=values, makers={stem: list(each) for stem, each in self.makers.items()})

    def key_of(self, step: CallStep) -> Key:
        """Return what a step calls."""
        if not isinstance(owner := step.owner, tuple) or (not self.stem and owner == self.root):
            return "", step.member
        if owner[0] == "var":
            stem, member = owner[1].rstrip(DIGITS), step.member or "__call__"
            # It may be of a test's own subclass.
            is_inherited = self.stem and stem not in self.callees and member in self.callees[self.stem]
            return self.stem if is_inherited else stem, member
        if owner[0] == "code" and self.root in (each for _, each in owner[2]):
            return self.stem, step.member
        return (stem if (stem := stem_of(owner[1])) in self.callees else owner[1]), step.member

    def formals_of(self, key: Key) -> list[Formal] | None:
        """Return the parameters of a callee, if they are known."""
        callee = self.callees.get(key[0], {}).get(key[1])
        return callee.formals if callee else None

    def as_the_reference_takes(self, step: CallStep) -> CallStep | None:
        """Return a step without the arguments that the reference has no parameter for, or `None` if it is new."""
        stem, member = key = self.key_of(step)
        is_missing = self.stem and stem == self.stem and member not in self.callees[stem]
        if is_missing and member not in ("=", "__call__", *_OF_ANY_OBJECT):
            return None
        formals = self.formals_of(key)
        if formals is None or any(each.is_variadic for each in formals) or step.member[:2] == "__":
            return step
        named = tuple(each for each in step.named if each[0] in {formal.name for formal in formals})
        return step._replace(positional=step.positional[: len(formals)], named=named)

    def slots_of(self, step: CallStep) -> list[tuple[Slot, Formal | None]]:
        """Return the slot and the parameter of each of a step's arguments."""
        formals = self.formals_of(key := self.key_of(step)) or []
        in_order = [each for each in formals if each.kind <= Parameter.VAR_POSITIONAL]
        by_name = {each.name: each for each in formals}
        found: list[tuple[Slot, Formal | None]] = []
        for at in range(len(step.positional)):
            formal = in_order[min(at, len(in_order) - 1)] if in_order else None
            found.append(((key, formal.name if formal else at), formal))
        return found + [((key, name), by_name.get(name)) for name, _ in step.named]

    def learn(self, script: Script, *, is_real: bool, guess: Guesswork) -> None:
        """Note the values in a script's slots, and how it makes its objects. Only a real one adds a kind to a slot."""
        before = set(self.values) if guess else set()
        for at, step in enumerate(script):
            for (slot, _), tree in zip(self.slots_of(step), step.arguments.trees, strict=True):
                for place, value in _below(slot, tree):
                    # Parameters of one name mostly take the same.
                    for each in (place, (None, *place[1:])) if is_real or place not in self.drawn else ():
                        _add(self.values, each, value, adds_kinds=is_real)
            if step.variable and at < _LONGEST_MAKER and (not guess or step.variable.rstrip(DIGITS) not in self.makers):
                makers = self.makers.setdefault(step.variable.rstrip(DIGITS), [])
                makers += [script[: at + 1]] * (len(makers) < _MOST_MAKERS and script[: at + 1] not in makers)
        self.wild_slots |= self.values.keys() - before if guess else frozenset()

    def add_drawn(self, slot: Slot, tree: Tree) -> None:
        """Note a value that an annotation allows."""
        for place, value in _below(slot, tree):
            _add(self.drawn, place, value, adds_kinds=True)

    def with_objects_named(self, script: Script, kinds: list[str]) -> Script:
        """Give each step's object of the project a variable that tells its class. `kinds` names the values' classes."""
        counts, names, steps = Counter[str](), dict[str, str](), []
        for step, kind in zip(script, kinds, strict=False):
            step = step.with_each(lambda tree: with_variables(tree, lambda name: names.get(name, name)))
            if step.owner == self.root and not self.stem and not step.member:
                step = step._replace(owner=None)
            kind = self.stem if kind == "Subclass" else kind
            if step.variable or stem_of(kind) in self.callees:
                counts[stem := stem_of(kind)] += 1
                names[step.variable] = f"{stem}{counts[stem]}"
                step = step._replace(variable=names[step.variable])
            steps.append(step)
        return tuple(steps)

    def in_order(self, script: Script) -> Script:
        """Return a script with its named arguments in order. But for a plain call, the required ones go by position."""
        return tuple(map(self._in_order, script))

    def _in_order(self, step: CallStep) -> CallStep:
        formals, named = self.formals_of(self.key_of(step)) or [], dict(step.named)
        required = takewhile(
            lambda each: each.name in named and each.default is None and each.kind < 2, formals[len(step.positional) :]
        )
        moved = [named.pop(each.name) for each in required] if step.owner else []
        order = [each.name for each in formals if each.name in named]
        return step._replace(positional=(*step.positional, *moved), named=tuple((dict.fromkeys(order) | named).items()))

    def finished(self, script: Script) -> Script:
        """Return a script as it is run and shown. It names the subject's function, unless it is one plain call."""
        if len(script) > 1 or script[0].variable:
            script = tidied(script)
        if not script or (script[1:] and not follows_the_protocols(script)):
            return ()
        if self.stem or (len(script) == 1 and not _needs_a_definition(script[0].trees)):
            return script
        return tuple(
            each._replace(owner=self.root) if each.owner is None and not each.member else each for each in script
        )


def vocabulary_of(new: Survey, old: Survey, name: Name, *, by_name: bool) -> Vocabulary:
    """Return the vocabulary of a subject that scripts call `name`, with no values yet."""
    module, root, _ = name
    top, stem = root.partition(".")[0], stem_of(old.root_class) if old.root_class else ""
    shared = {each: members for each, members in old.callees.items() if each in new.callees}
    # A caller may be given an object of a private class, and cannot make one.
    for private in (each for each in list(shared) if each[:1] == "_"):
        members, is_hidden = shared.pop(private), stem_of(private) in map(stem_of, shared)
        shared |= {} if is_hidden else {private: {member: each for member, each in members.items() if not each[2]}}
    # Every class has these, also if it does not define them.
    inherent = {
        name: each for name, each in new.callees[old.root_class].items() if name in ("__eq__", "__hash__", "__bool__")
    }
    # An attribute may have become a property.
    held = _attributes_of(old.callees[old.root_class]) if old.root_class else set()
    inherent |= {
        name: each for name, each in new.callees[old.root_class].items() if name[-1:] == "=" and name[:-1] in held
    }
    shared[old.root_class] = inherent | dict(old.callees[old.root_class])
    objects: dict[str, Tree] = {each: ("var", f"{stem_of(each)}0", []) for each in shared if each}
    attributes = {each: _attributes_of(members) for each, members in shared.items() if "" in members and each}

    def callee(kind: str, member: str, found: Surveyed) -> Callee:
        function = definition_at(found.place)
        parameters = found.parameters
        if member in TEMPLATES:
            parameters = [*(parameters or ()), *[(f"_{at}", 0, None) for at in range(2)]][
                : TEMPLATES[member].count("{") - 1
            ]
            parameters = [(each[0], 0, None) for each in parameters]
        parameters = [] if member in AFTER else parameters
        formals = []
        for parameter, parameter_kind, default in parameters or ():
            suggestion = suggestion_for(parameter, function, attributes, objects) if function else Suggestion()
            if found.place and not suggestion.values and kind == old.root_class:
                file = class_around(found.place)
                suggestion = suggestion._replace(values=suggestion_for(parameter, file, {}, objects).values[:3])
            if kind and member and (parameter in ("other", "rhs") or member in TWINS or member in _COMPARISONS):
                numbers = [NUMBER] * (member in TWINS and not suggestion.needs and not suggestion.tested)
                suggestion = suggestion._replace(values=[objects[kind], *numbers, *suggestion.tested])
            formals.append(Formal(parameter, parameter_kind, default, suggestion))
        is_root = kind == old.root_class
        owner = ("global", root, [module, top]) if is_root else ("global", kind, [new.modules[kind], kind])
        return Callee(None if parameters is None else formals, owner if found.is_on_the_class else None)

    callees = {
        stem_of(kind) if kind else "": {each: callee(kind, each, Surveyed(*members[each])) for each in members}
        for kind, members in shared.items()
    }
    anything = Formal("args", Parameter.VAR_POSITIONAL, None, Suggestion([NUMBER, FUNCTIONS[0], TEXT]))
    callees.setdefault(FUNCTION, {"__call__": Callee([anything], None)})
    wanted = "" if old.member in CONSTRUCTORS else old.member
    targets = [(stem, each) for each in callees[stem] if not old.member or each.strip(".=") == wanted]
    annotated = [each for each in callees[stem] if each in (*new.annotated, *old.annotated) and each[:1] != "."]
    return Vocabulary(
        ("global", root, [module, top]),
        stem,
        targets,
        callees,
        _constants(new, old),
        old.reads_the_clock,
        by_name,
        annotated,
    )


_COMPARISONS = ("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__", "__hash__")


def _attributes_of(members: Any) -> set[str]:
    """Return the members of a class, and the attributes that its constructor probably sets."""
    return {each.strip(".=") for each in members} | {each[0] for each in members[""][0] or ()}


def _constants(new: Survey, old: Survey) -> dict[type, list[Any]]:
    """Return the constants of both versions by type, with the words of their texts. Those of one alone count more."""
    sides = [{repr(each): each for each in side.constants} for side in (new, old)]
    found: dict[type, list[Any]] = {}
    for key, value in (sides[0] | sides[1]).items():
        words = _TOKEN.findall(value) if isinstance(value, str) else []
        values = [value, *dict.fromkeys(each for each in words if each and each != value)]
        found.setdefault(type(value), []).extend(values * (1 if key in sides[0] and key in sides[1] else 4))
    return found


def _below(slot: Slot, tree: Tree) -> Iterator[tuple[Slot, Tree]]:
    yield slot, tree
    for step, item in list(items_of(tree))[:_MOST_VALUES] if len(slot) < _DEEPEST_SLOT else ():
        yield from _below((*slot, step), item)


def _add(values: dict[Slot, list[Tree]], slot: Slot, tree: Tree, *, adds_kinds: bool) -> None:
    """Add a value to a slot, which keeps a few of each kind."""
    seen = values.setdefault(slot, []) if len(values) < _MOST_SLOTS else values.get(slot, [])
    alike = [repr(each) for each in seen if kind_of(each) == kind_of(tree)]
    has_room = len(alike) < _MOST_OF_A_KIND and len(seen) < _MOST_VALUES if alike else adds_kinds or not seen
    if has_room and repr(tree) not in alike:
        seen.append(tree)


def kind_of(tree: Tree) -> object:
    """Return what is equal for values of one kind."""
    if type(tree) is not tuple:
        return type(tree)
    return tree[:2] if tree[0] in ("record", "enum") else tree[1].rstrip(DIGITS) if tree[0] == "var" else tree[0]


def is_a_row(tree: Tree) -> bool:
    """Whether each place in a container has a meaning of its own, as where its values are of several kinds."""
    kind, name, items = tree
    if kind == "dict":
        return all(type(key) is str for key, _ in items) and len({kind_of(item) for _, item in items}) > 1
    return bool(kind == "record" or (kind == "tuple" and (name or len({*map(kind_of, items)}) > 1)))


def items_of(tree: Tree) -> Iterator[tuple[object, Tree]]:
    """Yield the parts of a value that can be edited, each with the last step of its slot."""
    kind, _, items = tree if type(tree) is tuple else ("", "", ())
    if kind in ("dict", "record"):
        is_row = is_a_row(tree)
        for key, item in items:
            yield from [(key, item)] if is_row else [("key", key), ("value", item)]
    elif kind == "call":
        yield from (*enumerate(items[1][2]), *map(tuple, items[2][2]))
    elif kind == "tuple" and is_a_row(tree):
        yield from enumerate(items)
    elif kind in SEQUENCES:
        yield from (("item", each) for each in items)


SEQUENCES = ("list", "tuple", "set", "frozenset", "deque", "iterator", "bytearray")


def _needs_a_definition(tree: Tree) -> bool:
    if type(tree) is tuple and tree[0] in ("global", "code"):
        return bool(tree[2][0] if tree[0] == "global" else tree[2] or not tree[1].startswith("lambda"))
    items = tree[2] if type(tree) is tuple else tree if type(tree) is list else ()
    return not _NESTED.isdisjoint(map(type, items)) and any(map(_needs_a_definition, items))
