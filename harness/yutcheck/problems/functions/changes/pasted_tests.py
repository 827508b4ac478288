"""In a worker: knowing again a test that we wrote. It pins its group, also where no experiment can show that."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from yutcheck.base.errors import UsageError
from yutcheck.problems.functions.calls import EDITED, Call
from yutcheck.problems.functions.changes.examiner import Examiner, Look
from yutcheck.problems.functions.changes.pinning_test import IMPORTS, pinning_test
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import source_of_script
from yutcheck.problems.functions.search.grouping import Fact

# The name of such a test.
PASTED = re.compile(r"test_\w+_[0-9a-f]{4}")
_OF_THE_TEST = ("out", "raised")


def facts_pinned_by(examiner: Examiner, source: str) -> Iterator[tuple[Look, Fact]]:
    """Yield the facts for which we would write just this test."""
    known, test = examiner.start.vocabulary, ast.parse(source).body[0]
    for text in _scripts_in(test):
        with suppress(UsageError):
            first = examiner.look(script := script_in(text))
            script = (first and known.finished(known.with_objects_named(script, first.kinds))) or ()
            # Only a trial sees the files that a call writes.
            look = examiner.trial(Call(source_of_script(script), EDITED, is_users=True))[1] if script else None
            for fact in look.facts if look else ():
                assert look
                if (ours := pinning_test(examiner, look, fact.aspect)) and _body(ast.parse(ours).body[0]) == _body(
                    test
                ):
                    yield look, fact
                    return


def _body(test: Any) -> list[str]:
    """Return a test's statements in a form that no formatter changes."""
    return [ast.dump(each) for each in test.body if not isinstance(each, ast.Import | ast.ImportFrom)]


def _scripts_in(test: Any) -> Iterator[str]:
    """Yield the scripts that a test may have been written for: its statements, and each part of what it asserts."""
    statements = list(_flat(test.body))
    given = {each.targets[0].id: each.value for each in statements if _names_an_argument(each, test)}

    class Inlined(ast.NodeTransformer):
        def visit_Name(self, node: ast.Name) -> Any:
            return given.get(node.id, node)

        def visit_Call(self, node: ast.Call) -> Any:
            return self.visit(node.args[0]) if ast.unparse(node.func) == "asyncio.run" else self.generic_visit(node)

    kept = [each for each in statements if not _names_an_argument(each, test)]
    lines = [ast.unparse(Inlined().visit(ast.parse(ast.unparse(each)))) for each in kept]
    lines = [
        each
        for each in lines
        if each not in IMPORTS.values() and re.split(r"\W+", each.lstrip("("))[0] not in _OF_THE_TEST
    ]
    last = ast.parse(lines[-1]).body[0] if lines else None
    start = "\n".join(each for each in lines if not each.startswith("assert "))
    yield start
    for part in ast.walk(last.test.left) if isinstance(last, ast.Assert) and isinstance(last.test, ast.Compare) else ():
        if isinstance(part, ast.Call | ast.Attribute | ast.Subscript | ast.Compare | ast.BinOp | ast.UnaryOp):
            yield f"{start}\n{ast.unparse(part)}"


def _flat(body: list[Any]) -> Iterator[Any]:
    for each in body:
        yield from _flat(each.body) if isinstance(each, ast.With) else [each]


def _names_an_argument(statement: Any, test: Any) -> bool:
    name = getattr(statement.targets[0], "id", "") if isinstance(statement, ast.Assign) else ""
    keywords = (each for each in ast.walk(test) if isinstance(each, ast.keyword))
    return bool(re.fullmatch(r"argument\d+", name)) or any(
        name == each.arg == ast.unparse(each.value) for each in keywords
    )
