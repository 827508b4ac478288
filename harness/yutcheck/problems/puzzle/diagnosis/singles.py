"""The search for single faults of the catalogue that predict every answer."""

from collections import defaultdict
from itertools import islice

from yutcheck.base.text import counted
from yutcheck.problems.puzzle.diagnosis.conclusion import Conclusion
from yutcheck.problems.puzzle.diagnosis.investigation import Investigation
from yutcheck.problems.puzzle.diagnosis.suite_errors import SuiteErrors
from yutcheck.problems.puzzle.diagnosis.suspects import CONFIRMING, DECIDING
from yutcheck.problems.puzzle.facts import Diagnosis
from yutcheck.problems.puzzle.game.faults import Fault, catalogue
from yutcheck.problems.puzzle.game.table import Scores, compute_table, true_table
from yutcheck.problems.puzzle.inputs.suite import load_suite

# A table takes 100 ms and 20 MB. More candidates than this say nothing yet.
_MAX_TABLES = 12
# Witnesses of the rarest faults, in which a second fault may show that the first one hid in the suite.
SECOND_TIER = 100
# Inputs between two looks at the answers: enough that workers seldom wait for each other.
_PER_WORKER = 8


def run_suite(case: Investigation) -> None:
    """Run the suite, beginning with the inputs that tell most faults apart, as a slow program may not finish it."""
    while inputs := SuiteErrors(case).splitting(case.subject.pool.workers):
        if not case.ask(inputs):
            return
    case.ask(load_suite().inputs)


def single_fault(case: Investigation) -> Conclusion | None:
    """Run the inputs that tell the faults apart, and keep those that nothing contradicts."""
    suite = load_suite()
    groups: dict[str, list[Fault]] = defaultdict(list)
    for name in SuiteErrors(case).fitting():
        groups[suite.faults[name].table].append(catalogue()[name])
    if len(groups) > _MAX_TABLES and _not_run(case):
        note = f"Time ran out before {len(groups):,} faults could be told apart; raise --diagnose-seconds."
        return Conclusion(notes=(note,))

    fitting: list[tuple[list[Fault], Scores]] = []
    for group in groups.values():
        table = compute_table(group[0].rules)
        if case.fits(table):
            for rival, most in (*((rival, DECIDING) for _, rival in fitting), (true_table(), CONFIRMING)):
                case.ask(case.differences(table, rival, most))
            fitting = [entry for entry in (*fitting, (group, table)) if not case.missed_by(entry[1])]
    # Stop at the first contradiction, which leaves time to look for a second fault.
    rest = (r for r in (*suite.inputs, *suite.second_tier()[:SECOND_TIER]) if r not in case.subject.outcomes)
    while any(not case.missed_by(table) for _, table in fitting):
        inputs = list(islice(rest, _PER_WORKER * case.subject.pool.workers))
        if not inputs or not case.ask(inputs):
            break
    faults = [fault for group, table in fitting if not case.missed_by(table) for fault in group]
    if not faults or case.silent:
        return None

    evidence = len(case.answers()), len(case.wrong())
    diagnoses = (Diagnosis(f.name, f.summary, f.hint, suite.faults[f.name].count, *evidence) for f in faults)
    left = counted(_not_run(case), "suite input")
    caveat = f"Time ran out with {left} not run, so it may have a second fault; raise --diagnose-seconds."
    return Conclusion(tuple(diagnoses), (caveat,) if _not_run(case) else ())


def _not_run(case: Investigation) -> int:
    return sum(rolls not in case.subject.outcomes for rolls in load_suite().inputs)
