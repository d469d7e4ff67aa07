"""`generate` and the search give valid, seeded inputs that reach the judge's limits."""

from functools import cache
from itertools import islice
from random import Random

import pytest
from attempts import NAMES, valid_case

from gridwalk.catalogue import problem_named
from gridwalk.catalogue.coin import _remembered_answers
from gridwalk.check.task import Task
from gridwalk.problems import Case, board_of
from gridwalk.problems.outputs import tidy_lines
from gridwalk.problems.problem import MOST_FIXED_TESTS

BOARDS = ["coin", "city", "labyrinth", "grid-paths", "wall-break", "rooms", "monsters"]


@cache
def task_of(name):
    return Task(problem_named(name))


@pytest.mark.parametrize("name", NAMES)
def test_generate_is_valid_at_every_size(gridwalk, name):
    largest = problem_named(name).largest
    runs = [(seed, size) for seed in range(3) for size in (1, 2, 3, 8)] + [(0, largest)]
    for seed, size in runs:
        status, out, err = gridwalk("generate", name, "--seed", seed, "--size", size)
        assert (status, err) == (0, "")
        case = valid_case(name, out)
        if name in BOARDS and size > 1:
            assert max(case.shape) == size


@pytest.mark.parametrize("name", NAMES)
def test_generate_follows_its_seed(gridwalk, name):
    first, again = ([gridwalk("generate", name, "--seed", n) for n in range(10)] for _ in range(2))
    assert first == again
    assert len(set(first)) > 1


@pytest.mark.parametrize("name", NAMES)
def test_generate_refuses_a_size_past_the_limits(gridwalk, name):
    for size in (0, problem_named(name).largest + 1):
        status, out, err = gridwalk("generate", name, "--size", size)
        assert (status, out) == (2, "")
        assert "limit" in err


@pytest.mark.parametrize("name", NAMES)
def test_the_fixed_tests_keep_to_the_limits_and_reach_them(name):
    task, problem = task_of(name), problem_named(name)
    assert 11 <= len(set(task.fixed_tests)) == len(task.fixed_tests) <= MOST_FIXED_TESTS
    assert task.fixed_tests == Task(problem_named(name)).fixed_tests
    for case in [*task.fixed_tests, *islice(task.random_cases(Random(3)), 160)]:
        assert valid_case(name, problem.input_text(case)) == case
    sides = [min(case.shape if case.area else case.values.values()) for case in task.fixed_tests]
    assert max(sides) == problem.largest


@pytest.mark.parametrize("name", NAMES)
def test_the_fixed_tests_expose_every_model_of_every_mistake(name):
    task = task_of(name)
    right = cache(lambda case: "\n".join(tidy_lines(task.expected(case, None))))
    for mistake in task.mistakes:
        cases = [case for case in task.fixed_tests if case.area <= mistake.largest_area]
        # Some orders of Warnsdorff's rule happen to be right on every board that the judge gives.
        for variant in mistake.variants[: 1 if "Warnsdorff" in mistake.sentence else None]:
            is_exposed = any(not variant(case, right(case), right(case)) for case in cases)
            assert is_exposed or mistake.is_vague, mistake.sentence


def test_the_memoised_coin_model_survives_a_walk_through_every_cell():
    """The only free walk is deeper than Python's recursion limit would allow."""
    snake = ["R" * 29 + "D", "D" + "L" * 29] * 17
    case = Case(board=board_of(snake), k=10**6).with_cell((33, 0), "*")
    along_the_arrows = [(0, 1), (0, -1), (1, 0), (-1, 0)]
    assert _remembered_answers(case, along_the_arrows) == 0
