"""The options and environment variables that say how to build and run programs."""

import os
import shlex
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from yutcheck.base.errors import UsageError

MAX_SECONDS = 3600
MIN_MEMORY_MB, MAX_MEMORY_MB = 8, 1024 * 1024

_COMPILER_OPTIONS = ("cxx", "cc", "cxxflags", "cflags")
_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")
_PATH_FLAGS = ("-I", "-L", "-isystem", "-iquote", "-idirafter", "@")


class Anchored(str):
    """A glob or a command from a config file, which starts at that file's `folder` and not at the current one."""

    folder: Path

    @classmethod
    def at(cls, folder: Path, text: str) -> "Anchored":
        anchored = cls(text)
        anchored.folder = folder
        return anchored


def _inherited() -> tuple[tuple[str, str], ...]:
    names = (*(option.upper() for option in _COMPILER_OPTIONS), *_SEARCH_PATHS)
    return tuple((name, os.environ[name]) for name in names if os.environ.get(name))


@dataclass(frozen=True)
class ProgramOptions:
    """How to build and run. `None` leaves each language its own default.

    `variables` and `folder` are the surroundings of the process that made this, for workers on other machines.
    A function that `is_typed` takes arguments, and no text. Every program also sees the files of `shared_folders`,
    and the variables of the environment that are `passed_on`. A function's host also gets `host_variables`.
    """

    python: str | None = None
    encoding: str | None = None
    input_files: tuple[str, ...] = ()
    time_limit: float | None = None
    memory_limit: int | None = None
    cxx: str | None = None
    cc: str | None = None
    cxxflags: str | None = None
    cflags: str | None = None
    cache: bool = True
    cold: bool = False
    output_mb: int = 1
    is_typed: bool = False
    shared_folders: tuple[Path, ...] = ()
    passed_on: tuple[str, ...] = ()
    host_variables: tuple[tuple[str, str], ...] = ()
    variables: tuple[tuple[str, str], ...] = field(default_factory=_inherited, repr=False)
    folder: Path = field(default_factory=Path.cwd, repr=False)

    def words(self) -> list[str]:
        """Return the command-line flags that reproduce these options."""
        seconds = None if self.time_limit is None else str(self.time_limit).removesuffix(".0")
        given = [
            ("--python", self.python),
            ("--encoding", self.encoding),
            ("--time-limit", seconds),
            ("--memory-limit", self.memory_limit),
            *(("--input-file", name) for name in self.input_files),
            *(("--env", name) for name in self.passed_on),
            ("--cxx", self.cxx),
            ("--cc", self.cc),
        ]
        words = [word for flag, value in given if value is not None for word in (flag, str(value))]
        flags = {"--cxxflags": self.cxxflags, "--cflags": self.cflags}
        words += [f"{flag}={value}" for flag, value in flags.items() if value is not None]
        return [*words, "--cold"] if self.cold else words

    def environment(self) -> tuple[tuple[str, str], ...]:
        """Return the variables that are passed on, as this machine has them."""
        return tuple((name, os.environ[name]) for name in self.passed_on if name in os.environ)

    def setting(self, option: str) -> list[str]:
        """Split `cxx`, `cc`, `cxxflags` or `cflags` into words. The variable of that name is the default."""
        given: str | None = getattr(self, option)
        text = dict(self.variables).get(option.upper(), "") if given is None else given
        try:
            return shlex.split(text)
        except ValueError as error:
            raise UsageError(f"{option.upper() if given is None else '--' + option} {text}: {error}") from None

    def flags(self, option: str) -> list[str]:
        """Return the words of a setting with its paths made absolute, since the compiler runs in another folder."""
        words = self.setting(option)
        return [self._anchored(word, before) for before, word in zip(["", *words], words, strict=False)]

    def search_paths(self) -> dict[str, str]:
        """Return `CPATH` and the other search path variables, with absolute paths."""
        return {
            name: os.pathsep.join(str(self.folder / entry) for entry in value.split(os.pathsep) if entry)
            for name, value in self.variables
            if name in _SEARCH_PATHS
        }

    def _anchored(self, word: str, before: str) -> str:
        for flag in _PATH_FLAGS:
            if word.startswith(flag) and word != flag:
                return flag + str(self.folder / word.removeprefix(flag))
        is_file = not word.startswith("-") and before not in ("-D", "-U", "-x") and os.path.isfile(self.folder / word)  # noqa: PTH113
        return str(self.folder / word) if is_file or before in _PATH_FLAGS else word


def stays_inside(name: str) -> bool:
    """Whether `name` is a file's path below the current folder."""
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts and "\0" not in name
