"""An axis: its range, and round ticks along it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Context, Decimal, localcontext
from typing import Optional

from ..errors import PureRegressError
from ..scalars.number_types import Column, number, sequence
from ..scalars.type_aliases import Number

Limits = Optional[Sequence[Optional[Number]]]


def checked_limits(limits: Limits, name: str) -> list[float | None]:
    """The two ends that were asked for. An end that is None is left to the data."""
    ends = [None, None] if limits is None else sequence(limits, name)
    if len(ends) != 2:
        raise PureRegressError(f"{name} must be a pair (low, high), not {ends}")
    return [end if end is None else Column([number(end, name)]).to(float)[0] for end in ends]


class Scale:
    """A range that holds the values, with a margin. If `log`, they are logarithms to base 10."""

    def __init__(self, values: Sequence[float], label: str, log: bool = False) -> None:
        low, high = min(values), max(values)
        margin = high / 20 - low / 20
        if margin <= 1e-15 * max(abs(low), abs(high)):
            margin = abs(high) / 20 or 1
        self.low, self.high = low - margin, high + margin
        self.label = label
        self.log = log

    def within(self, limits: Limits, name: str) -> Scale:
        """This scale, with its ends moved to exactly these limits."""
        low, high = checked_limits(limits, name)
        self.low = self.low if low is None else low
        self.high = self.high if high is None else high
        if not self.low / 2 < self.high / 2:
            raise PureRegressError(
                f"{name} must go from low to high, not from {self.low:g} to {self.high:g}"
            )
        return self

    def share(self, value: float) -> float:
        """How far along the axis a value lies: 0 at its low end, and 1 at its high end."""
        return (value / 2 - self.low / 2) / (self.high / 2 - self.low / 2)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """At most about this many multiples of 1, 2 or 5 times a power of ten, with their text.

        >>> [label for _, label in Scale([0, 0.7], "").ticks(5)]
        ['0', '0.2', '0.4', '0.6']
        """
        if self.log and self.high - self.low < 2.5:
            return self._between_powers(most)
        with localcontext(Context(prec=40)):  # The caller may be teaching with three digits.
            low, high = Decimal(self.low), Decimal(self.high)
            least = max((high - low) / most, Decimal(self.log))
            steps = (Decimal(m).scaleb(least.adjusted()) for m in (1, 2, 5, 10))
            step = next(step for step in steps if step >= least)
            values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
            return [(float(value), self._written(value, step)) for value in values]

    def _between_powers(self, most: int) -> list[tuple[float, str]]:
        """Ticks for a logarithmic axis that is too short to hold several powers of ten."""
        powers = range(math.floor(self.low), math.ceil(self.high))
        marks = [float(f"{m}e{power}") for power in powers for m in (1, 2, 5)]
        ticks = [(mark, f"{mark:g}".replace("e+", "e").replace("-", "−")) for mark in marks]
        if self.high - self.low < 1:
            ticks = Scale([10**self.low, 10**self.high], "").ticks(most)
        ticks = [(math.log10(mark), label) for mark, label in ticks if mark > 0]
        return [(at, label) for at, label in ticks if self.low <= at <= self.high]

    def _written(self, value: Decimal, step: Decimal) -> str:
        if self.log:
            value = step = Decimal(10) ** int(value)
        plain = -5 < step.adjusted() < 6 or not value
        return f"{value.normalize():{'f' if plain else 'e'}}".replace("+", "").replace("-", "−")


class Names(Scale):
    """An axis with these names at 0, 1, 2 and so on."""

    def __init__(self, names: list[str], label: str) -> None:
        self.low, self.high = -0.5, len(names) - 0.5
        self.label = label
        self.names = names

    def ticks(self, most: int) -> list[tuple[float, str]]:
        return list(enumerate(self.names))
