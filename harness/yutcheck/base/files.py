"""Writing files so that no run sees half of one, and two runs at once lose nothing."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from yutcheck.base.errors import UsageError


def require_writable(path: Path, *, folder: bool = False) -> None:
    """Refuse, before any work is done, a file or a `folder` that could not be written."""
    real = Path(os.path.realpath(path))
    nearest = next(place for place in (real, *real.parents) if os.path.lexists(place))
    if nearest.is_symlink():
        raise UsageError(f"cannot write {path}: its links form a loop")
    if nearest.is_dir() != (folder or nearest != real):
        kind = "a folder" if nearest.is_dir() else "not a folder"
        raise UsageError(f"cannot write {path}: {'it' if nearest == real else nearest} is {kind}")
    try:
        # To try is the only test that also holds for root, a read-only mount and a quota.
        if nearest.is_dir():
            tempfile.TemporaryFile(dir=nearest).close()
        elif nearest.is_file():
            nearest.open("ab").close()
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the lock on a file, which need not exist."""
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(path.with_name(f".{path.name}.lock")):
            yield
    else:
        import fcntl

        # Locking the folder leaves no lock file in it.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)
            yield
        finally:
            os.close(folder)


def write_whole(path: Path, content: bytes) -> None:
    """Replace or create a file in one step."""
    with tempfile.TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
