"""The command that makes a compiled program its own host, on Linux with glibc."""

import re
import shutil
import sys
from pathlib import Path

from yutcheck.programs.execute.records import Program
from yutcheck.programs.hosts.shared_folders import compiled_host

_SOURCE = Path(__file__).with_name("native_host.c")
# Bound at once, the host's own calls leave nothing on the program's stack.
_FLAGS = ("-O2", "-shared", "-fPIC", "-Wl,-z,now", "-o", "host.so")
_LINKED_TO_GLIBC = (b"/ld-linux", b"\0__libc_start_main\0")
# A sanitizer must be loaded first, and a library that starts threads before `main` loses them in a fork.
_UNFIT = re.compile(rb"\0(?:__[atml]san_|__ubsan_|getppid\0|libgomp|libomp|libopenblas)")


def host_command(program: Program) -> tuple[str, ...] | None:
    """Return the command of a native host, or `None` if the program is static or the host does not compile."""
    compiler, env = shutil.which("cc"), shutil.which("env")
    if sys.platform != "linux" or not compiler or not env or len(program.argv) > 1:
        return None
    with Path(program.argv[0]).open("rb") as file:
        head = file.read(1 << 20)  # The names of what it links to come first.
    if not all(sign in head for sign in _LINKED_TO_GLIBC) or _UNFIT.search(head):
        return None
    folder = compiled_host((compiler, *_FLAGS, str(_SOURCE), "-ldl"), _SOURCE, program)
    # The linker splits its list at spaces and colons, and `env` takes a word with `=` for a variable.
    if folder is None or re.search("[ :=]", f"{folder}{program.argv[0]}"):
        return None
    # Binding each library function on its first call would take a fifth of every fork.
    return (env, f"LD_PRELOAD={folder}/host.so", "LD_BIND_NOW=1", *program.argv)
