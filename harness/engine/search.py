"""What `crosscheck`, `check` and `compare` have in common around the pipeline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from harness.base.errors import Unfinished, UsageError
from harness.base.verdict import Verdict
from harness.engine.bench import Bench
from harness.engine.defaults import DIAGNOSE_SECONDS
from harness.engine.generate import generate
from harness.engine.program_subject import ProgramSubject
from harness.engine.progress import SILENT, Advance, Progress
from harness.engine.subjects import Subject
from harness.report.model import Report
from harness.yut.game.rolls import Rolls
from harness.yut.inputs import corpus


@dataclass(frozen=True)
class SearchOptions:
    """`only` is a single input to run in place of the search, which is how a finding is repeated."""

    seed: int | None = None
    workers: int | None = None
    corpus: Path | None = None
    only: Rolls | None = None
    diagnose_seconds: float = DIAGNOSE_SECONDS
    progress: Progress = SILENT

    def __post_init__(self) -> None:
        if not self.diagnose_seconds >= 0:
            raise UsageError("--diagnose-seconds must be 0 or more")


def first_inputs(bench: Bench, seed: int, kept: list[Rolls], fixed: Iterable[Rolls], examples: int) -> list[Rolls]:
    """`examples` distinct inputs: the corpus, which is never cut short, then fixed ones, then Hypothesis."""
    inputs = list(dict.fromkeys([*kept, *fixed]))[: max(examples, len(set(kept)))]
    return inputs + list(islice(generate(bench.pool, bench.game, seed, inputs), max(examples - len(inputs), 0)))


def run_together(
    bench: Bench, subjects: Sequence[Subject], inputs: Sequence[Rolls], advance: Advance, *, to_the_end: bool
) -> Unfinished | None:
    """Run all subjects on the same inputs, up to the first failure or `to_the_end`.

    A subject that gives up, crashes or passes a limit drops out, since it would slow the others down.
    """
    try:
        while subjects and not bench.run(subjects, inputs, advance=advance):
            verdicts = {
                subject: {seen.verdict for seen in bench.records[subject].seen.values()} for subject in subjects
            }
            if not to_the_end and any(verdict.failed for each in verdicts.values() for verdict in each):
                break
            subjects = [subject for subject in subjects if verdicts[subject] <= {Verdict.AC, Verdict.WA}]
    except Unfinished as error:
        return error
    return None


def keep_counterexamples(report: Report, options: SearchOptions) -> Report:
    """Add the findings to the corpus. If that fails, the findings still get reported."""
    found = [row.counterexample.rolls for row in report.subjects if row.counterexample]
    if options.corpus and found:
        try:
            corpus.add(options.corpus, found, report.length)
        except OSError as error:
            options.progress.say(f"warning: {options.corpus} was left as it was: {error.strerror}")
    return report


def repeat_words(subject: Subject) -> list[str]:
    """The command that runs this subject alone, with the options that it was given."""
    if not isinstance(subject, ProgramSubject):
        return ["crosscheck", "--solvers", f"{'graph' if subject.name == 'dp' else 'dp'},{subject.name}"]
    source, options = subject.source, subject.source.options
    words = ["--cmd", source.name] if source.command else [f"./{source.name}" if source.name[0] == "-" else source.name]
    named = [
        ("--python", options.python),
        ("--encoding", options.encoding),
        ("--time-limit", options.time_limit),
        ("--memory-limit", options.memory_limit),
        *(("--input-file", name) for name in options.input_files),
    ]
    return ["check", *words, *(word for flag, value in named if value for word in (flag, str(value)))]
