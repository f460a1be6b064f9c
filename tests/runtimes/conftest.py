import pytest

from pureregress.bundling.write_bundles import write_board_package


@pytest.fixture(scope="session")
def board(tmp_path_factory):
    return str(write_board_package(tmp_path_factory.mktemp("board")).parent)
