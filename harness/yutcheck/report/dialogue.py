"""A game's dialogue in the terminal."""

from collections.abc import Iterator

from yutcheck.base.text import counted, spelt_out
from yutcheck.report.model import Dialogue, Said

# How many lines are shown from the start and from the end of a long dialogue.
_START, _END = 10, 20


def dialogue_lines(dialogue: Dialogue) -> Iterator[str]:
    """Yield the lines of a dialogue, each with an arrow for its speaker, and then the interactor's reason."""
    lines = [*dialogue.start, *dialogue.end]
    is_cut = bool(dialogue.end) or len(lines) > _START + _END
    key = f"> {dialogue.subject} says, < {dialogue.interactor} says"
    title = f"Dialogue ({counted(dialogue.turns, 'turn')}; {key}):"
    yield title if lines else f"{title} nothing was said"
    width = len(f"{dialogue.turns:,}")

    def shown(said: Said) -> str:
        turn, arrow = (f"{said.turn:,}", ">") if said.by == "subject" else ("", "<")
        return f"  {turn:>{width}} {arrow} {spelt_out(said.text.expandtabs(4))}"

    yield from map(shown, dialogue.start[:_START] if is_cut else lines)
    if is_cut:
        yield "  ..."
        yield from map(shown, (dialogue.end or lines)[-_END:])
    if dialogue.reason:
        yield f"The reason of {dialogue.interactor}:"
        yield from (f"| {line}" for line in dialogue.reason.splitlines())
