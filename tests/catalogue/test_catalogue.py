"""Every problem against a plain solution that shares no code with it.

`plain/NAME.py` has `right`, a function from the input's text to the output's, and `WRONG`: wrong
functions, each with words from its diagnosis, or None if it must get none. The problems that have a
short name are tested in the same way by the programs in `tests/check/`.
"""

import shutil
import subprocess
from collections import Counter
from functools import cache
from importlib import import_module
from itertools import islice
from random import Random

import pytest
from inside import checked

from gridwalk.catalogue import NAMES, names_of, problem_named
from gridwalk.check.own.problem_file import problem_in
from gridwalk.check.task import Task
from gridwalk.cli import run
from gridwalk.model.source import Source
from gridwalk.packing import needs_a_checker
from gridwalk.packing.validators import output_validator
from gridwalk.problems.outputs import tidy_lines
from gridwalk.render.terminal import as_text

PLAIN = [name for name in NAMES[5:] if len(names_of(name)) == 1]
QUICK_AREA = 700


@cache
def task_of(name):
    return Task(problem_named(name))


def plain(name):
    return import_module(f"plain.{name.replace('-', '_')}")


def assert_agrees(name, cases):
    problem = task_of(name).problem
    for case in cases:
        text = problem.input_text(case)
        assert task_of(name).read(Source(text)) == case
        actual = tidy_lines(str(plain(name).right(text)))
        assert problem.check(case, list(problem.solve(case)), actual) is None, text[:2000]


def assert_is_varied_and_reaches_the_limits(name):
    task = task_of(name)
    answers = Counter(task.answered_tests().values())
    is_yes_or_no = {word.lower() for each in answers for word in each.split()} <= {
        "yes",
        "no",
        "true",
        "false",
    }
    if not task.problem.every_case:
        assert 20 <= answers.total() <= 100
        assert max(answers.values()) <= answers.total() * (0.6 if is_yes_or_no else 1 / 3)
    declared = task.problem.input.test
    scopes = [declared.scope(test, {}) for case in task.fixed_tests for test in case.tests]
    assert max(each[side] for each in scopes for side in declared.sides) == task.problem.largest


def assert_its_shown_file_is_the_same_problem(name, path, cases):
    built_in = task_of(name).problem
    own = problem_in(path)
    assert not isinstance(own, type(built_in))
    assert own.small_tests == built_in.small_tests
    assert output_validator(own) == output_validator(built_in)
    assert [each.sentence for each in own.mistakes()] == [
        each.sentence for each in built_in.mistakes()
    ]
    outputs = [list(built_in.solve(case)) for case in cases]
    assert len(set(map(tuple, outputs))) > 1
    for case, right in zip(cases, outputs, strict=True):
        assert own.read(Source(built_in.input_text(case))) == case
        assert list(own.solve(case)) == right
        for output in right, outputs[0], outputs[-1]:
            assert own.check(case, right, output) == built_in.check(case, right, output)


@pytest.mark.parametrize("name", NAMES)
def test_a_problem(name, tmp_path, capsysbinary):
    """In one test, so that its fixed tests are chosen once."""
    assert_is_varied_and_reaches_the_limits(name)
    task = task_of(name)
    small = [case for case in task.fixed_tests if case.size <= QUICK_AREA]
    assert all(as_text(task.problem.picture(case), colour=False) for case in small[::6])
    assert run(["problems", "--show", name]) == 0
    (path := tmp_path / "mine.py").write_bytes(capsysbinary.readouterr().out)
    assert_its_shown_file_is_the_same_problem(name, path, small[::3])
    if name in PLAIN:
        assert task.samples and len(plain(name).WRONG) >= 2
        assert_agrees(name, small)


def test_show_refuses_what_is_not_one_problem(capsys):
    assert run(["problems", "--show", "leetcode-2000"]) == 2
    assert run(["problems", "--show", "coin", "maze"]) == 2
    printed = capsys.readouterr()
    assert not printed.out
    assert "Did you mean" in printed.err and "one problem's name" in printed.err


@pytest.mark.trial
@pytest.mark.parametrize("name", PLAIN)
def test_the_answer_agrees_on_large_and_random_cases(name):
    task = task_of(name)
    assert_agrees(name, [*task.fixed_tests, *islice(task.random_cases(Random(0)), 80)])
    assert all(task.problem.picture(case).notes for case in task.fixed_tests)


@pytest.mark.trial
@pytest.mark.parametrize("name", PLAIN)
def test_wrong_programs_fail_and_are_shrunk(name):
    for function, words in plain(name).WRONG:
        found = checked(task_of(name), function)
        assert found.failure, words
        assert found.failure.case.size <= 64, task_of(name).problem.input_text(found.failure.case)
        assert words in (found.diagnosis or "") if words else found.diagnosis is None


@pytest.mark.trial
@pytest.mark.skipif(not shutil.which("g++"), reason="g++ is not installed")
@pytest.mark.parametrize("name", PLAIN)
def test_a_packages_validators_accept_its_own_data(name, tmp_path):
    assert run(["pack", name, str(tmp_path), "--format", "kattis"]) == 0
    for source in tmp_path.glob("*_validators/**/*.cpp"):
        subprocess.run(["g++", "-o", tmp_path / source.stem, source], check=True)
    for given in tmp_path.glob("data/*/*.in"):
        answer = given.with_suffix(".ans")
        assert subprocess.run([tmp_path / "validate"], input=given.read_bytes()).returncode == 42
        if needs_a_checker(task_of(name)):
            command = [tmp_path / "check", given, answer, tmp_path]
            assert subprocess.run(command, input=answer.read_bytes()).returncode == 42
