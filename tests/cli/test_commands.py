import csv
import io
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import pytest

from pureregress import KernelRidge, Ridge, bases, kernels, load, progress, save
from tests.support import DATA, ROOT, assert_close, fixture, weights_of

X, y = DATA["X"], DATA["y"]
TABLE = "a,b,c,y\n" + "".join(f"{a},{b},{c},{t}\n" for (a, b, c), t in zip(X, y))
KINDS = "x,kind,y\n0,p,1\n1,p,3\n0,q,11\n2,q,15\n"
COMMAND = [sys.executable, "-m", "pureregress"]


def rows(result):
    assert result.status == 0, result.err
    return list(csv.reader(io.StringIO(result.out)))


def test_demo_prints_both_experiments_and_draws_one(cli):
    out = cli("demo", "--out", "figures").out
    figures = [
        fixture("diabetes")["least_squares"][name] for name in ("intercept", "test_half_mse")
    ]
    figures += [basis["train_mse"] for basis in fixture("sine")["bases"].values()]
    assert all(f"{figure:.4f}" in out for figure in figures)
    assert "heaviside" in Path("figures/six_bases.svg").read_text(encoding="utf-8")


def test_fit_tells_what_it_used_and_dropped(cli):
    out = cli("fit", "data.csv", table="who,x,y\nA,1,0.5\nB,2,NA\nC,3,1.5\nD,3,2.5\n").out
    assert "dropped column who" in out and "dropped 1 row with missing values, in y (1)" in out
    assert "y = -0.25 + 0.75 * x" in out and "std err" in out


def test_exact_reads_decimals_as_fractions(cli):
    found = cli("fit", "data.csv", "--exact", "--json", table="x,y\n0,0\n1,0.1\n2,0.1\n").json()
    assert found["exact_coefficients"] == ["1/60", "1/20"]


@pytest.mark.parametrize(
    "flags, model",
    [
        ("--alpha 0.5 --no-intercept", Ridge(0.5, fit_intercept=False)),
        (
            "--basis poly:2:1:3 --solver normal-equation",
            Ridge(0, basis=bases.Polynomial(2, center=1, scale=3)),
        ),
        (
            "--basis gaussian:-1,1:2 --alpha 1 --solver dual",
            Ridge(basis=bases.Gaussian([-1, 1], 2)),
        ),
        ("--basis fourier:0.3 --alpha 2", Ridge(2, basis=bases.Fourier([0.3]))),
        ("--solver gd", Ridge(0)),
        ("--kernel rbf:0.5", KernelRidge(kernel=kernels.RBF(0.5), fit_intercept=True)),
    ],
)
def test_flags_build_the_model_that_they_name(cli, flags, model):
    outputs = ["--json", "--save", "model.json", "--plot", "fit.svg"]
    found = cli("fit", "data.csv", *outputs, *flags.split(), table=TABLE).json()
    predicted = [float(row[-1]) for row in rows(cli("predict", "model.json", "data.csv"))[1:]]
    assert_close(predicted, model.fit(X, y).predict(X), 1e-9)
    assert found["r_squared"] == pytest.approx(model.score(X, y))
    assert "predicted y" in Path("fit.svg").read_text(encoding="utf-8")


def test_alpha_auto_reports_its_choice(cli):
    found = cli("fit", "data.csv", "--alpha", "auto", "--json", table=TABLE).json()
    assert found["coefficients"] == weights_of(Ridge(found["alpha"]).fit(X, y))


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("fit nothing.csv", "No such file"),
        ("fit data.csv --alpha -1", "negative"),
        ("fit data.csv --alpha much", "--alpha"),
        ("fit data.csv --basis poly", "poly:DEGREE"),
        ("fit data.csv --basis spline:3", "choose from"),
        ("fit data.csv --basis poly:50", "--max-features"),
        ("fit data.csv --kernel rbf --max-kernel-rows 3", "--max-kernel-rows"),
        ("fit data.csv --kernel rbf --solver qr", "neither"),
        ("fit data.csv --solver magic", "choose from"),
        ("fit data.csv --encoding klingon", "--encoding"),
        ("fit data.csv --features a,y", "both a feature and the target"),
        ("fit data.csv --save data.csv", "overwrite"),
        ("fit data.csv --save no/model.json", "folder"),
        ("predict data.csv data.csv", "not a saved model"),
        ("explain inverse 1,2;3", "ragged"),
        ("explain inverse 1,x;3,4", "'x'"),
        ("explain solve 1,2|3,4;5,6|7,8", "one right side"),
        ("explain inverse 1,2|3", "takes A alone"),
        ("bundle library", ".py"),
    ],
)
def test_a_mistake_exits_with_2_and_one_line(cli, arguments, words):
    result = cli(*arguments.split(), table=TABLE)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1) and words in result.err
    assert Path("data.csv").read_text() == TABLE


