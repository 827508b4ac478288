"""Size limits on a spec and its inputs. Each keeps some step from taking very long."""

SPEC_BYTES = 64 * 1024
LINE_CHARACTERS = 2000
NAMES = 100
CONDITIONS = 1000
REPEAT_DEPTH = 8
EXPRESSION_DEPTH = 40
DIGITS = 1000
LARGEST_NUMBER: int = 10**DIGITS
# A letter counts as one value, and a number as one for every eleven digits. So many fit the 64 MB of an input.
VALUES = 5_000_000
SWEPT_INPUTS = 10_000_000
