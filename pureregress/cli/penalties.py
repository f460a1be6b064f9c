"""The penalties that `--alpha auto` tries: powers of ten, in the units of the data.

Ridge shrinks a weight by s / (s + α), where s is its feature's sum of squares. So the alphas run
from far below the smallest s to well above the largest.
"""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from ..bases.basis import as_basis
from ..kernels import Kernel, as_kernel
from ..models.selection import KernelRidgeCV, RidgeCV
from ..models.table import Table

MOST = 60  # Each alpha costs a fit.


def alphas_for(model: RidgeCV | KernelRidgeCV, X: Table, exact: bool) -> list[Any]:
    """The candidates for this model and these rows, ascending."""
    if isinstance(model, KernelRidgeCV):
        low, high = _kernel_powers(as_kernel(model.kernel), X)
    else:
        low, high = _linear_powers(model, X)
    high = min(max(high, -280), 300)  # A float must hold them.
    low = min(max(low, high - MOST, -300), high - 10)
    alphas = [Fraction(10) ** power for power in range(low, high + 1)]
    return [int(alpha) if alpha >= 1 else alpha if exact else float(alpha) for alpha in alphas]


def _linear_powers(model: RidgeCV, X: Table) -> tuple[int, int]:
    """A feature's range, squared and times the rows, stands for its s."""
    origin = [] if model.fit_intercept else [0]
    features = [[*column.values, *origin] for column in as_basis(model.basis).columns(X.columns)]
    ranges = [Fraction(max(values)) - Fraction(min(values)) for values in features]
    powers = [_power(X.rows * size**2) for size in ranges if size] or [0]
    return min(powers) - 10, max(powers) + 3


def _kernel_powers(kernel: Kernel, X: Table) -> tuple[int, int]:
    """How far φ(x) moves as one column runs through its range, squared, stands for that s."""
    x = [min(column.values) for column in X.columns]
    sizes = []
    for j, column in enumerate(X.columns):
        z = [*x[:j], max(column.values), *x[j + 1 :]]
        xx, xz, zz = (Fraction(kernel(a, b)) for a, b in ((x, x), (x, z), (z, z)))
        sizes += [xx - 2 * xz + zz, zz]
    powers = [_power(abs(size)) for size in sizes if size] or [0]
    return min(powers) - 5, max(powers) + 6


def _power(size: Fraction) -> int:
    """The nearest power of ten."""
    return round(math.log10(size.numerator) - math.log10(size.denominator))
