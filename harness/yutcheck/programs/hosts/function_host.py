"""Calls a user's function: `function_host.py FILE NAME [serve]`.

With `serve` it is a host, as `records.HostTurn` describes. Each request says in which form standard input holds the
arguments, `text`, `json` or `typed`, and the note says the same of the value on standard output, or is `raised`.
Without `serve`, it only finds out whether the function loads, and prints a line if it does.

The user's interpreter runs this file by its path, so it needs only the standard library of Python 3.7.
"""

from __future__ import annotations

import importlib.util
import io
import json
import numbers
import operator
import os
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

NO_SUCH_FUNCTION = 97
READS_INPUT = 98
PICKLE_PROTOCOL = 4
RAISED, TYPED = "raised", "typed"
# The request that only waits for the import, which is no part of a call.
LOAD = b"load"
# A copy of a repository at a revision lies in a folder that starts so, beside a file that names the work tree.
REVISION_FOLDER, WORK_TREE_FILE = "yutcheck-revision-", "work-tree"
# The variable that names a file of ours, whose `start` runs before the user's code is imported.
PRELUDE = "YUTCHECK_PRELUDE"
# The one key of an object that stands for a value which has no whole form in JSON.
OPAQUE = "\0opaque"
# The key that holds the name of a dataclass, and the start of a key that was no string.
KIND, OTHER_KEY = "\0kind", "\0key"
_SCALARS = frozenset((int, float, str, bool, type(None)))
# The `repr` of what these modules define leaves nothing out.
_COMPLETE_REPR_MODULES = ("datetime", "pathlib", "uuid")
_SHOWN_REPR = 200
_OUR_IMPORTS = ("asyncio", "dataclasses", "decimal", "pickle", "random", "resource", "traceback", "zlib")
# The variables of the environment that the user's code has asked for in vain.
_missing_variables: set[str] = set()
# In a host: its run folder and any revision's copy, each with the name that a result is to have for it.
_our_folders: dict[str, str] = {}


class Member(NamedTuple):
    """A subject that is named as `Class.name`. `space` has the globals of the file that was named."""

    owner: Any
    name: str
    space: dict[str, Any]

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return getattr(self.owner, self.name)(*args, **kwargs)


class Process(NamedTuple):
    """What a typed call may need to know of this process."""

    folders: dict[str, str]
    missing_variables: set[str]


def subject_in(module: Any, name: str) -> Any:
    """Return what a name, which may have dots, stands for in a module, or `None`."""
    *path, last = name.split(".")
    owner = module
    for part in path:
        owner = getattr(owner, part, None)
    if isinstance(owner, type) and path:
        return Member(owner, last, vars(module)) if any(last in vars(each) for each in owner.__mro__) else None
    return getattr(owner, last, None)


class RevisionFinder:
    """An import finder that loads work tree modules from a revision's copy, and not from an editable install."""

    def __init__(self, folder: Path) -> None:
        self.top = Path(os.fsdecode((folder / WORK_TREE_FILE).read_bytes()))
        self.copy = folder / "tree" / self.top.name

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        others = (each for each in sys.meta_path if not isinstance(each, RevisionFinder) and hasattr(each, "find_spec"))
        spec = next(filter(None, (each.find_spec(name, path, target) for each in others)), None)
        file = Path(spec.origin).resolve() if spec and spec.origin and spec.origin.endswith(".py") else None
        if file is None or self.top not in file.parents or {"site-packages", "dist-packages"} & set(file.parts):
            return spec
        if {Path(sys.base_prefix).resolve() / "lib", Path(__file__).resolve().parents[2]} & set(file.parents):
            return spec
        if not (self.copy / file.relative_to(self.top)).is_file():
            raise ModuleNotFoundError(f"{name} was not in the repository at that revision", name=name)
        return importlib.util.spec_from_file_location(name, self.copy / file.relative_to(self.top))


def load(path: Path) -> Any:
    """Import the file as its neighbours would, or as a member of its package."""
    # A `statistics.py` beside the file wins, as when Python runs it. Our own code keeps the standard module.
    local = {each.stem for each in (package_root(path) or path.parent).glob("*.py")} - set(sys.builtin_module_names)
    if local := local.intersection(getattr(sys, "stdlib_module_names", ())):
        for name in _OUR_IMPORTS:
            importlib.import_module(name)
    standard = {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in local}
    try:
        return _imported(path)
    finally:
        sys.modules.update(standard)


