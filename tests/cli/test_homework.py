"""From a roster to papers, and from the answers to marks and feedback."""

import csv
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from pureregress import Matrix
from tests.cli.test_teaching import as_csv, marks

CLASS = ["zoë@uni.edu", "bo@uni.edu", "cy@uni.edu"]
MARK = ["mark", "data.csv", "--homework", "week"]


def set_homework(cli, ids=CLASS, *flags, topics=("det:2", "det:3"), header="Email address"):
    rows = [[header]] * bool(header) + [[each] for each in ids]
    Path("class.csv").write_text(as_csv(rows), encoding="utf-8")
    return cli("worksheet", *topics, "--roster", "class.csv", "--out", "week", *flags)


def files(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in Path(folder).glob("*.*")}


def answers(student):
    """The determinants of the matrices that the student's own paper shows."""
    questions = files("week/papers")[f"{student}.txt"].split("Find the")[1:]
    rows = (re.findall(r"\[(.*)\]", question) for question in questions)
    return [Matrix.exact(map(str.split, each)).det() for each in rows]


def test_a_longer_roster_changes_no_paper_and_keeps_the_teachers_edits(cli):
    assert set_homework(cli).status == 0
    first, secret = files("week/papers"), files("week")["homework.json"]
    assert set(first) == {f"{each}.txt" for each in CLASS}
    assert not any(re.search("seed|det A|[0-9a-f]{32}", text) for text in first.values())
    Path("week/papers/bo@uni.edu.txt").write_text("my own note", encoding="utf-8")
    Path("week/papers/cy@uni.edu.txt").unlink()
    assert "is left as it is" in set_homework(cli, ["al@uni.edu", *CLASS[::-1]]).err
    second = files("week/papers")
    assert second.pop("al@uni.edu.txt") and second == first | {"bo@uni.edu.txt": "my own note"}
    assert re.search("[0-9a-f]{32}", secret)[0] in files("week")["homework.json"]
    assert set(files("week")) == {"homework.json", "key.txt"}
    key = files("week")["key.txt"]
    assert key.count("Worked solution") == 8
    Path("week/key.txt").write_text(key + "my own note", encoding="utf-8")
    set_homework(cli, ["BO@uni.edu"])
    assert files("week")["key.txt"].endswith("my own note") and files("week")["key-2.txt"] == key


def test_each_folder_has_a_secret_of_its_own(cli):
    set_homework(cli)
    first = files("week/papers")
    shutil.rmtree("week")
    set_homework(cli)
    assert files("week/papers") != first


@pytest.mark.parametrize(
    "change, words",
    [
        (lambda path: path.write_text(path.read_text().replace("det:2", "lu")), "homework on lu"),
        (lambda path: path.write_text(path.read_text()[:40]), "damaged"),
        (lambda path: path.write_text('{"version": 99}'), "newer"),
        (Path.unlink, "no homework.json"),
    ],
)
def test_a_folder_that_does_not_fit_is_left_alone(cli, change, words):
    set_homework(cli)
    change(Path("week/homework.json"))
    before = files("week"), files("week/papers")
    result = set_homework(cli, ["al@uni.edu"])
    assert result.status == 2 and words in result.err
    assert (files("week"), files("week/papers")) == before


def test_every_id_gets_a_file_of_its_own_inside_the_folder(cli):
    ids = ["Ann", "ann", "a/b", "a:b", "a%2Fb", "../up", "CON", "-rf", "a.", "x" * 300, "x" * 301]
    set_homework(cli, ids, topics=["det:2"])
    names = [path.name for path in Path("week/papers").iterdir()]
    assert len({name.lower() for name in names}) == len(ids)
    assert not any(re.search(r"(?i)^[-.]|[:/]|^con\.", name) for name in names)
    rows = marks(cli(*MARK, table="id,1\nann,\nANN,\n"))
    assert [row[-1][:7] for row in (rows[1], rows[2], rows[-1])] == ["No subm", "", "Unknown"]


