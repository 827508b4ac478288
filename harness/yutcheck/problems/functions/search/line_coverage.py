"""Which of a version's changed lines the compared calls have run, and what that makes of a pass."""

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from yutcheck.base.concern import Concern, bound, void
from yutcheck.base.text import counted, shorten
from yutcheck.problems.functions.host.screening import ENTERED, LINE_BITS
from yutcheck.problems.functions.search.changed_lines import ChangedLine, changed_lines
from yutcheck.problems.functions.search.definitions import Place, parsed
from yutcheck.problems.functions.search.survey import Survey

_MASK = 2**LINE_BITS - 1
_MOST_SHOWN = 5
_ADVICE = "Reach it by a real call, as in a test, mark it `# pragma: no cover`, or give --allow-unreached."
# The lines that a script ran, in order, by file.
Visited = Mapping[str, Sequence[int]]


class LineCoverage:
    """The changed `lines` of the version `own`. They grow with the functions that its calls enter."""

    def __init__(self, own: Survey, other: Survey) -> None:
        self._own, self._other = own, other
        self._places: set[Place] = set()
        self._arcs = defaultdict[str, set[tuple[int, int]]](set)
        self.lines: dict[tuple[str, int], ChangedLine] = {}
        self._unreached: list[ChangedLine] = []
        # A member that only this version has is nothing that a caller used.
        for member, places in own.reached.items():
            for place in places if own.member or member in other.reached or member[:2] == "__" else ():
                self._add(place)

    @property
    def unreached(self) -> list[ChangedLine]:
        """The lines that no compared call has run to their end."""
        return self._unreached

    def has_run(self, line: ChangedLine) -> bool:
        """Whether a compared call has run a line to its end."""
        return line.has_run(self._arcs[line.file])

    def mentions(self, pattern: re.Pattern[str]) -> list[str]:
        """Return what a pattern finds in the code of the changed lines, each of which may span several."""
        spans = (parsed(each.file).lines[each.first - 1 : each.last] for each in self.lines.values())
        return [found for span in spans for text in span for found in pattern.findall(text.partition("#")[0])]

    def record(self, arcs: Sequence[int], files: Mapping[int, str], *, is_compared: bool) -> Visited:
        """Note a script's arcs, which count if it was compared. Return the lines that it ran."""
        visited = defaultdict[str, set[int]](set)
        for arc in arcs:
            start, end = arc >> LINE_BITS & _MASK, arc & _MASK
            file = files[(arc >> LINE_BITS) - start]
            if start == ENTERED:
                self._add((file, end))
                continue
            visited[file].add(end)
            if is_compared:
                self._arcs[file].add((start, end))
        if is_compared:
            near = [
                each
                for each in self._unreached
                if any(line in visited[each.file] for line in range(each.first, each.last + 1))
            ]
            done = {each for each in near if each.has_run(self._arcs[each.file])}
            self._unreached = [each for each in self._unreached if each not in done]
        return {file: sorted(lines) for file, lines in visited.items()}

    def _add(self, place: Place) -> None:
        if place not in self._places:
            self._places.add(place)
            for line in changed_lines(place, self._own, self._other):
                if self.lines.setdefault((line.file, line.number), line) is line and not line.has_run(
                    self._arcs[line.file]
                ):
                    self._unreached.append(line)

    def nearness(self, visited: Visited) -> float:
        """Return how promising a script is: more if it ran changed lines, and most if it came near an unreached one."""
        ran = sum((file, line) in self.lines for file, lines in visited.items() for line in lines)
        distances = (_distance(visited.get(each.file, ()), each.number) for each in self._unreached[:20])
        return 3 * min(ran, 2) + 20 / (1 + min(distances, default=1000))

    def concerns(self, *, allows_unreached: bool, is_unreachable: bool) -> Iterator[Concern]:
        """Yield what the subject's lines say of a pass. With `is_unreachable`, z3 has been through every path."""
        yield concern_of_lines(len(self.lines), self._unreached, allows_unreached, is_unreachable)

    def concern_of_removed_lines(self) -> Iterator[Concern]:
        """Yield what the reference's lines say of a pass."""
        if left := [each for each in sorted(self._unreached) if not each.is_excluded]:
            texts = "; ".join(shorten(each.text, 50) for each in left[:_MOST_SHOWN])
            yield bound(
                "old-line-unreached", note=f"{counted(len(left), 'line')} of the old version alone never ran: {texts}"
            )


def concern_of_lines(total: int, left: Iterable[ChangedLine], allows_unreached: bool, is_unreachable: bool) -> Concern:
    """Return what it says of a pass that some of so many changed lines are `left` unreached."""
    left = sorted(left)
    summary = f"{total - len(left):,} of {counted(total, 'changed line')} ran" if total else "no changed line"
    if not (owed := [] if is_unreachable else [each for each in left if not each.is_excluded]):
        why = "no call can reach the rest" if is_unreachable else "the rest have `# pragma: no cover`"
        return bound("changed-lines", f"{summary}, and {why}" if left else summary)
    if allows_unreached:
        return bound("line-unreached", summary, note=_listed("Never ran to its end", owed))
    message = f"{_place_of(owed[0])} never ran to its end; {summary}"
    return void("line-unreached", message, note=f"{_listed('Never ran to its end', owed)}\n{_ADVICE}")


def _distance(lines: Sequence[int], number: int) -> int:
    at = bisect_left(lines, number)
    return min((abs(each - number) for each in lines[max(at - 1, 0) : at + 1]), default=1000)


def _place_of(line: ChangedLine) -> str:
    return f"{min(os.path.relpath(line.file), line.file, key=len)}:{line.number}"


def _listed(title: str, lines: Sequence[ChangedLine]) -> str:
    more = [f"And {counted(len(lines) - _MOST_SHOWN, 'more line')}."] * (len(lines) > _MOST_SHOWN)
    return "\n".join(
        [*(f"{title}: {_place_of(each)}: {shorten(each.text, 80)}" for each in lines[:_MOST_SHOWN]), *more]
    )
