"""Compiling C and C++: the user's flags, the standard that the code needs, and the precompiled header."""

import os
import platform
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from yutcheck.programs.build.diagnostics import errors_in
from yutcheck.programs.build.toolchain import Attempt, Toolchain
from yutcheck.programs.cache import build_cache
from yutcheck.programs.cache.build_inputs import Inputs, inputs_of, search_path, without_search_path
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Program
from yutcheck.programs.languages.table import CPP

# The file of a build that says which standard it took.
_STANDARD_FILE = "standard"
# A build that has this file is not optimised.
QUICK_FILE = "quick"

# Only with nothing before it does the header mean what it meant when it was precompiled.
_STARTS_WITH_BITS_HEADER = re.compile(
    rb"""(?:\s|//[^\r\n\\]*+(?!\\)|/\*(?>.*?\*/))*+\#[ \t]*include[ \t]*<bits/stdc\+\+\.h>""", re.DOTALL
)
_HEADER = "yutcheck_everything.h"
_HEADER_REFUSED = re.compile(rf"precompiled|PCH|AST file|internal compiler|{_HEADER}\.gch")
# What C++17 broke: names such as `data` and `byte` became ambiguous, and some syntax went.
_NEEDS_OLDER = re.compile(r"ambiguous|C\+\+17")
_UNKNOWN_STANDARD = re.compile(r"(?:unrecognized|invalid value).*-std=")
# These flags bring in files that the compiler does not list.
_UNTRACKED = re.compile(r"-l(?!(?:m|pthread)$)|-[LB]|@|--?specs|-fplugin|-fprofile-use|-Wl,.*/|-M")


def user_flags(source: Source) -> list[str]:
    """Return the compiler flags from the option or the environment. A `-std` among them wins over the source's own."""
    standard = [f"-std={source.standard}"] if source.standard else []
    return standard + source.options.flags("cxxflags" if source.language is CPP else "cflags")


def is_cacheable(source: Source, flags: Sequence[str]) -> bool:
    """Whether the cache is on, and everything that such a build reads can be known."""
    files = (word for before, word in zip(["", *flags], flags, strict=False) if before != "-include")
    is_tracked = not (source.units or any(map(_UNTRACKED.match, flags)) or any(map(os.path.isfile, files)))
    return source.options.cache and is_tracked


def flags_key(flags: Sequence[str]) -> list[str]:
    """Return the flags for a cache key. `-march=native` adds the machine's name, as machines may share a cache."""
    return [*flags, *(platform.node() for flag in flags if flag.endswith("=native"))]


def compile_native(tools: Toolchain, flags: Sequence[str], *, precompile: bool = True) -> Attempt:
    """Compile with the judge's standard, then with others. If none works, return the attempt with the fewest errors."""
    source = tools.workspace.source
    if any(word.startswith(("-std=", "--std", "-ansi")) for word in (*tools.compiler, *flags)):
        return compile_with(tools, flags, precompile=precompile)
    failures: list[Attempt] = []
    for rank, standard in enumerate(source.language.standards):
        if rank > 1 and not _worth_trying(standard, failures[0], failures[1]):
            continue
        attempt = compile_with(tools, [f"-std={standard}", *flags], precompile=precompile and rank <= 1)
        if attempt.succeeded:
            (tools.workspace.out / _STANDARD_FILE).write_text(f"-std={standard}")
            return attempt
        failures.append(attempt)
        if "fatal error:" in attempt.log and "too many errors" not in attempt.log:
            break  # A header is missing.
    known = [failure for failure in failures[1:] if not _UNKNOWN_STANDARD.search(failure.log)]
    return min([failures[0], *known], key=lambda failure: len(errors_in(failure.log)))


def _worth_trying(standard: str, usual: Attempt, newer: Attempt) -> bool:
    """Whether another standard might fix the errors. A plain mistake should not cost five builds."""
    if standard == "gnu++14":
        return _NEEDS_OLDER.search(usual.log) is not None
    places = [[error.partition(" error")[0] for error in errors_in(failure.log)] for failure in (usual, newer)]
    return places[0] != places[1]


def standard_of(program: Program) -> list[str]:
    """Return the flag of the standard that a build took, if we chose that."""
    file = Path(program.argv[0]).with_name(_STANDARD_FILE)
    return [file.read_text()] if file.is_file() else []


def compile_with(
    tools: Toolchain, flags: Sequence[str], *, precompile: bool = True, extra: Sequence[str] = ()
) -> Attempt:
    """Compile the source once, to `main` in the workspace's `out`. The `extra` flags need no header of their own."""
    workspace = tools.workspace
    arguments = [*tools.arguments(workspace.name), workspace.name, *workspace.source.units, *flags, *extra]
    arguments += ["-o", str(workspace.out / "main"), "-lm"]
    if not is_cacheable(workspace.source, flags):
        return tools.compile(arguments)
    whole_library = workspace.source.language is CPP and _STARTS_WITH_BITS_HEADER.match(workspace.files[workspace.name])
    if precompile and whole_library and not {"-include", "-imacros"}.intersection(flags):
        with _precompiled(tools, flags) as header:
            if header:
                attempt = _tracked(tools, ["-include", str(header.folder / _HEADER), *arguments], header.inputs)
                if attempt.succeeded or not _HEADER_REFUSED.search(attempt.log):
                    return attempt
    return _tracked(tools, arguments, {})


@contextmanager
def _precompiled(tools: Toolchain, flags: Sequence[str]) -> Iterator[build_cache.Entry | None]:
    """Yield the precompiled `bits/stdc++.h`, building it if need be. `-include X` makes compilers use `X.gch`."""
    key = build_cache.key_of(_HEADER, tools.identity(), flags_key(flags))
    with build_cache.reading(key) as header:
        if header:
            yield header
            return
    with build_cache.writing(key) as folder, suppress(OSError):
        if folder:
            (folder / _HEADER).write_text("#include <bits/stdc++.h>\n")
            files = ["-c", "-x", "c++-header", str(folder / _HEADER), "-o", str(folder / f"{_HEADER}.gch")]
            # Clang would refuse it after any header is touched. The cache goes by content.
            undated = ["-Xclang", "-fno-pch-timestamp"] if "clang" in tools.version else []
            attempt = _tracked(tools, [*tools.arguments(""), *flags, *undated, *files], {})
            if attempt.succeeded and attempt.inputs is not None:
                build_cache.commit(folder, attempt.inputs)
    with build_cache.reading(key) as header:
        yield header


def _tracked(tools: Toolchain, arguments: Sequence[str], known: Inputs) -> Attempt:
    """Compile, and have the same run say where it looks for headers and which it reads."""
    workspace = tools.workspace
    rule = Path(workspace.folder, "yutcheck.d")
    started = time.time_ns()
    attempt = tools.compile([*arguments, "-MD", "-MF", str(rule), "-Wp,-v"])
    folders = search_path(attempt.log)
    inputs = None
    if attempt.succeeded and folders:
        inputs = inputs_of(rule, folders, workspace.files.values(), workspace.folder, started, known)
        inputs = inputs and {path: state for path, state in inputs.items() if _HEADER not in path}
    return Attempt(attempt.succeeded, without_search_path(attempt.log), inputs)
