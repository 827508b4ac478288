"""The verdicts, as online judges name them."""

from enum import StrEnum


class Verdict(StrEnum):
    """What a subject is judged to be.

    `AC` means only that no difference was found, and `RAN` that there was nothing to compare an output with. `DIFF`
    means that programs differ and nothing can say who is right. `INTENDED` means that a test expects each difference.
    """

    AC = "AC"
    RAN = "RAN"
    INTENDED = "INTENDED"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    DIFF = "DIFF"
    UNKNOWN = "UNKNOWN"

    @property
    def passed(self) -> bool:
        """Whether the run was finished, and found nothing wrong."""
        return self in (Verdict.AC, Verdict.RAN, Verdict.INTENDED)

    @property
    def failed(self) -> bool:
        """Whether the run found something wrong."""
        return not self.passed and self is not Verdict.UNKNOWN

    def meets(self, *, known_wrong: bool) -> bool:
        """Whether the verdict is the expected one. A subject that is known to be wrong has to build, and then fail."""
        return self.failed and self is not Verdict.CE if known_wrong else self.passed

    def misses(self, *, known_wrong: bool) -> bool:
        """Whether the verdict is an unexpected one. `UNKNOWN` neither meets nor misses."""
        return not self.meets(known_wrong=known_wrong) and self is not Verdict.UNKNOWN
