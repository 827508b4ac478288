"""Count the inputs of a spec, and suggest `--where` conditions if there are too many to run."""

import math
import shlex
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.progress import SILENT, Progress
from yutcheck.spec import limits
from yutcheck.spec.draw.drawer import drawer_of, require_inputs
from yutcheck.spec.every import Enumeration, Options, completes_input
from yutcheck.spec.expression import Variable
from yutcheck.spec.model import Spec
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.plan import Plan, plan_of
from yutcheck.spec.rows import simplest
from yutcheck.spec.values import Values

# The most candidates that counting may try. This many take a few minutes.
_MOST_WORK = 60_000_000
# An estimate is rough, so inputs are counted unless it is this many times too high.
_ESTIMATE_MARGIN = 2
_WORK_AN_INPUT = 10
_PROBES, _PROBED_ROWS = 300, 2000
# A probe tests every candidate of a row if there are at most this many, and otherwise a random one.
_FEW = 32
_MAX_ESTIMATE = 10**30
_MOST_SUGGESTED_INPUTS = 100_000
# The narrowings to try for a suggested `--where`, best first: how many values a count may have, and any other number.
_SUGGESTIONS = (
    *((8, 100), (5, 30), (4, 10), (8, 4), (6, 4), (5, 4), (4, 4), (4, 3)),
    *((3, 4), (3, 3), (4, 2), (3, 2), (2, 3), (2, 2), (1, 2), (1, 1)),
)


class _TooMuchWork(Exception):
    pass


class Estimate(NamedTuple):
    """The estimated number of legal `inputs`, and of candidates tried to list them (`work`)."""

    inputs: int
    work: int


_TOO_LARGE = Estimate(0, _MAX_ESTIMATE + 1)


def count_inputs(spec: Spec, progress: Progress = SILENT) -> int:
    """Return the exact number of legal inputs. Raise `UsageError` if there are too many."""
    require_inputs(spec)
    estimate = estimated(spec)
    if estimate.inputs > _ESTIMATE_MARGIN * limits.SWEPT_INPUTS or estimate.work > _ESTIMATE_MARGIN * _MOST_WORK:
        raise _too_many_error(spec, estimate)
    count = work = 0
    with progress.task("counting the inputs", max(estimate.inputs, 1)) as advance:

        def on_work(tries: int) -> None:
            nonlocal work
            if (work := work + tries) > _MOST_WORK:
                raise _too_many_error(spec, estimate)

        for number, more in enumerate(Enumeration(plan_of(spec), on_work).counts()):
            if (count := count + more) > limits.SWEPT_INPUTS:
                raise _too_many_error(spec, estimate._replace(inputs=max(count, estimate.inputs)))
            if number % 1000 == 999:
                advance(1000 * count / (number + 1))
    return count


def has_at_most(spec: Spec, most: int) -> bool:
    """Whether it takes only a moment to see that a spec has no more than so many inputs."""
    count = work = 0

    def on_work(tries: int) -> None:
        nonlocal work
        if (work := work + tries) > _WORK_AN_INPUT * most:
            raise _TooMuchWork

    with suppress(_TooMuchWork):
        is_small = drawer_of(spec).sizes.fewest <= _PROBED_ROWS
        return is_small and all(
            (count := count + more) <= most for more in Enumeration(plan_of(spec), on_work).counts()
        )
    return False


def smallest_part(spec: Spec, most: int) -> Spec | None:
    """Return the spec narrowed to its lowest counts and values, if that leaves no more than so many inputs."""
    for sizes, width in _SUGGESTIONS[_SUGGESTIONS.index((4, 4)) : -2]:
        with suppress(UsageError):
            narrowed = parse_spec(spec.text, spec.name, (*spec.where, *_narrowing(spec, sizes, width)))
            if has_at_most(narrowed, most):
                return narrowed
    return None


