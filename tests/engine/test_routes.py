import itertools
import math

import numpy as np
import pytest
import references
from boards import COST_KINDS, MOVE_SETS, SHAPES, random_cell, random_grid, rooms
from sampling import partly_thorough

import gridwalk as gw
from gridwalk.solvers import turns

KINDS = list(itertools.product(MOVE_SETS, COST_KINDS))
# Costs choose the kernel for the first two. The others still meet several kinds of cost each.
every_kind = pytest.mark.parametrize(
    "kind",
    partly_thorough(KINDS, lambda kind: kind[0] in ("four", "eight") or kind in KINDS[::5]),
    ids="-".join,
)


def is_exact(moves, costs):
    if moves == "cutting" and costs in ("one", "nearly-one"):
        return False
    return costs != "floats" and moves not in ("eight", "guarded-sixteen")


@every_kind
def test_routes_and_fields_agree_with_scipy(kind):
    (moves, costs), rng = kind, np.random.default_rng(1)
    tolerance = 0 if is_exact(moves, costs) else 1e-12
    for shape in SHAPES:
        grid = random_grid(rng, shape, MOVE_SETS[moves], costs)
        totals = references.scipy_totals(grid)
        for _ in range(4):
            start, goal = random_cell(rng, shape), random_cell(rng, shape)
            found, expected = gw.route(grid, start, goal), totals([start])[goal]
            assert (found.cost if found else math.inf) == pytest.approx(expected, tolerance, 0)
            gw.verify(found)
        for inward, make in ((False, gw.distances), (True, gw.distances_to)):
            sources = [random_cell(rng, shape) for _ in range(rng.integers(1, 4))]
            expected = totals(sources, inward)
            np.testing.assert_allclose(make(grid, sources).cost, expected, rtol=tolerance)
            finite = expected[np.isfinite(expected)]
            limit = float(rng.choice([0, *finite])) * (1 + 10 * tolerance)
            field = make(grid, sources, max_cost=limit)
            capped = np.where(expected <= limit, expected, np.inf)
            np.testing.assert_allclose(field.cost, capped, rtol=tolerance)
            cell = random_cell(rng, shape)
            found = field.route(cell)
            assert (found.cost if found else math.inf) == field.cost[cell]
            assert not found or tuple(found.cells[-1 if inward else 0]) in sources
            gw.verify([field, found])


@pytest.mark.parametrize("costs", ["none", "bytes"])
def test_fields_large_enough_to_be_written_in_bands(costs):
    grid = random_grid(np.random.default_rng(9), (515, 129), gw.FOUR, costs)
    sources = [(0, 0), (514, 128), (200, 64)]
    gw.verify([gw.distances(grid, sources), gw.distances_to(grid, sources, max_cost=900)])


@pytest.mark.parametrize("moves", ["four", "eight", "right-down"])
@pytest.mark.parametrize("shape", [(9, 9), (40, 40), (130, 120), (12, 1100), (1100, 12)])
def test_special_methods_agree_with_the_general_one(moves, shape):
    rng = np.random.default_rng(2)
    for trial in range(24):
        passable = rooms(rng, shape) if trial % 2 else rng.random(shape) > trial / 60
        grid = gw.Grid(passable, moves=MOVE_SETS[moves])
        start = random_cell(rng, shape)
        goals = [random_cell(rng, shape) for _ in range(60)]
        field = gw.distances(grid, start).cost
        found = gw.routes(grid, start, goals, workers=1)
        costs = [each.cost if each else math.inf for each in found]
        np.testing.assert_allclose(costs, [field[goal] for goal in goals], rtol=1e-12)
        gw.verify(found[:2])


@every_kind
def test_fewest_turns_and_counts_agree_with_plain_searches(kind):
    (moves, costs), rng = kind, np.random.default_rng(3)
    for shape in [(1, 5), (4, 4), (6, 9), (13, 11)] * 2:
        grid = random_grid(rng, shape, MOVE_SETS[moves], costs)
        start, goal = random_cell(rng, shape), random_cell(rng, shape)
        assert gw.count_routes(grid, start, goal) == references.count_fewest_steps(
            grid, start, goal
        )
        found = gw.route(grid, start, goal, fewest_turns=True)
        gw.verify(found)
        if not costs.startswith("large") or moves not in ("eight", "lopsided"):
            expected = references.least_cost_then_turns(grid, start, goal)
            assert ((pytest.approx(found.cost), found.turns) if found else None) == expected


