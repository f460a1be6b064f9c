"""The arguments that say how to read a table, which several commands share."""

from argparse import ArgumentParser


def add_text_arguments(parser: ArgumentParser) -> None:
    """Declare the flags that say how a file is split into cells."""
    text = parser.add_argument_group("splitting the file into cells")
    text.add_argument(
        "--encoding", metavar="NAME", default="utf-8", help="such as cp1252 (default: utf-8)"
    )
    text.add_argument(
        "--delimiter",
        metavar="CHAR",
        help="what separates the cells: a character, tab or space (default: detected)",
    )


def add_table_arguments(parser: ArgumentParser) -> None:
    """Declare the file of a table of numbers, and the flags that say how to read it."""
    add_text_arguments(parser)
    table = parser.add_argument_group("reading the table")
    table.add_argument("file", metavar="FILE", help="a table as text, or - for standard input")
    first_row = table.add_mutually_exclusive_group()
    first_row.add_argument(
        "--header", action="store_true", help="the first row holds names, even if they are numbers"
    )
    first_row.add_argument(
        "--no-header", action="store_true", help="the first row is data; the columns are c1, c2..."
    )
    table.add_argument(
        "--lines",
        metavar="A-B",
        help="read only lines A to B, counted from 1. 61- reads from line 61 to the end, -124 "
        "reads up to line 124, and 1-1,3- leaves out line 2",
    )
    table.add_argument(
        "--comment", metavar="CHAR", help="the mark that starts a comment line (default: #)"
    )
    table.add_argument(
        "--strip", metavar="CHARS", help="marks to remove from numbers, as in 12.1* or 20.5C"
    )
    table.add_argument(
        "--decimal",
        metavar="{.|,}",
        choices=[".", ","],
        help="the decimal mark of the columns that do not show their own (default: detected)",
    )
    table.add_argument(
        "--date-format",
        metavar="FORMAT",
        help="how dates are spelled, as in %%d/%%m/%%Y (default: the saved model's, or ISO 8601)",
    )
    table.add_argument(
        "--missing",
        metavar="A,B",
        help="the marks and codes for a missing value, as in --missing=-999,NA (default: the saved"
        " model's, or NA, N/A, null and the like)",
    )
