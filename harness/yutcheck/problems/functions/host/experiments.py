"""Finding the calls that a test pins: it passes, and it fails if the old code answers just that call."""

from __future__ import annotations

import contextlib
import functools
import importlib.machinery
import inspect
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .interception import as_the_old_code, intercept, with_one_old_part
from .old_code import OldCode
from .project import functions_in
from .recorder import Recorder
from .steps import UNFIT, fits

_MOST_PINS, _MOST_PARTS = 16, 16
_ALL = range(sys.maxsize)
# The function that a subject starts in: the subject's place in the request, and that of a property's accessor.
Entry = Any


class Experiment(NamedTuple):
    """How a test is run. The old code answers the calls with the numbers in `windows`, by entry.

    With `in_part`, it only gives one `part` of the outcome, if any. `marked` calls are recorded. The names that are
    `restored` are there for the whole test, as are the lost bases that `rebased` names.
    """

    windows: dict[Entry, range] = {}  # noqa: RUF012
    in_part: bool = False
    part: Any = None
    marked: dict[Entry, range] = {}  # noqa: RUF012
    restored: Any = ()
    rebased: Any = ()


class ExperimentRun:
    """One run of a test, in a process of its own. `found` goes back to the process that plans the experiments."""

    def __init__(self, request: dict[str, Any], recorder: Recorder, experiment: Experiment) -> None:
        self._request, self._recorder, self._experiment = request, recorder, experiment
        self._old_code = OldCode(*request["old_code"])
        self._busy: set[Entry] = set()
        self._is_old, self._has_passed_on, self._marks = False, False, list[Any]()
        # Each call's entry in order, the place there of the first that the old code answered, and how that ended.
        self.found: dict[str, Any] = {"calls": [], "first_old": None, "outcome": None, "parts": []}
        self._counts: dict[Entry, int] = {}

    def prepare(self) -> None:
        """Take over the subjects' calls, and restore what the experiment asks for."""
        subjects, seen = self._request["subjects"], set()
        new = [_functions(sys.modules.get(each["module"]), each["name"]) for each in subjects]
        with self._old_code.active():
            old = [
                _functions(sys.modules.get(each["module"]), each["name"])
                if "." in each["name"]
                else _functions(self._old_code.modules.get(each["old_module"]), each["old_name"])
                for each in subjects
            ]
        for at, pairs in enumerate(map(zip, new, old)):
            for accessor, (function, old_function) in enumerate(pairs):
                if inspect.isfunction(function) and old_function is not None and function not in seen:
                    seen.add(function)
                    intercept(function, functools.partial(self._on_call, (at, accessor), function, old_function))
        for module, name in self._experiment.restored:
            _restore(module, name)
        lost = {kind: _names_of(bases) - _names_of(kind.__bases__) for kind, bases in self._old_code.bases.items()}
        self.found["rebased"] = [" ".join(sorted(each)) for each in lost.values() if each]
        for kind in (each for each in lost if " ".join(sorted(lost[each])) in self._experiment.rebased):
            with contextlib.suppress(TypeError):
                kind.__bases__ = self._old_code.bases[kind]

    def scripts(self) -> list[Any]:
        """Return the script of each marked call, or `None`."""
        around = self._recorder.script_around
        return [around(each[0]) or around(each[0], is_whole=False) if each else None for each in self._marks]

    def _on_call(self, entry: Entry, function: Any, old: Any, new: Any, args: Any, kwargs: Any) -> Any:
        if self._is_old or entry in self._busy:
            return new(*args, **kwargs)
        number = self._counts[entry] = self._counts.get(entry, -1) + 1
        self.found["calls"] += [entry] * (len(self.found["calls"]) < 10_000)
        self._busy.add(entry)
        try:
            if number in self._experiment.marked.get(entry, ()):
                self._marks.append([])
                return self._recorder.make(function, new, args, kwargs, self._marks[-1])
            # Python asks the other operand then, which is the same call to the test.
            is_passed_on, self._has_passed_on = self._has_passed_on, False
            if number not in self._experiment.windows.get(entry, ()) and not is_passed_on:
                return new(*args, **kwargs)
            if self._experiment.in_part:
                return with_one_old_part(
                    functools.partial(self._as_old, old), new, args, kwargs, self._experiment.part, self.found["parts"]
                )
            return self._as_old(old, *args, **kwargs)
        finally:
            self._busy.discard(entry)

    def _as_old(self, old: Any, /, *args: Any, **kwargs: Any) -> Any:
        self._is_old, is_first = True, self.found["first_old"] is None
        self.found["first_old"] = len(self.found["calls"]) if is_first else self.found["first_old"]
        try:
            value = as_the_old_code(self._old_code, old, args, kwargs)
        except Exception as error:
            is_unfit = isinstance(error, TypeError) and not fits(old, args, kwargs, error)
            self.found["outcome"] = (UNFIT, None) if is_unfit else ("raised", type(error).__name__)
            raise
        finally:
            self._is_old = False
        self._has_passed_on = value is NotImplemented
        self.found["outcome"] = "returned", repr(value) if type(value) in (bool, int, str) else None
        return value


def _names_of(bases: Any) -> set[str]:
    return {each.__name__ for base in bases for each in base.__mro__ if each.__name__[0] != "_"}


def _item_numbers(part: Any) -> int:
    """Return the sort key that puts each field of the first rows before those of later ones."""
    return sum(each for each in part[1] if type(each) is int)


