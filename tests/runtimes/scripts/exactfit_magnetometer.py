"""Fit an ellipsoid to 1,000 readings of a magnetometer, from the saved state if there is one."""

import json
from math import cos, sin

from exactfit import Fit


def features(i):
    x = 12.5 + 48 * sin(i * 0.37) * cos(i * 1.1)
    y = -7.25 + 52 * sin(i * 0.37) * sin(i * 1.1)
    z = 20.1 + 45 * cos(i * 0.37)
    return [x * x, y * y, z * z, x * y, x * z, y * z, x, y, z]


try:
    with open("magnetometer.json") as file:
        fit = Fit.from_state(json.load(file))
except OSError:
    fit = Fit(9)
for i in range(1000):
    fit.add(features(i), 1)
with open("magnetometer.json", "w") as file:
    json.dump(fit.state(), file)
print(fit.predict(features(1000)))
