"""The keyword arguments of the API's searching functions, for type checkers and editors."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Path = str | os.PathLike[str]
Code = Path | Callable[..., object]


class _Shared(TypedDict, total=False):
    cmd: str | None
    include: str | Sequence[str] | None
    exclude: str | Sequence[str] | None
    reference: Code | None
    generator: "Path | SearchStrategy[str] | Sequence[Path | SearchStrategy[str]] | None"
    validator: Path | None
    checker: Path | None
    tolerance: float | None
    problem: Path | None
    reference_time_limit: float | None
    corpus: Path | None
    input: Path | None
    input_text: str | None
    examples: int | None
    seed: int | None
    workers: int | None
    shrink_seconds: float | None
    diagnose_seconds: float | None
    time_limit: float | None
    memory_limit: int | None
    python: Path | None
    encoding: str | None
    input_file: Path | Sequence[Path] | None
    cxx: Path | None
    cc: Path | None
    cxxflags: str | None
    cflags: str | None
    cold: bool
    no_cache: bool


class CheckOptions(_Shared, total=False):
    seconds: float | None
    rolls: str | Iterable[int] | None


class CrosscheckOptions(CheckOptions, total=False):
    length: int
    pieces: int


class CompareOptions(_Shared, total=False):
    solvers: str | Iterable[str] | None
    growth_seconds: float | None
