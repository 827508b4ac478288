"""The lines of one version's own code that the other lacks, and whether calls have run them to their end."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from enum import IntEnum, auto
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from yutcheck.problems.functions.host.screening import EDGE, THROWN
from yutcheck.problems.functions.search.definitions import Function, Place, definition_at, parsed
from yutcheck.problems.functions.search.survey import Survey

# As coverage.py reads it.
_PRAGMA = re.compile(r"#\s*(pragma|PRAGMA)[:\s]?\s*(no|NO)\s*(cover|COVER)")
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
# They do not change what a statement does.
_NO_BEHAVIOUR = ("annotation", "returns", "type_comment", "type_params", "simple", "kind", *_BLOCKS)


class Needs(IntEnum):
    """What shows that a piece of code ran."""

    ITS_END = auto()
    ITS_START = auto()
    AN_EXCEPTION = auto()


class ChangedLine(NamedTuple):
    """A changed line with its text. The code that stands for it spans the lines from `first` to `last`."""

    file: str
    number: int
    text: str
    first: int
    last: int
    needs: Needs
    is_excluded: bool

    def has_run(self, arcs: Collection[tuple[int, int]]) -> bool:
        """Whether these arcs of its file show that it ran."""
        span = range(self.first, self.last + 1)
        if self.needs is Needs.ITS_START:
            return any(end in span for _, end in arcs)
        if self.needs is Needs.AN_EXCEPTION:
            return any(start in span and end == THROWN for start, end in arcs)
        return any(start in span and end != THROWN and (end == EDGE or end not in span) for start, end in arcs)


def changed_lines(place: Place, own: Survey, other: Survey) -> list[ChangedLine]:
    """Return the lines of the function at a place that its counterpart in the other version lacks."""
    file = parsed(place[0])
    if place[1] not in file.functions:
        return []
    constants = {key[2] for key, checksum in own.values.items() if other.values.get(key, checksum) != checksum}
    return lines_unlike(place[0], file.functions[place[1]][1], _counterpart(place, own, other), constants)


def lines_unlike(path: str, function: Function, counterpart: Function | None, constants: set[str]) -> list[ChangedLine]:
    """Return the lines of a function in a file that its counterpart lacks, or that name some changed constants."""
    file, ours = parsed(path), list(_statements(function, 0))
    theirs = list(_statements(counterpart, 0)) if counterpart else []
    keys = [[_key(*each) for each in side] for side in (ours, theirs)]
    blocks = SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_matching_blocks()
    kept = {at for start, _, size in blocks for at in range(start, start + size)}
    kept = {at for at in kept if constants.isdisjoint(_names_in(ours[at][0]))}
    known = {ast.dump(part) for statement, _ in theirs for part in _conditional_parts(statement)}
    excluded, found = _excluded(file.lines), dict[int, ChangedLine]()
    for statement in (each for at, (each, _) in enumerate(ours) if at not in kept):
        start = getattr(statement, "pattern", statement).lineno
        spans = [(start, *_span_of(statement))] + [
            (part.lineno, part.lineno, part.end_lineno or part.lineno, Needs.ITS_START)
            for part in _conditional_parts(statement)
            if part.lineno > start and ast.dump(part) not in known
        ]
        for number, first, last, needs in spans:
            is_excluded = not excluded.isdisjoint((number, start, *range(first, last + 1)))
            text = file.lines[number - 1].strip()
            found.setdefault(number, ChangedLine(path, number, text, first, last, needs, is_excluded))
    return list(found.values())


def lambda_lines(path: str, statement: ast.AST, others: Sequence[ast.AST]) -> Iterator[ChangedLine]:
    """Yield a line for each lambda in a statement of a file that some `others` lack."""
    known = {ast.dump(each) for other in others for each in ast.walk(other) if isinstance(each, ast.Lambda)}
    for node in (each for each in ast.walk(statement) if isinstance(each, ast.Lambda) and ast.dump(each) not in known):
        first, lines = node.body.lineno, parsed(path).lines
        is_excluded = bool(_PRAGMA.search(text := lines[first - 1]))
        yield ChangedLine(path, first, text.strip(), first, node.end_lineno or first, Needs.ITS_START, is_excluded)


def _counterpart(place: Place, own: Survey, other: Survey) -> Function | None:
    """Return the other version of a function: the other subject, the one of its name, or one that has moved."""
    if place == own.definition:
        return definition_at(other.definition)
    functions, path = parsed(place[0]).functions, Path(place[0]).resolve()
    name = their_name = functions[place[1]][0]
    inside = path.relative_to(own.folder) if path.is_relative_to(own.folder) else path
    file = parsed(other.file if str(path) == own.file else str(Path(other.folder, inside)))
    if name.startswith(f"{own.real_name}."):
        their_name = other.real_name + name.removeprefix(own.real_name)
    if alike := [node for each, node in file.functions.values() if each == their_name]:
        # A property's setter and an overload have their names in common with others.
        later = sum(each == name and line > place[1] for line, (each, _) in functions.items())
        return alike[max(len(alike) - later - 1, 0)]
    moved = filter(None, map(definition_at, other.own_code))
    return next((each for each in moved if each.name == name.rpartition(".")[2]), None)


def _statements(node: Any, depth: int) -> Iterator[tuple[Any, int]]:
    """Yield what runs within a node, in order, with how deep each is."""
    for place, block in enumerate(_BLOCKS):
        for each in getattr(node, block, ()):
            is_inert = isinstance(each, ast.Global | ast.Nonlocal | ast.Pass | ast.Try) or (
                isinstance(each, ast.Expr | ast.AnnAssign) and (each.value is None or _is_a_comment(each))
            )
            is_elif = isinstance(node, ast.If) and isinstance(each, ast.If) and each.col_offset == node.col_offset
            below = depth if is_elif else depth * len(_BLOCKS) + place + 1
            if not is_inert:
                yield each, below
            yield from _statements(each, below)


def _is_a_comment(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _head_of(statement: Any) -> Iterator[Any]:
    """Yield a statement's own parts, without the blocks below it."""
    for name, value in ast.iter_fields(statement):
        if name not in _NO_BEHAVIOUR:
            yield from value if isinstance(value, list) else [value]


