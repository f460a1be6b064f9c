"""`pureregress fit`: make the model that the flags ask for, fit it to a table, and report on it.

Least squares and ridge need only sums over the rows, so they take one block at a time, and the
file may be larger than memory. The other models hold all the rows.
"""

from __future__ import annotations

import json
import math
import re
import sys
from argparse import Namespace
from fractions import Fraction
from itertools import compress
from random import Random
from typing import Any

from .. import bases, kernels, limits, solvers
from ..bases.basis import as_basis
from ..errors import PureRegressError
from ..exact.sums import Moments
from ..inference.summary import summarize
from ..kernels import Kernel, as_kernel
from ..models.base import Model, adopt, fit_of
from ..models.input_data import Table
from ..models.kernel_ridge import KernelModel, KernelRidge
from ..models.linear import LinearRegression, Ridge
from ..models.ridge_cv import KernelRidgeCV, RidgeCV
from ..models.streaming import StreamingRegression
from ..scalars.argument_checks import not_negative
from ..scalars.matrix_checks import fraction
from ..scalars.number_types import Column
from ..scalars.type_aliases import Scalar
from ..solvers.exact import Exact
from ..tables.column_selection import Selection
from ..tables.column_types import UsedColumn, encode
from ..tables.reader import Source, opened
from ..tables.suspect_data import Extremes, note_codes
from ..text_output import note, printable, progress, showing_progress

SAMPLE_ROWS = 5000  # Of a streamed file, about this many rows are kept, for the plot.
STATISTICS = "stderr t pvalues r_squared adjusted_r_squared residual_sd f_statistic f_pvalue"
LONGEST_FRACTION = 200  # Characters. A longer one is shown as a decimal.


def run(options: Namespace) -> None:
    """Fit, write the files that were asked for, and print the result."""
    model = chosen_model(options)
    if options.plot:  # A wrong name is refused now, and not after a long fit.
        from ..plot.svg import require_svg_name

        require_svg_name(options.plot)
    limits.MAX_FEATURES = options.max_features or limits.MAX_FEATURES
    limits.MAX_KERNEL_ROWS = options.max_kernel_rows or limits.MAX_KERNEL_ROWS
    with showing_progress(), opened(options.file, options.encoding, options.lines) as file:
        selection = Selection(Source(file, vars(options), note, {}), vars(options))
        fitted = Fitted(model, selection, options.exact)
        found = facts(fitted)
    for line in omissions(fitted) if options.json else []:
        note(line)
    if options.save:
        from ..saving.save_and_load import save

        save(model, options.save)
    if options.plot:
        from ..plot.regression_plots import Sample, fit_figure

        sample = Sample(model, fitted.X, fitted.y, selection.target.name)
        title = f"A sample of the {fitted.rows:,} rows" if len(fitted.y) < fitted.rows else None
        fit_figure(sample, title).save(options.plot)
    print(as_json(found) if options.json else as_text(fitted, found))


class Fitted:
    """A model fitted to the selected columns. X and y hold their rows, or a sample of them."""

    def __init__(self, model: Model, selection: Selection, exact: bool) -> None:
        self.model, self.selection, self.rows = model, selection, 0
        self.stream = stream = _stream_for(model)
        share, random = SAMPLE_ROWS / selection.survey.rows if stream else 1, Random(0)
        kept: list[list[Scalar]] = [[] for _ in range(len(selection.terms) + 1)]
        terms = [use for use in selection.uses for _ in use.terms()]  # The origin of each column.
        extremes = {j: Extremes(use.name) for j, use in enumerate(terms) if use.levels is None}
        for block in selection.source.blocks("fitting"):
            columns = encode(block, selection.uses, selection.mark, exact)[0]
            if stream and columns[0]:
                stream.partial_fit(_table(columns[:-1], selection.terms), columns[-1])
            chosen = [random.random() < share or not self.rows + i for i in range(len(columns[0]))]
            for values, column in zip(kept, columns):
                values += compress(column, chosen)
            for j, ends in extremes.items():
                ends.add(columns[j])
            self.rows += len(columns[0])
            if isinstance(model, KernelModel) and self.rows > limits.MAX_KERNEL_ROWS:
                limits.enforce("MAX_KERNEL_ROWS", selection.survey.rows, "rows for a kernel")
        if not self.rows:
            raise selection.no_rows()
        self.X, self.y = _table(kept[:-1], selection.terms), kept[-1]
        note_codes(list(extremes.values()), selection.survey, selection.uses)
        if isinstance(model, (RidgeCV, KernelRidgeCV)):
            model.alphas = alphas_for(model, self.X, exact)
        progress.text = f"solving for {self.rows:,} rows"
        if stream:
            adopt(model, fit_of(stream).replace(sums=None))
        else:
            model.fit(self.X, self.y)
        table = {  # What `predict` needs, to read a new table as this one was read.
            "header": selection.source.header,
            "decimal": selection.mark,
            "settled": selection.survey.settled,
            "target": selection.target.name,
            "missing": selection.source.missing.given,
            "comment": selection.source.dialect.comment,
            "strip": selection.source.strip,
            "columns": [
                {"name": c.name, "levels": c.levels, "every_level": c.every_level, "sign": c.sign}
                for c in selection.features
            ],
        }
        adopt(model, fit_of(model).replace(table=table))


