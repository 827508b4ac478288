"""The record of finished chunks: one SQLite file, and one transaction a chunk."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yutcheck.base.concern import Concern, Weight
from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.base.text import printable
from yutcheck.engine.sweep import migrations
from yutcheck.engine.sweep.chunk import ENTRY, Chunk

FORMAT = 2
FILE_NAME = "sweep.sqlite3"
_APPLICATION = int.from_bytes(b"yutc")
_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION}",
    "CREATE TABLE fingerprint (aspect TEXT PRIMARY KEY, digest TEXT NOT NULL)",
    "CREATE TABLE chunk (start INTEGER PRIMARY KEY, stop INTEGER NOT NULL, wrong BLOB NOT NULL)",
)
# SQLite does not notice a changed value. This table is optional in format 1, so a chunk may have no row in it. Such a
# chunk is *unconfirmed*: its limits were not run twice, nor its batch held to the time limit.
_CHECKSUMS = "CREATE TABLE IF NOT EXISTS checksum (start INTEGER PRIMARY KEY, crc INTEGER NOT NULL)"
# Our statements are fixed, so a plain error, such as a missing column, is the file's too.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)


class State:
    """The stored chunks of a sweep. They never overlap, since only the gaps between them are run."""

    def __init__(self, database: sqlite3.Connection, place: str) -> None:
        self._database = database
        self._place = place

    def record(self, chunk: Chunk) -> None:
        """Store a chunk. It is on disk once this returns."""
        row = (chunk.start, chunk.stop, _packed(chunk))
        try:
            with self._database:
                self._database.execute("BEGIN")
                self._database.execute("INSERT INTO chunk VALUES (?, ?, ?)", row)
                self._database.execute("INSERT INTO checksum VALUES (?, ?)", (chunk.start, _checksum(*row)))
        except sqlite3.Error as error:
            if _is_damage(error):
                raise _damaged(self._place, error) from None
            advice = "Earlier chunks are kept: make room on that disk and run the same command"
            raise Unfinished(f"cannot record a chunk in {self._place}: {error}. {advice}") from None

    def chunks(self, span: range, *, unconfirmed: bool = False) -> Iterator[Chunk]:
        """The finished chunks in order, cut to `span`."""
        only = "AND start NOT IN (SELECT start FROM checksum)" if unconfirmed else ""
        query = f"SELECT start, stop, wrong FROM chunk WHERE stop > ? AND start < ? {only} ORDER BY start"
        try:
            for start, stop, packed in self._database.execute(query, (span.start, span.stop)):
                entries, concerns, why_no_answer = _unpacked(packed)
                inside = (entries["index"] >= span.start) & (entries["index"] < span.stop)
                yield Chunk(max(start, span.start), min(stop, span.stop), entries[inside], concerns, why_no_answer)
        except (sqlite3.Error, zlib.error, ValueError) as error:
            raise _damaged(self._place, error) from None

    def unconfirmed(self, span: range) -> int:
        """How many inputs of `span` lie in unconfirmed chunks."""
        return sum(chunk.stop - chunk.start for chunk in self.chunks(span, unconfirmed=True))

    def unconfirmed_limits(self, span: range) -> list[int]:
        """The inputs that unconfirmed chunks hold as too slow or too large when run alone."""
        wrong = (chunk.wrong[~chunk.wrong["batch_only"]] for chunk in self.chunks(span, unconfirmed=True))
        return [int(index) for rows in wrong for index in rows["index"][np.isin(rows["verdict"], (b"TLE", b"MLE"))]]

    def clear(self, index: int) -> None:
        """Record that an input of an unconfirmed chunk is right after all."""
        query = "SELECT start, wrong FROM chunk WHERE start <= ? AND ? < stop"
        try:
            start, packed = self._database.execute(query, (index, index)).fetchone()
            entries = _unpacked(packed)[0]
            packed = _packed(Chunk(start, start, entries[entries["index"] != index]))
            self._database.execute("UPDATE chunk SET wrong = ? WHERE start = ?", (packed, start))
        except sqlite3.Error as error:
            raise Unfinished(f"cannot correct a chunk in {self._place}: {error}") from None

    def gaps(self, span: range) -> list[range]:
        """Return the parts of `span` that have not run yet."""
        gaps, at = [], span.start
        for chunk in self.chunks(span):
            if chunk.start > at:
                gaps.append(range(at, chunk.start))
            at = chunk.stop
        return [*gaps, range(at, span.stop)] if at < span.stop else gaps


@contextmanager
def open_state(
    folder: Path | None, fingerprint: Mapping[str, str], earlier: Iterable[Mapping[str, str]] = ()
) -> Iterator[State]:
    """Open and lock the state in `folder`. With no folder, use a temporary file of SQLite's.

    A state of format 1 may have any of the `earlier` fingerprints instead.
    """
    place = str(folder or "the temporary folder")
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(folder.absolute() / FILE_NAME if folder else "", timeout=0, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise UsageError(f"cannot keep state in {place}: {getattr(error, 'strerror', error)}") from None
    with closing(database):
        try:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
            if folder:
                _require_whole_file(database, folder / FILE_NAME, place)
            _create_or_accept(database, place, fingerprint, earlier)
            database.execute(_CHECKSUMS)
            _require_sound_chunks(database, place)
            database.execute("COMMIT")
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if _is_damage(error):
                raise _damaged(place, error) from None
            if _code(error) == sqlite3.SQLITE_BUSY:
                raise UsageError(f"the state in {place} is in use by another run") from None
            raise UsageError(f"cannot keep state in {place}: {error}") from None
        yield State(database, place)


def _code(error: Exception) -> int:
    """SQLite's primary result code. Text that is not UTF-8 fails in Python, with no code, and is a plain error."""
    code: int = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
    return code & 0xFF


