"""A few columns that are far from dependent, solved by exactfit.py's elimination in integers.

That is quicker than factoring in long floats, and it has no error at all. The integer sums are
those of columns that were multiplied by their denominators d, so they give the weights wⱼ / dⱼ.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..exactfit import eliminate
from ..scalars.integer_ratios import Integers, from_ratios
from ..scalars.portability import PRECISION, as_ratio
from ..scalars.type_aliases import Ratio, Scalar
from .dependent_columns import NOISE_EPSILONS
from .sums import Moments

FEW = 4  # Past this many columns, long floats are quicker.
MARGIN = 16  # Closer than this to the noise, we leave the columns to dependent_columns.py.


def weights_of_few(moments: Moments, alpha: Scalar, intercept: bool) -> Integers | None:
    """w = G⁻¹g, or None if there are too many columns, or if one may depend on the others.

    A column's RSS on the others is at least about Gⱼⱼ × det G / Π Gₖₖ. So none is dependent if

        det G / Π Gₖₖ > (ε of the data)²

    and if that RSS is also above the rounding error that forgetting leaves in the sums.
    """
    sums = moments.sums
    d = moments.denominators
    columns = range(0 if intercept else 1, len(sums) - 1)
    if len(columns) > FEW or moments.trimmed or any(moments.inherited_noise):
        return None
    rows = _beside(moments, columns, [sums[-1]])
    a, b = as_ratio(alpha)
    product = 1
    for k, j in enumerate(columns):
        if a:
            rows[k] = [b * total for total in rows[k]]
            rows[k][k] += a * d[j] * d[j] * moments.unit if j else 0
        product *= rows[k][k]
    pivots, det = eliminate(rows, len(rows))
    noise = MARGIN * NOISE_EPSILONS * max([1] + list(map(moments.epsilons, columns)))
    faded = MARGIN * moments.fading.rounding_error() if moments.fading else 0
    if len(pivots) < len(rows) or det << (2 * PRECISION) <= product * noise * noise:
        return None
    if det * min([sums[j][j] for j in columns]) <= product * faded:
        return None
    return Integers(
        [0] * columns[0] + [row[-1] * d[j] for row, j in zip(rows, columns)], det * d[-1]
    )


def rss_and_variance_factor(
    moments: Moments, intercept: bool, row: list[Integers]
) -> tuple[Ratio, Ratio]:
    """RSS = yᵀy − gᵀG⁻¹g, and h = φᵀG⁻¹φ at a row φ of [1 | Φ], for such columns and no penalty."""
    pairs = zip(row, moments.denominators)
    phi = from_ratios([(entry.numerators[0] * d, entry.denominator) for entry, d in pairs])
    columns = range(0 if intercept else 1, len(row))
    g = moments.sums[-1]
    rows = _beside(moments, columns, [g, phi.numerators])
    _, det = eliminate(rows, len(rows))
    explained = sum([g[j] * row[-2] for j, row in zip(columns, rows)])
    h = sum([phi.numerators[j] * row[-1] for j, row in zip(columns, rows)])
    rss = max(g[-1] * det - explained, 0), det * moments.ratio(-1, -1)[1]
    return rss, (h * moments.unit, det * phi.denominator**2)


def _beside(moments: Moments, columns: range, rights: list[Sequence[int]]) -> list[list[int]]:
    """The rows of G for these columns, with these right sides beside it."""
    sums = moments.sums
    return [[sums[max(i, j)][min(i, j)] for j in columns] + [b[i] for b in rights] for i in columns]