@pytest.mark.parametrize("header", ["", "Student ID", "Adresse"])
def test_a_roster_may_have_a_header(cli, header):
    set_homework(cli, header=header, topics=["det:2"])
    assert len(files("week/papers")) == 3


@pytest.mark.parametrize(
    "roster, count",
    [("Course 101\n\nLogin,Name\nal,Al\nbo,Bo\n", 2), ("al,Al\nsis,Sis\nbo,Bo\n", 3)],
)
def test_titles_above_the_header_are_not_students(cli, roster, count):
    cli("worksheet", "det:2", "--roster", "data.csv", "--out", "week", table=roster)
    assert len(files("week/papers")) == count


@pytest.mark.parametrize(
    "roster, words",
    [("id\n", "no students"), ("a,1\n,2\n", "line 2"), ("Al,Ng\nAl,Li\n", "repeats the id 'Al'")],
)
def test_a_roster_without_one_id_for_each_is_refused(cli, roster, words):
    result = cli("worksheet", "det", "--roster", "data.csv", "--out", "week", table=roster)
    assert result.status == 2 and words in result.err and not Path("week").exists()


def test_moodles_table_gives_one_row_and_one_feedback_for_each_student(cli):
    set_homework(cli)
    zoe, bo = answers(CLASS[0]), answers(CLASS[1])
    header = ["Name", "Email address", "Q. 1 /1.00", "Question 1", "Response 1", "Response 2"]
    rows = [
        ["Bo", "bo@uni.edu", "-", "Find", *bo],
        ["Zoë", " ZOË@UNI.EDU\u200e", "-", "Find", f"'-{-zoe[0]}", f"\u202a{zoe[1]}\u202c"],
        ["Bo", "bo@uni.edu", "-", "Find", "-", bo[1] + 1],
        ["=1+1", "who@uni.edu", "-", "Find", 1, 2],
    ]
    result = cli(*MARK, "--feedback", "back", "--out", "marks.csv", table=as_csv([header, *rows]))
    assert "who@uni.edu" in result.err and Path("marks.csv").read_bytes()[:3] == b"\xef\xbb\xbf"
    _, *table = csv.reader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [[*row[:2], *row[4:]] for row in table] == [
        ["Zoë", "zoë@uni.edu", "1", "1", "2", ""],
        [
            "Bo",
            "bo@uni.edu",
            "0",
            "0",
            "0",
            "2 submissions with no times: the lowest, on line 4, counts.",
        ],
        ["", "cy@uni.edu", "0", "0", "0", "No submission."],
        ["'=1+1", "who@uni.edu", "", "", "", "Unknown id: line 5 names nobody on the roster."],
    ]
    back = files("back")
    assert set(back) == set(files("week/papers"))
    for words in "no answer", "It was read as: det A", "That is wrong", "Multiply down":
        assert words in back["bo@uni.edu.txt"]
    assert cli(*MARK, "--feedback", "back").status == 0


@pytest.mark.parametrize(
    "flags, table, words",
    [
        ([], "id,1,2\nnobody,1,2", "no column"),
        ([], "me,partner,1,2\nbo@uni.edu,cy@uni.edu,1,2", "both hold ids"),
        (["--feedback", "week/papers", "--format", "latex"], "", "holds the homework"),
        (["--feedback", "."], "", "is not feedback"),
        (["--out", "week/homework.json"], "id,1,2\nbo@uni.edu,1,2", "would overwrite"),
    ],
)
def test_marks_that_could_be_misplaced_or_destroy_a_file_are_refused(cli, flags, table, words):
    set_homework(cli)
    Path("bo@uni.edu.txt").write_text("my own note", encoding="utf-8")
    before = files("week"), files("week/papers")
    result = cli(*MARK, *flags, table=table)
    assert result.status == 2 and words in result.err
    assert (files("week"), files("week/papers")) == before


