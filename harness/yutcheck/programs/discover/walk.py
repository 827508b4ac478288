"""Listing the source files of a folder, filtered by suffix, by `.gitignore` and by the user's globs."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from yutcheck.base.errors import UsageError
from yutcheck.programs.discover.options import Anchored
from yutcheck.programs.languages.table import BY_SUFFIX

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

# The `.gitignore` files that bear on a folder, the nearest first: where each is, and its rules for files and folders.
Rules = list[tuple[Path, "GitIgnoreSpec", "GitIgnoreSpec"]]

_NOT_SOLUTIONS = ("__pycache__", "node_modules", "conftest.py")


def source_files(
    folder: Path, include: Sequence[str], exclude: Sequence[str], left_out: Callable[[str, str], None]
) -> list[Path]:
    """Return the source files in and below the folder, sorted."""
    wanted, unwanted = _matcher("--include", include, folder), _matcher("--exclude", exclude, folder)

    def chosen(path: Path) -> bool:
        return (not include or wanted(path)) and not unwanted(path)

    real = folder.resolve()
    return sorted(filter(chosen, _walk(folder, real, _rules_above(real), left_out)))


def _matcher(option: str, globs: Sequence[str], folder: Path) -> Callable[[Path], bool]:
    """Return a test for paths. A glob is relative to `folder`, or to its config file's folder or the current one."""
    spec = _globs(option, globs)
    start = globs[0].folder if globs and isinstance(globs[0], Anchored) else Path()

    def matches(path: Path) -> bool:
        from_start = os.path.relpath(path, start)
        return spec.match_file(path.relative_to(folder)) or (
            not from_start.startswith("../") and spec.match_file(from_start)
        )

    return matches


def _walk(folder: Path, real: Path, above: Rules, left_out: Callable[[str, str], None]) -> Iterator[Path]:
    rules = _rules_in(real) + above
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name in _NOT_SOLUTIONS:
            continue
        is_folder = path.is_dir()
        if is_folder and (path.is_symlink() or (path / "pyvenv.cfg").exists()):
            continue
        if not is_folder and path.suffix.lower() not in BY_SUFFIX:
            continue
        if _ignored(real / path.name, is_folder, rules):
            left_out(str(path), ".gitignore names it")
        elif is_folder:
            yield from _walk(path, real / path.name, rules, left_out)
        else:
            yield path


def _ignored(path: Path, is_folder: bool, rules: Rules) -> bool:
    answers = (
        (folders if is_folder else files).check_file(path.relative_to(base)).include for base, files, folders in rules
    )
    return next((answer for answer in answers if answer is not None), False)


def _rules_above(folder: Path) -> Rules:
    """Return the enclosing repository's ignore rules, or none if they ignore the folder, which was named on purpose."""
    places = [folder, *folder.parents]
    top = next((depth for depth, place in enumerate(places) if os.path.lexists(place / ".git")), 0)
    rules = [rule for place in places[1 : top + 1] for rule in _rules_in(place)]
    return [] if _ignored(folder, True, rules) else rules


def _rules_in(folder: Path) -> Rules:
    file = folder / ".gitignore"
    if not file.is_file():
        return []
    valid = []
    for line in file.read_text("utf-8-sig", "surrogateescape").splitlines():
        with suppress(UsageError):  # To Git, a malformed line matches nothing.
            _globs("", [line])
            valid.append(line)
    # To `pathspec`, "a/" is inside `a/**`, and so a folder is matched without its slash.
    files = [line for line in valid if not line.rstrip().endswith("/")]
    return [(folder, _globs("", files), _globs("", (re.sub(r"/\s*$", "", line) for line in valid)))]


def _globs(option: str, patterns: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(re.sub(r"^\./", "/", pattern) for pattern in patterns)
    except (ValueError, re.error) as error:
        raise UsageError(f"{option}: {error}") from None
