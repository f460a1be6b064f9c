"""The settings with which Sphinx builds these pages into a site.

    npm install --no-save katex
    sphinx-build -W docs build/site

The pages are written for GitHub. The functions here make their links work on the site too.
"""

import posixpath
import re
import shutil
import subprocess
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.errors import ConfigError
from sphinxcontrib.katex import KaTeXServer

import pureregress
from pureregress.cli.main import main

ROOT = Path(__file__).parent.parent


def find_katex():
    """The folder of KaTeX's script, style sheet and fonts, which must all be of one version."""
    command = ["node", "-p", "require.resolve('katex')"]
    try:
        found = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    except (OSError, subprocess.CalledProcessError):
        raise ConfigError(
            "the site's formulas need Node.js and KaTeX: run `npm install --no-save katex`"
        ) from None
    return Path(found.stdout.strip()).parent


KATEX = find_katex()

project = html_title = "pureregress"
version = release = pureregress.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinxcontrib.katex"]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
# Formulas are typeset as the site is built, in fonts that the site holds. MathML alone would need
# a maths font on the reader's device, and Android has none.
katex_prerender = True
katex_js_path = str(KATEX / "katex.min.js")
katex_css_path = "katex/katex.min.css"
# On Unix the extension may connect to its server before that listens. Its way for Windows waits.
KaTeXServer.start_server_process = KaTeXServer.start_network_socket

default_role = "code"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_typehints = "none"  # Each docstring says in words what its arguments take.
autodoc_preserve_defaults = True
napoleon_use_ivar = True
strip_signature_backslash = True  # Or `coef_` would lose its last character.
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["site.css"]
html_show_copyright = False
html_copy_source = False

SOURCE_LINK = r"\[([^\]]+)\]\((?:\.\./)*((?:pureregress|tests)/[\w/]+\.py)\)"
PLAYGROUND_LINK = r"\[([^\]]+)\]\((?:\.\./)*playground\.md(#tab=[^)]*)\)"
INVITATION = "**[Open the playground](playground.md#tab=practise)**. It runs in your browser."


def adapt_page(app, name, source):
    """Put the README on the front page, and point links at the site's source and playground."""
    if name == "index":
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        source[0] = readme.replace("](docs/", "](") + "\n" + source[0]
    if name in ("index", "playground"):  # Only the site has a playground of its own to link to.
        title, opening, rest = source[0].split("\n\n", 2)
        source[0] = "\n\n".join([title, opening, INVITATION, rest])
    if name == "book/README":  # The chapters follow it, in the order of its table.
        chapters = re.findall(r"(?m)^\| \[[^\]]*\]\((\d[\w-]*)\.md\)", source[0])
        source[0] += "\n".join(["", "```{toctree}", ":hidden:", *chapters, "```"])

    source[0] = re.sub(r"\]\(((?:\.\./)*)\.\./README\.md", r"](\1index.md", source[0])

    def link(label, target):
        address = posixpath.relpath(target, posixpath.dirname(name) or ".")
        return f'<a href="{escape(address)}">{label}</a>'

    source[0] = re.sub(SOURCE_LINK, lambda m: link(m[1], f"source/{m[2]}.html"), source[0])
    source[0] = re.sub(
        PLAYGROUND_LINK, lambda m: link(m[1], f"playground/index.html{m[2]}"), source[0]
    )


def source_pages(app):
    """Make a page of each Python file that the docs link to."""
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    for path in sorted({path for _, path in re.findall(SOURCE_LINK, text)}):
        source = (ROOT / path).read_text(encoding="utf-8")
        code = app.builder.highlighter.highlight_block(source, "python")
        yield f"source/{path}", {"title": path, "body": f"<h1>{path}</h1>{code}"}, "page.html"


def frame_pictures(app, doctree, name):
    """Give a phone each picture's narrow drawing. One that has none may scroll sideways there."""
    for image in list(doctree.findall(nodes.image)):
        picture = Path(image["uri"])
        narrow = picture.parent / "narrow" / picture.name
        opening = '<picture class="scrolling">' if picture.suffix == ".svg" else "<picture>"
        if Path(app.srcdir, narrow).exists():
            address = posixpath.relpath(narrow.as_posix(), posixpath.dirname(name) or ".")
            opening = f'<picture><source media="(max-width: 600px)" srcset="{address}">'
        before, after = (nodes.raw("", tag, format="html") for tag in (opening, "</picture>"))
        image.parent.replace(image, [before, image, after])


def add_files(app, error):
    """Write the playground, KaTeX's style and fonts, and the narrow pictures into the site."""
    if error is None and app.builder.format == "html":
        site = Path(app.outdir)
        assert main(["playground", "--out", str(site / "playground")]) == 0
        for source, target in [
            (KATEX / "fonts", "_static/katex/fonts"),
            (ROOT / "docs/book/pictures/narrow", "book/pictures/narrow"),
        ]:
            shutil.copytree(source, site / target, dirs_exist_ok=True)
        for file in (KATEX / "katex.min.css", KATEX.parent / "LICENSE"):
            shutil.copy(file, site / "_static/katex")


def setup(app):
    app.connect("source-read", adapt_page)
    app.connect("html-collect-pages", source_pages)
    app.connect("doctree-resolved", frame_pictures)
    app.connect("build-finished", add_files)
