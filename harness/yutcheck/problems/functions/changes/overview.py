"""What a report shows of a change as a whole: its changed files, and what could not be judged."""

import os

from yutcheck.problems.functions.changes.comparison import Change, is_code
from yutcheck.problems.functions.changes.plan import DiffPlan
from yutcheck.problems.functions.changes.symbols import SymbolKind
from yutcheck.problems.functions.host.project import is_named_as_a_test
from yutcheck.problems.functions.search.grouping import NEW, OLD
from yutcheck.report.model import ChangedFile


def not_judged(change: Change, plan: DiffPlan | None) -> tuple[str, ...]:
    """Return the changed files that are no Python, and the changed values and statements that are no callables."""
    found = [(file, "") for file in change.before if not is_code(file) and not is_named_as_a_test(file)]
    # pytest takes `ab_test.py` for a file of tests, which it may not be.
    named = (each for each in change.before if each.endswith("_test.py") and each in change.files)
    found += [
        (each, "")
        for each in named
        if not is_named_as_a_test(each.removesuffix("_test.py")) and b"def test" not in (change.top / each).read_bytes()
    ]
    if plan:
        # A package may no longer have a module as its attribute.
        lost = (
            each
            for each in plan.impact.changed[OLD]
            if each.file.endswith("__init__.py") and not plan.impact.counterpart(OLD, each)
        )
        found += [
            (each.file, f":{each.name}")
            for each in lost
            if each.name[0] not in "_*" and (plan.old.definition(each) or each).name == ""
        ]
        new = plan.new
        public = [
            each
            for each in plan.impact.changed[NEW]
            if new.kind(each) is SymbolKind.VALUE and plan.impact.counterpart(NEW, each)
        ]
        for name in {*plan.unused, *public}:
            symbol = new.symbol(name)
            if symbol and symbol.kind is SymbolKind.EFFECT:
                found.append((name.file, f":{symbol.nodes[0].lineno}"))
            elif symbol and symbol.member[-2:] != "__" and (name in plan.unused or symbol.member[0] != "_"):
                found.append((name.file, f":{name.name}"))
    return tuple(os.path.relpath(change.top / file) + end for file, end in sorted(found) if change.is_selected(file))


def changed_files(plan: DiffPlan) -> tuple[ChangedFile, ...]:
    """Return the selected Python files that differ, and the others that have a changed line."""
    change, comparison, found = plan.change, plan.impact.comparison, []
    others = {
        os.path.relpath(line.file, change.top)
        for target in plan.targets
        for each in target.members.values()
        for line in each.lines
    }
    origins = {comparison.new_file(each) or each: each for each in comparison.old.files}
    for file in sorted({*filter(change.is_selected, comparison.changed), *others}):
        if file in comparison.new.files or file in origins:
            after = (change.top / file).read_bytes() if file in comparison.new.files else b""
            before = change.before.get(origins.get(file, file), after) or b""
            texts = (each.decode("utf-8-sig", "replace") for each in (before, after))
            found.append(ChangedFile(os.path.relpath(change.top / file), *texts))
    return tuple(found)
