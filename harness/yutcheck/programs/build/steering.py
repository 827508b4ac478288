"""A second build of a C++ generator, in which each draw goes through `steering.h`. The user's files are not edited.

That header puts subclasses in place of the library's engines and distributions. What no macro can reach is edited in
the preprocessor's output: the methods of testlib's `random_t`, and the `%` after a raw draw, which gives its range.
"""

import re
from pathlib import Path

from yutcheck.base.errors import CompileError
from yutcheck.programs.build import native
from yutcheck.programs.build.toolchain import Toolchain
from yutcheck.programs.cache import build_cache

_HEADER = Path(__file__).with_name("steering.h")
_TESTLIB = re.compile(rb"^class random_t\b.*?^\};", re.DOTALL | re.MULTILINE)
_WHOLE = rb"(?:unsigned )?(?:int|long long|long)"
_TESTLIB_WHOLE = re.compile(
    rb"(?P<type>%b) (?P<name>w?next)\(%b (?:n|(?P<ends>from, %b to))(?P<weight>, int type)?\)\s*\{" % ((_WHOLE,) * 3)
)
_TESTLIB_FRACTION = re.compile(rb"double next\(\)\s*\{")
_ENGINE = rb"yutcheck_(?:mt19937(?:_64)?|default_random_engine|minstd_rand)\b"
# Between two tokens, the preprocessor may say where it is.
_GAP = rb"(?:\s|^#.*)*+"
_ENGINE_NAME = re.compile(rb"%b%b&?%b(\w+)|\bauto (\w+) = (?:std::)?%b" % (_ENGINE, _GAP, _GAP, _ENGINE), re.MULTILINE)


def compile_steered(tools: Toolchain) -> None:
    """Compile a generator so that yutcheck decides its draws. Raise `CompileError` if that cannot be done."""
    workspace, source = tools.workspace, tools.workspace.source
    code = "\n".join(source.texts().values())
    # Each header brings names that a generator may have for its own, and testlib defines a `rand` that fails.
    wanted = {
        "-DYUTCHECK_RANDOM": re.search(r"mt19937|default_random_engine|minstd_rand|_distribution\b", code),
        "-DYUTCHECK_RAND": re.search(r"\brand\b|random_shuffle", code) and "testlib.h" not in code,
    }
    flags = [*tools.arguments(""), *native.user_flags(source), "-O0", "-w"]
    expanded, hooks = workspace.folder / "yutcheck.ii", ["-include", str(_HEADER), *filter(wanted.get, wanted)]
    if not (attempt := tools.compile([*flags, *hooks, "-E", workspace.name, "-o", str(expanded)])).succeeded:
        raise CompileError("it does not preprocess", attempt.log)
    text = _with_ranges(_TESTLIB.sub(lambda match: _with_hooks(match[0]), expanded.read_bytes()))
    key = build_cache.key_of(tools.identity(), native.flags_key(flags), text)
    is_cacheable = native.is_cacheable(source, flags)
    if is_cacheable and build_cache.fetch(key, workspace.out):
        return
    expanded.write_bytes(text)
    if not (attempt := tools.compile([str(expanded), *flags, "-o", str(workspace.out / "main")])).succeeded:
        raise CompileError("it does not build", attempt.log)
    if is_cacheable:
        build_cache.store(key, workspace.out, {})


def _with_hooks(testlib: bytes) -> bytes:
    """Hook the methods of testlib's `random_t`. Each calls itself again for the value that testlib would give."""

    def hook(drawer: bytes, call: bytes) -> bytes:
        return b" if (!yutcheck::inside) return %b[&] { return yutcheck::with_state(%b, seed); });" % (drawer, call)

    def whole(match: re.Match[bytes]) -> bytes:
        ends, arguments = (b"from, to", b"from, to") if match["ends"] else (b"0, n - 1", b"n")
        call = b"%b(%b%b)" % (match["name"], arguments, b", type" if match["weight"] else b"")
        return match[0] + hook(b"yutcheck::whole<%b>(%b, " % (match["type"], ends), call)

    testlib = _TESTLIB_WHOLE.sub(whole, testlib)
    return _TESTLIB_FRACTION.sub(lambda match: match[0] + hook(b"yutcheck::real(0.0, 1.0, ", b"next()"), testlib)


def _with_ranges(text: bytes) -> bytes:
    names = {b"".join(found) for found in _ENGINE_NAME.findall(text)} | {b"yutcheck_rand"}
    calls = re.compile(rb"\b(%b)\s*\(\s*\)(?=\s*%%)" % b"|".join(sorted(names)))
    return calls.sub(lambda call: call[1] + (b"_" if call[1] == b"yutcheck_rand" else b".") + b"before_modulo()", text)
