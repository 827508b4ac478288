"""Finding the programs that a user names, and reading them into values that can go to any worker."""

import os
import platform
import re
import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from harness.base.errors import UsageError
from harness.programs.languages import BY_SUFFIX, PYPY_LIMITS, PYTHON, Language
from harness.programs.runs import MB, Limits

MAX_SOURCE = 4 * MB
MAX_SECONDS = 3600
MAX_MEMORY_MB = 1024 * 1024

_FUNCTION = re.compile(r"(.+\.py):(\w+)", re.DOTALL)
_NOT_SOLUTIONS = ("__pycache__", "node_modules")
_OPENED_FILE = re.compile(
    rb"""\b(?:f?(?:re)?open(?:_s)?|File(?:InputStream|Reader)?|readFileSync|read_to_string|ifstream\s+\w+)"""
    rb"""\s*\((?:[^"'()]{0,40},)?\s*r?["']([^"'\r\n]{1,200})["'](\s*,\s*["'][wa])?"""
)


@dataclass(frozen=True)
class ProgramOptions:
    """How to build and run. `None` leaves each language its own default."""

    python: str | None = None
    encoding: str | None = None
    input_files: tuple[str, ...] = ()
    time_limit: float | None = None
    memory_limit: int | None = None

    def __post_init__(self) -> None:
        if self.time_limit is not None and not 0 < self.time_limit <= MAX_SECONDS:
            raise UsageError(f"the time limit must be above 0 and at most {MAX_SECONDS} s")
        if self.memory_limit is not None and not 8 <= self.memory_limit <= MAX_MEMORY_MB:
            raise UsageError(f"the memory limit must be 8 to {MAX_MEMORY_MB} MB")
        for name in self.input_files:
            if not stays_inside(name):
                raise UsageError(f"--input-file {name}: give a relative path inside the run's folder")
        try:
            "1".encode(self.encoding or "utf-8")
        except (LookupError, UnicodeError):
            raise UsageError(f"unknown encoding {self.encoding!r}") from None


@dataclass(frozen=True)
class Source:
    """A source file, a function in one, or a command, with its options."""

    name: str
    options: ProgramOptions
    path: Path | None = None
    content: bytes = b""
    function: str | None = None
    command: tuple[str, ...] = ()

    @property
    def language(self) -> Language:
        """By the file's suffix. A command may be anything, so it counts as Python, which has the widest limits."""
        return BY_SUFFIX[self.path.suffix.lower()] if self.path else PYTHON

    @property
    def limits(self) -> Limits:
        """The language's limits, or the user's."""
        is_pypy = self.path and self.language is PYTHON and "pypy" in Path(self.options.python or "").name
        limits = PYPY_LIMITS if is_pypy else self.language.limits
        return replace(
            limits,
            seconds=self.options.time_limit or limits.seconds,
            memory_mb=self.options.memory_limit or limits.memory_mb,
        )

    def files_opened(self, *, to_write: bool = False) -> tuple[str, ...]:
        """The file names that the source appears to open, other than standard input."""
        matches = _OPENED_FILE.findall(self.content)
        names = dict.fromkeys(os.fsdecode(name) for name, writes in matches if bool(writes) == to_write)
        return tuple(name for name in names if not name.startswith("/dev/"))


def stays_inside(name: str) -> bool:
    """Whether `name` is a file's path below the current folder."""
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts and "\0" not in name


def is_function(name: str) -> bool:
    """Whether `name` has the form `file.py:function`."""
    return _FUNCTION.fullmatch(name) is not None


def find_sources(names: Iterable[str], commands: Iterable[str], options: ProgramOptions) -> list[Source]:
    """One source for each file, function and command, in order and without repeats."""
    sources = [source for name in names for source in _named(name, options)]
    sources += [_command(command, options) for command in commands]
    if sources:
        require_posix()
    return list(dict.fromkeys(sources))


def require_posix() -> None:
    """Limits and clean-up need process groups and `rlimit`."""
    if platform.system() == "Windows":
        raise UsageError("running programs needs Linux or macOS; on Windows, run yutcheck inside WSL")


def _named(name: str, options: ProgramOptions) -> Iterator[Source]:
    try:
        if match := _FUNCTION.fullmatch(name):
            if options.input_files:
                raise UsageError(f"--input-file is for whole programs: {name} gets the rolls as its argument")
            yield replace(_read(Path(match[1]), options), name=name, function=match[2])
        elif name and Path(name).is_dir():
            paths = sorted(_source_files(Path(name)))
            if not paths:
                raise UsageError(f"{name} holds no source file ({' '.join(BY_SUFFIX)})")
            yield from (_read(path, options) for path in paths)
        else:
            yield _read(Path(name), options)
    except OSError as error:
        raise UsageError(f"cannot read {error.filename or name}: {error.strerror}") from error


def _source_files(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith(".") or path.name in _NOT_SOLUTIONS:
            continue
        if not path.is_dir():
            if path.suffix.lower() in BY_SUFFIX:
                yield path
        elif not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            yield from _source_files(path)


def _read(path: Path, options: ProgramOptions) -> Source:
    size = path.stat().st_size
    if path.suffix.lower() not in BY_SUFFIX or not path.is_file():
        raise UsageError(f"{path} is not a source file ({' '.join(BY_SUFFIX)}); use --cmd for other programs")
    if size > MAX_SOURCE:
        raise UsageError(f"{path} is larger than the limit of {MAX_SOURCE // MB} MB for a source file")
    return Source(str(path), options, path.absolute(), path.read_bytes())


def _command(command: str, options: ProgramOptions) -> Source:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"--cmd {command}: {error}") from None
    if not words:
        raise UsageError("--cmd is empty")
    if options.input_files:
        raise UsageError("--input-file needs a source file: a --cmd runs in your folder, which is left alone")
    return Source(command, options, command=tuple(words))
