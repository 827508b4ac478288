"""Running a script once: a list of steps, each a call, whose arguments are trees. A plain call has one step."""

from __future__ import annotations

import contextlib
import inspect
import opcode
import time
import typing
from typing import Any

from . import extras, trees
from .scope import NoSuchClass, NoSuchMethod, VersionScope

RETURNED, RAISED, UNBUILT, EXHAUSTED, STOPPED = "returned", "raised", "unbuilt", "exhausted", "stopped"
# It starts the message of a call that never got into the function.
UNFIT = "the arguments do not fit: "
# The member of a step that only gives its owner's value a name.
VALUE = "="
SHOWN_MESSAGE = 200
IS_IN_A_HOST = __package__ == "yutcheck_host"
_clock = time.process_time if IS_IN_A_HOST else time.thread_time
_RAISE = opcode.opmap["RAISE_VARARGS"]
_CONSTRUCTED = frozenset(("record", "enum", "call"))


class ScriptRun:
    """One run of a script. `fields` are those of `calls.Effects`, and `error` is what its last step raised.

    `kinds` names the class of each step's value. The `observer`, if any, is told whether each step is the subject's.
    """

    def __init__(self, scope: VersionScope, exact: bool, observer: Any = None) -> None:
        self._scope, self._exact, self._observer = scope, exact, observer
        self.fields: dict[str, Any] = {}
        self.error: BaseException | None = None
        self.kinds: list[str] = []

    def run(self, script: Any, *, without_subject: bool = False) -> ScriptRun:
        """Run the steps, and then observe all objects. A step is left out if it needs the value of one that failed."""
        scope = self._scope
        scope.variables, self._is_plain = {}, len(script) == 1
        trees.titles.clear()
        if scope.is_class and scope.is_renamed:
            trees.titles[scope.root] = scope.title
        done, self._target, self._seconds = [], "", 0.0
        try:
            for step in script:
                done.append(self._step(step, without_subject))
                if done[-1][0]["end"] == UNBUILT and not without_subject:
                    self.fields = done[-1][0]
                    return self
            self._observe(script, done)
        except (RecursionError, MemoryError) as error:
            self.fields, self.error = {"end": EXHAUSTED, "result": trees.raised(error), "message": ""}, error
        return self

    def _step(self, step: Any, without_subject: bool) -> tuple[dict[str, Any], list[Any], dict[int, Any], Any]:
        """Do one step. Return its fields, its arguments, the trees of those that were constructed, and its value."""
        variable, owner, member, positional, named = step
        scope, built, self.error = self._scope, trees.built, None
        self.kinds.append("")
        skipped: Any = {"end": "", "result": None, "message": ""}, [], {}, None
        try:
            held = scope.subject if owner is None and not member else built(owner, scope.value_of)
            args = [built(each, scope.value_of) for each in positional]
            kwargs = {name: built(each, scope.value_of) for name, each in named}
            function, is_target = (lambda: held, False) if member == VALUE else scope.action(held, member, args)
        except Exception as error:
            if isinstance(error, KeyError) and error.args and self._is_a_variable(step, error.args[0]):
                return skipped  # type: ignore[no-any-return]
            kind = NoSuchClass if isinstance(error, NoSuchClass) else type(error)
            return {"end": UNBUILT, "result": kind.__name__, "message": _message(error)}, [], {}, None
        if is_target and without_subject:
            return skipped  # type: ignore[no-any-return]
        given, before = [*args, *kwargs.values()], {}
        for at, tree in enumerate([*positional, *[each for _, each in named]]):
            if type(tree) is tuple:
                kinds = trees.kinds_in(tree)
                if tree[0] in ("var", "global"):
                    given[at] = None
                elif not _CONSTRUCTED.isdisjoint(kinds) and "iterator" not in kinds:
                    before[at] = self._state_of(given[at])
        if self._observer:
            self._observer.on_step(is_target, len(self.kinds) - 1)
        fields, value = self._called(function, args, kwargs, variable)
        fields["is_of_the_subject"] = is_target
        if is_target and self._target != RETURNED:
            self._target = fields["end"]
        return fields, given, before, value

    def _called(self, function: Any, args: Any, kwargs: Any, variable: str) -> tuple[dict[str, Any], Any]:
        value, style, clock = None, "", float if self._observer else _clock
        started = clock()
        try:
            value = function(*args, **kwargs)
            if type(value).__name__ in ("coroutine", "async_generator"):
                import asyncio

                style = "a coroutine" if inspect.iscoroutine(value) else "an async generator"
                value = asyncio.run(value) if inspect.iscoroutine(value) else _as_generator(value)
            ended = clock()
            self.kinds[-1] = trees.titles.get(type(value)) or type(value).__name__
            if variable:  # To observe it now would use up an iterator.
                self._scope.variables[variable] = value
            result = None if variable else trees.tree_of(value, sees_private=self._is_plain)
            # An iterator works as it is read.
            self._seconds += (clock() if hasattr(type(value), "__next__") else ended) - started
            return {"end": RETURNED, "result": result, "message": "", "style": style}, value
        except (RecursionError, MemoryError):
            raise
        except (Exception, SystemExit) as error:
            self._seconds += clock() - started
            self.error = error
            if isinstance(error, NoSuchMethod):
                return {"end": RAISED, "result": trees.raised(AttributeError()), "message": UNFIT + str(error)}, None
            prefix = UNFIT if isinstance(error, TypeError) and not fits(function, args, kwargs, error) else ""
            message = prefix + _message(error)
            fields = {"end": RAISED, "result": trees.raised(error), "message": message, "style": style}
            return {**fields, "is_on_purpose": self._is_on_purpose(error)}, None

    def _is_on_purpose(self, error: BaseException) -> bool:
        """Whether a `raise` of the project's own made an exception."""
        last: Any = error.__traceback__
        while last.tb_next:
            last = last.tb_next
        code = last.tb_frame.f_code
        return code.co_code[last.tb_lasti] == _RAISE and self._scope.project.has(code.co_filename)

    def _observe(self, script: Any, done: list[Any]) -> None:
        """Add what the steps left: their arguments, the variables' values, and the parts that these share."""
        if self._observer:
            self._observer.on_step(False, -1)
        variables = {step[0]: each[3] for step, each in zip(script, done) if step[0]}  # noqa: B905
        (fields, given, _, value), (*_, positional, named) = done[-1], script[-1]
        shared = []
        if self._exact:
            names = [*(f"argument {at + 1}" for at in range(len(positional))), *(name for name, _ in named)]
            earlier = {
                f"the result of call {at}": each[3] for at, each in enumerate(done[:-1], 1) if not script[at - 1][0]
            }
            shared = extras.shared_parts({**variables, **earlier, **dict(zip(names, given)), "the result": value})  # noqa: B905
        objects = [[name, self._state_of(each)] for name, each in variables.items()]
        for each, given, before, _ in done:
            each["after"] = after = ("list", "", [self._state_of(argument) for argument in given])
            if before:
                each["untouched"] = tuple(at for at in before if not trees.has_changed(before[at], after[2][at]))
        self.fields = {**fields, "target": self._target, "shared": shared, "seconds": self._seconds}
        if not self._is_plain:
            self.fields.update(earlier=[each[0] for each in done[:-1]], objects=("record", "", objects))
        if self._observer and self._observer.through:
            self._observer.through.note_private_fields(variables)

    def _state_of(self, value: Any) -> trees.Tree:
        try:
            return trees.state_of(value, sees_private=self._is_plain)
        except (RecursionError, MemoryError):
            raise
        except Exception as error:
            return trees.raised(error)

    def _is_a_variable(self, step: Any, name: Any) -> bool:
        nodes = trees.nodes_of([step[1], list(step[3]), [each for _, each in step[4]]])
        return any(node[:2] == ("var", name) for node in nodes) and name not in self._scope.variables


def is_of_a_wrong_kind(end: str, result: trees.Tree, message: str) -> bool:
    """Whether a step ended as one does whose argument is of a kind that the code is not made for."""
    is_private = "no attribute '_" in message and "no attribute '__" not in message
    return end == RAISED and result[1] in ("TypeError", "AttributeError") and not is_private


def _as_generator(generator: Any) -> typing.Iterator[Any]:
    """Yield the items of an async generator."""
    import asyncio

    with contextlib.closing(asyncio.new_event_loop()) as loop, contextlib.suppress(StopAsyncIteration):
        while True:
            yield loop.run_until_complete(generator.__anext__())


def fits(function: Any, args: Any, kwargs: Any, error: TypeError) -> bool:
    """Whether a call that raised a `TypeError` got into the function."""
    if "argument" not in _message(error):
        return True
    try:
        inspect.signature(function, follow_wrapped=False).bind(*args, **kwargs)
    except (TypeError, ValueError) as refusal:
        return isinstance(refusal, ValueError)
    return True


def _message(error: BaseException) -> str:
    try:
        return str(error)[:SHOWN_MESSAGE]
    except Exception:
        return ""
