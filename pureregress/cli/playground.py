"""`pureregress playground`: serve the page, or write it as a static site."""

from __future__ import annotations

import webbrowser
from argparse import ArgumentParser, Namespace
from pathlib import Path
from threading import Thread

from ..errors import PureRegressError
from ..playground.local_server import Server
from ..playground.static_site import write_site
from ..progress import note

PORT = 8765  # The same each time, so that links and open tabs outlive a restart.
EXAMPLES = ["playground", "playground --out site"]


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    server = parser.add_argument_group("to use it on this computer")
    server.add_argument(
        "--port", metavar="N", type=int, help="0 takes any free port (default: 8765, if free)"
    )
    server.add_argument(
        "--no-browser", action="store_true", help="print the address, and do not open it"
    )
    site = parser.add_argument_group("to put it on a web site")
    site.add_argument("--out", metavar="DIR", help="write the site's files into this folder")
    site.add_argument(
        "--pyodide",
        metavar="DIR",
        help="copy Pyodide, which runs Python in the browser, from this folder (default: the page "
        "downloads it)",
    )


def run(options: Namespace) -> None:
    """Serve the page until Ctrl-C is pressed or, with --out, write the static site."""
    if options.out is not None:
        if options.port is not None:
            raise PureRegressError("--out writes a site and starts no server: it takes no --port")
        write_site(Path(options.out), None if options.pyodide is None else Path(options.pyodide))
        note(f"wrote {options.out}: put that folder on any web host, or run its serve.py to try it")
        return
    if options.pyodide is not None:
        raise PureRegressError("--pyodide is for a static site, so it needs --out DIR")
    with _listening(options.port) as server:
        print(server.address, flush=True)
        note("only this computer can open the playground; press Ctrl-C to stop it")
        if not options.no_browser:  # A browser in the terminal would not return until it closed.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()


def _listening(port: int | None) -> Server:
    """Start a server on this port. With no port given, use PORT or else any free one."""
    try:
        return Server(PORT if port is None else port)
    except (OSError, OverflowError) as error:
        if port is None:
            return Server(0)
        raise PureRegressError(f"port {port} cannot be used ({error}): try --port 0") from None
