"""The order of the edits, and the search for a smaller failure once none of them helps."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice, takewhile
from random import Random

from yutcheck.base.candidates import blocks, halves
from yutcheck.base.clock import Deadline
from yutcheck.base.shrink_loop import ShrinkLoop
from yutcheck.spec.draw.drawer import drawer_of
from yutcheck.spec.draw.levels import REACHES, SIZES, Level, at_level
from yutcheck.spec.expression import Variable
from yutcheck.spec.fit.columns import TooLarge, fitted
from yutcheck.spec.fit.proposers import Given
from yutcheck.spec.model import Spec
from yutcheck.spec.plan import plan_of
from yutcheck.spec.read import is_legal, read_input
from yutcheck.spec.shrink.deletions import Axis, axes_of, without
from yutcheck.spec.shrink.simpler import all_at_once, in_blocks, one_cell, with_cells, with_each
from yutcheck.spec.values import Values
from yutcheck.spec.write import write_input

# An input with more tokens is slow to edit and to run.
_LARGE = 2000
# Up to this many tokens, a deletion is also tried along with other changes.
_SMALL = 60
_NEW_INPUTS, _SHAKEN = 300, 500


def _size(text: bytes) -> tuple[int, int, bytes]:
    return len(text.split()), len(text), text


class SpecShrinker(ShrinkLoop[bytes]):
    """The passes for a legal input of a spec. Each candidate is legal too, and smaller than `smallest()`."""

    def __init__(
        self, spec: Spec, smallest: Callable[[], bytes], attempt: Callable[[Iterable[bytes]], bool], deadline: Deadline
    ) -> None:
        super().__init__(lambda texts: attempt(self._smaller(texts)), deadline)
        self._spec, self._smallest, self._axes, self._random = spec, smallest, axes_of(spec), Random(0)
        self._read: tuple[bytes | None, Values] = None, Values()
        counts = {axis.counter for axis in self._axes if axis.ties} | {each.length for each in spec.variables}
        self._plain = [each for each in spec.variables if each not in counts]

    @cached_property
    def _reach(self) -> int:
        """The largest values for a new input: those of this one, for which the reference has proved quick enough."""
        numbers = (cell for each in self._spec.ranges for cell in self._values.columns[each] if cell is not None)
        return min(bisect_left(REACHES, max(map(abs, numbers), default=0)), len(REACHES) - 1)

    @property
    def _values(self) -> Values:
        if self._read[0] is not self._smallest():
            self._read = self._smallest(), read_input(self._spec, self._smallest())
        return self._read[1]

    def try_small_inputs(self) -> None:
        """Look for a small failing input in place of a large one, which is slow to edit and to run."""
        if _size(self._smallest())[0] > _LARGE:
            self.improve(self._new_inputs())

    def try_second_halves(self) -> bool:
        """Whether it still fails without the first half of some array, word or `repeat`."""
        halves = (
            self._deletions(axis, lambda count, most: [(0, count // 2)] * (0 < count // 2 <= most))
            for axis in self._axes
        )
        return self.improve(self._fitted(each for edits in halves for each in islice(edits, 1)))

    def shrink(self) -> None:
        """Try every edit, until none helps."""
        _ = self._reach
        self.run(self._delete, self._simplify, self._escape)

    def _delete(self) -> bool:
        """Delete items, from the ends first, which finds the size at which a failure begins in few runs."""
        edits = [partial(self._deletions, axis, places) for places in (_at_the_ends, blocks) for axis in self._axes]
        return self._repeat(edits)

    def _simplify(self) -> bool:
        spec, alike = self._spec, defaultdict[object, list[Variable]](list)
        for variable in self._plain:
            alike[spec.ranges.get(variable), variable.letters, variable.words].append(variable)
        numbers = [each for each in self._plain if each.kind == "number" and each.role != "pick"]
        together = dict.fromkeys(map(tuple, [numbers, *alike.values(), *([each] for each in self._plain)]))
        if self._repeat(partial(self._on_values, all_at_once, each) for each in together):
            return True
        changed = self._repeat(partial(self._on_values, in_blocks, each) for each in self._plain)
        cells = ((each, row) for each in self._plain for row in range(len(self._values.columns[each])))
        return self._repeat(partial(self._on_values, one_cell, *cell) for cell in cells) or changed

    def _escape(self) -> bool:
        """Leave a dead end with other values, such as two items that overflow where three smaller ones do."""
        tokens = _size(self._smallest())[0]
        shaken = self._fitted(islice(self._shaken(), 4 * _SHAKEN if tokens <= _SMALL else 0))
        return self.improve(islice(shaken, _SHAKEN)) or self.improve(self._new_inputs())

    def _on_values(self, edit: Callable[..., Iterator[Values]], *arguments: object) -> Iterator[Values]:
        return edit(self._spec, self._values, *arguments)

    def _repeat(self, edits: Iterable[Callable[[], Iterator[Values]]]) -> bool:
        return self.repeat(partial(lambda edit: self._fitted(edit()), edit) for edit in edits)

    def _smaller(self, texts: Iterable[bytes]) -> Iterator[bytes]:
        bar, tried = _size(self._smallest()), set[int]()
        for text in texts:
            if hash(text) not in tried and _size(text) < bar:
                tried.add(hash(text))
                yield text

    def _fitted(self, edits: Iterable[Values]) -> Iterator[bytes]:
        room = 2 * len(self._smallest()) + 2
        for edit in takewhile(lambda _: self.has_time, edits):
            with suppress(TooLarge):
                values = fitted(plan_of(self._spec), Given(edit), Random(0), room, guided=False)
                if is_legal(self._spec, values):
                    yield write_input(self._spec, values)

    def _deletions(self, axis: Axis, places: Callable[[int, int], Iterable[tuple[int, int]]]) -> Iterator[Values]:
        values, least = self._values, self._spec.ranges[axis.counter][0]
        counts = [(count, row) for row, count in enumerate(values.columns[axis.counter]) if count is not None]
        for count, row in sorted(counts, reverse=True):
            for start, size in places(count, count - max(least, 0)) if axis.ties or count <= _LARGE else ():
                yield from without(self._spec, values, axis, row, range(start, start + size))

    def _shaken(self) -> Iterator[Values]:
        """A deletion, with a column at one of its ends, or with a value or two changed by chance."""
        random, spec = self._random, self._spec
        singles = [
            each for axis in self._axes for each in self._deletions(axis, lambda n, most: blocks(n, min(most, 1)))
        ]
        for values in singles:
            for variable in (each for each in self._plain if each.kind == "number"):
                for end in spec.ranges[variable]:
                    if abs(end) <= 10 * REACHES[self._reach]:
                        yield with_each(values, [variable], lambda _, end=end: end)  # type: ignore[misc]
        while singles and self._plain:
            values = random.choice(singles)
            for variable in random.choices(self._plain, k=random.randint(1, 3)):
                if column := values.columns[variable]:
                    row = random.randrange(len(column))
                    values = with_cells(values, variable, row, [self._changed(variable, column[row])])
            yield values

    def _changed(self, variable: Variable, cell: int | str | None) -> int | str | None:
        random = self._random
        if isinstance(cell, str):
            at = random.randrange(len(cell) or 1)
            options = variable.words or [cell[:at] + letter + cell[at + 1 :] for letter in variable.letters[:4]]
            return random.choice(options)
        if cell is None:
            return None
        other = random.choice([each for each in self._values.columns[variable] if each is not None] or [cell])
        return random.choice((cell + 1, cell - 1, cell + other, cell - other, other, 2 * cell, random.randint(0, 4)))

    def _new_inputs(self) -> Iterator[bytes]:
        """Draw fresh inputs, the smallest first."""
        drawer, random = drawer_of(self._spec), self._random
        largest = bisect_left(
            SIZES, (min(_size(self._smallest())[0], _LARGE // 10) - drawer.sizes.fewest) // drawer.sizes.row_width
        )
        for number in range(_NEW_INPUTS):
            level = Level(
                number * (largest + 1) // _NEW_INPUTS, random.choice((0, self._reach, random.randint(0, self._reach)))
            )
            yield drawer.text(at_level(random.getrandbits(30), level))


def _at_the_ends(length: int, most: int) -> Iterator[tuple[int, int]]:
    return ((start, size) for size in halves(min(most, length)) for start in (length - size, 0))
