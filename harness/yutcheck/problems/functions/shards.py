"""In a worker: drawing calls from a function's annotations with Hypothesis, and edits that it seldom draws."""

import random
from itertools import islice

from yutcheck.base.errors import UsageError
from yutcheck.base.text import shorten
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import LENGTHENED, Call
from yutcheck.problems.functions.edits import (
    length_of,
    lengthened,
    near_a_round_number,
    with_a_whole_number,
    with_equal_values,
)
from yutcheck.problems.functions.parse import arguments_in
from yutcheck.problems.functions.source import Arguments

SHARD = 150
# The first shard is cut short, so that an easy difference is found at once.
FIRST_SHARD = 30
_EDITS = {
    "a round number": near_a_round_number,
    "equal values": with_equal_values,
    "a whole number": with_a_whole_number,
}
_OTHER_FORMS = 20
# Twice Python's recursion limit. Each shard has so many such calls, of so many that are tried.
_LONG, _LONG_CALLS, _LONG_TRIES = 2000, 2, 5


def shard_of(call_sources: CallSources, shard: str, most: int) -> list[Call]:
    """Draw up to `most` calls, and add edits of them. This runs in a worker."""
    from hypothesis.errors import Unsatisfiable

    from yutcheck.engine.drawing import draw_shard
    from yutcheck.problems.functions.domain import domain_of

    domain = domain_of(call_sources)
    try:
        strategy = domain.strategy
        with domain.drawing():
            sources = draw_shard(strategy, shard, SHARD, lambda drawn: len(drawn) >= most)
            rng, to_edit = random.Random(shard), () if domain.why_only_drawn else sources
            drawn = [
                (Call(source, "Hypothesis", shard, concerns=domain.concerns), arguments_in(source))
                for source in sources
            ]
            edited = [
                Call(arguments.source, name)
                for name, edit in _EDITS.items()
                for source in to_edit
                if (arguments := edit(arguments_in(source), rng)) and domain.is_legal(arguments)
            ]
            edited += [
                Call(form.source, "another form")
                for _, each in drawn[-_OTHER_FORMS:]
                for form in domain.signatures.other_forms(each)
            ]
            long = (
                lengthened(each, _LONG, is_rising=rng.random() < 0.5)
                for _, each in sorted(drawn, key=lambda each: _by_lengths(each[1]))[:_LONG_TRIES]
                if to_edit and any(map(length_of, each.trees))
            )
            edited += [Call(each.source, LENGTHENED) for each in islice(filter(domain.is_legal, long), _LONG_CALLS)]
    except Unsatisfiable:
        return []
    except UsageError:
        raise
    except Exception as error:
        raise UsageError(
            f"drawing the arguments of {call_sources.subject.name} raised {shorten(repr(error))}"
        ) from None
    return [*(call for call, _ in drawn), *edited]


def _by_lengths(arguments: Arguments) -> tuple[int, int]:
    """Sort first the calls with the most lists and texts that are not empty, and then the short ones."""
    return -sum(length_of(each) > 1 for each in arguments.trees) - sum(map(bool, map(length_of, arguments.trees))), len(
        arguments.source
    )
