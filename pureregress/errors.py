"""The errors and warnings of the package. Rows and columns in messages count from 0."""

from __future__ import annotations

import sys
from typing import Callable

from .scalars.portability import MICROPYTHON, ExtraAttributeError, WarningBase


def joined(cause: str, advice: str) -> str:
    """A message. Advice that starts with a capital is a sentence of its own."""
    return cause + ("; " if advice[:1].islower() else ". ") + advice if advice else cause


class PureRegressError(ValueError):
    """The base class of every error that the package raises. It is a `ValueError`.

    Args:
        cause: What went wrong.
        advice: What to try. The message is the cause, and then the advice.
    """

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(joined(cause, advice))
        self.cause = cause
        self.advice = advice


class SingularMatrixError(PureRegressError):
    """A matrix has no inverse, because one of its columns is a combination of the others.

    Args:
        cause: What went wrong.
        advice: What to try.

    Attributes:
        column: The first column that depends on the earlier ones, or -1 if that is not known.
    """

    column = -1


class NotFittedError(PureRegressError, ExtraAttributeError):
    """A model was used before it was fitted.

    Args:
        cause: What went wrong.
        advice: What to try.
    """


class PureRegressWarning(WarningBase):
    """The base class of every warning. It is also given when a statistic is undefined.

    Args:
        cause: What the warning is about.
        advice: What to try. The message is the cause, and then the advice.
    """

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(joined(cause, advice))
        self.cause = cause
        self.advice = advice


class RankWarning(PureRegressWarning):
    """The data do not determine every coefficient, as when one column repeats another.

    Args:
        cause: What the warning is about.
        advice: What to try.
    """


class PrecisionWarning(PureRegressWarning):
    """The last digits of the data leave a result uncertain, or a chosen method lost its digits.

    Args:
        cause: What the warning is about.
        advice: What to try.
    """


class ConvergenceWarning(PureRegressWarning):
    """Gradient descent stopped before it reached the minimum.

    Args:
        cause: What the warning is about.
        advice: What to try.
    """


_handlers: list[Callable[[PureRegressWarning], object]] = []
_printed: set[str] = set()


def on_warning(handler: Callable[[PureRegressWarning], object] | None) -> None:
    """Pass every warning to your own function, instead of showing it.

    Args:
        handler: A function that takes the warning. None goes back to showing warnings.

    >>> from pureregress import LinearRegression
    >>> received = []
    >>> on_warning(received.append)
    >>> _ = LinearRegression().fit([1, 1], [2, 3])
    >>> on_warning(None)
    >>> type(received[0]).__name__
    'RankWarning'
    """
    if handler is not None and not callable(handler):
        raise PureRegressError("on_warning takes a function or None, not " + repr(handler))
    _handlers[:] = [] if handler is None else [handler]


def warn(
    cause: str, category: type[PureRegressWarning] = PureRegressWarning, advice: str = ""
) -> None:
    """Warn at the first line outside this package, which is the one that the user can change."""
    warning = category(cause, advice)
    if _handlers:
        _handlers[0](warning)
    elif MICROPYTHON:
        # It has no `warnings` module to hide repeats. We recognise one by its first letters.
        kind = "".join([letter for letter in cause[:40] if letter.isalpha()][:15])
        if kind not in _printed:
            _printed.add(kind)
            print(f"{category.__name__}: {warning}", file=sys.stderr)
    else:
        import warnings

        inside = __name__.rpartition(".")[0] + "."
        frame = sys._getframe()
        level = 1
        while frame.f_back and frame.f_globals.get("__name__", "").startswith(inside):
            frame, level = frame.f_back, level + 1
        warnings.warn(warning, stacklevel=level)
