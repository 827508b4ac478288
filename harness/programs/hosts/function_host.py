"""Calls a user's function: `function_host.py FILE NAME [serve]`.

With `serve` it is a host, as `records.Turn` describes. Each request says in which form standard input holds the
arguments, `text` or `json`, and the note says the same of the value on standard output. Without `serve`, it
only finds out whether the function loads, and prints a line if it does.

The user's interpreter runs this file by its path, so it needs only the standard library of Python 3.7.
It imports nothing of ours, which leaves the names `solvers` and `harness` free for their modules.
"""

from __future__ import annotations

import importlib.util
import io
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


def load(path: Path) -> Any:
    """Import the file as its neighbours would, or as a member of its package."""
    sys.argv[:] = [str(path)]
    root = package_root(path)
    if root is None:
        sys.path[:0] = [str(path.parent)]
        spec: Any = importlib.util.spec_from_file_location(path.stem, path)
        module = importlib.util.module_from_spec(spec)
        sys.modules.setdefault(path.stem, module)
        spec.loader.exec_module(module)
        return module
    sys.path[:0] = [str(root)]
    sys.path.append(str(path.parent))  # For `import neighbour`, but behind the standard library.
    parts = (path.parent if path.stem == "__init__" else path.with_suffix("")).relative_to(root).parts
    for taken in [name for name in sys.modules if name.partition(".")[0] == parts[0]]:
        del sys.modules[taken]
    return importlib.import_module(".".join(parts))


def package_root(path: Path) -> Path | None:
    """The folder that holds the file's outermost package, if the file is in one."""
    root = path.parent
    # A package need not have an `__init__.py`. Then the file's own imports tell how far up it begins.
    for level, top in imports_of(path):
        folders = list(path.parents)
        if level:
            found = folders[level : level + 1]
        else:
            named = [folder.parent for folder in folders if folder.name == top][:1]
            found = named if named and not is_importable(top, path.parent) else []
        root = min([root, *found], key=lambda folder: len(folder.parts))
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    names = path.with_suffix("").relative_to(root).parts
    return None if root == path.parent or any("." in name for name in names) else root


def imports_of(path: Path) -> list[tuple[int, str]]:
    """Each import in the file: how many dots lead it, and its first name."""
    import ast

    found = []
    for node in ast.walk(compile(path.read_bytes(), str(path), "exec", ast.PyCF_ONLY_AST)):
        if isinstance(node, ast.ImportFrom):
            found.append((node.level, (node.module or "").partition(".")[0]))
        elif isinstance(node, ast.Import):
            found += [(0, alias.name.partition(".")[0]) for alias in node.names]
    return found


def is_importable(name: str, beside: Path) -> bool:
    """Whether the name means a neighbour or an installed module."""
    return (beside / f"{name}.py").is_file() or (beside / name).is_dir() or importlib.util.find_spec(name) is not None


def plain(value: Any) -> Any:
    """What JSON cannot hold: a dataclass as its fields, an integer of another type such as numpy's, or else text."""
    if hasattr(type(value), "__dataclass_fields__"):
        import dataclasses

        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return operator.index(value) if hasattr(type(value), "__index__") else repr(value)


def encoded(value: Any) -> tuple[str, bytes]:
    """The value's form, and its bytes."""
    if isinstance(value, str):
        return "text", value.encode(errors="surrogatepass")
    try:
        return "json", json.dumps(value, default=plain).encode()
    except (TypeError, ValueError):  # Keys that JSON cannot hold, or a list that holds itself.
        return "json", json.dumps(repr(value)).encode()


def print_error(error: BaseException) -> None:
    """Print the traceback with only the user's frames."""
    import traceback

    report = traceback.TracebackException.from_exception(error)
    ours = (__file__, importlib.__file__)
    report.stack[:] = [f for f in report.stack if f.filename not in ours and not f.filename.startswith("<frozen imp")]
    os.write(2, "".join(report.format()).encode(errors="backslashreplace"))


def find(path: Path, name: str) -> Any:
    """The function. Meanwhile standard input is a blank line, which tells afterwards whether it was read."""
    blank, writer = os.pipe()
    os.write(writer, b"\n")
    os.close(writer)
    os.dup2(blank, 0)
    sys.stdin = sys.__stdin__ = open(0, closefd=False)  # type: ignore[misc]  # noqa: SIM115
    try:
        function = getattr(load(path), name, None)
    except BaseException as error:
        print_error(error)
        sys.exit(1 if os.read(blank, 1) else READS_INPUT)
    os.read(blank, 1)
    if not callable(function):
        sys.exit(NO_SUCH_FUNCTION)
    return function


def answer(function: Any, form: bytes, inputs: io.FileIO) -> tuple[Any, float]:
    """One call's value and its CPU seconds. An exception ends the process."""
    inputs.seek(0)
    if form == b"text":
        call: Any = {"args": [inputs.readall().decode(errors="surrogatepass")], "kwargs": {}}
    else:
        call = json.loads(inputs.readall())
    started = time.process_time()
    try:
        return function(*call["args"], **call["kwargs"]), time.process_time() - started
    except Exception as error:
        print_error(error)
        sys.exit(1)


def main() -> None:
    """Load the function, and answer calls until the requests end."""
    file, name, *serving = sys.argv[1:]
    inputs, values = io.FileIO(os.dup(0)), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.path[:] = [folder for folder in sys.path if folder != str(Path(__file__).resolve().parent)]
    function = find(Path(file).absolute(), name)
    if not serving:
        values.write(b"loaded\n")
        values.flush()
        return
    for request in os.fdopen(3, "rb"):
        value, cpu = answer(function, request.strip(), inputs)
        form, value = encoded(value)
        values.write(value)
        values.flush()
        del value
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        os.write(4, f"0 {cpu} {memory} {form}\n".encode())


if __name__ == "__main__":
    main()
