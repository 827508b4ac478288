"""Telling which group a difference belongs to: by its kind of outcome, and by its way through the changed lines."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from yutcheck.problems.functions.calls import Effects
from yutcheck.problems.functions.host.paths import FIELDS, REPEATED
from yutcheck.problems.functions.host.trees import BASES, ITEMS, PRIVATE, Tree
from yutcheck.problems.functions.script import CallStep, Script
from yutcheck.problems.functions.search.aspects import DERIVED, STATE, Aspect, AspectFinder
from yutcheck.problems.functions.search.vocabulary import Vocabulary

# A step's lines and jumps with the version of each, and the changed defaults and keys that it uses.
Features = frozenset[tuple[Any, ...]]
OLD, NEW = 0, 1
# The fields of an object that show what a special method gives.
SHOWN_BY = {"__len__": "(len)", "__iter__": ITEMS, "__next__": ITEMS, "__repr__": PRIVATE, "__str__": PRIVATE}


class GroupKey(NamedTuple):
    """What the differences of a group have in common. `features` are those of the step of `member` that differs.

    If that step runs nothing that changed, the difference is one of `STATE`, with no member. `earlier` has the members
    and features of the steps before it that do. An `observer` is the member that shows such a state, or "" for any
    that shows no other private `fields` than these.
    """

    member: str
    kind: tuple[Any, ...]
    features: Features
    earlier: frozenset[tuple[str, Features]] = frozenset()
    observer: str = ""
    fields: frozenset[str] | None = None

    @property
    def outcome(self) -> tuple[str, tuple[Any, ...]]:
        return self.member, self.kind

    def is_seen_as(self, other: "GroupKey") -> bool:
        """Whether another difference of state shows in the same member, or may be of the same private fields."""
        is_within = self.fields is None or (other.fields or frozenset()) <= self.fields
        return self.kind != (STATE, DERIVED) or self.observer == other.observer or (not self.observer and is_within)

    @property
    def all_features(self) -> Features:
        return self.features.union(*(features for _, features in self.earlier))


class Fact(NamedTuple):
    """An aspect of a script with its key. The step at `cause` is the last up to it that ran something changed.

    It `is_repeated` if a loop came to a changed line again, so that it may be several differences in one.
    """

    key: GroupKey
    aspect: Aspect
    cause: int
    is_repeated: bool


@dataclass
class Grouping:
    """The rules for one subject's groups, and the keys that are `known`. Some of its `members` may have changed.

    `mixed` has the features of calls that were only known differences and equal results, on the items of one container.
    """

    finder: AspectFinder
    defaults: frozenset[str]
    keys: frozenset[object]
    members: frozenset[str]
    known: set[GroupKey] = field(default_factory=set)
    mixed: dict[object, Features] = field(default_factory=dict)
    # The members that have been in a script with no difference.
    agreeing: set[str] = field(default_factory=set)

    def copy(self) -> "Grouping":
        return replace(self, known=set(self.known), mixed=dict(self.mixed), agreeing=set(self.agreeing))

    def facts(self, vocabulary: Vocabulary, script: Script, expected: Effects, got: Effects) -> list[Fact]:
        """Return the facts of a script whose paths were traced."""
        if not (aspects := self.finder.aspects(script, expected, got)):
            return []
        features = self.features(vocabulary, script, expected, got)
        members = [member_of(vocabulary, step) for step in script]
        for at, step in enumerate(script):
            # A cache may answer a call that is made again.
            twin = next((each for each in range(at) if script[each][1:] == step[1:]), None)
            if twin is not None and not features[at] and any(each.step == twin for each in aspects):
                features[at] = features[twin]
        old, new = ({each[:2]: each[2] for each in side.paths.get(FIELDS, ())} for side in (expected, got))
        fields = frozenset(place[1] for place in old.keys() & new.keys() if old[place] != new[place])
        is_repeated = any(REPEATED in path for side in (expected, got) for path in side.paths.values())
        found = []
        for aspect in aspects:
            at = aspect.step % (len(script) + 1)
            earlier = [each for each in range(min(at, len(script))) if features[each]]
            before = frozenset((members[each], features[each]) for each in earlier)
            if aspect.kind[0] == BASES:
                key, cause = GroupKey("", aspect.kind, frozenset()), at
            elif aspect.step >= 0 and (features[at] or not (earlier or (at and members[at] not in self.members))):
                key, cause = GroupKey(members[at], aspect.kind, features[at], before), at
            else:
                kind = aspect.kind if aspect.step < 0 else (STATE, DERIVED)
                # To look at an object runs changed lines too, which count only if nothing else does.
                key = GroupKey(
                    "", kind, frozenset() if earlier else features[-1], before, _observer(script, aspect), fields
                )
                cause = earlier[-1] if earlier else len(script) - 1
            found.append(Fact(key, aspect, cause, is_repeated))
        return found

    def features(self, vocabulary: Vocabulary, script: Script, expected: Effects, got: Effects) -> list[Features]:
        """Return the features of each step, and last those of looking at the objects afterwards."""
        found, keys = list[Features](), set[tuple[str, object]]()
        for at, step in (*enumerate(script), (-1, None)):
            paths = ((side, each.paths.get(at, ())) for side, each in enumerate((expected, got)))
            own = {(side, *part) for side, path in paths for part in path if part != REPEATED}
            # A key may come in with an object that an earlier step made.
            keys.update(self._keys_in(step) if step else ())
            found.append(
                frozenset(own | (keys if own else set()) | {*(self._defaults_of(vocabulary, step) if step else ())})
            )
        return found

    def _defaults_of(self, vocabulary: Vocabulary, step: CallStep) -> Iterator[tuple[str, object]]:
        """Yield the changed defaults that a step leaves to its callee."""
        if self.defaults:
            given = {slot[1] for slot, _ in vocabulary.slots_of(step)}
            names = {each.name for each in vocabulary.formals_of(vocabulary.key_of(step)) or ()}
            yield from (("default", name) for name in (names - given) & self.defaults)

    def _keys_in(self, step: CallStep) -> Iterator[tuple[str, object]]:
        """Yield the changed keys among a step's arguments, if there are several to tell apart."""
        if len(self.keys) > 1:
            leaves = {_folded(each) for each in _leaves(step.arguments.trees)}
            yield from (("key", key) for key in self.keys if _folded(key) in leaves)

    def explains(self, fact: Fact) -> bool:
        """Whether a fact belongs to a known group."""
        key = fact.key
        for known in (each for each in self.known if each.outcome == key.outcome):
            is_after_it = known.earlier <= key.earlier and bool(
                known.earlier or known.member or known.features or not key.earlier or key.kind[0] == BASES
            )
            if known.features == key.features and is_after_it and known.is_seen_as(key):
                return True
            is_within = known.all_features <= key.all_features <= self.mixed.get(key.outcome, frozenset())
            if fact.is_repeated and is_within and known.is_seen_as(key):
                return True
        return False


def member_of(vocabulary: Vocabulary, step: CallStep) -> str:
    """Return the member of the subject's class that a step calls. It is "" for any other step, and for a function."""
    stem, member = vocabulary.key_of(step)
    return (member.strip(".=") or "__init__") if vocabulary.stem and stem == vocabulary.stem else ""


def _observer(script: Script, aspect: Aspect) -> str:
    if aspect.step >= 0:
        return script[aspect.step].member.strip(".=")
    field = aspect.mismatch.steps[1:2] if aspect.mismatch and aspect.kind == (STATE, DERIVED) else ()
    return next((member for member, its in SHOWN_BY.items() if (its,) == field), "".join(map(str, field)))


def _leaves(tree: Tree) -> Iterator[object]:
    if isinstance(tree, tuple | list):
        # An enum's member may be written by its name.
        yield from tree[1].split(".")[1:] if isinstance(tree, tuple) and tree[0] == "global" else ()
        for each in tree[2] if isinstance(tree, tuple) else tree:
            yield from _leaves(each)
    elif isinstance(tree, str | int | bytes | None):
        yield tree


def _folded(value: object) -> object:
    """Return a text as a table would probably have it."""
    return value.strip().casefold() if isinstance(value, str) else value
