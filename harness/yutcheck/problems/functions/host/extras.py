"""What an exact comparison sees of a call beside its values: what it prints, its globals, and its shared parts."""

from __future__ import annotations

import collections
import contextlib
import dataclasses
import io
import pickle
import warnings
import zlib
from collections.abc import Iterator
from typing import Any

from . import trees

# One pair for all calls, since a logging handler keeps the stream that it first met.
_STREAMS = {
    name: io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace", write_through=True)
    for name in ("standard output", "standard error")
}
_MUTABLE = (list, dict, set, bytearray, collections.deque)
_MOST_SHARED, _LARGEST_GLOBAL = 20, 1000


@contextlib.contextmanager
def printed(*, is_kept: bool) -> Iterator[dict[str, str]]:
    """Collect what the block prints by stream, if that `is_kept`. A warning is left out, since it names a line."""
    texts: dict[str, str] = {}
    if not is_kept:
        yield texts
        return
    out, errors = _STREAMS.values()
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors), warnings.catch_warnings(record=True):
            yield texts
    finally:
        for name, stream in _STREAMS.items():
            stream.seek(0)
            texts[name] = stream.read()
            stream.seek(0)
            stream.truncate()


def checksums_of(module: dict[str, Any]) -> dict[str, int]:
    """Return a checksum of each public global that is a plain value, or a container of such that is not large."""
    checksums = {}
    for name, value in list(module.items()):
        is_small = isinstance(value, (*_MUTABLE, tuple, str, bytes)) and len(value) <= _LARGEST_GLOBAL
        if name[0] != "_" and (is_small or value is None or type(value) in (bool, int, float)):
            with contextlib.suppress(Exception):
                checksums[name] = zlib.crc32(pickle.dumps(value))
    return checksums


def changes_of(module: dict[str, Any], before: dict[str, int]) -> dict[str, tuple[int, list[Any]]]:
    """Return each global's checksum `before` a call, with a list that holds its tree if the call changed it."""
    after = checksums_of(module)
    return {
        name: (before[name], [] if after.get(name) == before[name] else [trees.tree_of(module.get(name))])
        for name in before
    }


def shared_parts(roots: dict[str, Any]) -> list[str]:
    """Return a sentence for each mutable part that is reached twice from these named values, such as `a[1] is a[0]`."""
    first: dict[int, str] = {}
    found: list[str] = []
    waiting = collections.deque(roots.items())
    while waiting and len(found) < _MOST_SHARED:
        path, value = waiting.popleft()
        is_record = dataclasses.is_dataclass(type(value))
        is_mutable = isinstance(value, _MUTABLE) or (is_record and not value.__dataclass_params__.frozen)
        if is_mutable and first.setdefault(id(value), path) is not path:
            found.append(f"{path} is {first[id(value)]}")
        elif is_record:
            names = (each.name for each in dataclasses.fields(value) if each.name[0] != "_")
            waiting += ((f"{path}.{name}", getattr(value, name, None)) for name in names)
        elif isinstance(value, dict):
            waiting += ((f"{path}[{_shown(key)}]", each) for key, each in value.items() if _may_hold_one(each))
        elif isinstance(value, (list, tuple, collections.deque)):
            waiting += ((f"{path}[{at}]", each) for at, each in enumerate(value) if _may_hold_one(each))
    return found


def _may_hold_one(value: Any) -> bool:
    return type(value) not in (int, float, str, bool)


def _shown(key: Any) -> str:
    return repr(key) if type(key) is str or (type(key) is int and key.bit_length() < 64) else "..."
