"""Whether functions are to get arguments from their annotations. What works with a text or with rolls goes on so."""

import ast
import inspect
import os
from contextlib import suppress
from pathlib import Path

from yutcheck.app.settings import Settings
from yutcheck.problems.stdio.sources import corpus
from yutcheck.programs.discover.find import is_function, one_source
from yutcheck.programs.discover.options import ProgramOptions

_OF_OTHER_PROBLEMS: tuple[str, ...] = (
    "cmd",
    "spec",
    "problem",
    "validator",
    "checker",
    "input",
    "input_text",
    "rolls",
    "solvers",
)
_OF_OTHER_PROBLEMS += ("interactor", "ignore_case", "mind_spaces", "ignore_spaces")
# No list of rolls is one of these.
_NOT_ROLLS = (
    "str",
    "int",
    "float",
    "bool",
    "bytes",
    "dict",
    "set",
    "list[str]",
    "list[float]",
    "list[list",
    "list[tuple",
)


def takes_arguments(command: str, settings: Settings) -> bool:
    """With no reference, only a signature that cannot take rolls says so."""
    functions = [*(settings.paths or ()), *filter(None, [settings.reference])]
    if not settings.paths or settings.given(_OF_OTHER_PROBLEMS) or command == "sweep":
        return False
    if not all(callable(each) or is_function(each) for each in functions):
        return False
    if settings.generator:
        return all(map(_draws_arguments, settings.generator))
    if settings.given(("call", "where")):
        return True
    if settings.corpus and os.path.isdir(settings.corpus) and corpus.load(Path(settings.corpus)):  # noqa: PTH112
        return False
    if settings.given(("reference", "against")):
        return True
    return command in ("crosscheck", "compare") and len(functions) > 1 and not any(map(_may_take_rolls, functions))


def _draws_arguments(generator: object) -> bool:
    if isinstance(generator, str) and not is_function(generator):
        return False
    from yutcheck.problems.stdio.sources.strategy import load_strategy, strategy_of

    source = one_source(generator, ProgramOptions()) if isinstance(generator, str) else None
    return (load_strategy(source) if source else strategy_of("strategy 1", generator)).draws(tuple, dict)


def _may_take_rolls(function: object) -> bool:
    """A file is read, and not run."""
    required, first = 1, ""
    with suppress(ValueError, TypeError, SyntaxError, StopIteration):
        if callable(function):
            parameters = list(inspect.signature(function).parameters.values())
            required = sum(
                each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD for each in parameters
            )
            first = inspect.formatannotation(next(iter(parameters)).annotation).strip("'")
        else:
            source = one_source(str(function), ProgramOptions())
            definitions = (each for each in ast.parse(source.content).body if isinstance(each, ast.FunctionDef))
            given = next(each for each in definitions if each.name == source.function and not each.decorator_list).args
            names = [*given.posonlyargs, *given.args]
            required = len(names) - len(given.defaults)
            first = ast.unparse(names[0].annotation) if names and names[0].annotation else ""
    return required <= 1 and not first.lower().startswith(_NOT_ROLLS)
