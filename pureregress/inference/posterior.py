"""How sure a ridge or kernel ridge fit is (Bishop, sections 3.3, 3.5 and 6.4).

Let a row of weight s have noise of variance σ²/s, and the weights the prior N(0, (σ²/α) I). Then
ridge is the most probable w, and kernel ridge the mean of a Gaussian process. About that mean,

    variance at x = σ² φᵀ(ΦᵀSΦ + αI)⁻¹φ = (σ²/α) (k(x, x) − kᵀ(K + αS⁻¹)⁻¹k)

bayesian_linear.py works out the first form, and gaussian_process.py the second. The evidence is
the density of y under N(0, σ²C), where C = K/α + S⁻¹:

    log evidence = −(N log 2πσ² + log |C| + yᵀC⁻¹y / σ²) / 2

It is largest at σ² = yᵀC⁻¹y / N. An intercept has a flat prior, and integrating it out leaves
N − 1 in place of N.
"""

from __future__ import annotations

import copy
import math
from statistics import NormalDist

from ..core.matrix import Matrix
from ..core.vector import Vector
from ..errors import PureRegressError, warn
from ..exact.sums import Moments
from ..migrations.old_models import todays_process
from ..models.base import Model
from ..models.estimator import fit_of
from ..models.input_data import Data
from ..models.kernel_ridge import KernelModel
from ..models.linear import Lasso, LinearModel
from ..models.matching_columns import read_new
from ..pickles import PickledAsData, PlainData
from ..scalars.argument_checks import positive, require_weight, whole
from ..scalars.arithmetic import dots
from ..scalars.seeded_random import Random
from ..scalars.type_aliases import Features, Number, Values, Weights
from .bayesian_linear import BayesianLinear
from .confidence_intervals import finite, own_noise, refusing_overflow, require_level, root
from .gaussian_process import GaussianProcess, solve_process
from .same_rows import require_same_fit

NORMAL = NormalDist()


def posterior(
    model: Model,
    X: Features,
    y: Values,
    noise_sd: Number | None = None,
    sample_weight: Weights = None,
) -> Posterior:
    """Work out how uncertain a ridge or kernel ridge fit is.

    A `Ridge` is read as Bayesian linear regression, and a `KernelRidge` as a Gaussian process. The
    noise has the standard deviation σ, the weights have the prior N(0, σ²/α), and an intercept has
    a flat prior. The intervals are normal, and treat σ as known.

    With a basis, or a linear or polynomial kernel, it works with as many digits as it needs. With
    any other kernel, it refuses once α is below about 1e-8 of the kernel matrix's diagonal.

    Args:
        model: A fitted `Ridge`, `KernelRidge`, `RidgeCV` or `KernelRidgeCV`.
        X: The rows that it was fitted to.
        y: The targets that it was fitted to.
        noise_sd: σ, if you know it. By default, it is the value that makes y most probable.
        sample_weight: The weights of the rows, if the fit had any.

    Returns:
        A `Posterior`, which gives intervals and random draws of the curve.

    Raises:
        PureRegressError: If these are not the model's rows, α is 0, the model is a `Lasso`, or the
            kernel is not positive definite, as `Tanh` never is.

    >>> from pureregress import Ridge
    >>> x, y = [-1, 1], [0, 4]
    >>> p = posterior(Ridge(alpha=2, fit_intercept=False).fit(x, y), x, y, noise_sd=3)
    >>> print(p.mean_sd([0, 1, 2]))
    [0  1.5  3]
    """
    _require_ridge(model)
    sigma = None if noise_sd is None else positive(noise_sd, "noise_sd")
    data = Data(read_new(model, X), y, sample_weight)
    require_weight(data.weights)
    with refusing_overflow():
        return Posterior(model, data, None if sigma is None else float(sigma))


