"""A program that prints an input for a seed."""

import marshal
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from harness.custom.inputs import Printed, is_candidate
from harness.custom.parts.running import cold_unless, require_success
from harness.custom.sources import seeded_random, steered_draws
from harness.engine.oracle import Dropped
from harness.engine.subjects.program import ProgramSubject, open_program

# The modules that run before a Python generator.
PRELUDE = (steered_draws.__name__, seeded_random.__name__)
# A generator whose draws were edited may loop. One that can be shrunk at all needs far less than this.
_REPLAY_SECONDS = 2


class Recording(NamedTuple):
    """A Python generator's use of `random`: the seeds that it chose, and each draw's site, value and range."""

    seeds: tuple[object, ...] = ()
    draws: tuple[tuple[str, int, int, int], ...] = ()


def generate(generator: ProgramSubject, input: Printed) -> tuple[bytes, Recording]:
    """The text, and what was recorded."""
    program = open_program(generator)
    limits = replace(program.program.limits, seconds=_REPLAY_SECONDS) if input.plan else None
    args = [] if input.seed is None else [str(input.seed)]
    run = cold_unless(
        lambda run: is_candidate(input) or not run.failure(),
        lambda start: program.runner.run(input.plan, limits, start=start, args=args),
    )
    require_success("generator", generator.name, run, "" if input.seed is None else f" on the seed {input.seed}")
    if not generator.prelude or seeded_random.RECORD not in run.wrote:
        return run.stdout, Recording()
    record = marshal.loads(Path(program.runner.folder, seeded_random.RECORD).read_bytes())
    if record.get("gave_up"):
        raise Dropped
    return run.stdout, Recording(tuple(record.get("seeds", ())), tuple(record.get("draws", ())))
