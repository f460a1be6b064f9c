"""The rules that every chapter of the book keeps. test_docs.py runs its examples and answers."""

import ast
import re
import textwrap

import pytest

from docs.book.draw_pictures import FOLDER, PICTURES
from tests.support import ROOT

BOOK = ROOT / "docs" / "book"
CHAPTERS = sorted(page for page in BOOK.glob("*.md") if page.name != "README.md")
every_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda page: page.name)

# People have linked to these.
RELEASED = {
    "1-matrices.md": "1-matrices",
    "2-elimination.md": "2-elimination-and-pivoting when-there-is-no-pivot why-the-largest-pivot",
    "3-least-squares.md": "3-least-squares how-sure-is-w",
    "4-gradient-descent.md": "4-gradient-descent the-largest-stable-rate long-valleys",
    "5-bases.md": "5-basis-functions-and-overfitting overfitting",
    "6-ridge.md": "6-ridge choosing-α",
    "7-kernels.md": "7-kernels-and-the-dual the-kernel",
    "8-rounding.md": "8-rounding-and-why-the-default-is-exact do-not-round "
    "what-exactness-cannot-mend",
}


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
    rows = re.findall(r"(?m)^\| \[(.*)\]\((.*)\) \|", read(BOOK / "README.md"))
    assert rows == [(read(chapter).splitlines()[0][2:], chapter.name) for chapter in CHAPTERS]
    for chapter, following in zip(CHAPTERS, names[1:]):
        assert re.search(rf"\nNext: \[.*\]\({following}\)\.\n\Z", read(chapter)), chapter.name


@pytest.mark.parametrize("name", RELEASED)
def test_released_links_still_work(name):
    assert set(RELEASED[name].split()) <= anchors(BOOK / name)


@every_chapter
def test_links_to_headings_find_them(chapter):
    for page, _, anchor in (link.partition("#") for link in links(chapter) if "#" in link):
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
    assert excerpts
    for excerpt in excerpts:
        assert excerpt in quotable, excerpt


@every_chapter
def test_a_chapter_ends_with_exercises_whose_folded_answers_run(chapter):
    assert re.findall(r"(?m)^## (.*)", prose(chapter))[-1] == "Exercises"
    _, *exercises = re.split(r"(?m)^\*\*\d+\.", read(chapter).split("\n## Exercises\n")[1])
    *by_hand, in_code = exercises
    assert len(by_hand) >= 2 and in_code.startswith(" In code.")
    # Without the blank lines, GitHub would not read the answer as Markdown.
    folded = r"(?s)\n\n<details><summary>Answer</summary>\n\n(.*)\n\n</details>\n\n"
    for exercise in exercises:
        (answer,) = re.findall(folded, exercise)
        assert re.search(r"(?m)^```pycon\n>>> ", answer), exercise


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
