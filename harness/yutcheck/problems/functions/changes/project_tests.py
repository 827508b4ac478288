"""Running the project's tests for `diff`: once to record their calls, and the edited ones to see what they pin."""

import ast
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yutcheck.base import clock
from yutcheck.base.text import counted, listed
from yutcheck.problems.functions.changes.edited_tests import edited_tests
from yutcheck.problems.functions.changes.intent import Intent, intent_of, pytest_in, recorded_subjects
from yutcheck.problems.functions.changes.options import Copies, DiffOptions
from yutcheck.problems.functions.changes.pasted_tests import PASTED
from yutcheck.problems.functions.changes.plan import DiffPlan
from yutcheck.problems.functions.changes.targets import Target
from yutcheck.problems.functions.changes.version import SymbolName
from yutcheck.problems.functions.real_calls import RecordedTests, Sample, recording
from yutcheck.problems.functions.search.definitions import parsed
from yutcheck.problems.functions.search.grouping import NEW

# The edited tests get as long as all tests took, and at least so long.
_LEAST_SECONDS = 30
_WITHOUT = "Calls come only from annotations, docstrings and guesses, and no difference counts as intended."


class TestResults(NamedTuple):
    """The recorded scripts of each target, what the edited tests intend, and notes for the user."""

    scripts: Mapping[Target, Sequence[Sample]] = {}
    intent: Intent = Intent()
    notes: Sequence[str] = ()


def run_tests(plan: DiffPlan, copies: Copies, options: DiffOptions) -> TestResults:
    """Run the tests on a copy of the work tree."""
    if options.tests is None:
        return TestResults()
    top, copy, started = plan.change.top, copies.new(), clock.now()
    pytest = partial(pytest_in, plan, folder=os.path.relpath(Path.cwd().resolve(), top), python=options.programs.python)
    paths = [str(copy / os.path.relpath(os.path.realpath(each), top)) for each in options.tests]
    with options.progress.task("running the tests", 1, unit="runs"):
        found = recording(pytest(NEW, copy), (str(copy / "any.py"), "any"), recorded_subjects(plan, copy), paths)
    scripts = {each: found.scripts.get((str(copy / each.new.file), each.new.name), ()) for each in plan.targets}
    intent, ran = Intent(), {os.path.relpath(each, copy) for each in found.files}
    if edited := {each for each in edited_tests(plan.change) if each.file in ran}:
        seconds = max(_LEAST_SECONDS, clock.now() - started, options.seconds or 0)
        with options.progress.task("trying the edited tests on the old code", 1, unit="runs"):
            intent = intent_of(plan, edited, pytest, copy, copies.old_with_new_tests, seconds)
    pasted = {
        test: source
        for test, source in _pasted(plan, edited)
        if not any(each.endswith(test.rpartition("/")[2]) for each in found.failed)
    }
    return TestResults(scripts, intent._replace(pasted=pasted), [*_notes_on(found, copy, options), *intent.notes])


def _pasted(plan: DiffPlan, edited: Iterable[SymbolName]) -> Iterator[tuple[str, str]]:
    """Yield the name and the source of each edited test that is named as ours are."""
    for name in sorted(each for each in edited if PASTED.fullmatch(each.name)):
        functions = parsed(str(plan.change.top / name.file)).functions.values()
        if (test := dict(functions).get(name.name)) and not test.decorator_list:
            yield f"{name.file}::{name.name}", ast.unparse(test)


def _notes_on(found: RecordedTests, copy: Path, options: DiffOptions) -> Iterator[str]:
    yield from found.notes_on_time()
    lines = found.output.replace(f"{copy}/", "").splitlines()
    if "No module named pytest" in found.output:
        yield f"{options.programs.python or 'This Python'} has no pytest. Install it, or give --python. {_WITHOUT}"
    elif not found.tests and (found.failed or not any("no tests ran" in each for each in lines)):
        reason = next(
            (each for each in reversed(lines) if "rror" in each and " in " not in each[-12:]), "".join(lines[-1:])
        )
        yield f"pytest could run no test: {reason.strip().rstrip('.')}. {_WITHOUT}"
    elif not found.tests:
        yield f"pytest found no test. {_WITHOUT}"
    elif failed := [each for each in found.failed if each not in found.stopped]:
        count = counted(len(failed), "test")
        yield f"{count} failed, such as {listed(failed[:2])}. Their calls are used, but they intend nothing."
