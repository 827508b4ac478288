"""The variables with which the host of a typed function starts."""

from yutcheck.problems.functions.host import prelude
from yutcheck.programs.hosts.function_host import PRELUDE


def host_variables() -> tuple[tuple[str, str], ...]:
    """Return the variables. Both functions must go through a set of strings in the same order."""
    return ("PYTHONHASHSEED", "0"), (PRELUDE, prelude.__file__)
