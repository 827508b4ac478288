"""Running a mutant in a fork of the host, which has the module loaded and has made no call itself."""

from __future__ import annotations
import __future__

import functools
import gc
import importlib
import os
import pickle
import signal
import types
from collections.abc import Iterator
from typing import Any

from . import guard
from .typed_call import CallOptions, scope_of

# How a fork may end, other than with a reply.
HUNG, CRASHED, UNFIT = "hung", "crashed", "unfit"
_CACHED: Any = type(functools.lru_cache(None)(len))
_fork: dict[str, Any] = {}
_functions: list[Any] = []


def answer(
    subject: Any, process: Any, _options: Any, definition: Any, is_new: bool, seconds: float, request: bytes
) -> tuple[Any, None]:
    """Have the mutant answer a request. `definition` has its top-level statement, with its line and the edit's."""
    if is_new or _fork.get("definition") != definition:
        _end()
        with guard.lifted():
            _start(subject, process, definition, CallOptions(*pickle.loads(request)[2][0]))
    try:
        pickle.dump((seconds, request), _fork["requests"], 4)
        _fork["requests"].flush()
        return pickle.load(_fork["replies"]), None
    except (EOFError, OSError):
        status = _end()
    has_hung = os.WIFSIGNALED(status) and os.WTERMSIG(status) == signal.SIGPROF
    return {"ended": HUNG if has_hung else UNFIT if status == 2 << 8 else CRASHED}, None


def _start(subject: Any, process: Any, definition: Any, options: CallOptions) -> None:
    space = scope_of(subject, options).module
    if not _functions:
        _functions.extend(
            each for each in gc.get_objects() if type(each) is types.FunctionType and each.__globals__ is space
        )
        # What the import has cached would hide an edit.
        for each in gc.get_objects():
            if type(each) is _CACHED and any(each.__wrapped__ is function for function in _functions):
                each.cache_clear()
        getattr(gc, "freeze", int)()  # A collection in a fork would otherwise copy every page.
    (asked, asking), (answered, answering) = os.pipe(), os.pipe()
    if not (pid := os.fork()):
        try:
            os.close(asking)
            if definition and not _swap(*definition):
                os._exit(2)
            _serve(subject, process, os.fdopen(asked, "rb"), os.fdopen(answering, "wb"))
        finally:
            os._exit(1)
    os.close(asked)
    os.close(answering)
    _fork.update(definition=definition, pid=pid, requests=os.fdopen(asking, "wb", 0), replies=os.fdopen(answered, "rb"))


def _end() -> int:
    """End the fork, if there is one, and return its status."""
    if not _fork:
        return 0
    with guard.lifted():
        os.kill(_fork["pid"], signal.SIGKILL)
    status = os.waitpid(_fork["pid"], 0)[1]
    _fork["requests"].close()
    _fork["replies"].close()
    _fork.clear()
    return status


def _swap(source: bytes, first_line: int, edited_line: int) -> bool:
    """Give the module's functions the code of an edited statement. Return whether that could be done."""
    try:
        flags = _functions[0].__code__.co_flags & __future__.annotations.compiler_flag
        compiled = compile(
            b"\n" * (first_line - 1) + source, _functions[0].__globals__["__file__"], "exec", flags, True
        )
        new = {
            (each.co_name, each.co_firstlineno): each
            for each in _codes_in(compiled)
            if each.co_firstlineno <= edited_line
        }
        found = [(each, new.get((each.__code__.co_name, each.__code__.co_firstlineno))) for each in _functions]
        for function, code in found:
            function.__code__ = code or function.__code__
    except (SyntaxError, ValueError, LookupError):
        return False
    return any(code for _, code in found)


def _codes_in(code: types.CodeType) -> Iterator[types.CodeType]:
    for each in code.co_consts:
        if isinstance(each, types.CodeType) and each.co_name != "<lambda>":  # One line may have several.
            yield each
            yield from _codes_in(each)


def _serve(subject: Any, process: Any, requests: Any, replies: Any) -> None:
    while True:
        seconds, request = pickle.load(requests)
        name, _, arguments = pickle.loads(request)
        module = importlib.import_module(f"{__package__}.{name.rpartition('.')[2]}")
        signal.setitimer(signal.ITIMER_PROF, seconds)
        reply, _ = module.answer(subject, process, *arguments)
        signal.setitimer(signal.ITIMER_PROF, 0)
        pickle.dump(reply, replies, 4)
        replies.flush()
