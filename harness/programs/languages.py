"""The languages: one entry each, with the judge's flags and limits."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from harness.programs import java
from harness.programs.runs import Limits


@dataclass(frozen=True)
class Language:
    """How to build and run one language.

    Commands may use `{source}`, `{folder}`, `{entry}`, `{python}`, `{memory}` and `{stack}` (MB) and
    `{stack_kb}`. `decode` is how the compiler reads a file, where it insists on an encoding.
    """

    name: str
    suffixes: tuple[str, ...]
    build: str
    run: str
    limits: Limits
    install: str
    decode: Callable[[bytes], str] | None = None
    stem: Callable[[bytes], str] = lambda source: "main"
    entry: Callable[[Path, str], str | None] = lambda folder, stem: str(folder / stem)


_JUDGE = "-O2 -DONLINE_JUDGE -DBOJ"
_NATIVE = Limits(2, 512)
# What the JVM and Node need beside the heap that their flags limit.
_RUNTIME_MB = 128

PYPY_LIMITS = Limits(8, 1152)
PYTHON = Language(
    "Python",
    (".py",),
    build="{python} -W ignore -m py_compile {source}",
    run="{python} -W ignore {folder}/{source}",
    limits=Limits(8, 1056),
    install="that interpreter (Debian: apt install python3 or pypy3)",
    decode=decode_source,
)
LANGUAGES = (
    Language(
        "C",
        (".c",),
        build=f"gcc {_JUDGE} {{source}} -o main -lm",
        run="{entry}",
        limits=_NATIVE,
        install="GCC (Debian: apt install gcc)",
    ),
    Language(
        "C++",
        (".cpp", ".cc", ".cxx", ".c++"),
        build=f"g++ {_JUDGE} -std=gnu++17 {{source}} -o main -lm",
        run="{entry}",
        limits=_NATIVE,
        install="G++ (Debian: apt install g++)",
    ),
    Language(
        "Java",
        (".java",),
        build="javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d . {source}",
        run="java -Xmx{memory}m -Xss{stack}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 "
        "-DONLINE_JUDGE=1 -DBOJ=1 -cp {folder} {entry}",
        limits=Limits(5, 1040, _RUNTIME_MB),
        install="a JDK (Debian: apt install default-jdk-headless)",
        decode=bytes.decode,
        stem=java.public_class,
        entry=java.main_class,
    ),
    PYTHON,
    Language(
        "JavaScript",
        (".js", ".cjs", ".mjs"),
        build="node --check {source}",
        run="node --max-old-space-size={memory} --stack-size={stack_kb} {folder}/{source}",
        limits=Limits(8, 1056, _RUNTIME_MB),
        install="Node.js (Debian: apt install nodejs)",
    ),
    Language(
        "Rust",
        (".rs",),
        build="rustc --edition 2021 -O {source} -o main",
        run="{entry}",
        limits=_NATIVE,
        install="Rust (Debian: apt install rustc)",
    ),
)
BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
# It may be a script, so it gets Python's limits, which are the widest.
EXECUTABLE = Language("executable", (), build="", run="{entry}", limits=PYTHON.limits, install="")


def language_of(path: Path) -> Language:
    """By the suffix in any case, except that `.C` is C++, as it is to the compilers."""
    return BY_SUFFIX.get(".cpp" if path.suffix == ".C" else path.suffix.lower(), EXECUTABLE)
