"""The command that hosts a user's function."""

import codecs
import sys
from contextlib import closing
from dataclasses import replace

from yutcheck.base.errors import CompileError
from yutcheck.base.text import excerpt
from yutcheck.programs.build.toolchain import tool_of
from yutcheck.programs.build.workspace import Workspace
from yutcheck.programs.discover.data_files import is_scratch
from yutcheck.programs.discover.neighbours import import_root
from yutcheck.programs.execute.records import Program
from yutcheck.programs.hosts import function_host
from yutcheck.programs.run.runner import Runner
from yutcheck.programs.tracebacks import from_traceback


def host(workspace: Workspace) -> Program:
    """Return the program that hosts the function, after checking that the function loads."""
    source = workspace.source
    assert source.path and source.file
    file, renames = workspace.home / workspace.name, workspace.renames()
    # In place, it would find an old input beside itself.
    is_copied = not source.options.is_typed and any(is_scratch(each.name) for each in source.path.parent.glob("*.*"))
    if not is_copied and _works_in_place(workspace):
        file = source.path
        paths = {source.path: source.file} | {
            (file.parent / name).resolve(): source.shown(name) for name in workspace.neighbours
        }
        renames = tuple((f'"{path}"', f'"{shown}"') for path, shown in paths.items())
    elif source.module and (member := workspace.home / source.path.name).is_file():
        file = member
    python = tool_of(source.language.run, source)
    argv = (python, "-W", "ignore", function_host.__file__, str(file), str(source.function))
    program = Program(
        argv,
        source.limits,
        workspace.scratch,
        built_in=str(workspace.folder),
        renames=renames,
        environment=source.options.host_variables,
        files=workspace.run_files(with_code=file != source.path),
    )
    _require_loading(workspace, replace(program, environment=(*source.options.environment(), *program.environment)))
    return program


def _works_in_place(workspace: Workspace) -> bool:
    """Whether the original file, which finds its data, can run: this worker must have it.

    A judge would not have a `random.py` that lies beside a contest solution, so that one runs as a copy.
    """
    source = workspace.source
    assert source.path
    root = source.path.parent / import_root(source.module, source.path)
    try:
        hides_a_module = any(path.stem in sys.stdlib_module_names for path in root.glob("*.py"))
        return (source.options.is_typed or not hides_a_module) and all(
            (source.path if name == workspace.name else source.path.parent / name).read_bytes()
            in (content, codecs.BOM_UTF8 + content)
            for name, content in workspace.files.items()
        )
    except OSError:
        return False


def _require_loading(workspace: Workspace, program: Program) -> None:
    source = workspace.source
    with closing(Runner(program)) as runner:
        run = runner.run(b"")
    if run.status == function_host.NO_SUCH_FUNCTION:
        raise CompileError(
            f"the file has no {'method' if '.' in str(source.function) else 'function'} named {source.function}"
        )
    if run.stdout and not run.breach:
        return
    stderr = run.stderr.decode(errors="surrogateescape")
    place = from_traceback(source, stderr)
    sentence = f"importing the file {run.breach[1] if run.breach else 'failed'}"
    if run.status == function_host.READS_INPUT:
        sentence += '; code that reads input belongs under `if __name__ == "__main__":`'
    line = place.line if place and place.file == source.file else None
    raise CompileError(sentence, excerpt(stderr.encode(errors="surrogateescape"), tail=6), line)
