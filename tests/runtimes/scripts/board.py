"""What differs on MicroPython. The arguments are the name of a check, and a folder."""

import math
import os
import sys
from collections import OrderedDict

PATH = sys.argv[2] + "/model.json"


def refuses(words, act):
    try:
        act()
    except ValueError as error:
        assert words in str(error), str(error)
    else:
        raise AssertionError("nothing was refused: " + words)


def readings(start, stop):
    return [(i * 1237 % 4096 / 7, math.sin(i) + i / 3) for i in range(start, stop)]


def stream(forgetting):
    basis = p.bases.Polynomial(2, center=0.1, scale=1 / 3)
    return p.StreamingRegression(1e-3 / 7, basis=basis, forgetting=forgetting)


def same_bits():
    for forgetting in (1, 0.99):
        one, many, restored = [stream(forgetting) for _ in range(3)]
        for x, y in readings(0, 250):
            one.learn_one(x, y)
            many.partial_fit([x], [y])
            if restored.learn_one(x, y).n_samples_seen_ % 20 == 1:
                p.save(restored, PATH)
                restored = p.load(PATH)
        assert one.coef_ == many.coef_ == restored.coef_
        assert one.predict_one(7) == many.predict([7])[0] == restored.predict_one(7)
        assert one.predict_sd(7) == many.predict_sd(7) == restored.predict_sd(7)


def every_model_travels():
    for name in os.listdir(sys.argv[2]):
        path = sys.argv[2] + "/" + name
        if name in ("fractions.json", "decimals.json"):
            refuses("Fractions or Decimals", lambda path=path: p.load(path))
            continue
        model = p.load(path)
        p.save(model, path)
        row = [0.5] * model.n_features_in_
        assert p.load(path).predict_one(row) == model.predict_one(row), name
        if isinstance(model, p.StreamingRegression):
            assert model.n_samples_seen_ + 1 == model.learn_one(row, 1).n_samples_seen_


def stands_still():
    model = p.StreamingRegression(basis=p.bases.Polynomial(2, center=1), forgetting=0.99)
    for i in range(50):
        model.learn_one(i / 5, 3 + i / 10)
    for i in range(20000):
        model.learn_one(7.3, 6.65)
        assert i % 5000 or abs(model.predict_one(2) - 4) < 1e-3
    clock = p.StreamingRegression(forgetting=0.9)
    for i in range(100):
        clock.learn_one(1766000000 + i, i / 2)
    assert clock.coef_[0] == 0.5


def truncated_files():
    p.save(stream(0.99).fit([1, 2], [3, 4]), PATH)
    with open(PATH) as file:
        text = file.read()
    for length in range(0, len(text) - 2, 37):
        with open(PATH, "w") as file:
            file.write(text[:length])
        refuses(PATH, lambda: p.load(PATH))


def dicts():
    X, y = {"volts": [0, 1, 0, 2], "temp": [0, 0, 1, 2]}, [0, 2, 3, 10]
    rows = [{"volts": v, "temp": t} for v, t in zip(X["volts"], X["temp"])]
    learner = p.StreamingRegression()
    for row, target in zip(rows, y):
        learner.learn_one(row, target)
    p.save(learner, PATH)
    for model in (p.Ridge(0).fit(X, y), learner, p.load(PATH), learner.merge(learner)):
        assert model.predict_one({"volts": 1, "temp": 10}) == 32
        refuses("pass dicts", lambda model=model: model.predict_one([1, 10]))
    refuses("pass dicts", lambda: learner.learn_one([1, 10], 3))
    refuses("pass dicts", lambda: learner.predict_sd([1, 10]))
    refuses("pass lists", lambda: p.Ridge().fit([[1, 2]], [3]).predict_one(rows[0]))
    refuses("pass Y as lists", lambda: p.MultiOutput(p.Ridge()).fit(y, X))
    for model in (
        p.StreamingRegression(basis=p.bases.Polynomial(1, center=[1, 2])),
        p.Ridge(basis=p.bases.Gaussian([[1, 2]])),
        p.Ridge(solver=p.solvers.GradientDescent(start=[0, 1, 2])),
        p.KernelRidge(kernel=p.kernels.FromBasis(lambda x: x[0])),
        p.MultiOutput(p.Ridge(basis=lambda x: x[0])),
    ):
        refuses("OrderedDict", lambda model=model: model.fit(X, y))
    assert p.Ridge(basis=p.bases.Gaussian([1, 2])).fit(X, y).terms_[0] == "gaussian(temp, 1)"
    ordered = [OrderedDict([("volts", row["volts"]), ("temp", row["temp"])]) for row in rows]
    assert p.Ridge(0).fit(ordered, y).predict_one([1, 10]) == 32


def warnings():
    model, received = p.StreamingRegression(), []
    for i in range(30):
        if i == 20:
            p.on_warning(received.append)
        model.learn_one(5, i).predict_one(5)
    assert len(received) == 10 and isinstance(received[0], p.RankWarning)


def esp8266():
    class Math:
        def __getattr__(self, name):
            assert name not in ("log10", "log2", "tanh", "expm1", "inf", "nan", "isclose"), name
            return getattr(math, name)

    sys.modules["math"] = Math()
    for t in (-30, -1.5, -1, 1e-9, 0, 0.4):
        assert abs(p.kernels.Tanh()(t, 1) - math.tanh(t)) <= 1e-6 * abs(math.tanh(t))
    v, A = p.Vector([1, 2]), p.Matrix([[1, 2], [3, 4]])
    assert v @ A == p.Vector([7, 10]) != A
    p.Matrix([[1 / (i + j + 1) for j in range(6)] for i in range(6)]).inverse()


def every_file_loads():
    for name in set(os.listdir(p.__path__)) - {"__init__.py"}:
        __import__("pureregress." + name.split(".")[0])


def classes_are_whole():
    class Mine(p.Ridge):
        def __init__(self):
            super().__init__(2)

    assert p.Matrix.identity(2) == p.Matrix([[1, 0], [0, 1]])
    model = Mine().fit([-1, 0, 1], [0, 2, 4])
    assert isinstance(model, p.Ridge) and isinstance(model.coef_, p.Vector) and model.coef_[0] == 1
    p.limits.MAX_FEATURES = 1
    refuses("MAX_FEATURES", lambda: model.fit([[1, 2]], [3]))


def vectors_sum():
    assert sum([p.Vector([1, 2]), p.Vector([3, 4])]) == p.Vector([4, 6])


def textbook():
    from pureregress import textbook

    assert textbook.Matrix([[2, 0], [0, 4]]).inverse().rows[1].entries == (0, 0.25)
    assert abs(p.Ridge(2, solver=textbook.ridge).fit([-1, 1], [0, 4]).coef_[0] - 1) < 1e-6


def load_names_the_cause():
    p.save(stream(1).fit([1, 2, 3], [3, 4, 6]), PATH)
    messages = set()

    def load_at_each_depth():
        try:
            p.load(PATH)
        except ValueError as error:
            messages.add(str(error))
        load_at_each_depth()

    try:
        load_at_each_depth()
    except RuntimeError:
        assert messages and all("ran out of stack" in each for each in messages), messages
    with open(PATH) as file:
        text = file.read()
    for old, new in ("Polynomial", "Spline"), ('"degree"', '"knots"'):
        with open(PATH, "w") as file:
            file.write(text.replace(old, new))
        refuses("needs a newer version", lambda: p.load(PATH))


p = __import__("pureregress")
globals()[sys.argv[1]]()
