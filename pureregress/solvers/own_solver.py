"""A user's own function as a solver. Its answer is always compared with the exact one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.argument_checks import flat_column
from ..scalars.number_types import Column, alike
from ..scalars.portability import MICROPYTHON
from ..scalars.type_aliases import Scalar
from .accuracy_check import Audit
from .design_matrix import Centered, Design
from .problem import Problem, Solution

ADVICE = "It must minimise |y - Phi w|^2 + alpha |w|^2: check that it uses alpha, and converges."


def solve_with(f: Callable[[Matrix, Vector, Scalar], object], problem: Problem) -> Solution:
    """Solve with a user's function f(Phi, y, alpha), and check its answer.

    Centring the data removes the intercept, and multiplying each row by the square root of its
    weight removes the weights. So f has only to solve plain ridge.
    """
    design = Design(problem)
    if design.has_irrational_roots():
        design = Design(problem, float)
    centered = Centered(design)
    size = len(design.features)
    name = "the solver " + getattr(f, "__name__", type(f).__name__)
    Phi, y = _in_classes_of(f, *design.without_weights(centered.Phi, centered.y))
    try:
        answer = f(Phi, y, design.alpha) if size else []
    except TypeError as error:
        if not _has_wrong_signature(f, error):
            raise
        raise PureRegressError(
            f"{name} has the wrong signature ({error}). A solver must take three arguments, "
            "as in solver(Phi, y, alpha), and return the weights w. core.ridge is an example"
        )
    w = flat_column(answer, f"the w from {name}")
    if len(w.values) != size:
        raise PureRegressError(f"{name} gave {len(w.values)} weights, but Phi has {size} columns")
    slopes, means = alike([w, Column(centered.means)])
    centered.means = list(means)
    audit = Audit(problem, name)
    audit.mention_rank()
    return audit.passed(centered.solution(map(type(means[0]), slopes)), ADVICE)


def _in_classes_of(f: object, Phi: Matrix, y: Vector) -> tuple[Any, Any]:
    """Phi and y as f expects them. A copy of textbook.py has its own Matrix and Vector classes."""
    names = getattr(f, "__globals__", {})  # All that the file of f defines or imports.
    is_textbook = all(name in names for name in ("Matrix", "Vector", "pivot_row", "kernel_matrix"))
    if is_textbook and Phi.shape[1] and names["Matrix"].__module__ == names["__name__"]:
        return names["Matrix"](Phi), names["Vector"](y)
    return Phi, y


def _has_wrong_signature(f: Callable[..., object], error: TypeError) -> bool:
    """Whether the error came from passing f three arguments, and not from inside f."""
    if MICROPYTHON:  # It cannot inspect a function, so only the message can tell.
        return "3 were given" in str(error) or "missing required" in str(error)
    import inspect

    try:
        inspect.signature(f).bind("Phi", "y", "alpha")
    except (TypeError, ValueError):  # The second is for a built-in that hides its signature.
        return True
    return False
