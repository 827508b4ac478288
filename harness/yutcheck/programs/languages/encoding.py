"""Decoding source files that were not saved as UTF-8."""

import codecs
import re

from yutcheck.base.errors import CompileError
from yutcheck.programs.languages.table import PYTHON, Language

_CODING_LINE = re.compile(r"\A((?:.*\n)?)[ \t]*#.*coding[:=].*")
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def compilable(content: bytes, language: Language, encoding: str | None) -> bytes | None:
    """Return the bytes to give the compiler, or `None` if it could not read them.

    One folder holds files from several editors, so `encoding` spares those that are fine as they are.
    """
    content = content.removeprefix(codecs.BOM_UTF8)
    wide = _is_wide(content)
    try:
        if not wide:
            (language.decode or bytes.decode)(content)
            return content
    except (UnicodeError, SyntaxError, LookupError):
        pass
    # Nearly any bytes decode as UTF-16, to nonsense.
    if encoding and wide == (b"\0" in "a".encode(encoding)):
        try:
            text = content.decode(encoding).removeprefix("\ufeff")
            return (_CODING_LINE.sub(r"\1#", text) if language is PYTHON else text).encode()
        except UnicodeError:
            pass
    return None if wide or language.decode else content


def text_of(content: bytes, language: Language, encoding: str | None) -> str:
    """Decode a source file leniently, well enough to search it for names."""
    return (compilable(content, language, encoding) or content).decode(errors="surrogateescape")


def unreadable(file: str, content: bytes, encoding: str | None) -> CompileError:
    """The error for a file that `compilable` refuses."""
    state = f"neither UTF-8 nor {encoding}" if encoding else "not UTF-8"
    if _is_wide(content):
        return CompileError(f"{file} is {state}; if Visual Studio or Notepad saved it, add --encoding utf-16")
    if encoding:
        return CompileError(f"{file} is {state}; give its encoding with --encoding")
    return CompileError(f"{file} is {state}; if it was saved on Korean Windows, add --encoding cp949")


def _is_wide(content: bytes) -> bool:
    return content.startswith(_WIDE_MARKS) or b"\0" in content[:2]
