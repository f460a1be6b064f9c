"""Servers on 127.0.0.1 for the playground's two forms, and the command that drives a browser."""

import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from tests.support import absent, program


@contextmanager
def running(server):
    """Serve in a thread, and give the address."""
    with server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()


class Files(SimpleHTTPRequestHandler):
    extensions_map = {".mjs": "text/javascript", ".wasm": "application/wasm"}

    def guess_type(self, path):
        """For a page that asks, call scripts plain text, as some Windows computers do."""
        as_text = "scripts-as-text" in self.headers.get("Referer", "") and path.endswith(".js")
        return "text/plain" if as_text else super().guess_type(path)

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")  # As Pyodide's download site does.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class WebHost(ThreadingHTTPServer):
    """Any web host: it serves the files of a folder."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Files, directory=str(folder)))


def node_package(name):
    """The folder of a package on NODE_PATH."""
    command = [program("node"), "-p", f"require.resolve('{name}')"]
    found = subprocess.run(command, capture_output=True, text=True)
    return absent(f"{name}, on NODE_PATH,") if found.returncode else Path(found.stdout).parent


def browser_command(script, browser):
    """The command that runs a script of this folder with "chromium" or "firefox-esr"."""
    node_package("puppeteer-core")
    return [program("node"), Path(__file__).with_name(script), program(browser)]
