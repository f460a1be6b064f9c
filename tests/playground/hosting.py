"""The playground's two forms on 127.0.0.1, and a browser to drive them."""

import json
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


def in_browser(script, *arguments):
    """Run a script of this folder with Chromium, and give the JSON that it prints."""
    node_package("playwright-core")
    command = [program("node"), Path(__file__).with_name(script), program("chromium"), *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900)
    assert not done.returncode, done.stderr
    return json.loads(done.stdout)