class Posterior(PickledAsData):
    """The uncertainty of a fit, as `posterior` returns it. Refitting the model does not change it.

    Attributes:
        noise_sd: The standard deviation σ of the noise, as given or as estimated.
        log_evidence: The logarithm of the probability density of y under this model, with the
            intercept integrated out. Of two models, the data favour the one where it is larger.
    """

    _space: BayesianLinear | GaussianProcess

    def __init__(self, model: Model, data: Data, noise_sd: float | None) -> None:
        self._model = copy.copy(model)
        fit = fit_of(model)
        if hasattr(fit, "kernel"):
            self._process, misfit = solve_process(model, data)
            self._space = GaussianProcess(self._model, **self._process)
        else:
            sums = data.problem(fit.basis, fit.alpha, fit.fit_intercept).moments()
            self._space = BayesianLinear(fit, fit.equations(sums), data.weights)
            misfit = self._space.misfit
            require_same_fit(model, self._space.fit, data)
        N = data.X.rows - fit.fit_intercept
        if noise_sd is None and not N:
            raise PureRegressError("one row and an intercept show no noise: pass a noise_sd")
        self.noise_sd: float = noise_sd or misfit / math.sqrt(N)
        if self.noise_sd:
            log_variance = 2 * math.log(self.noise_sd)
            scaled = misfit / self.noise_sd
            terms = N * (math.log(math.tau) + log_variance) + self._space.log_det + scaled * scaled
            self.log_evidence = -terms / 2
        else:
            self.log_evidence = math.inf
            warn("y is constant, so the noise seems 0 and the bands have no width: pass a noise_sd")

    def mean_sd(self, X: Features) -> Vector[float]:
        """Give the standard deviation of the curve at each row.

        Args:
            X: The rows, in any form that `predict` takes.

        Returns:
            A Vector with one standard deviation for each row.
        """
        return Vector.unchecked(sd for _, sd in self._spread(X, None))

    def mean_interval(self, X: Features, level: float = 0.95) -> list[tuple[float, float]]:
        """Give an interval in which the true curve is likely to lie, at each row.

        Args:
            X: The rows, in any form that `predict` takes.
            level: The chance that the interval holds the curve, between 0 and 1.

        Returns:
            A pair (low, high) for each row.
        """
        z = _critical_z(level)
        return [(mean - z * sd, mean + z * sd) for mean, sd in self._spread(X, None)]

    def prediction_interval(
        self, X: Features, level: float = 0.95, sample_weight: Weights = None
    ) -> list[tuple[float, float]]:
        """Give an interval in which a new observation of y is likely to fall, at each row.

        Args:
            X: The rows, in any form that `predict` takes.
            level: The chance that the interval holds the observation, between 0 and 1.
            sample_weight: The weight s of each new observation, whose noise has the variance
                σ² / s. By default, s is 1.

        Returns:
            A pair (low, high) for each row.
        """
        z = _critical_z(level)
        s = 1 if sample_weight is None else sample_weight
        return [(mean - z * sd, mean + z * sd) for mean, sd in self._spread(X, s)]

    def sample(self, X: Features, n: int, seed: int = 0) -> Matrix[float]:
        """Draw random curves from the posterior.

        Args:
            X: The rows at which each curve is evaluated.
            n: How many curves to draw.
            seed: The same seed gives the same curves.

        Returns:
            A Matrix with a row for each curve, and a column for each row of X.
        """
        # If the covariance is σ²RRᵀ, then mean + σRε is a draw, for independent normal ε.
        random = Random(seed)
        draws = []
        with refusing_overflow():
            means, R = self._space.root(read_new(self._model, X))
            for _ in range(whole(n, "n", 1)):
                noise = [self.noise_sd * _normal(random) for _ in R[0]]
                draws.append(finite([mean + gap for mean, gap in zip(means, dots(R, noise))]))
        return Matrix.unchecked(draws)

    def _spread(self, X: Features, sample_weight: Weights) -> list[tuple[float, float]]:
        """The mean and standard deviation of the curve or, with weights, of new observations."""
        table = read_new(self._model, X)
        with refusing_overflow():
            own = list(map(root, own_noise(sample_weight, table.rows)))
            means, sds = self._space.spread(table, own)
            return list(zip(finite(means), finite([self.noise_sd * sd for sd in sds])))

    def _to_data(self) -> PlainData:
        data = {"model": self._model, "noise_sd": self.noise_sd, "log_evidence": self.log_evidence}
        if isinstance(self._space, GaussianProcess):
            return dict(data, process=self._process)
        return dict(data, sums=self._space.fit.system.moments.fields())

    def _from_data(self, data: PlainData) -> None:
        self._model = data["model"]
        self.noise_sd = data["noise_sd"]
        self.log_evidence = data["log_evidence"]
        fit = fit_of(self._model)
        if "process" in data:
            self._process = todays_process(data["process"])
            self._space = GaussianProcess(self._model, **self._process)
        else:
            self._space = BayesianLinear(fit, fit.equations(Moments.from_fields(data["sums"])))


def _require_ridge(model: Model) -> None:
    if not isinstance(model, (LinearModel, KernelModel)):
        raise PureRegressError(
            "posterior takes a fitted Ridge or KernelRidge (of a MultiOutput, each of its "
            "models_), not " + repr(model)
        )
    if isinstance(model, Lasso):
        raise PureRegressError(
            "a Lasso has no such posterior, because its penalty is not a Gaussian prior: try Ridge"
        )
    if not fit_of(model).alpha:
        raise PureRegressError(
            "with alpha = 0 the weights have no prior, and so no evidence: fit with alpha > 0, "
            "or get the intervals of a LinearRegression from summarize(model, X, y)"
        )


def _critical_z(level: float) -> float:
    """How many standard deviations make an interval of this level."""
    require_level(level)
    return -NORMAL.inv_cdf(float(1 - level) / 2)


def _normal(random: Random) -> float:
    """A draw from N(0, 1)."""
    return NORMAL.inv_cdf((random.below(2**52) + 0.5) / 2**52)
