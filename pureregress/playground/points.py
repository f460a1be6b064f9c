"""The points of the Fit tab, and the window in which they are drawn."""

from __future__ import annotations

import math
import re
from typing import Callable

from ..errors import PureRegressError
from ..plot.axis_scales import Scale
from ..scalars.matrix_checks import fraction
from ..scalars.seeded_random import Random
from ..teach.reading import split_rows
from .request import Reply, Request, about, limit

MAX_POINTS = 200
SMALLEST, LARGEST = 1e-15, 1e15  # Their powers stay within the range of floats.
SAMPLES: dict[str, Callable[[float], float]] = {
    "wave": lambda x: math.sin(2.2 * x) + x / 3,
    "line": lambda x: 0.8 * x - 0.5,
    "step": lambda x: 2.0 * (x > 1),
    "none": lambda x: 0,
}


class Axis:
    """A range, which has round ends if it was chosen here."""

    def __init__(self, low: float, high: float) -> None:
        self.low, self.high, self.span = low, high, high - low
        self.decimals = 2 - math.floor(math.log10(self.span))  # About what a pixel can show.
        self.middle = round(low / 2 + high / 2, self.decimals - 1)

    @classmethod
    def around(cls, values: list[float]) -> Axis:
        """With room beyond the values, where a band can be seen to widen."""
        low, high = min(values, default=-1), max(values, default=3)
        margin = max((high - low) / 6, abs(high) * 1e-12) if high > low else abs(high) / 2 or 1
        decimals = -math.floor(math.log10(margin))
        return cls(round(low - margin, decimals), round(high + margin, decimals))

    def rounded(self, value: float) -> float:
        return round(value, self.decimals + 1)

    def grid(self, count: int) -> list[float]:
        """Evenly spaced values, from end to end."""
        return [self.low + self.span * k / (count - 1) for k in range(count)]

    def data(self) -> Reply:
        ticks = Scale([self.low, self.high], "").within([self.low, self.high], "view").ticks(7)
        return {"low": self.low, "high": self.high, "decimals": self.decimals, "ticks": ticks}


class Points:
    """The typed points, or else a sample. They keep the page's `view` while they fit in it."""

    def __init__(self, request: Request) -> None:
        text = request.text("points")
        with about("points"):
            pairs = _read(text) if text else _sample(request.choice("sample", SAMPLES))
        self.x, self.y = [x for x, _ in pairs], [y for _, y in pairs]
        self.across, self.up = _axis(request, "xview", self.x), _axis(request, "yview", self.y)

    def data(self) -> Reply:
        pairs = list(zip(self.x, self.y))
        return {"points": pairs, "across": self.across.data(), "up": self.up.data()}


def _axis(request: Request, name: str, values: list[float]) -> Axis:
    """A view that is no use is replaced: the student never typed it, so cannot mend it."""
    try:
        low, high = map(float, request.text(name).split())
    except ValueError:
        return Axis.around(values)
    size = max(abs(low), abs(high))
    usable = SMALLEST < size < 2 * LARGEST and high - low > size * 1e-12
    return (
        Axis(low, high) if usable and all(low <= v <= high for v in values) else Axis.around(values)
    )


def _sample(name: str) -> list[tuple[float, float]]:
    random, count = Random(3), 0 if name == "none" else 18
    xs = [round(-1 + 4 * (k + random.uniform(0.1, 0.9)) / count, 2) for k in range(count)]
    return [(x, round(SAMPLES[name](x) + random.uniform(-0.4, 0.4), 2)) for x in xs]


def _read(text: str) -> list[tuple[float, float]]:
    """Two columns, as a spreadsheet copies them or a CSV file holds them, perhaps with names."""
    lines = [
        (number, line)
        for number, line in enumerate(re.sub('[;"\ufeff]', " ", text).splitlines(), 1)
        if line.strip(" \t,")
    ]
    if lines[1:] and not re.search(r"(^|[\t,])\s*[-−+.]*\d|\s[-−+.]*[\d.]+\s*$", lines[0][1]):
        del lines[0]
    limit(len(lines), MAX_POINTS, "points")
    return [_pair(line, f"line {number}") for number, line in lines]


def _pair(line: str, place: str) -> tuple[float, float]:
    cells = [cell for row in split_rows(line)[0] for cell in row]
    if len(cells) != 2:
        raise PureRegressError(f"{place} needs two numbers, x and y, but it has {len(cells)}")
    x, y = (fraction(cell, f"{name} on {place}") for name, cell in zip("xy", cells))
    if any(v and not SMALLEST <= abs(v) <= LARGEST for v in (x, y)):
        raise PureRegressError(
            f"{place} has a number outside {SMALLEST:g} to {LARGEST:g} in size: change its units"
        )
    return float(x), float(y)


def significant(value: float, digits: int) -> float:
    """A setting that is short to print, so that the code shown holds the very number used."""
    return float(f"{value:.{digits}g}")
