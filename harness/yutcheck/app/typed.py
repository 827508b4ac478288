"""Telling functions that get arguments from their annotations from those that get a text or the puzzle's rolls."""

import os
from pathlib import Path

from yutcheck.app.settings import Settings
from yutcheck.engine.subjects.callable import CallableSubject
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.problems.stdio.sources import corpus
from yutcheck.programs.discover.find import is_function, one_source
from yutcheck.programs.discover.options import ProgramOptions

_OF_PROGRAMS = ("cmd", "spec", "problem", "validator", "checker", "interactor", "input", "input_text")
_OF_COMPARISONS = ("ignore_case", "mind_spaces", "ignore_spaces")
_OF_OTHER_PROBLEMS = (*_OF_PROGRAMS, *_OF_COMPARISONS, "rolls", "solvers", "length", "pieces")


def takes_arguments(command: str, settings: Settings) -> bool:
    """Whether the subjects are typed functions. Several with no reference count, unless one solves the puzzle."""
    functions = [*(settings.paths or ()), *filter(None, [settings.reference])]
    if not settings.paths or settings.given(_OF_OTHER_PROBLEMS) or command == "sweep":
        return False
    if not all(callable(each) or is_function(each) for each in functions):
        return False
    if settings.generator:
        return all(map(_draws_arguments, settings.generator))
    if settings.given(("call", "where", "like", "tests")):
        return True
    if settings.corpus and os.path.isdir(settings.corpus) and corpus.load(Path(settings.corpus)):  # noqa: PTH112
        return False
    if settings.given(("reference", "against")):
        return True
    if command not in ("crosscheck", "compare") or len(functions) < 2:
        return False
    from yutcheck.problems.puzzle.recognise import solves_a_sample

    options = ProgramOptions(settings.python, settings.encoding, time_limit=settings.time_limit)
    return not any(
        solves_a_sample(CallableSubject(each) if callable(each) else ProgramSubject(one_source(each, options)))
        for each in functions
    )


def _draws_arguments(generator: object) -> bool:
    if isinstance(generator, str) and not is_function(generator):
        return False
    from yutcheck.problems.stdio.sources.strategy import load_strategy, strategy_of

    source = one_source(generator, ProgramOptions()) if isinstance(generator, str) else None
    return (load_strategy(source) if source else strategy_of("strategy 1", generator)).draws(tuple, dict)
