"""The command that repeats a finding. It carries the input itself, since a generator may not repeat."""

import os
import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.base.text import spelt_out
from yutcheck.base.verdict import Verdict
from yutcheck.engine.search.history import Failure
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import Input, StoredInput
from yutcheck.problems.stdio.sources.corpus import name_for

# A longer input is repeated from a file.
_INLINE_BYTES = 1000


def repeat_command(
    failure: Failure[Input, OutputComparison], options: Sequence[str] | None, file: str | None, *, by_agreement: bool
) -> str:
    """Return the command that repeats a failure, or "" if it would have to name a callable. `file` holds the input."""
    command, subjects, answer = "check", [failure.subject], failure.ruling.details.answer
    if by_agreement and not (answer and answer.stored):
        command, subjects = "crosscheck", list(failure.rulings)
    elif failure.ruling.verdict is Verdict.DIFF:
        subjects = [other for other, ruling in failure.rulings.items() if ruling.verdict is Verdict.DIFF]
    if options is None or not all(each.traits.words for each in subjects):
        return ""
    names = (word for each in subjects for word in each.traits.words)
    input = ["--input", file] if file else ["--input-text", escaped(failure.case.text)]
    sanitize = ["--sanitize"] if failure.ruling.report else []
    return shlex.join(["yutcheck", command, *names, *options, *sanitize, *input])


def file_with(failure: Failure[Input, OutputComparison]) -> str | None:
    """Return the file that a failing input came from, or a new one, or None if a command line can hold the input."""
    text, answer = failure.case.text, failure.ruling.details.answer
    if isinstance(failure.input, StoredInput):
        return str(failure.input.path)
    if len(text) <= _INLINE_BYTES and not (answer and answer.stored):
        return None
    path = Path(tempfile.mkdtemp(prefix="yutcheck-input-"), name_for(text))
    path.write_bytes(text)
    if answer and answer.stored:
        path.with_suffix(".out").write_bytes(answer.text)
    return str(path)


def escaped(text: bytes) -> str:
    """Return an input as one line for `--input-text`. Only backslashes and unprintable characters are escaped."""

    def spelt(char: str) -> str:
        if char != "\\" and spelt_out(char) == char:
            return char
        return char.encode(errors="surrogateescape").decode("latin-1").encode("unicode_escape").decode()

    return "".join(map(spelt, text.decode(errors="surrogateescape")))


def unescaped(text: str) -> bytes:
    """The input that `--input-text` gives, in which `\\n` ends a line."""
    try:
        return os.fsencode(text).decode("unicode_escape").encode("latin-1")
    except UnicodeError:
        raise UsageError(r"--input-text takes the escapes \n, \t, \xNN and \\, and no others") from None
