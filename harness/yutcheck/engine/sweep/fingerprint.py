"""A sweep's fingerprint: what must not change between two runs of it. Its values are part of the state's format."""

import hashlib
import json
import os
import shutil
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any

from yutcheck.programs.discover.source import Source
from yutcheck.programs.languages.table import BY_SUFFIX, CPP, JAVA, C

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


def digests(aspects: Mapping[str, object]) -> dict[str, str]:
    """A fingerprint: a digest for each aspect, under the words that name it in a refusal."""
    return {aspect: hashlib.sha256(json.dumps(value).encode()).hexdigest() for aspect, value in aspects.items()}


def aspects_of(source: Source, without: Container[tuple[str, str]] = ()) -> dict[str, Any]:
    """Return all that decides what a program does with an input. `without` has pairs of a program and a data file."""
    options, language = source.options, source.language
    program: list[Any]
    flags: list[Any] = []
    if source.path:
        program = [hashlib.sha256(source.content).hexdigest(), source.function]
        commands = _COMMANDS.get(BY_SUFFIX.get(source.path.suffix.lower(), language).name, [language.name])
        flags = [*commands, options.python, options.encoding, options.input_files]
        chosen = [options.setting(option) for option in _COMPILER_OPTIONS.get(language, ())]
        if any(chosen):
            flags += chosen
        if source.standard:
            flags.append(source.standard)
    else:
        files = filter(os.path.isfile, (shutil.which(source.command[0]) or "", *source.command[1:]))
        program = [*source.command, *map(file_digest, files)]
    memory = _JAVA_MEMORY_MB if language is JAVA and options.memory_limit is None else source.limits.memory_mb
    aspects = {"program": program, "build flags": flags, "limits": [float(source.limits.seconds), memory]}
    if source.neighbours:
        aspects[NEIGHBOURS] = [(name, hashlib.sha256(data).hexdigest()) for name, data in source.neighbours]
    if data := [(name, content) for name, content in source.data if (source.name, name) not in without]:
        aspects[DATA] = [(name, hashlib.sha256(content).hexdigest()) for name, content in data]
    return aspects


def file_digest(path: str) -> str:
    """Return a file's SHA-256 digest."""
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
