"""Geometry for the book: arrows, lines and names, with one scale on both axes."""

import math

from pureregress import Vector
from pureregress.plot.labels import text
from pureregress.plot.panel import GRID, Pen
from pureregress.plot.svg import GREY, INK, Figure, element

TITLE, MARGIN = 36, 14


class Sketch:
    """A window from the corner `low` to the corner `high`, at `unit` pixels to 1."""

    def __init__(self, title, low, high, unit):
        self.title = title
        self.low, self.high = low, high
        self.unit = unit
        self.width, self.height = (round((b - a) * unit) for a, b in zip(low, high))
        self.marks = []

    def pixels(self, point):
        return (point[0] - self.low[0]) * self.unit, (self.high[1] - point[1]) * self.unit

    def _corners(self, points):
        return " ".join("{:.1f},{:.1f}".format(*self.pixels(point)) for point in points)

    def grid(self):
        """A line at each whole number, and darker ones for the axes."""
        (left, bottom), (right, top) = self.low, self.high
        lines = [(k, [(k, bottom), (k, top)]) for k in range(math.ceil(left), math.ceil(right))]
        lines += [(k, [(left, k), (right, k)]) for k in range(math.ceil(bottom), math.ceil(top))]
        for k, ends in sorted(lines, key=lambda line: line[0] == 0):
            self.line(ends, GRID if k else GREY, 1)
        return self

    def line(self, points, colour=INK, width=2, dashes=""):
        pen = Pen(colour, width, dashes)
        self.marks.append(pen.stroke("polyline", points=self._corners(points)))

    def area(self, points, colour, opacity=1):
        corners = self._corners(points)
        self.marks.append(element("polygon", points=corners, fill=colour, fill_opacity=opacity))

    def arrow(self, tip, colour=INK, tail=(0, 0), dashes=""):
        tip, tail = Vector(tip), Vector(tail)
        head = (tip - tail) / (tip - tail).norm() * (10 / self.unit)
        barb = Vector([-head[1], head[0]]) * 0.42
        self.line([tail, tip - head], colour, 2.2, dashes)
        self.area([tip, tip - head + barb, tip - head - barb], colour)

    def dot(self, point, colour=INK):
        x, y = self.pixels(point)
        self.marks.append(element("circle", cx=x, cy=y, r=4, fill=colour))

    def right_angle(self, corner, first, second):
        """The little square at a corner, between the ways to two points."""
        corner = Vector(corner)
        u, v = (Vector(point) - corner for point in (first, second))
        u, v = (way / way.norm() * (11 / self.unit) for way in (u, v))
        self.line([corner + u, corner + u + v, corner + v], INK, 1)

    def name(self, words, point, colour=INK):
        x, y = self.pixels(point)
        self.marks.append(text(words, x, y + 5, fill=colour, font_size=14, text_anchor="middle"))


def side_by_side(description, *sketches, room=math.inf):
    """The sketches in a row, which goes on below if it would be more than `room` pixels wide."""
    parts = []
    left = top = width = height = 0
    for sketch in sketches:
        if left and left + sketch.width + 2 * MARGIN > room:
            left, top = 0, height
        parts.append(text(sketch.title, left + MARGIN, top + 24, font_size=14, font_weight="bold"))
        window = {"x": left + MARGIN, "y": top + TITLE}
        window |= {"width": sketch.width, "height": sketch.height}
        parts.append(element("svg", "\n".join(sketch.marks), **window, overflow="hidden"))
        left += sketch.width + 2 * MARGIN
        width = max(width, left)
        height = max(height, top + TITLE + sketch.height + MARGIN)
    return Figure(parts, width, height, description)
