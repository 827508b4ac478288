"""The pytest plugin that records the tests' calls. It runs in the project's own environment, and in xdist's workers."""

from __future__ import annotations

import json
import os
import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from .project import Project
from .recorder import REQUEST, Recorder

_request = json.loads(os.environ[REQUEST])
_recorder = Recorder(Project(*_request["project"]), _request["subjects"])
_ran = [0]


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> Iterator[None]:
    """Keep pytest-cov from starting, since a thread has one tracer."""
    early_config.known_args_namespace.no_cov = True
    yield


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
    with _recorder.recording(item.nodeid.partition("[")[0]):
        yield


def pytest_sessionfinish() -> None:
    """Write this process's scripts, also after an interrupt."""
    found = {"scripts": _recorder.scripts(), "tests": _ran[0], "unwritable": sorted(_recorder.unwritable)}
    Path(_request["folder"], f"{os.getpid()}.calls").write_bytes(pickle.dumps(found, 4))
