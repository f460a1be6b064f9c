"""Both forms in real Chromium. The visits are in visits.cjs, and each is one test here."""

import re
from pathlib import Path

import pytest

from pureregress.playground.local_server import Server
from pureregress.playground.static_site import write_site
from tests.playground.hosting import WebHost, in_browser, node_package, running

SCRIPT = Path(__file__).with_name("visits.cjs")
VISITS = re.findall(r'(?m)^visit\("(.*?)"', SCRIPT.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    folder, pyodide = tmp_path_factory.mktemp("host"), node_package("pyodide")
    write_site(folder / "own", pyodide)
    write_site(folder / "cdn")
    write_site(folder / "broken", pyodide)
    (folder / "broken" / "pyodide" / "pyodide.asm.wasm").unlink()
    with running(Server(0)) as served, running(WebHost(folder)) as host:
        return in_browser(SCRIPT.name, served, host)


@pytest.mark.parametrize("visit", VISITS)
def test_in_chromium(outcomes, visit):
    assert outcomes[visit] == "passed", outcomes[visit]
