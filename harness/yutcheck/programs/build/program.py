"""Turning a source into a command that runs it."""

import os
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from yutcheck.base.errors import UsageError
from yutcheck.programs.build import jvm
from yutcheck.programs.build.compiling import compile_source
from yutcheck.programs.build.scripts import built_by_scripts
from yutcheck.programs.build.steering import compile_steered
from yutcheck.programs.build.toolchain import COMPILER_LIMITS, Toolchain, compiler_of, find_tool, tool_of
from yutcheck.programs.build.workspace import Workspace
from yutcheck.programs.discover.source import BuildMode, Source
from yutcheck.programs.execute.client import launch_once
from yutcheck.programs.execute.records import Launch, Limits, Program, ProgramFiles, Run, minimal_environment
from yutcheck.programs.languages.table import EXECUTABLE, JAVASCRIPT, PYTHON

# Node must stop short of the real end of the stack, or it crashes where it should throw.
_NODE_STACK_SHARE = 7 / 8


def require_tools(source: Source) -> None:
    """Refuse a source whose compiler, runtime or command is missing."""
    if source.obstacle:
        raise UsageError(f"{source.name} cannot be run: {source.obstacle}")
    if source.path is None:
        find_tool(source.command[0], "check the --cmd")
    elif source.language is not EXECUTABLE:
        compiler_of(source)
        if not source.language.run.startswith("{out}"):
            tool_of(source.language.run, source)


def build(
    source: Source, scratch: str, compiler_limits: Limits = COMPILER_LIMITS, *, prelude: tuple[str, ...] = ()
) -> Program:
    """Build a source in a new folder under `scratch`.

    `prelude` names modules of ours to run before a Python script. They are looked up here, since a worker may have them
    in another place than its client.
    """
    require_tools(source)
    program = _built(source, scratch, compiler_limits, prelude)
    return replace(program, environment=(*source.options.environment(), *program.environment))


def _built(source: Source, scratch: str, compiler_limits: Limits, prelude: tuple[str, ...]) -> Program:
    language, limits, options = source.language, source.limits, source.options
    if source.path is None:
        argv = (find_tool(source.command[0], ""), *source.command[1:])
        return Program(argv, limits, scratch, home=source.home or str(Path.cwd()))
    if source.build_mode is BuildMode.BY_SCRIPTS:
        folder = built_by_scripts(source, scratch, compiler_limits)
        code = tuple(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())
        return Program((str(folder / "run"),), limits, scratch, files=ProgramFiles(str(folder), code))
    if language is EXECUTABLE:
        argv = (_executable(source, source.path, scratch),)
        files = ProgramFiles(folders=tuple(map(str, source.data_folders)))
        return Program(argv, limits, scratch, input_files=options.input_files, files=files)

    workspace = Workspace(source, scratch)
    with closing(Toolchain(workspace, compiler_limits)) as tools:
        (compile_steered if source.build_mode is BuildMode.STEERED else compile_source)(tools)
        entry = jvm.entry_point(tools) if language.warm == "jvm" else {}
    if source.function:
        from yutcheck.programs.build.function import host  # The host needs POSIX, and Windows imports this module.

        return host(workspace)
    return Program(
        _command(workspace, entry),
        limits,
        scratch,
        input_files=options.input_files,
        built_in=str(workspace.folder),
        warm=None if options.cold else language.warm,
        prelude=tuple((name, str(import_module(name).__file__)) for name in prelude if language is PYTHON),
        renames=workspace.renames(),
        # A generator that goes through a set of strings must print the same for the same seed.
        environment=(("PYTHONHASHSEED", "0"),) if prelude else (),
        cache=options.cache,
        files=workspace.run_files(with_code=language in (PYTHON, JAVASCRIPT)),
    )


def run_once(
    argv: tuple[str, ...], folder: Path, limits: Limits, stdin: bytes = b"", *, exact_memory: bool = False
) -> Run:
    """Run a command once in `folder`, with a minimal environment."""
    environment = minimal_environment(str(folder))
    return launch_once(Launch(argv, str(folder), environment, limits, stdin, exact_memory=exact_memory))


def _command(workspace: Workspace, entry: dict[str, str]) -> tuple[str, ...]:
    source, limits = workspace.source, workspace.source.limits
    fields = {
        "source": workspace.home / workspace.name,
        "out": workspace.out,
        "memory": limits.memory_mb,
        "stack": limits.stack_mb,
        "stack_kb": int(limits.granted_stack_kb * _NODE_STACK_SHARE),
        **entry,
    }
    first, *rest = source.language.run.split()
    program = first.format_map(fields) if first.startswith("{out}") else tool_of(first, source)
    flags = ["-ea"] if source.has_assertions and source.language.warm == "jvm" else []
    return (program, *flags, *(word.format_map(fields) for word in rest))


def _executable(source: Source, path: Path, scratch: str) -> str:
    """Return the executable's own path, where it finds the files beside it, or a copy's on another machine."""
    with suppress(OSError):
        if os.access(path, os.X_OK) and path.read_bytes() == source.content:
            return str(path)
    copy = Path(tempfile.mkdtemp(prefix="build-", dir=scratch), path.name)
    copy.write_bytes(source.content)
    copy.chmod(0o700)
    return str(copy)
