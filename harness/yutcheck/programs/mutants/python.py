"""Building all mutants of a Python script as one script, so that they share a warm host."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

from yutcheck.programs.build.program import build
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Program
from yutcheck.programs.mutants.edit import Builds, Built, Edit, content_of

# It leaves no name behind. The script's own text follows, from which a host learns what to import ahead.
_CHOOSING = """exec(compile((lambda text, start, end, new: text[:start] + new + text[end:])(
    {content!r}, *{edits!r}[int(__import__("sys").argv.pop())]), __file__, "exec"))
if __name__: raise SystemExit
"""


def built_together(source: Source, program: Program, edits: Sequence[Edit]) -> Builds:
    """Build the edits. The script's one argument is the number of the edit, or 0 for none."""
    content = content_of(source)
    places = ((0, 0, b""), *((each.start, each.end, each.text) for each in edits))
    script = _CHOOSING.format(content=content, edits=places).encode() + content
    shared = build(replace(source, content=script), program.scratch)
    # Another interpreter may have syntax that ours lacks.
    unfit = {each for each in edits if not _compiles(each.applied_to(content))} if _compiles(content) else set()
    return {each: None if each in unfit else Built(shared, (str(at),)) for at, each in enumerate([None, *edits])}


def _compiles(content: bytes) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(compile(content, "", "exec", dont_inherit=True))
    except (SyntaxError, ValueError, RecursionError):
        return False