@pytest.mark.parametrize(
    "flags, advice",
    [
        ("", "(--alpha)"),
        ("--features x --basis poly:5", "add more, or use a ridge penalty (--alpha)"),
        ("--features x --basis poly:3", "Lower the degree in --basis"),
        ("--features x --kernel rbf --alpha 1e-30", "Raise --alpha"),
        ("--features x --basis poly:12 --alpha 1e-9 --solver gd", "Leave out --solver"),
        ("--solver normal-equation", "--solver exact"),
    ],
)
def test_the_librarys_advice_comes_in_flags(cli, flags, advice):
    points = [(0, 1), (1, 7.3), (2, 4), (2, 5), (0, 2)]
    table = "x,twice,far,y\n" + "".join(f"{x},{2 * x},{10**7 + x},{t}\n" for x, t in points)
    assert advice in cli("fit", "data.csv", *flags.split(), table=table).err


def test_predict_matches_names_and_keeps_every_row(cli):
    cli("fit", "data.csv", "--save", "model.json", table=KINDS)
    result = cli("predict", "model.json", "data.csv", table="KIND;id;x\nq;1;0,5\n;2;1\np;3;4\n")
    assert [row[-1] for row in rows(result)] == ["prediction", "12.0", "", "9.0"]
    assert "1 of 3 rows" in result.err


@pytest.mark.parametrize(
    "table, want",
    [
        ("x\n1,5\n2\n", ["3.0", "4.0"]),
        ("Readings\nx\n1\n\n3\n\n", ["2.0", "", "6.0"]),
        ("x,note\n1,a\n,\n\n3,b\n,\n", ["2.0", "", "6.0"]),
    ],
)
def test_predictions_line_up_with_the_rows(cli, table, want):
    cli("fit", "data.csv", "--save", "model.json", table="x,y\n1,2\n2,4\n")
    assert [
        row[-1] for row in rows(cli("predict", "model.json", "data.csv", table=table))[1:]
    ] == want


def test_a_model_remembers_its_decimal_comma(cli):
    cli("fit", "data.csv", "--no-header", "--save", "model.json", table="0,5;1\n2;4\n")
    assert rows(cli("predict", "model.json", "data.csv", table="1,5\n"))[1] == ["1,5", "3.0"]
    assert "ambiguous" in cli("predict", "model.json", "data.csv", table="1.500\n").err


def test_long_work_shows_progress_only_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", 0.001)
    with progress.showing_progress():
        time.sleep(0.02)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.showing_progress():
        while " s)" not in capsys.readouterr().err:
            time.sleep(0.001)
    assert capsys.readouterr().err.endswith(progress.CLEAR)


def test_a_table_model_of_format_1_still_predicts(cli):
    result = cli("predict", ROOT / "tests/saving/saved/1/table.json", "data.csv", table=KINDS)
    assert [row[-1] for row in rows(result)[1:]] == ["1.0", "3.0", "11.0", "15.0"]


def test_an_unseen_level_is_named_before_any_output(cli):
    cli("fit", "data.csv", "--save", "model.json", table=KINDS)
    result = cli("predict", "model.json", "data.csv", table="x,kind\n1,p\n1,z\n")
    assert (result.status, result.out) == (
        2,
        "",
    ) and "line 3, column 'kind': the level 'z'" in result.err


