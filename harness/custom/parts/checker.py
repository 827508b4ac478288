"""A program that says whether an output is right."""

import weakref
from dataclasses import dataclass
from pathlib import Path

from harness.base.text import excerpt
from harness.custom.parts.running import NONSENSE, blamed, cold_unless
from harness.engine.subjects.program import OpenProgram, ProgramSubject, open_program
from harness.programs.execute.records import Run, Start

_KATTIS_ACCEPTS, _KATTIS_REJECTS = 42, 43
_INPUT, _OUTPUT, _ANSWER, _MESSAGE = "checked.in", "checked.out", "checked.ans", "feedback/judgemessage.txt"

# The checkers that this worker has seen refuse an output that cannot be right.
_seen_refusing: "weakref.WeakSet[OpenProgram]" = weakref.WeakSet()


@dataclass(frozen=True)
class Checker:
    """It is called as testlib calls one, or as a Kattis package does."""

    program: ProgramSubject
    kattis: bool = False
    flags: tuple[str, ...] = ()

    def objection(self, text: bytes, got: bytes, expected: bytes, where: str, start: Start) -> str | None:
        """Its message if it rejects the output, which may be empty. `where` says which output that is."""
        answers = (_KATTIS_ACCEPTS, _KATTIS_REJECTS) if self.kattis else (0, 1, 2)
        run = cold_unless(lambda run: not run.failure(answers), lambda how: self._run(text, got, expected, how), start)
        if self._accepts(run):
            return None
        message = Path(open_program(self.program).runner.folder, _MESSAGE)
        said = excerpt((message.read_bytes() if message.is_file() else b"") + run.stderr + run.stdout, head=2, tail=4)
        if failure := run.failure(answers):
            raise blamed("checker", self.program.name, f"{failure[1]} on {where}", said)
        if run.status not in answers:
            what = f"ended with exit code 0, where 42 accepts and 43 rejects, on {where}"
            raise blamed("checker", self.program.name, what, said)
        return said

    def can_reject(self, text: bytes, expected: bytes) -> bool:
        """Whether it does not accept both an empty output and nonsense, on this input or an earlier one."""
        program = open_program(self.program)
        if program not in _seen_refusing:
            if all(self._accepts(self._run(text, got, expected, Start.QUICKEST)) for got in (NONSENSE, b"")):
                return False
            _seen_refusing.add(program)
        return True

    def _accepts(self, run: Run) -> bool:
        return run.status == (_KATTIS_ACCEPTS if self.kattis else 0) and not run.raised and not run.breach

    def _run(self, text: bytes, got: bytes, expected: bytes, start: Start) -> Run:
        runner, files = open_program(self.program).runner, {_INPUT: text, _OUTPUT: got, _ANSWER: expected}
        if not self.kattis:
            return runner.run(b"", start=start, args=[f"{runner.folder}/{name}" for name in files], files=files)
        args = [f"{runner.folder}/{name}" for name in (_INPUT, _ANSWER, "feedback/")]
        return runner.run(got, start=start, args=[*args, *self.flags], files=files | {_MESSAGE: b""})
