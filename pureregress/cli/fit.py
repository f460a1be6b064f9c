"""`pureregress fit`: from a table to a model."""

from __future__ import annotations

import os
from argparse import Namespace

from .. import limits
from ..console import note, showing_progress
from ..errors import PureRegressError
from ..tables.column_selection import Selection
from ..tables.reader import Settings, Source
from ..tables.text_file import opened
from . import fit_report
from .fit_to_table import Fitted
from .model_options import chosen_model


def run(options: Namespace) -> None:
    """Fit, write the files that were asked for, and print the result."""
    model = chosen_model(options)
    _check_outputs(options)
    limits.MAX_FEATURES = options.max_features or limits.MAX_FEATURES
    limits.MAX_KERNEL_ROWS = options.max_kernel_rows or limits.MAX_KERNEL_ROWS
    columns = options.target, options.features, options.categorical
    with showing_progress(), opened(options.file, options.encoding, options.lines) as file:
        source = Source(file, Settings.from_flags(vars(options)), note, {})
        selection = Selection(source, *columns, intercept=not options.no_intercept)
        fitted = Fitted(model, selection, options.exact)
        facts = fit_report.facts(fitted)
    for line in fit_report.omissions(fitted) if options.json else []:
        note(line)
    if options.save:
        from ..saving.save_and_load import save

        save(model, options.save)
    if options.plot:
        from ..plot.fit_and_residuals import fit_figure
        from ..plot.models_and_data import Sample

        sample = Sample(model, fitted.X, fitted.y, selection.target.name)
        title = f"A sample of the {fitted.rows:,} rows" if len(fitted.y) < fitted.rows else None
        fit_figure(sample, title).save(options.plot)
    print(fit_report.as_json(facts) if options.json else fit_report.as_text(fitted, facts))


def _check_outputs(options: Namespace) -> None:
    """Refuse now what would fail, or would destroy the data, after a long fit."""
    taken = [os.path.realpath(options.file)]
    for flag, path in (("--save", options.save), ("--plot", options.plot)):
        if path is None:
            continue
        if os.path.realpath(path) in taken:
            raise PureRegressError(f"{flag} {path} would overwrite another file of this command")
        if os.path.isdir(path) or not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            raise PureRegressError(f"{flag} {path} must be a file in a folder that exists")
        taken.append(os.path.realpath(path))
    if options.plot:
        from ..plot.svg import require_svg_name

        require_svg_name(options.plot)
