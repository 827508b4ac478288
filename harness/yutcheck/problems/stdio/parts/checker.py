"""A program that says whether an output is right."""

import math
import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from yutcheck.base.text import excerpt
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.problems.stdio.parts.probes import (
    MOST_PROBED_INPUTS,
    any_probe_succeeds,
    fails_on_purpose,
    spoilt,
    wording,
)
from yutcheck.problems.stdio.parts.running import (
    KATTIS_ACCEPTS,
    KATTIS_REJECTS,
    NONSENSE,
    REJECTION,
    blamed,
    crashed,
    run_and_confirm,
)
from yutcheck.problems.stdio.tokens import trimmed
from yutcheck.programs.execute.records import UNREADABLE, Run, Start

_TESTLIB_FAILS, _TESTLIB_POINTS = 3, 7
_POINTS = re.compile(rb"^(?:points (-?[0-9]+(?:\.[0-9]+)?)|partially correct \(([0-9]+)\))", re.MULTILINE)
_INPUT, _OUTPUT, _ANSWER, _MESSAGE = "checked.in", "checked.out", "checked.ans", "feedback/judgemessage.txt"

_ACCEPTANCE = re.compile(
    rb"(?<!not )\b(?:ok(?:ay)?|ac|accept(?:ed|s)?|correct|valid|pass(?:ed|es)?|yes)\b(?!\W*(?:false|no)\b)",
    re.IGNORECASE,
)
_MOST_TRIED_ALONE = 50


