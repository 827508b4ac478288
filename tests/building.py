"""Finding, building and running one program, with no engine around it."""

import os
import shlex
import shutil
import tempfile
from contextlib import chdir, closing

import pytest

from tests.support import need, save
from yutcheck.base.errors import CompileError
from yutcheck.programs.build.program import build
from yutcheck.programs.discover.find import one_source
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.locate.line import locate
from yutcheck.programs.run.runner import Runner

TOOLS = {
    **{".c": "gcc", ".cpp": "g++", ".C": "g++", ".java": "javac", ".kt": "kotlinc"},
    **{".js": "node", ".mjs": "node", ".rs": "rustc", ".go": "go"},
}


class Desk:
    """A user's folder, in which commands are typed, and a scratch folder beside it."""

    def __init__(self, base):
        self.folder = base / "내 풀이"
        self.folder.mkdir()
        self.scratch = tempfile.mkdtemp(dir=base)

    def save(self, files):
        for name, text in files.items():
            save(self.folder / name, text)

    def source(self, name, text=None, **options):
        if text is not None:
            self.save({name.partition(":")[0]: text})
        need(*(tool for suffix, tool in TOOLS.items() if name.endswith(suffix)))
        with chdir(self.folder):
            return one_source(name, ProgramOptions(**{"cold": True} | options))

    def run(self, source, stdin=b""):
        program = build(source, self.scratch)
        with closing(Runner(program)) as runner:
            return program, runner.run(stdin)

    def output(self, name, text=None, **options):
        _, run = self.run(self.source(name, text, **options))
        assert run.failure() is None, run
        return run.stdout.decode().strip()

    def error(self, name, text=None, **options):
        """The sentence, output and line of a compile error."""
        with pytest.raises(CompileError) as caught:
            build(self.source(name, text, **options), self.scratch)
        return caught.value.args

    def place(self, name, text=None, stdin=b"", **options):
        source = self.source(name, text, **options)
        program, run = self.run(source, stdin)
        found = locate(source, program, stdin, run.stderr)
        return found and (found.file, found.line, found.reason)

    def script(self, name, body):
        path = save(self.folder / "bin" / name, f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
        return str(path)

    def shim(self, monkeypatch, tool, body):
        """Put a script in a tool's place. `$REAL` is the tool."""
        need(tool)
        self.script(tool, f"REAL={shlex.quote(shutil.which(tool))}\n{body}")
        monkeypatch.setenv("PATH", str(self.folder / "bin"), prepend=os.pathsep)


def c_printing(expression, before=""):
    """The same text is C and C++."""
    return f'{before}\n#include <stdio.h>\nint main(void) {{ printf("%d", (int)({expression})); }}\n'


def java_printing(expression, before=""):
    main = f"public static void main(String[] a) {{ System.out.println({expression}); }}"
    return f"{before}\npublic class Main {{\n{main}\n}}\n"
