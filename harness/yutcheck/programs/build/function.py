"""The command that hosts a user's function."""

import codecs
import sys
from dataclasses import replace
from itertools import product

from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.text import excerpt
from yutcheck.programs.build.toolchain import tool_of
from yutcheck.programs.build.workspace import Workspace
from yutcheck.programs.discover.neighbours import import_root
from yutcheck.programs.execute.client import launch_once
from yutcheck.programs.execute.records import Launch, Program, minimal_environment
from yutcheck.programs.hosts import function_host
from yutcheck.programs.tracebacks import from_traceback


def host(workspace: Workspace) -> Program:
    """The program, once the function is known to load."""
    source = workspace.source
    assert source.path and source.file
    file, renames = workspace.home / workspace.name, workspace.renames()
    if not source.withheld and _works_in_place(workspace):
        file = source.path
        paths = {source.path: source.file} | {
            (file.parent / name).resolve(): source.shown(name) for name in workspace.neighbours
        }
        renames = tuple((f'"{path}"', f'"{shown}"') for path, shown in paths.items())
    elif source.module and (member := workspace.home / source.path.name).is_file():
        file = member
    python = tool_of(source.language.run, source)
    argv = (python, "-W", "ignore", function_host.__file__, str(file), str(source.function))
    environment = (("PYTHONHASHSEED", "0"),) * source.options.same_hashes
    program = Program(argv, source.limits, workspace.scratch, renames=renames, environment=environment)
    if source.withheld:  # Nor may it find such a file that an earlier call wrote beside the copy.
        program = replace(program, built_in=str(workspace.folder), beside_itself=True)
    for (name, content), folder in product(source.data, {workspace.folder, workspace.home}):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)  # Its module may read them as it loads.
    _require_loading(workspace, program)
    return program


def _works_in_place(workspace: Workspace) -> bool:
    """In place, it finds data files too. But a worker may have only the copy, or the folder a `random.py`."""
    source = workspace.source
    assert source.path
    root = source.path.parent / import_root(source.module, source.path)
    try:
        return not any(path.stem in sys.stdlib_module_names for path in root.glob("*.py")) and all(
            (source.path if name == workspace.name else source.path.parent / name).read_bytes()
            in (content, codecs.BOM_UTF8 + content)
            for name, content in workspace.files.items()
        )
    except OSError:
        return False


def _require_loading(workspace: Workspace, program: Program) -> None:
    source, folder = workspace.source, str(workspace.folder)
    run = launch_once(Launch(program.argv, folder, minimal_environment(folder), program.limits))
    if run.status == function_host.NO_SUCH_FUNCTION:
        raise UsageError(f"{source.name}: the file has no function named {source.function}")
    if run.stdout and not run.breach:
        return
    stderr = run.stderr.decode(errors="surrogateescape")
    for scratch, shown in program.renames:
        stderr = stderr.replace(scratch, shown)
    place = from_traceback(source, stderr)
    sentence = f"importing the file {run.breach[1] if run.breach else 'failed'}"
    if run.status == function_host.READS_INPUT:
        sentence += '; code that reads input belongs under `if __name__ == "__main__":`'
    line = place.line if place and place.file == source.file else None
    raise CompileError(sentence, excerpt(stderr.encode(errors="surrogateescape"), tail=6), line)
