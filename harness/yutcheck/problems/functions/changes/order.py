"""The symbols of a module that change when its statements only change their order."""

from collections.abc import Iterator

from yutcheck.problems.functions.changes.symbols import SymbolKind
from yutcheck.problems.functions.changes.version import Module, SymbolName, Version


def reordered(old: Version, new: Version, file: str) -> Iterator[SymbolName]:
    """Yield the symbols that are registered in another order, and those to which other star imports give a name."""
    before, now = old.module(file), new.module(file)
    orders = _by_what_they_run(before, now), _by_what_they_run(now, before)
    for runner, names in orders[1].items():
        symbol = new.symbol(new.definition(SymbolName(file, runner)) or SymbolName(file, runner))
        may_store_them = symbol and (symbol.kind is SymbolKind.VALUE or symbol.uses.writes)
        if may_store_them and orders[0].get(runner) != names:
            yield from (SymbolName(file, each) for each in names)
    if [each.module for each in before.stars] != [each.module for each in now.stars]:
        for name, symbol in now.symbols.items():
            chains = symbol.uses.later | symbol.uses.on_import
            if any(old.path_to(file, each)[-1:] != new.path_to(file, each)[-1:] for each in chains):
                yield SymbolName(file, name)


def _by_what_they_run(module: Module, other: Module) -> dict[str, list[str]]:
    """Return the definitions and statements that both modules have, in order, by each name that they run on import."""
    found: dict[str, list[str]] = {}
    for name, symbol in module.symbols.items():
        if name in other.symbols and not symbol.owner and symbol.kind is not SymbolKind.VALUE:
            for runner in {each[0] for each in symbol.uses.runs if each} & module.symbols.keys():
                found.setdefault(runner, []).append(name)
    return found
