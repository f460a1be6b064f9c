"""A program for the second release, with a star import and one reading at a time."""

# ruff: noqa: F403, F405
import sys

from pureregress import *

assert Matrix.identity(2) @ Vector([1, 2]) == Vector([1, 2])
received = []
on_warning(received.append)
model = StreamingRegression(basis=bases.Polynomial(2, center=1), forgetting=0.9)
for x in range(6):
    model.learn_one(x, x * x).predict_one(x)
assert len(received) == 2 and isinstance(received[0], RankWarning)
save(model, sys.argv[1] + "/model.json")
model = load(sys.argv[1] + "/model.json")
assert abs(model.predict_one(7) - 49) < 1e-4 and model.predict_sd(7) < 1e-3
assert abs(Lasso(0.5).fit([-1, 1], [-2, 2]).coef_[0] - 1.5) < 1e-6
print("passed")
