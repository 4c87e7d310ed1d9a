"""Plots as SVG to put inside a page. Labels stay text, so they can be searched and read aloud."""

import io
import warnings
from itertools import cycle
from xml.etree import ElementTree

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pipeline.report.blocks import BarPlot, LinePlot

# Okabe and Ito's colours come first. Markers differ too, so colour is never the only cue.
_COLOURS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#7a5195",
    "#1c2430",
    "#b2182b",
    "#8c6d31",
)
_MARKERS = "osD^vP*X<>p"
_GREY = "#8a94a3"
_MOST_MARKERS = 12
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": _GREY,
    "axes.axisbelow": True,
    "grid.color": "#e6e9ee",
    "legend.frameon": False,
    "legend.fontsize": 9,
}


def plot_svg(plot: LinePlot | BarPlot, name: str) -> str:
    """`name` must be unique in the page: the SVG's ids are derived from it."""
    style = {**_STYLE, "svg.hashsalt": name}
    with matplotlib.style.context(style, after_reset=True), warnings.catch_warnings():
        # The browser draws the text, with its own fonts.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        width = 6.2 if isinstance(plot, LinePlot) else min(12, 4 + 0.6 * len(plot.categories))
        figure = Figure(figsize=(width, 3.8), layout="constrained")
        axes = figure.subplots()
        drawn = _draw_lines(axes, plot) if isinstance(plot, LinePlot) else _draw_bars(axes, plot)
        axes.set_ylabel(_printable(plot.y_label))
        axes.grid(axis="y")
        if drawn:
            figure.legend(drawn.values(), map(_printable, drawn), loc="outside right upper")
        output = io.StringIO()
        figure.savefig(output, format="svg")
    return _inline(output.getvalue(), plot.title)


def _draw_lines(axes: Axes, plot: LinePlot) -> dict[str, Artist]:
    drawn: dict[str, Artist] = {}
    for line, colour, marker in zip(plot.lines, cycle(_COLOURS), cycle(_MARKERS)):
        (drawn[line.label],) = axes.plot(
            [x for x, _ in line.points],
            [y for _, y in line.points],
            color=_GREY if line.dashed else colour,
            linestyle="--" if line.dashed else "-",
            marker="" if line.dashed else marker,
            markersize=4,
            markevery=1 + len(line.points) // _MOST_MARKERS,
        )
    axes.set_xlabel(_printable(plot.x_label))
    if plot.log_x:
        axes.set_xscale("log")
        axes.xaxis.set_major_formatter("{x:,g}")
        axes.xaxis.set_minor_formatter("")
    elif all(float(x).is_integer() for line in plot.lines for x, _ in line.points):
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    return drawn


def _draw_bars(axes: Axes, plot: BarPlot) -> dict[str, Artist]:
    drawn: dict[str, Artist] = {}
    width = 0.8 / max(len(plot.series), 1)
    for index, (label, values) in enumerate(plot.series.items()):
        offset = (index + 0.5) * width - 0.4
        present = {place: value for place, value in enumerate(values) if value is not None}
        bars = axes.bar(
            [place + offset for place in present],
            list(present.values()),
            width,
            color=_COLOURS[index % len(_COLOURS)],
        )
        axes.bar_label(bars, fmt="{:.0f}", fontsize=8, padding=2)
        if present:
            drawn[label] = bars[0]
    axes.set_xticks(range(len(plot.categories)), map(_printable, plot.categories))
    return drawn


def _printable(text: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(character if character.isprintable() else " " for character in text)


def _inline(svg: str, title: str) -> str:
    """Without the prologue, the date, namespaces, and the group ids that every plot repeats."""
    root = ElementTree.fromstring(svg)
    root[:] = [child for child in root if not child.tag.endswith("metadata")]
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: text for key, text in element.attrib.items()}
        if element.tag == "g":
            element.attrib.pop("id", None)
    root.attrib |= {"role": "img", "aria-label": title}
    return ElementTree.tostring(root, encoding="unicode")
