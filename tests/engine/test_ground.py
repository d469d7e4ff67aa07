"""The compiled copy and survey of a grid's arrays, beside NumPy's."""

import pickle
from random import Random

import numpy as np
import pytest

import gridwalk as gw
from gridwalk.maps.patterns import perfect_maze
from gridwalk.model.grid import ground_of, layers_of

KINDS = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "g", ">i2", ">f8"]
ODD_ONES = [0, 1, 255, 256, 4095, 4096, 32_768, 65_535, 65_536, 2**31, 2**32, 0.5, 255.5, 1e-30]
ODD_ONES += [-0.0, -1, -128, -32_768, -(2**32), 2.0**52, 1e300, np.inf, -np.inf, np.nan]


def layouts(array):
    unaligned = np.empty(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    unaligned[:] = array
    return [array, np.asfortranarray(array), np.repeat(array, 2, axis=1)[:, ::2], unaligned]


@pytest.mark.parametrize("kind", KINDS)
def test_one_odd_cost_anywhere_is_kept_or_refused(kind):
    rng = np.random.default_rng(0)
    for odd in ODD_ONES:
        for position in (0, 15, 16, 511, 512, rng.integers(1200), 1199):
            cost = rng.integers(1, 100, (30, 40)).astype(kind)
            with np.errstate(all="ignore"):
                cost.flat[position] = np.array(odd).astype(kind)
            expected, passable = cost.astype(float), rng.random(cost.shape) < 0.7
            cost = layouts(cost)[rng.integers(4)]
            if passable.flat[position] and not expected.flat[position] >= 0:
                with pytest.raises(gw.InputError, match=rf"\({position // 40}, {position % 40}\)"):
                    gw.Grid(passable, cost=cost)
                continue
            if cost.dtype.kind != "f" and expected.max() > 2**40:
                continue
            grid = gw.Grid(passable, cost=cost)
            assert grid.cost.tobytes() == expected.tobytes()
            assert np.array_equal(grid.passable, passable & (expected != np.inf))
            ground, costs = ground_of(grid), expected[grid.passable]
            assert (ground.lowest, ground.highest) == (costs.min(), costs.max())
            is_whole = costs.max() < 4096 and not (costs % 1).any() and not np.signbit(costs).any()
            assert ground.has_whole_costs() == is_whole
            assert layers_of(grid).are_integers == (cost.dtype.kind != "f")


@pytest.mark.parametrize("kind", ["u1", "i8", "f4", "f8"])
@pytest.mark.parametrize("fraction", [0, 0.5])
def test_a_grid_shares_no_memory_with_its_caller(kind, fraction):
    class Labelled(np.ndarray):
        pass

    cost = (np.arange(12).reshape(3, 4) + fraction).astype(kind)
    for given in (*layouts(cost), cost.view(Labelled), pickle.loads(pickle.dumps(cost))):
        for passable in layouts(np.ones(cost.shape, bool)):
            layers = layers_of(gw.Grid(passable, cost=given))
            assert not np.shares_memory(layers.cost, given)
            assert not np.shares_memory(layers.mask, passable)


def test_only_a_winding_map_with_hardly_any_loops_has_corridors():
    rng = np.random.default_rng(1)

    def has_corridors(mask):
        return ground_of(gw.Grid(mask, cost=1 + rng.random(mask.shape))).has_corridors

    for shape in [(9, 11), (15, 15), (31, 29), (5, 601), (601, 5), (101, 103)]:
        maze = ~perfect_maze(Random(0), shape)
        assert has_corridors(maze)
        assert not has_corridors(maze | (rng.random(shape) < 0.2))
    aisles, room = np.ones((2, 201, 201), bool)
    aisles[1::2, 1:] = room[6:] = room[:, 6:] = False
    assert not has_corridors(aisles)
    assert not has_corridors(room)


def test_whole_floats_stay_floats_in_a_pickle():
    """As integers, they would be refused: their totals could pass 2**53."""
    moves = gw.Moves([(0, 1)], lengths=[1e15])
    grid = pickle.loads(pickle.dumps(gw.Grid(cost=np.full((1, 9), 7.0), moves=moves)))
    assert gw.route(grid, (0, 0), (0, 8)).cost == 56e15
