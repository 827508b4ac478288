"""Building all mutants of a Java source as one program. Each is a copy in a package of its own."""

import os
import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from yutcheck.programs.build.toolchain import Toolchain
from yutcheck.programs.build.workspace import Workspace
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Program
from yutcheck.programs.mutants.edit import Builds, Built, Edit, content_of
from yutcheck.programs.mutants.syntax import parsed

# Without these, it reports 100 errors, and only those of its first failing phase.
_EVERY_ERROR = ("-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW", "-nowarn")
_ROUNDS = 4
_ENTRY = "YutcheckEntry"
_CLASS = f"public class {_ENTRY} {{ public static void main(String[] words) throws Throwable {{ %s }} }}"


def built_together(source: Source, program: Program, edits: Sequence[Edit]) -> Builds:
    """Build the edits of a source that has no neighbours. The program's one argument is the number of the copy."""
    content, workspace = content_of(source), Workspace(source, program.scratch)
    own = [each for each in parsed(content, source.language).children if each.type == "package_declaration"]
    *java, class_path, main = program.argv
    # The main class need not be public, so each package has a way in.
    entry = _CLASS % f"{main.rpartition('.')[2].replace('$', '.')}.main(words);"
    copies = dict(enumerate([None, *edits]))
    for number, edit in copies.items():
        folder, package = workspace.home / f"m{number}", f"package m{number};"
        folder.mkdir()
        copy = edit.applied_to(content) if edit else content
        (folder / workspace.name).write_bytes(package.encode() + copy[own[0].end_byte if own else 0 :])
        (folder / f"{_ENTRY}.java").write_text(package + entry)
    left = set(copies)
    for _ in range(_ROUNDS):
        cases = "".join(f"case {each}: m{each}.{_ENTRY}.main(new String[0]); break;" for each in left)
        (workspace.home / f"{_ENTRY}.java").write_text(_CLASS % f"switch (Integer.parseInt(words[0])) {{{cases}}}")
        files = (f"m{each}/{name}\n" for each in left for name in (workspace.name, f"{_ENTRY}.java"))
        (workspace.home / "files").write_text(f"{_ENTRY}.java\n{''.join(files)}")
        with closing(Toolchain(workspace)) as tools:
            attempt = tools.compile([*_EVERY_ERROR, *tools.arguments("@files")])
        if attempt.succeeded:
            class_path = os.pathsep.join([str(workspace.out), *class_path.split(os.pathsep)[1:]])
            shared = replace(program, argv=(*java, class_path, _ENTRY))
            return {edit: Built(shared, (str(each),)) if each in left else None for each, edit in copies.items()}
        left -= set(map(int, re.findall(r"^m(\d+)/.*: error: ", attempt.log, re.MULTILINE)))
        if 0 not in left:
            break
    return {}
