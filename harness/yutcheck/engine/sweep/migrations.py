"""Migrations: what keeps the sweep states of earlier releases opening whole."""

import hashlib
from pathlib import Path


def solver_digest(file: Path) -> str:
    """The digest of a built-in solver's source, as it was when its package was named `solvers`."""
    return hashlib.sha256(file.read_bytes().replace(b"from yutcheck_solvers", b"from solvers")).hexdigest()
