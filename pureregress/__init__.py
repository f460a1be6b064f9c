"""Linear and kernel regression in pure Python, with no dependencies.

>>> from pureregress import LinearRegression
>>> model = LinearRegression().fit([1, 2, 3], [3, 5, 7])
>>> model.coef_, model.intercept_
(Vector([2.0]), 1.0)
"""

from typing import TYPE_CHECKING

from .lazy_imports import exports
from .pickles import serve_old_modules

__version__ = "0.2.0"
serve_old_modules()

_MODULES = "bases core datasets exactfit kernels limits linalg metrics plot solvers teach textbook"
# The module that holds each of the other public names. It is imported when the name is first used.
_HOMES = {
    **{name: name for name in _MODULES.split()},
    "errors": "ConvergenceWarning NotFittedError PrecisionWarning PureRegressError "
    "PureRegressWarning RankWarning SingularMatrixError on_warning",
    "core.matrix": "Matrix",
    "core.vector": "Vector",
    "models.linear": "Lasso LinearRegression Ridge",
    "models.kernel_ridge": "KernelRidge",
    "models.ridge_cv": "KernelRidgeCV RidgeCV",
    "models.streaming": "StreamingRegression",
    "models.multi_output": "MultiOutput",
    "inference.posterior": "posterior",
    "inference.summary": "summarize",
    "saving.save_and_load": "dumps load loads save",
    "export": "to_c to_python",
}

if TYPE_CHECKING:
    from . import bases as bases
    from . import core as core
    from . import datasets as datasets
    from . import exactfit as exactfit
    from . import kernels as kernels
    from . import limits as limits
    from . import linalg as linalg
    from . import metrics as metrics
    from . import plot as plot
    from . import solvers as solvers
    from . import teach as teach
    from . import textbook as textbook
    from .core.matrix import Matrix as Matrix
    from .core.vector import Vector as Vector
    from .errors import ConvergenceWarning as ConvergenceWarning
    from .errors import NotFittedError as NotFittedError
    from .errors import PrecisionWarning as PrecisionWarning
    from .errors import PureRegressError as PureRegressError
    from .errors import PureRegressWarning as PureRegressWarning
    from .errors import RankWarning as RankWarning
    from .errors import SingularMatrixError as SingularMatrixError
    from .errors import on_warning as on_warning
    from .export import to_c as to_c
    from .export import to_python as to_python
    from .inference.posterior import posterior as posterior
    from .inference.summary import summarize as summarize
    from .models.kernel_ridge import KernelRidge as KernelRidge
    from .models.linear import Lasso as Lasso
    from .models.linear import LinearRegression as LinearRegression
    from .models.linear import Ridge as Ridge
    from .models.multi_output import MultiOutput as MultiOutput
    from .models.ridge_cv import KernelRidgeCV as KernelRidgeCV
    from .models.ridge_cv import RidgeCV as RidgeCV
    from .models.streaming import StreamingRegression as StreamingRegression
    from .saving.save_and_load import dumps as dumps
    from .saving.save_and_load import load as load
    from .saving.save_and_load import loads as loads
    from .saving.save_and_load import save as save
else:
    __all__ = sorted(" ".join(_HOMES.values()).split())
    __getattr__ = exports(__name__, _HOMES)

    def __dir__() -> list[str]:
        return __all__
