"""Running pytest in the project's own environment, with one of our plugins."""

import json
import os
import pickle
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.problems.functions.host import recorder
from yutcheck.programs.hosts import function_host

_SECONDS_TO_STOP = 10
_HOST = Path(recorder.__file__).parent


class PytestResult(NamedTuple):
    """What each of pytest's processes wrote, the end of its output, and whether it `was_stopped` for its time."""

    parts: list[Any]
    output: bytes
    was_stopped: bool


class Pytest(NamedTuple):
    """Runs pytest with the interpreter `python`, in the `folder` or the current one, importing from the `roots`."""

    python: str | None
    roots: Sequence[str]
    folder: Path | None = None

    def run(self, plugin: str, request: Mapping[str, Any], paths: Sequence[str], seconds: float) -> PytestResult:
        """Run the tests at some paths, with a plugin from `host` that gets a request."""
        # What is recorded may be a secret, so it stays in a folder that is private and goes at once.
        with tempfile.TemporaryDirectory(prefix="yutcheck-") as scratch:
            Path(scratch, "yutcheck_host").symlink_to(_HOST)
            Path(scratch, "yutcheck_function_host.py").symlink_to(function_host.__file__)
            Path(scratch, "request").write_text(json.dumps({**request, "folder": scratch}))
            words = [
                "-p",
                "yutcheck_host.pytest_setup",
                "-p",
                f"yutcheck_host.{plugin}",
                "-o",
                f"cache_dir={scratch}/cache",
            ]
            words += ["-q", "--tb=line", "--maxfail=0", "--continue-on-collection-errors", *paths]
            with Path(scratch, "output").open("w+b") as output:
                was_stopped = self._run(words, self._environment(scratch), output, seconds)
                output.seek(max(output.seek(0, os.SEEK_END) - 20_000, 0))
                parts = [pickle.loads(each.read_bytes()) for each in sorted(Path(scratch).glob("*.result"))]
                return PytestResult(parts, output.read(), was_stopped)

    def _environment(self, scratch: str) -> dict[str, str]:
        # In a git hook, the variables of git would lead a test's own commands to the user's repository.
        left_out = (
            "PYTEST_XDIST_W",
            "PYTEST_CURRENT",
            "GIT_DIR",
            "GIT_INDEX_FILE",
            "GIT_WORK_TREE",
            "GITHUB_STEP_SUMMARY",
        )
        return {
            **{name: value for name, value in os.environ.items() if not name.startswith(left_out)},
            recorder.REQUEST: f"{scratch}/request",
            "PYTHONPATH": os.pathsep.join(filter(None, [*self.roots, os.environ.get("PYTHONPATH"), scratch])),
            "PYTHONDONTWRITEBYTECODE": "1",
            "HYPOTHESIS_STORAGE_DIRECTORY": scratch,
            **({"PWD": str(self.folder)} if self.folder else {}),
        }

    def _run(self, words: list[str], environment: dict[str, str], output: Any, seconds: float) -> bool:
        python = os.path.abspath(self.python) if self.python and os.sep in self.python else self.python  # noqa: PTH100
        command, was_stopped = [python or sys.executable, "-m", "pytest", *words], False
        try:
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        except OSError as error:
            raise UsageError(f"cannot run {command[0]}: {error.strerror}") from None
        try:
            with suppress(subprocess.TimeoutExpired):
                try:
                    process.wait(seconds)
                except subprocess.TimeoutExpired:
                    was_stopped = True
                    process.send_signal(signal.SIGINT)  # It still writes what it has found.
                    process.wait(_SECONDS_TO_STOP)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        return was_stopped
