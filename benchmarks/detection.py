"""Benchmarks of how many faults each set of inputs catches, in the catalogue and in held-out programs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean, median

from benchmarks.tools import DATA, YUTCHECK, timed
from yutcheck.engine.pools.pool import InOrder, local_pool
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.plays import predict
from yutcheck.problems.puzzle.game.rolls import STANDARD, Rolls, index_of
from yutcheck.problems.puzzle.game.table import true_table
from yutcheck.problems.puzzle.inputs.all_inputs import PuzzleInputs
from yutcheck.problems.puzzle.inputs.published import POSTED, SAMPLES
from yutcheck.problems.puzzle.inputs.suite import load_suite


def shares_of_catalogue() -> Iterator[str]:
    """Measure the share of harmful faults that each input set exposes. For random inputs it is the expected share."""
    suite = load_suite()
    harmful = {name: known for name, known in suite.faults.items() if known.count}
    yield f"{len(suite.faults):,} faults, {len(harmful):,} of which some input exposes"
    sets = {
        "4 samples": SAMPLES,
        "17 published cases": SAMPLES + POSTED,
        f"{len(suite.inputs)} suite inputs": suite.inputs,
    }
    with local_pool(None) as pool:
        for label, inputs in sets.items():
            caught = sum(InOrder(pool, _catches, ((name, inputs) for name in harmful), depth=8))
            yield f"{label}: {caught / len(harmful):.1%} ({len(harmful) - caught:,} missed)"
    for draws in (100, 500, 10_000):
        share = mean(1 - (1 - known.count / STANDARD.inputs) ** draws for known in harmful.values())
        yield f"{draws:,} random inputs: {share:.1%} ({(1 - share) * len(harmful):,.0f} missed)"


def _catches(fault: str, inputs: Sequence[Rolls]) -> bool:
    return any(predict(catalogue()[fault].rules, rolls) != true_table()[index_of(rolls)] for rolls in inputs)


def held_out_programs() -> Iterator[str]:
    """Run plain `check` on each program of `puzzle_faults`."""
    rows = timed([*YUTCHECK, "check", DATA / "held_out/puzzle_faults", "--seed", 1, "--json"], exits=[1]).subjects
    for row in rows:
        faults = ", ".join(diagnosis["fault"] for diagnosis in row["diagnosis"])
        yield f"{Path(row['name']).name}: {row['verdict']} after {row['found_after'] or row['inputs']} inputs  {faults}"
    found = [row["found_after"] for row in rows if row["found_after"]]
    for label, size in (
        ("the published cases", len(SAMPLES + POSTED)),
        ("those and the suite", len(PuzzleInputs(STANDARD, (), None, second_tier=False).fixed(None))),
    ):
        yield f"{label} catch {sum(after <= size for after in found)} of {len(rows)}"
    named = sum(bool(row["diagnosis"]) for row in rows)
    yield f"check catches {len(found)} of {len(rows)}, after a median of {median(found):.0f} inputs, and names {named}"
