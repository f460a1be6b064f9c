"""The function that the page calls. Expected values are by hand, or from exact fractions."""

import json
import math
import re
from fractions import Fraction
from random import Random

import pytest

from pureregress import teach
from pureregress.playground.api import answer
from pureregress.playground.fit_tab import FAMILIES
from pureregress.teach.topics import EXERCISES
from tests.support import assert_close, caught, true_weights

WAVE = """-0.98 -1.52, -0.67 -1.01, -0.48 -1.31, -0.19 -0.86, 0.04 0.19, 0.16 0.21, 0.49 0.95
0.67 0.82, 0.85 1.34, 1.02 1.31, 1.39 0.2, 1.53 0.36, 1.7 -0.12, 1.95 -0.52, 2.3 -0.51, 2.45 0.1
2.61 0.41, 2.9 0.99""".replace(", ", "\n")
USUAL = {
    "practise": {"topic": "solve", "size": 3, "number": 1, "hints": 0},
    "solve": {"topic": "det"},
    "fit": {"points": WAVE, "family": "polynomial", "degree": 3, "width": 0.1, "alpha": 0.01},
    "descend": {"points": "0 1\n1 3\n2 4", "pace": 0.5, "b": -0.5, "w": 0.5},
}
START = [[0, 1, -2, 5], [-1, 0, -3, 8], [0, -2, 7, -16]]  # Of the usual exercise.


def ask(task, **values):
    request = {"task": task, **USUAL.get(task, {}), **values}
    return json.loads(answer(json.dumps({name: str(value) for name, value in request.items()})))


def last_matrix(reply):
    return [list(map(Fraction, row)) for row in reply["work"]["history"][-1]["matrix"]["rows"]]


def words(blocks):
    return "".join(part["text"] for block in blocks for part in block.get("parts", []))


@pytest.mark.parametrize(
    "step, i, row",
    [
        ("swap 1 2", 0, START[1]),
        ("add 3 1 2", 2, [0, 0, 3, -6]),
        ("subtract 3 1", 2, [0, -3, 9, -21]),
        ("multiply 2 2 −1/2", 1, [0.5, 0, 1.5, -4]),
        ("divide 1 1 0.5", 0, [0, 2, -4, 10]),
    ],
)
def test_the_page_does_the_arithmetic(step, i, row):
    assert last_matrix(ask("practise")) == START
    assert last_matrix(ask("practise", steps=step))[i] == row


def test_a_typed_slip_is_named():
    right, wrong = (f"swap 1 2\nmatrix -1 0 -3 8; 0 1 -2 5; 0 0 3 {last}" for last in (-6, -7))
    assert ask("practise", steps=right)["work"]["verdict"]["ok"]
    verdict = ask("practise", steps=wrong)["work"]["verdict"]
    assert (
        not verdict["ok"] and "Step 2" in verdict["message"] and "−6, not −7" in verdict["message"]
    )


def test_a_hint_starts_from_the_students_own_matrix():
    assert ask("practise")["work"]["next"]["formula"]["text"] == "R₁ ↔ R₂"
    later = ask("practise", steps="swap 1 2\ndivide 1 1 -1/5")["work"]["next"]
    assert (later["name"], later["formula"]["text"]) == ("divide", "R₁ ← R₁ / 5")
    done = ask("practise", steps="matrix 1 0 0 -2; 0 1 0 1; 0 0 1 -2")["work"]
    assert done["verdict"]["finished"] and "next" not in done


@pytest.mark.parametrize("topic", ask("topics")["practise"])
@pytest.mark.parametrize("size", [2, 5])
def test_each_topic_is_the_librarys_exercise_and_takes_its_answer(topic, size):
    exercise, chosen = EXERCISES[topic](size, 7), {"topic": topic, "size": size, "number": 7}
    reply = ask("practise", **chosen, answer=exercise.answer, checked="yes")
    assert reply["question"] == exercise.data() and reply["verdict"]["ok"]
    assert [part["name"] for part in reply["parts"]] == list(exercise.parts)
    assert len({part["box"] for part in reply["parts"]}) == len(exercise.parts)
    assert "solution" not in reply
    assert not ask("practise", **chosen, answer="77", checked="yes")["verdict"]["ok"]


