"""Copies of the repository, as it is or as it was at a revision. The work tree and its index are never touched."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import accumulate, chain
from pathlib import Path

from yutcheck.app.git import advice_on_missing, git
from yutcheck.base.errors import UsageError
from yutcheck.programs.hosts.function_host import REVISION_FOLDER, WORK_TREE_FILE, imports_of

_MOST_IGNORED_BYTES, _BYTES_A_FILE = 100 * 2**20, 20_000


class Copy:
    """A temporary folder for a version of the repository. It is deleted at exit, or once nothing refers to it."""

    def __init__(self, top: Path) -> None:
        self._top, self._folder = top, tempfile.TemporaryDirectory(prefix=REVISION_FOLDER, ignore_cleanup_errors=True)
        self.top = Path(self._folder.name).resolve() / "tree" / top.name
        self.top.mkdir(parents=True)
        Path(self._folder.name, WORK_TREE_FILE).write_bytes(os.fsencode(top))

    def check_out(self, commit: str) -> None:
        """Fill it with the files of a commit."""
        top = self._top
        index = {"GIT_INDEX_FILE": str(Path(self._folder.name, "index"))}
        # A sparse or split index would leave files out, or write into the repository.
        plain = "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"
        git(top, *plain, "read-tree", commit, environment=index)
        git(top, *plain, "checkout-index", "--all", f"--prefix={self.top}/", environment=index)

    def add(self, names: Iterable[str]) -> None:
        """Copy in some files and folders of the work tree. A link into that leads into the copy."""
        for name in names:
            copy, original = self.top / name, self._top / name
            with suppress(OSError):  # What is missing fails the tests that need it, which is reported.
                copy.parent.mkdir(parents=True, exist_ok=True)
                if original.is_symlink():
                    target = original.resolve()
                    copy.symlink_to(self.path_of(target) if target.is_relative_to(self._top) else target)
                elif original.is_dir():
                    shutil.copytree(
                        original,
                        copy,
                        symlinks=True,
                        ignore=shutil.ignore_patterns(".git", "__pycache__"),
                        dirs_exist_ok=True,
                    )
                else:
                    shutil.copy2(original, copy)

    def add_ignored_files(self) -> None:
        """Copy in what git ignores, where that is small and is no environment. Tests may write to any of it."""
        for name in self._ignored():
            path = self._top / name
            is_a_tool = path.name.startswith(".") or path.name == "node_modules" or (path / "pyvenv.cfg").exists()
            sizes = accumulate(each.lstat().st_size + _BYTES_A_FILE for each in chain([path], path.rglob("*")))
            if not (is_a_tool and path.is_dir()) and all(size < _MOST_IGNORED_BYTES for size in sizes):
                self.add([name] * (self.top / name).parent.is_dir())

    def _ignored(self) -> list[str]:
        ignored = git(self._top, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        return [each for each in ignored.split("\0") if each and "__pycache__" not in each]

    def path_of(self, file: Path) -> Path:
        """Return the path in the copy for a file of the work tree."""
        return self.top / file.relative_to(self._top)


class Revision(Copy):
    """The copy of a commit, from which code is only imported."""

    def __init__(self, top: Path, commit: str) -> None:
        super().__init__(top)
        self.check_out(commit)
        # Imports may need what git ignores, such as `_version.py` or a built extension.
        for name in self._ignored():
            copy, original = self.top / name, self._top / name
            if copy.parent.is_dir() and not os.path.lexists(copy):
                if name.endswith(".py") and original.is_file():
                    shutil.copyfile(original, copy)
                else:
                    copy.symlink_to(original)

    def add_driver(self, file: Path, function: str) -> None:
        """Copy in a new file that calls old code. A function that was moved there must not be its own reference."""
        sources = list(self.top.rglob("*.py"))
        definition = re.compile(
            rb"^(?:(?:async +)?def|class) +%b\b" % function.partition(".")[0].encode(), re.MULTILINE
        )
        modules = {name for each in sources for name in each.relative_to(self.top).with_suffix("").parts}
        with suppress(SyntaxError, ValueError):
            calls_old_code = any(level or name in modules for level, name in imports_of(file))
            if calls_old_code and not any(each.is_file() and definition.search(each.read_bytes()) for each in sources):
                self.path_of(file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, self.path_of(file))


def file_at(revision: str, file: str, function: str | None) -> tuple[Path, str]:
    """Return the copy of a file at a revision, and the short hash of the commit."""
    real = Path(file).resolve()
    try:
        top = Path(git(real.parent, "rev-parse", "--show-toplevel")).resolve()
    except UsageError as error:
        raise UsageError(f"--against needs git, and {file} in a repository", error.args[0]) from None
    try:
        commit = git(top, "rev-parse", "--verify", "--short=12", "--end-of-options", f"{revision}^{{commit}}")
    except UsageError:
        advice = advice_on_missing(top, revision)
        raise UsageError(f"--against {revision}: the repository has no such commit. {advice}") from None
    old = _revision(top, commit)
    if function and not old.path_of(real).exists():
        old.add_driver(real, function)
    if not (copy := old.path_of(real)).is_file():
        raise UsageError(f"--against {revision}: {file} was not there then; name the old one with --reference")
    return copy, commit


@cache
def _revision(top: Path, commit: str) -> Revision:
    return Revision(top, commit)