def _table(columns: list[list[Scalar]], names: list[str]) -> Table:
    return Table([Column(column) for column in columns], names)


def _stream_for(model: Model) -> StreamingRegression | None:
    """A stream that gives the same fit, if the model needs only the exact sums."""
    if isinstance(model, (LinearRegression, Ridge)) and isinstance(model.solver or Exact(), Exact):
        alpha = getattr(model, "alpha", 0)
        return StreamingRegression(alpha, fit_intercept=model.fit_intercept, basis=model.basis)
    return None


# The report.


def facts(fitted: Fitted) -> dict[str, Any]:
    """The fields of the JSON object, and the `summary` where there is one."""
    model: Any = fitted.model
    selection, is_kernel = fitted.selection, isinstance(model, KernelModel)
    terms = [f"k(row {i + 1}, x)" for i in range(fitted.rows)] if is_kernel else model.terms_
    weights = [model.intercept_, *(model.dual_coef_ if is_kernel else model.coef_)]
    first = 0 if fit_of(model).fit_intercept else 1
    found: dict[str, Any] = {
        "target": selection.target.name,
        "features": [column.name for column in selection.features],
        "dropped_columns": list(selection.dropped),
        "rows_used": fitted.rows,
        "rows_dropped": selection.survey.rows - fitted.rows,
        "alpha": fit_of(model).alpha,
        "terms": ["intercept", *terms][first:],
        "coefficients": weights[first:],
    }
    if isinstance(model.intercept_, Fraction):
        found["exact_coefficients"] = list(map(str, weights[first:]))
    if hasattr(model, "alpha_") and model.alpha_ in (model.alphas[0], model.alphas[-1]):
        note(f"the best alpha, {float(model.alpha_):g}, is the smallest or the largest one tried")

    if fitted.stream:
        model.predict(fitted.X)  # It warns if the coefficients are of little use once rounded.
    if is_kernel or fit_of(model).alpha:
        sums = fitted.stream and fit_of(fitted.stream).sums
        score = _r_squared(sums, weights) if sums else model.score(fitted.X, fitted.y)
        return {**found, "r_squared": score}
    summary = summarize(fitted.stream) if fitted.stream else summarize(model, fitted.X, fitted.y)
    found.update({name: getattr(summary, name) for name in STATISTICS.split()})
    return {**found, "r_squared_centered": summary.centered, "summary": summary}


def _r_squared(moments: Moments, weights: list[Any]) -> float:
    """R² from the sums alone, since the residuals are [1 | Φ | y] times (−b, −w, 1)."""
    v = [-Fraction(w) for w in weights] + [Fraction(1)]
    pairs = [(i, j) for i in range(len(v)) for j in range(i + 1) if moments.ratio(i, j)[0]]
    rss = sum(v[i] * v[j] * Fraction(*moments.ratio(i, j)) * (1 + (i != j)) for i, j in pairs)
    total = Fraction(*moments.spread(-1))
    if not total:
        note("R^2 is undefined (NaN), because the target is constant", "warning")
    return float(1 - rss / total) if total else math.nan


