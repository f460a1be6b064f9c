"""Measure an export against the model's own `predict`, and say why if it cannot be right.

An export is right if it has 9 digits in doubles and 4 in float32, measured against how much y
varies. A kernel or a basis that rounds, as exp does, needs 6 and 3.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import cached_property
from math import inf, isfinite

from .. import bases, kernels
from ..bases.basis import Basis, as_basis
from ..errors import PureRegressError
from ..models.estimator import fit_of
from ..models.input_data import Table
from ..models.kernel_ridge import KernelModel
from ..models.linear import LinearModel
from ..models.recentring import input_ranges, recentred
from ..scalars.number_types import Column
from ..scalars.type_aliases import Rows
from . import float32
from .expressions import Form, Formulas, double
from .simulation import DOUBLE, FLOAT, LONG_INTS, Arithmetic, Machine, simulate
from .trial_rows import trial_rows

# Errors are given as shares of the largest that is right. Other rows may be worse than those tried.
TOO_LARGE = 0.8
SMALL = 0.5  # With no more error than this, a model is written as it was fitted.
LAST_DIGIT = 3  # The result is a float too, so an error of this many epsilons of y is always right.

SUBTRACT_ORIGIN = "Subtract an origin from x while it is an integer, in the fit and in your program"
SMALLER_WEIGHTS = "Fit it with a larger alpha, a lower degree or fewer features"
RECORD_RANGE = "Fit it again on a desktop, so that the model records where its data lie"
UNKNOWN_PHASE = (
    "in float32 a wave loses its phase where x is large, and this model has no record of how "
    "large its x is"
)
BATCH_FIT = "Fit it again on a desktop with LinearRegression or Ridge, or use 64-bit doubles."


class Trial:
    """A model, rows across the range of its data, and what `predict` gives at them."""

    def __init__(self, model: object) -> None:
        if not isinstance(model, (LinearModel, KernelModel)):
            raise PureRegressError("export takes one model: for a MultiOutput, each of its models_")
        self.model = model
        self.fit = fit_of(model)
        self.as_fitted = Form(self.fit)
        Formulas(self.as_fitted, Machine(DOUBLE, 0))  # It refuses a basis or kernel of the user's.
        self.rows = trial_rows(self.fit)
        self.expected = self._predict(self.rows)
        self._errors: dict[tuple[Form, Arithmetic], float] = {}

    @cached_property
    def rewritten(self) -> Form:
        """The form that rounding harms least."""
        return Form(recentred(self.fit) or self.fit, intercept_last=True)

    def best_form(self, needed: Arithmetic, wanted: Arithmetic) -> Form:
        """The form to export: right in one arithmetic and, if it can be, in another."""

        def faults(form: Form) -> tuple[bool, bool, float]:
            first, second = [self.error(form, arithmetic) for arithmetic in (needed, wanted)]
            is_lost = second > TOO_LARGE
            return first > TOO_LARGE, is_lost, max(first, 0 if is_lost else second, SMALL)

        if faults(self.as_fitted) == (False, False, SMALL):
            return self.as_fitted
        return min(self.as_fitted, self.rewritten, key=faults)

    def error(self, form: Form, arithmetic: Arithmetic) -> float:
        """The largest error at the rows, as a share of the largest that is right."""
        if (form, arithmetic) not in self._errors:
            found = simulate(form, arithmetic, self.rows)
            self._errors[form, arithmetic] = self._error_of(found, arithmetic)
        return self._errors[form, arithmetic]

    def require(self, form: Form, arithmetic: Arithmetic) -> None:
        """Refuse a form that is not right in this arithmetic."""
        fault = self.fault(form, arithmetic)
        if fault:
            raise fault

    def fault(self, form: Form, arithmetic: Arithmetic) -> PureRegressError | None:
        """The cause and the cure, if the form is not right in this arithmetic."""
        has_waves = isinstance(self._basis(), bases.Fourier)
        if arithmetic == FLOAT and has_waves and not input_ranges(self.fit):
            return PureRegressError(UNKNOWN_PHASE, BATCH_FIT)
        if self.error(form, arithmetic) <= TOO_LARGE:
            return None
        if self._inputs_are_too_large(arithmetic):
            cause = "x is too large beside how much it varies"
            cure = SUBTRACT_ORIGIN
        else:
            cause = "its terms are large and cancel"
            cure = SMALLER_WEIGHTS if input_ranges(self.fit) else RECORD_RANGE
        numbers = "doubles" if arithmetic == DOUBLE else "float32"
        return PureRegressError(
            f"in {numbers} this model would have fewer than {self._digits(arithmetic)} right "
            f"digits, because {cause}",
            cure
            + (", or use its predict." if arithmetic == DOUBLE else ", or use 64-bit doubles."),
        )

    def _inputs_are_too_large(self, arithmetic: Arithmetic) -> bool:
        """Whether rounding the inputs, or the phase of a wave, does much of the harm."""
        if arithmetic == FLOAT and isinstance(self._basis(), bases.Fourier):
            with_exact_phases = simulate(self.as_fitted, LONG_INTS, self.rows)
            return self._error_of(with_exact_phases, arithmetic) <= TOO_LARGE
        rounded = float32.nearest if arithmetic == FLOAT else float
        rows = [[rounded(double(x)) for x in row] for row in self.rows]
        if not all(isfinite(x) for row in rows for x in row):
            return True
        return rows != self.rows and self._error_of(self._predict(rows), arithmetic) > SMALL / 2

    def _predict(self, rows: Rows) -> list[float]:
        table = Table([Column(column) for column in zip(*rows)], self.fit.feature_names)
        return list(map(double, self.model.predict(table)))

    def _error_of(self, found: Sequence[float], arithmetic: Arithmetic) -> float:
        if not all(map(isfinite, found)):
            return inf
        size = self.fit.typical_y or max(map(abs, self.expected))
        sd = self.fit.y_sd
        spread = sd if sd > sys.float_info.epsilon * size else size  # y may be constant.
        epsilon = sys.float_info.epsilon if arithmetic == DOUBLE else float32.EPSILON
        allowed = max(10.0 ** -self._digits(arithmetic) * spread, LAST_DIGIT * epsilon * size)
        largest = max(abs(a - b) for a, b in zip(found, self.expected))
        return largest / max(allowed, sys.float_info.min)

    def _digits(self, arithmetic: Arithmetic) -> int:
        """How many must be right. An older kernel model has no more than 6 in `predict` itself."""
        kernel = getattr(self.fit, "kernel", None)
        rounds = self._basis().is_approximate or isinstance(kernel, (kernels.RBF, kernels.Tanh))
        if arithmetic == DOUBLE:
            return 6 if rounds or (kernel and not self.fit.unrounded) else 9
        return 3 if rounds else 4

    def _basis(self) -> Basis:
        """The basis of the model, or of its kernel, or else the identity."""
        return as_basis(getattr(getattr(self.fit, "kernel", self.fit), "basis", None))
