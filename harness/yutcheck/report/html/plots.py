"""The plots of `compare`. They are narrow, so that their text can still be read on a phone."""

import io
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import matplotlib.style
import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from yutcheck.base.text import printable
from yutcheck.base.verdict import Verdict
from yutcheck.report.html.inline_svg import GRID, INK, PAPER, SERIES, inline
from yutcheck.report.html.units import duration
from yutcheck.report.model import GrowthPoint, Row, Timing

Timed = Sequence[tuple[Row, Timing]]

_WIDTH = 4.1
_NAME_WIDTH = 30
_MOST_DOTS = 60
# A coarse clock can read zero, which has no place on a log scale.
_SHORTEST = 1e-6
# On a log scale of several decades, values within this factor are less than a marker apart.
_CLOSE = 1.3
_BENEATH = "Where lines coincide, the one beneath is drawn wider."
_MARKERS = "os^DvPX"
_DASHES = ("-", "--", "-.", ":")
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "yutcheck",
    "text.parse_math": False,
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "xtick.color": INK,
    "ytick.color": INK,
    "grid.color": GRID,
    "legend.frameon": False,
    "legend.handlelength": 2.8,
    "legend.columnspacing": 1,
    "legend.fontsize": 9.5,
}


@dataclass(frozen=True)
class Plot:
    """An SVG plot with its title and caption."""

    title: str
    caption: str
    svg: Markup


def draw_plots(timed: Timed, length_label: str) -> list[Plot]:
    """Draw each plot that there are measurements for."""
    plots: list[Plot] = []

    def add(title: str, caption: str, figure: Figure) -> None:
        text = io.StringIO()
        figure.savefig(text, format="svg", transparent=True)
        plots.append(Plot(title, caption, inline(text.getvalue(), f"plot{len(plots)}", title)))

    # Starting from the defaults keeps a user's matplotlibrc out.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        # The browser draws the text, with fonts of its own.
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing|Matplotlib currently does not support")
        if counts := {len(timing.samples) for _, timing in timed if timing.samples}:
            drawn = " to ".join(f"{count:,}" for count in sorted({min(counts), max(counts)}))
            caption = (
                "A box holds the middle half of the times, with a bar at the median. Its line spans them all. "
                f"It is drawn from {drawn} times for each subject: one for each input that it answered, or an even "
                f"selection if those are many. At most {_MOST_DOTS} are shown as dots."
            )
            add("Time for one input", caption, _distribution(timed))
        if curve := next((timing.curve for _, timing in timed if timing.growth), None):
            on = "Each subject is on its own worst shape" if curve.shape else "These are the inputs that were drawn"
            size = f"{'size in bytes' if curve.by == 'bytes' else printable(curve.by)} (log scale)"
            caption = f"{on}. A dotted line marks where two curves cross. {_BENEATH}"
            seconds = _growth(timed, lambda point: max(point.seconds, _SHORTEST), (size, "CPU time"), duration, "time")
            add("Growth of time", caption, seconds)
            labels = size, "peak memory"
            memory = _growth(timed, lambda p: max(p.memory or 0, 1) / 2**20, labels, "{:,g} MB".format, "memory")
            add("Growth of memory", f"{on}. It is the peak of a whole process, with its interpreter.", memory)
        elif any(timing.growth for _, timing in timed):
            labels = length_label, "median CPU time"
            seconds = _growth(timed, lambda point: max(point.seconds, _SHORTEST), labels, duration)
            add("Growth of time", f"A line ends at the longest input that its solver was timed on. {_BENEATH}", seconds)
        if any(point.work for _, timing in timed for point in timing.growth):
            labels = length_label, "median work"
            work = _growth(timed, lambda point: max(point.work, 1), labels, "{:,.0f}".format, units=True)
            caption = f"Each solver counts in its own unit, so compare slopes, not heights. {_BENEATH}"
            add("Growth of work", caption, work)
    return plots


def _distribution(timed: Timed) -> Figure:
    rows = [(n, subject, timing) for n, (subject, timing) in enumerate(timed) if timing.samples]
    figure, axes = _figure(max(0.8 + 0.6 * len(rows), 2.4))
    for row, (n, subject, timing) in enumerate(rows):
        colour = SERIES[n % len(SERIES)]
        samples = np.maximum(timing.samples, _SHORTEST)
        least, low, median, high, most = np.quantile(samples, [0, 0.25, 0.5, 0.75, 1])
        # Evenly spaced ranks keep the shape of thousands of samples in a small file.
        dots = np.quantile(samples, np.linspace(0, 1, min(len(samples), _MOST_DOTS)), method="nearest")
        scatter = (np.arange(len(dots)) * 0.618 % 1 - 0.5) * 0.3
        axes.plot([least, max(most, timing.worst)], [row, row], color=colour, linewidth=1)
        axes.barh(row, high - low, 0.38, low, color=PAPER, edgecolor=colour, linewidth=1.2, zorder=2)
        axes.plot(dots, row + scatter, _MARKERS[n % len(_MARKERS)], color=colour, markersize=2.6, alpha=0.55, mew=0)
        axes.plot([median, median], [row - 0.22, row + 0.22], color=INK, linewidth=1.8)
        label = _name(subject) + (" †" if timing.includes_startup else "")
        axes.text(0.005, row - 0.3, label, transform=axes.get_yaxis_transform(), in_layout=False)
    axes.use_sticky_edges = False
    axes.set(xscale="log", xlabel="CPU time for one input (log scale)", ylabel="subject", yticks=[])
    axes.set_ylim(len(rows) - 0.6, -0.65)
    axes.set_xlim(*_decades(axes.dataLim.x0, axes.dataLim.x1))
    axes.spines["left"].set_visible(False)
    _label_decades(axes.xaxis, duration)
    return figure


