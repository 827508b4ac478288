"""In a worker: running the programs that a problem is made of. Their failure is never a subject's verdict."""

import marshal
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from harness.base.errors import UsageError
from harness.base.text import excerpt
from harness.base.verdict import Verdict
from harness.custom.inputs import Printed
from harness.custom.sources import seeded_random
from harness.engine.problem import Skipped
from harness.engine.subjects.kept_open import opened
from harness.engine.subjects.program import ProgramSubject, open_program, output_of
from harness.engine.subjects.subject import Case, Output, Subject
from harness.programs.execute.records import Run

# A generator whose draws were edited may loop. One that can be shrunk at all needs far less than this.
_REPLAY_SECONDS = 2
_KATTIS_ACCEPTS, _KATTIS_REJECTS = 42, 43
# To drop a shrinker's candidate blames nobody, so a warm run's word will do for that.
_ANY_EXIT_CODE = range(256)
# How Python, the JVM, Go and Node report an uncaught exception.
_UNCAUGHT = re.compile(rb"^(?:Traceback \(most recent call last\)|Exception in thread|goroutine \d+ |Node\.js v)", re.M)
_OF_THE_TEXT = re.compile(rb"\b(?:Assertion|Value|EOF)Error\b|(?:NumberFormat|InputMismatch|NoSuchElement)Exception")


def _crashed(run: Run) -> bool:
    """An uncaught exception also exits with 1 or 2. Only one that the text can well have caused is a rejection."""
    return bool(run.status and _UNCAUGHT.search(run.stderr) and not _OF_THE_TEXT.search(run.stderr))


def blamed(role: str, name: str, what: str, output: Output | None = None) -> UsageError:
    """The error for a part that fails, with the end of what it said."""
    return UsageError(f"the {role} {name} {what}", output.last_words() if output else "")


def text_of(output: Output) -> bytes | None:
    """What a program printed or a function returned. A number stands for its digits."""
    if output.stdout is not None:
        return output.stdout
    if isinstance(output.value, str | int | float) and not isinstance(output.value, bool):
        return str(output.value).encode(errors="backslashreplace")
    return None


def expected_of(reference: Subject, text: bytes, label: str, *, cold: bool = False) -> bytes:
    """The reference's output. An input that it is too slow for is skipped."""
    output = opened(reference).run(Case(text), cold=cold, confirm_limits=False)
    if output.failure is Verdict.TLE:
        raise Skipped(f"the reference {reference.name} {output.message}")
    if output.failure:
        raise blamed("reference", reference.name, f"{output.message} on {label}", output)
    if (expected := text_of(output)) is None:
        raise blamed("reference", reference.name, f"returned no text on {label}")
    return expected


def generate(generator: ProgramSubject, input: Printed) -> tuple[bytes, dict[str, Any]]:
    """The text, and what a Python generator recorded of its use of `random`."""
    program = open_program(generator)
    record, limits = Path(program.runner.folder, seeded_random.RECORD), program.program.limits
    run = program.runner.run(
        input.plan,
        replace(limits, seconds=_REPLAY_SECONDS) if input.plan else limits,
        args=[] if input.seed is None else [str(input.seed)],
        confirm_limits=input.within is None,
    )
    recorded: dict[str, Any] = {}
    if generator.prelude and record.exists():
        recorded = {} if run.failure() else marshal.loads(record.read_bytes())
        record.unlink()
    if (output := output_of(run)).failure:
        seed = "" if input.seed is None else f" on the seed {input.seed}"
        raise blamed("generator", generator.name, f"{output.message}{seed}", output)
    if recorded.get("gave_up"):
        raise Skipped
    return run.stdout, recorded


@dataclass(frozen=True)
class Validator:
    """It exits 0 for a legal input, or 42 in a Kattis package."""

    program: ProgramSubject
    kattis: bool = False
    flags: tuple[str, ...] = ()

    def require_legal(self, text: bytes, label: str, *, confirm: bool) -> None:
        """An input that is not legal is the fault of whoever made it."""
        legal = _KATTIS_ACCEPTS if self.kattis else 0
        answers = (legal,) if confirm else _ANY_EXIT_CODE
        run = open_program(self.program).runner.run(text, args=self.flags, confirm_limits=confirm, answers=answers)
        output = output_of(run)
        if run.breach or run.status < 0 or _crashed(run):
            raise blamed("validator", self.program.name, f"{output.message} on {label}", output)
        if run.status != legal:
            said = excerpt(run.stderr + run.stdout, head=2, tail=4)
            what = f"the input from {label} is illegal: the validator {self.program.name} exits with {run.status}"
            raise UsageError(what, said)


@dataclass(frozen=True)
class Checker:
    """It is called as testlib calls one, or as a Kattis package does."""

    program: ProgramSubject
    kattis: bool = False
    flags: tuple[str, ...] = ()

    def objection(self, text: bytes, got: bytes, expected: bytes, label: str, *, confirm: bool) -> str | None:
        """Its message if it rejects the output, which may be empty."""
        runner = open_program(self.program).runner
        files = {name: Path(runner.folder, f"checked.{name}") for name in ("in", "out", "ans")}
        feedback = Path(runner.folder, "feedback")
        for path, content in zip(files.values(), (text, got, expected), strict=True):
            path.write_bytes(content)
        if self.kattis:
            feedback.mkdir(exist_ok=True)
            args = [str(files["in"]), str(files["ans"]), f"{feedback}/", *self.flags]
        else:
            args = list(map(str, files.values()))
        accepts, rejects = (_KATTIS_ACCEPTS, (_KATTIS_REJECTS,)) if self.kattis else (0, (1, 2))
        answers = (accepts,) if confirm else (accepts, *rejects)
        run = runner.run(got if self.kattis else b"", args=args, confirm_limits=confirm, answers=answers)
        said = run.stderr + run.stdout
        if (message := feedback / "judgemessage.txt").is_file():
            said = message.read_bytes() + said
            message.unlink()
        if not run.breach and run.status == accepts:
            return None
        if not run.breach and run.status in rejects and not _crashed(run):
            return excerpt(said, head=2, tail=4)
        what = output_of(run).message or "ended with exit code 0, where 42 accepts and 43 rejects,"
        raise UsageError(f"the checker {self.program.name} {what} on {label}", excerpt(said, head=2, tail=4))
