from tests.runtimes.conftest import board  # noqa: F401