def _is_damage(error: Exception) -> bool:
    return _code(error) in _DAMAGE


def _damaged(place: str, cause: object) -> UsageError:
    advice = "It is left as it is: restore a copy, or give another --state folder to start again"
    return UsageError(f"the state in {place} is damaged: {printable(str(cause))}. {advice}")


def _packed(chunk: Chunk) -> bytes:
    """Return the entries, and any concerns after them in the same value, where the chunk's checksum covers them."""
    remarks = {"concerns": [each._asdict() for each in chunk.concerns], "why_no_answer": chunk.why_no_answer}
    tail = json.dumps(remarks).encode() if any(remarks.values()) else b""
    return zlib.compress(chunk.entries.tobytes()) + tail if len(chunk.entries) or tail else b""


def _unpacked(packed: bytes) -> tuple[NDArray[np.void], tuple[Concern, ...], str]:
    stream = zlib.decompressobj()
    entries = np.frombuffer(stream.decompress(packed), ENTRY)
    if packed and not stream.eof:
        raise ValueError("a chunk is cut short")
    if not stream.unused_data:
        return entries, (), ""
    if isinstance(remarks := json.loads(stream.unused_data), list):
        return entries, tuple(migrations.concerns_of_format_1(*remarks[:2])), remarks[2]
    concerns = (Concern(**each | {"weight": Weight(each["weight"])}) for each in remarks["concerns"])
    return entries, tuple(concerns), remarks["why_no_answer"]


def _checksum(start: int, stop: int, wrong: bytes) -> int:
    return zlib.crc32(b"%d:%d:%b" % (start, stop, wrong))


def _require_whole_file(database: sqlite3.Connection, path: Path, place: str) -> None:
    """Refuse a truncated or corrupt file. SQLite silently reads the missing end of a page as zeros."""
    if path.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]:
        raise _damaged(place, f"{FILE_NAME} is cut short")
    if database.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise _damaged(place, f"{FILE_NAME} fails SQLite's integrity check")


def _require_sound_chunks(database: sqlite3.Connection, place: str) -> None:
    """Refuse chunks that overlap, fail their checksum or are missing. They could vouch for inputs that never passed."""
    checksums, at = dict(database.execute("SELECT start, crc FROM checksum")), 0
    for start, stop, wrong in database.execute("SELECT start, stop, wrong FROM chunk ORDER BY start"):
        if (type(start), type(stop), type(wrong)) != (int, int, bytes) or not at <= start < stop:
            raise _damaged(place, f"the chunk after input {at} is malformed")
        if checksums.pop(start, None) not in (None, _checksum(start, stop, wrong)):
            raise _damaged(place, f"the chunk at input {start} does not match its checksum")
        at = stop
    if checksums:
        raise _damaged(place, "a chunk is missing")


def _create_or_accept(
    database: sqlite3.Connection, place: str, fingerprint: Mapping[str, str], earlier: Iterable[Mapping[str, str]]
) -> None:
    if not database.execute("SELECT 1 FROM sqlite_master").fetchall():
        for statement in _SCHEMA:
            database.execute(statement)
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise UsageError(f"{FILE_NAME} in {place} is not the state of a sweep")
    if (found := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise UsageError(
            f"the state in {place} has the newer format {found}; this yutcheck reads {FORMAT}, so upgrade it"
        )
    stored = dict(database.execute("SELECT aspect, digest FROM fingerprint"))
    if not database.execute("SELECT 1 FROM chunk LIMIT 1").fetchall():  # Such as after a compile error.
        stored = dict(fingerprint)
    elif found == 1:
        has_checksums = bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = 'checksum'").fetchall())
        stored = migrations.fingerprint_of_format_1(stored, fingerprint, earlier, has_checksums=has_checksums)
    for aspect in {**fingerprint, **stored}:
        if stored.get(aspect) != fingerprint.get(aspect):
            what = f"different {aspect}" if aspect.endswith("s") else f"a different {aspect}"
            raise UsageError(f"the state in {place} is from a sweep with {what}; give another --state folder")
    database.execute("DELETE FROM fingerprint")
    database.executemany("INSERT INTO fingerprint VALUES (?, ?)", fingerprint.items())
    database.execute(f"PRAGMA user_version = {FORMAT}")
