"""From settings to a problem and its subjects. This is the one place that chooses the kind of problem."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from yutcheck.app import defaults
from yutcheck.app.settings import PARTS, Settings
from yutcheck.app.typed import takes_arguments
from yutcheck.base.errors import UsageError
from yutcheck.base.progress import SILENT, Progress
from yutcheck.base.text import listed
from yutcheck.engine.problem import Problem
from yutcheck.engine.subjects.callable import CallableSubject
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.host_variables import host_variables
from yutcheck.problems.puzzle.game import reader
from yutcheck.problems.puzzle.game.rolls import STANDARD, Game, Rolls, checked
from yutcheck.problems.puzzle.solver_subject import solver_subject
from yutcheck.problems.stdio.formats.folder import Folder
from yutcheck.problems.stdio.parts.generator import command_in
from yutcheck.problems.stdio.sources import corpus
from yutcheck.problems.stdio.tokens import Spaces
from yutcheck.programs.discover.find import find_sources, is_function, one_source
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.discover.source import Source
from yutcheck_solvers.registry import DEFAULT_SOLVERS

if TYPE_CHECKING:
    from yutcheck.problems.stdio.assemble import OldVersion
    from yutcheck.problems.stdio.parts.spec import SpecPart
    from yutcheck.spec.model import Spec

_PUZZLE_ONLY = ("rolls", "solvers", "length", "pieces")


@dataclass(frozen=True)
class Job:
    """A command's work on one problem: its settings, and the problem and subjects that follow from them."""

    command: str
    settings: Settings
    progress: Progress = SILENT
    peers: tuple[str, ...] = ()

    @cached_property
    def is_custom(self) -> bool:
        """Whether the problem is the user's own. A corpus folder, or an input with a stored answer, implies so."""
        settings = self.settings
        custom = bool(
            settings.given(PARTS)
            or self.is_typed
            or (settings.corpus and (os.path.isdir(settings.corpus) or settings.corpus.endswith(os.sep)))  # noqa: PTH112
            or (settings.input and corpus.stored(Path(settings.input)).answer)
            or (
                self.command == "crosscheck" and settings.paths and settings.solvers is None and self._one_input_is_text
            )
        )
        if custom and (theirs := settings.given(_PUZZLE_ONLY)):
            raise UsageError(
                f"{theirs[0]} is for the dice-yut puzzle, and the other options name a problem of your own"
            )
        return custom

    @cached_property
    def is_typed(self) -> bool:
        """Whether its subjects are functions whose arguments are neither a text nor rolls."""
        return takes_arguments(self.command, self.settings)

    @property
    def _one_input_is_text(self) -> bool:
        return bool(self.settings.given(("input", "input_text")))

    @cached_property
    def folder(self) -> Folder:
        """The parts that `--problem` gives."""
        if self.settings.problem is None:
            return Folder()
        from yutcheck.problems.stdio.formats.read import read_folder

        folder = read_folder(self.settings.problem).with_a_usable_reference(self.program_options)
        self.progress.say(folder.summary())
        return folder

    @cached_property
    def _spec_part(self) -> "SpecPart | None":
        if (path := self.settings.spec or self.folder.spec) is None:
            if self.settings.where and not self.is_typed:
                raise UsageError(
                    "--where adds a condition to a spec, so name one with --spec; or check a typed function"
                )
            return None
        from yutcheck.problems.stdio.parts.spec import SpecPart
        from yutcheck.spec.draw.drawer import require_inputs

        part = SpecPart.load(path, self.settings.where or ())
        require_inputs(part.narrowed)
        return part

    @property
    def spec(self) -> "Spec | None":
        """The spec from `--spec` or from the folder, with the `--where` conditions."""
        return self._spec_part.narrowed if self._spec_part else None

    @cached_property
    def program_options(self) -> ProgramOptions:
        """The options for building and running programs, as the user gave them."""
        s = self.settings
        return ProgramOptions(
            s.python, s.encoding, s.input_file or (), s.time_limit, s.memory_limit, s.cxx, s.cc, s.cxxflags, s.cflags,
            cache=not s.no_cache,
            cold=bool(s.cold),
            output_mb=corpus.MAX_TEXT_MB if self.is_custom else ProgramOptions.output_mb,
            is_typed=self.is_typed,
            shared_folders=self._shared_folders(),
            passed_on=s.env or (),
            host_variables=host_variables() if self.is_typed else (),
        )  # fmt: skip

    def _shared_folders(self) -> tuple[Path, ...]:
        """Return the folders whose files both sides see: the reference's, and that of a lone subject."""
        paths = self.settings.paths or ()
        names = [self.settings.reference, *(paths if len(paths) == 1 and self.is_custom else ())]
        files = (Path(_real(_file_of(name))) for name in names if isinstance(name, str))
        return tuple(file.parent for file in files if os.path.isfile(file))  # noqa: PTH113

    @property
    def game(self) -> Game:
        settings = self.settings
        return Game(**{name: value for name in ("length", "pieces") if (value := getattr(settings, name)) is not None})

    @cached_property
    def solver_names(self) -> list[str]:
        """The puzzle's solvers that take part. A name may also be the user's function."""
        if self.is_custom or self.command not in ("crosscheck", "compare"):
            return []
        given = DEFAULT_SOLVERS if self.settings.solvers is None else self.settings.solvers
        return list(dict.fromkeys(given))

    @cached_property
    def subjects(self) -> list[Subject]:
        """Solvers and functions in the order given, then programs, then callables."""
        settings = self.settings
        solvers = (
            ProgramSubject(self.sources([name])[0])
            if is_function(name)
            else solver_subject(name, self.game, settings.time_limit)
            for name in self.solver_names
        )
        named = [path for path in settings.paths or () if isinstance(path, str)]
        callables = [CallableSubject(each) for each in settings.paths or () if callable(each)]
        subjects = [*solvers, *map(ProgramSubject, self.sources(named, settings.cmd or ())), *callables]
        return list(dict.fromkeys(subjects))

    def sources(self, names: list[str], commands: tuple[str, ...] = ()) -> list[Source]:
        """Find the sources of the named solutions. The problem's own programs in a named folder are left out."""
        options, settings = self.program_options, self.settings
        options = replace(options, cold=options.cold or self.command == "compare")
        found = find_sources(
            names,
            commands,
            options,
            include=settings.include or (),
            exclude=settings.exclude or (),
            left_out=lambda path, reason: self.progress.say(f"left out {path}: {reason}"),
            read=self.folder.solution,
        )
        found = list(map(self.folder.limited, found))
        parts = self._part_files() - {_real(name) for name in names}
        return [source for source in found if source.function or not source.path or _real(source.name) not in parts]

    def with_programs(self, names: tuple[str, ...], command: str | None = None, peers: tuple[str, ...] = ()) -> "Job":
        """Return a job for the same problem with other subjects."""
        job = Job(command or self.command, replace(self.settings, paths=names, cmd=None), self.progress, peers)
        return job.in_folder(self.folder)

    def in_folder(self, folder: Folder) -> "Job":
        """Set a folder that is already read, so that it is not read and announced again. Return this job."""
        vars(self)["folder"] = folder
        return self

    def narrowed_to(self, names: list[str]) -> "Job":
        """Return the job with only the subjects that are named, or that lie in a named folder."""
        own = [(_real(file), subject.name) for subject in self.subjects if (file := subject.traits.file)]
        kept = []
        for name in names:
            place, function = _real(_file_of(name)), name.removeprefix(_file_of(name))
            inside = [each for file, each in own if Path(file).is_relative_to(place)]
            if place not in dict(own):
                kept += inside
            # Each function of a file may be a problem of its own.
            elif any(not (function and is_function(each)) or each.endswith(function) for each in inside):
                kept += inside if not function and all(map(is_function, inside)) else [name]
        return self.with_programs(tuple(kept))

    def _part_files(self) -> set[str]:
        settings, folder = self.settings, self.folder
        names = [
            settings.reference or folder.reference,
            settings.validator,
            settings.checker,
            settings.interactor,
            *(command_in(each)[0] for each in settings.generator or () if isinstance(each, str)),
            *folder.part_programs,
        ]
        return {_real(_file_of(name)) for name in names if isinstance(name, str)}

    @property
    def has_one_input(self) -> bool:
        """Whether one input stands in place of the search."""
        return self._one_input_is_text or bool(self.settings.given(("rolls", "call")))

    @cached_property
    def problem(self) -> Problem[Any, Any]:
        """The problem. Only the modules of its own kind are imported."""
        if self.is_typed:
            return self._functions()
        if given := self.settings.given(("call", "like", "tests")):
            raise UsageError(f"{given[0]} is for functions: name them as file.py:function, with a --reference")
        return self._user_problem() if self.is_custom else self._puzzle()

    def one_for_each_reference(self) -> list["Job"]:
        """Split the job by reference. With `--against`, each subject has its own."""
        if self.settings.against is None or len(self.subjects) < 2:
            return [self]
        if self.settings.cmd:
            raise UsageError("--against needs a file to look up, and a --cmd has none")
        return [self.with_programs((subject.name,)) for subject in self.subjects]

    @cached_property
    def _old_version(self) -> "OldVersion | None":
        if (revision := self.settings.against) is None:
            return None
        from yutcheck.app.revision import file_at
        from yutcheck.problems.stdio.assemble import OldVersion

        (subject,) = self.subjects
        if self.settings.reference is not None:
            raise UsageError("give either --reference or --against, not both")
        if not (isinstance(subject, ProgramSubject) and (source := subject.source).file):
            raise UsageError(f"--against needs a file to look up, and {subject.name} has none")
        copy, commit = file_at(revision, source.file, source.function)
        return OldVersion(
            f"{copy}:{source.function}" if source.function else str(copy), f"{subject.name} at {revision}", commit
        )

    def _functions(self) -> Problem[Any, Any]:
        from yutcheck.problems.functions.assemble import FunctionOptions, function_problem
        from yutcheck.problems.functions.real_calls import ProjectTests
        from yutcheck.problems.stdio.assemble import reference_of

        s, old, options = self.settings, self._old_version, self.program_options
        reference = reference_of(s.reference, old, s.reference_time_limit, options, self.folder)
        if reference is None and (self.command in ("check", "prove") or len(self.subjects) < 2):
            raise UsageError("a function needs an old one to be compared with: name it with --reference or --against")
        flags = {"--against": old.commit} if old else {"--reference": s.reference}
        flags |= {"--tolerance": s.tolerance, "--reference-time-limit": s.reference_time_limit}
        words = [word for flag, value in flags.items() if value is not None for word in (flag, str(value))]
        if s.exact and s.no_exact:
            raise UsageError("give either --exact or --no-exact, not both")
        exact = self.command == "prove" or bool(s.exact or (old and not s.no_exact))
        if exact != bool(old):
            words.append("--exact" if exact else "--no-exact")
        words += s.given(["side_effects"]) if s.side_effects else []
        named = FunctionOptions(
            reference,
            s.where or (),
            tuple(map(_strategy_place, s.generator or ())),
            s.tolerance,
            s.corpus,
            s.call,
            next(iter(self._reference_as_subject()), ""),
            None if callable(s.reference) else [*words, *options.words()],
            exact,
            bool(s.side_effects),
            s.like or (),
            ProjectTests(s.tests, s.python, self.command == "mutants") if s.tests else None,
            bool(s.allow_unreached),
            bool(s.cold),
        )
        return function_problem(self.subjects, named, self.command)

    def _user_problem(self) -> Problem[Any, Any]:
        from yutcheck.problems.stdio.assemble import ProblemOptions, user_problem

        s = self.settings
        if s.mind_spaces and s.ignore_spaces:
            raise UsageError("give either --mind-spaces or --ignore-spaces, not both")
        functions = [
            each.name for each in self.subjects if not isinstance(each, ProgramSubject) or each.source.function
        ]
        if functions and (s.interactor or self.folder.interactors):
            raise UsageError(f"only a program can talk to an interactor, and {functions[0]} is a function")
        named = ProblemOptions(
            s.reference,
            s.generator or (),
            s.validator,
            s.checker,
            s.tolerance,
            s.corpus,
            s.input,
            s.input_text,
            s.reference_time_limit,
            self._spec_part,
            self._old_version,
            bool(s.ignore_case),
            Spaces.BY_LINES if s.mind_spaces else Spaces.IGNORED if s.ignore_spaces else None,
            s.interactor,
            is_repeatable=s.examples is not None,
            subjects=self.subjects,
        )
        problem = user_problem(
            named,
            self.folder,
            self.program_options,
            has_rivals=len(self.subjects) > 1 and self.command in ("crosscheck", "compare"),
            peers=self.peers or self._reference_as_subject(),
        )
        return replace(problem, notes=(*problem.notes, *self._note_on_unused_programs()))

    def _note_on_unused_programs(self) -> Iterator[str]:
        sources = [each.source for each in self.subjects if isinstance(each, ProgramSubject)]
        used = self._part_files() | {_real(each.shown(name)) for each in sources for name, _ in each.neighbours}
        used |= {_real(each.file) for each in sources if each.file}
        if unused := [name for name in self.folder.programs_without_a_role() if _real(name) not in used]:
            yield f"No role in the folder: {listed(unused)}. A checker is named checker.*, or with --checker."

    def _reference_as_subject(self) -> list[str]:
        reference = self.settings.reference or self.folder.reference
        names = [subject.name for subject in self.subjects if subject.traits.file] if isinstance(reference, str) else []
        return [name for name in names if _real(name) == _real(str(reference))]

    @property
    def diagnose_seconds(self) -> float:
        given = self.settings.diagnose_seconds
        return defaults.DIAGNOSE_SECONDS if given is None else given

    def _puzzle(self) -> Problem[Any, Any]:
        from yutcheck.problems.puzzle.explainer import PuzzleExplainer
        from yutcheck.problems.puzzle.puzzle import puzzle

        refereed, only = self.command == "crosscheck", self._only_rolls()
        explainer = PuzzleExplainer(
            self.diagnose_seconds, only is not None, self._crosscheck_words() if refereed else None
        )
        kept = Path(self.settings.corpus) if self.settings.corpus else None
        return puzzle(self.game, kept, only, explainer, second_tier=self.command == "check", refereed=refereed)

    def _crosscheck_words(self) -> tuple[str, ...]:
        """The command that repeats this one, less the input. There is none if it would have to name a callable."""
        game, programs = self.game, [each.traits.words for each in self.subjects[len(self.solver_names) :]]
        words = ["crosscheck", *(word for each in programs for word in each), "--solvers", ",".join(self.solver_names)]
        if game != STANDARD:
            words += ["--length", str(game.length), "--pieces", str(game.pieces)]
        return (*words, *self.program_options.words()) if all(programs) else ()

    def _only_rolls(self) -> Rolls | None:
        settings, length = self.settings, self.game.length
        if len(given := settings.given(("rolls", "input", "input_text"))) > 1:
            raise UsageError(f"give either {given[0]} or {given[1]}, not both")
        if not given:
            return None
        if settings.rolls is not None:
            words = [settings.rolls] if isinstance(settings.rolls, str) else map(str, checked(settings.rolls))
            return reader.read_arguments(words, length, "--rolls")
        try:
            if settings.input is None:
                return reader.read_arguments(str(settings.input_text).split("\\n"), length, "--input-text")
            return reader.read_one(settings.input, length)
        except UsageError as error:
            raise UsageError(f"{error}. For a problem of your own, add --reference") from None


def _strategy_place(generator: object) -> object:
    """Return the file and the function of a named strategy, for a worker to load. An object is returned as it is."""
    if not isinstance(generator, str):
        return generator
    source = one_source(generator, ProgramOptions())
    return str(source.path), source.function


def _file_of(name: str) -> str:
    return name.rpartition(":")[0] if is_function(name) else name


def _real(path: str | Path) -> str:
    return os.path.realpath(path)
