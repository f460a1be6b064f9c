"""`pureregress worksheet`: a paper with different numbers for each student, or the key."""

from argparse import ArgumentParser, Namespace

from ..teach.topics import EXERCISES
from ..teach.worksheets import worksheet
from .explain import add_format, show
from .output_files import add_out_file

EXAMPLES = [
    "worksheet lu det eigen --variants 30 --format latex --out papers.tex",
    "worksheet lu det eigen --variants 30 --format latex --key --out key.tex",
]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    add_paper_arguments(parser)
    parser.add_argument("--key", action="store_true", help="print the answers, not the papers")
    add_format(parser)
    add_out_file(parser)


def add_paper_arguments(parser: ArgumentParser) -> None:
    """Declare the arguments that decide what the papers ask."""
    parser.add_argument(
        "topics",
        metavar="TOPIC",
        nargs="+",
        help="the topic of each question: " + ", ".join(EXERCISES),
    )
    parser.add_argument(
        "--variants", metavar="N", type=int, default=30, help="how many papers (default: 30)"
    )
    parser.add_argument(
        "--seed", metavar="N", type=int, default=0, help="the same seed gives the same papers"
    )


def run(options: Namespace) -> None:
    """Print the papers or, for the same topics, variants and seed, their answers."""
    sheet = worksheet(options.topics, options.variants, options.seed)
    show(sheet.key() if options.key else sheet, options.format)
