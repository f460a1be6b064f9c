"""The settings with which Sphinx builds these pages into a site.

    sphinx-build -W docs build/site

The pages are written for GitHub. The functions here make their links work on the site too.
"""

import posixpath
import re
from html import escape
from pathlib import Path

import pureregress
from pureregress.cli.main import main

ROOT = Path(__file__).parent.parent

project = html_title = "pureregress"
version = release = pureregress.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinxcontrib.katex"]

myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
# Browsers typeset MathML themselves, so the site needs no style sheet or font from another host.
katex_options = 'output: "mathml",'
katex_css_path = "site.css"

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
html_show_copyright = False
html_copy_source = False

SOURCE_LINK = r"\[([^\]]+)\]\((?:\.\./)*((?:pureregress|tests)/[\w/]+\.py)\)"
PLAYGROUND_LINK = r"\[([^\]]+)\]\((?:\.\./)*playground\.md(#tab=[^)]*)\)"


def adapt_page(app, name, source):
    """Put the README on the front page, and point links at the site's source and playground."""
    if name == "index":
        readme = (ROOT / "README.md").read_text(encoding="utf-8")
        source[0] = readme.replace("](docs/", "](") + "\n" + source[0]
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


def add_playground(app, error):
    """Write the playground into the finished site."""
    if error is None and app.builder.format == "html":
        assert main(["playground", "--out", str(Path(app.outdir, "playground"))]) == 0


def setup(app):
    app.connect("source-read", adapt_page)
    app.connect("html-collect-pages", source_pages)
    app.connect("build-finished", add_playground)
