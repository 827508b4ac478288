"""Building the suite from the catalogue of faults."""

import hashlib
import zlib
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from yutcheck.base.progress import Progress
from yutcheck.engine.mutants.cover import Matrix, choose
from yutcheck.engine.pools.pool import InOrder, Pool
from yutcheck.problems.puzzle.game.faults import REAL, catalogue
from yutcheck.problems.puzzle.game.predictions import predict_all
from yutcheck.problems.puzzle.game.rolls import STANDARD, Rolls, rolls_at
from yutcheck.problems.puzzle.game.table import Numbers, compute_table, spread, table_digest, true_score, true_table
from yutcheck.problems.puzzle.inputs.suite import Exposure, Suite
from yutcheck.problems.puzzle.selection.slip_witnesses import SLIPS

WITNESSES = 4
# A rare fault offers many candidates, since few inputs serve it. Common faults are covered in passing.
_RARE, _RARE_CANDIDATES = 20_000, 400
# A simulated slip takes up to 50 ms an input, and has no table to find its witnesses in.
_SLIP_TRIES = 8000
# Code with the same slip tries moves in other orders, so one witness may not carry over.
_SLIP_INPUTS = 2


class TableSummary(NamedTuple):
    """A summary of a fault's table. `wrong` is a compressed bit set of the inputs that expose it."""

    exposed_by: int
    witnesses: list[int]
    candidates: list[int]
    wrong: bytes
    digest: str


def rules_digest(names: Sequence[str]) -> str:
    """A digest of these faults, which changes whenever one is added, removed, renamed or altered."""
    digest = hashlib.sha256()
    for name in names:
        digest.update(repr((name, catalogue()[name].rules)).encode())
    return digest.hexdigest()[:16]


def build_suite(pool: Pool, names: Sequence[str], slips: Sequence[str], progress: Progress) -> Suite:
    """Build the suite for these faults and slips. Nothing in it is random."""
    summaries: dict[str, TableSummary] = {}
    with progress.task("tables", len(names), unit="faults") as advance:
        for name, summary in zip(names, InOrder(pool, _summarise, zip(names), depth=16), strict=True):
            summaries[name] = summary
            advance(1)

    harmful = sorted((name for name in names if summaries[name].exposed_by), key=lambda name: name not in REAL)
    candidates = np.unique([index for name in harmful for index in summaries[name].candidates])
    exposes = _exposure([summaries[name] for name in harmful], candidates)
    chosen = choose(exposes, first=sum(name in REAL for name in harmful))
    inputs = [rolls_at(int(candidates[column])) for column in chosen]
    # The extremes catch scores that overflow a byte, and a best score that is initialised too high.
    inputs += [rolls_at(int(index)) for index in (true_table().argmax(), true_table().argmin())]

    rarest_first = sorted(summaries.values(), key=lambda summary: summary.exposed_by)
    others = (rolls_at(index) for summary in rarest_first for index in summary.witnesses)
    tries = list(dict.fromkeys([*inputs, *others]))[:_SLIP_TRIES]
    found: dict[str, tuple[Rolls, ...]] = {}
    with progress.task("slips", len(slips), unit="slips") as advance:
        tasks = InOrder(pool, _slip_witnesses, ((slip, tries) for slip in slips), depth=16)
        for slip, witnesses in zip(slips, tasks, strict=True):
            found[slip] = witnesses
            inputs += [rolls for rolls in witnesses[:_SLIP_INPUTS] if rolls not in inputs]
            advance(1)

    faults: dict[str, Exposure] = {}
    by_suite = InOrder(pool, _errors, ((name, inputs) for name in names), depth=16)
    for (name, summary), errors in zip(summaries.items(), by_suite, strict=True):
        bits = sum(1 << place for place, error in enumerate(errors) if error)
        witnesses = tuple(map(rolls_at, summary.witnesses))
        faults[name] = Exposure(summary.exposed_by, witnesses, bits, summary.digest, tuple(filter(None, errors)))
    return Suite(rules_digest(names), tuple(inputs), found, faults)


def _summarise(name: str) -> TableSummary:
    table = compute_table(catalogue()[name].rules)
    differs = table != true_table()
    wrong = np.flatnonzero(differs)
    candidates = spread(wrong, _RARE_CANDIDATES if len(wrong) < _RARE else 2 * WITNESSES)
    packed = zlib.compress(np.packbits(differs).data, 1)
    return TableSummary(len(wrong), spread(wrong, WITNESSES), candidates, packed, table_digest(table)[:10])


def _errors(name: str, inputs: Sequence[Rolls]) -> list[int]:
    (answers,) = predict_all([catalogue()[name].rules], inputs).tolist()
    return [answer - true_score(rolls) for rolls, answer in zip(inputs, answers, strict=True)]


def _exposure(summaries: Sequence[TableSummary], indices: Numbers) -> Matrix:
    packed = (np.frombuffer(zlib.decompress(summary.wrong), np.uint8) for summary in summaries)
    return np.array([np.unpackbits(bits, count=STANDARD.inputs)[indices] for bits in packed], bool)


def _slip_witnesses(slip: str, tries: Sequence[Rolls]) -> tuple[Rolls, ...]:
    exposing = (rolls for rolls in tries if SLIPS[slip](rolls) != true_score(rolls))
    return tuple(islice(exposing, WITNESSES))
