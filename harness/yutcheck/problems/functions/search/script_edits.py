"""Random edits of scripts. They keep to the kinds of value that each slot has shown, or else say that they guess."""

from collections.abc import Container
from inspect import Parameter
from random import Random
from typing import Any

from yutcheck.problems.functions.calls import Guesswork
from yutcheck.problems.functions.host.operators import AFTER, TEMPLATES
from yutcheck.problems.functions.host.trees import PLAIN, Tree
from yutcheck.problems.functions.script import CallStep, Script, variables_in, with_variables
from yutcheck.problems.functions.search.leaf_edits import LeafEditor
from yutcheck.problems.functions.search.suggestions import ANYTHING, FUNCTIONS, NUMBER, SCALARS, SUBCLASS
from yutcheck.problems.functions.search.vocabulary import (
    DIGITS,
    SEQUENCES,
    Formal,
    Key,
    Slot,
    Vocabulary,
    is_a_row,
    items_of,
    kind_of,
)

MOST_STEPS = 24
_MOST_ITEMS, _DEEPEST_OBJECT, _FEW = 200, 3, 4
_ERROR = "global", "ValueError", ["", "ValueError"]
_ENDS_OF_A_WITH: list[list[Tree]] = [
    [None] * 3,
    [_ERROR, ("call", "", [_ERROR, ("list", "", []), ("dict", "", [])]), None],
]
_SLEEP = ("global", "sleep", ["time", "sleep"])


class _NoObject(Exception):
    """There is no way to make an object that a step needs."""


