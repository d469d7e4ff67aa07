"""Sixteen neighbours, slopes, and links as arrays. `test_rules.py` mixes them with other rules."""

import pickle
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
import references
from boards import random_cell, random_grid, random_slopes

import gridwalk as gw

SIXTEEN = gw.Moves.neighbours(16, cut_corners=True)
PACE = ([-1, 0, 0.5], [3, 1, 2])
HILL = gw.Grid(
    heights=np.array([[0, 1, 3, 2]], np.uint8),
    slope_cost=PACE,
    moves=gw.Moves.neighbours(4, spacing=(1, 2)),
)


@pytest.mark.parametrize(("step_cost", "paid"), [("enter", 17 / 3), ("mean", 18 / 4)])
def test_a_long_move_pays_for_the_cells_that_it_crosses(step_cost, paid):
    only = {offset: np.zeros((3, 2), bool) for offset in SIXTEEN.offsets if offset != (2, 1)}
    grid = gw.Grid(cost=[[1, 99], [2, 4], [99, 11]], moves=SIXTEEN, step_cost=step_cost, exits=only)
    assert gw.route(grid, (0, 0), (2, 1)).cost == pytest.approx(5**0.5 * paid)
    assert gw.distances_to(grid, (2, 1)).cost[0, 0] == pytest.approx(5**0.5 * paid)
    for crossed in (1, 0), (1, 1):
        assert not gw.route(grid.with_cells(crossed, passable=False), (0, 0), (2, 1))


def test_no_long_move_jumps_a_river():
    river = gw.Grid(cost=[[1, 1, 1000, 1, 1]] * 5, moves=SIXTEEN, step_cost="mean")
    for grid in river, pickle.loads(pickle.dumps(river)):
        assert gw.route(grid, (2, 0), (2, 4)).cost == 1003


def test_a_slope_is_the_rise_over_the_length():
    assert gw.distances(HILL, (0, 0)).cost.tolist() == [[0, 4, np.inf, np.inf]]
    assert gw.distances_to(HILL, (0, 0)).cost.tolist() == [[0, 4, 10, 14]]
    assert gw.regions(HILL).tolist() == [[1, 1, 1, 1]]
    assert repr(HILL) == "<Grid 1×4, 0 walls, with heights, " + repr(HILL.moves) + ">"
    down = gw.route(HILL, (0, 2), (0, 1))
    question = down.question._replace(start=(0, 1), goal=(0, 2))
    with pytest.raises(gw.WrongAnswer, match="step 1 is too steep"):
        gw.verify(replace(down, cells=down.cells[::-1], question=question))


@pytest.mark.parametrize("moves", [gw.FOUR, gw.EIGHT, SIXTEEN], ids=["four", "eight", "sixteen"])
@pytest.mark.parametrize("step_cost", ["enter", "mean"])
def test_searches_that_are_long_enough_for_buckets_agree_with_scipy(moves, step_cost):
    rng, shape = np.random.default_rng(len(moves.offsets)), (24, 27)
    for rules in {}, random_slopes(rng, shape):
        cost = rng.uniform(0.5, 3, shape).astype(np.float32)
        grid = gw.Grid(
            rng.random(shape) > 0.05, cost=cost, moves=moves, step_cost=step_cost, **rules
        )
        totals, ends = references.scipy_totals(grid), [random_cell(rng, shape) for _ in range(4)]
        fields = gw.distances(grid, ends), gw.distances_to(grid, ends)
        for field, inward in zip(fields, (False, True), strict=True):
            assert np.allclose(field.cost, totals(ends, inward), rtol=1e-12)
        gw.verify([*fields, *gw.routes(grid, ends, ends[::-1])])


@pytest.mark.parametrize("moves", [gw.KING, SIXTEEN], ids=["king", "sixteen"])
def test_counts_turns_and_corridors(moves):
    rng, shape = np.random.default_rng(3), (6, 7)
    for trial in range(16):
        base, rules = random_grid(rng, shape, moves, "small"), random_slopes(rng, shape)
        grid = gw.Grid(base.passable, cost=base.cost, moves=moves, **rules) if trial % 4 else base
        ends = random_cell(rng, shape), random_cell(rng, shape)
        assert gw.count_routes(grid, *ends) == references.count_fewest_steps(grid, *ends)
        found = gw.route(grid, *ends, fewest_turns=True)
        expected = references.least_cost_then_turns(grid, *ends)
        assert ((found.cost, found.turns) if found else None) == pytest.approx(expected)
        totals = references.scipy_totals(grid)
        through = totals(ends[:1]) + totals(ends[1:], inward=True)
        wanted = (through <= through.min() + 2.0001) & (through < np.inf)
        assert np.array_equal(gw.corridor(grid, *ends, slack=2.0001), wanted)


def test_a_cell_with_no_height_stays_a_wall():
    masked = np.ma.masked_equal(np.array([[5, -9999, 5]], np.int16), -9999)
    holed = np.array([[5, np.nan, 5]])
    grids = [
        gw.Grid(heights=masked, slope_cost=PACE),
        gw.Grid(np.isfinite(holed), heights=holed, slope_cost=PACE),
        gw.Grid(cost=[[1, np.inf, 1]], heights=holed, slope_cost=PACE),
    ]
    for grid in *grids, *pickle.loads(pickle.dumps(grids)):
        assert grid.with_cells((0, 1), cost=1).passable.tolist() == [[True, False, True]]
        gw.verify(gw.distances(grid, (0, 0)))
        with pytest.raises(gw.InputError, match=r"cell \(0, 1\) has no height"):
            grid.with_cells((0, 1), passable=True, cost=1)


