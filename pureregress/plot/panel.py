"""One pair of axes, with its dots, lines and legend."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from random import Random

from .scales import Scale
from .svg import GREY, GRID, LETTER, element, text

MOST_POINTS = 5000  # More would only make the file heavy.
FAR = 1e5  # Pixels. Renderers fail on coordinates far beyond this.


class Panel:
    """Axes that fill a box. Marks outside the axes are cut off."""

    def __init__(self, x: Scale, y: Scale, title: str, width: int, height: int) -> None:
        self.x, self.y, self.title = x, y, title
        self.y_ticks = y.ticks(max(height // 55, 5))
        self.left = 36 + LETTER * max(len(label) for _, label in self.y_ticks)
        self.top, self.width, self.height = 52, width - self.left - 22, height - 100
        self.marks: list[str] = []
        self.keys: list[str] = []
        self._next_key = 0

    def _pixels(self, points: Iterable[tuple[float, float]]) -> list[tuple[float, float]]:
        shares = [(self.x.share(x), 1 - self.y.share(y)) for x, y in points]
        return [(_near(x * self.width), _near(y * self.height)) for x, y in shares]

    def dots(
        self, points: Iterable[tuple[float, float]], colour: str, label: str, size: float = 2.6
    ) -> None:
        """A dot at each point, or at a random sample of a great many."""
        found = list(points)
        if len(found) > MOST_POINTS:
            label += f" ({MOST_POINTS:,} of {len(found):,} shown)"
            found = Random(0).sample(found, MOST_POINTS)
        pixels = self._pixels(found)
        circles = "".join(element("circle", cx=x, cy=y, r=size) for x, y in pixels)
        self.marks.append(element("g", circles, fill=colour, fill_opacity=0.7 if found[1:] else 1))
        self._key(element("circle", cx=self._next_key + 12, cy=-4, r=3.5, fill=colour), label)

    def line(
        self, points: Iterable[tuple[float, float]], colour: str, label: str, width: float = 2
    ) -> None:
        """A line through the points. Without a label it has no key in the legend."""
        pen = {"fill": "none", "stroke": colour, "stroke_width": width, "stroke_linejoin": "round"}
        corners = (f"{x:.1f},{y:.1f}" for x, y in self._pixels(points))
        path = " ".join(corner for corner, _ in groupby(corners))
        self.marks.append(element("polyline", "", points=path, **pen))
        self._key(element("path", "", d=f"M{self._next_key} -4h16", **pen), label)

    def _key(self, sample: str, label: str) -> None:
        if label:
            self.keys += [sample, text(label, self._next_key + 21, 0)]
            self._next_key += 32 + (LETTER - 1) * len(label)

    def drawn(self, left: int = 0, top: int = 0) -> str:
        """The panel, with its box's corner at this place."""
        w, h = self.width, self.height
        parts = [text(self.title, 0, -30, w, font_size=14, font_weight="bold")]
        parts.append(element("g", "".join(self.keys), transform="translate(0 -9)"))
        for value, label in self._x_ticks():
            at = self.x.share(value) * w
            parts.append(element("line", x1=at, x2=at, y1=0, y2=h, stroke=GRID))
            if at + LETTER * len(label) / 2 < w + 22:
                parts.append(text(label, at, h + 17, text_anchor="middle"))
        for value, label in self.y_ticks:
            at = (1 - self.y.share(value)) * h
            parts.append(element("line", x1=0, x2=w, y1=at, y2=at, stroke=GRID))
            parts.append(text(label, -6, at + 4, text_anchor="end"))
        parts += [
            text(self.x.label, w / 2, h + 37, w, text_anchor="middle"),
            text(
                self.y.label,
                -h / 2,
                20 - self.left,
                h,
                text_anchor="middle",
                transform="rotate(-90)",
            ),
            element("svg", "\n".join(self.marks), width=w, height=h, overflow="hidden"),
            element("rect", width=w, height=h, fill="none", stroke=GREY),
        ]
        return element(
            "g", "\n".join(parts), transform=f"translate({left + self.left} {top + self.top})"
        )

    def _x_ticks(self) -> list[tuple[float, str]]:
        """As many as fit side by side."""
        for most in range(9, 2, -1):
            ticks = self.x.ticks(most)
            if (len(ticks) + 1) * (
                LETTER * max(len(label) for _, label in ticks) + 18
            ) < self.width:
                break
        return ticks


def _near(pixels: float) -> float:
    return max(-FAR, min(pixels, FAR))