class ScriptEditor:
    """Makes and edits scripts. With the chance `wildness`, a guess is of any kind, and not of the likeliest."""

    def __init__(self, vocabulary: Vocabulary, random: Random, wildness: float) -> None:
        self._known, self._random, self._wildness = vocabulary, random, wildness
        self._leaves = LeafEditor(random, vocabulary.constants, self._around)
        self._steps: list[CallStep] = []
        # Where a step is being made. The steps for the objects that it needs go before it.
        self._at = self._depth = self._serial = 0
        self._doubt = Guesswork.NONE
        self._few: dict[type, list[Tree]] | None = None
        self._slots: dict[object, list[tuple[Slot, Formal | None]]] = {}

    def made(self) -> tuple[Script, Guesswork]:
        """Return a new script with a call of the subject, or an empty one, and how much it guesses."""
        self._steps, self._doubt, known, random = [], Guesswork.NONE, self._known, self._random
        # A long script over few values fills what an object holds, and comes back to its keys.
        is_dense = bool(known.stem) and random.random() < 0.4
        self._few = {} if is_dense else None
        try:
            self._insert(random.choice(known.targets), 0)
            if is_dense:
                self._add_calls_of_few_members()
            for _ in range(random.choice((0, 1, 2, 4)) if known.stem else 0):
                self._add_a_call()
        except _NoObject:
            return (), Guesswork.NONE
        finally:
            self._few = None
        return tuple(self._steps), self._doubt

    def edited(self, script: Script, guess: Guesswork) -> tuple[Script, Guesswork]:
        """Return a script that is an edit away, and how much it guesses."""
        self._steps, self._doubt, random = list(script), guess, self._random
        has_objects = len(script) > 1 or script[0].variable
        try:
            if self._known.is_about_class and random.random() < 0.15:
                self._use_a_subclass()
            elif self._known.tested_for_none and random.random() < 0.1:
                self._empty_an_argument()
            elif (chance := random.random()) < (0.45 if has_objects else 0.004):
                (self._add_a_call if has_objects and chance > 0.12 else self._rearrange)()
            elif chance > 0.99 and self._known.stem:
                self._use_a_subclass()
            elif chance < 0.88 or not self._edit_the_form():
                self._edit_an_argument()
        except _NoObject:
            return (), Guesswork.NONE
        if any(type(each.owner) is tuple and each.owner[0] == "code" for each in self._steps if self._known.stem):
            # Which name an object of a subclass prints is no promise.
            self._steps = [each for each in self._steps if each.member not in ("__repr__", "__str__")]
        return tuple(self._steps[:MOST_STEPS]), self._doubt

    def _add_calls_of_few_members(self) -> None:
        known, random = self._known, self._random
        members = [(known.stem, name) for name, each in known.callees[known.stem].items() if not each.owner]
        with_arguments = [key for key in members if known.formals_of(key) != []]
        keys = [key for key in random.sample(known.targets, 1) if key in members]
        keys += random.sample(with_arguments, min(len(with_arguments), 3)) + random.sample(members, bool(members))
        variable = next((each.variable for each in self._steps if each.variable.startswith(known.stem)), "")
        for _ in range(random.choice((8, 12, 16)) if keys else 0):
            self._insert(random.choice(keys), len(self._steps), variable)

    def _add_a_call(self) -> None:
        """Call a member of one of the script's objects, somewhere after it is made."""
        known, random, steps = self._known, self._random, self._steps
        made = [at for at, each in enumerate(steps) if each.variable.rstrip(DIGITS) in known.callees and each.variable]
        if not made:
            return
        variable = steps[born := random.choice(made)].variable
        stem, at = variable.rstrip(DIGITS), random.choice((len(steps), random.randint(born + 1, len(steps))))
        if known.reads_the_clock and random.random() < 0.15:
            steps.insert(at, CallStep("", _SLEEP, "", (abs(self._leaves.edited(60)),), ()))
            return
        members = [(stem, each) for each in known.callees[stem] if each]
        used = [key for each in steps if (key := known.key_of(each))[0] == stem and key[1] in known.callees[stem]]
        keys = used if random.random() < 0.3 else known.targets if stem == known.stem and random.random() < 0.3 else []
        if keys := [each for each in keys if each[1]] or members:
            self._insert(random.choice(keys), at, variable)

    def _use_a_subclass(self) -> None:
        """Have a subclass that adds nothing make one of the objects."""
        root = self._known.root
        if (places := [at for at, each in enumerate(self._steps) if each.owner == root]) and "." not in root[1]:
            at, subclass = self._random.choice(places), ("code", SUBCLASS.format(root[1]), [[root[1], root]])
            self._steps[at] = self._steps[at]._replace(owner=subclass)

    def with_a_tested_name_empty(self, script: Script) -> Script:
        """Return a script in which an argument that the change tests for `None` is empty, if it has one."""
        self._steps = list(script)
        self._empty_an_argument(self._known.tested_for_none)
        return () if self._steps == list(script) else tuple(self._steps)

    def _empty_an_argument(self, names: Container[object] | None = None) -> None:
        """Make an argument empty or zero, which tells `if x` from `if x is not None`. It has one of the `names`."""
        places = [
            (at, place)
            for at, step in enumerate(self._steps)
            for place, ((slot, _), tree) in enumerate(zip(self._slots_of(step), step.trees[1:], strict=True))
            if _emptied(tree) is not tree and (names is None or slot[1] in names)
        ]
        if places:
            at, place = self._random.choice(places)
            arguments = self._steps[at].arguments
            trees = [_emptied(tree) if number == place else tree for number, tree in enumerate(arguments.trees)]
            self._steps[at] = self._steps[at].with_arguments(arguments.with_trees(trees))

    def _rearrange(self) -> None:
        """Repeat, drop or move a step."""
        steps, random = self._steps, self._random
        step, chance = steps[at := random.randrange(len(steps))], random.random()
        if (chance < 0.4 and not (step.variable and step.owner == self._known.root)) or len(steps) == 1:
            steps.insert(random.randint(at + 1, len(steps)), step._replace(variable=""))
        elif not any(step.variable in variables_in(each.trees) for each in steps[at + 1 :]):
            del steps[at]
            if chance < 0.7:
                steps.append(step)

    def _edit_an_argument(self) -> None:
        steps, random = self._steps, self._random
        places = [at for at, each in enumerate(steps) if each.positional or each.named] if steps[1:] else [0]
        self._at = random.choice(places) if places[1:] and random.random() < 0.6 else (places or [0])[-1]
        step = steps[self._at]
        if step.member in AFTER or not (slots := self._slots_of(step)):
            self._edit_the_form()
            return
        at, positional, named = int(random.random() * len(slots)), step.positional, step.named
        if at < len(positional):
            positional = (*positional[:at], self._edited(positional[at], *slots[at]), *positional[at + 1 :])
        else:
            name, tree = named[place := at - len(positional)]
            named = (*named[:place], (name, self._edited(tree, *slots[at])), *named[place + 1 :])
        steps[self._at] = CallStep(step.variable, step.owner, step.member, positional, named)

    def _slots_of(self, step: CallStep) -> list[tuple[Slot, Formal | None]]:
        form = step.owner and step.owner[1], step.member, len(step.positional), *[name for name, _ in step.named]
        if form not in self._slots:
            self._slots[form] = self._known.slots_of(step)
        return self._slots[form]

    def _edit_the_form(self) -> bool:
        """Give or leave out an optional argument, or give the last one by its name. Return whether that was done."""
        random, self._at = self._random, self._random.randrange(len(self._steps))
        step = self._steps[self._at]
        if not (formals := self._known.formals_of(key := self._known.key_of(step))) or step.member in TEMPLATES:
            return False
        positional, named, formal = list(step.positional), dict(step.named), random.choice(formals)
        at, slot = formals.index(formal), (key, formal.name)
        if formal.kind == Parameter.VAR_POSITIONAL:
            if len(positional) > at and random.random() < 0.5:
                positional.pop()
            elif len(positional) >= at:
                positional.append(self._value(slot, formal))
        elif formal.kind == Parameter.VAR_KEYWORD:
            seen = [each[1] for each in self._known.values if each[0] == key and isinstance(each[1], str)]
            if names := sorted({*seen} - {each.name for each in formals}):
                name = random.choice(names)
                named = named | {name: self._value((key, name), None)} if name not in named else _less(named, name)
        elif formal.name in named:
            named = named if formal.default is None else _less(named, formal.name)
        elif formal.kind <= Parameter.POSITIONAL_OR_KEYWORD and at < len(positional):
            if at + 1 == len(positional) and (formal.default is not None or (formal.kind and self._known.by_name)):
                tree = positional.pop()
                named |= {formal.name: tree} if formal.default is None else {}
        elif formal.kind <= Parameter.POSITIONAL_OR_KEYWORD and at == len(positional) and random.random() < 0.5:
            positional.append(self._value(slot, formal))
        elif formal.kind and (self._known.by_name or formal.kind == Parameter.KEYWORD_ONLY):
            named[formal.name] = self._value(slot, formal)
        self._steps[self._at] = step._replace(positional=tuple(positional), named=tuple(named.items()))
        return self._steps[self._at] != step

    def _insert(self, key: Key, at: int, variable: str = "") -> CallStep:
        """Insert a call of a callee, after whatever makes the objects that it needs, and return it."""
        callee, random, self._at = self._known.callees[key[0]][key[1]], self._random, at
        owner: Tree = callee.owner or (("var", variable or self._object(key[0]), []) if key[0] else None)
        if key[1] in AFTER:
            self._steps.insert(
                random.randint(self._born(owner) + 1, self._at), CallStep("", owner, AFTER[key[1]], (), ())
            )
            self._at += 1
        positional, named = [], []
        if callee.formals is None:  # A method in C.
            seen = [(key, each) for each in range(3) if (key, each) in self._known.values]
            positional = [self._value(each, None) for each in seen or [(key, at) for at in range(random.randrange(3))]]
        for place, formal in enumerate(callee.formals or ()):
            is_wanted = formal.default is None or random.random() < 0.25
            if formal.kind == Parameter.VAR_POSITIONAL and len(positional) == place:
                positional += [self._value((key, formal.name), formal) for _ in range(random.randrange(3))]
            elif is_wanted and formal.kind <= Parameter.POSITIONAL_OR_KEYWORD and len(positional) == place:
                positional.append(self._value((key, formal.name), formal))
            elif is_wanted and (formal.kind == Parameter.KEYWORD_ONLY or (formal.kind == 1 and self._known.by_name)):
                named.append((formal.name, self._value((key, formal.name), formal)))
        if key[1] in AFTER:
            positional = random.choice(_ENDS_OF_A_WITH)
        made = self._new_name(key[0]) if callee.owner and not key[1] else ""
        step = CallStep(made, owner, "" if key[1] == "__call__" else key[1], tuple(positional), tuple(named))
        self._steps.insert(self._at, step)
        self._at += 1
        return step

    def _born(self, owner: Tree) -> int:
        return next(at for at, each in enumerate(self._steps) if each.variable == owner[1])

    def _object(self, stem: str) -> str:
        """Return the variable of an object of a class: one that is there, or one that is made here."""
        random, makers = self._random, self._known.makers.get(stem)
        there = [each.variable for each in self._steps[: self._at] if each.variable.rstrip(DIGITS) == stem]
        if there and (random.random() < 0.4 or len(there) > 2 or self._depth >= _DEEPEST_OBJECT):
            return random.choice(there)
        if there and random.random() < 0.4 and (twin := self._twin_of(random.choice(there))):
            return twin
        can_be_made = "" in self._known.callees.get(stem, ())
        if makers and (random.random() < 0.8 or not can_be_made):
            maker = random.choice(makers)
            names = {each.variable: self._new_name(each.variable.rstrip(DIGITS)) for each in maker if each.variable}
            steps = [
                each.with_each(lambda tree: with_variables(tree, names.get))._replace(
                    variable=names.get(each.variable, "")
                )
                for each in maker
            ]
            self._steps[self._at : self._at] = steps
            self._at += len(steps)
            return steps[-1].variable
        if self._depth >= _DEEPEST_OBJECT or not can_be_made:
            raise _NoObject
        self._depth += 1
        try:
            return self._insert((stem, ""), self._at).variable
        finally:
            self._depth -= 1

    def _twin_of(self, variable: str) -> str:
        """Make an object as another was made, but for one small edit, so that the two may be equal. Return its name."""
        step = self._steps[self._born(("var", variable, []))]
        if variables_in(trees := step.trees) or not trees[1:]:
            return ""
        at = self._random.randrange(1, len(trees))
        trees[at] = (
            trees[at].swapcase()
            if type(trees[at]) is str and self._random.random() < 0.3
            else self._changed(trees[at], self._slots_of(step)[at - 1][0])
        )
        twin = step.with_arguments(step.arguments.with_trees(trees[1:]))._replace(
            variable=self._new_name(variable.rstrip(DIGITS))
        )
        self._steps.insert(self._at, twin)
        self._at += 1
        return twin.variable

    def _new_name(self, stem: str) -> str:
        taken = {each.variable for each in self._steps}
        while f"{stem}{(serial := self._serial + 100)}" in taken:
            self._serial += 1
        self._serial = (self._serial + 1) % 900
        return f"{stem}{serial}"

    def _value(self, slot: Slot, formal: Formal | None) -> Tree:
        """Return a value for a slot. It is often one that the script has already, so that keys repeat."""
        if self._few is None:
            return self._any_value(slot, formal)
        tree = self._any_value(slot, formal)
        if type(tree) not in (int, str):
            return tree
        if not slot[0][1]:
            return self._random.randint(1, 3) if type(tree) is int else tree
        few = self._few.setdefault(type(tree), [])
        few += [tree] * (len(few) < _FEW and tree not in few)
        return self._random.choice(few)

    def _any_value(self, slot: Slot, formal: Formal | None) -> Tree:
        random, values = self._random, self._known.values
        seen, drawn = values.get(slot), self._known.drawn.get(slot)
        if drawn and (not seen or random.random() < 0.15):
            seen = drawn
        elif not seen:
            defaults = [each for each in (formal and formal.default) or () if each is not None]
            seen = defaults or values.get((None, *slot[1:]))
            self._doubt = self._doubt if defaults or not seen else max(self._doubt, Guesswork.WILD)
        elif slot in self._known.wild_slots:
            self._doubt = max(self._doubt, Guesswork.WILD)
        tree = random.choice(seen) if seen and random.random() >= self._wildness else self._guess(formal)
        if type(tree) is tuple:
            tree = self._with_objects(tree)
        elif random.random() < 0.5 and (alike := [each for each in self._around() if type(each) is type(tree)]):
            return random.choice(alike)
        return self._changed(tree, slot) if random.random() < 0.4 else tree

    def _guess(self, formal: Formal | None) -> Tree:
        random, suggested = self._random, formal.suggestion.values if formal else ()
        is_wild = random.random() < self._wildness or (formal and formal.default and not suggested)
        kinds = {kind_of(each) for each in suggested if not formal or each not in formal.suggestion.tested}
        is_unclear = not suggested or len(kinds) > 1
        self._doubt = max(self._doubt, Guesswork.WILD if is_unclear else Guesswork.SUGGESTED)
        if is_wild:
            self._doubt = Guesswork.STRETCHED
            return random.choice([*[*suggested] * 3, *ANYTHING])
        return suggested[random.randrange(len(suggested)) * (random.random() < 0.3)] if suggested else NUMBER

    def _with_objects(self, tree: Tree) -> Tree:
        return with_variables(tree, lambda name: self._object(name.rstrip(DIGITS)))

    def _around(self) -> list[Any]:
        """Return the leaves and the lengths in the script's arguments."""
        found, waiting = list[Any](), [each for step in self._steps for each in step.trees[1:]]
        for tree in waiting:  # It grows meanwhile.
            if type(tree) is list:
                waiting += tree
            elif type(tree) is not tuple:
                found += (tree, len(tree)) if type(tree) is str else (tree,)
            elif (tree[0] in SEQUENCES or tree[0] == "dict") and len(waiting) < 60:
                found.append(len(tree[2]))
                waiting += tree[2][:20]
        return found

    def _edited(self, tree: Tree, slot: Slot, formal: Formal | None = None) -> Tree:
        """Return another value for a slot: the same one changed, or one of another kind that the slot may take."""
        random, chance = self._random, self._random.random()
        if chance < 0.06 and formal and formal.suggestion.tested:
            self._doubt = max(self._doubt, Guesswork.SUGGESTED)
            return self._with_objects(random.choice(formal.suggestion.tested))
        if chance < 0.1 and len({type(each) for each in self._known.values.get(slot, ())} - {type(None), tuple}) > 1:
            # What takes several kinds may take any, and equal values of two types are a common trap.
            self._doubt = Guesswork.STRETCHED
            return random.choice(SCALARS)
        if chance < 0.5 and type(tree) is tuple and tree[0] == "code" and tree[1].startswith("lambda"):
            self._doubt = Guesswork.STRETCHED
            return random.choice(FUNCTIONS)
        if chance < 0.7 and type(tree) is tuple and tree[0] == "function" and (results := tree[2][0][2])[1:]:
            # The same results in other places are as legal, and tell other arguments apart.
            results = random.sample(results, len(results)) + random.sample(results, len(results) < _FEW)
            return *tree[:2], [("list", "", results)]
        is_fixed = tree is None or (type(tree) is tuple and tree[0] in ("var", "global", "code", "function", "enum"))
        return self._value(slot, formal) if chance < 0.18 or is_fixed else self._changed(tree, slot)

    def _changed(self, tree: Tree, slot: Slot) -> Tree:
        if type(tree) is not tuple:
            return self._leaves.edited(tree)
        (kind, name, items), random = tree, self._random
        if kind == "range":
            at = random.randrange(3)
            return (
                kind,
                name,
                [
                    *items[:at],
                    max(min(self._leaves.edited(items[at]), _MOST_ITEMS), -_MOST_ITEMS) or at // 2,
                    *items[at + 1 :],
                ],
            )
        if kind == "call":
            args, pairs = self._with_an_item_edited(("tuple", "call", items[1][2]), slot), ("record", "", items[2][2])
            if pairs[2] and (random.random() < 0.5 or not args[2]):
                return kind, name, [*items[:2], ("dict", "", self._with_an_item_edited(pairs, slot)[2])]
            return kind, name, [items[0], ("list", "", args[2]), items[2]]
        is_row = is_a_row(tree)
        if is_row and kind == "dict" and random.random() < 0.15:
            self._doubt = Guesswork.STRETCHED
            return kind, name, random.sample(items, len(items) - 1)
        if kind not in (*SEQUENCES, "dict") or is_row or (items and random.random() < 0.45):
            return self._with_an_item_edited(tree, slot)
        # A tuple's length may be fixed.
        self._doubt = Guesswork.STRETCHED if kind == "tuple" else self._doubt
        if kind == "list" and len(slot) == 2 and "iter" in str(slot[1]) and random.random() < 0.1:
            return "iterator", name, items
        return kind, name, self._rearranged(list(items), kind, slot)[:_MOST_ITEMS]

    def _with_an_item_edited(self, tree: Tree, slot: Slot) -> Tree:
        kind, name, items = tree
        if not (parts := list(items_of(tree))):
            return tree
        at, items = self._random.randrange(len(parts)), list(items)
        edited = self._edited(parts[at][1], (*slot, parts[at][0]))
        if kind == "dict" and not is_a_row(tree):
            items[at // 2] = [items[at // 2][0], edited] if at % 2 else [edited, items[at // 2][1]]
        else:
            items[at] = [items[at][0], edited] if kind in ("record", "dict") else edited
        return kind, name, items

    def _rearranged(self, items: list[Tree], kind: str, slot: Slot) -> list[Tree]:
        random, chance = self._random, self._random.random()
        at = random.randint(0, len(items))
        if chance < 0.5 or not items:
            if kind == "dict":
                new = [self._item(items, (*slot, each), place) for place, each in enumerate(("key", "value"))]
            else:
                new = self._item(items, (*slot, "item"), None)
            return [*items[:at], new, *items[at:]]
        if chance < 0.7:
            return items[:at] + items[at + random.choice((1, 1, 2, len(items))) :] if at < len(items) else items[:-1]
        if chance < 0.76:
            return items[: random.randrange(3)]
        if chance < 0.84:
            return items + items[at:] * random.choice((1, 1, 2, 5))
        if chance < 0.9 and len({*map(kind_of, items)}) == 1 and type(items[0]) in (int, str):
            return sorted(items, reverse=random.random() < 0.3)
        return random.sample(items, len(items))

    def _item(self, items: list[Tree], slot: Slot, place: int | None) -> Tree:
        """Return a new item for a container: like one that it has, or one that its slot has shown."""
        random = self._random
        if not items or ((slot in self._known.values or slot in self._known.drawn) and random.random() < 0.3):
            return self._value(slot, None)
        item = random.choice(items) if place is None else random.choice(items)[place]
        if self._known.is_about_order and type(item) is int and abs(item) < 2**53 and random.random() < 0.1:
            # Only a number of another type shows which of two equal ones is chosen.
            self._doubt = Guesswork.STRETCHED
            return float(item)
        return self._changed(item, slot) if random.random() < 0.7 else item


def _emptied(tree: Tree) -> Tree:
    if type(tree) is tuple:
        return (*tree[:2], []) if tree[0] in ("list", "set", "frozenset", "dict") and not is_a_row(tree) else tree
    return type(tree)() if tree and type(tree) in PLAIN else tree


def _less(named: dict[str, Tree], name: str) -> dict[str, Tree]:
    return {each: tree for each, tree in named.items() if each != name}
