"""The files beside a source that it may read as it runs, such as a table: those that its string literals name."""

import os
import re
from itertools import pairwise
from pathlib import Path

from harness.programs.discover.neighbours import MAX_NEIGHBOURS, Neighbours
from harness.programs.discover.options import stays_inside

# A quote may as well end a literal as begin one, so every stretch between two quotes is tried.
_QUOTED = re.compile(r"""["'`](?=([^"'`\n]{1,200})["'`])""")


def _quoted_names(text: str) -> list[str]:
    """Each literal as a relative path, alone and joined to the next as `os.path.join` would."""
    literals = [literal for literal in _QUOTED.findall(text) if re.search(r"\w", literal)]
    names = [*literals, *("/".join(pair) for pair in pairwise(literals))]
    # A first slash is that of `__dirname + "/table.txt"`.
    return [name for name in dict.fromkeys(os.path.normpath(name.lstrip("/")) for name in names) if stays_inside(name)]


def find_data_files(path: Path, text: str) -> Neighbours:
    """As many as fit the limit on a source's neighbours."""
    found, room = [], MAX_NEIGHBOURS
    for name in _quoted_names(text):
        file = path.parent / name
        is_readable = name != path.name and os.path.isfile(file) and os.access(file, os.R_OK)  # noqa: PTH113
        if is_readable and (size := file.stat().st_size) <= room:
            found.append((name, file.read_bytes()))
            room -= size
    return tuple(found)
