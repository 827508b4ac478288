"""What `diff` has to check, from the two versions' sources alone. Nothing is run, and nothing is judged here."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from yutcheck.base.concern import Concern, void
from yutcheck.problems.functions.changes.comparison import Change, Comparison
from yutcheck.problems.functions.changes.dependencies import Dependencies, holder_of
from yutcheck.problems.functions.changes.details import changed_defaults, changed_keys, lines_of
from yutcheck.problems.functions.changes.public_names import Public, gone_members, public_names
from yutcheck.problems.functions.changes.symbols import MAIN, Kind
from yutcheck.problems.functions.changes.version import Name, Version
from yutcheck.problems.functions.host.operators import CONSTRUCTORS
from yutcheck.problems.functions.search.changed_lines import ChangedLine

CONSTRUCTOR = "__init__"


@dataclass
class Member:
    """A public callable that may have changed, which gets a row. It has to run some changed `lines`.

    It `is_direct` unless it only `calls` other public ones. Its `reach` is the affected symbols that it uses.
    """

    name: Name
    is_direct: bool = False
    reach: set[Name] = field(default_factory=set)
    calls: set[Name] = field(default_factory=set)
    lines: list[ChangedLine] = field(default_factory=list)
    concerns: list[Concern] = field(default_factory=list)
    # Whether it may turn out to be no callable, or one that the old version lacks.
    is_doubtful: bool = False


@dataclass(eq=False)
class Target:
    """A function or a class, which gets one search. A function's one member is "".

    `defaults` are the parameters whose defaults changed, and `keys` those of the changed entries of tables.
    """

    new: Name
    old: Name
    members: dict[str, Member]
    is_a_class: bool
    gone: list[str] = field(default_factory=list)
    defaults: set[str] = field(default_factory=set)
    keys: set[object] = field(default_factory=set)

    @property
    def is_direct(self) -> bool:
        return any(each.is_direct for each in self.members.values())


class Plan:
    """The `targets` of a change, the names that are `gone`, and the changed functions that are `orphans`.

    No public callable is known to reach an orphan. The old version is in the folder `old_top`.
    """

    def __init__(self, change: Change, comparison: Comparison, old_top: Path) -> None:
        self.change, self.comparison, self.tops = change, comparison, (old_top, change.top)
        old, new = self.versions = comparison.old, comparison.new
        relinked = list(comparison.relinked())
        self.changed = tuple(
            {each for each in comparison.differing[at] | {pair[at] for pair in relinked} if self._is_a_change(at, each)}
            for at in range(2)
        )
        self._graphs = Dependencies(old, old.files), Dependencies(new, new.files)
        self.affected = tuple(graph.affected(names) for graph, names in zip(self._graphs, self.changed, strict=True))
        self._all = self.affected[1] | set(map(comparison.new_name, self.affected[0]))
        self.lines_of = cache(self._lines_of)
        publics = list(public_names(comparison))
        self.gone = self._gone(publics)
        targets = self._targets([each for each in publics if each.new])
        if unoffered := list(self._unoffered(targets)):
            targets = self._targets([*(each for each in publics if each.new), *unoffered])
        self.orphans = [each for each in self._unused(targets, Kind.FUNCTION) if change.is_selected(each.file)]
        self.unused = [each for kind in (Kind.VALUE, Kind.EFFECT) for each in self._unused(targets, kind)]
        self.targets = [each for each in targets if self._is_selected(each)]
        for target in self.targets:
            self._add_details(target)

    def _is_a_change(self, side: int, name: Name) -> bool:
        """Whether a differing symbol counts. An import does not if its name still leads to the same definition."""
        comparison = self.comparison
        if self.versions[side].kind(name) is not Kind.IMPORT:
            return True
        was = comparison.old.definition(name if side == 0 else comparison.old_name(name) or name)
        now = comparison.new.definition(name if side == 1 else comparison.new_name(name))
        is_own = now and now.name and comparison.new.kind(now) is not Kind.IMPORT
        return not (now and is_own and was and comparison.old_name(now) == was)

    def _gone(self, publics: list[Public]) -> list[Public]:
        """Return the selected names that are gone. Of several names for one definition, the shortest stands for all."""
        lost = sorted(
            (each for each in publics if not each.new),
            key=lambda each: -each.name.file.count("/") - (each.name == each.old),
        )
        return [each for each in {each.old: each for each in lost}.values() if self.change.is_selected(each.name.file)]

    def _targets(self, publics: list[Public]) -> list[Target]:
        pairs = {(each.new, each.old): each for each in publics if each.new}
        targets = [target for each in pairs.values() if (target := self._target(each))]
        self._stops = {each.name for target in targets for each in target.members.values() if not each.is_doubtful}
        self._stops |= {target.new for target in targets if CONSTRUCTOR in target.members}
        is_a_stop, (old_graph, graph), comparison = self._stops.__contains__, self._graphs, self.comparison
        before = old_graph.affected(self.changed[0], lambda name: is_a_stop(comparison.new_name(name)))
        direct = graph.affected(self.changed[1], is_a_stop) | set(map(comparison.new_name, before))
        # A class and each of its constructors are one row.
        rows = {
            name: each.name
            for target in targets
            for member, each in target.members.items()
            for name in _names_of(target, member)
        }
        for target in targets:
            is_replaced = comparison.old_name(target.new) != target.old
            for member, each in target.members.items():
                names = _names_of(target, member)
                each.is_direct = is_replaced or not direct.isdisjoint(names)
                each.reach = set[Name]().union(*(graph.reach(name, self._all, is_a_stop) for name in names))
                each.calls = {rows[used] for name in each.reach for used in graph.used[name] if used in rows} - {
                    each.name
                }
        return targets

    def _target(self, public: Public) -> Target | None:
        (old, new), name = self.versions, public.new
        assert name
        is_replaced, kinds = self.comparison.old_name(name) != public.old, (old.kind(public.old), new.kind(name))
        if kinds != (Kind.CLASS, Kind.CLASS):
            is_doubtful = kinds[0] in (Kind.VALUE, Kind.IMPORT)
            is_a_target = (name in self._all or is_replaced) and (not is_doubtful or _may_be_callable(old, public.old))
            return Target(name, public.old, {"": Member(name, is_doubtful=is_doubtful)}, False) if is_a_target else None
        before, now, members = old.members(public.old), new.members(name), dict[str, Member]()
        gone = list(gone_members(self.comparison, public))
        if is_replaced or name in self._all:
            members[CONSTRUCTOR] = Member(name.below(CONSTRUCTOR))
        for member in {**now, **before}:
            # A member may be another one now, as when a base class was replaced.
            is_another = (
                member in now and member in before and self.comparison.old_name(now[member][0]) != before[member][0]
            )
            is_public = member[0] != "_" or member[-2:] == "__"
            if is_public and (name.below(member) in self._all or is_another or (member in now) != (member in before)):
                own = (
                    CONSTRUCTOR
                    if member in CONSTRUCTORS
                    else "__bool__"
                    if member == "__len__" and member not in before
                    else member
                )
                is_a_method = member in before and old.kind(before[member][0]) is Kind.FUNCTION
                members.setdefault(own, Member(name.below(own), is_doubtful=not (is_a_method or own == CONSTRUCTOR)))
                self._all.add(name.below(own))
        return Target(name, public.old, members, True, gone) if members or gone else None

    def _unoffered(self, targets: list[Target]) -> Iterator[Public]:
        """Yield the changed functions and classes that no public name reaches, and that have no underscore."""
        for name in self._unused(targets, Kind.FUNCTION):
            top = Name(name.file, name.name.partition(".")[0])
            if top.name[0] != "_" and (before := self.comparison.old_name(top)):
                yield Public(top, before, top)

    def _unused(self, targets: list[Target], kind: Kind) -> list[Name]:
        """Return the changed symbols of a kind that were there before, and that no public callable reaches."""
        new, graph = self.versions[1], self._graphs[1]
        reached = {
            name
            for target in targets
            for each in target.members.values()
            if not each.is_doubtful or not target.is_a_class or kind is Kind.FUNCTION
            for name in each.reach
        }
        found = [each for each in self.changed[1] - reached if new.kind(each) is kind]
        found = [
            each
            for each in found
            if self.comparison.old_name(each) or (kind is Kind.EFFECT and each.file in self.versions[0].files)
        ]
        # What only new public names use has no old behaviour to keep.
        return sorted(each for each in found if not any(map(self._is_a_new_callable, graph.affected([each]))))

    def _is_a_new_callable(self, name: Name) -> bool:
        is_public = not any(part[:1] == "_" and part[-2:] != "__" for part in name.name.split("."))
        return is_public and self.versions[1].kind(name) is Kind.FUNCTION and not self.comparison.old_name(name)

    def _is_selected(self, target: Target) -> bool:
        files = {
            name.file
            for each in target.members.values()
            for name in self._graphs[1].reach(each.name, self._all, lambda _: False) & self.changed[1]
        }
        return not self.change.is_excluded(target.new.file) and any(
            map(self.change.is_selected, {target.new.file, *files})
        )

    def _add_details(self, target: Target) -> None:
        old, new = self.versions
        for member in target.members.values():
            for name in sorted(member.reach):
                symbol, before = new.symbol(name), self.comparison.old_name(name)
                member.lines += self.lines_of(1, name)
                if symbol and name in self.changed[1]:
                    member.concerns += self._shared_state(name, member)
            for name in self._graphs[1].reach(member.name, self._all, lambda _: False) | member.reach:
                if (symbol := new.symbol(name)) and (before := self.comparison.old_name(name)):
                    target.keys |= changed_keys(symbol, old.symbol(before))
                    target.defaults.update(changed_defaults(symbol, old.symbol(before), self._constants(1, name)))

    def _shared_state(self, function: Name, member: Member) -> Iterator[Concern]:
        """Yield the concern that a changed function sets a private global, which only other functions can show."""
        graph, new = self._graphs[1], self.versions[1]
        for name in (each for each in graph.written_by(function) if each.name[0] == "_"):
            own = graph.reach(member.name, graph.used.keys() | graph.users.keys(), lambda _: False)
            readers = [each for each in graph.users[name] if new.kind(each) is Kind.FUNCTION and each not in own]
            if readers := sorted(each for each in readers if name not in graph.written_by(each)):
                message = f"it sets the global {name.name}, which {readers[0].name} reads, and no script calls both"
                yield void("shared-state", message)

    def _constants(self, side: int, name: Name) -> set[str]:
        """Return the names by which a symbol refers to affected values, and to imports that changed."""
        version, symbol = self.versions[side], self.versions[side].symbol(name)
        used = [each for each in self._graphs[side].used[name] if each in self.affected[side]]
        values = {holder_of(each) for each in used}
        values = {
            each
            for each in values
            if version.kind(version.definition(each) or each) is Kind.VALUE
            or (version.kind(each) is Kind.IMPORT and each in self.changed[side] and self._is_in_both(side, each))
        }
        chains = (symbol.uses.later | symbol.uses.on_import) if symbol else ()
        aliases = {chain[0] for chain in chains if not chain[1:] and values & {*version.path_to(name.file, chain)}}
        return {each.name.rpartition(".")[2] for each in values} | aliases

    def _is_in_both(self, side: int, name: Name) -> bool:
        return bool(self.comparison.old_name(name) if side else self.versions[1].symbol(self.comparison.new_name(name)))

    def _lines_of(self, side: int, name: Name) -> list[ChangedLine]:
        """Return a symbol's changed lines, in the old version if `side` is 0 and else in the new one."""
        comparison, symbol = self.comparison, self.versions[side].symbol(name)
        other_name = comparison.old_name(name) if side else comparison.new_name(name)
        other = self.versions[1 - side].symbol(other_name) if other_name else None
        path = str(self.tops[side] / name.file)
        return list(lines_of(path, symbol, other, self._constants(side, name))) if symbol else []

    def old_statements(self) -> dict[str, list[int]]:
        """Return the places of the statements that make the old version of all that is affected, by their files."""
        old, graph = self.versions[0], self._graphs[0]
        # What a table holds is put there by other statements, which have to fill the old table too.
        filled = {each for each in self.affected[0] if each != holder_of(each)}
        names = self.affected[0] | {*map(holder_of, filled)} | {each for name in filled for each in graph.used[name]}
        found = defaultdict[str, set[int]](set)
        for file in old.files:
            for name, symbol in old.module(file).symbols.items():
                is_imported = symbol.kind is Kind.IMPORT and (
                    name[0] == "*" or old.definition(Name(file, name)) in names
                )
                if (is_imported or Name(file, name) in names) and name != MAIN:
                    found[file] |= symbol.statements
        return {file: sorted(places) for file, places in found.items()}

    @cached_property
    def watched(self) -> tuple[dict[str, frozenset[int]], ...]:
        """The numbers of all changed lines by file, in the old version and in the new one."""
        found: tuple[dict[str, set[int]], ...] = {}, {}
        for side in range(2):
            for line in (each for name in self.affected[side] for each in self.lines_of(side, name)):
                found[side].setdefault(line.file, set()).update(range(line.first, line.last + 1))
        return tuple({file: frozenset(numbers) for file, numbers in side.items()} for side in found)


def _names_of(target: Target, member: str) -> list[Name]:
    return (
        [target.new, *map(target.new.below, CONSTRUCTORS)] if member == CONSTRUCTOR else [target.members[member].name]
    )


def _may_be_callable(version: Version, name: Name) -> bool:
    symbol = version.symbol(name)
    value = getattr(symbol.nodes[-1], "value", None) if symbol else None
    return value is None or isinstance(value, ast.Call | ast.Lambda | ast.Name | ast.Attribute | ast.IfExp)
