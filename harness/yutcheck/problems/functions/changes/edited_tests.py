"""Which tests a change adds or edits: also by way of their fixtures, helpers and data."""

from pathlib import PurePosixPath

from yutcheck.problems.functions.changes.comparison import Change, VersionPair
from yutcheck.problems.functions.changes.dependencies import Dependencies
from yutcheck.problems.functions.changes.version import SymbolName
from yutcheck.problems.functions.host.project import is_named_as_a_test

_SET_UP = ("setUp", "setUpClass", "setup_method", "setup_class")


def edited_tests(change: Change) -> set[SymbolName]:
    """Return the functions and classes among the tests that are new or edited. A file stands for all of its own."""
    tests = VersionPair(change, lambda file: file.endswith(".py") and is_named_as_a_test(file))
    changed, found = tests.differing[1], set[SymbolName]()
    is_shared = any(not PurePosixPath(each.file).name.startswith("test_") for each in changed)
    files = tests.new.files if is_shared else {each.file for each in changed}
    for name in Dependencies(tests.new, files, has_fixtures=True).affected(changed):
        owner, _, member = name.name.rpartition(".")
        found.add(SymbolName(name.file, owner) if member in _SET_UP else name)
    data = [PurePosixPath(each) for each in change.before if is_named_as_a_test(each) and not each.endswith(".py")]
    words = {word.encode(errors="replace") for each in data for word in (each.name, *each.parent.parts[1:][-1:])}
    for file in tests.new.files if words else ():
        found.update([SymbolName(file, "")] * any(map((change.top / file).read_bytes().__contains__, words)))
    return found
