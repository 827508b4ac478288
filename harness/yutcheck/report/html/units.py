"""Measurements in the units that a reader would choose."""


def duration(seconds: float) -> str:
    """Format seconds as "850 µs", "12.3 ms" or "2 s"."""
    rounded = float(f"{seconds:.3g}")
    if rounded >= 1 or rounded == 0:
        return f"{_figures(rounded)} s"
    return f"{_figures(rounded * 1e3)} ms" if rounded >= 1e-3 else f"{_figures(rounded * 1e6)} µs"


def size(count: int) -> str:
    """Format a number of bytes in KB or MB, which are powers of two as on the judge."""
    return f"{_figures(count / 2**20)} MB" if count >= 2**20 else f"{_figures(count / 2**10)} KB"


def ratio(times: float) -> str:
    """Format a ratio with a multiplication sign."""
    return f"{_figures(times)}\N{MULTIPLICATION SIGN}"


def share(part: int, whole: int) -> str:
    """Format a share as a percentage, or as "1 in N" if it is below 0.1%."""
    return f"1 in {round(whole / part):,}" if 0 < part * 1000 < whole else f"{_figures(100 * part / whole)}%"


def _figures(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
