"""Asking the address and undefined-behaviour sanitizers where a C or C++ program goes wrong."""

import os
import re
import shutil
import signal
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from harness.base.location import Location
from harness.programs.build import native
from harness.programs.build.compiling import cached
from harness.programs.build.toolchain import Toolchain
from harness.programs.build.workspace import Workspace
from harness.programs.discover.source import Source
from harness.programs.execute.records import MB, Program, Start
from harness.programs.run.runner import Runner
from harness.programs.tracebacks import frames, location

# Without optimisation the build is quick, and no fault is folded away. Every symbolizer reads DWARF 4.
_FLAGS = (
    *("-O0", "-gdwarf-4", "-g1", "-w", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    *("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"),
    # These checks slow the build by a sixth, and the faults that matter among theirs crash anyway.
    "-fno-sanitize=null,alignment,vptr,pointer-overflow",
    # Where Linux places programs very freely, older sanitizers crash on one that can be moved.
    *(["-no-pie"] if sys.platform == "linux" else []),
)
_UNFIT_FLAGS = ("-static", "-s")
# A leak changes no answer. A failed assertion aborts, and the trace from there leads to the user's line.
_COMMON = "detect_leaks=0:handle_abort=1:handle_sigill=1:allow_addr2line=1:color=never"
_ENVIRONMENT = (
    ("ASAN_OPTIONS", f"{_COMMON}:malloc_context_size=0"),
    ("UBSAN_OPTIONS", f"{_COMMON}:print_stacktrace=1"),
)
# A report may be longer than the end of standard error that the launcher keeps.
_LOGGED = ("/bin/sh", "-c", 'exec "$@" >/dev/null 2>"$0"')
_LOG_READ = 2 * MB
# For the shadow memory, the guard zones, the quarantine of freed blocks, and a full stack.
_EXTRA_MB = 1536

_REPORT = re.compile(r"^.*: runtime error: (?P<undefined>.+)|ERROR: AddressSanitizer: (?P<kind>.+)", re.MULTILINE)
_FRAME = r"(?:^|[ (])FILE:(?P<line>\d{1,9})"
_ASSERTION = re.compile(r"[Aa]ssertion (?:[`'](.*)' failed|failed: \((.*)\), function|(.*) failed)")
_THROWN = re.compile(r"(?:throwing an instance of '(.*)'|uncaught exception of type ([\w:]+))(?:\n  what\(\): +(.*))?")
_STACK_OVERFLOW = "stack overflow"
_SIGNALS = {"SEGV": "invalid memory access", "FPE": "arithmetic error", "ILL": "illegal instruction", "ABRT": "abort"}


def sanitize(source: Source, program: Program, scratch: str, stdin: bytes) -> Location | None:
    """Build the program once more, and run that on the input."""
    workspace = Workspace(source, scratch)
    try:
        with closing(Toolchain(workspace)) as tools:
            found = _first_fault(source, workspace.renamed(_report(tools, program, stdin)))
    finally:
        shutil.rmtree(workspace.folder, ignore_errors=True)
    if found and found.reason == _STACK_OVERFLOW:
        # Sanitized frames are several times larger, so only the real program can say that its stack is too small.
        with closing(Runner(program)) as runner:
            return (
                found
                if runner.run(stdin, start=Start.NEW_PROCESS).status in (-signal.SIGSEGV, -signal.SIGBUS)
                else None
            )
    return found


def _report(tools: Toolchain, program: Program, stdin: bytes) -> str:
    workspace = tools.workspace
    standard = Path(program.argv[0]).with_name(native.STANDARD_FILE)
    flags = standard.read_text().split() if standard.exists() else []
    flags += [*(flag for flag in native.user_flags(workspace.source) if flag not in _UNFIT_FLAGS), *_FLAGS]
    if not cached(tools, flags, lambda tools: native.compile_with(tools, flags)).succeeded:
        return ""
    log = workspace.folder / "report"
    argv = (*_LOGGED, str(log), str(workspace.out / "main"))
    limits = replace(program.limits, seconds=program.limits.seconds + 1, slack_mb=program.limits.memory_mb + _EXTRA_MB)
    sanitized = Program(
        argv, limits, workspace.scratch, input_files=program.input_files, environment=_ENVIRONMENT, data=program.data
    )
    with closing(Runner(sanitized)) as runner:
        if runner.run(stdin).status == 0:
            return ""
    with log.open("rb") as stream:
        stream.seek(max(0, log.stat().st_size - _LOG_READ))
        return os.fsdecode(stream.read())


def _first_fault(source: Source, log: str) -> Location | None:
    for report in list(_REPORT.finditer(log))[-1:]:  # Any before the last are the program's own words.
        # What follows the first trace says where the memory came from.
        trace = re.split(r"(?m)^(?=0x|Address 0x|SUMMARY)", log[report.start() :])[0]
        for file, line, _ in frames(source, _FRAME, trace):
            return location(file, line, _reason(report, log))
    return None


def _reason(report: re.Match[str], log: str) -> str:
    if report["undefined"]:
        return re.sub(r" 0x[0-9a-f]+", "", report["undefined"].partition(": ")[0])
    kind = re.split(r" on | \(|: | 0x", report["kind"])[0].strip()
    last_words = "\n".join(log[: report.start()].split("\n")[-6:])
    if kind == "SEGV" and "points to the zero page" in log[report.end() :]:
        return "null pointer dereference"
    if kind == "ABRT" and (thrown := _THROWN.search(last_words)):
        return f"uncaught {thrown[1] or thrown[2]}" + (f": {thrown[3]}" if thrown[3] else "")
    if kind == "ABRT" and (failed := _ASSERTION.search(last_words)):
        condition = failed[1] or failed[2] or failed[3] or ""
        return (
            "index out of range"
            if re.fullmatch(r"__\w+ <=? (this->)?size\(\)", condition)
            else f"assertion failed: {condition}"
        )
    return _SIGNALS.get(kind, kind.replace("-", " "))
