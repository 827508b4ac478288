"""What Java needs to know that a saved file does not say: its own name, and its main class."""

import re
from pathlib import Path

_COMMENT_OR_LITERAL = re.compile(
    r'//[^\r\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'', re.DOTALL
)
_BRACE_OR_PUBLIC_TYPE = re.compile(
    r"[{}]|\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*(?:class|enum|interface|record)\s+([\w$]+)"
)
# Two entries of a class file's constant pool: the name `main` and that method's signature.
_MAIN_CONSTANTS = (b"\x01\x00\x04main", b"\x01\x00\x16([Ljava/lang/String;)V")


def public_class(source: bytes) -> str:
    """The top-level public class, after which `javac` wants the file named."""
    depth = 0
    for match in _BRACE_OR_PUBLIC_TYPE.finditer(_COMMENT_OR_LITERAL.sub(" ", source.decode())):
        if match[1] and depth == 0:
            return match[1]
        depth += {"{": 1, "}": -1}.get(match[0], 0)
    return "Main"


def main_class(folder: Path, stem: str) -> str | None:
    """The compiled class that has `main`, with its package. Of several: the public one, then `Main`."""
    found = [
        path
        for path in sorted(folder.rglob("*.class"))
        if all(constant in path.read_bytes() for constant in _MAIN_CONSTANTS)
    ]
    if not found:
        return None
    best = min(found, key=lambda path: (path.stem != stem, path.stem != "Main"))
    return ".".join(best.relative_to(folder).with_suffix("").parts)
