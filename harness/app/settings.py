"""Every option of the searching commands, once: the command line, the API, pytest and a config file all read this."""

import math
import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple

from harness.app import defaults
from harness.base.errors import UsageError

MAX_EXAMPLES = 1_000_000


class Kind(NamedTuple):
    """What an option holds. `accepts` tests one value, and `parse` reads one from text."""

    words: str
    accepts: Callable[[Any], bool]
    parse: type = str
    many: bool = False
    is_path: bool = False


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike)


def _is_strategy(value: object) -> bool:
    return callable(value) or type(value).__module__.startswith("hypothesis.")


TEXT = Kind("a string", lambda value: isinstance(value, str))
TEXTS = TEXT._replace(words="a string or a list of them", many=True)
WHOLE = Kind("a whole number", lambda value: isinstance(value, numbers.Integral) and not isinstance(value, bool), int)
NUMBER = Kind("a number", lambda value: isinstance(value, numbers.Real) and not isinstance(value, bool), float)
FLAG = Kind("true or false", lambda value: isinstance(value, bool), bool)
NAME = Kind("a string or a path", _is_path)
PATH = Kind("a path", _is_path, is_path=True)
PATHS = PATH._replace(words="a path or a list of them", many=True)
CODE = Kind("a path or a callable", lambda value: _is_path(value) or callable(value), is_path=True)
GENERATORS = Kind("a path, a strategy or a list of them", lambda v: _is_path(v) or _is_strategy(v), str, True, True)
ROLLS = Kind(
    "a string or a sequence of rolls", lambda value: isinstance(value, Iterable) and not isinstance(value, bytes)
)


def _option(kind: Kind, metavar: str, help: str) -> Any:
    return field(default=None, metadata={"kind": kind, "metavar": metavar, "help": help})


@dataclass(frozen=True)
class Settings:
    """`None` is an option that was not given. Values are checked when they are made by `of`."""

    paths: tuple[Any, ...] | None = _option(CODE._replace(many=True), "PATH", "Programs, folders or file.py:function.")
    cmd: tuple[str, ...] | None = _option(TEXTS, "COMMAND", "A command to run, without a shell.")
    include: tuple[str, ...] | None = _option(TEXTS, "GLOB", "Of a folder's files, take only these.")
    exclude: tuple[str, ...] | None = _option(TEXTS, "GLOB", "Of a folder's files, leave these out.")
    solvers: tuple[str, ...] | None = _option(TEXTS, "A,B", "The puzzle's solvers, separated by commas.")

    reference: Any = _option(CODE, "R", "A program that prints the right output.")
    generator: tuple[Any, ...] | None = _option(GENERATORS, "G", "Prints an input for a seed, or file.py:strategy.")
    validator: str | None = _option(PATH, "V", "Exits 0 for a legal input.")
    checker: str | None = _option(PATH, "C", "Judges an output, as C input output answer.")
    tolerance: float | None = _option(NUMBER, "E", "Numbers may differ by E, absolutely or relatively.")
    problem: str | None = _option(PATH, "DIR", "Take a problem's parts from this folder.")
    reference_time_limit: float | None = _option(NUMBER, "S", "Skip inputs that take the reference longer.")
    corpus: str | None = _option(PATH, "PATH", "Inputs to run first. Counterexamples are added.")
    input: str | None = _option(PATH, "FILE", "Run this one input; - is standard input.")
    input_text: str | None = _option(TEXT, "TEXT", r"Run this one input, with \n between its lines.")
    rolls: Any = _option(ROLLS, "ROLLS", "Run this one input of the puzzle.")
    length: int | None = _option(WHOLE, "N", "Rolls in one input. [default: 10]")
    pieces: int | None = _option(WHOLE, "N", "Pieces in the game. [default: 4]")

    seconds: float | None = _option(NUMBER, "S", f"Time to search. [default for check: {defaults.CHECK_SECONDS:g}]")
    examples: int | None = _option(WHOLE, "N", "Inputs to search.")
    seed: int | None = _option(WHOLE, "N", "Decides the drawn inputs. [default: a new one]")
    workers: int | None = _option(WHOLE, "N", "Worker processes. [default: the usable cores]")
    shrink_seconds: float | None = _option(NUMBER, "S", f"Time to shrink. [default: {defaults.SHRINK_SECONDS:g}]")
    diagnose_seconds: float | None = _option(
        NUMBER, "S", f"Time to name a fault. [default: {defaults.DIAGNOSE_SECONDS:g}]"
    )
    growth_seconds: float | None = _option(
        NUMBER, "S", f"Each solver's time for longer games. [default: {defaults.GROWTH_SECONDS:g}]"
    )

    time_limit: float | None = _option(NUMBER, "S", "CPU seconds for one input. [default: the judge's]")
    memory_limit: int | None = _option(WHOLE, "MB", "Memory for one run. [default: the judge's]")
    python: str | None = _option(NAME, "PROGRAM", "The interpreter for .py files, such as pypy3.")
    encoding: str | None = _option(TEXT, "NAME", "For sources that are not UTF-8, such as cp949.")
    input_file: tuple[str, ...] | None = _option(
        NAME._replace(many=True), "NAME", "Also write each input to this file."
    )
    cxx: str | None = _option(NAME, "PROGRAM", "The C++ compiler. [default: $CXX, or g++]")
    cc: str | None = _option(NAME, "PROGRAM", "The C compiler. [default: $CC, or gcc]")
    cxxflags: str | None = _option(TEXT, "FLAGS", "More flags for C++. [default: $CXXFLAGS]")
    cflags: str | None = _option(TEXT, "FLAGS", "More flags for C. [default: $CFLAGS]")
    cold: bool | None = _option(FLAG, "", "Start a new process for every run.")
    no_cache: bool | None = _option(FLAG, "", "Build afresh, and store no build.")

    def __post_init__(self) -> None:
        for name in ("seconds", "shrink_seconds", "diagnose_seconds", "tolerance"):
            if (value := getattr(self, name)) is not None and not value >= 0:
                raise UsageError(f"{flag(name)} must be 0 or more")
        if self.tolerance == math.inf:
            raise UsageError("--tolerance must be finite")
        if self.growth_seconds is not None and not 0 <= self.growth_seconds <= 3600:
            raise UsageError("--growth-seconds must be 0 to 3600")
        if self.examples is not None and not 1 <= self.examples <= MAX_EXAMPLES:
            raise UsageError(f"the number of examples must be 1 to {MAX_EXAMPLES:,}, not {self.examples}")

    @classmethod
    def of(cls, given: Mapping[str, object]) -> "Settings":
        """A value of the wrong type is refused by its name."""
        return cls(**{name: checked(name, value) for name, value in given.items() if value is not None})

    def over(self, others: "Settings", names: Iterable[str] | None = None) -> "Settings":
        """These settings, with the gaps among `names` filled from the others."""
        return replace(
            self, **{name: getattr(others, name) for name in names or OPTIONS if getattr(self, name) is None}
        )

    def given(self, names: Iterable[str]) -> list[str]:
        """The flags of those of these options that were given."""
        return [flag(name) for name in names if getattr(self, name) is not None]