def test_costs_alone_make_a_grid():
    grid = gw.Grid(cost=np.ma.masked_equal([[1, np.inf, 0, 7]], 7))
    assert grid.passable.tolist() == [[True, False, True, False]]


@pytest.mark.parametrize("shape", [(4, 5), (3, 4, 2)])
@pytest.mark.parametrize("count", [0, 1, 2, 3, 9])
def test_links_as_arrays_are_the_same_links(shape, count):
    rng, floor = np.random.default_rng(count), np.ones(shape, bool)
    starts, ends = rng.integers(0, shape, (2, count, len(shape)))
    costs = rng.choice([0, 1.5, np.inf], count)
    listed = gw.Grid(floor, links=list(zip(starts, ends, costs, strict=True))).links
    assert gw.Grid(floor, links=(starts, ends, costs)).links == listed
    assert gw.Grid(floor, links=[starts.tolist(), ends.tolist(), costs]).links == listed
    if count:
        assert {cost for *_, cost in gw.Grid(floor, links=(starts, ends, 4)).links} == {4}


def _sloped(slope_cost, heights=((0, 1),)):
    return gw.Grid(heights=heights, slope_cost=slope_cost)


def _linked(costs, ends=((0, 1), (0, 0))):
    return gw.Grid([[1, 1]], links=(np.array([(0, 0), (0, 1)]), np.array(ends), costs))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gw.Grid(), "needs passable, cost= or heights="),
        (lambda: gw.Grid(cost=[[1, np.nan]]), r"cell \(0, 1\) is nan"),
        (lambda: gw.Grid([[1]], heights=[[0]]), "go together"),
        (lambda: gw.Grid([[1]], slope_cost=PACE), "go together"),
        (lambda: gw.Grid([[1]], heights=[[0, 1]], slope_cost=PACE), "heights has the shape"),
        (lambda: _sloped(PACE, np.ones((2, 2, 2))), "this is a volume"),
        (lambda: _sloped(PACE, [[0, np.nan]]), r"height of cell \(0, 1\) is nan"),
        (lambda: _sloped(np.exp), r"pass \(slopes, f\(slopes\)\)"),
        (lambda: _sloped([(-1, 3), (0, 1), (1, 3)]), r"must be \(slopes, factors\)"),
        (lambda: _sloped(([0], [1])), "two or more slopes"),
        (lambda: _sloped(([0, 1], [1, 2, 3])), "a factor for each"),
        (lambda: _sloped(([1, -1], [1, 1])), "each above the one before"),
        (lambda: _sloped(([0, np.inf], [1, 1])), "must be finite"),
        (lambda: _sloped(([0, 1], [1, -1])), "factor is -1 at the slope 1"),
        (lambda: _sloped(([0, 1], [1, np.inf])), "end the slopes sooner"),
        (lambda: _sloped(([0, 1e-320], [0, 1])), "overflows"),
        (lambda: _sloped(([0, 1], [1, 1e308])), "could overflow"),
        (lambda: _linked([1, -1]), r"links\[2\]\[1\]: the cost must be a number from 0 up"),
        (lambda: _linked([1, 2, 3]), "one cost or one for each"),
        (lambda: _linked(1, [(0, 1)]), "2 starts, 1 ends"),
        (lambda: _linked(1, [(0, 1), (0, 2)]), r"end \(0, 2\) is outside"),
        (lambda: _linked([2**53, 1]), r"2\*\*53"),
        (lambda: gw.any_angle_route(HILL, (0, 0), (0, 1)), "cannot honour this grid's heights"),
        (lambda: gw.visible(HILL, (0, 0), (0, 1)), "cannot honour this grid's heights"),
        (lambda: gw.fewest_changes(HILL, (0, 0), (0, 1)), "cannot honour this grid's heights"),
        (lambda: gw.with_footprint(HILL, (1, 1)), "cannot honour this grid's heights"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(gw.InputError, match=message):
        call()


_GRASS = """
r.in.bin -d input=cost.bin output=cost bytes=8 anull=-1 rows=300 cols=400 n=6000 s=0 e=12000 w=0
g.region raster=cost
r.cost {flag} input=cost output=total start_coordinates=15,5990,6015,2990
r.out.bin -f input=total output=total.bin bytes=8 null=-1
"""


@pytest.mark.trial
@pytest.mark.skipif(not shutil.which("grass"), reason="GRASS is not installed")
@pytest.mark.parametrize(("count", "flag"), [(16, "-k"), (8, "")])
def test_fields_equal_those_of_grass_cell_for_cell(count, flag, tmp_path):
    """Its cells are 20 high and 30 wide, and it counts lengths in cells' widths."""
    rng = np.random.default_rng(0)
    cost = np.where(rng.random((300, 400)) < 0.1, -1, rng.uniform(0, 9, (300, 400)))
    cost[:, 250], cost[0, 0], cost[150, 200] = 5000, 1, 1
    cost.tofile(tmp_path / "cost.bin")
    command = ["grass", "--tmp-location", "XY", "--exec", "sh", "-ec", _GRASS.format(flag=flag)]
    subprocess.run(command, cwd=tmp_path, check=True)
    theirs = np.fromfile(tmp_path / "total.bin").reshape(cost.shape)
    moves = gw.Moves.neighbours(count, spacing=(20 / 30, 1), cut_corners=True)
    grid = gw.Grid(cost=np.ma.masked_less(cost, 0), moves=moves, step_cost="mean")
    ours = gw.distances(grid, [(0, 0), (150, 200)]).cost
    assert np.count_nonzero(ours < np.inf) > 100_000
    assert np.allclose(ours, np.where(theirs < 0, np.inf, theirs), rtol=1e-12, atol=0)
