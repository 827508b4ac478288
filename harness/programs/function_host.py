"""Calls a user's function, a JSON line in and a JSON line out: `function_host.py FILE NAME`.

The user's interpreter runs this file by its path, so it needs only the standard library of Python 3.7.
It imports nothing of ours, which leaves the names `solvers` and `harness` free for their modules.
"""

from __future__ import annotations

import importlib.util
import json
import operator
import os
import resource
import sys
import time
from pathlib import Path
from typing import Any

NO_SUCH_FUNCTION = 97
READS_INPUT = 98


def load(path: Path, name: str) -> Any:
    """Import the file as its neighbours would, and find the function."""
    sys.path[0] = str(path.parent)
    sys.argv[:] = [str(path)]
    spec: Any = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(path.stem, module)
    spec.loader.exec_module(module)
    if not callable(getattr(module, name, None)):
        sys.exit(NO_SUCH_FUNCTION)
    return getattr(module, name)


def plain(value: Any) -> Any:
    """What JSON cannot hold: an integer of another type, such as numpy's, or else its text."""
    return operator.index(value) if hasattr(value, "__index__") else repr(value)


def serve() -> None:
    """Answer calls until input ends. An exception ends the process, with its traceback."""
    calls, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    function = load(Path(sys.argv[1]), sys.argv[2])
    for line in calls:
        call = json.loads(line)
        started = time.process_time()
        value = function(*call["args"], **call["kwargs"]) if call else None
        cpu = time.process_time() - started
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(json.dumps([value, cpu, memory], default=plain), file=replies, flush=True)


if __name__ == "__main__":
    serve()
