"""A fitted model as C99 that is C++ too, in doubles or in floats.

Several models can share a file, since each function holds its own arrays, and the names of its
helper functions include its name.
"""

import pkgutil
import re
from string import Template

from ..bases.fourier import PHASE_NOISE
from ..errors import PureRegressError
from ..models.base import Model
from .accuracy import Trial
from .expressions import Formulas, in_fours
from .float32 import LARGEST, LAST_PHASE, SMALLEST, shortest
from .simulation import DOUBLE, FLOAT

PREFIX = "pureregress_"  # It starts every name that we define, except the function's own.
RESERVED_START = rf"_|(?i:{PREFIX})|(M|FP|DBL|FLT|LDBL|HUGE|MATH)_[A-Z0-9]"


def require_c_name(name: object) -> None:
    """Refuse a name that would not compile, as C or as C++, or would replace a library function."""
    if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
        raise PureRegressError(
            f"name must be a C identifier, not {name!r}: "
            "use ASCII letters, digits and underscores, and start with a letter"
        )
    listed = (pkgutil.get_data(__name__, "reserved_c_names.txt") or b"").decode()
    if name in re.sub("#.*", "", listed).split() or re.match(RESERVED_START, name):
        raise PureRegressError(
            f"the name {name!r} is a reserved identifier in C, C++ or their libraries: "
            f"choose another, such as 'predict_{name.strip('_')}'"
        )


# $real is the type, and $f the suffix of its literals and functions. The casts are for AVR, whose
# expf and the like return a double.
HELPERS = {
    "square": """\
static $real ${own}square($real t)
{
    return t * t;
}""",
    "step": """\
static $real ${own}step($real t)
{
    return t > 0 ? 1.0$f : t < 0 ? 0.0$f : 0.5$f + t;
}""",
    "logistic": """\
static $real ${own}logistic($real t)
{
    const $real tail = ${cast}exp$f(-fabs$f(t));
    return (t >= 0 ? 1.0$f : tail) / (1.0$f + tail);
}""",
    "wave": """\
static $real ${own}wave($real t, int quarters)
{
    static const $real exact[4] = {0.0$f, 1.0$f, 0.0$f, -1.0$f};
    const $real pi = 3.141592653589793$f, angle = ${cast}fmod$f(t, 2.0$f);
    const $real nearest = ${cast}floor$f(2.0$f * angle + 0.5$f);
    if (sizeof t < 8 && ${cast}fabs$f(t) > $last_phase$f)
        return (${real})NAN; /* Rounding decides the phase: subtract an origin from x. */
    if (${cast}fabs$f(angle - nearest / 2.0$f) <= $noise$f * ${cast}fabs$f(t))
        return exact[((int)nearest + quarters + 8) % 4];
    return quarters ? ${cast}cos$f(pi * angle) : ${cast}sin$f(pi * angle);
}""",
}
# On AVR, a double is a float32. There, a literal that is too small for one draws a warning.
SHORT_DOUBLE = "#if DBL_MANT_DIG < 53"
TINY = PREFIX.upper() + "TINY"
DEFINE_TINY = f"{SHORT_DOUBLE}\n#define {TINY}(v) 0.0\n#else\n#define {TINY}(v) (v)\n#endif"


class C:
    """Writes numbers and function calls in C, and records which functions were called."""

    def __init__(self, name: str, real: str) -> None:
        self.real = real
        self.own = f"{PREFIX}{name}_"
        self.suffix = "f" if real == "float" else ""
        self.cast = "(float)" if real == "float" else ""
        self.called: set[str] = set()

    def constant(self, value: float) -> str:
        if self.real == "float":
            if abs(value) > LARGEST:
                raise PureRegressError(
                    f"the model holds {value:.3g}, which is too large for a float: "
                    "rescale X or y, or export it in doubles"
                )
            return shortest(value) + "f"
        if 0 < abs(value) < SMALLEST:
            self.called.add(TINY)
            return f"{TINY}({value!r})"
        return repr(value)

    def call(self, function: str, *arguments: str) -> str:
        self.called.add(function)
        spelt = self.own + function if function in HELPERS else self.cast + function + self.suffix
        return f"{spelt}({', '.join(arguments)})"

    def step(self, j: int, center: float) -> str:
        return self.call("step", f"x[{j}] - {self.constant(center)}")

    def helpers(self) -> list[str]:
        """The C source of each helper function that was called."""
        words = {"real": self.real, "own": self.own, "f": self.suffix, "cast": self.cast}
        texts = [Template(text) for name, text in HELPERS.items() if name in self.called]
        return [text.substitute(words, noise=PHASE_NOISE, last_phase=LAST_PHASE) for text in texts]


