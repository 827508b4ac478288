"""Guessing from an interactor's source which of its two optional files it is to be called with."""

import re
from functools import lru_cache
from typing import NamedTuple

from yutcheck.programs.discover.source import Source
from yutcheck.programs.languages.table import Language

_OUTPUT_PLACE, _ANSWER_PLACE = 1, 2
_COMMENT_LINE = re.compile(r"(?:^[ \t]*|[;{}] *)//.*|(?:^|\s)# .*", re.MULTILINE)
_COMMENT_BLOCK = re.compile(r'^[ \t]*/\*.*?\*/|""".*?"""', re.MULTILINE | re.DOTALL)
_READS_ANS = re.compile(r"\bans\.(?:read|seek|eof)")
_PASSES_A_STREAM = re.compile(r"\bInStream\s*&.*[(,]\s*ans\s*[,)]", re.DOTALL)
_UNPACKS_THREE = re.compile(r"(?:, *\w+){3} *=.*\bargv\b(?!\[)|(?:, *\w+){2} *=.*\bargv\[1:")
# A file whose name is spelt out is a log.
_WRITES = re.compile(r"\btout\b|\bopen\((?![\"']).*[\"']w")


class SourceHints(NamedTuple):
    """What an interactor's source suggests: that it reads the stored answer, writes its output file, uses testlib."""

    wants_an_answer: bool
    writes_output: bool
    uses_testlib: bool


@lru_cache(maxsize=4)
def hints_of(source: Source) -> SourceHints:
    """Return a source's hints. They are cached, since each game asks and a source with testlib pasted in is long."""
    return hints_in(source.text, source.language)


def hints_in(text: str, language: Language) -> SourceHints:
    """Read the hints from a source's text, leaving out its comments."""
    code, (array, first) = _COMMENT_BLOCK.sub("", _COMMENT_LINE.sub("", text)), language.arguments
    names_output, names_answer = (f"{array}[{first + place}]" in code for place in (_OUTPUT_PLACE, _ANSWER_PLACE))
    return SourceHints(
        names_answer or any(each.search(code) for each in (_READS_ANS, _PASSES_A_STREAM, _UNPACKS_THREE)),
        names_output or bool(_WRITES.search(code)),
        "registerInteraction" in code,
    )
