"""How a series is drawn. Dashes and markers tell the pens apart where there is no colour."""

from __future__ import annotations

from dataclasses import dataclass

from .svg import BLUE, INK, VERMILION, WHITE, element

# Outlines about the origin.
CIRCLE = "M-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0z"
RING = "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0z"
SQUARE = "M-3.2-3.2h6.4v6.4h-6.4z"
TRIANGLE = "M0-4.6l4.2 7.6h-8.4z"
DIAMOND = "M0-4.8l4 4.8l-4 4.8l-4-4.8z"
WEDGE = "M0 4.6l4.2-7.6h-8.4z"
CROSS = "M-5-5l10 10m0-10l-10 10"

COLOURS = (VERMILION, BLUE, INK, "#008560", "#b5568c", "#b87d00", "#3d94c9")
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
    """So many pens that differ even in grey. They have markers if dashes alone would not do."""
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