def _below(statement: Any) -> Iterator[Any]:
    return (each for part in _head_of(statement) if isinstance(part, ast.AST) for each in ast.walk(part))


def _names_in(statement: Any) -> set[str]:
    return {each.id if isinstance(each, ast.Name) else getattr(each, "attr", "") for each in _below(statement)}


def _key(statement: Any, depth: int) -> tuple[object, ...]:
    """Return what is equal for statements that do the same."""
    kind = "Assign" if isinstance(statement, ast.AnnAssign) else type(statement).__name__
    return kind, depth, *(ast.dump(each) if isinstance(each, ast.AST) else each for each in _head_of(statement))


def _span_of(statement: Any) -> tuple[int, int, Needs]:
    if isinstance(statement, ast.ExceptHandler | ast.match_case):
        # Its own line also runs for what it does not match.
        first = statement.body[0]
        return first.lineno, first.end_lineno or first.lineno, Needs.ITS_START
    if not any(hasattr(statement, block) for block in _BLOCKS):
        never_ends = isinstance(statement, ast.Raise) or (
            isinstance(statement, ast.Assert) and isinstance(statement.test, ast.Constant)
        )
        return statement.lineno, statement.end_lineno, Needs.AN_EXCEPTION if never_ends else Needs.ITS_END
    lines = [statement.lineno, *(each.end_lineno for each in _below(statement) if hasattr(each, "end_lineno"))]
    return min(lines), max(lines), Needs.ITS_END


def _conditional_parts(statement: Any) -> Iterator[ast.expr]:
    """Yield the expressions that a statement may skip."""
    for node in _below(statement):
        if isinstance(node, ast.IfExp):
            yield from (node.body, node.orelse)
        elif isinstance(node, ast.BoolOp):
            yield from node.values[1:]
        elif isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
            yield node.elt
        elif isinstance(node, ast.DictComp | ast.Lambda):
            yield node.value if isinstance(node, ast.DictComp) else node.body


def _excluded(lines: Sequence[str]) -> set[int]:
    """Return the lines that have `# pragma: no cover`, and those in the block that such a line opens."""
    found = set[int]()
    for number, line in enumerate(lines, 1):
        if _PRAGMA.search(line):
            deeper = line[: len(line) - len(line.lstrip())] + " ", line[: len(line) - len(line.lstrip())] + "\t"
            block = takewhile(lambda each: each.startswith(deeper) or each.strip()[:1] in "#", lines[number:])  # noqa: B023
            found.update(range(number, number + 1 + len(list(block))))
    return found
