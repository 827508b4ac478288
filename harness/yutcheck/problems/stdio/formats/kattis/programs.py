"""A package's programs: a folder is one program, solutions get the files of `include`, and constants are filled in."""

import os
import posixpath
import re
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import excerpt
from yutcheck.problems.stdio.formats.kattis.places import folders
from yutcheck.problems.stdio.formats.source_reader import UNSUPPORTED, SourceReader
from yutcheck.problems.stdio.sources.listing import files_below
from yutcheck.programs.discover.find import one_source, reading
from yutcheck.programs.discover.neighbours import MAX_NEIGHBOURS
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.discover.source import BuildMode, Source
from yutcheck.programs.execute.records import MB
from yutcheck.programs.languages import table
from yutcheck.programs.languages.table import CPP, EXECUTABLE, PYTHON, C, Language

Constants = Mapping[bytes, bytes]
Files = dict[str, bytes]

_CODES = {
    **{"c": C, "cpp": CPP, "python3": PYTHON, "python3numpy": PYTHON, "java": table.JAVA, "kotlin": table.KOTLIN},
    **{"javascript": table.JAVASCRIPT, "rust": table.RUST, "go": table.GO},
}
# These compile all of their files in one command. Other languages import their modules by name.
_COMPILED_TOGETHER = (C, CPP, table.JAVA, table.KOTLIN, table.GO)
_SEQUENCE = re.compile(rb"\{\{(\w+)(?:\.(\w+))?\}\}")
_HAS_MAIN = re.compile(rb"\b(?:int|signed|int32_t|void|fun|func|fn)\s+main\s*\(|__name__\s*==")
_PYTHON_2 = re.compile(rb"#!.*python2")
_SCRIPTS, _GRAMMAR = ("build", "run"), ".ctd"


class ProgramHint(NamedTuple):
    """What `submissions.yaml` says of a solution."""

    language: object = None
    entrypoint: object = None


class _Unrunnable(Exception):
    """Raised for a program that we cannot run, with the reason."""


def constants_in(config: Mapping[str, Any], file: Path) -> Constants:
    """Return the constants of `problem.yaml`, keyed by `name.variant`."""
    if not isinstance(given := config.get("constants") or {}, dict):
        raise UsageError(f"{file}: constants must hold names and values")
    variants = {name: each if isinstance(each, dict) else {"value": each} for name, each in given.items()}
    return {f"{name}.{key}".encode(): str(each[key]).encode() for name, each in variants.items() for key in each}


def with_constants(content: bytes, constants: Constants) -> bytes:
    """Replace each `{{name}}` with its constant. One that names no constant stays."""
    return _SEQUENCE.sub(lambda match: constants.get(b"%b.%b" % (match[1], match[2] or b"value"), match[0]), content)


