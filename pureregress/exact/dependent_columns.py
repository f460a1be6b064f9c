"""Factor the normal equations, and leave out the columns that are combinations of other columns.

A temperature in kelvin is one in Celsius plus 273.15, but as floats the two differ by rounding
errors as well. So a column counts as dependent if regressing it on the earlier columns leaves no
more than the rounding of the data could explain. That regression is called its relation.
"""

from __future__ import annotations

from typing import Callable

from ..bases.basis import Basis
from ..scalars.arithmetic import dot, dots
from ..scalars.integer_ratios import quotient
from ..scalars.long_floats import LongFloat, digits_in_use, more_digits_unless
from ..scalars.portability import PRECISION, as_ratio
from ..scalars.type_aliases import Ratio, Scalar
from .gram_matrix import GramFactors, Regression
from .sums import Moments

EPSILONS_IN_ONE = 1 << (PRECISION - 1)  # 1 / ε, for a float.
# The relative residual that counts as rounding error, in machine epsilons. Kelvin on Celsius leaves
# 0.1 epsilons. NIST's Filip data, whose columns are close but independent, leave a million.
NOISE_EPSILONS = 48
SHORT = 16  # A relation among fewer columns than this is fitted again, on those columns alone.


class Equations:
    """The normal equations (ΦᵀSΦ + αI) w = ΦᵀSy, before anything is rounded.

    `sums(digits)` gives their sums, right to at least that many digits. Φ was made by `basis` from
    rows of `width` inputs.
    """

    def __init__(
        self,
        sums: Callable[[int], Moments],
        alpha: Scalar,
        intercept: bool,
        basis: Basis | None = None,
        width: int = 0,
    ) -> None:
        self.sums = sums
        self.alpha = alpha
        self.intercept = intercept
        self.basis = basis
        self.width = width


def factored(equations: Equations, kind: type = LongFloat, reorder: bool = True) -> Factored:
    """Factor the equations with the digits in use, or ask for more.

    Unless `reorder` is False, it may take the columns in another order to save time. That changes
    the factors, but not the coefficients.
    """
    moments = equations.sums(digits_in_use())
    columns = list(range(0 if equations.intercept else 1, len(moments.sums) - 1))
    suspects = columns  # The columns that may be found dependent.
    if equations.alpha:  # With a penalty there is one answer, however the columns are related.
        suspects = []
    elif moments.fading:  # A column that once varied keeps its slope, even if it stops varying.
        suspects = moments.fading.suspects
    elif moments.unweighted:  # One very heavy row would make any two columns look alike.
        plain = Factored(equations, moments.unweighted, kind).take(columns, columns, reorder)
        suspects = [relation.column for relation in plain.relations]
    return Factored(equations, moments, kind).take(columns, suspects, reorder)


