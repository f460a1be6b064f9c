"""The board package: its heap, its files, and what MicroPython does differently."""

import errno
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from pureregress import (
    KernelRidge,
    LinearRegression,
    StreamingRegression,
    bases,
    kernels,
    load,
    save,
)
from pureregress.bundling.write_bundles import write_board_package
from tests.benchmarks.heap import node_in_the_docs
from tests.support import ROOT, assert_close, caught, flat, program

SCRIPTS = ROOT / "tests" / "runtimes" / "scripts"
FLOAT32, BOTH = "micropython-float32", ["micropython-float32", "micropython"]


def on_board(runtime, board, *arguments, heap="2M", cwd=ROOT):
    command = [program(runtime), "-X", f"heapsize={heap}", *arguments]
    environment = {**os.environ, "MICROPYPATH": str(board)}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def check(name, runtime, board, folder):
    return on_board(runtime, board, SCRIPTS / "board.py", name, folder)


@pytest.mark.parametrize("runtime, heap", [(FLOAT32, "80K"), ("micropython", "120K")])
def test_a_stream_fits_in_a_small_heap(runtime, heap, board):
    printed = on_board(runtime, board, SCRIPTS / "small_heap.py", heap=heap).stdout
    assert_close(list(map(float, printed.split())), [3, 1, -2, 0.5, 4, 6.5], 1e-6)


def test_a_whole_node_fits_in_96_kb(board, tmp_path):
    printed = on_board(FLOAT32, board, SCRIPTS / "whole_node.py", tmp_path, heap="96K").stdout
    assert list(map(float, printed.split())) == pytest.approx([40.06, 0.04, 0, 40.96], abs=0.01)


@pytest.mark.parametrize("names", [20, 24, 28])
def test_a_whole_node_leaves_room_for_the_users_own_names(board, tmp_path, names):
    """Once its table of names is full, MicroPython needs 4.5 KB in one piece for the next."""
    own = f"for i in range({names}): hasattr(0, 'name%d' % i)\n"
    (tmp_path / "main.py").write_text(own + (SCRIPTS / "whole_node.py").read_text("utf-8"), "utf-8")
    printed = on_board(FLOAT32, board, tmp_path / "main.py", tmp_path, heap="96K").stdout
    assert printed.startswith("40.06")


def run_the_node_in_the_docs(board, folder):
    (folder / "main.py").write_text(node_in_the_docs(), "utf-8")
    printed = on_board(FLOAT32, board, "main.py", heap="96K", cwd=folder).stdout
    assert float(printed.splitlines()[-1].split()[0]) == pytest.approx(33, abs=0.15)
    return load(folder / "calibration.json")


def test_the_node_in_the_docs_runs_and_restarts(board, tmp_path):
    for readings in (606, 1206):
        model = run_the_node_in_the_docs(board, tmp_path)
        assert model.n_samples_seen_ == pytest.approx(readings, 0.06)
        assert model.predict_one(-127) == pytest.approx(0.02 * -127 - 17, abs=0.2)


def test_the_node_in_the_docs_boots_from_a_damaged_file_and_keeps_it(board, tmp_path):
    (tmp_path / "calibration.json").write_text('{"format": "pure')
    run_the_node_in_the_docs(board, tmp_path)
    assert (tmp_path / "calibration.json.bad").read_text() == '{"format": "pure'


def test_the_node_in_the_docs_does_not_take_a_read_error_for_a_first_start(tmp_path, monkeypatch):
    def unreadable(path):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pureregress.load", unreadable)
    (tmp_path / "calibration.json").write_text("months of readings")
    with pytest.raises(OSError, match="Input/output"):
        exec(node_in_the_docs(), {})
    assert (tmp_path / "calibration.json").read_text() == "months of readings"


CHECKS = ["same_bits", "truncated_files", "dicts", "every_file_loads", "classes_are_whole"]
CHECKS += ["vectors_sum", "textbook", "load_names_the_cause"]


@pytest.mark.parametrize("runtime", BOTH)
@pytest.mark.parametrize("name", CHECKS)
def test_on_micropython(name, runtime, board, tmp_path):
    check(name, runtime, board, tmp_path)


@pytest.mark.parametrize("runtime", BOTH)
@pytest.mark.parametrize("script", ["first_release.py", "second_release.py"])
def test_a_program_for_an_earlier_release_still_runs(script, runtime, board, tmp_path):
    assert on_board(runtime, board, SCRIPTS / script, tmp_path).stdout == "passed\n"


@pytest.mark.parametrize("runtime", BOTH)
@pytest.mark.parametrize("entry", ["", "."])
def test_code_still_loads_after_a_change_of_folder(entry, runtime, board, tmp_path):
    script = f"""
import os, sys
sys.path[:] = [{entry!r}]
import pureregress
os.chdir({str(tmp_path)!r})
pureregress.save(pureregress.LinearRegression().fit([1, 2], [3, 5]), "line.json")
"""
    on_board(runtime, board, "-c", script, cwd=board)
    assert load(tmp_path / "line.json").predict_one(3) == 7


def test_with_kept_names_a_traceback_shows_the_source_s_functions_and_lines(tmp_path):
    write_board_package(tmp_path, keep_names=True)
    script = """
import sys, pureregress
try:
    pureregress.StreamingRegression(forgetting=2).learn_one(1, 1)
except ValueError as error:
    sys.print_exception(error)
"""
    printed = on_board(FLOAT32, tmp_path, "-c", script, cwd=tmp_path).stdout
    path, line, function = re.findall(r'(pureregress/[\w/]+\.py)", line (\d+), in (\w+)', printed)[
        -1
    ]
    source = (ROOT / path).read_text(encoding="utf-8")
    assert "raise " in source.splitlines()[int(line) - 1] and f"def {function}(" in source
    for name in ("first_release.py", "second_release.py"):
        on_board(FLOAT32, tmp_path, SCRIPTS / name, tmp_path)


