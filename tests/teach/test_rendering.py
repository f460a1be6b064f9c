"""The output, put through the real cmark-gfm, KaTeX and pdflatex."""

import html
import json
import re
import subprocess
from random import Random

import pytest

from pureregress import KernelRidge, Ridge, teach
from pureregress.teach.pages.document import Page, Sentence
from pureregress.teach.topics import EXERCISES, WORKED, explain_text
from tests.support import absent, program

NAMES = ["CO₂", "age≥65", "ciężar", "όγκος", "Đặng", "水", "вес", "🙂", "e\u0301", "\u0301", "a--b"]
FORMULA = re.compile(r"\$\$(.*?)\$\$|\$(.*?)\$", re.DOTALL)


@pytest.fixture(scope="module")
def pages():
    texts = ["1/2 1 3; 1 2 6; 0 1 -1", "0 -1 2; 1 0 5; 0 0 2/3", "1 1 0; 1 0 0; 0 0 0"]
    found = [explain_text(name, text) for name in WORKED for text in texts]
    found.append(teach.explain_rref([[0.1, 0.2, 1e-9], [0.3, 0.6000000000000001, 1.0]]))
    for model in Ridge(), KernelRidge(fit_intercept=True):
        found.append(teach.explain_fit(model, [0, 1], [1, 3], [1, 2]))
    return found


@pytest.fixture(scope="module")
def sheet():
    return teach.worksheet(list(EXERCISES), variants=2)


def run(command, text):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_github_parses(markdown):
    extensions = ["-e", "table", "-e", "strikethrough", "-e", "autolink"]
    return run([program("cmark-gfm"), "--unsafe", *extensions], markdown)


def compiled(document, folder):
    (folder / "page.tex").write_text(document, encoding="ascii")
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-1000:]
    return done.stdout


def test_formulas_survive_github(pages, sheet):
    markdown = "\n".join(page.markdown() for page in [*pages, sheet, sheet.key()])
    formulas = FORMULA.findall(markdown)
    assert FORMULA.findall(html.unescape(as_github_parses(markdown))) == formulas
    assert all(inline == inline.strip() for _, inline in formulas) and len(formulas) > 500


def test_katex_typesets_every_formula(pages, sheet):
    if subprocess.run([program("node"), "-e", "require('katex')"], capture_output=True).returncode:
        absent("katex")
    markdown = "\n".join(page.markdown() for page in [*pages, sheet, sheet.key()])
    script = """const all = JSON.parse(require('fs').readFileSync(0, 'utf8'));
        for (const [display, inline] of all) require('katex').renderToString(
            display || inline, {displayMode: !!display, strict: 'error'});
        console.log(all.length);"""
    formulas = FORMULA.findall(markdown)
    assert int(run(["node", "-e", script], json.dumps(formulas))) == len(formulas)


@pytest.mark.parametrize(
    "name", ["a_b_ *c*", "www.a.org", "http://a.org", "a@b.org", "~~x~~ $1 $2"]
)
def test_a_name_stays_text_on_github(name):
    shown = as_github_parses(Page([Sentence(f"It is {name}")]).markdown())
    assert html.unescape(re.sub("</?(p|span)>", "", shown)).strip() == f"It is {name}"


def test_every_solution_and_every_name_compiles(pages, tmp_path):
    fit = teach.explain_fit(Ridge(), dict.fromkeys(NAMES, [0, 1]), [0, 1])
    codes = [*range(0x530), *range(0x1D00, 0x2300), *range(0xFB00, 0xFB10), 0xD800, 0xFF04]
    letters = Page(Sentence(chr(code) * 2, "a") for code in codes)
    body = "\n".join(page.latex() for page in [*pages, fit, letters])
    compiled(f"\\documentclass{{article}}\\begin{{document}}\n{body}\\end{{document}}", tmp_path)
    assert r"CO\textsubscript{2}, age$\ge$65" in body and "[U+6C34]" in body


def test_a_worksheet_and_its_key_are_whole_documents(sheet, tmp_path):
    assert "Overfull" not in compiled(sheet.latex(), tmp_path) + compiled(
        sheet.key().latex(), tmp_path
    )


def test_a_class_gets_a_page_each_and_a_short_key(tmp_path):
    sheet = teach.worksheet(["solve", "lu", "det"], variants=30)
    assert "(30 pages" in compiled(sheet.latex(), tmp_path)
    assert re.search(r"\([123] page", compiled(sheet.key().latex(), tmp_path))


def test_a_page_is_plain_data():
    opening, matrix, *_ = json.loads(json.dumps(teach.explain_solve("1/2", "3").data()))
    assert opening["parts"][:2] == [
        {"text": "Reduce "},
        {"text": "[A | b]", "latex": r"[A \mid b]"},
    ]
    assert matrix == {"kind": "matrix", "rows": [["1/2", "3"]], "bar": 1, "name": None}


def test_wide_matrices_and_long_numbers_fit_the_line_of_a_plain_article(tmp_path):
    random = Random(0)
    whole = [[random.randint(-9, 9) for _ in range(6)] for _ in range(6)]
    long = "; ".join(" ".join(f"{random.uniform(-9, 9):.9f}" for _ in "abc") for _ in "abc")
    pages = [teach.explain_inverse(whole), *(explain_text(name, long) for name in WORKED)]
    body = "\n\n".join(page.latex() for page in pages)
    document = f"\\documentclass{{article}}\\begin{{document}}\n{body}\\end{{document}}"
    assert "Overfull \\hbox" not in compiled(document, tmp_path)
    last_columns = teach.explain_rref([[10**20 + k for k in range(6)]]).latex()
    assert all(str(10**20 + k) in last_columns for k in range(6))
