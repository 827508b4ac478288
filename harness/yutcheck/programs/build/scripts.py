"""Building a folder by its own `build` script, which leaves a `run`."""

import tempfile
from pathlib import Path

from yutcheck.base.errors import CompileError
from yutcheck.base.text import excerpt
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.client import launch_once
from yutcheck.programs.execute.records import Launch, Limits, minimal_environment

# By way of the shell, a script needs no `#!` line.
_SHELL = ("/bin/sh", "-c")


def built_by_scripts(source: Source, scratch: str, limits: Limits) -> Path:
    """Copy the source's folder, build it, and return the copy. All files are executable, as archives lose modes."""
    folder = Path(tempfile.mkdtemp(prefix="build-", dir=scratch)).resolve()
    for name, content in source.neighbours:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.replace(b"\r\n", b"\n") if name in ("build", "run") else content)
        (folder / name).chmod(0o700)
    if (folder / "build").is_file():
        environment = minimal_environment(str(folder)) | source.options.search_paths()
        run = launch_once(Launch((*_SHELL, "./build"), str(folder), environment, limits))
        if failure := run.failure():
            raise CompileError(f"its build script {failure[1]}", excerpt(run.stderr + run.stdout, head=6, tail=6))
    if not (folder / "run").is_file():
        raise CompileError("its build script left no file named run")
    (folder / "run").chmod(0o700)
    return folder
