"""Answers that keep their form and are probably wrong, to see whether a checker or an interactor rejects any."""

import re
import weakref
from collections.abc import Iterator

from yutcheck.engine.subjects.program import OpenProgram

_TOKEN, _DIGITS = re.compile(rb"\S+"), re.compile(rb"[0-9]+")
_OPPOSITES = {b"YES": b"NO", b"Yes": b"No", b"yes": b"no", b"True": b"False", b"true": b"false"}
_OPPOSITES |= {no: yes for yes, no in _OPPOSITES.items()}
# An answer may have millions of tokens.
_MANY = 1000
# A spoilt answer may well be right on a few inputs. And it may send a checker round a cycle.
MOST_SPOILT_INPUTS, _SPOILT_SECONDS = 50, 2

# The judges that this worker has seen reject a spoilt answer, and on how many inputs it has tried each.
_seen_judging: "weakref.WeakSet[OpenProgram]" = weakref.WeakSet()
_tried_on: "weakref.WeakKeyDictionary[OpenProgram, int]" = weakref.WeakKeyDictionary()


def has_rejected(judge: OpenProgram, rejections: Iterator[bool]) -> bool:
    """Whether it did on this input or an earlier one. `rejections` runs it, and is read only while that is of use."""
    tried = _tried_on.get(judge, 0)
    if judge not in _seen_judging and tried < MOST_SPOILT_INPUTS:
        _tried_on[judge] = tried + 1
        with judge.runner.time_limited(_SPOILT_SECONDS):
            if any(rejections):
                _seen_judging.add(judge)
    return judge in _seen_judging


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
