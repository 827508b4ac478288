"""The kinds of value that an option may hold. msgspec checks each one's type and range."""

import numbers
import os
from collections.abc import Callable, Iterable
from typing import Annotated, Any, NamedTuple, get_args

import msgspec
from msgspec import Meta

from yutcheck.base.errors import UsageError
from yutcheck.base.text import shorten
from yutcheck.problems.stdio.tolerance import require_below_one
from yutcheck.programs.discover.options import MAX_MEMORY_MB, MAX_SECONDS, MIN_MEMORY_MB, stays_inside

MAX_EXAMPLES = 1_000_000


class Kind(NamedTuple):
    """A kind of option value. `words` follow "must be" in an error, and `keyword` is the type that the API shows.

    With `is_path`, a value in a config file is relative to that file. A value that `is_object` is kept as it is.
    """

    words: str
    keyword: str
    is_path: bool = False
    is_object: Callable[[object], bool] = lambda _: False
    require: Callable[[str, Any], None] = lambda _name, _value: None


def _is_strategy(value: object) -> bool:
    return callable(value) or type(value).__module__.startswith("hypothesis.")


def _is_rolls(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, bytes)


def _require_encoding(name: str, encoding: str) -> None:
    try:
        "1".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise UsageError(f"{name}: unknown encoding {encoding!r}") from None


def _require_inside(name: str, file: str) -> None:
    if not stays_inside(file):
        raise UsageError(f"{name} {file}: give a relative path inside the run's folder")


Flag = Annotated[bool, Kind("true or false", "bool")]
Text = Annotated[str, Kind("a string", "str")]
Encoding = Annotated[str, Kind("a string", "str", require=_require_encoding)]
Tool = Annotated[str, Kind("a string or a path", "Path")]
RunFile = Annotated[str, Kind("a string or a path", "Path", require=_require_inside)]
Path = Annotated[str, Meta(min_length=1), Kind("a path", "Path", is_path=True)]

# Each of these is a path, unless it is the object that it names.
Code = Annotated[Any, Kind("a path or a callable", "Code", is_path=True, is_object=callable)]
Generator = Annotated[Any, Kind("a path or a strategy", "Generator", is_path=True, is_object=_is_strategy)]
Rolls = Annotated[Any, Kind("a string or a sequence of rolls", "str | Iterable[int]", is_object=_is_rolls)]

Whole = Annotated[int, Kind("a whole number", "int")]
Examples = Annotated[int, Meta(ge=1, le=MAX_EXAMPLES), Kind(f"a whole number from 1 to {MAX_EXAMPLES:,}", "int")]
Megabytes = Annotated[
    int,
    Meta(ge=MIN_MEMORY_MB, le=MAX_MEMORY_MB),
    Kind(f"a whole number from {MIN_MEMORY_MB} to {MAX_MEMORY_MB:,}", "int"),
]
Seconds = Annotated[float, Meta(ge=0), Kind("0 or more seconds", "float")]
BoundedSeconds = Annotated[float, Meta(ge=0, le=MAX_SECONDS), Kind(f"0 to {MAX_SECONDS} seconds", "float")]
TimeLimit = Annotated[float, Meta(gt=0, le=MAX_SECONDS), Kind(f"above 0 and at most {MAX_SECONDS} seconds", "float")]
Tolerance = Annotated[float, Meta(ge=0), Kind("0 or more and below 1", "float", require=require_below_one)]


def checked(name: str, value: object, annotation: Any) -> Any:
    """Return a value as the plain type of its kind, or raise a `UsageError` that calls it `name`."""
    base, *_, kind = get_args(annotation)
    if kind.is_object(value):
        return value
    try:
        plain = msgspec.convert(_builtin(value), Path if base is Any else annotation)
    except (msgspec.ValidationError, OverflowError):
        shown = shorten(repr(value), 40) if isinstance(value, str | float | int) else type(value).__name__
        raise UsageError(f"{name} must be {kind.words}, not {shown}") from None
    kind.require(name, plain)
    return plain


def _builtin(value: object) -> object:
    """Convert path objects and numpy's numbers, which msgspec does not know, to built-in types."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        return int(value) if isinstance(value, numbers.Integral) else float(value)
    return value
