"""Running git."""

import os
import subprocess
from pathlib import Path

from yutcheck.base.errors import UsageError

# In a hook these name the hook's repository, and make git take the current folder for the top of its work tree.
_SET_IN_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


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
