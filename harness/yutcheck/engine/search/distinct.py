"""Telling new inputs from repeats, in memory that stops growing."""

# An exact set of this many digests is as large as the filter that replaces it.
_EXACT = 80_000
# With a million inputs in it, the filter takes about one new input in 90,000 for a repeat.
_BITS, _HASHES = 26, 4


class Distinct:
    """A set of digests: exact at first, then a Bloom filter. It never takes a repeat for new, so never overcounts."""

    def __init__(self) -> None:
        self._exact: set[bytes] = set()
        self._filter = bytearray()

    def add(self, digest: bytes) -> bool:
        """Add a 16-byte digest, and return whether it is new."""
        if self._filter:
            return self._mark(digest)
        if digest in self._exact:
            return False
        self._exact.add(digest)
        if len(self._exact) > _EXACT:
            self._filter = bytearray(2**_BITS // 8)
            while self._exact:
                self._mark(self._exact.pop())
        return True

    def _mark(self, digest: bytes) -> bool:
        number, new = int.from_bytes(digest), False
        for _ in range(_HASHES):
            number, bit = divmod(number, 2**_BITS)
            new |= not self._filter[bit >> 3] & 1 << (bit & 7)
            self._filter[bit >> 3] |= 1 << (bit & 7)
        return new
