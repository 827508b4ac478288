"""What every shrinker tries: blocks to delete, and nearer values."""

from collections.abc import Iterator


def halves(most: int) -> Iterator[int]:
    """The sizes of blocks to delete: `most`, half of it, and so on down to 3, 2 and 1."""
    while most > 0:
        yield most
        most = most // 2 if most > 7 else min(most - 1, 3)


def blocks(length: int, most: int) -> Iterator[tuple[int, int]]:
    """Blocks within `length` as (start, size), the largest first. Small ones start anywhere."""
    for size in halves(min(most, length)):
        step = 1 if length <= 32 else max(size // 2, 1)
        for start in dict.fromkeys([length - size, *range(0, length - size, step)]):
            yield start, size


def nearer(value: int, goal: int) -> list[int]:
    """Return values between `goal` and `value`, nearest to `goal` first. They include round ones, which read better."""
    distance, sign = abs(value - goal), 1 if value > goal else -1
    rounded = [sign * 10**power for power in range(1, min(len(str(abs(value))), 19))]
    steps = [0, 1, 2, 3, distance // 2, distance * 3 // 4, *([distance - 2, distance - 1] if distance <= 64 else [])]
    values = {*(goal + sign * step for step in steps), *rounded[:2], *rounded[-2:]}
    return sorted((each for each in values if 0 <= (each - goal) * sign < distance), key=lambda each: abs(each - goal))
