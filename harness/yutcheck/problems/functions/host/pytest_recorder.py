"""The pytest plugin that records the tests' calls. It runs in the project's own environment, and in xdist's workers."""

from __future__ import annotations

import json
import os
import pickle
import signal
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from .project import Project
from .recorder import REQUEST, Recorder

_request = json.loads(Path(os.environ[REQUEST]).read_bytes())
_recorder = Recorder(Project(*_request["project"]), _request["subjects"], only_direct=_request["only_direct"])
_ran, _files, _failed, _stopped = [0], set[str](), list[str](), list[str]()


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report() -> Iterator[None]:
    """Record as a file is imported, which makes the objects of its parameters."""
    with _recorder.recording(only_imports=True):
        yield


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_fixture_setup() -> Iterator[None]:
    """Record a fixture."""
    with _recorder.recording():
        yield


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_runtest_call(item: Any) -> Iterator[None]:
    """Record a test."""
    _ran[0] += 1
    _files.add(str(item.path))
    with _recorder.recording(item.nodeid.partition("[")[0]):
        yield


@pytest.hookimpl(hookwrapper=True, trylast=True)
def pytest_runtest_protocol(item: Any) -> Iterator[None]:
    """Fail a test that hangs, so that the others still run. pytest-timeout's own alarm comes first, if it is on."""

    def stop(*_: object) -> None:
        _stopped.append(item.nodeid)
        pytest.fail(f"stopped after {_request['test_seconds']} s")

    if signal.getitimer(signal.ITIMER_REAL)[0] or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGALRM, stop)
    signal.alarm(_request["test_seconds"])
    yield
    signal.alarm(0)


def pytest_runtest_logreport(report: Any) -> None:
    """Note a test that fails."""
    _failed.extend([report.nodeid] * report.failed)


pytest_collectreport = pytest_runtest_logreport


def pytest_sessionfinish() -> None:
    """Write this process's scripts, also after an interrupt."""
    found = {
        "scripts": _recorder.scripts(),
        "tests": _ran[0],
        "files": _files,
        "failed": _failed,
        "stopped": _stopped,
        "unwritable": sorted(_recorder.unwritable),
    }
    Path(_request["folder"], f"{os.getpid()}.result").write_bytes(pickle.dumps(found, 4))
