"""Runs a script as the interpreter itself would: `python_host.py MODE PRELUDE SCRIPT [ARGUMENT...]`.

In mode `serve` it is a host, as `records.HostTurn` describes, and each turn runs in a fork. In mode `reuse`, for a
script that keeps no state, a fork takes turns until one is heavy. In mode `once` it runs the script in this process,
which is how a prelude gets into a cold run.

The user's interpreter runs this file by its path, so it needs only the standard library of Python 3.7. It imports
nothing that the script could notice, and little at all: each page that it holds makes every fork dearer.
"""

# ruff: noqa: PTH112, PTH120, PTH123, PTH208
from __future__ import annotations

import _ast
import atexit
import gc
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

Module = type(sys)
IS_CPYTHON = sys.implementation.name == "cpython"

# Importing these prints nothing, reads nothing, and keeps nothing that should differ between runs, except for
# the state of `random`, which seeds itself in a fork, and of `numpy.random`.
PRELOADABLE = """__future__ abc argparse array bisect cmath collections contextlib copy dataclasses datetime decimal
enum fractions functools graphlib hashlib heapq io itertools json math numbers numpy operator os pathlib pprint queue
random re statistics string struct sys textwrap threading time traceback types typing unicodedata"""
# A script with one of these names in it starts processes or looks at its callers, and is left to run cold.
UNSAFE_NAMES = """multiprocessing subprocess ProcessPoolExecutor fork forkpty popen posix_spawn getppid killpg
f_back extract_stack"""
# After a turn this heavy, a new fork costs little, and its peak memory is the next turn's own.
HEAVY_SECONDS, HEAVY_BYTES = 0.02, 8 << 20
MEMORY_UNIT = 1 if sys.platform == "darwin" else 1024


def names_in(code: CodeType) -> set[str]:
    """Every global, attribute and module that the code names."""
    inner = (names_in(constant) for constant in code.co_consts if isinstance(constant, type(code)))
    return {part for name in code.co_names for part in name.split(".")}.union(*inner)


def preload(source: bytes, script: str) -> bool:
    """Import what every run would import anyway. Return False if one of the user's files shadows any of it."""
    tree: Any = compile(source, script, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    before = set(sys.modules)
    for statement in tree.body:
        if isinstance(statement, _ast.Import):
            names = [alias.name for alias in statement.names]
        else:
            names = [statement.module or ""] if isinstance(statement, _ast.ImportFrom) and not statement.level else []
        for name in names:
            if name.partition(".")[0] in PRELOADABLE.split():
                __import__(name)
    theirs = {sys.path[0], *os.environ.get("PYTHONPATH", "").split(os.pathsep)} - {""}
    tops = {name for name in set(sys.modules) - before if "." not in name}
    entries = {entry.partition(".")[0] for folder in theirs if os.path.isdir(folder) for entry in os.listdir(folder)}
    return not tops & entries


def prepare_to_fork(source: bytes, script: str, code: CodeType) -> None:
    """Do the set-up that all forks share, or refuse the script and exit."""
    try:
        fit = not names_in(code).intersection(UNSAFE_NAMES.split()) and preload(source, script)
    except BaseException:
        fit = False
    if not fit:
        os.write(4, b"0 0 0 refused\n")
        os._exit(0)
    if IS_CPYTHON:
        gc.freeze()  # A collection in a fork would otherwise copy every page that holds an object.


def next_request() -> list[str]:
    """Wait for a request, and return its arguments."""
    request = b""
    while not request.endswith(b"\n"):
        request += os.read(3, 4096) or os._exit(0)
    return [os.fsdecode(bytes.fromhex(word[1:].decode())) for word in request.split()]


def reply(status: int, seconds: float, usage: Any) -> None:
    os.write(4, b"%d %f %d done\n" % (status, seconds, usage.ru_maxrss * MEMORY_UNIT))


def serve(reuse: Reuse | None) -> list[str]:
    """Fork for each request, and reply when the fork ends. Returns only in a fork, with the script's arguments."""
    while True:
        args = next_request()
        pid = os.fork()
        if pid == 0:
            if not reuse:
                os.close(3)
                os.close(4)
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed()
            return args
        _, status, usage = os.wait4(pid, 0)
        status = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        reply(status, usage.ru_utime + usage.ru_stime - (reuse.seconds_replied() if reuse else 0), usage)


class Reuse:
    """Lets a fork take many turns. It replies to each but the last, which it ends as any fork does."""

    def __init__(self, code: CodeType) -> None:
        import resource

        # Code that has run before is specialised, and then recurses a little deeper. So each turn gets a new copy.
        self.code = marshal.dumps(code)
        self._usage: Any = lambda: resource.getrusage(resource.RUSAGE_SELF)
        self._globals, self._stdin = dict(vars(sys.modules["__main__"])), os.dup(0)
        self._stream: Any = {"encoding": sys.stdin.encoding, "errors": sys.stdin.errors, "newline": "\n"}
        self._depth, self._first_peak, self._seconds = sys.getrecursionlimit(), self._usage().ru_maxrss, 0.0
        self._from_fork, to_host = os.pipe()
        os.set_blocking(self._from_fork, False)
        atexit.register(lambda: os.write(to_host, b"%f" % self._seconds))

    def seconds_replied(self) -> float:
        """In the host: the CPU time of the earlier turns of the fork that has just ended."""
        try:
            return float(os.read(self._from_fork, 64))
        except BlockingIOError:
            return 0  # A signal ended it.

    def next_turn(self, script: str) -> bool:
        """In a fork: reply to a light turn, and make all as new for the next. Return False if the fork should end."""
        usage = self._usage()
        seconds, growth = usage.ru_utime + usage.ru_stime - self._seconds, usage.ru_maxrss - self._first_peak
        if seconds > HEAVY_SECONDS or growth * MEMORY_UNIT > HEAVY_BYTES or sys.stdout.closed or sys.stderr.closed:
            return False
        sys.stdout.flush()
        sys.stderr.flush()
        space = vars(sys.modules["__main__"])
        space.clear()
        space.update(self._globals, **{name: {} for name in ("__annotations__",) if name in self._globals})
        gc.collect()  # A file from `open(0)` closes that descriptor when it is freed.
        os.dup2(self._stdin, 0)
        sys.setrecursionlimit(self._depth)
        if "random" in sys.modules:
            sys.modules["random"].seed()
        self._seconds += seconds
        reply(0, seconds, usage)
        sys.argv[:] = [script, *next_request()]
        sys.stdin = open(0, closefd=False, **self._stream)  # noqa: SIM115
        return True


def discount_our_frames() -> None:
    """Give the script the depth of recursion that it would have without `main` and `run` beneath it."""
    probe = "def dive(n):\n try: return dive(n + 1)\n except RecursionError: return n\ndepth = dive(2)"
    found: dict[str, Any] = {}
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    limit = get_limit()
    set_limit(50)  # A dive to the usual limit would leave pages for every fork to copy.
    exec(probe, found)  # As deep as `run` executes the script.
    ours = 50 - found["depth"]

    def setrecursionlimit(limit: int) -> None:
        set_limit(limit)  # It refuses what it would refuse the script.
        set_limit(min(limit + ours, 2**31 - 1))

    sys.setrecursionlimit, sys.getrecursionlimit = setrecursionlimit, lambda: get_limit() - ours
    setrecursionlimit(limit)


def install_main(script: str) -> None:
    """Put an empty `__main__` in this file's place."""
    ours: Any = sys.modules["__main__"]
    module = sys.modules["__main__"] = Module("__main__")
    vars(module).update({name: None for name in ("__cached__",) if name in vars(ours)})
    vars(module).update({name: {} for name in ("__annotations__",) if name in vars(ours)})
    loader = type(ours.__loader__)("__main__", script)
    vars(module).update(__file__=script, __loader__=loader, __builtins__=sys.modules["builtins"])


def load_prelude(line: str) -> Any:
    """Load one `name=path` of the prelude as a module. The next can import it by that name, without its packages."""
    name, _, path = line.partition("=")
    module = sys.modules[name] = Module(name)
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))
    return module


