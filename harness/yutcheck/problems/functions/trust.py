"""What a stored script may use. A corpus may come from anyone, so no code runs from it that the project lacks."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from yutcheck.base.text import shorten
from yutcheck.problems.functions.host.trees import Tree
from yutcheck.problems.functions.script import Script
from yutcheck.problems.functions.search.definitions import parsed
from yutcheck.problems.functions.search.suggestions import FUNCTIONS, SUBCLASS
from yutcheck.problems.functions.source import source_of

# The standard names that only make or compute values.
_HARMLESS = re.compile(
    r"(datetime|decimal|fractions|zoneinfo|itertools|math|string)(\.[a-zA-Z]\w*)*"
    r"|collections\.(deque|OrderedDict|Counter|defaultdict|ChainMap)|types\.SimpleNamespace|functools\.partial"
    r"|operator\.(add|sub|mul|truediv|floordiv|mod|neg|not_|and_|or_|xor|eq|ne|lt|le|gt|ge|itemgetter)"
    r"|io\.(String|Bytes)IO|re\.compile|time\.sleep"
)


@dataclass(frozen=True)
class Trust:
    """Trusts the project's `modules` and those in its `folders`, and what stands in the files at `tests`."""

    modules: Sequence[str]
    folders: Sequence[Path]
    tests: Sequence[str]

    def objection_to(self, script: Script) -> str:
        """Return why a script must not run, or ""."""
        return next(self._objections([tree for step in script for tree in step.trees]), "")

    def _objections(self, tree: Tree, *, is_for_a_helper: bool = False) -> Iterator[str]:
        kind, text, items = tree if isinstance(tree, tuple) else ("", "", tree if isinstance(tree, list) else ())
        if kind == "global" and items[0] and not self._is_own(items[0]):
            name = ".".join(filter(None, [*items, *text.split(".")[1:]]))
            # Only a test's own helper may use what that test imports, and under the same name.
            if not _HARMLESS.fullmatch(name) and not (is_for_a_helper and (text, *items) in self._in_tests):
                yield f"it uses {name}, which is not the project's"
        elif kind == "code":
            ours = *(each[1] for each in FUNCTIONS), *(SUBCLASS.format(each[0]) for each in items)
            if text not in ours and text not in self._in_tests:
                yield f"it has code that is not in the --tests: {shorten(text.splitlines()[0], 60)}"
            for free, value in items:
                yield from self._objections(value, is_for_a_helper=text not in ours and source_of(value) == free)
        elif kind != "global":
            yield from (each for item in items for each in self._objections(item))

    def _is_own(self, module: str) -> bool:
        top = module.partition(".")[0]
        is_there = any((each / top).is_dir() or (each / f"{top}.py").is_file() for each in self.folders)
        return is_there or module in self.modules

    @cached_property
    def _in_tests(self) -> set[object]:
        """The imports and the definitions in the tests."""
        paths = [Path(each.partition("::")[0]) for each in self.tests]
        files = [
            file
            for path in paths
            for file in (path.rglob("*.py") if path.is_dir() else [path, path.with_name("conftest.py")])
        ]
        nodes = [node for file in files for node in ast.walk(parsed(str(file)).tree)]
        code = ast.Lambda | ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
        found: set[object] = {ast.unparse(each) for each in nodes if isinstance(each, code)}
        for node in nodes:
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                source = (node.module, alias.name) if isinstance(node, ast.ImportFrom) else (alias.name, "")
                found.add((alias.asname or alias.name, *source))
        return found
