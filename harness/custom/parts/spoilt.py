"""Answers that keep their form and are probably wrong, to see whether a checker rejects any."""

import re
from collections.abc import Iterator

_TOKEN, _DIGITS = re.compile(rb"\S+"), re.compile(rb"[0-9]+")
_OPPOSITES = {b"YES": b"NO", b"Yes": b"No", b"yes": b"no", b"True": b"False", b"true": b"false"}
_OPPOSITES |= {no: yes for yes, no in _OPPOSITES.items()}
# An answer may have millions of tokens.
_MANY = 1000


def spoilt(answer: bytes) -> Iterator[bytes]:
    """With another last token, another first token, other tokens throughout, and every number 0."""
    if not answer.strip():
        return
    last = answer.rsplit(None, 1)[-1]
    before, _, after = answer.rpartition(last)
    texts = (
        before + _another(last) + after,
        *(_TOKEN.sub(lambda token: _another(token[0]), answer, count) for count in (1, _MANY)),
        _DIGITS.sub(b"0", answer, _MANY),
    )
    yield from (text for text in dict.fromkeys(texts) if text != answer)


def _another(token: bytes) -> bytes:
    """A number stays a number. A word gets another first letter, one of its own if it can."""
    if token in _OPPOSITES:
        return _OPPOSITES[token]
    if digit := re.search(rb"[0-9]", token):
        return token[: digit.start()] + b"%d" % (int(digit[0]) % 9 + 1) + token[digit.end() :]
    word = token.decode(errors="replace")
    return (next(letter for letter in word + "ab" if letter != word[0]) + word[1:]).encode()
