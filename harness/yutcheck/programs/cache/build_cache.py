"""Builds kept between runs. The cache is never needed: whatever goes wrong with it is a miss.

An entry is a folder. Its readers share a lock on it, and whoever writes or removes it holds that lock alone. Nobody
waits, and `kill -9` frees a lock. The manifest is written last, so an entry without one is unfinished.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from yutcheck.programs.cache.build_inputs import Inputs, unchanged
from yutcheck.programs.execute.records import MB

# Room for about eight precompiled headers.
MAX_BYTES = 1024 * MB
# Each new entry costs a look at all the others.
MAX_ENTRIES = 1000
# A larger build is quicker to make again than it is worth in room.
_LARGEST_BUILD = 64 * MB
_MANIFEST = "manifest.json"
_FILES = "files"


@dataclass(frozen=True)
class Entry:
    """A cached build: its folder, and the files outside the key that it was built from."""

    folder: Path
    inputs: Inputs


def key_of(*parts: object) -> str:
    """Return the cache key for a build that depends on these plain values."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def fetch(key: str, out: Path) -> bool:
    """Copy a build into the empty folder `out`, where no other run can evict it."""
    with reading(key) as entry:
        if entry:
            try:
                shutil.copytree(entry.folder, out, dirs_exist_ok=True)
                return True
            except OSError:
                shutil.rmtree(out)
                out.mkdir()
    return False


def store(key: str, out: Path, inputs: Inputs) -> None:
    """Keep a copy of a build."""
    if sum(_sizes(out).values()) <= _LARGEST_BUILD:
        with writing(key) as folder, suppress(OSError):
            if folder:
                shutil.copytree(out, folder, dirs_exist_ok=True)
                commit(folder, inputs)


@contextmanager
def reading(key: str) -> Iterator[Entry | None]:
    """Yield the entry if it is complete and up to date, and keep it from eviction until the block ends."""
    with ExitStack() as stack:
        entry = None
        with suppress(OSError, ValueError, LookupError, TypeError, RuntimeError):
            place = _root() / key
            stack.enter_context(_locked(place, alone=False))
            manifest = json.loads((place / _MANIFEST).read_bytes())
            if manifest["sizes"] == _sizes(place / _FILES) and unchanged(dict(manifest["inputs"])):
                entry = Entry(place / _FILES, manifest["inputs"])
                os.utime(place)
        yield entry


@contextmanager
def writing(key: str) -> Iterator[Path | None]:
    """Yield an empty folder to fill and `commit`, or `None` if another run is using the entry."""
    with ExitStack() as stack:
        folder = None
        with suppress(OSError, RuntimeError):
            place = _root() / key
            place.parent.mkdir(0o700, parents=True, exist_ok=True)
            place.mkdir(exist_ok=True)
            stack.enter_context(_locked(place, alone=True))
            (place / _MANIFEST).unlink(missing_ok=True)
            shutil.rmtree(place / _FILES, ignore_errors=True)
            (place / _FILES).mkdir()
            folder = place / _FILES
        yield folder


def commit(folder: Path, inputs: Inputs) -> None:
    """Make the entry that is being written usable, and make room for it."""
    with suppress(OSError):
        (folder.parent / _MANIFEST).write_text(json.dumps({"sizes": _sizes(folder), "inputs": inputs}))
        _evict(folder.parent.parent)


def _root() -> Path:
    given = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return (given if given.is_absolute() else Path.home() / ".cache") / "yutcheck" / "builds-1"


@contextmanager
def _locked(place: Path, *, alone: bool) -> Iterator[None]:
    import fcntl  # Windows has none, and imports this module.

    descriptor = os.open(place, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        if not os.path.samestat(os.fstat(descriptor), place.stat()):
            raise FileNotFoundError(place)  # It was evicted, and made again, before we had the lock.
        yield
    finally:
        os.close(descriptor)


def _evict(root: Path) -> None:
    """Remove the least recently used entries until the rest fit."""
    entries = []
    for place in root.iterdir():
        with suppress(OSError):
            entries.append((place.stat().st_mtime_ns, sum(_sizes(place).values()), place))
    total = 0
    for count, (_, size, place) in enumerate(sorted(entries, reverse=True), 1):
        total += size
        if total > MAX_BYTES or count > MAX_ENTRIES:
            with suppress(OSError), _locked(place, alone=True):
                (place / _MANIFEST).unlink(missing_ok=True)
                shutil.rmtree(place)
                total -= size


def _sizes(folder: Path) -> dict[str, int]:
    paths = (f"{parent}/{name}" for parent, _, names in os.walk(folder) for name in names)
    return {path.removeprefix(f"{folder}/"): os.lstat(path).st_size for path in paths}