def to_c(model: Model, *, name: str = "predict", dtype: str = "double") -> str:
    """Write a fitted model as C source that defines `dtype name(const dtype *x)` for one row.

    The source is C99, and compiles as C++ too. Link it with `-lm`. It is right to 9 digits in
    doubles and 4 in floats (6 and 3 if it calls a function such as exp), measured against how much
    y varies. The source of a kernel model may hold its training rows.

    Args:
        model: A fitted model of one target, whose basis or kernel is a built-in one.
        name: The name of the C function.
        dtype: The C type that it calculates in, `"double"` or `"float"`. If the model needs
            doubles, the source does not compile where a double has only 32 bits, as on AVR.

    Returns:
        The text of a C file.

    Raises:
        PureRegressError: If the type has too few digits or too small a range for the model, if C
            does not allow the name, or if the model is not fitted, is a `MultiOutput`, or has a
            basis or kernel of your own.

    >>> from pureregress import LinearRegression
    >>> model = LinearRegression().fit([1, 2], [3, 5])
    >>> "float celsius(const float *x)" in to_c(model, name="celsius", dtype="float")
    True
    """
    require_c_name(name)
    if not isinstance(dtype, str) or dtype not in ("double", "float"):
        raise PureRegressError(f"dtype must be 'double' or 'float', not {dtype!r}")
    trial = Trial(model)
    arithmetic = FLOAT if dtype == "float" else DOUBLE
    form = trial.best_form(arithmetic, FLOAT)
    c = C(name, dtype)
    m = Formulas(form, c)
    signature = f"{dtype} {name}(const {dtype} *x)"
    function = "\n".join([signature, "{", *["    " + line for line in _body(m, c)], "}"])
    trial.require(form, arithmetic)
    for_short_doubles = [DEFINE_TINY] if TINY in c.called else []
    fault = trial.fault(form, FLOAT)
    if fault:
        message = f"{name}: a double has only 32 bits here, and {fault}"
        for_short_doubles.append(f'{SHORT_DOUBLE}\n#error "{message}"\n#endif')
    heading = [f"/* {line} */" for line in m.comments()]
    heading += ["#include <float.h>"] * bool(for_short_doubles) + ["#include <math.h>"]
    prototype = f'#ifdef __cplusplus\nextern "C"\n#endif\n{signature};'
    parts = ["\n".join(heading), *for_short_doubles, prototype, *c.helpers(), function]
    return "\n\n".join(parts) + "\n"


def _body(m: Formulas, c: C) -> list[str]:
    n = len(m.features)
    zero = c.constant(0.0)
    lines = [
        *_array("weights", m.weights, c),
        *(_array("points", m.points, c) if m.pair else []),
        f"{c.real} f[{max(n, 1)}] = {{{zero}}}, total = {m.start};",
        *[f"f[{j}] = {feature};" for j, feature in enumerate(m.features)],
        *([] if any("x[" in feature for feature in m.features) else ["(void)x;"]),
        f"for (long i = 0; i < {len(m.weights)}; i++) {{",
    ]
    if m.pair:
        lines += [
            f"    {c.real} t = {zero};",
            f"    for (long j = 0; j < {n}; j++) {{",
            f"        const {c.real} a = points[i * {n} + j], b = f[j];",
            f"        t += {m.pair};",
            "    }",
        ]
    return [*lines, f"    total += weights[i] * {m.term};", "}", f"return {m.result};"]


def _array(name: str, values: list[float], c: C) -> list[str]:
    rows = in_fours(list(map(c.constant, values or [0.0])), ", ")
    return [f"static const {c.real} {name}[] = {{", *[f"    {row}," for row in rows], "};"]
