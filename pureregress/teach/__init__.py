"""A first course in linear algebra: worked, set and marked. Rows count from 1 here."""

from .checking import check_work
from .determinants import det_exercise, explain_cofactors, explain_det
from .eigen import explain_eigen
from .eigen_exercises import eigen_exercise
from .fits import explain_fit
from .gram_schmidt import explain_gram_schmidt, gram_schmidt_exercise
from .inverses import explain_inverse, inverse_exercise
from .line_fits import line_fit_exercise
from .lu import explain_lu, lu_exercise
from .projection import explain_projection, projection_exercise
from .subspaces import explain_subspaces, subspaces_exercise
from .system_exercises import system_exercise
from .systems import explain_rref, explain_solve
from .worksheets import worksheet

__all__ = [
    "check_work",
    "det_exercise",
    "eigen_exercise",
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
