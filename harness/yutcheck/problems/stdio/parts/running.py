"""What all parts share: how they are run, and how they are blamed."""

import re
from collections.abc import Callable, Container

from yutcheck.base.errors import SubjectError, UsageError
from yutcheck.engine.subjects.subject import output_of
from yutcheck.programs.execute.records import Run, Start

# What no reader of an input or an output should accept.
NONSENSE = b"?yutcheck \x01 -987654321\n"
KATTIS_ACCEPTS, KATTIS_REJECTS = 42, 43
REJECTION = re.compile(rb"^\W{0,8}(?:WA|(?i:wrong|incorrect|rejected|mismatch|fail(?:ed)?))(?![a-zA-Z])", re.MULTILINE)


def blamed(role: str, name: str, what: str, last_words: str = "") -> UsageError:
    """Return the error for a part that fails, with the end of its output."""
    return UsageError(f"the {role} {name} {what}", last_words)


def crashed(role: str, name: str, what: str, last_words: str = "") -> SubjectError:
    """Return the error for a part that fails on one subject's output, and may yet judge the others."""
    return SubjectError(*blamed(role, name, what, last_words).args)


def rejected_by(role: str, objection: str) -> str:
    """Return the headline for a rejected subject, with the last line of the part's message."""
    return f"the {role} rejects it" + (f": {objection.splitlines()[-1]}" if objection else "")


def require_success(role: str, name: str, run: Run, where: str, answers: Container[int] = ()) -> None:
    """Blame the part if its run failed."""
    if failure := run.failure(answers):
        raise blamed(role, name, f"{failure[1]}{where}", output_of(run).last_words())


def run_and_confirm(is_fine: Callable[[Run], bool], run: Callable[[Start], Run], start: Start = Start.QUICKEST) -> Run:
    """Run a part, and again in a new process if a warm run is not fine. A part is never blamed for a warm run."""
    result = run(start)
    return run(Start.NEW_PROCESS) if result.warm and not is_fine(result) else result
