"""The symbols that a change may affect in each version, and their changed lines."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from yutcheck.problems.functions.changes.comparison import VersionPair
from yutcheck.problems.functions.changes.dependencies import Dependencies, content_of, holder_of
from yutcheck.problems.functions.changes.details import lines_of
from yutcheck.problems.functions.changes.symbols import MAIN, SymbolKind
from yutcheck.problems.functions.changes.version import SymbolName
from yutcheck.problems.functions.search.changed_lines import ChangedLine
from yutcheck.problems.functions.search.grouping import NEW, OLD

SIDES = OLD, NEW


class Impact:
    """For the old version and the new, at their `tops`: the `changed` symbols, and those `affected` by using them."""

    def __init__(self, comparison: VersionPair, tops: tuple[Path, Path]) -> None:
        self.comparison, self.tops, self.versions = comparison, tops, (comparison.old, comparison.new)
        relinked = list(comparison.relinked())
        differing = (comparison.differing[side] | {pair[side] for pair in relinked} for side in SIDES)
        self.changed = [{each for each in names if self._counts(side, each)} for side, names in enumerate(differing)]
        self.graphs = [Dependencies(each, each.files) for each in self.versions]
        for side in SIDES:
            self.changed[side] |= {each for name in self.changed[side] for each in self._brought_in(side, name)}
        self.affected = [self.graphs[side].affected(self.changed[side]) for side in SIDES]
        self._lines: dict[tuple[int, SymbolName], list[ChangedLine]] = {}

    def counterpart(self, side: int, name: SymbolName) -> SymbolName | None:
        """Return a symbol's name in the other version, if that has it."""
        other = self.comparison.old_name(name) if side == NEW else self.comparison.new_name(name)
        return other if other and self.versions[1 - side].symbol(other) else None

    def lines_of(self, side: int, name: SymbolName) -> list[ChangedLine]:
        """Return a symbol's changed lines in one version."""
        if (side, name) not in self._lines:
            symbol, other = self.versions[side].symbol(name), self.counterpart(side, name)
            before, path = other and self.versions[1 - side].symbol(other), str(self.tops[side] / name.file)
            self._lines[side, name] = list(lines_of(path, symbol, before, self.constants(side, name))) if symbol else []
        return self._lines[side, name]

    def constants(self, side: int, name: SymbolName) -> set[str]:
        """Return the names by which a symbol refers to affected values, and to imports that changed."""
        version, symbol = self.versions[side], self.versions[side].symbol(name)
        used = {holder_of(each) for each in self.graphs[side].used[name] if each in self.affected[side]}
        values = {each for each in used if version.kind(version.definition(each) or each) is SymbolKind.VALUE}
        values |= {each for each in used if version.kind(each) is SymbolKind.IMPORT and self.counterpart(side, each)}
        chains = (symbol.uses.later | symbol.uses.on_import) if symbol and values else ()
        aliases = {chain[0] for chain in chains if not chain[1:] and values & {*version.path_to(name.file, chain)}}
        return {each.name.rpartition(".")[2] for each in values} | aliases

    @cached_property
    def watched(self) -> list[dict[str, frozenset[int]]]:
        """The numbers of all changed lines by file, in each version."""
        found = [defaultdict[str, set[int]](set) for _ in SIDES]
        for side in SIDES:
            for line in (each for name in self.affected[side] for each in self.lines_of(side, name)):
                found[side][line.file].update(range(line.first, line.last + 1))
        return [{file: frozenset(numbers) for file, numbers in side.items()} for side in found]

    @cached_property
    def old_statements(self) -> dict[str, list[int]]:
        """The places of the statements that make the old version of all that is affected, by their files."""
        old, graph = self.versions[OLD], self.graphs[OLD]
        affected = set(self.affected[OLD])
        for now in self.affected[NEW]:  # It may be something that a class or a table has gained.
            if before := self.counterpart(NEW, SymbolName(now.file, holder_of(now).name.partition(".")[0])):
                affected.add(before if now == holder_of(now) else content_of(before))
        # What a table holds is put there by other statements, which have to fill the old table too.
        filled = {each for each in affected if each != holder_of(each)}
        names = affected | {*map(holder_of, filled)} | {each for name in filled for each in graph.used[name]}
        found = defaultdict[str, set[int]](set)
        for file in old.files:
            for name, symbol in old.module(file).symbols.items():
                defined = old.definition(SymbolName(file, name)) if symbol.kind is SymbolKind.IMPORT else None
                if name != MAIN and (name[0] == "*" or defined in names or SymbolName(file, name) in names):
                    found[file] |= symbol.statements
        return {file: sorted(places) for file, places in found.items()}

    def _brought_in(self, side: int, name: SymbolName) -> Iterator[SymbolName]:
        """Yield the symbols that register themselves in a module, if a name is an import of it that nothing uses."""
        version, graph = self.versions[side], self.graphs[side]
        found = version.definition(name) if version.kind(name) is SymbolKind.IMPORT and not graph.users[name] else None
        for each in (
            version.module(found.file).symbols if found and not found.name and found.file in version.files else ()
        ):
            assert found
            yield from [found.below(each)] * any(
                user != holder_of(user)
                or (user.file != found.file and version.kind(found.below(each)) is SymbolKind.EFFECT)
                for user in graph.users[found.below(each)]
            )

    def _counts(self, side: int, name: SymbolName) -> bool:
        """Whether a differing symbol is a change. An import is none if its name still leads to the same definition."""
        if self.versions[side].kind(name) is not SymbolKind.IMPORT:
            return True
        names = {side: name, 1 - side: self.counterpart(side, name) or name}
        was, now = (self.versions[each].definition(names[each]) for each in SIDES)
        is_own = now and now.name and self.versions[NEW].kind(now) is not SymbolKind.IMPORT
        return not (now and is_own and was and self.comparison.old_name(now) == was)