def test_a_large_roster_leaves_lines_of_progress_in_a_log(cli):
    result = set_homework(cli, list(map(str, range(50))), topics=["kernel:1"])
    assert "progress: making paper 50 of 50" in result.err


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_ids_and_answers_stay_text_in_latex(cli):
    topics = ["ridge", "descent", "basis", "kernel"]
    set_homework(cli, ["a_b&%$"], "--format", "latex", topics=topics)
    table = as_csv([["id", 1, 2, 3, 4], ["a_b&%$", r"\undefined{", "w1 = 1 2", "$水", "K=1"]])
    assert cli(*MARK, "--feedback", "back", table=table).status == 0
    for path in [*Path().glob("back/*"), *Path().glob("week/**/*.tex")]:
        shutil.copy(path, "page.tex")
        subprocess.run(["pdflatex", "-halt-on-error", "page.tex"], check=True, capture_output=True)


def totals(result):
    return [row["total"] for row in csv.DictReader(result.out.splitlines())]


@pytest.mark.parametrize(
    "name, upper, lower, total",
    [
        ("Timestamp", "2026/12/03 1:00:00 PM GMT+1", "2026/12/03 11:00:00 AM GMT+1", "2"),
        ("Timestamp", "12/13/2026 9:00:00", "12/9/2026 10:00:00", "2"),
        ("Timestamp", "2026-12-01 09:00:00", "2026-12-02 08:00:00", "0"),
        ("Timestamp", "1/2/2026 9:00:00", "2/1/2026 9:00:00", ""),  # Either may be later.
        ("Timestamp", "later", "earlier", ""),
        ("Completion time", "12/3/26 10:00:00", "12/3/26 9:59:00", "2"),
        ("Completed", "3 December 2026  10:00 AM", "-", "2"),  # Moodle's attempt in progress.
        ("Completed", "3 December 2026, 10:00 AM", "30 November 2026, 1:00 PM", "2"),
        ("Completed", "3 December 2026 10:00 AM", "3 December 2026 10:00 AM", ""),
        ("Completed", "Wednesday, 4 March 2026, 9:15 AM", "Tuesday, 3 March 2026, 9:15 PM", "2"),
        ("Timestamp", "2026/03/04 1:00:00 p.m. GMT+1", "2026/03/04 11:00:00 a.m. GMT+1", "2"),
        ("Timestamp", "2026/03/04 1:00:00\u202fAM EST", "2026/03/04 12:30:00\u202fAM EST", "2"),
        ("Timestamp", "2026/10/25 2:10:00 AM GMT+1", "2026/10/25 2:50:00 AM GMT+2", "2"),
        ("When", "2026-03-04T09:00:00Z", "2026-03-04T10:00:00.5+05:30", "2"),
        ("When", "2026-03-04 09:00 -0500", "2026-03-04 10:00 +0100", "2"),
        ("When", "Mar 5, 2026", "Mar 4, 2026", "2"),
        ("Zeitstempel", "04.03.2026 13:00:00", "04.03.2026 09:00:00", "2"),
        ("Beendet", "4. März 2026 09:15", "3. März 2026 09:15", ""),
        ("タイムスタンプ", "2026/03/04 午後 1:00:00", "2026/03/04 午前 9:00:00", ""),
    ],
)
def test_the_latest_submission_counts_however_the_table_is_sorted(cli, name, upper, lower, total):
    set_homework(cli, ["bo"])
    rows = [[name, "id", 1, 2], [upper, "bo", *answers("bo")], [lower, "bo", "-", "-"]]
    assert totals(cli(*MARK, table=as_csv(rows))) == [total]


def test_ids_whose_leading_zeros_a_spreadsheet_dropped_are_the_same_students(cli):
    set_homework(cli, ["00123", "00450"])
    set_homework(cli, ["123", "450", "45"])
    assert set(files("week/papers")) == {"00123.txt", "00450.txt", "45.txt"}
    table = as_csv([["id", 1, 2], [450, *answers("00450")]])
    assert totals(cli(*MARK, table=table)) == ["0", "2", "0"]


def test_ids_that_a_spreadsheet_rounded_are_refused(cli):
    result = set_homework(cli, ["2.02601E+11", "2.02601E+11"])
    assert result.status == 2 and "rounded" in result.err and not Path("week").exists()


