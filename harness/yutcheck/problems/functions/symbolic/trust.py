"""Finding what keeps an exhausted search from being a proof. Only a listed part of Python is trusted to CrossHair."""

import builtins
import dataclasses
import dis
import enum
import inspect
import sys
import typing
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FrameType, ModuleType, UnionType
from typing import Any, get_origin

import crosshair
from crosshair.core import _PATCH_REGISTRATIONS
from crosshair.libimpl.builtinslib import (
    AnySymbolicStr,
    ModelingDirector,
    SymbolicBool,
    SymbolicBoundedIntTuple,
    SymbolicInt,
    SymbolicRange,
)
from crosshair.statespace import StateSpace
from crosshair.tracers import NoTracing, TracingModule, frame_stack_read
from crosshair.util import ControlFlowException, CrossHairValue

from yutcheck.problems.functions.annotations import allows, defaults_of, is_standard
from yutcheck.problems.functions.constructors import has_own_init
from yutcheck.problems.functions.host import trees
from yutcheck.problems.functions.host.hints import hints_of
from yutcheck.problems.functions.loading import Loaded
from yutcheck.problems.functions.symbolic.bytecode import (
    TAKE_AN_ATTRIBUTE,
    may_swallow,
    obstacles_in,
    steps_of,
    unread_python,
)

_FUNCTIONS = """abs all any bool chr divmod enumerate filter int isinstance iter len list map max min next ord range
    reversed sorted str sum super tuple zip NotImplemented property staticmethod classmethod"""
_TRUSTED = [getattr(builtins, name) for name in _FUNCTIONS.split()]
_KINDS = (int, bool, str, list, tuple, type(None), typing.Annotated, typing.Literal, typing.Union, UnionType, ...)
# The only values that may be symbolic. Around them stand Python's own containers.
_SYMBOLIC = (SymbolicInt, SymbolicBool, AnySymbolicStr, SymbolicRange)
# Of Python's classes, only these have attributes that may be used. A test holds each model against the real thing.
_ATTRIBUTES: dict[type, frozenset[str]] = {
    str: frozenset(("startswith", "endswith", "join", "partition", "find", "isspace", "isdigit", "isalpha", "strip")),
    list: frozenset(dir(list)),
    tuple: frozenset(dir(tuple)),
    dict: frozenset(("get", "items", "keys", "values")),
}
# CrossHair's own are wrong, and the real ones serve.
_NOT_TO_BE_MODELLED = (any, all, list.index)
_OTHERS = tuple(f"{folder}/" for folder in (*crosshair.__path__, Path(__file__).parents[3]))
_C_INT = 2**31
_IS, _HANDLE = dis.opmap["IS_OP"], dis.opmap["PUSH_EXC_INFO"]
_GIVE_A_VALUE = ("CALL", "CALL_KW", "CALL_FUNCTION_EX", "BINARY_SUBSCR", "BINARY_SLICE", "BINARY_OP")


