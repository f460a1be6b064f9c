"""The server, the static site, and the command that starts each."""

import json
import subprocess
import sys
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from threading import Event
from urllib.parse import urlsplit

import pytest

from pureregress.cli import playground
from pureregress.cli.main import main
from pureregress.playground.local_server import Server
from pureregress.playground.static_site import PYODIDE_FILES
from tests.playground.hosting import running
from tests.support import ROOT

TOPICS = '{"task": "topics"}'


@pytest.fixture(scope="module")
def address():
    with running(Server(0)) as address:
        yield address


def fetch(address, path, body=None, **headers):
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=60)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("GET" if body is None else "POST", path, body, named)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


def test_it_listens_on_loopback_only():
    with Server(0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


def test_it_serves_the_page_and_answers(address):
    status, page, headers = fetch(address, "/?from=class")
    assert status == 200 and b"<title>pureregress" in page
    assert headers["Content-Security-Policy"] == "frame-ancestors 'none'"
    assert fetch(address, "/main.js")[2]["Content-Type"].startswith("text/javascript")
    local = urlsplit(address).netloc.replace("127.0.0.1", "localhost")
    reply = fetch(address, "/answer", TOPICS, Host=local, Origin=f"http://{local}")[1]
    assert json.loads(reply)["solve"]["eigen"] == "Eigenvalues"


@pytest.mark.parametrize("path", ["/../api.py", "/%2e%2e/api.py", "/api.py", "/page/", "/answer"])
def test_it_serves_only_its_own_files(address, path):
    assert fetch(address, path)[0] == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_it_refuses_other_hosts_and_origins(address, headers):
    assert fetch(address, "/", **headers)[0] == 403
    assert fetch(address, "/answer", "", **headers)[0] == 403


@pytest.mark.parametrize("length, status", [("64001", 413), ("9" * 30, 413), ("-1", 411)])
def test_a_long_request_is_refused_unread(address, length, status):
    assert fetch(address, "/answer", "", Content_Length=length)[0] == status


def test_the_command_prints_its_address_first():
    command = [sys.executable, "-m", "pureregress", "playground", "--port", "0", "--no-browser"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=ROOT, **output) as process:
        try:
            first = process.stdout.readline().strip()
            assert first == f"http://127.0.0.1:{urlsplit(first).port}/"
            assert fetch(first, "/answer", TOPICS)[0] == 200
        finally:
            process.terminate()


def test_it_opens_a_browser_on_a_free_port_if_the_usual_is_taken(address, monkeypatch, capsys):
    opened, done = [], Event()
    monkeypatch.setattr(playground, "PORT", urlsplit(address).port)
    monkeypatch.setattr("webbrowser.open", lambda link: (opened.append(link), done.set()))
    monkeypatch.setattr(Server, "serve_forever", lambda _: done.wait(60))
    assert main(["playground"]) == 0
    assert opened == capsys.readouterr().out.split() != [address]


def test_mistaken_flags_are_named(address, tmp_path, capsys):
    site = str(tmp_path / "site")
    for flags, cause in [
        (["--port", str(urlsplit(address).port)], "try --port 0"),
        (["--port", "70000"], "try --port 0"),
        (["--pyodide", site], "needs --out"),
        (["--out", site, "--port", "0"], "no --port"),
        (["--out", site, "--pyodide", str(tmp_path)], "has no pyodide.mjs"),
    ]:
        assert main(["playground", *flags]) == 2
        assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_the_site_is_the_served_page_with_the_package(address, tmp_path):
    assert main(["playground", "--out", str(tmp_path)]) == 0
    assert (tmp_path / "index.html").read_bytes() == fetch(address, "/")[1]
    assert "/pyodide/v314.0.8/" in (tmp_path / "pyodide_address.js").read_text()
    with zipfile.ZipFile(tmp_path / "pureregress.zip") as archive:
        name = "pureregress/playground/api.py"
        assert archive.read(name).decode() == (ROOT / name).read_text(encoding="utf-8")


def test_a_site_can_be_written_again_with_its_own_pyodide(tmp_path):
    for name in PYODIDE_FILES:
        (tmp_path / name).write_text(name)
    site = tmp_path / "site"
    assert main(["playground", "--out", str(site)]) == 0
    assert main(["playground", "--out", str(site), "--pyodide", str(tmp_path)]) == 0
    assert "https:" not in (site / "pyodide_address.js").read_text()
    assert (site / "pyodide" / "pyodide.mjs").read_text() == "pyodide.mjs"


def test_another_site_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["playground", "--out", str(tmp_path)]) == 2
    assert "another folder" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_site_that_the_user_edited_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "notes.html").write_text("mine")
    for _ in range(2):
        assert main(["playground", "--out", str(tmp_path)]) == 0
    (tmp_path / "page.css").write_text("mine")
    assert main(["playground", "--out", str(tmp_path)]) == 2
    assert "page.css would be overwritten" in capsys.readouterr().err
    assert (tmp_path / "page.css").read_text() == (tmp_path / "notes.html").read_text() == "mine"


def test_the_one_file_bundle_says_that_it_lacks_the_page(tmp_path):
    main(["bundle", str(tmp_path / "one.py")])
    command = [sys.executable, "one.py", "playground", "--out", "site"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 2 and "install the package with pip" in done.stderr


def test_the_sites_own_server_names_types_rightly_whatever_the_system_says(tmp_path):
    main(["playground", "--out", str(tmp_path)])
    assert "python serve.py" in (tmp_path / "index.html").read_text(encoding="utf-8")
    as_on_windows = (
        "import mimetypes, runpy; mimetypes.add_type('text/plain', '.js'); "
        f"runpy.run_path({str(tmp_path / 'serve.py')!r}, run_name='__main__')"
    )
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([sys.executable, "-I", "-c", as_on_windows], **output) as process:
        try:
            address = process.stdout.readline().split()[1]
            assert fetch(address, "/main.js")[2]["Content-Type"] == "text/javascript"
        finally:
            process.terminate()
