"""What a host does before it imports the user's code."""

from __future__ import annotations

import os
import time

from . import addresses, extras, guard, surroundings

# The variable that keeps a log with no handler off standard error, where no test would see it.
WITHOUT_LOGS = "YUTCHECK_WITHOUT_LOGS"


def start() -> None:
    """Prepare the process."""
    extras.streams()
    if os.environ.pop(WITHOUT_LOGS, None):
        import logging

        logging.lastResort = logging.NullHandler()
    addresses.scatter(before_an_import=True)
    guard.before_the_import()
    surroundings.install(float(os.environ.pop(surroundings.NOW, time.time())))
