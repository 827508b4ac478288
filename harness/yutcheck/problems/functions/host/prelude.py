"""What a host does before it imports the user's code."""

from __future__ import annotations

from . import guard


def start() -> None:
    """Prepare the process."""
    guard.before_the_import()
