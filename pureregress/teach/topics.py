"""The topics of the course by name, and exercises from a teacher's own problems."""

from __future__ import annotations

from functools import partial
from inspect import signature
from typing import Callable, NamedTuple

from ..errors import PureRegressError
from .determinants import det_exercise, explain_cofactors, explain_det
from .eigenvalues import eigen_exercise, explain_eigen
from .elimination import Explanation
from .exercises import Exercise, exercise_class
from .gram_schmidt import explain_gram_schmidt, gram_schmidt_exercise
from .inverses import explain_inverse, inverse_exercise
from .lu import explain_lu, lu_exercise
from .matrix_input import exact_matrix, given_vector, parse_matrix
from .projection import explain_projection, projection_exercise
from .regression import line_fit_exercise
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
}
WORKED = {name: topic.explain for name, topic in TOPICS.items() if topic.explain}
EXERCISES = {name: topic.exercise for name, topic in TOPICS.items() if topic.exercise}
EXERCISES["system"] = system_exercise  # Its name in Python.
OTHER_NAMES_OF_SOLVE = ("system", "no-solution", "many-solutions", "any-system")


def exercise(topic: str, A: object, b: object = None) -> Exercise:
    """Make an exercise from your own problem.

    Args:
        topic: "solve", "inverse", "lu", "det", "subspaces", "projection", "line-fit",
            "gram-schmidt" or "eigen". Under "solve" there may be one solution, none or many.
        A: The matrix, as rows of numbers or as text. For "line-fit", the x of each point.
        b: The right side for "solve", the vector for "projection", or the y of each point for
            "line-fit". It may instead be the last column of A, after a bar.

    Returns:
        The exercise, which prints as its question and can `check` an answer.

    Raises:
        PureRegressError: If the topic cannot mark this problem, such as the inverse of a singular
            matrix, or eigenvalues that are not rational.

    >>> exercise("solve", "1 1; 2 2", "3 6").check("x = 3 - t, y = t")
    That is right.
    """
    if not isinstance(topic, str) or topic not in EXERCISES:
        raise PureRegressError(f"{topic!r} is not one of the topics {', '.join(EXERCISES)}")
    make = exercise_class("solve" if topic in OTHER_NAMES_OF_SOLVE else topic)
    if len(signature(make).parameters) == 1:  # The topic's class takes A and no b.
        if b is not None:
            raise PureRegressError(f"{topic} takes one matrix and no b")
        return make(exact_matrix(A)[0])
    if b is None and not (isinstance(A, str) and parse_matrix(A)[1]):
        raise PureRegressError(f'{topic} needs b, or a bar as in "2 1 | 4; 1 3 | 7"')
    if topic == "line-fit" and b is not None:
        A = [[value] for value in given_vector(A)]
    left, right = _sides(A, b)
    matrix, (vector,) = exact_matrix(left)[0], exact_matrix([given_vector(right)])[0]
    made = make(given_vector(matrix) if topic == "line-fit" else matrix, vector)
    result = made.solution.result
    fits = {"no-solution": result is None, "many-solutions": isinstance(result, tuple)}
    if not fits.get(topic, True):
        raise PureRegressError(f'this system does not fit {topic}: use "solve", which takes any')
    return made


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
        return WORKED[name](*_sides(text, b), **options)
    if b is not None:
        raise PureRegressError(f'{name} takes one matrix and no b, as in "2 1; 1 3"')
    return WORKED[name](text, **options)


def _sides(A: object, b: object) -> tuple[object, object]:
    """A and b, where b may be the last column of the text."""
    rows, bar = parse_matrix(A) if isinstance(A, str) else ([], None)
    if b is not None and bar is None:
        return A, b
    last = len(rows[0]) - 1
    if b or not last or bar not in (None, last):
        raise PureRegressError('each row needs one right side, last, as in "2 1 | 4; 1 3 | 7"')
    return [row[:-1] for row in rows], [row[-1] for row in rows]
