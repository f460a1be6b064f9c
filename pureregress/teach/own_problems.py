"""Exercises from a teacher's own numbers."""

from __future__ import annotations

from inspect import signature

from ..errors import PureRegressError
from ..scalars.type_aliases import Scalar
from .exercises import Exercise, exercise_class
from .reading.matrix_input import exact_matrix, exact_system, parse_matrix, right_side, sides
from .topics import EXERCISES

OTHER_NAMES_OF_SOLVE = ("no-solution", "many-solutions", "any-system")


def exercise(topic: str, A: object, b: object = None, **settings: object) -> Exercise:
    """Make an exercise from your own problem.

    Args:
        topic: "solve", "inverse", "lu", "det", "subspaces", "projection", "line-fit",
            "gram-schmidt", "eigen", "ridge", "descent", "basis" or "kernel". Under "solve" there
            may be one solution, none or many.
        A: The matrix, as rows of numbers or as text. For "line-fit", "basis" and "kernel", the x
            of each point.
        b: The right side for "solve", the vector for "projection", or the y of a fit. It may
            instead be the last column of A, after a bar.
        **settings: `alpha` (1 by default) for "ridge" and "kernel", `learning_rate` (1/10) for
            "descent", and the new point `at` (0) for "kernel". Each is a number or its text.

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
    inputs = list(signature(make).parameters)
    if unknown := set(settings) - set(inputs[2:]):
        raise PureRegressError(f"{topic} has no setting {min(unknown)!r}")
    if len(inputs) == 1:  # The topic's class takes A and no b.
        if b is not None:
            raise PureRegressError(f"{topic} takes one matrix and no b")
        return make(exact_matrix(A)[0])
    if b is None and not (isinstance(A, str) and parse_matrix(A)[1]):
        raise PureRegressError(f'{topic} needs b, or a bar as in "2 1 | 4; 1 3 | 7"')
    takes_points = inputs[0] == "x"
    matrix, vector, _ = exact_system(
        *sides(right_side(A) if takes_points and b is not None else A, b)
    )
    if takes_points and matrix.shape[1] != 1:
        raise PureRegressError(f"{topic} takes one x for each point, not {matrix.shape[1]}")
    numbers = {name: _setting(name, value) for name, value in settings.items()}
    made = make(matrix[:, 0] if takes_points else matrix, vector, **numbers)
    result = made.solution.result
    fits = {"no-solution": result is None, "many-solutions": isinstance(result, tuple)}
    if not fits.get(topic, True):
        raise PureRegressError(f'this system does not fit {topic}: use "solve", which takes any')
    return made


def _setting(name: str, value: object) -> Scalar:
    setting: Scalar = exact_matrix([[value]])[0][0, 0]
    if name != "at" and setting < 0:
        raise PureRegressError(f"{name} must be 0 or more, not {setting}")
    return setting
