"""The verdicts, as online judges name them."""

from enum import StrEnum


class Verdict(StrEnum):
    """What a subject is judged to be. `AC` means only that no difference was found."""

    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    UNKNOWN = "UNKNOWN"

    @property
    def failed(self) -> bool:
        """Whether the subject is at fault."""
        return self not in (Verdict.AC, Verdict.UNKNOWN)
