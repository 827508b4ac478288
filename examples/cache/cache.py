"""The same cache, rewritten to take constant time. Its tests pass, and run every line."""

from collections import OrderedDict


class Cache:
    def __init__(self, size):
        self._size = size
        self._entries = OrderedDict()

    def get(self, key):
        if key in self._entries:
            self._entries.move_to_end(key)
        return self._entries.get(key)

    def put(self, key, value):
        self._entries[key] = value
        if len(self._entries) > self._size:
            self._entries.popitem(last=False)
