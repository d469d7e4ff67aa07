"""The options of `check`, its report and its usage errors."""

import sys

import pytest
from attempts import PROGRAMS, python, valid_case

from gridwalk.check.limits import limits_for
from gridwalk.problems import problem_named

NO_DEADLINE = python("coin", "no_deadline")


def test_the_report_has_input_outputs_board_mistake_and_seed(report):
    status, out, err = report("wall-break", python("wall-break", "counts_moves"))
    assert (status, err) == (1, "")
    assert out.startswith("WA: Wrong answer")
    assert "\nInput:\n1 1 1\n0\n\nExpected:\n1\n\nYour program printed:\n0\n" in out
    assert "Why the expected answer is right:" in out
    assert "Likely mistake: your program counts moves, not cells." in out
    assert out.endswith("Seed 1. Limits: 8 s and 512 MB a run.\n")
    assert "smallest" not in out


def test_smallest_is_said_where_every_smaller_input_passed(report, given):
    out = report("knight", python("knight", "five_and_up"), *given("4 9")).out
    assert "This is the smallest input that fails.\n\nInput:\n3 4\n" in out


def test_a_seed_repeats_a_finding(check):
    command = python("city", "greedy")
    first, again = (check("city", command, "--seed", 7, "--seconds", 200) for _ in range(2))
    assert first == again
    assert first["seed"] == 7


def test_a_given_input_is_shrunk_and_diagnosed(check, given):
    text = "25 25 5\n" + ("L" * 25 + "\n") * 24 + "U" * 24 + "*\n"
    facts = check("coin", NO_DEADLINE, *given(text))
    assert (facts["verdict"], facts["cases"]) == ("WA", 1)
    assert valid_case("coin", facts["input"]).area == 2
    assert facts["diagnosis"] == "ignores the deadline"


def test_a_given_input_that_passes_ends_the_check(report, given):
    status, out, _ = report("coin", NO_DEADLINE, *given("2 2 3 RD *L"))
    assert status == 0
    assert "case.txt is right" in out


@pytest.mark.parametrize(
    ("text", "words"), [("2 2 3\nRD\n*Q\n", "not a cell"), ("1 1 1001 *", "never give")]
)
def test_a_bad_given_input_is_refused(report, given, text, words):
    status, out, err = report("coin", NO_DEADLINE, *given(text))
    assert (status, out) == (2, "")
    assert words in err


def test_save_overwrites_nothing(check, tmp_path):
    (tmp_path / "knight-1.out").write_text("mine")
    facts = check("knight", python("knight", "forgets_1x1"), "--save", tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "knight-1.out": "mine",
        "knight-2.in": facts["input"],
        "knight-2.out": facts["expected"],
    }


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["no-such-program"], "cannot run 'no-such-program'"),
        (["python coin.py"], "separate words"),
        ([PROGRAMS / "coin.py"], "interpreter"),
        ([sys.executable, "mistyped.py"], "cannot run 'mistyped.py'"),
        ([], "COMMAND"),
    ],
)
def test_a_command_that_cannot_start_is_a_usage_error(report, command, words):
    status, out, err = report("coin", command, "--json")
    assert (status, out) == (2, "")
    assert words in err
    assert len(err.splitlines()) <= 2


@pytest.mark.parametrize("option", ["--seconds", "--time-limit", "--memory-limit"])
@pytest.mark.parametrize("value", ["0", "nan"])
def test_a_limit_must_be_above_zero(report, option, value):
    assert report("coin", NO_DEADLINE, option, value).status == 2


@pytest.mark.parametrize(
    ("program", "limits"),
    [("./a.out", (1, 128)), ("/usr/bin/python3.12", (5, 128)), ("java", (5, 192))],
)
def test_limits_follow_the_language_unless_overridden(program, limits):
    maze = problem_named("maze")
    assert limits_for(maze, [program], None, None) == limits
    assert limits_for(maze, [program], 0.5, 32) == (0.5, 32)
