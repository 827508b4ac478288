"""In a worker: many inputs from one run of a plain Python generator, whose fork costs far more than its work."""

import ast
import marshal
from collections.abc import Sequence
from functools import lru_cache

from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.problems.stdio.sources import seeded_random

# These keep nothing that one input could leave for the next, but for the state of `random`, which is seeded anew.
_MODULES = {"bisect", "collections", "functools", "heapq", "itertools", "math", "random", "string", "sys"}
# Ways to reach anything else.
_NAMES = {"__builtins__", "__dict__", "__import__", "close", "delattr", "detach", "eval", "exec", "exit", "getattr"}
_NAMES |= {"globals", "modules", "open", "quit", "reconfigure", "setattr", "vars"}


@lru_cache(maxsize=64)
def keeps_no_state(source: bytes) -> bool:
    """Whether running the script again, with new globals, is sure to print what a new process would."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import() if any(alias.name not in _MODULES for alias in node.names):
                return False
            case ast.ImportFrom() if node.module not in _MODULES or any(alias.name in _NAMES for alias in node.names):
                return False
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in _NAMES:
                return False
            case ast.Attribute(ctx=ast.Store() | ast.Del()) if getattr(node.value, "id", None) != "self":
                return False
    return True


def printed_together(generator: ProgramSubject, runs: Sequence[tuple[int, list[str]]]) -> list[bytes]:
    """Return the texts that one run prints for the first seeds. The rest need their own runs, which report errors."""
    if not (runs[1:] and generator.prelude and generator.program and generator.program.warm):
        return []
    try:
        if not keeps_no_state(generator.source.content):
            return []
    except (SyntaxError, ValueError):
        return []  # It is for another Python, or needs --encoding.
    run = open_program(generator).runner.run(marshal.dumps({"each": list(runs)}, seeded_random.FORMAT))
    return [] if run.failure() else run.stdout.split(seeded_random.SEPARATOR)[:-1]
