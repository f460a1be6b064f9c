"""A fitted model as a standalone `predict(x)`, in Python or in C."""

from __future__ import annotations

import re
import textwrap
from typing import Any

from ..bases.fourier import PHASE_NOISE
from .formulas import Formulas

# Each helper that a formula may call: in Python, and in C.
HELPERS = {
    "square": (
        "def square(t):\n    return t * t",
        "static double square(double t)\n{\n    return t * t;\n}",
    ),
    "step": (
        "def step(t):\n    return 1.0 if t > 0 else 0.0 if t < 0 else 0.5 + t",
        "static double step(double t)\n{\n    return t > 0 ? 1.0 : t < 0 ? 0.0 : 0.5 + t;\n}",
    ),
    "logistic": (
        """def logistic(t):
    small = exp(-abs(t))
    return (1.0 if t >= 0 else small) / (1.0 + small)""",
        """static double logistic(double t)
{
    const double small = exp(-fabs(t));
    return (t >= 0 ? 1.0 : small) / (1.0 + small);
}""",
    ),
    "wave": (
        f"""def wave(t, quarters):
    angle = fmod(t, 2.0)
    nearest = floor(2.0 * angle + 0.5)
    if abs(angle - nearest / 2.0) <= {PHASE_NOISE} * abs(t):
        return (0.0, 1.0, 0.0, -1.0)[(int(nearest) + quarters) % 4]
    return cos(pi * angle) if quarters else sin(pi * angle)""",
        f"""static double wave(double t, int quarters)
{{
    static const double exact[4] = {{0.0, 1.0, 0.0, -1.0}};
    const double pi = 3.141592653589793, angle = fmod(t, 2.0), nearest = floor(2.0 * angle + 0.5);
    if (fabs(angle - nearest / 2.0) <= {PHASE_NOISE} * fabs(t))
        return exact[((int)nearest + quarters + 8) % 4];
    return quarters ? cos(pi * angle) : sin(pi * angle);
}}""",
    ),
}
MATH = ("cos", "exp", "floor", "fmod", "pi", "pow", "sin", "tanh")
JYTHON_NUMBERS = 500  # Java limits a method to 64 KB, which a longer list of literals would pass.


def to_python(model: Any) -> str:
    """Source that defines `predict(x)` for one row. It needs only `math`, and runs on Python 2.7.

    >>> from pureregress import LinearRegression
    >>> space = {}
    >>> exec(to_python(LinearRegression().fit([1, 2], [3, 5])), space)
    >>> space["predict"]([10])
    21.0
    """
    m = Formulas(model)
    n = len(m.features)
    body = [
        "def predict(x):",
        "    x = [float(v) for v in ([x] if isinstance(x, (int, float)) else x)]",
        f"    if len(x) != {m.width}:",
        f"        raise ValueError('x must hold {m.width} numbers, not %d' % len(x))",
        f"    f = [0.0] * {n}",
        *[f"    f[{j}] = {feature}" for j, feature in enumerate(m.features)],
        f"    total = {m.intercept}",
        "    for i, weight in enumerate(WEIGHTS):",
    ]
    if m.kernel:
        body += [
            "        t = 0.0",
            f"        for a, b in zip(POINTS[i * {n}:(i + 1) * {n}], f):",
            f"            t += {m.pair}",
        ]
    body += [f"        total += weight * {_term(m)}", "    return total"]
    arrays = [_python_array(name, values) for name, values in _arrays(m).items()]
    code = "\n\n\n".join([*_helpers(body, 0), "\n".join(body)])
    used = ", ".join(name for name in MATH if re.search(rf"\b{name}\b", code))
    header = "\n".join(f"# {line}" for line in _header(m)) + (
        f"\nfrom math import {used}" if used else ""
    )
    return "\n\n".join([header, *arrays]) + f"\n\n\n{code}\n"


def to_c(model: Any) -> str:
    """C99 source that defines `double predict(const double *x)`. Link it with -lm.

    >>> from pureregress import LinearRegression
    >>> "double predict(const double *x)" in to_c(LinearRegression().fit([1, 2], [3, 5]))
    True
    """
    m = Formulas(model)
    n = len(m.features)
    body = [
        "double predict(const double *x)\n{",
        f"    double f[{max(n, 1)}] = {{0.0}}, total = {m.intercept};",
        *[f"    f[{j}] = {feature};" for j, feature in enumerate(m.features)],
        *([] if any("x[" in feature for feature in m.features) else ["    (void)x;"]),
        f"    for (long i = 0; i < {len(m.weights)}; i++) {{",
    ]
    if m.kernel:
        body += [
            "        double t = 0.0;",
            f"        for (long j = 0; j < {n}; j++) {{",
            f"            const double a = POINTS[i * {n} + j], b = f[j];",
            f"            t += {m.pair};",
            "        }",
        ]
    body += [f"        total += WEIGHTS[i] * {_term(m)};", "    }", "    return total;", "}"]
    arrays = [_c_array(name, values) for name, values in _arrays(m).items()]
    header = "\n".join(f"/* {line} */" for line in _header(m)) + "\n#include <math.h>"
    prototype = "double predict(const double *x);"
    return "\n\n".join([header, prototype, *arrays, *_helpers(body, 1), "\n".join(body)]) + "\n"


def _arrays(m: Formulas) -> dict[str, list[str]]:
    return {"WEIGHTS": m.weights, "POINTS": m.points} if m.kernel else {"WEIGHTS": m.weights}


def _term(m: Formulas) -> str:
    return m.kernel or "f[i]"


def _header(m: Formulas) -> list[str]:
    """Comments. A name keeps only characters that cannot end a comment, or act within one."""
    names = [re.sub(r"[^\w .,()\[\]^+%-]", "_", name, flags=re.ASCII) for name in m.names]
    title = "A regression model, exported by pureregress."
    return [title] + [f"x[{j}] is '{name}'" for j, name in enumerate(names)]


def _helpers(body: list[str], language: int) -> list[str]:
    return [texts[language] for name, texts in HELPERS.items() if name + "(" in "".join(body)]


def _wrapped(values: list[str]) -> str:
    return textwrap.indent(
        "\n".join(", ".join(values[i : i + 4]) + "," for i in range(0, len(values), 4)), "    "
    )


def _python_array(name: str, values: list[str]) -> str:
    if len(values) <= JYTHON_NUMBERS:
        return f"{name} = [\n{_wrapped(values)}\n]"
    parts = [
        " ".join(values[i : i + JYTHON_NUMBERS]) for i in range(0, len(values), JYTHON_NUMBERS)
    ]
    lines = "".join(f"    '{part}',\n" for part in parts)
    return f"{name} = [float(v) for part in [\n{lines}] for v in part.split()]"


def _c_array(name: str, values: list[str]) -> str:
    return f"static const double {name}[] = {{\n{_wrapped(values or ['0.0'])}\n}};"
