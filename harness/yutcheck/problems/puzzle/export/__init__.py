"""Export of the samples and the directed suite as test data for other judges."""

import os
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.problems.puzzle.export.folder import write_folder
from yutcheck.problems.puzzle.export.formats import kattis_2023_files, kattis_files, oj_files, require_kattis_name
from yutcheck.problems.puzzle.inputs.published import SAMPLES
from yutcheck.problems.puzzle.inputs.suite import load_suite

FORMATS = ("oj", "kattis", "kattis-2023-07")


def export(folder: Path, format: str) -> int:
    """Fill a new or empty folder with the test data, and return the number of test cases."""
    if format not in FORMATS:
        raise UsageError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")
    # `.`, `..` and links hide the folder's real name. `Path.resolve` would raise on a loop of links.
    folder = Path(os.path.realpath(folder))
    # `verifyproblem` warns of an input that comes twice.
    secret = [rolls for rolls in load_suite().inputs if rolls not in SAMPLES]
    if format == "oj":
        write_folder(folder, oj_files(SAMPLES, secret))
    else:
        require_kattis_name(folder.name)
        write_folder(folder, (kattis_files if format == "kattis" else kattis_2023_files)(SAMPLES, secret))
    return len(SAMPLES) + len(secret)