def test_a_part_is_echoed_before_it_is_marked():
    reply = ask("practise", topic="lu", size=2, part1="1 0\n½ 1", part2="1 two")
    assert words(reply["parts"][0]["read"]) == "L = [1 0; 1/2 1]"
    assert "cannot be read" in reply["parts"][1]["fault"] and "verdict" not in reply


@pytest.mark.parametrize(
    "step, cause",
    [
        ("swap 1 4", "not an operation on 3 rows"),
        ("subtr", "not an operation"),
        ("subtract 2 1 ", "number"),
        ("subtract 2 2 1", "two different rows"),
        ("multiply 2 2 0", "cannot be 0"),
        ("add 2 1 two", "two"),
        ("matrix 1 2; 3 4", "3 rows and 4 columns"),
        ("multiply 1 1 1e30", "digits"),
    ],
)
def test_the_steps_stop_before_one_that_cannot_be_made(step, cause):
    work = ask("practise", steps=f"swap 1 2\n{step}\nswap 1 2")["work"]
    assert len(work["history"]) == 2 and cause in work["fault"]


def test_steps_past_the_limits_are_left_out():
    work = ask("practise", steps="swap 1 2\n" * 61)["work"]
    assert len(work["history"]) == 61 and "61 steps" in work["fault"]
    assert "digits" in ask("practise", steps="multiply 1 1 1e20\n" * 2)["work"]["fault"]


def test_a_limit_is_told_without_advice_for_a_programmer():
    error = ask("solve", topic="cofactors", matrix="1 2 3 4 5 6 7\n" * 7)["error"]
    assert error.endswith("limit of 6")


def test_solve_gives_the_steps_and_their_latex():
    reply = ask("solve", matrix="1\t2\r\n3\t4")
    assert "−2" in words(reply["blocks"])
    assert reply["latex"] == teach.explain_det([[1, 2], [3, 4]]).latex()


