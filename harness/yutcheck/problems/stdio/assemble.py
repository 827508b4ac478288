"""Building a `Problem` from the user's options, with a problem folder for whatever they leave out."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.files import require_writable
from yutcheck.engine.large.sizable import Sizable
from yutcheck.engine.problem import Problem
from yutcheck.engine.reference import Reference
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.engine.subjects.callable import CallableSubject
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.explainer import UserExplainer
from yutcheck.problems.stdio.formats.folder import Folder
from yutcheck.problems.stdio.inputs import GeneratorInput, Input, StoredInput, TextInput, flags_of, label_of
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.problems.stdio.oracle import OracleBuilder, UserOracle
from yutcheck.problems.stdio.parts.checker import Checker
from yutcheck.problems.stdio.parts.generator import PRELUDE, GeneratorPart, command_in
from yutcheck.problems.stdio.parts.validator import Validator
from yutcheck.problems.stdio.repeat import unescaped
from yutcheck.problems.stdio.shrink.choose import UserShrinker
from yutcheck.problems.stdio.sources import corpus
from yutcheck.problems.stdio.sources.all_inputs import UserInputs
from yutcheck.problems.stdio.sources.folder_corpus import FolderCorpus
from yutcheck.problems.stdio.sources.literals import literals_in
from yutcheck.problems.stdio.sources.strategy import Strategy, load_strategy, strategy_of
from yutcheck.problems.stdio.tokens import Comparison, Overrides, Spaces
from yutcheck.problems.stdio.trial import Judges
from yutcheck.programs.discover.find import is_function, one_source
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.discover.source import BuildMode
from yutcheck.programs.languages.table import EXECUTABLE, PYTHON
from yutcheck.report.model import ProblemFacts

if TYPE_CHECKING:
    from yutcheck.problems.stdio.parts.spec import SpecPart

# A generator, validator or checker is not being judged, so only a hang or a runaway should meet these.
_PART_SECONDS, _PART_MB = 30, 4096
# Each holds a few processes open in every worker.
_SUBJECTS_AT_ONCE = 16
_NAMED_FILES = 10
_INPUT, _CORPUS = Origin("input"), Origin("corpus")


class OldVersion(NamedTuple):
    """A subject as it was at a `commit`. `copy` names it on a command line, and `name` in a report."""

    copy: str
    name: str
    commit: str


@dataclass(frozen=True)
class ProblemOptions:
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
    spec: "SpecPart | None" = None
    old: OldVersion | None = None
    ignores_case: bool = False
    spaces: Spaces | None = None
    interactor: str | None = None
    is_repeatable: bool = False
    subjects: Sequence[Subject] = ()

    @property
    def switches(self) -> list[str]:
        """The given options that say how tokens are compared."""
        spaces = {Spaces.IGNORED: ["--ignore-spaces"], Spaces.BY_LINES: ["--mind-spaces"]}
        return (["--ignore-case"] if self.ignores_case else []) + (spaces[self.spaces] if self.spaces else [])

    def words(self, folder: Folder, running: ProgramOptions, *, only_runs: bool) -> list[str] | None:
        """Return the options of a Repeat command, or None if a command line cannot hold them."""
        generator = self.generators[0] if only_runs and not self.spec else None
        options = {
            "--problem": folder.path or None,
            "--reference": self.reference,
            "--against": self.old and self.old.commit,
            # With nothing else to name the problem, the input would be taken for the puzzle's.
            "--generator": generator,
            "--spec": self.spec.name if only_runs and self.spec else None,
            "--checker": self.checker,
            "--interactor": self.interactor,
            "--tolerance": self.tolerance,
            "--reference-time-limit": self.reference_time_limit,
        }
        words = [word for flag, value in options.items() if value is not None for word in (flag, str(value))]
        words += [*self.switches, *running.words()]
        return None if callable(self.reference) or not isinstance(generator, str | None) else words


def user_problem(
    named: ProblemOptions, folder: Folder, options: ProgramOptions, *, has_rivals: bool, peers: Sequence[str] = ()
) -> Problem[Input, OutputComparison]:
    """Build the problem. If each subject `has_rivals`, they judge each other where there is no answer."""
    for_parts = replace(options, time_limit=_PART_SECONDS, memory_limit=_PART_MB, input_files=())

    def part(role: str, name: str) -> ProgramSubject:
        if is_function(name):
            raise UsageError(f"the {role} must be a program, and {name} is a function")
        source = (folder.reader.part if name in folder.part_programs else one_source)(name, for_parts)
        # A slow interactor would hold the subject up.
        is_quick = source.build_mode is BuildMode.AS_JUDGED and role != "interactor"
        source = replace(source, build_mode=BuildMode.QUICKLY) if is_quick else source
        return ProgramSubject(
            replace(source, has_assertions=True),
            prelude=PRELUDE if role == "generator" and source.language is PYTHON else (),
        )

    def generator(name: str) -> GeneratorPart:
        file, arguments = command_in(name)
        return GeneratorPart(name, part("generator", file), arguments)

    only = _single_input(named, folder)
    given = () if only else named.generators or folder.generators
    seeded = [name for name in dict.fromkeys(each for each in given if isinstance(each, str)) if not is_function(name)]
    strategies = [_strategy(each, place, for_parts) for place, each in enumerate(given, 1) if each not in seeded]
    first, left_out = ([only], "") if only else _first_inputs(named, folder)
    fixed = [input.generator for _, input in first if isinstance(input, GeneratorInput)]
    interactor = _interactor(named, folder, options, part)
    # A package's interactor leaves no output, so its solutions have nothing to give.
    own = None if interactor and interactor.kattis else folder.reference
    reference = reference_of(named.reference or own, named.old, named.reference_time_limit, options, folder)
    drawn = named.spec.name if named.spec and not only else None
    _require_inputs(named, folder, bool(first), bool(given or drawn), left_out)
    # Inputs alone ask whether the subjects run at all. Beside a way to compare, a reference was forgotten.
    has_checker = bool(interactor or named.checker or (folder.checkers and named.tolerance is None))
    compares = reference or interactor or has_rivals or folder.path or named.checker or named.tolerance is not None
    only_runs = bool(named.generators or named.spec) and not (compares or named.switches)
    if not (reference or has_rivals or only_runs or has_checker):
        _require_answers(folder, first, bool(given or drawn))

    checker = _checker(named, folder, part)
    has_others = bool(given or drawn) or not all(flags_of(input) for _, input in first)
    if folder.why_no_common_flags and has_others and not named.checker and named.tolerance is None:
        advice = "so say with --tolerance or --checker how an input that is not the package's is compared"
        raise UsageError(f"{folder.why_no_common_flags}, {advice}")
    if interactor and interactor.kattis and has_others and any(map(_has_an_answer, folder.stored)):
        raise UsageError(f"the interactor of {folder.path} gets an .ans file, which no other input has")
    validators = (
        [Validator(part("validator", named.validator))]
        if named.validator
        else [
            Validator(part("validator", name), folder.kattis).with_flags(folder.validator_flags)
            for name in folder.validators
        ]
    )
    generators = {name: generator(name) for name in (*seeded, *fixed)}
    by_agreement = has_rivals and not (reference or (interactor and checker))
    overrides = Overrides(named.tolerance, named.ignores_case, named.spaces)
    judges = Judges(
        reference, checker, Comparison(), frozenset(peers), by_agreement, only is not None, overrides, interactor
    )
    judges = judges.with_flags(folder.validator_flags)
    oracle = UserOracle(
        judges,
        generators,
        validators,
        named.spec,
        named.is_repeatable,
        winner=None if reference else reference_of(folder.reference, None, named.reference_time_limit, options, folder),
    )
    programs = [*named.subjects, *([reference.subject] if reference else ())]
    sources = (each.source for each in programs if isinstance(each, ProgramSubject))
    texts = (each.text for each in sources if each.language is not EXECUTABLE)
    literals = literals_in(texts, named.spec.narrowed) if named.spec else ()
    by_name = {each.name: each for each in strategies}
    return Problem(
        ProblemFacts("custom"),
        UserInputs(
            first, seeded, by_name, drawn, literals, named.spec.narrowed if named.spec and not has_rivals else None
        ),
        OracleBuilder(oracle),
        UserShrinker(
            seeded,
            by_name,
            None if folder.why_no_common_flags else folder.validator_flags.output_flags,
            folder.lacks_a_validator and not named.validator,
        ),
        UserExplainer(
            named.words(folder, options, only_runs=only_runs),
            by_agreement,
            bool(named.corpus),
            named.spec,
            _words_to_run(named, folder, options),
        ),
        _corpus(Path(named.corpus), folder) if named.corpus else None,
        notes=tuple(filter(None, (*folder.notes(), left_out))),
        portable=reference is None or reference.subject.traits.portable,
        subjects_at_once=_SUBJECTS_AT_ONCE,
        sizes_vary=True,
        sizable=_shapes(named.spec) if named.spec else None,
    )


def _checker(named: ProblemOptions, folder: Folder, part: Callable[[str, str], ProgramSubject]) -> Checker | None:
    """Return the checker, if any. A `--tolerance` replaces a folder's checker."""
    if len(folder.checkers) > 1 and not named.checker:
        raise UsageError(
            f"{folder.path} has several checkers, {' and '.join(folder.checkers)}; choose one with --checker"
        )
    if named.checker and named.tolerance is not None:
        raise UsageError("--tolerance and --checker exclude each other: the checker decides what is close enough")
    if not (name := named.checker or (folder.checkers[0] if folder.checkers and named.tolerance is None else None)):
        return None
    if named.switches:
        raise UsageError(f"{named.switches[0]} has no effect, since the checker {name} decides what is right")
    return Checker(part("checker", name), folder.kattis and name in folder.checkers, trims=folder.trims_for_checker)


