"""`--against`: a copy of the repository as it was at a revision. The work tree and its index are never touched."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.programs.hosts.function_host import REVISION_FOLDER, WORK_TREE_FILE, imports_of

# In a hook these name the hook's repository, and make git take the current folder for the top of its work tree.
_SET_IN_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


class Revision:
    """A temporary copy of the repository at a commit. It is deleted at exit, or once nothing refers to it."""

    def __init__(self, top: Path, commit: str) -> None:
        self.commit, self._top = commit, top
        self._folder = tempfile.TemporaryDirectory(prefix=REVISION_FOLDER, ignore_cleanup_errors=True)
        self._copy = Path(self._folder.name).resolve() / "tree" / top.name
        index = {"GIT_INDEX_FILE": str(Path(self._folder.name, "index"))}
        # A sparse or split index would leave files out, or write into the repository.
        plain = "-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"
        _git(top, *plain, "read-tree", commit, environment=index)
        _git(top, *plain, "checkout-index", "--all", f"--prefix={self._copy}/", environment=index)
        Path(self._folder.name, WORK_TREE_FILE).write_bytes(os.fsencode(top))
        self._link_ignored_files()

    def _link_ignored_files(self) -> None:
        """Link what git ignores, such as `_version.py` or a built extension, which imports need."""
        ignored = _git(self._top, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        for name in (each for each in ignored.split("\0") if each and "__pycache__" not in each):
            copy, original = self._copy / name, self._top / name
            if copy.parent.is_dir() and not os.path.lexists(copy):
                if name.endswith(".py") and original.is_file():
                    shutil.copyfile(original, copy)
                else:
                    copy.symlink_to(original)

    def add_driver(self, file: Path, function: str) -> None:
        """Copy in a new file that calls old code. A function that was moved there must not be its own reference."""
        sources = list(self._copy.rglob("*.py"))
        definition = re.compile(
            rb"^(?:(?:async +)?def|class) +%b\b" % function.partition(".")[0].encode(), re.MULTILINE
        )
        modules = {name for each in sources for name in each.relative_to(self._copy).with_suffix("").parts}
        with suppress(SyntaxError, ValueError):
            calls_old_code = any(level or name in modules for level, name in imports_of(file))
            if calls_old_code and not any(each.is_file() and definition.search(each.read_bytes()) for each in sources):
                self.path_of(file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, self.path_of(file))

    def path_of(self, file: Path) -> Path:
        """Return the path in the copy for a file of the work tree."""
        return self._copy / file.relative_to(self._top)


def file_at(revision: str, file: str, function: str | None) -> tuple[Path, str]:
    """Return the copy of a file at a revision, and the short hash of the commit."""
    real = Path(file).resolve()
    try:
        top = Path(_git(real.parent, "rev-parse", "--show-toplevel")).resolve()
    except UsageError as error:
        raise UsageError(f"--against needs git, and {file} in a repository", error.args[0]) from None
    try:
        commit = _git(top, "rev-parse", "--verify", "--short=12", "--end-of-options", f"{revision}^{{commit}}")
    except UsageError:
        advice = "In CI, the checkout may be shallow, or have the branch only as origin/NAME"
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


def _git(folder: Path, *words: str, environment: dict[str, str] | None = None) -> str:
    try:
        done = subprocess.run(
            ["git", *words],
            cwd=folder,
            env={name: value for name, value in os.environ.items() if name not in _SET_IN_A_HOOK} | (environment or {}),
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )
    except OSError as error:
        raise UsageError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        raise UsageError(done.stderr.decode(errors="replace").strip())
    return os.fsdecode(done.stdout).removesuffix("\n")
