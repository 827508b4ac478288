"""The versions of yutcheck and of Python."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path


def release() -> str:
    """The version number."""
    return version("yutcheck")


def python_version() -> str:
    """Return Python's version, such as `3.11`. The machines of a cluster may differ in the third number."""
    return f"{sys.version_info.major}.{sys.version_info.minor}"


@cache
def identity() -> str:
    """The version and a digest of the code, since two commits can carry the same number."""
    digest = hashlib.sha256()
    for package in ("yutcheck", "yutcheck_solvers"):
        for path in sorted(Path(str(files(package))).rglob("*.py")):
            digest.update(path.read_bytes())
    return f"{release()} (code {digest.hexdigest()[:8]})"
