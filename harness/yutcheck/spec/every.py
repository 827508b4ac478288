"""Enumerate every legal input, once and in a fixed order."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from yutcheck.spec.expression import Total, Variable
from yutcheck.spec.groups import PREFIX_TESTS
from yutcheck.spec.model import Spec
from yutcheck.spec.plan import ColumnPlan, Plan, plan_of
from yutcheck.spec.read import reads_back
from yutcheck.spec.rows import RowTest, absent_rows, intervals_of
from yutcheck.spec.values import Values, present_rows
from yutcheck.spec.write import write_input

# The version of the order. A sweep saves positions in it, so raise this with any change that moves an input.
ORDER = 1
_NO_MORE = object()


def every_input(spec: Spec) -> Iterator[bytes]:
    """Yield the text of every legal input. The lowest first value comes first, so small inputs mostly do."""
    return (write_input(spec, values) for values in Enumeration(plan_of(spec)).inputs())


class Options:
    """The candidate values for each row of one column, given the earlier columns."""

    def __init__(self, step: ColumnPlan, values: Values) -> None:
        self._step, self._values, variable = step, values, step.variable
        for scope in step.new_scopes:
            values.allocate_rows(scope)
        self.rows = values.rows(variable.scope)
        self.cells: list[Any] = [None] * self.rows
        values.columns[variable] = self.cells
        self._absent = set(absent_rows(variable, values))
        self._lengths = values.columns[variable.length] if variable.length else []
        self._intervals = intervals_of(step.limits.bounds, step.range, values, variable.scope)
        self._passes = RowTest(variable, step.filters, values) if step.filters else None
        self._prefix_tests = [test for total in (*step.properties, *step.totals) if (test := self._prefix_test(total))]
        self.are_independent = not self._prefix_tests and not (self._passes and self._passes.looks_back)

    def numbers(self, row: int) -> range:
        """Return the numbers of a row's candidates. `candidate` turns each into its value."""
        variable = self._step.variable
        if row in self._absent:
            return range(1)
        if variable.kind == "word":
            return range(len(variable.words) or len(variable.letters) ** min(self._lengths[row], 1000))
        if self._step.choices:
            return range(len(self._step.choices))
        return range(self._intervals.lows[row], self._intervals.highs[row] + 1)

    def candidate(self, row: int, number: int) -> Any:
        variable = self._step.variable
        if row in self._absent:
            return None
        if not variable.letters:
            listed = variable.words or self._step.choices
            return listed[number] if listed else number
        base = len(variable.letters)
        return "".join(variable.letters[number // base**place % base] for place in reversed(range(self._lengths[row])))

    def allows(self, row: int, value: Any) -> bool:
        """Store a value in a row, and return whether it is allowed after the earlier rows."""
        self.cells[row] = value
        if value is None:
            return True
        lows, highs = self._intervals
        fits = value == value.strip() if isinstance(value, str) else lows[row] <= value <= highs[row]
        return fits and (not self._passes or self._passes(row, value)) and all(test(row) for test in self._prefix_tests)

    def allowed(self, row: int) -> Iterator[Any]:
        candidates = (self.candidate(row, number) for number in self.numbers(row))
        return (each for each in candidates if self.allows(row, each))

    def passes_final_checks(self) -> bool:
        """Whether the filled column meets the conditions that need all of its rows."""
        return not any(False in self._values.of(each) for each in self._step.final_checks)

    def _prefix_test(self, total: Total) -> Callable[[int], bool] | None:
        """Return a test of a group's rows up to a given one, if there is such a test. It prunes the search."""
        step, values = self._step, self._values
        if total.over is not step.variable.scope or not all(isinstance(each, Variable) for each in total.arguments):
            return None
        columns = [values.of(each, total.over) for each in total.arguments]
        groups = values.broadcast(values.groups(total.over, total.scope), total.scope, total.over)
        if holds := PREFIX_TESTS.get(total.function):
            return lambda row: holds(*present_rows([column[groups[row].start : row + 1] for column in columns]))
        if total.function != "sum" or step.variable.may_be_absent or not step.totals[total].bounds:
            return None
        (lows, highs), huge = self._intervals, sum(map(abs, (*self._intervals.lows, *self._intervals.highs)))
        intervals = intervals_of(step.totals[total].bounds, (-huge, huge), values, total.scope)
        least, most = (values.broadcast(each, total.scope, total.over) for each in intervals)

        def may_reach(row: int) -> bool:
            so_far, rest = sum(self.cells[groups[row].start : row + 1]), slice(row + 1, groups[row].stop)
            return bool(so_far + sum(lows[rest]) <= most[row] and so_far + sum(highs[rest]) >= least[row])

        return may_reach


class Enumeration:
    """A backtracking search for all inputs. `on_work` is told of each batch of candidates, and may raise to stop it."""

    def __init__(self, plan: Plan, on_work: Callable[[int], None] = lambda tries: None) -> None:
        self._plan, self._steps, self._on_work = plan, list(plan.steps.values()), on_work
        self._values = Values()

    def inputs(self) -> Iterator[Values]:
        """Yield each input. The same `Values` object is reused for all of them."""
        for _ in self._from(0, len(self._steps)):
            if completes_input(self._plan, self._values):
                yield self._values

    def counts(self) -> Iterator[int]:
        """Yield numbers that add up to the count of inputs. Independent rows of the last column are multiplied out."""
        plan, last = self._plan, self._steps[-1] if self._steps else None
        if not last or last.final_checks or plan.spec.is_open_ended or plan.last or plan.bare_scopes:
            yield from (1 for _ in self.inputs())
            return
        for _ in self._from(0, len(self._steps) - 1):
            yield math.prod(map(len, self._each_row(Options(last, self._values))))

    def _from(self, place: int, stop: int) -> Iterator[None]:
        if place == stop:
            yield
            return
        options = Options(self._steps[place], self._values)
        for _ in self._independent(options) if options.are_independent else self._row_by_row(options):
            if options.passes_final_checks():
                yield from self._from(place + 1, stop)

    def _each_row(self, options: Options) -> Sequence[list[Any]]:
        rows: list[list[Any]] = []
        while len(rows) < options.rows and all(rows[-1:]):
            rows.append(list(self._allowed(options, len(rows))))
        return rows

    def _independent(self, options: Options) -> Iterator[None]:
        for cells in product(*self._each_row(options)):
            options.cells[:] = cells
            self._on_work(1 + options.rows // 4)
            yield

    def _row_by_row(self, options: Options) -> Iterator[None]:
        waiting: list[Iterator[Any]] = []
        while True:
            if len(waiting) == options.rows:
                yield
            else:
                waiting.append(self._allowed(options, len(waiting)))
            while waiting and next(waiting[-1], _NO_MORE) is _NO_MORE:
                waiting.pop()
            if not waiting:
                return

    def _allowed(self, options: Options, row: int) -> Iterator[Any]:
        numbers = options.numbers(row)
        self._on_work(1 + max(numbers.stop - numbers.start, 0))
        return options.allowed(row)


def completes_input(plan: Plan, values: Values) -> bool:
    """Whether an input with all its columns filled also meets the conditions that belong to no step."""
    for scope in plan.bare_scopes:
        values.allocate_rows(scope)
    return not any(False in values.of(each) for each in plan.last) and reads_back(plan.spec, values)
