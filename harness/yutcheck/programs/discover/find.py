"""Finding the programs that a user names, and reading them into values that can go to any worker."""

import os
import platform
import re
import shlex
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.programs.discover.data_files import is_scratch, named_files
from yutcheck.programs.discover.libraries import without_libraries
from yutcheck.programs.discover.neighbours import MAX_NEIGHBOURS, find_neighbours
from yutcheck.programs.discover.options import Anchored, ProgramOptions
from yutcheck.programs.discover.source import Source
from yutcheck.programs.discover.walk import source_files
from yutcheck.programs.execute.records import MB
from yutcheck.programs.languages.table import BY_SUFFIX, EXECUTABLE, language_of

MAX_SOURCE = 4 * MB
# Room for a static binary with debug information. It goes to workers by value.
MAX_EXECUTABLE = 64 * MB

_FUNCTION = re.compile(
    r"(?:(?P<file>.+\.py)|(?P<folder>.+/)|(?P<module>\w+(?:\.\w+)*)):(?P<function>\w+(?:\.\w+)*)", re.DOTALL
)
_SUFFIXES = " ".join(BY_SUFFIX)


def is_function(name: str) -> bool:
    """Whether `name` has the form `file.py:function`, `package.module:function` or `folder/:function`."""
    return _FUNCTION.fullmatch(name) is not None


def folder_in(name: str) -> str | None:
    """Return the folder that a name stands for, as `folder` or as `folder/:function`, if it does."""
    folder = match["folder"] if (match := _FUNCTION.fullmatch(name)) else name
    return folder if folder and os.path.isdir(folder) else None  # noqa: PTH112


def find_sources(
    names: Iterable[str],
    commands: Iterable[str],
    options: ProgramOptions,
    *,
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    left_out: Callable[[str, str], None] = lambda path, reason: None,
    read: Callable[[str, ProgramOptions], Source | None] = lambda name, options: None,
) -> list[Source]:
    """Return a source for each file, function and command, in order and without repeats.

    The globs choose among the files of folders. `left_out` hears of each path that is passed over for another reason.
    `read` is asked first for each name and file, since a problem may have its own idea of a program.
    """
    sources: list[Source] = []
    folders = []
    for name in names:
        if own := read(name, options):
            sources.append(own)
        elif (folder := folder_in(name)) and folder != name:
            folders.append(folder)
            with reading(folder):
                scripts = [
                    each for each in source_files(Path(folder), include, exclude, left_out) if each.suffix == ".py"
                ]
            if not scripts and not (include or exclude):
                raise UsageError(f"{folder} holds no .py file that Git does not ignore")
            function = name.removeprefix(folder)
            sources += [one_source(f"{each}{function}", options) for each in scripts if each.stem != "__init__"]
        elif folder:
            folders.append(name)
            with reading(name):
                files = source_files(Path(name), include, exclude, left_out)
                each_read = (read(str(path), options) or _read_or_set_aside(path, options) for path in files)
                found = list(dict.fromkeys(each_read))
            programs = without_libraries(found, left_out)
            if not programs and not (include or exclude):
                what = "that is a program" if found else f"({_SUFFIXES}) that Git does not ignore"
                raise UsageError(f"{name} holds no source file {what}")
            sources += programs
        else:
            sources.append(one_source(name, options))
    sources += [_command(command, options) for command in commands]
    if folders and not sources:
        raise UsageError(f"--include and --exclude leave no program in {', '.join(folders)}")
    return list(dict.fromkeys(sources))


def one_source(name: str, options: ProgramOptions) -> Source:
    """Read the source file, executable or function that `name` stands for."""
    with reading(name):
        match = _FUNCTION.fullmatch(name)
        if match is None:
            if name and Path(name).is_dir():
                raise UsageError(f"{name} is a folder; name one program")
            return _read(Path(name), options)
        if match["folder"]:
            raise UsageError(f"{match['folder']} is {'a' if folder_in(name) else 'no'} folder; name one file")
        if options.input_files:
            raise UsageError(f"--input-file is for whole programs: {name} gets the input as its argument")
        path = _module_file(match["module"]) if match["module"] else Path(match["file"])
        return replace(_read(path, options, _name_in_package(path)), name=name, function=match["function"])


def require_posix() -> None:
    """Raise `UsageError` on Windows, since limits and clean-up need process groups and `rlimit`."""
    if platform.system() == "Windows":
        raise UsageError("running programs needs Linux or macOS; on Windows, run yutcheck inside WSL")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn an `OSError` from reading a program's files into a `UsageError`."""
    require_posix()
    try:
        yield
    except OSError as error:
        raise UsageError(f"cannot read {error.filename or name}: {error.strerror}") from error


def _module_file(module: str) -> Path:
    """Find a module's file without importing it, which would run the user's code."""
    stem = module.replace(".", "/")
    for root in ("", *sys.path):
        for path in (Path(root, stem, "__init__.py"), Path(root, f"{stem}.py")):
            if path.is_file():
                return path
    raise UsageError(f"no module {module} in the current folder or on Python's path")


def _name_in_package(path: Path) -> str | None:
    """The dotted name under which the function's host will import this file, if it is part of a package."""
    from yutcheck.programs.hosts.function_host import package_root

    try:
        with warnings.catch_warnings(action="ignore"):
            root = package_root(path.absolute())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None  # Reading or building it will say why.
    parts = path.absolute().with_suffix("").relative_to(root).parts if root else ()
    return ".".join(parts).removesuffix(".__init__") or None


def _read(path: Path, options: ProgramOptions, module: str | None = None) -> Source:
    size, language = path.stat().st_size, language_of(path)
    if not path.is_file() or (language is EXECUTABLE and not os.access(path, os.X_OK)):
        raise UsageError(f"{path} is not a source file ({_SUFFIXES}) or executable; use --cmd for other programs")
    limit, kind = (MAX_EXECUTABLE, "an executable") if language is EXECUTABLE else (MAX_SOURCE, "a source file")
    if size > limit:
        raise UsageError(f"{path} is larger than the limit of {limit // MB} MB for {kind}")
    content = path.read_bytes()
    neighbours = find_neighbours(path, content, language, options.encoding, module)
    source = Source(str(path), options, path.absolute(), content, file=str(path), module=module, neighbours=neighbours)
    named = () if language is EXECUTABLE else named_files(source.texts(), source.data_folders, MAX_NEIGHBOURS)
    withheld = set(map(os.path.normpath, options.input_files))
    data = (
        (name, file.read_bytes())
        for name, file in named
        if name not in withheld and (options.is_typed or not is_scratch(name))
    )
    return replace(source, data=tuple(data))


def _read_or_set_aside(path: Path, options: ProgramOptions) -> Source:
    """Read one file of a folder. If that cannot be done, the others are still judged."""
    try:
        with reading(str(path)):
            return _read(path, options)
    except UsageError as error:
        return Source(str(path), options, path.absolute(), file=str(path), obstacle=str(error))


def _command(command: str, options: ProgramOptions) -> Source:
    require_posix()
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UsageError(f"--cmd {command}: {error}") from None
    if not words:
        raise UsageError("--cmd is empty")
    if options.input_files:
        raise UsageError("--input-file needs a source file: a --cmd runs in your folder, which is left alone")
    if isinstance(command, Anchored):
        program = str(command.folder / words[0]) if os.sep in words[0] else words[0]
        return Source(str(command), options, command=(program, *words[1:]), home=str(command.folder))
    return Source(command, options, command=tuple(words))
