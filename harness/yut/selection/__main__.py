"""`python -m harness.yut.selection` rebuilds `suite.tsv`, on every core."""

from harness.base.progress_bars import ShownProgress
from harness.engine.pools.pool import local_pool
from harness.yut.game.faults import catalogue
from harness.yut.inputs.suite import SUITE_FILE
from harness.yut.selection.build import build_suite
from harness.yut.selection.slip_witnesses import SLIPS

with local_pool(None) as pool:
    suite = build_suite(pool, list(catalogue()), list(SLIPS), ShownProgress())
SUITE_FILE.write_bytes(suite.text().encode())
print(f"{SUITE_FILE}: {len(suite.inputs)} inputs for {len(suite.faults):,} faults")