@dataclass(frozen=True)
class Checker:
    """A checker, called as testlib or a Kattis package calls one. For testcase.ac, it `trims` the outputs first."""

    program: ProgramSubject
    kattis: bool = False
    flags: tuple[str, ...] = ()
    trims: bool = False

    @property
    def _verdict_codes(self) -> tuple[int, ...]:
        return (KATTIS_ACCEPTS, KATTIS_REJECTS) if self.kattis else (0, 1, 2)

    def objection(
        self, text: bytes, got: bytes, expected: bytes, where: str, start: Start, *, from_rival: bool = False
    ) -> str | None:
        """Return the checker's message, which may be empty, if it rejects the output that `where` names. Else None.

        If the answer is `from_rival`, the checker may well find that it is the worse of the two.
        """
        may_beat_the_answer = from_rival and not self.kattis and got != expected
        codes = (*self._verdict_codes, _TESTLIB_FAILS) if may_beat_the_answer else self._verdict_codes
        run = run_and_confirm(
            lambda run: not run.failure(codes), lambda how: self._run(text, got, expected, how), start
        )
        if (points := self._points(run)) is not None:
            full = self._full_points(text, expected)
            if points > full and not from_rival:
                but = f"the answer only {full:g}" if expected.strip() else "there is no answer"
                raise blamed("checker", self.program.name, f"gives {where} {points:g} points, and {but}")
            return None if 0 < points == full else excerpt(self._message(run), head=2, tail=4)
        if self._accepts(run) and got == expected:
            return None
        words = self._message(run)
        if self._accepts(run) and not self._sounds_like_a_rejection(words, text, expected):
            return None
        said = excerpt(words, head=2, tail=4)
        if self._accepts(run):
            what = f"says that {where} is wrong, but accepts it with exit code {run.status}; to reject, exit with "
            raise blamed("checker", self.program.name, what + str(KATTIS_REJECTS if self.kattis else 1), said)
        if failure := run.failure(codes):
            raise crashed("checker", self.program.name, f"{failure[1]} on {where}", said)
        if run.status not in codes:
            what = f"ended with exit code 0, where 42 accepts and 43 rejects, on {where}"
            raise blamed("checker", self.program.name, what, said)
        return said

    def objection_alone(self, text: bytes, got: bytes, where: str, start: Start) -> str | None:
        """Return the objection to an output that has no answer. Raise an error if the verdict depends on the answer."""
        memo, run = open_program(self.program).memo, self._run(text, got, b"", start)
        tried = memo["tried alone"] = memo.get("tried alone", 0) + 1
        answers = () if self._accepts(run) and tried > _MOST_TRIED_ALONE else (got, *islice(spoilt(got), 2), NONSENSE)
        for other in (self._run(text, got, answer, start) for answer in answers):
            if other.status != run.status:
                what = "uses the answer, and there is none: name a --reference"
                raise blamed("checker", self.program.name, what, excerpt(self._message(run), head=2, tail=4))
        if self._accepts(run) and not REJECTION.search(self._message(run)):
            return None
        return self.objection(text, got, b"", where, start)

    def passes(self, text: bytes, got: bytes, expected: bytes) -> bool:
        """Whether the checker accepts a probe's output. A crash counts as a rejection, and nobody is blamed for it."""
        return self._gets_full_marks(self._run(text, got, expected, Start.QUICKEST), text, expected)

    def can_reject(self, text: bytes, expected: bytes) -> bool:
        """Whether it has refused an empty output or nonsense, on this input or an earlier one."""
        refusals = (not self.passes(text, got, expected) for got in (NONSENSE, b""))
        return any_probe_succeeds(open_program(self.program), "refuses nonsense", refusals)

    def rejects_spoilt(self, text: bytes, expected: bytes, right: bytes, inputs: str) -> bool:
        """Whether it has rejected a spoilt `right` output that it could read, on this or another of such `inputs`."""
        runs = (self._run(text, got, expected, Start.QUICKEST) for got in spoilt(right))
        rejections = (self._has_judged(run) and not self._gets_full_marks(run, text, expected) for run in runs)
        return any_probe_succeeds(open_program(self.program), f"rejects spoilt {inputs}", rejections)

    def _has_judged(self, run: Run) -> bool:
        answered = run.status in self._verdict_codes and not run.failure(self._verdict_codes)
        is_scored = self._points(run) is not None
        return ((answered or is_scored) and not UNREADABLE.search(run.stderr)) or fails_on_purpose(run)

    def _points(self, run: Run) -> float | None:
        """Return the points of testlib's `quitp` or `_pc`, read from the message since `_pc` may exit with any code."""
        said = None if self.kattis or run.breach or run.status < 0 else _POINTS.search(run.stderr)
        return float(said[1] or said[2]) if said and (said[2] or run.status == _TESTLIB_POINTS) else None

    def _full_points(self, text: bytes, expected: bytes) -> float:
        """Return the points that the answer itself gets, or infinity if it is plainly accepted."""
        run = self._run(text, expected, expected, Start.QUICKEST)
        return 0 if not expected.strip() else math.inf if self._accepts(run) else self._points(run) or 0

    def _gets_full_marks(self, run: Run, text: bytes, expected: bytes) -> bool:
        points = self._points(run)
        return self._accepts(run) or bool(points and points == self._full_points(text, expected))

    def _sounds_like_a_rejection(self, words: bytes, text: bytes, expected: bytes) -> bool:
        """Whether a message says "wrong" or is the one for a spoilt answer, unless the answer itself gets it too."""

        def said_of(output: bytes) -> bytes | None:
            run = self._run(text, output, expected, Start.QUICKEST)
            return wording(self._message(run)) if self._accepts(run) else None

        if REJECTION.search(words):
            return not REJECTION.search(said_of(expected) or b"")  # It may end each report with "wrong: 0".
        harmless: set[bytes] = open_program(self.program).memo.setdefault("harmless words", set())
        said = wording(words)
        if said in harmless or len(harmless) > MOST_PROBED_INPUTS or _ACCEPTANCE.search(said):
            return False
        of_answer = said_of(expected)
        is_a_count = said in (b"0", b"1") and of_answer not in (b"0", b"1")
        if of_answer not in (said, None) and not is_a_count and said in map(said_of, spoilt(expected)):
            return True
        harmless.add(said)
        return False

    def _message(self, run: Run) -> bytes:
        message = Path(open_program(self.program).runner.folder, _MESSAGE)
        return (message.read_bytes() if message.is_file() else b"") + run.stderr + run.stdout

    def _accepts(self, run: Run) -> bool:
        ended_well = run.status == (KATTIS_ACCEPTS if self.kattis else 0) and not run.raised and not run.breach
        return ended_well and self._points(run) is None

    def _run(self, text: bytes, got: bytes, expected: bytes, start: Start) -> Run:
        got, expected = (trimmed(got), trimmed(expected)) if self.trims else (got, expected)
        runner, files = open_program(self.program).runner, {_INPUT: text, _OUTPUT: got, _ANSWER: expected}
        if not self.kattis:
            return runner.run(b"", start=start, args=[f"{runner.folder}/{name}" for name in files], files=files)
        args = [f"{runner.folder}/{name}" for name in (_INPUT, _ANSWER, "feedback/")]
        return runner.run(got, start=start, args=[*args, *self.flags], files=files | {_MESSAGE: b""})
