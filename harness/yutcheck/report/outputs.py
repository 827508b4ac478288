"""The choice of outputs that a finding shows, and their names. The terminal and the page share it."""

from dataclasses import dataclass
from typing import Literal

from yutcheck.base.text import listed, told_apart
from yutcheck.base.verdict import Verdict
from yutcheck.report.model import Agreement, Finding, Row
from yutcheck.report.passage import Highlight, highlights


@dataclass(frozen=True)
class ShownOutput:
    """An output and its source. A "peer" is neither expected nor wrong; `contrast` says how it differs."""

    role: Literal["expected", "got", "peer"]
    source: str
    text: str
    highlight: Highlight | None
    contrast: str = ""


def shown_outputs(row: Row, found: Finding) -> list[ShownOutput]:
    """The outputs to show: one for each group of programs that agree, or else the expected one and the subject's."""
    output_failed = row.verdict in (Verdict.WA, Verdict.DIFF)
    if found.dialogue and not (found.got_text and output_failed and not found.dialogue.reason):
        return []  # What the interactor left matters only if that was rejected.
    if found.agreements:
        return [_of_group(group, found.agreements[0]) for group in found.agreements]
    theirs, ours = highlights(found.expected_text, found.got_text, found.difference)
    differ = row.verdict is Verdict.DIFF
    outputs = []
    if found.expected_from:
        outputs.append(ShownOutput("peer" if differ else "expected", found.expected_from, found.expected_text, theirs))
    # An empty or huge output is shown only if it is itself the failure.
    if output_failed or (found.got_text and not found.large) or (row.verdict is Verdict.UNKNOWN and ours):
        outputs.append(ShownOutput("peer" if differ else "got", row.name, found.got_text, ours))
    return outputs


def _of_group(group: Agreement, first: Agreement) -> ShownOutput:
    _, highlight = highlights("", group.output, group.difference)
    contrast = "" if group is first else _contrast(group, first)
    return ShownOutput("peer", listed(group.names), group.output, highlight, contrast)


def _contrast(group: Agreement, first: Agreement) -> str:
    """Describe a difference, as "line 2 has 5 where a.py has 4". The first output's one mark may be elsewhere."""
    if (difference := group.difference) is None:
        return ""
    theirs, ours = told_apart(difference.expected or "", difference.got or "")
    own = f"line {difference.line:,} has {ours}" if ours else "it ends"
    return f"{own} where {first.names[0]} {f'has {theirs}' if theirs else 'ends'}"
