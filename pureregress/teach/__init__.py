"""Worked solutions, exercises, and a check of a student's work. Rows count from 1 here."""

from .checking import check_work
from .exercises import inverse_exercise, line_fit_exercise, system_exercise
from .fits import explain_fit
from .systems import explain_inverse, explain_rref, explain_solve

__all__ = [
    "check_work",
    "explain_fit",
    "explain_inverse",
    "explain_rref",
    "explain_solve",
    "inverse_exercise",
    "line_fit_exercise",
    "system_exercise",
]
