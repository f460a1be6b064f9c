"""Kernels, for `KernelRidge`. A kernel k(x, z) measures how alike two rows are.

It stands for the inner product φ(x)·φ(z) of some basis φ, whose features are never computed. Any
symmetric function of two rows works as a kernel too.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Callable

from . import limits
from .bases.basis import BasisLike, as_basis, call, exact_features, one_row, require_callable
from .errors import PureRegressError
from .parameters import Parameterised, clone
from .scalars.argument_checks import positive, whole
from .scalars.arithmetic import TOLERABLE_ERROR, distances, dot
from .scalars.integer_ratios import Integers, as_integers, from_ratios, rows_of_columns
from .scalars.number_types import Column, alike, number
from .scalars.portability import as_ratio, tanh
from .scalars.type_aliases import Number, Row, Scalar

KernelLike = Callable[[Any, Any], Any]  # A Kernel, or any function of two rows.
Point = Sequence[Scalar]

__all__ = ["RBF", "FromBasis", "Linear", "Polynomial", "Tanh"]


class Kernel(Parameterised):
    """What every kernel shares. A new kernel defines `against`."""

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        """Compare one row with many others.

        Args:
            x: A row, in the form that `points` gives.
            points: The other rows, in the same form.

        Returns:
            k(x, z) for each row z of `points`.
        """
        raise NotImplementedError

    def points(self, inputs: Sequence[Column]) -> list[Point]:
        """Turn checked columns into the rows that `against` compares.

        Args:
            inputs: The columns of X.

        Returns:
            One tuple of numbers for each row.
        """
        return list(zip(*alike(inputs)))

    def is_inner_product(self) -> bool:
        """Tell whether this is surely φ(x)·φ(z) for some φ, so that K has no negative eigenvalue.

        Returns:
            True if so, and False if not or if that is unknown.
        """
        return False

    def whole_points(self, inputs: Sequence[Column]) -> list[Integers] | None:
        """Turn checked columns into the rows that `unrounded` compares.

        Args:
            inputs: The columns of X.

        Returns:
            Each row as integers over one denominator, or None if the kernel's formula must round.
        """
        return None

    def unrounded(self, x: Integers, points: Sequence[Integers]) -> Integers:
        """Compare one row with many others, with no rounding.

        Args:
            x: A row, in the form that `whole_points` gives.
            points: The other rows, in the same form.

        Returns:
            k(x, z) for each row z of `points`, as integers over one denominator.
        """
        raise NotImplementedError

    def __call__(self, x: Row, z: Row) -> Scalar:
        """Compute the kernel of two rows.

        Args:
            x: A row of numbers, or a single number.
            z: Another, of the same length.

        Returns:
            The number k(x, z).

        >>> Linear()(2, 3)
        6
        """
        left, right = one_row(x), one_row(z)
        if len(left) != len(right):
            raise PureRegressError(f"the rows have different lengths, {len(left)} and {len(right)}")
        points = self.points([Column(a.values + b.values) for a, b in zip(left, right)])
        return self.against(points[0], points[1:])[0]


class Linear(Kernel):
    """The inner product x·z, with which `KernelRidge` predicts as `Ridge` does.

    It takes no arguments.

    >>> Linear()([1, 2], [3, 4])
    11
    """

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        return [dot(x, z) for z in points]

    def is_inner_product(self) -> bool:
        return True

    def whole_points(self, inputs: Sequence[Column]) -> list[Integers] | None:
        return rows_of_columns(list(map(as_integers, inputs)), len(inputs[0].values))

    def unrounded(self, x: Integers, points: Sequence[Integers]) -> Integers:
        return Integers([dot(x.numerators, z.numerators) for z in points], x.denominator**2)


class Polynomial(Kernel):
    """The kernel (γ x·z + coef0) ^ degree, which fits a polynomial in the inputs.

    Args:
        degree: The degree of the polynomial, a whole number up to 1000.
        gamma: The factor γ that multiplies x·z, above 0.
        coef0: The constant that is added to γ x·z. With 0, only the terms of the highest degree
            are left.

    >>> Polynomial(2)([1, 2], [3, 4])
    144
    """

    _parameters = ("degree", "gamma", "coef0")

    def __init__(self, degree: int, gamma: Number = 1, coef0: Number = 1) -> None:
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        degree = whole(self.degree, "degree")
        if degree > 1000:
            raise PureRegressError(f"degree must be at most 1000, not {degree}")
        return [t**degree for t in _affine(x, points, self.gamma, self.coef0)]

    def is_inner_product(self) -> bool:
        return number(self.coef0, "coef0") >= 0

    def whole_points(self, inputs: Sequence[Column]) -> list[Integers] | None:
        limits.enforce("MAX_DEGREE", self.degree, "powers of x·z, to be worked out exactly,")
        return Linear().whole_points(inputs)

    def unrounded(self, x: Integers, points: Sequence[Integers]) -> Integers:
        products = Linear().unrounded(x, points)
        degree = int(self.degree)
        a, b = as_ratio(number(self.gamma, "gamma"))
        affine = from_ratios([(a, b * products.denominator), as_ratio(number(self.coef0, "coef0"))])
        slope, offset = affine.numerators
        powers = [(slope * product + offset) ** degree for product in products.numerators]
        return Integers(powers, affine.denominator**degree)


class Tanh(Kernel):
    """The kernel tanh(γ x·z + coef0), also called the sigmoid kernel.

    It is not a true inner product, so its kernel matrix may have negative eigenvalues.

    Args:
        gamma: The factor γ that multiplies x·z, above 0.
        coef0: The constant that is added to γ x·z.

    >>> Tanh(gamma=0.5, coef0=-1)(1, 2)
    0.0
    """

    _parameters = ("gamma", "coef0")

    def __init__(self, gamma: Number = 1, coef0: Number = 0) -> None:
        self.gamma = gamma
        self.coef0 = coef0

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        return [tanh(t) for t in _affine(x, points, self.gamma, self.coef0)]


def _affine(x: Point, points: Sequence[Point], gamma: Number, coef0: Number) -> list[Scalar]:
    """γ x·z + coef0 for each point z."""
    settings = Column([positive(gamma, "gamma"), number(coef0, "coef0")])
    products, (slope, offset) = alike(
        [Column([dot(x, z) for z in points], lambda _: "x·z"), settings]
    )
    return [slope * product + offset for product in products]


class RBF(Kernel):
    """The radial basis function exp(−γ ‖x − z‖²), which fits a smooth curve of any shape.

    It is 1 for equal rows, and falls towards 0 as they move apart.

    Args:
        gamma: How fast it falls, above 0. Larger values let the curve bend more sharply.

    >>> round(RBF(gamma=0.04)([0, 0], [3, 4]), 6)
    0.367879
    """

    _parameters = ("gamma",)

    def __init__(self, gamma: Number = 1) -> None:
        self.gamma = gamma

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        rate = -float(positive(self.gamma, "gamma"))
        exp = math.exp
        return [exp(rate * d * d) for d in distances(x, points)]

    def is_inner_product(self) -> bool:
        return True


class FromBasis(Linear):
    """The kernel φ(x)·φ(z) of a basis φ, which predicts as `Ridge` does with that basis.

    Args:
        basis: A basis such as `bases.Polynomial(2)`, or any function from a row to a list of
            numbers.

    >>> FromBasis(lambda x: [x[0], x[0] ** 2])(2, 3)
    42
    """

    _parameters = ("basis",)

    def __init__(self, basis: BasisLike) -> None:
        self.basis = basis

    def points(self, inputs: Sequence[Column]) -> list[Point]:
        features = as_basis(self.basis).columns(inputs)
        return list(zip(*alike(features))) or [()] * len(inputs[0].values)

    def whole_points(self, inputs: Sequence[Column]) -> list[Integers] | None:
        return rows_of_columns(exact_features(as_basis(self.basis), inputs), len(inputs[0].values))


class Function(Kernel):
    """A plain function of two rows, as a kernel."""

    _parameters = ("function",)

    def __init__(self, function: KernelLike) -> None:
        self.function = function

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        what = "the kernel's value"
        values = [number(call("kernel", self.function, x, z), what) for z in points]
        # The fit reads only half of K, so try one pair the other way round.
        other = number(call("kernel", self.function, points[0], x), what)
        if abs(float(other - values[0])) > TOLERABLE_ERROR * float(max(map(abs, values))):
            raise PureRegressError(
                f"a kernel must be symmetric, but k(x, z) is {values[0]} and k(z, x) is {other}"
            )
        return values


def as_kernel(kernel: KernelLike | None) -> Kernel:
    """Our own copy of whatever the user passed as a kernel."""
    if kernel is None:
        return Linear()
    require_callable(kernel, "kernel", "kernels.RBF(gamma=0.5)")
    return clone(kernel) if isinstance(kernel, Kernel) else Function(kernel)
