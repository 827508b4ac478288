"""The sweep of a spec's inputs."""

import shlex
from dataclasses import replace
from functools import partial

import numpy as np

from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict
from yutcheck.engine.findings.decide import Evidence, Judgement
from yutcheck.engine.findings.rows import row_of
from yutcheck.engine.modes.command_run import RunOptions, start_run
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import Problem
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.sweep.fill import Sweep
from yutcheck.engine.sweep.migrations import files_once_withheld
from yutcheck.engine.sweep.plan import SweepOptions, SweepPlan, parse_range
from yutcheck.engine.sweep.row import sweep_row
from yutcheck.engine.sweep.state import open_state
from yutcheck.engine.sweep.tally import tally
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.explainer import UserExplainer
from yutcheck.problems.stdio.inputs import GeneratorInput, Input, StoredInput
from yutcheck.problems.stdio.oracle import OracleBuilder, UserOracle
from yutcheck.problems.stdio.repeat import escaped
from yutcheck.problems.stdio.sources.all_inputs import UserInputs
from yutcheck.problems.stdio.sources.corpus import contents_of
from yutcheck.problems.stdio.sweep.fingerprint import fingerprint
from yutcheck.problems.stdio.sweep.numbered import NumberedInputs
from yutcheck.problems.stdio.tokens import decoded, size_of
from yutcheck.report.model import Finding, Results, Row
from yutcheck.spec.counting import count_inputs
from yutcheck.spec.model import Spec


def sweep_spec(
    subject: ProgramSubject,
    problem: Problem[Input, OutputComparison],
    spec: Spec,
    asked: SweepOptions,
    options: RunOptions,
) -> Results:
    """Run the stored inputs, then those of the range that the state does not hold yet, and report on all of it."""
    if asked.batch:
        raise UsageError("--batch is for the dice-yut puzzle: on a problem of your own, each input gets its own run")
    assert isinstance(problem.inputs, UserInputs) and isinstance(problem.oracle, OracleBuilder)
    inputs, oracle = problem.inputs, problem.oracle.oracle
    # A generator that takes a seed has no part in a sweep, so it is not even built.
    fixed = {input.generator for _, input in inputs.stored if isinstance(input, GeneratorInput)}
    oracle = replace(oracle.patient(), generators={name: oracle.generators[name] for name in fixed})
    problem = replace(problem, inputs=replace(inputs, stored=(), seeded=()), oracle=partial(_built, oracle))

    withheld = files_once_withheld(
        each.source for each in (subject, *oracle.programs()) if isinstance(each, ProgramSubject)
    )
    earlier = (fingerprint(subject, spec, oracle, without) for without in withheld)
    with open_state(asked.state, fingerprint(subject, spec, oracle), earlier) as state:
        size, numbered = count_inputs(spec, options.progress), NumberedInputs(spec)
        first = ((origin, _loaded(input)) for origin, input in inputs.stored)
        plan = SweepPlan(size, numbered.at, parse_range(asked.span, size), asked.keep_going, spec.narrowing, first)
        with start_run("sweep", problem, [subject], options) as command_run:
            for history in command_run.build():
                sweep = Sweep(command_run, history, plan, state)
                sweep.fill()
                command_run.give(0, _conclude(sweep, spec, numbered))
            return replace(command_run.results(), seed=None)


def _loaded(input: Input) -> Input:
    """Read a stored input's files here, since a cluster's worker sees none of them."""
    return replace(input, loaded=contents_of(input)) if isinstance(input, StoredInput) else input


def _built(oracle: UserOracle, pool: Pool) -> UserOracle:
    built = oracle.built(pool)
    for program in built.programs():
        pool.close_at_end(program)
    return built


def _conclude(sweep: Sweep[Input, OutputComparison], spec: Spec, numbered: NumberedInputs) -> Row:
    total = tally(sweep.state, sweep.plan.span)
    if total.illegal == sweep.plan.size:
        raise UsageError(f"the validator rejects every one of the {counted(total.illegal, 'input')} from {spec.name}")
    row = sweep_row(sweep, total, partial(_as_recorded, sweep, numbered), lambda at: decoded(numbered.text(at)))
    if total.illegal:
        note = f"The validator left out {total.illegal:,} of the {counted(total.done, 'input')} from {spec.name}."
        row = replace(row, notes=(*row.notes, note))
    return row


def _as_recorded(sweep: Sweep[Input, OutputComparison], numbered: NumberedInputs, entry: np.void) -> Row:
    subject, problem = sweep.history.subject, sweep.command_run.problem
    assert isinstance(problem.explainer, UserExplainer)
    text, verdict = numbered.text(int(entry["index"])), Verdict(entry["verdict"].decode())
    words = ["check", *subject.traits.words, *(problem.explainer.options or ()), "--input-text", escaped(text)]
    finding = Finding(decoded(text), "", "(not kept)", shlex.join(["yutcheck", *words]), size=size_of(text))
    row = row_of(subject, problem.facts, Evidence(Judgement(verdict, "it failed in an earlier run of this sweep")))
    return replace(row, finding=finding)
