"""Edits of an input's text. Most of them make it illegal, so each needs a validator's word.

General reducers delete blocks and lower numbers one at a time. An input's counts defeat that, so here each deletion
comes with guesses at the number that announces what was deleted.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby

from yutcheck.base.candidates import blocks, nearer

Lines = list[list[bytes]]
# A token's line, and its place in that line.
Spot = tuple[int, int]

_INTEGER = re.compile(rb"-?[0-9]{1,30}")
# A line of counts has no more tokens than this.
_HEADER = 4


def parse(text: bytes) -> Lines:
    """Return the tokens of each line."""
    return [line.split() for line in text.splitlines()]


def render(lines: Lines) -> bytes:
    """Join the tokens with single spaces, as validators want."""
    return b"".join(b" ".join(line) + b"\n" for line in lines)


def delete_lines(lines: Lines) -> Iterator[Lines]:
    """Delete rows, edges, queries or whole tests: `3 / a / b / c` to `1 / c`. An item may take several lines."""
    announced = (
        (row, size + extra)
        for row, line in enumerate(lines[1:], 1)
        if len(line) <= _HEADER
        for size in filter(None, map(_integer, line))
        for extra in (1, 2)
        if 3 < size + extra <= len(lines) - row
    )
    for start, size in chain(((start + 1, size) for start, size in blocks(len(lines) - 1, len(lines) - 1)), announced):
        rest = lines[:start] + lines[start + size :]
        amounts = [size // each for each in (1, 2, 3) if size % each == 0]
        yield from _recounted(rest, (start, 0), list(dict.fromkeys([*amounts, 1])))


def delete_columns(lines: Lines) -> Iterator[Lines]:
    """Delete items of an array, or the same columns of lines that are alike: `3 / 5 7 7` to `2 / 7 7`."""
    return _delete_across(lines, lambda line: line, list)


def delete_characters(lines: Lines) -> Iterator[Lines]:
    """Delete letters of a string, or columns of a grid of letters: `4 / abba` to `2 / bb`."""

    def letters(line: list[bytes]) -> list[bytes]:
        return [bytes([letter]) for letter in line[0]] if len(line) == 1 else []

    return _delete_across(lines, letters, lambda kept: [b"".join(kept)])


def fewer_and_larger(lines: Lines) -> Iterator[Lines]:
    """Replace an array with fewer but larger items, which may cause the same overflow."""
    for row, line in enumerate(lines):
        if len(line) > 2 and None not in (numbers := list(map(_integer, line))):
            top = max(abs(number or 0) for number in numbers)
            for value in (10 ** len(str(top)), top, -top):
                for kept in range(1, min(len(line), 8)):
                    shorter = [*lines[:row], [b"%d" % value] * kept, *lines[row + 1 :]]
                    yield from _recounted(shorter, (row, 0), [len(line) - kept])


def merge_nodes(lines: Lines) -> Iterator[Lines]:
    """Contract an edge, or drop a node that no edge uses, and close the gap that its label leaves."""
    edges = {row: ends for row, line in enumerate(lines) if row and (ends := _ends(line))}
    nodes = _integer(lines[0][0]) if lines and lines[0] else None
    if not edges or not nodes or nodes > 4 * len(lines) + 100:
        return
    used = {end for ends in edges.values() for end in ends}
    merges = [(node, node) for node in range(nodes, 0, -1) if node not in used]
    for gone, into in dict.fromkeys([*merges, *((max(ends), min(ends)) for ends in edges.values())]):
        merged, dropped = [lines[0]], 0
        for row, line in enumerate(lines[1:], 1):
            if row not in edges:
                # A line with a value for each node loses that node's.
                merged.append(line[: gone - 1] + line[gone:] if len(line) == nodes and gone else line)
            elif set(edges[row]) == {gone, into}:
                dropped += 1
            else:
                labels = (into if end == gone else end - (end > gone) for end in edges[row])
                merged.append([*(b"%d" % label for label in labels), *line[2:]])
        merged = _with(merged, {(0, 0): nodes - 1})
        yield from _recounted(merged, (1, 0), [dropped] if dropped else [])


def lower_numbers(lines: Lines, spot: Spot) -> Iterator[Lines]:
    """Lower the number at a spot: together with all equal ones below the first line, and then alone."""
    token = lines[spot[0]][spot[1]]
    if (value := _integer(token)) is None:
        return
    equal = [(row, column) for row, column in spots(lines) if row and lines[row][column] == token]
    for together in (equal, [spot]) if equal[1:] and equal[0] == spot else ([spot],):
        yield from (_with(lines, dict.fromkeys(together, lower)) for lower in nearer(value, 0))


def spots(lines: Lines) -> list[Spot]:
    """Return the line and the column of every token."""
    return [(row, column) for row, line in enumerate(lines) for column in range(len(line))]


DELETIONS = (delete_lines, delete_columns, delete_characters, merge_nodes, fewer_and_larger)


def _delete_across(
    lines: Lines, split: Callable[[list[bytes]], list[bytes]], join: Callable[[list[bytes]], list[bytes]]
) -> Iterator[Lines]:
    items = list(map(split, lines))
    for width, group in groupby(range(len(lines)), lambda row: len(items[row])):
        alike = list(group)
        # The first of them may be a header that happens to be as wide, and a few may be separate arrays.
        for rows in dict.fromkeys(map(tuple, [alike, alike[1:], *([row] for row in alike if len(alike) <= 3)])):
            for start, size in blocks(width, width - 1) if rows else ():
                cut = {row: join(items[row][:start] + items[row][start + size :]) for row in rows}
                narrower = [cut.get(row, line) for row, line in enumerate(lines)]
                yield from _recounted(narrower, (rows[0], start), [size])
                if len(rows) == width:  # A square loses the same rows.
                    square = narrower[: rows[start]] + narrower[rows[start] + size :]
                    yield from _recounted(square, (rows[0], 0), [size])


def _recounted(lines: Lines, at: Spot, amounts: Sequence[int]) -> Iterator[Lines]:
    """Yield the lines with each guessed count lowered, from the nearest header or the first two, and then with none."""
    row, column = at
    width = len(lines[row]) if row < len(lines) else len(lines[-1])
    before = range(row - 1, -1, -1)
    headers = [*before[:1], next((above for above in before if len(lines[above]) != width), 0), 0, 1]
    counts = [(row, 0)] if column else []
    for header in dict.fromkeys(headers):
        if header < row and len(lines[header]) <= _HEADER:
            counts += [(header, place) for place in range(len(lines[header]))]
    for amount in amounts:
        for spot in counts:
            if (count := _integer(lines[spot[0]][spot[1]])) is not None and count >= amount:
                yield _with(lines, {spot: count - amount})
    yield lines


def _with(lines: Lines, values: dict[Spot, int]) -> Lines:
    changed = list(lines)
    for row in {row for row, _ in values}:
        changed[row] = list(changed[row])
    for (row, column), value in values.items():
        changed[row][column] = b"%d" % value
    return changed


def _ends(line: list[bytes]) -> tuple[int, int] | None:
    one, two = map(_integer, line[:2]) if 2 <= len(line) <= 3 else (None, None)
    return None if one is None or two is None else (one, two)


def _integer(token: bytes) -> int | None:
    return int(token) if _INTEGER.fullmatch(token) else None
