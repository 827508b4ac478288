"""Judging subjects by each other, where there is no answer. A majority can be wrong, so all who differ get `DIFF`."""

from collections.abc import Callable, Sequence

from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Details, Ruling

_ALONE = "no other program answered, to compare it with"


def among_rivals(
    rulings: Sequence[Ruling[Details]],
    against: Callable[[int, int], Ruling[Details]],
    as_difference: Callable[[Ruling[Details], int], Ruling[Details]],
) -> list[Ruling[Details]]:
    """Compare each output with every other. `rulings` were made with no answer, and subjects go by index.

    `against` rules on one output with another as the answer. `as_difference` words a ruling that names a rival.
    """
    answered = [place for place, ruling in enumerate(rulings) if ruling.answered and not ruling.verdict.failed]
    final, rivals = list(rulings), dict[int, int]()
    for place in answered:
        final[place] = rulings[place]._replace(verdict=Verdict.RAN, message=_ALONE)
        for other in (other for other in answered if other != place):
            final[place] = against(place, other)
            if final[place].verdict.failed:
                rivals[place] = other
                break
    if not rivals:
        return final
    # Under a checker or a tolerance, one may agree with two that differ. Nothing says that it is the right one.
    for place in answered:
        final[place] = as_difference(final[place], rivals.get(place, min(rivals)))._replace(verdict=Verdict.DIFF)
    return final
