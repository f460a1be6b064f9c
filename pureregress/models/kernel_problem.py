"""A kernel model's system, solved in numbers that have enough digits.

We try the data's own kind of number first. If that is too short, and the kernel can be computed
with no rounding, the same system is solved in long floats. Any other kernel has only the digits of
its floats, so there we refuse.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Callable, TypeVar

from .. import limits
from ..advice import RAISE_ALPHA
from ..core.matrix import Matrix, symmetric
from ..core.modular import independent_columns
from ..core.vector import Vector
from ..kernels import Kernel, KernelLike, Point, as_kernel
from ..linalg.low_rank import LowRank
from ..scalars.argument_checks import flag
from ..scalars.arithmetic import SMALL_ERROR, TOLERABLE_ERROR
from ..scalars.integer_ratios import Integers, from_ratios
from ..scalars.long_floats import (
    FIRST_DIGITS,
    LongFloat,
    TooFewDigits,
    digits_for,
    digits_in_use,
    more_digits_unless,
    rounded_to,
    with_enough_digits,
)
from ..scalars.number_types import Column, widest
from ..scalars.portability import PRECISION, as_ratio
from ..scalars.type_aliases import Scalar
from ..solvers.kernel_system import KernelSystem
from .fit_record import Fit
from .input_data import Data
from .prediction import size_and_sd

Result = TypeVar("Result")

MOST_DIGITS = 32 * FIRST_DIGITS  # That spans all floats. A system that needs more is singular.


def kernel_values(kernel: Kernel, x: Point, points: Sequence[Point]) -> Column:
    """k(x, z) for each point z, checked."""
    return Column(kernel.against(x, points), lambda _: "a value of the kernel (did it overflow?)")


class KernelProblem:
    """The kernel matrix K, the targets y and the sample weights s, in one kind of number."""

    def __init__(
        self, data: Data, kernel: KernelLike | None, intercept: object, alpha: Scalar
    ) -> None:
        limits.enforce("MAX_KERNEL_ROWS", data.X.rows, "rows for a kernel")
        self.data = data
        self.kernel = as_kernel(kernel)
        self.can_be_exact = type(self.kernel).whole_points is not Kernel.whole_points
        self.intercept = flag(intercept, "fit_intercept")
        self.X = data.X.to(data.kind(alpha))
        points = self.kernel.points(self.X.columns)
        lower = [kernel_values(self.kernel, x, points[: i + 1]) for i, x in enumerate(points)]
        kind = widest([data.kind(alpha)] + [row.kind for row in lower])
        self.kind = kind = float if kind is int else kind
        self.K = symmetric([row.to(kind) for row in lower])
        self.y = Vector.unchecked(data.y.to(kind))
        self.s = data.weights.to(kind) if data.weights else None
        self.typical_y, self.y_sd = size_and_sd(self.y.entries)
        self._unrounded: list[Integers] = []
        self._long: dict[int, tuple[Matrix, LowRank | None]] = {}  # For each number of digits.

    def solve(self, alpha: Scalar, use: Callable[[KernelSystem], Result]) -> Result:
        """Solve the system for this alpha, and pass it to `use`, which may ask for more digits."""
        is_definite = self.kernel.is_inner_product()
        spread = self.y_sd or self.typical_y
        system = KernelSystem(
            self.K, self.y.entries, self.kind(alpha), self.s, self.intercept, is_definite
        )
        failure = system.failure(RAISE_ALPHA)
        # The error is only an estimate, so where more digits can be had we ask for ten times less.
        allowed = SMALL_ERROR / 10 if self.can_be_exact else TOLERABLE_ERROR
        try:
            more_digits_unless(system.has_digits(int(1 / allowed), rounded_to(self.kind, spread)))
            return use(system)
        except TooFewDigits:
            if not self.can_be_exact or not (alpha or self._has_inverse()):
                raise failure from None

        def attempt() -> Result:
            if digits_in_use() > MOST_DIGITS:
                raise failure
            K, low_rank = self.in_long_floats()
            y, s = map(_long, [self.data.y, self.data.weights])
            long_alpha = rounded_to(LongFloat, alpha)
            long = KernelSystem(K, y, long_alpha, s, self.intercept, is_definite, low_rank)
            more_digits_unless(long.has_digits(1 << PRECISION, rounded_to(LongFloat, spread)))
            return use(long)

        return with_enough_digits(attempt, digits_for(self.kind))

    def in_long_floats(self) -> tuple[Matrix, LowRank | None]:
        """K to the digits in use. Few features give it a low rank, so we look for that too."""
        digits = digits_in_use()
        if digits not in self._long:
            K = symmetric([row.to(LongFloat) for row in self._lower_triangle()])
            is_definite = self.kernel.is_inner_product()
            self._long[digits] = K, LowRank(K, len(K) // 4) if is_definite else None
        return self._long[digits]

    def _lower_triangle(self) -> list[Integers]:
        """K up to its diagonal, with no rounding."""
        if not self._unrounded:
            points = self.kernel.whole_points(self.X.columns) or []
            self._unrounded = [
                self.kernel.unrounded(x, points[: i + 1]) for i, x in enumerate(points)
            ]
        return self._unrounded

    def _has_inverse(self) -> bool:
        K = symmetric([row.numerators for row in self._lower_triangle()])
        return len(independent_columns(K.rows)) == len(K)

    def fit(self, alpha: Scalar) -> Fit:
        """All that a kernel model keeps of the fit with this alpha."""
        weights = self.solve(alpha, lambda system: [system.b] + system.a)
        fit = Fit(kernel=self.kernel, alpha=alpha, fit_intercept=self.intercept, n_rows=self.X.rows)
        fit.unrounded = from_ratios(list(map(as_ratio, weights)))
        intercept, *a = fit.unrounded.to(self.kind)
        fit.intercept = intercept
        fit.dual_coef = Vector.unchecked(a)
        fit.training_rows = Matrix.unchecked(self.X)
        fit.typical_y = self.typical_y
        fit.y_sd = self.y_sd
        return fit


def _long(column: Column | None) -> list[Scalar]:
    return [rounded_to(LongFloat, value) for value in column.values] if column else []
