"""`pureregress export`: a saved model as source code."""

from __future__ import annotations

from argparse import Namespace

from ..embed.export import to_c, to_python
from ..embed.storage import load


def run(options: Namespace) -> None:
    """Print the source."""
    print((to_c if options.to == "c" else to_python)(load(options.model)), end="")
