"""The pytest plugin that runs the edited tests, each time in a fork, to find out what they pin."""

from __future__ import annotations

import contextlib
import importlib
import json
import os
import pickle
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

from .experiments import Experiment, ExperimentRun, PinFinder
from .project import Project
from .recorder import REQUEST, Recorder

_request = json.loads(Path(os.environ[REQUEST]).read_bytes())
_project = Project(*_request["project"])
_recorder = Recorder(_project, _request.get("recorded", ()), sees_reads=True)
# In a fork: how the test has ended so far.
_ended = {"passed": False, "failed": False, "is_from_the_new_code": False}
# An experiment may take so many seconds, and so many times as long as the test itself.
_LEAST_SECONDS, _TIMES = 3, 10


class _OutOfTime(Exception):
    """The time for all experiments is over."""


@pytest.hookimpl(hookwrapper=True)
def pytest_cmdline_main(config: Any) -> Iterator[None]:
    """Keep pytest-xdist from starting workers."""
    vars(config.option).update({"numprocesses": 0, "dist": "no", "tx": []} if hasattr(config.option, "dist") else {})
    yield


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report() -> Iterator[None]:
    """Record as a file is imported, which makes the objects of its parameters."""
    with _recorder.recording(only_imports=True):
        yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(call: Any) -> Iterator[Any]:
    """Note how a part of a test ended."""
    report = (yield).get_result()  # type: ignore[attr-defined]
    _ended["passed"] |= report.passed and report.when == "call"
    if report.failed and not _ended["failed"]:
        files = [str(each.path) for each in call.excinfo.traceback] if call.excinfo else []
        is_old = (
            any(each.startswith(tuple(_request["old_code"][2])) for each in files) if "old_code" in _request else True
        )
        _ended.update(failed=True, is_from_the_new_code=bool(files) and not is_old and _project.has(files[-1]))


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> bool:
    """Write the pins of each edited test. On the old code, write which of the tests that are named do not fail."""
    found: dict[str, Any] = {"pins": {}, "not_failing": [], "left": []}
    end = time.monotonic() + _request["seconds"]
    for item in filter(_is_wanted, session.items):
        try:
            if "tests" in _request:
                found["not_failing"] += [item.nodeid] * (not _forked(item, None, _request["test_seconds"])["failed"])
            else:
                found["pins"].setdefault(item.nodeid, []).extend(_pins_of(item, end))
        except _OutOfTime:
            found["left"].append(item.nodeid)
    Path(_request["folder"], "intent.result").write_bytes(pickle.dumps(found, 4))
    return True


def _is_wanted(item: Any) -> bool:
    if "tests" in _request:
        return item.nodeid in _request["tests"]
    if not hasattr(item, "function"):
        return False
    file, name = os.path.relpath(item.path, _project.root), item.nodeid.partition("[")[0].split("::")[1:]
    names = {(file, ".".join(name[:length])) for length in range(len(name) + 1)}
    return not names.isdisjoint(map(tuple, _request["edited"]))


def _pins_of(item: Any, end: float) -> Iterator[dict[str, Any]]:
    if (started := time.monotonic()) > end:
        raise _OutOfTime
    plain = _forked(item, None, _request["test_seconds"])
    seconds = _LEAST_SECONDS + _TIMES * (time.monotonic() - started)
    if not plain["passed"]:
        return
    for name in (each for each in plain["modules"] if each not in sys.modules):  # The test imports it as it runs.
        with _recorder.recording(only_imports=True), contextlib.suppress(Exception):
            importlib.import_module(name)

    def run(experiment: Experiment) -> dict[str, Any]:
        if time.monotonic() > end:
            raise _OutOfTime
        return _forked(item, experiment, seconds)

    yield from PinFinder(_request, run).pins()


def _forked(item: Any, experiment: Experiment | None, seconds: float) -> dict[str, Any]:
    """Run a test in a fork. If that dies or hangs, the test has neither passed nor failed."""
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(int(seconds) + 1)
            with os.fdopen(writer, "wb") as stream:
                stream.write(pickle.dumps(_run(item, experiment), 4))
        finally:
            os._exit(0)
    os.close(writer)
    with os.fdopen(reader, "rb") as replies:
        try:
            return dict(pickle.load(replies))
        except (EOFError, pickle.UnpicklingError):
            return {"passed": False, "failed": experiment is None}
        finally:
            os.waitpid(child, 0)


def _run(item: Any, experiment: Experiment | None) -> dict[str, Any]:
    run = ExperimentRun(_request, _recorder, experiment) if experiment else None
    if run:
        with _recorder.recording():  # It learns of new modules, while their functions are still their own.
            pass
        run.prepare()
    is_recorded = experiment and experiment.marked
    with _recorder.recording(is_thorough=True) if is_recorded else contextlib.nullcontext():
        runtestprotocol(item, log=False)
    modules = [name for name in list(sys.modules) if name in _request.get("modules", ())]
    found = {**run.found, "scripts": run.scripts()} if run else {"modules": modules}
    return {**found, **_ended, "passed": _ended["passed"] and not _ended["failed"]}
