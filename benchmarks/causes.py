"""How often a wrong program is told its true cause, and whether it is ever told a false one."""

import json
import random
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np

from benchmarks.tools import DATA, YUTCHECK, against, timed
from yutcheck.app.defaults import DIAGNOSE_SECONDS
from yutcheck.base.clock import Deadline
from yutcheck.engine.pools.pool import InlinePool, InOrder, local_pool
from yutcheck.problems.puzzle.diagnosis.conclusion import Conclusion
from yutcheck.problems.puzzle.diagnosis.diagnose import diagnose
from yutcheck.problems.puzzle.diagnosis.suspects import Suspect
from yutcheck.problems.puzzle.game.rolls import Rolls, index_of, rolls_at
from yutcheck.problems.puzzle.game.table import Scores, compute_table, true_score, true_table
from yutcheck.problems.puzzle.inputs.suite import load_suite

_PAIRS, _SEED = 100, 17825
_STUDENTS = DATA / "held_out/students"


class Answered(NamedTuple):
    """A reply that is always a score."""

    answer: int
    answered: bool = True


@dataclass
class InstantSubject:
    """A subject that takes no time, so that all the time measured is the search for its cause."""

    score: Callable[[Rolls], int]
    pool: InlinePool = field(default_factory=lambda: InlinePool(""))
    outcomes: dict[Rolls, Answered] = field(default_factory=dict)

    def ask(self, inputs: Iterable[Rolls], deadline: Deadline) -> None:
        for rolls in inputs:
            if not deadline.has_passed:
                self.outcomes[rolls] = Answered(self.score(rolls))


def _diagnosed(score: Callable[[Rolls], int], otherwise: Iterable[Rolls] = ()) -> tuple[Conclusion, float]:
    """As `check` does it: run to the first wrong answer, then look for the cause."""
    subject = InstantSubject(score)
    for rolls in (*load_suite().inputs, *otherwise):
        subject.outcomes[rolls] = Answered(score(rolls))
        if score(rolls) != true_score(rolls):
            break
    started = time.perf_counter()
    return diagnose(subject, DIAGNOSE_SECONDS, lambda table: True), time.perf_counter() - started


def _table(*names: str) -> Scores:
    return compute_table(Suspect(names).rules())


class Outcome(NamedTuple):
    """`named` counts the pair's own faults in the best of what was said. `false` is any cause that it lacks."""

    pair: tuple[str, ...]
    named: int
    false: list[tuple[str, ...]]
    seconds: float


def seeded_pairs(count: int = _PAIRS, seed: int = _SEED) -> Iterator[str]:
    """Random pairs of harmful faults, each diagnosed on one core."""
    harmful = [name for name, known in load_suite().faults.items() if known.count]
    draw, outcomes = random.Random(seed), list[Outcome]()
    with local_pool(None) as pool:
        results = InOrder(pool, _diagnose_pair, (tuple(draw.sample(harmful, 2)) for _ in range(10 * count)))
        for outcome in filter(None, results):
            outcomes.append(outcome)
            if outcome.named < 2 or outcome.false:
                false = "".join(f"; falsely {' + '.join(names) or 'a slip'}" for names in outcome.false)
                yield f"{' + '.join(outcome.pair)}: {outcome.named} named in {outcome.seconds:.1f} s{false}"
            if len(outcomes) == count:
                break
    named, seconds = Counter(outcome.named for outcome in outcomes), [outcome.seconds for outcome in outcomes]
    yield f"of {count} pairs, both named: {against(named[2], 0.8 * count)}"
    yield f"at least one named: {against(count - named[0], 0.95 * count)}"
    yield f"told a cause that it does not have: {against(sum(bool(o.false) for o in outcomes), 0, at_most=True)}"
    yield f"seconds of one core for each: median {median(seconds):.1f}, most {max(seconds):.1f}"


