"""Which yutcheck this is."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path


def release() -> str:
    """The version number."""
    return version("yutcheck")


def python_version() -> str:
    """Such as `3.11`. The machines of a cluster may differ in the third number."""
    return f"{sys.version_info.major}.{sys.version_info.minor}"


@cache
def identity() -> str:
    """The version and a digest of the code, since two commits can carry the same number."""
    root, digest = Path(__file__).parents[2], hashlib.sha256()
    for path in sorted(path for package in ("harness", "solvers") for path in (root / package).rglob("*.py")):
        digest.update(path.read_bytes())
    return f"{release()} (code {digest.hexdigest()[:8]})"
