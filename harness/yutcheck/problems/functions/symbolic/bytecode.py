"""The bytecode that may be part of a proof. Whatever is not listed here, such as a new opcode, stands in its way."""

import dis
import sys
from collections.abc import Iterator, Sequence
from itertools import pairwise
from types import CodeType
from typing import Any

# The lists below were made from the opcodes of these versions of CPython.
READ_VERSIONS = tuple((3, minor) for minor in range(11, 16))
TAKE_AN_ATTRIBUTE = ("LOAD_ATTR", "LOAD_METHOD")
_ALLOWED = """
    CACHE COPY POP_TOP PUSH_NULL RESUME SWAP
    LOAD_CONST LOAD_SMALL_INT LOAD_COMMON_CONSTANT LOAD_ASSERTION_ERROR LOAD_GLOBAL LOAD_NAME STORE_NAME
    LOAD_FAST LOAD_FAST_AND_CLEAR LOAD_FAST_BORROW LOAD_FAST_BORROW_LOAD_FAST_BORROW LOAD_FAST_CHECK LOAD_FAST_LOAD_FAST
    STORE_FAST STORE_FAST_LOAD_FAST STORE_FAST_STORE_FAST DELETE_FAST
    MAKE_CELL COPY_FREE_VARS LOAD_CLOSURE LOAD_DEREF STORE_DEREF DELETE_DEREF
    LOAD_ATTR LOAD_METHOD LOAD_SUPER_ATTR STORE_ATTR DELETE_ATTR
    BINARY_OP COMPARE_OP CONTAINS_OP IS_OP TO_BOOL UNARY_INVERT UNARY_NEGATIVE UNARY_NOT
    BINARY_SLICE BINARY_SUBSCR STORE_SLICE STORE_SUBSCR DELETE_SUBSCR BUILD_SLICE
    BUILD_LIST BUILD_TUPLE BUILD_MAP BUILD_CONST_KEY_MAP LIST_APPEND LIST_EXTEND LIST_TO_TUPLE DICT_MERGE DICT_UPDATE
    UNPACK_EX UNPACK_SEQUENCE BUILD_STRING CONVERT_VALUE FORMAT_SIMPLE FORMAT_VALUE
    CALL CALL_KW CALL_FUNCTION_EX KW_NAMES PRECALL MAKE_FUNCTION SET_FUNCTION_ATTRIBUTE RETURN_CONST RETURN_VALUE
    GET_ITER FOR_ITER END_FOR POP_ITER
    JUMP_FORWARD JUMP_BACKWARD JUMP_BACKWARD_NO_INTERRUPT JUMP_IF_FALSE_OR_POP JUMP_IF_TRUE_OR_POP
    POP_JUMP_IF_FALSE POP_JUMP_IF_TRUE POP_JUMP_IF_NONE POP_JUMP_IF_NOT_NONE
    POP_JUMP_FORWARD_IF_FALSE POP_JUMP_FORWARD_IF_TRUE POP_JUMP_FORWARD_IF_NONE POP_JUMP_FORWARD_IF_NOT_NONE
    POP_JUMP_BACKWARD_IF_FALSE POP_JUMP_BACKWARD_IF_TRUE POP_JUMP_BACKWARD_IF_NONE POP_JUMP_BACKWARD_IF_NOT_NONE
    RAISE_VARARGS RERAISE PUSH_EXC_INFO CHECK_EXC_MATCH POP_EXCEPT
    RETURN_GENERATOR YIELD_VALUE GET_YIELD_FROM_ITER SEND END_SEND CLEANUP_THROW
    INTRINSIC_LIST_TO_TUPLE INTRINSIC_STOPITERATION_ERROR
"""
_OPERATIONS = frozenset(_ALLOWED.split())
_OPERATORS = frozenset(("+", "-", "*", "//", "%", "**", "<<", ">>", "&", "|", "^", "[]"))
_COMMON_CONSTANTS = (
    *("AssertionError", "NotImplementedError", "tuple", "list"),
    *map(repr, (all, any, None, True, False, "", -1, ())),
)
_FILLERS = ("EXTENDED_ARG", "NOP", "NOT_TAKEN")
# Plain words for the usual obstacles. They decide nothing.
_WORDS = {
    "BUILD_SET": "makes a set, whose order is not modelled",
    "MAP_ADD": "builds a dict, whose order is not modelled",
    **dict.fromkeys(("MATCH_CLASS", "MATCH_SEQUENCE", "MATCH_MAPPING"), "matches by type, which is not modelled"),
    **dict.fromkeys(("STORE_GLOBAL", "DELETE_GLOBAL"), "keeps state in a global"),
    **dict.fromkeys(("BEFORE_WITH", "LOAD_SPECIAL", "WITH_EXCEPT_START"), "has a `with`, which is not modelled"),
    **dict.fromkeys(("IMPORT_NAME", "IMPORT_FROM"), "imports a module as it runs"),
    **dict.fromkeys(("UNARY_POSITIVE", "INTRINSIC_UNARY_POSITIVE"), "has a + before a value, which is not modelled"),
    "FORMAT_WITH_SPEC": "has a format in an f-string, which is not modelled exactly",
}


