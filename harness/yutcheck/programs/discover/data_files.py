"""The files beside a source that it may read as it runs, such as a table: those that its string literals name.

One that may be left from a run by hand is withheld. An old input would stand in for every input.
"""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from yutcheck.programs.discover.neighbours import MAX_NEIGHBOURS
from yutcheck.programs.discover.options import stays_inside
from yutcheck.programs.discover.source import Source

# A quote may as well end a literal as begin one, so every stretch between two quotes is tried.
_QUOTED = re.compile(r"""["'`](?=([^"'`\n]{1,200})["'`])""")
COMMENT_LINE = re.compile(r"^[ \t]*(?://|# ).*", re.MULTILINE)
_INPUT_OR_OUTPUT = re.compile(r"(?:std)?(?:in|out)|inp|(?:sample|example|test|testcase|case)s?|입력|출력|예제")
# In these, `\0` stands for the file: its literal, or a variable that was set from that.
_USES = {
    "the program writes it": re.compile(
        r"""open\w*\([^;\n]*\0\)*\s*,\s*(?:mode\s*=\s*)?["'][rbt]*[wax+][bt+]*["']"""
        r"""|\0\)*\.(?:write_?(?:[tT]ext|[bB]ytes)\(|open\(["'][wax])"""
        r"|(?:ofstream\s*[\w\0]*|(?:File|Print)Writer|(?:FileOutput|Print)Stream|(?:[wW]rite|append)File(?:Sync)?"
        r"|File::create|fs::write|os\.Create|Files\.write\w*|\.save\w*)\s*[({][^,;\n]*\0"
    ),
    "it would replace standard input": re.compile(
        r"(?:\b[sS]tdin(?:, \w+)?\s*=(?!=)|\bsetIn\(|\bcin\.rdbuf\()[^;\n]*\0|freopen[^;\n]*\0[^;\n]*\bstdin\b"
    ),
    "the program asks whether it exists": re.compile(
        r"\bif[ (]+(?:[\w.:]*(?:exists(?:Sync)?|isfile)\([\w.(]*\0|(?:new )?[\w.]*\(?\0\)?\.(?:exists|is_?[fF]ile)\()"
    ),
}


def with_data_files(source: Source) -> Source:
    """The source, with as many as fit the limit on its neighbours."""
    assert source.path
    texts = {file: COMMENT_LINE.sub("", text) for file, text in source.texts().items()}
    code, data, withheld, room = "\n".join(texts.values()), [], [], MAX_NEIGHBOURS
    taken = {*texts, *map(os.path.normpath, source.options.input_files)}
    for name in dict.fromkeys(_quoted_names(texts)):
        file = source.path.parent / name
        if name in taken or not (stays_inside(name) and os.path.isfile(file) and os.access(file, os.R_OK)):  # noqa: PTH113
            continue
        if reason := _why_left_over(name, code) or "it is too large" * (file.stat().st_size > room):
            withheld.append((name, reason))
        else:
            data.append((name, file.read_bytes()))
            room -= len(data[-1][1])
    return replace(source, data=tuple(data), supplied=tuple(name for name, _ in data), withheld=tuple(withheld))


def _quoted_names(texts: Mapping[str, str]) -> Iterator[str]:
    """Each literal, alone and joined to the next as `os.path.join` would, from the source's folder and its file's."""
    for file, text in texts.items():
        literals = [literal for literal in _QUOTED.findall(text) if re.search(r"\w", literal)]
        for name in dict.fromkeys([*literals, *map("/".join, pairwise(literals))]):
            # A first slash is that of `__dirname + "/table.txt"`.
            yield from (os.path.normpath(f"{folder}/{name}") for folder in (".", Path(file).parent))


def _why_left_over(name: str, code: str) -> str:
    for part in name.lower().split("/"):
        words = re.findall(r"[^\W\d_]+", part.removesuffix(".txt"))
        if re.search("input|output", part) or any(map(_INPUT_OR_OUTPUT.fullmatch, words[:1] + words[-1:])):
            return "its name is that of an input or an output"
    code = re.sub(rf"""(?:\b[rf])?["'`](?:[^"'`\n]*/)?{re.escape(Path(name).name)}["'`]""", "\0", code)
    set_from_it = r"\b(\w+)(?:\[\])?\s*:?=[^=;\n]*\0|(?:#define|fstream)\s+(\w+)[ ({]+\0"
    for variable in {"".join(names) for names in re.findall(set_from_it, code)} - {"stdin", "Stdin"}:
        code = re.sub(rf"""(?<![\w."']){variable}\b""", "\0", code)
    return next((reason for reason, use in _USES.items() if use.search(code)), "")
