"""The directed suite, as `suite.tsv` stores it. `yutcheck.problems.puzzle.selection` builds that file."""

from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from pathlib import Path

from yutcheck.problems.puzzle.game.rolls import STANDARD, Rolls, digits

SUITE_FILE = Path(__file__).with_name("suite.tsv")

_HEADER = """\
# The directed suite. Do not edit: `python -m yutcheck.problems.puzzle.selection` rebuilds it.
# rules  a digest of the catalogue that this file was built from
# input  the suite, in order
# slip   a slip in search code | inputs that expose it
# fault  name | how many inputs expose it | the smallest of them, then others
#        | the suite inputs that expose it (hexadecimal, bit 0 for the first) | a digest of its table
#        | by how much its answer is off on each of those suite inputs
"""


@dataclass(frozen=True)
class Exposure:
    """The inputs that expose a fault. Faults with the same `table` digest answer every input alike.

    `errors` holds its answer less the right one, for each suite input that `suite_bits` marks.
    """

    count: int
    witnesses: tuple[Rolls, ...]
    suite_bits: int
    table: str
    errors: tuple[int, ...]

    @property
    def smallest(self) -> Rolls | None:
        """The first input in lexicographic order that exposes the fault, unless it is harmless."""
        return self.witnesses[0] if self.witnesses else None


@dataclass(frozen=True)
class Suite:
    """The directed inputs, and the inputs that expose each fault and slip."""

    rules: str
    inputs: tuple[Rolls, ...]
    slips: dict[str, tuple[Rolls, ...]]
    faults: dict[str, Exposure]

    def second_tier(self) -> list[Rolls]:
        """Witnesses outside the suite: one for each slip and fault, rarest first, then a second, and so on."""
        rarest_first = sorted(self.faults.values(), key=lambda exposure: exposure.count)
        lists = [*self.slips.values(), *(exposure.witnesses for exposure in rarest_first)]
        first_tier = set(self.inputs)
        inputs = (rolls for round_ in zip_longest(*lists) for rolls in round_ if rolls)
        return [rolls for rolls in dict.fromkeys(inputs) if rolls not in first_tier]

    def text(self) -> str:
        """The contents of `suite.tsv`."""
        rows: list[tuple[object, ...]] = [("rules", self.rules)]
        rows += [("input", _join((rolls,))) for rolls in self.inputs]
        rows += [("slip", name, _join(witnesses)) for name, witnesses in self.slips.items()]
        for name, known in self.faults.items():
            witnesses, errors = _join(known.witnesses), " ".join(map(str, known.errors)) or "-"
            rows.append(("fault", name, known.count, witnesses, f"{known.suite_bits:x}", known.table, errors))
        return _HEADER + "".join("\t".join(map(str, row)) + "\n" for row in rows)


@cache
def load_suite() -> Suite:
    """The shipped suite."""
    rows = [line.split("\t") for line in SUITE_FILE.read_text(encoding="utf-8").splitlines()]

    def of_kind(kind: str) -> list[list[str]]:
        return [row[1:] for row in rows if row[0] == kind]

    return Suite(
        of_kind("rules")[0][0],
        tuple(_split(rolls)[0] for (rolls,) in of_kind("input")),
        {name: _split(witnesses) for name, witnesses in of_kind("slip")},
        {
            name: Exposure(int(count), _split(witnesses), int(bits, 16), table, _numbers(errors))
            for name, count, witnesses, bits, table, errors in of_kind("fault")
        },
    )


def _join(inputs: tuple[Rolls, ...]) -> str:
    return " ".join(map(digits, inputs)) or "-"


def _numbers(text: str) -> tuple[int, ...]:
    return () if text == "-" else tuple(map(int, text.split()))


def _split(text: str) -> tuple[Rolls, ...]:
    return tuple(tuple(map(int, word)) for word in text.split() if len(word) == STANDARD.length)
