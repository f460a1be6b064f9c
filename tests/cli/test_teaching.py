import pytest

from pureregress import teach
from pureregress.cli import arguments
from pureregress.teach.topics import EXERCISES, WORKED


@pytest.mark.parametrize(
    "topic, matrix, words",
    [
        ("back-substitution", "2 1 | 4; 1 3 | 7", "so x₁ = 1."),
        ("rref", "1 2 | 5; 3 4 | 11", "[0  1 | 2]"),
        ("lu", "1 2; 3 4", "L₂₁ = 3"),
        ("det", "-1,2;3,4", "= −10"),
        ("cofactors", "1 2; 3 4", "(1)(4) − (2)(3) = −2"),
        ("subspaces", "1 2; 3 6", "A basis is (−3, 1)"),
        ("projection", "1 | 1; 1 | 2", "(3/2, 3/2)"),
        ("gram-schmidt", "1 2; 1 0", "1/√2"),
        ("eigen", "1 1; 1 0", "(1 ± √5)/2"),
    ],
)
def test_each_topic_is_worked(cli, topic, matrix, words):
    assert words in cli("explain", topic, matrix).out


def test_b_may_stand_apart_and_a_guess_at_it_is_noted(cli):
    apart, guessed = (
        cli("explain", "projection", "1; 1", "1 2"),
        cli("explain", "projection", "1 1; 1 2"),
    )
    assert apart.out == guessed.out and not apart.err and "last column" in guessed.err


def test_the_textbooks_pivoting_is_offered(cli):
    assert "R₁ ↔ R₂" in cli("explain", "lu", "1 2; 3 4", "--pivoting", "largest").out


def test_a_worksheet_and_its_key_match_the_librarys(cli):
    sheet = teach.worksheet([teach.lu_exercise, teach.det_exercise], 3, seed=4)
    command = ["worksheet", "lu", "det", "--variants", 3, "--seed", 4]
    assert cli(*command).out == f"{sheet}\n"
    assert cli(*command, "--format", "markdown").out == sheet.markdown()
    assert cli(*command, "--key", "--format", "latex").out == sheet.key().latex()


@pytest.mark.parametrize(
    "command, words",
    [
        ("explain calculus 1", "one of the topics"),
        ("explain det 1 2", "no b"),
        ("explain det 1 --pivoting none", "no choice of pivoting"),
        ("explain eigen 1,2", "square"),
        ("explain projection 1;2", "right side"),
        ("worksheet calculus", "one of"),
        ("worksheet lu --variants 0", "variants"),
    ],
)
def test_a_mistake_is_named(cli, command, words):
    result = cli(*command.split())
    assert (result.status, result.out) == (2, "") and words in result.err


def test_the_help_lists_the_table_of_topics():
    assert arguments.WORKED.split(", ") == list(WORKED)
    assert arguments.EXERCISES.split(", ") == list(EXERCISES)
