"""Solvers and programs side by side, on the same inputs."""

from collections.abc import Sequence
from dataclasses import replace

from harness.base.errors import CompileError, UsageError
from harness.base.verdict import Verdict
from harness.engine.bench import Bench
from harness.engine.generate import choose_seed, require_examples
from harness.engine.inquiry import Inquiry, not_built
from harness.engine.measure import grow, program_memory, solver_memory, timing
from harness.engine.pool import LocalPool, local_pool
from harness.engine.program_subject import ProgramSubject, build_all
from harness.engine.progress import Progress
from harness.engine.search import SearchOptions, first_inputs, keep_counterexamples, repeat_words, run_together
from harness.engine.subjects import SolverSubject, Subject, solver_subject
from harness.engine.trials import run_trials
from harness.programs.sources import Source, require_posix
from harness.report.model import Report, SubjectReport, Timing
from harness.yut.game.rolls import STANDARD
from harness.yut.inputs import corpus
from harness.yut.inputs.published import POSTED, SAMPLES
from harness.yut.inputs.suite import load_suite
from solvers.registry import SOLVERS

# Below this, a CPU clock says more about itself than about the subject.
_SHORTEST = 1e-6
# A peak below this may be the launcher's, and is measured again the exact way.
_SMALL = 24 * 2**20


def compare(
    names: Sequence[str],
    sources: Sequence[Source],
    examples: int,
    growth_seconds: float,
    time_limit: float | None,
    options: SearchOptions,
) -> Report:
    """Each input goes to every subject in turn, so that a busy spell of the machine hits all alike."""
    require_posix()
    require_examples(examples)
    if not 0 <= growth_seconds <= 3600:
        raise UsageError("--growth-seconds must be 0 to 3600")
    solvers = [solver_subject(name, STANDARD, time_limit) for name in dict.fromkeys(names)]
    if not solvers and not sources:
        raise UsageError("nothing to compare: name a solver or a program")
    kept, seed = corpus.load(options.corpus, STANDARD.length), choose_seed(options.seed)

    with local_pool(options.workers) as pool:
        built = build_all(pool, list(sources))
        subjects: list[Subject] = [*solvers, *(b for b in built.values() if not isinstance(b, CompileError))]
        bench = Bench(pool, STANDARD, by_table=True)
        inputs = first_inputs(bench, seed, kept, [*load_suite().inputs, *SAMPLES, *POSTED], examples)
        with options.progress.task(f"seed {seed}", len(inputs)) as advance:
            _warm_up(pool, subjects)
            unfinished = run_together(bench, subjects, inputs, advance, to_the_end=True)
        timings = {subject: timing(subject, bench.records[subject].seen) for subject in subjects}
        rows = Inquiry(bench, options.progress, repeat_words, options.diagnose_seconds).report_all(subjects, unfinished)
        if not unfinished:
            measured = {solver: known for solver in solvers if (known := timings[solver])}
            timings.update(_with_solver_figures(pool, measured, seed, growth_seconds, options.progress))
            for subject, known in timings.items():
                if (
                    isinstance(subject, ProgramSubject)
                    and known
                    and known.includes_startup
                    and known.peak_memory < _SMALL
                ):
                    peak = pool.submit(program_memory, subject, known.slowest_input).result()
                    timings[subject] = replace(known, peak_memory=peak)

    ranked = iter(_ranked([replace(row, timing=timings[s]) for s, row in zip(subjects, rows, strict=True)]))
    rows = [next(ranked) for _ in solvers]
    rows += [not_built(source, b) if isinstance(b, CompileError) else next(ranked) for source, b in built.items()]
    return keep_counterexamples(Report("compare", seed, tuple(rows)), options)


def _warm_up(pool: LocalPool, subjects: Sequence[Subject]) -> None:
    """One unrecorded run in each worker. Idle workers take tasks in turn, so each gets one."""
    for task in [
        pool.submit(run_trials, subjects, STANDARD.pieces, [(SAMPLES[0], None)], False) for _ in range(pool.workers)
    ]:
        task.result()


def _with_solver_figures(
    pool: LocalPool, timings: dict[SolverSubject, Timing], seed: int, seconds: float, progress: Progress
) -> dict[Subject, Timing]:
    tasks = {
        solver: (
            pool.submit(grow, solver.name, seed, seconds),
            pool.submit(solver_memory, solver.name, known.slowest_input, pool.scratch),
        )
        for solver, known in timings.items()
    }
    completed: dict[Subject, Timing] = {}
    with progress.task("growth", len(tasks), unit="solvers") as advance:
        for solver, (growth, memory) in tasks.items():
            unit = SOLVERS[solver.name].work_unit
            completed[solver] = replace(
                timings[solver], growth=growth.result(), peak_memory=memory.result(), work_unit=unit
            )
            advance(1)
    return completed


def _ranked(rows: list[SubjectReport]) -> list[SubjectReport]:
    medians = sorted(row.timing.median for row in rows if row.timing and row.verdict is Verdict.AC)

    def placed(known: Timing) -> Timing:
        ratio = max(known.median, _SHORTEST) / max(medians[0], _SHORTEST)
        return replace(known, rank=medians.index(known.median) + 1, ratio=ratio)

    return [
        replace(row, timing=placed(row.timing)) if row.timing and row.verdict is Verdict.AC else row for row in rows
    ]
