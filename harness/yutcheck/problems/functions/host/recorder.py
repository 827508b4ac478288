"""Recording the calls that reach a subject, as scripts. A tracer watches them, so no code of the user's is changed."""

from __future__ import annotations

import collections
import contextlib
import functools
import inspect
import itertools
import os
import sys
import types
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

from . import operators, trees
from .objects import stem_of
from .project import Project, functions_in, is_test
from .recorded_values import RecordedValues, Unwritable

# The variable that names the file with a pytest plugin's request.
REQUEST = "YUTCHECK_RECORD"
_RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
# For one test: the calls that are watched once there is a record, and the steps and scripts that are written.
_MOST_CALLS, _MOST_STEPS, _MOST_SCRIPTS = 5000, 100, 30
# Until there is a record, a test's further calls are watched for a subject's alone, up to this many.
_MOST_CALLS_TO_A_RECORD = 200_000
_LONGEST_HISTORY, _LONGEST_SCRIPT, _MOST_OBJECTS = 12, 24, 5000
# After so many scripts of one test, each further case of it gives one.
_SCRIPTS_OF_A_TEST = 200
_OF_ANOTHER_MEMBER, _MOST_CLOSURES = 3, 8
_STEPS_ON_ANY_CLASS = 3000
_MOST_OF_A_SHAPE, _MOST_SHAPES = 12, 300


class _Entry:
    """A way into a function: the `member` of a step, and the `name` of its owner if that is no object."""

    def __init__(self, function: Any, member: str, holder: Any, name: Any = None) -> None:
        self.function, self.member, self.name = function, member, name
        # The file and the name of the function that it is, if that is a subject.
        self.subject: Any = None
        # That of a function which a call of the subject returned.
        self.history: _History | None = None
        # The classes that have it.
        self.kinds: set[Any] = set()
        # Of an object or a class, as the first parameter.
        self.has_receiver = inspect.isclass(holder) and name is None


class _History:
    """An object's class, and the steps that made and used it. A step is its serial number, this, and its call."""

    def __init__(self, kind: type) -> None:
        self.kind, self.steps = kind, list[Any]()


