"""A model's fit to a few rows, worked by hand: the normal equations, or the dual ones."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from ... import limits
from ...bases.basis import as_basis
from ...core.matrix import Matrix, add_to_diagonal, scale_rows
from ...core.vector import Vector
from ...errors import PureRegressError
from ...models.input_data import Data, read_table
from ...models.kernel_problem import KernelProblem
from ...models.kernel_ridge import KernelModel
from ...models.linear import LinearRegression, Ridge
from ...models.ridge_cv import RidgeCV
from ...models.streaming import StreamingRegression
from ...parameters import clone
from ...scalars.argument_checks import flag, not_negative, require_weight
from ...scalars.matrix_checks import fraction
from ...scalars.number_types import Column, is_fraction
from ...scalars.type_aliases import Scalar
from ...solvers.accuracy_check import Audit
from ...solvers.design_matrix import Design
from ...solvers.exact import Exact
from ...solvers.normal_equation import NormalEquation
from ..elimination import Elimination, Explanation, augmented
from ..pages.document import Block, Sentence
from ..pages.notation import column, equal, named, say, scalar, vector
from ..reading.matrix_input import is_whole
from ..rounding_warnings import check_digits
from .systems import conclusion

OTHER_ROUTE = (
    "The route shown here is the normal equations. This model's solver, {}, takes "
    "another route towards the same minimum, and its steps are not shown."
)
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
    gram = add_to_diagonal(weighted @ design.Phi, design.penalties)
    right = weighted @ design.y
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
        blocks.append(say(cause if audit.deficient else ROUNDING))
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
    n = data.X.rows
    alpha = problem.kind(alpha)
    K = problem.K
    variances = [1 / s for s in problem.s or [problem.kind(1)] * n]
    rows = add_to_diagonal(K, [alpha * v for v in variances]).tolist()
    right = problem.y.tolist()
    penalty = "αS⁻¹" if data.weights else "αI"
    equation = f"$(K + {penalty})a = y$"
    if problem.intercept:
        rows = [*([*row, 1] for row in rows), [*[1] * n, 0]]
        right = [*right, 0]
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
        check_digits(rows, [[target] for target in right], [[value] for value in found])
        a = found[:n]
        b = found[n] if problem.intercept else 0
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
