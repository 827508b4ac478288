"""Running the project's tests once, to record the calls that reach a subject."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted, excerpt, listed
from yutcheck.problems.functions.calls import RECORDED, Call, Guesswork
from yutcheck.problems.functions.host import recorder
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.pytest_run import Pytest
from yutcheck.problems.functions.script import CallStep, Script, source_of_script, tidied

# Recorded scripts, each with whether it is a guess.
Sample = Sequence[tuple[Any, bool]]
_MOST_CALLS = 400
# All the tests are stopped after the first of these, and each one after the second.
TESTS_SECONDS, TEST_SECONDS = 600, 60


class RecordedCalls(NamedTuple):
    """The recorded calls, and a note on what kept there from being any or more."""

    calls: Sequence[Call]
    note: str = ""


@dataclass(frozen=True)
class ProjectTests:
    """The tests at some `paths`, which the interpreter `python` runs. Their `only_direct` calls may be wanted."""

    paths: tuple[str, ...]
    python: str | None
    only_direct: bool = False

    def require_to_exist(self) -> None:
        """Raise `UsageError` if a path is missing, or if this is itself a test that is being recorded."""
        if recorder.REQUEST in os.environ:
            raise UsageError("this test is among those that it records; give `tests` the others alone")
        for path in self.paths:
            if not Path(path.partition("::")[0]).exists():
                raise UsageError(f"--tests {path}: no such file or folder")

    def record(self, file: str, module: str, folder: str, subjects: Sequence[Sequence[str]]) -> RecordedCalls:
        """Record the calls of `subjects`, in the project that has a `module` in a `file` below a `folder`."""
        paths = [os.path.abspath(each) for each in self.paths]  # noqa: PTH100
        found = recording(Pytest(self.python, [folder]), (file, module), subjects, paths, self.only_direct)
        if not found.tests:
            raise UsageError(f"pytest ran no test of {listed(self.paths)}", found.output)
        calls = calls_of((each for samples in found.scripts.values() for each in samples), RECORDED)
        notes = list(found.notes_on_time())
        if not calls:
            unwritable = listed(found.unwritable[:3])
            why = (
                f"with arguments that can be written: it was given {unwritable}"
                if unwritable
                else "in a way that was recorded"
            )
            notes.append(f"None of {counted(found.tests, 'test')} called it {why}.")
        return RecordedCalls(calls, " ".join(notes))


class RecordedTests(NamedTuple):
    """A run of so many `tests` in `files`. `scripts` has a sample from each process, by a subject's file and root.

    Some tests `failed`, and of those some were `stopped` for their time. `output` is the end of what pytest printed.
    """

    scripts: Mapping[tuple[str, str], Sequence[Sample]]
    tests: int
    files: Sequence[str]
    failed: Sequence[str]
    stopped: Sequence[str]
    was_stopped: bool
    unwritable: Sequence[str]
    output: str

    def notes_on_time(self) -> Iterator[str]:
        """Yield a sentence on what was stopped."""
        if self.stopped:
            count = counted(len(self.stopped), "test")
            yield f"{count} did not end within {TEST_SECONDS} s: {listed(self.stopped[:3])}."
        if self.was_stopped:
            yield f"The tests were stopped after {TESTS_SECONDS} s."


def recording(
    pytest: Pytest,
    project: tuple[str, str],
    subjects: Sequence[Sequence[str]],
    paths: Sequence[str],
    only_direct: bool = False,
) -> RecordedTests:
    """Record the calls of some subjects, in the project of a file and its module, by the tests at some paths."""
    request = {"project": project, "subjects": subjects, "test_seconds": TEST_SECONDS, "only_direct": only_direct}
    parts, output, was_stopped = pytest.run("pytest_recorder", request, paths, TESTS_SECONDS)
    scripts = defaultdict[tuple[str, str], list[Sample]](list)
    for subject, sample in (each for part in parts for each in part["scripts"].items()):
        scripts[subject].append(sample)
    files, failed, stopped, unwritable = (
        sorted({each for part in parts for each in part[key]}) for key in ("files", "failed", "stopped", "unwritable")
    )
    tests = sum(each["tests"] for each in parts)
    return RecordedTests(
        dict(scripts), tests, files, failed, stopped, was_stopped, unwritable, excerpt(output, tail=12)
    )


def calls_of(samples: Iterable[Sample], label: str) -> list[Call]:
    """Return the scripts that can be written and read again as calls, from each sample in turn and without repeats."""
    calls: dict[str, Call] = {}
    scripts = (each for row in zip_longest(*samples) for each in row if each)
    for steps, guess in takewhile(lambda _: len(calls) < _MOST_CALLS, scripts):
        with suppress(UsageError):
            source = source_of_script(tidied(script_of(steps)))
            if source and script_in(source):
                calls.setdefault(source, Call(source, label, guess=Guesswork.WILD if guess else Guesswork.NONE))
    return list(calls.values())


def script_of(steps: Iterable[Any]) -> Script:
    """Return the script of some steps as the recorder wrote them."""
    return tuple(_with_named_owners(CallStep(*each) for each in steps))


def _with_named_owners(steps: Iterable[CallStep]) -> Iterator[CallStep]:
    """Give a step of its own to each object that has no history, and is made anew for a call on it."""
    for at, step in enumerate(steps):
        if isinstance(step.owner, tuple) and step.owner[0] == "call":
            callee, (*_, args), (*_, named) = step.owner[2]
            yield CallStep(f"made{at}", callee, "", tuple(args), tuple(map(tuple, named)))
            step = step._replace(owner=("var", f"made{at}", []))
        yield step
