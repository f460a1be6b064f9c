"""Exercises in which each part has one right value: a number, a vector or a matrix."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..core.matrix import Matrix
from ..core.vector import Vector
from .exercises import Exercise, Words
from .marking.comparisons import are_equal
from .marking.verdict import require
from .pages.document import Math
from .pages.forms import matrix_form, vector_forms
from .pages.notation import equal, matrix, scalar, vector
from .reading.student_answers import read_rows, read_vector


class NumericExercise(Exercise):
    """An exercise whose `solution.result` holds the right value of each part, in order."""

    _faults: Mapping[str, str]  # For each part, what a wrong one fails to do.
    _between_parts = ", "

    def _right(self, part: str) -> Any:
        return self.solution.result[self.parts.index(part)]

    def _form(self, part: str) -> str:
        right = self._right(part)
        if isinstance(right, Matrix):
            return matrix_form(*right.shape)
        return vector_forms(1, len(right))[0] if isinstance(right, Vector) else "-7/2"

    def _read(self, part: str, answer: object) -> Any:
        right = self._right(part)
        if isinstance(right, Matrix):
            return read_rows(answer, right.shape)
        if isinstance(right, Vector):
            return read_vector(answer, len(right))
        return read_vector(answer, 1)[0]

    def _write(self, part: str, value: Any) -> Words:
        right = self._right(part)
        if isinstance(right, Matrix):
            return [equal(self._symbol(part), matrix(value))]
        if isinstance(right, Vector):
            return [equal(self._symbol(part), vector(value))]
        return [f"{part} = ", scalar(value)]

    def _symbol(self, part: str) -> str | Math:
        return part

    def _mark(self, part: str, values: dict[str, Any]) -> None:
        given = values[part]
        right = self._right(part)
        fault = self._faults[part]
        if isinstance(right, Matrix):
            for i, (row, wanted) in enumerate(zip(given, right), 1):
                require(are_equal(row, wanted), f"row {i} of {part} {fault}")
        elif isinstance(right, Vector):
            require(are_equal(given, right), f"{part} {fault}")
        else:
            require(are_equal([given], [right]), f"the {part} {fault}")
