"""Which files are inputs, and which is the answer to each, going by their names.

These pair up, in any letter case and with or without `.txt`:

    a.in  a.out        a.in.2  a.out.2        input1  output1        a_in  a_out        in/a  out/a
"""

import codecs
import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.problems.stdio.inputs import StoredInput
from yutcheck.problems.stdio.sources.listing import SIDECAR_PREFIXES, folded
from yutcheck.programs.languages.table import BY_SUFFIX

_INPUT_WORDS = ("in", "inp", "input", "inputs")
_ANSWER_WORDS = ("out", "output", "outputs", "ans", "answer", "answers", "expected", "expected_output")
_WORD = "|".join((*_INPUT_WORDS, *_ANSWER_WORDS))
# Each has the groups: what comes before the word, the word, and what comes after it.
_EXTENSION = re.compile(rf"(.*\.)({_WORD})(\.[0-9]\w*|)", re.DOTALL)
_INNER_EXTENSION = re.compile(r"(.*\.)(in|out|ans)(\..*)", re.DOTALL)
_SEPARATE_WORD = re.compile(rf"(|\.|.*?[-_ 0-9])({_WORD})([-_. ]?[0-9][-\w]*|)", re.DOTALL)

_DOCUMENTS = (".md", ".yaml", ".yml", ".toml", ".desc", ".hint", ".pdf", ".png")
_NO_TEST_SUFFIXES = {*BY_SUFFIX, ".h", ".hpp", ".pyc", *_DOCUMENTS}
_NO_TEST_NAMES = ("readme", "license", "makefile", "thumbs.db", "desktop.ini")


class Pairing(NamedTuple):
    """The inputs with their answers, and the other files that might have been meant as tests."""

    stored: list[StoredInput]
    left_out: list[Path]


class Name(NamedTuple):
    """What a file's name says. An input and its answer have the same `test`."""

    test: tuple[str, str, str]
    is_input: bool
    sure: bool = True  # If not, as for `sign_in.txt`, the file is an input only if it has an answer.


def by_extension(path: Path) -> Name | None:
    """Parse a name such as `a.in` or `a.out.2`."""
    return _named(_EXTENSION, path, str(path.parent))


def by_any_extension(path: Path) -> Name | None:
    """Parse a name as `by_extension` does, and `a.in.small` too. In a whole folder, that would also take `a.in.bak`."""
    return by_extension(path) or _named(_INNER_EXTENSION, path, str(path.parent))


def by_word(path: Path, folder: str | None = None) -> Name | None:
    """Parse a name such as `input1.txt` or `a_out.txt`."""
    name = _named(_SEPARATE_WORD, path, folder or str(path.parent))
    return name and name._replace(sure=any(map(str.isdigit, path.name)))


def is_scratch(path: Path) -> bool:
    """Whether a file is a bare `input.txt` or `output.txt`, which is more often left from a run by hand than a test."""
    return folded(path.name) in (*_INPUT_WORDS, *_ANSWER_WORDS)


def is_hidden_test(path: Path) -> bool:
    """Whether a hidden file is named as a test, such as `.b.in` or `.input1.txt`."""
    return not path.name.startswith(SIDECAR_PREFIXES) and bool(by_extension(path) or by_word(path))


def in_corpus(root: Path, path: Path) -> Name | None:
    """Parse the name of a file below `root`, in any of the forms that a corpus allows."""
    if path.parent == root:
        return None if is_scratch(path) else by_extension(path) or by_word(path)
    if (word := path.parent.name.lower()) not in (*_INPUT_WORDS, *_ANSWER_WORDS):
        return by_extension(path) or by_word(path)
    # The folder of inputs and the folder of answers count as one.
    both, stem = f"{path.parent.parent}/*", folded(path.name)
    by_folder = None if "." in stem else Name((both, f"{stem}.", ""), word in _INPUT_WORDS, sure=False)
    return _named(_EXTENSION, path, both) or by_word(path, both) or by_folder


def _named(pattern: re.Pattern[str], path: Path, folder: str) -> Name | None:
    match = pattern.fullmatch(folded(path.name))
    return Name((folder, match[1], match[3]), match[2] in _INPUT_WORDS) if match else None


def paired(files: Iterable[Path], name_of: Callable[[Path], Name | None]) -> Pairing:
    """Pair the inputs with their answers, in the order of their names, with `2.in` before `10.in`."""
    tests: dict[tuple[str, str, str], dict[Path, Name]] = defaultdict(dict)
    stored, left_out = [], []
    for path in files:
        if (name := name_of(path)) and os.path.isfile(path):  # noqa: PTH113
            tests[name.test][path] = name
        elif name or may_be_a_test(path):
            left_out.append(path)
    for names in tests.values():
        answers = [path for path, name in names.items() if not name.is_input]
        inputs = [path for path, name in names.items() if name.is_input and (name.sure or answers)]
        found = _with_answers(inputs, answers)
        stored += found
        if len(inputs) != 1:  # A lone input takes all its answers, since they are the same.
            left_out += names.keys() - {*inputs, *(each.answer for each in found)}
    return Pairing(sorted(stored, key=lambda each: _natural(each.path)), sorted(left_out, key=_natural))


def _with_answers(inputs: list[Path], answers: list[Path]) -> list[StoredInput]:
    """Give each input its answer. Of two such as `a.in` and `A.in`, each gets only the answer that is spelt like it."""
    if len(inputs) == 1:
        return [StoredInput(inputs[0], _one_answer(inputs[0], answers))]
    own = {path: [each for each in answers if _spelt_alike(path, each)] for path in inputs}
    lacking = [path for path in inputs if not own[path]]
    if lacking and (spare := set(answers).difference(*own.values())):
        raise UsageError(f"{min(spare)} may be the answer to {' or '.join(map(str, inputs))}; rename one of them")
    return [StoredInput(path, _one_answer(path, own[path])) for path in inputs]


def _spelt_alike(input: Path, answer: Path) -> bool:
    def without_words(path: Path) -> str:
        return re.sub(rf"(?i)(?<![a-z])({_WORD})(?![a-z])", "", path.name)

    return without_words(input) == without_words(answer)


def _one_answer(input: Path, answers: list[Path]) -> Path | None:
    """Return an input's answer, and refuse two that differ. A `.out` beside a `.ans` is often a subject's output."""
    for other in answers[1:]:
        if _tokens(answers[0]) != _tokens(other):
            raise UsageError(f"{input} has two answers that differ, {answers[0]} and {other}; remove the wrong one")
    return max(answers, default=None)


def _tokens(path: Path) -> list[bytes]:
    return path.read_bytes().removeprefix(codecs.BOM_UTF8).split()


def may_be_a_test(path: Path) -> bool:
    """Whether a file is anything but a program or a document."""
    return Path(folded(path.name)).suffix not in _NO_TEST_SUFFIXES and not path.name.lower().startswith(_NO_TEST_NAMES)


def _natural(path: Path) -> str:
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(20), str(path))
