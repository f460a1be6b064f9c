"""Kernel ridge regression: a = (K + αI)⁻¹ y, and the prediction at x is Σ aᵢ k(xᵢ, x)."""

from __future__ import annotations

from ...core.matrix import Matrix
from ...core.vector import Vector
from ...errors import PureRegressError
from ...scalars.type_aliases import Scalar
from ..elimination import Elimination, Explanation, augmented
from ..exercises import Exercise
from ..numeric_exercises import NumericExercise
from ..pages.document import Display, Math
from ..pages.notation import bracketed, equal, formula, listed, named, say, scalar, vector
from ..random_problems import Draw
from ..work_limit import require_small_work


def _kernel(x: Scalar, z: Scalar) -> Scalar:
    return (1 + x * z) ** 2


def _kernel_matrix(x: Vector) -> Matrix:
    return Matrix([_kernel(u, v) for v in x] for u in x)


def _explain(x: Vector, y: Vector, alpha: Scalar, at: Scalar) -> Explanation:
    K = _kernel_matrix(x)
    work = Elimination(augmented(K + alpha * Matrix.identity(len(K)), y), len(K))
    if work.dependent:
        raise PureRegressError("the kernel matrix is singular, so alpha must be above 0")
    a = work.particular()
    k = Vector(_kernel(value, at) for value in x)
    products = formula(*listed((formula(*map(_factor, pair)) for pair in zip(a, k)), " + "))
    blocks = [
        say("Each entry of $K$ is $k(x, z) = (1 + xz)²$, for the x of its row and of its column."),
        named("K", K),
        say("The dual coefficients solve $(K + αI)a = y$. Eliminate."),
        *work.blocks,
        say("So ", equal("a", vector(a)), "."),
        say("The kernel's values between each x and ", scalar(at), " are ", vector(k), "."),
        say("Weighted by $a$, they give the prediction ", equal(products, scalar(a @ k)), "."),
        say("Check that ", equal("y − Ka", vector(y - K @ a), "αa"), "."),
    ]
    return Explanation(blocks, work, (K, a, a @ k))


def _factor(value: Scalar) -> Math:
    return bracketed(scalar(value))


class KernelExercise(NumericExercise):
    """Find the kernel matrix, the dual coefficients, and the prediction at a new point."""

    topic = "kernel"
    parts = ("K", "a", "prediction")
    _labels = {
        "K": "k|kernel|gram",
        "a": r"a\d*|dual|(dual)?coefficients",
        "prediction": r"(pred(iction)?|[yf](hat|\u0302)?|ŷ|haty)(at)?[-\d./]*",
    }
    _letters_in_use = "xz"
    _faults = {
        "K": "does not hold (1 + xz)² for that point's x",
        "a": "does not solve (K + αI)a = y",
        "prediction": "is not the sum of each a times the kernel at its x and the new point",
    }

    def __init__(self, x: Vector, y: Vector, alpha: Scalar = 1, at: Scalar = 0) -> None:
        require_small_work(Matrix([_kernel(u, v) for v in (*x, at)] for u in x), has_products=True)
        ask = say(
            "Fit kernel ridge regression to these points, with $k(x, z) = (1 + xz)²$, ",
            equal("α", scalar(alpha)),
            " and no intercept. Find the kernel matrix $K$, the dual coefficients $a$, and the ",
            "prediction at ",
            equal("x", scalar(at)),
            ". Each column is an x above its y.",
        )
        solution = _explain(x, y, alpha, at)
        super().__init__([ask, Display([list(x), list(y)])], solution.result[0], solution)
        self.x, self.y = x, y
        self.alpha = alpha
        self.at = at


def kernel_exercise(n: int = 2, seed: int = 0) -> Exercise:
    """Make an exercise: fit kernel ridge regression with k(x, z) = (1 + xz)², and predict.

    The parts are the kernel matrix K, the dual coefficients a and the prediction at the point
    `at`. All are whole numbers.

    Args:
        n: The number of points.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = kernel_exercise()
    >>> K, a, prediction = exercise.solution.result
    >>> K @ a + exercise.alpha * a == exercise.y
    True
    """
    draw = Draw(n, seed, small=20)
    reach = max(2, (draw.n + 1) // 2)
    while True:
        places = list(range(-reach, reach + 1))
        draw.shuffle(places)
        x = Vector(sorted(places[: draw.n]))
        at = places[-1]
        alpha = draw.choice([1, 1, 2, 3])
        a = draw.vector(draw.n, [-3, -2, -1, -1, 1, 1, 2, 3])
        y = _kernel_matrix(x) @ a + alpha * a
        if draw.is_small([y]):
            return KernelExercise(x, y, alpha, at)
