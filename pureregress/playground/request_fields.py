"""The fields of a request. They may come from anyone's link, so each is checked as it is read."""

from __future__ import annotations

import json
import re
from collections.abc import Collection

from ..errors import PureRegressError

MAX_REQUEST = 64_000  # bytes

Reply = dict[str, object]


class FieldError(PureRegressError):
    """A setting has a value that is not allowed. The page can then put back its default."""

    def __init__(self, message: str, field: str) -> None:
        super().__init__(message)
        self.field = field


def for_student(error: PureRegressError | str) -> str:
    """The error's message, without its advice on raising a limit, which the page cannot do."""
    return re.sub(r"[;.][^;.]*pureregress\.limits\.\w+", "", str(error))


def limit(count: int, most: int, things: str) -> None:
    """Refuse work that would keep the page waiting."""
    if count > most:
        raise PureRegressError(f"{count:,} {things} are past the playground's limit of {most:,}")


class Request:
    """Named values, all of them text, as they stand in the page's address."""

    def __init__(self, question: str | bytes) -> None:
        limit(len(question), MAX_REQUEST, "characters")
        try:
            values = json.loads(question)
        except (ValueError, RecursionError):
            values = None
        if not isinstance(values, dict) or not all(isinstance(v, str) for v in values.values()):
            raise PureRegressError("a request must be a JSON object whose values are text")
        self._values: dict[str, str] = values

    def text(self, name: str) -> str:
        """The value, or "" if there is none. It is not stripped: a tab may mark an empty cell."""
        return self._values.get(name, "")

    def choice(self, name: str, choices: Collection[str]) -> str:
        """One of the choices."""
        if self.text(name) not in choices:
            raise self._refusal(name, "one of " + ", ".join(choices))
        return self.text(name)

    def number(self, name: str, low: float, high: float) -> float:
        """A number from low to high."""
        try:
            if low <= (value := float(self.text(name))) <= high:
                return value
        except ValueError:
            pass
        raise self._refusal(name, f"a number from {low:,} to {high:,}")

    def whole(self, name: str, low: int, high: int) -> int:
        """A whole number from low to high."""
        value = self.number(name, low, high)
        if not value.is_integer():
            raise self._refusal(name, "a whole number")
        return int(value)

    def _refusal(self, name: str, wanted: str) -> FieldError:
        return FieldError(f"{name} must be {wanted}, not {self.text(name)[:40]!r}", name)
