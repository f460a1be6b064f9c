"""An axis: its range, and round ticks along it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Context, Decimal, localcontext


class Scale:
    """A range that holds the values, with a margin. If `log`, they are logarithms to base 10."""

    def __init__(self, values: Iterable[float], label: str, log: bool = False) -> None:
        found = list(values)
        low, high = min(found), max(found)
        margin = high / 20 - low / 20
        if margin <= 1e-15 * max(abs(low), abs(high)):
            margin = abs(high) / 20 or 1
        self.low, self.high, self.label, self.log = low - margin, high + margin, label, log

    def share(self, value: float) -> float:
        """How far along the axis a value lies: 0 at its low end, and 1 at its high end."""
        return (value / 2 - self.low / 2) / (self.high / 2 - self.low / 2)

    def ticks(self, most: int) -> list[tuple[float, str]]:
        """At most about this many multiples of 1, 2 or 5 times a power of ten, with their text.

        >>> [label for _, label in Scale([0, 0.7], "").ticks(5)]
        ['0', '0.2', '0.4', '0.6']
        """
        with localcontext(Context(prec=40)):  # The caller may be teaching with three digits.
            low, high = Decimal(self.low), Decimal(self.high)
            least = max((high - low) / most, Decimal(self.log))
            steps = (Decimal(m).scaleb(least.adjusted()) for m in (1, 2, 5, 10))
            step = next(step for step in steps if step >= least)
            values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
            return [(float(value), self._written(value, step)) for value in values]

    def _written(self, value: Decimal, step: Decimal) -> str:
        if self.log:
            value = step = Decimal(10) ** int(value)
        plain = -5 < step.adjusted() < 6 or not value
        return f"{value.normalize():{'f' if plain else 'e'}}".replace("+", "").replace("-", "−")
