"""The verdicts, as online judges name them."""

from enum import StrEnum


class Verdict(StrEnum):
    """What a subject is judged to be.

    `AC` means only that no difference was found, and `DIFF` that programs differ and nothing can say who is right.
    """

    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    DIFF = "DIFF"
    UNKNOWN = "UNKNOWN"

    @property
    def failed(self) -> bool:
        """Whether the run found something wrong."""
        return self not in (Verdict.AC, Verdict.UNKNOWN)
