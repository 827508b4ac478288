"""In a worker: writing the pytest test that pins the new behaviour of a group's call.

Each assertion is tried on both versions first, so a test that is written passes now and fails on the old code.
"""

import builtins
import re
import textwrap
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from yutcheck.engine.subjects.kept_open import opened
from yutcheck.problems.functions.calls import Effects
from yutcheck.problems.functions.changes.examiner import Examiner, Look
from yutcheck.problems.functions.difference import ABSENT, Comparator, Mismatch
from yutcheck.problems.functions.host import typed_call
from yutcheck.problems.functions.host.operators import STATEMENTS
from yutcheck.problems.functions.host.steps import RAISED, RETURNED
from yutcheck.problems.functions.host.trees import BASES, ITEMS, PLAIN, PRIVATE, Tree
from yutcheck.problems.functions.requests import request
from yutcheck.problems.functions.script import CallStep, source_of_script, tidied, with_imports
from yutcheck.problems.functions.search.aspects import ARGUMENT, END, EXTRA, STATE, Aspect
from yutcheck.problems.functions.search.grouping import member_of
from yutcheck.problems.functions.source import source_of
from yutcheck.programs.execute.records import Start

_LONGEST_LITERAL, _MOST_ITEMS = 600, 100
IMPORTS = {"islice(": "from itertools import islice", "asyncio.": "import asyncio", "pytest.": "import pytest"}
IMPORTS |= {"contextlib.": "import contextlib", "io.StringIO": "import io"}
IMPORTS |= {"tempfile.": "import tempfile", "pathlib.": "import pathlib"}


class _Draft(NamedTuple):
    """The `statements` of a test so far, and the expressions that may show the difference after them."""

    statements: list[str]
    expressions: Sequence[str]


def pinning_test(examiner: Examiner, look: Look, aspect: Aspect) -> str | None:
    """Return the source of a test for one aspect of a script, or `None` if no assertion shows it."""
    known, count = examiner.start.vocabulary, aspect.step + 1 if aspect.step >= 0 else len(look.script)
    script = tuple(each._replace(owner=each.owner or known.root) for each in look.script[:count])
    script = with_imports(tidied(script) if aspect.step >= 0 else script, known.root[2][0])
    if len(script) != count or len(look.got.steps) != len(look.script):
        return None
    head, steps = source_of_script(script).split("\n")[: -len(script)], look.got.steps[:count]
    lines = [line for step, got in zip(script, steps, strict=True) for line in _statement(step, got)]
    before = lines[: -len(_statement(script[-1], steps[-1]))]
    if aspect.kind[0] in (END, BASES) and steps[-1].end == RAISED and aspect.step >= 0:
        body = _raising(
            examiner,
            head,
            before,
            _expression(script[-1], steps[-1]),
            look.expected.steps[count - 1],
            steps[-1],
            aspect,
        )
    else:
        draft = _draft(script[-1], steps[-1], look, aspect, before, lines, known.root[2][0])
        body = _asserting(
            examiner, head, draft, Start.NEW_PROCESS if aspect.kind == (EXTRA, "globals") else Start.QUICKEST
        )
    if body is None:
        return None
    name = "_".join(filter(None, (known.root[1], member_of(known, script[-1]).strip("_")))).lower()
    imports, rest = _split(head + body)
    return as_a_test(name, imports, rest)


def as_a_test(name: str, imports: Sequence[str], lines: Sequence[str]) -> str:
    """Return a test's source. It has its own imports and a name of its own, so that it fits into any file."""
    title = f"def test_{name.replace('.', '_')}_{zlib.crc32(ascii([imports, lines]).encode()) % 2**16:04x}():"
    return "\n".join([title, *_indented([*imports, "", *lines])])


def _expression(step: CallStep, got: Effects) -> str:
    source = step._replace(variable="").source
    return f"asyncio.run({source})" if got.style == "a coroutine" else source


def _statement(step: CallStep, got: Effects) -> list[str]:
    line = f"{step.variable} = " * bool(step.variable) + _expression(step, got)
    return ["with contextlib.suppress(Exception):", *_indented([line])] if got.end == RAISED else [line]


