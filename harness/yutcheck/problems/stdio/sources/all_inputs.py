"""The inputs of a user's problem: the stored ones, and then those of its generators."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING

from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import Inputs
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.problems.stdio.inputs import Input, SpecInput, TextInput, generator_of
from yutcheck.problems.stdio.sources.literals import Literal, spec_inputs
from yutcheck.problems.stdio.sources.schedule import GeneratorSchedule, printed
from yutcheck.problems.stdio.sources.strategy import Strategy

if TYPE_CHECKING:
    from yutcheck.spec.model import Spec

_HYPOTHESIS = Origin("hypothesis", generated=True)
_SPEC = Origin("spec", generated=True, if_repeating="If the spec has so few inputs, `yutcheck sweep` runs them all.")
# So many inputs run within the default time, in most languages.
_FEW = 2000
# Of a larger spec, up to so many of the smallest inputs run, once as many drawn ones have found nothing.
_FEW_SMALL = 400
_LISTED_FOR_ONE_DRAWN = 4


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

    def fixed(self, most: int | None) -> Sequence[Drawn[Input]]:
        return self.stored

    def generated(self, pool: Pool, seed: int, fixed: Sequence[Drawn[Input]]) -> Iterator[Drawn[Input]]:
        streams = {name: printed(name, seed) for name in self.seeded}
        for name, strategy in self.strategies.items():
            streams[name] = ((_HYPOTHESIS, text) for text in strategy.inputs(seed))
        if self.spec:
            streams[self.spec] = ((_SPEC, each) for each in spec_inputs(self.spec, seed, self.literals))
        if self.spec and self.listable:
            streams[self.spec] = _with_every_input(self.listable, streams[self.spec])
        return self._schedule.take(streams)

    def charge(self, input: Input, seconds: float) -> None:
        if generator := input.spec if isinstance(input, SpecInput) else generator_of(input):
            self._schedule.charge(generator, seconds)


def _with_every_input(spec: "Spec", drawn: Iterator[Drawn[Input]]) -> Iterator[Drawn[Input]]:
    """Yield the drawn inputs, and among them all of a spec's inputs if they are few, or else all the smallest ones.

    Some drawn ones come between, so that a search that ends early has not seen only the lowest values.
    """
    from yutcheck.spec.counting import has_at_most, smallest_part
    from yutcheck.spec.every import every_input

    is_whole = has_at_most(spec, _FEW)
    yield from islice(drawn, 0 if is_whole else _FEW_SMALL)
    listed = spec if is_whole else smallest_part(spec, _FEW_SMALL)
    texts, where = (list(every_input(listed)), listed.narrowing) if listed else ([], "")
    origin = _SPEC._replace(total=len(texts), scope=where and f" with {where}", is_whole=is_whole)
    for index, text in enumerate(texts):
        yield (
            origin,
            TextInput(
                text, f"{spec.name} at index {index}" if is_whole else f"{spec.name}{origin.scope}", from_spec=True
            ),
        )
        yield from islice(drawn, (index + 1) % _LISTED_FOR_ONE_DRAWN == 0)
    yield from drawn
