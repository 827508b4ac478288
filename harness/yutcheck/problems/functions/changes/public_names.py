"""The public names of the old version: what each stands for now, or that it is gone."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from yutcheck.problems.functions.changes.comparison import VersionPair
from yutcheck.problems.functions.changes.symbols import SymbolKind, last_name
from yutcheck.problems.functions.changes.version import SymbolName, Version

# A module makes these for its own use, whatever it calls them.
_FOR_ITS_OWN_USE = ("TypeVar", "ParamSpec", "TypeVarTuple", "getLogger", "get_logger")


class Public(NamedTuple):
    """A public name, with its `old` definition and the `new` one. That is `None` if the name is gone."""

    name: SymbolName
    old: SymbolName
    new: SymbolName | None


def public_names(comparison: VersionPair) -> Iterator[Public]:
    """Yield each public name of the old version. One with no `name.name` is a module that is gone."""
    old, new = comparison.old, comparison.new
    for file in sorted(filter(old.is_public_module, old.files)):
        now = comparison.new_file(file)
        found = {name: old.definition(SymbolName(file, name)) for name in sorted(old.exports(file))}
        offered = {name: each for name, each in found.items() if each and each.name and not _is_internal(old, each)}
        if offered and not now:
            yield Public(SymbolName(file, ""), SymbolName(file, ""), None)
        for name, before in offered.items():
            after = new.definition(SymbolName(now, name)) if now else None
            if now and not after and _may_have_any_name(new, now):
                after = SymbolName(now, name)
            if now and not new.module(now).error:
                yield Public(SymbolName(file, name), before, after)
            moved = comparison.new_name(before)
            if not after and new.kind(moved) is old.kind(before):
                yield Public(moved, before, moved)


def gone_members(comparison: VersionPair, before: SymbolName, now: SymbolName) -> Iterator[str]:
    """Yield the public methods and constants that a class has lost, with nothing that could stand in for them."""
    old, new = comparison.old, comparison.new
    members = new.members(now)
    attributes = stored_attributes(new, now)
    for member, (definition, *_) in old.members(before).items():
        is_lost = member[0] != "_" and member not in members and member not in attributes
        if is_lost and "__getattr__" not in members and old.kind(definition) is not SymbolKind.IMPORT:
            yield member


def stored_attributes(version: Version, kind: SymbolName) -> set[str]:
    """Return the attributes that a class's objects get: its annotated fields, and those that its methods set."""
    found = set[str]()
    for root in (node for each in version.lineage(kind) for node in version.module(each.file).symbols[each.name].nodes):
        found.update(last_name(each.target) for each in getattr(root, "body", ()) if isinstance(each, ast.AnnAssign))
        stores = (
            each for each in ast.walk(root) if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store)
        )
        found.update(each.attr for each in stores if isinstance(each.value, ast.Name))
    return found


def _is_internal(version: Version, name: SymbolName) -> bool:
    symbol = version.symbol(name)
    if not symbol or symbol.kind is not SymbolKind.VALUE:
        return not symbol
    last = symbol.nodes[-1]
    return (
        not isinstance(last, ast.Assign | ast.AnnAssign | ast.AugAssign)
        or last_name(last.value or last) in _FOR_ITS_OWN_USE
    )


def _may_have_any_name(version: Version, file: str) -> bool:
    """Whether a module may have a name that its source does not show."""
    module = version.module(file)
    is_dynamic = any(
        ("globals",) in each.uses.on_import or ("setattr",) in each.uses.runs for each in module.symbols.values()
    )
    return is_dynamic or "__getattr__" in module.symbols or not all(version.is_own(file, each) for each in module.stars)
