"""How long each step of a command may take."""

import math
from dataclasses import dataclass

from yutcheck.base.concern import Concern, bound
from yutcheck.base.text import counted

# Inputs run again under the sanitizers for this share of the search's time, and for so many seconds at most.
_SANITIZER_SHARE, _SANITIZER_SECONDS = 0.1, 1


@dataclass(frozen=True)
class Budget:
    """The time for each step. The search ends after `examples` inputs or `seconds`, whichever comes first."""

    examples: int | None = None
    seconds: float = math.inf
    large_seconds: float = 0
    guided_seconds: float = 0
    shrink_seconds: float = 0
    # Whether the seed alone decides the search's inputs. Otherwise slow kinds of input get less of the time.
    is_repeatable: bool = False

    @property
    def sanitizer_seconds(self) -> float:
        return min(_SANITIZER_SHARE * self.seconds, _SANITIZER_SECONDS)

    def ran_out(self) -> tuple[Concern, ...]:
        """Return the concern of a search whose time has ended, if the user asked for a number of examples."""
        if not self.examples:
            return ()
        wanted = counted(self.examples, "example")
        note = f"The search ran out of its {self.seconds:g} s before it had run {wanted}; raise --seconds."
        return (bound("out-of-time", note=note),)
