"""Checking the paths of report files, and writing them."""

import os
from collections.abc import Iterable
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.base.files import require_writable
from yutcheck.programs.languages.table import BY_SUFFIX


def require_report_path(path: Path | None, others: Iterable[Path | str | None]) -> None:
    """Refuse a report's path that cannot be written, or that would overwrite the user's own work."""
    if path is None:
        return
    if path.suffix.lower() in BY_SUFFIX:
        raise UsageError(f"{path} is named like a source file, so no report is written to it")
    if os.path.realpath(path) in [os.path.realpath(other) for other in others if other]:
        raise UsageError(f"{path} is named by two options")
    require_writable(path)


def write(path: Path, content: bytes, mode: str = "wb") -> None:
    """Write a file, and any folder that it needs."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode) as stream:
            stream.write(content)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
