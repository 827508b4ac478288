"""Running the tests that a change adds or edits, to find the calls whose new behaviour they pin."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from yutcheck.base.concern import Concern
from yutcheck.base.text import counted, listed
from yutcheck.problems.functions.changes.plan import DiffPlan
from yutcheck.problems.functions.changes.symbols import SymbolKind
from yutcheck.problems.functions.changes.table_cells import unexpected_cells
from yutcheck.problems.functions.changes.targets import Target
from yutcheck.problems.functions.changes.version import SymbolName
from yutcheck.problems.functions.pytest_run import Pytest
from yutcheck.problems.functions.real_calls import TEST_SECONDS
from yutcheck.problems.functions.search.grouping import NEW, OLD

# What stands for the member of a pin if that is a method of a private class.
HIDDEN = "(hidden)"
_SECONDS_TO_END = 2 * TEST_SECONDS


class Pin(NamedTuple):
    """A call of a `member` that a `test` pins: it fails if the old code answers that call, with this `outcome`.

    `script` has the recorded steps, the call's place among them and whether they are a guess, if it could be written.
    `parts` says of each part of the outcome that differs whether the test pins that alone. A test that only pins all
    calls of a class `jointly` has a pin for each.
    """

    test: str
    member: str
    script: tuple[list[Any], int, bool] | None
    outcome: tuple[str, str | None] | None = None
    parts: Mapping[tuple[Any, Any], bool] | None = None
    jointly: str = ""


class Intent(NamedTuple):
    """The `pins` of each target, the test that expects each `gone` name, and that of lost `bases`.

    `cells` has the symbols with a changed value that no test expects, and `pasted` each test that may be ours.
    """

    pins: Mapping[Target, Sequence[Pin]] = {}
    gone: Mapping[SymbolName, str] = {}
    bases: Mapping[str, str] = {}
    notes: Sequence[str] = ()
    cells: Mapping[SymbolName, Concern] = {}
    pasted: Mapping[str, str] = {}


def pytest_in(plan: DiffPlan, side: int, copy: Path, folder: str, python: str | None) -> Pytest:
    """Return how to run pytest in a `folder` of the copy of a version, which imports the modules of that copy."""
    files = [target.new.file if side else target.old.file for target in plan.targets] + [
        each.file for each in plan.gone
    ]
    roots = {str(copy / plan.impact.versions[side].root(file)): None for file in files}
    # Within a package, its modules would hide the standard ones.
    is_a_start = (copy / folder).is_dir() and not (copy / folder / "__init__.py").exists()
    return Pytest(python, list(roots), copy / folder if is_a_start else copy)


def recorded_subjects(plan: DiffPlan, copy: Path) -> list[tuple[str, str, str]]:
    """Return the file in a copy, the root and the member of each callable whose calls are to be recorded."""
    return [
        (str(copy / target.new.file), target.new.name, member) for target in plan.targets for member in target.members
    ]


def intent_of(
    plan: DiffPlan,
    edited: Collection[SymbolName],
    pytest: Callable[[int, Path], Pytest],
    copy: Path,
    old_copy: Callable[[], Path],
    seconds: float,
) -> Intent:
    """Experiment on the edited tests in a `copy` of the work tree for so long, and run them in an `old_copy`."""
    subjects = [(target, name, each.name) for target in plan.targets for name, each in target.members.items()]
    subjects += [(target, HIDDEN, each) for target in plan.targets for each in target.hidden]
    gone = plan.gone + [target.new.below(each) for target in plan.targets for each in target.gone]
    files = sorted({each.file for each in edited})
    request = _request(plan, copy, subjects, gone) | {"edited": list(edited), "seconds": seconds}
    result = pytest(NEW, copy).run(
        "pytest_intent", request, [str(copy / each) for each in files], seconds + _SECONDS_TO_END
    )
    if not result.parts:
        return Intent(notes=["The edited tests could not be run on their own, so no difference counts as intended."])
    found, notes = {test: pins for test, pins in result.parts[0]["pins"].items() if pins}, []
    if left := result.parts[0]["left"]:
        count = counted(len(left), "edited test")
        notes.append(f"There was no time to try {count} on the old code, such as {listed(left[:2])}. Raise --seconds.")

    def not_failing(side: int, top: Path) -> list[str]:
        asked = {"project": [str(top / "any.py"), "any"], "tests": list(found), "seconds": seconds}
        paths = [str(top / each) for each in files]
        parts = (
            pytest(side, top)
            .run("pytest_intent", asked | {"test_seconds": TEST_SECONDS}, paths, seconds + _SECONDS_TO_END)
            .parts
        )
        # If pytest does not even start, a `conftest.py` needs the new code.
        return list(parts[0]["not_failing"]) if parts else []

    for test in not_failing(OLD, old_copy()) if found else ():
        del found[test]
    pins, names, bases = dict[Target, list[Pin]](), dict[SymbolName, str](), dict[str, str]()
    for test, each in ((name, pin) for name in found for pin in found[name]):
        if "gone" in each:
            names.setdefault(gone[each["gone"]], test)
        elif "bases" in each:
            bases.setdefault(each["bases"], test)
        else:
            target, member, _ = subjects[each.pop("subject")]
            pins.setdefault(target, []).append(Pin(test, member, **each))
    cells = dict(unexpected_cells(plan, pins, copy, lambda: len(not_failing(NEW, copy)) < len(found)))
    return Intent(pins, names, bases, notes, cells)


def _request(
    plan: DiffPlan, copy: Path, subjects: list[tuple[Target, str, SymbolName]], gone: list[SymbolName]
) -> dict[str, Any]:
    old, new, old_top = plan.old, plan.new, plan.old_top
    modules = {old.dotted(file): (str(old_top / file), places) for file, places in plan.impact.old_statements.items()}
    values = [
        each.name for each in plan.impact.affected[OLD] if "." in each.name and old.kind(each) is SymbolKind.VALUE
    ]
    roots = sorted({os.path.normpath(old_top / old.root(file)) + os.sep for file in plan.impact.old_statements})
    described = [
        {
            "module": new.dotted(name.file),
            "name": name.name,
            "old_module": old.dotted(target.old.file),
            "old_name": target.old.name,
        }
        for target, _, name in subjects
    ]
    return {
        "project": [str(copy / "any.py"), "any"],
        "recorded": recorded_subjects(plan, copy),
        "subjects": described,
        "gone": [((old if each.file in old.files else new).dotted(each.file), each.name) for each in gone],
        "modules": sorted({*modules, *(each["module"] for each in described)}),
        "old_code": [modules, values, roots],
        "test_seconds": TEST_SECONDS,
    }
