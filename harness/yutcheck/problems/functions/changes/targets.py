"""The public functions and classes that a change may affect, each with the members that get a row."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from yutcheck.base.concern import Concern, void
from yutcheck.problems.functions.changes.details import changed_defaults, changed_keys
from yutcheck.problems.functions.changes.impact import Impact
from yutcheck.problems.functions.changes.public_names import Public, gone_members, stored_attributes
from yutcheck.problems.functions.changes.symbols import SymbolKind, is_an_enum
from yutcheck.problems.functions.changes.version import SymbolName, Version
from yutcheck.problems.functions.host.operators import CONSTRUCTORS, is_public
from yutcheck.problems.functions.search.changed_lines import ChangedLine
from yutcheck.problems.functions.search.grouping import NEW, OLD

CONSTRUCTOR = "__init__"
_MAKERS = (*CONSTRUCTORS, "_missing_")


@dataclass
class ChangedCallable:
    """A public callable that may have changed. It has to run the changed `lines` of the symbols in its `reach`.

    It `is_direct` unless it only `calls` other public callables that may have changed. One that `is_doubtful` may turn
    out to be no callable, or one that the old version lacks.
    """

    name: SymbolName
    is_direct: bool = False
    is_doubtful: bool = False
    reach: set[SymbolName] = field(default_factory=set)
    calls: set[SymbolName] = field(default_factory=set)
    lines: list[ChangedLine] = field(default_factory=list)
    concerns: list[Concern] = field(default_factory=list)


@dataclass(eq=False)
class Target:
    """A function or a class, which gets one search. A function's one member is "". Some members may be `gone`.

    It may run the `changed` symbols. Those have changed `defaults` of parameters, and changed `keys` in tables. The
    `hidden` ones are methods of private classes, which a caller may get objects of.
    """

    new: SymbolName
    old: SymbolName
    members: dict[str, ChangedCallable]
    is_a_class: bool = False
    gone: list[str] = field(default_factory=list)
    changed: set[SymbolName] = field(default_factory=set)
    defaults: set[str] = field(default_factory=set)
    keys: set[object] = field(default_factory=set)
    hidden: list[SymbolName] = field(default_factory=list)
    # The public attributes that a caller could set, and may no longer.
    settable: list[str] = field(default_factory=list)

    @property
    def is_direct(self) -> bool:
        return any(each.is_direct for each in self.members.values())

    def names_of(self, member: str) -> list[SymbolName]:
        """Return the symbols that a member stands for. A class and each of its constructors are one."""
        is_made = member == CONSTRUCTOR
        return [self.new, *map(self.new.below, _MAKERS)] if is_made else [self.members[member].name]


class Targets:
    """Finds the targets among some public names."""

    def __init__(self, impact: Impact) -> None:
        self._impact, self._comparison, self._graph = impact, impact.comparison, impact.graphs[NEW]
        self._affected = impact.affected[NEW] | set(map(self._comparison.new_name, impact.affected[OLD]))

    def among(self, publics: Iterable[Public]) -> list[Target]:
        """Return a target for each definition that may have changed."""
        pairs = dict.fromkeys((each.new, each.old) for each in publics if each.new)
        targets = [target for new, old in pairs if (target := self._target(new, old))]
        members = [(target, name, member) for target in targets for name, member in target.members.items()]
        rows = {each: member.name for target, name, member in members for each in target.names_of(name)}
        # What only calls one of these is affected just if that one is.
        stops = {each for target, name, member in members if not member.is_doubtful for each in target.names_of(name)}
        is_a_stop, changed, new_name = stops.__contains__, self._impact.changed, self._comparison.new_name
        before = self._impact.graphs[OLD].affected(changed[OLD], lambda name: is_a_stop(new_name(name)))
        direct = self._graph.affected(changed[NEW], is_a_stop) | set(map(new_name, before))
        for target, name, member in members:
            member.is_direct |= not direct.isdisjoint(target.names_of(name))
            member.reach = self._graph.reach(target.names_of(name), self._affected, is_a_stop)
            used = (each for symbol in member.reach for each in self._graph.used[symbol])
            member.calls = {rows[each] for each in used if each in rows} - {member.name}
        for target in targets:
            self._add_details(target)
        return targets

    def _target(self, new: SymbolName, old: SymbolName) -> Target | None:
        versions, is_replaced = self._impact.versions, self._comparison.old_name(new) != old
        is_affected, kind = is_replaced or new in self._affected, versions[OLD].kind(old)
        if not kind is versions[NEW].kind(new) is SymbolKind.CLASS:
            is_doubtful = kind in (SymbolKind.VALUE, SymbolKind.IMPORT)
            is_a_target = is_affected and (not is_doubtful or _may_be_callable(versions[OLD], old))
            return Target(new, old, {"": ChangedCallable(new, is_replaced, is_doubtful)}) if is_a_target else None
        # An enum's members are constants, which are checked through their users.
        is_made = is_affected and not any(
            is_an_enum(versions[NEW].module(each.file).symbols[each.name]) for each in versions[NEW].lineage(new)
        )
        members = {CONSTRUCTOR: ChangedCallable(new.below(CONSTRUCTOR), is_replaced)} if is_made else {}
        for name, member in self._members(new, old):
            members.setdefault(name, member).is_direct |= member.is_direct
        gone = list(gone_members(self._comparison, old, new))
        stored = sorted(each for each in stored_attributes(versions[OLD], old) if each[0] != "_")
        settable = [
            each
            for each in stored
            if new in self._impact.changed[NEW]
            or (versions[NEW].kind(new.below(each)) is SymbolKind.FUNCTION and each in members)
        ]
        return Target(new, old, members, True, gone, settable=settable) if members or gone else None

    def _members(self, new: SymbolName, old: SymbolName) -> Iterator[tuple[str, ChangedCallable]]:
        versions = self._impact.versions
        before, now = versions[OLD].members(old), versions[NEW].members(new)
        for name in (each for each in {**now, **before} if each[0] != "_" or each[-1] == "_"):
            was, is_now = (side.get(name, [None])[0] for side in (before, now))
            # It may be another one now, as when a base class was replaced.
            is_another = not (was and is_now) or self._comparison.old_name(is_now) != was
            if is_another or new.below(name) in self._affected:
                own = CONSTRUCTOR if name in _MAKERS else "__bool__" if name == "__len__" and not was else name
                is_a_method = own == CONSTRUCTOR or (was and versions[OLD].kind(was) is SymbolKind.FUNCTION)
                yield own, ChangedCallable(new.below(own), is_another, not is_a_method)

    def _add_details(self, target: Target) -> None:
        impact, (old, new) = self._impact, self._impact.versions
        for member in target.members.values():
            member.lines = [line for name in sorted(member.reach) for line in impact.lines_of(NEW, name)]
            member.concerns = list(self._shared_state(member))
        starts = [each for name in target.members for each in target.names_of(name)]
        reach = self._graph.reach(starts, self._affected)
        target.changed = reach & impact.changed[NEW]
        for name in sorted(reach):
            if (symbol := new.symbol(name)) and (before := impact.counterpart(NEW, name)):
                target.keys |= changed_keys(symbol, old.symbol(before))
                target.defaults.update(changed_defaults(symbol, old.symbol(before), impact.constants(NEW, name)))
                is_a_field = (
                    symbol.kind is SymbolKind.VALUE
                    and name in impact.changed[NEW]
                    and name.name.startswith(f"{target.new.name}.")
                )
                target.defaults.update([symbol.member] * is_a_field)
                is_hidden = symbol.owner[:1] == "_" and is_public(symbol.member) and symbol.kind is SymbolKind.FUNCTION
                target.hidden += [name] * (is_hidden and not target.is_a_class)

    def _shared_state(self, member: ChangedCallable) -> Iterator[Concern]:
        """Yield the concern that a changed function shares a private global with one that no script calls beside it."""
        impact, own = self._impact, None
        for side, name in ((side, name) for name in sorted(member.reach & impact.changed[NEW]) for side in (NEW, OLD)):
            graph, version, function = (
                impact.graphs[side],
                impact.versions[side],
                name if side == NEW else impact.counterpart(NEW, name),
            )
            is_a_function = function and version.kind(function) is SymbolKind.FUNCTION
            for state in (
                sorted(each for each in graph.used[function] if each.name[0] == "_")
                if function and is_a_function
                else ()
            ):
                users = [each for each in graph.users[state] if version.kind(each) is SymbolKind.FUNCTION]
                writers = [each for each in users if state in graph.written_by(each) and not graph.runs_on_import(each)]
                own = own or {each.name for each in self._graph.reach([member.name], self._graph.users.keys())}
                if others := sorted(
                    each.name for each in (users if function in writers else writers) if each.name not in own
                ):
                    yield void(
                        "shared-state", f"it shares the global {state.name} with {others[0]}, and no script calls both"
                    )
                    return


def _may_be_callable(version: Version, name: SymbolName) -> bool:
    symbol = version.symbol(name)
    value = getattr(symbol.nodes[-1], "value", None) if symbol else None
    return value is None or isinstance(value, ast.Call | ast.Lambda | ast.Name | ast.Attribute | ast.IfExp)
