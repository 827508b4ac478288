"""Progress on standard error: bars on a terminal, and otherwise a line now and then."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from yutcheck.base.progress import Advance, Progress
from yutcheck.base.text import printable

_QUIET_SECONDS = 30


class ShownProgress(Progress):
    """Shows progress as a bar on a terminal, or as occasional lines in a log."""

    @contextmanager
    def task(self, label: str, total: float, *, done: float = 0, unit: str = "inputs") -> Iterator[Advance]:
        started = last_line = time.monotonic()
        at = done

        def status() -> str:
            rate = (at - done) / max(time.monotonic() - started, 1e-6)
            left = timedelta(seconds=round(max(total - at, 0) / rate)) if rate else "?"
            speed = "" if unit == "s" else f", {rate:,.{0 if rate >= 100 else 1}f}/s"
            return f"{at:,.0f}/{total:,.0f} {unit}{speed}, {left} left"

        def log(amount: float) -> None:
            nonlocal at, last_line
            at += amount
            if time.monotonic() - last_line > _QUIET_SECONDS:
                last_line = time.monotonic()
                self.say(f"{label}: {status()}")

        if not sys.stderr.isatty():
            yield log
            return

        from rich import progress
        from rich.console import Console

        columns = (
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TextColumn("{task.fields[status]}"),
        )
        # Results that are printed meanwhile go above the bar, if they go to the terminal at all.
        console = Console(stderr=True, soft_wrap=True)
        with progress.Progress(*columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bars:
            bar = bars.add_task(printable(label), total=total, completed=int(done), status="")

            def draw(amount: float) -> None:
                nonlocal at
                at += amount
                bars.update(bar, completed=at, status=status())

            yield draw

    def say(self, message: str) -> None:
        print(printable(message), file=sys.stderr, flush=True)
