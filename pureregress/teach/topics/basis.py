"""A basis turns each x into the features 1, x and x², so that least squares fits a parabola."""

from __future__ import annotations

from collections.abc import Iterable

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...scalars.type_aliases import Scalar
from ..elimination import Elimination, Explanation, augmented, whole_multiple
from ..exercises import Exercise
from ..numeric_exercises import NumericExercise
from ..pages.document import Display
from ..pages.notation import column, combination, equal, formula, named, power, say, vector
from ..random_problems import Draw
from ..work_limit import require_small_work

POWERS = range(3)


def _design(x: Iterable[Scalar]) -> Matrix:
    return Matrix.exact([value**k for k in POWERS] for value in x)


def _explain(Phi: Matrix, y: Vector) -> Explanation:
    work = Elimination(augmented(Phi.T @ Phi, Phi.T @ y), len(POWERS))
    if work.dependent:
        raise PureRegressError("the points need at least three different x to determine a parabola")
    w = work.particular()
    residuals = y - Phi @ w
    curve = combination(zip(w, (power(formula("x"), k) for k in POWERS)))
    blocks = [
        say("Each point gives the row $(1, x, x²)$ of $Φ$."),
        named("Φ", Phi),
        column("y", y),
        say("The best weights solve $ΦᵀΦw = Φᵀy$."),
        named("ΦᵀΦ", Phi.T @ Phi),
        column("Φᵀy", Phi.T @ y),
        say("Eliminate."),
        *work.blocks,
        say("So ", equal("w", vector(w)), ", and the curve is ", equal("y", curve), "."),
        say("The residuals are ", equal("r = y − Φw", vector(residuals)), "."),
        say("Check that ", equal("Φᵀr", vector(Phi.T @ residuals)), "."),
    ]
    return Explanation(blocks, work, (Phi, w))


class BasisExercise(NumericExercise):
    """Find the design matrix for the basis 1, x and x², and the least-squares weights."""

    topic = "basis"
    parts = ("Phi", "w")
    _labels = {"Phi": "phi|φ|ϕ|design", "w": r"w\d*|weights"}
    _letters_in_use = "yr"
    _faults = {"Phi": "is not (1, x, x²) for that point", "w": "does not solve ΦᵀΦw = Φᵀy"}

    def __init__(self, x: Vector, y: Vector) -> None:
        ask = say(
            "Fit these points by least squares, with the basis $(1, x, x²)$ in that order. Find "
            "the design matrix $Φ$ and the weights $w$. Each column below is an x above its y."
        )
        Phi = _design(x)
        require_small_work(augmented(Phi, y), has_products=True)
        super().__init__([ask, Display([list(x), list(y)])], Phi, _explain(Phi, y))
        self.x, self.y = x, y

    def _symbol(self, part: str) -> str:
        return "Φ" if part == "Phi" else part


def basis_exercise(n: int = 4, seed: int = 0) -> Exercise:
    """Make an exercise: fit a parabola by least squares, with the basis 1, x and x².

    The parts are the design matrix Phi and the weights w, which are whole numbers.

    Args:
        n: The number of points. A parabola needs three, so a smaller n gives three.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = basis_exercise()
    >>> Phi, w = exercise.solution.result
    >>> print(Phi.T @ (exercise.y - Phi @ w))
    [0  0  0]
    """
    draw = Draw(n, seed, small=12)
    points = max(draw.n, len(POWERS))
    while True:
        places = list(range(-(points // 2), points // 2 + 1 + points % 2))
        draw.shuffle(places)
        x = Vector(sorted(places[:points]))
        if 2 * sum(x) % points:  # A mean that is whole or a half keeps the fractions simple.
            continue
        Phi = _design(x)
        y = Phi @ Vector([draw.below(9) - 4, draw.below(7) - 3, draw.choice([-2, -1, 1, 2])])
        for i in range(points - 3):  # Four neighbours share a residual that Φ cannot fit.
            (null,) = Phi[i : i + 4, :].T.null_space()
            residuals = Vector([*[0] * i, *whole_multiple(null), *[0] * (points - i - 4)])
            y += draw.choice([-1, 1] if i == 0 else [-1, 0, 1]) * residuals
        if draw.is_small([y]):
            return BasisExercise(x, y)
