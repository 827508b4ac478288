"""In a worker: a user's function, loaded so that its modules meet no others of the same names."""

import inspect
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager, nullcontext, redirect_stdout
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from yutcheck.engine.subjects.callable import CallableSubject
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.annotations import SCOPE
from yutcheck.problems.functions.host import guard
from yutcheck.problems.functions.host.hints import plain_function
from yutcheck.problems.functions.host.scope import Name, VersionScope, classes_of, root_and_member
from yutcheck.problems.functions.host.trees import built
from yutcheck.problems.functions.parse import script_in
from yutcheck.programs.hosts import function_host


@dataclass
class Loaded:
    """A function with its own modules and import path. `folder` is the current folder while it is active."""

    function: Callable[..., Any]
    folder: str | None = None
    modules: dict[str, ModuleType] = field(default_factory=dict)
    path: list[str] = field(default_factory=lambda: list(sys.path))
    finders: list[Any] = field(default_factory=lambda: list(sys.meta_path))

    @cached_property
    def classes(self) -> dict[str, type]:
        with self.active():
            return classes_of(self.function)

    @contextmanager
    def active(self) -> Iterator[None]:
        """Make imports within the block find this function's own modules. A callable keeps the caller's."""
        token = SCOPE.set(getattr(plain_function(self.function), "__globals__", {}))
        try:
            with nullcontext() if self.folder is None else self._with_own_modules(self.folder):
                yield
        finally:
            SCOPE.reset(token)

    @contextmanager
    def _with_own_modules(self, folder: str) -> Iterator[None]:
        before, others = dict(sys.modules), (sys.path[:], sys.meta_path[:], sys.argv[:], sys.dont_write_bytecode)
        sys.modules.update(self.modules)
        sys.path[:], sys.meta_path[:], sys.dont_write_bytecode = self.path, self.finders, True
        try:
            with chdir(folder), redirect_stdout(sys.stderr):
                yield
        finally:
            self.path, self.finders = sys.path[:], sys.meta_path[:]
            roots = tuple(os.path.join(each, "") for each in self.path if each not in others[0])  # noqa: PTH118
            for name, module in sys.modules.items() - before.items():
                if name in self.modules or _is_own(module, roots):
                    self.modules[name] = sys.modules.pop(name)
            sys.modules.update(before)
            sys.path[:], sys.meta_path[:], sys.argv[:], sys.dont_write_bytecode = others

    def load(self, file: str, name: str) -> Any:
        """Load a name from another file, such as a strategy, which may import the function's own modules."""
        with self.active():
            return function_host.subject_in(function_host.load(Path(file)), name)


def _is_own(module: ModuleType, roots: tuple[str, ...]) -> bool:
    """Whether a module is the user's. A library is shared, since many in C cannot be loaded twice."""
    if not isinstance(module, ModuleType):
        return False
    places = [vars(module).get("__file__") or "", *vars(module).get("__path__", ())]
    is_installed = any(each.endswith((".so", ".pyd")) for each in places)
    own = (each for each in places if each.startswith(roots) or function_host.REVISION_FOLDER in each)
    return not is_installed and any(
        "site-packages" not in each or each.startswith(tuple(root for root in roots if "site-packages" in root))
        for each in own
    )


def loaded(subject: Subject, scratch: str, side_effects: bool) -> Loaded:
    """Load a subject's function in this process. It is known to load, since its host did so under the limits."""
    if isinstance(subject, CallableSubject):
        return Loaded(subject.function)
    assert isinstance(subject, ProgramSubject) and subject.program
    return _from_file(*subject.program.argv[-2:], scratch, side_effects)


def member_of(side: Loaded, member: str, names: Sequence[Name], history: str) -> Loaded:
    """Return a member of a side's class as a function. A call replays the script `history`, with its own last step."""
    scope, root = VersionScope(side.function, names), root_and_member(side.function)[0]
    name = scope.member if scope.member and scope.spelt(scope.member) == member.strip("=") else member.strip("=")
    held = inspect.getattr_static(root, name or "__init__")
    is_bound = isinstance(held, classmethod | staticmethod)

    def call(*args: Any, **kwargs: Any) -> Any:
        scope.variables, script = {}, script_in(history)
        for step in script:
            own = (
                [built(each, scope.value_of) for each in step.arguments.as_trees]
                if step is not script[-1]
                else (args, kwargs)
            )
            function, _ = scope.action(built(step.owner, scope.value_of), step.member, [])
            value = scope.variables[step.variable] = function(*own[0], **own[1])
        return value

    vars(call)["__wrapped__"] = getattr(root, name) if is_bound else partial(getattr(held, "fset", held), None)
    return replace(side, function=call)


@lru_cache(16)
def _from_file(file: str, name: str, scratch: str, side_effects: bool) -> Loaded:
    holder, known = Loaded(print, scratch), guard.open_descriptors()
    holder.function = holder.load(file, name)
    # A database or a socket that the import opened is cut off, since the guard cannot see what goes through it.
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        for descriptor, _ in () if side_effects else guard.writable_outside(scratch, known):
            os.dup2(nothing.fileno(), descriptor)
    return holder
