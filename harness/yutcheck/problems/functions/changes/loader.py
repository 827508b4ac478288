"""Loading a callable in both versions, and what it means if one does not load."""

import os
from collections.abc import Container, Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from yutcheck.base.concern import Concern, void
from yutcheck.base.errors import CompileError, UsageError
from yutcheck.engine.pools.pool import Pending, Pool
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.changes.options import DiffOptions
from yutcheck.problems.functions.changes.plan import DiffPlan
from yutcheck.problems.functions.changes.version import SymbolName
from yutcheck.problems.functions.host.guard import STOPPED_IMPORT
from yutcheck.programs.discover.find import one_source
from yutcheck.programs.discover.options import ProgramOptions

# Every module has it, so it loads if the module does.
_ANY_MODULE = "__dir__"
_OTHER_PYTHON = "If the project's libraries are in another environment, name its interpreter with --python."


class Loading(NamedTuple):
    """Both versions of a callable, or why there are not two.

    The new version's import may have an `error` that the old one's has not. A name may be no callable, `is_missing`
    in the old version or the new one. Any other trouble is a `concern`.
    """

    old: Subject | None = None
    new: Subject | None = None
    error: CompileError | None = None
    is_missing: tuple[bool, bool] = False, False
    concern: Concern | None = None


def shown(plan: DiffPlan, name: SymbolName) -> SymbolName:
    """Return a name with its file as the user would write it."""
    return name._replace(file=os.path.relpath(plan.change.top / name.file))


class Loader:
    """Starts to load a callable's `old` and `new` name in the pool."""

    def __init__(self, plan: DiffPlan, old: SymbolName, new: SymbolName, options: DiffOptions, pool: Pool) -> None:
        self._base, self._old_top, title = options.base, plan.old_top, str(shown(plan, new))
        sides = (
            (plan.old_top / old.file, old.name, f"{title} at {options.base}"),
            (plan.change.top / new.file, new.name, title),
        )
        self._builds: list[Pending[Subject]] = [
            pool.submit(_built, *each, options.programs, pool.scratch) for each in sides
        ]

    def result(self) -> Loading:
        """Wait for both versions."""
        old, new = map(_outcome, self._builds)
        if not isinstance(old, Exception) and not isinstance(new, Exception):
            return Loading(old, new)
        is_missing = _is_missing(old), _is_missing(new)
        errors = [each for each in (old, new) if isinstance(each, Exception) and not _is_missing(each)]
        if not errors or is_missing[0]:
            return Loading(is_missing=is_missing)
        output = "\n".join(str(each) for each in errors[-1].args[1:2]).replace(f"{self._old_top}/", "")
        if STOPPED_IMPORT in output:
            advice = "It was stopped before that. If that does no harm, give --side-effects."
            return Loading(concern=void("side-effect", output[output.index(STOPPED_IMPORT) :].strip(), note=advice))
        if errors == [new] and isinstance(new, CompileError):
            return Loading(error=new)
        which = (
            f"it does not import at {self._base}" if errors == [old] else f"it imports neither now nor at {self._base}"
        )
        message = f"{which}: {(output or errors[-1].args[0]).splitlines()[-1].strip()}"
        return Loading(concern=void("cannot-import", message, note=_OTHER_PYTHON * ("ModuleNotFound" in output)))


def unloadable_modules(
    plan: DiffPlan, loaded: Container[str], options: DiffOptions, pool: Pool
) -> Iterator[tuple[SymbolName, Loading]]:
    """Yield each changed module that no longer imports or that we cannot parse, but for those `loaded` anyway."""
    errors = {each: plan.new.module(each).error for each in plan.impact.comparison.changed if each in plan.new.files}
    files = {each.file for side in plan.impact.changed for each in side} | {each for each in errors if errors[each]}
    loaders = {
        file: Loader(plan, SymbolName(file, _ANY_MODULE), SymbolName(file, _ANY_MODULE), options, pool)
        if file in plan.old.files
        else None
        for file in sorted(files & plan.new.files)
        if plan.change.is_selected(file) and file not in loaded
    }
    for file, loader in loaders.items():
        if loader and (loading := loader.result()).error:
            yield SymbolName(file, ""), loading
        elif error := errors.get(file):
            note = "If that is no mistake, run yutcheck under the Python that the project needs."
            yield (
                SymbolName(file, ""),
                Loading(concern=void("cannot-parse", f"line {error.lineno}: {error.msg}", note=note)),
            )


def _built(path: Path, function: str, title: str, options: ProgramOptions, scratch: str) -> Subject:
    source = one_source(f"{path}:{function}", options)
    return ProgramSubject(replace(source, name=title, file=os.path.relpath(path))).build(scratch)


def _outcome(build: Pending[Subject]) -> Subject | Exception:
    try:
        return build.result()
    except (CompileError, UsageError) as error:
        return error


def _is_missing(outcome: Subject | Exception) -> bool:
    return isinstance(outcome, CompileError) and outcome.args[0].startswith("the file has no ")
