"""The command for a JVM host: the host compiled, and the program's classes made ready for it."""

import hashlib
import os
import shutil
import struct
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from harness.programs.launches import launch_once
from harness.programs.runs import Launch, Limits, Program, minimal_environment
from harness.programs.warm.classes import EXIT, ClassFile

_SOURCE = Path(__file__).with_name("Host.java")
_COMPILER_LIMITS = Limits(30, 4096)
_FLAGS = (
    # The heap starts small and grows by need. By default it starts at a 64th of the machine's memory.
    "-Xms16m",
    # From Java 18 on, calling `main` would otherwise generate classes in every turn.
    "-Djdk.reflect.useNativeAccessorOnly=true",
)


def host_command(program: Program) -> tuple[str, ...] | None:
    """None for a program that could leave a trace in a shared JVM, or a Java that cannot compile the host."""
    java, *flags, _, class_path, main_class = program.argv
    entries = [Path(entry) for entry in class_path.split(os.pathsep)]
    libraries = [entry for entry in entries if entry.name.startswith("kotlin-stdlib")]
    folders = [entry for entry in entries if entry not in libraries]
    if not all(folder.is_dir() for folder in folders):
        return None
    try:
        # Of two classes with one name, the JVM takes the first.
        found = [ClassFile(path.read_bytes()) for folder in reversed(folders) for path in folder.rglob("*.class")]
        classes = {file.name: file for file in found}
        rewritten = {name.replace("/", "."): file.with_exit_redirected() for name, file in sorted(classes.items())}
    except (LookupError, struct.error):  # A newer format, or no room for two more constants.
        return None
    members = {member for file in found for member in file.members.values()}
    direct = any(file.names_a_device() for file in found) or any("/FileDescriptor." in member for member in members)
    # The host silences System.out after an exit, but cannot silence a stream that the program opened itself.
    writes_directly = direct and any(_opens_for_writing(member) for member in members)
    if (writes_directly and EXIT in members) or not all(file.fits_a_host(classes) for file in found):
        return None

    def write_classes(folder: Path) -> None:
        for name, content in rewritten.items():
            (folder / name).write_bytes(content)

    host = _compiled_host(java, program.scratch)
    ready = _made_once(Path(program.scratch, f"classes-{_digest(*rewritten.values())}"), write_classes)
    if host is None or ready is None:
        return None
    path = os.pathsep.join(map(str, (host, *libraries)))
    streams = "direct" if direct else "system"
    return (java, *flags, *_FLAGS, "-cp", path, "yutcheck.warm.Host", str(ready), main_class, streams)


def _opens_for_writing(member: str) -> bool:
    owners = ("FileOutputStream", "FileWriter", "RandomAccessFile", "PrintWriter", "PrintStream", "Formatter")
    return member.endswith(tuple(f"/{owner}.<init>" for owner in owners)) or member.startswith(
        ("java/nio/file/", "java/nio/channels/", "kotlin/io/FilesKt", "kotlin/io/path/")
    )


def _compiled_host(java: str, scratch: str) -> Path | None:
    """From the user's cache, or else from the scratch folder, which lasts for one command."""

    def compile_into(folder: Path) -> None:
        # The runtime's own compiler, since the `javac` on the path may be of another version.
        compiler = (java, "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-m", "jdk.compiler/com.sun.tools.javac.Main")
        # Joining strings in the usual way generates classes, which slows each host's start.
        argv = (*compiler, "-XDstringConcat=inline", "-d", ".", str(_SOURCE))
        if launch_once(Launch(argv, str(folder), minimal_environment(scratch), _COMPILER_LIMITS)).failure():
            raise ChildProcessError

    runtime = Path(java).resolve()
    identity = (runtime, runtime.stat().st_mtime_ns, os.environ.get("JAVA_HOME"))
    name = f"jvm-host-{_digest(_SOURCE.read_bytes(), repr(identity).encode())}"
    with suppress(RuntimeError):  # There may be no home.
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "yutcheck").absolute()
        if host := _made_once(cache / name, compile_into):
            return host
    return _made_once(Path(scratch, name), compile_into)


def _made_once(folder: Path, fill: Callable[[Path], None]) -> Path | None:
    """A folder that appears whole or not at all, however many workers make it at once."""
    with suppress(OSError):
        if not folder.is_dir():
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft = Path(tempfile.mkdtemp(prefix="draft-", dir=folder.parent))
            try:
                fill(draft)
                draft.rename(folder)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return folder if os.path.isdir(folder) else None  # noqa: PTH112 (`Path.is_dir` raises where it may not look)


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]
