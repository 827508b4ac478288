"""`pytest --yutcheck PATH` makes each solution a test. Without that option, this only declares its options."""

from typing import Literal

import pytest

# Those of `yutcheck check` that suit a test run. Each is `--yutcheck-NAME`, and `yutcheck_NAME` in the ini file.
MANY = ("generator", "include", "exclude", "input_file")
SINGLE = (
    *("reference", "validator", "checker", "tolerance", "problem", "reference_time_limit", "corpus"),
    *("seconds", "examples", "seed", "workers", "shrink_seconds", "diagnose_seconds", "time_limit", "memory_limit"),
    *("python", "encoding", "cxx", "cc", "cxxflags", "cflags"),
)
FLAGS = ("cold", "no_cache")


def pytest_addoption(parser: pytest.Parser) -> None:
    """Declare the options."""
    group = parser.getgroup("yutcheck")
    group.addoption("--yutcheck", action="append", metavar="PATH", help="test this solution, or each in this folder")
    for name in (*MANY, *SINGLE, *FLAGS):
        option = name.replace("_", "-")
        action = "append" if name in MANY else "store_true" if name in FLAGS else "store"
        group.addoption(f"--yutcheck-{option}", action=action, help=f"as --{option} of yutcheck check")
        kind: Literal["args", "bool", "string"] = "args" if name in MANY else "bool" if name in FLAGS else "string"
        parser.addini(f"yutcheck_{name}", f"as --{option} of yutcheck check", kind)


def pytest_configure(config: pytest.Config) -> None:
    """Load the rest only if it is wanted."""
    if config.getoption("yutcheck"):
        from yutcheck._pytest_solutions import Solutions

        config.pluginmanager.register(Solutions(config), "yutcheck-solutions")
