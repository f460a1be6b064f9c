"""A fitted polynomial, rewritten about a round point near its data.

Far from 0, the powers of x are huge and nearly cancel, so rounded weights lose the curve. The same
polynomial in powers of x − c has small terms, if c is near the data. The rewriting is done in
fractions, from the unrounded weights, and only the new weights are rounded.

Exports and the printed equation use this. MicroPython has neither.
"""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, factorial, floor, log10, prod

from .. import kernels, limits
from ..bases.basis import Basis, as_basis, exact_features
from ..bases.polynomial import Polynomial
from ..core.vector import Vector
from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import from_ratios
from ..scalars.number_types import Column
from ..scalars.type_aliases import Scalar
from .fit_record import Fit

LARGEST_POWER = 20  # A power of x past 10²⁰, or below 10⁻²⁰, is near the limits of a float32.


def recentred(fit: Fit) -> Fit | None:
    """The same function as a linear model with small terms, or None if we know of no such form.

    >>> from pureregress import LinearRegression
    >>> from pureregress.models.estimator import fit_of
    >>> years = LinearRegression(basis=Polynomial(2)).fit([2010, 2020, 2030], [1, 2, 5])
    >>> short = recentred(fit_of(years))
    >>> short.intercept, short.coef, short.terms
    (2.0, Vector([0.2, 0.01]), ['(x0-2020)', '(x0-2020)^2'])
    """
    try:
        if not hasattr(fit, "kernel"):
            return _about_a_round_point(fit, fit.basis, _exact_weights(fit))
        expansion = _expanded(fit)
        if not expansion:
            return None
        return _about_a_round_point(fit, *expansion) or _linear_fit(fit, *expansion)
    except OverflowError:  # A new weight is too large for a float.
        return None


def input_ranges(fit: Fit) -> list[list[Scalar]] | None:
    """The least and the greatest of each input, if known. They are ints if the input is whole."""
    if not hasattr(fit, "kernel"):
        return fit.x_range
    columns = fit.training_rows.T.rows
    kinds = [int if all(x == int(x) for x in column) else float for column in columns]
    return [[kind(min(column)), kind(max(column))] for kind, column in zip(kinds, columns)]


def as_polynomial(basis: Basis) -> Polynomial | None:
    """The basis, if it is a polynomial. The identity is the polynomial of degree 1."""
    if type(basis) is Basis:
        return Polynomial(1)
    return basis if type(basis) is Polynomial else None


def _exact_weights(fit: Fit) -> list[Fraction]:
    """The intercept and then the weights, with all the digits that the fit has."""
    if fit.unrounded:
        return [Fraction(top, fit.unrounded.denominator) for top in fit.unrounded.numerators]
    weights = fit.dual_coef if hasattr(fit, "kernel") else fit.coef
    return [Fraction(w) for w in [fit.intercept, *weights]]


def _expanded(fit: Fit) -> tuple[Basis, list[Fraction]] | None:
    """A kernel model's basis, and its intercept and weights in that basis.

    If k(z, x) = Σ cⱼ φⱼ(z) φⱼ(x), then Σ aᵢ k(xᵢ, x) = Σ wⱼ φⱼ(x), with wⱼ = cⱼ Σ aᵢ φⱼ(xᵢ).
    """
    kernel = fit.kernel
    width = fit.n_features
    if isinstance(kernel, kernels.Polynomial):
        powers = Polynomial(kernel.degree, include_bias=True)
        if kernel.degree > limits.MAX_DEGREE or powers.size(width) > limits.MAX_FEATURES:
            return None
        basis: Basis = powers
        c = [_coefficient_in(kernel, factors) for factors in powers.factors(width)]
    elif isinstance(kernel, kernels.Linear):
        basis = as_basis(kernel.basis if isinstance(kernel, kernels.FromBasis) else None)
        c = [Fraction(1)] * basis.size(width)
    else:
        return None
    intercept, *dual = _exact_weights(fit)
    a = from_ratios([weight.as_integer_ratio() for weight in dual])
    features = exact_features(basis, [Column(column) for column in fit.training_rows.T.rows])
    sums = [
        Fraction(dot(a.numerators, f.numerators), a.denominator * f.denominator) for f in features
    ]
    return basis, [intercept] + [factor * total for factor, total in zip(c, sums)]


