"""Which symbols of a version may behave otherwise when another changes, as far as their names tell."""

import ast
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from yutcheck.problems.functions.changes.symbols import MAIN, Chain, Symbol, SymbolKind, chain_of
from yutcheck.problems.functions.changes.version import SymbolName, Version
from yutcheck.problems.functions.host.operators import CONSTRUCTORS

# With these, code finds a name that it does not spell.
_LOOK_UPS = {"getattr", "globals", "vars", "eval", "attrgetter", "methodcaller"}
# The end of the name that stands for what an object holds, apart from how it was made.
_CONTENT = "[]"
_SUBCLASSES = "__subclasses__"


class Dependencies:
    """The symbols of some files, and what each uses. An inherited member has a name in each class that has it.

    A use is *built in* if it is part of the user's own definition, as a decorator, a default or a base class is.
    With `has_fixtures`, a function also uses the symbols that its parameters name, as a test does.
    """

    def __init__(self, version: Version, files: Collection[str], *, has_fixtures: bool = False) -> None:
        self._version, self._has_fixtures = version, has_fixtures
        # Each maps a symbol to others, with whether the use is built in.
        self.users = defaultdict[SymbolName, dict[SymbolName, bool]](dict)
        self.used = defaultdict[SymbolName, dict[SymbolName, bool]](dict)
        self._conftests = [each for each in files if each.endswith("conftest.py")]
        for file in files:
            classes = list(self._classes_seen_in(file))
            for symbol in version.module(file).symbols.values():
                if symbol.name != MAIN:
                    self._add_symbol(SymbolName(file, symbol.name), symbol, classes)

    def affected(
        self, changed: Iterable[SymbolName], is_a_stop: Callable[[SymbolName], bool] = lambda _: False
    ) -> set[SymbolName]:
        """Return some symbols and all that use them. From a stop, only the uses that are built in lead on."""
        return _closure(
            changed,
            lambda name: (each for each, is_built_in in self.users[name].items() if is_built_in or not is_a_stop(name)),
        )

    def reach(
        self,
        starts: Iterable[SymbolName],
        among: Collection[SymbolName],
        is_a_stop: Callable[[SymbolName], bool] = lambda _: False,
    ) -> set[SymbolName]:
        """Return some symbols and those `among` others that they use, but for stops that are not built in."""

        def onward(name: SymbolName) -> Iterator[SymbolName]:
            uses = self.used[name].items()
            return (each for each, is_built_in in uses if each in among and (is_built_in or not is_a_stop(each)))

        return _closure(starts, onward)

    def written_by(self, name: SymbolName) -> list[SymbolName]:
        """Return the globals that a function may change."""
        symbol = self._version.symbol(name)
        chains = (
            {*symbol.uses.writes, *(each for each in symbol.uses.later if self._changes(name, each))} if symbol else ()
        )
        paths = (self._version.path_to(name.file, each) for each in chains)
        return [path[-1] for path in paths if path and self._version.kind(path[-1]) is SymbolKind.VALUE]

    def runs_on_import(self, function: SymbolName) -> bool:
        """Whether a function is a decorator, or is called by a statement of a module."""
        return any(self.users[function].values())

    def _changes(self, user: SymbolName, chain: Chain) -> bool:
        """Whether a dotted name is a method that changes a global object of one of the project's classes."""
        version = self._version
        held = version.symbol(SymbolName(user.file, chain[0])) if chain[1:] else None
        value = getattr(held.nodes[-1], "value", None) if held else None
        path = version.path_to(user.file, (*chain_of(value), chain[1])) if isinstance(value, ast.Call) else []
        method = version.symbol(path[-1]) if path and "." in path[-1].name else None
        return bool(method and method.uses.changes_itself)

    def _use(self, user: SymbolName, others: Iterable[SymbolName], *, is_built_in: bool = False) -> None:
        for other in others:
            if other != user and other.name:
                self.users[other][user] = self.used[user][other] = is_built_in or self.used[user].get(other, False)

    def _classes_seen_in(self, file: str) -> Iterator[SymbolName]:
        for name in self._version.module(file).members.get("", ()):
            found = self._version.definition(SymbolName(file, name))
            if found and self._version.kind(found) is SymbolKind.CLASS:
                yield found

    def _add_symbol(self, name: SymbolName, symbol: Symbol, classes: list[SymbolName]) -> None:
        version, uses = self._version, symbol.uses
        owner = SymbolName(name.file, symbol.owner)
        if symbol.kind is SymbolKind.IMPORT:
            return
        for chain in uses.later | uses.on_import:
            is_eager = chain in uses.on_import
            is_a_member = is_eager and symbol.owner and chain[0] in version.members(owner)
            path = [owner.below(chain[0])] if is_a_member else version.path_to(name.file, chain, uses.imports)
            self._use(name, path, is_built_in=is_eager and (symbol.kind is not SymbolKind.VALUE or chain in uses.runs))
            if path:
                self._use_what_it_holds(name, symbol, path[-1], chain)
        # The object that an attribute is taken from may be of any class that the module knows.
        own = version.members(owner) if symbol.owner else {}
        for kind in classes if uses.attributes else ():
            names = uses.attributes if kind.name[0] == "_" and kind != owner else uses.attributes - own.keys()
            self._use(name, map(kind.below, names & version.members(kind).keys()))
            self._use(name, [kind.below(_SUBCLASSES)] * (_SUBCLASSES in uses.attributes))
        if not _LOOK_UPS.isdisjoint(chain[-1] for chain in uses.later):
            module = version.module(name.file).members.get("", ()) if uses.later & {("globals",), ("eval",)} else ()
            self._use(name, (SymbolName(name.file, each) for each in module))
        if self._has_fixtures:
            names = uses.attributes | {each.arg for node in symbol.functions for each in node.args.args}
            holders = [SymbolName(each, "") for each in (name.file, *self._conftests)]
            self._use(name, (each.below(fixture) for each in (*holders, owner) for fixture in names))
        if symbol.kind is SymbolKind.CLASS:
            self._add_members(name)
        elif symbol.kind is SymbolKind.EFFECT:
            self._add_effect(name, symbol)

    def _use_what_it_holds(self, name: SymbolName, symbol: Symbol, found: SymbolName, chain: Chain) -> None:
        version, kind, is_run = self._version, self._version.kind(found), chain in symbol.uses.runs
        if (not is_run or symbol.kind is SymbolKind.VALUE) and symbol.member != "__init_subclass__":
            self._use(name, [content_of(found)])
        if is_run:
            # A decorator or a call on import may store what it is given, as `@table.add` or `register(f)` does.
            stores = (
                [found]
                if kind is not SymbolKind.CLASS and chain[-1] != found.name and symbol.kind is not SymbolKind.VALUE
                else []
            )
            for each in (*stores, *self.written_by(found)):
                self._use(content_of(each), [name], is_built_in=True)
                self._use(each, [content_of(each)] * (version.kind(each) is SymbolKind.FUNCTION), is_built_in=True)
        if kind is SymbolKind.CLASS and symbol.kind is not SymbolKind.CLASS:
            members = version.members(found)
            # Whoever makes an object of a private class may hand it on.
            is_hidden = found.name[0] == "_" or not version.is_public_module(found.file)
            used = [each for each in members if is_hidden or each in CONSTRUCTORS or each in symbol.uses.attributes]
            self._use(name, map(found.below, used), is_built_in=is_run)

    def _add_members(self, kind: SymbolName) -> None:
        version = self._version
        members = version.members(kind)
        for base in version.lineage(kind)[1:]:
            # A base may keep a list of its subclasses, and then whoever reads that may use any of their members.
            hook = base.below("__init_subclass__")
            own = [each for each in map(base.below, version.members(base)) if version.kind(each) is SymbolKind.VALUE]
            lists = map(content_of, (*self.written_by(hook), *own)) if version.symbol(hook) else ()
            for each in (base.below(_SUBCLASSES), *lists):
                self._use(each, [kind, *map(kind.below, members)])
        for member, definitions in members.items():
            name = kind.below(member)
            for definition in definitions:
                self._use(name, [definition], is_built_in=True)
                symbol = version.symbol(definition)
                assert symbol
                looks_up = not _LOOK_UPS.isdisjoint(chain[-1] for chain in symbol.uses.later)
                named = [each for each in members if each in symbol.uses.attributes or (looks_up and _is_private(each))]
                self._use(name, map(kind.below, named))
                self._use(name, (content_of(members[each][0]) for each in named))
                self._use(name, map(definition.below, version.members(definition)), is_built_in=True)
                if member not in symbol.uses.attributes:  # It does not call the one that it overrides.
                    break

    def _add_effect(self, name: SymbolName, symbol: Symbol) -> None:
        """Have each object that a statement may change depend on it: one that it writes to, or gives to a call."""
        uses = symbol.uses
        for chain in uses.writes | (uses.on_import - uses.runs):
            path = self._version.path_to(name.file, chain)
            if path and (chain in uses.writes or self._version.kind(path[-1]) in (SymbolKind.VALUE, SymbolKind.CLASS)):
                self._use(path[-1] if chain in uses.writes else content_of(path[-1]), [name], is_built_in=True)


def holder_of(name: SymbolName) -> SymbolName:
    """Return the symbol that a name stands for, or whose content it stands for."""
    return SymbolName(name.file, name.name.removesuffix(_CONTENT))


def content_of(name: SymbolName) -> SymbolName:
    """Return the name that stands for what a symbol's object holds."""
    return SymbolName(name.file, name.name + _CONTENT)


def _is_private(member: str) -> bool:
    return member[0] == "_" and member[-2:] != "__"


def _closure(starts: Iterable[SymbolName], onward: Callable[[SymbolName], Iterable[SymbolName]]) -> set[SymbolName]:
    found = set(waiting := list(starts))
    while waiting:
        new = set(onward(waiting.pop())) - found
        found |= new
        waiting += new
    return found
