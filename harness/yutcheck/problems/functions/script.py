"""A script: calls in order, where each may use the values of those before. An object is the steps that made it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from yutcheck.problems.functions.host.operators import AFTER, TEMPLATES
from yutcheck.problems.functions.host.scope import PURE_BUILT_INS
from yutcheck.problems.functions.host.steps import VALUE
from yutcheck.problems.functions.host.trees import Tree, nodes_of
from yutcheck.problems.functions.source import Arguments, defined_by, source_of

# The imports that the source of a plain value needs, by how that source starts.
_IMPORTS = {
    "datetime.": "import datetime",
    "zoneinfo.": "import zoneinfo",
    "np.array(": "import numpy as np",
    "pd.": "import pandas as pd",
    "crc32(": "from zlib import crc32",
    **{
        f"{name}(": f"from {module} import {name}"
        for module, names in {
            "decimal": "Decimal",
            "fractions": "Fraction",
            "uuid": "UUID",
            "pathlib": "PosixPath PurePosixPath PureWindowsPath",
            "collections": "deque OrderedDict Counter defaultdict",
            "types": "SimpleNamespace",
        }.items()
        for name in names.split()
    },
}
_NEEDS_AN_IMPORT = re.compile(rf"(?<![\w.])(?:{'|'.join(map(re.escape, _IMPORTS))})")
_TEXT = re.compile(r"""'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*\"""")


class CallStep(NamedTuple):
    """One call. Its value goes to `variable`, if that is not empty. An `owner` of `None` is the subject itself.

    `member` is "" to call the owner, the name of a method, ".name" to read a property, or "name=" to set one.
    """

    variable: str
    owner: Tree
    member: str
    positional: tuple[Tree, ...]
    named: tuple[tuple[str, Tree], ...]

    @property
    def arguments(self) -> Arguments:
        return Arguments(self.positional, self.named)

    @property
    def trees(self) -> list[Tree]:
        """Its owner and its arguments."""
        return [self.owner, *self.positional, *(tree for _, tree in self.named)]

    def with_arguments(self, arguments: Arguments) -> "CallStep":
        return CallStep(self.variable, self.owner, self.member, *arguments)

    def with_each(self, change: Callable[[Tree], Tree]) -> "CallStep":
        """Return the step with a change made to its owner and to each argument."""
        named = tuple((name, change(tree)) for name, tree in self.named)
        return CallStep(self.variable, change(self.owner), self.member, tuple(map(change, self.positional)), named)

    @property
    def source(self) -> str:
        owner, member = source_of(self.owner), self.member
        if member in TEMPLATES and TEMPLATES[member].count("{") == len(self.trees):
            operands = map(source_of, self.trees)
            is_bare = "[" in TEMPLATES[member] or "(" in TEMPLATES[member]
            text = TEMPLATES[member].format(*(each if is_bare else _bracketed(each) for each in operands))
        elif member == VALUE or member.startswith("."):
            text = owner + member.removeprefix(VALUE)
        elif member.endswith("="):
            text = f"{owner}.{member[:-1]} = {', '.join(map(source_of, self.trees[1:]))}"
        else:
            text = f"{_bracketed(owner)}{'.' * bool(member)}{member}({self.arguments.source})"
        return f"{self.variable} = {text}" if self.variable else text


Script = tuple[CallStep, ...]


def plain_call(arguments: Arguments) -> Script:
    """Return the script of one call of the subject."""
    return (CallStep("", None, "", *arguments),)


def is_plain(script: Script) -> bool:
    """Whether a script is one call of the subject, whose source is its arguments alone."""
    return len(script) == 1 and script[0].owner is None and not script[0].member


def for_a_host(script: Script) -> list[tuple[object, ...]]:
    """Return the steps as plain tuples, since a host lacks our classes."""
    return [tuple(step) for step in script]


def variables_in(trees: Iterable[Tree]) -> set[str]:
    """Return the variables that some trees use."""
    return {node[1] for tree in trees if type(tree) is tuple for node in nodes_of(tree) if node[0] == "var"}


