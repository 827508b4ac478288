"""How a script names a subject, and from where that is imported."""

import inspect
from pathlib import Path

from yutcheck.engine.subjects.callable import CallableSubject
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.host.project import Project
from yutcheck.problems.functions.host.scope import Name, VersionScope


def name_of(subject: Subject) -> Name:
    """Return a subject's module, its function or class, and its member or ""."""
    if isinstance(subject, CallableSubject):
        scope = VersionScope(subject.function)
        root = scope.root.__qualname__ if inspect.isclass(scope.root) else subject.name
        root = root.rpartition("<locals>.")[2] if root[:1] != "<" else "function"
        return _importable(scope.module.get("__name__", "")), root, scope.member
    assert isinstance(subject, ProgramSubject) and subject.source.path
    source = subject.source
    root, _, member = str(source.function).rpartition(".")
    return _importable(source.module or Path(source.path or "").stem), root or member, member if root else ""


def folder_of(subject: Subject) -> Path:
    """Return the folder from which a subject's module is imported."""
    if isinstance(subject, ProgramSubject):
        return Path(Project(str(subject.source.path), subject.source.module or "").root)
    assert isinstance(subject, CallableSubject)
    return Path(VersionScope(subject.function).project.root)


def _importable(module: str) -> str:
    """Return a module's name as an `import` can have it, which that of `my-file.py` is not."""
    return ".".join(each if each.isidentifier() else "module" for each in module.split("."))
