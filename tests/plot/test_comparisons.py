import math
import re
from xml.etree import ElementTree

import pytest

from pureregress import (
    KernelRidge,
    Lasso,
    LinearRegression,
    PureRegressError,
    Ridge,
    bases,
    kernels,
    plot,
    posterior,
    solvers,
    summarize,
)
from pureregress.plot.axis_scales import Scale
from pureregress.plot.labels import width
from tests.plot.test_figures import SVG, texts
from tests.support import DATA, caught

X, Y = [0, 1, 2, 3], [2, 3, 3, 4]  # Least squares gives 2.1 + 0.6x.
MODELS = {"line": LinearRegression().fit(X, Y), "flat": Lasso(9).fit(X, Y)}


def drawn(figure, tag="polyline", panel=0):
    """Each shape's corners in the units of the data, read off the axes as a reader would."""
    group = ElementTree.fromstring(str(figure)).findall(SVG + "g")[panel]
    ticks = [t for t in group.findall(SVG + "text") if re.fullmatch(r"[−\d.e]+", t.text or "")]

    def axis(anchor, name, lift):
        found = [t for t in ticks if t.get("text-anchor") == anchor] or [None]
        if len(found) < 2:
            return float
        (p, a), *_, (q, b) = [
            (float(t.get(name)) - lift, float(t.text.replace("−", "-"))) for t in found
        ]
        return lambda pixel: a + (float(pixel) - p) * (b - a) / (q - p)

    across, up = axis("middle", "x", 0), axis("end", "y", 4)
    shapes = [shape.get("points").split() for shape in group.find(SVG + "svg").iter(SVG + tag)]
    return [[(across(c.split(",")[0]), up(c.split(",")[1])) for c in shape] for shape in shapes]


def near(*values):
    return pytest.approx(values, abs=0.02)


def descended(**settings):
    with caught():
        return LinearRegression(solver=solvers.GradientDescent(0.1, **settings)).fit(X, Y)


def test_compare_draws_each_models_curve_across_the_limits():
    line, flat = drawn(plot.compare(MODELS, iter(X), iter(Y), xlim=(-2, 6)))
    assert [line[0], line[-1], flat[0]] == [near(-2, 0.9), near(6, 5.7), near(-2, 3)]


def test_ten_models_differ_without_their_colours():
    models = {k: Ridge(k).fit(X, Y) for k in range(10)}
    keys = re.findall(r'<path d="M0 0h30".*?<text', str(plot.compare(models, X, Y)))
    assert len({re.sub(r"#(?!ffffff)\w{6}", "", key) for key in keys}) == 10


@pytest.mark.parametrize("rows", [X, [[x, x * x] for x in X]])
def test_panels_share_their_axes(rows):
    models = {"a": LinearRegression().fit(rows, [2, 3, 3, 9]), "b": Lasso(9).fit(rows, Y)}
    found = texts(plot.panels(models, rows, Y))
    assert found[1 : found.index("b")] == found[found.index("b") + 1 :]


@pytest.mark.parametrize("describe", [summarize, posterior])
def test_a_band_shades_both_intervals_out_to_the_limits(describe):
    model = (LinearRegression() if describe is summarize else Ridge(0.1)).fit(X, Y)
    band = describe(model, X, Y)
    wide, narrow = drawn(plot.fit(model, X, Y, band, (-3, 5), (-5, 8)), "polygon")
    for shape, intervals in [(wide, band.prediction_interval), (narrow, band.mean_interval)]:
        ((low, high),) = intervals([-3])
        assert [shape[0], shape[-1]] == [near(-3, low), near(-3, high)]
        assert max(shape)[0] == pytest.approx(5, abs=0.02)


def test_a_band_that_is_undefined_is_left_out():
    with caught():
        model = LinearRegression().fit([1, 2], [1, 3])
        figure = plot.fit(model, [1, 2], [1, 3], summarize(model, [1, 2], [1, 3]))
    assert "fit" in texts(figure) and not drawn(figure, "polygon")


@pytest.mark.parametrize("xlim", [(None, 9), (50, 60), (1.2, 1.3), (-1e300, 1e300)])
def test_any_limits_are_drawn(xlim):
    model = KernelRidge(kernel=kernels.RBF()).fit(X, Y)
    assert "fit" in texts(plot.fit(model, X, Y, posterior(model, X, Y), xlim))


def test_validation_draws_both_errors_in_the_order_given():
    train, test = drawn(plot.validation(MODELS, X, Y, [4], [5]))
    assert [v for _, v in train + test] == near(0.05**0.5, 0.5**0.5, 0.5, 2)


def test_long_names_are_listed_whole_or_keep_their_ends():
    names = [f"ridge regression with a penalty of {k}" for k in range(10)]
    models = dict.fromkeys(names, MODELS["line"])
    for figure in (plot.validation(models, X, Y, X, Y), plot.compare(models, X, Y)):
        assert set(names) <= set(texts(figure))
    longer = {"W" * 300 + end: MODELS["line"] for end in "ab"}
    for draw in (plot.compare, plot.panels):
        a, b = (words for words in texts(draw(longer, X, Y)) if "W" in words)
        assert (a[-1], b[-1]) == ("a", "b") and width(a) < 600


