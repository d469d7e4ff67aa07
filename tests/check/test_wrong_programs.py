"""Wrong programs are caught by the core, shrunk, and given the right diagnosis or none."""

import pytest
from attempts import PROGRAMS, python, source, valid_case

from gridwalk.catalogue import problem_named

LISTED_MISTAKES = [
    ("coin", "one_value_settled", "one best value a cell"),
    ("coin", "no_deadline", "ignores the deadline"),
    ("coin", "before_k", "before time k"),
    ("coin", "exactly_k", "exactly at time k"),
    ("coin", "swapped", "swaps rows and columns"),
    ("maze", "counts_cells", "counts cells, not moves"),
    ("maze", "first_path", "first path found"),
    ("maze", "right_and_down", "only right and down"),
    ("maze", "diagonals", "diagonal"),
    ("maze", "lower_case", "one letter case"),
    ("knight", "warnsdorff", "Warnsdorff"),
    ("knight", "closed", "closed tour"),
    ("pyramid", "nul", "NUL"),
    ("city", "swapped", "swaps width and height"),
    ("city", "four_ways", "up or left"),
    ("city", "misses_1x1", "1×1"),
    ("labyrinth", "counts_cells", "counts cells, not moves"),
    ("grid-paths", "no_modulus", "modulus"),
    ("wall-break", "counts_moves", "counts moves, not cells"),
    ("wall-break", "one_flag", "one visited flag"),
    ("rooms", "corners", "only at a corner"),
    ("monsters", "together", "together with a monster"),
    ("monsters", "one_monster", "one monster only"),
    ("monsters", "must_move", "starts on the border"),
    ("knight-tour", "swapped", "swaps x and y"),
]
THE_SAME_WRITTEN_OTHERWISE = [
    ("coin", "one_value_dfs", "one best value a cell"),
    ("coin", "one_value_deque", "one best value a cell"),
    ("coin", "swapped_indices", "swaps rows and columns"),
    ("maze", "first_path_stack", "first path found"),
    ("maze", "first_path_no_squares", "first path found"),
    ("maze", "upper_case", "one letter case"),
    ("knight", "warnsdorff_sorted", "Warnsdorff"),
    ("knight", "warnsdorff_outermost", "Warnsdorff"),
    ("city", "allows_left", "up or left"),
    ("city", "allows_up", "up or left"),
]
OTHER_MISTAKES = {
    "coin": ["one_tick_late", "right_and_down", "zero_for_impossible"],
    "maze": ["never_up", "always_14"],
    "knight": ["five_and_up", "forgets_1x1", "forgets_3x7", "lower_case"],
    "pyramid": ["no_gap"],
    "city": ["diagonal", "greedy", "refuses_tall"],
    "labyrinth": ["stack", "backwards"],
    "grid-paths": ["other_modulus", "trap_at_start"],
    "wall-break": ["one_break", "one_break_fewer"],
    "rooms": ["never_up"],
    "monsters": ["timid"],
    "knight-tour": ["from_zero"],
}
# One for each kind of input and of output. Each takes hundreds of runs.
BY_DEFAULT = {"one_value_settled", "warnsdorff", "nul", "corners", "counts_moves", "together"}


def assert_small_counter_example(name, attempt, facts):
    assert facts["verdict"] == ("RE" if attempt == "swapped_indices" else "WA")
    case = valid_case(name, facts["input"])
    assert facts["expected"].splitlines() == list(problem_named(name).solve(case))
    assert facts["actual"] != facts["expected"]
    if name == "maze":
        assert case.where("x", "X").sum() <= 10
    elif "modulus" in attempt:
        assert case.shape == (18, 18)  # The first with 10^9+7 routes.
    else:
        assert case.area <= 16
    assert facts["smallest"] == (name in ("knight", "pyramid", "knight-tour"))


@pytest.mark.parametrize(
    ("name", "attempt", "words"),
    [
        pytest.param(*m, marks=[pytest.mark.thorough] * (m[1] not in BY_DEFAULT))
        for m in LISTED_MISTAKES
    ]
    + [pytest.param(*each, marks=pytest.mark.trial) for each in THE_SAME_WRITTEN_OTHERWISE],
)
def test_a_listed_mistake_is_named(check, name, attempt, words):
    facts = check(name, python(name, attempt))
    assert_small_counter_example(name, attempt, facts)
    assert words in facts["diagnosis"]


@pytest.mark.parametrize(
    ("name", "attempt"), [(name, each) for name, row in OTHER_MISTAKES.items() for each in row]
)
@pytest.mark.thorough
def test_another_mistake_is_caught_and_not_named(check, name, attempt):
    facts = check(name, python(name, attempt))
    assert_small_counter_example(name, attempt, facts)
    assert facts["diagnosis"] is None


@pytest.mark.thorough
def test_a_failure_on_the_largest_board_is_shrunk(check):
    facts = check("grid-paths", source(PROGRAMS / "grid_paths_overflow.cpp"))
    assert facts["verdict"] == "WA"
    assert valid_case("grid-paths", facts["input"]).shape == (35, 35)  # The first past 2^64.


@pytest.mark.parametrize(
    ("name", "attempt"),
    [("knight", "backtracks"), ("pyramid", "by_character"), ("city", "no_visited")],
)
@pytest.mark.thorough
def test_a_slow_method_meets_an_input_that_shows_it(check, name, attempt):
    """Each needs many times this limit on any machine."""
    facts = check(name, python(name, attempt), "--time-limit", 0.3)
    assert (facts["verdict"], facts["diagnosis"]) == ("TLE", None)
    case = valid_case(name, facts["input"])
    assert 16 < case.area <= 400 if name == "city" else case.size > 4


@pytest.mark.trial
@pytest.mark.parametrize(
    ("name", "attempt", "words", "most_cells"),
    [
        ("grid-paths", "only_above", "exact multiple", 62 * 62),
        ("coin", "capped", "caps k", 30),
    ],
)
def test_a_mistake_that_needs_a_built_board(check, name, attempt, words, most_cells):
    facts = check(name, python(name, attempt))
    assert (facts["verdict"], words in facts["diagnosis"]) == ("WA", True)
    assert valid_case(name, facts["input"]).area <= most_cells


@pytest.mark.thorough
def test_an_infinity_that_a_winding_route_passes(check):
    facts = check("wall-break", source(PROGRAMS / "wall_break_infinity.cpp"))
    assert (facts["verdict"], facts["actual"]) == ("WA", "-1\n")
    assert "infinity" in facts["diagnosis"]


@pytest.mark.trial
def test_a_slow_start_changes_nothing_but_the_wait(check, monkeypatch):
    monkeypatch.setattr("gridwalk.running.processes.usable_cores", lambda: 16)
    quick = python("coin", "one_value_settled")
    script = "import runpy, sys, time; time.sleep(1); del sys.argv[0]; runpy.run_path(sys.argv[0])"
    slow = [*quick[:2], "-c", script, *quick[2:]]
    facts = check("coin", slow)
    monkeypatch.setattr("gridwalk.running.processes.usable_cores", lambda: 1)
    assert facts == check("coin", quick)
    assert "one best value" in facts["diagnosis"]
