"""Every option of the searching commands, once: the command line, the API, pytest and a config file all come from it.

After a change here, run `python -m yutcheck.app.keywords > harness/yutcheck/_options.py`.
"""

import enum
from collections.abc import Callable, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any, NamedTuple, get_args, get_origin

from yutcheck.app import kinds
from yutcheck.app.defaults import (
    CHECK_SECONDS,
    DIAGNOSE_SECONDS,
    GROUP_SHRINK_SECONDS,
    GROWTH_SECONDS,
    LARGE_SECONDS,
    MUTANT_SECONDS,
    SHRINK_SECONDS,
)


class Use(enum.Flag):
    """The commands that take an option, and the groups that it is in."""

    CHECK = enum.auto()
    CROSSCHECK = enum.auto()
    COMPARE = enum.auto()
    SWEEP = enum.auto()
    DIFF = enum.auto()
    MUTANTS = enum.auto()
    NAMES_A_PROBLEM = enum.auto()
    BUILDS_OR_RUNS = enum.auto()
    GIVES_ONE_INPUT = enum.auto()


_SEARCH = Use.CHECK | Use.CROSSCHECK | Use.COMPARE
_UNTIMED = Use.CHECK | Use.CROSSCHECK
_SEVERAL = Use.CROSSCHECK | Use.COMPARE
_ALL = _SEARCH | Use.SWEEP
_PART = _ALL | Use.MUTANTS | Use.NAMES_A_PROBLEM
_PROGRAM = _ALL | Use.MUTANTS | Use.BUILDS_OR_RUNS
_INPUT = _SEARCH | Use.GIVES_ONE_INPUT


_ONE_CHOICE = (
    ("sanitize", "no_sanitize"),
    ("reference", "against"),
    ("mind_spaces", "ignore_spaces"),
    ("exact", "no_exact"),
    ("tests", "no_tests"),
)


def _option(use: Use, metavar: str, help: str, default: float | str | None = None) -> Any:
    """Declare an option. `default` is only shown in the help: the code that reads the option applies it."""
    if default is not None:
        help += f" [default: {default if isinstance(default, str) else format(default, 'g')}]"
    return field(default=None, metadata={"use": use, "metavar": metavar, "help": help})


