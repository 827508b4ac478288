"""The files in and below a folder."""

import os
from collections import deque
from collections.abc import Iterator
from pathlib import Path

# macOS and Emacs keep `._1.in` and `.#1.in` beside `1.in`.
SHADOWS = ("._", ".#")


def files_below(folder: Path) -> Iterator[Path]:
    """Each file that is no shadow of another, and each folder below that cannot be listed.

    A linked folder is followed, unless it was seen under its own name or holds `folder` itself.
    """
    seen = {str(parent) for parent in Path(os.path.realpath(folder)).parents}
    waiting = deque([folder])
    while waiting:
        place = waiting.popleft()
        if (real := os.path.realpath(place)) in seen:
            continue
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
                (waiting.append if entry.is_symlink() else waiting.appendleft)(path)
            elif not entry.name.startswith(SHADOWS):
                yield path


def folded(name: str) -> str:
    """A name as we look for it: in lower case, and without the `.txt` that Notepad appends."""
    name = name.lower()
    while name.endswith(".txt"):
        name = name.removesuffix(".txt")
    return name