def test_x_stands_still_without_a_warning(board, tmp_path):
    assert not check("stands_still", FLOAT32, board, tmp_path).stderr


def test_a_warning_is_printed_once(board, tmp_path):
    assert check("warnings", FLOAT32, board, tmp_path).stderr.count("RankWarning") == 1


def test_nothing_needs_what_an_esp8266_lacks(board, tmp_path):
    assert "ill-conditioned" in check("esp8266", FLOAT32, board, tmp_path).stderr
    for path in Path(board).rglob("*.py"):
        lacking = r"NotImplemented\b|math\.(log10|log2|tanh|expm1|inf|nan)\b"
        assert not re.search(lacking, path.read_text(encoding="utf-8")), path


@pytest.mark.parametrize("runtime, tolerance", [(FLOAT32, 1e-4), ("micropython", 0)])
@pytest.mark.parametrize("folder", ["1", "files-release-2"])
def test_every_saved_model_goes_to_a_board_and_back(folder, runtime, tolerance, board, tmp_path):
    released = ROOT / "tests" / "saving" / "saved" / folder
    check("every_model_travels", runtime, board, shutil.copytree(released, tmp_path / "1"))
    for path in released.iterdir():
        models = load(path), load(tmp_path / "1" / path.name)
        with caught():
            want, got = (flat(m.predict_one([1] * m.n_features_in_)) for m in models)
        assert_close(list(map(float, got)), list(map(float, want)), tolerance)


def test_float32_keeps_a_desktop_s_large_centre(board, tmp_path):
    T = 1766000050
    for cls in (LinearRegression, StreamingRegression):
        model = cls(basis=bases.Polynomial(1, center=float(T))).fit([T, T + 100], [0, 100])
        save(model, tmp_path / "m.json")
        script = f"import pureregress as p; print(p.load('m.json').predict_one({T + 10}))"
        assert on_board(FLOAT32, board, "-c", script, cwd=tmp_path).stdout == "10.0\n"


def test_float32_keeps_a_kernel_s_large_rows_or_warns(board, tmp_path):
    T = 1766000000
    script = f"import pureregress as p; print(p.load('m.json').predict_one({T + 300}))"
    for start in (0.0, 0.5):
        model = KernelRidge(0.01, kernel=kernels.RBF(1e-5))
        save(model.fit([T + start + 60 * i for i in range(20)], range(20)), tmp_path / "m.json")
        done = on_board(FLOAT32, board, "-c", script, cwd=tmp_path)
        assert ("whole number" in done.stderr) == bool(start)
        assert_close(float(done.stdout), model.predict_one(T + 300), 0.01 if start else 1e-4)


def test_a_star_import_gives_every_model_in_a_small_heap(board, tmp_path):
    script = """
from pureregress import *
from pureregress.bases import *
Lasso, KernelRidge, KernelRidgeCV, RidgeCV, MultiOutput, Matrix, Gaussian, kernels, solvers, save
print(LinearRegression().fit([1, 2], [3, 5]).predict([3]))
"""
    assert on_board(FLOAT32, board, "-c", script, heap="96K", cwd=tmp_path).stdout == "[7]\n"


def test_a_star_import_after_a_fit_replaces_none_of_the_user_s_variables(board, tmp_path):
    script = """
import pureregress
pureregress.StreamingRegression().learn_one(1, 2)
a0 = b0 = b1 = 5
from pureregress import *
print(a0, b0, b1)
"""
    assert on_board(FLOAT32, board, "-c", script, cwd=tmp_path).stdout == "5 5 5\n"


def test_a_method_can_be_taken_from_an_unused_class_on_a_full_heap(board, tmp_path):
    script = """
import gc
from pureregress import Lasso, Matrix, StreamingRegression
StreamingRegression().learn_one(1, 2)
gc.collect()
filler = [bytearray(200) for _ in range((gc.mem_free() - 16000) // 224)]
StreamingRegression().learn_one(1, 2).learn_one(2, 3).predict_one(1)
inverse, fit = Matrix.inverse, Lasso.fit
filler.clear()
print(inverse(Matrix([[4]]))[0, 0])
"""
    assert on_board(FLOAT32, board, "-c", script, heap="128K", cwd=tmp_path).stdout == "0.25\n"


def test_code_that_is_not_in_use_is_unloaded_to_make_room(board, tmp_path):
    script = """
import sys, pureregress as p
model = p.StreamingRegression().learn_one(1, 3).learn_one(2, 5)
p.save(model, "model.json")
before, load = set(sys.modules), p._load
def fail_once(file):
    p._load = load
    raise MemoryError
p._load = fail_once
p.Matrix([[2]]).det()
print(bool(before - set(sys.modules)), p.load("model.json").predict_one(3))
"""
    assert on_board(FLOAT32, board, "-c", script, cwd=tmp_path).stdout == "True 7.0\n"


def test_the_node_runs_from_mpy_files(board, tmp_path):
    (tmp_path / "pureregress").mkdir()
    for path in Path(board, "pureregress").iterdir():
        target = tmp_path / "pureregress" / f"{path.stem}.mpy"
        subprocess.run(
            [program("mpy-cross"), "-O3", "-s", path.name, "-o", target, path], check=True
        )
    printed = on_board(FLOAT32, tmp_path, SCRIPTS / "whole_node.py", tmp_path, heap="96K").stdout
    assert printed.startswith("40.06")
