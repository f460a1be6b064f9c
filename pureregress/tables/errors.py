"""The error for a table that cannot be read."""

from ..errors import PureRegressError


class TableError(PureRegressError):
    """A fault in a table. The message gives the cause, and then any advice on flags.

    Attributes:
        cause: The cause alone, for a user who has no command line.
    """

    def __init__(self, cause: str, *advice: str) -> None:
        super().__init__(". ".join(filter(None, [cause, *advice])))
        self.cause = cause
