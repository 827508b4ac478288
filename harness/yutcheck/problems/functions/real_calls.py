"""Running the project's tests once, to record the calls that reach a subject."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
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
from yutcheck.problems.functions.script import CallStep, source_of_script, tidied

_MOST_CALLS = 400
_SECONDS, _SECONDS_TO_STOP = 600, 10


class RecordedCalls(NamedTuple):
    """The recorded calls, and a note on what kept there from being any or more."""

    calls: Sequence[Call]
    note: str = ""


@dataclass(frozen=True)
class ProjectTests:
    """The tests at some `paths`, which the interpreter `python` runs."""

    paths: tuple[str, ...]
    python: str | None

    def require_to_exist(self) -> None:
        """Raise `UsageError` if a path is missing, or if this is itself a test that is being recorded."""
        if recorder.REQUEST in os.environ:
            raise UsageError("this test is among those that it records; give `tests` the others alone")
        for path in self.paths:
            if not Path(path.partition("::")[0]).exists():
                raise UsageError(f"--tests {path}: no such file or folder")

    def record(self, file: str, module: str, folder: str, subjects: Sequence[Sequence[str]]) -> RecordedCalls:
        """Record the calls of `subjects`, in the project that has a `module` in a `file` below a `folder`."""
        # What is recorded may be a secret, so it stays in a folder that is private and goes at once.
        with tempfile.TemporaryDirectory(prefix="yutcheck-") as scratch:
            Path(scratch, "yutcheck_host").symlink_to(Path(recorder.__file__).parent)
            request = {"project": [file, module], "subjects": subjects, "folder": scratch}
            environment = {
                **{
                    name: value
                    for name, value in os.environ.items()
                    if not name.startswith(("PYTEST_XDIST_W", "PYTEST_CURRENT"))
                },
                recorder.REQUEST: json.dumps(request),
                "PYTHONPATH": os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH"), scratch])),
                "PYTHONDONTWRITEBYTECODE": "1",
                "HYPOTHESIS_STORAGE_DIRECTORY": scratch,
            }
            status, output = self._run(environment, Path(scratch))
            parts = [pickle.loads(each.read_bytes()) for each in sorted(Path(scratch).glob("*.calls"))]
        if not (tests := sum(each["tests"] for each in parts)):
            raise UsageError(f"pytest ran no test of {listed(self.paths)}", excerpt(output, tail=12))
        rows = zip_longest(*(each["scripts"] for each in parts))
        calls = calls_of((each for row in rows for each in row if each), RECORDED)
        note = f"The tests were stopped after {_SECONDS} s. " if status is None else ""
        if not calls:
            unwritable = listed(sorted({name for each in parts for name in each["unwritable"]})[:3])
            why = (
                f"with arguments that can be written: it was given {unwritable}"
                if unwritable
                else "in a way that was recorded"
            )
            note += f"None of {counted(tests, 'test')} called it {why}."
        return RecordedCalls(calls, note.strip())

    def _run(self, environment: dict[str, str], scratch: Path) -> tuple[int | None, bytes]:
        """Run pytest. Return its exit code, or `None` if it was stopped, and its output."""
        words = ["-p", "yutcheck_host.pytest_recorder", "-o", f"cache_dir={scratch}/cache", "-q", "--tb=line"]
        words += ["--maxfail=0", "--continue-on-collection-errors", *(os.path.abspath(each) for each in self.paths)]  # noqa: PTH100
        command, status = [self.python or sys.executable, "-m", "pytest", *words], None
        with (scratch / "output").open("w+b") as output:
            try:
                process = subprocess.Popen(
                    command,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    start_new_session=True,
                )
            except OSError as error:
                raise UsageError(f"cannot run {command[0]}: {error.strerror}") from None
            try:
                with suppress(subprocess.TimeoutExpired):
                    try:
                        status = process.wait(_SECONDS)
                    except subprocess.TimeoutExpired:
                        process.send_signal(signal.SIGINT)  # It still writes what it has recorded.
                        process.wait(_SECONDS_TO_STOP)
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
            output.seek(max(output.tell() - 20_000, 0))
            return status, output.read()


def calls_of(scripts: Iterable[tuple[Any, bool]], label: str) -> list[Call]:
    """Return the recorded scripts that can be written and read again as calls, without repeats."""
    calls: dict[str, Call] = {}
    for steps, guess in takewhile(lambda _: len(calls) < _MOST_CALLS, scripts):
        with suppress(UsageError):
            source = source_of_script(tidied(tuple(_with_named_owners(CallStep(*each) for each in steps))))
            if source and script_in(source):
                calls.setdefault(source, Call(source, label, guess=Guesswork.WILD if guess else Guesswork.NONE))
    return list(calls.values())


def _with_named_owners(steps: Iterable[CallStep]) -> Iterator[CallStep]:
    """Give a step of its own to each object that has no history, and is made anew for a call on it."""
    for at, step in enumerate(steps):
        if isinstance(step.owner, tuple) and step.owner[0] == "call":
            callee, (*_, args), (*_, named) = step.owner[2]
            yield CallStep(f"made{at}", callee, "", tuple(args), tuple(map(tuple, named)))
            step = step._replace(owner=("var", f"made{at}", []))
        yield step
