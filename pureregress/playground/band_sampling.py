"""Choose the values of x at which to compute a band, so that straight lines can draw it.

Start with an even grid and the data's own x, where a band is at its narrowest. Wherever an edge
turns a corner, add a sample halfway along, until no line strays visibly from the true edge.
While a slider is being dragged there is time to halve only once. The page asks again on release.
"""

from __future__ import annotations

import cmath
from collections.abc import Iterator
from typing import Callable

from .points_and_axes import Points

WIDTH, HEIGHT = 640, 380  # The largest size of the plot, in pixels.
TOLERANCE = 0.75  # About how many pixels a straight line may stray from the edge.
GRID, MAX_HALVINGS = 41, 5  # The last halving leaves samples half a pixel apart.

Interval = tuple[float, float]
Band = list[list[float]]


def sample_band(intervals: Callable[[list[float]], list[Interval]], points: Points) -> Band:
    """Sample a band across the plot.

    Args:
        intervals: Given values of x, it returns the band's low and high edge at each.
        points: The data, with the axes of the plot.

    Returns:
        Rows of x, low and high, from left to right.
    """
    found: dict[float, Interval] = {}
    wanted = {*points.across.grid(GRID), *points.x}
    for _ in range(1 + (1 if points.moving else MAX_HALVINGS)):
        if new := sorted(wanted - found.keys()):
            found.update(zip(new, intervals(new)))
            xs = sorted(found)
            across = points.across.pixels(xs, WIDTH)
            for edge in zip(*(found[x] for x in xs)):
                pixels = list(map(complex, across, points.up.pixels(edge, HEIGHT)))
                wanted.update((xs[k] + xs[k + 1]) / 2 for k in _too_long(pixels))
    return [[x, *found[x]] for x in xs]


def _too_long(pixels: list[complex]) -> Iterator[int]:
    """The lines to halve. One of length L strays κL²/8 from a curve of curvature κ."""
    lines = [cmath.polar(b - a) for a, b in zip(pixels, pixels[1:])]
    for k, ((left, angle), (right, next_angle)) in enumerate(zip(lines, lines[1:])):
        curvature = abs(next_angle - angle) * 2 / (left + right or 1)
        for j, length in ((k, left), (k + 1, right)):
            if curvature * length * length / 8 > TOLERANCE:
                low, high = sorted([pixels[j].imag, pixels[j + 1].imag])
                if low < 2 * HEIGHT and high > -HEIGHT:  # Far outside the plot, nobody sees it.
                    yield j
