"""Assembling the `Problem` that compares typed functions."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.files import require_writable
from yutcheck.engine.pools.pool import Pending, Pool
from yutcheck.engine.problem import Problem
from yutcheck.engine.reference import Reference
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.corpus import CallCorpus
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.explainer import CallExplainer
from yutcheck.problems.functions.growth import CallSizes
from yutcheck.problems.functions.guided_search import CrossHairSearch
from yutcheck.problems.functions.host.scope import Name
from yutcheck.problems.functions.host.typed_call import CallOptions
from yutcheck.problems.functions.host_variables import NOW
from yutcheck.problems.functions.inputs import FunctionInputs
from yutcheck.problems.functions.mutants import mutant_of
from yutcheck.problems.functions.names import folder_of, name_of
from yutcheck.problems.functions.oracle import CallResults, FunctionOracle
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.real_calls import ProjectTests
from yutcheck.problems.functions.script import source_of_script, with_imports
from yutcheck.problems.functions.shrink import CallShrinker
from yutcheck.problems.functions.trust import Trust
from yutcheck.problems.functions.view import KIND
from yutcheck.report.model import ProblemFacts

_CALL, _CORPUS = Origin("input"), Origin("corpus")
# An unbounded `int` is often too large to count up to, so the reference is stopped sooner than a program's.
LEAST_SECONDS, FIRST_SECONDS = 0.25, 3


@dataclass(frozen=True)
class FunctionOptions:
    """The options for typed functions. A generator is a strategy, or its file and name. `words` repeat the run."""

    reference: Reference | None
    where: tuple[str, ...]
    generators: tuple[Any, ...]
    tolerance: float | None
    corpus: str | None
    call: str | None
    own_reference: str
    words: Sequence[str] | None
    exact: bool
    side_effects: bool
    like: tuple[str, ...]
    tests: ProjectTests | None
    allows_unreached: bool
    is_cold: bool


def function_problem(subjects: Sequence[Subject], named: FunctionOptions, command: str) -> Problem[Call, CallResults]:
    """Build the problem. The first subject that loads gives the annotations. With no reference, the last stands in."""
    comparator = Comparator(named.tolerance, exact=named.exact)
    everyone = [*subjects, *([named.reference.subject] if named.reference else ())]
    names, tests = tuple(map(name_of, everyone)), named.tests
    options = CallOptions(named.exact, named.side_effects, names, NOW, command == "mutants")
    trust = Trust([name[0] for name in names], [folder_of(subjects[0])], tests.paths if tests else ())
    corpus = CallCorpus(Path(named.corpus), trust) if named.corpus else None
    stored: list[Drawn[Call]] = [(_CALL, _typed(each, "--like", names[0])) for each in named.like]
    if named.call is not None:
        stored = [(_CALL, _typed(named.call, "--call", names[0]))]
    elif corpus:
        stored += [(_CORPUS, each) for each in corpus.calls()]
    if tests:
        tests.require_to_exist()
    if corpus:
        require_writable(corpus.path, folder=True)
    builds: dict[Subject, Pending[Subject]] = {}

    def build(pool: Pool, subject: Subject) -> Pending[Subject]:
        if subject not in builds:
            builds[subject] = pool.submit(subject.build, pool.scratch)
        return builds[subject]

    def oracle(pool: Pool) -> FunctionOracle:
        builds.clear()
        sizes.pool = pool
        return against(pool, named.reference)

    def against(pool: Pool, reference: Reference | None) -> FunctionOracle:
        if reference:
            built = reference.built(build(pool, reference.subject))
            reference = replace(built, least_seconds=LEAST_SECONDS, first_seconds=FIRST_SECONDS)
        return FunctionOracle(reference, comparator, options, "" if proves else named.own_reference, bool(tests))

    def setting(pool: Pool) -> tuple[CallSources, FunctionOracle]:
        sources = call_sources(pool)
        if named.reference:
            return sources, against(pool, named.reference)
        return sources, replace(
            against(pool, None), reference=Reference(sources.reference, False, LEAST_SECONDS, FIRST_SECONDS)
        )

    def call_sources(pool: Pool) -> CallSources:
        def loaded(among: Iterable[Subject]) -> Iterator[Subject]:
            for subject in among:
                with suppress(CompileError, UsageError):
                    yield build(pool, subject).result()

        last = [named.reference.subject] if named.reference else reversed(subjects)
        new, old = next(loaded(subjects)), next(loaded(last))
        return CallSources(
            new,
            old,
            str(pool.scratch),
            named.where,
            named.generators,
            named.side_effects,
            named.exact,
            named.is_cold,
            names,
        )

    searches, proves, sizes = named.call is None, command == "prove", CallSizes(call_sources)
    calls = FunctionInputs(
        stored, setting if searches else None, tests, named.allows_unreached, "" if proves else named.own_reference
    )
    return Problem(
        ProblemFacts(KIND),
        calls,
        oracle,
        CallShrinker(calls),
        CallExplainer(named.words, bool(tests), trust if corpus else None),
        corpus,
        portable=(named.reference is None or named.reference.subject.traits.portable)
        and all(isinstance(each, tuple) for each in named.generators),
        needs_rivals=named.reference is None,
        sizes_vary=True,
        sizable=sizes if command == "compare" and searches else None,
        screening=calls if searches else None,
        guided_search=CrossHairSearch(call_sources, calls, comparator, named.where if proves else None)
        if searches
        else None,
        mutator=mutant_of,
        can_keep=lambda call: not trust.objection_to(script_in(call.source)),
    )


def _typed(source: str, option: str, subject: Name) -> Call:
    return Call(source_of_script(with_imports(script_in(source), subject[0])), option, is_users=True)
