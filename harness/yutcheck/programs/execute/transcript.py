"""In the launcher: the start and the end of what two programs say to each other, in bounded memory."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from yutcheck.programs.execute.records import MB, GameLine

# Of each end. A program may write a line piece by piece.
_LINES, _PIECES = 40, 256
_LINE_BYTES = 300
_SPEECH_BYTES = MB

# Whether the player said it, the bytes, and how many lines the player had ended before.
_Piece = tuple[bool, bytes, int]


class Transcript:
    """The first and the last lines of a game's dialogue. A *turn* is one line from the player."""

    def __init__(self) -> None:
        self._start: list[_Piece] = []
        self._end = deque[_Piece](maxlen=_PIECES)
        self._pieces, self._ended, self._last = 0, 0, b"\n"
        self._speech = bytearray()

    @property
    def turns(self) -> int:
        return self._ended + (not self._last.endswith(b"\n"))

    @property
    def speech(self) -> bytes | None:
        """All that the player said, unless that is too much to keep."""
        return bytes(self._speech) if len(self._speech) <= _SPEECH_BYTES else None

    def add(self, by_player: bool, data: bytes) -> None:
        (self._start if self._pieces < _PIECES else self._end).append((by_player, data, self._ended))
        self._pieces += 1
        if by_player:
            self._ended, self._last = self._ended + data.count(b"\n"), data
            if len(self._speech) <= _SPEECH_BYTES:
                self._speech += data

    def lines(self) -> tuple[tuple[GameLine, ...], tuple[GameLine, ...]]:
        """Return the first lines, and the last lines if any between were left out."""
        is_whole = self._pieces <= 2 * _PIECES
        lines = _lines([*self._start, *self._end] if is_whole else self._start)
        start = tuple(islice(lines, _LINES))
        rest = deque(lines if is_whole else _lines(self._end), _LINES + 1)
        return ((*start, *rest), ()) if is_whole and len(rest) <= _LINES else (start, tuple(rest)[1:])


def _lines(pieces: Iterable[_Piece]) -> Iterator[GameLine]:
    for by_player, group in groupby(pieces, lambda piece: piece[0]):
        together = list(group)
        text, before = b"".join(data for _, data, _ in together), together[0][2]
        lines = text.removesuffix(b"\n").split(b"\n", _LINES)
        if len(lines) > _LINES:  # Only its ends can be among those that are kept.
            rest = lines.pop()
            last = rest.rsplit(b"\n", _LINES + 1)[-_LINES - 1 :]
            total = _LINES + rest.count(b"\n") + 1
            places = [*range(_LINES), *range(total - len(last), total)]
            lines += last
        else:
            places = list(range(len(lines)))
        for place, line in zip(places, lines, strict=True):
            shown = line[:_LINE_BYTES] + b"..." if len(line) > _LINE_BYTES else line
            yield GameLine(by_player, shown, before + place + 1 if by_player else before)
