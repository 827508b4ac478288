"""`python -m harness.selection` rebuilds `suite.tsv`, on every core."""

from harness.cli.progress import ShownProgress
from harness.engine.pool import local_pool
from harness.game.faults import catalogue
from harness.inputs.suite import SUITE_FILE
from harness.selection.build import build_suite
from harness.selection.slips import SLIPS

with local_pool(None) as pool:
    suite = build_suite(pool, list(catalogue()), list(SLIPS), ShownProgress())
SUITE_FILE.write_bytes(suite.text().encode())
print(f"{SUITE_FILE}: {len(suite.inputs)} inputs for {len(suite.faults):,} faults")
