"""`pytest --yutcheck PATH` makes each solution a test. Without that option, this only declares its options."""

import pytest

from yutcheck._options import PLUGIN

_ACTIONS = {"args": "append", "bool": "store_true", "string": "store"}


def pytest_addoption(parser: pytest.Parser) -> None:
    """Each option of `check` that suits a test run is `--yutcheck-NAME`, and `yutcheck_NAME` in the ini file."""
    group = parser.getgroup("yutcheck")
    group.addoption("--yutcheck", action="append", metavar="PATH", help="test this solution, or each in this folder")
    for name, ini_type in PLUGIN.items():
        option = name.replace("_", "-")
        group.addoption(f"--yutcheck-{option}", action=_ACTIONS[ini_type], help=f"as --{option} of yutcheck check")
        parser.addini(f"yutcheck_{name}", f"as --{option} of yutcheck check", ini_type)


def pytest_configure(config: pytest.Config) -> None:
    """Load the rest only if it is wanted."""
    if config.getoption("yutcheck"):
        from yutcheck._pytest_solutions import Solutions

        config.pluginmanager.register(Solutions(config), "yutcheck-solutions")
