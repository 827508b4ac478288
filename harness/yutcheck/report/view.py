"""The hooks by which a kind of problem shows a counterexample as text."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from rich.cells import cell_len

from yutcheck.base.text import counted, spelt_out
from yutcheck.report.dialogue import dialogue_lines
from yutcheck.report.model import Finding, Row, Size
from yutcheck.report.outputs import ShownOutput, shown_outputs
from yutcheck.report.passage import SPACES, Highlight, PassageSize, line_highlight, passage

# The characters of an input that fit beside a name and a message in one line of a terminal.
_BRIEF = 40
_PASSAGE_SIZE = PassageSize(lines=12, width=160)
# A highlight beyond this column is hard to find, so it gets a caret.
_FAR = 20


class View:
    """Shows a finding as text. This base class shows the input and outputs. Renderers make each line printable."""

    def brief(self, row: Row, found: Finding) -> str:
        """The input in a few words, for a headline."""
        if found.large:
            phrases = found.large.description
            shown = [each for each, end in zip(phrases, accumulate(map(len, phrases)), strict=True) if end <= _BRIEF]
            return "; ".join(shown or phrases[:1]) or "a large input"
        if len(found.input) <= _BRIEF and (text := found.input.strip(SPACES)):
            return spelt_out(text.replace("\r\n", "\n").replace("\n", " / "))
        return f"an input of {counted(found.size.tokens, 'token')}" if found.size else "an input"

    def causes(self, row: Row) -> Iterator[str]:
        """Yield lines on the known or guessed cause of the failure."""
        yield from ()

    def evidence(self, row: Row, found: Finding) -> Iterator[str]:
        """Yield the lines that show the failure: by default its input and outputs."""
        if large := found.large:
            yield f"{_input_title(found)}:"
            yield f"  {'; '.join(large.description)}"
            yield f"  Saved as {large.file}"
            if large.command:
                yield f"  Make it again: {large.command}"
        else:
            yield from block(_input_title(found), found.input, line_highlight(found.input, found.failing_line))
        if found.dialogue:
            yield from dialogue_lines(found.dialogue)
        yield from self.outputs(row, found)

    def outputs(self, row: Row, found: Finding) -> Iterator[str]:
        """Yield the lines of each output, under its title."""
        for output in shown_outputs(row, found):
            yield from block(_output_title(output), output.text, output.highlight)


# By `ProblemFacts.kind`. A kind that is not in it gets the plain view.
Views = Mapping[str, View]


def view_of(row: Row, views: Views) -> View:
    """The view for this row."""
    return views.get(row.facts.kind) or View()


def _input_title(found: Finding) -> str:
    """The input's title, such as "Input (3 tokens, shrunk from 47 tokens; first found in gen.py with seed 12)"."""
    facts = []
    if found.size and found.shrunk_from and found.size != found.shrunk_from:
        facts.append(f"{_size(found.size, found.shrunk_from)}, shrunk from {_size(found.shrunk_from, found.size)}")
    elif found.size:
        facts.append(counted(found.size.bytes, "byte") if found.large else counted(found.size.tokens, "token"))
    if found.input_from and not (found.large and found.large.command):
        facts.append(f"{'first found in' if found.shrunk_from else 'from'} {found.input_from}")
    return f"Input ({'; '.join(facts)})" if facts else "Input"


def _output_title(output: ShownOutput) -> str:
    if output.role == "peer":
        return f"Output of {output.source} ({output.contrast})" if output.contrast else f"Output of {output.source}"
    return f"Expected (from {output.source})" if output.role == "expected" else "Got"


def _size(size: Size, other: Size) -> str:
    """Format a size in tokens, or in bytes if `other` has as many tokens."""
    return counted(size.bytes, "byte") if other.tokens == size.tokens else counted(size.tokens, "token")


def block(title: str, text: str, highlight: Highlight | None = None) -> Iterator[str]:
    """Yield a title and a few lines of the text, with a caret under the highlight if it is far along its line."""
    shown = passage(text, highlight, _PASSAGE_SIZE)
    yield f"{title}:" if shown.lines else f"{title}: nothing"
    if shown.skipped:
        yield f"  ... ({counted(shown.skipped, 'line')})"
    for line in shown.lines:
        before = spelt_out((f"...{line.before}" if line.cut_before else line.before).expandtabs(4))
        marked = spelt_out(line.marked or "", highlight.look_alikes if highlight else ())
        yield f"| {before}{marked}{spelt_out(line.after.expandtabs(4))}".rstrip() + ("..." if line.cut_after else "")
        if line.marked is not None and len(before) > _FAR:
            yield " " * cell_len(f"| {before}") + "^"
    if shown.more:
        yield f"  ... ({counted(shown.more, 'more line')})"
