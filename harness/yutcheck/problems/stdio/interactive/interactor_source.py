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


class Signs(NamedTuple):
    """Whether it seems to read the stored answer, to write its output file, and to be built on testlib."""

    wants_an_answer: bool
    writes_output: bool
    uses_testlib: bool


@lru_cache(maxsize=4)
def signs_of(source: Source) -> Signs:
    """Each game asks, and a source with testlib pasted in is long."""
    return signs_in(source.text, source.language)


def signs_in(text: str, language: Language) -> Signs:
    """Read the signs from a source, leaving out its comments."""
    code, (array, first) = _COMMENT_BLOCK.sub("", _COMMENT_LINE.sub("", text)), language.arguments
    names_output, names_answer = (f"{array}[{first + place}]" in code for place in (_OUTPUT_PLACE, _ANSWER_PLACE))
    return Signs(
        names_answer or any(each.search(code) for each in (_READS_ANS, _PASSES_A_STREAM, _UNPACKS_THREE)),
        names_output or bool(_WRITES.search(code)),
        "registerInteraction" in code,
    )
