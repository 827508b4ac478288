"""Defaults from `yutcheck.toml`, or from `[tool.yutcheck]` in `pyproject.toml`."""

import difflib
import os
import shlex
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from yutcheck.app.settings import CONFIGURABLE, OPTIONS, Settings
from yutcheck.base.errors import UsageError
from yutcheck.problems.stdio.formats.metadata import one_file
from yutcheck.programs.discover.options import Anchored, ProgramOptions


@dataclass(frozen=True)
class Config:
    """The defaults, and the settings of each problem with the defaults filled in. Paths start at the current folder."""

    file: str = ""
    defaults: Settings = field(default_factory=Settings)
    problems: Mapping[str, Settings] = field(default_factory=dict)


def find_config() -> Config:
    """Load the nearest config file, from the current folder up to the root of its repository."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        for file, keys in ((_own_file(folder), ()), (folder / "pyproject.toml", ("tool", "yutcheck"))):
            if os.path.isfile(file) and (table := _table(file, keys)) is not None:  # noqa: PTH113
                return _config(os.path.relpath(file), table)
        if os.path.lexists(folder / ".git"):
            break
    return Config()


def _own_file(folder: Path) -> Path:
    """Return the folder's `yutcheck.toml`, in whatever letter case. A parent folder may not be listable."""
    spelt = one_file(folder, "yutcheck.toml") if os.access(folder, os.R_OK) else None
    return spelt or folder / "yutcheck.toml"


def _table(file: Path, keys: tuple[str, ...]) -> Any:
    try:
        content = file.read_bytes()
        if keys and b"tool.yutcheck" not in content:
            return None  # Whatever else is wrong with that file is not ours to say.
        table: Any = tomllib.loads(content.decode("utf-8-sig"))
    except (OSError, ValueError) as error:
        cause = "it is not UTF-8" if isinstance(error, UnicodeError) else error
        raise UsageError(f"cannot read {os.path.relpath(file)}: {cause}") from None
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _config(file: str, table: Any) -> Config:
    root = os.path.dirname(file)  # noqa: PTH120
    problems = table.pop("problems", {}) if isinstance(table, dict) else None
    if not isinstance(problems, dict) or not all(isinstance(each, dict) for each in problems.values()):
        raise UsageError(f"{file}: give each problem a table of its own, such as [problems.NAME]")
    defaults = _settings(table, root, file)
    merged = {}
    for name, own in problems.items():
        settings = _settings(own, root, f"{file}, [problems.{name}]")
        if len(problems) > 1 and not (settings.paths or settings.include or settings.cmd):
            raise UsageError(f"{file}, [problems.{name}]: say which files solve it, with paths or include")
        settings = replace(settings, exclude=(*(defaults.exclude or ()), *(settings.exclude or ()))).over(defaults)
        merged[name] = settings if settings.paths or settings.cmd else replace(settings, paths=(root or ".",))
    return Config(file, defaults, merged)


def _settings(table: Mapping[str, Any], root: str, place: str) -> Settings:
    try:
        names = {key: _name(key, value) for key, value in table.items()}
        checked = {name: OPTIONS[name].checked(key, table[key]) for key, name in names.items()}
        return Settings(**{name: _anchored(name, value, root) for name, value in checked.items()})
    except UsageError as error:
        raise UsageError(f"{place}: {error}") from None


def _name(key: str, value: object) -> str:
    if (name := key.replace("-", "_")) in CONFIGURABLE:
        return name
    if isinstance(value, dict):
        raise UsageError(f"unknown key {key!r}; a problem's table is [problems.{key}]")
    near = [f"; is it {each.replace('_', '-')}?" for each in difflib.get_close_matches(name, CONFIGURABLE, 1)]
    raise UsageError(f"unknown key {key!r}{''.join(near)}")


def _anchored(name: str, value: Any, root: str) -> Any:
    """Return the value with its paths resolved against `root`, so that it means the same from any folder."""
    folder = Path(root).resolve()
    if OPTIONS[name].kind.is_path:
        return from_folder(root, value)
    if name in ("include", "exclude", "cmd"):
        return tuple(Anchored.at(folder, each) for each in value)
    if name in ("cxxflags", "cflags") and root:
        return shlex.join(ProgramOptions(cflags=value, folder=folder).flags("cflags"))
    if name in ("python", "cxx", "cc") and root and os.sep in value.partition(" ")[0]:
        return from_folder(root, value)
    return value


def from_folder(folder: str, paths: str | Sequence[str]) -> str | tuple[str, ...]:
    """Prefix paths with `folder`. A trailing slash is kept, since it marks a folder."""
    if isinstance(paths, str):
        return os.path.join(folder, paths)  # noqa: PTH118
    return tuple(os.path.join(folder, path) for path in paths)  # noqa: PTH118