def test_marking_again_keeps_the_feedback_that_the_teacher_edited(cli):
    set_homework(cli)
    cli(*MARK, "--feedback", "back", table="id,1,2\nbo@uni.edu,no idea,1")
    edited = files("back")["bo@uni.edu.txt"] + "Half marks."
    Path("back/bo@uni.edu.txt").write_text(edited, encoding="utf-8")
    late = as_csv([["id", 1, 2], ["bo@uni.edu", "no idea", 1], ["cy@uni.edu", *answers(CLASS[2])]])
    assert "bo@uni.edu.txt was edited" in cli(*MARK, "--feedback", "back", table=late).err
    assert files("back")["bo@uni.edu.txt"] == edited
    assert files("back")["cy@uni.edu.txt"].count("That is right") == 2


def test_a_row_with_no_answers_adds_none_to_mark_by_hand(cli):
    set_homework(cli)
    result = cli(*MARK, table="name,id,1,2\nBo,bo@uni.edu,1,2\nOverall average,,,")
    assert result.status == 0 and "by hand" not in result.err


def test_times_that_do_not_tell_the_order_leave_only_that_student_unmarked(cli):
    set_homework(cli, ["al", "bo", "cy"])
    rows = [["Timestamp", "id", 1, 2], ["soon", "al", 1, 2], ["2026-03-04 9:00", "al", 3, 4]]
    rows += [["2026-03-04 9:00", "bo", *answers("bo")], ["2026-03-03 9:00", "bo", "", ""]]
    rows += [["soon", "cy", *answers("cy")]] * 2
    result = cli(*MARK, "--feedback", "back", table=as_csv(rows))
    assert totals(result) == ["", "2", "2"]
    for text in result.out, result.err, files("back")["al.txt"]:
        assert "lines 2 and 3" in " ".join(text.split())


FORMS = ["ID", "Startzeit", "Fertigstellungszeit"]


def test_the_counter_of_microsoft_forms_is_not_taken_for_the_ids(cli):
    set_homework(cli, ["1", "2", "3"])
    rows = [[k, *[f"3/4/26 9:0{k}:00"] * 2, 3, *answers("3")] for k in (1, 2)]
    assert totals(cli(*MARK, table=as_csv([[*FORMS, "Nummer", 1, 2], *rows]))) == ["0", "0", "2"]
    rows = [[*row[:3], "cy@uni.edu", *row[4:]] for row in rows]
    result = cli(*MARK, table=as_csv([[*FORMS, "Email", 1, 2], *rows]))
    assert result.status == 2 and "only counts the responses" in result.err


@pytest.mark.parametrize("ids", [[3, 3, 3], [1, 2, 99], [1, 2, ""], ["s3", "s2", "s1"]])
def test_a_column_that_may_count_the_rows_is_used_only_if_it_is_named(cli, ids):
    set_homework(cli, ["1", "2", "3"])
    rows = [[k, each, *answers(k)] for k, each in enumerate(ids, 1)]
    result = cli(*MARK, table=as_csv([["ID", "Who", 1, 2], *rows]))
    assert result.status == 2 and "--id-column" in result.err
    assert totals(cli(*MARK, "--id-column", "id")) == ["2", "2", "2"]
    assert "0 columns with the name 'Whom'" in cli(*MARK, "--id-column", "Whom").err


def test_students_may_answer_in_the_order_of_their_numbers(cli):
    set_homework(cli, ["1", "2"])
    table = as_csv([["Student ID", 1, 2], [1, *answers(1)], [2, *answers(2)]])
    assert totals(cli(*MARK, table=table)) == ["2", "2"]


