"""`pureregress worksheet`: a paper with different numbers for each student, and the key."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import PureRegressError
from ..file_output import write_atomically
from ..progress import showing_progress
from ..teach.paper_choice import worksheet
from ..teach.topics import EXERCISES
from .class_progress import MANY, tell
from .homework_folder import write_homework
from .output_files import check_outputs
from .page_formats import add_format, in_format
from .rosters import read_roster
from .table_arguments import add_text_arguments

USUAL_VARIANTS = 30
TOPIC_HELP = (
    f"the topic of each question, and perhaps its size, as in det:4: {', '.join(EXERCISES)}"
)
EXAMPLES = [
    "worksheet ridge det:4 --roster class.csv --out week3",
    "worksheet lu det eigen --variants 30 --format latex --out papers.tex",
    "worksheet lu det eigen --variants 30 --seed SEED --key --format latex --out key.tex",
]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("topics", metavar="TOPIC[:SIZE]", nargs="+", help=TOPIC_HELP)
    parser.add_argument(
        "--out",
        metavar="PATH",
        help="with --roster, the folder for the papers and the key. Otherwise a file to write to",
    )
    add_format(parser)
    add_text_arguments(parser)
    roster = parser.add_argument_group("a paper for each student of a roster")
    roster.add_argument(
        "--roster", metavar="FILE", help="a table whose first column is each student's id"
    )
    numbered = parser.add_argument_group("numbered papers")
    numbered.add_argument(
        "--variants", metavar="N", type=int, help=f"how many papers (default: {USUAL_VARIANTS})"
    )
    numbered.add_argument(
        "--seed",
        metavar="N",
        type=int,
        help="the same seed gives the same papers (default: drawn at random, and reported)",
    )
    numbered.add_argument(
        "--key", action="store_true", help="print the answers. It needs --seed and --variants"
    )


def run(options: Namespace) -> None:
    """Write homework for a roster, or print numbered papers or their key."""
    with showing_progress():
        if options.roster is not None:
            return _write_for_roster(options)
        check_outputs({"out_file": options.out})
        if options.key:
            require_seed_and_variants(options, "--key")
        variants = USUAL_VARIANTS if options.variants is None else options.variants
        tell(f"making {variants} papers", variants >= MANY)
        sheet = worksheet(options.topics, variants, options.seed)
    text = in_format(sheet.key() if options.key else sheet, options.format)
    if options.out is None:
        print(text, end="")
    else:
        write_atomically(options.out, text)


def _write_for_roster(options: Namespace) -> None:
    if options.key or options.seed is not None or options.variants is not None:
        raise PureRegressError(
            "--seed, --variants and --key are for numbered papers",
            "With --roster, each student gets a paper, and the key is written beside them",
        )
    if not options.out:
        raise PureRegressError("--roster needs --out, the folder for the papers and the key")
    roster = read_roster(options.roster, options.encoding, options.delimiter)
    write_homework(Path(options.out), options.topics, roster, options.format)


def require_seed_and_variants(options: Namespace, asker: str) -> None:
    """Refuse to make numbered papers again from defaults, which would give other papers."""
    if options.seed is None or options.variants is None:
        raise PureRegressError(
            f"{asker} needs the --seed and the --variants that the papers were made with",
            "worksheet reports the seed on standard error, and each key prints both",
        )