def unread_python() -> str:
    """Return the name of this Python, if its bytecode was not read. Otherwise return ""."""
    is_read = sys.implementation.name == "cpython" and sys.version_info[:2] in READ_VERSIONS
    return "" if is_read else f"{sys.implementation.name} {sys.version_info[0]}.{sys.version_info[1]}"


def steps_of(code: CodeType) -> list[dis.Instruction]:
    """Return the instructions that do something."""
    return [step for step in dis.get_instructions(code) if step.opname not in _FILLERS]


def obstacles_in(steps: Sequence[dis.Instruction]) -> Iterator[str]:
    """Yield what these instructions do that is not allowed, as the end of a sentence."""
    if _reads_an_exception(steps):
        yield "looks at an exception, whose message is not modelled"
    for step, following in pairwise([*steps, steps[-1]]):
        name = step.argrepr if step.opname.startswith("CALL_INTRINSIC") else step.opname
        if name not in _OPERATIONS:
            yield _WORDS.get(name, f"has the instruction {name}, which is not modelled")
        elif obstacle := _obstacle_in_argument(step, is_searched=following.opname == "CONTAINS_OP"):
            yield obstacle


def may_swallow(code: CodeType) -> bool:
    """Whether the code has a bare `except` or a `finally`. `BaseException` is not among the trusted names."""
    handlers = (other for one, other in pairwise(steps_of(code)) if one.opname == "PUSH_EXC_INFO")
    names = ("Error", "Exception", "StopIteration")
    return not all(each.opname == "LOAD_GLOBAL" and str(each.argval).endswith(names) for each in handlers)


def _obstacle_in_argument(step: dis.Instruction, *, is_searched: bool) -> str:
    value = step.argval
    if step.opname == "BINARY_OP" and (operator := step.argrepr.removesuffix("=")) not in _OPERATORS:
        return "divides with /, and floats are not modelled exactly" if operator == "/" else f"uses {operator}"
    if value is ascii or (step.opname == "FORMAT_VALUE" and (value[1] or value[0] is ascii)):
        return _WORDS["FORMAT_WITH_SPEC"]
    if step.opname == "LOAD_COMMON_CONSTANT" and step.argrepr not in _COMMON_CONSTANTS:
        return f"uses {step.argrepr}, which is not modelled exactly"
    if step.opname in ("LOAD_CONST", "RETURN_CONST"):
        return _obstacle_in_constant(tuple(value) if is_searched and isinstance(value, frozenset) else value)
    is_special = (
        step.opname in (*TAKE_AN_ATTRIBUTE, "LOAD_SUPER_ATTR", "STORE_ATTR", "DELETE_ATTR") and value[:2] == "__"
    )
    if is_special and value not in ("__init__", "__post_init__"):
        return f"uses .{value}, which is not modelled exactly"
    return ""


def _obstacle_in_constant(value: Any) -> str:
    if isinstance(value, tuple | slice):
        parts = value if isinstance(value, tuple) else (value.start, value.stop, value.step)
        return next(filter(None, map(_obstacle_in_constant, parts)), "")
    if value is None or value is ... or isinstance(value, int | str | bytes | CodeType):
        return ""
    return _WORDS["BUILD_SET"] if isinstance(value, frozenset) else "uses floats, which are not modelled exactly"


def _reads_an_exception(steps: Sequence[dis.Instruction]) -> bool:
    """Whether the name of an `except … as` is used for more than a `raise`."""

    def names(step: dis.Instruction) -> tuple[Any, ...]:
        return step.argval if isinstance(step.argval, tuple) else (step.argval,)

    stores = (third for first, third in zip(steps, steps[2:], strict=False) if first.opname == "CHECK_EXC_MATCH")
    caught = {names(each)[0] for each in stores if each.opname != "POP_TOP"}
    return any(
        "LOAD_" in one.opname
        and one.opcode not in dis.hasconst
        and caught.intersection(names(one))
        and other.opname != "RAISE_VARARGS"
        for one, other in pairwise(steps)
    )
