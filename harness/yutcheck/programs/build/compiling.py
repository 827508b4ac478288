"""Filling a workspace's `out` folder, from the cache or by the compiler, and saying whose fault a failure is."""

import time
import traceback
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from yutcheck.programs.build import jvm, native
from yutcheck.programs.build.diagnostics import compile_error, from_first_error
from yutcheck.programs.build.toolchain import Attempt, Toolchain, broken_tool_error, stamp
from yutcheck.programs.cache import build_cache
from yutcheck.programs.cache.build_inputs import inputs_of
from yutcheck.programs.discover.source import BuildMode
from yutcheck.programs.languages.table import JAVA, PYTHON, RUST


def compile_source(tools: Toolchain) -> None:
    """Compile the source. Raise `CompileError` if it is at fault, and `UsageError` if the toolchain is."""
    workspace, source = tools.workspace, tools.workspace.source
    language = source.language
    flags = native.user_flags(source) if language.standards else []
    if language.standards and source.build_mode is BuildMode.QUICKLY and _compile_quickly(tools, flags):
        return
    compiler: Callable[[Toolchain], Attempt]
    if language.standards:
        compiler = partial(native.compile_native, flags=flags)
    elif language is PYTHON and source.options.python is None:
        compiler = _check_syntax
    else:
        compiler = jvm.compile_java if language is JAVA else _compile_plainly
    attempt = cached(tools, flags, compiler)
    if not attempt.succeeded:
        error = compile_error(workspace, attempt.log)
        # These compilers are slow to start, or are this process, and have shown that they work.
        if compiler is not _check_syntax and not (language.warm == "jvm" and error.args[-1] is not None):
            _require_working(tools, flags)
        raise error
    if language.run.startswith("{out}") and not (workspace.out / "main").is_file():
        raise broken_tool_error(source, tools.compiler[0], "it wrote no program")


def cached(tools: Toolchain, flags: list[str], compiler: Callable[[Toolchain], Attempt]) -> Attempt:
    """Run `compiler`, unless the cache holds what it would make."""
    workspace, source = tools.workspace, tools.workspace.source
    if not (source.language.cached and native.is_cacheable(source, flags)):
        return compiler(tools)
    libraries = [(str(jar), stamp(jar)) for jar in jvm.libraries(source)]
    layout = workspace.home.relative_to(workspace.folder).parts
    key = build_cache.key_of(tools.identity(), libraries, native.flags_key(flags), layout, workspace.files)
    if build_cache.fetch(key, workspace.out):
        return Attempt(True, "")
    attempt = compiler(tools)
    if attempt.succeeded and attempt.inputs is not None:
        build_cache.store(key, workspace.out, attempt.inputs)
    return attempt


def _compile_quickly(tools: Toolchain, flags: list[str]) -> bool:
    """Fetch a cached optimised build, or else make a quick one, which for `testlib.h` takes a third of the time."""
    # With these, GCC generates no code for the functions that nothing calls. Clang has no such flag.
    quick = [*flags, "-O0"] if "clang" in tools.version else [*flags, "-Og", "-fwhole-program"]

    def compiler(tools: Toolchain) -> Attempt:
        # To precompile the library for these flags would take longer than this one build.
        if (attempt := native.compile_native(tools, quick, precompile=False)).succeeded:
            (tools.workspace.out / native.QUICK_FILE).touch()
        return attempt

    return cached(tools, flags, lambda _: Attempt(False, "")).succeeded or cached(tools, quick, compiler).succeeded


def _compile_plainly(tools: Toolchain) -> Attempt:
    workspace, started = tools.workspace, time.time_ns()
    attempt = tools.compile([*tools.arguments(workspace.name), *workspace.source.units])
    if workspace.source.language is RUST:
        return replace(attempt, inputs=inputs_of(workspace.out / "main.d", [], [], workspace.folder, started, {}))
    return replace(attempt, inputs={})


def _check_syntax(tools: Toolchain) -> Attempt:
    """Check a Python script's syntax in this process, since its interpreter is ours."""
    workspace = tools.workspace
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(workspace.files[workspace.name], workspace.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return Attempt(False, "".join(traceback.format_exception_only(error)))
    return Attempt(True, "")


def _require_working(tools: Toolchain, flags: list[str]) -> None:
    """Raise `UsageError` if the toolchain fails even on an empty program."""
    workspace, language = tools.workspace, tools.workspace.source.language
    (workspace.home / workspace.name).write_text(language.empty_program)
    arguments = tools.arguments(workspace.name)
    if language.standards:
        arguments += [workspace.name, *flags, "-o", str(workspace.out / "main")]
    if not (attempt := tools.compile(arguments)).succeeded:
        tool = " ".join([*tools.compiler, *flags])
        raise broken_tool_error(workspace.source, tool, from_first_error(attempt.log))
