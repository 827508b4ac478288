"""Two versions of a repository side by side: which symbol is which, and which ones changed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from yutcheck.problems.functions.changes.order import reordered
from yutcheck.problems.functions.changes.symbols import SymbolKind
from yutcheck.problems.functions.changes.version import Module, SymbolName, Version
from yutcheck.problems.functions.host.project import is_named_as_a_test
from yutcheck.programs.hosts.function_host import is_a_source_folder

# Tools run these, and nobody imports them.
_FOR_A_TOOL = re.compile(r"docs?/|(.*/)?(setup|noxfile|fabfile|manage|hatch_build)\.py$")


@dataclass(frozen=True)
class Change:
    """What a work tree at `top` changes. It has `files` now, and `before` has each changed one's old content, if any.

    Only the content of Python files is needed. The user asks about those that are `is_selected`.
    """

    top: Path
    files: Sequence[str]
    before: Mapping[str, bytes | None]
    is_selected: Callable[[str], bool] = lambda _: True
    is_excluded: Callable[[str], bool] = lambda _: False


def is_code(file: str) -> bool:
    """Whether a file is Python that can be judged."""
    return file.endswith(".py") and not is_named_as_a_test(file) and not _FOR_A_TOOL.match(file)


class VersionPair:
    """The `old` and the `new` version of the files that `is_wanted` chooses. `changed` are those that differ."""

    def __init__(self, change: Change, is_wanted: Callable[[str], bool]) -> None:
        @cache
        def new_module(file: str) -> Module:
            return Module((change.top / file).read_bytes())

        @cache
        def old_module(file: str) -> Module:
            return Module(content) if (content := change.before.get(file)) is not None else new_module(file)

        now = set(filter(is_wanted, change.files))
        self.changed = sorted(filter(is_wanted, change.before))
        then = now.difference(self.changed).union(each for each in self.changed if change.before[each] is not None)
        # Such a file would make `src` a package.
        stray = {
            each
            for each in now | then
            if each.endswith("src/__init__.py") and is_a_source_folder((change.top / each).parent)
        }
        now, then = now - stray, then - stray
        self.new, self.old = Version(now, new_module), Version(then, old_module)
        # A file may have moved, as into `src`, and still be the same module.
        added = {self.new.dotted(each): each for each in now - then}
        self._moved = {each: added[name] for each in then - now if (name := self.old.dotted(each)) in added}
        self._origins = {new: old for old, new in self._moved.items()}

    def new_file(self, old: str) -> str | None:
        """Return the file of the module that an old file was."""
        return old if old in self.new.files else self._moved.get(old)

    def old_name(self, name: SymbolName) -> SymbolName | None:
        """Return what a definition was: the one in its place, or one of its name that is gone from elsewhere."""
        top, _, rest = name.name.partition(".")
        before = SymbolName(self._origins.get(name.file, name.file), top)
        if (
            top
            and self.old.kind(before) in (None, SymbolKind.IMPORT)
            and self.new.kind(SymbolName(name.file, top)) is not SymbolKind.IMPORT
        ):
            before = self._former_homes.get(SymbolName(name.file, top), before)
        before = before.below(rest) if rest else before
        return before if self.old.symbol(before) or (not top and before.file in self.old.files) else None

    def new_name(self, name: SymbolName) -> SymbolName:
        """Return where an old definition is now, or would be."""
        top, _, rest = name.name.partition(".")
        now = self._new_homes.get(SymbolName(name.file, top), SymbolName(self.new_file(name.file) or name.file, top))
        return now.below(rest) if rest else now

    @cached_property
    def _new_homes(self) -> dict[SymbolName, SymbolName]:
        return {old: new for new, old in self._former_homes.items()}

    @cached_property
    def _former_homes(self) -> dict[SymbolName, SymbolName]:
        left = defaultdict[tuple[str, SymbolKind], list[SymbolName]](list)
        for name, kind in self._definitions(self.old):
            if self.new.kind(SymbolName(self.new_file(name.file) or "", name.name)) in (None, SymbolKind.IMPORT):
                left[name.name, kind].append(name)
        homes = {}
        for name, kind in self._definitions(self.new):
            is_new = self.old.kind(SymbolName(self._origins.get(name.file, name.file), name.name)) in (
                None,
                SymbolKind.IMPORT,
            )
            # Among several of one name, only an import that leads here says which one it was.
            candidates = left[name.name, kind] if is_new else []
            imported = [each for each in candidates if self.new.definition(each) == name]
            if imported or len(candidates) == 1:
                homes[name] = (imported or candidates)[0]
        return homes

    def _definitions(self, version: Version) -> Iterator[tuple[SymbolName, SymbolKind]]:
        for file in (each for each in self.changed if each in version.files):
            for name, symbol in version.module(file).symbols.items():
                if not symbol.owner and symbol.kind not in (SymbolKind.IMPORT, SymbolKind.EFFECT):
                    yield SymbolName(file, name), symbol.kind

    @cached_property
    def differing(self) -> tuple[set[SymbolName], set[SymbolName]]:
        """The symbols of the old version and of the new one that the other lacks, or has otherwise."""
        old, new, kept = set[SymbolName](), set[SymbolName](), set[SymbolName]()
        for file in (each for each in self.changed if each in self.new.files):
            for name in self.new.module(file).symbols:
                before = self.old_name(SymbolName(file, name))
                was = before and self.old.symbol(before)
                if before and was and self._is_alike(before, SymbolName(file, name)):
                    kept.add(before)
                else:
                    new.add(SymbolName(file, name))
        for file in (each for each in self.changed if each in self.old.files):
            old.update(SymbolName(file, name) for name in self.old.module(file).symbols)
        for file in (each for each in self.changed if each in self.old.files and each in self.new.files):
            new.update(reordered(self.old, self.new, file))
        return old - kept, new

    def _is_alike(self, before: SymbolName, now: SymbolName) -> bool:
        """Whether a symbol has the same code as before, and stands alike among the statements that it depends on."""
        sides = [(version.module(name.file), name.name) for version, name in ((self.old, before), (self.new, now))]
        was, is_now = (module.symbols[name] for module, name in sides)
        return was.fingerprint == is_now.fingerprint and (
            before.file != now.file or len({module.place_of(name) for module, name in sides}) == 1
        )

    def relinked(self) -> Iterator[tuple[SymbolName, SymbolName]]:
        """Yield the old and the new name of each import that now leads to another definition."""
        for file in self.new.files:
            for name, symbol in self.new.module(file).symbols.items():
                before = SymbolName(self._origins.get(file, file), name)
                if symbol.kind is SymbolKind.IMPORT and name[0] != "*" and self.old.symbol(before):
                    was, now = self.old.definition(before), self.new.definition(SymbolName(file, name))
                    if was != now and (not now or self.old_name(now) != was):
                        yield before, SymbolName(file, name)
