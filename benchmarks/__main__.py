"""Runs the named benchmarks, or all of them, and prints each figure beside its target."""

import os
import platform
import sys

from benchmarks import (
    call_search,
    causes,
    checking,
    crosschecking,
    detection,
    equivalence,
    full_size,
    games,
    hypothesis_inputs,
    mutation,
    pull_requests,
    shrinking,
    spec_drawing,
    stress_testing,
    sweeping,
    table,
    z3_model,
)

BENCHMARKS = {
    "z3": z3_model.against_baseline,
    "workers": crosschecking.two_workers,
    "mix": crosschecking.mix_against_uniform,
    "table": table.against_dp,
    "check": checking.against_other_loops,
    "shares": detection.shares_of_catalogue,
    "heldout": detection.held_out_programs,
    "pairs": causes.seeded_pairs,
    "unmodelled": causes.unmodelled_faults,
    "students": causes.student_programs,
    "repaired": causes.repaired_students,
    "draws": shrinking.by_draws,
    "twins": shrinking.by_native_draws,
    "text": shrinking.by_text,
    "spec": shrinking.by_spec,
    "structure": shrinking.by_structure,
    "small": spec_drawing.share_of_check,
    "large": spec_drawing.large_inputs,
    "limits": full_size.on_a_quiet_machine,
    "busy": full_size.on_a_busy_machine,
    "functions": equivalence.against_other_tools,
    "calls": call_search.calls_a_second,
    "search": call_search.memory_of_a_search,
    "recording": call_search.cost_of_recording,
    "diff": pull_requests.time_of_a_diff,
    "mutants": mutation.time_of_mutants,
    "mutmut": mutation.against_mutmut,
    "class": mutation.growth_with_a_class,
    "turns": games.long_game,
    "games": games.small_games,
    "rate": stress_testing.inputs_a_second,
    "edit": stress_testing.edit_and_check,
    "testlib": stress_testing.first_run_with_testlib,
    "memory": stress_testing.memory_over_a_long_run,
    "drawing": hypothesis_inputs.cost_of_drawing,
    "strategy": hypothesis_inputs.public_strategy,
    "sweep": sweeping.workers_and_dask,
    "batch": sweeping.batch_overhead_and_memory,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"unknown benchmark {unknown.pop()!r}; there are {', '.join(BENCHMARKS)}")
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or BENCHMARKS:
    for line in BENCHMARKS[name]():
        print(f"{name:10} {line}", flush=True)
