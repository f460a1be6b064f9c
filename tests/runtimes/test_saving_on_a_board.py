"""Saving on MicroPython: power cuts, read errors, and models as text."""

import shutil

import pytest

from pureregress import Ridge, dumps, load, loads
from tests.runtimes.test_board import BOTH, SCRIPTS, on_board
from tests.support import ROOT

# What the last release's `save` left on FAT, when it was cut between its renames.
CUT_SAVES = ROOT / "tests" / "saving" / "saved" / "cut-saves-release-3"


def cuts(board, check, system, folder, *others):
    earlier = CUT_SAVES / "only-new" / "calibration.json.new"
    arguments = [SCRIPTS / "power_cuts.py", check, system, folder, earlier, *map(str, others)]
    return int(on_board("micropython", board, *arguments, heap="8M").stdout)


def test_no_power_cut_on_fat_loses_a_file_in_a_folder_of_any_size(board):
    assert cuts(board, "one_cut", "VfsFat", "/flash/data", *range(32)) > 32 * 10


@pytest.mark.parametrize(
    "check, system, others",
    [
        ("three_cuts", "VfsFat", 11),
        ("one_cut", "VfsLfs1", 3),
        ("one_cut", "VfsLfs2", 13),
        ("first_save", "VfsFat", 13),
        ("first_save", "VfsLfs2", 0),
        ("earlier_release", "VfsFat", 9),
        ("earlier_release", "VfsFat", 12),
        ("read_errors", "VfsFat", 20),
        ("read_errors", "VfsLfs2", 2),
    ],
)
def test_the_model_and_the_other_files_survive(check, system, others, board):
    assert cuts(board, check, system, "/flash", others) > 10


@pytest.mark.parametrize("runtime", BOTH)
@pytest.mark.parametrize(
    "left, rows, kept", [("only-new", 7, []), ("both", 6, ["calibration.json.unused"])]
)
def test_what_the_last_release_left_after_a_cut_loads(left, rows, kept, runtime, board, tmp_path):
    folder = shutil.copytree(CUT_SAVES / left, tmp_path / "flash")
    script = """
from pureregress import load, save
model = load("calibration.json")
print(model.n_samples_seen_, model.predict_one(10))
save(model.learn_one(7, 15), "calibration.json")
"""
    assert on_board(runtime, board, "-c", script, cwd=folder).stdout == f"{rows} 21.0\n"
    assert load(folder / "calibration.json").n_samples_seen_ == rows + 1
    assert sorted(path.name for path in folder.iterdir()) == ["calibration.json", *kept]


@pytest.mark.parametrize("runtime", BOTH)
def test_text_goes_to_a_board_and_back(runtime, board, tmp_path):
    text = dumps(Ridge(2).fit({"°C": [-1, -1, 1, 1]}, [1, 1, 7, 7]))
    script = f"""
from pureregress import PureRegressError, dumps, loads, save
model = loads({text!r})
save(model, "m.json")
assert open("m.json").read() == dumps(model) == dumps(loads(dumps(model).encode()))
for bad in ("", dumps(model)[:90], None):
    try:
        loads(bad)
    except PureRegressError:
        continue
    raise AssertionError(bad)
print(dumps(model))
"""
    (tmp_path / "main.py").write_text(script, encoding="utf-8")
    model = loads(on_board(runtime, board, "main.py", cwd=tmp_path).stdout)
    assert model.predict_one({"°C": 3}) == 10
