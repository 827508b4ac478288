"""`--against`: a copy of the repository as it was at a revision. The work tree and its index are never touched."""

import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.programs.hosts.function_host import REVISION_FOLDER, WORK_TREE_FILE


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
        self._add_generated_modules()

    def _add_generated_modules(self) -> None:
        """Copy in git-ignored modules such as `_version.py`. No revision has them, but imports need them."""
        ignored = _git(self._top, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        for name in (each for each in ignored.split("\0") if each.endswith(".py")):
            copy = self._copy / name
            if copy.parent.is_dir() and not os.path.lexists(copy) and (self._top / name).is_file():
                shutil.copyfile(self._top / name, copy)

    def path_of(self, file: Path) -> Path:
        """Return the path in the copy for a file of the work tree."""
        return self._copy / file.relative_to(self._top)


def file_at(revision: str, file: str) -> tuple[Path, str]:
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
    if not (copy := _revision(top, commit).path_of(real)).is_file():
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
            env=os.environ | (environment or {}),
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )
    except OSError as error:
        raise UsageError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        raise UsageError(done.stderr.decode(errors="replace").strip())
    return os.fsdecode(done.stdout).removesuffix("\n")
