"""The matrix of the normal equations in long floats, and its factorisation G = L D Lᵀ.

G = [1 | Φ | y]ᵀ S [1 | Φ | y] holds the inner products of the columns, and is called their Gram
matrix. Each step of the factorisation regresses one column on the columns kept so far. The residual
sum of squares (RSS) of that regression is the next pivot.

So one kind of step does three jobs. It factors the matrix. It shows that a column depends on the
others, since its RSS is then 0. And applied to y, it solves the least-squares problem.

The computed factors are exact for a matrix whose entry (i, j) is out by at most δ ℓᵢ ℓⱼ. Here ℓ is
the length of a column, and δ is a few roundings for each column. All our bounds start from this.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..core.matrix import Matrix, symmetric
from ..linalg.ldl import LDL
from ..scalars.arithmetic import dot, epsilon
from ..scalars.integer_ratios import quotient
from ..scalars.long_floats import rough_root
from ..scalars.portability import as_ratio
from ..scalars.type_aliases import Ratio, Scalar
from .sums import Moments


def diagonal(moments: Moments, alpha: Scalar) -> list[Ratio]:
    """The diagonal of G, on which α is added to the entries of the features."""
    a, b = as_ratio(alpha)
    found = [moments.ratio(j, j) for j in range(len(moments.sums))]
    if a:
        found[1:-1] = [(top * b + a * bottom, bottom * b) for top, bottom in found[1:-1]]
    return found


def gram_matrix(moments: Moments, alpha: Scalar, kind: type) -> Matrix:
    """G, with each entry rounded once to this kind of number."""
    lower = []
    for i, (top, bottom) in enumerate(diagonal(moments, alpha)):
        own = moments.denominators[i] * moments.unit
        pairs = zip(moments.sums[i][:i], moments.denominators)
        row = [total and quotient(total, own * other, kind) for total, other in pairs]
        lower.append(row + [quotient(top, bottom, kind)])
    return symmetric(lower)


class Regression:
    """The least-squares fit of one column on others: `column` ≈ Σ coefficients[k] × `on[k]`.

    Its residual is a sum of columns, and `size` is the total length of those terms. So the error of
    its `rss` is at most δ size².
    """

    def __init__(
        self, column: int, on: list[int], coefficients: list[Scalar], rss: Scalar, size: Scalar
    ) -> None:
        self.column = column
        self.on = on
        self.coefficients = coefficients
        self.rss = rss
        self.size = size


class GramFactors(LDL):
    """The factors of G, for the columns that have been added.

    `rounding` is δ, and `condition` is Σ size² / RSS over those columns. That bounds how far G⁻¹
    magnifies an error, since G⁻¹ = Σ vvᵀ / RSS, where each column has v = (−coefficients, 1).

    >>> factors = GramFactors(Matrix([[2, 6, 8], [6, 20, 26], [8, 26, 34]]), [1, 4, 4], float)
    >>> factors.add(*factors.regress(0)); factors.add(*factors.regress(1))
    >>> factors.regress(2)[0].coefficients
    [1.0, 1.0]
    """

    def __init__(self, G: Matrix, lengths: list[Scalar], kind: type) -> None:
        super().__init__(G)
        self.lengths = lengths
        self.kind = kind
        self.rounding = 16 * len(G) * epsilon(kind)
        self.condition: Scalar = 0

    @staticmethod
    def of(moments: Moments, alpha: Scalar, kind: type) -> GramFactors:
        """Start on the Gram matrix of these sums."""
        lengths = [rough_root(top, bottom, kind) for top, bottom in diagonal(moments, alpha)]
        return GramFactors(gram_matrix(moments, alpha, kind), lengths, kind)

    def regress(self, j: int) -> tuple[Regression, list[Scalar]]:
        """Regress column j on the columns so far. Return that, and the row it would add to L."""
        row, rss = self.next_row(j)
        on = self.columns if row else []
        coefficients = self.backward(row)
        size = self.lengths[j] + self.size(on, coefficients)
        return Regression(j, on, coefficients, rss, size), row

    def add(self, step: Regression, row: list[Scalar]) -> None:
        """Add the column that was last regressed."""
        self.keep(step.column, row, step.rss)
        self.condition += step.size * step.size / step.rss

    def size(self, columns: list[int], weights: Sequence[Scalar]) -> Scalar:
        """Σ |wₖ| ℓₖ, for weights w on these columns."""
        total: Scalar = dot(list(map(abs, weights)), [self.lengths[k] for k in columns])
        return total

    def relative_error(self) -> Scalar:
        """δ × condition. In a solution w, the error of each wₖℓₖ is at most this times its size."""
        return self.rounding * self.condition
