"""What testcase.ac adds to the plain layout, as its `FORMAT.en.md` and its verifier have it."""

import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from yutcheck.base.errors import UsageError
from yutcheck.base.text import listed
from yutcheck.problems.stdio.formats.folder import Folder
from yutcheck.problems.stdio.formats.source_reader import SourceReader
from yutcheck.problems.stdio.inputs import ValidatorFlags
from yutcheck.problems.stdio.tokens import Comparison, Spaces
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.discover.source import Source
from yutcheck.programs.languages import table

_OWN_KEYS = {"externallink", "isspecialjudge", "outputonly", "codes"}
_KNOWN_KEYS = _OWN_KEYS | {"title", "authors", "timelimitms", "memorylimitmb"}
# Each tag's language, and its `-std`. Older compilers know the newest standards by the names of their drafts.
_TAGS = {
    **{f"cpp{year}": (table.CPP, f"gnu++{name}") for year, name in ((14, 14), (17, 17), (20, "2a"), (23, "2b"))},
    **{"c99": (table.C, "gnu99"), "c11": (table.C, "gnu11"), "java": (table.JAVA, None), "golang": (table.GO, None)},
    **{"python3": (table.PYTHON, None), "pypy3": (table.PYTHON, None), "nodejs": (table.JAVASCRIPT, None)},
    **{"kotlin": (table.KOTLIN, None), "rust2021": (table.RUST, None)},
}
# On Baekjoon, a language gets so many times the seconds and so many more, and the same for megabytes.
_BONUSES = {
    **{"Python": (3, 2, 2, 32), "PyPy": (3, 2, 2, 128), "Java": (2, 1, 2, 16), "Kotlin": (2, 1, 2, 16)},
    **{"JavaScript": (3, 2, 2, 0), "Go": (1, 2, 1, 512), "Rust": (1, 0, 1, 16)},
}


@dataclass(frozen=True)
class TaggedReader(SourceReader):
    """Reads programs by their language tags, which `codes` has by real path. `on_baekjoon` adds that site's bonuses."""

    codes: Mapping[Path, str] = field(default_factory=dict)
    on_baekjoon: bool = False

    def solution(self, name: str, options: ProgramOptions) -> Source:
        return self._tagged(super().solution(name, options))

    def part(self, name: str, options: ProgramOptions) -> Source:
        return self._tagged(super().part(name, options))

    def language_limits(self, source: Source, seconds: float, megabytes: int) -> tuple[float, int]:
        name = "PyPy" if source.is_pypy else source.language.name
        times, more, times_mb, more_mb = _BONUSES.get(name if self.on_baekjoon else "", (1, 0, 1, 0))
        return seconds and seconds * times + more, megabytes and megabytes * times_mb + more_mb

    def _tagged(self, source: Source) -> Source:
        if (tag := self.codes.get(Path(source.name).resolve())) is None or source.obstacle:
            return source
        language, standard = _TAGS.get(tag, (None, None))
        if language is not source.language:
            return replace(source, obstacle=f"its language, {tag}, is not supported for such a file")
        # Another interpreter gives the same answers, so a reference still serves without PyPy.
        python = source.options.python or (tag if tag == "pypy3" and shutil.which(tag) else None)
        return replace(source, standard=standard, options=replace(source.options, python=python))


def as_testcase_ac(folder: Folder, metadata: Mapping[str, Any], file: Path | None) -> Folder:
    """Apply testcase.ac's rules to a plain folder that has that site's files or keys. Return any other unchanged."""
    path = Path(folder.path)
    has_its_files = folder.reference in folder.right and (file or (path / "validator.cpp").is_file())
    if not (has_its_files or _OWN_KEYS & metadata.keys()):
        return folder
    if not isinstance(codes := metadata.get("codes") or {}, dict):
        raise UsageError(f"{file}: codes must hold a language for each file's name")
    unknown = sorted(metadata.keys() - _KNOWN_KEYS)
    ignored = [f"{listed(unknown)} in {file and file.name}"] if unknown else []
    if metadata.get("isspecialjudge") and not folder.checkers:
        ignored.append("isSpecialJudge, since there is no checker: an output that differs may yet be right")
    reader = TaggedReader(
        {(path / str(name)).resolve(): str(tag).lower() for name, tag in codes.items()},
        "acmicpc.net" in str(metadata.get("externallink")) or path.resolve().parent.name == "boj",
        unsupported=folder.reader.unsupported,
    )
    return replace(
        folder,
        reader=reader,
        validator_flags=ValidatorFlags(comparison=Comparison(spaces=Spaces.COUNTED)),
        trims_for_checker=True,
        has_no_input=metadata.get("outputonly") is True,
        ignored=tuple(ignored),
    )
