"""Finding the files that a program may read as it runs, such as a table.

Every program sees the files in and below its folder. Its source only says which of them come first.
"""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice, pairwise
from pathlib import Path

# A quote may as well end a literal as begin one, so every stretch between two quotes is tried.
_QUOTED = re.compile(r"""["'`](?=([^"'`\n]{1,200})["'`])""")
_GOES_UP = re.compile(r"parent\.parent|parents\[|dirname\((?:os\.path\.)?dirname")
# What a contest solution prefers to standard input and output, if it finds it.
_SCRATCH = re.compile(r"(?:in|out)(?:put)?\.txt", re.IGNORECASE)
_BY_PRODUCT = re.compile(r"(?<![a-z])(?:logs?|(?:std)?err(?:ors?)?|debug|dbg|trace)(?![a-z])|cache", re.IGNORECASE)
_MOST_ENTRIES, _MOST_TABLES = 10_000, 1000


def is_scratch(name: str) -> bool:
    """Whether the file is named as the input or output of a run by hand."""
    return _SCRATCH.fullmatch(name) is not None


def may_hold_an_answer(name: str) -> bool:
    """Whether a file that a program wrote is not named as a log or a cache."""
    return _BY_PRODUCT.search(name) is None


def quoted_paths(text: str) -> list[str]:
    """Return each string literal, alone and joined to the next one or two as `os.path.join` would."""
    literals = [literal for literal in _QUOTED.findall(text) if re.search(r"\w|\.\.", literal)]
    triples = zip(literals, literals[1:], literals[2:], strict=False)
    return list(dict.fromkeys([*literals, *map("/".join, (*pairwise(literals), *triples))]))


def named_files(texts: Mapping[str, str], folders: Iterable[Path], room: int) -> Iterator[tuple[str, Path]]:
    """Yield the files that a program's `texts` name, from the first folder that has each, while they fit."""
    # A first slash is that of `__dirname + "/table.txt"`.
    paths = (
        f"{start}/{name}"
        for file, text in texts.items()
        for goes_up in [_GOES_UP.search(text)]
        for name in quoted_paths(text)
        for start in (".", Path(file).parent, *([".."] if goes_up and "/" in name else []))
    )
    names = dict.fromkeys(map(os.path.normpath, paths))
    for name in names | dict.fromkeys(_tables_in(names, folders)):
        file = next((folder / name for folder in folders if is_readable(folder / name)), None)
        if file and name not in texts and file.stat().st_size <= room:
            room -= file.stat().st_size
            yield name, file


def _tables_in(names: Iterable[str], folders: Iterable[Path]) -> Iterator[str]:
    """Yield the numbered files of each folder that a program names, alone or in a pattern such as `tables/%d.txt`."""
    for place in dict.fromkeys(each for name in names for each in (name, str(Path(name).parent))):
        for folder in folders if not place.startswith(".") else ():
            with suppress(OSError, ValueError):
                tables = [each.name for each in islice((folder / place).iterdir(), _MOST_TABLES + 1)]
                if len(tables) <= _MOST_TABLES:
                    yield from (f"{place}/{each}" for each in sorted(tables) if Path(each).stem.isdigit())


def files_below(folders: Iterable[str]) -> Iterator[tuple[str, Path]]:
    """Yield the files of some folders by their relative paths, the nearest first, but no hidden file or library."""
    waiting, seen = deque((Path(folder), "") for folder in folders), 0
    while waiting and seen < _MOST_ENTRIES:
        folder, start = waiting.popleft()
        with suppress(OSError), os.scandir(folder) as listed:
            entries = sorted(islice(listed, _MOST_ENTRIES), key=lambda entry: entry.name)
            seen += len(entries)
            if start and any(entry.name == "pyvenv.cfg" for entry in entries):
                continue
            for entry in entries:
                if entry.name.startswith(".") or entry.name in ("__pycache__", "node_modules"):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    waiting.append((Path(entry), f"{start}{entry.name}/"))
                elif is_readable(Path(entry)):
                    yield start + entry.name, Path(entry)


def is_readable(path: Path) -> bool:
    """Whether the path is a readable file. Unlike `Path.is_file`, this takes any text for a name."""
    return os.path.isfile(path) and os.access(path, os.R_OK)  # noqa: PTH113
