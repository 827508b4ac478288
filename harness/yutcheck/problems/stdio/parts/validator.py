"""A program that says whether an input is legal."""

from dataclasses import dataclass, replace
from itertools import chain

from yutcheck.base.text import excerpt
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.problems.stdio.inputs import ValidatorFlags
from yutcheck.problems.stdio.parts.running import KATTIS_ACCEPTS, NONSENSE, require_success, run_and_confirm
from yutcheck.programs.execute.records import Run, Start

_ANY_EXIT_CODE = range(256)


@dataclass(frozen=True)
class Validator:
    """A validator, which exits with 0 for a legal input, or 42 in a Kattis package, under any one list of `flags`."""

    program: ProgramSubject
    kattis: bool = False
    flags: tuple[tuple[str, ...], ...] = ((),)

    def with_flags(self, given: ValidatorFlags | None) -> "Validator":
        """Return the validator with the flags that a package gives it, if there are any."""
        flags = dict(given.input_flags).get(self.program.name) if given and self.kattis else None
        return replace(self, flags=flags) if flags else self

    def objection(self, text: bytes, label: str, *, confirm: bool = False) -> tuple[str, str] | None:
        """Return how it rejects the input and its message, or None. `confirm` repeats a rejection in a new process."""
        run = run_and_confirm(lambda run: not confirm or self._accepts(run), lambda start: self._run(text, start))
        require_success("validator", self.program.name, run, f" on {label}", _ANY_EXIT_CODE)
        if self._accepts(run):
            return None
        how = "raises an exception" if run.status == self._legal else f"exits with {run.status}"
        return how, excerpt(run.stderr + run.stdout, head=2, tail=4)

    def can_reject(self) -> bool:
        """Whether it rejects an empty input, or nonsense."""
        return not all(self._accepts(self._run(text, Start.QUICKEST)) for text in (NONSENSE, b""))

    @property
    def _legal(self) -> int:
        return KATTIS_ACCEPTS if self.kattis else 0

    def _accepts(self, run: Run) -> bool:
        return run.status == self._legal and not run.raised and not run.breach

    def _run(self, text: bytes, start: Start) -> Run:
        """Run under each list of flags. Return the first run that accepts, or else the very first."""
        runner = open_program(self.program).runner
        runs = (runner.run(text, start=start, args=each) for each in dict.fromkeys(self.flags))
        first = next(runs)
        return next(filter(self._accepts, chain([first], runs)), first)
