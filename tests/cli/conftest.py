import json
from typing import NamedTuple

import pytest

from pureregress import limits
from pureregress.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in a folder of its own. `table` is first written to data.csv."""
    monkeypatch.chdir(tmp_path)
    for name in ("MAX_FEATURES", "MAX_KERNEL_ROWS"):
        monkeypatch.setattr(limits, name, getattr(limits, name))

    def run(*arguments, table=None):
        if table is not None:
            (tmp_path / "data.csv").write_bytes(
                table if isinstance(table, bytes) else table.encode()
            )
        return Result(main(list(map(str, arguments))), *capsys.readouterr())

    return run