def _diagnose_pair(*pair: str) -> Outcome | None:
    """`None` unless each fault changes some answer of the pair."""
    table, halves = _table(*pair), [_table(name) for name in pair]
    if any(np.array_equal(table, simpler) for simpler in (*halves, true_table())):
        return None
    witness = rolls_at(int((table != true_table()).argmax()))
    conclusion, seconds = _diagnosed(lambda rolls: int(table[index_of(rolls)]), [witness])
    said: list[tuple[str, ...]] = [(diagnosis.fault,) for diagnosis in conclusion.diagnoses]
    said += [hint.faults for hint in conclusion.hints if hint.predicts]
    named = max((len(set(names).intersection(pair)) for names in said), default=0)

    def true(names: tuple[str, ...]) -> bool:
        """Its own faults, or an alternative that is offered beside them and answers every input alike."""
        alike = bool(names and named) and any(np.array_equal(_table(*names), own) for own in (table, *halves))
        return alike or (bool(names) and set(names) <= set(pair))

    return Outcome(pair, named, [names for names in said if not true(names)], seconds)


def _noise(rolls: Rolls) -> int:
    return zlib.crc32(bytes(rolls))


UNMODELLED: dict[str, Callable[[Rolls], int]] = {
    "score in an unsigned byte": lambda rolls: true_score(rolls) % 256,
    "score in a signed byte": lambda rolls: (true_score(rolls) + 128) % 256 - 128,
    "1 added": lambda rolls: true_score(rolls) + 1,
    "40 added": lambda rolls: true_score(rolls) + 40,
    "2 taken off": lambda rolls: true_score(rolls) - 2,
    "last roll added": lambda rolls: true_score(rolls) + rolls[-1],
    "random answer": lambda rolls: 113 + _noise(rolls) % 172,
    "random answer on one input in ten": lambda r: true_score(r) if _noise(r) % 10 else 113 + _noise(r) % 171,
    "1 added on one input in ten": lambda rolls: true_score(rolls) + (_noise(rolls) % 10 == 0),
    "1 taken off on one input in ten": lambda rolls: true_score(rolls) - (_noise(rolls) % 10 == 0),
}


def unmodelled_faults() -> Iterator[str]:
    """Programs that are wrong in a way that no fault or slip describes. None may be given a cause."""
    blamed = 0
    for name, score in UNMODELLED.items():
        conclusion, seconds = _diagnosed(score)
        blamed += bool(conclusion.diagnoses or conclusion.hints)
        said = [d.fault for d in conclusion.diagnoses] + [hint.text for hint in conclusion.hints]
        yield f"{name}, {seconds:.1f} s: {' '.join(said or conclusion.notes[-1:])}"
    yield f"of {len(UNMODELLED)} programs, given a diagnosis or a hint: {against(blamed, 0, at_most=True)}"


def student_programs(folder: Path = _STUDENTS) -> Iterator[str]:
    """Plain `check` on each model-written program, beside the mistake that its first line names. A reader judges."""
    rows = timed([*YUTCHECK, "check", folder, "--seed", 1, "--json"], exits=[1]).subjects
    for row in rows:
        file = folder / Path(row["name"]).name
        yield f"{file.name}: {row['verdict']}  {file.read_text(encoding='utf-8').splitlines()[0]}"
        yield from (f"    diagnosis: {each['fault']}: {each['summary']}" for each in row["diagnosis"])
        yield from (f"    {hint['kind']}: {hint['text']}" for hint in row["hints"])
        yield from (f"    note: {note}" for note in row["notes"][1:] if not row["hints"])
    diagnosed = sum(bool(row["diagnosis"]) for row in rows)
    yield f"of {len(rows)} programs, {diagnosed} get a diagnosis and {sum(bool(row['hints']) for row in rows)} a hint"


def repaired_students() -> Iterator[str]:
    """With the stated mistakes fixed as `fixes.json` says, each program must pass the suite and its witness."""
    fixes = json.loads((_STUDENTS / "fixes.json").read_text(encoding="utf-8"))
    with tempfile.TemporaryDirectory() as name:
        for file, entry in fixes.items():
            text = (_STUDENTS / file).read_text(encoding="utf-8")
            for old, new in entry["fixes"]:
                text = text.replace(old, new)
            Path(name, file).write_text(text, encoding="utf-8")
        corpus = Path(name, "witnesses.txt")
        corpus.write_text("\n".join(entry["witness"] for entry in fixes.values()))
        rows = timed([*YUTCHECK, "check", name, "--corpus", corpus, "--seconds", 0, "--json"], exits=[0, 1]).subjects
    yield f"repaired, {sum(row['verdict'] == 'AC' for row in rows)} of {len(rows)} pass"