def _interactor(
    named: ProblemOptions, folder: Folder, options: ProgramOptions, part: Callable[[str, str], ProgramSubject]
) -> Interactor | None:
    if len(names := [named.interactor] if named.interactor else folder.interactors) > 1:
        raise UsageError(f"{folder.path} has several interactors, {' and '.join(names)}; choose one with --interactor")
    if names and options.input_files:
        raise UsageError("--input-file would show the hidden input, which only the interactor reads")
    if names and (callable(named.reference) or is_function(named.reference or "")):
        raise UsageError("only a program can talk to an interactor, and the reference is a function")
    is_packaged = bool(names) and folder.kattis and names[0] in folder.interactors
    if is_packaged and named.checker:
        raise UsageError(f"--checker has no effect, since the interactor of {folder.path} leaves no output to judge")
    return Interactor(part("interactor", names[0]), is_packaged) if names else None


def _has_an_answer(test: StoredInput) -> bool:
    return bool(test.answer and corpus.read(test.answer).strip())


def _corpus(path: Path, folder: Folder) -> FolderCorpus:
    is_in_package = folder.kattis and path.resolve().is_relative_to(Path(folder.path).resolve())
    return FolderCorpus(path, ".ans") if is_in_package else FolderCorpus(path)


def _words_to_run(named: ProblemOptions, folder: Folder, options: ProgramOptions) -> list[str] | None:
    seconds, megabytes = options.time_limit or folder.time_limit, options.memory_limit or folder.memory_limit
    running = replace(options, time_limit=seconds or None, memory_limit=megabytes or None)
    return ["--spec", named.spec.name, *running.words()] if named.spec else None