class Recorder:
    """Records the calls of `subjects`, each a file with the names of a root and a member in it.

    If it `sees_reads`, to read any property is a step of an object's history. If it is `only_direct`, a call from
    within another is left out.
    """

    def __init__(
        self,
        project: Project,
        subjects: Sequence[Sequence[str]],
        *,
        sees_reads: bool = False,
        only_direct: bool = False,
    ) -> None:
        self._only_direct = only_direct
        self._project, self._subjects, self._sees_reads = project, subjects, sees_reads
        self._entries: dict[int, list[_Entry]] = {}
        self._codes: list[Any] = []  # So that their ids stay theirs.
        self._scanned: set[int] = set()
        # The subjects' classes, and those whose objects they were given.
        self._roots: dict[type, Any] = {}
        self._wanted: set[type] = set()
        # By id alone, since a reference would keep an object alive. A stale entry only spoils a script.
        self._histories: dict[int, _History] = {}
        self._values = RecordedValues(project, self._variable_for)
        self._open: list[set[int]] = []
        self._serials = itertools.count()
        self._samples: dict[Any, dict[Any, dict[int, Any]]] = {}
        self._calls = self._steps = self._scripts = self._modules = 0
        self._awaits_an_import, self._has_a_hook, self._all_steps = False, False, 0
        self._scripts_of, self._most_scripts = collections.Counter[str](), _MOST_SCRIPTS
        self._members, self._has_a_record = {each[2] for each in subjects} - {""}, False
        self._of_members = collections.Counter[Any]()
        self.unwritable: set[str] = set()
        self._is_thorough = False

    def scripts(self) -> dict[Any, list[Any]]:
        """Return a sample of scripts by file and root, each with whether it is a guess. Each shape comes early."""
        found = {}
        for subject, samples in self._samples.items():
            columns = ([sample[key] for key in sorted(sample)] for sample in samples.values())
            found[subject] = [each for row in itertools.zip_longest(*columns) for each in row if each]
        return found

    @contextlib.contextmanager
    def recording(self, name: str = "", *, only_imports: bool = False, is_thorough: bool = False) -> Iterator[None]:
        """Record within a block, such as one case of the test `name`. With `only_imports`, the rest is not slowed.

        If it `is_thorough`, histories are kept up to its end.
        """
        self._is_thorough = is_thorough
        self._of_members.clear()
        self._most_scripts = _MOST_SCRIPTS if self._scripts_of[name] < _SCRIPTS_OF_A_TEST or not name else 1
        if len(sys.modules) != self._modules:
            self._modules = len(sys.modules)
            for module in list(sys.modules.values()):
                if type(module) is types.ModuleType and id(vars(module)) not in self._scanned:
                    self.scan(vars(module))
        other, self._open, self._calls, self._steps, self._scripts = sys.gettrace(), [], 0, 0, 0
        if only_imports and not self._has_a_hook:
            sys.addaudithook(self._on_audit_event)
        self._awaits_an_import, self._has_a_hook = only_imports, self._has_a_hook or only_imports
        sys.settrace(None if only_imports else self._on_call)
        try:
            yield
        finally:
            self._awaits_an_import = False
            self._scripts_of[name] += self._scripts
            sys.settrace(other)

    def _on_audit_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec" and self._awaits_an_import:
            file = getattr(arguments[0], "co_filename", "")
            if is_test(file) or self._project.has(file):
                sys.settrace(self._on_call)

    def scan(self, space: dict[str, Any], roots: dict[str, Any] | None = None) -> None:
        """Learn the ways into a module, if it is the project's. `roots` are subjects under other names than theirs."""
        self._scanned.add(id(space))
        if not self._project.has(file := space.get("__file__")):
            return
        self._values.add_constants(space)
        real = os.path.realpath(file or "")
        named = [each[1:] for each in self._subjects if each[0] == real]
        found = ((roots or {}).get(root) or _at_path(space, root) for root, _ in named)
        subjects = {id(each): (each, root) for each, (root, _) in zip(found, named) if each is not None}  # noqa: B905
        own = {id(value): (value, name) for name, value in list(space.items()) if _is_defined_in(value, space)}
        for value, name in {**own, **subjects}.values():
            subject = (real, name) if id(value) in subjects else None
            if inspect.isclass(value):
                self._roots.update({value: subject} if subject else {})
                self._add_class(value, {member for root, member in named if root == name and subject})
            elif name[0] != "_" or subject:
                self._add(value, "", value, ("global", name, [space["__name__"], name]), subject)

    def _add_class(self, kind: type, subjects: set[str]) -> None:
        for name in dir(kind):
            value = inspect.getattr_static(kind, name, None)
            if name in ("__init__", "__new__"):
                self._add(value, "", kind)
            elif isinstance(value, staticmethod) and (operators.is_public(name) or name in subjects):
                with contextlib.suppress(Unwritable):
                    self._add(value, name, kind, self._values.tree(kind), self._roots.get(kind))
            elif isinstance(value, property) and (name[0] != "_" or name in subjects):
                self._add(value.fget if name in subjects or self._sees_reads else None, f".{name}", kind)
                self._add(value.fset, f"{name}=", kind)
            elif operators.is_public(name) or name in subjects:
                self._add(value, name if callable(value) or isinstance(value, classmethod) else f".{name}", kind)

    def _add(self, value: Any, member: str, holder: Any, name: Any = None, subject: Any = None) -> None:
        function = None if value is None or inspect.isclass(value) else next(functions_in(value), None)
        if function is None:
            return
        entries = self._entries[id(function.__code__)] = list(self._entries.get(id(function.__code__), ()))
        self._codes.append(function.__code__)
        if not (entry := next((each for each in entries if each.function is function), None)):
            entries.append(entry := _Entry(function, member, holder, name))
        entry.kinds.update([holder] * inspect.isclass(holder))
        if subject:
            entry.subject, entry.name = subject, name

    def _on_call(self, frame: Any, _event: str, _value: Any) -> Any:
        self._calls += 1
        most = _MOST_CALLS if self._has_a_record else _MOST_CALLS_TO_A_RECORD
        is_enough = self._calls > most or (self._has_a_record and self._scripts >= self._most_scripts)
        if is_enough and not self._is_thorough and frame.f_code.co_name != "<module>":
            sys.settrace(None)
            return None
        if (entries := self._entries.get(id(frame.f_code))) is None:
            return self._on_new_code(frame)
        if not entries or not (entries[1:] or self._may_follow(entries[0])):
            return None
        if frame.f_trace:  # A generator goes on.
            self._open.append(set())
            return frame.f_trace
        try:
            return self._on_entry(frame, entries)
        except Exception:
            return None

    def _may_follow(self, entry: _Entry) -> bool:
        """Whether a call may be the subject's, or a part of the history of what the subject gets."""
        # Which objects those are is not known at first.
        is_early = self._all_steps < _STEPS_ON_ANY_CLASS or not entry.has_receiver
        if entry.subject or (not self._open and is_early and (self._calls <= _MOST_CALLS or self._is_thorough)):
            return True
        return not (entry.kinds.isdisjoint(self._roots) and entry.kinds.isdisjoint(self._wanted))

    def _on_new_code(self, frame: Any) -> Any:
        code = frame.f_code
        if code.co_name == "<module>":
            self._calls = 0
            return self._on_import if self._project.has(code.co_filename) else None
        self._codes.append(code)
        self._entries[id(code)] = []
        if code.co_name == "__init__" and code.co_argcount and is_test(code.co_filename):
            kind = type(frame.f_locals.get(code.co_varnames[0]))
            self._add(inspect.getattr_static(kind, "__init__", None), "", kind)
            return self._on_call(frame, "call", None)
        return None

    def _on_import(self, frame: Any, event: str, _value: Any) -> Any:
        frame.f_trace_lines = False
        if event == "return":
            self._calls = 0
            with contextlib.suppress(Exception):
                self.scan(frame.f_globals)
        return self._on_import

    def _on_entry(self, frame: Any, entries: list[_Entry]) -> Any:
        """Start on a call that may be a step, and return the tracer that sees it end."""
        given = frame.f_locals
        is_alone = len(entries) == 1 and not entries[0].history
        entry = entries[0] if is_alone else next(each for each in entries if _is_running(each.function, given))
        args, kwargs = _arguments(entry.function, frame.f_code, given)
        receiver = args.pop(0) if entry.has_receiver else None
        kind = receiver if inspect.isclass(receiver) else type(receiver)
        root = next(filter(None, map(self._roots.get, kind.__mro__)), None) if entry.has_receiver else None
        is_busy = any(id(receiver) in each for each in self._open) and not inspect.isclass(receiver)
        if not self._may_follow(entry) or (is_busy and not entry.member) or (self._only_direct and self._open):
            return None
        self._open.append(
            {id(each) for each in (receiver, *args) if type(each) not in trees.PLAIN and each is not None}
        )
        subject, history = entry.subject or root, entry.history or self._history_of(receiver)
        is_a_use = bool(entry.history or (entry.member and entry.has_receiver and receiver is not kind))
        write = functools.partial(self._call_of, entry, receiver, args, kwargs, bool(subject))
        # Any other call is written only once it has given an object.
        is_named = bool(entry.subject or (root and (entry.member.strip(".=") or "__init__") in self._members))
        is_wanted = subject and self._of_members[subject, entry.member] < (
            self._most_scripts if is_named else _OF_ANOTHER_MEMBER
        )
        is_due = is_wanted or (is_a_use and not is_busy)
        call = write() if is_due and not (is_a_use and history and len(history.steps) > _LONGEST_HISTORY) else None
        serial = next(self._serials)
        if call and is_wanted:
            self._of_members[subject, entry.member] += 1
            self._scripts += is_named or not self._members
            self._has_a_record |= is_named or not self._members
            self._keep(subject, (serial, None, call))

        def on_end(frame: Any, event: str, value: Any) -> Any:
            nonlocal write, receiver
            if event == "return":
                del self._open[-1:]
                if write is not None:
                    with contextlib.suppress(Exception):
                        is_new = entry.has_receiver and not entry.member and receiver is not kind
                        made = receiver if is_new else None if frame.f_code.co_flags & _RESUMABLE else value
                        used = (entry.history or self._history_of(receiver)) if is_a_use and not is_busy else None
                        self._on_return(serial, call, write, made, used, is_new, subject)
                write = receiver = None  # type: ignore[assignment]
            return on_end

        frame.f_trace_lines = False
        return on_end

    def make(self, function: Any, action: Any, args: Any, kwargs: Any, marks: list[Any]) -> Any:
        """Have `action` make a call of a function, and record it just as it was given. Its step is added to `marks`."""
        tracer, serial, value = sys.gettrace(), next(self._serials), None
        sys.settrace(None)
        entry = next((each for found in self._entries.values() for each in found if each.function is function), None)
        receiver, rest = (args[0], args[1:]) if entry and entry.has_receiver and args else (None, args)
        is_an_object = receiver is not None and not inspect.isclass(receiver)
        call = self._call_of(entry, receiver, list(rest), kwargs, True) if entry else None
        try:
            value = action(*args, **kwargs)
            return value
        finally:
            if entry and call:
                is_new = is_an_object and not entry.member
                used = self._history_of(receiver) if is_an_object and entry.member else None
                self._on_return(serial, call, None, made := receiver if is_new else value, used, is_new, entry.subject)
                history = self._history_of(made)
                marks.append(history.steps[0] if history and history.steps[0][0] == serial else (serial, None, call))
            sys.settrace(tracer)

    def _on_return(
        self, serial: int, call: Any, write: Any, made: Any, used: _History | None, is_new: bool, subject: Any
    ) -> None:
        """Add a call to the history of the object that it `used`, and start that of one that it `made`."""
        is_a_closure = subject and type(made) is types.FunctionType and self._is_a_closure(made)
        is_an_object = is_a_closure or (made is not None and self._values.is_an_object(made))
        known = self._history_of(made) if is_an_object else None
        # What a call made within itself has that call as its history.
        if is_an_object and (is_new or not known or known.steps[0][0] > serial) and (call := call or write()):
            if len(self._histories) >= _MOST_OBJECTS:
                del self._histories[next(iter(self._histories))]
            history = self._histories[id(made)] = _History(type(made))
            history.steps.append((serial, history, call))
            if used:
                used.steps.append(history.steps[0])
            if is_a_closure:
                self._follow(made, history, subject)
        elif used and call:
            used.steps.append((serial, None, call))

    def _is_a_closure(self, function: Any) -> bool:
        file = function.__code__.co_filename
        return file[:1] == "<" or bool(function.__closure__ and self._project.has(file))

    def _follow(self, function: Any, history: _History, subject: Any) -> None:
        """Record the calls of a function that a subject has returned, as a decorator does."""
        entry, others = (
            _Entry(function, "__call__", None, ("var", history, [])),
            self._entries.get(id(function.__code__), []),
        )
        entry.subject, entry.history = subject, history
        self._codes += [function.__code__] * (not others)
        recent = [each for each in others if each.history][:_MOST_CLOSURES]
        self._entries[id(function.__code__)] = [entry, *recent, *(each for each in others if not each.history)]

    def _call_of(self, entry: _Entry, receiver: Any, args: Any, kwargs: Any, is_wanted: bool) -> Any:
        """Return a call's owner, member and arguments as trees, and whether it is a guess; or `None`."""
        self._steps, self._all_steps = self._steps + 1, self._all_steps + 1
        if self._steps > _MOST_STEPS and not (is_wanted or self._is_thorough):
            return None
        values, member = self._values, entry.member
        # A traceback cannot be written, and a hash is compared by way of another object.
        args = [*args[:2], None] if member in operators.AFTER else [receiver] if member == "__hash__" else args
        values.start(wanted=self._wanted if is_wanted else set())
        try:
            is_made = not member and entry.has_receiver and not inspect.isclass(receiver)
            owner = entry.name or values.tree(type(receiver) if is_made else receiver)
            call = (
                owner,
                member,
                tuple(map(values.tree, args)),
                tuple((name, values.tree(kwargs[name])) for name in kwargs),
            )
        except Unwritable as error:
            self.unwritable.update([str(error)] * (is_wanted and len(self.unwritable) < 10))
            return None
        return call[0], "" if member == "__call__" else member, *call[2:], values.is_guess

    def _history_of(self, value: Any) -> _History | None:
        history = self._histories.get(id(value))
        return history if history and history.kind is type(value) else None

    def _variable_for(self, value: Any) -> Any:
        history = self._history_of(value)
        return history and ("var", history, [])

    def script_around(self, step: Any, *, is_whole: bool = True) -> tuple[list[Any], int, bool] | None:
        """Return the script of a step and of its objects' histories, its place there, and whether that is a guess.

        Unless it `is_whole`, each object is only made.
        """
        steps, waiting, seen = {step[0]: step}, [step], set()
        while waiting and len(steps) <= _LONGEST_SCRIPT:
            serial, made, call = waiting.pop()
            own: Any = [("var", made, [])] if made and serial == step[0] else []
            for node in trees.nodes_of([call[0], list(call[2]), [each for _, each in call[3]], own]):
                if node[0] == "var" and node[1] not in seen:
                    seen.add(node[1])
                    history = node[1].steps[: None if is_whole else 1]
                    waiting += (each for each in history if each[0] not in steps)
                    steps.update((each[0], each) for each in history)
        if len(steps) > _LONGEST_SCRIPT:
            return None
        names: dict[_History, str] = {}
        script = []
        for _, made, (owner, member, args, named, _) in (steps[serial] for serial in sorted(steps)):
            if made:
                names[made] = f"{stem_of(made.kind.__name__)}{len(names) + 1}"
            owner, args, named = _with_names([owner, list(args), list(map(list, named))], names)
            script.append((names.get(made, ""), owner, member, tuple(args), tuple(map(tuple, named))))
        return script, sorted(steps).index(step[0]), any(each[2][4] for each in steps.values())

    def _keep(self, subject: Any, last: Any) -> None:
        """Add to a subject's sample the script that ends in a step."""
        if not (found := self.script_around(last)):
            return
        script, samples = found[0], self._samples.setdefault(subject, {})
        *_, member, args, named = script[-1]
        shape = member, len(script) > 2, *map(_shape_of, args), *((name, _shape_of(each)) for name, each in named)
        if shape in samples or len(samples) < _MOST_SHAPES:
            # The smallest checksums are a fair sample, and the same one in whatever order the tests run.
            sample = samples.setdefault(shape, {})
            sample[zlib.crc32(ascii(script).encode())] = script, found[2]
            if len(sample) > _MOST_OF_A_SHAPE:
                del sample[max(sample)]


