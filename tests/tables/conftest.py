"""Tables are tested as users meet them, through the commands."""

from tests.cli.conftest import cli

__all__ = ["cli"]
