"""From two functions to a problem."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.files import require_writable
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import Problem
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.corpus import CallCorpus
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.explainer import CallExplainer
from yutcheck.problems.functions.guided_search import CrossHairSearch
from yutcheck.problems.functions.inputs import FunctionInputs
from yutcheck.problems.functions.oracle import CallResults, FunctionOracle
from yutcheck.problems.functions.shrink import CallShrinker
from yutcheck.problems.functions.source import arguments_in
from yutcheck.problems.functions.view import KIND
from yutcheck.report.model import ProblemFacts

_CALL, _CORPUS = Origin("input"), Origin("corpus")
# Each holds a process open in every worker.
_SUBJECTS_AT_ONCE = 16


@dataclass(frozen=True)
class FunctionOptions:
    """A generator is a file and a name in it, or a strategy. `words` are the options that a repeat needs."""

    reference: Subject | None
    where: tuple[str, ...]
    generators: tuple[Any, ...]
    tolerance: float | None
    corpus: str | None
    call: str | None
    patient: bool
    words: Sequence[str] | None


def function_problem(
    subjects: Sequence[Subject], named: FunctionOptions, *, proves: bool = False
) -> Problem[Call, CallResults]:
    """The first subject that loads gives the annotations. With no reference, the last stands in for it there."""
    comparator, corpus = Comparator(named.tolerance), CallCorpus(Path(named.corpus)) if named.corpus else None
    stored: list[Drawn[Call]] = [(_CORPUS, each) for each in corpus.calls()] if corpus and named.call is None else []
    if named.call is not None:
        stored = [(_CALL, Call(arguments_in(named.call).source, "--call", is_users=True))]
    if corpus:
        require_writable(corpus.path, folder=True)
    built: dict[Subject, Subject | CompileError] = {}

    def build(pool: Pool, subject: Subject) -> Subject | CompileError:
        if subject not in built:
            try:
                built[subject] = pool.submit(subject.build, pool.scratch).result()
            except CompileError as error:
                built[subject] = error
        return built[subject]

    def oracle(pool: Pool) -> FunctionOracle:
        built.clear()
        reference = named.reference and build(pool, named.reference)
        if isinstance(reference, CompileError):
            assert named.reference
            raise UsageError(f"the reference {named.reference.name}: {reference.args[0]}", reference.args[1])
        return FunctionOracle(reference, comparator, named.patient, secrets.token_hex(8))

    def recipe(pool: Pool) -> CallSources:
        loading = (
            each
            for each in (build(pool, subject) for subject in (*subjects, named.reference) if subject)
            if not isinstance(each, CompileError)
        )
        first, *others = loading
        return CallSources(first, (others or [first])[-1], str(pool.scratch), named.where, named.generators)

    searches = named.call is None
    return Problem(
        ProblemFacts(KIND),
        FunctionInputs(stored, recipe if searches else None),
        oracle,
        CallShrinker(recipe),
        CallExplainer(named.words),
        corpus,
        portable=(named.reference is None or named.reference.traits.portable)
        and all(isinstance(each, tuple) for each in named.generators),
        subjects_at_once=_SUBJECTS_AT_ONCE,
        needs_rivals=named.reference is None,
        guided_search=CrossHairSearch(recipe, comparator, proves) if searches else None,
    )
