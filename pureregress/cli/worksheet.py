"""`pureregress worksheet`: a paper with different numbers for each student, or the key."""

from argparse import Namespace

from ..teach.worksheets import worksheet
from .explain import show


def run(options: Namespace) -> None:
    """Print the papers or, for the same topics, variants and seed, their answers."""
    sheet = worksheet(options.topics, options.variants, options.seed)
    show(sheet.key() if options.key else sheet, options.format)
