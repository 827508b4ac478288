"""The pytest plugin that every run of the project's tests gets. In a copy, they must import the copy's modules."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

_host = import_module("yutcheck_function_host")
for _folder in (each for each in Path.cwd().parents if each.name.startswith(_host.REVISION_FOLDER)):
    sys.meta_path.insert(0, _host.RevisionFinder(_folder))


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> Iterator[None]:
    """Keep pytest-cov from starting, since a thread has one tracer."""
    early_config.known_args_namespace.no_cov = True
    yield
