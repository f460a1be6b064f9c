"""`pureregress fit`: fit the model that the flags ask for to a table, and report on it."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from .. import limits
from ..progress import note, showing_progress
from ..tables.column_selection import Selection
from ..tables.reader import Source
from ..tables.text_file import opened
from .fit_report import as_json, as_text, facts, remarks
from .fitted_table import Fitted
from .model_flags import chosen_model, leaves_gamma_open
from .table_arguments import add_table_arguments

EXAMPLES = [
    "fit data.csv",
    "fit cars.csv --target mpg --features wt,hp --save model.json",
    "fit co2.csv --features year --basis poly:2:2000 --plot fit.svg",
    "fit data.csv --kernel rbf:0.5 --alpha auto",
]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    model = parser.add_argument_group("the model")
    model.add_argument(
        "--target", metavar="NAME", help="the column to predict (default: the last with data)"
    )
    model.add_argument(
        "--features",
        metavar="A,B",
        help="the columns to predict from (default: all the others, except labels, dates and "
        "columns that are mostly empty)",
    )
    model.add_argument(
        "--categorical", metavar="A,B", help="columns whose cells name categories, just as written"
    )
    model.add_argument(
        "--alpha",
        metavar="X|auto",
        help="the strength of the ridge penalty; auto chooses it by cross-validation (default: 0, "
        "or 1 with a kernel)",
    )
    model.add_argument(
        "--basis",
        metavar="SPEC",
        help="fit a curve with these basis functions: poly:DEGREE[:CENTER[:SCALE]], "
        "fourier:F,F..., gaussian:C,C...[:WIDTH], sigmoid:C,C...[:SCALE] or heaviside:C,C... "
        "Each F is a frequency, and each C a centre",
    )
    model.add_argument(
        "--kernel",
        metavar="SPEC",
        help="fit a curve with this kernel: rbf[:GAMMA], linear, poly:DEGREE[:GAMMA[:COEF0]] or "
        "tanh[:GAMMA[:COEF0]]. For rbf and tanh, GAMMA follows the features' spread by default",
    )
    model.add_argument(
        "--solver",
        metavar="NAME",
        help="exact (the default), normal (the normal equation), qr, dual or gd (gradient descent)",
    )
    model.add_argument("--no-intercept", action="store_true", help="fit no constant term")
    model.add_argument(
        "--exact", action="store_true", help="read the decimals as fractions, and round nothing"
    )
    model.add_argument(
        "--max-features", metavar="N", type=int, help="raise the limit on the number of features"
    )
    model.add_argument(
        "--max-kernel-rows", metavar="N", type=int, help="raise the limit on rows for a kernel"
    )
    add_table_arguments(parser)
    results = parser.add_argument_group("results")
    results.add_argument("--json", action="store_true", help="print the results as one JSON object")
    results.add_argument(
        "--save", metavar="FILE", help="save the model, for the predict and export commands"
    )
    results.add_argument("--plot", metavar="FILE", help="draw the fit as an SVG picture")


def run(options: Namespace) -> None:
    """Fit, write the files that were asked for, and print the result."""
    model = chosen_model(options)
    if options.plot:  # A wrong name is refused now, and not after a long fit.
        from ..plot.svg import require_svg_name

        require_svg_name(options.plot)
    limits.MAX_FEATURES = options.max_features or limits.MAX_FEATURES
    limits.MAX_KERNEL_ROWS = options.max_kernel_rows or limits.MAX_KERNEL_ROWS
    with showing_progress(), opened(options.file, options.encoding, options.lines) as file:
        all_features = options.features is None and not options.kernel
        selection = Selection(Source(file, vars(options), note, {}, all_features), vars(options))
        fitted = Fitted(model, selection, options.exact, leaves_gamma_open(options))
        found = facts(fitted)
    for line in remarks(fitted) if options.json else []:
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
