"""The numbers and words that stand in programs' sources. A program often goes wrong just there."""

import re
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING

from yutcheck.problems.stdio.inputs import SpecInput
from yutcheck.spec.draw.levels import REACHES, at_level, growing_seeds, level_of

if TYPE_CHECKING:  # Only a problem with a spec waits for it to load.
    from yutcheck.spec.model import Spec

Literal = int | str
_NUMBER = re.compile(r"(?<![\w.])(\d{1,4}(?:_\d{3})+|\d{1,40})(?:[eE](\d{1,2})|\s*\*\*\s*(\d{1,2}))?(?![\d.])")
_WORD = re.compile(r"""(["'])([^"'\\\n]{2,100})\1""")
# Smaller numbers are drawn often anyway.
_SMALL = 20
_EVERY, _AFTER, _MOST_AT_ONCE = 5, 40, 3


def literals_in(sources: Iterable[str], spec: "Spec") -> tuple[Literal, ...]:
    """Return the literals that a value of the spec can be, or nearly."""
    spans = [span for each, span in spec.ranges.items() if each.role == "name" and not each.places]
    alphabets = [set(each.letters) for each in spec.variables if each.letters]
    found: dict[Literal, None] = {}
    for source in sources:
        for digits, tens, power in _NUMBER.findall(source):
            number = int(digits) ** int(power or 1) * 10 ** int(tens or 0)
            signed = (each for each in (number, -number) if any(low <= each <= high for low, high in spans))
            found |= dict.fromkeys(each for each in signed if abs(each) > _SMALL)
        found |= dict.fromkeys(
            word for _, word in _WORD.findall(source) if any(set(word) <= each for each in alphabets)
        )
    return tuple(found)


def spec_inputs(name: str, seed: int, literals: Sequence[Literal]) -> Iterator[SpecInput]:
    """Yield the inputs of a search. After the smallest, some use a few of the literals."""
    random = Random(f"literals {seed}")
    for number, each in enumerate(growing_seeds(seed)):
        yield SpecInput(name, each)
        if literals and number >= _AFTER and number % (_EVERY - 1) == 0:
            some = tuple(random.sample(literals, random.randint(1, min(_MOST_AT_ONCE, len(literals)))))
            # The level says how large the values are, so that a slow reference can still lower it.
            most = max((abs(one) for one in some if isinstance(one, int)), default=0)
            reach = max(level_of(each).reach, min(sum(most > one for one in REACHES), len(REACHES) - 1))
            yield SpecInput(name, at_level(each + 1, level_of(each)._replace(reach=reach)), some)
