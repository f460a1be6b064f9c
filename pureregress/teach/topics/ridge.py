"""Ridge regression: the w with the least ‖y − Φw‖² + α‖w‖² solves (ΦᵀΦ + αI) w = Φᵀy."""

from __future__ import annotations

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...scalars.type_aliases import Scalar
from ..elimination import Elimination, Explanation, augmented
from ..exercises import Exercise
from ..numeric_exercises import NumericExercise
from ..pages.notation import column, equal, named, say, scalar, vector
from ..random_problems import Draw
from ..work_limit import require_small_work


def _explain(Phi: Matrix, y: Vector, alpha: Scalar) -> Explanation:
    require_small_work(augmented(Phi, y), has_products=True)
    A = Phi.T @ Phi + alpha * Matrix.identity(Phi.shape[1])
    work = Elimination(augmented(A, Phi.T @ y), len(A))
    if work.dependent:
        raise PureRegressError("the columns are dependent, so alpha must be above 0")
    w = work.particular()
    residuals = y - Phi @ w
    blocks = [
        say("The best weights solve $Aw = Φᵀy$, where $A = ΦᵀΦ + αI$."),
        named("ΦᵀΦ", Phi.T @ Phi),
        named("A", A),
        column("Φᵀy", Phi.T @ y),
        say("Eliminate."),
        *work.blocks,
        say("So ", equal("w", vector(w)), "."),
        say("The residuals are ", equal("r = y − Φw", vector(residuals)), "."),
        say("Check that ", equal("Φᵀr", vector(Phi.T @ residuals), "αw"), "."),
    ]
    return Explanation(blocks, work, (A, w))


class RidgeExercise(NumericExercise):
    """Find A = ΦᵀΦ + αI, and the ridge weights w."""

    topic = "ridge"
    parts = ("A", "w")
    _labels = {"A": "a", "w": r"w\d*|weights"}
    _letters_in_use = "yr"
    _faults = {"A": "is not that row of ΦᵀΦ + αI", "w": "does not solve (ΦᵀΦ + αI)w = Φᵀy"}

    def __init__(self, Phi: Matrix, y: Vector, alpha: Scalar = 1) -> None:
        ask = say(
            "Fit ridge regression with ",
            equal("α", scalar(alpha)),
            " and no intercept. Find $A = ΦᵀΦ + αI$, and the weights $w$.",
        )
        super().__init__([ask, named("Φ", Phi), column("y", y)], Phi, _explain(Phi, y, alpha))
        self.y = y
        self.alpha = alpha


def ridge_exercise(n: int = 2, seed: int = 0) -> Exercise:
    """Make an exercise: fit ridge regression by its normal equations.

    The parts are A, which is ΦᵀΦ + αI, and the weights w. Both are whole numbers.

    Args:
        n: The number of weights. Φ has n + 1 rows.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = ridge_exercise()
    >>> A, w = exercise.solution.result
    >>> A @ w == exercise.matrix.T @ exercise.y
    True
    """
    # The dual form gives whole weights: for any a, w = Φᵀa fits y = Φw + αa.
    draw = Draw(n, seed, small=12)
    while True:
        Phi = draw.design(draw.n + 1)
        alpha = draw.choice([1, 1, 2, 2, 3, 4])
        a = draw.vector(draw.n + 1, [-2, -1, -1, 0, 1, 1, 2])
        w = Phi.T @ a
        y = Phi @ w + alpha * a
        if all(w) and draw.is_small([*(Phi.T @ Phi), y]):
            return RidgeExercise(Phi, y, alpha)
