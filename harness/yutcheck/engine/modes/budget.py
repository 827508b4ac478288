"""How long a search goes on."""

from dataclasses import dataclass, replace

from yutcheck.base.text import counted
from yutcheck.report.model import Row


@dataclass(frozen=True)
class Budget:
    """So many `examples` or so many `seconds`, whichever ends first. `examples` is `None` if the user named none.

    The largest inputs get `large_seconds` after that, and a problem's aim `guided_seconds`.
    """

    examples: int | None
    seconds: float
    large_seconds: float = 0
    guided_seconds: float = 0

    def noted(self, row: Row, *, ran_out: bool) -> Row:
        """A pass says so if the time `ran_out` before the examples that were asked for."""
        if not (ran_out and self.examples and row.verdict.passed):
            return row
        wanted = counted(self.examples, "example")
        note = f"The search ran out of its {self.seconds:g} s before it had run {wanted}; raise --seconds."
        return replace(row, notes=(*row.notes, note))
