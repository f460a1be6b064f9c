"""Columns that come as float32 are judged by its digits, and not by a double's."""

import array

import pytest

from pureregress import (
    LinearRegression,
    MultiOutput,
    RankWarning,
    Ridge,
    SingularMatrixError,
    StreamingRegression,
    bases,
    load,
    save,
    solvers,
)

np = pytest.importorskip("numpy")
peer = pytest.importorskip

celsius = (np.arange(30) * 0.731 + 5.1).astype("float32")
both = np.column_stack([celsius, celsius * np.float32(1.8) + np.float32(32)])
y = [2 * float(c) + 0.05 * (-1) ** (i // 2) for i, c in enumerate(celsius)]

FORMS = {
    "array": lambda: both,
    "rows": lambda: list(both),
    "scalars": lambda: [list(row) for row in both],
    "generator": lambda: iter(both),
    "columns": lambda: {"c": both[:, 0], "f": both[:, 1]},
    "one of them": lambda: {"c": both[:, 0].astype(float), "f": array.array("f", both[:, 1])},
    "records": lambda: np.rec.fromarrays(both.T, names="c,f"),
    "pandas": lambda: peer("pandas").DataFrame(both, columns=["c", "f"]),
    "polars": lambda: peer("polars").DataFrame({"c": both[:, 0], "f": both[:, 1]}),
    "float16": lambda: both.astype("float16"),
}


@pytest.mark.parametrize("form", FORMS)
def test_one_temperature_in_two_units_is_dependent(form):
    with pytest.warns(RankWarning, match="combination"):
        model = LinearRegression().fit(FORMS[form](), y)
    assert model.predict([[20, 68]])[0] == pytest.approx(40, abs=0.1)
    # The shortest slopes with w₀ + 1.8 w₁ = 2.
    assert model.coef_.tolist() == pytest.approx([2 / 4.24, 3.6 / 4.24], rel=0.01)


@pytest.mark.parametrize(
    "fit",
    [
        lambda: LinearRegression(basis=bases.Polynomial(2)).fit(both, y),
        lambda: LinearRegression(basis=bases.Polynomial(1, center=[15, 59])).fit(both, y),
        lambda: LinearRegression(basis=lambda x: x).fit(both, y),
        lambda: LinearRegression().fit(both, y, [0] + [1, 2] * 14 + [1]),
        lambda: MultiOutput(LinearRegression()).fit(both, y),
    ],
)
def test_it_shows_through_bases_weights_and_wrappers(fit):
    with pytest.warns(RankWarning):
        fit()


def test_a_saved_stream_remembers_it(tmp_path):
    save(StreamingRegression().partial_fit(both, y), tmp_path / "stream.json")
    with pytest.warns(RankWarning):
        assert load(tmp_path / "stream.json").rank_ == 2


def test_the_normal_equation_refuses_them():
    with pytest.raises(SingularMatrixError, match="combination"):
        LinearRegression(solver=solvers.NormalEquation()).fit(both, y)


def test_columns_that_differ_keep_their_rank():
    years = np.arange(1990, 2020, dtype="float32")
    pressure = (101325 + np.sin(np.arange(30))).astype("float32")
    assert LinearRegression().fit(np.column_stack([years, celsius**2, pressure]), y).rank_ == 4
    assert LinearRegression(basis=bases.Polynomial(4)).fit(years + np.float32(0.5), y).rank_ == 5


def test_large_whole_numbers_were_rounded_too():
    sales = np.linspace(2e7, 9e7, 30)
    with pytest.warns(RankWarning):
        LinearRegression().fit(np.column_stack([sales, 1.1 * sales]).astype("float32"), y)


def test_a_penalty_too_small_to_cover_the_rounding_is_pointed_out():
    assert Ridge(0.1).fit(both, y).predict([[20, 68.1]])[0] == pytest.approx(40, abs=0.2)
    with pytest.warns(RankWarning, match="may fit noise"):
        Ridge(1e-10).fit(both, y)
