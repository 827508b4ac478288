"""One legal input for a seed: by chance if that serves, and otherwise with z3."""

from collections import Counter
from contextlib import suppress
from functools import cached_property, lru_cache
from random import Random

from yutcheck.base.errors import UsageError
from yutcheck.spec import limits
from yutcheck.spec.draw.chance import Chance
from yutcheck.spec.draw.sizes import Sizes
from yutcheck.spec.draw.steps import REACHES, SIZES, level_of
from yutcheck.spec.expression import ROOT
from yutcheck.spec.fit.columns import TooLarge, fitted
from yutcheck.spec.model import Condition, Spec
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.plan import plan_of
from yutcheck.spec.read import reads_back
from yutcheck.spec.values import Values
from yutcheck.spec.write import write_input

# Attempts by chance at one input. The first few are at its full size, and keep to it.
_ATTEMPTS, _AT_FULL_SIZE = 40, 6
# Once failed attempts have made this many values, the next ones are smaller.
_PATIENCE = 2_000_000
# The budgets at which the first legal input is looked for.
_FIRST_BUDGETS = (0, 2, 6, 20, 100, 1000)


class Drawer:
    """It draws the inputs of one spec."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self._plan = spec, plan_of(spec)
        self._broken = Counter[Condition]()

    @cached_property
    def sizes(self) -> Sizes:
        return Sizes(self._plan)

    def values(self, seed: int) -> Values:
        """The same for the same seed, whatever was drawn before."""
        level, random = level_of(seed), Random(f"input {seed}")
        budget = SIZES[level.size] * self.sizes.row_width
        return self._search(random, budget, level.reach) or self._like_first(random, budget, level.reach)

    def text(self, seed: int) -> bytes:
        return write_input(self.spec, self.values(seed))

    @cached_property
    def first(self) -> Values:
        """A small legal input. If none can be found, the error says why."""
        spec = self.spec
        if any(low > high for low, high in spec.ranges.values()):
            _require_no_conflict(spec, of_each_name=not spec.where or _has_no_value(spec))
        if self.sizes.fewest > limits.VALUES:
            raise UsageError(f"{spec.name}: even its smallest input is above the limit of {limits.VALUES:,} values")
        for number, budget in enumerate(_FIRST_BUDGETS):
            if values := self._search(Random(number), budget, number):
                return values
            if not number:
                _require_no_conflict(spec)
        if not self._broken:
            raise UsageError(f"{spec.name}: no input was found within the limit of {limits.VALUES:,} values")
        ((condition, _),) = self._broken.most_common(1)
        raise UsageError(
            f"neither chance nor z3 found an input that meets {condition.quoted}, and none may exist. Loosen that "
            "line, or leave it to a --validator or a --generator"
        )

    def _search(self, random: Random, budget: int, reach: int) -> Values | None:
        values, made, fewest = None, 0, self.sizes.fewest
        for attempt in range(_ATTEMPTS):
            is_early = attempt < _AT_FULL_SIZE and made < _PATIENCE
            if not is_early:
                budget = min(budget, values.cell_count() if values else budget) // 3 if budget > 100 else budget + 1
                reach = random.randrange(len(REACHES)) if attempt > _ATTEMPTS // 2 else reach
            with suppress(TooLarge):
                chance = Chance(self.sizes, random, budget, reach)
                room = min(4 * (fewest + budget), limits.VALUES) if is_early else limits.VALUES
                values = fitted(self._plan, chance, random, room, guided=budget > 20 or random.random() < 0.85)
                if self._is_legal(values):
                    return values
                made += values.cell_count()
            if made > 2 * limits.VALUES or attempt * fewest > _PATIENCE:
                break
        return self._solved(values, random, budget, reach)

    def _solved(self, values: Values | None, random: Random, budget: int, reach: int) -> Values | None:
        """z3 first mends the last attempt. If its counts allow no input, z3 chooses those too."""
        from yutcheck.spec.solve.mend import mended, outer_values

        if values and (found := mended(self.spec, values, random)) and self._is_legal(found):
            return found
        if not (pinned := outer_values(self.spec, values, self.sizes.deciding, random)):
            return None
        with suppress(TooLarge):
            values = fitted(self._plan, Chance(self.sizes, random, budget, reach, pinned=pinned), random)
            if self._is_legal(values):
                return values
            if (found := mended(self.spec, values, random)) and self._is_legal(found):
                return found
        return None

    def _like_first(self, random: Random, budget: int, reach: int) -> Values:
        """Where z3 gives up on a seed, the values that were hard to find are those of the first input."""
        hard = {each for step in self._plan.steps.values() for fact in step.filters for each in fact.variables}
        pinned = {each: self.first.columns[each][0] for each in hard if each.scope is ROOT and each.kind == "number"}
        with suppress(TooLarge):
            values = fitted(self._plan, Chance(self.sizes, random, budget, reach, pinned=pinned), random)
            if self._is_legal(values):
                return values
        return self.first

    def _is_legal(self, values: Values) -> bool:
        if broken := values.broken(self.spec.conditions):
            self._broken[broken[0]] += 1
        return not broken and reads_back(self.spec, values)


@lru_cache(32)
def drawer_of(spec: Spec) -> Drawer:
    """One for each spec, since it learns how large the inputs get."""
    return Drawer(spec)


def require_inputs(spec: Spec) -> None:
    """Refuse a spec for which no input can be found."""
    _ = drawer_of(spec).first


def _require_no_conflict(spec: Spec, *, of_each_name: bool = False) -> None:
    from yutcheck.spec.solve.conflict import require_no_conflict

    require_no_conflict(spec, of_each_name=of_each_name)


def _has_no_value(spec: Spec) -> bool:
    """Whether a name has none even without the `where` lines, which may rightly leave an array empty."""
    return any(low > high for low, high in parse_spec(spec.text, spec.name).ranges.values())
