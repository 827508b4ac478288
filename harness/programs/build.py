"""Turning a source into a command that runs it."""

import codecs
import re
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from harness.base.errors import CompileError, UsageError
from harness.base.text import excerpt
from harness.programs.channel import LAUNCHER, Channel
from harness.programs.languages import EXECUTABLE, Language
from harness.programs.runs import Launch, Limits, Program, Run, minimal_environment
from harness.programs.sources import Source

# Ten times what a C++ file that includes the whole standard library takes.
COMPILER_LIMITS = Limits(30, 4096)
# What version managers need to find the compiler that they stand in for.
_TOOLCHAIN_VARIABLES = ("RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CARGO_HOME", "JAVA_HOME", "PYENV_VERSION")
_CODING_LINE = re.compile(r"^[ \t]*#.*coding[:=].*", re.MULTILINE)


def require_tools(source: Source) -> None:
    """Refuse a source whose compiler, runtime or command is missing."""
    if source.path is None:
        _locate(source.command[0], "check the --cmd")
        return
    language = source.language
    for template in (language.build, language.run):
        if template and not template.startswith("{entry}"):
            _tool(template, language, source)


def build(
    source: Source, scratch: str, compiler_limits: Limits = COMPILER_LIMITS, *, prelude: str | None = None
) -> Program:
    """Build in a new folder under `scratch`."""
    require_tools(source)
    if source.path is None:
        argv = (_locate(source.command[0], ""), *source.command[1:])
        return Program(argv, source.limits, scratch, home=str(Path.cwd()))
    language = source.language
    folder = Path(tempfile.mkdtemp(prefix="build-", dir=scratch))
    if language is EXECUTABLE:
        return Program((str(source.path),), source.limits, scratch, input_files=source.options.input_files)
    content = _compilable(source, language)
    stem = language.stem(content)
    file = folder / f"{stem}{source.path.suffix.lower()}"
    file.write_bytes(content)
    if source.function:
        return _host(source, language, file, scratch)

    limits = source.limits
    fields = {"source": file.name, "folder": folder, "memory": limits.memory_mb, "stack": limits.stack_mb}
    fields["stack_kb"] = limits.stack_mb * 900  # Node must stop short of the real end of the stack.
    run = run_once(_command(language.build, language, source, fields), folder, compiler_limits)
    if run.breach:
        raise CompileError(f"the compiler {run.breach[1]}", "")
    if run.status:
        raise CompileError("does not compile", excerpt(run.stderr + run.stdout, head=10))
    if (entry := language.entry(folder, stem)) is None:
        raise CompileError("no class has a method `public static void main(String[] args)`", "")
    argv = _command(language.run, language, source, {**fields, "entry": entry})
    warm = None if source.options.cold else {"Python": "python", "Java": "jvm"}.get(language.name)
    return Program(
        argv, limits, scratch, input_files=source.options.input_files, built_in=str(folder), warm=warm, prelude=prelude
    )


def _compilable(source: Source, language: Language) -> bytes:
    """The bytes as saved, less the BOM, unless the compiler cannot read them that way."""
    content = source.content.removeprefix(codecs.BOM_UTF8)
    if language.decode is None:
        return content
    try:
        language.decode(content)
    except (UnicodeError, SyntaxError, LookupError):
        # One folder holds files from several editors, so the option spares those that are fine.
        encoding = source.options.encoding
        if encoding is None:
            hint = "if it was saved on Korean Windows, add --encoding cp949"
            raise CompileError(f"the file is not UTF-8; {hint}", "") from None
        try:
            return _CODING_LINE.sub("#", content.decode(encoding)).encode()
        except UnicodeError:
            raise CompileError(f"the file is neither UTF-8 nor {encoding}", "") from None
    return content


def _host(source: Source, language: Language, copy: Path, scratch: str) -> Program:
    """The command that hosts a function, once the function is known to load."""
    from harness.programs import function_host

    # In place, it can import its neighbours. On another machine, or recoded, there is only the copy.
    original = source.path or copy
    in_place = original.is_file() and original.read_bytes().removeprefix(codecs.BOM_UTF8) == copy.read_bytes()
    file = original if in_place else copy
    python = _tool(language.run, language, source)
    argv = (python, "-W", "ignore", function_host.__file__, str(file), str(source.function))
    run = run_once(argv, copy.parent, source.limits, b"null\n")
    if run.status == function_host.NO_SUCH_FUNCTION:
        raise UsageError(f"{source.name}: the file has no function named {source.function}")
    if run.breach or not run.stdout:
        cause = run.breach[1] if run.breach else "failed"
        hint = 'code that reads input belongs under `if __name__ == "__main__":`'
        raise CompileError(f"importing the file {cause}; {hint}", excerpt(run.stderr, tail=6))
    return Program(argv, source.limits, scratch)


def run_once(
    argv: tuple[str, ...], folder: Path, limits: Limits, stdin: bytes = b"", *, exact_memory: bool = False
) -> Run:
    """One run under a launcher of its own."""
    environment = minimal_environment(str(folder), *_TOOLCHAIN_VARIABLES)
    with closing(Channel(LAUNCHER)) as launcher:
        run: Run = launcher.call(Launch(argv, str(folder), environment, limits, stdin, exact_memory=exact_memory))
    return run


def _command(template: str, language: Language, source: Source, fields: dict[str, object]) -> tuple[str, ...]:
    first, *rest = template.split()
    program = str(fields["entry"]) if first == "{entry}" else _tool(template, language, source)
    return (program, *(word.format_map(fields) for word in rest))


def _tool(template: str, language: Language, source: Source) -> str:
    name = template.split()[0].format(python=source.options.python or sys.executable)
    return _locate(name, f"{source.name} needs it, so install {language.install}")


def _locate(name: str, advice: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise UsageError(f"{name} was not found or is not executable: {advice}")
    return str(Path(found).absolute())
