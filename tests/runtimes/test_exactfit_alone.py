"""A copy of exactfit.py runs alone on every runtime, in a small heap, and through power cuts."""

import json
import shutil
import subprocess
import sys
from fractions import Fraction
from random import Random

import pytest

from pureregress.exactfit import Fit, PolynomialFit
from tests.support import ROOT, program, true_weights

SCRIPTS = ROOT / "tests" / "runtimes" / "scripts"
NODE = SCRIPTS / "exactfit_node.py"
RUNTIMES = [sys.executable, "pypy3", "micropython", "micropython-float32"]
every_runtime = pytest.mark.parametrize("name", RUNTIMES, ids=["cpython", *RUNTIMES[1:]])
# Floats travel as a whole number and an exponent, since text does not give them back on float32.
START = """import json
from math import frexp, ldexp
from exactfit import *
def parts(x):
    return [int(ldexp(frexp(x)[0], 53)), frexp(x)[1] - 53]
def refusal(function, *arguments):
    try:
        function(*arguments)
    except (ValueError, OverflowError) as error:
        return type(error).__name__ + ": " + str(error)
"""


@pytest.fixture
def run(tmp_path):
    shutil.copy(ROOT / "pureregress" / "exactfit.py", tmp_path)

    def run(name, script, *arguments, heap=None):
        (tmp_path / "main.py").write_text(script, encoding="utf-8")
        options = ["-X", f"heapsize={heap}K"] if heap else []
        command = [program(name), *options, "main.py", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.splitlines()

    return run


def value(parts):
    return parts[0] * Fraction(2) ** parts[1]


def nearest(x, name):
    """The runtime's nearest float to a Fraction, or None past its range. `round` ties to even."""
    bits, lowest, highest = (24, -149, 128) if "float32" in name else (53, -1074, 1024)
    exponent = x.numerator.bit_length() - x.denominator.bit_length()
    exponent += abs(x) >= Fraction(2) ** exponent
    unit = Fraction(2) ** max(exponent - bits, lowest)
    result = round(x / unit) * unit
    return result if abs(result) < 2**highest else None


@every_runtime
def test_division_gives_the_nearest_float_at_ties_and_at_both_ends_of_the_range(name, run):
    random = Random(0)
    bits, ends = (24, [-149, -126, 0, 128]) if "float32" in name else (53, [-1074, -1022, 0, 1024])
    cases = [(0, -5)]
    for _ in range(1500):
        top = random.choice([random.getrandbits(bits + 1), 2 ** (bits + 1) - 1, 1, 3])
        x = top * Fraction(2) ** (random.choice(ends) + random.randint(-3, 3) - top.bit_length())
        factor = random.choice([1, -1]) * (1 + random.getrandbits(random.randint(1, 200)))
        top = random.choice([1, -1]) * x.numerator * factor + random.choice([0, 0, 1, -1])
        cases.append((top, x.denominator * factor))
    script = f"""for a, b in json.loads({json.dumps(cases)!r}):
    print(json.dumps(refusal(rounded, a, b) or parts(rounded(a, b))))"""
    got = map(json.loads, run(name, START + script))
    got = [None if "OverflowError" in g[:13] else value(g) for g in got]
    assert got == [nearest(Fraction(*case), name) for case in cases]


@every_runtime
def test_fits_give_the_nearest_floats(name, run):
    random = Random(1)

    def column():
        exponent = random.randint(-30, 5)
        return [
            [random.randint(-(2**24), 2**24), exponent + random.randint(-3, 3)] for _ in range(6)
        ]

    cases = [[column(), column(), column()] for _ in range(60)]
    script = f"""for case in json.loads({json.dumps(cases)!r}):
    x, z, y = [[ldexp(*v) for v in column] for column in case]
    fit = polyfit(x, y, 2)
    answers = lstsq([[1, a, b] for a, b in zip(x, z)], y, 0.25) + fit.weights(z[0])
    print(json.dumps([parts(w) for w in answers + [fit.predict(z[0])]]))"""
    lines = run(name, START + script)
    assert len(lines) == len(cases)
    for case, line in zip(cases, lines):
        x, z, y = (list(map(value, column)) for column in case)
        rows = [[1, a, b] for a, b in zip(x, z)]
        want = true_weights(rows, y, alpha=0.25, intercept=False)[1:]
        want += true_weights([[a - z[0], (a - z[0]) ** 2] for a in x], y)
        assert list(map(value, json.loads(line))) == [nearest(w, name) for w in [*want, want[3]]]


@every_runtime
def test_mistakes_are_refused_and_unix_times_fit(name, run):
    script = """
for bad in float("nan"), float("inf"), -float("inf"), None, "1", [1]:
    print(refusal(Fit(1).add, [bad], 1))
for bad in None, 2.5, "2":
    print(refusal(Fit, bad))
print(refusal(Fit(1).add, 3, 1))
celsius = [18.1, 19.3, 20.2, 21.7]
print(refusal(lstsq, [[1, c, c + 273.15] for c in celsius], [2, 3, 3, 4]))
print(refusal(lstsq, [[1, c + 273.15, c] for c in celsius], [2, 3, 3, 4]))
print(refusal(lstsq, [[1]], [10**400]))
print(lstsq([[True, 1766000000 + i] for i in range(4)], [2, 3, 3, 4])[1] == 3 / 5)
"""
    causes = ["not a finite"] * 6 + ["width"] * 3 + ["list", *["combination"] * 2, "overflows"]
    *refusals, fits = run(name, START + script)
    assert fits == "True" and len(refusals) == len(causes)
    for line, cause in zip(refusals, causes):
        assert line.startswith("ValueError") and cause in line


def test_a_state_travels_between_a_board_and_a_desktop(run):
    desktop = PolynomialFit(1, alpha=0.1)
    desktop.add(0.1, 0.3)
    script = f"""
fit = Fit.from_state(json.loads({json.dumps(desktop.state())!r}))
fit.add(-0.375, 1766000001)
print(json.dumps(fit.state()))
fit = Fit(3)
for c in 18.1, 19.3, 20.2, 21.7:
    fit.add([1, c, c + 273.15], c)
print(json.dumps(fit.state()))
"""
    first, second = map(json.loads, run("micropython-float32", START + script))
    desktop.add(-0.375, 1766000001)
    assert first == desktop.state()
    with pytest.raises(ValueError, match="combination"):  # The board's rounding is remembered.
        Fit.from_state(second).weights()


def test_the_cubic_node_learns_and_restarts_in_36_kb(run):
    for readings in 1000, 2000:
        (line,) = run("micropython-float32", NODE.read_text(encoding="utf-8"), heap=36)
        count, celsius = line.split()[:2]
        assert int(count) == readings and float(celsius) == pytest.approx(25, abs=0.001)


def test_the_magnetometer_fits_in_40_kb(run):
    script = (SCRIPTS / "exactfit_magnetometer.py").read_text(encoding="utf-8")
    assert float(run("micropython-float32", script, heap=40)[0]) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("file_system", ["VfsFat", "VfsLfs2"])
def test_the_node_survives_a_power_cut_at_any_write_and_then_another(file_system, run):
    script = (SCRIPTS / "exactfit_power_cuts.py").read_text(encoding="utf-8")
    assert int(run("micropython", script, NODE, file_system)[0]) > 20
