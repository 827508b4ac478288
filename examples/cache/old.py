"""A cache that drops the key which was used longest ago."""


class Cache:
    def __init__(self, size):
        self._size = size
        self._values = {}
        self._order = []

    def get(self, key):
        if key in self._values:
            self._touch(key)
        return self._values.get(key)

    def put(self, key, value):
        self._values[key] = value
        self._touch(key)
        if len(self._order) > self._size:
            del self._values[self._order.pop(0)]

    def _touch(self, key):
        if key in self._order:
            self._order.remove(key)
        self._order.append(key)
