"""From a program's edits to subjects that can run, with as few builds as its language allows."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from yutcheck.base.errors import CompileError
from yutcheck.engine.mutants.table import Entrant
from yutcheck.engine.mutants.variant import Variant
from yutcheck.engine.problem import Problem
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Program
from yutcheck.programs.languages.table import JAVA, PYTHON
from yutcheck.programs.mutants import java, native, python
from yutcheck.programs.mutants.edit import Builds, Built, Edit, edited
from yutcheck.report.model import SourceEdit


def built_together(source: Source, program: Program, edits: Sequence[Edit]) -> Builds:
    """In a worker: build the edits that can share a build."""
    if source.function or (source.language is JAVA and any(name.endswith(".java") for name, _ in source.neighbours)):
        return {}
    build = {JAVA: java.built_together, PYTHON: python.built_together}.get(source.language, native.built_together)
    try:
        return build(source, program, edits)
    except CompileError:  # Such as by a limit of the compiler.
        return {}


def unedited(problem: Problem[Any, Any], built: ProgramSubject, builds: Builds) -> Subject:
    """Return the program as its mutants run."""
    assert built.program
    return problem.mutator(built, None) if problem.mutator else _in(builds.get(None) or Built(built.program), built)


def entrant_of(
    problem: Problem[Any, Any], source: Source, built: ProgramSubject, builds: Builds, edit: Edit
) -> Entrant:
    """Return a mutant. One that has no part in the `builds` is built when it first runs."""
    if problem.mutator:
        return Entrant(problem.mutator(built, edit), edit)
    if own := builds.get(edit):
        return Entrant(_in(own, built), edit)
    return Entrant(ProgramSubject(edited(source, edit)), edit, is_built=False, is_dropped=edit in builds)


def shown_edit(source: Source, edit: Edit) -> SourceEdit:
    """Return an edit as a report has it."""
    return SourceEdit(source.file or source.name, edit.line, edit.kind, edit.old, edit.new, edit.before, edit.after)


def _in(build: Built, original: ProgramSubject) -> Subject:
    """Return the subject of a build. Under another name, it does not count as its own reference."""
    copy = ProgramSubject(
        replace(original.source, name=f"a copy of {original.name}"),
        replace(build.program, stays_warm=bool(build.words)),
    )
    return Variant(copy, words=build.words)
