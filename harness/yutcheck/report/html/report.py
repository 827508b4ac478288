"""The HTML report of `check`, `crosscheck`, `compare` and `sweep`."""

from collections.abc import Mapping
from dataclasses import dataclass

from yutcheck.base.text import listed
from yutcheck.base.verdict import Verdict
from yutcheck.report import hints
from yutcheck.report.growth import advice, growth_remarks
from yutcheck.report.html.exhibit import Exhibit
from yutcheck.report.html.page import TEMPLATES
from yutcheck.report.model import Results, Row
from yutcheck.report.reach import reach_lines
from yutcheck.report.shared import group_by_finding, split_shared, warnings_of
from yutcheck.report.stored_tests import stored_table
from yutcheck.report.timings import coverage, fastest, mostly_startup

_MOST_NAMED = 5


@dataclass(frozen=True)
class Card:
    """The page's section for one row, or for `members` that share a finding. Then `row` holds what they share."""

    id: str
    row: Row
    members: list[Row]
    exhibit: Exhibit


def report_page(report: Results, exhibits: Mapping[str, Exhibit]) -> str:
    """Render the report as one HTML page."""
    rows = [(row, exhibits.get(row.facts.kind) or Exhibit()) for row in report.rows]
    timed = [(row, row.timing) for row in report.rows if row.timing]
    timed.sort(key=lambda pair: (pair[1].rank is None, pair[1].rank))
    growing = [exhibit for row, exhibit in rows if row.timing and row.timing.growth]
    plots = []
    if timed:
        from yutcheck.report.html.plots import draw_plots  # matplotlib takes most of a second to load

        plots = draw_plots(timed, growing[0].length_label if growing else "")
    settings = [*dict.fromkeys(exhibit.settings(row) for row, exhibit in rows)]
    settings += [] if report.seed is None else [f"seed {report.seed}"]
    cards, links = _cards(rows)
    return TEMPLATES.page(
        "report.html",
        (exhibit.assets(row) for row, exhibit in rows),
        report=report,
        rows=rows,
        cards=cards,
        links=links,
        anchors={report.rows[place].name: link for place, link in links.items()},
        hints=hints,
        warnings=warnings_of(report.rows),
        headline=_headline(report),
        settings=", ".join(filter(None, settings)),
        stored=stored_table(report),
        timed=timed,
        advice=advice(report.rows),
        coverage=coverage(report),
        plots=plots,
        mostly_startup=mostly_startup(report),
        growth_remarks=list(growth_remarks(report.rows)),
        reach_lines=reach_lines,
    )


def _cards(rows: list[tuple[Row, Exhibit]]) -> tuple[list[Card], dict[int, str]]:
    """Return the cards, and each row's card id by the row's index. A row with nothing but a verdict has no card."""
    cards: list[Card] = []
    links: dict[int, str] = {}
    for places in group_by_finding([row for row, _ in rows]):
        first, exhibit = rows[places[0]]
        if first.failed or first.finding or first.notes or first.output or exhibit.needs_card(first):
            cards.append(Card(f"subject-{places[0] + 1}", *split_shared([rows[place][0] for place in places]), exhibit))
            links |= dict.fromkeys(places, cards[-1].id)
    return cards, links


def _headline(report: Results) -> str:
    rows = report.rows
    if failed := [row for row in rows if row.failed]:
        differ = all(row.verdict is Verdict.DIFF for row in failed)
        outcome = (differ and _who_agrees(failed)) or f"{len(failed)} of {len(rows)} {'differ' if differ else 'failed'}"
    elif any(row.verdict is Verdict.UNKNOWN and row.finding for row in rows):
        outcome = "A failure was seen, but not confirmed"
    elif not report.ok:
        outcome = "Not finished"
    elif any(row.known_wrong for row in rows):
        outcome = "Only those known to be wrong were caught"
    elif ran := sum(row.verdict is Verdict.RAN for row in rows):
        outcome = f"{'Ran' if ran == len(rows) else f'{ran} of {len(rows)} ran'} with no output compared"
    else:
        return fastest(report) or "No difference found"
    return "; ".join(filter(None, (outcome, fastest(report))))


def _who_agrees(differing: list[Row]) -> str:
    """Say who agrees, if some of a few programs do."""
    groups = next((row.finding.agreements for row in differing if row.finding), ())
    if len(differing) > _MOST_NAMED or not any(each.names[1:] for each in groups):
        return ""
    return "; ".join(f"{listed(each.names)} {'agree' if each.names[1:] else 'differs'}" for each in groups)