class Auditor(TracingModule):  # type: ignore[misc]
    """A tracer that inspects the user's code as it runs, and calls `hindered` for whatever is not trusted."""

    opcodes_wanted = frozenset(number for number in dis.opmap.values() if number < 256)

    def __init__(self, sides: Sequence[Loaded], hindered: Callable[[str], None]) -> None:
        self._hindered = hindered
        self._is_users: dict[CodeType, bool] = {}
        self._steps: dict[CodeType, dict[int, str]] = {}
        self._kept: dict[int, tuple[str, Any, str]] = {}
        if python := unread_python():
            hindered(f"the bytecode of {python} is not known to yutcheck")
        for side in sides:
            if not inspect.isfunction(side.function):
                hindered(f"{getattr(side.function, '__name__', 'one of them')} is no plain Python function")
            else:
                self._look_at(side.function, side.function.__name__, side.function.__name__)
                if inspect.iscoroutinefunction(side.function):
                    hindered(f"{side.function.__name__} is a coroutine")

    def take_out_models(self) -> None:
        """Remove or repair CrossHair's wrong models, for the rest of this process.

        Beside `_NOT_TO_BE_MODELLED`, the truth of a `range` is wrong, `int` loses its base, and `chr` never
        overflows. A string that is asked for fewer characters than it has so far makes more, past its end.
        """
        for each in _NOT_TO_BE_MODELLED:
            del _PATCH_REGISTRATIONS[each]
        SymbolicRange.__bool__ = lambda span: bool(len(span) > 0)
        create = SymbolicBoundedIntTuple._create_up_to
        SymbolicBoundedIntTuple._create_up_to = lambda text, size: create(text, max(size, len(text._created_vars)))
        modelled = _PATCH_REGISTRATIONS[int]

        def whole(*given: Any, **named: Any) -> Any:
            with NoTracing():
                if not any(isinstance(each, CrossHairValue) for each in (*given, *named.values())):
                    return int(*given, **named)
                if named or given[1:]:
                    self._hindered("int is given a base, which is not modelled exactly")
            return modelled(*given, **named)

        def character(code: Any) -> Any:
            if isinstance(code, int) and not -_C_INT <= code < _C_INT:
                with NoTracing():
                    return chr(_C_INT)  # The type of its error depends on the version of Python.
            return modelled_character(code)

        modelled_character = _PATCH_REGISTRATIONS[chr]
        _PATCH_REGISTRATIONS[int], _PATCH_REGISTRATIONS[chr] = whole, character

    def look_at_annotations(self, hints: Mapping[str, Sequence[Any]]) -> None:
        """Report inexactly modelled types. CrossHair takes one class for an abstract one, and reals for floats."""
        for name, below in hints.items():
            for kind in (get_origin(each) or each for each in below if each is not None):
                is_record = isinstance(kind, type) and (
                    dataclasses.is_dataclass(kind)
                    or (issubclass(kind, enum.Enum) and not issubclass(kind, enum.Flag))
                    or hasattr(kind, "_fields")
                )
                if not (is_record or isinstance(kind, typing.NewType) or any(kind is each for each in _KINDS)):
                    self._hindered(
                        f"{name} has a {getattr(kind, '__name__', kind)} in it, which is not modelled exactly"
                    )
                elif is_record:
                    self._look_at(kind, kind.__name__, name)
                    if what := _never_made(kind):
                        self._hindered(f"{kind.__name__} has {what}, which is not modelled exactly")

    def look_at_path(self, space: StateSpace) -> None:
        if space.is_approximate or float in space.extra(ModelingDirector).global_representations:
            self._hindered("floats are not modelled exactly")

    def look_at_state(self) -> None:
        """Report state that a call has changed. A proof covers one call, and not a later one with other state."""
        for name, value, before in self._kept.values():
            if _snapshot(value) != before:
                self._hindered(f"{name} keeps state between calls")

    def trace_op(self, frame: FrameType, _event: object, operation: int) -> None:
        code = frame.f_code
        if (is_users := self._is_users.get(code)) is None:
            is_users = self._is_users[code] = _is_users(code)
            if is_users:
                self._look_at_code(code, frame)
            self._steps[code] = _steps_to_watch(code) if is_users else {}
        if (attribute := self._steps[code].get(frame.f_lasti)) is not None:
            self._look_at_operand(frame_stack_read(frame, -1), attribute, code)
        if is_users and operation == _IS:
            sides = frame_stack_read(frame, -1), frame_stack_read(frame, -2)
            if not any(map(_is_unique, sides)):
                self._hindered(f"{_name(code)} asks whether two values are the same object")
        elif is_users and operation == _HANDLE:
            error = frame_stack_read(frame, -1)
            if isinstance(error, ControlFlowException) and may_swallow(code):
                self._hindered(f"{_name(code)} may catch an exception of CrossHair's own")
            elif isinstance(error, RecursionError | MemoryError | TypeError | AttributeError) or (
                isinstance(error, Exception) and type(error).__module__.startswith(("crosshair", "z3"))
            ):
                self._hindered(f"{_name(code)} may catch an exception that only CrossHair caused")

    def _look_at_operand(self, value: Any, attribute: str, code: CodeType) -> None:
        """Check a value that an operation has just produced, or whose `attribute` is being read."""
        is_symbolic = isinstance(value, CrossHairValue)
        kind = value.__ch_pytype__() if is_symbolic and hasattr(value, "__ch_pytype__") else type(value)
        # A condition changes nothing, and must bound a list before that gets its length.
        if is_symbolic and not isinstance(value, _SYMBOLIC) and (attribute or code.co_filename != "--where"):
            self._hindered(f"{_name(code)} has a {kind.__name__} that is not modelled exactly")
        owners = (each for each in (value if kind is type else kind).__mro__ if attribute in vars(each))
        owner = next(owners, None) if attribute and not isinstance(value, enum.Enum) else None
        if is_symbolic and attribute and not owner:
            self._hindered(f"{_name(code)} uses .{attribute}, which a {kind.__name__} lacks")
        if owner and owner.__module__ == "builtins" and owner is not object:
            is_trusted = kind is not type and attribute in _ATTRIBUTES.get(owner, ())
            if not (is_trusted or attribute == "__init__"):
                self._hindered(f"{_name(code)} uses {owner.__name__}.{attribute}, which is not modelled exactly")

    def _look_at_code(self, code: CodeType, frame: FrameType) -> None:
        steps = steps_of(code)
        for obstacle in obstacles_in(steps):
            self._hindered(f"{_name(code)} {obstacle}")
        for step, following in pairwise(steps):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                value = frame.f_globals.get(step.argval, getattr(builtins, step.argval, None))
                # The order of a set is not modelled, so one may only be searched. Nothing that is trusted changes it.
                is_searched = type(value) in (set, frozenset) and following.opname == "CONTAINS_OP"
                self._look_at(tuple(value or ()) if is_searched else value, step.argval, _name(code))

    def _look_at(self, value: Any, name: str, user: str) -> None:
        """Check a value that the code can reach without an argument, and remember its state."""
        if id(value) in self._kept or isinstance(value, CrossHairValue) or any(value is each for each in _TRUSTED):
            return
        if (
            value is None
            or type(value) in (bool, int, str, bytes, range)
            or (isinstance(value, type) and is_standard(value) and issubclass(value, Exception))
        ):
            return
        inner = _parts_of(value)
        self._kept[id(value)] = name, value, _snapshot(value)
        if inner is None:
            self._hindered(f"{user} uses {name}, which is not modelled exactly")
        for each in inner or ():
            self._look_at(each, name, user)


