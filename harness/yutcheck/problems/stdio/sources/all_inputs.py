"""The inputs of a user's problem: the stored ones, and then those of its generators."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import Inputs
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.problems.stdio.inputs import Input, SpecInput, TextInput, generator_of, is_from_spec
from yutcheck.problems.stdio.sources.literals import Literal, spec_inputs
from yutcheck.problems.stdio.sources.schedule import GeneratorSchedule, printed
from yutcheck.problems.stdio.sources.strategy import Strategy

if TYPE_CHECKING:
    from yutcheck.spec.model import Spec

_HYPOTHESIS = Origin("hypothesis", generated=True)
_SPEC = Origin("spec", generated=True, if_repeating="If the spec has so few inputs, `yutcheck sweep` runs them all.")
# So many inputs run within the default time, in most languages.
_FEW = 2000
# These show how quick the reference is, so that it can be stopped early on a slow input.
_DRAWN_FIRST = 40
# Of a larger spec, up to so many of the smallest inputs run, once as many drawn ones have found nothing.
_FEW_SMALL = 400


@dataclass(frozen=True)
class UserInputs(Inputs[Input]):
    """The inputs of a user's problem. `seeded` names the generators that are programs, and `spec` the spec."""

    stored: Sequence[Drawn[Input]]
    seeded: Sequence[str]
    strategies: Mapping[str, Strategy]
    spec: str | None = None
    literals: Sequence[Literal] = ()
    listable: "Spec | None" = None  # If it has few inputs, they all run.
    _schedule: GeneratorSchedule = field(default_factory=GeneratorSchedule)
    _within_spec: GeneratorSchedule = field(default_factory=GeneratorSchedule)

    def fixed(self, most: int | None) -> Sequence[Drawn[Input]]:
        return self.stored

    def generated(self, pool: Pool, seed: int, fixed: Sequence[Drawn[Input]]) -> Iterator[Drawn[Input]]:
        streams = {name: printed(name, seed) for name in self.seeded}
        for name, strategy in self.strategies.items():
            streams[name] = ((_HYPOTHESIS, text) for text in strategy.inputs(seed))
        if self.spec:
            streams[self.spec] = ((_SPEC, each) for each in spec_inputs(self.spec, seed, self.literals))
        if self.spec and self.listable:
            streams[self.spec] = self._with_listed(self.listable, streams[self.spec], seed)
        return self._schedule.take(streams)

    def charge(self, input: Input, seconds: float) -> None:
        if generator := input.spec if isinstance(input, SpecInput) else generator_of(input):
            self._schedule.charge(generator, seconds)
        if is_from_spec(input):
            self._within_spec.charge("drawn" if isinstance(input, SpecInput) else "listed", seconds)

    def _with_listed(self, spec: "Spec", drawn: Iterator[Drawn[Input]], seed: int) -> Iterator[Drawn[Input]]:
        """Yield the drawn inputs, and by turns all of a spec's inputs if they are few, or else all the smallest.

        The drawn ones start small and keep to what a brute force can answer, so a search that ends early loses little.
        """
        from yutcheck.spec.counting import has_at_most, smallest_part
        from yutcheck.spec.every import every_input

        is_whole = has_at_most(spec, _FEW)
        yield from islice(drawn, _DRAWN_FIRST if is_whole else _FEW_SMALL)
        if part := spec if is_whole else smallest_part(spec, _FEW_SMALL):
            texts, scope = list(every_input(part)), part.narrowing and f" with {part.narrowing}"
            # In order, a whole batch of slow ones would follow the quick ones.
            Random(seed).shuffle(texts)
            origin, label = _SPEC._replace(total=len(texts), scope=scope, is_whole=is_whole), f"{spec.name}{scope}"
            listed = ((origin, TextInput(text, label, from_spec=True)) for text in texts)
            yield from self._within_spec.take({"drawn": drawn, "listed": listed})
        yield from drawn
