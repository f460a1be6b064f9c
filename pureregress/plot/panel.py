"""One pair of axes with its dots, lines, bands and legend, and a figure made of such panels."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from random import Random

from .axis_scales import Scale
from .labels import text, width, wrapped
from .svg import BLUE, GREY, INK, VERMILION, WHITE, Figure, element

# Outlines about the origin.
CIRCLE = "M-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0z"
RING = "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0z"
SQUARE = "M-3.2-3.2h6.4v6.4h-6.4z"
TRIANGLE = "M0-4.6l4.2 7.6h-8.4z"
DIAMOND = "M0-4.8l4 4.8l-4 4.8l-4-4.8z"
WEDGE = "M0 4.6l4.2-7.6h-8.4z"
CROSS = "M-5-5l10 10m0-10l-10 10"

COLOURS = (VERMILION, BLUE, INK, "#008560", "#b5568c", "#b87d00", "#3d94c9")
GRID, LIGHT = "#e6e6e6", "#b4b4b4"
DASHES = ("", "8 4", "2 3", "10 3 2 3")
SHAPES = (CIRCLE, SQUARE, TRIANGLE, DIAMOND, WEDGE)


@dataclass(frozen=True)
class Pen:
    """A line of some `width`, or none if that is 0, and perhaps a marker of some `shape`."""

    colour: str
    width: float = 2
    dashes: str = ""
    shape: str = ""
    fill: str = ""  # Of the marker, if it is not the line's colour.

    def stroke(self, tag: str, **geometry: str) -> str:
        """An element that is drawn with this line."""
        style = {"fill": "none", "stroke": self.colour, "stroke_width": self.width}
        if self.dashes:
            style["stroke_dasharray"] = self.dashes
        return element(tag, "", **geometry, **style, stroke_linejoin="round") if self.width else ""

    def marker(self, x: float, y: float) -> str:
        """The marker at these pixels."""
        style = {"fill": self.fill or self.colour, "stroke": self.colour, "stroke_width": 1.4}
        place = f"translate({x:.1f} {y:.1f})"
        return element("path", "", d=self.shape, transform=place, **style) if self.shape else ""


def pens(count: int, marked: bool = False) -> list[Pen]:
    """`count` pens that differ even in grey. They have markers if dashes alone would not do."""
    marked = marked or count > len(DASHES)
    return [
        Pen(
            COLOURS[k % len(COLOURS)],
            1.6 if marked else 2.2,
            DASHES[k % len(DASHES)],
            SHAPES[k % len(SHAPES)] if marked else "",
            WHITE if k // len(SHAPES) % 2 else "",
        )
        for k in range(count)
    ]


LINE = 17  # The height of a line of text.
SAMPLE, GAP = 30, 16  # The widths of a key's picture, and of the space after its words.


class Legend:
    """The keys above a panel: in one row if they fit in `room`, and otherwise in columns."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.keys: list[tuple[str, str]] = []

    def add(self, sample: str, label: str) -> None:
        """A key whose picture runs from (0, 0) to (SAMPLE, 0). With no label, there is none."""
        if label:
            self.keys.append((sample, label))

    def _places(self) -> list[tuple[int, int]]:
        widths = [SAMPLE + 6 + width(label) + GAP for _, label in self.keys]
        if sum(widths) <= self.room + GAP:
            return [(end - own, 0) for end, own in zip(accumulate(widths), widths)]
        columns = max((self.room + GAP) // max(widths), 1)
        rows = -(-len(widths) // columns)
        return [(k // rows * max(widths), k % rows * LINE) for k in range(len(widths))]

    def height(self) -> int:
        """The pixels that it needs."""
        return max((y + LINE + 3 for _, y in self._places()), default=0)

    def drawn(self, top: int) -> str:
        """The keys, from this height down."""
        parts = []
        for (sample, label), (x, y) in zip(self.keys, self._places()):
            words = text(label, SAMPLE + 6, 4, self.room - SAMPLE - 6)
            parts.append(element("g", sample + words, transform=f"translate({x} {top + y + 10})"))
        return "\n".join(parts)


WIDTH, HEIGHT = 640, 320  # Of a panel that stands alone: its whole width, and its axes' height.
RIGHT, BELOW = 22, 48  # The margins beside and under the axes.
BOLD = 1.3  # How much wider a title's letters are.
MOST_POINTS = 5000  # More would only make the file heavy.
FAR = 1e5  # Pixels. Renderers fail on coordinates far beyond this.
MARKER_GAP = 110  # Pixels along a line.

Points = Iterable[tuple[float, float]]


class Panel:
    """Axes under a title and a legend. Marks outside the axes are cut off."""

    def __init__(
        self, x: Scale, y: Scale, title: str, outer_width: int = WIDTH, height: int = HEIGHT
    ) -> None:
        self.x, self.y = x, y
        self.title = title
        self.outer_width = outer_width
        self.height = height
        self.y_ticks = y.ticks(max(height // 42, 5))
        self.left = (36 if y.label else 18) + max(width(label) for _, label in self.y_ticks)
        self.width = outer_width - self.left - RIGHT
        self.marks: list[str] = []
        self.lines = 0
        self.legend = Legend(self.width + RIGHT // 2)
        self.title_lines = wrapped(title, self.legend.room / BOLD) if title else []

    def _pixels(self, points: Points) -> list[tuple[float, float]]:
        shares = [(self.x.share(x), 1 - self.y.share(y)) for x, y in points]
        return [(_near(x * self.width), _near(y * self.height)) for x, y in shares]

    def dots(self, points: Points, colour: str, label: str, size: float = 2.6) -> None:
        """A dot at each point, or at a random sample of a great many."""
        found = list(points)
        if len(found) > MOST_POINTS:
            label = f"{label or 'data'} ({MOST_POINTS:,} of {len(found):,} shown)"
            found = Random(0).sample(found, MOST_POINTS)
        circles = "".join(element("circle", cx=x, cy=y, r=size) for x, y in self._pixels(found))
        self.marks.append(element("g", circles, fill=colour, fill_opacity=0.7 if found[1:] else 1))
        self.legend.add(element("circle", cx=SAMPLE - 6, r=3.5, fill=colour), label)

    def line(self, points: Points, pen: Pen, label: str, spaced: bool = False) -> None:
        """A line through the points, with the pen's marker on each or, if `spaced`, on a few."""
        pixels = self._pixels(points)
        self.lines += 1
        self.marks.append(pen.stroke("polyline", points=_corners(pixels)))
        if pen.shape:
            self.marks += [pen.marker(*at) for at in (self._spaced(pixels) if spaced else pixels)]
        middle = SAMPLE / 2 if pen.width else SAMPLE - 9
        self.legend.add(pen.stroke("path", d=f"M0 0h{SAMPLE}") + pen.marker(middle, 0), label)

    def band(self, edges: Iterable[tuple[float, float, float]], colour: str, label: str) -> None:
        """The area between low and high, for each (x, low, high). It has gaps at NaN."""
        for defined, run in groupby(edges, lambda edge: not math.isnan(edge[1])):
            if defined:
                x, low, high = zip(*run)
                outline = self._pixels([*zip(x, low), *zip(x[::-1], high[::-1])])
                self.marks.append(element("polygon", points=_corners(outline), fill=colour))
        self.legend.add(element("rect", x=8, y=-6, width=SAMPLE - 8, height=12, fill=colour), label)

    def _spaced(self, pixels: list[tuple[float, float]]) -> list[tuple[float, float]]:
        """A few visible points. Each line starts at its own offset, so markers do not pile up."""
        seen = [(x, y) for x, y in pixels if 0 <= x <= self.width and 0 <= y <= self.height]
        chosen: list[tuple[float, float]] = []
        gap = MARKER_GAP * (self.lines * 0.382 % 1 + 0.1)
        for corner in seen:
            if math.dist(corner, (chosen or seen[:1])[-1]) >= gap:
                chosen.append(corner)
                gap = MARKER_GAP
        return chosen or seen[-1:]

    def relabel(self, xlabel: str | None, ylabel: str | None) -> None:
        """Put the labels that were asked for in place of the usual ones."""
        for scale, label in ((self.x, xlabel), (self.y, ylabel)):
            scale.label = scale.label if label is None else str(label)

    def alone(self, xlabel: str | None, ylabel: str | None) -> Figure:
        """A figure of this one panel, with any labels that were asked for."""
        self.relabel(xlabel, ylabel)
        return figure([self], self.title or "A regression")

    def head(self) -> int:
        """The pixels that the title and the legend need above the axes."""
        return 15 + LINE * len(self.title_lines) + self.legend.height()

    def drawn(self, left: int, top: int, head: int) -> str:
        """The panel, with its box's corner at this place, and its axes `head` below that."""
        w, h = self.width, self.height
        parts = [
            text(line, 0, 22 - head + k * LINE, font_size=14, font_weight="bold")
            for k, line in enumerate(self.title_lines)
        ]
        parts.append(self.legend.drawn(-3 - self.legend.height()))
        grid = []
        for value, label in self._x_ticks():
            at = self.x.share(value) * w
            grid.append(element("line", x1=at, x2=at, y1=0, y2=h))
            if at + width(label) / 2 < w + RIGHT:
                parts.append(text(label, at, h + 17, text_anchor="middle"))
        for value, label in self.y_ticks:
            at = (1 - self.y.share(value)) * h
            grid.append(element("line", x1=0, x2=w, y1=at, y2=at))
            parts.append(text(label, -6, at + 4, text_anchor="end"))
        turned = {"text_anchor": "middle", "transform": "rotate(-90)"}
        parts += [
            element("g", "".join(grid), stroke=GRID),
            text(self.x.label, w / 2, h + 37, w, text_anchor="middle"),
            text(self.y.label, -h / 2, 20 - self.left, h, **turned),
            element("svg", "\n".join(self.marks), width=w, height=h, overflow="hidden"),
            element("rect", width=w, height=h, fill="none", stroke=GREY),
        ]
        place = f"translate({left + self.left} {top + head})"
        return element("g", "\n".join(filter(None, parts)), transform=place)

    def _x_ticks(self) -> list[tuple[float, str]]:
        """As many as fit side by side."""
        for most in range(9, 2, -1):
            ticks = self.x.ticks(most)
            if (len(ticks) + 1) * (max(width(label) for _, label in ticks) + 14) < self.width:
                break
        return ticks


def figure(panels: Sequence[Panel], description: str, columns: int = 1) -> Figure:
    """Panels of one size, in a grid, with the axes of each row at the same height."""
    outer = panels[0].outer_width
    parts = []
    top = 0
    for start in range(0, len(panels), columns):
        row = panels[start : start + columns]
        head = max(panel.head() for panel in row)
        parts += [panel.drawn(k * outer, top, head) for k, panel in enumerate(row)]
        top += head + row[0].height + BELOW
    return Figure(parts, columns * outer, top, description)


def _corners(pixels: list[tuple[float, float]]) -> str:
    return " ".join(corner for corner, _ in groupby(f"{x:.1f},{y:.1f}" for x, y in pixels))


def _near(pixels: float) -> float:
    return max(-FAR, min(pixels, FAR))
