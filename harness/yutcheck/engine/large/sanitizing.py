"""Which inputs run under the sanitizers, and which of their reports are failures."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from yutcheck.base.clock import Deadline
from yutcheck.base.verdict import Verdict
from yutcheck.engine.large.sizable import LARGE, Sizable
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.search.history import Drawn, History, Origin
from yutcheck.engine.search.loop import SearchLoop
from yutcheck.engine.search.sanitized_trial import SanitizerPolicy
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.subject import Examinable, Subject

_AGAIN = Origin("sanitizer")
# At least this many inputs are rerun, however long they take.
_LEAST_INPUTS = 8


def build_sanitized(subject: Subject) -> None:
    """Make a subject's sanitized build. This runs in a worker."""
    if isinstance(ready := opened(subject), Examinable):
        ready.sanitizer()


def rerun_sanitized(
    search: SearchLoop[Input, Details], histories: Sequence[History[Input, Details]], seconds: float
) -> None:
    """Rerun inputs that these subjects have passed together under the sanitizers, for as long as there is time."""
    deadline, chosen = Deadline(seconds), enumerate(_chosen(histories[0]))
    inputs = takewhile(lambda each: each[0] < _LEAST_INPUTS or not deadline.has_passed, chosen)
    _run(search, histories, SanitizerPolicy(), ((_AGAIN, input) for _, input in inputs))


def judge_reports(
    search: SearchLoop[Input, Details], history: History[Input, Details], sizable: Sizable[Input]
) -> None:
    """Turn a sanitizer report into a failure if it came only on inputs whose output could not be compared.

    First the same shape runs at sizes that the oracle can answer. There the output may be wrong, or be right and so
    excuse the report. For an input that has no shape, the first essential shapes are used.
    """
    for kind, (report, input, _) in sorted(history.reports.items(), key=lambda entry: entry[1].report.wraps):

        def is_open(kind: object = kind) -> bool:
            return not (history.is_settled or history.reports[kind].excused)

        for series in sizable.size_series(input)[:1] or [
            each for like in sizable.essential(0)[:2] for each in sizable.size_series(like)[:1]
        ]:
            for smaller in map(series.at, takewhile(lambda _: is_open(), series.halvings()[-3::-2][::-1])):
                _run(search, [history], SanitizerPolicy(), [] if smaller is None else [(LARGE, smaller)])
                if history.last and history.last.verdict is Verdict.RAN:
                    break
        if is_open():
            _run(search, [history], SanitizerPolicy(blamed=report), [(_AGAIN, input)])


def _run(
    search: SearchLoop[Input, Details],
    histories: Sequence[History[Input, Details]],
    sanitizers: SanitizerPolicy,
    inputs: Iterable[Drawn[Input]],
) -> None:
    sanitized = replace(search, sanitizers=sanitizers, depth=1)
    for _ in sanitized.run(list(histories), inputs, Conditions(cold=True, stop_all=True), largest_batch=1):
        pass


def _chosen(history: History[Input, Details]) -> Iterator[Input]:
    """Order the passed inputs: the largest compared, the largest of all, then early, large and other ones by turns."""
    passed = {input: outcome for input, outcome in history.outcomes.items() if outcome.verdict.passed}
    by_size = sorted(passed, key=lambda input: -passed[input].extent.bytes)
    compared = [input for input in by_size if passed[input].verdict is Verdict.AC] or by_size
    between = [by_size[int(place * 0.618 % 1 * len(by_size))] for place in range(len(by_size))]
    turns = (each for turn in zip(passed, compared, between, strict=False) for each in turn)
    return iter(dict.fromkeys([*compared[:1], *by_size[:1], *turns, *passed]))
