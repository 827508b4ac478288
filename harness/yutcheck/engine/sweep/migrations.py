"""Migrations that open the sweep states of earlier releases."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, islice
from pathlib import Path

from yutcheck.base.concern import CANNOT_JUDGE, Concern, Weight, bound, broken
from yutcheck.engine.sweep.fingerprint import DATA, NEIGHBOURS
from yutcheck.programs.discover.source import Source

# The concern code for each part that format 1 names. Any other name is that of a generator.
_CODES = {
    "the checker": "checker-accepts-anything",
    "the checker's rejections": "checker-never-rejects",
    "the interactor": "interactor-accepts-silence",
    "the interactor's rejections": "interactor-never-rejects",
    "the interactor's output": "interactor-output-blank",
    "the answers": "no-answers",
}
# The limits that only bound a pass. The others void it.
_BOUNDS = ("but the stored answers were not compared", "but the checker accepts any output")
_MOST_SUBSETS = 256


def concerns_of_format_1(errors: Mapping[str, str | None], limits: Iterable[Sequence[str]]) -> Iterator[Concern]:
    """Convert the remarks of a format 1 chunk: an error or `None` for each part, and a list of limits on a pass."""
    for part, error in errors.items():
        code, name = (_CODES[part], "") if part in _CODES else ("silent-generator", part)
        code, name = (CANNOT_JUDGE, "no output") if part == "the output" else (code, name)
        yield broken(code, error or "", part=name).unless(error is None)
    for note, brief, part in limits:
        weight = Weight.BOUNDS if brief in _BOUNDS else Weight.VOIDS
        yield Concern(
            _CODES.get(part, "stored-caveat"), weight, brief.removeprefix("but "), note, "" if part else brief
        )


def fingerprint_of_format_1(
    stored: Mapping[str, str], current: Mapping[str, str], earlier: Iterable[Mapping[str, str]], *, has_checksums: bool
) -> dict[str, str]:
    """Return a stored fingerprint as it would be made today. Data files were optional, and at first neighbours too."""
    optional = (DATA,) if has_checksums else (DATA, NEIGHBOURS)

    def filled_in(other: Mapping[str, str]) -> dict[str, str]:
        return {aspect: other[aspect] for aspect in optional if aspect in other} | dict(stored)

    return dict(current) if any(filled_in(each) == each for each in earlier) else filled_in(current)


def files_once_withheld(sources: Iterable[Source]) -> Iterator[Collection[tuple[str, str]]]:
    """Yield each set of data files that format 1 may have left out, as it did by their names and their use."""
    files = [(source.name, name) for source in sources for name, _ in source.data]
    return islice((each for size in range(len(files), 0, -1) for each in combinations(files, size)), _MOST_SUBSETS)


def untimed_batches(inputs: int) -> Concern:
    """Return the concern about batches with no checksum, which the first release did not hold to the time limit."""
    note = "An earlier release stored those batches without timing each input. To judge time, use a new --state folder."
    return bound("time-not-judged", f"time was not judged on {inputs:,} of them", note=note)


def solver_digest(file: Path) -> str:
    """The digest of a built-in solver's source, as it was when its package was named `solvers`."""
    return hashlib.sha256(file.read_bytes().replace(b"from yutcheck_solvers", b"from solvers")).hexdigest()