def run(code: CodeType) -> None:
    """Run the script. Returns only if its exit code is 0."""
    try:
        exec(code, vars(sys.modules["__main__"]))
    except SystemExit as stop:
        if not (stop.code is None or (isinstance(stop.code, int) and stop.code == 0)):
            raise
    except BaseException as error:
        error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)


def acts_when_freed(thing: Any) -> bool:
    """Whether an object with a finalizer may write something from it."""
    if type(thing).__module__ == "_io":
        return not thing.closed and bool(thing.writable()) and type(thing).__name__ not in ("StringIO", "BytesIO")
    return type(thing).__name__ != "generator" or (thing.gi_frame is not None and thing.__name__ != "<genexpr>")


def exit_quickly() -> None:
    """Exit without freeing objects, which takes longer than a small run. Return if the script could notice that."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    try:
        made = gc.get_objects()
        finalized = {kind for kind in set(map(type, made)) if hasattr(kind, "__del__")}
        if finalized and any(acts_when_freed(thing) for thing in made if type(thing) in finalized):
            return
        if (sys.stdout, sys.stderr) == (sys.__stdout__, sys.__stderr__):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(0)
    except Exception:
        return


def main() -> None:
    """Prepare what every run needs, and then run the script or serve requests."""
    mode, prelude_lines, script, *args = sys.argv[1:]
    has_script_folder = not (sys.flags.isolated or getattr(sys.flags, "safe_path", False))
    if has_script_folder:
        del sys.path[:1]
    prelude = list(map(load_prelude, prelude_lines.splitlines()))
    if has_script_folder:
        sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
    with open(script, "rb") as file:
        source = file.read()
    code = compile(source, script, "exec", dont_inherit=True)
    # A thread has none of our frames, so the discount would let it go deeper than it may.
    if IS_CPYTHON and not names_in(code) & {"threading", "_thread", "concurrent"}:
        discount_our_frames()
    if mode != "once":
        prepare_to_fork(source, script, code)
    install_main(script)  # After the freeze, so that an exit frees the script's globals in the usual order.
    reuse = Reuse(code) if mode == "reuse" and IS_CPYTHON else None
    sys.argv[:] = [script, *(args if mode == "once" else serve(reuse))]
    if prelude:
        prelude[-1].start()
    run(code)
    while reuse and reuse.next_turn(script):
        run(marshal.loads(reuse.code))
    if mode != "once" and IS_CPYTHON:
        exit_quickly()


if __name__ == "__main__":
    main()
