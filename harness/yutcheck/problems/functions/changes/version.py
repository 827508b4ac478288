"""One version of a repository's Python files: their modules, what a name in one stands for, and what is public."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from yutcheck.problems.functions.changes.symbols import Chain, Symbol, SymbolKind, chain_of, symbols_of

# No name is followed through more imports than this, so that a circle ends.
_MOST_HOPS = 20


class SymbolName(NamedTuple):
    """A symbol, by its file from the top of the repository. With no `name`, it is the module itself."""

    file: str
    name: str

    def __str__(self) -> str:
        return f"{self.file}:{self.name}" if self.name else self.file

    def below(self, member: str) -> "SymbolName":
        return SymbolName(self.file, f"{self.name}.{member}" if self.name else member)


class Module:
    """A parsed file. One that does not parse has an `error`, and no symbols."""

    def __init__(self, content: bytes) -> None:
        self.error: SyntaxError | None = None
        try:
            with warnings.catch_warnings(action="ignore"):
                self.symbols = symbols_of(ast.parse(content))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            self.symbols, self.error = {}, error if isinstance(error, SyntaxError) else SyntaxError(str(error))

    @cached_property
    def listed(self) -> set[str] | None:
        """The names in its `__all__`, if that is spelt out."""
        names = set[str]()
        if "__all__" not in self.symbols or any(("__all__",) in each.uses.writes for each in self._effects):
            return None
        with suppress(ValueError, TypeError, AttributeError):
            return names.union(*(ast.literal_eval(each.value) for each in self.symbols["__all__"].nodes))
        return None

    @cached_property
    def members(self) -> dict[str, list[str]]:
        """The names within each class, and under "" those of the module."""
        found = defaultdict[str, list[str]](list)
        for symbol in self.symbols.values():
            if symbol.kind is not SymbolKind.EFFECT and symbol.name[0] != "*":
                found[symbol.owner].append(symbol.member)
        return found

    def place_of(self, name: str) -> tuple[int, ...]:
        """Return how many times each name that a symbol needs on import has been bound or changed before it."""
        symbol = self.symbols[name]
        needed = sorted({each[0] for each in symbol.uses.on_import if each[0] in self.symbols})
        places = (self.symbols[each].statements | self._writes.get(each, set()) for each in needed)
        return tuple(sum(place < min(symbol.statements) for place in some) for some in places if len(some) > 1)

    @cached_property
    def _writes(self) -> dict[str, set[int]]:
        found = defaultdict[str, set[int]](set)
        for effect in self._effects:
            for chain in effect.uses.writes:
                found[chain[0]] |= effect.statements
        return found

    @cached_property
    def stars(self) -> list[ast.ImportFrom]:
        return [symbol.nodes[0] for name, symbol in self.symbols.items() if name[0] == "*"]

    @property
    def _effects(self) -> Iterator[Symbol]:
        return (each for each in self.symbols.values() if each.kind is SymbolKind.EFFECT)


class Version:
    """The Python `files` of one version, which `read` parses as they are needed."""

    def __init__(self, files: Collection[str], read: Callable[[str], Module]) -> None:
        self.files, self.module = set(files), read
        # By each dotted name under which a file may be imported.
        self._importable = defaultdict[str, list[str]](list)
        self._packages = {str(folder) for each in files for folder in PurePosixPath(each).parents}
        for file in sorted(files):
            parts = _parts(file)
            for start in range(len(parts)):
                self._importable[".".join(parts[start:])].append(file)

    def symbol(self, name: SymbolName) -> Symbol | None:
        return self.module(name.file).symbols.get(name.name) if name.file in self.files else None

    def kind(self, name: SymbolName) -> SymbolKind | None:
        return symbol.kind if (symbol := self.symbol(name)) else None

    def root(self, file: str) -> str:
        """Return the folder that holds a file's outermost package."""
        folder = PurePosixPath(file).parent
        while folder.name and f"{folder}/__init__.py" in self.files:
            folder = folder.parent
        return str(folder)

    def dotted(self, file: str) -> str:
        """Return the name under which a file is imported."""
        return ".".join(_parts(str(PurePosixPath(file).relative_to(self.root(file)))))

    def path_to(
        self, file: str, chain: Chain, imports: Collection[ast.Import | ast.ImportFrom] = ()
    ) -> list[SymbolName]:
        """Return each symbol that a dotted name in a file passes, with the definition last.

        `imports` are those within the function that uses the name.
        """
        for node in imports:
            for alias in node.names:
                if (alias.asname or alias.name.partition(".")[0]) == chain[0]:
                    start, rest = self._imported(file, node, alias)
                    return self._walk(start, (*rest, *chain[1:]), 0) if start else []
        return self._walk(SymbolName(file, ""), chain, 0)

    def definition(self, name: SymbolName) -> SymbolName | None:
        """Return where a module's name is defined, or its last import if that is of another project."""
        return next(reversed(self.path_to(name.file, tuple(name.name.split(".")))), None)

    def _walk(self, holder: SymbolName, chain: Chain, hops: int) -> list[SymbolName]:
        if not chain or hops > _MOST_HOPS:
            return [] if chain or holder.name else [holder]
        name = holder.below(chain[0])
        if holder.name:
            is_there = self.kind(holder) is SymbolKind.CLASS and chain[0] in self.members(holder)
            return [name, *self._walk(name, chain[1:], hops)] if is_there else []
        if symbol := self.symbol(name):
            return [name, *(self._onward(name, symbol, chain, hops) or self._walk(name, chain[1:], hops))]
        for node in self.module(holder.file).stars[::-1] if holder.file in self.files else ():
            start, _ = self._imported(holder.file, node, node.names[0])
            if start and (found := self._walk(start, chain, hops + 1)):
                return found
        return self._submodule(holder, chain, hops)

    def _onward(self, name: SymbolName, symbol: Symbol, chain: Chain, hops: int) -> list[SymbolName]:
        """Return the rest of the way from a symbol that is an import, or another name for something."""
        for node in symbol.nodes if symbol.kind is SymbolKind.IMPORT else ():
            start, rest = self._imported(name.file, node, node.names[0])
            if start == SymbolName(name.file, "") and rest == chain[:1]:  # A package imports its own module.
                return self._submodule(start, chain, hops)
            if start and (found := self._walk(start, (*rest, *chain[1:]), hops + 1)):
                return found
        value = (
            getattr(symbol.nodes[0], "value", None)
            if symbol.kind is SymbolKind.VALUE and not symbol.nodes[1:]
            else None
        )
        is_an_alias = isinstance(value, ast.Name | ast.Attribute) and ast.unparse(value) == ".".join(chain_of(value))
        found = (
            self._walk(SymbolName(name.file, ""), (*chain_of(value), *chain[1:]), hops + 1)
            if value and is_an_alias
            else []
        )
        return found if found and self.kind(found[-1]) in (SymbolKind.FUNCTION, SymbolKind.CLASS) else []

    def _submodule(self, package: SymbolName, chain: Chain, hops: int) -> list[SymbolName]:
        file = PurePosixPath(package.file)
        found = self._file_at(file.parent / chain[0]) if file.name == "__init__.py" else None
        return self._walk(SymbolName(found, ""), chain[1:], hops + 1) if found else []

    def _imported(
        self, file: str, node: ast.Import | ast.ImportFrom, alias: ast.alias
    ) -> tuple[SymbolName | None, Chain]:
        """Return the module that an import starts from if it is the project's, and the name that it takes from it."""
        if isinstance(node, ast.Import):
            found = self._absolute(file, alias.name if alias.asname else alias.name.partition(".")[0], alias.name)
            return (found and SymbolName(found, "")) or None, ()
        parts, folders = (node.module or "").split("."), PurePosixPath(file).parents
        if node.level:
            found = self._file_at(folders[node.level - 1].joinpath(*parts)) if node.level <= len(folders) else None
        else:
            found = self._absolute(file, str(node.module), f"{node.module}.{alias.name}")
        return (found and SymbolName(found, "")) or None, (alias.name,)

    def _absolute(self, file: str, module: str, longer: str) -> str | None:
        """Return the nearest file that a module's name may mean. A `longer` name finds a package with no file."""
        here, depth = PurePosixPath(file).parent, module.count(".")
        homes = [
            PurePosixPath(*_parts(each)[: len(_parts(each)) - name.count(".") - 1])
            for name in (module, longer)
            for each in self._importable.get(name, ())
        ]
        homes = [each for each in homes if f"{each}/__init__.py" not in self.files or not each.name]
        homes.sort(key=lambda each: (not here.is_relative_to(each), -len(each.parts) * here.is_relative_to(each)))
        return self._file_at(homes[0].joinpath(*module.split(".", depth))) if homes else None

    def _file_at(self, stem: PurePosixPath) -> str | None:
        package = str(stem / "__init__.py")
        return (
            f"{stem}.py"
            if f"{stem}.py" in self.files and package not in self.files
            else package
            if str(stem) in self._packages
            else None
        )

    def lineage(self, kind: SymbolName, hops: int = 0) -> list[SymbolName]:
        """Return a class and its bases in the project, each before its own bases."""
        symbol = self.symbol(kind)
        chains = [chain_of(base) for node in (symbol.nodes if symbol else ()) for base in getattr(node, "bases", ())]
        paths = [self.path_to(kind.file, each) for each in chains if each and hops < _MOST_HOPS]
        bases = [each[-1] for each in paths if each and each[-1] != kind and self.kind(each[-1]) is SymbolKind.CLASS]
        above = [each for base in bases for each in self.lineage(base, hops + 1)]
        return [kind, *list(dict.fromkeys(reversed(above)))[::-1]]

    def members(self, kind: SymbolName) -> dict[str, list[SymbolName]]:
        """Return a class's members with their definitions, the nearest first. Those of foreign bases are missing."""
        if kind not in self._members:
            found = self._members[kind] = {}
            for each in self.lineage(kind):
                for member in self.module(each.file).members.get(each.name, ()):
                    found.setdefault(member, []).append(each.below(member))
        return self._members[kind]

    @cached_property
    def _members(self) -> dict[SymbolName, dict[str, list[SymbolName]]]:
        return {}

    def exports(self, file: str, hops: int = 0) -> set[str]:
        """Return the names that a module offers: its `__all__`, or else those with no underscore.

        Only a package offers what it imports, and only from its own project.
        """
        module, is_a_package = self.module(file), file.endswith("__init__.py")
        if module.listed is not None:
            return module.listed
        names = {name for name in module.members.get("", ()) if name[0] != "_"}
        names -= {each for each in names if isinstance(module.symbols[each].nodes[-1], ast.Delete)}
        for name in [each for each in names if module.symbols[each].kind is SymbolKind.IMPORT]:
            found = self.definition(SymbolName(file, name)) if is_a_package else None
            names -= set() if found and found.name and self.kind(found) is not SymbolKind.IMPORT else {name}
        for node in module.stars if is_a_package and hops < _MOST_HOPS else ():
            start, _ = self._imported(file, node, node.names[0])
            names |= self.exports(start.file, hops + 1) if start and start.file in self.files else set()
        return names

    def is_own(self, file: str, node: ast.ImportFrom) -> bool:
        """Whether an import in a file is from the project."""
        return self._imported(file, node, node.names[0])[0] is not None

    def is_public_module(self, file: str) -> bool:
        return not any(part.startswith("_") for part in self.dotted(file).split("."))


def _parts(file: str) -> tuple[str, ...]:
    parts = tuple(file.removesuffix(".py").split("/"))
    return parts[:-1] if parts[-1] == "__init__" else parts
