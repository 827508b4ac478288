"""A program that prints an input for a seed."""

import marshal
import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from yutcheck.base.errors import CompileError, UsageError
from yutcheck.engine.oracle import Dropped
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.problems.stdio.inputs import GeneratorInput, is_candidate
from yutcheck.problems.stdio.parts.running import require_success, run_and_confirm
from yutcheck.problems.stdio.sources import draw_replay, seeded_random
from yutcheck.problems.stdio.sources.many_seeds import printed_together
from yutcheck.problems.stdio.sources.native_draws import answered_draws
from yutcheck.programs.build.native import standard_of
from yutcheck.programs.discover.source import BuildMode

# The modules that run before a Python generator.
PRELUDE = (draw_replay.__name__, seeded_random.__name__)
# A generator whose draws were edited may loop. One that can be shrunk at all needs far less than this.
_REPLAY_SECONDS = 2
_SEED = "{seed}"
# Enough seeds that a generator with only two possible inputs prints both.
_OTHER_SEEDS = 20


class SeedUse(NamedTuple):
    """A `remark` if a generator ignores its seed, and whether its output `varies` for one seed."""

    remark: str = ""
    varies: bool = False


class Recording(NamedTuple):
    """A generator's use of chance: the seeds that it chose, and each draw's site, value and range."""

    seeds: tuple[object, ...] = ()
    draws: tuple[tuple[str, int, int, int], ...] = ()
    seed_use: SeedUse = SeedUse()


def command_in(name: str) -> tuple[str, tuple[str, ...]]:
    """Split a command such as `gen.cpp -n 10` into file and arguments. The longest start that is a file wins."""
    ends = [place for place, letter in enumerate(name + " ") if letter == " "]
    file = next((name[:end] for end in reversed(ends) if os.path.isfile(name[:end])), "")  # noqa: PTH113
    try:
        first, *arguments = [*filter(None, [file]), *shlex.split(name[len(file) :])] or [name]
    except ValueError as error:
        raise UsageError(f"--generator {name}: {error}") from None
    return (first, tuple(arguments)) if os.path.lexists(first) else (name, ())


@dataclass(frozen=True)
class GeneratorPart:
    """A generator program. Its `name` is as the user gave it, with any `arguments`."""

    name: str
    program: ProgramSubject
    arguments: tuple[str, ...] = ()
    replay_build: ProgramSubject | None = None  # For C++: a second build, whose draws can be replayed.

    @property
    def can_replay(self) -> bool:
        return bool(self.replay_build or self.program.prelude)

    def with_replay_build(self, scratch: str | None) -> "GeneratorPart":
        """In a worker: return the generator with its replay build, or unchanged if that does not compile."""
        taken, source = standard_of(open_program(self.program).program), self.program.source
        standard = taken[0].removeprefix("-std=") if taken else source.standard
        try:
            built = ProgramSubject(replace(source, standard=standard, build_mode=BuildMode.STEERED)).build(scratch)
        except CompileError:
            return self
        assert built.program
        files = open_program(self.program).program.files
        return replace(self, replay_build=replace(built, program=replace(built.program, files=files)))

    def printed(self, input: GeneratorInput) -> tuple[bytes, Recording]:
        """Run the generator, and return its text and the recording of its draws."""
        plan = marshal.loads(input.plan) if input.plan else {}
        if plan and self.replay_build:
            with answered_draws(plan, open_program(self.replay_build).program.scratch) as (stdin, draws):
                text, _ = self._run(self.replay_build, input, stdin)
            return text, Recording((), tuple(draws))
        stdin = marshal.dumps(plan | {"seed": input.seed or 0}, seeded_random.FORMAT) if self.program.prelude else b""
        text, wrote = self._run(self.program, input, stdin)
        if not self.program.prelude or seeded_random.RECORD not in wrote:
            return text, Recording()
        record = marshal.loads(Path(open_program(self.program).runner.folder, seeded_random.RECORD).read_bytes())
        if record.get("gave_up"):
            raise Dropped
        return text, Recording(tuple(record.get("seeds", ())), tuple(record.get("draws", ())))

    def printed_ahead(self, inputs: Sequence[GeneratorInput]) -> dict[GeneratorInput, bytes]:
        """Return the texts of those inputs that a single run can print together."""
        seeds = {input: input.seed for input in inputs if input.seed and not input.plan}
        texts = printed_together(self.program, [(seed, self._arguments_for(seed)) for seed in seeds.values()])
        return dict(zip(seeds, texts, strict=False))

    def seed_use(self, seed: int, text: bytes) -> SeedUse:
        """Find out whether the generator ignores its seed, given the text that it printed for one. This is cached."""
        known: dict[str, SeedUse] = open_program(self.program).memo.setdefault("seed use", {})
        if self.name not in known:
            known[self.name] = SeedUse()
            others = (self.printed(GeneratorInput(self.name, seed + step))[0] for step in range(_OTHER_SEEDS + 1))
            said = f"The generator {self.name} ignores its seed: it printed"
            if next(others) != text:
                known[self.name] = SeedUse(f"{said} two inputs for one seed, so --seed does not repeat this run.", True)
            elif all(other == text for other in others):
                known[self.name] = SeedUse(f"{said} the same input for {_OTHER_SEEDS + 1} seeds in a row.")
        return known[self.name]

    def _arguments_for(self, seed: int | None) -> list[str]:
        if seed is None:
            return list(self.arguments)
        words = self.arguments if any(_SEED in word for word in self.arguments) else (*self.arguments, _SEED)
        return [word.replace(_SEED, str(seed)) for word in words]

    def _run(self, subject: ProgramSubject, input: GeneratorInput, stdin: bytes) -> tuple[bytes, tuple[str, ...]]:
        program, words = open_program(subject), self._arguments_for(input.seed)
        limits = replace(program.program.limits, seconds=_REPLAY_SECONDS) if input.plan else None
        run = run_and_confirm(
            lambda run: is_candidate(input) or bool(input.plan) or not run.failure(),
            lambda start: program.runner.run(stdin, limits, start=start, args=words),
        )
        require_success("generator", self.name, run, "" if input.seed is None else f" on the seed {input.seed}")
        return run.stdout, run.wrote
