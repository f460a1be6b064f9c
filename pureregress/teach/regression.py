"""Regression: a small fit worked by hand, and the exercise of fitting a line."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from typing import Any

from .. import limits
from ..bases.basis import as_basis
from ..core.matrix import Matrix, add_to_diagonal, scale_rows
from ..core.vector import Vector
from ..errors import PrecisionWarning, PureRegressError, warn
from ..models.input_data import Data, read_table
from ..models.kernel_ridge import KernelModel, KernelProblem
from ..models.linear import LinearRegression, Ridge
from ..models.ridge_cv import RidgeCV
from ..models.streaming import StreamingRegression
from ..parameters import clone
from ..scalars.argument_checks import flag, not_negative, require_weight
from ..scalars.matrix_checks import fraction
from ..scalars.number_types import Column, is_fraction
from ..scalars.type_aliases import Scalar
from ..solvers.accuracy_check import Audit
from ..solvers.exact import Exact
from ..solvers.normal_equation import NormalEquation
from ..solvers.problem import Design
from .document import Block, Display, Sentence
from .elimination import Elimination, Explanation, augmented
from .exercises import Draw, Exercise, Verdict, Words
from .grammar import Sum, add, multiply, term, unwrapped
from .matrix_input import is_whole
from .notation import column, combination, equal, named, say, scalar, vector
from .student_answers import Numbers, are_equal, as_tree, dot_equals, read_vector, require
from .systems import conclusion

X_OR_Y = r"(?i)(?<![a-z])[xyŷ](?![a-z])|hat"
# Such as f(x), ŷ and \hat{y}.
OTHER_NAMES_OF_Y = r"[a-zŷ]\u0302?\(x\)|ŷ|y\u0302|y[_ -]?hat|\\hat\{y\}"
BEFORE_EQUATION = r"^(?:[a-z][a-z-]+[\s:,]+)*(?:y ?= ?(?=y ?=))?"  # As in "the line is".
OTHER_ROUTE = (
    "The route shown here is the normal equations. This model's solver, {}, takes "
    "another route towards the same minimum, and its steps are not shown."
)
NO_DIGIT = "at this precision, the dual coefficients may have no correct digit"
ROUNDING = "Rounding caused that: there is one best fit, and the default solver finds it."


def explain_fit(
    model: Any, X: object, y: object, sample_weight: object = None, pivoting: str | None = None
) -> Explanation:
    """Show, step by step, what a model would learn from a few rows of data.

    Args:
        model: A linear, ridge or kernel ridge model. It is not changed.
        X: The rows of features, as for `fit`.
        y: The target of each row.
        sample_weight: The weight of each row. By default, each is 1.
        pivoting: As for `explain_solve`.

    Returns:
        The worked solution. Its `result` is the weights w, with the intercept first, or a kernel
        model's dual coefficients a, with the intercept last.

    >>> from pureregress import LinearRegression
    >>> print(explain_fit(LinearRegression(), [0, 1, 2], [0, 1, 1]).result)
    [1/6  1/2]
    """
    if not isinstance(model, (LinearRegression, Ridge, RidgeCV, StreamingRegression, KernelModel)):
        raise PureRegressError(
            "explain_fit takes a linear or kernel model that is fitted by least squares or ridge, "
            f"not {model!r}"
        )
    if getattr(model, "forgetting", 1) != 1:
        raise PureRegressError("explain_fit cannot forget old rows: use Ridge with a sample_weight")
    data = Data(read_table(X), y, sample_weight)
    require_weight(data.weights)
    limits.enforce("MAX_WORKED_SIZE", data.X.rows, "rows to work through")
    weights = data.weights.values if data.weights else None
    if hasattr(model, "alphas"):
        alpha = clone(model).fit(data.X, data.y.values, weights).alpha_
    else:
        alpha = not_negative(getattr(model, "alpha", 0), "alpha")
    columns = [c.values for c in [*data.X.columns, data.y]] + [weights or ()]
    if is_whole(columns) or is_fraction(data.kind(0)):
        alpha = fraction(alpha, "alpha")
        data = _in_fractions(data)
    explain = _explain_kernel if isinstance(model, KernelModel) else _explain_linear
    return explain(model, data, alpha, pivoting)


def _in_fractions(data: Data) -> Data:
    def exact(values: Column) -> list[Fraction]:
        return list(map(Fraction, values.values))

    X = read_table(dict(zip(data.X.labels(), map(exact, data.X.columns))))
    return Data(X, exact(data.y), exact(data.weights) if data.weights else None)


def _explain_linear(model: Any, data: Data, alpha: Scalar, pivoting: str | None) -> Explanation:
    problem = data.problem(as_basis(model.basis), alpha, flag(model.fit_intercept, "fit_intercept"))
    limits.enforce("MAX_WORKED_SIZE", len(problem.terms), "features to work through")
    design = Design(problem)
    weighted = scale_rows(design.weights, design.Phi).T
    gram, right = add_to_diagonal(weighted @ design.Phi, design.penalties), weighted @ design.y
    work = Elimination(augmented(gram, right), len(right), pivoting)
    ending, w = conclusion(work, "w")

    PhiT = "ΦᵀS" if data.weights else "Φᵀ"
    left = f"{PhiT}Φ + αI" if alpha else f"{PhiT}Φ"
    terms = ", ".join(["1 (the intercept)"] * problem.intercept + problem.terms)
    unpenalised = " The intercept is not penalised, so it has 0 in place of 1 in I."
    remark = unpenalised if alpha and problem.intercept else ""
    blocks = [
        *_route(getattr(model, "solver", None)),
        Sentence(f"The design matrix has a row for each point, and the columns {terms}."),
        named("Φ", design.Phi),
        column("y", design.y),
        *_settings(data, design.alpha),
        say(f"The best weights solve $({left})w = {PhiT}y$.{remark}"),
        named(left, gram),
        column(f"{PhiT}y", right),
        say("Eliminate."),
        *work.blocks,
        ending,
    ]
    audit = Audit(problem, "Elimination")
    if w is None:
        cause = "The columns are dependent. The default solver takes the shortest slopes."
        blocks.append(say(cause if audit.exact.is_deficient() else ROUNDING))
        return Explanation(blocks, work, None)
    audit.passed(design.solution(w))
    residuals = design.y - design.Phi @ w
    aside = ", with 0 for the intercept: " if problem.intercept else ": "
    aside = aside if alpha else ", which is 0 as there is no penalty: "
    pull = equal(f"{PhiT}r", vector(scale_rows(design.s, design.Phi).T @ residuals))
    shrinkage = equal("αw", vector(a * weight for a, weight in zip(design.penalties, w)))
    blocks.append(say("The residuals are ", equal("r = y − Φw", vector(residuals)), "."))
    blocks.append(say(f"Check that ${PhiT}r = αw${aside}", pull, " and ", shrinkage, "."))
    return Explanation(blocks, work, w)


def _explain_kernel(model: Any, data: Data, alpha: Scalar, pivoting: str | None) -> Explanation:
    problem = KernelProblem(data, model.kernel, model.fit_intercept, alpha)
    n, alpha, K = data.X.rows, problem.kind(alpha), problem.K
    variances = [1 / s for s in problem.s or [problem.kind(1)] * n]
    rows, right = add_to_diagonal(K, [alpha * v for v in variances]).tolist(), problem.y.tolist()
    penalty = "αS⁻¹" if data.weights else "αI"
    equation = f"$(K + {penalty})a = y$"
    if problem.intercept:
        rows, right = [*([*row, 1] for row in rows), [*[1] * n, 0]], [*right, 0]
        equation = f"$(K + {penalty})a = y − b$ and sum to 0. The intercept b is the last unknown"
    work = Elimination(augmented(Matrix(rows), Vector(right)), len(right), pivoting)
    ending, found = conclusion(work, "(a, b)" if problem.intercept else "a")
    blocks: list[Block] = [
        say("The kernel matrix holds the kernel's value for each pair of points."),
        named("K", K),
        column("y", problem.y),
        *_settings(data, alpha),
        say(f"The dual coefficients solve {equation}."),
        *work.blocks,
        ending,
    ]
    if found is not None:
        try:
            problem.solved(alpha)
        except PureRegressError:  # The model would refuse, but the working is still worth seeing.
            warn(NO_DIGIT, PrecisionWarning)
        a, b = found[:n], found[n] if problem.intercept else 0
        residuals = [target - fitted - b for target, fitted in zip(problem.y, K @ a)]
        r = equal("r = y − Ka − b" if problem.intercept else "r = y − Ka", vector(residuals))
        check = equal(f"{penalty}a", vector(alpha * v * x for v, x in zip(variances, a)))
        blocks += [say("The residuals are ", r, "."), say("Check that they equal ", check, ".")]
    elif alpha and not is_fraction(problem.kind):
        blocks.append(say("The penalty is lost in rounding. Try a larger one."))
    return Explanation(blocks, work, found)


def _route(solver: object) -> list[Sentence]:
    """A warning to the reader, if the model itself would go another way."""
    if solver is None or isinstance(solver, (Exact, NormalEquation)):
        return []
    name = getattr(solver, "__name__", type(solver).__name__)
    return [Sentence(OTHER_ROUTE.format(name))]


def _settings(data: Data, alpha: Scalar) -> list[Sentence]:
    found = [say("The penalty is ", equal("α", scalar(alpha)), ".")] if alpha else []
    if data.weights:
        found.append(say("S has the weights ", vector(data.weights.values), " on its diagonal."))
    return found


class LineFitExercise(Exercise):
    """Fit a line to the points (x, y) by least squares."""

    topic, parts, _example = "line-fit", ("line",), "y = 1 + 2x"

    def __init__(self, x: Vector, y: Vector) -> None:
        ask = "Fit a line to these points by least squares. Each column is an x above its y."
        solution = explain_fit(LinearRegression(), {"x": x}, y)
        super().__init__(ask, Matrix([1, v] for v in x), solution)
        self._blocks[1] = Display([list(x), list(y)])  # The points, in place of the design matrix.
        self.x, self.y = x, y
        if solution.result is None:
            raise PureRegressError("the points need at least two different x to determine a line")

    def _read(self, part: str, answer: object) -> Numbers:
        """The intercept and the slope, from those two numbers or from an equation in x and y."""
        if not isinstance(answer, str) or not re.search(X_OR_Y, answer):
            return read_vector(answer, 2)
        limits.enforce("MAX_ANSWER_LENGTH", len(answer), "characters in an answer")
        text = re.sub(BEFORE_EQUATION, "", re.sub(OTHER_NAMES_OF_Y, "y", answer.lower().strip()))
        left, right, *more = map(as_tree, text.split("=") if "=" in text else ["y", text])
        difference = unwrapped(add(right, multiply(term(-1), left)))
        if more or not isinstance(difference, Sum) or not set(difference) <= {"", "x", "y"}:
            raise PureRegressError("it must be one equation in x and y")
        require(difference.get("y"), "the equation does not give y")
        return [-difference.get(letter, 0) / difference["y"] for letter in ("", "x")]

    def _verdict(self, answer: object) -> Verdict:
        """Two numbers in text have no agreed order: numpy's polyfit prints the slope first."""
        verdict = super()._verdict(answer)
        text = self._divided(answer)["line"] if verdict.readable and not verdict.ok else None
        is_pair = isinstance(text, str) and not re.search(X_OR_Y, text)
        if is_pair and are_equal(read_vector(text, 2)[::-1], self.solution.result):
            return self._unreadable("its first number may be the slope")
        return verdict

    def _write(self, part: str, value: Numbers) -> Words:
        return [equal("y", combination(zip(value, ["", "x"])))]

    def _mark(self, part: str, values: dict[str, Numbers]) -> None:
        """The residuals are at right angles to both columns of Φ, so ΦᵀΦ w = Φᵀy."""
        Phi, w = self.matrix, values[part]
        on_ones, on_x = map(dot_equals, Phi.T @ Phi, [w, w], Phi.T @ self.y)
        require(on_ones, "the residuals do not sum to 0 (the intercept comes first)")
        require(on_x, "the residuals are not at right angles to x")
        require(are_equal(w, self.solution.result), "the line is near the best one, but is not it")


