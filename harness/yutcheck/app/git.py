"""Running git."""

import os
import subprocess
from pathlib import Path

from yutcheck.base.errors import UsageError

# In a hook these name the hook's repository, and make git take the current folder for the top of its work tree.
_SET_IN_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_SHALLOW = (
    "The clone is shallow. Fetch its history with `git fetch --unshallow`, or in GitHub Actions give actions/checkout "
    "`fetch-depth: 0`"
)


def git(folder: Path, *words: str, environment: dict[str, str] | None = None) -> str:
    """Return what a command of git prints, as text. Raise `UsageError` if it fails."""
    return os.fsdecode(git_bytes(folder, *words, environment=environment)).removesuffix("\n")


def git_bytes(folder: Path, *words: str, environment: dict[str, str] | None = None, given: bytes = b"") -> bytes:
    """Return what a command of git prints, with `given` as its input."""
    try:
        done = subprocess.run(
            ["git", "--no-optional-locks", *words],
            cwd=folder,
            env={name: value for name, value in os.environ.items() if name not in _SET_IN_A_HOOK} | (environment or {}),
            capture_output=True,
            input=given,
        )
    except OSError as error:
        raise UsageError(f"cannot run git: {error.strerror}") from None
    if done.returncode:
        raise UsageError(done.stderr.decode(errors="replace").strip())
    return done.stdout


def advice_on_missing(top: Path, revision: str) -> str:
    """Say what to do about a revision that the repository lacks."""
    other = revision.removeprefix("origin/") if revision.startswith("origin/") else f"origin/{revision}"
    if other in git(top, "for-each-ref", "--format=%(refname:short)").splitlines():
        return f"Did you mean {other}?"
    return advice_if_shallow(top) or "`git branch --all` lists the branches that it has"


def advice_if_shallow(top: Path) -> str:
    """Say how to fetch the history of a shallow clone. Return "" for a whole one."""
    return _SHALLOW if git(top, "rev-parse", "--is-shallow-repository") == "true" else ""
