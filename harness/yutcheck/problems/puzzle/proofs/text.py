"""The outcome of `prove`, as plain text."""

from yutcheck.problems.puzzle.game.rolls import spell
from yutcheck.problems.puzzle.proofs.results import ProofReport
from yutcheck.report.columns import columns


def proof_text(report: ProofReport) -> str:
    """The table of claims, what each established, and the table's digest."""
    words = {True: "holds", False: "REFUTED", None: "UNKNOWN"}
    rows = [("claim", "result", "method", "time", "rests on")]
    rows += [(c.name, words[c.holds], c.method, f"{c.seconds:.1f} s", c.rests_on) for c in report.claims]
    facts = [(f"{claim.name}:", claim.detail) for claim in report.claims]
    table = [("table SHA-256", report.table_sha256)]
    for word, extreme in (("lowest", report.lowest), ("highest", report.highest)):
        table.append((f"{word} answer", f"{extreme.score} at {spell(extreme.rolls)}"))
    return "\n".join([*columns(rows, right=(3,)), "", *columns(facts), "", *columns(table)])