def as_json(found: dict[str, Any]) -> str:
    """The report as one JSON object. A value that is undefined or infinite is null."""

    def written(value: Any) -> Any:
        if isinstance(value, (str, int)):
            return value
        if hasattr(value, "__iter__"):
            return list(map(written, value))
        return float(value) if math.isfinite(value) else None

    fields = {name: written(value) for name, value in found.items() if name != "summary"}
    return json.dumps(fields, indent=2)


def omissions(fitted: Fitted) -> list[str]:
    """The columns and rows that were left out, and why."""
    selection = fitted.selection
    lines = [f"dropped column {name}: {why}" for name, why in selection.dropped.items()]
    missing = selection.survey.rows - fitted.rows
    if missing:
        rows = "1 row" if missing == 1 else f"{missing} rows"
        lines.append(f"dropped {rows} with missing values, in {selection.gaps()}")
    return lines


def _described(column: UsedColumn) -> str:
    """A feature's name and, if it is text, the level that the others are compared with."""
    if not column.levels:
        return column.name
    first = column.levels[0] or "blank"
    coding = "every level" if column.every_level else f"compared with {first}"
    return f"{column.name} (text, {coding})"


def as_text(fitted: Fitted, found: dict[str, Any]) -> str:
    """The report as text, with the equation and the table of coefficients."""
    lines = [
        f"target: {found['target']}",
        f"features: {', '.join(map(_described, fitted.selection.features))}",
        f"rows used: {fitted.rows}",
        *omissions(fitted),
        "",
        *_equation(fitted.model, found),
        "",
    ]
    closing = found.get("summary") or (
        f"alpha {float(found['alpha']):g}; R^2 on these rows {float(found['r_squared']):.6g}\n"
        "A penalised fit has no standard errors or p values."
    )
    return "\n".join([*map(printable, lines), str(closing)])


def _equation(model: Any, found: dict[str, Any]) -> list[str]:
    """The fitted equation, broken into lines."""
    start = f"{found['target']} ="
    if isinstance(model, KernelModel):
        constant = f" {float(model.intercept_):.12g} +" if fit_of(model).fit_intercept else ""
        return [f"{start}{constant} sum of a[i] * k(row i, x), with k = {fit_of(model).kernel}"]
    texts = found.get("exact_coefficients")
    if not texts or max(map(len, texts)) > LONGEST_FRACTION:
        texts = [f"{float(w):.12g}" for w in found["coefficients"]]
    lines = [start]
    for i, (text, term) in enumerate(zip(texts, found["terms"])):
        part = text if i == 0 else f"- {text[1:]}" if text[0] == "-" else f"+ {text}"
        part += "" if i == 0 and fit_of(model).fit_intercept else f" * {term}"
        if i and len(lines[-1]) + len(part) > 90:
            lines.append("   ")
        lines[-1] += " " + part
    return lines


# The model that the flags of `fit` ask for.


# For each name: the class, and its settings as the user writes them. A setting whose name is plural
# takes a list, and one in brackets is optional.
BASES = {
    "poly": (bases.Polynomial, ":DEGREE[:CENTER][:SCALE]"),
    "fourier": (bases.Fourier, ":FREQUENCIES"),
    "gaussian": (bases.Gaussian, ":CENTERS[:WIDTH]"),
    "sigmoid": (bases.Sigmoid, ":CENTERS[:SCALE]"),
    "heaviside": (bases.Heaviside, ":CENTERS"),
}
KERNELS = {
    "rbf": (kernels.RBF, "[:GAMMA]"),
    "linear": (kernels.Linear, ""),
    "poly": (kernels.Polynomial, ":DEGREE[:GAMMA][:COEF0]"),
    "tanh": (kernels.Tanh, "[:GAMMA][:COEF0]"),
}
SOLVERS = {
    "exact": solvers.Exact,
    "normal": solvers.NormalEquation,
    "qr": solvers.QR,
    "dual": solvers.Dual,
    "gd": solvers.GradientDescent,
}
MOST_ALPHAS = 60  # Each alpha that `--alpha auto` tries costs a fit.


