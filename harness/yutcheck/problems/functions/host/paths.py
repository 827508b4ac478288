"""Which changed lines each step of a script runs, and which way each condition on those lines goes."""

from __future__ import annotations

import contextlib
import opcode
import re
import zlib
from collections.abc import Callable, Mapping
from typing import Any

from .objects import attributes_of

_CONDITIONS = {code for name, code in opcode.opmap.items() if "JUMP" in name and "_IF_" in name}
# It stands in a path if a loop came to one of its conditions or lines again.
REPEATED = "repeated"
FIELDS = -2
_ADDRESS = re.compile(r" at 0x\w+")


class PathTracer:
    """Collects the `paths` through some `watched` lines, by step. A path has lines, and jumps within lines."""

    def __init__(self, watched: Mapping[str, frozenset[int]]) -> None:
        self._watched, self._has_one = watched, dict[Any, bool]()
        self.paths: dict[int, set[Any]] = {}
        self._path: set[Any] = set()

    def begin(self, step: int) -> None:
        """Start on a step. The objects are looked at afterwards as the step -1."""
        self._path = self.paths.setdefault(step, set())

    def note_private_fields(self, variables: Mapping[str, Any]) -> None:
        """Add a checksum of each private field of the script's objects, as the step `FIELDS`."""
        fields = self.paths[FIELDS] = set()
        self._path = set()  # A `__repr__` may run changed lines, which is no step's doing.
        for variable, value in variables.items():
            for name, each in attributes_of(value).items():
                with contextlib.suppress(Exception):
                    text = _ADDRESS.sub("", ascii(each)) if name[0] == "_" else None
                    fields.update([(variable, name, zlib.crc32(text.encode()))] if text else ())

    def around(self, frame: Any, on_line: Callable[..., Any]) -> Callable[..., Any]:
        """Return a frame's trace function, which also calls `on_line`."""
        code = frame.f_code
        file, lines = code.co_filename, self._watched.get(code.co_filename)
        if lines and code not in self._has_one:
            self._has_one[code] = any(line in lines for *_, line in code.co_lines())
        if not lines or not self._has_one[code]:
            return on_line
        instructions, condition = code.co_code, None

        def on_event(frame: Any, event: str, value: Any) -> Any:
            nonlocal condition
            if event != "opcode":
                on_line(frame, event, value)
                if event == "line" and frame.f_lineno in lines:
                    self._note((file, frame.f_lineno))
                return on_event
            if condition:
                self._note((*condition, frame.f_lasti))
            at = frame.f_lasti
            while instructions[at] == opcode.EXTENDED_ARG:
                at += 2
            is_watched = instructions[at] in _CONDITIONS and frame.f_lineno in lines
            condition = (file, frame.f_lineno, at) if is_watched else None
            return on_event

        # Since Python 3.12, the frame needs its function before it can be told of opcodes.
        frame.f_trace, frame.f_trace_opcodes = on_event, True
        return on_event

    def _note(self, part: tuple[Any, ...]) -> None:
        self._path.add(REPEATED if part in self._path else part)
