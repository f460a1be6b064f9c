"""The topics of the course by name. Each has a file in this folder."""

from __future__ import annotations

from functools import partial
from typing import Callable, NamedTuple

from ...errors import PureRegressError
from ..elimination import Explanation
from ..exercises import Exercise
from ..reading.matrix_input import sides
from .basis import basis_exercise
from .descent import descent_exercise
from .determinants import det_exercise, explain_cofactors, explain_det
from .eigenvalues import eigen_exercise, explain_eigen
from .gram_schmidt import explain_gram_schmidt, gram_schmidt_exercise
from .inverses import explain_inverse, inverse_exercise
from .kernel import kernel_exercise
from .line_fit import line_fit_exercise
from .lu import explain_lu, lu_exercise
from .projection import explain_projection, projection_exercise
from .ridge import ridge_exercise
from .subspaces import explain_subspaces, subspaces_exercise
from .systems import explain_rref, explain_solve, system_exercise


class Topic(NamedTuple):
    """The functions that explain a topic and make its exercises, and what `explain` takes."""

    title: str
    explain: Callable[..., Explanation] | None
    exercise: Callable[..., Exercise] | None
    takes_b: bool = False
    takes_pivoting: bool = False


_back_substitution = partial(explain_solve, back_substitution=True)
TOPICS = {
    "solve": Topic("Gauss-Jordan", explain_solve, system_exercise, True, True),
    "back-substitution": Topic("Back substitution", _back_substitution, None, True, True),
    "no-solution": Topic("No solution", None, partial(system_exercise, solutions="none")),
    "many-solutions": Topic("Many solutions", None, partial(system_exercise, solutions="many")),
    "any-system": Topic("One, none or many?", None, partial(system_exercise, solutions="any")),
    "rref": Topic("Reduced row echelon form", explain_rref, None, takes_pivoting=True),
    "inverse": Topic("Inverse", explain_inverse, inverse_exercise, takes_pivoting=True),
    "lu": Topic("LU", explain_lu, lu_exercise, takes_pivoting=True),
    "det": Topic("Determinant by elimination", explain_det, det_exercise),
    "cofactors": Topic("Determinant by cofactors", explain_cofactors, None),
    "subspaces": Topic("The four subspaces", explain_subspaces, subspaces_exercise),
    "projection": Topic("Projection", explain_projection, projection_exercise, takes_b=True),
    "line-fit": Topic("A least-squares line", None, line_fit_exercise),
    "gram-schmidt": Topic("Gram-Schmidt", explain_gram_schmidt, gram_schmidt_exercise),
    "eigen": Topic("Eigenvalues", explain_eigen, eigen_exercise),
    "ridge": Topic("Ridge regression", None, ridge_exercise),
    "descent": Topic("Gradient descent", None, descent_exercise),
    "basis": Topic("A basis of powers", None, basis_exercise),
    "kernel": Topic("Kernel ridge regression", None, kernel_exercise),
}
WORKED = {name: topic.explain for name, topic in TOPICS.items() if topic.explain}
EXERCISES = {name: topic.exercise for name, topic in TOPICS.items() if topic.exercise}


def explain_text(
    name: str, text: str, b: str | None = None, pivoting: str | None = None
) -> Explanation:
    """Return the worked solution of a matrix in text. Without b, its last column is used as b.

    >>> print(explain_text("solve", "1 2 | 5; 3 4 | 11").result)
    [1  2]
    """
    if name not in WORKED:
        raise PureRegressError(f"{name!r} is not one of the topics {', '.join(WORKED)}")
    if pivoting and not TOPICS[name].takes_pivoting:
        raise PureRegressError(f"{name} has no choice of pivoting")
    options = {"pivoting": pivoting} if pivoting else {}
    if TOPICS[name].takes_b:
        return WORKED[name](*sides(text, b), **options)
    if b is not None:
        raise PureRegressError(f'{name} takes one matrix and no b, as in "2 1; 1 3"')
    return WORKED[name](text, **options)
