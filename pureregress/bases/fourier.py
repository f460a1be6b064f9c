"""The Fourier basis: sin(πfx) and cos(πfx) for each frequency f."""

import math
from collections.abc import Iterable, Iterator, Sequence

from ..errors import PureRegressError
from ..scalars.argument_checks import numbers
from ..scalars.number_types import Column
from ..scalars.portability import EPSILON
from ..scalars.type_aliases import Number
from .basis import Basis

PHASE_NOISE = 2 * EPSILON  # What rounding f, x and their product can do to t = fx, relative to t.


class Fourier(Basis):
    """Sines and cosines, for a target that repeats.

    Each input x gives sin(πfx) for every frequency f, and then cos(πfx) for every f.

    Args:
        frequencies: The frequencies f. A wave repeats every 2/f, so for a period P use 2/P.

    >>> Fourier([0.5, 1])(1)
    Vector([1.0, 0.0, 0.0, -1.0])
    """

    _parameters = ("frequencies",)
    is_approximate = True

    def __init__(self, frequencies: Iterable[Number]) -> None:
        self.frequencies = frequencies

    def size(self, width: int) -> int:
        return 2 * width * len(numbers(self.frequencies, "frequencies"))

    def formula(self, inputs: Sequence[Column]) -> Iterator[list[float]]:
        frequencies = [float(f) for f in numbers(self.frequencies, "frequencies")]
        for column in inputs:
            values = column.to(float)
            if not PHASE_NOISE * max(map(abs, values)) * max(map(abs, frequencies)) < 0.05:
                raise PureRegressError(
                    "x is so large that rounding decides the phase of sin(pi*f*x): "
                    "subtract an origin from x"
                )
            for quarters in (0, 1):
                for f in frequencies:
                    yield [wave(f * x, quarters) for x in values]

    def inherited_noise(self, inputs: Sequence[Column]) -> dict[int, int]:
        # A wave is as uncertain as its phase fx. The rank test has a wide margin, hence the 8.
        frequencies = [abs(float(f)) / 8 for f in numbers(self.frequencies, "frequencies")] * 2
        columns = [list(map(abs, column.to(float))) for column in inputs]
        return dict(enumerate(sum([int(f * x) for x in c]) for c in columns for f in frequencies))

    def names(self, inputs: list[str], size: int) -> list[str]:
        frequencies = numbers(self.frequencies, "frequencies")
        return [f"{w}(pi*{f}*{x})" for x in inputs for w in ("sin", "cos") for f in frequencies]


def wave(t: float, quarters: int) -> float:
    """sin(πt), moved on by this many quarter turns: one makes it cos(πt).

    `math.sin(math.pi * 3)` is 4e-16, and a column of such noise would be fitted as a feature. So
    where t is within rounding of a multiple of ½, the answer is exactly 0 or ±1.
    """
    angle = math.fmod(t, 2)
    nearest = math.floor(2 * angle + 0.5)
    if abs(angle - nearest / 2) <= PHASE_NOISE * abs(t):
        return (0.0, 1.0, 0.0, -1.0)[(nearest + quarters) % 4]
    return math.cos(math.pi * angle) if quarters else math.sin(math.pi * angle)