def _imported(path: Path) -> Any:
    sys.argv[:] = [str(path)]
    for folder in (each for each in path.parents if each.name.startswith(REVISION_FOLDER)):
        sys.meta_path.insert(0, RevisionFinder(folder))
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
            # A repository often has the name of the package in it.
            is_package = {each: not (each / top / "__init__.py").is_file() for each in folders if each.name == top}
            named = [folder.parent if is_package[folder] else folder for folder in is_package][:1]
            found = named if named and not is_importable(top, path.parent) else []
        root = min([root, *found], key=lambda folder: len(folder.parts))
    while (root / "__init__.py").is_file() and root != root.parent and not is_a_source_folder(root):
        root = root.parent
    names = path.with_suffix("").relative_to(root).parts
    return None if root == path.parent or any("." in name for name in names) else root


def is_a_source_folder(folder: Path) -> bool:
    """Whether a folder is the `src` that the project's packages lie in, though it may have an `__init__.py`."""
    import re

    file = folder.with_name("pyproject.toml") if folder.name == "src" else folder
    return file.is_file() and bool(
        re.search(rb"(where|from|pythonpath|\"\")\s*=\s*\[?\s*[\"']src[\"']", file.read_bytes())
    )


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
    """Convert a value that JSON lacks to one that it has. If a `repr` may leave parts out, the value is opaque."""
    import collections
    import dataclasses
    import enum

    kind = type(value)
    if dataclasses.is_dataclass(kind):
        return {KIND: kind.__name__, **{field.name: getattr(value, field.name) for field in dataclasses.fields(kind)}}
    if any(base.__module__ in ("numpy", "array") for base in kind.__mro__) and hasattr(value, "tolist"):
        listed = value.tolist()
        return str(value) if type(listed) is kind else listed  # A long double has no Python type.
    if isinstance(value, (bytes, bytearray)):
        return value.decode(errors="surrogateescape")
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=as_json)
    if isinstance(value, (range, collections.deque)):
        return list(value)
    if isinstance(value, numbers.Integral) or (hasattr(kind, "__index__") and not hasattr(kind, "__len__")):
        return operator.index(value)
    if isinstance(value, numbers.Number):
        return str(value)
    return repr(value) if isinstance(value, enum.Enum) or kind.__module__ in _COMPLETE_REPR_MODULES else opaque(value)


def as_json(value: Any) -> str:
    """Return the value as JSON, with `plain` forms for the types that JSON lacks."""
    return json.dumps(with_text_keys(value), default=lambda other: with_text_keys(plain(other)))


def with_text_keys(value: Any) -> Any:
    """Turn all dict keys into distinct strings, since JSON refuses a tuple, and takes 1 and "1" for the same."""
    if isinstance(value, dict):
        return dict(zip(map(text_key, value), map(with_text_keys, value.values())))  # noqa: B905
    if isinstance(value, (list, tuple)) and not _SCALARS.issuperset(map(type, value)):
        return list(map(with_text_keys, value))
    return value


def text_key(key: Any) -> str:
    """Encode a dict key as a string. A string stays as it is."""
    if isinstance(key, str):
        return key
    text = as_json(key)
    if json.dumps(OPAQUE) in text:
        raise TypeError
    return OTHER_KEY + text


def opaque(value: Any) -> dict[str, str]:
    """Return the placeholder for a value that cannot be compared, which has the start of its `repr`."""
    return {OPAQUE: repr(value)[:_SHOWN_REPR]}


def encoded(value: Any) -> tuple[str, bytes]:
    """Encode a value, and return the name of the format and the bytes."""
    if isinstance(value, str):
        return "text", value.encode(errors="surrogatepass")
    try:
        return "json", as_json(value).encode()
    except (TypeError, ValueError, RecursionError):  # A key that cannot be compared, or a list that holds itself.
        if isinstance(value, int):  # Python prints no `int` of many thousand digits.
            import decimal

            return encoded(str(decimal.Decimal(value)))
        return encoded({OPAQUE: f"a {type(value).__name__}"})


def traceback_of(error: BaseException, caller: str = "") -> bytes:
    """The exception's traceback, without the frames of this file and of those in the folder `caller`."""
    import traceback

    report = traceback.TracebackException.from_exception(error)
    ours = (__file__, importlib.__file__, "<frozen imp", caller or __file__)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).encode(errors="backslashreplace")


