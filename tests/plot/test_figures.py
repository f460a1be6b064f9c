import re
from random import Random
from xml.etree import ElementTree

import pytest

from pureregress import KernelRidge, LinearRegression, PureRegressError, Ridge, plot, solvers
from pureregress.plot.axis_scales import Scale
from tests.support import DATA, caught

SVG = "{http://www.w3.org/2000/svg}"


def texts(figure):
    svg = figure._repr_svg_()
    assert not re.search(r"\b(nan|inf)\b|href|<script", svg)
    return [element.text for element in ElementTree.fromstring(svg).iter(SVG + "text")]


def test_the_curve_of_a_perfect_line_passes_through_its_points(tmp_path):
    x, y = [0, 5, 10], [1, 11, 21]
    plot.fit(LinearRegression().fit(x, y), x, y).save(tmp_path / "fit.svg")
    marks = ElementTree.parse(tmp_path / "fit.svg").find(f".//{SVG}svg")
    dots = [f"{dot.get('cx')},{dot.get('cy')}" for dot in marks.iter(SVG + "circle")]
    curve = marks.find(SVG + "polyline").get("points").split()
    assert (curve[0], curve[-1], len(dots)) == (dots[0], dots[-1], 3)


def test_several_features_are_drawn_as_predicted_against_actual():
    model = KernelRidge().fit(DATA["X"], DATA["y"])
    assert {"actual y", "predicted y"} <= set(texts(plot.fit(model, DATA["X"], DATA["y"])))


@pytest.mark.parametrize("width, contours", [(1, True), (3, False)])
def test_contours_are_drawn_for_two_weights(width, contours):
    X = [row[:width] for row in DATA["X"]]
    model = Ridge(solver=solvers.GradientDescent(0.1)).fit(X, DATA["y"])
    assert ("loss contours" in texts(plot.descent(model, X, DATA["y"]))) == contours


def test_descent_needs_a_history():
    with pytest.raises(PureRegressError, match="GradientDescent"):
        plot.descent(Ridge().fit([1, 2], [1, 2]), [1, 2], [1, 2])


@pytest.mark.parametrize(
    "x, y",
    [
        ([1], [1]),
        ([2, 2, 2], [0, 0, 0]),
        ([1.7e9, 1.7e9 + 0.001, 1.7e9 + 0.003], [1e-100, 3e-100, 2e-100]),
        ([-1e100, 0, 1e100], [-1e100, 1e100, 3e100]),
    ],
)
def test_awkward_data_are_drawn(x, y):
    with caught():
        model = LinearRegression(solver=solvers.GradientDescent()).fit(x, y)
        assert all(
            len(texts(draw(model, x, y))) > 6 for draw in (plot.fit, plot.residuals, plot.descent)
        )


def test_labels_stay_text():
    X, y = {"<b>&_%$\x00": [1, 2, 3]}, [1, 2, 4]
    found = texts(plot.fit(LinearRegression().fit(X, y), X, y, title="</svg>]]>"))
    assert r"<b>&_%$\x00" in found and "</svg>]]>" in found


def test_a_great_many_points_are_thinned_and_say_so():
    x = range(12000)
    assert "data (5,000 of 12,000 shown)" in texts(plot.fit(Ridge().fit(x, x), x, x))


def test_ticks_are_round_and_say_their_values():
    random = Random(0)
    for _ in range(200):
        low = random.choice([0, 1, -1]) * 10 ** random.uniform(-3, 6)
        ticks = Scale([low, low + 10 ** random.uniform(-5, 9)], "").ticks(6)
        assert [float(label.replace("−", "-")) for _, label in ticks] == [v for v, _ in ticks]
        assert 2 <= len(ticks) <= 7 and f"{ticks[1][0] - ticks[0][0]:.2e}"[:4] in (
            "1.00",
            "2.00",
            "5.00",
        )


def test_a_long_zigzag_is_not_thinned_into_a_curve():
    x, y = [0, 1, 2, 3], [2, 3, 3, 4]
    model = LinearRegression(solver=solvers.GradientDescent(0.475)).fit(x, y)
    path = list(ElementTree.fromstring(str(plot.descent(model, x, y))).iter(SVG + "polyline"))[-1]
    a, b, c = (float(point.split(",")[1]) for point in path.get("points").split()[:3])
    assert len(model.history_) > 5000 and (b - a) * (c - b) < 0


def test_a_basis_may_have_no_value_between_the_points():
    x, y = [-2, -1, 1, 2], [-1, -2, 2, 1]
    assert "fit" in texts(plot.fit(Ridge(basis=lambda row: [1 / row[0]]).fit(x, y), x, y))
