"""Draw a legal input from a seed: by random attempts, or with z3 if those fail."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from random import Random

from yutcheck.base.errors import UsageError
from yutcheck.spec import limits
from yutcheck.spec.draw.levels import REACHES, SIZES, level_of
from yutcheck.spec.draw.proposer import RandomProposer
from yutcheck.spec.draw.sizes import Sizes
from yutcheck.spec.expression import ROOT, Variable
from yutcheck.spec.fit.columns import TooLarge, fitted
from yutcheck.spec.model import Condition, Spec
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.plan import plan_of
from yutcheck.spec.read import reads_back
from yutcheck.spec.values import Values
from yutcheck.spec.write import write_input

# Random attempts at one input. The first few are at its full size, and may not exceed it by much.
_ATTEMPTS, _AT_FULL_SIZE = 40, 6
# Once failed attempts have made this many values, the next ones are smaller.
_VALUES_AT_FULL_SIZE = 2_000_000
# The budgets at which the first legal input is looked for.
_FIRST_BUDGETS = (0, 2, 6, 20, 100, 1000)


class Drawer:
    """Draws the inputs of one spec."""

    def __init__(self, spec: Spec) -> None:
        self.spec, self._plan = spec, plan_of(spec)
        self._broken = Counter[Condition]()

    @cached_property
    def sizes(self) -> Sizes:
        return Sizes(self._plan)

    def values(self, seed: int, literals: Sequence[int | str] = ()) -> Values:
        """Return the input of a seed, which may use some literals. It does not depend on what was drawn before."""
        level, random = level_of(seed), Random(f"input {seed}")
        budget = SIZES[level.size] * self.sizes.row_width
        return self._search(random, budget, level.reach, literals) or self._based_on_first(random, budget, level.reach)

    def text(self, seed: int) -> bytes:
        return write_input(self.spec, self.values(seed))

    @cached_property
    def first(self) -> Values:
        """A small legal input. Raises a `UsageError` that says why, if none can be found."""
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

    def _search(self, random: Random, budget: int, reach: int, literals: Sequence[int | str] = ()) -> Values | None:
        values, made, fewest = None, 0, self.sizes.fewest
        for attempt in range(_ATTEMPTS):
            is_early = attempt < _AT_FULL_SIZE and made < _VALUES_AT_FULL_SIZE
            if not is_early:
                budget = min(budget, values.cell_count() if values else budget) // 3 if budget > 100 else budget + 1
                reach = random.randrange(len(REACHES)) if attempt > _ATTEMPTS // 2 else reach
            with suppress(TooLarge):
                proposer = RandomProposer(self.sizes, random, budget, reach, literals=literals if is_early else ())
                room = min(4 * (fewest + budget), limits.VALUES) if is_early else limits.VALUES
                values = fitted(self._plan, proposer, random, room, guided=budget > 20 or random.random() < 0.85)
                if self._is_legal(values):
                    return values
                made += values.cell_count()
            if made > 2 * limits.VALUES or attempt * fewest > _VALUES_AT_FULL_SIZE:
                break
        return self._solved(values, random, budget, reach)

    def _solved(self, values: Values | None, random: Random, budget: int, reach: int) -> Values | None:
        """Have z3 repair the last attempt. If its counts allow no input, have z3 choose those too."""
        from yutcheck.spec.solve.repair import outer_values, repaired

        if values and (found := repaired(self.spec, values, random)) and self._is_legal(found):
            return found
        if not (pinned := outer_values(self.spec, values, self.sizes.counts, random)):
            return None
        values = self._with_pinned(pinned, random, budget, reach)
        if not values or self._is_legal(values):
            return values
        return found if (found := repaired(self.spec, values, random)) and self._is_legal(found) else None

    def _based_on_first(self, random: Random, budget: int, reach: int) -> Values:
        """Draw an input with the hard-to-find values of `first`. This is the fallback when z3 gives up."""
        hard = {each for step in self._plan.steps.values() for fact in step.filters for each in fact.variables}
        pinned = {each: self.first.columns[each][0] for each in hard if each.scope is ROOT and each.kind == "number"}
        values = self._with_pinned(pinned, random, budget, reach)
        return values if values and self._is_legal(values) else self.first

    def _with_pinned(self, pinned: dict[Variable, int], random: Random, budget: int, reach: int) -> Values | None:
        with suppress(TooLarge):
            return fitted(self._plan, RandomProposer(self.sizes, random, budget, reach, pinned=pinned), random)
        return None

    def _is_legal(self, values: Values) -> bool:
        if broken := values.first_violation(self.spec.conditions):
            self._broken[broken[0]] += 1
        return not broken and reads_back(self.spec, values)


@lru_cache(32)
def drawer_of(spec: Spec) -> Drawer:
    """Return the spec's shared `Drawer`, which caches size estimates."""
    return Drawer(spec)


def require_inputs(spec: Spec) -> None:
    """Raise `UsageError` if no legal input can be found."""
    _ = drawer_of(spec).first


def _require_no_conflict(spec: Spec, *, of_each_name: bool = False) -> None:
    from yutcheck.spec.solve.conflict import require_no_conflict

    require_no_conflict(spec, of_each_name=of_each_name)


def _has_no_value(spec: Spec) -> bool:
    """Whether some name has no legal value even without `--where`, which may rightly leave an array empty."""
    return any(low > high for low, high in parse_spec(spec.text, spec.name).ranges.values())
