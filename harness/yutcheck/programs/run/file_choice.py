"""Choosing the files that a program finds in its folder, by what its runs do with them."""

import math
import sys
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from yutcheck.programs.discover.data_files import files_below, is_scratch
from yutcheck.programs.execute.records import MB, ProgramFiles, Run
from yutcheck.programs.hosts import function_host
from yutcheck.programs.languages.table import BY_SUFFIX
from yutcheck.programs.run.run_folder import RunFolder

# Of the files that its source does not name: how many it gets at first, with their bytes, and after a crash.
_AT_FIRST, _AFTER_A_CRASH = (64, 4 * MB), (5000, 64 * MB)
_MOST_TRIED_ALONE = 5

# Runs the same input again in a new process, within so many seconds.
Rerun = Callable[[float], Run]


class FileChoice:
    """Chooses the data files of one runner. It starts with those nearby, and adapts to what the runs do.

    A file is withheld if a run writes it, or reads it in place of standard input. More are added if that ends a crash.
    """

    def __init__(self, files: ProgramFiles, folder: RunFolder, *, has_input_file: bool) -> None:
        self._files, self._folder, self._has_input_file = files, folder, has_input_file
        self._code = {name: Path(files.copy, name) for name in files.code}
        self._named = {name: Path(files.copy, name) for name in files.names}
        self._has_tried_more = self._has_tried_fewer = self._needs_all = False
        self._depends_on = ""
        # The files that it does not get because it writes them.
        self.overwritten: list[str] = []
        self._supply(self._nearby(*_AT_FIRST, self._is_data) | self._named)

    def settle(self, run: Run, rerun: Rerun, *, has_input: bool) -> Run:
        """Return the run that counts: this one, or one with the files that it turns out to need."""
        if not self._needs_all and (left_over := self._data.keys() & run.wrote):
            self.overwritten += sorted(left_over)
            self._supply(self._without(left_over))
            return self.settle(rerun(math.inf), rerun, has_input=has_input)
        has_input = has_input and self._files.takes_text
        if has_input and not (self._has_tried_fewer or run.breach):
            self._has_tried_fewer = True
            run = self._with_fewer(run, rerun)
        if _has_crashed(run) and not self._has_tried_more:
            self._has_tried_more = True
            run = self._with_more(run, rerun, has_input=has_input and not run.game and not self._has_input_file)
        return replace(run, depends_on=self._depends_on) if self._depends_on else run

    def _with_fewer(self, run: Run, rerun: Rerun) -> Run:
        """Find a file that the result depends on. If the program reads standard input only without it, withhold it."""
        data, self._depends_on = self._data, "" if run.read_input or self._has_input_file else self._files.outside
        suspects = [name for name in (*self._named, *(() if run.read_input else data)) if name in data]
        choices = {name: self._without({name}) for name in suspects[:_MOST_TRIED_ALONE]}
        if data and not run.read_input:
            choices["a file beside it"] = {}
        for name, choice in choices.items():
            self._supply(choice)
            other = rerun(3 * run.cpu + 1)  # Without its table, it may well hang.
            if other.read_input and not run.read_input:
                self._depends_on = ""
                return rerun(math.inf)
            if (other.status, other.stdout) != (run.status, run.stdout):
                self._depends_on = self._depends_on or name
        if choices:
            self._supply(data)
            rerun(math.inf)  # The caller may read what the run left in its folder.
        return run

    def _with_more(self, run: Run, rerun: Rerun, *, has_input: bool) -> Run:
        """Supply every file, if the program crashes without them and not with them."""
        data, everything = self._data, self._nearby(*_AFTER_A_CRASH, self._may_be_needed) | self._named
        if everything.keys() <= data.keys():
            return run
        self._supply(everything)
        other = rerun(math.inf)
        self._supply(data)
        # A crash by chance must not be taken for a missing file.
        if not _has_crashed(rerun(math.inf)) or _has_crashed(other) or (has_input and not other.read_input):
            return run
        self._needs_all = True
        self._supply(everything)
        return rerun(math.inf)

    def _is_data(self, name: str) -> bool:
        is_code = Path(name).suffix.lower() in BY_SUFFIX or name == "package.json"
        return not is_code and not (self._files.takes_text and is_scratch(name))

    def _may_be_needed(self, name: str) -> bool:
        """Whether a file may be needed, also as a module with a computed name. Standard modules win, as on a judge."""
        path = Path(name)
        if path.suffix.lower() not in BY_SUFFIX:
            return name != "package.json"
        return (
            any(each.endswith(path.suffix) for each in self._code)
            and path.parts[0].removesuffix(".py") not in sys.stdlib_module_names
        )

    def _nearby(self, most: int, room: int, is_wanted: Callable[[str], bool]) -> dict[str, Path]:
        found, (stem, copy_stem) = dict[str, Path](), self._files.stems
        for name, file in files_below(self._files.folders):
            if len(found) >= most:
                break
            if name not in found and is_wanted(name) and (size := file.stat().st_size) <= room:
                found[name], room = file, room - size
                # A script runs under another name, and may make the name of its table from that.
                if self._code and name.startswith(f"{stem}.") and self._is_data(name):
                    found[copy_stem + name.removeprefix(stem)] = file
        return found

    def _without(self, names: Collection[str]) -> dict[str, Path]:
        return {name: file for name, file in self._data.items() if name not in names}

    def _supply(self, data: dict[str, Path]) -> None:
        self._data = {name: file for name, file in data.items() if name not in self._code}
        self._folder.supply(self._data | self._code)


def _has_crashed(run: Run) -> bool:
    return not run.breach and (run.failure() is not None or run.note == function_host.RAISED)
