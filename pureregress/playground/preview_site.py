"""Try the static playground on this computer: run `python serve.py` in the site's folder.

The site holds a copy of this file under that name. `python -m http.server` is not enough: on
Windows it takes file types from the registry, which may say that a script is plain text, and a
browser refuses to run such a script.
"""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}

if __name__ == "__main__":
    SimpleHTTPRequestHandler.extensions_map.update(TYPES)
    ThreadingHTTPServer.request_queue_size = 64  # A browser asks for all the scripts at once.
    handler = partial(SimpleHTTPRequestHandler, directory=str(Path(__file__).parent))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        print(f"Open http://127.0.0.1:{server.server_port}/ and stop with Ctrl-C.", flush=True)
        server.serve_forever()