def _draft(
    step: CallStep, got: Effects, look: Look, aspect: Aspect, before: list[str], lines: list[str], module: str
) -> _Draft:
    found, what = aspect.mismatch, aspect.kind[0]
    if what == STATE and found:
        variable, *steps = found.steps
        return _Draft(
            lines, list(_observers(variable, dict(look.got.objects[2])[variable], found._replace(steps=tuple(steps))))
        )
    if aspect.kind == (EXTRA, "printed"):
        redirected = "with contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):"
        return _Draft(
            ["out, errors = io.StringIO(), io.StringIO()", redirected, *_indented(lines)],
            ["out.getvalue()", "errors.getvalue()"],
        )
    if aspect.kind == (EXTRA, "files"):
        written = "out = {str(each): each.read_bytes() for each in pathlib.Path().rglob('*') if each.is_file()}"
        inside = "with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):"
        return _Draft([inside, *_indented([*lines, written])], ["out"])
    if aspect.kind == (EXTRA, "globals"):
        names = [
            f"{module}.{name}"
            for name in look.got.globals
            if look.got.globals[name][1] or look.expected.globals.get(name, (0, []))[1]
        ]
        return _Draft([f"import {module}", *lines], [*names, *(f"repr({each})" for each in names)])
    if what in (ARGUMENT, EXTRA):
        names = [f"argument{at + 1}" for at in range(len(step.positional))] + [name for name, _ in step.named]
        given = [f"{name} = {source_of(tree)}" for name, tree in zip(names, step.arguments.trees, strict=True)]
        call = step.with_arguments(step.arguments.with_trees([("var", name, []) for name in names]))
        statements = [
            *before,
            *given,
            *_statement(call._replace(variable="result" * (what == EXTRA and _has_a_value(step))), got),
        ]
        if what == ARGUMENT and found:
            place, *steps = found.steps
            return _Draft(
                statements, list(_observers(names[place], got.after[2][place], found._replace(steps=tuple(steps))))
            )
        shared = sorted({*look.got.shared} ^ {*look.expected.shared})
        return _Draft(statements, [re.sub(r"the (?=result)|(?<=argument) ", "", each) for each in shared])
    if not _has_a_value(step):
        return _Draft(lines, ["None"])
    return _Draft(before, list(_observers(_expression(step, got), got.result, found)))


def _has_a_value(step: CallStep) -> bool:
    return step.member not in STATEMENTS and not step.member.endswith("=")


def _observers(whole: str, tree: Tree, found: Mismatch | None) -> Iterator[str]:
    """Yield expressions that may show a mismatch within a value, the plainest first."""
    part = parent = whole = f"({whole})" if re.search(r"^[^(\[]* |\) ", whole) else whole
    for step in found.steps if found else ():
        parent = _as_a_list(part, tree) if isinstance(step, int) else part
        part, tree = _into(parent, step), _child(tree, step)
    plain = [parent, f"len({parent})"] if found and found.got is ABSENT else [_as_a_list(part, tree), parent]
    # A list is best seen whole, and of anything with fields only the one that differs.
    yield from [parent] * bool(found and found.steps and isinstance(found.steps[-1], int))
    yield from (*plain, whole, f"contextlib.ExitStack().enter_context({whole})")
    yield from (
        f"{function}({each}){end}" for each in (part, whole) for function, end in (("repr", ""), ("type", ".__name__"))
    )
    yield f"[each.__name__ for each in type({whole}).__mro__]"


def _as_a_list(expression: str, tree: Tree) -> str:
    """Return an expression for the items of an iterator, which may be endless in the old version."""
    is_an_iterator = isinstance(tree, tuple) and tree[0] == "iterator"
    if not is_an_iterator or expression.startswith("list("):
        return expression
    return f"list(islice({expression}, {min(len(tree[2]) + 1, _MOST_ITEMS)}))"


def _into(expression: str, step: Any) -> str:
    special = {"(len)": "len", ITEMS: "iter", PRIVATE: "repr"}
    if isinstance(step, str):
        return f"{special[step]}({expression})" if step in special else f"{expression}.{step}"
    is_printed = expression.startswith("repr(")
    return expression if is_printed else f"{expression}[{source_of(step[0] if isinstance(step, list) else step)}]"


def _child(tree: Tree, step: Any) -> Tree:
    items = tree[2] if isinstance(tree, tuple) else []
    if isinstance(step, int):
        return items[step] if step < len(items) else None
    key = step[0] if isinstance(step, list) else step
    return next((each[1] for each in items if isinstance(each, list) and each[:1] == [key]), None)