def line_fit_exercise(n: int = 4, seed: int = 0) -> Exercise:
    """Make an exercise: fit a line to points by least squares.

    The intercept and the slope of the line are whole numbers.

    Args:
        n: The number of points.
        seed: The same seed always gives the same exercise.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    >>> exercise = line_fit_exercise(5)
    >>> line = LinearRegression().fit(exercise.x, exercise.y)
    >>> exercise.solution.result.tolist() == [line.intercept_, line.coef_[0]]
    True
    """
    draw = Draw(n, seed, small=50, least=2)
    while True:
        x, r = _points(draw.n, draw)
        b, w = draw.below(11) - 4, draw.choice([-3, -2, -1, 1, 2, 3])
        y = [b + w * value + residual for value, residual in zip(x, r)]
        exercise = LineFitExercise(Vector(x), Vector(y))
        if draw.suits(exercise.solution, steps=2):
            return exercise


def _points(n: int, draw: Draw) -> tuple[list[int], list[int]]:
    """Distinct x with a whole mean, and whole residuals at right angles to both 1 and x."""
    x = [1]
    while len(x) < n or sum(x) % n:
        pool = list(range(-n // 2 - 1, n + 2))
        draw.shuffle(pool)
        x = sorted(pool[:n])
    residuals = [0] * n
    for i in range(n - 2):
        a, b, c = x[i : i + 3]
        sign = draw.choice([-1, 1] if i == 0 else [-1, 0, 1])
        for k, part in enumerate((c - b, a - c, b - a), i):
            residuals[k] += sign * part // math.gcd(c - b, b - a)
    return x, residuals
