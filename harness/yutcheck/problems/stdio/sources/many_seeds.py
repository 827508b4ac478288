"""In a worker: many inputs from one run of a plain Python generator, whose fork costs far more than its work."""

import marshal
from collections.abc import Sequence

from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.problems.stdio.sources import seeded_random
from yutcheck.programs.hosts.stateless import keeps_no_state


def printed_together(generator: ProgramSubject, runs: Sequence[tuple[int, list[str]]]) -> list[bytes]:
    """Return the texts that one run prints for the first seeds. The rest need their own runs, which report errors."""
    if not (runs[1:] and generator.prelude and generator.program and generator.program.warm):
        return []
    if not keeps_no_state(generator.source.content):
        return []
    run = open_program(generator).runner.run(marshal.dumps({"each": list(runs)}, seeded_random.FORMAT))
    return [] if run.failure() else run.stdout.split(seeded_random.SEPARATOR)[:-1]
