"""The folder that a program runs in. No run finds in it what an earlier one left."""

import os
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from yutcheck.base.errors import UsageError


class RunFolder:
    """It is emptied in place, since a host has it as its current folder, and only before a run that needs that."""

    def __init__(self, scratch: str) -> None:
        self.path = tempfile.mkdtemp(prefix="run-", dir=scratch)
        self._is_dirty = False
        self._originals: dict[str, Path] = {}
        self._given: Collection[str] = ()
        self._clean: dict[str, tuple[int, int]] = {}

    def furnish(self, originals: Mapping[str, Path]) -> None:
        """From now on, every run finds a copy of each of these files."""
        self._originals, self._is_dirty = dict(originals), True

    def withhold(self, names: Collection[str]) -> None:
        """From now on, no run finds these."""
        self.furnish({name: original for name, original in self._originals.items() if name not in names})

    def prepare(self, files: Mapping[str, bytes]) -> None:
        """Make it ready for a run that is given these files too."""
        renewed = self._is_dirty or files.keys() != self._given
        if renewed:
            self._renew()
        for name, content in files.items():
            try:
                self._place(name).write_bytes(content)
            except OSError as error:
                raise UsageError(f"cannot write the input file {name}: {error.strerror}") from None
        if renewed:
            self._given = set(files)
            self._clean, self._is_dirty = dict(self._entries(self.path)), False

    def changes(self) -> tuple[str, ...]:
        """After a run: what it made, changed or removed."""
        now = dict(self._entries(self.path))
        if now == self._clean:
            return ()
        self._is_dirty = True
        return tuple(sorted({name for name, _ in now.items() ^ self._clean.items()}))

    def remove(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)

    def _renew(self) -> None:
        Path(self.path).mkdir(exist_ok=True)
        for entry in Path(self.path).iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry, ignore_errors=True)
            else:
                entry.unlink()
        for name, original in self._originals.items():
            # With the time of 1970, even a change within one tick of the clock shows.
            os.utime(shutil.copy(original, self._place(name)), (0, 0))

    def _place(self, name: str) -> Path:
        path = Path(self.path, name)
        if "/" in name:
            path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def _entries(self, folder: str) -> Iterator[tuple[str, tuple[int, int]]]:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                name = entry.path[len(self.path) + 1 :]
                if entry.is_dir(follow_symlinks=False):
                    yield f"{name}/", (0, 0)
                    yield from self._entries(entry.path)
                elif name not in self._given:
                    status = entry.stat(follow_symlinks=False)
                    yield name, (status.st_size, status.st_mtime_ns)


def files_in(folder: str | None) -> dict[str, Path]:
    """The files in depth, by their paths from there."""
    return {str(path.relative_to(folder)): path for path in Path(folder).rglob("*") if path.is_file()} if folder else {}