def _steps_to_watch(code: CodeType) -> dict[int, str]:
    """Map each offset at which to check the top of the stack to the attribute that is read there, or to ""."""
    watched, offsets, has_value = dict[int, str](), [], False
    for step in dis.get_instructions(code):
        offsets.append(step.offset)
        if step.opname != "EXTENDED_ARG":
            attribute = step.argval if step.opname in TAKE_AN_ATTRIBUTE else ""
            watched |= dict.fromkeys(offsets if attribute or has_value else (), attribute)
            offsets, has_value = [], step.opname in _GIVE_A_VALUE
    return watched


def _is_unique(value: Any) -> bool:
    """Whether no other object equals the value. From 3.14 on, Python itself asks whether `any` is the built-in."""
    return value is None or type(value) in (bool, BuiltinFunctionType) or isinstance(value, enum.Enum | type)


def _never_made(kind: type) -> str:
    """Describe what lets a record hold a value that CrossHair, which goes by its annotations, never gives it."""
    if issubclass(kind, enum.Enum):
        return "two names for one value" * (len(kind.__members__) > len(kind))
    hints = hints_of(kind)
    if not all(allows(hints.get(name, Any), each) for name, each in defaults_of(kind).items()):
        return "a default outside its annotation"
    return "its own __init__" * has_own_init(kind)


def _parts_of(value: Any) -> list[Any] | None:
    """Return the values that a value of the user's holds, or `None` if it is not trusted."""
    if isinstance(value, dict) and type(value) is dict:
        return [*value, *value.values()]
    if isinstance(value, tuple) or type(value) is list:
        return list(value)
    if inspect.isfunction(value):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        held = [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values(), *cells, *vars(value).values()]
        return None if _is_library(value.__code__.co_filename) else held
    if isinstance(value, property | staticmethod | classmethod):
        return [value.fget if isinstance(value, property) else value.__func__]
    if isinstance(value, enum.Enum) or (isinstance(value, type) and issubclass(value, enum.Enum)):
        members = value if isinstance(value, type) else [value]
        return [held for each in members for name, held in vars(each).items() if name == "_value_" or name[0] != "_"]
    if isinstance(value, type) and not is_standard(value):
        bases = [base for base in value.__bases__ if base not in (object, tuple)]
        own = (
            each
            for name, each in vars(value).items()
            if not name.startswith(("__", "_abc", "_fields", "_make", "_replace", "_asdict"))
            or _is_special_method(each)
        )
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        bases += [each.default_factory for each in fields if each.default_factory is not dataclasses.MISSING]  # type: ignore[misc]
        return [*bases, *(each for each in own if not inspect.isdatadescriptor(each) or isinstance(each, property))]
    if isinstance(value, ModuleType) and not _is_library(vars(value).get("__file__") or sys.prefix):
        return [each for name, each in vars(value).items() if not name.startswith("__") and name != "annotations"]
    return (
        [type(value), *vars(value).values()] if dataclasses.is_dataclass(value) and hasattr(value, "__dict__") else None
    )


def _is_special_method(value: Any) -> bool:
    """Whether a class holds a function that the user wrote, such as an `__init__`, whose defaults may keep state."""
    function = value.__func__ if isinstance(value, staticmethod | classmethod) else value
    return inspect.isfunction(function) and function.__name__ != "__annotate__" and _is_users(function.__code__)


def _snapshot(value: Any) -> str:
    """Return a text that changes when the value does, from the identity of each thing that it holds."""
    held = _parts_of(value)
    return repr([id(each) if type(each) not in trees.PLAIN else each for each in held or ()])


def _is_users(code: CodeType) -> bool:
    # What `dataclasses` or `namedtuple` wrote for a class.
    if code.co_filename == "<string>" and (code.co_name.startswith("__") or "_tuple_new" in code.co_names):
        return False
    return not code.co_filename.startswith(_OTHERS) and not _is_library(code.co_filename)


def _is_library(file: str) -> bool:
    standard = (inspect.__file__.removesuffix("inspect.py"), "<frozen")
    return file.startswith(standard) or "site-packages" in file or "dist-packages" in file or file == sys.prefix


def _name(code: CodeType) -> str:
    return "--where" if code.co_filename == "--where" else code.co_qualname.partition(".<locals>")[0]
