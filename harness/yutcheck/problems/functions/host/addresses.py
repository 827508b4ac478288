"""Scattering the addresses of new objects, by which a set orders plain objects, classes and NaNs.

Left alone, the low bits of an address repeat in each run of one version. The order would then pass for its result.
"""

from __future__ import annotations

import random

from .surroundings import real_clock

_BLOCKS = 16
# With its header, a `bytes` of each length takes the next size of block. Beyond 512 bytes, `malloc` serves them.
_SMALL, _LARGE = range(8, 160, 16), range(160, 2000, 16)
_random = random.Random(real_clock())
_kept: dict[bool, list[object]] = {}


def scatter(*, before_an_import: bool = False) -> None:
    """Leave free blocks in a random order, for the next objects to take. Classes need large ones."""
    lengths = [*_SMALL, *(_LARGE if before_an_import else ())]
    blocks = [each for at in range(_BLOCKS) for each in (object(), at / 2, *map(bytes, lengths))]
    blocks.sort(key=lambda _: _random.random())
    _kept[before_an_import] = blocks[: _random.randrange(len(blocks) // 2)]
