"""Probes of a checker or an interactor: spoilt answers, which keep their form and are probably wrong."""

import re
from collections.abc import Iterator

from yutcheck.engine.subjects.program import OpenProgram
from yutcheck.programs.execute.records import UNREADABLE, Run

# A token of signs alone, such as the `?` of a query, is part of the form.
_TOKEN, _DIGITS = re.compile(rb"\S*\w\S*"), re.compile(rb"[0-9]+")
_OPPOSITES = {b"YES": b"NO", b"Yes": b"No", b"yes": b"no", b"True": b"False", b"true": b"false"}
_OPPOSITES |= {no: yes for yes, no in _OPPOSITES.items()}
_NUMBERS = re.compile(rb"[-+.]*[0-9][-+.0-9e]*")
# How a judge fails on purpose, unlike one that indexes past an array.
_DELIBERATE = re.compile(
    rb"Assertion .* failed|^ .*\braise |not in list|'std::(?:runtime|logic)_error'|(?:Runtime|IllegalState)Exception",
    re.M,
)
# An answer may have millions of tokens.
_MANY = 1000
# A spoilt answer may well be right on a few inputs. And it may send a checker round a cycle.
MOST_PROBED_INPUTS, _PROBE_SECONDS = 200, 2


def any_probe_succeeds(
    judge: OpenProgram, question: str, probes: Iterator[bool], most: int = MOST_PROBED_INPUTS
) -> bool:
    """Whether a probe of this `question` has ever succeeded in this worker. Only the first `most` inputs are probed."""
    tried, is_shown = judge.memo.get(question, (0, False))
    if not is_shown and tried < most:
        with judge.runner.time_limited(_PROBE_SECONDS):
            is_shown = any(probes)
        judge.memo[question] = tried + 1, is_shown
    return bool(is_shown)


def fails_on_purpose(run: Run) -> bool:
    """Whether a judge crashed so as to refuse a text that it could read. That passes no wrong program either."""
    is_crash = run.failure() is not None and not run.breach
    return is_crash and _DELIBERATE.search(run.stderr) is not None and not UNREADABLE.search(run.stderr)


def wording(message: bytes) -> bytes:
    """Return a judge's message without its numbers. A lone 0 or 1 is kept, since it may be the verdict."""
    return message.strip() if message.strip() in (b"0", b"1") else _NUMBERS.sub(b"#", message)


def with_other_endings(text: bytes) -> list[bytes]:
    """Return the text with its last token changed: a whole number to each of its neighbours."""
    if not text.strip():
        return []
    before, last, after = text.rpartition(text.rsplit(None, 1)[-1])
    is_whole = re.fullmatch(rb"-?[0-9]{1,30}", last)
    endings = [b"%d" % (int(last) + step) for step in (1, -1)] if is_whole else [_another(last)]
    return [before + each + after for each in endings]


def spoilt(answer: bytes) -> Iterator[bytes]:
    """Yield the answer with another last token, another first token, other tokens throughout, and every number 0."""
    if not answer.strip():
        return
    texts = (
        *with_other_endings(answer),
        *(_TOKEN.sub(lambda token: _another(token[0]), answer, count) for count in (1, _MANY)),
        _DIGITS.sub(b"0", answer, _MANY),
    )
    yield from (text for text in dict.fromkeys(texts) if text != answer)


def _another(token: bytes) -> bytes:
    """Return a different token. A number stays a number, and a word gets another first letter, its own if it can."""
    if token in _OPPOSITES:
        return _OPPOSITES[token]
    if digit := re.search(rb"[0-9]", token):
        return token[: digit.start()] + b"%d" % (int(digit[0]) % 9 + 1) + token[digit.end() :]
    word = token.decode(errors="replace")
    return (next(letter for letter in word + "ab" if letter != word[0]) + word[1:]).encode()
