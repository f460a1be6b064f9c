"""The web server of `pureregress playground`, which only this computer can reach.

Any web site that the user has open can send requests to 127.0.0.1. So the server never opens a
file that a request names, and refuses a request for another host name or from another site.
"""

import os
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Lock

from .api import answer
from .preview_site import TYPES
from .request_fields import MAX_REQUEST
from .static_site import page_files

LOOPBACK = "127.0.0.1"


class Server(ThreadingTCPServer):
    """A web server for the page, which listens as soon as it is made.

    Args:
        port: The port to listen on, or 0 for any free one.

    Attributes:
        address: The address to open in a browser.
    """

    daemon_threads = True
    request_queue_size = 64  # A browser asks for all the modules at once.
    allow_reuse_address = os.name != "nt"  # On Windows it would share a port that is in use.

    def __init__(self, port: int) -> None:
        self.files = page_files()
        self.working = Lock()  # Python catches warnings for all threads at once.
        super().__init__((LOOPBACK, port), Handler)
        port = self.server_address[1]
        self.address = f"http://{LOOPBACK}:{port}/"
        self.hosts = [f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")]


class Handler(BaseHTTPRequestHandler):
    """GET gives a file of the page, and POST /answer asks the package."""

    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # It would hold each reply back for 40 ms.
    timeout = 30

    def handle(self) -> None:
        try:
            super().handle()
        except ConnectionError:
            pass  # The tab was closed.

    def parse_request(self) -> bool:
        if not super().parse_request():
            return False
        host, origin = self.headers["Host"], self.headers["Origin"]
        if host in self.server.hosts and origin in (None, f"http://{host}"):
            return True
        self.send_error(HTTPStatus.FORBIDDEN, explain=f"Open {self.server.address}")
        return False

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if name in self.server.files:
            self._send(self.server.files[name], TYPES[os.path.splitext(name)[1]])
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.path != "/answer":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not length.isdecimal():
            self.send_error(HTTPStatus.LENGTH_REQUIRED)
        elif float(length) > MAX_REQUEST:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            question = self.rfile.read(int(float(length)))
            with self.server.working:
                reply = answer(question)
            self._send(reply.encode(), "application/json")

    def _send(self, content: bytes, kind: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, because a slider sends dozens of requests a second."""
