"""A scratch copy of a source among its neighbours, and the way back from the copies' names to the user's."""

import re
import tempfile
from pathlib import Path

from yutcheck.programs.discover.data_files import is_readable, quoted_paths
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import ProgramFiles
from yutcheck.programs.languages.encoding import compilable, unreadable
from yutcheck.programs.languages.table import CPP, JAVA, KOTLIN, RUST

# File systems allow 255 bytes in a name.
_LONGEST_STEM = 240
_READING = re.compile(r"input|stdin|scan|cin\b|read|open|getc|System\.in", re.IGNORECASE)
_DEVICES = ("/dev/", "/proc/", "/sys/")


class Workspace:
    """A build's scratch folder. `home` mirrors the source's folder and holds its copy `name`. `out` gets the build."""

    def __init__(self, source: Source, scratch: str) -> None:
        assert source.path and source.file
        language, encoding = source.language, source.options.encoding
        content = compilable(source.content, language, encoding)
        if content is None:
            raise unreadable(source.file, source.content, encoding)
        self.source = source
        self.scratch = scratch
        self.folder = Path(tempfile.mkdtemp(prefix="build-", dir=scratch)).resolve()
        # `../common/debug.h` needs a folder above the source's.
        depth = max((Path(name).parts.count("..") for name, _ in (*source.neighbours, *source.data)), default=0)
        above = ("_",) * depth + source.path.parent.resolve().parts[1:]
        self.home = self.folder.joinpath(*above[len(above) - depth :])
        self.out = self.folder / "yutcheck_out"
        self.out.mkdir()
        stem = language.stem(content)
        self.stem = stem if len(stem.encode()) <= _LONGEST_STEM else "Main"
        self.name = self.stem + (".cpp" if language is CPP else source.path.suffix.lower())
        self.files = {name: compilable(saved, language, encoding) or saved for name, saved in source.neighbours}
        self.files[self.name] = content
        self.shown = {name: source.shown(name) for name in self.files} | {self.name: source.file}
        self.home.mkdir(parents=True, exist_ok=True)
        for name, copied in self.files.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_bytes(copied)

    @property
    def neighbours(self) -> list[str]:
        """The other copies, by their paths from `home`."""
        return [name for name in self.files if name != self.name]

    def run_files(self, *, with_code: bool) -> ProgramFiles:
        """Add the data files to the copy, and return what each run finds in its folder."""
        source = self.source
        assert source.path
        for name, content in source.data:
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_bytes(content)
        absolute = (name for text in source.texts().values() for name in quoted_paths(text) if name.startswith("/"))
        return ProgramFiles(
            str(self.home),
            tuple(self.files) if with_code else (),
            tuple(name for name, _ in source.data),
            str(self.home.relative_to(self.folder)),
            tuple(map(str, source.data_folders)),
            (source.path.stem, self.stem),
            next((name for name in absolute if not name.startswith(_DEVICES) and is_readable(Path(name))), ""),
            takes_text=not source.options.is_typed,
            reads=any(map(_READING.search, source.texts().values())),
        )

    def renames(self) -> tuple[tuple[str, str], ...]:
        """Return each name that the running program may print for a copy, with the user's name for that file."""
        language = self.source.language
        if language in (JAVA, KOTLIN):
            return tuple((f"({Path(name).name}:", f"({shown}:") for name, shown in self.shown.items())
        paths = {(self.home / name).resolve(): shown for name, shown in self.shown.items()}
        pairs = [(text, shown) for path, shown in paths.items() for text in (path.as_uri(), str(path))]
        if language is RUST:
            pairs += [(f" {name}:", f" {self.shown[name]}:") for name in self.neighbours]
        return (*pairs, (self.name, self.shown[self.name]))

    def renamed(self, output: str) -> str:
        """The output of a compiler or sanitizer under the user's names. A cached build names an earlier folder."""
        within = re.escape(f"{self.home}/".removeprefix(str(self.folder)))
        names = "|".join(map(re.escape, self.files))
        pattern = rf"""(?<![^\s"'(`])(?:\S*/build-\w+{within})?(?:\./)?({names})(?=[:"`])"""
        return re.sub(pattern, lambda match: self.shown[match[1]], output)
