import math
import pickle
import subprocess
from fractions import Fraction
from random import Random

import pytest

from pureregress import PureRegressError, StreamingRegression, bases, load, save, summarize
from pureregress.bundling.write_bundles import write_board_package
from tests.support import caught, hard_problem, program, true_weights, weights_of


def aged(forgetting, count):
    return [Fraction(forgetting) ** k for k in range(count)][::-1]


@pytest.mark.parametrize("forgetting", [0.99, 0.5, 0.05])
def test_it_is_the_fit_with_fading_weights(forgetting):
    random = Random(0)
    for _ in range(15):
        rows, targets = hard_problem(random, offset_digits=5, closeness_digits=4)
        alpha, intercept = random.choice([0, 0, 0.5]), random.random() < 0.7
        s = [random.choice([1, 0.3, 40]) * 1e-30 for _ in rows]
        s = random.choice([s, [1] * len(s)])
        model = StreamingRegression(alpha, fit_intercept=intercept, forgetting=forgetting)
        model.partial_fit(rows[:5], targets[:5], s[:5]).partial_fit(rows[5:], targets[5:], s[5:])
        weights = [age * Fraction(t) for age, t in zip(aged(forgetting, len(s)), s)]
        want = true_weights(rows, targets, weights, alpha, intercept)
        assert weights_of(model) == pytest.approx(want, rel=1e-14, abs=0)


def test_a_cubic_in_unix_time_keeps_its_digits():
    t = [1766000000 + i for i in range(150)]
    targets = [i * i % 17 for i in range(150)]
    model = StreamingRegression(basis=bases.Polynomial(3), forgetting=0.875).fit(t, targets)
    want = true_weights([[x, x**2, x**3] for x in t], targets, aged(0.875, 150))
    assert weights_of(model) == pytest.approx(want, rel=1e-14)


def curve(x):
    return 3 + 0.5 * x - 0.01 * x * x


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("still", [[7], [0], [7.3], [7, 8], [1e-20]])
def test_while_x_stands_still_it_keeps_its_calibration_and_its_size(still, intercept, tmp_path):
    basis = bases.Polynomial(2, include_bias=not intercept)
    model = StreamingRegression(fit_intercept=intercept, basis=basis, forgetting=0.75)
    for x in range(-20, 20):
        model.learn_one(x, curve(x) + (x < -10))  # The first readings were out by 1.
    sizes = []
    with caught() as warnings:
        for i in range(4000):  # The first readings' weight falls to 2⁻¹⁶⁰⁰.
            x = still[i % len(still)]
            model.learn_one(x, curve(x))
            if i % 1000 == 999:
                assert model.predict_one(15) == pytest.approx(curve(15), abs=1e-2)
                assert model.predict_sd(x) < 1e-9
                sizes.append(len(pickle.dumps(model)))
        for _ in range(200):
            model.learn_one(still[0], curve(still[0]) + 2)
        assert model.predict_one(still[0]) == pytest.approx(curve(still[0]) + 2)
        save(model, tmp_path / "model.json")
        model = load(tmp_path / "model.json")
        for x in (1, 2, 3) * 60:
            model.learn_one(x, -x)
        assert model.predict_one(10) == pytest.approx(-10)
    assert not warnings and max(sizes) < min(sizes) + 30


def test_one_input_can_stand_still_while_the_other_s_slope_drifts():
    model, random = StreamingRegression(forgetting=0.75), Random(1)
    for i in range(3000):
        a, b = random.randint(0, 9) if i < 50 else 4, random.randint(0, 9)
        model.learn_one([a, b], 2 * a + (3 if i < 1500 else 5) * b)
    assert model.coef_[1] == pytest.approx(5) and model.predict_one([4, 1]) == pytest.approx(13)
    assert model.rank_ == 3


RELATIONS = {
    "a multiple": lambda a, b: [a, -0.37 * a, b],
    "with an offset": lambda a, b: [a, b, 3.3 - 0.37 * a],
    "among three": lambda a, b: [0.3 * a - 0.7 * b + 2, a, b],
    "two at once": lambda a, b: [a, a / 3, 1.7 * a + 1],
    "beside a still column": lambda a, b: [7.3, a, a / 3],
    "with an integer": lambda a, b: [round(3 * a), 0.37 * round(3 * a), b],
    "in several steps": lambda a, b: [a, (100 - 0.37 * a) - 100, b],
}


