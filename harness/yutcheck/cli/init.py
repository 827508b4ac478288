"""`yutcheck init`."""

import os
import re
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument

from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted, listed, printable

# Every guess at the layout reads the samples again, so these bound the time of one guess.
MAX_SAMPLES, MAX_KB = 30, 200


def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="A folder with sample inputs.")] = Path(),
) -> None:
    """Write a first draft of spec.txt from the sample inputs, with the limits still to fill in."""
    from yutcheck.spec.draft.samples import draft_spec

    file, found = folder / "spec.txt", _sample_files(folder)
    samples = _smallest(found)
    text, misfits = draft_spec(samples)
    try:
        with file.open("x", encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        raise UsageError(f"{file} exists already; move it away to get a new draft") from None
    except OSError as error:
        raise UsageError(f"cannot write {file}: {error.strerror}") from None
    draft = [f"    {line}" for line in text.split("\n")[:-1]]
    lines = [f"Wrote {file} from {counted(len(samples), 'sample')}:", "", *draft, ""]
    if unread := len(found) - len(samples):
        limits = f"{MAX_SAMPLES} files and {MAX_KB} KB"
        lines.append(f"Left out: {counted(unread, 'input')}, blank or beyond {limits} in all.")
    if misfits:
        lines.append(f"No layout was found for all the samples. This one does not fit {listed(misfits)}.")
    lines.append("Check the layout against the statement, and replace each ? with its limit. Then run:")
    lines.append(f"    {shlex.join(['yutcheck', 'validate', '--spec', str(file), *samples])}")
    print(*map(printable, lines), sep="\n")


def _sample_files(folder: Path) -> list[Path]:
    """The folder's inputs that are named as samples, or else all its inputs."""
    from yutcheck.problems.stdio.formats.read import read_folder
    from yutcheck.problems.stdio.sources import corpus

    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder; name the folder that holds the sample inputs")
    paths = [each.path for each in read_folder(str(folder)).stored or corpus.load(folder)]
    if not paths:
        raise UsageError(f"no sample inputs in {folder}; save one there as sample-1.in, or run oj download")
    return [path for path in paths if re.search("(?i)[sx]ample", os.path.relpath(path, folder))] or paths


def _smallest(paths: list[Path]) -> dict[str, bytes]:
    """Read the smallest non-blank files, as many as the limits allow, and return them in the order of `paths`."""
    from yutcheck.problems.stdio.sources import corpus

    texts: dict[Path, bytes] = {}
    room = MAX_KB * 1000
    for size, path in sorted((path.stat().st_size, path) for path in paths):
        if size <= room and len(texts) < MAX_SAMPLES and (text := corpus.read(path)).strip():
            texts[path], room = text, room - size
    if not texts:
        raise UsageError(f"each sample, such as {paths[0]}, is blank or larger than {MAX_KB} KB; add a small one")
    return {str(path): texts[path] for path in paths if path in texts}
