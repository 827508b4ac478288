"""What must stay the same for the chunks of two runs to add up. Its values are part of the state's format."""

import hashlib
import inspect
import json
import os
import shutil
from pathlib import Path
from typing import Any

from harness.programs.discover.source import Source
from harness.programs.languages.table import BY_SUFFIX, CPP, JAVA, C
from harness.yut.solver_subject import SolverSubject
from solvers.registry import SOLVERS

# The words by which format 1 knows each language's default build, and Java's default memory. They name the defaults,
# and are never run. Today's commands give the same answers, so a state must go on under them.
_COMMANDS = {
    "C": ["gcc -O2 -DONLINE_JUDGE -DBOJ {source} -o main -lm", "{entry}"],
    "C++": ["g++ -O2 -DONLINE_JUDGE -DBOJ -std=gnu++17 {source} -o main -lm", "{entry}"],
    "Java": [
        "javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d . {source}",
        "java -Xmx{memory}m -Xss{stack}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 "
        "-DONLINE_JUDGE=1 -DBOJ=1 -cp {folder} {entry}",
    ],
    "Python": ["{python} -W ignore -m py_compile {source}", "{python} -W ignore {folder}/{source}"],
    "JavaScript": [
        "node --check {source}",
        "node --max-old-space-size={memory} --stack-size={stack_kb} {folder}/{source}",
    ],
    "Rust": ["rustc --edition 2021 -O {source} -o main", "{entry}"],
}
_JAVA_MEMORY_MB = 1040
NEIGHBOURS, DATA = "neighbouring files", "data files"
_COMPILER_OPTIONS = {C: ("cc", "cflags"), CPP: ("cxx", "cxxflags")}


def fingerprint(target: Source | SolverSubject, batch: bool) -> dict[str, str]:
    """A digest for each aspect, under the words that name it in a refusal."""
    aspects: dict[str, Any]
    if isinstance(target, SolverSubject):
        module: Any = inspect.getmodule(SOLVERS[target.name].code)
        aspects = {"program": [target.name, _file_digest(module.__file__)]}
    else:
        aspects = _aspects(target)
    aspects["--batch setting"] = batch
    return {aspect: hashlib.sha256(json.dumps(value).encode()).hexdigest() for aspect, value in aspects.items()}


def _aspects(source: Source) -> dict[str, Any]:
    options, language = source.options, source.language
    program: list[Any]
    flags: list[Any] = []
    if source.path:
        program = [hashlib.sha256(source.content).hexdigest(), source.function]
        commands = _COMMANDS.get(BY_SUFFIX.get(source.path.suffix.lower(), language).name, [language.name])
        flags = [*commands, options.python, options.encoding, options.input_files]
        chosen = [options.setting(option) for option in _COMPILER_OPTIONS.get(language, ())]
        flags += chosen if any(chosen) else []
    else:
        files = filter(os.path.isfile, (shutil.which(source.command[0]) or "", *source.command[1:]))
        program = [*source.command, *map(_file_digest, files)]
    memory = _JAVA_MEMORY_MB if language is JAVA and options.memory_limit is None else source.limits.memory_mb
    aspects = {"program": program, "build flags": flags, "limits": [float(source.limits.seconds), memory]}
    if source.neighbours:
        aspects[NEIGHBOURS] = [(name, hashlib.sha256(data).hexdigest()) for name, data in source.neighbours]
    if source.data:
        aspects[DATA] = [(name, hashlib.sha256(data).hexdigest()) for name, data in source.data]
    return aspects


def _file_digest(path: str) -> str:
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
