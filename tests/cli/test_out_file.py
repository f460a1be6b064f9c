"""--out FILE, and the line of progress."""

import os
import shlex
import sys
import time
from pathlib import Path

import pytest

from pureregress import progress
from pureregress.cli import predict
from pureregress.tables.column_types import encode

TABLE = "größe,y\n1,2\n2,4\n3,7\n"


@pytest.fixture(autouse=True)
def model(cli):
    assert cli("fit", "data.csv", "--save", "model.json", table=TABLE).status == 0


@pytest.mark.parametrize(
    "command",
    [
        "predict model.json data.csv",
        "export model.json --to python",
        "explain inverse '2 1; 1 3'",
        "worksheet lu --variants 2 --seed 0 --key",
    ],
)
def test_the_file_holds_what_would_be_printed_as_utf_8(cli, command):
    printed = cli(*shlex.split(command)).out
    Path("out.txt").write_text("old")
    assert cli(*shlex.split(command), "--out", "out.txt")[:2] == (0, "")
    assert printed and Path("out.txt").read_bytes() == printed.encode("utf-8")


@pytest.mark.parametrize(
    "command",
    [
        "predict model.json data.csv --lines 2-",
        "predict model.json nothing.csv",
        "export data.csv --to c",
        "explain inverse 1,2;3",
        "worksheet nothing",
    ],
)
def test_a_failure_keeps_the_old_file_and_leaves_no_other(cli, command):
    Path("out.txt").write_text("old")
    assert cli(*command.split(), "--out", "out.txt").status == 2
    assert Path("out.txt").read_text() == "old"
    assert sorted(os.listdir()) == ["data.csv", "model.json", "out.txt"]


def test_an_interruption_after_the_header_keeps_the_old_file(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(predict, "encode", interrupt)
    Path("out.txt").write_text("old")
    assert cli("predict", "model.json", "data.csv", "--out", "out.txt").status == 130
    assert Path("out.txt").read_text() == "old"


@pytest.mark.parametrize("path", ["data.csv", "model.json", "./data.csv"])
def test_predict_does_not_overwrite_what_it_reads(cli, path):
    before = Path(path).read_bytes()
    result = cli("predict", "model.json", "data.csv", "--out", path)
    assert result.status == 2 and "would overwrite" in result.err
    assert Path(path).read_bytes() == before


def test_progress_shows_without_escape_codes_while_predictions_go_to_a_file(cli, monkeypatch):
    monkeypatch.setattr(predict, "encode", lambda *given: time.sleep(0.3) or encode(*given))
    monkeypatch.setattr(progress, "PATIENCE", 0.001)
    for stream in sys.stdout, sys.stderr:
        monkeypatch.setattr(stream, "isatty", lambda: True)
    shown = cli("predict", "model.json", "data.csv", "--out", "out.csv").err
    assert "predicting: 0 rows" in shown and shown.replace("\r", "").isprintable()
    assert "rows" not in Path("out.csv").read_text(encoding="utf-8")
    assert "predicting" not in cli("predict", "model.json", "data.csv").err


def test_export_does_not_overwrite_its_model(cli):
    before = Path("model.json").read_bytes()
    result = cli("export", "model.json", "--to", "c", "--out", "model.json")
    assert result.status == 2 and Path("model.json").read_bytes() == before
