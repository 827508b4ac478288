"""`diff`, from settings to a report."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pathspec import GitIgnoreSpec

from yutcheck.app import defaults
from yutcheck.app.commands import ResultListener
from yutcheck.app.job import Job
from yutcheck.app.revision import Copy, Revision
from yutcheck.app.settings import Settings
from yutcheck.app.work_tree import WorkTree
from yutcheck.base.errors import UsageError
from yutcheck.engine.modes.command_run import choose_seed
from yutcheck.problems.functions.changes.comparison import Change
from yutcheck.problems.functions.changes.diff import diff as diff_of
from yutcheck.problems.functions.changes.options import Copies, DiffOptions
from yutcheck.problems.functions.host.guard import GUARD_THE_IMPORT
from yutcheck.problems.functions.host.prelude import WITHOUT_LOGS
from yutcheck.problems.functions.host.project import is_named_as_a_test
from yutcheck.problems.functions.host_variables import host_variables
from yutcheck.problems.functions.real_calls import ProjectTests
from yutcheck.problems.stdio.sources.corpus import MAX_TEXT_MB
from yutcheck.programs.discover.find import require_posix
from yutcheck.report.model import Results

# A library is no contest program, and its import alone may take more than a judge's limits.
_SECONDS, _MEGABYTES = 10, 2048


def diff(revision: str, paths: Sequence[str], settings: Settings, listener: ResultListener) -> Results:
    """Check all that the work tree changes since its merge base with a revision, within some paths if any."""
    require_posix()
    if settings.tests and settings.no_tests:
        raise UsageError("give either --tests or --no-tests, not both")
    if not settings.no_tests:
        ProjectTests(settings.tests or (), settings.python).require_to_exist()
    tree = WorkTree(revision)
    files, is_excluded = tree.files, _exclusion(tree.top, settings.exclude or ())
    before = tree.before(files)
    chosen = [_within(tree.top, each, before) for each in paths] or [PurePosixPath()]

    def is_selected(file: str) -> bool:
        return any(map(PurePosixPath(file).is_relative_to, chosen)) and not is_excluded(file)

    change, kept = Change(tree.top, files, before, is_selected, is_excluded), list[Copy]()
    return diff_of(change, _copies(tree, change, kept), _options(revision, settings, listener))


def _within(top: Path, path: str, changed: Iterable[str]) -> PurePosixPath:
    name = PurePosixPath(os.path.relpath(os.path.realpath(path), top))
    if name.parts[:1] == ("..",):
        raise UsageError(f"{path} is not in the repository")
    if not (top / name).exists() and not any(PurePosixPath(each).is_relative_to(name) for each in changed):
        raise UsageError(f"{path}: no such file or folder")
    return name


def _exclusion(top: Path, globs: Sequence[str]) -> Callable[[str], bool]:
    """Return the test for excluded files. A glob from a config file starts at that file's folder."""
    specs = [(getattr(each, "folder", Path.cwd().resolve()), GitIgnoreSpec.from_lines([str(each)])) for each in globs]
    return lambda file: any(
        (top / file).is_relative_to(start) and spec.match_file((top / file).relative_to(start)) for start, spec in specs
    )


def _copies(tree: WorkTree, change: Change, kept: list[Copy]) -> Copies:
    """Return the makers of copies. Each lasts for as long as the list that it is `kept` in."""

    def old() -> Path:
        kept.append(Revision(tree.top, tree.commit))
        return kept[-1].top

    def new() -> Path:
        kept.append(copy := Copy(tree.top))
        present = set(change.files)
        copy.add(
            each
            for each in tree.paths
            if each in present or not (tree.top / each).is_file() or (tree.top / each).is_symlink()
        )
        copy.add_ignored_files()
        return copy.top

    def old_with_new_tests() -> Path:
        kept.append(copy := Copy(tree.top))
        copy.check_out(tree.commit)
        copy.add(each for each in change.before if is_named_as_a_test(each))
        copy.add_ignored_files()
        return copy.top

    return Copies(old, new, old_with_new_tests)


def _options(revision: str, s: Settings, listener: ResultListener) -> DiffOptions:
    # Nobody named the files that are imported, and one may be a script that does its work on import.
    variables = (*host_variables(), (WITHOUT_LOGS, "1"), *(() if s.side_effects else [(GUARD_THE_IMPORT, "1")]))
    programs = replace(
        Job("diff", s).program_options,
        is_typed=True,
        host_variables=variables,
        time_limit=s.time_limit or _SECONDS,
        memory_limit=s.memory_limit or _MEGABYTES,
        output_mb=MAX_TEXT_MB,
    )
    return DiffOptions(
        revision,
        programs,
        None if s.no_tests else s.tests or (),
        choose_seed(s.seed),
        s.seconds,
        s.examples,
        defaults.GROUP_SHRINK_SECONDS if s.shrink_seconds is None else s.shrink_seconds,
        s.workers,
        not s.no_exact,
        s.tolerance,
        bool(s.side_effects),
        bool(s.allow_unreached),
        bool(s.strict),
        listener.progress,
        listener.on_names,
        listener.on_row,
    )
