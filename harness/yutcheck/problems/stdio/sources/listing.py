"""The files in and below a folder."""

import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path

# macOS and Emacs keep `._1.in` and `.#1.in` beside `1.in`.
SIDECAR_PREFIXES = ("._", ".#")


def files_below(folder: Path, *, by_every_name: bool = False) -> Iterator[Path]:
    """Yield each file in and below a folder, except sidecar files, and each subfolder that cannot be listed.

    A linked folder is followed unless it holds the link. It is listed once, or else `by_every_name` that it has.
    """
    seen = {str(parent) for parent in Path(os.path.realpath(folder)).parents}
    waiting = deque([(folder, seen)])
    while waiting:
        place, seen = waiting.popleft()
        if (real := os.path.realpath(place)) in seen:
            continue
        seen = set(seen) if by_every_name else seen
        seen.add(real)
        try:
            with os.scandir(place) as listed:
                entries = sorted(listed, key=lambda entry: entry.name)
        except OSError:
            if place == folder:
                raise
            yield place
            continue
        for entry in entries:
            path = place / entry.name
            if os.path.isdir(entry):  # noqa: PTH112
                (waiting.append if entry.is_symlink() else waiting.appendleft)((path, seen))
            elif not entry.name.startswith(SIDECAR_PREFIXES):
                yield path


def folded(name: str) -> str:
    """Return a file name in lower case, and without the `.txt` that Notepad appends."""
    name = name.lower()
    while name.endswith(".txt"):
        name = name.removesuffix(".txt")
    return name