def _functions(module: Any, name: str) -> list[Any]:
    """Return the function that a call of a subject starts in, or those of a property's accessors."""
    *path, last = name.split(".")
    holder = functools.reduce(lambda held, part: getattr(held, part, None), path, module)
    value = inspect.getattr_static(holder, last, None)
    if last == "__init__" and not any(functions_in(value)):
        value = inspect.getattr_static(holder, "__new__", None)
    accessors = (value.fget, value.fset) if isinstance(value, property) else [value]
    # An old method may be one of `object`'s.
    return [
        None if inspect.isclass(each) else next(functions_in(each), each if callable(each) else None)
        for each in accessors
    ]


def _restore(module: str, name: str) -> None:
    """Put something in the place of a name or a module that is gone."""
    if not name:
        made = sys.modules[module] = types.ModuleType(module)
        made.__spec__ = importlib.machinery.ModuleSpec(module, None)
        module, _, name = module.rpartition(".")
    *path, last = name.split(".")
    with contextlib.suppress(Exception):
        holder = functools.reduce(getattr, path, sys.modules[module])
        type.__setattr__(holder, last, print) if path else setattr(holder, last, print)


class PinFinder:
    """Plans the experiments on one test. `run` makes one, and gives what it found with how the test ended."""

    def __init__(self, request: dict[str, Any], run: Callable[[Experiment], dict[str, Any]]) -> None:
        self._subjects, self._gone, self._run = request["subjects"], request["gone"], run

    def pins(self) -> Iterator[dict[str, Any]]:
        """Yield what the test pins: calls, names that are gone, and the bases of classes."""
        plain = self._run(Experiment())
        if not plain["passed"]:
            return
        if self._gone and self._fails(Experiment(restored=self._gone)):
            yield from ({"gone": at} for at, each in enumerate(self._gone) if self._fails(Experiment(restored=[each])))
        yield from ({"bases": each} for each in plain["rebased"] if self._fails(Experiment(rebased=[each])))
        calls, doubtful = plain["calls"], set()
        for entry in dict.fromkeys(calls):
            left = _MOST_PINS
            for number, found in self._pinned(entry, range(calls.count(entry))):
                # A call that the old version does not take is a new one, and no difference.
                is_sound, is_new = self._is_sound(entry, found), found["outcome"] == (UNFIT, None)
                yield from [self._pin(entry, number, found)] if is_sound and not is_new else ()
                # An old method that lacks its fields raises this.
                if not is_sound or found["outcome"] in (("raised", "AttributeError"), ("raised", "TypeError")):
                    doubtful.add(self._class_of(entry))
                if not (left := left - 1):
                    break
        for kind in filter(None, doubtful):
            yield from self._jointly([each for each in dict.fromkeys(calls) if self._class_of(each) == kind], kind)

    def _fails(self, experiment: Experiment) -> dict[str, Any] | None:
        found = self._run(experiment)
        return found if found["failed"] else None

    def _pinned(self, entry: Entry, window: range) -> Iterator[tuple[int, dict[str, Any]]]:
        """Yield the calls in a window that fail the test by themselves, by halving it."""
        if found := self._fails(Experiment({entry: window})):
            if len(window) == 1:
                yield window[0], found
            for half in (window[: len(window) // 2], window[len(window) // 2 :]) if window[1:] else ():
                yield from self._pinned(entry, half)

    def _class_of(self, entry: Entry) -> Any:
        subject = self._subjects[entry[0]]
        return "." in subject["name"] and subject["module"] + subject["name"].rpartition(".")[0]

    def _is_sound(self, entry: Entry, found: dict[str, Any]) -> bool:
        """Whether a failure comes from what the old call did, and not from an object that two versions have shared."""
        if found["is_from_the_new_code"]:
            return False
        kind, later = self._class_of(entry), found["calls"][found["first_old"] :]
        others = {each for each in later if kind and each != entry and self._class_of(each) == kind}
        return not others or not self._fails(Experiment(dict.fromkeys(others, _ALL)))

    def _pin(self, entry: Entry, number: int, found: dict[str, Any]) -> dict[str, Any]:
        window = {entry: range(number, number + 1)}
        script = next(iter(self._run(Experiment(marked=window)).get("scripts", ())), None)
        pin = {"subject": entry[0], "script": script, "outcome": found["outcome"]}
        whole = self._run(Experiment(window, in_part=True))
        parts = sorted(dict.fromkeys(whole["parts"]), key=_item_numbers)[:_MOST_PARTS] if whole["passed"] else None
        if parts is not None:
            pin["parts"] = {each: bool(self._fails(Experiment(window, True, each))) for each in parts}
        return pin

    def _jointly(self, entries: list[Entry], kind: str) -> Iterator[dict[str, Any]]:
        """Yield all calls of a class, if the test fails when the old code answers them all."""
        found = self._fails(Experiment(dict.fromkeys(entries, _ALL)))
        if found and not found["is_from_the_new_code"]:
            runs = {each: self._run(Experiment(marked={each: range(_MOST_PINS + 1)})) for each in entries}
            for entry, run in runs.items():
                scripts = run.get("scripts", [None])
                # One that cannot be replayed may be the cause.
                for script in [*scripts, *[None] * (len(scripts) > _MOST_PINS)]:
                    yield {"subject": entry[0], "script": script, "jointly": kind}
