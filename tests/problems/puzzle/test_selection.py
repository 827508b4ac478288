from yutcheck.base.progress import SILENT
from yutcheck.engine.pools.pool import local_pool
from yutcheck.problems.puzzle.inputs.suite import load_suite
from yutcheck.problems.puzzle.selection.build import build_suite

NAMES = ["finished-piece-moves", "shared-arm-24", "shared-arm-22", "merged-ring-16-arm-16"]


def test_a_small_rebuild_gives_the_shipped_counts_and_the_same_bytes_with_any_workers():
    built = []
    for workers in (1, 2):
        with local_pool(workers) as pool:
            built.append(build_suite(pool, NAMES, ["flag-source-left-set"], SILENT))
    assert built[0].text() == built[1].text()
    for name, known in built[0].faults.items():
        shipped = load_suite().faults[name]
        assert (known.count, known.witnesses, known.table) == (shipped.count, shipped.witnesses, shipped.table)
        assert bool(known.suite_bits) == bool(known.count)