def test_errors_of_very_different_sizes_get_a_log_scale():
    models = {"line": MODELS["line"], "cubic": Ridge(0, basis=bases.Polynomial(3)).fit(X, Y)}
    assert "log scale" in "".join(texts(plot.validation(models, X, Y, [30], [20])))


def test_a_path_follows_the_weights_and_leaves_the_model_alone():
    model = Ridge(7)  # Its slope is 3 / (5 + α), and the lasso's is (0.75 − α) / 1.25.
    ridge = drawn(plot.path(model, X, Y, [100, 1, 10]))[-1]
    assert [w for _, w in ridge] == near(0.5, 0.2, 3 / 105)
    assert model.alpha == 7 and not hasattr(model, "coef_")
    assert [w for _, w in drawn(plot.path(Lasso(), X, Y, [0.25, 1, 2, 3]))[-1]] == near(0.4, 0)


def test_a_path_names_only_the_largest_of_many_weights():
    model = Ridge(basis=bases.Polynomial(3))
    assert "9 smaller" in texts(plot.path(model, DATA["X"], DATA["y"], [1]))


@pytest.mark.parametrize("ends", [(0, 0), (-0.6, -0.59), (-7.2, -6.3), (2.1, 3.9), (-300, 300)])
def test_a_log_axis_of_any_length_has_true_ticks(ends):
    ticks = Scale(ends, "", log=True).ticks(6)
    assert len(ticks) > 1
    assert [math.log10(float(t.replace("−", "-"))) for _, t in ticks] == near(*dict(ticks))


def test_each_descent_is_drawn_from_its_own_start():
    runs = {"plain": descended(start=[0, 2]), "heavy": descended(start=[4, -1], momentum=0.5)}
    runs["plain"].set_params(solver__start=[9, 9])  # That is for its next fit.
    *_, plain, heavy = drawn(plot.descent(runs, X, Y), panel=1)
    assert [plain[0], heavy[0], heavy[-1]] == [near(0, 2), near(4, -1), near(2.1, 0.6)]
    assert str(plot.descent(models=runs, X=X, y=Y)) == str(plot.descent(runs, X, Y))


def test_runs_down_different_losses_share_no_contours():
    runs = {"plain": descended(), "ridge": Ridge(solver=solvers.GradientDescent()).fit(X, Y)}
    found = texts(plot.descent(runs, X, Y))
    assert "ridge" in found and "loss contours" not in found


def test_names_stay_text():
    runs = {"<a>&\n": descended()}
    for draw in (plot.compare, plot.panels, plot.descent):
        assert r"<a>&\n" in texts(draw(runs, X, Y))
    assert r"<a>&\n" in texts(plot.validation(runs, X, Y, X, Y))


@pytest.mark.parametrize("name", ["a.png", "a.PDF", "a.svg.jpg"])
def test_svg_is_not_saved_under_the_name_of_another_format(name, tmp_path):
    with pytest.raises(PureRegressError, match="rsvg-convert"):
        plot.fit(MODELS["line"], X, Y).save(tmp_path / name)
    assert not list(tmp_path.iterdir())


WIDE = Ridge().fit(DATA["X"], DATA["y"])


@pytest.mark.parametrize(
    "words, act",
    [
        ("dict of fitted models", lambda: plot.compare([WIDE], X, Y)),
        ("dict of fitted models", lambda: plot.panels({}, X, Y)),
        ("one feature", lambda: plot.compare({"a": WIDE}, DATA["X"], DATA["y"])),
        ("one feature", lambda: plot.fit(WIDE, DATA["X"], DATA["y"], band=WIDE)),
        ("band must be", lambda: plot.fit(MODELS["line"], X, Y, band=True)),
        ("low to high", lambda: plot.fit(MODELS["line"], X, Y, xlim=(3, 3))),
        ("a pair", lambda: plot.fit(MODELS["line"], X, Y, ylim=[1, 2, 3])),
        ("ylim is NaN", lambda: plot.fit(MODELS["line"], X, Y, ylim=[1, math.nan])),
        ("Ridge or a Lasso", lambda: plot.path(KernelRidge(), X, Y, [1])),
        ("positive", lambda: plot.path(Ridge(), X, Y, [0, 1])),
        ("'line' has no history", lambda: plot.descent(MODELS, X, Y)),
    ],
)
def test_refusals(words, act):
    with pytest.raises(PureRegressError, match=words):
        act()


def test_a_run_on_other_weights_is_not_drawn_over_these_contours():
    x, y = [0, 1, 2, 3], [2, 3, 3, 4]
    model = Ridge(solver=solvers.GradientDescent(0.1)).fit(x, y, [9, 1, 1, 1])
    assert "contours" in str(plot.descent(model, x, y, [9, 1, 1, 1]))
    with pytest.warns(UserWarning, match="other rows or weights"):
        assert "contours" not in str(plot.descent(model, x, y))
