"""A function that is passed as `solver` must take (Phi, y, alpha)."""

from functools import partial, wraps

import pytest

from pureregress import PureRegressError, Ridge, core, textbook
from tests.runtimes.test_board import on_board
from tests.support import DATA, assert_close, weights_of

X, y = DATA["X"], DATA["y"]


@wraps(core.normal_equation)
def decorated(*arguments):
    return core.normal_equation(*arguments)


@pytest.mark.parametrize(
    "solver",
    [
        core.normal_equation,
        textbook.normal_equation,
        textbook.gradient_descent,
        decorated,
        partial(core.ridge, alpha=1),
        lambda Phi, y, alpha, steps: [],
        len,
    ],
)
def test_a_wrong_signature_is_told_the_right_one(solver):
    with pytest.raises(PureRegressError, match=r"solver\(Phi, y, alpha\)"):
        Ridge(solver=solver).fit(X, y)


def test_a_type_error_inside_a_solver_is_not_hidden():
    with pytest.raises(TypeError, match="positional"):
        Ridge(solver=lambda Phi, y, alpha: core.normal_equation(Phi, y, alpha)).fit(X, y)


@pytest.mark.parametrize("case", DATA["ridge"])
def test_the_textbook_s_ridge_serves_as_a_solver(case):
    model = Ridge(case["alpha"], fit_intercept=case["intercept"], solver=textbook.ridge)
    model.fit(X, y, DATA["s"] if case["weighted"] else None)
    assert_close(weights_of(model), [case["b"], *case["coef"]], 1e-10)


def test_micropython_tells_the_two_apart_too(board, tmp_path):
    script = """
from pureregress import Ridge
for solver in (lambda Phi, y: [1], lambda Phi, y, alpha: None + 1):
    try:
        Ridge(solver=solver).fit([1, 2], [1, 2])
    except Exception as error:
        print(isinstance(error, TypeError), "solver(Phi, y, alpha)" in str(error))
"""
    done = on_board("micropython", board, "-c", script, cwd=tmp_path)
    assert done.stdout == "False True\nTrue False\n"