OPTIONS = {each.name: each.metadata for each in fields(Settings)}

PROGRAM = (
    "time_limit",
    "memory_limit",
    "python",
    "encoding",
    "input_file",
    "cxx",
    "cc",
    "cxxflags",
    "cflags",
    "cold",
    "no_cache",
)
# Any of these means that the problem is the user's.
PARTS = ("reference", "generator", "validator", "checker", "tolerance", "problem", "reference_time_limit")
_SEARCH = (
    "paths",
    "cmd",
    "include",
    "exclude",
    *PARTS,
    "corpus",
    "input",
    "input_text",
    "examples",
    "seed",
    "workers",
    "shrink_seconds",
    "diagnose_seconds",
    *PROGRAM,
)
COMMANDS = {
    "check": (*_SEARCH, "seconds", "rolls"),
    "crosscheck": (*_SEARCH, "seconds", "rolls", "solvers", "length", "pieces"),
    "compare": (*_SEARCH, "solvers", "growth_seconds"),
    "sweep": ("cmd", "corpus", "workers", "diagnose_seconds", *PROGRAM),
}


def flag(name: str) -> str:
    """An option as the command line spells it."""
    return "--" + name.replace("_", "-")


def checked(name: str, value: object, kind: Kind | None = None) -> Any:
    """The value as `Settings` holds it: paths as strings, and a tuple where there may be many."""
    kind = kind or OPTIONS[name]["kind"]
    values = list(value) if kind.many and isinstance(value, list | tuple) else [value]
    for each in values:
        if not kind.accepts(each):
            raise UsageError(f"{name} must be {kind.words}, not {type(each).__name__}")
        if kind.is_path and isinstance(each, str) and not each:
            raise UsageError(f"{name} must be {kind.words}, and is empty")
    plain = [
        os.fsdecode(each) if isinstance(each, str | os.PathLike) else each if kind.parse is str else kind.parse(each)
        for each in values
    ]
    return tuple(plain) if kind.many else plain[0]
