"""Best-first search for the simplest layout that fits some samples. Guesses grow a line at a time."""

import heapq
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain, combinations, count, groupby, islice

from yutcheck.spec.draft.guess import (
    Context,
    Guess,
    GuessedCount,
    GuessedLine,
    Place,
    Sample,
    SampleReader,
    Tokens,
    alternatives,
    columns,
    is_number,
)

# A search gives up after it has looked at this many tokens, which takes a few seconds.
MAX_WORK = 4_000_000
_WORK_OF_A_GUESS = 40  # To make one takes about as long as to read this many.
# Guesses that have read equally far mostly go on alike, so only the cheapest few of them grow.
_BEAM = 6
_MAX_LINES, _MAX_SINGLES, _MAX_PLACES = 14, 8, 8
_LAST_TOKENS = {"0", "-1", "0.0", "#", "*", ".", "$", "end", "endofinput"}


def simplest_guess(samples: list[Sample]) -> Guess | None:
    """Return the cheapest layout that fits all samples, or `None` if none is found within `MAX_WORK`."""
    order, grown, work = count(), Counter[object](), 0
    waiting = [(0.0, next(order), False, Guess())]
    while waiting and work < MAX_WORK:
        cost, _, finished, guess = heapq.heappop(waiting)
        if finished:
            return guess
        start, whole = SampleReader(guess), SampleReader(guess)
        ends = [(start.at, start.context) for sample in samples if start.reads_start(sample)]
        reach = (*guess[1:], *(at for at, _ in ends))
        if len(ends) == len(samples):
            if guess.lines and all(map(whole.reads_all, samples)) and (extra := _cost_of_values(whole)) is not None:
                heapq.heappush(waiting, (cost + extra, next(order), True, guess))
            grown[reach] += 1
            if grown[reach] <= _BEAM and len(guess.lines) < _MAX_LINES:
                for extra, longer in _longer(guess, samples, ends):
                    work += _WORK_OF_A_GUESS
                    heapq.heappush(waiting, (cost + extra, next(order), False, longer))
        work += sum(
            3 + len(context[n]) for each in (start, whole) for n, seen in enumerate(each.seen) for context in seen
        )
    return min((each for each in waiting if each[2]), default=[None])[-1]


def line_by_line(sample: Sample) -> Guess:
    """Return a layout that copies the first lines of a sample, with constant counts."""
    runs = [(width, len([*same])) for width, same in groupby(sample, len)][:_MAX_LINES]
    return Guess(tuple(_fixed(width)._replace(times=GuessedCount((), n) if n > 1 else None) for width, n in runs))


def _fixed(width: int) -> GuessedLine:
    return GuessedLine(width) if width <= _MAX_SINGLES else GuessedLine(0, GuessedCount((), width))


# A cost of 1 is that of one more line. The others were tuned on the samples of public problems.
def _longer(guess: Guess, samples: list[Sample], ends: list[tuple[int, Context]]) -> Iterator[tuple[float, Guess]]:
    """Yield each way to extend a guess from where it ends in the samples, with its cost."""
    left = [(sample[at:], context) for sample, (at, context) in zip(samples, ends, strict=True)]
    counts = [(cost, n) for cost, n in _counts(guess) if all(n.value(context) >= 0 for _, context in left)]
    repeats = [(cost, n) for cost, n in counts if all(n.value(context) <= len(rest) for rest, context in left)]
    if guess.case_start is None:
        cases = guess._replace(case_start=len(guess.lines))
        yield from ((cost + 1.2, cases._replace(cases=n)) for cost, n in repeats)
        header_cost = 2 if guess.lines else 0
        yield 3.5 + header_cost, cases
        last = samples[0][-1]
        if all(each[-1] == last for each in samples) and {*map(str.lower, last)} <= _LAST_TOKENS:
            yield 1.2 + header_cost, cases._replace(last=last)
        if len(samples) > 1 and len({len(rest) for rest, _ in left}) == 1 and len(left[0][0]) > 2:
            repeats.append((3.4, GuessedCount((), len(left[0][0]))))
    lines_of = cache(lambda n: [*_lines(len(guess.lines), left[n][0][0], left[n][1], counts)])
    for cost, times in [(0.0, None), *repeats]:
        shown = (n for n, (rest, context) in enumerate(left) if rest and (not times or times.value(context)))
        for more, line in chain(*map(lines_of, islice(shown, 1))):
            odd = times and line.array and not line.singles and not _is_grid(times, line.array)
            if times or not line.varies or guess.case_start is not None:
                longer = guess._replace(lines=(*guess.lines, line._replace(times=times)))
                yield cost + more + (1.1 if odd else 0), longer


