"""The inputs of a user's problem: the stored ones, and then those of its generators."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import Inputs
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.problems.stdio.inputs import Input, SpecInput, generator_of
from yutcheck.problems.stdio.sources.literals import Literal, spec_inputs
from yutcheck.problems.stdio.sources.schedule import GeneratorSchedule, printed
from yutcheck.problems.stdio.sources.strategy import Strategy

_HYPOTHESIS = Origin("hypothesis", generated=True)
_SPEC = Origin("spec", generated=True, if_repeating="If the spec has so few inputs, `yutcheck sweep` runs them all.")


@dataclass(frozen=True)
class UserInputs(Inputs[Input]):
    """The inputs of a user's problem. `seeded` names the generators that are programs, and `spec` the spec."""

    stored: Sequence[Drawn[Input]]
    seeded: Sequence[str]
    strategies: Mapping[str, Strategy]
    spec: str | None = None
    literals: Sequence[Literal] = ()
    _schedule: GeneratorSchedule = field(default_factory=GeneratorSchedule)

    def fixed(self, most: int | None) -> Sequence[Drawn[Input]]:
        return self.stored

    def generated(self, pool: Pool, seed: int, fixed: Sequence[Drawn[Input]]) -> Iterator[Drawn[Input]]:
        streams = {name: printed(name, seed) for name in self.seeded}
        for name, strategy in self.strategies.items():
            streams[name] = ((_HYPOTHESIS, text) for text in strategy.inputs(seed))
        if self.spec:
            streams[self.spec] = ((_SPEC, each) for each in spec_inputs(self.spec, seed, self.literals))
        return self._schedule.take(streams)

    def charge(self, input: Input, seconds: float) -> None:
        if generator := input.spec if isinstance(input, SpecInput) else generator_of(input):
            self._schedule.charge(generator, seconds)