def _shapes(spec: "SpecPart") -> Sizable[Input]:
    from yutcheck.problems.stdio.large.shapes import SpecShapes

    return SpecShapes(spec)


def _strategy(given: object, place: int, options: ProgramOptions) -> Strategy:
    if isinstance(given, str):
        return load_strategy(one_source(given, options))
    return strategy_of(f"strategy {place}", given)


def reference_of(
    named: str | Callable[..., object] | None,
    old: OldVersion | None,
    seconds: float | None,
    options: ProgramOptions,
    folder: Folder,
) -> Reference | None:
    """Return the reference. It gets the user's time limit, and never a folder's, which is for a fast solution."""
    if not isinstance(reference := old.copy if old else named, str):
        return Reference(CallableSubject(reference), seconds is not None) if reference else None
    files = () if is_function(reference) else options.input_files
    limits = replace(options, time_limit=seconds or options.time_limit, memory_limit=_PART_MB, input_files=files)
    source = folder.solution(reference, limits) or one_source(reference, limits)
    if source.obstacle:
        raise UsageError(f"the reference {source.name} cannot be run: {source.obstacle}")
    return Reference(ProgramSubject(replace(source, name=old.name) if old else source), seconds is not None)


def _single_input(named: ProblemOptions, folder: Folder) -> Drawn[Input] | None:
    if named.input is not None and named.input_text is not None:
        raise UsageError("give either --input or --input-text, not both")
    if named.input_text is not None:
        return _INPUT, TextInput(unescaped(named.input_text), "--input-text")
    if named.input == "-":
        return _INPUT, TextInput(corpus.read_stream(sys.stdin.buffer, "standard input"), "standard input")
    if named.input is None:
        return None
    for place_of in (os.path.abspath, os.path.realpath):
        if own := [each for each in folder.stored if place_of(each.path) == place_of(named.input)]:
            return _INPUT, own[0]
    text = corpus.read(Path(named.input))
    # A pipe, as from `<(...)`, can be read only once.
    return _INPUT, corpus.stored(Path(named.input)) if Path(named.input).is_file() else TextInput(text, named.input)


