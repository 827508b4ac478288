"""The files of each format, as (relative path, contents). They are made only as they are asked for."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.errors import UsageError
from harness.game.rolls import Rolls, index_of, spell
from harness.game.table import true_table

Files = Iterator[tuple[str, bytes]]

# All of a Kattis package but its test cases.
_KATTIS_PACKAGE = Path(__file__).with_name("kattis_package")
# By kind, so that whatever an editor or a file manager leaves there stays behind.
_KATTIS_SUFFIXES = (".yaml", ".tex", ".cpp")


def oj_files(samples: Sequence[Rolls], secret: Sequence[Rolls]) -> Files:
    """One flat folder for `oj test`, which goes by name: `sample` sorts before `suite`."""
    yield from _cases("sample-", samples, ".out")
    yield from _cases("suite-", secret, ".out")


def kattis_files(samples: Sequence[Rolls], secret: Sequence[Rolls]) -> Files:
    """A problem package in the `legacy` version of the format, the one that Kattis installs."""
    for path in sorted(_KATTIS_PACKAGE.rglob("*")):
        if path.suffix in _KATTIS_SUFFIXES:
            # Read as text, to undo the line ends of a checkout on Windows.
            yield path.relative_to(_KATTIS_PACKAGE).as_posix(), path.read_text(encoding="utf-8").encode()
    yield from _cases("data/sample/", samples, ".ans")
    yield from _cases("data/secret/", secret, ".ans")


def require_kattis_name(name: str) -> None:
    """Refuse a folder name that `verifyproblem` would reject as the problem's short name."""
    if not re.fullmatch("[a-z0-9]+", name):
        raise UsageError(
            f"a Kattis package's folder must be named with a-z and 0-9 only, such as 'diceyut', not {name!r}"
        )


def _cases(prefix: str, inputs: Sequence[Rolls], answer_suffix: str) -> Files:
    """Numbers are padded to one width, so that the order by name is the order given."""
    width = len(str(len(inputs)))
    for number, rolls in enumerate(inputs, 1):
        stem = f"{prefix}{number:0{width}}"
        yield f"{stem}.in", f"{spell(rolls)}\n".encode()
        yield f"{stem}{answer_suffix}", f"{true_table()[index_of(rolls)]}\n".encode()