def feed(model, random, count, relation=None, slopes=(0.9, 0.5, -1), offset=0):
    for _ in range(count):
        a, b, c = (random.gauss(0, 1) for _ in range(3))
        x = relation(a, b) if relation else [a, b, c]
        y = sum(w * v for w, v in zip(slopes, x)) + random.gauss(0, 0.05)
        model.learn_one([v + offset for v in x], y)


@pytest.mark.parametrize("relation", RELATIONS.values(), ids=RELATIONS)
@pytest.mark.parametrize("intercept", [True, False])
def test_columns_that_come_to_move_together_keep_their_slopes(relation, intercept):
    basis = bases.Polynomial(1, include_bias=not intercept)
    model = StreamingRegression(fit_intercept=intercept, basis=basis, forgetting=0.9)
    random = Random(0)
    feed(model, random, 100)
    with caught() as warnings:
        for _ in range(10):
            feed(model, random, 150, relation)
            assert model.coef_.tolist()[-3:] == pytest.approx([0.9, 0.5, -1], abs=0.1)
        feed(model, random, 80, slopes=(2, -1, 0))
        assert model.coef_.tolist()[-3:] == pytest.approx([2, -1, 0], abs=0.05)
    assert not warnings


@pytest.mark.parametrize(
    ("forgetting", "rows", "basis", "offset", "error"),
    [
        (0.98, 3000, None, 0, 0.03),
        (0.5, 500, None, 0, 0.2),
        (0.1, 200, None, 0, 2),
        (0.9, 3000, None, 1e6, 0.1),
        (0.9, 1000, bases.Polynomial(2), 0, 0.1),
        (0.9, 1000, bases.Polynomial(2, center=1e6), 1e6, 0.1),
    ],
)
def test_slopes_are_kept_with_any_factor_basis_or_offset(forgetting, rows, basis, offset, error):
    model, random = StreamingRegression(basis=basis, forgetting=forgetting), Random(1)
    feed(model, random, 100, offset=offset)
    feed(model, random, rows, RELATIONS["a multiple"], offset=offset)
    slopes = model.coef_.tolist()
    assert slopes == pytest.approx([0.9, 0.5, -1] + [0] * (len(slopes) - 3), abs=error)


def test_slopes_are_kept_by_a_model_that_is_saved_and_loaded_every_few_rows(tmp_path):
    model, random = StreamingRegression(forgetting=0.8), Random(2)
    feed(model, random, 100)
    for _ in range(150):
        feed(model, random, 3, RELATIONS["a multiple"])
        save(model, tmp_path / "model.json")
        model = load(tmp_path / "model.json")
    assert model.coef_.tolist() == pytest.approx([0.9, 0.5, -1], abs=0.1)


def test_columns_that_differ_by_more_than_rounding_are_fitted_as_they_are():
    random = Random(3)
    rows = [[a, a + random.gauss(0, 1e-9)] for a in (random.gauss(0, 1) for _ in range(120))]
    targets = [random.gauss(0, 1) for _ in rows]
    model = StreamingRegression(forgetting=0.75).fit(rows, targets)
    want = true_weights(rows, targets, aged(0.75, 120))
    assert weights_of(model) == pytest.approx(want, rel=1e-14)


def test_one_row_on_a_close_relation_does_not_freeze_the_slopes():
    random, rows = Random(4), []
    for _ in range(20):
        a = random.gauss(0, 1)
        rows += [[a, a / 3 + 1e-9], [a, a / 3 - 0.75e-9]]
    model = StreamingRegression(forgetting=0.75).fit(rows[:-1], [0] * 39)
    on_the_line = StreamingRegression(forgetting=0.75)
    on_the_line.fit([[a] for a, _ in rows[:-1]], [b for _, b in rows[:-1]])
    model.learn_one([1.5, on_the_line.predict_one(1.5)], 0)
    model.partial_fit(rows, [1e9 * (b - a / 3) for a, b in rows])
    assert model.coef_[1] == pytest.approx(1e9, rel=1e-3)


