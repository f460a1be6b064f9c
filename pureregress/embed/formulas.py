"""A fitted model as expressions that mean the same in Python and in C.

They do the library's operations in the library's order, so that they round as it does.
"""

from __future__ import annotations

from typing import Any

from .. import bases, kernels
from ..bases.basis import Basis, as_basis
from ..errors import PureRegressError
from ..models.kernel import KernelModel
from ..models.linear import LinearModel
from ..models.model import held_by
from ..scalars.kinds import Column
from ..scalars.settings import numbers


def literal(value: Any) -> str:
    """A number as a double, with every digit."""
    try:
        return repr(float(value))
    except OverflowError:
        raise PureRegressError("the model holds a number that is too large for a double") from None


class Formulas:
    """predict(x) = intercept + Σ weights[i] × term i.

    `features` fill the array f from x. A term is f[i], or else `kernel` of f and the i-th of the
    `points`. That kernel is written in t, the sum over the coordinates of `pair`, in a and b.
    """

    def __init__(self, model: Any) -> None:
        if not isinstance(model, (LinearModel, KernelModel)):
            raise PureRegressError("export takes one model: for a MultiOutput, each of its models_")
        held_by(model)
        self.width, self.intercept = model.n_features_in_, literal(model.intercept_)
        self.names: list[str] = getattr(model, "feature_names_in_", [])
        self.points: list[str] = []
        self.pair = self.kernel = ""
        if isinstance(model, LinearModel):
            self.weights = list(map(literal, model.coef_))
            self.features = _features(held_by(model).basis, self.width)
            return
        kernel = held_by(model).kernel
        self.pair, self.kernel = _kernel(kernel)
        basis = as_basis(kernel.basis if isinstance(kernel, kernels.FromBasis) else None)
        self.features = _features(basis, self.width)
        self.weights = list(map(literal, model.dual_coef_))
        points = kernel.points([Column(column) for column in model.X_fit_.T])
        self.points = [literal(value) for point in points for value in point]


def _features(basis: Any, width: int) -> list[str]:
    x, kind = [f"x[{j}]" for j in range(width)], type(basis)
    if kind is Basis:
        return x
    if kind is bases.Polynomial:
        return _monomials(basis, x)
    if kind is bases.Fourier:
        frequencies = list(map(literal, numbers(basis.frequencies, "frequencies")))
        return [
            f"wave({f} * {v}, {quarters})" for v in x for quarters in (0, 1) for f in frequencies
        ]
    if kind is bases.Gaussian and basis.points():
        sums = [
            [f"square({_less(v, c)} / {literal(basis.width)})" for v, c in zip(x, point)]
            for point in basis.points()
        ]
        return [f"exp(-0.5 * ({' + '.join(squares)}))" for squares in sums]
    if kind is bases.Gaussian:
        shape = "exp(-0.5 * square({} / " + literal(basis.width) + "))"
    elif kind is bases.Sigmoid:
        shape = "logistic({} / " + literal(basis.scale) + ")"
    elif kind is bases.Heaviside:
        shape = "step{}"
    else:
        raise _not_built_in("basis")
    return [shape.format(_less(v, c)) for v in x for c in numbers(basis.centers, "centers")]


def _monomials(basis: bases.Polynomial, x: list[str]) -> list[str]:
    """The variables, and then each product as an earlier feature times a variable."""
    written = ["1.0"] if basis.include_bias else []
    for v, (center, scale) in zip(x, basis.shifts(len(x))):
        written.append(
            (_less(v, center) if center else v) + ("" if scale == 1 else f" / {literal(scale)}")
        )

    def times(a: int, b: int) -> int:
        written.append(f"f[{a}] * f[{b}]")
        return len(written) - 1

    first = len(written) - len(x)
    return [written[i] for i in basis.monomials(0, list(range(first, len(written))), times)]


def _kernel(kernel: Any) -> tuple[str, str]:
    kind = type(kernel)
    if kind in (kernels.Linear, kernels.FromBasis):
        return "a * b", "t"
    if kind is kernels.RBF:
        return "square(a - b)", f"exp({literal(-kernel.gamma)} * t)"
    if kind not in (kernels.Polynomial, kernels.Tanh):
        raise _not_built_in("kernel")
    affine = f"{literal(kernel.gamma)} * t + {literal(kernel.coef0)}"
    return (
        "a * b",
        f"tanh({affine})" if kind is kernels.Tanh else f"pow({affine}, {literal(kernel.degree)})",
    )


def _less(variable: str, center: Any) -> str:
    return f"({variable} {'+' if center < 0 else '-'} {literal(abs(center))})"


def _not_built_in(role: str) -> PureRegressError:
    return PureRegressError(
        f"cannot export a model whose {role} is a plain function or a class of your own: "
        "use a built-in one"
    )
