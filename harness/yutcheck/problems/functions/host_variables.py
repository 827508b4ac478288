"""The variables with which the host of a typed function starts."""

import time

from yutcheck.problems.functions.host import prelude, surroundings
from yutcheck.programs.hosts.function_host import PRELUDE

# The time that every call of this process's runs sees.
NOW = float(int(time.time()))


def host_variables() -> tuple[tuple[str, str], ...]:
    """Return the variables. Both functions must go through a set of strings in the same order."""
    return ("PYTHONHASHSEED", "0"), (PRELUDE, prelude.__file__), (surroundings.NOW, str(NOW))
