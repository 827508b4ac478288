"""Whether a Python script can leave nothing behind in its interpreter, so that one process may run it many times."""

import ast
from functools import lru_cache

# These keep nothing that a script can change without assigning to an attribute. `random` is seeded for each run.
_MODULES = "array bisect collections copy fractions functools heapq itertools math operator random re string sys typing"
_OF_SYS = "argv exit float_info getrecursionlimit maxsize setrecursionlimit stderr stdin stdout"
# Ways to reach or change anything else. `collections.abc` appears only once something has imported it.
_NAMES = """abc attrgetter breakpoint close delattr detach eval exec getattr globals help locals methodcaller open
reconfigure register setattr sys update_wrapper vars"""
_HARMLESS_SPECIAL_NAMES = "__contains__ __getitem__ __init__ __lt__ __name__"


@lru_cache(maxsize=64)
def keeps_no_state(source: bytes) -> bool:
    """Whether running the script again, with new globals and a new standard input, prints what a new process would."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError):
        return False  # It is for another Python, or needs --encoding.
    allowed = set(map(_allowed_use, nodes))
    return all(node in allowed or _is_harmless(node) for node in nodes)


def _allowed_use(node: ast.AST) -> ast.AST | None:
    """Return the name in `sys.stdin`, `open(0)` and their like."""
    match node:
        case ast.Attribute(value=ast.Name(id="sys"), attr=name) if name in _OF_SYS.split():
            return node.value
        case ast.Call(func=ast.Name(id="open"), args=[ast.Constant(value=0)], keywords=[]):
            return node.func
    return None


def _is_harmless(node: ast.AST) -> bool:
    match node:
        case ast.Import(names=names):
            return all(each.name in _MODULES.split() and not (each.name == "sys" and each.asname) for each in names)
        case ast.ImportFrom(module="sys", names=names):
            return all(each.name in _OF_SYS.split() for each in names)
        case ast.ImportFrom(module=module, names=names):
            return module in _MODULES.split() and all(_is_public(each.name) for each in names)
        case ast.Attribute(value=ast.Name(id="self"), attr=name) if not name.endswith("__"):
            return True
        case ast.Attribute(attr=name, ctx=context):
            return isinstance(context, ast.Load) and _is_public(name)
        case ast.Name(id=name):
            return _is_public(name) if name.endswith("__") else name not in _NAMES.split()
        # What these do when they are freed depends on how the interpreter ends.
        case ast.FunctionDef(name="__del__") | ast.AsyncFunctionDef():
            return False
        case ast.Try() | ast.With():
            return not any(isinstance(each, ast.Yield | ast.YieldFrom) for each in ast.walk(node))
    return True


def _is_public(name: str) -> bool:
    return name in _HARMLESS_SPECIAL_NAMES.split() or (name[0] != "_" and name not in _NAMES.split())