def _coefficient_in(kernel: kernels.Polynomial, factors: list[int]) -> Fraction:
    """That of one monomial in (γ x·z + coef0) ^ degree, by the multinomial theorem."""
    degree = int(kernel.degree)
    rest = degree - len(factors)
    ways = factorial(degree) // prod(map(factorial, [rest, *Counter(factors).values()]))
    return ways * Fraction(kernel.gamma) ** len(factors) * Fraction(kernel.coef0) ** rest


def _about_a_round_point(fit: Fit, basis: Basis, weights: list[Fraction]) -> Fit | None:
    """Put u = offset + ratio × v for each old variable u, and gather the powers of the new v."""
    old = as_polynomial(basis)
    ranges = input_ranges(fit)
    if not old or not old.degree or not ranges:
        return None
    shifts = [_round_shift(float(low), float(high), old.degree) for low, high in ranges]
    new = Polynomial(old.degree, center=[c for c, _ in shifts], scale=[s for _, s in shifts])
    lines = [
        ((Fraction(c) - Fraction(center)) / Fraction(scale), Fraction(s) / Fraction(scale))
        for (center, scale), (c, s) in zip(old.shifts(len(ranges)), shifts)
    ]
    gathered = {tuple(factors): Fraction(0) for factors in [[], *new.factors(len(ranges))]}
    for factors, weight in zip([[], *old.factors(len(ranges))], weights):
        binomials = [_binomial(j, *lines[j], power) for j, power in Counter(factors).items()]
        for terms in product(*binomials):
            monomial = tuple(j for variables, _ in terms for j in variables)
            gathered[monomial] += weight * prod(coefficient for _, coefficient in terms)
    return _linear_fit(fit, new, list(gathered.values()))


def _binomial(
    j: int, offset: Fraction, ratio: Fraction, power: int
) -> list[tuple[list[int], Fraction]]:
    """The terms of (offset + ratio × vⱼ) ^ power, each as its variables and its coefficient."""
    return [([j] * k, comb(power, k) * offset ** (power - k) * ratio**k) for k in range(power + 1)]


def _round_shift(low: float, high: float, degree: int) -> tuple[Scalar, Scalar]:
    """A round centre near the middle of a range, and a scale that is 1 if the powers allow it.

    >>> _round_shift(2016, 2023, 5), _round_shift(0, 1, 1), _round_shift(0, 8e15, 4)
    ((2020, 1), (0, 1), (4000000000000000, 1000000000000000))
    """
    middle = (low + high) / 2
    width = max(high - low, 1e-12 * abs(middle)) or 4  # An input may never have varied.
    exponent = floor(log10(width / 4))
    unit = Fraction(10) ** exponent
    is_near_0 = degree == 1 and abs(middle) <= width  # A line gains nothing from a centre there.
    center = Fraction(0) if is_near_0 else round(Fraction(middle) / unit) * unit
    scale = unit if abs(exponent) * degree > LARGEST_POWER else Fraction(1)
    return _short(center), _short(scale)


def _short(value: Fraction) -> Scalar:
    """The nearest float, as an int if it is whole, so that it prints as one."""
    nearest = float(value)
    return int(nearest) if nearest.is_integer() and abs(nearest) < 1e16 else nearest


def _linear_fit(fit: Fit, basis: Basis, weights: list[Fraction]) -> Fit:
    """A linear model of the same inputs, with this intercept and these weights."""
    intercept, *coef = map(float, weights)
    names = fit.feature_names or [f"x{j}" for j in range(fit.n_features)]
    return Fit(
        n_features=fit.n_features,
        feature_names=fit.feature_names,
        basis=basis,
        terms=basis.names(names, len(coef)),
        intercept=intercept,
        coef=Vector.unchecked(coef),
    )
