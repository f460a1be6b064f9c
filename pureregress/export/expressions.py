"""A fitted model as expressions, which a `Language` spells in Python or in C.

They do the library's operations in the library's order, so that they round as it does.
"""

import re
from itertools import product
from typing import Any, NamedTuple, Protocol

from .. import bases, kernels
from ..bases.basis import Basis, as_basis
from ..errors import PureRegressError
from ..models.fit_record import Fit
from ..scalars.argument_checks import numbers
from ..scalars.number_types import Column
from ..scalars.type_aliases import Number


class Language(Protocol):
    """What Python and C spell differently. They share + − * / and the arrays x and f."""

    def constant(self, value: float) -> str:
        """A number of the model's."""

    def call(self, function: str, *arguments: str) -> str:
        """A call of exp, tanh, pow, square, logistic or wave."""

    def step(self, j: int, center: float) -> str:
        """0, ½ or 1, as input j is below, at or above the centre."""


class Form(NamedTuple):
    """One way to write a model's sum."""

    fit: Fit
    intercept_last: bool = False  # If so, a large intercept rounds the sum once, not at each term.


class Formulas:
    """predict(x) = `result`, a formula in total = start + Σ weights[i] × term.

    `features` fill the array f from x. The term is f[i], or else a kernel of f and the i-th of the
    `points`. That kernel is written in t, the sum over the coordinates of `pair`, in a and b.
    """

    def __init__(self, form: Form, language: Language) -> None:
        self.fit = fit = form.fit
        self.language = language
        self.width = fit.n_features
        intercept = self._constant(fit.intercept)
        self.start = self._constant(0) if form.intercept_last else intercept
        self.result = f"total + {intercept}" if form.intercept_last else "total"
        self.points: list[float] = []
        if not hasattr(fit, "kernel"):
            self.pair = ""
            self.term = "f[i]"
            self.features = self._features(fit.basis)
            self.weights = list(map(double, fit.coef))
            return
        self.pair, self.term = self._kernel(fit.kernel)
        basis = fit.kernel.basis if isinstance(fit.kernel, kernels.FromBasis) else None
        self.features = self._features(as_basis(basis))
        self.weights = list(map(double, fit.dual_coef))
        points = fit.kernel.points([Column(column) for column in fit.training_rows.T])
        self.points = [double(value) for point in points for value in point]

    def comments(self) -> list[str]:
        """The heading. A name keeps only characters that cannot end a comment, or act in one."""
        names = self.fit.feature_names or []
        safe = [re.sub(r"[^\w .,()\[\]^+%-]", "_", name, flags=re.ASCII) for name in names]
        title = "A regression model, exported by pureregress."
        return [title] + [f"x[{j}] is '{name}'" for j, name in enumerate(safe)]

    def _features(self, basis: Any) -> list[str]:
        kind = type(basis)
        inputs = range(self.width)
        if kind is Basis:
            return [f"x[{j}]" for j in inputs]
        if kind is bases.Polynomial:
            return self._monomials(basis)
        if kind is bases.Fourier:
            frequencies = list(map(self._constant, numbers(basis.frequencies, "frequencies")))
            waves = product(inputs, "01", frequencies)  # 0 is a sine, and 1 a cosine.
            return [self.language.call("wave", f"{f} * x[{j}]", turn) for j, turn, f in waves]
        if kind is bases.Gaussian and basis.points():
            return [self._bump(dict(enumerate(point)), basis.width) for point in basis.points()]
        if kind not in (bases.Gaussian, bases.Sigmoid, bases.Heaviside):
            raise _not_built_in("basis")
        return [self._shape(basis, j, c) for j in inputs for c in numbers(basis.centers, "centers")]

    def _shape(self, basis: Any, j: int, center: float) -> str:
        if isinstance(basis, bases.Gaussian):
            return self._bump({j: center}, basis.width)
        if isinstance(basis, bases.Sigmoid):
            return self.language.call("logistic", self._scaled(j, center, basis.scale))
        return self.language.step(j, double(center))

    def _bump(self, centers: dict[int, float], width: Number) -> str:
        """A Gaussian over the inputs that have a centre here."""
        call = self.language.call
        squares = [call("square", self._scaled(j, c, width)) for j, c in centers.items()]
        return call("exp", f"{self._constant(-0.5)} * ({' + '.join(squares)})")

    def _monomials(self, basis: bases.Polynomial) -> list[str]:
        """The variables, and then each product as an earlier feature times a variable."""
        written = [self._constant(1)] if basis.include_bias else []
        written += [self._scaled(j, *shift) for j, shift in enumerate(basis.shifts(self.width))]

        def times(a: int, b: int) -> int:
            written.append(f"f[{a}] * f[{b}]")
            return len(written) - 1

        variables = list(range(len(written) - self.width, len(written)))
        return [written[i] for i in basis.monomials(0, variables, times)]

    def _kernel(self, kernel: Any) -> tuple[str, str]:
        """A formula in a and b, to sum over the columns, and one that turns that sum t into k."""
        kind = type(kernel)
        call = self.language.call
        if kind in (kernels.Linear, kernels.FromBasis):
            return "a * b", "t"
        if kind is kernels.RBF:
            return call("square", "a - b"), call("exp", f"{self._constant(-kernel.gamma)} * t")
        if kind not in (kernels.Polynomial, kernels.Tanh):
            raise _not_built_in("kernel")
        affine = f"{self._constant(kernel.gamma)} * t + {self._constant(kernel.coef0)}"
        if kind is kernels.Tanh:
            return "a * b", call("tanh", affine)
        return "a * b", call("pow", affine, str(int(kernel.degree)))

    def _scaled(self, j: int, center: float, scale: Number) -> str:
        """(x[j] − center) / scale"""
        moved = f"x[{j}]"
        if center:
            moved = f"({moved} {'+' if center < 0 else '-'} {self._constant(abs(center))})"
        return moved if scale == 1 else f"{moved} / {self._constant(scale)}"

    def _constant(self, value: Number) -> str:
        return self.language.constant(double(value))


def double(value: Number) -> float:
    """A number of any kind, as a double."""
    try:
        return float(value)
    except OverflowError:
        raise PureRegressError("the model holds a number that is too large for a double") from None


def in_fours(values: list[str], separator: str) -> list[str]:
    """Lines that hold four values each."""
    return [separator.join(values[i : i + 4]) for i in range(0, len(values), 4)]


def _not_built_in(role: str) -> PureRegressError:
    return PureRegressError(
        f"cannot export a model whose {role} is a plain function or a class of your own: "
        "use a built-in one"
    )
