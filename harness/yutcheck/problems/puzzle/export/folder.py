"""Filling a folder with all of its files or none, and never touching what was there before."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.base.text import printable


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write the files under `folder`, which must be absolute, and either missing or empty.

    They are written in place. Renaming a finished folder over an empty one would lose its
    permissions, strand a shell that stands in it, and fail on a mount point.
    """
    shown = printable(str(folder))
    try:
        if folder.exists():
            if not folder.is_dir():
                raise UsageError(f"{shown} is not a folder")
            if any(folder.iterdir()):
                raise UsageError(f"{shown} is not empty: name a new or empty folder")
        with ExitStack() as undo:
            for name, contents in files:
                _write(folder / name, contents, undo)
            undo.pop_all()
    except OSError as error:
        raise UsageError(f"cannot write to {shown}: {error.strerror or error}") from error


def _write(path: Path, contents: bytes, undo: ExitStack) -> None:
    """Create the file and its missing parents, noting how to remove each."""
    for parent in reversed(path.parents):
        if not parent.exists():
            parent.mkdir()
            undo.callback(_quietly, parent.rmdir)
    with path.open("xb") as file:
        undo.callback(_quietly, path.unlink)
        file.write(contents)


def _quietly(remove: Callable[[], None]) -> None:
    """Call `remove` and ignore its failure, which must not hide the error that is being cleaned up."""
    with suppress(OSError):
        remove()
