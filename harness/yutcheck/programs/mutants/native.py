"""Building most mutants of a C or C++ source as one program, whose one argument chooses the edit."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from tree_sitter import Node

from yutcheck.programs.build import native
from yutcheck.programs.build.toolchain import Toolchain
from yutcheck.programs.build.workspace import Workspace
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Program
from yutcheck.programs.mutants.edit import Builds, Built, Edit, content_of
from yutcheck.programs.mutants.syntax import CALLS, FUNCTIONS, ancestors, condition_of, field, operands, parsed, text

# glibc and macOS give a constructor the program's arguments. It needs no header, whose names the program may use.
_PREAMBLE = b"""
static int yutcheck_m;
__attribute__((constructor(101))) static void yutcheck_choose(int yutcheck_count, char **yutcheck_words) {
    char *yutcheck_at = yutcheck_words[yutcheck_count - 1];
    while (*yutcheck_at) yutcheck_m = 10 * yutcheck_m + *yutcheck_at++ - 48;
}
"""
# A compiler stops at some kinds of error before it sees others.
_ROUNDS = 5
_STATEMENTS = {"expression_statement", "return_statement", "break_statement", "continue_statement"}
_CONSTANT = {"case_statement", "template_argument_list", "enumerator", "static_assert_declaration", "array_declarator"}
_NUMERIC = {"primitive_type", "sized_type_specifier"}


class _Form(NamedTuple):
    """How a part of the source holds its variants: each is a `choice`, and the original comes `otherwise`."""

    opening: bytes
    choice: bytes
    otherwise: bytes


_STATEMENT = _Form(b"{", b"if(yutcheck_m==%d){%s}else ", b"{%s}}")
_CONDITION = _Form(b"(", b"yutcheck_m==%d?!!(%s):", b"!!(%s))")
_EFFECT = _Form(b"(", b"yutcheck_m==%d?(void)(%s):", b"(void)(%s))")
_VALUE = _Form(b"(", b"yutcheck_m==%d?(%s):", b"(%s))")


def built_together(source: Source, program: Program, edits: Sequence[Edit]) -> Builds:
    """Build the edits that lie in a function's statements. A type or a constant needs a build of its own."""
    content = content_of(source)
    root = parsed(content, source.language)
    sites = {edit: site for edit in edits if (site := _site_of(root, edit))}
    numbers, failed = {edit: number for number, edit in enumerate(edits, 1)}, dict[Edit | None, Built | None]()
    for _ in range(_ROUNDS if sites else 0):
        pieces = list(_pieces(content, root, {each: sites[each] for each in sites if each not in failed}, numbers))
        workspace = Workspace(replace(source, content=b"".join(piece for piece, _ in pieces)), program.scratch)
        flags = [*native.standard_of(program), *native.user_flags(source)]
        with closing(Toolchain(workspace)) as tools:
            attempt = native.compile_with(tools, flags, extra=("-w", "-O1"))
        if attempt.succeeded:
            shared = replace(program, argv=(str(workspace.out / "main"),))
            return {
                None: Built(shared, ("0",)),
                **{each: Built(shared, (str(numbers[each]),)) for each in sites},
                **failed,
            }
        if not (blamed := _blamed(pieces, workspace.name, attempt.log)):
            break
        failed |= dict.fromkeys(blamed)
    return {}


def _site_of(root: Node, edit: Edit) -> tuple[Node, _Form] | None:
    """Return the largest statement or expression around an edit that can hold variants, if there is one."""
    node, site = root.descendant_for_byte_range(edit.start, edit.end), None
    if node is None or not any(each.type == "compound_statement" for each in ancestors(node)):
        return None
    for each in (node, *ancestors(node)):
        if each.type in FUNCTIONS or not each.parent:
            break
        if each.type == "declaration" and _is_constant(each):
            return None
        if form := _form_of(each, each.parent):
            site = each, form
        elif each.type in _CONSTANT and not site:
            return None
    return site


def _is_constant(declaration: Node) -> bool:
    return any(text(each) in (b"static", b"const", b"constexpr") for each in declaration.children)


def _form_of(node: Node, parent: Node) -> _Form | None:
    if node.has_error or not node.is_named:
        return None
    around = parent.parent or parent
    if node.type in _STATEMENTS:
        return _STATEMENT
    if any(node == condition_of(each) and each.type != "switch_statement" for each in (parent, around)):
        return _CONDITION if node.type != "declaration" else None
    if parent.type == "for_statement" and node in (field(parent, "initializer"), field(parent, "update")):
        return _EFFECT if node.type != "declaration" else None
    if parent.type == "init_declarator" and node == field(parent, "value") and not node.type.endswith("_list"):
        kind, name = field(around, "type"), field(parent, "declarator")
        is_a_number = kind and kind.type in _NUMERIC and name and name.type == "identifier"
        # Without the cast, all variants would be converted to their widest type first.
        cast = b"(%s)(%%s)" % text(kind)
        return _Form(b"(", b"yutcheck_m==%d?" + cast + b":", cast + b")") if is_a_number else _VALUE
    # The first argument of a macro such as `rep(i, n)` is a name that it declares.
    if parent.type == "argument_list" and not (around.type in CALLS and node == operands(parent)[0]):
        return _VALUE
    return None


def _pieces(
    content: bytes, root: Node, sites: Mapping[Edit, tuple[Node, _Form]], numbers: Mapping[Edit, int]
) -> Iterator[tuple[bytes, Edit | None]]:
    """Yield the source piece by piece. Each variant has lines of its own, so that an error names it."""
    at = next(each.start_byte for each in root.children if each.type not in ("comment", "preproc_include"))
    yield content[:at] + _PREAMBLE, None
    by_site: dict[tuple[int, int, _Form], list[Edit]] = {}
    for edit, (node, form) in sites.items():
        by_site.setdefault((node.start_byte, node.end_byte, form), []).append(edit)
    for (start, end, form), edits in sorted(by_site.items()):
        yield content[at:start] + form.opening + b"\n", None
        for edit in edits:
            yield form.choice % (numbers[edit], edit.applied_to(content[start:end], start)) + b"\n", edit
        yield form.otherwise % content[start:end], None
        at = end
    yield content[at:], None


def _blamed(pieces: Sequence[tuple[bytes, Edit | None]], file: str, log: str) -> set[Edit]:
    first_lines = [1]
    for piece, _ in pieces:
        first_lines.append(first_lines[-1] + piece.count(b"\n"))
    lines = map(int, re.findall(rf"{re.escape(file)}:(\d+):", log))
    return {edit for line in lines if (edit := pieces[min(bisect_right(first_lines, line), len(pieces)) - 1][1])}
