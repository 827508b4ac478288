"""The command line's options, in the form that Typer reads."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_type_hints

from typer import Argument, Option

from yutcheck.app.settings import COMMANDS, OPTIONS, Settings, flag

Json = Annotated[bool, Option("--json", help="Print JSON instead of text.")]
Junit = Annotated[Path | None, Option("--junit", metavar="FILE", help="Also write JUnit XML.")]
Html = Annotated[Path | None, Option("--html", metavar="FILE", help="Also write a page that shows the findings.")]
Length = Annotated[int, Option("--length", metavar="N", help="Rolls in one input.")]
Pieces = Annotated[int, Option("--pieces", metavar="N", help="Pieces in the game.")]
Workers = Annotated[int | None, Option("--workers", metavar="N", help=OPTIONS["workers"].help)]
Seed = Annotated[int | None, Option("--seed", metavar="N", help=OPTIONS["seed"].help)]


class Outputs(NamedTuple):
    """The options that say where a report goes."""

    as_json: Json = False
    junit: Junit = None
    html: Html = None


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Turn a command's `settings` and `outputs` parameters into Typer options, listed after its own."""
    names, own = COMMANDS[command.__name__], list(inspect.signature(command).parameters.values())[2:]
    outputs = get_type_hints(Outputs, include_extras=True)
    parameters = [*own, *map(_parameter, names)]
    # A mutant is no test case, so JUnit has no place for one.
    places = [name for name in Outputs._fields if (command.__name__, name) != ("mutants", "junit")]
    parameters += [_keyword(name, outputs[name], Outputs._field_defaults[name]) for name in places]

    def spelt_out(**values: Any) -> None:
        # For an option that was not given, Typer has an empty list or `False` as well as `None`.
        given = {name: value for name in names if (value := values.pop(name)) is not False and value != []}
        command(Settings.of(given, _spelling), Outputs(**{name: values.pop(name) for name in places}), **values)

    spelt_out.__name__, spelt_out.__doc__ = command.__name__, command.__doc__
    spelt_out.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    spelt_out.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return spelt_out


def _spelling(name: str) -> str:
    return "PATH" if name == "paths" else flag(name)


def _parameter(name: str) -> inspect.Parameter:
    option = OPTIONS[name]
    shown: dict[str, Any] = {"metavar": option.metavar or None, "help": option.help}
    if option.base is bool:
        return _keyword(name, Annotated[bool, Option(flag(name), **shown)], False)
    # `--solvers` is one list with commas, and a later one replaces an earlier one.
    holds = list[str] if option.many and name != "solvers" else option.base
    info = Argument(**shown) if name == "paths" else Option(flag(name), **shown)
    return _keyword(name, Annotated[holds | None, info], None)


def _keyword(name: str, annotation: Any, default: object) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
