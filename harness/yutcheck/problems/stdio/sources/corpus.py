"""Stored inputs: `NAME.in` files, each with an optional `NAME.out` or `NAME.ans`. `pairing` has the other names."""

import codecs
import hashlib
from functools import partial
from pathlib import Path
from typing import BinaryIO

from yutcheck.base.errors import UsageError
from yutcheck.base.files import locked, write_whole
from yutcheck.problems.stdio.inputs import Answer, StoredInput
from yutcheck.problems.stdio.sources import pairing
from yutcheck.problems.stdio.sources.listing import files_below, folded
from yutcheck.programs.execute.records import MB

MAX_TEXT_MB = 64


def stored(path: Path) -> StoredInput:
    """Return an input file with the answer beside it. An `output.txt` is ignored, since a run more often wrote it."""
    if not (name := pairing.by_any_extension(path)) or not name.is_input:
        return StoredInput(path)
    try:
        names = {each: pairing.by_any_extension(each) for each in sorted(path.parent.iterdir())}
        beside = [each for each, other in names.items() if other and other.test == name.test]
        found = pairing.paired(beside, names.get).stored
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    # Where the file system ignores case, the user's spelling need not be the folder's.
    return StoredInput(path, next((each.answer for each in found if each.path == path or len(found) == 1), None))


def load(folder: Path) -> list[StoredInput]:
    """Return every input in and below a folder. A folder that does not exist yet is an empty corpus."""
    return scan(folder).stored


def scan(folder: Path, *, is_packaged: bool = False) -> pairing.Pairing:
    """Return the inputs in and below a folder, and the other files that might have been meant as tests.

    In a package, a `NAME.out` beside a `NAME.ans` is ignored, and a linked test may have other flags under each name.
    """
    if not folder.exists():
        return pairing.Pairing([], [])
    if not folder.is_dir():
        raise UsageError(f"--corpus {folder}: for your own problem, a corpus is a folder of NAME.in files")
    try:
        files = [
            path for path in files_below(folder, by_every_name=is_packaged) if not _belongs_to_a_tool(path, folder)
        ]
        return pairing.paired(
            _without_out_beside_ans(files) if is_packaged else files, partial(pairing.in_corpus, folder)
        )
    except OSError as error:
        raise UsageError(f"cannot read {error.filename}: {error.strerror}") from None


def _belongs_to_a_tool(path: Path, folder: Path) -> bool:
    """Whether a file is hidden, as in `.git`, and not named as a test."""
    if any(part.startswith(".") for part in path.parts[len(folder.parts) : -1]):
        return not pairing.by_extension(path)
    return path.name.startswith(".") and not pairing.is_hidden_test(path)


def _without_out_beside_ans(files: list[Path]) -> list[Path]:
    names = {path: str(path.parent / folded(path.name)) for path in files}
    shown = {name.removesuffix(".ans") + ".out" for name in names.values() if name.endswith(".ans")}
    return [path for path in files if names[path] not in shown]


def read(path: Path) -> bytes:
    """Read a file as a judge would hold it: with no BOM, and with LF at the end of every line."""
    return forms_of(path)[0]


def forms_of(path: Path, *, is_packaged: bool = False) -> list[bytes]:
    """Return the texts that a file may stand for, the likeliest first. Only a validator can tell if it is another.

    A package means each byte, unless the file was saved on Windows. An editor may leave blank lines at the end.
    """
    try:
        with path.open("rb") as stream:
            saved = _whole(stream, str(path))
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    typed = _as_typed(saved, str(path))
    is_meant = is_packaged and b"\r" not in saved and not saved.startswith(codecs.BOM_UTF8)
    likeliest = saved if is_meant else typed
    return list(dict.fromkeys([likeliest, typed, saved, typed.rstrip() + b"\n"]))


def answer_in(file: Path, *, is_packaged: bool = False) -> Answer:
    """Read a stored answer."""
    return Answer(forms_of(file, is_packaged=is_packaged)[0], str(file), stored=True)


def contents_of(input: StoredInput) -> tuple[tuple[bytes, ...], Answer | None]:
    """Return the texts that a stored input may stand for, and its answer."""
    is_packaged = bool(input.validator_flags)
    return input.loaded or (
        tuple(forms_of(input.path, is_packaged=is_packaged)),
        answer_in(input.answer, is_packaged=is_packaged) if input.answer else None,
    )


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Read a stream as `read` reads a file."""
    return _as_typed(_whole(stream, name), name)


def _whole(stream: BinaryIO, name: str) -> bytes:
    if len(text := stream.read(MAX_TEXT_MB * MB + 1)) > MAX_TEXT_MB * MB:
        raise UsageError(f"{name} is larger than the limit of {MAX_TEXT_MB} MB")
    return text


def _as_typed(text: bytes, name: str) -> bytes:
    """Remove an editor's BOM and CRLF, and add the last newline, which a program may count on."""
    if Path(name).name.startswith("found-") and Path(name).name == name_for(text):
        return text  # We saved it, and it may fail for just such a byte.
    if b"\0" in text[:1024]:
        raise UsageError(f"{name} is not UTF-8 text; save it as UTF-8")
    text = text.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return text + b"\n" if text and not text.endswith(b"\n") else text


def name_for(text: bytes) -> str:
    """Return the file name for a counterexample."""
    return f"found-{hashlib.sha256(text).hexdigest()[:10]}.in"


def add(folder: Path, text: bytes, answer: bytes | None, suffix: str = ".out") -> None:
    """Add a pair that `oj test` reads, unless the corpus has that input. The answer is there before its input."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / name_for(text)
    with locked(path):
        # Saved with CRLF and a BOM, a text takes up to twice its size and 3 bytes.
        kept = scan(folder, is_packaged=True).stored
        alike = (each.path for each in kept if len(text) - 1 <= each.path.stat().st_size <= 2 * len(text) + 3)
        if path.exists() or text in map(read, alike):
            return
        if answer is not None:
            write_whole(path.with_suffix(suffix), answer)
        write_whole(path, text)
