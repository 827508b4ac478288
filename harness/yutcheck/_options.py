"""The options of the API and the plugin. Do not edit: `python -m yutcheck.app.keywords` prints this."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias, TypedDict

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Path = str | os.PathLike[str]
Code = Path | Callable[..., object]
Generator: TypeAlias = "Path | SearchStrategy[object]"


class _Shared(TypedDict, total=False):
    spec: "Path | None"
    where: "str | Sequence[str] | None"
    generator: "Generator | Sequence[Generator] | None"
    validator: "Path | None"
    checker: "Path | None"
    interactor: "Path | None"
    tolerance: "float | None"
    ignore_case: "bool | None"
    mind_spaces: "bool | None"
    ignore_spaces: "bool | None"
    exact: "bool | None"
    tests: "Path | Sequence[Path] | None"
    like: "str | Sequence[str] | None"
    problem: "Path | None"
    reference_time_limit: "float | None"
    corpus: "Path | None"
    examples: "int | None"
    seed: "int | None"
    workers: "int | None"
    shrink_seconds: "float | None"
    time_limit: "float | None"
    memory_limit: "int | None"
    python: "Path | None"
    encoding: "str | None"
    input_file: "Path | Sequence[Path] | None"
    env: "str | Sequence[str] | None"
    cxx: "Path | None"
    cc: "Path | None"
    cxxflags: "str | None"
    cflags: "str | None"
    cold: "bool | None"
    no_cache: "bool | None"


class CheckOptions(_Shared, total=False):
    cmd: "str | None"
    include: "str | Sequence[str] | None"
    exclude: "str | Sequence[str] | None"
    reference: "Code | None"
    against: "str | None"
    no_exact: "bool | None"
    side_effects: "bool | None"
    allow_unreached: "bool | None"
    input: "Path | None"
    input_text: "str | None"
    call: "str | None"
    rolls: "str | Iterable[int] | None"
    seconds: "float | None"
    large_seconds: "float | None"
    diagnose_seconds: "float | None"
    sanitize: "bool | None"
    no_sanitize: "bool | None"


class CrosscheckOptions(_Shared, total=False):
    cmd: "str | None"
    include: "str | Sequence[str] | None"
    exclude: "str | Sequence[str] | None"
    reference: "Code | None"
    no_exact: "bool | None"
    side_effects: "bool | None"
    input: "Path | None"
    input_text: "str | None"
    call: "str | None"
    rolls: "str | Iterable[int] | None"
    length: "int | None"
    pieces: "int | None"
    seconds: "float | None"
    large_seconds: "float | None"
    diagnose_seconds: "float | None"
    sanitize: "bool | None"
    no_sanitize: "bool | None"


class CompareOptions(_Shared, total=False):
    cmd: "str | None"
    include: "str | Sequence[str] | None"
    exclude: "str | Sequence[str] | None"
    solvers: "str | Iterable[str] | None"
    reference: "Code | None"
    no_exact: "bool | None"
    side_effects: "bool | None"
    input: "Path | None"
    input_text: "str | None"
    call: "str | None"
    diagnose_seconds: "float | None"
    growth_seconds: "float | None"


class MutantsOptions(_Shared, total=False):
    keep: "bool | None"
    seconds: "float | None"
    large_seconds: "float | None"


PLUGIN: dict[str, Literal["args", "bool", "string"]] = {
    "include": "args",
    "exclude": "args",
    "reference": "string",
    "against": "string",
    "spec": "string",
    "where": "args",
    "generator": "args",
    "validator": "string",
    "checker": "string",
    "interactor": "string",
    "tolerance": "string",
    "ignore_case": "bool",
    "mind_spaces": "bool",
    "ignore_spaces": "bool",
    "exact": "bool",
    "no_exact": "bool",
    "side_effects": "bool",
    "tests": "args",
    "like": "args",
    "allow_unreached": "bool",
    "problem": "string",
    "reference_time_limit": "string",
    "corpus": "string",
    "seconds": "string",
    "large_seconds": "string",
    "examples": "string",
    "seed": "string",
    "workers": "string",
    "shrink_seconds": "string",
    "diagnose_seconds": "string",
    "time_limit": "string",
    "memory_limit": "string",
    "python": "string",
    "encoding": "string",
    "input_file": "args",
    "env": "args",
    "cxx": "string",
    "cc": "string",
    "cxxflags": "string",
    "cflags": "string",
    "cold": "bool",
    "sanitize": "bool",
    "no_sanitize": "bool",
    "no_cache": "bool",
}
