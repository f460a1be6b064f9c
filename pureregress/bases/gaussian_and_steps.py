"""Bases that place one shape at each of several centres: a smooth step, a sharp one, or a bump."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence

from ..errors import PureRegressError
from ..scalars.argument_checks import numbers, positive
from ..scalars.arithmetic import distances
from ..scalars.matrix_checks import checked_rows
from ..scalars.number_types import Column, alike, is_sequence, plain, sequence
from ..scalars.type_aliases import Number, Scalar
from .basis import Basis


class AtCenters(Basis):
    """For each input x, and then each centre c, a function of x − c."""

    centers: Iterable[Number | Iterable[Number]]

    def shape(self, offsets: Iterable[Scalar]) -> list[Scalar]:
        """Compute the step or the bump at given distances from its centre.

        Args:
            offsets: The values of x − c.

        Returns:
            The feature's value at each.
        """
        raise NotImplementedError

    def size(self, width: int) -> int:
        return width * len(numbers(self.centers, "centers"))

    def formula(self, inputs: Sequence[Column]) -> Iterator[list[Scalar]]:
        *columns, centers = alike(list(inputs) + [Column(numbers(self.centers, "centers"))])
        for values in columns:
            for center in centers:
                yield self.shape([x - center for x in values])

    def names(self, inputs: list[str], size: int) -> list[str]:
        shape = type(self).__name__.lower()
        centers = numbers(self.centers, "centers")
        return [f"{shape}({x}, {c})" for x in inputs for c in centers]


class Sigmoid(AtCenters):
    """Smooth steps from 0 to 1, each of which is 1 / (1 + exp(−(x − c) / scale)).

    Args:
        centers: The positions c of the steps. Each input gets a feature for each of them.
        scale: How wide a step is, above 0.

    >>> Sigmoid([-1000, 0, 1000])(0)
    Vector([1.0, 0.5, 0.0])
    """

    _parameters = ("centers", "scale")
    is_approximate = True

    def __init__(self, centers: Iterable[Number], scale: Number = 1) -> None:
        self.centers = centers
        self.scale = scale

    def shape(self, offsets: Iterable[Scalar]) -> list[Scalar]:
        scale = float(positive(self.scale, "scale"))
        return [logistic(float(offset) / scale) for offset in offsets]


def logistic(t: float) -> float:
    """1 / (1 + e⁻ᵗ), from the one exponential that cannot overflow."""
    small = math.exp(-abs(t))
    return (1 if t >= 0 else small) / (1 + small)


class Heaviside(AtCenters):
    """Sharp steps, each of which is 0 below its centre, ½ at it, and 1 above it.

    Args:
        centers: The positions c of the steps. Each input gets a feature for each of them.

    >>> Heaviside([1, 2, 3])(2)
    Vector([1.0, 0.5, 0.0])
    """

    _parameters = ("centers",)

    def __init__(self, centers: Iterable[Number]) -> None:
        self.centers = centers

    def shape(self, offsets: Iterable[Scalar]) -> list[Scalar]:
        # Adding to offset − offset keeps the kind of number, so Fractions stay exact.
        return [(d - d + (2 if d > 0 else 0 if d < 0 else 1)) / 2 for d in offsets]


class Gaussian(AtCenters):
    """Bell-shaped bumps, each of which is exp(−(x − c)² / (2 width²)).

    Args:
        centers: The positions c of the bumps. If they are numbers, each input gets a feature
            for each of them. If they are points, with a coordinate for each input, each gives
            one bump over all the inputs.
        width: How wide a bump is, above 0: the standard deviation of the bell.

    >>> print(Gaussian([0, 1])(1))
    [0.606531  1]
    >>> print(Gaussian([[3, 4]], width=5)([0, 0]))
    [0.606531]
    """

    _parameters = ("centers", "width")
    is_approximate = True

    def __init__(self, centers: Iterable[Number | Iterable[Number]], width: Number = 1) -> None:
        self.centers = centers
        self.width = width

    def shape(self, offsets: Iterable[Scalar]) -> list[Scalar]:
        width = float(positive(self.width, "width"))
        exp = math.exp
        return [exp(-0.5 * t * t) for t in [float(offset) / width for offset in offsets]]

    def points(self) -> Sequence[Sequence[Scalar]]:
        """Give the centres, checked, if they are points.

        Returns:
            The points, or an empty sequence if the centres are numbers.
        """
        centers = sequence(self.centers, "centers")
        return checked_rows(centers) if centers and is_sequence(plain(centers[0])) else ()

    def size(self, width: int) -> int:
        points = self.points()
        if points and len(points[0]) != width:
            raise PureRegressError(
                f"each centre has {len(points[0])} coordinates, but X has {width} columns"
            )
        return len(points) or super().size(width)

    def formula(self, inputs: Sequence[Column]) -> Iterator[list[Scalar]]:
        points = self.points()
        if not points:
            return super().formula(inputs)
        columns = alike(list(inputs) + [Column(column) for column in zip(*points)])
        rows = list(zip(*columns[: len(inputs)]))
        centers = zip(*columns[len(inputs) :])
        return (self.shape(distances(center, rows)) for center in centers)

    def names(self, inputs: list[str], size: int) -> list[str]:
        labels = ["gaussian(" + ", ".join(map(str, point)) + ")" for point in self.points()]
        return labels or super().names(inputs, size)
