"""Which parts of some values are one object."""

from importlib.machinery import ModuleSpec

from yutcheck.problems.functions.host.extras import shared_parts


class Loader:
    def __init__(self):
        self.names = []


def test_a_users_object_is_seen_within_one_of_a_library():
    loader = Loader()
    assert shared_parts({"a": loader, "b": ModuleSpec("m", loader)}) == ["b.loader is a"]
    assert shared_parts({"a": loader, "b": ModuleSpec("m", Loader())}) == []
