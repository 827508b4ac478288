"""The languages: one entry each, with the judge's flags and limits."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path

from yutcheck.programs.execute.records import Limits
from yutcheck.programs.languages import java

# The name of a source's copy. No neighbour has it, and no message holds it by chance.
STEM = "yutcheck_main"


@dataclass(frozen=True, eq=False)
class Language:
    """How to build and run one language.

    `build` may use `{source}`, `{out}` (a folder) and `{python}`. `run` may also use `{main}`, `{classpath}`,
    `{memory}` and `{stack}` (MB) and `{stack_kb}`. Every working toolchain builds `empty_program`.
    `version` is the argument that makes the compiler say its version. `decode` is how the compiler reads a file,
    where it insists on an encoding. `standards` are tried in order. `flush` sends what a program has printed.
    `arguments` is the usual name of a program's arguments, and the index of the first.
    """

    name: str
    suffixes: tuple[str, ...]
    build: str
    run: str
    limits: Limits
    install: str
    empty_program: str = ""
    version: str | None = None
    cached: bool = False
    standards: tuple[str, ...] = ()
    warm: str | None = None
    decode: Callable[[bytes], str] | None = None
    stem: Callable[[bytes], str] = lambda source: STEM
    flush: str = ""
    flushes_at_exit: bool = False
    arguments: tuple[str, int] = ("argv", 1)


_JUDGE = "-O2 -DONLINE_JUDGE -DBOJ"
# The judge's GCC warns of these. From GCC 14 and Clang 16 on, they are errors in every standard.
_OLD_C = " ".join(
    f"-Wno-error={name}"
    for name in ("implicit-function-declaration", "implicit-int", "int-conversion", "incompatible-pointer-types")
)
_NATIVE = Limits(2, 512)
# What the JVM and Node need beside the heap that their flags limit.
_RUNTIME_MB = 128
_JVM_LIMITS = Limits(5, 1920, _RUNTIME_MB)
_QUICK_JVM = "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Duser.language=en"
# Only the end of standard error is kept, and the usual 1,024 frames would push out the exception's name.
_JVM = (
    "java -Xmx{memory}m -Xss{stack}m -XX:+UseSerialGC -XX:-UsePerfData -XX:MaxJavaStackTraceDepth=64 "
    "-Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1 -cp {classpath} {main}"
)

C = Language(
    "C",
    (".c",),
    build=f"gcc {_JUDGE} {_OLD_C}",
    run="{out}/main",
    limits=_NATIVE,
    flush="fflush(stdout);",
    flushes_at_exit=True,
    install="GCC (Debian: apt install gcc)",
    empty_program="#include <stdio.h>\nint main(void) { return 0; }\n",
    version="--version",
    cached=True,
    # Drafts' names, which older compilers know as well.
    standards=("gnu11", "gnu2x"),
    warm="native",
)
CPP = Language(
    "C++",
    (".cpp", ".cc", ".cxx", ".c++"),
    build=f"g++ {_JUDGE}",
    run="{out}/main",
    limits=_NATIVE,
    flush="cout << endl; or fflush(stdout);",
    flushes_at_exit=True,
    install="G++ (Debian: apt install g++)",
    empty_program="#include <cstdio>\nint main() { delete new int; }\n",
    version="--version",
    cached=True,
    standards=("gnu++17", "gnu++2b", "gnu++2a", "gnu++2c", "gnu++14"),
    warm="native",
)
JAVA = Language(
    "Java",
    (".java",),
    build=f"javac {_QUICK_JVM} -encoding UTF-8 -cp {{out}} -d {{out}} {{source}}",
    run=_JVM,
    limits=_JVM_LIMITS,
    flush="System.out.flush(); or flush() of your writer",
    arguments=("args", 0),
    install="a JDK (Debian: apt install default-jdk-headless)",
    empty_program="class Main { public static void main(String[] args) {} }\n",
    version="-J-version",
    cached=True,
    warm="jvm",
    decode=bytes.decode,
    stem=java.public_class,
)
KOTLIN = Language(
    "Kotlin",
    (".kt",),
    build=f"kotlinc {_QUICK_JVM} -J-Dfile.encoding=UTF-8 -nowarn -d {{out}} {{source}}",
    run=_JVM,
    limits=_JVM_LIMITS,
    flush="System.out.flush(), or flush() of your writer",
    arguments=("args", 0),
    install="Kotlin and a JDK (Debian: apt install kotlin)",
    empty_program="fun main() {}\n",
    cached=True,
    warm="jvm",
    stem=lambda source: "Main",
)
PYPY_LIMITS = Limits(8, 1152)
PYTHON = Language(
    "Python",
    (".py",),
    build="{python} -W ignore -c compile(open('{source}','rb').read(),'{source}','exec')",
    run="{python} -W ignore {source}",
    limits=Limits(8, 1056),
    flush="print(..., flush=True), or sys.stdout.flush()",
    flushes_at_exit=True,
    install="that interpreter (Debian: apt install python3 or pypy3)",
    warm="python",
    decode=decode_source,
)
JAVASCRIPT = Language(
    "JavaScript",
    (".js", ".cjs", ".mjs"),
    build="node --check {source}",
    run="node --max-old-space-size={memory} --stack-size={stack_kb} {source}",
    limits=Limits(8, 1056, _RUNTIME_MB),
    flush="fs.writeSync(1, line)",
    arguments=("process.argv", 2),
    install="Node.js (Debian: apt install nodejs)",
)
RUST = Language(
    "Rust",
    (".rs",),
    build="rustc --edition 2021 -O {source} --crate-name main --emit link,dep-info --out-dir {out}",
    run="{out}/main",
    limits=_NATIVE,
    flush="std::io::stdout().flush(), or flush() of your BufWriter",
    arguments=("args", 1),
    install="Rust (Debian: apt install rustc)",
    empty_program="fn main() {}\n",
    version="--version",
    cached=True,
    warm="native",
    decode=bytes.decode,
)
GO = Language(
    "Go",
    (".go",),
    build="go build -buildmode=exe -o {out}/main {source}",
    run="{out}/main",
    limits=Limits(4, 1024),
    flush="Flush() of your bufio.Writer",
    arguments=("os.Args", 1),
    install="Go (Debian: apt install golang-go)",
    empty_program='package main\nimport "os"\nfunc main() { os.Exit(0) }\n',
    decode=bytes.decode,
)
LANGUAGES = (C, CPP, JAVA, KOTLIN, PYTHON, JAVASCRIPT, RUST, GO)
BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}
# It may be a script, so it gets Python's limits, which are the widest.
EXECUTABLE = Language("executable", (), build="", run="", limits=PYTHON.limits, install="")


def language_of(path: Path) -> Language:
    """Return a file's language by its suffix, in any case. Only `.C` differs: it is C++, as it is to the compilers."""
    return CPP if path.suffix == ".C" else BY_SUFFIX.get(path.suffix.lower(), EXECUTABLE)
