"""The check that a summary or a posterior is given the rows that its model was fitted to.

With other rows it would describe another fit, and so mislead about this one.
"""

from __future__ import annotations

import warnings
from fractions import Fraction

from ..errors import PureRegressError, warn
from ..exact.least_squares import ExactFit
from ..models.base import Model
from ..models.estimator import fit_of
from ..models.fit_record import Fit
from ..models.input_data import Data
from ..parameters import clone
from ..scalars.arithmetic import SMALL_ERROR
from ..scalars.integer_ratios import Integers, from_ratios
from ..scalars.portability import as_ratio

UNSEEN = Fraction(1, 1000)  # Fitted values that move by less than this share of σ change nothing.
ROUGH = Fraction(1, 10_000)  # The share of y by which a solver that rounds may well be out.


def other_rows() -> PureRegressError:
    """The error for rows that are not the model's."""
    return PureRegressError(
        "the model is not the fit of these rows and weights",
        "Pass the X, y and sample_weight that the model was fitted to. For other rows, use score",
    )


def require_same_count(fit: Fit, data: Data) -> None:
    """Refuse more or fewer rows than the model was fitted to."""
    if fit.n_rows not in (None, data.X.rows):
        raise other_rows()


def require_same_fit(model: Model, exact: ExactFit, data: Data) -> None:
    """Refuse rows whose `exact` fit is not the linear model's: ‖Φ (w − its w)‖ must be small."""
    fit = fit_of(model)
    moments = exact.moments
    require_same_count(fit, data)
    own = fit.unrounded or from_ratios([as_ratio(w) for w in [fit.intercept, *fit.coef]])
    ours = exact.weights
    pairs = zip(own.numerators, ours.numerators)
    gaps = [a * ours.denominator - b * own.denominator for a, b in pairs]
    gap = Fraction(*moments.sum_of_squares(Integers(gaps, own.denominator * ours.denominator)))
    noise = Fraction(*moments.residual_squares(ours)) / moments.rows
    if gap <= UNSEEN**2 * noise + Fraction(SMALL_ERROR) ** 2 * Fraction(*moments.spread(-1)):
        return
    if fit.unrounded or not _gives_these_weights(model, data):
        raise other_rows()
    if gap > UNSEEN**2 * noise + ROUGH**2 * Fraction(*moments.ratio(-1, -1)):
        warn(
            "the model's weights miss the best fit of its rows. These figures are for the best fit"
        )


def _gives_these_weights(model: Model, data: Data) -> bool:
    """Whether these rows give this model again. Its solver may have stopped short of the best."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The first fit gave the same ones.
        again = fit_of(
            clone(model).fit(data.X, data.y.values, data.weights and data.weights.values)
        )
    return (again.intercept, again.coef) == (fit_of(model).intercept, fit_of(model).coef)
