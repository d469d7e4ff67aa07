"""Small inputs that similar libraries get wrong, and bad input of every kind."""

import numpy as np
import pytest
from boards import costed, grid, last_cell

import gridwalk as gw


def across(board, **options):
    return gw.route(board, (0, 0), last_cell(board), **options)


def test_no_state_leaks_between_queries():
    board = grid("...")
    assert [across(board).steps, across(board).steps] == [2, 2]


def test_costs_below_one():
    assert gw.route(costed("1 1 1 / .1 .1 .1"), (0, 0), (0, 2)).cost == pytest.approx(1.3)


def test_diagonals_with_costs():
    assert gw.route(costed("1 2 1 / 1 1 1", moves=gw.KING), (0, 0), (0, 2)).cost == 2


def test_fewest_turns():
    found = across(grid(".. / .. / #."), fewest_turns=True)
    assert (found.steps, found.turns) == (3, 1)


def test_rows_and_columns_are_not_confused():
    assert across(grid("...")).cells.tolist() == [[0, 0], [0, 1], [0, 2]]
    assert across(grid(". / . / .")).cells.tolist() == [[0, 0], [1, 0], [2, 0]]


@pytest.mark.parametrize(
    "passable", [[[1, 0, 1]], np.ma.masked_array([[True] * 3], mask=[[0, 1, 0]])]
)
def test_a_masked_cell_is_not_crossed(passable):
    assert not across(gw.Grid(passable))


def test_an_end_on_a_wall_is_no_route():
    assert across(grid("#..")).reason == "the start (0, 0) is a wall"
    assert across(grid("..#")).reason == "the goal (0, 2) is a wall"
    assert not across(grid("#"))


def test_a_route_of_no_steps_is_truthy():
    found = across(grid("."))
    assert found
    assert (found.steps, found.cost, found.turns) == (0, 0, 0)


@pytest.mark.parametrize("moves", [gw.KNIGHT, gw.Moves([(10**30, 0), (0, -(2**31))])])
def test_long_moves_do_not_overrun(moves):
    for cost in (None, np.full((3, 3), 0.5)):
        found = gw.route(grid("... / ... / ...", moves=moves, cost=cost), (1, 1), (2, 2))
        assert not found
        gw.verify(found)


def test_whole_numbers_stay_exact():
    assert across(costed("1 16777216 1 1")).cost == 16777218
    assert across(gw.Grid([[1, 1, 1]], cost=[[0, 2**53 - 1, 1]])).cost == 2**53


def test_zero_is_not_a_wall():
    assert across(costed("5 0 5")).cost == 5


def test_a_wall_may_have_any_cost():
    assert across(gw.Grid([[1, 1, 1], [0, 0, 1]], cost=[[1, 1, 1], [np.nan, -1, 1]])).cost == 3


def test_booleans_that_hold_other_bytes():
    passable = np.full((2, 70), 255, np.uint8).view(bool)
    for moves in (gw.FOUR, gw.RIGHT_DOWN):
        assert across(gw.Grid(passable, moves=moves)).steps == 70


