"""What `diff` has to check, from the two versions' sources alone. Nothing is run, and nothing is judged here."""

from collections.abc import Iterator
from pathlib import Path

from yutcheck.problems.functions.changes.comparison import Change, VersionPair
from yutcheck.problems.functions.changes.impact import Impact
from yutcheck.problems.functions.changes.public_names import Public, public_names
from yutcheck.problems.functions.changes.symbols import SymbolKind
from yutcheck.problems.functions.changes.targets import Target, Targets
from yutcheck.problems.functions.changes.version import SymbolName
from yutcheck.problems.functions.search.grouping import NEW


class DiffPlan:
    """The `targets` of a change, and the public names that are `gone`. The old version is in the folder `old_top`.

    No public callable is known to reach the `orphans`, which are functions, or the `unused` values and statements.
    """

    def __init__(self, change: Change, comparison: VersionPair, old_top: Path) -> None:
        self.change, self.old_top, self.old, self.new = change, old_top, comparison.old, comparison.new
        self.impact = Impact(comparison, (old_top, change.top))
        publics, finder = list(public_names(comparison)), Targets(self.impact)
        targets = finder.among(publics)
        if unoffered := list(self._unoffered(targets)):
            targets = finder.among([*publics, *unoffered])
        self.targets = list(filter(self._is_selected, targets))
        self.orphans = [each for each in self._unused(targets, SymbolKind.FUNCTION) if change.is_selected(each.file)]
        self.unused = [*self._unused(targets, SymbolKind.VALUE), *self._unused(targets, SymbolKind.EFFECT)]
        # Of several names for one definition, the one nearest to the top stands for all.
        lost = sorted(
            (each for each in publics if not each.new), key=lambda each: -len(self.old.dotted(each.name.file))
        )
        self.gone = [name for name in {each.old: each.name for each in lost}.values() if change.is_selected(name.file)]

    def _unoffered(self, targets: list[Target]) -> Iterator[Public]:
        """Yield the changed functions and classes that no public name reaches, and that have no underscore."""
        for name in self._unused(targets, SymbolKind.FUNCTION):
            top = SymbolName(name.file, name.name.partition(".")[0])
            if top.name[0] != "_" and (before := self.impact.counterpart(NEW, top)):
                yield Public(top, before, top)

    def _unused(self, targets: list[Target], kind: SymbolKind) -> list[SymbolName]:
        """Return the changed symbols of a kind that were there before, and that no public callable reaches."""
        members = (each for target in targets for each in target.members.values())
        reached = {
            name for each in members if kind is SymbolKind.FUNCTION or not each.is_doubtful for name in each.reach
        }
        found = (each for each in self.impact.changed[NEW] - reached if self.new.kind(each) is kind)
        found = (
            each
            for each in found
            if (each.file in self.old.files if kind is SymbolKind.EFFECT else self.impact.counterpart(NEW, each))
        )
        # What only new public names use has no old behaviour to keep.
        users = self.impact.graphs[NEW].affected
        return sorted(each for each in found if not any(map(self._is_a_new_callable, users([each]))))

    def _is_a_new_callable(self, name: SymbolName) -> bool:
        is_public = not any(part[:1] == "_" and part[-2:] != "__" for part in name.name.split("."))
        return is_public and self.new.kind(name) is SymbolKind.FUNCTION and not self.impact.counterpart(NEW, name)

    def _is_selected(self, target: Target) -> bool:
        files = {target.new.file, *(each.file for each in target.changed)}
        return not self.change.is_excluded(target.new.file) and any(map(self.change.is_selected, files))
