"""What in a program's source could act outside its run folder, if an edit led there. A program has no other guard."""

import re

from tree_sitter import Node

from yutcheck.programs.mutants.syntax import CALLS, callee_of, declared_name, field, operands, text, walk

_MODULES = {b"subprocess", b"shutil", b"pathlib", b"socket", b"urllib", b"http", b"requests", b"ctypes", b"sqlite3"}
_TYPES = {b"ProcessBuilder", b"Socket", b"URL", b"Files", b"RandomAccessFile", b"filesystem", b"getRuntime"}
_FUNCTIONS = {b"system", b"popen", b"unlink", b"rmdir", b"chdir", b"fork", b"kill", b"socket", b"truncate", b"creat"}
# These are harmless as a list's or a text's methods.
_OF_THE_SYSTEM = re.compile(rb"(os\.|std::|)(remove|rename|removedirs|exec[lv]\w*|spawn\w*)|os\.(replace|open)")
_OPENERS = {b"open", b"fopen", b"freopen", b"File", b"FileWriter", b"FileOutputStream", b"ofstream", b"fstream"}
_WRITERS = {b"PrintWriter", b"PrintStream"}
# A file that may be opened: a descriptor, a device, or a plain name in the run's own folder.
_OWN_FILE = re.compile(rb"""\d+|FileDescriptor\.\w+|[\w.]+\.fileno\(\)|r?["'](/dev/\w+|\w[\w -]*(\.\w+)?)["']""")
_HARMLESS_COMMANDS = {b'"pause"', b'"PAUSE"', b'"cls"', b'"clear"'}
_READING = {b'"r"', b"'r'", b'"rb"', b"'rb'", b'"rt"'}


def is_harmful(node: Node) -> bool:
    """Whether a node can start a process, open a socket, or write a file that may not be its own."""
    if node.type in ("import_statement", "import_from_statement"):
        return any(text(each) in _MODULES for each in walk(node))
    if node.type.endswith("identifier"):
        return text(node) in _TYPES and not (node.parent and node.parent.type == "preproc_include")
    name, arguments = _call_in(node)
    if name in _OPENERS or (name in _WRITERS and arguments and arguments[0].startswith(b'"')):
        only_reads = not _READING.isdisjoint(arguments[1:2]) or (node.type == "call" and len(arguments) == 1)
        return bool(arguments) and not (only_reads or _OWN_FILE.fullmatch(arguments[0]))
    if node.type in CALLS and _OF_THE_SYSTEM.fullmatch(whole := text(field(node, "function"))):
        return whole.startswith(b"os.") or name not in (b"remove", b"rename") or any(b'"' in each for each in arguments)
    return name in _FUNCTIONS and _HARMLESS_COMMANDS.isdisjoint(arguments) and not _is_defined(name, node)


def _call_in(node: Node) -> tuple[bytes, list[bytes]]:
    """Return what a node calls or constructs, and the sources of the arguments."""
    if node.type in CALLS:
        name, holder = callee_of(node), field(node, "arguments")
    elif node.type == "object_creation_expression":
        name, holder = field(node, "type"), field(node, "arguments")
    elif node.type == "declaration" and (declarator := field(node, "declarator")):
        name, holder = field(node, "type"), field(declarator, "value", "parameters")
    else:
        return b"", []
    return re.split(rb"[.:]", text(name))[-1], list(map(text, operands(holder)))


def _is_defined(name: bytes, node: Node) -> bool:
    """Whether the program has a function of its own by this name."""
    while node.parent:
        node = node.parent
    kinds = "function_definition", "method_declaration"
    return any(each.type in kinds and text(declared_name(each)) == name for each in walk(node))
