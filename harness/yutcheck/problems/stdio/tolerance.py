"""The bound on a relative tolerance, wherever it is given."""

from yutcheck.base.errors import UsageError


def require_below_one(name: str, tolerance: float) -> None:
    """Refuse a relative tolerance of 1 or more, under which 0 matches any number. `1e6` is a common slip for `1e-6`."""
    if tolerance < 1:
        return
    digits, _, exponent = f"{tolerance:e}".partition("e+")
    meant = f"; did you mean {float(digits):g}e-{int(exponent)}?" if int(exponent or 0) else ""
    raise UsageError(f"{name} must be below 1, since it is relative and would let 0 pass for any number{meant}")
