"""The rules that every chapter of the book keeps. test_docs.py runs its examples and answers."""

import ast
import html
import json
import re
import subprocess
import textwrap

import pytest

from docs.book.draw_pictures import FOLDER, PICTURES
from tests.support import ROOT, absent, program

BOOK = ROOT / "docs" / "book"
CHAPTERS = sorted(BOOK.glob("[0-9]*.md"), key=lambda page: int(page.name.split("-")[0]))
LAB_STEPS = (
    "inner-product transpose product pivot gauss-jordan inverse normal-equation gradient descent "
    "ridge kernel dual"
)
every_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda page: page.name)


def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", read(page))


def links(page):
    return re.findall(r"\]\(([^)\s]+)\)", prose(page))


def anchors(page):
    """The names that GitHub gives a page's headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def functions(path):
    lines = read(path).splitlines(keepends=True)
    found = [node for node in ast.walk(ast.parse(read(path))) if isinstance(node, ast.FunctionDef)]
    return [textwrap.dedent("".join(lines[node.lineno - 1 : node.end_lineno])) for node in found]


def test_the_index_and_the_next_links_give_one_order():
    names = [chapter.name for chapter in CHAPTERS]
    assert [name.split("-")[0] for name in names] == [str(k) for k in range(1, 16)]
    rows = re.findall(r"(?m)^\| \[(.*)\]\((.*)\) \|", read(BOOK / "README.md"))
    assert rows == [(read(chapter).splitlines()[0][2:], chapter.name) for chapter in CHAPTERS]
    for chapter, following in zip(CHAPTERS, names[1:]):
        assert re.search(rf"\nNext: \[.*\]\({following}\)\.\n\Z", read(chapter)), chapter.name


@every_chapter
def test_links_to_headings_find_them(chapter):
    for page, _, anchor in (link.partition("#") for link in links(chapter) if "#" in link):
        if not anchor.startswith("tab="):  # That is a link into the playground.
            assert anchor in anchors(BOOK / (page or chapter.name)), (page, anchor)


@every_chapter
def test_a_chapter_opens_with_a_question(chapter):
    assert read(chapter).split("\n\n")[1].endswith("?")


@every_chapter
def test_a_chapter_quotes_whole_functions_from_files_that_it_links_to(chapter):
    quotable = [
        f for link in links(chapter) if link.endswith(".py") for f in functions(BOOK / link)
    ]
    excerpts = re.findall(r"(?ms)^```py\n(.*?)^```", read(chapter))
    for excerpt in excerpts:
        assert excerpt in quotable, excerpt


@every_chapter
def test_a_chapter_has_exercises_whose_folded_answers_run(chapter):
    section = re.split(r"(?m)^## ", read(chapter).split("\n## Exercises\n")[1])[0]
    _, *exercises = re.split(r"(?m)^\*\*\d+\.", section)
    *by_hand, in_code = exercises
    assert len(by_hand) >= 2 and in_code.startswith(" In code.")
    # Without the blank lines, GitHub would not read the answer as Markdown.
    folded = r"(?s)\n\n<details><summary>Answer</summary>\n\n(.*)\n\n</details>\n\n"
    for exercise in exercises:
        (answer,) = re.findall(folded, exercise)
        assert re.search(r"(?m)^```pycon\n>>> ", answer), exercise


@every_chapter
def test_a_chapter_ends_with_the_lab(chapter):
    assert re.findall(r"(?m)^## (.*)", prose(chapter))[-2:] == ["Exercises", "In the lab"]


def test_the_chapters_set_every_step_of_the_lab():
    endings = "".join(read(chapter).split("\n## In the lab\n")[1] for chapter in CHAPTERS)
    assert set(LAB_STEPS.split()) <= set(re.findall(r"`([\w-]+)`", endings))


def formulas(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    return [block or inline for block, inline in re.findall(r"(?s)\$\$(.+?)\$\$|\$(.+?)\$", text)]


@every_chapter
def test_github_leaves_the_formulas_whole(chapter):
    """GitHub reads Markdown before it typesets, so a formula must hold nothing that is markup."""
    command = [program("cmark-gfm"), "--unsafe", "-e", "table", chapter]
    page = html.unescape(subprocess.check_output(command, encoding="utf-8"))
    assert formulas(chapter)
    for formula in formulas(chapter):
        assert " ".join(formula.split()) in " ".join(page.split()), formula


def test_every_formula_can_be_typeset():
    node = program("node")
    if subprocess.run([node, "-e", "require('katex')"], capture_output=True).returncode:
        absent("katex, on NODE_PATH,")
    script = """
        const formulas = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        for (const f of formulas) require('katex').renderToString(f, {strict: 'error'});
    """
    every = json.dumps([formula for page in BOOK.glob("*.md") for formula in formulas(page)])
    done = subprocess.run([node, "-e", script], input=every, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_every_picture_is_drawn_and_shown():
    shown = {link for chapter in CHAPTERS for link in links(chapter) if "pictures/" in link}
    saved = {f"pictures/{path.name}" for path in FOLDER.glob("*.svg")}
    assert shown == saved == {f"pictures/{name}.svg" for name in PICTURES}


@pytest.mark.parametrize("name", PICTURES)
def test_the_pictures_are_current(name):
    # A coordinate may differ in its last digit from one machine to another.
    saved, drawn = (
        re.split(r"(-?\d+\.\d+)", svg.strip())
        for svg in (read(FOLDER / f"{name}.svg"), str(PICTURES[name]()))
    )
    assert saved[::2] == drawn[::2]
    assert list(map(float, saved[1::2])) == pytest.approx(list(map(float, drawn[1::2])), abs=0.11)