@pytest.mark.parametrize(
    "rows",
    [
        'al,"5,6\nbo,"7",8\ncy,1,2',
        'al,"5,6\nbo,7",8\ncy,1,2',
        'al,5,"6\nbo,7,8\ncy,"1, 2",3',
        'al,"5,6\nbo,7,8',
        'al,"1 2; 3 4; 5,6\nbo,"1; 2; 3",8\ncy,1; 2; 3,2',
        '1,"5,6\n2,7",8',
    ],
)
def test_a_stray_quote_does_not_swallow_a_row(cli, rows):
    set_homework(cli, ["al", "bo", "cy", "1", "2"], topics=["det:2"] * 2)
    result = cli(*MARK, table=f"Student,Q1,Q2\n{rows}\n")
    assert result.status == 2 and "line 2" in result.err and "quote" in result.err
    assert "--lines" not in result.err


def test_an_answer_may_have_several_lines(cli):
    set_homework(cli, ["1", "2"])
    table = as_csv([["Student", 1, 2], [1, "1,0\n2,1", 'a "b"\r\nc'], [2, *answers(2)]])
    assert totals(cli(*MARK, table=table)) == ["", "2"]


@pytest.mark.parametrize("table", ["\0id,1,2\n", "id,1,2\nbo,\0,2\n"])
def test_no_advice_names_a_flag_that_mark_lacks(cli, table):
    set_homework(cli, ["bo"])
    result = cli(*MARK, table=table)
    assert "NUL" in result.err and "--lines" not in result.err


@pytest.mark.parametrize(
    "out",
    [
        "week/key.txt",
        "week/papers/bo.txt",
        "week/feedback-checksums.txt",
        "data.csv",
        "back/bo.txt",
    ],
)
def test_marks_replace_neither_the_homework_nor_its_answers_or_feedback(cli, out):
    set_homework(cli, ["bo"])
    Path("back").mkdir()
    Path("data.csv").write_text("id,1,2\nbo,1,2")
    before = [files(folder) for folder in (".", "week", "week/papers", "back")]
    result = cli(*MARK, "--feedback", "back", "--out", out)
    assert result.status == 2 and "would overwrite" in result.err
    assert [files(folder) for folder in (".", "week", "week/papers", "back")] == before
    assert [cli(*MARK, "--out", "week/marks.csv").status for _ in range(2)] == [0, 0]


def test_numbered_papers_do_not_replace_a_homeworks_key(cli):
    set_homework(cli, ["bo"])
    assert "would overwrite" in cli("worksheet", "det", "--out", "week/key.txt").err


@pytest.mark.parametrize(
    "roster",
    [
        "Roll No\nal\nbo",
        "Registration number\nal\nbo",
        "OrgDefinedId,End-of-Line Indicator\n#al,#\n#bo,#",
        "Kennung\nal\nbo",
        "Identifiant\nal12\nbo34",
        "Algebra\nKonto,Vorname\nal,Al\nbo,Bo",
        'Student,ID,HW\n,,Manual Posting\n    Points Possible,,10\n"Ng, Al",1,\n"Li, Bo",2,',
        "al@uni.edu\nbo2@uni.edu",
        "david,student\nbruno,student",
    ],
)
def test_every_student_gets_a_paper_and_no_header_does(cli, roster):
    cli("worksheet", "det:2", "--roster", "data.csv", "--out", "week", table=roster)
    assert len(files("week/papers")) == 2


@pytest.mark.parametrize("names", ["First,Second", '"4821: Find it",1,"4822: And this",2'])
def test_neither_a_students_row_nor_canvas_points_name_the_questions(cli, names):
    set_homework(cli, ["al", "bo"])
    result = cli(*MARK, table=f"id,{names}\nal,1,2\nbo,5,6\n")
    assert result.status == 2 and "0 columns for question 1" in result.err


@pytest.mark.parametrize(
    "names", ["4821: Question 1,1,4822: Question 2,2", "Answer to question 1,a,Q2,b"]
)
def test_questions_are_found_beside_other_columns(cli, names):
    set_homework(cli, ["bo"])
    first, second = answers("bo")
    result = cli(*MARK, table=f"Week 3\nid,{names}\nbo,{first},0,{second},0\n")
    assert next(csv.DictReader(result.out.splitlines()))["total"] == "2"
