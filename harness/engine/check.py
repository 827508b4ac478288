"""People's programs against the table."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import islice

from harness.base.errors import CompileError, Unfinished, UsageError
from harness.base.verdict import Verdict
from harness.engine.bench import Bench
from harness.engine.defaults import CHECK_SECONDS
from harness.engine.generate import MAX_EXAMPLES, choose_seed, generate, require_examples
from harness.engine.inquiry import Inquiry, not_built
from harness.engine.pool import local_pool
from harness.engine.program_subject import build_all
from harness.engine.progress import Progress
from harness.engine.search import SearchOptions, keep_counterexamples, repeat_words
from harness.engine.subjects import Subject
from harness.programs.sources import Source
from harness.report.model import Report, SubjectReport
from harness.yut.game.rolls import STANDARD, Rolls
from harness.yut.inputs import corpus
from harness.yut.inputs.published import POSTED, SAMPLES
from harness.yut.inputs.suite import load_suite


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with a report on the programs that were judged before it."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


def check(sources: Sequence[Source], seconds: float | None, examples: int | None, options: SearchOptions) -> Report:
    """Run each program on the fixed inputs, then on `examples` more or for `seconds`, to its first failure."""
    if not sources:
        raise UsageError("nothing to check: name a source file, a folder or a --cmd")
    if seconds is None:
        seconds = CHECK_SECONDS if examples is None else math.inf
    if not seconds >= 0:
        raise UsageError("--seconds must be 0 or more")
    if examples is not None:
        require_examples(examples)
    seed = choose_seed(options.seed)
    fixed = list(dict.fromkeys([*corpus.load(options.corpus, STANDARD.length), *known_inputs()]))
    if options.only:
        fixed, seconds = [options.only], 0

    def search(bench: Bench, subject: Subject) -> Unfinished | None:
        try:
            if _passes(bench, subject, fixed, options.progress) and seconds:
                _explore(bench, subject, seed, seconds, examples, options.progress)
        except Unfinished as error:
            return error
        return None

    rows: list[SubjectReport] = []
    try:
        with local_pool(options.workers) as pool:
            bench = Bench(pool, STANDARD, by_table=True)
            inquiry = Inquiry(bench, options.progress, repeat_words, options.diagnose_seconds, not options.only)
            unfinished = None
            for source, built in build_all(pool, list(sources)).items():
                if isinstance(built, CompileError):
                    rows.append(not_built(source, built))
                    continue
                unfinished = unfinished or search(bench, built)
                rows.append(inquiry.report(built, unfinished))
                del bench.records[built]
    except KeyboardInterrupt:
        if not rows:
            raise
        rows += [
            SubjectReport(source.name, Verdict.UNKNOWN, 0, message="interrupted") for source in sources[len(rows) :]
        ]
        raise Interrupted(keep_counterexamples(Report("check", seed, tuple(rows)), options)) from None
    return keep_counterexamples(Report("check", seed, tuple(rows)), options)


def known_inputs() -> list[Rolls]:
    """What every program runs: the samples, the posted cases and the suite."""
    return list(dict.fromkeys([*SAMPLES, *POSTED, *load_suite().inputs]))


def _passes(bench: Bench, subject: Subject, inputs: list[Rolls], progress: Progress) -> bool:
    with progress.task(subject.name, len(inputs)) as advance:
        # The first input runs alone: a program that hangs on everything then costs one time limit.
        return all(bench.run([subject], part, advance=advance) for part in (inputs[:1], inputs[1:]))


def _explore(
    bench: Bench, subject: Subject, seed: int, seconds: float, examples: int | None, progress: Progress
) -> None:
    inputs = islice(_mixed(bench, seed, set(bench.records[subject].seen)), examples or MAX_EXAMPLES)
    started = last = time.time()
    with progress.task(subject.name, examples or seconds, unit="inputs" if examples else "s") as advance:

        def tick(count: float) -> None:
            nonlocal last
            now = time.time()
            advance(count if examples else now - last)
            last = now

        bench.run([subject], inputs, deadline=started + seconds, advance=tick)


def _mixed(bench: Bench, seed: int, done: set[Rolls]) -> Iterator[Rolls]:
    """The second tier and Hypothesis by turns, and Hypothesis alone once the tier is used up."""
    tier = [rolls for rolls in load_suite().second_tier() if rolls not in done]
    drawn = generate(bench.pool, STANDARD, seed, done.union(tier))
    for pair in zip(tier, drawn, strict=False):
        yield from pair
    yield from drawn