def _at_path(space: dict[str, Any], path: str) -> Any:
    first, *rest = path.split(".")
    return functools.reduce(lambda held, name: getattr(held, name, None), rest, space.get(first))


def _is_defined_in(value: Any, space: dict[str, Any]) -> bool:
    is_code = inspect.isclass(value) or inspect.isfunction(value) or type(value).__module__ == "functools"
    return is_code and getattr(value, "__module__", None) == space.get("__name__")


def _is_running(function: Any, given: dict[str, Any]) -> bool:
    """Whether a frame is that of this function, and not of another that one decorator made from the same code."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or ())  # noqa: B905
    return all(given.get(name) is cell.cell_contents for name, cell in cells)


def _arguments(function: Any, code: Any, given: dict[str, Any]) -> tuple[list[Any], dict[str, Any]]:
    """Return the arguments of a call from its frame's variables. Those that have their defaults are left out."""
    names = collections.deque(code.co_varnames)
    in_order = [names.popleft() for _ in range(code.co_argcount)]
    by_name = [names.popleft() for _ in range(code.co_kwonlyargcount)]
    more = given[names.popleft()] if code.co_flags & inspect.CO_VARARGS else ()
    defaults = {**dict(zip(in_order[::-1], (function.__defaults__ or ())[::-1])), **(function.__kwdefaults__ or {})}  # noqa: B905
    passed = [name for name in (*in_order, *by_name) if name not in defaults or given[name] is not defaults[name]]
    required = max((at + 1 for at, name in enumerate(in_order) if name not in defaults), default=0)
    only = max((at + 1 for at, name in enumerate(in_order[: code.co_posonlyargcount]) if name in passed), default=0)
    positional = in_order if more else in_order[: max(required, only)]
    kwargs = {name: given[name] for name in passed if name not in positional}
    kwargs.update(given[names.popleft()] if code.co_flags & inspect.CO_VARKEYWORDS else {})
    return [*(given[name] for name in positional), *more], kwargs


def _with_names(tree: Any, names: dict[_History, str]) -> Any:
    if type(tree) is list:
        return [_with_names(each, names) for each in tree]
    if type(tree) is not tuple:
        return tree
    return ("var", names[tree[1]], []) if tree[0] == "var" else (*tree[:2], _with_names(tree[2], names))


def _shape_of(tree: Any) -> Any:
    if type(tree) is not tuple:
        return type(tree).__name__
    return tree[0], *(_shape_of(each) for each in tree[2][:1] if type(each) is not list)
