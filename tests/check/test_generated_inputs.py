"""`generate` and the search give valid, seeded inputs that reach the judge's limits."""

from itertools import islice

import pytest
from attempts import valid_case

from gridwalk.check.schedule import schedule
from gridwalk.problems import NAMES, problem_named
from gridwalk.problems.kit.case import Case
from gridwalk.problems.kit.coin_models import _remembered_answers
from gridwalk.problems.kit.walks import SIDE_ORDERS

BOARDS = ["coin", "city", "labyrinth", "grid-paths", "wall-break"]


@pytest.mark.parametrize("name", NAMES)
def test_generate_is_valid_at_every_size(gridwalk, name):
    largest = problem_named(name).largest
    runs = [(seed, size) for seed in range(8) for size in (1, 2, 3, 8)] + [(0, largest)]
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


@pytest.mark.parametrize("name", ["maze", *BOARDS])
def test_the_search_keeps_to_the_limits_and_reaches_them(name):
    problem = problem_named(name)
    cases = list(islice(schedule(problem, 3, 10**6), 340))
    assert all(valid_case(name, problem.input_text(case)) == case for case in cases)
    assert (problem.largest,) * 2 in {case.shape for case in cases}


def test_the_memoised_coin_model_survives_a_walk_through_every_cell():
    case = Case((*["R" * 40] * 39, "R" * 39 + "*"), (1000,))
    assert all(_remembered_answers(case, order) >= -1 for order in SIDE_ORDERS)
