"""The plain layout of a problem folder, which is also testcase.ac's. A file's name says which part it is."""

import os
import re
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.problems.stdio.formats.folder import Folder
from yutcheck.problems.stdio.formats.metadata import number, read_yaml, yaml_file
from yutcheck.problems.stdio.formats.source_reader import SourceReader
from yutcheck.problems.stdio.formats.testcase_ac import as_testcase_ac
from yutcheck.problems.stdio.sources import corpus, pairing
from yutcheck.problems.stdio.sources.listing import files_below, folded
from yutcheck.programs.languages.table import BY_SUFFIX

# In the order of trust: whoever writes a brute force means it to be the reference.
_REFERENCES = ("reference", "brute", "correct")
# Beside the folder's own files, inputs are looked for in these.
_DATA_FOLDERS = ("data", "sample", "samples", "test", "tests", "testcase", "testcases", "testdata")
_NO_PROGRAM = ("", ".out", ".ans", ".h", ".hpp", ".txt", ".md")
_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".7z", ".rar")
_TEST_LIKE = re.compile(r"[0-9]|sample|test|case|example")


def read_plain(folder: Path) -> Folder:
    """Read a folder in the plain layout."""
    entries = sorted(path for path in folder.iterdir() if not path.name.startswith(".") or pairing.is_hidden_test(path))
    files = [path for path in entries if not path.is_dir()]
    sources = {path.stem for path in files if path.suffix.lower() in BY_SUFFIX}
    programs = [path for path in files if _is_program(path, sources)]
    rest = sorted({*files} - {*programs})
    others = [path for path in rest if _may_be_a_program(path) and path.name.partition(".")[0] not in sources]

    def named(*prefixes: str, among: list[Path] = programs) -> tuple[str, ...]:
        return tuple(str(path) for prefix in prefixes for path in among if path.name.lower().startswith(prefix))

    # Polygon's name is only a fallback, since `check.py` may as well be somebody's test script.
    checkers = named("checker") or named("check.")
    for role in ("checker", "interactor"):
        for stray in named(role, among=others):
            if stray.lower().endswith(".txt"):
                raise UsageError(f"the {role} {stray} is named as a text file; take .txt off its name")
            raise UsageError(f"the {role} {stray} is in no supported language; build it, and name it with --{role}")
    # These are what a fixed generator should print, and a compiler's default output.
    known_outputs = {Path(f"{name}.out") for name in named("singlegen")}
    known_outputs |= {folder / "a.out"} if os.access(folder / "a.out", os.X_OK) else set()
    tests = _tests(rest, [path for path in entries if path.is_dir()])
    file = yaml_file(folder, "metadata")
    metadata = read_yaml(file) if file else {}
    milliseconds, megabytes = (number(metadata, key, str(file)) for key in ("timeLimitMs", "memoryLimitMb"))
    solutions = sorted([*programs, *others])
    found = Folder(
        str(folder),
        next(iter(named(*_REFERENCES)), None),
        named("gen"),
        named("singlegen"),
        named("validator"),
        checkers,
        tuple(tests.stored),
        named("correct", among=solutions),
        named("rejected", "wrong", among=solutions),
        interactors=named("interactor"),
        reader=SourceReader(unsupported=frozenset(path.resolve() for path in others)),
        stated_seconds=milliseconds and milliseconds / 1000,
        stated_megabytes=megabytes,
        unusable=named("reference", "brute", "gen", "singlegen", "validator", among=others),
        lacks_a_validator=bool(named("validator", among=others)),
        left_out=tuple(path for path in tests.left_out if path not in known_outputs),
    )
    return as_testcase_ac(found, metadata, file)


def _is_program(path: Path, sources: set[str]) -> bool:
    """Whether a file is a source or an executable. An executable named like a source is only that source's build."""
    is_executable = not path.suffix and os.access(path, os.X_OK) and path.name not in sources
    return path.is_file() and (path.suffix.lower() in BY_SUFFIX or is_executable)


def _may_be_a_program(path: Path) -> bool:
    """Whether a file may be a program in an unsupported language, or one that Notepad saved as `checker.py.txt`."""
    return Path(folded(path.name)).suffix in BY_SUFFIX or (path.suffix.lower() not in _NO_PROGRAM and not _name(path))


def _tests(files: list[Path], folders: list[Path]) -> pairing.Pairing:
    """Return the folder's tests. Most files here are no tests, so only those that look like one count as left out."""
    stored, unread = pairing.paired(files, _name)
    left_out = [path for path in unread if _looks_like_a_test(path)]
    for folder in folders:
        if folder.name.lower() in _DATA_FOLDERS:
            found = corpus.scan(folder)
            stored += found.stored
            left_out += found.left_out
        elif os.access(folder, os.R_OK) and any(pairing.in_corpus(folder.parent, p) for p in files_below(folder)):
            left_out.append(folder)
    return pairing.Pairing(stored, left_out)


def _name(path: Path) -> pairing.Name | None:
    """Parse a test's file name as in a corpus, except that any other `testcase*` is an input."""
    if name := pairing.by_any_extension(path):
        return name
    stem, name = folded(path.name), pairing.by_word(path)
    if stem.startswith("testcase") and path.suffix.lower() not in _ARCHIVES:
        test = name or pairing.Name((str(path.parent), f"{stem}.", ""), is_input=True)
        return test._replace(sure=True)
    return None if pairing.is_scratch(path) else name


def _looks_like_a_test(path: Path) -> bool:
    stem = folded(path.name)
    return bool(_name(path) or pairing.is_scratch(path) or stem.endswith(_ARCHIVES) or _TEST_LIKE.match(stem))
