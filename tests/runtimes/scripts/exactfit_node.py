import json

from exactfit import PolynomialFit

paths = ["fit-a.json", "fit-b.json"]  # Two copies: a power cut can spoil only one.


def measure(i):
    """Your hardware goes here: a thermistor's 12-bit counts, and the true temperature."""
    counts = 1730 + i * 37 % 550
    u = (counts - 2048) / 100
    return counts, 25 + 2.2 * u + 0.02 * u**2 + 0.003 * u**3 + (i % 11 - 5) / 100


def restore():
    for _ in range(2):
        paths.reverse()  # The copy that we read is last in the list, so `save` rewrites it last.
        try:
            with open(paths[-1]) as file:
                return PolynomialFit.from_state(json.load(file))
        except (OSError, ValueError):  # It is missing, or the power was cut as it was written.
            pass
    return PolynomialFit(3)


def save(fit):
    for path in paths:
        with open(path, "w") as file:
            json.dump(fit.state(), file)


fit = restore()
for i in range(1000):
    counts, celsius = measure(i)
    try:
        if 0 < counts < 4095:  # A broken sensor reads at one end of its range.
            fit.add(counts, celsius)
    except ValueError as error:  # The temperature is None or NaN, and the fit is as it was.
        print(error)
    if i % 250 == 249:  # Each save wears the flash.
        save(fit)
print(fit.count, fit.predict(2048), fit.weights(center=2048))
