"""Leave-one-out residuals: each row's residual under the ridge fit to all the other rows.

No refitting is needed. If r is the row's residual under the fit to all the rows, the answer is
r / (1 − h), where h = s Σ (G⁻¹)ⱼₖ φⱼφₖ is the row's leverage.

h depends on α only through G⁻¹. So the entries of G⁻¹ for all the alphas are packed side by side
(see sums.py), and one inner product gives a row's h for them all.
"""

from __future__ import annotations

from collections.abc import Iterator

from ..scalars.arithmetic import dot
from ..scalars.integer_ratios import Integers, shifted
from ..scalars.portability import bit_length, divide
from .gram_matrix import LDL
from .least_squares import CERTAIN_BITS, ExactFit, trimming_error
from .sums import pack, unpack


def leave_one_out(
    fits: list[ExactFit], columns: list[Integers], s: Integers
) -> list[list[float]] | None:
    """The residuals for each fit of these columns. None if the fits have too few bits."""
    kept_bits = fits[0].gram.numbers.bits + bit_length(max(s.numerators) // min(s.numerators))
    columns = [_shortened(columns[k], kept_bits) for k in fits[0].regression.on + [-1]]
    longest = max(column.length_bits() for column in columns)
    bits = fits[0].gram.numbers.bits + 2 * longest + s.length_bits()
    one, slots = 1 << bits, [bits + 2] * len(fits)
    gaps = [_least_gap(fit, one) for fit in fits]
    if max(gaps) >= one:
        return None
    inverses = [_leverage_terms(fit, columns, s.denominator, bits) for fit in fits]
    packed = [pack(entries, slots) for entries in zip(*inverses)]
    residual_terms = [_residual_terms(fit, columns, bits) for fit in fits]

    found: list[list[float]] = [[] for _ in fits]
    for row, weight in zip(zip(*[column.numerators for column in columns]), s.numerators):
        products = [a * b for j, a in enumerate(row[:-1]) for b in row[: j + 1]]
        leverages = unpack(weight * dot(products, packed), slots)
        for residuals, h, least, (terms, shift) in zip(found, leverages, gaps, residual_terms):
            if one - h < least:
                return None
            residuals.append(divide(*shifted(dot(terms, row), one - h, shift)))
    return found


def _shortened(column: Integers, bits: int) -> Integers:
    """The column without the digits that G has no room for, such as those of unrounded powers."""
    if column.length_bits() <= bits:
        return column
    shift = max(bits + bit_length(column.denominator) - column.length_bits(), 0)
    return Integers([(n << shift) // column.denominator for n in column.numerators], 1 << shift)


def _least_gap(fit: ExactFit, one: int) -> int:
    """The least 1 − h that is accurate enough to divide by. Scaled, ‖r‖ is at least RSS / 2."""
    error = (fit.error + trimming_error(fit)) * fit.inverse_norm * fit.gram.target
    least: int = (error * one << CERTAIN_BITS) // max(fit.regression.rss, 1)
    return least


def _inverse(factors: LDL) -> Iterator[list[int]]:
    """The lower triangle of G⁻¹ = Σ vvᵀ / RSS, where each step has v = (coefficients, −1)."""
    one, steps = factors.numbers.one, factors.kept
    V = [[-one] + [step.coefficients[j] for step in steps[j + 1 :]] for j in range(len(steps))]
    for j, entries in enumerate(V):
        divided = [v * one // step.rss for v, step in zip(entries, steps[j:])]
        yield [dot(divided, V[k][j - k :]) // one for k in range(j + 1)]


def _leverage_terms(fit: ExactFit, columns: list[Integers], unit: int, bits: int) -> list[int]:
    """What multiplies each product of two numerators in h · 2^bits."""
    numbers, e = fit.gram.numbers, [fit.gram.exponents[k] for k in fit.regression.on]
    under, bits = [column.denominator for column in columns], bits - numbers.bits
    return [
        numbers.scaled(entry, under[j] * under[k] * unit, bits - e[j] - e[k] + (j != k))
        for j, row in enumerate(_inverse(fit.factors))
        for k, entry in enumerate(row)  # Off the diagonal, each stands for two.
    ]


def _residual_terms(fit: ExactFit, columns: list[Integers], bits: int) -> tuple[list[int], int]:
    """What multiplies each numerator in r · 2^(bits − shift), and the shift."""
    numbers, e = fit.gram.numbers, fit.gram.exponents
    v = [-w for w in fit.regression.coefficients] + [numbers.one]
    return [
        numbers.scaled(w, column.denominator, bits - numbers.bits + e[0] - e[k])
        for w, column, k in zip(v, columns, fit.regression.on + [-1])
    ], e[-1] - e[0]
