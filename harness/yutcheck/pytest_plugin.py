"""`pytest --yutcheck PATH` makes each solution a test. Without that or such a test's id, this does nothing."""

from pathlib import Path

import pytest

from yutcheck._options import PLUGIN

_ACTIONS = {"args": "append", "bool": "store_true", "string": "store"}


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the options of `check` that suit a test run, as `--yutcheck-NAME` and as `yutcheck_NAME` in the ini file."""
    group = parser.getgroup("yutcheck")
    group.addoption("--yutcheck", action="append", metavar="PATH", help="test this solution, or each in this folder")
    for name, ini_type in PLUGIN.items():
        option = name.replace("_", "-")
        group.addoption(f"--yutcheck-{option}", action=_ACTIONS[ini_type], help=f"as --{option} of yutcheck check")
        parser.addini(f"yutcheck_{name}", f"as --{option} of yutcheck check", ini_type)


def pytest_configure(config: pytest.Config) -> None:
    """Load the rest of the plugin, only if the run asks for it."""
    named = {word: name for word in config.args if (name := _solution_in(word))}
    if named or config.getoption("yutcheck"):
        from yutcheck._pytest_solutions import Solutions

        # pytest would look for a collector of that file, or import it.
        config.args[:] = [word for word in config.args if word not in named]
        paths = list(named.values()) or config.getoption("yutcheck")
        config.pluginmanager.register(Solutions(config, paths), "yutcheck-solutions")


def _solution_in(node_id: str) -> str | None:
    """Return the solution in an id such as `folder/a.cpp::a.cpp` or `a.py::a.py:function`. No Python test has one."""
    file, _, name = str(node_id).partition("::")
    base = Path(file).name
    return file + name.removeprefix(base) if name == base != "" or name.startswith(f"{base}:") else None