@dataclass(frozen=True)
class PackageReader(SourceReader):
    """Reads the programs of a Kattis package."""

    root: Path = Path()
    constants: Constants = field(default_factory=dict)
    hints: Mapping[Path, ProgramHint] = field(default_factory=dict)  # For each solution, by its real path.

    def obstacle(self, name: str) -> str:
        with reading(name):
            path = Path(name)
            if path.suffix.lower() == _GRAMMAR or self._has_scripts(path):
                return ""
            try:
                self._entry(path, self._files(path), {})
            except _Unrunnable as error:
                return str(error)
        return ""

    def program_of(self, name: str) -> str | None:
        real = Path(name).resolve()
        owner = next((each for each in (real, *real.parents) if each in self.hints), None)
        if owner is None:
            return super().program_of(name)
        return name if owner == real else str(Path(name).joinpath(*[".."] * len(real.relative_to(owner).parts)))

    def solution(self, name: str, options: ProgramOptions) -> Source:
        name = os.path.normpath(name)
        with reading(name):
            if Path(name).resolve() in self.hints:
                return self._packaged(name, options, includes=True)
            own = one_source(name, options)
            if not (included := self._included(own.language)):
                return own
            return self._assembled(own, {Path(name).name: own.content}, included)

    def part(self, name: str, options: ProgramOptions) -> Source:
        path = Path(name)
        with reading(name):
            if path.suffix.lower() == _GRAMMAR:
                script = _as_python(name, with_constants(path.read_bytes(), self.constants))
                script_path = path.absolute().with_suffix(".py")
                return Source(name, replace(options, python=None), script_path, script, file=name)
            if self._has_scripts(path):
                files = tuple(self._files(path).items())
                return Source(name, options, path.absolute() / "run", neighbours=files, build_mode=BuildMode.BY_SCRIPTS)
            return self._packaged(name, options, includes=False)

    def _has_scripts(self, path: Path) -> bool:
        return path.resolve() not in self.hints and any((path / script).is_file() for script in _SCRIPTS)

    def _packaged(self, name: str, options: ProgramOptions, *, includes: bool) -> Source:
        path = Path(name)
        files = self._files(path)
        try:
            entry = self._entry(path, files, {})
        except _Unrunnable as error:
            return Source(name, options, path.absolute(), file=name, obstacle=str(error))
        if path.is_file() and path.suffix.lower() != ".py3":
            # It may name a header beside it, as the format does not promise and many tools allow.
            own = one_source(name, options)
            neighbours = tuple((each, with_constants(content, self.constants)) for each, content in own.neighbours)
            own = replace(own, neighbours=neighbours)
        else:
            file = path / entry if path.is_dir() else path.with_name(entry)
            own = Source(name, options, file.absolute(), file=str(file))
        return self._assembled(own, files, self._included(own.language) if includes else {})

    def _assembled(self, own: Source, files: Files, included: Files) -> Source:
        """Return the program `own` with all its files and the included ones, which may change its entry point."""
        assert own.file
        place = Path(own.name)
        home = place if place.is_dir() else place.parent
        entry, files = self._entry(place, files, included), files | included

        def from_entry(name: str) -> str:
            return posixpath.relpath(name, posixpath.dirname(entry) or ".")

        others = {name: content for name, content in files.items() if name != entry}
        code = [name for name in others if _family(_language_of(name)) is _family(own.language)]
        return replace(
            own,
            path=(home / entry).absolute(),
            file=str(home / entry),
            content=files[entry],
            neighbours=tuple((dict(own.neighbours) | {from_entry(name): others[name] for name in others}).items()),
            units=tuple(f"./{from_entry(name)}" for name in code if own.language in _COMPILED_TOGETHER),
            data=tuple((dict(own.data) | {name: others[name] for name in others if name not in code}).items()),
        )

    def _entry(self, path: Path, files: Files, included: Files) -> str:
        """Return the file that the program starts in. A driver among the included files wins."""
        hint = self.hints.get(path.resolve(), ProgramHint())
        language = _language(files, hint)
        own, drivers = ([name for name in each if _language_of(name) is language] for each in (files, included))
        stem = str(hint.entrypoint or "").removesuffix("Kt")
        is_a_class = re.compile(rb"\b(?:class|object)\s+%s\b" % re.escape(stem.rpartition(".")[2].encode()))
        ways = (
            [name for name in drivers if _is_named_main(name) and _family(language) is not C],
            [name for name in own if stem in (name, name.rpartition(".")[0].replace("/", "."))],
            own,
            [name for name in own if Path(name).stem == "__main__"],
            [name for name in own if _is_named_main(name)],
            [name for name in own if _HAS_MAIN.search(files[name])],
            [name for name in own if Path(name).stem.lower() == path.name.lower()],
            own[:1] if _family(language) is C or any(map(_is_named_main, self._included(language))) else [],
        )
        if stem and own[1:] and not (ways[0] or ways[1]) and not any(map(is_a_class.search, files.values())):
            raise UsageError(f"{path}: its entrypoint {hint.entrypoint} is none of its files")
        if not (entry := next((each[0] for each in ways if len(each) == 1), None)):
            raise _Unrunnable("it has several files, and none is named as the one to start")
        return entry

    def _included(self, language: Language) -> Files:
        codes = ("default", *(code for code, each in _CODES.items() if each is language and code != "python3numpy"))
        places = folders(self.root, *(f"include/{code}" for code in codes))
        return {name: content for place in places for name, content in self._files(place).items()}

    def _files(self, path: Path) -> Files:
        paths = {path.name: path}
        if path.is_dir():
            paths = {file.relative_to(path).as_posix(): file for file in files_below(path)}
            paths = {name: file for name, file in paths.items() if not re.search(r"(?:^|/)(?:\.|__pycache__)", name)}
        if sum(file.stat().st_size for file in paths.values()) > MAX_NEIGHBOURS:
            raise UsageError(f"{path} is larger than the limit of {MAX_NEIGHBOURS // MB} MB")
        return {
            re.sub(r"\.py3$", ".py", name): with_constants(file.read_bytes(), self.constants)
            for name, file in paths.items()
        }


def _language(files: Files, hint: ProgramHint) -> Language:
    code = str(hint.language or "").lower()
    is_old = any(name.endswith(".py2") or (name.endswith(".py") and _PYTHON_2.match(files[name])) for name in files)
    if code == "python2" or (is_old and not code):
        raise _Unrunnable("it is in Python 2, which is not supported")
    found = set(map(_language_of, files)) - {EXECUTABLE}
    found = found & {_CODES.get(code)} if code else found - {C} if CPP in found else found
    if len(found) != 1:
        raise _Unrunnable("it has files in several languages" if found else UNSUPPORTED)
    return found.pop()


def _language_of(name: str) -> Language:
    return table.language_of(Path(name))


def _family(language: Language) -> Language:
    return C if language is CPP else language


def _is_named_main(name: str) -> bool:
    return Path(name).stem.lower() in ("main", "__main__")


def _as_python(name: str, grammar: bytes) -> bytes:
    """Convert a `checktestdata` grammar to a script that needs no library, and exits as a package's validators do."""
    with tempfile.TemporaryDirectory(prefix="yutcheck-") as folder:
        Path(folder, "a.ctd").write_bytes(grammar.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n"))
        command = sys.executable, "-P", "-m", "checktestdata", "a.ctd", "--convert", "a.py"
        if (done := subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)).returncode:
            raise UsageError(f"the validator {name} cannot be read", excerpt(done.stderr, head=2, tail=4))
        # A grammar takes no flags, and the program would take one for the name of a file.
        return Path(folder, "a.py").read_bytes().replace(b"sys.argv", b"sys.argv[:1]")
