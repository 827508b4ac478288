"""Telling which layout a problem folder has."""

from dataclasses import replace
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.problems.stdio.formats.folder import Folder
from yutcheck.problems.stdio.formats.kattis.package import read_kattis
from yutcheck.problems.stdio.formats.metadata import one_file, yaml_file
from yutcheck.problems.stdio.formats.plain import read_plain


def read_folder(name: str) -> Folder:
    """Read a problem folder: as a Kattis package if it has a `problem.yaml`, and otherwise in the plain layout."""
    path = Path(name)
    try:
        file = yaml_file(path, "problem")
        folder, spec = read_kattis(path, file) if file else read_plain(path), one_file(path, "spec")
        return replace(folder, spec=str(spec)) if spec and spec.suffix else folder
    except OSError as error:
        raise UsageError(f"--problem: cannot read {error.filename or name}: {error.strerror}") from None
