"""The points of the Fit tab, and the axes on which they are drawn."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache

from ..errors import PureRegressError
from ..plot.axis_scales import Scale
from ..tables.pasted import Pasted, read_pasted
from .request_fields import Reply, Request, limit

MAX_POINTS = 200
SMALLEST, LARGEST = 1e-15, 1e15  # Their powers stay within the range of floats.


class Axis:
    """The range of values from `low` to `high`."""

    def __init__(self, low: float, high: float) -> None:
        self.low, self.high = low, high
        self.span = high - low
        self.decimals = 2 - math.floor(math.log10(self.span))  # About what a pixel can show.
        self.middle = round(low / 2 + high / 2, self.decimals - 1)

    @classmethod
    def around(cls, values: list[float]) -> Axis:
        """An axis with round ends, and room beyond the values for a band to be seen to widen."""
        low, high = min(values, default=-1), max(values, default=3)
        margin = max((high - low) / 6, abs(high) * 1e-12) if high > low else abs(high) / 2 or 1
        decimals = -math.floor(math.log10(margin))
        return cls(round(low - margin, decimals), round(high + margin, decimals))

    def centers(self, count: int) -> list[float]:
        """The middles of this many equal pieces, with one digit more than a pixel can show."""
        return [round(value, self.decimals + 1) for value in self.grid(2 * count + 1)[1::2]]

    def pixels(self, values: Iterable[float], length: int) -> list[float]:
        """Where the values lie along the axis, if it is drawn this many pixels long."""
        return [length * (value - self.low) / self.span for value in values]

    def grid(self, count: int) -> list[float]:
        """Evenly spaced values, from end to end."""
        return [self.low + self.span * k / (count - 1) for k in range(count)]

    def data(self) -> Reply:
        """The ends and the labelled ticks, for the page."""
        ticks = Scale([self.low, self.high], "").within([self.low, self.high], "view").ticks(7)
        return {"low": self.low, "high": self.high, "decimals": self.decimals, "ticks": ticks}


class Points:
    """The request's points, as `x` and `y`, with the axes `across` and `up`."""

    def __init__(self, request: Request) -> None:
        self.table = _read(request.text("points"))
        self.x, self.y = [x for x, _ in self.table.rows], [y for _, y in self.table.rows]
        self.moving = bool(request.text("moving"))  # Whether a slider is being dragged.
        self.across, self.up = _axis(request, "xview", self.x), _axis(request, "yview", self.y)

    def data(self) -> Reply:
        """The points, the columns' names, notes on how they were read, and the axes."""
        read = {"points": self.table.rows, "names": self.table.names, "notes": self.table.notes}
        return {**read, "most": MAX_POINTS, "across": self.across.data(), "up": self.up.data()}


def _axis(request: Request, name: str, values: list[float]) -> Axis:
    """Keep the page's present view if it holds all the values, and otherwise choose a new one."""
    try:
        low, high = map(float, request.text(name).split())
    except ValueError:
        return Axis.around(values)
    size = max(abs(low), abs(high))
    usable = SMALLEST < size < 2 * LARGEST and high - low > size * 1e-12
    holds_all = all(low <= value <= high for value in values)
    return Axis(low, high) if usable and holds_all else Axis.around(values)


@lru_cache(maxsize=1)  # A slider sends the same text again and again.
def _read(text: str) -> Pasted:
    """Read a table of two columns, and check that the playground can fit it."""
    table = read_pasted(text)
    limit(len(table.rows), MAX_POINTS, "points")
    for line, row in zip(table.lines, table.rows):
        if len(row) != 2:
            raise PureRegressError(f"line {line} needs two numbers, x and y, but it has {len(row)}")
        if any(v and not SMALLEST <= abs(v) <= LARGEST for v in row):
            raise PureRegressError(
                f"line {line} has a number whose size is not from {SMALLEST:g} to {LARGEST:g}: "
                "change its units"
            )
    return table


def significant(value: float, digits: int) -> float:
    """Round a setting to a few digits, so that the Python shown can state it exactly."""
    return float(f"{value:.{digits}g}")
