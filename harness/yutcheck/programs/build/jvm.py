"""Compiling for the JVM, and making sure that `java` can run the result."""

import os
import re
from pathlib import Path

from yutcheck.base.errors import CompileError, UsageError
from yutcheck.programs.build.toolchain import Attempt, Toolchain, compiler_of, tool_of
from yutcheck.programs.discover.source import Source
from yutcheck.programs.languages import java
from yutcheck.programs.languages.table import KOTLIN

_MISSING = re.compile(rf"^\s*symbol: +\w+ ({java.NAME})|error: package (\S+) does not exist", re.MULTILINE)
# From the folder above `bin`: JetBrains' archive and Debian, conda-forge, and Homebrew.
_KOTLIN_LIBRARIES = ("lib", "libexec/kotlin/lib", "libexec/lib")
# A class file's version is that of Java plus this.
_CLASS_VERSION_OFFSET = 44


def compile_java(tools: Toolchain) -> Attempt:
    """Compile the file alone, as on a judge, and then with each neighbour that the compiler misses.

    So somebody's exercise `Stack.java` does not hide `java.util.Stack`.
    """
    workspace = tools.workspace
    used = list(workspace.source.units)
    while not (attempt := tools.compile([*tools.arguments(workspace.name), *used])).succeeded:
        missing = [symbol or package for symbol, package in _MISSING.findall(attempt.log)]
        words = {word for name in missing for word in name.split(".")}
        unused = [name for name in workspace.neighbours if name not in used]
        wanted = [name for name in unused if Path(name).stem in words]
        wanted = wanted or [name for name in unused if Path(name).parent.name in words]
        if not wanted:
            break
        used += wanted
    return Attempt(attempt.succeeded, attempt.log, {})


def libraries(source: Source) -> list[Path]:
    """Return the jars that the class path needs beside the program."""
    if source.language is not KOTLIN:
        return []
    compiler = compiler_of(source)[0]
    homes = [Path(compiler).resolve().parent.parent, *map(Path, filter(None, [os.environ.get("KOTLIN_HOME")]))]
    for jar in (home / folder / "kotlin-stdlib.jar" for home in homes for folder in _KOTLIN_LIBRARIES):
        if jar.is_file():
            # Before Kotlin 1.8, part of the library is in these.
            parts = (jar.with_stem(f"{jar.stem}-jdk{version}") for version in (7, 8))
            return [jar.absolute(), *(part.absolute() for part in parts if part.is_file())]
    raise UsageError(f"kotlin-stdlib.jar was not found near {compiler}: set KOTLIN_HOME to the folder that holds lib/")


def entry_point(tools: Toolchain) -> dict[str, str]:
    """The main class and the class path."""
    workspace, source = tools.workspace, tools.workspace.source
    is_kotlin = source.language is KOTLIN
    main = java.main_class(workspace.out, "MainKt" if is_kotlin else workspace.stem, workspace.neighbours)
    if main is None and is_kotlin:
        raise CompileError("there is no function `main`")
    if main is None:
        raise CompileError("no class has a method `public static void main(String[] args)`")
    _require_runtime(tools, workspace.out / f"{main.replace('.', '/')}.class")
    return {"main": main, "classpath": os.pathsep.join(map(str, [workspace.out, *libraries(source)]))}


def _require_runtime(tools: Toolchain, compiled: Path) -> None:
    source = tools.workspace.source
    runtime = tool_of(source.language.run, source)
    settings = tools.ask(runtime, "-XX:-UsePerfData", "-XshowSettings:properties", "-version")
    known = re.search(r"java\.class\.version = (\d+)", settings)
    needed = int.from_bytes(compiled.read_bytes()[6:8])
    if known and int(known[1]) < needed:
        raise UsageError(
            f"{tools.compiler[0]} builds for Java {needed - _CLASS_VERSION_OFFSET}, but {runtime} is "
            f"Java {int(known[1]) - _CLASS_VERSION_OFFSET}: put the bin folder of one JDK first on PATH"
        )
