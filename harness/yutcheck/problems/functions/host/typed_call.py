"""Running a script under the guard, with the same surroundings as the other version, and returning its effects."""

from __future__ import annotations

import contextlib
import os
import random
import sys
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from . import addresses, extras, guard, surroundings, trees
from .scope import Name, VersionScope
from .steps import IS_IN_A_HOST, SHOWN_MESSAGE, STOPPED, ScriptRun

# A call that uses chance is made with so many seeds.
_SEEDS = 12
_last: list[Any] = [None, None]


class CallOptions(NamedTuple):
    """How calls are made. Each of `names` stands for the subject, and the clock stands still at `now`.

    With `only_direct`, a call that a doctest makes only by way of another is not recorded.
    """

    exact: bool = False
    side_effects: bool = False
    names: Sequence[Name] = ()
    now: float = 0
    only_direct: bool = False


class Noticed:
    """What a block did beside giving values: what it `printed`, and whether it used chance."""

    printed: dict[str, str]
    used_chance = False


def scope_of(subject: Any, options: CallOptions) -> VersionScope:
    """Return the subject's scope, which a host keeps. Our own process keeps nothing of the user's."""
    if not IS_IN_A_HOST:
        return VersionScope(subject, options.names)
    if _last[0] != options.names:
        _last[:] = options.names, VersionScope(subject, options.names)
    scope: VersionScope = _last[1]
    return scope


def answer(
    subject: Any, process: Any, options: Any, script: Any, seed: int, without_subject: bool = False
) -> tuple[Any, BaseException | None]:
    """Answer a request for one call. Return the fields of `calls.Effects`, and what its last step raised."""
    options = CallOptions(*options)
    scope = scope_of(subject, options)
    addresses.scatter()
    fields, run = effects(scope, script, options, seed, without_subject=without_subject)
    fields = trees.with_replaced(fields, process.folders) if trees.names_a_folder(fields, process.folders) else fields
    return {**fields, "kinds": run.kinds, "missing_variables": sorted(process.missing_variables)}, run.error


def effects(
    scope: VersionScope,
    script: Any,
    options: CallOptions,
    seed: int = 0,
    observer: Any = None,
    *,
    without_subject: bool = False,
) -> tuple[Any, ScriptRun]:
    """Run a script. Return the fields of `calls.Effects`, and its first run."""
    module = scope.module if options.exact else {}
    before, runs = extras.checksums_of(module), [ScriptRun(scope, options.exact, observer)]
    with protected(options) as watch:
        for offset in range(_SEEDS):
            with noticing(options, seed + offset) as noticed:
                runs[-1].run(script, without_subject=without_subject)
            runs[-1].fields["printed"] = noticed.printed
            if not noticed.used_chance or offset + 1 == _SEEDS:
                break
            runs.append(ScriptRun(scope, options.exact, observer))
        fields = {**runs[0].fields, "globals": extras.changes_of(module, before)}
    if watch.attempt:
        return {"end": STOPPED, "result": None, "message": watch.attempt[:SHOWN_MESSAGE]}, runs[0]
    fields.update({"wrote": True} if observer and watch.wrote else {})
    return {**fields, "with_other_seeds": [each.fields for each in runs[1:]]}, runs[0]


@contextlib.contextmanager
def protected(options: CallOptions) -> Iterator[guard.SideEffectGuard]:
    """Guard a block against side effects, stop its clock, and leave the state of `random` as it was."""
    folder, state = os.environ["TMPDIR"] if IS_IN_A_HOST else None, random.getstate()
    extras.streams()  # The guard would stop that.
    clock = contextlib.nullcontext() if IS_IN_A_HOST else surroundings.installed(options.now)
    try:
        with clock, guard.guarded(folder, is_on=not options.side_effects, all_threads=IS_IN_A_HOST) as watch:
            yield watch
    finally:
        random.setstate(state)


@contextlib.contextmanager
def noticing(options: CallOptions, seed: int) -> Iterator[Noticed]:
    """Seed all chance for a block, and notice its use and any printing."""
    if IS_IN_A_HOST and not options.side_effects:
        guard.refuse_open_files(os.environ["TMPDIR"])
    noticed, numpy = Noticed(), sys.modules.get("numpy.random") if IS_IN_A_HOST else None
    random.seed(seed)
    seeded = random.getstate()
    if numpy:
        numpy.seed(seed % 2**32)
    first = numpy and numpy.get_state()[2]
    surroundings.reset(None if options.side_effects else seed)
    with extras.printed(is_kept=options.exact) as noticed.printed:
        yield noticed
    has_drawn = surroundings.state.draws or (numpy and numpy.get_state()[2] != first)
    noticed.used_chance = bool(has_drawn) or random.getstate() != seeded
