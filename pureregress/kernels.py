"""Kernels k(x, z), each of which stands for the inner product φ(x)·φ(z) of some basis.

Any symmetric function of two rows serves too.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Callable

from .bases.basis import as_basis, call, one_row, require_callable
from .errors import PureRegressError
from .parameters import Parameterised, clone
from .scalars.argument_checks import positive, whole
from .scalars.arithmetic import TOLERABLE_ERROR, distances, dot
from .scalars.number_types import Column, alike, number
from .scalars.portability import tanh
from .scalars.type_aliases import Number, Scalar

if TYPE_CHECKING:
    from .bases.basis import BasisLike

    KernelLike = Callable[[Any, Any], Any]
    Point = Sequence[Scalar]

__all__ = ["RBF", "FromBasis", "Linear", "Polynomial", "Tanh"]


class Kernel(Parameterised):
    """What every kernel shares. A kernel compares one row with many at once."""

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        """k(x, z) for each point z."""
        raise NotImplementedError

    def points(self, inputs: Sequence[Column]) -> list[Point]:
        """The rows of X, in the form that `against` takes."""
        return list(zip(*alike(inputs)))

    def __call__(self, x: Any, z: Any) -> Scalar:
        left, right = one_row(x), one_row(z)
        if len(left) != len(right):
            raise PureRegressError(f"the rows have different lengths, {len(left)} and {len(right)}")
        points = self.points([Column(a.values + b.values) for a, b in zip(left, right)])
        return self.against(points[0], points[1:])[0]


class Linear(Kernel):
    """x·z

    >>> Linear()([1, 2], [3, 4])
    11
    """

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        return [dot(x, z) for z in points]


class Polynomial(Kernel):
    """(γ x·z + coef0) ^ degree

    >>> Polynomial(2)([1, 2], [3, 4])
    144
    """

    _parameters = ("degree", "gamma", "coef0")

    def __init__(self, degree: int, gamma: Number = 1, coef0: Number = 1) -> None:
        self.degree, self.gamma, self.coef0 = degree, gamma, coef0

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        degree = whole(self.degree, "degree")
        if degree > 1000:
            raise PureRegressError(f"degree must be at most 1000, not {degree}")
        return [t**degree for t in _affine(x, points, self.gamma, self.coef0)]


class Tanh(Kernel):
    """tanh(γ x·z + coef0). It is no true inner product: K may have negative eigenvalues.

    >>> Tanh(gamma=0.5, coef0=-1)(1, 2)
    0.0
    """

    _parameters = ("gamma", "coef0")

    def __init__(self, gamma: Number = 1, coef0: Number = 0) -> None:
        self.gamma, self.coef0 = gamma, coef0

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        return [tanh(t) for t in _affine(x, points, self.gamma, self.coef0)]


def _affine(x: Point, points: Sequence[Point], gamma: Any, coef0: Any) -> list[Scalar]:
    """γ x·z + coef0 for each point z."""
    settings = Column([positive(gamma, "gamma"), number(coef0, "coef0")])
    products, (slope, offset) = alike(
        [Column([dot(x, z) for z in points], lambda _: "x·z"), settings]
    )
    return [slope * product + offset for product in products]


class RBF(Kernel):
    """exp(−γ ‖x − z‖²), the radial basis function.

    >>> round(RBF(gamma=0.04)([0, 0], [3, 4]), 6)
    0.367879
    """

    _parameters = ("gamma",)

    def __init__(self, gamma: Number = 1) -> None:
        self.gamma = gamma

    def against(self, x: Point, points: Sequence[Point]) -> list[Scalar]:
        rate, exp = -float(positive(self.gamma, "gamma")), math.exp
        return [exp(rate * d * d) for d in distances(x, points)]


class FromBasis(Linear):
    """φ(x)·φ(z), for a basis φ.

    >>> FromBasis(lambda x: [x[0], x[0] ** 2])(2, 3)
    42
    """

    _parameters = ("basis",)

    def __init__(self, basis: BasisLike) -> None:
        self.basis = basis

    def points(self, inputs: Sequence[Column]) -> list[Point]:
        features = as_basis(self.basis).columns(inputs)
        return list(zip(*alike(features))) or [()] * len(inputs[0].values)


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
    copy: Kernel = clone(kernel) if isinstance(kernel, Kernel) else Function(kernel)
    return copy
