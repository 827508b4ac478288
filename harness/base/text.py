"""Making other people's text safe and short enough to show."""

import unicodedata

_MAX_WIDTH = 200


def printable(text: str) -> str:
    """One line, with controls, direction marks and undecodable bytes spelt out as escapes."""
    return "".join(map(_visible, text))


def _visible(char: str) -> str:
    if "\udc80" <= char <= "\udcff":
        return f"\\x{ord(char) - 0xDC00:02x}"
    if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") or char in "\ufffe\uffff":
        return ascii(char)[1:-1]
    return char


def excerpt(output: bytes, head: int = 0, tail: int = 0) -> str:
    """The first `head` and last `tail` lines of a program's output, each of them printable."""
    lines = output.rstrip().splitlines()
    if len(lines) > head + tail:
        lines[head : len(lines) - tail] = [b"... (%d more lines)" % (len(lines) - head - tail)]
    texts = (line.decode(errors="backslashreplace") for line in lines)
    return "\n".join(printable(shorten(text.expandtabs(4))) for text in texts)


def shorten(text: str, width: int = _MAX_WIDTH) -> str:
    """At most `width` characters, and a mark where more were cut."""
    return text if len(text) <= width else text[:width] + "..."


def counted(count: int, noun: str) -> str:
    """Such as "1 input" or "1,200 inputs"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    """A time in the largest unit that suits it."""
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60), ("s", 1)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {unit}"
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1}f} ms"
