"""From a failure to a finding: rerun it, diagnose it, shrink it, and have the solvers confirm it."""

import math
import re
import shlex
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from harness.base.errors import CompileError, Unfinished, UsageError
from harness.base.text import counted, score_text
from harness.base.verdict import Verdict
from harness.engine.bench import Bench, Failure, Probe
from harness.engine.defaults import DIAGNOSE_SECONDS
from harness.engine.evidence import counterexample
from harness.engine.judge import Ruling
from harness.engine.program_subject import ProgramSubject
from harness.engine.progress import Progress
from harness.engine.shrink import shrink
from harness.engine.subjects import SolverSubject, Subject
from harness.programs.sources import Source, stays_inside
from harness.report.model import Diagnosis, SubjectReport
from harness.yut.game.rolls import STANDARD, spell

SHRINK_SECONDS = 5.0
# A program that flips a coin passes this many reruns as stable one time in sixteen.
_RERUNS = 4
# How Python and Node name a file that is not there. One beside the program is in its build folder.
_MISSING_FILE = re.compile(r"(?:No such file or directory|\bpath): '(?:[^'\n]*/build-\w+/)?([^'\n]+)'")


@dataclass(frozen=True)
class Inquiry:
    """How to follow up failures. `command` gives the words that repeat a run, less the input."""

    bench: Bench
    progress: Progress
    command: Callable[[Subject], Sequence[str]]
    diagnose_seconds: float = DIAGNOSE_SECONDS
    shrinks: bool = True
    also_fits: Callable[[Any], bool] = lambda table: True

    def report_all(self, subjects: Sequence[Subject], unfinished: Unfinished | None) -> list[SubjectReport]:
        """A row for each subject. Those that passed come last, since an inquiry may call on them."""
        rows: dict[Subject, SubjectReport] = {}
        while left := [subject for subject in subjects if subject not in rows]:
            subject = min(left, key=lambda subject: self.bench.records[subject].failure is None)
            rows[subject] = self.report(subject, unfinished)
        return [rows[subject] for subject in subjects]

    def report(self, subject: Subject, unfinished: Unfinished | None = None) -> SubjectReport:
        """The subject's row. If the search was cut short by `unfinished`, nothing more is run."""
        record = self.bench.records[subject]
        file = file_of(subject.source) if isinstance(subject, ProgramSubject) else None
        row = SubjectReport(subject.name, Verdict.UNKNOWN, len(record.seen), file=file)
        if (failure := record.failure) is None:
            if unfinished:
                return replace(row, message=str(unfinished))
            return replace(row, verdict=Verdict.AC, message=f"no difference in {counted(row.inputs, 'input')}")
        if not failure.ruling.verdict.failed:
            return replace(row, message=f"{spell(failure.trial.rolls)}: {failure.ruling.message}")

        row = replace(row, found_after=failure.after)
        try:
            if unfinished:
                raise unfinished
            with self.progress.task(f"{subject.name}: looking for the cause", 1, unit="findings"):
                failure, row = self._follow_up(subject, failure, row)
        except Unfinished as error:
            row = replace(row, notes=(f"The cause was not looked for: {error}.",))
        repeat = shlex.join(["yutcheck", *self.command(subject), "--rolls", spell(failure.trial.rolls)])
        return replace(
            row,
            verdict=failure.ruling.verdict,
            inputs=len(record.seen),
            counterexample=counterexample(self.bench, failure, row, repeat),
            message=failure.ruling.message,
            output=failure.ruling.reply.output,
        )

    def _follow_up(self, subject: Subject, failure: Failure, row: SubjectReport) -> tuple[Failure, SubjectReport]:
        rolls, ruling = failure.trial.rolls, failure.ruling
        probe = Probe(self.bench, (subject, *self._witness(failure)))
        if note := self._file_note(subject, failure):
            return failure, replace(row, notes=(note,))
        if ruling.verdict is Verdict.TLE:
            # Each run costs the whole limit, and a sleeper more, so shrink only where several fit.
            if not isinstance(subject, ProgramSubject) or subject.source.limits.wall_seconds > SHRINK_SECONDS:
                return failure, row
        else:
            for trial in self.bench.run_afresh(probe.subjects, rolls, _RERUNS):
                if _outcome(trial.rulings[0]) != _outcome(ruling):
                    return failure, _unstable(row, ruling, trial.rulings[0])

        # Our solvers get no clock, so that a seed always gives the same finding.
        timed = not isinstance(subject, SolverSubject)
        wrong_score = not ruling.reply.failure and ruling.reply.score != failure.trial.expected
        if wrong_score and self.bench.game == STANDARD and self.diagnose_seconds:
            from harness.yut.diagnosis.diagnose import diagnose

            conclusion = diagnose(probe, self.diagnose_seconds if timed else math.inf, self.also_fits)
            row = replace(row, diagnosis=conclusion.diagnoses, notes=conclusion.notes, hints=conclusion.hints)
        if not self.shrinks:
            return failure, row

        rolls = min(other for other, seen in probe.seen.items() if seen.kind == probe.seen[rolls].kind)
        if not _is_smallest(rolls, row.diagnosis):
            rolls = shrink(probe, rolls, time.time() + SHRINK_SECONDS if timed else math.inf)
        if rolls == failure.trial.rolls:
            return failure, row
        subjects = (subject,) if self.bench.by_table else failure.subjects
        (trial,) = self.bench.run_afresh(subjects, rolls)
        final = trial.rulings[subjects.index(subject)]
        if (final.verdict, final.reply.score) != (ruling.verdict, probe.seen[rolls].score):
            note = f"It is unstable: on {spell(rolls)} it failed once, and then gave {_outcome(final)}."
            return failure, replace(row, diagnosis=(), notes=(note,), unstable=True)
        return Failure(trial, final, subjects, failure.after), row

    def _witness(self, failure: Failure) -> list[Subject]:
        """One solver that was right, to judge by where there is no table. z3 is the slowest choice."""
        rulings = zip(failure.subjects, failure.trial.rulings, strict=True)
        right = [subject for subject, ruling in rulings if ruling.verdict is Verdict.AC and ruling.reply.play]
        return [] if self.bench.by_table else sorted(right, key=lambda s: (s.name != "dp", s.name == "z3"))[:1]

    def _file_note(self, subject: Subject, failure: Failure) -> str | None:
        """Whether the program uses a file in place of a standard stream. For input, try and see."""
        if not isinstance(subject, ProgramSubject) or not self.bench.by_table:
            return None
        source, reply = subject.source, failure.ruling.reply
        given = source.options.input_files
        opened = dict.fromkeys([*source.files_opened(), *_MISSING_FILE.findall(reply.output)])
        names = tuple(name for name in opened if name not in given)
        if inside := tuple(filter(stays_inside, names)):
            try:
                (trial,) = self.bench.run_afresh([subject.with_input_files(given + inside)], failure.trial.rolls)
            except UsageError:
                return None  # The names were a guess, and are no files.
            if _outcome(trial.rulings[0]) != _outcome(failure.ruling):
                options = shlex.join(word for name in inside for word in ("--input-file", name))
                return f"It reads {' and '.join(inside)} instead of standard input. Add {options}"
        if missing := [name for name in names if name not in inside and name in reply.output]:
            return f"It opens {missing[0]}. Read standard input, or a file below the current folder with --input-file."
        if (written := source.files_opened(to_write=True)) and reply.failure is Verdict.WA and reply.score is None:
            return f"It seems to write to {written[0]}. The answer must go to standard output."
        return None


def file_of(source: Source) -> str | None:
    """The path as the user gave it."""
    return source.name.removesuffix(f":{source.function}") if source.path else None


def not_built(source: Source, error: CompileError) -> SubjectReport:
    """The row of a source that does not compile."""
    return SubjectReport(source.name, Verdict.CE, 0, message=error.args[0], output=error.args[1], file=file_of(source))


def _outcome(ruling: Ruling) -> str:
    reply = ruling.reply
    if not reply.failure:
        return score_text(reply.score)
    return reply.failure if reply.score is None else f"{reply.score} after other output"


def _unstable(row: SubjectReport, first: Ruling, second: Ruling) -> SubjectReport:
    note = (
        f"It is unstable: it gave {_outcome(first)}, and on a rerun {_outcome(second)}. Look for memory that "
        "is never set, an index out of range, randomness, or state left over from an earlier call."
    )
    return replace(row, notes=(note,), unstable=True)


def _is_smallest(rolls: Sequence[int], diagnoses: Sequence[Diagnosis]) -> bool:
    from harness.yut.inputs.suite import load_suite

    return any(load_suite().faults[diagnosis.fault].smallest == rolls for diagnosis in diagnoses)
