"""Stored inputs: `NAME.in` files, each with an optional `NAME.out` or `NAME.ans`."""

import codecs
import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from harness.base.errors import UsageError
from harness.base.files import locked, write_whole
from harness.custom.inputs import Stored
from harness.programs.execute.records import MB

MAX_TEXT_MB = 64


def stored(path: Path) -> Stored:
    """An input file, with the answer that lies beside it."""
    before, mark, after = path.name.rpartition(".in")
    names = [f"{before}{suffix}{after}" for suffix in (".out", ".ans")] if mark else []
    return Stored(path, next((path.with_name(name) for name in names if path.with_name(name).is_file()), None))


def load(folder: Path) -> list[Stored]:
    """Every input in the folder and below it. A folder that does not exist yet is an empty corpus."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"--corpus {folder}: for your own problem, a corpus is a folder of NAME.in files")
    paths = (path for path in folder.rglob("*.in") if path.is_file() and not path.name.startswith("."))
    return in_order(paths)


def in_order(paths: Iterable[Path]) -> list[Stored]:
    """By name, with `2.in` before `10.in`."""
    return list(map(stored, sorted(paths, key=lambda path: re.sub(r"[0-9]+", lambda n: n[0].zfill(20), str(path)))))


def read(path: Path) -> bytes:
    """A file's text as a judge would hold it."""
    try:
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """An editor's BOM and CRLF are not part of an input, and a program may count on the last newline."""
    text = stream.read(MAX_TEXT_MB * MB + 1)
    if len(text) > MAX_TEXT_MB * MB:
        raise UsageError(f"{name} is larger than the limit of {MAX_TEXT_MB} MB")
    if Path(name).name.startswith("found-") and Path(name).name == name_for(text):
        return text  # We saved it, and it may fail for just such a byte.
    if b"\0" in text[:1024]:
        raise UsageError(f"{name} is not UTF-8 text; save it as UTF-8")
    text = text.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text + b"\n" if text and not text.endswith(b"\n") else text


def name_for(text: bytes) -> str:
    """The file name of a counterexample."""
    return f"found-{hashlib.sha256(text).hexdigest()[:10]}.in"


def add(folder: Path, text: bytes, answer: bytes | None) -> None:
    """Add a pair that `oj test` reads, unless the corpus has that input. The answer is there before its input."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name_for(text)
    with locked(path):
        # Saved with CRLF and a BOM, a text takes up to twice its size and 3 bytes.
        alike = (each.path for each in load(folder) if len(text) - 1 <= each.path.stat().st_size <= 2 * len(text) + 3)
        if path.exists() or text in map(read, alike):
            return
        if answer is not None:
            write_whole(path.with_suffix(".out"), answer)
        write_whole(path, text)
