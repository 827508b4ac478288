"""The mutants of a source: which parts of it are edited."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from yutcheck.base.errors import UsageError
from yutcheck.programs.discover.source import Source
from yutcheck.programs.mutants.edit import Edit, content_of
from yutcheck.programs.mutants.replacements import Editor
from yutcheck.programs.mutants.syntax import (
    CALLS,
    FUNCTIONS,
    GRAMMARS,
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
_SET_UP = {b"sync_with_stdio", b"tie", b"setrecursionlimit", b"stack_size", b"close", b"assert", b"freopen"}
# A program runs under no guard of side effects, so a mutant of one with such a name could do harm.
_HARMFUL = {
    *(b"system", b"popen", b"subprocess", b"shutil", b"unlink", b"rmdir", b"expanduser", b"chdir", b"fork", b"kill"),
    *(b"socket", b"Socket", b"urllib", b"requests", b"ProcessBuilder", b"getRuntime", b"execl", b"execv", b"execvp"),
}
_OUTSIDE = re.compile(rb"/(?!dev/)[\w.]+/|~/|\.\./")


def edits_of(source: Source) -> list[Edit]:
    """Return all edits of a program, or of a function and those of its file that it reaches, in the file's order."""
    if not source.path or source.language not in GRAMMARS:
        raise UsageError(f"mutants are made of Python, C, C++ and Java sources, and {source.name} is none")
    if len(content := content_of(source)) > MOST_BYTES:
        raise UsageError(f"{source.file} is larger than the limit of {MOST_BYTES // 1024} KB for mutants")
    root = parsed(content, source.language)
    if not source.options.is_typed and (harmful := next(filter(_may_do_harm, walk(root)), None)):
        place = f"{source.file}:{harmful.start_point.row + 1}"
        raise UsageError(f"{place} has {_decoded(text(harmful))}, so a mutant could act outside its own folder")
    editor, edits = Editor(root, source.language), dict[bytes, Edit]()
    parts = _reached(root, source.function) if source.function else _used(root)
    for kind, (node, new, rank) in (each for part in parts for it in _editable(part) for each in editor.at(it)):
        start, end = node.start_byte, node.end_byte
        first, last = content.rfind(b"\n", 0, start) + 1, (content.find(b"\n", end) + 1 or len(content) + 1) - 1
        after = content[first:start] + new + content[end:last]
        key = b"%d %s" % (first, after)
        if new != text(node) and (key not in edits or rank < edits[key].rank):
            shown = (_decoded(each).strip() for each in (text(node), content[first:last], after))
            edits[key] = Edit(start, end, new, kind, rank, node.start_point.row + 1, *shown)
    return sorted(edits.values(), key=lambda each: each.start)


def _decoded(code: bytes) -> str:
    return code.decode(errors="replace").replace("\r", "")


def _may_do_harm(node: Node) -> bool:
    if node.type in ("string_content", "string_fragment"):
        return bool(_OUTSIDE.match(text(node)))
    return node.type == "identifier" and text(node) in _HARMFUL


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
        return (node.children[0].type == "#ifndef") == (text(field(node, "name")) in (b"ONLINE_JUDGE", b"BOJ"))
    return node.type == "comparison_operator" and text(operands(node)[0]) == b"__name__"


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
