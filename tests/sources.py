"""Right programs in each language, and a way to give them a trait or a fault."""

from tests.support import EXAMPLES, ROOT


def edited(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


CPP = (EXAMPLES / "right.cpp").read_text()
LANES_C = (EXAMPLES / "lanes_tail.c").read_text()
SHARED = "shared = points == 25 || points == 35 || points == 40;"
MEETS = "shared ? lanes[lane[p]][at[p]] == points"
C = edited(
    LANES_C,
    SHARED,
    "left = length[l] - i, shared = left <= (l ? 4 : 1);",
    MEETS,
    "shared ? length[lane[p]] - at[p] == left && (lane[p] || left == 1)",
)
PYTHON = edited((EXAMPLES / "stuck_on_40.py").read_text(), "cell >= LAST", "cell == FINISH")
JAVA, JAVASCRIPT, RUST = ((ROOT / "tests/fixtures" / name).read_text() for name in ("Main.java", "main.js", "main.rs"))
