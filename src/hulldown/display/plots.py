"""Curves, bars and heat maps. matplotlib is imported only to make new axes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import cycle
from math import ceil, isfinite, nan
from textwrap import fill, wrap
from typing import TYPE_CHECKING, Any

from hulldown.display.table import cell_text, one_line
from hulldown.errors import MissingExtra, ShotError
from hulldown.spelling import quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes as Axes
    from matplotlib.axis import Axis


Plottable = Fraction | float | None  # a chance, a mean, or a mean that could not be solved

# Okabe and Ito's colours, which colour-blind readers can tell apart. Markers back them up.
_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#555555")
_MARKERS = "os^DvPX*"
# From light to dark, so that the order survives any colour vision, and grey print.
_SHADES = ("#FFFFFF", "#E4E4E4", "#BFC4C9", "#F0E442", "#E69F00", "#2C7FB8", "#14213D")

ChancesByCount = Mapping[str, Mapping[int, float]]  # for each name, a chance by a count
_MOST_NUMBERED = 16  # columns, past which a cell is too narrow for its number
_LEGEND_WIDTH = 36  # characters
_MOST_NAMED = 50  # along one axis


def plot_axes(
    ax: Axes | None,
    title: str,
    x: str,
    y: str,
    size: tuple[float, float] = (8, 4.5),
    notes: Iterable[str] = (),
) -> Axes:
    """Matplotlib axes with a title, labels and notes, as all our plots have.

    Args:
        ax: The axes to label, or None for new ones.
        title: The line above the plot.
        x, y: The labels of the two axes.
        size: The width and height of a new figure, in inches.
        notes: The lines below the plot.
    """
    lines = [line for note in notes for line in wrap(one_line(note), round(13 * size[0]))]
    footnote = "\n".join(map(_literal, lines))
    if ax is None:
        ax = _new_axes(size[0], size[1] + 0.16 * len(lines))
        if footnote:
            ax.figure.supxlabel(footnote, x=0.01, ha="left", fontsize="small")
    elif not hasattr(ax, "set_title"):
        raise ShotError(f"a plot is drawn on one matplotlib Axes, or on None; got {quoted(ax)}")
    elif footnote:  # the figure is the caller's, and may have other plots
        place = (0, 0), (0, -6), ("axes fraction", ax.xaxis.label), "offset points"
        ax.annotate(footnote, *place, va="top", fontsize="small")
    ax.set_title(_literal(title), fontsize="medium", wrap=True, pad=10)  # clear of a mark at 100%
    ax.set_xlabel(_literal(x))
    ax.set_ylabel(_literal(y))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def _new_axes(width: float, height: float) -> Axes:
    try:
        from matplotlib import pyplot
    except ImportError as error:
        if (error.name or "").split(".")[0] == "matplotlib":
            raise MissingExtra("plots need matplotlib: pip install 'hulldown[plot]'") from None
        fix = "pip install --upgrade matplotlib"
        raise MissingExtra(f"matplotlib is there but does not import ({error}): {fix}") from error
    return pyplot.subplots(figsize=(width, height), layout="constrained")[1]


def _literal(text: str) -> str:
    return one_line(text).replace("$", r"\$")  # or matplotlib reads $x$ as mathematics


def _plotted(value: Plottable) -> float:
    """A chance as a percentage. What never happens leaves a gap."""
    if isinstance(value, Fraction):
        return float(value) * 100
    return value if value is not None and math.isfinite(value) else math.nan


def _greatest_mean(means: Sequence[Plottable]) -> float:
    return max([2, *filter(math.isfinite, map(_plotted, means))])


def _plain_ticks(axis: Axis) -> None:
    """Label a log scale 1, 2, 5, 10, and not in powers of ten."""
    axis.set_major_formatter("{x:g}")
    axis.set_minor_formatter(lambda x, _: f"{x:g}" if f"{x:g}"[0] in "25" else "")


def _legend(ax: Axes) -> None:
    legend = ax.legend(loc="upper left", bbox_to_anchor=(1.01, 1), frameon=False)
    for text in legend.get_texts():
        text.set_text(text.get_text().lstrip())


def _for_legend(name: str) -> str:
    """matplotlib leaves out a label that starts with an underscore."""
    return f" {_literal(name)}" if name.lstrip().startswith("_") else _literal(name)


def _never_note(ys: Sequence[Plottable]) -> str:
    """For the legend, a word on a curve that is missing because nothing is ever killed."""
    return " (never)" if all(y == math.inf for y in ys) else ""


def curves(ax: Axes, xs: Sequence[float], series: Mapping[str, Sequence[Plottable]]) -> Axes:
    for (name, ys), colour, marker in zip(series.items(), cycle(_COLOURS), cycle(_MARKERS)):
        ax.plot(
            xs,
            [_plotted(y) for y in ys],
            label=_for_legend(name) + _never_note(ys),
            color=colour,
            marker=marker,
            markerfacecolor="none",  # curves often coincide
            markevery=1 + len(xs) // 30,
            clip_on=False,
        )
    values = [y for ys in series.values() for y in ys]
    if isinstance(values[0], Fraction):
        ax.set_ylim(0, 100)
    else:  # means run from 1 to hundreds
        ax.set(ylim=(1, 1.2 * _greatest_mean(values)), yscale="log")
        _plain_ticks(ax.yaxis)
    ax.grid(alpha=0.25)
    if len(series) > 1 or _never_note(values):
        _legend(ax)
    return ax


def stacked_bars(ax: Axes, names: Sequence[str], parts: Mapping[str, Sequence[Fraction]]) -> Axes:
    """One bar a name. The last of the parts is the darkest, and starts at the axis."""
    rows = range(len(names))
    left = [0.0] * len(names)
    for (part, chances), shade in zip(reversed(list(parts.items())), cycle(_SHADES[::-1])):
        if not any(chances):
            continue
        widths = [_plotted(chance) for chance in chances]
        bars = ax.barh(
            rows, widths, left=left, color=shade, label=_for_legend(part), edgecolor="grey", lw=0.5
        )
        texts = [cell_text(chance) if chance >= 0.09 else "" for chance in chances]
        ink = "white" if shade in _SHADES[-2:] else "black"
        ax.bar_label(bars, texts, label_type="center", color=ink, fontsize="small")
        left = [start + width for start, width in zip(left, widths, strict=True)]
    ax.set_yticks(rows, map(_literal, names))
    ax.set(xlim=(0, 100), ylim=(len(names) - 0.5, -0.5))
    _legend(ax)
    return ax


def heat_map(
    ax: Axes,
    rows: Sequence[str],
    columns: Sequence[str],
    grid: Sequence[Sequence[Plottable]],
    of: str,
) -> Axes:
    """Darker is deadlier: a higher chance, or a lower mean. What never happens is blank."""
    values = [[_plotted(cell) or math.nan for cell in row] for row in grid]
    if isinstance(grid[0][0], Fraction):
        image = ax.imshow(values, cmap="Blues", vmin=0, vmax=100, aspect="auto")
    else:
        most = 1.5 * _greatest_mean([cell for row in grid for cell in row])  # so that none is white
        image = ax.imshow(values, cmap="Blues_r", norm="log", vmin=1, vmax=most, aspect="auto")
    colours = image.to_rgba(image.get_array())  # type: ignore[arg-type]
    for y, row in enumerate(grid):
        for x, cell in enumerate(row):
            red, green, blue, opacity = colours[y][x]
            ink = "white" if opacity and red + green + blue < 1.45 else "black"
            ax.text(x, y, cell_text(cell), ha="center", va="center", color=ink, fontsize="small")
    ax.set_xticks(range(len(columns)), map(_literal, columns), rotation=30, ha="right")
    ax.set_yticks(range(len(rows)), map(_literal, rows))
    scale = ax.figure.colorbar(image, ax=ax, label=of).ax
    if scale.get_yscale() == "log":
        _plain_ticks(scale.yaxis)
    return ax


def _whole_numbers(ax: Axes) -> None:
    ax.locator_params(axis="x", integer=True, min_n_ticks=1, nbins=12)
    ax.set_axisbelow(True)
    ax.grid(axis="y", alpha=0.25)


def bars(ax: Axes, series: ChancesByCount) -> Axes:
    width = 0.8 / len(series)
    for place, (name, chances) in enumerate(series.items()):
        xs = [count - 0.4 + width * (place + 0.5) for count in chances]
        ys = [100 * chance for chance in chances.values()]
        ax.bar(xs, ys, width, label=_for_legend(name), color=_COLOURS[place])
    ax.set_xlim(left=-0.6)
    _whole_numbers(ax)
    ax.legend(frameon=False)
    return ax


def odds_curves(ax: Axes, series: ChancesByCount, marks: Mapping[str, int | None]) -> Axes:
    """A curve a name, with one point of each filled in."""
    for (name, chances), colour, marker in zip(series.items(), cycle(_COLOURS), cycle(_MARKERS)):
        ys = [100 * chance for chance in chances.values()]
        style = {"color": colour, "marker": marker, "clip_on": False}
        label = _for_legend(fill(name, _LEGEND_WIDTH, break_on_hyphens=False))
        ax.plot(list(chances), ys, label=label, markerfacecolor="none", **style)  # type: ignore[arg-type]
        if (mark := marks[name]) is not None:
            ax.plot([mark], [100 * chances[mark]], markersize=9, **style)  # type: ignore[arg-type]
    ax.set_ylim(0, 100)
    _whole_numbers(ax)
    _legend(ax)
    return ax


def steps(ax: Axes, series: Mapping[str, tuple[Iterable[Any], Mapping[Any, int]]]) -> Axes:
    """For each name, some (x, y) points and a line that steps to a new y at each x."""
    for name, colour, mark in zip(series, cycle(_COLOURS), cycle(_MARKERS)):
        points, line = series[name]
        xs, ys = (list(map(float, each)) for each in zip(*points, strict=True))
        ax.plot(xs, ys, mark, color=colour, markerfacecolor="none", label=_for_legend(name))
        heights = list(line.values())
        ax.step([*map(float, line), max(xs)], [*heights, heights[-1]], where="post", color=colour)
    ax.locator_params(axis="y", integer=True)
    ax.grid(alpha=0.25)
    _legend(ax)
    return ax


def tornado(
    ax: Axes, swings: Mapping[str, tuple[float, float]], chance: float, band: tuple[float, float]
) -> Axes:
    """For each name, bars from the `chance` to what it is with less and with more."""
    start = 100 * chance
    ax.axvspan(100 * band[0], 100 * band[1], color=_SHADES[1], label="band", lw=0)
    for end, (label, shift) in enumerate((("less", -0.18), ("more", 0.18))):
        rows = [row + shift for row in range(len(swings))]
        widths = [100 * ends[end] - start for ends in swings.values()]
        ax.barh(rows, widths, 0.36, left=start, color=_COLOURS[1 - end], label=label)
    ax.axvline(start, color="black", lw=1)
    names = [_literal(fill(name, _LEGEND_WIDTH, break_on_hyphens=False)) for name in swings]
    ax.set_yticks(range(len(swings)), names, fontsize="small")
    ax.set(xlim=(0, 100), ylim=(max(len(swings), 1) - 0.5, -0.5))
    _legend(ax)
    return ax


def _name_ticks(axis: Axis, names: Sequence[str], **style: Any) -> None:
    step = ceil(len(names) / _MOST_NAMED)
    axis.set_ticks(range(0, len(names), step), map(_literal, names[::step]), **style)
    if step > 1:
        axis.set_label_text(f"{axis.get_label_text()} (1 in {step} is named, of {len(names)})")


def change_map(
    ax: Axes,
    rows: Sequence[str],
    columns: Sequence[str],
    grid: Sequence[Sequence[float | None]],
    of: str,
    *,
    deadlier: int,
) -> Axes:
    """Red where a move has the sign of `deadlier`, blue for the other, and blank for None."""
    most = max((abs(x) for row in grid for x in row if x and isfinite(x)), default=1)
    values = [[nan if x is None else max(-most, min(most, x)) for x in row] for row in grid]
    colours = "RdBu_r" if deadlier > 0 else "RdBu"
    image = ax.imshow(values, cmap=colours, vmin=-most, vmax=most, aspect="auto")
    image.set_interpolation("nearest")
    numbered = len(columns) <= _MOST_NUMBERED and len(rows) <= _MOST_NAMED
    for y, row in enumerate(grid if numbered else ()):
        for x, move in enumerate(row):
            if move is not None:
                ink = "white" if abs(move) > 0.6 * most else "black"
                text = f"{move:+.{int(abs(move) < 100)}f}".replace("inf", "\N{INFINITY}")
                ax.text(x, y, text, ha="center", va="center", color=ink, fontsize="x-small")
    _name_ticks(ax.xaxis, columns, rotation=60, ha="right", rotation_mode="anchor")
    _name_ticks(ax.yaxis, rows)
    ax.tick_params(labelsize="small")
    ax.figure.colorbar(image, ax=ax, label=of)
    return ax
