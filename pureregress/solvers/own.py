"""A reader's own solver: any function f(Phi, y, alpha) that returns w."""

from __future__ import annotations

from typing import Callable

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError
from ..scalars.aliases import Scalar
from ..scalars.arithmetic import sqrt
from ..scalars.kinds import Column, alike, is_fraction
from ..scalars.targets import flat_column
from .audit import Audit
from .design import Centered, Design
from .problem import Problem, Solution

ADVICE = "It must minimise |y - Phi w|^2 + alpha |w|^2: check that it uses alpha, and converges."


def solve_with(f: Callable[[Matrix, Vector, Scalar], object], problem: Problem) -> Solution:
    """Centring takes out the intercept, and roots the weights, so f meets plain ridge."""
    design = Design(problem)
    if is_fraction(design.kind) and any(isinstance(sqrt(s), float) for s in design.s):
        design = Design(problem, float)
    centered, size = Centered(design), len(design.features)
    name = "the solver " + getattr(f, "__name__", type(f).__name__)
    Phi, y = design.without_weights(centered.Phi, centered.y)
    w = flat_column(f(Phi, y, design.alpha) if size else [], f"the w from {name}")
    if len(w.values) != size:
        raise PureRegressError(f"{name} gave {len(w.values)} weights, but Phi has {size} columns")
    slopes, means = alike([w, Column(centered.means)])
    centered.means = list(means)
    audit = Audit(problem, name)
    audit.mention_rank()
    return audit.passed(centered.solution(map(type(means[0]), slopes)), ADVICE)
