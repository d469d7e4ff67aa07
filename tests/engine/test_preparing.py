"""Getting a map ready, against the definitions."""

import math

import numpy as np
import pytest
from boards import SHAPES, grid, random_cell, random_grid
from scipy.ndimage import distance_transform_edt

import gridwalk as gw

shapes = pytest.mark.parametrize("shape", SHAPES, ids=str)


@shapes
def test_wall_distance(shape):
    rng = np.random.default_rng(shape)
    for walls in (0.002, 0.05, 0.5, 1):
        passable = rng.random(shape) >= walls
        expected = np.full(shape, np.inf) if passable.all() else distance_transform_edt(passable)
        assert np.array_equal(gw.wall_distance(gw.Grid(passable)), expected)


@shapes
def test_nearest_open(shape):
    rng = np.random.default_rng(shape)
    for share in (0, 0.003, 0.02, 0.1, 0.6) * 4:
        passable, cell = rng.random(shape) < share, random_cell(rng, shape)
        found = gw.nearest_open(gw.Grid(passable), cell)
        if passable.any():
            assert passable[found]
            assert math.dist(found, cell) == min(
                math.dist(at, cell) for at in np.argwhere(passable)
            )
        else:
            assert found is None


@shapes
def test_with_footprint(shape):
    rng = np.random.default_rng(shape)
    for height, width in [(1, 1), (2, 2), (1, 3), (3, 1), (5, 7), (10**12, 1), shape]:
        board = random_grid(rng, shape, gw.EIGHT, "small")
        expected = np.zeros(shape, bool)
        for row, col in np.ndindex(shape):
            block = board.passable[row : row + height, col : col + width]
            expected[row, col] = block.shape == (height, width) and block.all()
        seen = gw.with_footprint(board, (height, width))
        assert np.array_equal(seen.passable, expected)
        assert np.array_equal(seen.cost[expected], board.cost[expected])


def test_a_mask_stands_for_its_cells():
    board, mask = grid("..../..../...."), np.eye(3, 4, dtype=bool)
    assert gw.route_to_nearest(board, (2, 3), mask).cells[-1].tolist() == [2, 2]
    assert not gw.route(board, (2, 0), (0, 3), avoid=mask)
    assert gw.distances(board, mask).source.diagonal().tolist() == [0, 1, 2]


def test_a_frame_takes_arrays():
    frame, cells = gw.Frame(0.05, (-3, 2, 0.4), (20, 30)), np.argwhere(np.ones((20, 30)))
    points = frame.to_xy(cells)
    assert points.tolist() == [list(frame.to_xy(cell)) for cell in cells.tolist()]
    assert np.array_equal(frame.to_cell(*points.T), cells)
    assert np.array_equal(frame.to_xy(np.ones((20, 30), bool)), points)
    with pytest.raises(gw.InputError, match=r"the point 99\.0, 3\.0 is outside"):
        frame.to_cell([points[0, 0], 99], [points[0, 1], 3])