@dataclass(frozen=True)
class Settings:
    """The options of a command. `None` means not given, and a tuple holds an option that may be repeated."""

    paths: tuple[kinds.Code, ...] | None = _option(_SEARCH, "PATH", "Programs, folders or file.py:function.")
    cmd: tuple[kinds.Text, ...] | None = _option(_ALL, "COMMAND", "A command to run, without a shell.")
    include: tuple[kinds.Text, ...] | None = _option(_SEARCH, "GLOB", "Of a folder's files, take only these.")
    exclude: tuple[kinds.Text, ...] | None = _option(
        _SEARCH | Use.DIFF, "GLOB", "Of a folder's files, leave these out."
    )
    solvers: tuple[kinds.Text, ...] | None = _option(_SEVERAL, "A,B", "The puzzle's solvers, separated by commas.")

    reference: kinds.Code | None = _option(_ALL | Use.NAMES_A_PROBLEM, "R", "A program that prints the right output.")
    against: kinds.Text | None = _option(
        Use.CHECK | Use.NAMES_A_PROBLEM, "REV", "The reference is the same file at this git revision."
    )
    spec: kinds.Path | None = _option(_PART, "FILE", "The layout and the limits of an input.")
    where: tuple[kinds.Text, ...] | None = _option(
        _PART, "CONDITION", "One more condition on a spec's input, or on a function's arguments."
    )
    generator: tuple[kinds.Generator, ...] | None = _option(
        _SEARCH | Use.MUTANTS | Use.NAMES_A_PROBLEM,
        "G",
        "Prints an input for a seed, as gen.cpp -n 10 {seed}; or file.py:strategy.",
    )
    validator: kinds.Path | None = _option(_PART, "V", "Exits 0 for a legal input.")
    checker: kinds.Path | None = _option(_PART, "C", "Judges an output, as C input output answer.")
    interactor: kinds.Path | None = _option(_PART, "I", "Plays against each program, as I input output.")
    tolerance: kinds.Tolerance | None = _option(
        _PART | Use.DIFF, "E", "Numbers may differ by E < 1, absolutely or relatively."
    )
    ignore_case: kinds.Flag | None = _option(_PART, "", "YES equals yes.")
    mind_spaces: kinds.Flag | None = _option(_PART, "", "Spaces and line breaks count, but for trailing ones.")
    ignore_spaces: kinds.Flag | None = _option(_PART, "", "White space only separates tokens, whatever a folder says.")
    exact: kinds.Flag | None = _option(
        _SEARCH | Use.MUTANTS, "", "For functions, 1 is not 1.0, and printing counts.", "with --against"
    )
    no_exact: kinds.Flag | None = _option(_SEARCH | Use.DIFF, "", "Functions need only give equal values.")
    side_effects: kinds.Flag | None = _option(
        _SEARCH | Use.DIFF, "", "Let a function write anywhere, start processes and open sockets."
    )
    tests: tuple[kinds.Path, ...] | None = _option(
        _SEARCH | Use.DIFF | Use.MUTANTS,
        "PATH",
        "Run these tests with pytest, and start from their calls of the function.",
    )
    no_tests: kinds.Flag | None = _option(Use.DIFF, "", "Run no tests, and record no calls.")
    strict: kinds.Flag | None = _option(Use.DIFF, "", "A difference that a test intends fails too.")
    like: tuple[kinds.Text, ...] | None = _option(
        _SEARCH | Use.MUTANTS, "CALL", "A real call to start from, such as xs=[1, 2]."
    )
    allow_unreached: kinds.Flag | None = _option(
        Use.CHECK | Use.DIFF, "", "A changed line that never ran does not void a pass."
    )
    problem: kinds.Path | None = _option(_PART, "DIR", "Take a problem's parts from this folder.")
    reference_time_limit: kinds.BoundedSeconds | None = _option(_PART, "S", "The reference's time for one input.")
    corpus: kinds.Path | None = _option(
        _ALL | Use.MUTANTS, "PATH", "Stored inputs, which run first. New ones are added."
    )
    keep: kinds.Flag | None = _option(Use.MUTANTS, "", "Add the chosen tests, with their answers, to the corpus.")
    input: kinds.Path | None = _option(_INPUT, "FILE", "Run this one input; - is standard input.")
    input_text: kinds.Text | None = _option(_INPUT, "TEXT", r"Run this one input, with \n between its lines.")
    call: kinds.Text | None = _option(_INPUT, "ARGUMENTS", "Make this one call of a function, such as xs=[1, 2].")
    rolls: kinds.Rolls | None = _option(_UNTIMED | Use.GIVES_ONE_INPUT, "ROLLS", "Run this one input of the puzzle.")
    length: kinds.Whole | None = _option(Use.CROSSCHECK, "N", "Rolls in one input.", 10)
    pieces: kinds.Whole | None = _option(Use.CROSSCHECK, "N", "Pieces in the game.", 4)

    seconds: kinds.Seconds | None = _option(
        _UNTIMED | Use.DIFF | Use.MUTANTS,
        "S",
        "Time to search.",
        f"{CHECK_SECONDS:g}; for mutants, {MUTANT_SECONDS:g}; for diff, 20 or more",
    )
    large_seconds: kinds.BoundedSeconds | None = _option(
        _UNTIMED | Use.MUTANTS,
        "S",
        "Time for a spec's largest inputs; 0 runs none.",
        f"{LARGE_SECONDS:g}, or more with --seconds",
    )
    examples: kinds.Examples | None = _option(_SEARCH | Use.DIFF | Use.MUTANTS, "N", "Inputs to search.")
    seed: kinds.Whole | None = _option(_SEARCH | Use.DIFF | Use.MUTANTS, "N", "Decides the drawn inputs.", "a new one")
    workers: kinds.Whole | None = _option(_ALL | Use.DIFF | Use.MUTANTS, "N", "Worker processes.", "the usable cores")
    shrink_seconds: kinds.Seconds | None = _option(
        _SEARCH | Use.DIFF | Use.MUTANTS,
        "S",
        "Time to shrink.",
        f"{SHRINK_SECONDS:g}; for diff, {GROUP_SHRINK_SECONDS:g} a group",
    )
    diagnose_seconds: kinds.Seconds | None = _option(
        _ALL, "S", "Time to name a fault, or to find an edit that repairs it.", DIAGNOSE_SECONDS
    )
    growth_seconds: kinds.BoundedSeconds | None = _option(
        Use.COMPARE, "S", "Each subject's time for its growth.", GROWTH_SECONDS
    )

    time_limit: kinds.TimeLimit | None = _option(_PROGRAM | Use.DIFF, "S", "CPU seconds for one input.", "the judge's")
    memory_limit: kinds.Megabytes | None = _option(_PROGRAM | Use.DIFF, "MB", "Memory for one run.", "the judge's")
    python: kinds.Tool | None = _option(_PROGRAM | Use.DIFF, "PROGRAM", "The interpreter for .py files, such as pypy3.")
    encoding: kinds.Encoding | None = _option(_PROGRAM, "NAME", "For sources that are not UTF-8, such as cp949.")
    input_file: tuple[kinds.RunFile, ...] | None = _option(_PROGRAM, "NAME", "Also write each input to this file.")
    env: tuple[kinds.Text, ...] | None = _option(
        _PROGRAM | Use.DIFF, "NAME", "Pass on this variable of the environment."
    )
    cxx: kinds.Tool | None = _option(_PROGRAM, "PROGRAM", "The C++ compiler.", "$CXX, or g++")
    cc: kinds.Tool | None = _option(_PROGRAM, "PROGRAM", "The C compiler.", "$CC, or gcc")
    cxxflags: kinds.Text | None = _option(_PROGRAM, "FLAGS", "More flags for C++.", "$CXXFLAGS")
    cflags: kinds.Text | None = _option(_PROGRAM, "FLAGS", "More flags for C.", "$CFLAGS")
    cold: kinds.Flag | None = _option(_PROGRAM | Use.DIFF, "", "Start a new process for every run.")
    sanitize: kinds.Flag | None = _option(_UNTIMED, "", "Run every input under C and C++ sanitizers; any report fails.")
    no_sanitize: kinds.Flag | None = _option(_UNTIMED, "", "Look for no sanitizer report.")
    no_cache: kinds.Flag | None = _option(_PROGRAM, "", "Build afresh, and store no build.")

    @classmethod
    def of(cls, given: Mapping[str, object], spell: Callable[[str], str] = str) -> "Settings":
        """Check the given values and return them as settings. An error names the option as `spell` writes it."""
        values = {name: OPTIONS[name].checked(spell(name), value) for name, value in given.items() if value is not None}
        if "solvers" in values:
            values["solvers"] = tuple(filter(None, map(str.strip, ",".join(values["solvers"]).split(","))))
        return cls(**values)

    def over(self, others: "Settings", names: Iterable[str] | None = None) -> "Settings":
        """Return these settings, with the unset options among `names` taken from `others`."""
        for choice in (pair for pair in _ONE_CHOICE if self.given(pair)):
            others = replace(others, **dict.fromkeys(choice))
        return replace(
            self, **{name: getattr(others, name) for name in names or OPTIONS if getattr(self, name) is None}
        )

    def given(self, names: Iterable[str]) -> list[str]:
        """Return the flags of the options among `names` that were given."""
        return [flag(name) for name in names if getattr(self, name) is not None]


