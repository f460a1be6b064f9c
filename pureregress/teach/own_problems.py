"""Exercises from a teacher's own numbers."""

from __future__ import annotations

from inspect import signature

from ..errors import PureRegressError
from .exercises import Exercise, exercise_class
from .reading.matrix_input import exact_matrix, given_vector, parse_matrix, sides
from .topics import EXERCISES

OTHER_NAMES_OF_SOLVE = ("no-solution", "many-solutions", "any-system")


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
    left, right = sides(A, b)
    matrix, (vector,) = exact_matrix(left)[0], exact_matrix([given_vector(right)])[0]
    made = make(given_vector(matrix) if topic == "line-fit" else matrix, vector)
    result = made.solution.result
    fits = {"no-solution": result is None, "many-solutions": isinstance(result, tuple)}
    if not fits.get(topic, True):
        raise PureRegressError(f'this system does not fit {topic}: use "solve", which takes any')
    return made