@pytest.mark.parametrize(
    "task, field, value, cause",
    [
        ("practise", "topic", "__class__", "one of solve"),
        ("practise", "size", 6, "from 2 to 5"),
        ("practise", "number", 1.5, "whole"),
        ("practise", "number", "nan", "not 'nan'"),
        ("solve", "matrix", "\t3\t1\n1\t1\t", "empty"),
        ("solve", "matrix", "1 2; 3", "ragged"),
        ("solve", "matrix", "1;" * 11, "11 rows"),
        ("solve", "matrix", "1 " * 13, "13 columns"),
        ("solve", "matrix", "1e999", "digits"),
        ("solve", "matrix", "1/1000003 1/1000033; 1/1000037 1/1000039", "25 digits"),
        ("fit", "points", "1 2\n3", "line 2 has 1 cell"),
        ("fit", "points", "1 2 3\n4 5 6", "line 1 needs two numbers"),
        ("fit", "points", "1 2\n3 four", "'four' is not a number"),
        ("fit", "points", "1 two\n3 4", "'two' is not a number"),
        ("fit", "points", "2016/17 3\n2017/18 4", "2016/17"),
        ("fit", "points", "1 1e40", "units"),
        ("fit", "points", "1 2\n" * 201, "201 points"),
        ("fit", "degree", 10, "from 1 to 9"),
        ("fit", "alpha", -1, "from 0"),
        ("fit", "alpha", 1e-300, "at least"),
        ("descend", "pace", "inf", "a number from"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_and_long_work_are_refused_and_a_bad_setting_is_named(task, field, value, cause):
    reply = ask(task, **{field: value})
    assert cause in reply["error"]
    assert reply["field"] == (None if field in ("matrix", "points") else field)


@pytest.mark.parametrize("question", ["", "[]", '{"task": 1}', b"\xff", "[" * 50_000])
def test_what_is_no_request_is_refused(question):
    assert "JSON object" in json.loads(answer(question))["error"]


def test_a_long_request_is_refused():
    assert "limit of 64,000" in ask("topics", padding=" " * 64_000)["error"]


@pytest.mark.parametrize(
    "text",
    [
        "1 2.5\n-3 4",
        "x\ty\r\n1\t2.5\r\n−3\t4\r\n",
        '\ufeff"dose 1","CO2"\n"1","2.5"\n\n-3, 4\n,',
        ";\n1;2,5\n ; ;\r\n-3;4",
        "1,2.5\n,,\n-3,4\n,\n",
        "time (s);height\n1;2,5\n-3;4e0",
        "\t7\n1\t2.5\n-3\t4\n8\t",
    ],
)
def test_two_columns_are_read_as_people_paste_them(text):
    assert ask("fit", points=text)["points"] == [[1, 2.5], [-3, 4]]


def test_a_line_its_errors_and_its_band_are_as_by_hand():
    reply = ask("fit", points="-1 0\n0 2\n1 1", xview="-2 2", degree=1, alpha=0)
    assert_close([reply["curve"][0], reply["curve"][-1]], [[-2, 0], [2, 2]])  # y = 1 + x/2
    figures = {"training": 0.5**0.5, "left_out": 6.75**0.5, "noise": 1.5**0.5}  # Misses 3, 1.5, 3.
    assert reply["figures"] == pytest.approx(figures)
    t = math.tan(0.475 * math.pi)  # For 95%, with one degree of freedom.
    half = t * math.sqrt(1.5 * (1 / 3 + 4 / 2))
    assert reply["band"][0] == pytest.approx([-2, -half, half])


@pytest.mark.parametrize("alpha", [0, 2])
def test_the_left_out_error_is_that_of_refitting(alpha):
    x, y, misses = [-0.75, -0.5, 0, 0.75], [1, 3, 2, 5], []  # The basis is then x itself.
    for k in range(4):
        b, w = true_weights([[v] for v in x[:k] + x[k + 1 :]], y[:k] + y[k + 1 :], alpha=alpha)
        misses.append(y[k] - b - w * x[k])
    reply = ask("fit", points="\n".join(map("{} {}".format, x, y)), degree=1, alpha=alpha)
    assert reply["figures"]["left_out"] == pytest.approx(math.hypot(*misses) / 2)


@pytest.mark.parametrize(
    "family, alpha", [*((family, 0.01) for family in FAMILIES), ("polynomial", 0), ("fourier", 0)]
)
def test_the_code_shown_gives_the_fit_drawn_and_prints_its_figures(family, alpha, capsys):
    reply, names = ask("fit", family=family, alpha=alpha), {}
    exec(reply["code"], names)
    along, heights = zip(*reply["curve"])
    assert_close(names["model"].predict(along), heights)
    at_points = [edges for x, *edges in reply["band"] if x in names["x"]]
    assert_close(names["band"], at_points, 1e-9)
    shown = [f"{weight:.4g}" for _, weight in reply["weights"]]
    shown += [f"{figure:.3g}" for figure in reply["figures"].values()]
    assert re.findall(r"(?<= )-?\d\S*", capsys.readouterr().out) == shown


def test_points_on_a_line_have_no_left_out_error(capsys):
    reply = ask("fit", points="1 2\n2 4\n3 6", degree=1, alpha=0)
    with caught():  # The summary warns of a perfect fit.
        exec(reply["code"], {})
    assert reply["figures"]["left_out"] == 0 and "left out: 0\n" in capsys.readouterr().out


def test_a_narrow_band_is_drawn_as_numpy_computes_it():
    np = pytest.importorskip("numpy")
    reply = ask("fit", family="rbf", width=0.02, alpha=0.001)
    (x, y), (along, low, high) = np.array(reply["points"]).T, np.array(reply["band"]).T
    new = np.concatenate([x, np.linspace(along[0], along[-1], 900)])
    # A Gaussian process. The constant in its kernel is a nearly flat prior for the intercept.
    k, K = (np.exp(-50 * np.subtract.outer(v, x) ** 2) + 1e5 for v in (new, x))
    inverse = np.linalg.inv(K + 0.001 * np.eye(18))
    solved = np.linalg.solve(K + 0.001 * np.eye(18), k.T).T
    half = 1.96 * np.sqrt(y @ inverse @ y / 17 * (1 + 1e5 - (solved * k).sum(axis=1)))
    drawn = np.interp(new, along, (high - low) / 2)
    assert drawn[:18] == pytest.approx(half[:18], rel=1e-3) and max(drawn[:18]) < 0.051
    assert drawn == pytest.approx(half, abs=0.03)  # Three pixels.


def test_while_a_slider_moves_the_band_has_fewer_samples_but_keeps_those_at_the_points():
    rough, full = (ask("fit", family="rbf", width=0.02, moving=moving) for moving in ("yes", ""))
    assert len(rough["band"]) < len(full["band"]) / 2
    assert {x for x, _ in rough["points"]} <= {x for x, _, _ in rough["band"]}


def test_the_fit_and_the_descent_do_not_depend_on_the_view():
    for task, name in [("fit", "code"), ("descend", "axes")]:
        wide = ask(task, points="0 0\n1 2\n2 1", xview="-70 9", yview="-500 500")
        assert wide[name] == ask(task, points="0 0\n1 2\n2 1")[name]


def test_the_view_stays_while_the_points_are_in_it():
    assert ask("fit", points="0 0\n1 1", xview="-7 9")["across"]["high"] == 9
    for view in ["-7 0.5", "0 inf", "1 1", "wide"]:
        assert 1 < ask("fit", points="0 0\n1 1", xview=view)["across"]["high"] < 2


def test_warnings_come_once_and_a_failed_fit_keeps_its_points():
    low_rank = ask("fit", points="0 0\n1 1\n1 2", alpha=0)
    assert low_rank["warned"] == ["RankWarning"] and not low_rank["band"]
    no_penalty = ask("fit", points="1 1\n1 2", family="rbf", alpha=0)
    assert "curve" not in no_penalty and len(no_penalty["points"]) == 2


def test_descent_steps_down_the_gradient_over_true_contours():
    def errors(b, w):
        return [b - 1, b + w - 3, b + 2 * w - 4]

    reply = ask("descend")
    assert_close(reply["minimum"], [7 / 6, 1.5])
    assert reply["stable"] == pytest.approx(2 / ((4 + 10**0.5) / 3))  # H = [3 3; 3 5] / 3
    (b, w), rate = reply["path"][0]["weights"], reply["rate"]
    e = errors(b, w)
    after = [b - rate * sum(e) / 3, w - rate * (e[1] + 2 * e[2]) / 3]
    assert_close(reply["path"][1]["weights"], after)
    assert reply["path"][0]["loss"] == pytest.approx(math.hypot(*e) ** 2 / 6)
    for ring in reply["contours"]:
        heights = [math.hypot(*errors(*point)) for point in ring]
        assert max(heights) == pytest.approx(min(heights))


def test_a_diverging_descent_keeps_its_path():
    reply = ask("descend", pace=1.1)
    assert reply["path"][-1]["loss"] > 1000 * reply["path"][0]["loss"]


def test_centring_and_scaling_make_years_easy():
    plain, scaled = (ask("descend", points="2000 1\n2010 3\n2020 4", standard=s) for s in ("", "y"))
    assert plain["path"][-1]["loss"] > plain["near_least"]
    assert scaled["path"][-1]["loss"] < scaled["near_least"]
    assert scaled["stable"] == pytest.approx(2)


def test_any_points_get_a_drawing_or_a_reason():
    random = Random(0)

    def column(n):
        center, size = random.choice([0, 2000, 1e14]), random.choice([0, 1e-13, 1, 1e13])
        return [center + size * random.randint(1, 4) for _ in range(n)]

    for _ in range(60):
        n = random.randint(2, 6)
        points = "\n".join(map("{} {}".format, column(n), column(n)))
        family, alpha = random.choice(list(FAMILIES)), random.choice([0, 1e-8, 1000])
        reply = ask("fit", points=points, family=family, alpha=alpha)
        assert len(reply["points"]) == n
        with caught():
            exec(reply.get("code", ""), {})
        reply = ask("descend", points=points, pace=1.1)
        assert "path" in reply or "different x" in reply["error"]


def test_a_link_with_the_old_name_of_a_topic_opens():
    assert ask("practise", topic="system") == ask("practise", topic="solve")


SEVENTHS = """[[0.14285714 0.28571429 0.42857143]
 [0.57142857 0.71428571 0.85714286]
 [1.         1.14285714 1.28571429]]"""
OVER_PI = """[[0.31830989 0.63661977 0.95492966]
 [1.27323954 1.59154943 1.90985932]
 [2.22816920 2.54647909 2.86478898]]"""


@pytest.mark.parametrize(
    "topic, outcome",
    [
        ("inverse", "singular"),
        ("rref", "The rank is 2"),
        ("det", "= 0."),
        ("solve", "x = (−1, 2)"),
        ("projection", "e = b − p = (0, 0, 0)"),
    ],
)
def test_solve_says_that_it_takes_a_machines_decimals_as_rounded(topic, outcome):
    said = words(ask("solve", topic=topic, matrix=SEVENTHS)["blocks"])
    assert "0.14285714 ≈ 1/7" in said and outcome in said
    assert "rounded by a machine" in ask("solve", topic=topic, matrix=OVER_PI)["error"]


@pytest.mark.parametrize("matrix", ["1e-20 1; 1 1", "1 1; 1 1.0000001", "0.333 1; 1 3"])
def test_typed_decimals_stay_exact(matrix):
    assert "is the inverse" in words(ask("solve", topic="inverse", matrix=matrix)["blocks"])


@pytest.mark.parametrize(
    "row, cause",
    [
        ("3 (4.00)", "may mean -4.00"),
        ("(4)\t3", "may mean -4"),
        ("1\xa0000", "one number or two"),
        ("1\u202f250", "one number or two"),
        ("1 000", "one number or two"),
        ("0.(3) 1", "repeating"),
        ("0.1(6) 1", "repeating"),
    ],
)
def test_a_paste_never_becomes_another_matrix(row, cause):
    assert cause in ask("solve", matrix=f"1 2\n{row}")["error"]


@pytest.mark.parametrize("topic", EXERCISES)
@pytest.mark.parametrize("size", [2, 4])
def test_each_box_takes_the_form_that_it_shows(topic, size):
    chosen = {"topic": topic, "size": size}
    for k, part in enumerate(ask("practise", **chosen)["parts"]):
        refused = ask("practise", **chosen, **{part["box"]: "what"}, checked="yes")
        for message in refused["parts"][k]["fault"], refused["verdict"]["message"]:
            assert message.endswith(f"A form that works is {part['form']}")
        for form in part["form"].split(", or "):
            reply = ask("practise", **chosen, **{part["box"]: form}, checked="yes")
            assert "read" in reply["parts"][k] and reply["verdict"]["readable"]


@pytest.mark.parametrize(
    "topic, size, box, text, readable",
    [
        ("solve", 3, "answer", "x = -1, y = 3", True),
        ("lu", 2, "part1", "U = 1 0; 0 1", False),
        ("line-fit", 4, "answer", "2 -4", False),
    ],
)
def test_the_echo_and_the_verdict_agree(topic, size, box, text, readable):
    reply = ask("practise", topic=topic, size=size, **{box: text}, checked="yes")
    assert ("read" in reply["parts"][0]) == reply["verdict"]["readable"] == readable


def test_a_refusal_names_the_true_cause():
    typo = ask("practise", topic="inverse", answer="1 2 3\n4 -5 6\n7 O 9")
    assert "row 3, column 2" in typo["parts"][0]["fault"]
    line = ask("practise", topic="line-fit", answer="y = 2x + 33", checked="yes")["verdict"]
    assert line["readable"] and "first" not in line["message"]
    whole = ask("solve", topic="inverse", matrix="2 1 | 1 0\n1 3 | 0 1")
    assert whole == ask("solve", topic="inverse", matrix="2 1\n1 3")
    assert "identity" in ask("solve", topic="inverse", matrix="2 1 | 1 1\n1 3 | 0 1")["error"]


def test_the_reply_says_whether_the_last_step_is_in_doubt():
    chosen = {"topic": "no-solution", "size": 2}
    rows = last_matrix(ask("practise", **chosen))
    rows[0][2] += 1
    slip = "matrix " + "; ".join(" ".join(map(str, row)) for row in rows)
    found = [ask("practise", **chosen, steps=s)["work"]["in_doubt"] for s in ("swap 1 2", slip)]
    assert found == [False, True]
