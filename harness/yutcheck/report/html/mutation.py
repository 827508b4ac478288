"""The page of `mutants`."""

from yutcheck.report import mutation_text
from yutcheck.report.html.page import TEMPLATES
from yutcheck.report.mutation import Fate, MutationResults


def mutation_page(results: MutationResults) -> str:
    """Render the results as one HTML page."""
    new, others = results.with_fate(Fate.NEW), results.with_fate(Fate.NONE)
    return TEMPLATES.page("mutation.html", (), results=results, new=new, others=others, words=mutation_text)
