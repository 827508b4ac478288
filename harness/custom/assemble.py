"""From what the user named, and a folder for the rest, to a problem."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from harness.base.errors import UsageError
from harness.base.files import require_writable
from harness.custom.inputs import Input, Printed, Text, label_of
from harness.custom.layouts.folder import Folder
from harness.custom.oracle import UserOracle
from harness.custom.parts import Checker, Validator
from harness.custom.problem import UserProblem
from harness.custom.repeat import unescaped
from harness.custom.sources import corpus, seeded_random
from harness.custom.sources.strategy import Strategy, load_strategy, strategy_of
from harness.engine.problem import Drawn
from harness.engine.subjects.callable import CallableSubject
from harness.engine.subjects.program import ProgramSubject
from harness.engine.subjects.subject import Subject
from harness.programs.discover.find import is_function, one_source
from harness.programs.discover.options import ProgramOptions
from harness.programs.languages.table import PYTHON

# A generator, validator or checker is not being judged, so only a hang or a runaway should meet these.
_PART_SECONDS, _PART_MB = 30, 4096


@dataclass(frozen=True)
class Named:
    """The options that describe a problem. Each wins over the same part of a folder."""

    reference: str | Callable[[str], object] | None = None
    generators: Sequence[object] = ()
    validator: str | None = None
    checker: str | None = None
    tolerance: float | None = None
    corpus: str | None = None
    input: str | None = None
    input_text: str | None = None
    reference_time_limit: float | None = None

    def words(self, folder: Folder, running: ProgramOptions) -> list[str] | None:
        """Those that a repeat needs, if a command line can hold them."""
        options = {
            "--problem": folder.path or None,
            "--reference": self.reference,
            "--checker": self.checker,
            "--tolerance": self.tolerance,
            "--reference-time-limit": self.reference_time_limit,
        }
        words = [word for flag, value in options.items() if value is not None for word in (flag, str(value))]
        return None if callable(self.reference) else [*words, *running.words()]


def user_problem(
    named: Named, folder: Folder, options: ProgramOptions, *, needs_truth: bool, peers: Sequence[str] = ()
) -> UserProblem:
    """With `needs_truth`, there are no other subjects to compare with, so every input must have an answer."""
    for_parts = replace(options, time_limit=_PART_SECONDS, memory_limit=_PART_MB, input_files=())

    def part(role: str, name: str) -> ProgramSubject:
        if is_function(name):
            raise UsageError(f"the {role} must be a program, and {name} is a function")
        source = one_source(name, for_parts)
        seeds = role == "generator" and source.language is PYTHON
        return ProgramSubject(source, prelude=seeded_random.__file__ if seeds else None)

    only = _only(named)
    given = () if only else named.generators or folder.generators
    seeded = [name for name in dict.fromkeys(each for each in given if isinstance(each, str)) if not is_function(name)]
    strategies = [_strategy(each, place, for_parts) for place, each in enumerate(given, 1) if each not in seeded]
    first = [only] if only else _first_inputs(named, folder)
    fixed = [input.generator for _, input in first if isinstance(input, Printed)]
    reference = _reference(named, folder, options)
    _require_work(named, folder, first, bool(given), needs_truth and not reference)

    if len(folder.checkers) > 1 and not named.checker:
        raise UsageError(
            f"{folder.path} has several checkers, {' and '.join(folder.checkers)}; choose one with --checker"
        )
    if named.checker and named.tolerance is not None:
        raise UsageError("--tolerance and --checker exclude each other: the checker decides what is close enough")
    checker = Checker(part("checker", named.checker)) if named.checker else None
    if folder.checkers and not checker and named.tolerance is None:
        checker = Checker(part("checker", folder.checkers[0]), folder.kattis, folder.checker_flags)
    validators = [
        Validator(part("validator", name), folder.kattis, folder.validator_flags)
        for name in folder.validators
        if not named.validator
    ]
    validators += [Validator(part("validator", named.validator))] if named.validator else []
    comparison = folder.comparison
    if named.tolerance is not None:
        comparison = replace(comparison, absolute=named.tolerance, relative=named.tolerance)
    generators = {name: part("generator", name) for name in (*seeded, *fixed)}
    oracle = UserOracle(reference, generators, validators, checker, comparison, frozenset(peers))
    kept = Path(named.corpus) if named.corpus else None
    return UserProblem(
        oracle, first, seeded, {each.name: each for each in strategies}, kept, named.words(folder, options)
    )


def _strategy(given: object, place: int, options: ProgramOptions) -> Strategy:
    return (
        load_strategy(one_source(given, options)) if isinstance(given, str) else strategy_of(f"strategy {place}", given)
    )


def _reference(named: Named, folder: Folder, options: ProgramOptions) -> Subject | None:
    """It gets the time limit that the user gave, and never a folder's, which is meant for a fast solution."""
    reference = named.reference or folder.reference
    if not isinstance(reference, str):
        return CallableSubject(reference) if reference else None
    seconds = named.reference_time_limit or options.time_limit
    files = () if is_function(reference) else options.input_files
    return ProgramSubject(
        one_source(reference, replace(options, time_limit=seconds, memory_limit=_PART_MB, input_files=files))
    )


def _only(named: Named) -> Drawn[Input] | None:
    if named.input is not None and named.input_text is not None:
        raise UsageError("give either --input or --input-text, not both")
    if named.input_text is not None:
        return "input", Text(unescaped(named.input_text), "--input-text")
    if named.input == "-":
        return "input", Text(corpus.read_stream(sys.stdin.buffer, "standard input"), "standard input")
    if named.input is None:
        return None
    text = corpus.read(Path(named.input))
    # A pipe, as from `<(...)`, can be read only once.
    return "input", corpus.stored(Path(named.input)) if Path(named.input).is_file() else Text(text, named.input)


def _first_inputs(named: Named, folder: Folder) -> list[Drawn[Input]]:
    kept = corpus.load(Path(named.corpus)) if named.corpus else []
    first: list[Drawn[Input]] = [("corpus", each) for each in dict.fromkeys([*kept, *folder.stored])]
    for name in folder.fixed_generators:
        answer = Path(f"{name}.out")
        first.append(("corpus", Printed(name, None, answer if answer.is_file() else None)))
    return first


def _require_work(
    named: Named, folder: Folder, first: Sequence[Drawn[Input]], generates: bool, only_stored_answers: bool
) -> None:
    lacks = f"{folder.path} has none (correct*, reference*, brute* or submissions/accepted), so " if folder.path else ""
    if not first and not generates:
        where = " and ".join(filter(None, (folder.path, named.corpus)))
        found = f"no generator and no NAME.in file is in {where}" if where else "no inputs are given"
        raise UsageError(f"{found}: name a --generator, a --corpus or an --input")
    if generates and named.corpus:
        require_writable(Path(named.corpus), folder=True)
    if only_stored_answers and generates:
        raise UsageError(f"generated inputs need a reference: {lacks}name one with --reference")
    for _, input in first if only_stored_answers else ():
        if input.answer is None:
            raise UsageError(
                f"{label_of(input)} has no .out or .ans file, so it needs a reference: {lacks}give --reference"
            )
