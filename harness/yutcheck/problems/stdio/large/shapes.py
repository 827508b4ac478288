"""The shapes of a spec, as the engine's search of large inputs takes them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from yutcheck.engine.large.sizable import Sizable, SizeSeries
from yutcheck.problems.stdio.inputs import Input, ShapedInput, TextInput, shaped_of
from yutcheck.problems.stdio.parts.spec import SpecPart
from yutcheck.spec.expression import Variable
from yutcheck.spec.large import catalogue
from yutcheck.spec.large.counts import Sizing, counts_of
from yutcheck.spec.large.draw import sizing_of, truncate
from yutcheck.spec.large.shape import graphs_of, shape_with
from yutcheck.spec.model import Spec
from yutcheck.spec.read import read_input
from yutcheck.spec.write import write_input

# Returns the input with some variables lowered to the given values.
Lowered = Callable[[Mapping[Variable, int]], Input | None]

_WIDEST = 3


class SpecShapes(Sizable[Input]):
    """A spec's large inputs and their size series. An input with no shape is made smaller by cutting off its end."""

    def __init__(self, part: SpecPart) -> None:
        self.part, self._spec = part, part.narrowed
        self._weights: dict[Input, int] = {}

    def essential(self, seed: int) -> Sequence[Input]:
        return [ShapedInput(self.part.name, each) for each in catalogue.essential_shapes(self._spec, seed)]

    def shapes(self, seed: int) -> Sequence[Input]:
        return [ShapedInput(self.part.name, each) for each in catalogue.all_shapes(self._spec, seed)]

    def varied(self, input: Input, random: Random) -> Input:
        assert isinstance(input, ShapedInput)
        return replace(input, shape=catalogue.varied(self._spec, input.shape, random))

    def weight(self, input: Input) -> int:
        assert isinstance(input, ShapedInput)
        if input not in self._weights:
            self._weights[input] = max(counts_of(self._spec).weight(sizing_of(self._spec, input.shape)), 1)
        return self._weights[input]

    def label(self, input: Input) -> str:
        assert isinstance(input, ShapedInput)
        return str(input.shape)

    def size_series(self, input: Input, text: bytes | None = None) -> Sequence[SizeSeries[Input]]:
        """Return a size series for all counts together, and one for each of the numbers with the widest ranges."""
        if not (found := self._lowerable(input, text)):
            return ()
        spec, sizing, lowered = found
        counts = counts_of(spec)
        size_series = [_count_series(spec, sizing, counts.growing(sizing), lowered)] if sizing else []
        numbers = [
            each for each in spec.ranges if each not in sizing and each not in graphs_of(spec) and not each.places
        ]
        for each in sorted(numbers, key=lambda each: -spec.ranges[each][1])[:_WIDEST]:
            low, high = spec.ranges[each]
            size_series.append(SizeSeries(each.name, max(low, 0), high, partial(_with_one, lowered, each)))
        return [each for each in size_series if each.least < each.most]

    def each_count(self, input: Input, text: bytes) -> Iterator[SizeSeries[Input]]:
        """Yield a size series for each count, in which only that count falls. The outer counts come first."""
        if found := self._lowerable(input, text):
            spec, sizing, lowered = found
            yield from (_count_series(spec, sizing, [each], lowered) for each in sizing)

    def _lowerable(self, input: Input, text: bytes | None) -> tuple[Spec, Sizing, Lowered] | None:
        if shaped := shaped_of(input):
            spec, shape = self._spec, shaped.shape

            def reshaped(numbers: Mapping[Variable, int]) -> Input:
                smaller = shape_with(spec, {**shape.of(spec), **numbers}, shape.seed)
                return ShapedInput(self.part.name, smaller, exact=True)

            return spec, sizing_of(spec, shape), reshaped
        if text is None:
            return None
        spec = self.part.that_allows(text)
        values = read_input(spec, text)

        def cut(numbers: Mapping[Variable, int]) -> Input | None:
            found = truncate(spec, values, numbers)
            return TextInput(write_input(spec, found), "an edit", candidate=True, from_spec=True) if found else None

        highest = {each: max(filter(None, values.columns[each]), default=0) for each in counts_of(spec).variables}
        return spec, highest, cut


def _with_one(lowered: Lowered, variable: Variable, size: int) -> Input | None:
    return lowered({variable: size})


def _count_series(spec: Spec, sizing: Sizing, growing: Sequence[Variable], lowered: Lowered) -> SizeSeries[Input]:
    lead = growing[0]
    along = tuple(each.name for each in growing[1:] if each.role == "name" or lead.role != "name")
    scaled = partial(counts_of(spec).scaled, tuple(sizing.items()), tuple(growing))
    least = scaled(spec.ranges[lead][0])[lead]
    return SizeSeries(lead.name, least, sizing[lead], lambda size: lowered(scaled(size)), along)
