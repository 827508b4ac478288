"""A user's corpus: inputs that run first, and that grow by each new counterexample."""

import re
from collections.abc import Iterable
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.base.files import locked, write_whole
from yutcheck.problems.puzzle.game.reader import read_file
from yutcheck.problems.puzzle.game.rolls import Rolls, spell

_ROLL_LINE = re.compile(rb"(?<![^\r\n])[^#\r\n1-5]*[1-5]")


def load(path: Path | None, length: int) -> list[Rolls]:
    """The corpus's inputs. A file that does not exist yet is an empty corpus."""
    if path is None:
        return []
    if not path.parent.is_dir():
        raise UsageError(f"cannot keep a corpus at {path}: the folder {path.parent} does not exist")
    return read_file(path, length) if path.exists() else []


def add(path: Path, inputs: Iterable[Rolls], length: int) -> None:
    """Append the inputs that are new. The file is replaced whole and under a lock, so no run sees half of it."""
    path = path.resolve()
    with locked(path):
        known = load(path, length)
        new = [rolls for rolls in dict.fromkeys(inputs) if rolls not in known]
        if not new:
            return
        old = path.read_bytes() if path.exists() else b""
        if len(known) == 1 and len(_ROLL_LINE.findall(old)) > 1:
            # No input may follow one that is spread over lines. Those lines stay, as comments.
            old, new = _ROLL_LINE.sub(rb"# \g<0>", old), known + new
        newline = b"\r\n" if b"\r\n" in old else b"\n"
        if old and not old.endswith(b"\n"):
            old += newline
        write_whole(path, old + b"".join(spell(rolls).encode() + newline for rolls in new))