def chosen_model(options: Namespace) -> Model:
    """The unfitted model. For --alpha auto, its alphas are set once the data are known."""
    auto = options.alpha == "auto"
    alpha: Scalar = 1 if options.kernel else 0
    if options.alpha is not None and not auto:
        alpha = _number(options.alpha, "--alpha", options.exact)
        not_negative(alpha, "--alpha")
    settings: dict[str, Any] = {"fit_intercept": not options.no_intercept}
    if options.kernel:
        if options.basis or options.solver:
            raise PureRegressError("--kernel can be used with neither --basis nor --solver")
        settings["kernel"] = _built(options.kernel, "--kernel", KERNELS, options.exact)
        return KernelRidgeCV(**settings) if auto else KernelRidge(alpha, **settings)
    if options.basis:
        settings["basis"] = _built(options.basis, "--basis", BASES, options.exact)
    if options.solver:
        settings["solver"] = _solver(options.solver)
    if auto:
        return RidgeCV(**settings)
    return Ridge(alpha, **settings) if alpha else LinearRegression(**settings)


def _number(text: str, what: str, exact: bool) -> Scalar:
    """The number in a flag. A decimal becomes a float or, with --exact, a Fraction."""
    value = fraction(text, what)
    if abs(value) > sys.float_info.max:
        raise PureRegressError(f"{what} is '{text[:40]}', which is too large for a float")
    if value.denominator == 1:
        return int(value)
    return value if exact else float(value)


def _built(spec: str, flag: str, choices: dict[str, Any], exact: bool) -> Any:
    """The basis or kernel that a text such as poly:2 describes."""
    name, *given = spec.lower().split(":")
    name = "poly" if name == "polynomial" else name
    if name not in choices:
        raise PureRegressError(f"{flag} has no '{name}': choose from {', '.join(choices)}")
    cls, usage = choices[name]
    slots = re.findall(r"\w+", usage.lower())
    if not len(slots) - usage.count("[") <= len(given) <= len(slots):
        raise PureRegressError(f"write {flag} {name}{usage}, not '{spec}'")
    settings = {}
    for slot, text in zip(slots, given):
        values = [_number(part, f"the {slot} of {flag}", exact) for part in text.split(",")]
        settings[slot] = values if slot.endswith("s") or len(values) > 1 else values[0]
    return cls(**settings)


def _solver(name: str) -> object:
    """The solver with this short name or class name, as in normal or normal-equation."""
    plain = name.lower().replace("-", "").replace("_", "")
    for short, cls in SOLVERS.items():
        if plain in (short, cls.__name__.lower()):
            return cls()
    raise PureRegressError(f"--solver has no '{name}': choose from {', '.join(SOLVERS)}")


def alphas_for(model: RidgeCV | KernelRidgeCV, X: Table, exact: bool) -> list[Any]:
    """The penalties that `--alpha auto` tries: powers of ten, in ascending order.

    Ridge shrinks a weight by s / (s + α), where s is its feature's sum of squares. So the alphas
    run from far below the smallest s to well above the largest.
    """
    if isinstance(model, KernelRidgeCV):
        sizes, below, above = _kernel_sizes(as_kernel(model.kernel), X), 5, 6
    else:
        sizes, below, above = _feature_sizes(model, X), 10, 3
    powers = [round(math.log10(s.numerator) - math.log10(s.denominator)) for s in sizes if s] or [0]
    high = min(max(max(powers) + above, -280), 300)  # A float must hold them.
    low = min(max(min(powers) - below, high - MOST_ALPHAS, -300), high - 10)
    return [_number(f"1e{power}", "--alpha", exact) for power in range(low, high + 1)]


def _feature_sizes(model: RidgeCV, X: Table) -> list[Fraction]:
    """An estimate of s for each feature: its range squared, times the number of rows."""
    origin = [] if model.fit_intercept else [0]
    features = [[*column.values, *origin] for column in as_basis(model.basis).columns(X.columns)]
    ranges = [Fraction(max(values)) - Fraction(min(values)) for values in features]
    return [X.rows * size**2 for size in ranges]


def _kernel_sizes(kernel: Kernel, X: Table) -> list[Fraction]:
    """The same for a kernel, from the squared distance that φ(x) moves over a column's range."""
    x = [min(column.values) for column in X.columns]
    sizes = []
    for j, column in enumerate(X.columns):
        z = [*x[:j], max(column.values), *x[j + 1 :]]
        xx, xz, zz = (Fraction(kernel(a, b)) for a, b in ((x, x), (x, z), (z, z)))
        sizes += [abs(xx - 2 * xz + zz), abs(zz)]
    return sizes
