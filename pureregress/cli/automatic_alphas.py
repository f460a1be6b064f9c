"""The penalties that `--alpha auto` tries."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Any

from ..bases.basis import as_basis
from ..kernels import Kernel, as_kernel
from ..models.input_data import Table
from ..models.ridge_cv import KernelRidgeCV, RidgeCV
from .model_flags import flag_number

MOST_ALPHAS = 60  # Each alpha that `--alpha auto` tries costs a fit.


def alphas_for(model: RidgeCV | KernelRidgeCV, X: Table, exact: bool) -> list[Any]:
    """The penalties that `--alpha auto` tries: powers of ten, in ascending order.

    Ridge shrinks a weight by s / (s + α), where s is its feature's sum of squares. So the alphas
    run from far below the smallest s to well above the largest.
    """
    if isinstance(model, KernelRidgeCV):
        sizes, below, above = _kernel_sizes(as_kernel(model.kernel), X), 5, 6
    else:
        sizes, below, above = _feature_sizes(model, X), 10, 3
    powers = [round(math.log10(s.numerator) - math.log10(s.denominator)) for s in sizes if s] or [0]
    high = min(max(max(powers) + above, -280), 300)  # A float must hold them.
    low = min(max(min(powers) - below, high - MOST_ALPHAS, -300), high - 10)
    return [flag_number(f"1e{power}", "--alpha", exact) for power in range(low, high + 1)]


def _feature_sizes(model: RidgeCV, X: Table) -> list[Fraction]:
    """An estimate of s for each feature: its range squared, times the number of rows."""
    origin = [] if model.fit_intercept else [0]
    features = [[*column.values, *origin] for column in as_basis(model.basis).columns(X.columns)]
    ranges = [Fraction(max(values)) - Fraction(min(values)) for values in features]
    return [X.rows * size**2 for size in ranges]


def _kernel_sizes(kernel: Kernel, X: Table) -> list[Fraction]:
    """The same for a kernel, from the squared distance that φ(x) moves over a column's range."""
    x = [min(column.values) for column in X.columns]
    sizes = []
    for j, column in enumerate(X.columns):
        z = [*x[:j], max(column.values), *x[j + 1 :]]
        xx, xz, zz = (Fraction(kernel(a, b)) for a, b in ((x, x), (x, z), (z, z)))
        sizes += [abs(xx - 2 * xz + zz), abs(zz)]
    return sizes
