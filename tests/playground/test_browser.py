"""The page in real Chromium and Firefox. Each visit in visits/ is one test in each browser.

To run one alone, name some of its words: `pytest tests/playground -k "firefox and outlier"`.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

from pureregress.playground import static_site
from pureregress.playground.local_server import Server
from tests.playground.hosting import WebHost, browser_command, node_package, running
from tests.support import ROOT, absent, program

VISITS = [
    name
    for script in sorted(Path(__file__).with_name("visits").iterdir())
    for name in re.findall(r'(?m)^visit\("(.*?)"', script.read_text(encoding="utf-8"))
]
IN_CHROMIUM_ONLY = [name for name in VISITS if name.startswith("in Chromium")]
ON_THE_SITE = [name for name in VISITS if name.startswith("on the site")]
IN_BOTH = [name for name in VISITS if name not in IN_CHROMIUM_ONLY + ON_THE_SITE]
ROBOTO = Path("/usr/share/fonts/truetype/roboto/unhinted/RobotoTTF")  # Debian's fonts-roboto


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The files of the web host."""
    return tmp_path_factory.mktemp("host")


@pytest.fixture(scope="module")
def docs_site(folder):
    pytest.importorskip("sphinxcontrib.katex")
    node_package("katex")
    command = [sys.executable, "-m", "sphinx", "-q", "docs", folder / "site"]
    subprocess.run(command, cwd=ROOT, check=True)


@pytest.fixture(scope="module")
def addresses(folder):
    """The served page, a web host with four static sites, and another origin with Pyodide."""
    pyodide = node_package("pyodide")
    for name in ("own", "broken"):
        static_site.write_site(folder / name, pyodide)
    (folder / "broken" / "pyodide" / "pyodide.asm.wasm").unlink()
    with (
        running(Server(0)) as served,
        running(WebHost(folder)) as host,
        running(WebHost(pyodide)) as other,
    ):
        for name, home in [("other", other), ("blocked", other + "absent/")]:
            with mock.patch.object(static_site, "PYODIDE_CDN", home):
                static_site.write_site(folder / name)
        yield {"SERVED": served, "HOST": host, "OTHER_ORIGIN": other}


@pytest.fixture(scope="module")
def browser(request, addresses, tmp_path_factory):
    """A function that makes a visit. pytest closes one browser before it starts the next."""
    environment = {**os.environ, **addresses, "PYTHON": sys.executable}
    environment["PDFLATEX"] = program("pdflatex")
    if request.param == "chromium":  # As on Android. Even DejaVu would stand in for a maths font.
        if not ROBOTO.is_dir():
            absent("fonts-roboto")
        fonts = tmp_path_factory.mktemp("fonts") / "fonts.conf"
        only_roboto = f"<dir>{ROBOTO}</dir><cachedir>{fonts.parent}</cachedir>"
        fonts.write_text(f"<fontconfig>{only_roboto}</fontconfig>")
        environment["FONTCONFIG_FILE"] = str(fonts)
    command = browser_command("run_visits.cjs", request.param)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=ROOT, env=environment, **pipes) as process:

        def outcome(visit):
            print(visit, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline() or '"the browser has stopped"')

        yield outcome


@pytest.mark.parametrize("browser", ["chromium", "firefox-esr"], indirect=True)
@pytest.mark.parametrize("visit", IN_BOTH)
def test_the_page(browser, visit):
    outcome = browser(visit)
    if outcome != "passed":
        pytest.fail(outcome, pytrace=False)


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
@pytest.mark.parametrize("visit", IN_CHROMIUM_ONLY)
def test_what_only_chromium_can_emulate(browser, visit):
    outcome = browser(visit)
    if outcome != "passed":
        pytest.fail(outcome, pytrace=False)


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
@pytest.mark.parametrize("visit", ON_THE_SITE)
def test_the_site_of_the_docs(browser, docs_site, visit):
    outcome = browser(visit)
    if outcome != "passed":
        pytest.fail(outcome, pytrace=False)
