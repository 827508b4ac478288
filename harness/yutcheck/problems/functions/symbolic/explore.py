"""Exploring every path through both functions with CrossHair, until one differs or none is left."""

import copy
import enum
from collections.abc import Callable
from contextlib import ExitStack
from inspect import Parameter, Signature
from typing import Annotated, Any, Literal, get_args, get_origin

from crosshair import core_and_libs  # noqa: F401  It registers the models of the standard library.
from crosshair.auditwall import SideEffectDetected, engage_auditwall
from crosshair.core import (
    deep_realize,
    explore_paths,
    proxy_for_type,
    register_type,
    suspected_proxy_intolerance_exception,
)
from crosshair.options import DEFAULT_OPTIONS
from crosshair.statespace import RootNode, StateSpace, VerificationStatus, context_statespace
from crosshair.tracers import NoTracing, PushedModule, ResumedTracing
from crosshair.util import CrosshairUnsupported, IgnoreAttempt, NotDeterministic, PathTimeout, UnexploredPath

from yutcheck.base import clock
from yutcheck.base.text import shorten
from yutcheck.problems.functions.annotations import is_standard, without_bounds
from yutcheck.problems.functions.calls import Effects, disagreement
from yutcheck.problems.functions.constructors import bare_constructors, does_more_than_store
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.domain import domain_of
from yutcheck.problems.functions.host import extras, trees, typed_call
from yutcheck.problems.functions.host.scope import NoSuchClass, VersionScope, finder
from yutcheck.problems.functions.host.steps import RAISED, RETURNED, UNBUILT
from yutcheck.problems.functions.loading import Loaded
from yutcheck.problems.functions.parse import arguments_in
from yutcheck.problems.functions.script import for_a_host, plain_call
from yutcheck.problems.functions.source import Arguments
from yutcheck.problems.functions.symbolic.bounds import helpful_bound
from yutcheck.problems.functions.symbolic.task import Explored, Task
from yutcheck.problems.functions.symbolic.trust import Auditor

_MOST_CALLS = 200
_FROZEN = (int, bool, float, str, bytes, type(None), tuple, frozenset)


def _literal(factory: Any, *options: Any) -> Any:
    """Model `Literal`, which CrossHair does not. Within a container this is not called, and the type stands in."""
    options = get_args(factory.pytype) or options
    return next((each for each in options[:-1] if factory.space.smt_fork(desc="literal")), options[-1])


register_type(Literal, _literal)


