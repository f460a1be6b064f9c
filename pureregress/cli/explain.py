"""`pureregress explain`: a worked solution."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace

from ..progress import note
from ..teach.reading.matrix_input import parse_matrix
from ..teach.topics import TOPICS, WORKED, explain_text
from .output_files import add_out_file
from .page_formats import add_format, in_format

EXAMPLES = ['explain inverse "2 1; 1 3"', 'explain solve "2 1 | 4; 1 3 | 7" --format latex']


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser._negative_number_matcher = re.compile(r"-[\d.]")  # "-1,2;3,4" is not a flag.
    parser.add_argument("task", metavar="TOPIC", help="one of " + ", ".join(WORKED))
    parser.add_argument(
        "matrix", help="the rows, separated by ';'. To solve or project, the last column is b"
    )
    parser.add_argument(
        "b", nargs="?", help="the right side b, if it is not the last column of the matrix"
    )
    parser.add_argument(
        "--pivoting",
        metavar="{hand|largest|partial|none}",
        choices=["hand", "largest", "partial", "none"],
        help="which entry of a column is the pivot. hand (the default): the first that is not 0. "
        "largest: the largest (partial pivoting). partial: the largest for its row's size "
        "(scaled partial pivoting). none: the top one",
    )
    add_format(parser)
    add_out_file(parser)


def run(options: Namespace) -> None:
    """Print the worked solution. Decimals are read as fractions."""
    page = explain_text(options.task, options.matrix, options.b, options.pivoting)
    rows, bar = parse_matrix(options.matrix)
    if TOPICS[options.task].takes_b and options.b is None and not bar and len(rows[0]) <= len(rows):
        note("the last column is taken as the right side, b")
    print(in_format(page, options.format), end="")
