"""The folder that a program runs in. No run finds in it what an earlier one left."""

import os
import shutil
import tempfile
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.programs.discover.data_files import is_readable

# A file's size and time of change. A folder has none.
_Stamp = tuple[int, int] | None


class RunFolder:
    """A scratch copy of some files, with the current folder `path` somewhere below its `top`.

    It is restored in place, since a host has it as its current folder, and only before a run that needs that.
    """

    def __init__(self, scratch: str, depth: str = ".") -> None:
        self.top = tempfile.mkdtemp(prefix="run-", dir=scratch)
        self.path = os.path.normpath(Path(self.top, depth))
        self._is_dirty = True
        self._originals: dict[str, Path] = {}
        self._given: Collection[str] = ()
        self._clean: dict[str, _Stamp] = {}
        Path(self.path).mkdir(parents=True, exist_ok=True)

    def supply(self, originals: Mapping[str, Path]) -> None:
        """From now on, every run finds a copy of each of these files, and of no other."""
        self._originals, self._is_dirty = {self._place(name): file for name, file in originals.items()}, True

    def prepare(self, files: Mapping[str, bytes]) -> None:
        """Restore the folder for the next run, and write these extra files into it."""
        given = {self._place(name): content for name, content in files.items()}
        if is_restored := self._is_dirty or given.keys() != self._given:
            self._given = ()
            self._restore(given)
        for place, content in given.items():
            try:
                Path(place).write_bytes(content)
            except OSError as error:
                raise UsageError(f"cannot write the input file {Path(place).name}: {error.strerror}") from None
        if is_restored:
            self._given = set(given)
            self._clean, self._is_dirty = dict(self._entries(self.top)), False

    def changes(self) -> tuple[str, ...]:
        """Return the files that the last run made, changed or removed."""
        now = dict(self._entries(self.top))
        if now == self._clean:
            return ()
        self._is_dirty = True
        return tuple(sorted({os.path.relpath(place, self.path) for place, _ in now.items() ^ self._clean.items()}))

    def digests(self, names: Iterable[str]) -> tuple[tuple[str, int], ...]:
        """Return a checksum of each of these that is a file."""
        files = ((name, Path(self._place(name))) for name in names)
        return tuple((name, zlib.crc32(file.read_bytes())) for name, file in files if is_readable(file))

    def remove(self) -> None:
        shutil.rmtree(self.top, ignore_errors=True)

    def _restore(self, given: Collection[str]) -> None:
        """Undo what a run changed. Intact copies are kept, since a data file may be large."""
        folders = {
            str(parent) for place in (*self._originals, *given, f"{self.path}/_") for parent in Path(place).parents
        }
        for place, stamp in list(self._entries(self.top)):
            if stamp is None and place not in folders:
                shutil.rmtree(place, ignore_errors=True)
            elif stamp and (place not in self._originals or stamp != self._clean.get(place)):
                Path(place).unlink(missing_ok=True)
        for folder in folders:
            with suppress(OSError):  # Two of the user's folders may have a file and a folder of one name.
                Path(folder).mkdir(parents=True, exist_ok=True)
        for place, original in self._originals.items():
            if place not in given and not os.path.lexists(place):
                with suppress(FileNotFoundError, NotADirectoryError):
                    # With the time of 1970, even a change within one tick of the clock shows.
                    os.utime(shutil.copy(original, place), (0, 0))

    def _place(self, name: str) -> str:
        return os.path.normpath(f"{self.path}/{name}")

    def _entries(self, folder: str) -> Iterator[tuple[str, _Stamp]]:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    yield entry.path, None
                    yield from self._entries(entry.path)
                elif entry.path not in self._given:
                    status = entry.stat(follow_symlinks=False)
                    yield entry.path, (status.st_size, status.st_mtime_ns)