LINE = grid("...")
ARROWS = gw.Arrows(["R*"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gw.route(LINE, (-1, 0), (0, 0)), r"start \(-1, 0\) is outside the 1×3"),
        (lambda: gw.route(LINE, (0, 0), (0, 10**30)), "goal .* is outside"),
        (lambda: gw.route(LINE, (0.0, 1), (0, 0)), "two whole numbers"),
        (lambda: gw.route(LINE, None, (0, 0)), "two whole numbers"),
        (lambda: gw.route(np.ones((2, 2)), (0, 0), (0, 0)), "expected a Grid"),
        (lambda: costed("1 -1 1"), r"cell \(0, 1\) is -1"),
        (lambda: costed("1 1 / 1 nan"), r"cell \(1, 1\) is nan"),
        (lambda: costed("1e308 1e308"), "overflow"),
        (lambda: gw.Grid([[1, 1]], cost=[[2**53, 1]]), r"2\*\*53"),
        (lambda: gw.Grid([[1, 1]], cost=[[2**70, 1]]), r"2\*\*53"),
        (lambda: gw.Grid([[1, 1]], cost=[[1], [1]]), "shape"),
        (lambda: gw.Grid([[1, 2]]), r"cell \(0, 1\) is 2"),
        (lambda: gw.Grid([[1, 1], [1]]), "rectangular"),
        (lambda: gw.Grid([1, 1]), "rows and columns"),
        (lambda: gw.Grid([[]]), "at least one row"),
        (lambda: gw.Grid(["..#"]), "parse"),
        (lambda: gw.Grid([[1]], moves="eight"), "must be a Moves"),
        (lambda: gw.Grid(np.broadcast_to(True, (1, 2**28 + 1))), "past the limit"),
        (lambda: LINE.with_cells([(0, 1)]), "passable= or cost="),
        (lambda: LINE.with_cells([(0, 3)], passable=False), "outside"),
        (lambda: LINE.with_cells([(0, 1)], cost=-2), r"cell \(0, 1\) is -2"),
        (lambda: LINE.with_cells([(0, 1)], cost=2**53 + 1), r"2\*\*53"),
        (lambda: LINE.with_cells([(0, 1), (0, 2)], cost=2**52), r"2\*\*53"),
        (lambda: LINE.with_cells([(0, 1)], cost=[1, 2]), "one for each"),
        (lambda: gw.Moves([]), "from 1 to 120"),
        (lambda: gw.Moves([(0, 1)], lengths=np.array(1.0)), "must be a list"),
        (lambda: gw.Moves([(0, 0)]), "not a move"),
        (lambda: gw.Moves([(0, 1), (0, 1)]), "twice"),
        (lambda: gw.Moves([(0, 1)], lengths=[1, 2]), "1 lengths"),
        (lambda: gw.Moves([(0, 1)], lengths=[float("nan")]), "a length"),
        (lambda: gw.Arrows(["RD", "L"]), "row 1 has 1 cells"),
        (lambda: gw.Arrows(["Ré"]), r"cell \(0, 1\) is 'é'"),
        (lambda: gw.Arrows(["**"]), r"one at \(0, 0\) and at \(0, 1\)"),
        (lambda: gw.routes(LINE, [(0, 0)] * 2, [(0, 1)] * 3), "pair up"),
        (lambda: gw.routes(LINE, [(0, 0)], [(0, 1)], workers=0), "workers"),
        (lambda: gw.distances(LINE, []), "at least one source"),
        (lambda: gw.distances(LINE, [(0, 0), (0, -1)]), "outside"),
        (lambda: gw.distances(LINE, [(0, 0.5)]), "whole numbers"),
        (lambda: gw.distances(LINE, (0, 0), max_cost=-1), "max_cost"),
        (lambda: gw.count_routes(LINE, (0, 0), (0, 1), modulo=0), "modulo"),
        (lambda: gw.with_clearance(LINE, float("nan")), "radius"),
        (lambda: gw.fewest_changes(ARROWS, (0, 0), (0, 1), within=-1), "within"),
        (lambda: gw.fewest_changes(costed("1 1"), (0, 0), (0, 1)), "no costs"),
        (lambda: gw.tradeoff(grid("..", moves=gw.EIGHT), (0, 0), (0, 1)), "KING"),
        (lambda: gw.knight_tour((0, 5)), "at least one row"),
        (lambda: gw.knight_tour((10**9, 10**9)), "past the limit"),
        (lambda: gw.knight_tour((5, 5), (5, 0)), "outside"),
        (lambda: gw.pyramid(7), "nearest are 6 and 12"),
        (lambda: gw.pyramid(0), "nearest is 3"),
        (lambda: gw.pyramid(3 * 2**40), "at most"),
        (lambda: gw.verify(3), "answers"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(gw.InputError, match=cause):
        call()


def test_integer_costs_stay_guarded_however_they_arrive():
    large = gw.Grid([[1, 1, 1]], cost=[[1, 2**52, 1]])
    for call in (
        lambda: gw.Grid([[1, 1, 1]], cost=np.ma.array([[1, 2**53 + 1, 2]], mask=False)),
        lambda: large.with_cells((0, 0), cost=np.inf).with_cells((0, 2), cost=2**52 + 2),
        lambda: gw.with_clearance(large, 1).with_cells((0, 2), cost=2**52 + 2),
        lambda: LINE.with_cells([(0, 0), (0, 1)], cost=2**53 + 2),
    ):
        with pytest.raises(gw.InputError, match=r"2\*\*53"):
            call()
    assert not across(gw.Grid([[1, 1, 1]], cost=np.ma.array([[1, 1, 1]], mask=[[0, 1, 0]])))


def test_fewest_turns_takes_only_rounding_for_a_tie():
    cost = np.random.default_rng(0).random((60, 60)) + 1
    cost[-1, -1] = 1e12
    board = gw.Grid(np.ones(cost.shape, bool), cost=cost)
    assert across(board, fewest_turns=True).cost == pytest.approx(across(board).cost, abs=1)
    cost = np.full((3, 40), 1e13)
    cost[[0, 2, 2], [1, 0, 39]] += [1, 1, 0.5]
    found = gw.route(gw.Grid(cost > 0, cost=cost), (0, 0), (2, 2), fewest_turns=True)
    assert found.cost == 4e13
    gw.verify(found)


def test_nearest_keeps_to_max_cost():
    line = grid("......")
    assert gw.distances(line, (0, 0), max_cost=2).route((0, 5)).nearest == (0, 2)
    assert gw.distances_to(line, (0, 5), max_cost=2).route((0, 0)).nearest == (0, 2)