def _asserting(examiner: Examiner, head: list[str], draft: _Draft, start: Start) -> list[str] | None:
    for expression in dict.fromkeys(draft.expressions):
        old, new = _probed(examiner, [*head, *draft.statements, f"return [{expression}]"], start)
        if not (old and new):
            continue
        if (
            new.end == RAISED
            and expression.startswith("list(")
            and (old.end, old.result[:2]) != (RAISED, new.result[:2])
        ):
            return [*draft.statements, *_expecting(expression, old, new)]
        if (
            new.end == RETURNED
            and _is_a_literal(value := new.result[2][0])
            and (old.end != RETURNED or _differ(old.result, new.result))
        ):
            if expression == "None":
                return draft.statements
            is_a_singleton = value is None or isinstance(value, bool)
            expression = f"({expression})" if " is " in expression else expression
            return [*draft.statements, f"assert {expression} {'is' if is_a_singleton else '=='} {source_of(value)}"]
    return None


def _raising(
    examiner: Examiner, head: list[str], before: list[str], call: str, old: Effects, new: Effects, aspect: Aspect
) -> list[str] | None:
    if old.end != RAISED or old.result[1] != new.result[1]:
        return [*before, *_expecting(call, old, new)]
    caught = [*before, "try:", *_indented([call]), "except Exception as error:", "    raised = error"]
    observers = list(_observers("raised", new.result, aspect.mismatch if aspect.kind[0] != BASES else None))
    body = _asserting(
        examiner, head, _Draft(caught, observers[-1:] if aspect.kind[0] == BASES else observers), Start.QUICKEST
    )
    return body and [
        *before,
        "with pytest.raises(Exception) as caught:",
        *_indented([call]),
        "raised = caught.value",
        body[-1],
    ]


def _expecting(statement: str, old: Effects, new: Effects) -> list[str]:
    """Return the lines that expect a statement to raise as it does now."""
    name = new.result[1].rpartition(".")[2]
    if hasattr(builtins, name) and old.end != RAISED:
        return [f"with pytest.raises({name}):", *_indented([statement])]
    kind = name if hasattr(builtins, name) else "Exception"
    return [
        f"with pytest.raises({kind}) as caught:",
        *_indented([statement]),
        f"assert caught.type.__name__ == {name!r}",
    ]


def _probed(examiner: Examiner, lines: list[str], start: Start) -> list[Effects | None]:
    """Run some lines as a function in both versions."""
    imports, rest = _split(lines)
    probe: Tree = ("code", "\n".join(["def probe():", *_indented([*imports, *rest])]), [])
    case = request(typed_call, examiner.oracle.options, [("", probe, "", (), ())], 0)
    outputs = [opened(each).run(case, start).value for each in (examiner.sources.reference, examiner.sources.subject)]
    found = [Effects(**each) if isinstance(each, dict) else None for each in outputs]
    return [each if each and each.end in (RETURNED, RAISED) else None for each in found]


def _differ(one: Tree, other: Tree) -> bool:
    """Whether two values are not `==`, or only one is `True`."""
    return bool(Comparator().mismatch(one, other)) or isinstance(one[2][0], bool) < isinstance(other[2][0], bool)


def _is_a_literal(tree: Tree) -> bool:
    if isinstance(tree, tuple | list):
        is_plain = isinstance(tree, list) or (tree[0] in ("list", "tuple", "dict", "set") and not tree[1])
        items = tree if isinstance(tree, list) else tree[2]
        return is_plain and all(map(_is_a_literal, items)) and len(repr(tree)) <= _LONGEST_LITERAL
    is_an_address = isinstance(tree, str) and " at 0x" in tree
    return (tree is None or type(tree) in PLAIN) and tree == tree and not is_an_address


def _split(lines: list[str]) -> tuple[list[str], list[str]]:
    """Split lines into the imports that they need, and the rest."""
    own = [each for each in lines if each.startswith(("import ", "from "))]
    needed = [line for word, line in IMPORTS.items() if any(word in each for each in lines)]
    return sorted({*own, *needed}, key=lambda each: (each[0] == "f", each)), [each for each in lines if each not in own]


def _indented(lines: Sequence[str]) -> list[str]:
    return textwrap.indent("\n".join(lines), "    ").split("\n")
