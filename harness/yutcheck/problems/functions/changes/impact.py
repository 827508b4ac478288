"""The symbols that a change may affect in each version, and their changed lines."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path

from yutcheck.problems.functions.changes.comparison import Comparison
from yutcheck.problems.functions.changes.dependencies import Dependencies, holder_of
from yutcheck.problems.functions.changes.details import lines_of
from yutcheck.problems.functions.changes.symbols import MAIN, Kind
from yutcheck.problems.functions.changes.version import Name
from yutcheck.problems.functions.search.changed_lines import ChangedLine
from yutcheck.problems.functions.search.grouping import NEW, OLD

SIDES = OLD, NEW


class Impact:
    """For the old version and the new, at their `tops`: the `changed` symbols, and those `affected` by using them."""

    def __init__(self, comparison: Comparison, tops: tuple[Path, Path]) -> None:
        self.comparison, self.tops, self.versions = comparison, tops, (comparison.old, comparison.new)
        relinked = list(comparison.relinked())
        differing = (comparison.differing[side] | {pair[side] for pair in relinked} for side in SIDES)
        self.changed = [{each for each in names if self._counts(side, each)} for side, names in enumerate(differing)]
        self.graphs = [Dependencies(each, each.files) for each in self.versions]
        self.affected = [self.graphs[side].affected(self.changed[side]) for side in SIDES]
        self._lines: dict[tuple[int, Name], list[ChangedLine]] = {}

    def counterpart(self, side: int, name: Name) -> Name | None:
        """Return a symbol's name in the other version, if that has it."""
        other = self.comparison.old_name(name) if side == NEW else self.comparison.new_name(name)
        return other if other and self.versions[1 - side].symbol(other) else None

    def lines_of(self, side: int, name: Name) -> list[ChangedLine]:
        """Return a symbol's changed lines in one version."""
        if (side, name) not in self._lines:
            symbol, other = self.versions[side].symbol(name), self.counterpart(side, name)
            before, path = other and self.versions[1 - side].symbol(other), str(self.tops[side] / name.file)
            self._lines[side, name] = list(lines_of(path, symbol, before, self.constants(side, name))) if symbol else []
        return self._lines[side, name]

    def constants(self, side: int, name: Name) -> set[str]:
        """Return the names by which a symbol refers to affected values, and to imports that changed."""
        version, symbol = self.versions[side], self.versions[side].symbol(name)
        used = {holder_of(each) for each in self.graphs[side].used[name] if each in self.affected[side]}
        values = {each for each in used if version.kind(version.definition(each) or each) is Kind.VALUE}
        values |= {each for each in used if version.kind(each) is Kind.IMPORT and self.counterpart(side, each)}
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
        # What a table holds is put there by other statements, which have to fill the old table too.
        filled = {each for each in self.affected[OLD] if each != holder_of(each)}
        names = self.affected[OLD] | {*map(holder_of, filled)} | {each for name in filled for each in graph.used[name]}
        found = defaultdict[str, set[int]](set)
        for file in old.files:
            for name, symbol in old.module(file).symbols.items():
                defined = old.definition(Name(file, name)) if symbol.kind is Kind.IMPORT else None
                if name != MAIN and (name[0] == "*" or defined in names or Name(file, name) in names):
                    found[file] |= symbol.statements
        return {file: sorted(places) for file, places in found.items()}

    def _counts(self, side: int, name: Name) -> bool:
        """Whether a differing symbol is a change. An import is none if its name still leads to the same definition."""
        if self.versions[side].kind(name) is not Kind.IMPORT:
            return True
        names = {side: name, 1 - side: self.counterpart(side, name) or name}
        was, now = (self.versions[each].definition(names[each]) for each in SIDES)
        is_own = now and now.name and self.versions[NEW].kind(now) is not Kind.IMPORT
        return not (now and is_own and was and self.comparison.old_name(now) == was)
