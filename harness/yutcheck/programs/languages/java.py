"""Reading from Java code the name that its file must have, the types that it declares, and its main class."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

# Escapes are read before anything else, also in comments. A doubled backslash starts none.
_ESCAPE = re.compile(r"\\\\|\\u+([0-9a-fA-F]{4})")
_COMMENT_OR_LITERAL = re.compile(
    r'//[^\r\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'', re.DOTALL
)
# In Java a name may hold currency signs and combining marks, which `\w` leaves out.
NAME = r"(?:[\w$]|[^\x00-\x7f])+"
_TOKEN = re.compile(rf"{NAME}|\S")
_KINDS = ("class", "enum", "interface", "record")
# Two entries of a class file's constant pool: the name `main` and that method's signature.
_MAIN_CONSTANTS = (b"\x01\x00\x04main", b"\x01\x00\x16([Ljava/lang/String;)V")


def code_of(text: str) -> str:
    """Return Java source with its Unicode escapes decoded, and without comments and literals."""
    read = _ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else match[0], text)
    paired = read.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _COMMENT_OR_LITERAL.sub(" ", paired)


def top_level_types(code: str) -> Iterator[tuple[str, bool]]:
    """Yield the name of each top-level type, and whether it is public."""
    depth, public = 0, False
    tokens = _TOKEN.findall(code)
    for token, following in pairwise(tokens):
        depth += (token in "{(") - (token in "})")
        if depth == 0 and token in _KINDS and re.fullmatch(NAME, following):
            yield following, public
            public = False
        public |= depth == 0 and token == "public"


def public_class(source: bytes) -> str:
    """The top-level public class, after which `javac` wants the file named."""
    return next((name for name, public in top_level_types(code_of(source.decode())) if public), "Main")


def main_class(folder: Path, stem: str, neighbours: Iterable[str] = ()) -> str | None:
    """The compiled class that has `main`, with its package. Of several: the public one, then `Main`.

    A class that was compiled from one of the `neighbours` is another program.
    """
    names = [Path(neighbour).name.encode(errors="replace") for neighbour in neighbours]
    foreign = [b"\x01" + len(name).to_bytes(2) + name for name in names]
    classes = {path: path.read_bytes() for path in sorted(folder.rglob("*.class"))}
    found = [
        path
        for path, content in classes.items()
        if all(constant in content for constant in _MAIN_CONSTANTS) and not any(name in content for name in foreign)
    ]
    if not found:
        return None
    best = min(found, key=lambda path: (path.stem != stem, path.stem != "Main"))
    return ".".join(best.relative_to(folder).with_suffix("").parts)
