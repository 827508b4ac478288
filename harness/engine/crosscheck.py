"""The solvers against each other."""

from collections.abc import Sequence

from harness.base.errors import CompileError, UsageError
from harness.engine.bench import Bench
from harness.engine.generate import choose_seed, require_examples
from harness.engine.inquiry import Inquiry, not_built
from harness.engine.pool import local_pool
from harness.engine.program_subject import build_all
from harness.engine.search import SearchOptions, first_inputs, keep_counterexamples, run_together
from harness.engine.subjects import Subject, solver_subject
from harness.programs.sources import ProgramOptions, find_sources, is_function
from harness.report.model import Report
from harness.yut.game.rolls import STANDARD, Game
from harness.yut.inputs import corpus
from harness.yut.inputs.suite import load_suite


def crosscheck(
    names: Sequence[str], game: Game, examples: int, time_limit: float | None, options: SearchOptions
) -> Report:
    """Stop at the first input on which the referee convicts a solver. A name may be `file.py:function`."""
    names = list(dict.fromkeys(names))
    if len(names) < 2:
        raise UsageError("a cross-check needs at least two different solvers")
    require_examples(examples)
    subjects: dict[str, Subject] = {n: solver_subject(n, game, time_limit) for n in names if not is_function(n)}
    sources = find_sources(filter(is_function, names), (), ProgramOptions(time_limit=time_limit))
    if sources:
        solver_subject("dp", game)  # It is the witness against a function that shows no play.
    kept, seed = corpus.load(options.corpus, game.length), choose_seed(options.seed)

    words = ["crosscheck", "--solvers", ",".join(names)]
    words += ["--length", str(game.length), "--pieces", str(game.pieces)] if game != STANDARD else []
    words += ["--time-limit", str(time_limit)] if time_limit else []
    rows = {}
    with local_pool(options.workers) as pool:
        bench = Bench(pool, game, by_table=False)
        inquiry = Inquiry(bench, options.progress, lambda _: words, options.diagnose_seconds, not options.only)
        for source, built in build_all(pool, sources).items():
            if isinstance(built, CompileError):
                rows[source.name] = not_built(source, built)
            else:
                subjects[source.name] = built
        running = [subjects[name] for name in names if name in subjects]
        suite = load_suite().inputs if game == STANDARD else ()
        inputs = [options.only] if options.only else first_inputs(bench, seed, kept, suite, examples)
        with options.progress.task(f"seed {seed}", len(inputs)) as advance:
            unfinished = run_together(bench, running, inputs, advance, to_the_end=False)
        rows |= {row.name: row for row in inquiry.report_all(running, unfinished)}
    report = Report("crosscheck", seed, tuple(rows[name] for name in names), game.length, game.pieces)
    return keep_counterexamples(report, options)