def test_a_model_without_names_takes_the_columns_in_order(cli):
    save(Ridge(0).fit([1, 2], [2, 4]), "model.json")
    assert rows(cli("predict", "model.json", "data.csv", table="q\n5\n"))[1] == ["5", "10.0"]
    assert cli("predict", "model.json", "data.csv", table=TABLE).status == 2


def test_a_fit_without_a_header_predicts_without_one(cli):
    cli("fit", "data.csv", "--no-header", "--save", "model.json", table="1,2\n2,4\n")
    assert rows(cli("predict", "model.json", "data.csv", table="3\n4\n"))[1:] == [
        ["3", "6.0"],
        ["4", "8.0"],
    ]


def test_text_cannot_become_a_formula(cli):
    cli("fit", "data.csv", "--save", "model.json", table="x,y\n1,2\n2,4\n")
    result = cli("predict", "model.json", "data.csv", table="x,@who\n-1,=1+1\n2,\t-2+3\n")
    assert rows(result) == [
        ["x", "'@who", "prediction"],
        ["-1", "'=1+1", "-2.0"],
        ["2", "'-2+3", "4.0"],
    ]


def test_export_and_explain_print_their_text(cli):
    cli("fit", "data.csv", "--save", "model.json", table=KINDS)
    assert "double predict" in cli("export", "model.json", "--to", "c").out
    assert "'kind[q]'" in cli("export", "model.json", "--to", "python").out
    assert "x = (1, 2)" in cli("explain", "solve", "2 1 | 4; 1 3 | 7").out
    assert "x = (1, 2)" in cli("explain", "solve", "[[2, 1], [1, 3]]", "4 7").out
    assert r"-\frac{2}{3}" in cli("explain", "inverse", "-1.5", "--format", "latex").out


def test_a_streamed_file_gives_the_batch_fit_in_flat_memory(cli, monkeypatch):
    monkeypatch.setattr("pureregress.tables.reader.BLOCK_CELLS", 400)
    monkeypatch.setattr("pureregress.cli.fitted_table.SAMPLE_ROWS", 50)
    peaks = []
    for copies in (1, 20, 200):
        Path("data.csv").write_text(TABLE + TABLE.partition("\n")[2] * copies)
        tracemalloc.start()
        cli("fit", "data.csv", "--save", "model.json")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert weights_of(load("model.json")) == weights_of(Ridge(0).fit(X, y))
    assert peaks[2] < 1.5 * peaks[1]


def test_standard_input_is_read_and_a_closed_pipe_is_quiet(tmp_path):
    model = tmp_path / "model.json"
    fit = [*COMMAND, "fit", "-", "--save", model]
    subprocess.run(fit, input=TABLE.encode(), cwd=ROOT, check=True, capture_output=True)
    (tmp_path / "long.csv").write_text(TABLE + TABLE.partition("\n")[2] * 400)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*COMMAND, "predict", model, tmp_path / "long.csv"], cwd=ROOT, **pipes
    ) as p:
        assert p.stdout.readline().strip() == b"a,b,c,y,prediction"
        p.stdout.close()
        assert (p.stderr.read(), p.wait()) == (b"", 0)


@pytest.mark.parametrize("flags", ["--alpha 0.1", "--alpha auto"])
@pytest.mark.parametrize("kernel, gamma", [("rbf", 1 / 1_250_000), ("tanh", 0.5 / 4000**2)])
def test_gamma_follows_the_spread_of_the_features(cli, kernel, gamma, flags):
    table = "area,price\n1000,100\n2000,190\n3000,320\n4000,400\n"
    arguments = ["fit", "data.csv", "--kernel", kernel, "--save", "model.json", *flags.split()]
    assert cli(*arguments, "--json", table=table).json()["gamma"] == pytest.approx(gamma)
    assert f"gamma: {gamma:.12g}" in cli(*arguments).out
    _, small, large = rows(cli("predict", "model.json", "data.csv", table="area\n1500\n3500\n"))
    assert float(large[1]) - float(small[1]) > 50