class Factored:
    """The `factors` of G for the independent columns, and what the other columns are.

    Column 0 is the ones, and the last column is y.
    """

    def __init__(self, equations: Equations, moments: Moments, kind: type) -> None:
        self.equations = equations
        self.moments = moments
        self.digits = digits_in_use()
        self.factors = GramFactors.of(moments, equations.alpha, kind)
        self.constant_columns: list[int] = []  # With no intercept, only columns of zeros.
        self.relations: list[Regression] = []  # Each other dependent column, as a combination.
        self.epsilons = list(map(self._epsilons, range(len(moments.sums))))

    def take(self, columns: list[int], suspects: list[int], reorder: bool) -> Factored:
        """Factor these columns, of which only the `suspects` may be found dependent."""
        self.constant_columns = [j for j in columns if j and not self.variation(j)[0]]
        columns = [j for j in columns if j not in self.constant_columns]
        order = _sparse_order(self.moments, columns) if reorder else None
        if order:
            # In any order, every column has size² / RSS ≤ condition. If even that is clear of the
            # noise, no column is dependent, and the order did not matter.
            if self._add(order, []) and (not suspects or self._is_clear(self.factors.condition, 1)):
                return self
            more_digits_unless(bool(suspects))
            self.factors = GramFactors(self.factors.A, self.factors.lengths, self.factors.kind)
        more_digits_unless(self._add(columns, suspects))
        return self

    def _add(self, columns: list[int], suspects: list[int]) -> bool:
        """Add each column to the factors or to the relations. Return False if digits run short.

        The RSS is out by up to δ size². A column is independent if its RSS exceeds the noise by
        far more than that. It is dependent if its RSS is near the noise or below, and the error is
        at most a hundredth of the noise. Between the two, we cannot tell.
        """
        factors = self.factors
        least_pivot = factors.rounding * (len(columns) * EPSILONS_IN_ONE)  # So G⁻¹ is accurate.
        for j in columns:
            step, row = factors.regress(j)
            squared = step.size * step.size
            may_depend = j in suspects and not self._is_clear(squared, step.rss)
            noise = self.noise(step) if may_depend else self._faded(j)
            if step.rss > noise + least_pivot * squared:
                factors.add(step, row)
            elif step.rss <= 2 * noise and 100 * factors.rounding * squared <= noise:
                self.relations.append(self._simplified(step, noise))
            else:
                return False
        return True

    def _is_clear(self, size_squared: Scalar, rss: Scalar) -> bool:
        """A quick test that a regression is above its noise: RSS > (ε size)², for the worst ε."""
        epsilons = NOISE_EPSILONS * (max(self.epsilons) or 1)
        return size_squared * (epsilons * epsilons) < rss * (EPSILONS_IN_ONE * EPSILONS_IN_ONE)

    def variation(self, j: int) -> Ratio:
        """A column's sum of squares: about its mean or, with no intercept, about 0."""
        return self.moments.spread(j) if self.equations.intercept else self.moments.ratio(j, j)

    def _epsilons(self, j: int) -> int:
        """The relative rounding error of a column's data, in epsilons. For integers it is 0.

        A feature such as sin(fx) inherits the absolute error of its x. We add that error, divided
        by the feature's typical size ℓⱼ / ℓ₀.
        """
        moments = self.moments
        lengths = self.factors.lengths
        if not moments.inherited_noise[j] or not lengths[j]:
            return moments.epsilons(j)
        top, bottom = as_ratio(moments.inherited_noise[j] * lengths[0] / lengths[j])
        return moments.epsilons(j) + top // (bottom * moments.rows)

    def noise(self, step: Regression, epsilons: int = NOISE_EPSILONS) -> Scalar:
        """The largest RSS that the rounding of the data could explain: (ε Σ |wₖ| ℓₖ)².

        Each float is uncertain by an epsilon of its size, so the residual is uncertain by some
        epsilons of all the terms that cancel in it. Ints have no error, so of them only a residual
        far below their last digit counts as 0.
        """
        factors = self.factors
        j = step.column
        noisy = [w * self.epsilons[k] for k, w in zip(step.on, step.coefficients)]
        terms = factors.size(step.on + [j], noisy + [self.epsilons[j]])
        squares = min([terms * terms] + self._noise_of_powers(step)) * (epsilons * epsilons)
        if factors.rounding:  # The term for ints: 1 / ‖column‖², in units of their last digit.
            top, bottom = self.moments.ratio(j, j)
            squares += quotient(1, (top or 1) * bottom, factors.kind)
        return squares / (EPSILONS_IN_ONE * EPSILONS_IN_ONE) + self._faded(j)

    def _noise_of_powers(self, step: Regression) -> list[Scalar]:
        """A closer bound for a polynomial p, whose powers all share the rounding error of their x.

        That error changes p by ε x ∂p/∂x, which is another polynomial d, of squared length dᵀGd.
        `Basis.derivatives` gives its terms. There is such an error e for each input and for y, and
        for n of them (Σ e)² ≤ n Σ e².
        """
        basis = self.equations.basis
        G = self.factors.A
        kind = self.factors.kind
        derivatives = basis.derivatives(self.equations.width) if basis else []
        p = dict(zip(step.on + [step.column], step.coefficients + [-1]))
        own = self.epsilons[-1] * self.factors.lengths[-1] * int(len(G) - 1 in p)  # That of y.
        squares = own * own
        for (top, bottom), terms in derivatives:
            d = [kind(0)] * len(G)
            for j, lower, power in terms:
                d[j] += power * p.get(j, 0)
                d[lower] += power * p.get(j, 0) * quotient(top, bottom, kind)
            epsilons = self.moments.epsilons(terms[0][0])
            squares += epsilons * epsilons * dot(d, dots(G.rows, d))
        return [(len(derivatives) + 1) * squares] if derivatives else []

    def _faded(self, j: int) -> Scalar:
        """The RSS that is only the rounding error of the sums, which forgetting causes."""
        fading = self.moments.fading
        if not fading:
            return 0
        return quotient(fading.rounding_error(), self.moments.ratio(j, j)[1], self.factors.kind)

    def _simplified(self, step: Regression, noise: Scalar) -> Regression:
        """The relation, without the columns whose tiny coefficients only fit rounding errors."""
        factors = self.factors
        pairs = list(zip(step.on, step.coefficients))
        # Doing without column k adds wₖ² / (G⁻¹)ₖₖ to the RSS.
        needed = [k for (k, w), g in zip(pairs, factors.inverse_diagonal()) if w * w > noise * g]
        if len(needed) < min(len(pairs), SHORT):
            alone = GramFactors(factors.A, factors.lengths, factors.kind)
            for k in needed:
                alone.add(*alone.regress(k))
            simpler = alone.regress(step.column)[0]
            if simpler.rss <= self.noise(simpler):
                return simpler
        lengths = factors.lengths
        large = [(k, w) for k, w in pairs if w * w * lengths[k] * lengths[k] > noise]
        on, coefficients = [k for k, _ in large], [w for _, w in large]
        return Regression(step.column, on, coefficients, step.rss, step.size)

    def undetermined(self) -> set[int]:
        """The columns whose coefficients the data do not determine."""
        related = {k for relation in self.relations for k in relation.on + [relation.column]}
        constant = [j for j in self.constant_columns if self.moments.sums[j][j]]
        return related | set(self.constant_columns) | ({0} if constant else set())


def _sparse_order(moments: Moments, columns: list[int]) -> list[int] | None:
    """If most sums are 0, the columns with the most zeros first, which keeps L sparse."""
    sums = moments.sums
    size = len(moments.sums)
    if moments.fading or 4 * sum([totals.count(0) for totals in sums]) < size * size:
        return None
    zeros = [sums[j].count(0) + [totals[j] for totals in sums[j:]].count(0) for j in range(size)]
    return sorted(columns, key=lambda j: (-zeros[j], j))
