"""Which shrinkers an input gets, by where it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from yutcheck.base import clock
from yutcheck.base.clock import Deadline
from yutcheck.engine.problem import Shrinker
from yutcheck.engine.search.failing import FailingSubject
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import GeneratorInput, Input, TextInput, flags_of
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.problems.stdio.oracle import UserOracle
from yutcheck.problems.stdio.parts.generator import GeneratorPart
from yutcheck.problems.stdio.shrink.draws import by_draws
from yutcheck.problems.stdio.shrink.seeds import by_more_seeds
from yutcheck.problems.stdio.shrink.smallest import Smallest
from yutcheck.problems.stdio.shrink.text import by_text
from yutcheck.problems.stdio.sources.strategy import Strategy
from yutcheck.programs.languages.table import CPP
from yutcheck.report.model import Row

# Seeds in a row that give nothing smaller: before text edits, which do the rest, and where there is nothing else.
_FEW_SEEDS, _MANY_SEEDS = 100, 5000
# A stored input with more tokens is not one to trace by hand, so the generators are asked for a smaller failure.
_TRACEABLE = 200
# One edit of a longer text takes seconds, and fifty times its size in memory.
_EDITABLE_BYTES = 2 * 2**20


@dataclass(frozen=True)
class UserShrinker(Shrinker[Input, OutputComparison]):
    """Shrinks a failing input in the ways that its source allows."""

    seeded: list[str]  # The generators that are programs.
    strategies: Mapping[str, Strategy]
    common_flags: tuple[str, ...] | None = ()  # The output flags under which new inputs are compared, if any are.
    lacks_a_validator: bool = False  # One cannot be run, so the others may not check every rule.

    def shrink(self, subject: FailingSubject[Input, OutputComparison], row: Row, deadline: Deadline) -> Sequence[str]:
        smallest, input, oracle = Smallest(subject, deadline), subject.first.input, subject.search.oracle
        assert isinstance(oracle, UserOracle)
        answer = subject.first.ruling.details.answer
        if answer and answer.stored and subject.first.ruling.answered and not oracle.judges.reference:
            return ()  # Nothing could judge another output.
        if isinstance(partner := subject.first.case.partner, Interactor) and partner.reads_its_answer:
            return ()
        if (flags := flags_of(input)) and flags.output_flags != self.common_flags:
            return ["It was not shrunk, since this test's output is compared in a way of its own."]
        if oracle.spec:
            from yutcheck.problems.stdio.shrink.structure import by_structure

            return by_structure(smallest, oracle.spec)
        validated = any(subject.pool.submit(validator.can_reject).result() for validator in oracle.validators)
        lax = [] if validated else [validator.program.name for validator in oracle.validators]
        validated, notes = validated and not self.lacks_a_validator, list[str]()
        if isinstance(input, TextInput) and input.shard:
            _by_strategy(smallest, self.strategies[input.label], input.shard)
        elif isinstance(input, GeneratorInput) and input.seed:
            notes = _by_generators(smallest, oracle, [input.generator], input.seed, validated)
        elif self.seeded and smallest.size.tokens > _TRACEABLE:
            notes = _by_generators(smallest, oracle, self.seeded, 0, validated)
        if validated and smallest.size.bytes <= _EDITABLE_BYTES:
            by_text(smallest)
        if smallest.text == subject.first.case.text:
            subject.smallest = subject.first
        unused = (f"The validator {name} accepts an empty input and nonsense, so it was not relied on." for name in lax)
        return [*notes, *unused]


def _by_generators(smallest: Smallest, oracle: UserOracle, names: list[str], seed: int, validated: bool) -> list[str]:
    start, notes = smallest.failure.input, []
    if not (isinstance(start, GeneratorInput) and start.seed):
        by_more_seeds(smallest, names, seed + 1, _FEW_SEEDS)
        start = smallest.failure.input
    if isinstance(start, GeneratorInput) and start.seed:
        generator = _replayable(smallest, oracle, oracle.generators[start.generator])
        if generator.can_replay and by_draws(smallest, generator, start, validated=validated):
            return []
        if generator.program.source.language is CPP:
            why = "none of them could be replayed" if generator.can_replay else "it does not build with our hooks"
            notes = [f"The draws of {generator.name} were not shrunk, since {why}. More seeds were tried."]
    by_more_seeds(smallest, names, seed + 1, _FEW_SEEDS if validated else _MANY_SEEDS)
    return notes


def _replayable(smallest: Smallest, oracle: UserOracle, generator: GeneratorPart) -> GeneratorPart:
    """Return the generator, with a replay build if it is C++. The search ran the plain build, as the user would."""
    subject, started = smallest.subject, clock.now()
    if generator.program.source.language is CPP:
        generator = subject.pool.submit(generator.with_replay_build, subject.pool.scratch).result()
        generators = {**oracle.generators, generator.name: generator}
        subject.search = replace(subject.search, oracle=replace(oracle, generators=generators))
        smallest.deadline.postpone(clock.now() - started)
    return generator


def _by_strategy(smallest: Smallest, strategy: Strategy, shard: str) -> None:
    subject, failing = smallest.subject, {smallest.text}

    def fails(text: bytes) -> bool:
        if text not in failing and TextInput(text, strategy.name, shard=shard) not in subject.outcomes:
            found = subject.first_failing([TextInput(text, strategy.name, candidate=True)], smallest.deadline)
            if found:
                failing.add(text)
                smallest.take_unless_larger(found)
        return text in failing

    strategy.shrink(shard, fails, smallest.deadline)