def _lines(
    number: int, tokens: Tokens, context: Context, counts: list[tuple[float, GuessedCount]]
) -> Iterator[tuple[float, GuessedLine]]:
    """Yield each way to read these tokens as line `number` of a guess, with its cost."""
    yield 1 + min(0.45 * len(tokens), 3.5), _fixed(len(tokens))
    yield 4.2, GuessedLine(varies=True)
    yield 6.5, GuessedLine(is_text=True)
    for singles in range(min(len(tokens), 4) + 1):
        own = [(1.2 + cost, n) for cost, n in _forms((number, singles - 1))] if singles else []
        for cost, array in [*own, *((cost + 2 if singles else cost, n) for cost, n in counts)]:
            if array.value(context | {number: tokens}) == len(tokens) - singles:
                yield 1.5 + 0.45 * singles + cost, GuessedLine(singles, array)


def _is_grid(height: GuessedCount, width: GuessedCount) -> bool:
    """Whether the height and the width are the first two values of a line."""
    return [column for _, column in (*height.places, *width.places)] in ([0, 1], [1, 0])


def _counts(guess: Guess) -> Iterator[tuple[float, GuessedCount]]:
    """Yield the counts that earlier values allow. A value costs more if it is used already, or late in its line."""
    once = [(number, line) for number, line in enumerate(guess.lines) if not line.times]
    places = [(number, column) for number, line in once for column in range(line.singles)][-_MAX_PLACES:]
    used = guess.counted()
    for place in places:
        reuse_cost = (0.3 if place in used else 0) + (2 if guess.cases and place in guess.cases.places else 0)
        yield from ((cost + reuse_cost + 0.1 * place[1], n) for cost, n in _forms(place))
    yield from ((2.5, GuessedCount(pair)) for pair in combinations(places, 2) if pair[0][0] == pair[1][0])


def _forms(place: Place) -> list[tuple[float, GuessedCount]]:
    """Return the counts `n`, `n - 1`, `n + 1` and `2 * n` for one value, with their costs."""
    forms = ((0.0, 1, 0), (1.0, 1, -1), (3.0, 1, 1), (2.0, 2, 0))
    return [(cost, GuessedCount((place,), scale, offset)) for cost, scale, offset in forms]


def _cost_of_values(reader: SampleReader) -> float | None:
    """Return a penalty for signs of a wrong layout: a lone value that counts nothing, or numbers mixed with words.

    Return `None` if a line that varies has no plausible alternatives.
    """
    lone = {(number, 0) for number, line in enumerate(reader.guess.lines[:-1]) if line == GuessedLine(1)}
    cost = 0.5 * len(lone - reader.guess.counted())
    for number, (line, seen) in enumerate(zip(reader.guess.lines, reader.seen, strict=True)):
        rows = [context[number] for context in seen]
        kinds = alternatives(rows) if line.varies else {}
        if line.varies and (not kinds or max(map(len, rows)) > _MAX_SINGLES):
            return None
        # Alternatives can stand for almost any text, most of all by width, with no count, or with one line each.
        by_width = any(isinstance(key, int) for key in kinds)
        singletons = sum(len(same) == 1 for same in kinds.values())
        if kinds and not line.times and (by_width or singletons > 1):
            return None
        cost += (4 if by_width else 0) + max(singletons - 1, 0)
        for kind, same in [(GuessedLine(len(same[0])), same) for same in kinds.values()] or [(line, rows)]:
            if any(map(_is_mixed, columns(kind, same))):
                cost += 3
    return cost


def _is_mixed(tokens: list[str]) -> bool:
    return len({is_number(token) or token.isdigit() for token in tokens}) > 1