def estimated(spec: Spec) -> Estimate:
    """Estimate the number of inputs by Knuth's method: multiply the branching factors along random paths."""
    plan, random, inputs, work = plan_of(spec), Random(0), 0, 0
    for _ in range(_PROBES):
        probe = _probe(plan, random)
        if max(probe) > _MAX_ESTIMATE:
            return probe
        inputs, work = inputs + probe.inputs, work + probe.work
    return Estimate(inputs // _PROBES, work // _PROBES)


def _probe(plan: Plan, random: Random) -> Estimate:
    values, paths, work = Values(), 1, 0
    for step in plan.steps.values():
        for scope in step.new_scopes:
            values.allocate_rows(scope)
            if values.rows(scope) > _PROBED_ROWS:
                return _TOO_LARGE
        if step.variable.length and sum(filter(None, values.columns[step.variable.length])) > _PROBED_ROWS:
            return _TOO_LARGE
        options = Options(step, values)
        for row in range(options.rows):
            numbers = options.numbers(row)
            width = max(numbers.stop - numbers.start, 0)
            work += width * paths
            if width <= _FEW:
                allowed = list(options.allowed(row))
                paths *= len(allowed)
                options.cells[row] = random.choice(allowed) if allowed else None
            else:
                value = options.candidate(row, random.randrange(numbers.start, numbers.stop))
                paths = paths * width if options.allows(row, value) else 0
            if not 0 < paths <= _MAX_ESTIMATE:
                return Estimate(paths, work)
        if not options.passes_final_checks():
            return Estimate(0, work)
    return Estimate(paths if completes_input(plan, values) else 0, work)


def _too_many_error(spec: Spec, estimate: Estimate) -> UsageError:
    what = f"the inputs of {spec.name} are too many, too large or too rare to list"
    if estimate.inputs > limits.SWEPT_INPUTS:
        many = "more than 10^30" if estimate.inputs > _MAX_ESTIMATE else f"about {_rounded(estimate.inputs)}"
        what = f"{spec.name} has {many} inputs, and a sweep takes up to {limits.SWEPT_INPUTS:,}"
    for sizes, width in _SUGGESTIONS:
        where = _narrowing(spec, sizes, width)
        inputs, work = estimated(parse_spec(spec.text, spec.name, (*spec.where, *where)))
        if where and 0 < inputs <= _MOST_SUGGESTED_INPUTS and work <= _MOST_WORK // 10:
            words = shlex.join(word for each in where for word in ("--where", each))
            return UsageError(f"{what}. These leave about {_rounded(inputs)}: {words}")
    return UsageError(f"{what}. Narrow it with --where, so that the counts and the values are all small")


def _rounded(number: int) -> str:
    digits = len(str(number))
    return f"{round(number, min(2 - digits, 0)):,}" if digits <= 12 else f"10^{round(math.log10(number))}"


def _narrowing(spec: Spec, sizes: int, width: int) -> list[str]:
    """Return conditions that make the inputs few. Counts go first, so the u of `u <= n` needs no condition."""
    counts = drawer_of(spec).sizes.counts
    where: list[str] = []
    for variable in sorted(plan_of(spec).steps, key=lambda each: each not in counts):
        now = parse_spec(spec.text, spec.name, (*spec.where, *where))
        (own,) = (each for each in now.variables if (each.name, each.place) == (variable.name, variable.place))
        is_a_size = variable in counts or variable in drawer_of(spec).sizes.upper_limits
        where += _narrowed(own, now, sizes if is_a_size else width, sizes)
    return where


def _narrowed(variable: Variable, spec: Spec, width: int, sizes: int) -> Iterator[str]:
    name, letters = variable.name, variable.letters.translate(dict.fromkeys(map(ord, '"-')))
    is_counted = variable.letters and plan_of(spec).steps[variable].totals
    if len(letters) > max(min(width, 3), 2) and not is_counted:
        yield f'letters({name}, "{letters[: max(min(width, 3), 2)]}")'
    if variable.kind == "word" or variable.role == "pick":
        return
    step = plan_of(spec).steps[variable]
    if variable.places:
        name = f"{name} * {10**variable.places}"
    (low, high), is_bounded = step.range, any(not bound.is_low for bound in step.limits.bounds)
    width = max(width, sizes) if is_bounded or step.has("distinct", "increasing") else width
    start = max(low, min(simplest(low, high) - width // 2, high - width + 1))
    follows_a_size = is_bounded and high - low <= max(width, sizes)
    if high - low >= width and not step.choices and not follows_a_size:
        yield f"{start} <= {name} <= {start + width - 1}" if start > low else f"{name} <= {start + width - 1}"
