"""The benchmark of `diff`: its time against that of the tests, as the repository and the change grow."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

from benchmarks.tools import YUTCHECK, against, timed

_FUNCTION = '''
def score_{number}(values, limit=10):
    """Sum the values below a limit."""
    total = 0
    for value in values:
        if value < limit:
            total += value * {number}
    return total + len(values)
'''
_TEST = "def test_{number}():\n    assert module.score_{number}([1, 20]) == {number} + 2\n"
_FUNCTIONS = 40
_GIT = "git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@localhost", "-c", "commit.gpgsign=false"
_DIFF = *YUTCHECK, "diff", "HEAD", "--json"


def time_of_a_diff() -> Iterator[str]:
    """Time a change of no code, and of some functions, in a repository and in one of ten times the size."""
    for modules, changes in (25, (5,)), (250, (5, 50)):
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            files = _repository(modules)
            size = f"{sum(each.read_text().count(chr(10)) for each in files):,} lines"
            tests = timed([sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider"]).wall
            files[0].write_text(files[0].read_text().replace("Sum the", "Add the"))
            yield f"{size}, no change of code, in seconds: {against(timed(_DIFF).wall, 2, at_most=True)}"
            for count in changes:
                for file in files[:count]:
                    file.write_text(file.read_text().replace("+= value * 0", "+= 0 * value"))
                run = timed(_DIFF)
                assert [each["verdict"] for each in run.subjects] == ["AC"] * count
                ratio = run.wall / (2 * tests + 30)
                shown = against(ratio, 1, at_most=True) if count == changes[0] else f"{ratio:.2f}"
                yield f"{size}, {count} changed: {run.wall:.0f} s, tests {tests:.1f} s; of twice those + 30 s: {shown}"


def _repository(modules: int) -> list[Path]:
    """Commit a package of so many modules in the current folder, with a test for each function. Return the modules."""
    for folder in "package", "tests":
        Path(folder).mkdir()
    Path("package/__init__.py").touch()
    files = [Path(f"package/module_{each}.py") for each in range(modules)]
    for file in files:
        file.write_text("\n".join(_FUNCTION.format(number=each) for each in range(_FUNCTIONS)))
        tests = "".join(_TEST.format(number=each) for each in range(_FUNCTIONS))
        Path("tests", f"test_{file.name}").write_text(f"from package import {file.stem} as module\n{tests}")
    for words in ("init", "-q"), ("add", "."), ("commit", "-qm", "Start"):
        subprocess.run([*_GIT, *words], check=True)
    return files
