"""`pureregress predict`: the table as CSV, with a last column of predictions."""

from __future__ import annotations

import csv
import sys
from argparse import ArgumentParser, Namespace
from fractions import Fraction
from typing import Any

from ..errors import PureRegressError
from ..migrations.old_tables import upgraded_table
from ..models.estimator import stored_fit
from ..models.multi_output import MultiOutput
from ..progress import note, showing_progress
from ..saving.save_and_load import load
from ..tables import cells, dates
from ..tables.cell_checks import check_cells
from ..tables.column_selection import find
from ..tables.column_types import UsedColumn, encode
from ..tables.extra_rows import refuse_second_table, refuse_totals
from ..tables.missing_codes import refuse_codes
from ..tables.reader import Settings, Source
from ..tables.spreadsheets import inert
from ..tables.survey import Survey
from ..tables.text_file import opened
from .output_files import add_out_file
from .table_arguments import add_table_arguments

EXAMPLES = ["predict model.json new.csv --out predictions.csv"]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument(
        "model",
        metavar="MODEL",
        help="a model that was saved by `fit --save` or by pureregress.save",
    )
    add_table_arguments(parser)
    add_out_file(parser)


def run(options: Namespace) -> None:
    """Check the whole table, and then write one row for each of its rows."""
    model = load(options.model)
    saved = _saved_table(model)
    progress = showing_progress(not sys.stdout.isatty())  # On screen, it would mix with rows.
    with progress, opened(options.file, options.encoding, options.lines) as file:
        source = Source(file, vars(options), note, saved)
        source.dialect.keeps_empty = True  # The predictions must line up with the user's rows.
        uses = _uses(model, saved, source.names)
        if options.comment is None and source.dialect.comment == "#":  # A label may start so.
            source.dialect.is_row = lambda _, row: _suits(row, uses, source)
        survey = Survey(source)
        refuse_second_table(survey)
        check_cells(survey, uses)
        refuse_totals(survey, uses)
        refuse_codes(survey, uses)
        is_exact = isinstance(getattr(model, "intercept_", 0), Fraction)
        if not all(use.is_numeric for use in uses):
            for block in source.blocks("checking levels and dates"):
                encode(block, uses, source.date_format, is_exact)

        writer = csv.writer(sys.stdout, lineterminator="\n")
        blank = 0
        added = _added_names(model, source.names)
        writer.writerow(map(inert, [*source.names, *added]))
        for block in source.blocks("predicting"):
            columns, complete = encode(block, uses, source.date_format, is_exact)
            found = model.predict(zip(*columns)).tolist() if complete else []
            values = {i: v if isinstance(v, list) else [v] for i, v in zip(complete, found)}
            blank += len(block.rows) - len(complete)
            for i, row in enumerate(block.written):
                predicted = map(float, values[i]) if i in values else [""] * len(added)
                writer.writerow([*map(inert, row), *predicted])
    if blank:
        note(f"{blank} of {survey.rows} rows have a missing value, and so an empty prediction")


def _saved_table(model: Any) -> Settings:
    """What the model knows of its table. One that was fitted in Python knows only the names."""
    if table := stored_fit(model).table:
        return upgraded_table(table)
    if hasattr(model, "feature_names_in_"):
        columns = [UsedColumn(name).saved() for name in model.feature_names_in_]
        return {"header": True, "columns": columns}
    return {}


def _uses(model: Any, saved: Settings, names: list[str]) -> list[UsedColumn]:
    """The columns that the model needs, in its order."""
    if saved:
        known = UsedColumn("").saved()
        return [
            UsedColumn(**{k: c[k] for k in known if k in c}, index=find(c["name"], names))
            for c in saved["columns"]
        ]
    if len(names) == model.n_features_in_:
        return [UsedColumn(name, index=j) for j, name in enumerate(names)]
    raise PureRegressError(
        f"the model's columns have no names, so the table must have just its "
        f"{model.n_features_in_} columns, in order, but it has {len(names)}"
    )


def _suits(row: list[str], uses: list[UsedColumn], source: Source) -> bool:
    """Whether the model can read a line's cells. If so, a line that starts with # is a row."""

    def is_readable(use: UsedColumn) -> bool:
        cell = row[use.index].strip()
        is_date = use.is_date and dates.parse(cell, source.date_format) is not None
        is_level = cells.folded(cell) in map(cells.folded, use.levels or [])
        return is_date or is_level or cells.is_number(cell) or source.missing.holds(cell)

    reaches = max(use.index for use in uses) < len(row) <= len(source.names)
    return reaches and all(map(is_readable, uses))


def _added_names(model: Any, taken: list[str]) -> list[str]:
    """The names of the new columns, which differ from those that the table has."""
    stem = "prediction"
    while stem in taken:
        stem = "new_" + stem
    if not isinstance(model, MultiOutput):
        return [stem]
    targets = getattr(model, "target_names_", range(len(model.models_)))
    return [f"{stem}[{name}]" for name in targets]
