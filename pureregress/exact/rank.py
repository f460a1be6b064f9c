"""How to tell that a column depends on earlier ones, when rounding has blurred the data."""

from __future__ import annotations

from typing import Any

from ..scalars.runtime import PRECISION
from .gram import Gram
from .ldl import Regression
from .moments import Moments

NOISE_EPSILONS = 48  # Celsius beside kelvin stands at 0.1 epsilons, and NIST's Filip at a million.


def noise(gram: Gram, step: Regression, epsilons: int = NOISE_EPSILONS) -> Any:
    """The largest leftover that rounding could explain.

    Each float is uncertain by an epsilon of its size, so the residual is uncertain by some
    epsilons of the sizes of all the terms that cancel in it. Ints and Fractions carry no noise.
    """
    numbers = gram.numbers
    terms = sum(abs(share) * gram.noisy[k] for k, share in zip(step.on, step.shares))
    terms += numbers.one * gram.noisy[step.column]
    squared = numbers.scaled((epsilons * terms) ** 2, numbers.one, 2 - 2 * PRECISION)
    return squared + gram.doubt(step)


def most_noise(gram: Gram) -> Any:
    """Times a step's size², this is more than any noise. It lets most columns pass at a glance."""
    epsilons = NOISE_EPSILONS * (max(gram.noisy) or 1)
    return gram.numbers.scaled(epsilons * epsilons, 1, gram.numbers.bits + 2 - 2 * PRECISION) + 1


def has_faded(gram: Gram, step: Regression, moments: Moments) -> bool:
    """Whether forgetting has left nothing of this column but the rounding of the sums."""
    if not moments.fading:
        return False
    j, numbers = step.column, gram.numbers
    exponent = numbers.bits - 2 * gram.exponents[j]
    lost = numbers.scaled(moments.fading.lost(), moments.ratio(j, j)[1], exponent)
    return bool(step.leftover + gram.doubt(step) <= lost)


def is_dependent(gram: Gram, step: Regression) -> bool:
    """Whether what the earlier columns leave of this one is only noise."""
    return bool(step.leftover <= noise(gram, step))
