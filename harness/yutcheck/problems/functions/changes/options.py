"""The options of `diff`, and what it needs of the repository."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from yutcheck.base.progress import Progress
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.report.model import Row


@dataclass(frozen=True)
class Copies:
    """Each makes a copy of the repository and returns its top: the old version, the work tree, and the old version
    with the work tree's tests.
    """

    old: Callable[[], Path]
    new: Callable[[], Path]
    old_with_new_tests: Callable[[], Path]


@dataclass(frozen=True)
class DiffOptions:
    """The options. `base` is what the user calls the old version, and `tests` is `None` if none are to run.

    `on_start` gets the names that will have a row, and `on_row` each row as soon as it is known.
    """

    base: str
    programs: ProgramOptions
    tests: tuple[str, ...] | None
    seed: int
    seconds: float | None
    examples: int | None
    shrink_seconds: float
    workers: int | None
    exact: bool
    tolerance: float | None
    side_effects: bool
    allows_unreached: bool
    is_strict: bool
    progress: Progress
    on_start: Callable[[list[str]], None]
    on_row: Callable[[Row], None]