def _first_inputs(named: ProblemOptions, folder: Folder) -> tuple[list[Drawn[Input]], str]:
    """Return the fixed inputs, and a note on any unread files that might have been meant as tests."""
    kept, unread = corpus.scan(Path(named.corpus), is_packaged=folder.kattis) if named.corpus else ([], [])
    own = {each.path.resolve(): each for each in folder.stored}
    stored = dict.fromkeys([*(own.get(each.path.resolve(), each) for each in kept), *folder.stored])
    first: list[Drawn[Input]] = [(_CORPUS, each) for each in stored]
    if folder.has_no_input:
        first.append((_CORPUS, TextInput(b"", "the empty input")))
    for name in folder.fixed_generators:
        answer = Path(f"{name}.out")
        first.append((_CORPUS, GeneratorInput(name, None, corpus.answer_in(answer) if answer.is_file() else None)))
    left_out = list(map(str, dict.fromkeys([*unread, *folder.left_out])))
    if not left_out:
        return first, ""
    shown = ", ".join(left_out[:_NAMED_FILES])
    more = f" and {len(left_out) - _NAMED_FILES:,} more" if len(left_out) > _NAMED_FILES else ""
    return first, f"Not read as tests: {shown}{more}. Name a test NAME.in, and its answer NAME.out."


def _require_inputs(named: ProblemOptions, folder: Folder, has_stored: bool, generates: bool, left_out: str) -> None:
    if not has_stored and not generates:
        where = " and ".join(filter(None, (folder.path, named.corpus)))
        found = f"no generator and no NAME.in file is in {where}" if where else "no inputs are given"
        raise UsageError(f"{found}: name a --spec, a --generator, a --corpus or an --input", left_out)
    if generates and named.corpus:
        require_writable(Path(named.corpus), folder=True)


def _require_answers(folder: Folder, first: Sequence[Drawn[Input]], generates: bool) -> None:
    lacks = f"{folder.path} has none (correct*, reference*, brute* or submissions/accepted), so " if folder.path else ""
    if generates:
        raise UsageError(f"generated inputs need a reference: {lacks}name one with --reference")
    for _, input in first:
        if isinstance(input, StoredInput | GeneratorInput | TextInput) and input.answer is None:
            raise UsageError(
                f"{label_of(input)} has no .out or .ans file, so it needs a reference: {lacks}give --reference"
            )
