"""`python -m yutcheck.problems.puzzle.selection` rebuilds `suite.tsv`, on every core."""

from yutcheck.base.progress_bars import ShownProgress
from yutcheck.engine.pools.pool import local_pool
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.inputs.suite import SUITE_FILE
from yutcheck.problems.puzzle.selection.build import build_suite
from yutcheck.problems.puzzle.selection.slip_witnesses import SLIPS

with local_pool(None) as pool:
    suite = build_suite(pool, list(catalogue()), list(SLIPS), ShownProgress())
SUITE_FILE.write_bytes(suite.text().encode())
print(f"{SUITE_FILE}: {len(suite.inputs)} inputs for {len(suite.faults):,} faults")
