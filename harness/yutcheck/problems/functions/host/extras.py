"""What an exact comparison sees of a call beside its values: what it prints, its globals, and its shared parts."""

from __future__ import annotations

import atexit
import collections
import contextlib
import functools
import io
import pickle
import types
import warnings
import zlib
from collections.abc import Iterator
from typing import Any

from . import objects, trees

_MUTABLE = (list, dict, set, bytearray, collections.deque)
_MOST_SHARED, _LARGEST_GLOBAL = 20, 1000


@functools.lru_cache(None)
def streams() -> dict[str, Any]:
    """Return the files that stand in for the standard streams. A logging handler keeps the one that it first met."""
    import tempfile

    made: dict[str, Any] = {}
    for name in ("standard output", "standard error"):
        file = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        made[name] = io.TextIOWrapper(file, "utf-8", "backslashreplace", write_through=True)
        atexit.register(file.close)
    return made


@contextlib.contextmanager
def printed(*, is_kept: bool) -> Iterator[dict[str, str]]:
    """Collect what the block prints by stream, if that `is_kept`. A warning is left out, since it names a line."""
    texts: dict[str, str] = {}
    if not is_kept:
        yield texts
        return
    out, errors = streams().values()
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors), warnings.catch_warnings(record=True):
            yield texts
    finally:
        for name, stream in streams().items():
            texts[name] = ""
            if stream.buffer.tell():
                stream.seek(0)
                texts[name] = stream.read()
                stream.seek(0)
                stream.truncate()


def _globals_in(module: dict[str, Any]) -> dict[str, Any]:
    """Return a module's public globals, and the public attributes of its own classes and of its objects."""
    found = {name: value for name, value in list(module.items()) if name[0] != "_"}
    for name, value in list(found.items()):
        is_own_class = isinstance(value, type) and value.__module__ == module.get("__name__")
        if is_own_class or objects.is_mutable_object(value):
            held = vars(value) if is_own_class else objects.public_attributes(value)
            found.update((f"{name}.{field}", each) for field, each in held.items() if field[0] != "_")
    return found


def checksums_of(module: dict[str, Any]) -> dict[str, int]:
    """Return a checksum of each public global that is a plain value, or a container of such that is not large."""
    checksums = {}
    for name, value in _globals_in(module).items():
        is_small = isinstance(value, (*_MUTABLE, tuple, str, bytes)) and len(value) <= _LARGEST_GLOBAL
        if is_small or value is None or type(value) in (bool, int, float):
            with contextlib.suppress(Exception):
                checksums[name] = zlib.crc32(pickle.dumps(value))
    return checksums


def changes_of(module: dict[str, Any], before: dict[str, int]) -> dict[str, tuple[int, list[Any]]]:
    """Return each global's checksum `before` a call, with a list that holds its tree if the call changed it."""
    after = checksums_of(module)
    return {
        name: (before[name], [] if after.get(name) == before[name] else [trees.tree_of(_globals_in(module).get(name))])
        for name in before
    }


def shared_parts(roots: dict[str, Any]) -> list[str]:
    """Return a sentence for each mutable part that is reached twice from these named values, such as `a[1] is a[0]`."""
    first: dict[int, str] = {}
    found: list[str] = []
    waiting = collections.deque(each for each in roots.items() if _may_hold_one(each[1]))
    while waiting and len(found) < _MOST_SHARED:
        path, value = waiting.popleft()
        is_object = objects.is_mutable_object(value)
        is_mutable = is_object or isinstance(value, _MUTABLE)
        if is_mutable and first.setdefault(id(value), path) is not path:
            found.append(f"{path} is {first[id(value)]}")
        elif is_object or hasattr(type(value), "__dataclass_fields__"):
            held = objects.public_attributes(value).items()
            waiting += ((f"{path}.{name}", each) for name, each in held if _may_hold_one(each))
        elif isinstance(value, dict):
            waiting += ((f"{path}[{_shown(key)}]", each) for key, each in value.items() if _may_hold_one(each))
        elif isinstance(value, (list, tuple, collections.deque)):
            waiting += ((f"{path}[{at}]", each) for at, each in enumerate(value) if _may_hold_one(each))
        elif not (callable(value) or isinstance(value, types.ModuleType)) and objects.is_in_python(type(value)):
            # A library's object may hold one of the user's.
            held = {name: each for name, each in getattr(value, "__dict__", {}).items() if name[:1] != "_"}.items()
            waiting += ((f"{path}.{name}", each) for name, each in held if objects.is_mutable_object(each))
    return found


def _may_hold_one(value: Any) -> bool:
    return type(value) not in (int, float, str, bool, type(None))


def _shown(key: Any) -> str:
    return repr(key) if type(key) is str or (type(key) is int and key.bit_length() < 64) else "..."
