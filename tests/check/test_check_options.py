"""The options of `check`, its report and its usage errors."""

import os
import re
import subprocess
import sys

import pytest
from attempts import GRIDWALK, PROGRAMS, prints, python, valid_case
from PIL import Image

from gridwalk.catalogue import problem_named
from gridwalk.check.task import Task
from gridwalk.running.command import Program
from gridwalk.running.limits import limits_for

NO_DEADLINE = python("coin", "no_deadline")


def test_the_report_has_input_outputs_board_mistake_and_seed(report):
    status, out, err = report("wall-break", python("wall-break", "counts_moves"))
    assert (status, err) == (1, "")
    assert out.startswith("WA: Wrong answer")
    assert "\nInput:\n1 1 1\n0\n\nExpected:\n1\n\nYour program printed:\n0\n" in out
    assert "Why the expected answer is right:" in out
    assert "Likely mistake: your program counts moves, not cells." in out
    assert re.search(r"Slowest case: 0\.\d\d s of processor time. Peak memory: \d\d? MB", out)
    assert out.endswith("Seed 1. Limits: 8 s and 1056 MB a run.\n")
    assert "smallest" not in out


def test_smallest_is_said_where_every_smaller_input_passed(report, given):
    out = report("knight", python("knight", "five_and_up"), *given("4 9")).out
    assert "This is the smallest input that fails.\n\nInput:\n3 4\n" in out


def test_a_seed_repeats_a_finding(check):
    command = python("city", "greedy")
    first, again = (check("city", command, "--seed", 7) for _ in range(2))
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
        ([PROGRAMS / "coin.py", "correct"], "interpreter"),
        (["mistyped.cpp"], "mistyped.cpp: no such file"),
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
    ("name", "command", "limits"),
    [
        ("maze", "./a.out", (1, 128, 2, 128)),
        ("maze", "/usr/bin/python3.12", (5, 288, 10, 288)),
        ("maze", "node", (5, 288, 10, 288)),
        ("maze", "java", (3, 272, 6, 272)),
        ("coin", "java", (5, 1040, 10, 1040)),
        ("rooms", "./a.out", (1, 512, 2, 512)),
        ("labyrinth", "python3", (1, 512, 6, 512)),
        ("labyrinth", "pypy3", (1, 512, 2, 512)),
        ("labyrinth", "java", (1, 512, 2, 512)),
        ("city", "./a.out", (1, 512, 2, 512)),
        ("city", "pypy3", (5, 1152, 10, 1152)),
    ],
)
def test_limits_follow_the_judge_and_the_language_unless_overridden(name, command, limits):
    judge, program = problem_named(name).limits, Program((command,))
    assert limits_for(judge, program, None, None) == limits
    assert limits_for(judge, program, 0.5, 32) == (0.5, 32, 0.5, 32)


@pytest.mark.parametrize(
    ("word", "limits"), [("2448", "5 s and 544 MB"), ("pyramid", "32 s and 288 MB")]
)
def test_a_judges_number_has_that_judges_limits(report, given, word, limits):
    assert f"Limits: {limits} a run" in report(word, prints(""), *given("3")).out


def test_a_judges_number_names_its_problem(check, given):
    assert check("14442", python("wall-break", "one_break"), *given("1 1 1 0"))["verdict"] == "AC"


def test_the_users_seconds_may_cut_the_core_short(report, check):
    facts = check("city", python("city", "correct"), "--seconds", 1e-9)
    assert (facts["verdict"], facts["cases"], facts["complete"]) == ("AC", 1, False)
    out = report("city", python("city", "correct"), "--seconds", 1e-9).out
    assert re.search(r"Incomplete: .* \d+ of the \d+ fixed tests were skipped.* 300×300", out)


def test_the_random_search_follows_the_core(check, monkeypatch):
    """This program is wrong on the first board that the core does not hold."""
    monkeypatch.setattr("gridwalk.check.search.DEFAULT_SECONDS", 10**6)
    task = Task(problem_named("maze"))
    known = {task.problem.input_text(case): task.expected(case, None) for case in task.fixed_tests}
    script = f"import sys; print({known!r}.get(sys.stdin.read(), 0))"
    facts = check("maze", [sys.executable, "-S", "-c", script])
    assert (facts["verdict"], facts["complete"], facts["cases"]) == ("WA", True, len(known) + 1)


def test_the_counter_example_is_drawn(check, given, tmp_path):
    check("coin", prints("9"), *given("1 2 1 R*"), "-o", tmp_path / "why.png")
    with Image.open(tmp_path / "why.png") as picture:
        assert picture.width > 100


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX pipe")
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_failure_exits_1_into_a_closed_pipe(given, options, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*GRIDWALK, "check", "knight", *given("1 1"), *options, "--", *prints("no")]
    environment = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=environment)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")