def find(path: Path, name: str) -> Any:
    """Load the function, or exit. Standard input is a blank line meanwhile, to tell whether the import reads it."""
    blank, writer = os.pipe()
    os.write(writer, b"\n")
    os.close(writer)
    os.dup2(blank, 0)
    sys.stdin = sys.__stdin__ = open(0, closefd=False)  # type: ignore[misc]  # noqa: SIM115
    try:
        function = subject_in(load(path), name)
    except BaseException as error:
        os.write(2, traceback_of(error))
        sys.exit(1 if os.read(blank, 1) else READS_INPUT)
    os.read(blank, 1)
    if not callable(function):
        sys.exit(NO_SUCH_FUNCTION)
    return function


def call(function: Any, form: str, request: bytes, clock: Any) -> tuple[str, bytes, bytes, float]:
    """Call a function, in a host or in yutcheck's own process. This is the only place that does.

    Return the format and the bytes of the value, the traceback of an exception, and the seconds on that clock.
    """
    if form == TYPED:
        return typed(function, request, clock)
    given: Any = (
        {"args": [request.decode(errors="surrogatepass")], "kwargs": {}} if form == "text" else json.loads(request)
    )
    del request
    started = clock()
    try:
        value = function(*given["args"], **given["kwargs"])
    except (Exception, SystemExit) as error:
        return RAISED, repr(error).encode(errors="backslashreplace")[:1000], traceback_of(error), clock() - started
    seconds = clock() - started
    return (*encoded(value), b"", seconds)


def typed(function: Any, request: bytes, clock: Any) -> tuple[str, bytes, bytes, float]:
    """Have the module of ours that the request names answer it. An exception of the function's counts as a result."""
    import pickle

    name, file, arguments = pickle.loads(request)
    started = clock()
    reply, error = our_module(name, Path(file)).answer(function, Process(_our_folders, _missing_variables), *arguments)
    trace = traceback_of(error, str(Path(file).parent)) if error else b""
    return TYPED, pickle.dumps(reply, PICKLE_PROTOCOL), trace, reply.get("seconds", clock() - started)


def our_module(name: str, file: Path) -> Any:
    """Import a module of yutcheck. The user's interpreter may not have that, so there its folder is the package."""
    if __package__:
        return importlib.import_module(name)
    if "yutcheck_host" not in sys.modules:
        spec: Any = importlib.util.spec_from_file_location("yutcheck_host", file.with_name("__init__.py"))
        sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    return importlib.import_module(f"yutcheck_host.{file.stem}")


def watch_environment(*, in_libraries: bool) -> None:
    """Record each missing variable that is asked for. A library asks for many as it is imported, and needs none."""
    libraries = (str(Path(os.__file__).parent), "<frozen")

    def lookup(variables: Any, name: str) -> Any:
        try:
            return plain_lookup(variables, name)
        except KeyError:
            frame: Any = sys._getframe(1)
            while frame.f_globals.get("__name__") in ("os", "collections.abc", "_collections_abc"):
                frame = frame.f_back
            file = frame.f_code.co_filename
            if in_libraries or not (file.startswith(libraries) or "-packages/" in file):
                _missing_variables.add(os.fsdecode(name))
            raise

    kind: Any = type(os.environ)
    plain_lookup = getattr(kind.__getitem__, "__wrapped__", kind.__getitem__)
    vars(lookup)["__wrapped__"], kind.__getitem__ = plain_lookup, lookup


def main() -> None:
    """Load the function, and answer calls until the requests end."""
    import resource  # Windows has none, and imports this file for `call`.

    file, name, *serving = sys.argv[1:]
    inputs, values = io.FileIO(os.dup(0)), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.path[:] = [folder for folder in sys.path if folder != str(Path(__file__).resolve().parent)]
    if prelude := os.environ.pop(PRELUDE, None):
        our_module("", Path(prelude)).start()
    watch_environment(in_libraries=False)
    _our_folders[str(Path.cwd())] = "/current-folder"
    function, host = find(Path(file).absolute(), name), os.getpid()
    watch_environment(in_libraries=True)
    _our_folders.update((str(each.copy), str(each.top)) for each in sys.meta_path if isinstance(each, RevisionFinder))
    if not serving:
        values.write(b"loaded\n")
        values.flush()
        return
    for request in os.fdopen(3, "rb"):
        if request.strip() == LOAD:
            os.write(4, b"0 0 0 loaded\n")
            continue
        inputs.seek(0)
        form, value, trace, cpu = call(function, request.strip().decode(), inputs.readall(), time.process_time)
        if os.getpid() != host:  # The function forked, and both processes have returned.
            os._exit(0)
        os.write(2, trace)
        values.write(value)
        values.flush()
        del value
        memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        os.write(4, f"0 {cpu} {memory} {form}\n".encode())


if __name__ == "__main__":
    main()