def _growth(
    timed: Timed,
    value: Callable[[GrowthPoint], float],
    axis_labels: tuple[str, str],
    spell: Callable[[float], str],
    cost: str = "",
    units: bool = False,
) -> Figure:
    """Plot `value` against the input's size. For a user's problem, `cost` is given and both scales are logarithmic."""
    rows = [(n, subject, timing) for n, (subject, timing) in enumerate(timed) if timing.growth]
    labels = [
        _name(subject) + (f" ({printable(t.work_unit)})" if units and t.work_unit else "") for _, subject, t in rows
    ]
    columns = 2 if max(map(len, labels)) <= 17 else 1
    figure, axes = _figure(2.8 + 0.2 * len(rows) / columns)
    curves = [{point.length: value(point) for point in timing.growth} for _, _, timing in rows]
    for place, ((n, _, _), curve) in enumerate(zip(rows, curves, strict=True)):
        covers = sum(_hides(later, curve) for later in curves[place + 1 :])
        axes.plot(
            list(curve),
            list(curve.values()),
            color=SERIES[n % len(SERIES)],
            marker=_MARKERS[n % len(_MARKERS)],
            linestyle=_DASHES[n % len(_DASHES)],
            markersize=4 + 4 * covers,
            markeredgewidth=0,
            linewidth=1.4 + 3.4 * covers,
            alpha=0.5 if covers else 1,
            clip_on=False,
        )
    axes.set(yscale="log", xlabel=axis_labels[0], ylabel=f"{axis_labels[1]} (log scale)")
    lines = list(axes.lines)
    limits = [t.curve.time_limit if t.curve else None for _, _, t in rows] if cost == "time" else []
    for place, ((n, _, _), limit) in enumerate(zip(rows, limits, strict=False)):
        if limit and limit not in limits[:place]:
            colour = SERIES[n % len(SERIES)] if len(set(limits)) > 1 else INK
            axes.axhline(limit, color=colour, linewidth=0.8)
            place_of_label = axes.get_yaxis_transform()
            axes.text(0.01, limit, f"limit {limit:g} s", color=colour, va="top", size=8.5, transform=place_of_label)
    axes.set_ylim(*_decades(axes.dataLim.y0, axes.dataLim.y1))
    if cost:
        axes.set_xscale("log")
        axes.set_xlim(*_decades(axes.dataLim.x0, axes.dataLim.x1))
        _label_decades(axes.xaxis, _short_number)
        for crossing in (each for _, _, t in rows if t.curve for each in t.curve.crossings if each.cost == cost):
            axes.axvline(crossing.length, color=INK, linestyle=":", linewidth=1)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    _label_decades(axes.yaxis, spell)
    # The labels go in afterwards, since a legend may drop one that begins with an underscore.
    legend = figure.legend(lines, ["-"] * len(rows), loc="outside upper center", ncols=columns)
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
    return figure


def _hides(upper: dict[int, float], lower: dict[int, float]) -> bool:
    """Whether one line would lie on most of another."""
    close = sum(1 / _CLOSE < upper[length] / height < _CLOSE for length, height in lower.items() if length in upper)
    return 2 * close > len(lower)


def _figure(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(_WIDTH, height), layout="constrained")
    return figure, figure.add_subplot()


def _decades(least: float, most: float) -> tuple[float, float]:
    """Round axis limits out to powers of ten, so that even a narrow range has two labelled ticks."""
    low = np.floor(np.log10(least))
    return 10**low, 10 ** max(np.ceil(np.log10(most)), low + 1)


def _label_decades(axis: Axis, spell: Callable[[float], str]) -> None:
    axis.set_major_locator(LogLocator(numticks=7))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _: spell(value)))
    axis.grid(visible=True)


def _short_number(power_of_ten: float) -> str:
    """Format a tick as "10k" or "1M", so that seven labels fit a phone."""
    if power_of_ten >= 10**9:
        return f"1e{round(np.log10(power_of_ten))}"
    unit, sign = next(each for each in ((10**6, "M"), (1000, "k"), (0, "")) if power_of_ten >= each[0])
    return f"{power_of_ten / max(unit, 1):g}{sign}"


def _name(subject: Row) -> str:
    """The subject's label, with any verdict but AC. A long path keeps its end, which says more than its beginning."""
    name = printable(subject.name)
    name = name if len(name) <= _NAME_WIDTH else "…" + name[1 - _NAME_WIDTH :]
    return name if subject.verdict is Verdict.AC else f"{name} [{subject.verdict}]"