def with_variables(tree: Tree, rename: Callable[[str], Any]) -> Tree:
    """Return a tree with another name for each variable in it."""
    if type(tree) is list:
        return [with_variables(each, rename) for each in tree]
    if type(tree) is not tuple or tree[0] in ("global", "code"):
        return tree
    return ("var", rename(tree[1]), []) if tree[0] == "var" else (*tree[:2], with_variables(tree[2], rename))


def follows_the_protocols(script: Script) -> bool:
    """Whether a script leaves a `with` only once it has entered it."""
    if not any(step.member in AFTER for step in script):
        return True
    entered = Counter[object]()
    for step in script:
        entered[str(step.owner), step.member] += 1
        if (
            step.member in AFTER
            and entered[str(step.owner), step.member] > entered[str(step.owner), AFTER[step.member]]
        ):
            return False
    return True


def tidied(script: Script) -> Script:
    """Drop each step that needs an unknown variable, and each variable that no later step uses."""
    known, steps = set[str](), []
    for step in script:
        if (used := variables_in(step.trees)) <= known:
            known.add(step.variable)
            steps.append((step, used))
    needed, kept = set[str](), []
    for step, used in reversed(steps):
        if step.variable in needed or step.member != VALUE:
            kept.append(step if step.variable in needed or not step.variable else step._replace(variable=""))
            needed = needed - {step.variable} | used
    return tuple(reversed(kept))


def source_of_script(script: Script) -> str:
    """Return a script as a person would paste it, with its imports."""
    if is_plain(script):
        return script[0].arguments.source
    lines = [step.source for step in script]
    head = dict.fromkeys(line for step in script for tree in step.trees for line in _definitions(tree))
    code = _TEXT.sub("", "\n".join([*head, *lines]))
    named = {line.rpartition(" ")[2] for line in head if line.startswith(("from ", "import "))}
    standard = (_IMPORTS[each] for each in _NEEDS_AN_IMPORT.findall(code) if each[:-1] not in named)
    imports = sorted({*standard, *(line for line in head if line.startswith(("from ", "import ")))})
    return "\n".join([*imports, *(line for line in head if line not in imports), *lines])


def _definitions(tree: Tree) -> Iterator[str]:
    """Yield the statements that define the names in a tree, each after those that it needs."""
    if isinstance(tree, list):
        yield from (line for each in tree for line in _definitions(each))
    if not isinstance(tree, tuple):
        return
    kind, name, items = tree
    if kind == "global":
        (source, attribute), local = items, name.partition(".")[0]
        statement = f"from {source} import {attribute}" if attribute else f"import {source}"
        yield from [statement if local == (attribute or source) else f"{statement} as {local}"] if source else ()
    elif kind == "code":
        for free, value in items:
            yield from _definitions(value)
            yield from [f"{free} = {source_of(value)}"] * (free != source_of(value))
        yield from [name] * bool(defined_by(name))
    else:
        yield from _definitions(items)


def _bracketed(source: str) -> str:
    return f"({source})" if source.startswith(("-", "lambda")) else source


def with_imports(script: Script, module: str) -> Script:
    """Return a script in which the names that no import gives are from a module. A plain call stays as it is."""

    def imported(tree: Tree) -> Tree:
        if type(tree) is tuple and tree[0] == "global":
            return tree if tree[2][0] or tree[2][1] in PURE_BUILT_INS else (*tree[:2], [module, tree[2][1]])
        if type(tree) is tuple and tree[0] == "enum" and isinstance(tree[2][0], str) and tree[1] not in PURE_BUILT_INS:
            return "global", f"{tree[1]}.{tree[2][0]}", [module, tree[1]]
        if type(tree) is tuple and tree[0] == "record" and tree[1] != "SimpleNamespace":
            return (
                "call",
                "",
                [("global", tree[1], [module, tree[1]]), ("list", "", []), ("dict", "", imported(tree[2]))],
            )
        if type(tree) is tuple:
            return *tree[:2], imported(tree[2])
        return list(map(imported, tree)) if type(tree) is list else tree

    return script if is_plain(script) else tuple(step.with_each(imported) for step in script)
