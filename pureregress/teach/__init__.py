"""A first course in linear algebra and regression: worked solutions, exercises and marking.

In all the text that it prints, rows and columns count from 1.
"""

from .marking.steps import check_work
from .own_problems import exercise
from .paper_choice import worksheet
from .topics.basis import basis_exercise
from .topics.descent import descent_exercise
from .topics.determinants import det_exercise, explain_cofactors, explain_det
from .topics.eigenvalues import eigen_exercise, explain_eigen
from .topics.gram_schmidt import explain_gram_schmidt, gram_schmidt_exercise
from .topics.inverses import explain_inverse, inverse_exercise
from .topics.kernel import kernel_exercise
from .topics.line_fit import line_fit_exercise
from .topics.lu import explain_lu, lu_exercise
from .topics.model_fits import explain_fit
from .topics.projection import explain_projection, projection_exercise
from .topics.ridge import ridge_exercise
from .topics.subspaces import explain_subspaces, subspaces_exercise
from .topics.systems import explain_rref, explain_solve, system_exercise

__all__ = [
    "basis_exercise",
    "check_work",
    "descent_exercise",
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
    "kernel_exercise",
    "line_fit_exercise",
    "lu_exercise",
    "projection_exercise",
    "ridge_exercise",
    "subspaces_exercise",
    "system_exercise",
    "worksheet",
]
