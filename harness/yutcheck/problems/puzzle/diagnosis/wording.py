"""Phrases that several kinds of hint share."""

from yutcheck.base.text import counted
from yutcheck.problems.puzzle.diagnosis.investigation import Investigation

# More causes than this that no input tells apart are a list to search through, and no help.
MAX_ALTERNATIVES = 6


def all_answers(case: Investigation) -> str:
    """Return a phrase such as "all 108 answers seen, 5 of them wrong"."""
    return f"all {counted(len(case.answers()), 'answer')} seen, {len(case.wrong()):,} of them wrong"