def test_a_float32_microcontroller_keeps_the_slopes_too(tmp_path):
    runtime = program("micropython-float32")
    write_board_package(tmp_path)
    script = """
import math
from pureregress import StreamingRegression
model = StreamingRegression(forgetting=0.9)
for i in range(1500):
    a = math.sin(1.7 * i)
    b = math.cos(0.9 * i) if i < 100 else 2 - 0.37 * a
    model.learn_one([a, b], 0.9 * a + 0.5 * b + 0.05 * math.sin(i * i % 1009))
print(*model.coef_)
"""
    printed = subprocess.check_output([runtime, "-c", script], cwd=tmp_path)
    assert list(map(float, printed.split())) == pytest.approx([0.9, 0.5], abs=0.05)


@pytest.mark.parametrize("line", [lambda x: 0, lambda x: 5, lambda x: 2 * x + 1])
def test_the_residual_sum_of_squares_stops_fading_at_its_lower_bound(line):
    """Otherwise it sinks into the rounding of the sums, and the model claims to be certain."""
    model = StreamingRegression(forgetting=0.5).fit([1, 2, 3], [4.5, 1, 7])
    for i in range(600):
        model.learn_one(i % 3, line(i % 3))
    assert 0.1 < model.predict_sd(1) / math.sqrt(2**-69) < 10


def test_y_can_stay_at_zero():
    model = StreamingRegression(forgetting=0.5).fit([1, 2, 3], [4.5, 1, 7])
    for i in range(2500):
        model.learn_one(i % 3, 0)
        assert i < 200 or abs(model.predict_one(2)) < 1e-30


@pytest.mark.parametrize("row", [lambda i: [i % 7, 5], lambda i: [i % 7, 3 * (i % 7) + 1]])
def test_rounding_the_sums_does_not_hide_a_dependent_column(row):
    model = StreamingRegression(forgetting=0.9)
    for i in range(300):
        model.learn_one(row(i), 2 * (i % 7))
    with caught() as warnings:
        assert model.rank_ == 2 and model.predict_one(row(3)) == pytest.approx(6)
    assert len(warnings) == 1


def test_a_constant_column_is_seen_when_an_intercept_is_added_later():
    model = StreamingRegression(fit_intercept=False, forgetting=0.9)
    model.fit([[i % 7, 5] for i in range(99)], [i % 7 + 1 for i in range(99)])
    with caught():
        assert weights_of(model.set_params(fit_intercept=True)) == pytest.approx([1, 1, 0])


def test_the_factor_can_change_on_the_way():
    x, targets = [[i % 4] for i in range(9)], [i * i % 5 for i in range(9)]
    model = StreamingRegression().fit(x[:4], targets[:4])
    model.set_params(forgetting=0.5).partial_fit(x[4:7], targets[4:7])
    model.set_params(forgetting=1).partial_fit(x[7:], targets[7:])
    want = true_weights(x, targets, [0.125] * 4 + [0.25, 0.5, 1, 1, 1])
    assert weights_of(model) == pytest.approx(want, rel=1e-15)
    with pytest.raises(PureRegressError, match="forgetting"):
        model.forget(x[8:], targets[8:])


def test_fractions_do_not_make_it_grow():
    model = StreamingRegression(forgetting=Fraction(9, 10))
    model.fit([Fraction(1, n) for n in range(1, 400)], [Fraction(2, n) for n in range(1, 400)])
    assert len(pickle.dumps(model)) < 2000 and model.coef_[0] == 2


@pytest.mark.parametrize(
    "act",
    [
        lambda m: m.forget([1], [2]),
        lambda m: m.merge(m),
        lambda m: StreamingRegression().merge(m),
        summarize,
    ]
    + [
        lambda m, bad=bad: m.set_params(forgetting=bad).learn_one(1, 2)
        for bad in (0, 1.5, -0.5, math.nan, "0.9", None)
    ],
)
def test_what_makes_no_sense_with_forgetting_is_refused(act):
    with pytest.raises(PureRegressError, match="forgetting"):
        act(StreamingRegression(forgetting=0.9).fit([1, 2, 3, 4], [2, 3, 5, 4]))
