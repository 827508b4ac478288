"""What a host does before it imports the user's code."""

from __future__ import annotations

import os
import time

from . import extras, guard, surroundings


def start() -> None:
    """Prepare the process."""
    extras.streams()
    guard.before_the_import()
    surroundings.install(float(os.environ.pop(surroundings.NOW, time.time())))
