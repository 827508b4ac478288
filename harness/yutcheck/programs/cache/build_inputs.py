"""What a build took from outside its workspace. A cached build is good only while all of it is the same.

That is each file that the compiler read, and each place where it would have looked first: a header that appears
there later hides the one that was used.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

# For each path: the digest of its content, or only whether it exists.
Inputs = dict[str, str]

_ABSENT, _PRESENT = "absent", "present"
_SEARCH_LIST = re.compile(r'^#include "\.\.\." search starts here:$(.*?)^End of search list\.\n', re.M | re.DOTALL)
_NO_FOLDER = re.compile(r'^ignoring nonexistent directory "(.*)"$', re.MULTILINE)
_CHATTER = re.compile(r"^(?:ignoring \w+ directory |  as it is a non-system |clang -cc1 version ).*\n", re.MULTILINE)
_LOOKED_FOR = re.compile(rb'__has_include(?:_next)?\s*\(\s*[<"]([^>"\n]+)|include\s*"([^"\n]+)"')


def unchanged(inputs: Inputs) -> bool:
    """Whether the same build would read the same things today."""
    return all(
        (_existence(path) if state in (_ABSENT, _PRESENT) else _digest(Path(path).read_bytes())) == state
        for path, state in inputs.items()
    )


def search_path(log: str) -> list[str] | None:
    """Return the include folders that the preprocessor lists under `-v`, with those that do not exist yet."""
    listed = _SEARCH_LIST.search(log)
    return listed and [*_NO_FOLDER.findall(log), *re.findall(r"^ (.*)", listed[1], re.MULTILINE)]


def without_search_path(log: str) -> str:
    """Return the compiler's log without the lines that `-v` added."""
    return _CHATTER.sub("", _SEARCH_LIST.sub("", log))


def inputs_of(
    rule: Path, folders: list[str], own: Iterable[bytes], inside: Path, started: int, known: Inputs
) -> Inputs | None:
    """Return a build's inputs, from the Make rule that the compiler wrote and the source's `own` files.

    What is `known`, from a precompiled header, is not read again.
    `None` if a file cannot be read, or changed after `started`, when the compiler may have read something else.
    """
    inputs = dict(known)
    places: set[str] = set()
    names = {name for content in own for name in _looked_for(content)}
    try:
        for path in _prerequisites(os.fsdecode(rule.read_bytes())):
            is_known = known.get(path, _ABSENT) not in (_ABSENT, _PRESENT)
            if is_known or not path.startswith("/") or path.startswith(f"{inside}/"):
                continue
            content = Path(path).read_bytes()
            if Path(path).stat().st_ctime_ns > started:
                return None
            inputs[path] = _digest(content)
            looked_for = set(_looked_for(content))
            places.update(str(Path(path).parent / name) for name in looked_for)
            names |= looked_for | {path[len(folder) :].lstrip("/") for folder in folders if path.startswith(folder)}
        places.update(os.path.join(folder, name) for folder in folders for name in names)  # noqa: PTH118
        for place in places - inputs.keys():
            if (state := _existence(place)) == _PRESENT and os.lstat(place).st_ctime_ns > started:
                return None
            # One missing folder stands for all the headers that are not in it.
            while state == _ABSENT and _existence(parent := place.rpartition("/")[0] or "/") == _ABSENT:
                place = parent
            inputs[place] = state
    except OSError:
        return None
    return inputs


def _prerequisites(rule: str) -> Iterator[str]:
    first = rule.replace("\\\n", " ").partition("\n")[0].partition(": ")[2]
    for word in re.findall(r"(?:\\ |\S)+", first):
        yield re.sub(r"\\([ #])|\$(\$)", r"\1\2", word)


def _looked_for(content: bytes) -> Iterator[str]:
    return (os.fsdecode(asked or quoted) for asked, quoted in _LOOKED_FOR.findall(content))


def _existence(path: str) -> str:
    return _PRESENT if os.path.exists(path) else _ABSENT  # noqa: PTH110


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
