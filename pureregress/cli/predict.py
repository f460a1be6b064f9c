"""`pureregress predict`: the table as CSV, with a last column of predictions."""

from __future__ import annotations

import csv
import sys
from argparse import ArgumentParser, Namespace
from fractions import Fraction
from typing import Any

from ..errors import PureRegressError
from ..models.base import stored_fit
from ..models.multi_output import MultiOutput
from ..progress import note, showing_progress
from ..saving.save_and_load import load
from ..tables import cells
from ..tables.column_selection import find
from ..tables.column_types import Survey, UsedColumn, encode
from ..tables.reader import Source, opened
from ..tables.spreadsheets import inert
from ..tables.suspect_data import note_second_table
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
    table = stored_fit(model).table
    progress = showing_progress(not sys.stdout.isatty())  # On screen, it would mix with rows.
    with progress, opened(options.file, options.encoding, options.lines) as file:
        source = Source(file, vars(options), note, table or {})
        source.dialect.keeps_empty = True  # The predictions must line up with the user's rows.
        uses = _uses(model, table, source.names)
        if source.dialect.comment == "#":  # A label may start so, unlike a mark that was chosen.
            source.dialect.is_row = lambda row: _suits(row, uses, source.missing)
        survey = Survey(source)
        if not table and not hasattr(model, "feature_names_in_"):
            survey.note_numeric_header()
        note_second_table(survey)
        is_exact = isinstance(getattr(model, "intercept_", 0), Fraction)
        mark = survey.settle(uses)
        for block in source.blocks("checking levels") if any(use.levels for use in uses) else []:
            encode(block, uses, mark, is_exact)

        writer, blank = csv.writer(sys.stdout, lineterminator="\n"), 0
        added = _added_names(model, source.names)
        writer.writerow(map(inert, [*source.names, *added]))
        for block in source.blocks("predicting"):
            columns, complete = encode(block, uses, mark, is_exact)
            found = model.predict(zip(*columns)).tolist() if complete else []
            values = {i: v if isinstance(v, list) else [v] for i, v in zip(complete, found)}
            blank += len(block.rows) - len(complete)
            for i, row in enumerate(block.written):
                predicted = map(float, values[i]) if i in values else [""] * len(added)
                writer.writerow([*map(inert, row), *predicted])
    if blank:
        note(f"{blank} of {survey.rows} rows have a missing value, and so an empty prediction")


def _uses(model: Any, table: dict[str, Any] | None, names: list[str]) -> list[UsedColumn]:
    """The columns that the model needs, in its order."""
    if table:
        saved = table["columns"]
        uses = [UsedColumn(find(c["name"], names), c["name"], c["levels"]) for c in saved]
        for use, column in zip(uses, saved):
            use.sign, use.every_level = column.get("sign", ""), column.get("every_level", False)
        return uses
    if hasattr(model, "feature_names_in_"):
        return [UsedColumn(find(name, names), name, None) for name in model.feature_names_in_]
    if len(names) == model.n_features_in_:
        return [UsedColumn(j, name, None) for j, name in enumerate(names)]
    raise PureRegressError(
        f"the model's columns have no names, so the table must have just its "
        f"{model.n_features_in_} columns, in order, but it has {len(names)}"
    )


def _suits(row: list[str], uses: list[UsedColumn], missing: cells.Missing) -> bool:
    """Whether the model can read a line's cells. If so, a line that starts with # is a row."""
    used = [(row[use.index].strip(), use.levels or []) for use in uses]
    return all(cells.is_number(c) or missing.holds(c) or c in levels for c, levels in used)


def _added_names(model: Any, taken: list[str]) -> list[str]:
    """The names of the new columns, which differ from those that the table has."""
    stem = "prediction"
    while stem in taken:
        stem = "new_" + stem
    if not isinstance(model, MultiOutput):
        return [stem]
    targets = getattr(model, "target_names_", range(len(model.models_)))
    return [f"{stem}[{name}]" for name in targets]
