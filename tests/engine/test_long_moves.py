"""With `cut_corners=False`, every cell that a move's line meets must be open."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import references
from boards import MOVE_SETS, SIXTEEN, grid, random_cell, random_grid

import gridwalk as gw

WALLED, ENDS = "..#.. / ..#.. / ..#..", ((1, 0), (1, 4))


@pytest.mark.parametrize("lengths", [None, np.hypot(*np.transpose(SIXTEEN))])
def test_no_call_steps_over_a_wall(lengths):
    moves = gw.Moves(SIXTEEN, lengths=lengths, cut_corners=False)
    walled, wall = grid(WALLED, moves=moves), [(0, 2), (1, 2), (2, 2)]
    room = walled.with_cells(wall, passable=True)
    assert gw.route(room, *ENDS)
    answers = [
        gw.route(walled, *ENDS),
        gw.route(walled, *ENDS, fewest_turns=True),
        gw.route(room, *ENDS, avoid=wall),
        gw.route(room.with_cells(wall, cost=np.inf), *ENDS),
        gw.route_to_nearest(walled, ENDS[0], [ENDS[1], (0, 3)]),
        gw.distances(walled, ENDS[0]).route(ENDS[1]),
        gw.distances_to(walled, ENDS[1], max_cost=9).route(ENDS[0]),
    ]
    assert not any(answers)
    gw.verify(answers)
    assert gw.count_routes(walled, *ENDS) == 0
    assert gw.regions(walled).tolist() == [[1, 1, 0, 2, 2]] * 3


@pytest.mark.parametrize("moves", [gw.KNIGHT, gw.Moves(SIXTEEN)])
def test_moves_that_cut_corners_still_jump(moves):
    jump = gw.route(grid(WALLED, moves=moves), (0, 1), (1, 3))
    assert jump.steps == 1
    guarded = grid(WALLED, moves=gw.Moves(moves.offsets, cut_corners=False))
    with pytest.raises(gw.WrongAnswer, match="step 1 passes over a wall"):
        gw.verify(replace(jump, question=jump.question._replace(board=guarded)))


def test_a_search_for_changes_refuses_a_guarded_long_move():
    with pytest.raises(gw.InputError, match="may cut corners"):
        gw.fewest_changes(grid(".#.", moves=gw.Moves([(0, 2)], cut_corners=False)), (0, 0), (0, 2))


def test_each_wall_stops_just_the_moves_that_meet_it():
    flat = filter(any, product((-6, -3, -1, 0, 2, 4), (-5, -2, 0, 1, 3, 6)))
    solid = (1, 1, 1), (0, -1, 1), (-1, 0, 1), (2, 0, 0), (1, -2, 3), (-2, 2, 1), (3, 3, -1)
    for offset in *flat, *solid:
        moves, shape = gw.Moves([offset], cut_corners=False), np.abs(offset) + 1
        start, met = np.maximum(np.negative(offset), 0), references.cells_met(*offset)
        assert len(met) == shape.prod() or max(shape) > 2
        room = gw.Grid(np.ones(shape, bool), moves=moves)
        for wall in np.ndindex(*shape):
            found = gw.route(room.with_cells(wall, passable=False), start, start + offset)
            assert bool(found) == (tuple(wall - start) not in met)
            gw.verify(found)


@pytest.mark.parametrize("name", ["guarded-sixteen", "guarded-strides"])
def test_counts_and_turns_agree_with_the_references(name):
    rng = np.random.default_rng(5)
    for _ in range(40):
        board = random_grid(rng, (9, 11), MOVE_SETS[name], rng.choice(["none", "small"]))
        ends = random_cell(rng, board.shape), random_cell(rng, board.shape)
        assert gw.count_routes(board, *ends) == references.count_fewest_steps(board, *ends)
        found = gw.route(board, *ends, fewest_turns=True)
        expected = references.least_cost_then_turns(board, *ends)
        assert ((found.cost, found.turns) if found else None) == pytest.approx(expected)
