"""Reading the user's lines from what the sanitizers printed."""

import mmap
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from yutcheck.base.location import Location
from yutcheck.programs.build.workspace import Workspace
from yutcheck.programs.tracebacks import frames, location

STACK_OVERFLOW = "stack overflow"

# A report has a trace, which tells it from the program's own words.
_REPORT = re.compile(
    rb"(?:: runtime error: (?P<undefined>.+)|ERROR: AddressSanitizer: (?P<kind>.+))"
    rb"(?P<trace>(?:\n.*){0,6}?(?:\n +#\d+ 0x.*)+)"
)
_MOST_REPORTS, _LAST_WORDS = 100, 4096
_FRAME = r"(?:^|[ (])FILE:(?P<line>\d{1,9})"
_ASSERTION = re.compile(r"[Aa]ssertion (?:[`'](.*)' failed|failed: \((.*)\), function|(.*) failed)")
_THROWN = re.compile(r"(?:throwing an instance of '(.*)'|uncaught exception of type ([\w:]+))(?:\n  what\(\): +(.*))?")
_SIGNALS = {"SEGV": "invalid memory access", "FPE": "arithmetic error", "ILL": "illegal instruction", "ABRT": "abort"}
_WRAPPING = re.compile(r"signed integer overflow|left shift of|shift exponent|negation of|a number is cut")
_MEMORY_ERROR = re.compile(
    r"out of (?:bounds|range)|buffer (?:over|under)flow|use after|double free|insufficient space|invalid memory"
    r"|null pointer dereference|assertion failed|negative size|unknown crash"
)
# The sanitizer's own allocator gives up sooner than the real one.
_NO_FAULT = re.compile(rb"out.of.memory|allocator is out|requested allocation size|failed to allocate")


class SanitizerReport(NamedTuple):
    """A line on which a sanitizer reported."""

    location: Location

    @property
    def kind(self) -> tuple[str, int, bool]:
        """A key that is equal for two reports of the same mistake."""
        return self.location.file, self.location.line, self.wraps

    @property
    def wraps(self) -> bool:
        """Whether a number only lost its upper bits, which harms nothing else."""
        return _WRAPPING.match(self.location.reason) is not None

    @property
    def is_memory_error(self) -> bool:
        """Whether the program used memory that is not its own, which nobody does on purpose."""
        return _MEMORY_ERROR.search(self.location.reason) is not None


def reports_in(log: Path, workspace: Workspace) -> tuple[SanitizerReport, ...]:
    """Return the first report of each kind on each line. The log is mapped, as the program may have filled it too."""
    if not (log.is_file() and log.stat().st_size):
        return ()
    found: dict[object, SanitizerReport] = {}
    with log.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as text:
        at = 0
        for _ in range(_MOST_REPORTS):
            if not (match := _REPORT.search(text, at)):
                break
            at, trace = match.end(), workspace.renamed(os.fsdecode(match["trace"]))
            frame = next(frames(workspace.source, _FRAME, trace), None)
            if frame and not _NO_FAULT.search(match["kind"] or b""):
                before = os.fsdecode(text[max(match.start() - _LAST_WORDS, 0) : match.start()])
                report = SanitizerReport(location(*frame[:2], _reason(match, before, trace)))
                found.setdefault(report.kind, report)
    return tuple(found.values())


def is_whole(log: Path) -> bool:
    """Whether the log ends with the sanitizer's statistics. A run that was stopped, or moved its stderr, has none."""
    with suppress(OSError), log.open("rb") as stream:
        stream.seek(max(log.stat().st_size - _LAST_WORDS, 0))
        return b"AddressSanitizer exit stats" in stream.read()
    return False


def _reason(match: re.Match[bytes], before: str, trace: str) -> str:
    if (match["undefined"] or b"").startswith(b"implicit conversion"):
        return "a number is cut to fit a narrower type"
    if match["undefined"]:
        return re.sub(r" 0x[0-9a-f]+", "", os.fsdecode(match["undefined"]).partition(": ")[0])
    kind = re.split(r" on | \(|: | 0x", os.fsdecode(match["kind"]))[0].strip()
    last_words = "\n".join(before.split("\n")[-6:])
    if kind == "SEGV" and "points to the zero page" in trace:
        return "null pointer dereference"
    if kind == "ABRT" and (thrown := _THROWN.search(last_words)):
        return f"uncaught {thrown[1] or thrown[2]}" + (f": {thrown[3]}" if thrown[3] else "")
    if kind == "ABRT" and (failed := _ASSERTION.search(last_words)):
        condition = failed[1] or failed[2] or failed[3] or ""
        is_index = re.fullmatch(r"__\w+ <=? (this->)?size\(\)", condition)
        return "index out of range" if is_index else f"assertion failed: {condition}"
    return _SIGNALS.get(kind, kind.replace("-", " "))
