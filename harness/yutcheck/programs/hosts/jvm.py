"""The command for a JVM host: the host compiled, and the program's classes made ready for it."""

import os
import struct
from pathlib import Path

from yutcheck.programs.cache.build_cache import key_of
from yutcheck.programs.execute.records import Program
from yutcheck.programs.hosts.class_files import EXIT, ClassFile
from yutcheck.programs.hosts.shared_folders import compiled_host, made_once

_SOURCE = Path(__file__).with_name("Host.java")
# The runtime's own compiler, since the `javac` on the path may be of another version.
_JAVAC = ("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-m", "jdk.compiler/com.sun.tools.javac.Main")
# Joining strings in the usual way generates classes, which slows each host's start.
_JAVAC_FLAGS = ("-XDstringConcat=inline", "-d", ".")
_FLAGS = (
    # The program's code is new in each turn, so the optimising compiler would cost more than it saves.
    "-XX:TieredStopAtLevel=1",
    # The heap starts small and grows by need. By default it starts at a 64th of the machine's memory.
    "-Xms16m",
    # From Java 18 on, calling `main` would otherwise generate classes in every turn.
    "-Djdk.reflect.useNativeAccessorOnly=true",
)


def host_command(program: Program) -> tuple[str, ...] | None:
    """Return the command of a JVM host, or `None` if the program could leave a trace in it or it does not compile."""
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

    host = compiled_host((java, *_JAVAC, *_JAVAC_FLAGS, str(_SOURCE)), _SOURCE, program)
    ready = made_once(Path(program.scratch, f"classes-{key_of(*rewritten.values())}"), write_classes)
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