class Option(NamedTuple):
    """A field of `Settings`, taken apart. `annotation`, `base` and `kind` are those of one value."""

    annotation: Any
    base: Any
    kind: kinds.Kind
    many: bool
    use: Use
    metavar: str
    help: str

    @classmethod
    def of(cls, declared: Field[Any]) -> "Option":
        held, _none = get_args(declared.type)
        many = get_origin(held) is tuple
        annotation = get_args(held)[0] if many else held
        base, *_, kind = get_args(annotation)
        return cls(annotation, str if base is Any else base, kind, many, **declared.metadata)

    def checked(self, name: str, value: object) -> Any:
        """Check a value and return it as `Settings` holds it. A repeatable option also takes a single value."""
        if not self.many:
            return kinds.checked(name, value, self.annotation)
        values = value if isinstance(value, list | tuple) else [value]
        return tuple(kinds.checked(name, each, self.annotation) for each in values)


OPTIONS = {each.name: Option.of(each) for each in fields(Settings)}


def _names(use: Use) -> tuple[str, ...]:
    return tuple(name for name, option in OPTIONS.items() if use in option.use)


COMMANDS = {
    command: _names(Use[command.upper()]) for command in ("check", "crosscheck", "compare", "sweep", "diff", "mutants")
}
PROGRAM = _names(Use.BUILDS_OR_RUNS)
# Any of these means that the problem is the user's.
PARTS = _names(Use.NAMES_A_PROBLEM)
# The options that a config file may hold. With one input in it, every run would pass on that input alone.
CONFIGURABLE = tuple(name for name in COMMANDS["check"] if name not in _names(Use.GIVES_ONE_INPUT))


def flag(name: str) -> str:
    """An option as the command line spells it."""
    return "--" + name.replace("_", "-")