@pytest.mark.parametrize("modulo", [None, 1, 10**9 + 7, 2**56, 2**56 + 1, 10**40])
@pytest.mark.parametrize("moves", [gw.FOUR, gw.RIGHT_DOWN])
def test_counts_are_exact_at_any_size(moves, modulo):
    grid = gw.Grid(np.ones((200, 301), bool), moves=moves)
    expected = math.comb(499, 199)
    assert gw.count_routes(grid, (0, 0), (199, 300), modulo=modulo) == expected % (modulo or 2**999)


@pytest.mark.parametrize("moves", MOVE_SETS)
def test_nearest_is_the_closest_reachable_cell_and_then_the_cheapest(moves):
    rng = np.random.default_rng(4)
    for _ in range(40):
        grid = gw.Grid(rng.random((7, 9)) > 0.45, moves=MOVE_SETS[moves])
        start, goal = random_cell(rng, grid.shape), random_cell(rng, grid.shape)
        if not (found := gw.route(grid, start, goal)):
            totals = references.scipy_totals(grid)([start])
            ranks = {
                (row, col): (
                    (row - goal[0]) ** 2 + (col - goal[1]) ** 2,
                    round(totals[row, col], 9),
                )
                for row, col in np.argwhere(np.isfinite(totals)).tolist()
            }
            assert ranks.get(found.nearest) == min(ranks.values(), default=None)


@pytest.mark.parametrize(
    "layout",
    [
        np.asfortranarray,
        lambda array: np.repeat(array, 2, axis=1)[:, ::2],
        lambda array: array[::-1].copy()[::-1],
        lambda array: np.broadcast_to(array, array.shape),
        lambda array: array.astype(">f4"),
        np.ndarray.tolist,
    ],
)
def test_any_layout_gives_the_same_route(layout):
    rng = np.random.default_rng(5)
    passable, cost = rng.random((20, 65)) > 0.1, rng.integers(1, 400, (20, 65))
    for costs in (None, cost):
        plain = gw.Grid(passable, cost=costs, moves=gw.EIGHT)
        other = gw.Grid(
            layout(passable), cost=costs if costs is None else layout(costs), moves=gw.EIGHT
        )
        first, second = (gw.route(each, (0, 0), (19, 64)) for each in (plain, other))
        assert first.cells.tolist() == second.cells.tolist()


def test_clearance_agrees_with_scipy():
    from scipy.ndimage import distance_transform_edt

    rng = np.random.default_rng(6)
    for shape, radius in itertools.product(SHAPES, [0, 0.5, 1, math.sqrt(2), 2.9, 5, 40, math.inf]):
        passable = rng.random(shape) > rng.choice([0.002, 0.05])
        expected = passable if passable.all() else distance_transform_edt(passable) > radius
        assert (gw.with_clearance(gw.Grid(passable), radius).passable == expected).all()


@pytest.mark.parametrize("moves", ["four", "eight", "knight"])
def test_a_free_cell_far_away_does_not_widen_the_search_for_fewest_turns(moves, monkeypatch):
    rng, shapes = np.random.default_rng(5), []
    cut_out = turns.window
    monkeypatch.setattr(
        turns, "window", lambda *at: shapes.append((near := cut_out(*at)).grid.shape) or near
    )
    for _ in range(10):
        cost = rng.choice([1, 1, 2, 0, np.inf], (400, 400), p=[0.5, 0.2, 0.15, 0.05, 0.1])
        cost[200, 200] = cost[203, 202] = 1
        grid = gw.Grid(np.ones(cost.shape, bool), cost=cost, moves=MOVE_SETS[moves])
        gw.verify(gw.route(grid, (200, 200), (203, 202), fewest_turns=True, avoid=[(201, 201)]))
    assert 0 < np.max(shapes) < 100
