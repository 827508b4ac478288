"""Folders that all workers of a command share: a compiled host, or classes made ready for one."""

import os
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from yutcheck.programs.cache import build_cache
from yutcheck.programs.execute.client import launch_once
from yutcheck.programs.execute.records import Launch, Limits, Program, minimal_environment

_COMPILER_LIMITS = Limits(30, 4096)


def compiled_host(argv: tuple[str, ...], source: Path, program: Program) -> Path | None:
    """Compile a host's `source` once with this command, and return its folder, or `None` if that fails."""
    tool = Path(argv[0]).resolve()
    key = build_cache.key_of(source.read_bytes(), argv, str(tool), tool.stat().st_mtime_ns, os.environ.get("JAVA_HOME"))

    def fill(folder: Path) -> None:
        if program.cache and build_cache.fetch(key, folder):
            return
        if launch_once(Launch(argv, str(folder), minimal_environment(program.scratch), _COMPILER_LIMITS)).failure():
            raise ChildProcessError
        if program.cache:
            build_cache.store(key, folder, {})

    return made_once(Path(program.scratch, f"host-{key}"), fill)


def made_once(folder: Path, fill: Callable[[Path], None]) -> Path | None:
    """Create and fill a folder atomically, however many workers try at once. Return `None` if that fails."""
    if not folder.is_dir():
        with suppress(OSError):
            draft = Path(tempfile.mkdtemp(prefix="draft-", dir=folder.parent))
            try:
                fill(draft)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder.absolute() if folder.is_dir() else None
