"""A first course in linear algebra: worked solutions, exercises, worksheets and marking.

In all the text that it prints, rows and columns count from 1.
"""

from ..migrations.old_teaching import serve_old_teaching_names
from .determinants import det_exercise, explain_cofactors, explain_det
from .eigenvalues import eigen_exercise, explain_eigen
from .gram_schmidt import explain_gram_schmidt, gram_schmidt_exercise
from .inverses import explain_inverse, inverse_exercise
from .lu import explain_lu, lu_exercise
from .projection import explain_projection, projection_exercise
from .regression import explain_fit, line_fit_exercise
from .step_marking import check_work
from .subspaces import explain_subspaces, subspaces_exercise
from .systems import explain_rref, explain_solve, system_exercise
from .topics import exercise
from .worksheets import worksheet

serve_old_teaching_names()

__all__ = [
    "check_work",
    "det_exercise",
    "eigen_exercise",
    "exercise",
    "explain_cofactors",
    "explain_det",
    "explain_eigen",
    "explain_fit",
    "explain_gram_schmidt",
    "explain_inverse",
    "explain_lu",
    "explain_projection",
    "explain_rref",
    "explain_solve",
    "explain_subspaces",
    "gram_schmidt_exercise",
    "inverse_exercise",
    "line_fit_exercise",
    "lu_exercise",
    "projection_exercise",
    "subspaces_exercise",
    "system_exercise",
    "worksheet",
]
