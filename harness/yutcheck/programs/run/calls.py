"""Encoding a function's arguments for `function_host.call`, and decoding its value."""

import json
import pickle
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from yutcheck.base.text import printable, shorten
from yutcheck.base.verdict import Verdict
from yutcheck.programs.execute.records import Run, is_out_of_memory
from yutcheck.programs.hosts import function_host


@dataclass(frozen=True, repr=False)
class Opaque:
    """A value of which only the start of its `repr` is known, so that it can be compared with nothing."""

    shown: str

    def __repr__(self) -> str:
        return self.shown


class Record(dict[str, object]):
    """The fields of a dataclass, whose name is `kind`."""

    kind = ""


@dataclass(frozen=True)
class TypedRequest:
    """The sole argument of a typed call: the name and file of our module that makes the call, and its request."""

    pickled: bytes


def request_for(args: Sequence[object], kwargs: Mapping[str, object]) -> tuple[str, bytes]:
    """Encode a call's arguments, and return the name of the format and the bytes."""
    if args and isinstance(args[0], TypedRequest):
        return function_host.TYPED, args[0].pickled
    if len(args) == 1 and isinstance(args[0], str) and not kwargs:
        return "text", args[0].encode(errors="surrogatepass")
    return "json", json.dumps({"args": args, "kwargs": kwargs}).encode()


def with_value(run: Run) -> tuple[Run, object]:
    """Return a call's run and its decoded value, which is `None` if the run failed."""
    if run.failure():
        return run, None
    if not run.note:
        return replace(run, breach=(Verdict.RE, "ended its process instead of returning")), None
    if run.note == function_host.RAISED:
        raised = printable(shorten(f"raised {run.stdout.decode(errors='replace')}"))
        is_full = is_out_of_memory(run.stdout.partition(b"(")[0])
        return replace(run, breach=(Verdict.MLE, "ran out of memory") if is_full else (Verdict.RE, raised)), None
    if run.note == function_host.TYPED:
        return run, pickle.loads(run.stdout)
    if run.note == "text":
        return run, run.stdout.decode(errors="surrogatepass")
    return run, json.loads(run.stdout, object_hook=_restored)


def call_here(
    function: Callable[..., object], args: Sequence[object], kwargs: Mapping[str, object]
) -> tuple[Run, object]:
    """Call a function in this thread, with no limits."""
    form, value, trace, cpu = function_host.call(function, *request_for(args, kwargs), time.thread_time)
    return with_value(Run(0, value, trace, cpu, 0, note=form))


def _restored(fields: dict[str, object]) -> object:
    if function_host.KIND in fields:
        record = Record(fields)
        record.kind = str(record.pop(function_host.KIND))
        return record
    return Opaque(str(fields[function_host.OPAQUE])) if function_host.OPAQUE in fields else fields
