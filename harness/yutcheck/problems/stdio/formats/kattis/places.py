"""Finding things in a package and in its YAML, in any letter case."""

import glob
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from yutcheck.base.errors import UsageError
from yutcheck.problems.stdio.formats.metadata import lower_keys

_NO_PROGRAMS = (".h", ".hpp", ".md", ".pyc")


def folders(folder: Path, *names: str) -> list[Path]:
    """Return the subfolders with these relative paths, in any letter case."""
    patterns = (
        "".join(f"[{char}{char.upper()}]" if char.isalpha() else glob.escape(char) for char in name) for name in names
    )
    return [path for pattern in patterns for path in sorted(folder.glob(pattern)) if path.is_dir()]


def entries_of(folder: Path, *names: str) -> tuple[str, ...]:
    """Return the programs in the named subfolders. Each is a file or a folder."""
    entries = (entry for place in folders(folder, *names) for entry in sorted(place.glob("[!.]*")))
    return tuple(
        str(entry)
        for entry in entries
        if entry.suffix.lower() not in _NO_PROGRAMS and not entry.name.lower().startswith(("readme", "__pycache__"))
    )


def table(config: Mapping[str, Any], key: str, file: Path) -> dict[str, Any]:
    """Return the mapping under a key, or an empty one if there is none."""
    if not isinstance(config.get(key), dict | None):
        raise UsageError(f"{file}: {key} must hold keys and values")
    return lower_keys(config.get(key) or {})


def words(value: object) -> tuple[str, ...]:
    """Return a YAML value as words. The legacy format has a string where the later one has a list."""
    return tuple(map(str, value)) if isinstance(value, list) else tuple(str("" if value is None else value).split())
