"""The mutants of a source: which parts of it are edited."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from yutcheck.base.errors import UsageError
from yutcheck.base.text import shorten
from yutcheck.programs.discover.source import Source
from yutcheck.programs.mutants.edit import THROUGHOUT, Edit, Rank, content_of
from yutcheck.programs.mutants.harm import is_harmful
from yutcheck.programs.mutants.replacements import Editor
from yutcheck.programs.mutants.syntax import (
    CALLS,
    FUNCTIONS,
    GRAMMARS,
    ancestors,
    callee_of,
    declared_name,
    field,
    operands,
    parsed,
    text,
    walk,
)

MOST_BYTES = 256 * 1024
# What is no code, or has no bearing on an answer.
_LEFT_ALONE = {
    *("comment", "string", "concatenated_string", "type", "decorator", "annotation", "assert_statement"),
    *("import_statement", "import_from_statement", "import_declaration", "global_statement", "nonlocal_statement"),
}
_THROUGHOUT = ("/", "//"), ("int", "long long"), ("int", "long")
_SET_UP = {b"sync_with_stdio", b"tie", b"setrecursionlimit", b"stack_size", b"close", b"assert", b"freopen"}


def edits_of(source: Source) -> list[Edit]:
    """Return all edits of a program, or of a function and those of its file that it reaches, in the file's order."""
    if not source.path or source.language not in GRAMMARS:
        raise UsageError(f"mutants are made of Python, C, C++ and Java sources, and {source.name} is none")
    if len(content := content_of(source)) > MOST_BYTES:
        raise UsageError(f"{source.file} is larger than the limit of {MOST_BYTES // 1024} KB for mutants")
    root = parsed(content, source.language)
    if not source.options.is_typed and (harmful := next(filter(is_harmful, _compiled(root)), None)):
        place = f"{source.file}:{harmful.start_point.row + 1}"
        raise UsageError(
            f"{place} has `{shorten(_decoded(text(harmful)), 60)}`, so a mutant could act outside its own folder"
        )
    editor, edits = Editor(root, source.language), dict[bytes, Edit]()
    parts = _reached(root, source.function) if source.function else _used(root)
    for kind, (node, new, rank) in (each for part in parts for it in _editable(part) for each in editor.at(it)):
        start, end = node.start_byte, node.end_byte
        first, last = content.rfind(b"\n", 0, start) + 1, (content.find(b"\n", end) + 1 or len(content) + 1) - 1
        after = content[first:start] + new + content[end:last]
        key = b"%d %s" % (first, after)
        if new != text(node) and (key not in edits or rank < edits[key].rank):
            shown = (_decoded(each).strip() for each in (text(node), new, content[first:last], after))
            edits[key] = Edit(start, end, new, kind, rank, node.start_point.row + 1, *shown)
    found = sorted(edits.values(), key=lambda each: each.start)
    return [*found, *_throughout(content, found)]


def _throughout(content: bytes, edits: Sequence[Edit]) -> Iterator[Edit]:
    """Yield the edits that replace a word wherever it stands, since people make that mistake in each place."""
    for old, new in _THROUGHOUT:
        if len(alike := [each for each in edits if (each.old, each.new) == (old, new)]) > 1:
            whole, start = content, alike[0].start
            for each in reversed(alike):
                whole = each.applied_to(whole)
            sides = zip(*(_decoded(each).split("\n") for each in (content, whole)), strict=True)
            before, after = (
                "\n".join(map(str.strip, side))
                for side in zip(*(each for each in sides if each[0] != each[1]), strict=True)
            )
            span = whole[start : alike[-1].end + len(whole) - len(content)]
            yield Edit(
                start, alike[-1].end, span, THROUGHOUT, Rank.ONLY_TO_REPAIR, alike[0].line, old, new, before, after
            )


def _decoded(code: bytes) -> str:
    return code.decode(errors="replace")


def _compiled(root: Node) -> Iterator[Node]:
    """Yield all nodes but those that the preprocessor drops."""
    waiting = [root]
    while waiting:
        if not _is_for_debugging(node := waiting.pop()):
            yield node
            waiting += reversed(node.children)


def _editable(part: Node) -> Iterator[Node]:
    waiting = [part]
    while waiting:
        node = waiting.pop()
        inner = operands(node)[0] if node.type == "expression_statement" and operands(node) else node
        is_set_up = inner.type in CALLS and text(callee_of(inner)) in _SET_UP
        is_plumbing = text(node) == b"return 0;" and _is_last_in_main(node)
        if inner.type not in _LEFT_ALONE and not (is_set_up or is_plumbing or _is_for_debugging(node)):
            yield node
            waiting += reversed(node.children)


def _is_last_in_main(node: Node) -> bool:
    function = node.parent and node.parent.parent
    return bool(function and function.type in FUNCTIONS and text(declared_name(function)) == b"main")


def _is_for_debugging(node: Node) -> bool:
    """Whether a part is compiled only off the judge, or is the test that keeps a script from running on import."""
    if node.type == "preproc_ifdef" and not field(node, "alternative"):
        is_on_the_judge = text(field(node, "name")) in (b"ONLINE_JUDGE", b"BOJ")
        if node.children[0].type == "#ifndef":
            return is_on_the_judge
        return text(field(node, "name")) in (b"LOCAL", b"DEBUG", b"_DEBUG") and not _defines(
            node, text(field(node, "name"))
        )
    return node.type == "comparison_operator" and text(operands(node)[0]) == b"__name__"


def _defines(node: Node, name: bytes) -> bool:
    tops = (each for around in ancestors(node) for each in around.children)
    return any(each.type == "preproc_def" and text(field(each, "name")) == name for each in tops)


def _used(root: Node) -> list[Node]:
    """Return the parts of a program, but for functions that nothing names, as in a contestant's template."""
    named = Counter(text(each) for each in walk(root) if each.type == "identifier")
    macros = b" ".join(text(each) for each in root.children if each.type.startswith("preproc"))

    def is_unused(node: Node) -> bool:
        name = text(declared_name(node)) if node.type in FUNCTIONS else b""
        return name != b"main" and name.isalnum() and named[name] == 1 and name not in macros

    return [each for each in root.children if not is_unused(each)]


def _reached(root: Node, subject: str) -> list[Node]:
    """Return the bodies of a function, a method or a class's methods, and of the file's functions that those name."""
    bodies: dict[bytes, list[Node]] = {}
    waiting = [(node, list[bytes]()) for node in root.children]
    while waiting:
        node, owners = waiting.pop()
        name = text(field(node, "name"))
        if node.type == "function_definition" and (body := field(node, "body")):
            for each in (name, b".".join([*owners, name]), *owners[-1:]):
                bodies.setdefault(each, []).append(body)
        else:
            waiting += (
                (each, [*owners, name] if node.type == "class_definition" else owners) for each in operands(node)
            )
    found, names = dict[int, Node](), [subject.encode()]
    while names:
        for body in bodies.pop(names.pop(), ()):
            found[body.start_byte] = body
            names += (text(each) for each in walk(body) if each.type == "identifier")
    return list(found.values())