class Explorer:
    """Runs one exploration. It passes its state to `tell` after each path, since it may be killed at any time."""

    def __init__(self, task: Task, tell: Callable[[Explored], None]) -> None:
        self._task, self._tell, self._domain = task, tell, domain_of(task.call_sources)
        domain, self._state = self._domain, Explored()
        self._order = 1 if task.reference_first else -1
        self._sides = [domain.old, domain.new][:: self._order]
        self._comparator = Comparator(symbolic=True, exact=task.comparator.exact)
        self._auditor = Auditor(self._sides, self._hindered) if task.proof else None
        with domain.new.active():
            below = {each.name: list(domain.hints_of_both(each)) for each in domain.parameters}
        origins = {
            each: [get_origin(hint) or hint for hint in hints if hint is not None] for each, hints in below.items()
        }
        # CrossHair's lists and tuples do not behave as Python's do, so for a proof only their items are symbolic.
        self._is_rebuilt = task.proof or any(
            isinstance(kind, type) and not is_standard(kind) for kinds in origins.values() for kind in kinds
        )
        # Only these need a walk through the value, which settles the length of every list in it.
        self._to_test = [
            each
            for each in domain.parameters
            if {Annotated, Literal} & {*origins[each.name]} or not domain.has_one_annotation(each)
        ]
        self._changeable = {name for name, kinds in origins.items() if not all(map(_is_frozen, kinds))}
        self._state.bound = helpful_bound(domain, task.call_sources.where)
        self._state.concerns = domain.signatures.concerns
        if self._auditor:
            self._auditor.look_at_annotations(below)
            if task.call_sources.where and any(map(does_more_than_store, domain.classes)):
                self._hindered("--where would see the arguments before their constructors have run")

    def run(self) -> None:
        """Explore until a difference, the last path or the deadline. The user's code is barred from side effects."""
        _ = [each.classes for each in self._sides]
        self._tell(self._state)
        if self._auditor:
            self._auditor.take_out_models()
        extras.streams()
        engage_auditwall()
        seconds, root, started = self._task.seconds, RootNode(), clock.now()
        options = DEFAULT_OPTIONS.overlay(
            analysis_kind=[],
            per_condition_timeout=seconds,
            per_path_timeout=max(seconds**0.5, 1),
            max_uninteresting_iterations=0,
        )
        paths = explore_paths(lambda _: self._path(), Signature(), options, root, self._ended, self._not_repeatable)
        try:
            for source, differs, results in paths:
                self._try(source, differs, results)
                self._tell(self._state)
                if self._state.has_difference or self._task.stop.exists() or clock.now() > started + seconds:
                    break
        except BaseException as error:
            self._hindered(f"CrossHair failed with {shorten(repr(error), 80)}")
        else:
            self._conclude(paths.exhausted, root)
        self._tell(self._state)

    def _conclude(self, is_exhausted: bool, root: RootNode) -> None:
        state = self._state
        if self._auditor:
            self._auditor.look_at_state()
        if is_exhausted and not state.paths and not state.obstacles:
            self._hindered("no arguments meet the conditions")
        if (
            is_exhausted
            and root.child.get_result().verification_status is not VerificationStatus.CONFIRMED
            and not state.obstacles
        ):
            self._hindered("CrossHair could only approximate some path")
        state.is_exhausted = is_exhausted

    def _path(self) -> tuple[Any, bool, list[Any] | None]:
        """Run one path. Return the original arguments, whether the functions differ, and if not, any results."""
        try:
            with PushedModule(self._auditor) if self._auditor else ExitStack():
                values = self._values()
                if not self._is_legal(values):
                    return self._dropped(values)
                kept = copy.deepcopy(values)
                try:
                    one, other = [self._effects(side, values) for side in self._sides]
                except _Refused:
                    return self._dropped(kept)
                if one[0] != other[0]:
                    return kept, True, []
                results = [
                    trees.tree_of(each.value) if isinstance(each, _Later) else each for _, each, _ in (one, other)
                ]
            return kept, self._differ(results, one[2], other[2]), results * self._task.proof
        except UnexploredPath as error:
            with NoTracing():
                too_hard = isinstance(error, PathTimeout) or not isinstance(error, CrosshairUnsupported)
                self._hindered(
                    "z3 could not decide a path in time"
                    if too_hard
                    else f"CrossHair cannot model something: {shorten(str(error), 80)}".removesuffix(": ")
                )
                self._tell(self._state)
            raise

    def _values(self) -> dict[str, Any]:
        domain, values = self._domain, {}
        with NoTracing(), domain.new.active(), bare_constructors(domain.classes):
            space = context_statespace()
            for each in domain.parameters:
                if Parameter.empty in (domain.hint_of(each), *get_args(domain.hint_of(each))):
                    continue
                if each.default is Parameter.empty or space.smt_fork(desc=f"{each.name}_is_given"):
                    values[each.name] = proxy_for_type(
                        hint if get_origin(hint := domain.hint_of(each)) is Literal else without_bounds(hint),
                        each.name + space.uniq(),
                        allow_subtypes=True,
                    )
        return values

    def _is_legal(self, values: dict[str, Any]) -> bool:
        domain = self._domain
        with NoTracing(), domain.new.active(), ResumedTracing():
            holds = not domain.where.tests or domain.meets_conditions(copy.deepcopy(values))
            return holds and domain.meets_annotations(values, self._to_test)

    def _dropped(self, values: dict[str, Any]) -> tuple[Any, bool, None]:
        """Skip a path with illegal arguments. A proof also tries them for real, in case only the model refuses them."""
        if not self._task.proof:
            raise IgnoreAttempt
        return values, False, None

    def _effects(self, side: Loaded, values: dict[str, Any]) -> tuple[str, Any, list[Any]]:
        """Call one function. Return how it ended, its value or exception, and the arguments it may have changed."""
        if self._is_rebuilt:
            wanted = {name: trees.tree_of(each, to_build=True) for name, each in values.items()}
            try:
                own = {name: trees.built(each, finder(side.classes)) for name, each in wanted.items()}
            except (NotDeterministic, SideEffectDetected, RecursionError, MemoryError, NoSuchClass):
                raise
            except Exception as error:
                _require_own(error)
                if side is self._domain.old:
                    raise _Refused from None
                return UNBUILT, None, []
        else:
            own = {name: copy.deepcopy(each) for name, each in values.items()}
        args, kwargs = self._domain.call_with(own)
        changeable = [each for name, each in own.items() if name in self._changeable]
        with NoTracing(), side.active(), ResumedTracing():
            try:
                value = side.function(*args, **kwargs)
                return (
                    RETURNED,
                    trees.tree_of(value) if hasattr(value, "__next__") else _Later(value),
                    changeable,
                )
            except (NotDeterministic, SideEffectDetected, RecursionError, MemoryError):
                raise
            except (Exception, SystemExit) as error:
                _require_own(error)
                return RAISED, trees.raised(error), changeable
            finally:
                with NoTracing():
                    if self._auditor:
                        self._auditor.look_at_state()

    def _differ(self, results: list[Any], *changeable: list[Any]) -> bool:
        if self._comparator.mismatch(*results):
            return True
        states = list(map(trees.state_of, changeable))
        if any(
            node[0] in ("opaque", "private", "named") or node[:2] == ("iterator", trees.CUT)
            for node in trees.nodes_of([*results, *states])
        ):
            self._hindered("a result could not be compared whole")
        return self._comparator.mismatch(*states) is not None

    def _ended(
        self, space: StateSpace, _before: Any, _after: Any, outcome: Any, error: BaseException | None, _trace: Any
    ) -> tuple[str, bool, list[Any] | None] | None:
        """Return a finished path's outcome, with concrete arguments that take the path."""
        if error is not None:
            with NoTracing():
                effect = isinstance(error, SideEffectDetected)
                self._hindered("a function has side effects" if effect else f"a path ended in {type(error).__name__}")
            return None
        if outcome is None:
            raise IgnoreAttempt
        with NoTracing():
            if self._auditor:
                self._auditor.look_at_path(space)
        space.detach_path()
        values, results = deep_realize((outcome[0], outcome[2]))
        with NoTracing():
            arguments = self._domain.arguments_of(self._domain.call_with(values))
            return arguments.source, outcome[1], results

    def _try(self, source: str, differs: bool, modelled: list[Any] | None) -> None:
        """Run a path's arguments for real, which tests CrossHair's model of the path."""
        domain, state, exact = self._domain, self._state, self._task.comparator.exact
        try:
            arguments: Arguments = arguments_in(source)
            with domain.new.active():
                is_legal = domain.is_legal(arguments)
            if modelled is None and not is_legal:
                return
            results, script = [], plain_call(arguments)
            for side in self._sides:
                with side.active():
                    scope, options = VersionScope(side.function, (), side.classes), typed_call.CallOptions(exact)
                    results.append(Effects(**typed_call.effects(scope, for_a_host(script), options)[0]))
            really = is_legal and disagreement(self._task.comparator, script, *results[:: self._order]) is not None
            differs |= modelled is None or any(
                Comparator(exact=exact).mismatch(one, other.result)
                for one, other in zip(modelled, results, strict=False)
            )
        except Exception:
            is_legal = really = False
        state.paths += is_legal
        if is_legal and (really or differs or len(state.calls) < _MOST_CALLS // 2):
            state.calls = [source, *state.calls][:_MOST_CALLS] if really else [*state.calls, source][:_MOST_CALLS]
        if really:
            state.has_difference = True
            self._hindered("a difference did not stand when it was run again")
        elif (differs or not is_legal) and not state.obstacles:
            self._hindered(f"CrossHair's model and a real run disagree on {shorten(source, 60)}")

    def _not_repeatable(self) -> None:
        self._hindered("a function takes different paths on the same arguments")

    def _hindered(self, obstacle: str) -> None:
        self._state.obstacles[obstacle] = None


class _Refused(Exception):
    """A constructor of the reference refused the arguments."""


class _Later:
    """A value that is only walked once both functions have run."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _require_own(error: BaseException) -> None:
    with NoTracing():
        if isinstance(error, Exception) and suspected_proxy_intolerance_exception(error):
            raise CrosshairUnsupported("a function in C was given a symbolic value") from None


def _is_frozen(kind: Any) -> bool:
    """Whether a value of it cannot change. Anything that is no class only stands for the classes below it."""
    return (
        not isinstance(kind, type)
        or kind in _FROZEN
        or issubclass(kind, enum.Enum)
        or kind.__module__ in ("types", "typing")
    )
