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
# What a contest solution prefers to standard input and output, if it finds it.
_SCRATCH = re.compile(r"(?:in|out)(?:put)?\.txt", re.IGNORECASE)
_MOST_ENTRIES = 10_000


def is_scratch(name: str) -> bool:
    """Whether the file is named as the input or output of a run by hand."""
    return _SCRATCH.fullmatch(name) is not None


def quoted_paths(text: str) -> list[str]:
    """Return each string literal, alone and joined to the next as `os.path.join` would."""
    literals = [literal for literal in _QUOTED.findall(text) if re.search(r"\w|\.\.", literal)]
    return list(dict.fromkeys([*literals, *map("/".join, pairwise(literals))]))


def named_files(texts: Mapping[str, str], folders: Iterable[Path], room: int) -> Iterator[tuple[str, Path]]:
    """Yield the files that a program's `texts` name, from the first folder that has each, while they fit."""
    # A first slash is that of `__dirname + "/table.txt"`.
    paths = (
        f"{start}/{name}"
        for file, text in texts.items()
        for name in quoted_paths(text)
        for start in (".", Path(file).parent)
    )
    for name in dict.fromkeys(map(os.path.normpath, paths)):
        file = next((folder / name for folder in folders if is_readable(folder / name)), None)
        if file and name not in texts and file.stat().st_size <= room:
            room -= file.stat().st_size
            yield name, file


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
