"""Naming the fault that predicts every answer of a wrong subject."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np

from harness.base.text import counted
from harness.report.model import Diagnosis
from harness.yut.diagnosis.conclusion import Conclusion, Score, WrongSubject
from harness.yut.game.faults import Fault, catalogue
from harness.yut.game.plays import predict
from harness.yut.game.rolls import Rolls, index_of, rolls_at
from harness.yut.game.rules import NO_PLAY
from harness.yut.game.table import Scores, compute_table, spread, true_score, true_table
from harness.yut.inputs.suite import load_suite

# A prediction takes 10 ms, and a table 100 ms and 20 MB. More candidates than this say nothing yet.
_MAX_PREDICTED, _MAX_TABLES = 300, 12
# Inputs on which a candidate says the subject is wrong, and on which two candidates differ.
_CONFIRMING, _DECIDING = 16, 4
# Witnesses of the rarest faults, in which a second fault may show that the first one hid in the suite.
_SECOND_TIER = 100


def diagnose(subject: WrongSubject, seconds: float, also_fits: Callable[[Scores], bool]) -> Conclusion:
    """Run the inputs that tell faults apart, and keep the faults that nothing contradicts."""
    suite, started = load_suite(), time.time()
    deadline = started + seconds
    subject.ask(suite.inputs, started + seconds * 2 / 3)
    if _ignores_input(subject.outcomes):  # A board with no play would predict a constant 0, and mislead.
        advice = "check that it reads the rolls, and that its search reaches the last one and keeps the best score"
        return Conclusion(notes=(f"It gives the same answer on all {len(subject.outcomes):,} inputs: {advice}.",))

    groups = _by_suite(subject.outcomes)
    for rolls in _wrong_inputs(subject.outcomes)[:3]:
        if len(groups) <= _MAX_PREDICTED:
            groups = [group for group in groups if predict(group[0].rules, rolls) == _entry(subject.outcomes[rolls])]
    if len(groups) > _MAX_TABLES:
        note = f"Time ran out before {len(groups):,} faults could be told apart; raise --diagnose-seconds."
        return Conclusion(notes=(note, _direction(subject.outcomes)))

    def fits(table: Scores) -> bool:
        return all(table[index_of(rolls)] == _entry(seen) for rolls, seen in subject.outcomes.items())

    fitting: list[tuple[list[Fault], Scores]] = []
    for group in groups:
        table = compute_table(group[0].rules)
        if fits(table) and also_fits(table):
            for rival, most in (*((rival, _DECIDING) for _, rival in fitting), (true_table(), _CONFIRMING)):
                subject.ask(map(rolls_at, spread(np.flatnonzero(table != rival), most)), deadline)
            fitting = [entry for entry in (*fitting, (group, table)) if fits(entry[1])]
    if fitting:
        subject.ask(suite.second_tier()[:_SECOND_TIER], deadline)
    faults = [fault for group, table in fitting if fits(table) for fault in group]
    if not faults:
        return Conclusion(notes=("No known fault predicts all of its answers.", _direction(subject.outcomes)))

    evidence = len(subject.outcomes), len(_wrong_inputs(subject.outcomes))
    diagnoses = (Diagnosis(f.name, f.summary, f.hint, suite.faults[f.name].count, *evidence) for f in faults)
    left = sum(rolls not in subject.outcomes for rolls in suite.inputs)
    caveat = f"Time ran out with {counted(left, 'suite input')} not run, so it may have a second fault."
    return Conclusion(tuple(diagnoses), (caveat,) if left else ())


def _entry(seen: Score) -> int | None:
    """The reply as a table would hold it. Where it finds no play, a program prints 0 or less."""
    if not seen.answered:
        return None
    return NO_PLAY if seen.answer is None or seen.answer <= 0 else seen.answer


def _ignores_input(seen: Mapping[Rolls, Score]) -> bool:
    truths = {true_score(rolls) for rolls in seen}
    return len(truths) > 1 and len({(reply.answered, reply.answer) for reply in seen.values()}) == 1


def _wrong_inputs(seen: Mapping[Rolls, Score]) -> list[Rolls]:
    return [rolls for rolls, reply in seen.items() if _entry(reply) != true_score(rolls)]


def _by_suite(seen: Mapping[Rolls, Score]) -> list[list[Fault]]:
    """The faults that are wrong on just the same suite inputs, with identical ones grouped."""
    suite, wrong = load_suite(), set(_wrong_inputs(seen))
    ran = sum(1 << place for place, rolls in enumerate(suite.inputs) if rolls in seen)
    failed = sum(1 << place for place, rolls in enumerate(suite.inputs) if rolls in wrong)
    groups = defaultdict(list)
    for name, exposure in suite.faults.items():
        if exposure.count and exposure.suite_bits & ran == failed:
            groups[exposure.table].append(catalogue()[name])
    return list(groups.values())


def _direction(seen: Mapping[Rolls, Score]) -> str:
    errors = [entry - true_score(rolls) for rolls in _wrong_inputs(seen) if (entry := _entry(seen[rolls])) is not None]
    high, low = sum(error > 0 for error in errors), sum(error < 0 for error in errors)
    parts = [f"too high on {high:,} (it allows something illegal)"] * bool(high)
    parts += [f"too low on {low:,} (it misses a legal play)"] * bool(low)
    return f"Of {counted(len(seen), 'input')}, it scores {' and '.join(parts)}."
