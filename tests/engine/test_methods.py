"""Each method on every grid that it suits, whether or not it would be chosen there."""

import math
from random import Random

import numpy as np
import pytest
import references
from boards import COST_KINDS, MOVE_SETS, random_cell, random_rules, rooms

import gridwalk as gw
from gridwalk._kernels.jump_points.jump_points import JumpPointSearch
from gridwalk._kernels.side_moves.hadlock import HadlockSearch
from gridwalk.engine import engine_of, methods
from gridwalk.maps.patterns import perfect_maze, winding
from gridwalk.model.grid import ground_of
from gridwalk.model.layers import Layers

COMPASS = gw.KING.offsets
JUMPING = {
    "eight": gw.EIGHT,
    "king": gw.KING,
    "guarded-king": MOVE_SETS["guarded-king"],
    "cutting": gw.Moves.eight(cut_corners=True),
    "tall": gw.Moves.eight(spacing=(30, 10)),
    "flat-cutting": gw.Moves.eight(spacing=(1e-9, 0.7), cut_corners=True),
    "tens": gw.Moves(COMPASS[::-1], lengths=[14] * 4 + [10] * 4),
    "nearly-two": gw.Moves(COMPASS, lengths=[1] * 4 + [2 - 1e-15] * 4, cut_corners=False),
}
# The usual cost, and the others.
PATCHES = {
    "none": (None, []),
    "mud": (1, [3]),
    "roads": (1.7, [0.1, 0.3, 1.7 + 2e-16, 5]),
    "whole": (2**38, [2**38 + 1, 2**38 - 1, 2**37]),
    "all-but-walls": (1e-20, [1e-8, 1e-15]),
}


def assert_cheapest(grid, rng, tolerance, count=12):
    start = random_cell(rng, grid.shape)
    expected = references.scipy_totals(grid)([start])
    goals = [random_cell(rng, grid.shape) for _ in range(count)]
    found = [gw.route(grid, start, goal) for goal in goals]
    costs = [each.cost if each else math.inf for each in found]
    np.testing.assert_allclose(costs, [expected[goal] for goal in goals], rtol=tolerance)
    gw.verify(found[:3])


def allow_only_the_general_method(monkeypatch):
    monkeypatch.setattr(methods, "METHODS", ())
    monkeypatch.setattr(methods, "methods_for", methods.methods_for.__wrapped__)


def patchy(rng, shape, usual, others):
    if usual is None:
        return None
    cost = np.full(shape, usual)
    for _ in range(rng.integers(1, 6)):
        row, col = random_cell(rng, shape)
        height, width = rng.permutation([rng.integers(1, 4), rng.choice([1, 5, 200])])
        cost[row : row + height, col : col + width] = rng.choice(others)
    return cost


@pytest.mark.parametrize("patches", PATCHES)
@pytest.mark.parametrize("moves", JUMPING)
def test_jumps_are_exact_for_any_lengths_corners_and_patches(moves, patches, monkeypatch):
    monkeypatch.setattr(methods, "_CALM_ENOUGH", 0)
    rng = np.random.default_rng(3)
    is_whole = moves in ("king", "guarded-king", "tens") and patches in ("none", "mud", "whole")
    jumped = 0
    for trial in range(18):
        shape = [(7, 8), (20, 25), (2, 500), (18, 66), (70, 3), (1, 70)][trial % 6]
        passable = rooms(rng, shape) if trial % 4 == 3 else rng.random(shape) > trial / 40
        cost = patchy(rng, shape, *PATCHES[patches])
        cost = cost * 1.0 if patches == "whole" else cost
        step_cost = rng.choice(["enter", "mean"]).item()
        grid = gw.Grid(passable, cost=cost, moves=JUMPING[moves], step_cost=step_cost)
        ground_of(grid).has_corridors = False
        jumped += isinstance(engine_of(grid).routes.borrow(), JumpPointSearch)
        is_exact = is_whole and (moves, patches) != ("tens", "whole")
        assert_cheapest(grid, rng, 0 if is_exact else 1e-13)
    assert jumped > 12


@pytest.mark.parametrize("moves", ["eight", "king"])
def test_jumps_follow_edits_of_walls_and_costs_and_cells_to_avoid(moves):
    rng = np.random.default_rng(4)
    passable, cost = rng.random((60, 50)) > 0.15, np.full((60, 50), 2.0)
    grid, ends = gw.Grid(passable, cost=cost, moves=JUMPING[moves]), [(3, 3), (55, 44)]
    for _ in range(25):
        route = gw.route(grid, *ends)
        cell = tuple(rng.choice(route.cells[1:-1])) if route else ends[0]
        gw.verify([route, gw.route(grid, *ends, avoid=[cell])])
        passable[cell], cost[cell] = rng.random() < 0.8, rng.choice([1, 2, 2.5, 40])
        grid = grid.with_cells(cell, passable=passable[cell], cost=cost[cell])
        fresh = gw.route(gw.Grid(passable, cost=cost, moves=JUMPING[moves]), *ends)
        assert np.array_equal(gw.route(grid, *ends).cells, fresh.cells)
    assert isinstance(engine_of(grid).routes.borrow(), JumpPointSearch)


@pytest.mark.parametrize("lowest", [1, 2, 100, 254])
def test_hadlocks_method_is_exact_for_any_bytes(lowest):
    rng = np.random.default_rng(7)
    for trial in range(40):
        shape = [(6, 7), (30, 35), (1, 300), (300, 2)][trial % 4]
        others = rng.integers(lowest, rng.choice([lowest + 2, 256]), shape)
        cost = np.where(rng.random(shape) < rng.choice([0.05, 1]), others, lowest) * 1.0
        cost[0, 0], passable = lowest, rng.random(shape) > trial / 120
        grid = gw.Grid(passable, cost=cost, step_cost=rng.choice(["enter", "mean"]).item())
        ground_of(grid).is_near_lowest, ground_of(grid).has_corridors = True, False
        assert isinstance(engine_of(grid).routes.borrow(), HadlockSearch)
        assert_cheapest(grid, rng, 0)


@pytest.mark.parametrize("kind", ["?", "i1", "u1", "i2", ">u2", "u8", "f2", "f4", ">f4", "g"])
@pytest.mark.parametrize("moves", ["four", "eight"])
def test_costs_of_any_type_count_as_the_same_numbers(moves, kind):
    rng = np.random.default_rng(8)
    passable = rng.random((24, 20)) > 0.1
    for highest in (3, 3000, 60_000):
        cost = (rng.random(passable.shape) * highest).astype(kind, order="F")
        cost = np.abs(cost // 2) if np.dtype(kind).kind == "i" else cost
        grids = [
            gw.Grid(passable, cost=each, moves=MOVE_SETS[moves])
            for each in (cost, cost.astype(float))
        ]
        for value in (None, 7, 300, np.float32(0.1), 0.1, 70_001):
            grids = [each.with_cells((9, 9), passable=True, cost=value) for each in grids]
            assert np.array_equal(grids[0].cost, grids[1].cost)
            assert np.array_equal(*(gw.distances(each, (9, 9)).cost for each in grids))
            gw.verify(gw.route(grids[0], (9, 9), random_cell(rng, passable.shape)))


@pytest.mark.parametrize("moves", ["eight", "king"])
def test_jumps_hand_a_map_of_roads_to_the_general_search(moves):
    rng, cost = np.random.default_rng(9), np.full((200, 200), 5)
    cost[::50] = cost[:, ::50] = 1
    grid = gw.Grid(rng.random(cost.shape) > 0.001, cost=cost, moves=JUMPING[moves])
    assert isinstance(engine_of(grid).routes.borrow(), JumpPointSearch)
    ends = (10, 10), (190, 180)
    on_the_way = gw.route(grid, *ends).cells[40::60]
    gw.verify([gw.route(grid, *ends, avoid=on_the_way), *gw.routes(grid, ends[0], on_the_way)])


def test_a_king_takes_no_diagonal_that_it_does_not_need():
    passable = np.ones((41, 200), bool)
    passable[19:22, 100] = passable[0, 60] = passable[40, 140] = False
    cells = gw.route(gw.Grid(passable, moves=gw.KING), (20, 0), (20, 199)).cells
    assert (len(cells), np.count_nonzero(np.diff(cells[:, 0]))) == (200, 4)


@pytest.mark.parametrize("costs", COST_KINDS)
@pytest.mark.parametrize("moves", ["four", "eight", "king", "knight", "lopsided"])
def test_buckets_of_any_width_are_exact(moves, costs, monkeypatch):
    """The maps are large enough that the search leaves the heap that it may begin in."""
    rng = np.random.default_rng(5)
    allow_only_the_general_method(monkeypatch)
    monkeypatch.setattr(
        methods, "_shortest_step", lambda _: rng.choice([1e-20, 1e-4, 1, 1, 30, 1e9])
    )
    for trial, shape in enumerate([(30, 33), (9, 110), (150, 5)]):
        rules = random_rules(rng, shape, MOVE_SETS[moves]) if trial % 3 else {}
        passable, cost = rng.random(shape) > 0.1, COST_KINDS[costs](rng, shape)
        cost = cost * 1.0 if costs.startswith("large") else cost
        grid = gw.Grid(passable, cost=cost, moves=MOVE_SETS[moves], **rules)
        cells, totals = [random_cell(rng, shape) for _ in range(3)], references.scipy_totals(grid)
        gw.verify(
            [gw.route_to_nearest(grid, cells[0], cells[1:]), *gw.routes(grid, cells[0], cells)]
        )
        for inward, make in ((False, gw.distances), (True, gw.distances_to)):
            field = make(grid, cells)
            assert (field.cost == totals(cells, inward)).all()
            cap = rng.choice([0, *field.cost[np.isfinite(field.cost)]])
            capped = make(grid, cells, max_cost=cap, initial=rng.choice([0, 0, -1.5, 7], 3))
            gw.verify([field, capped])


@pytest.mark.parametrize("moves", ["four", "eight", "king"])
@pytest.mark.parametrize("seed", range(6))
def test_a_way_so_long_that_its_heuristic_is_dropped_is_still_the_cheapest(
    moves, seed, monkeypatch
):
    allow_only_the_general_method(monkeypatch)
    rng = np.random.default_rng(seed)
    passable = np.ones((79, 80), bool)
    passable[3::8, :-3] = passable[7::8, 3:] = False
    cost = 1 + rng.random(passable.shape) * [0.01, 1, 9][seed % 3]
    cost[rng.random(cost.shape) < 0.01 * (seed > 2)] *= 1000
    links = [((1, 1), (77, 9), 1e9)] if seed % 2 else None
    grid = gw.Grid(passable, cost=cost, moves=MOVE_SETS[moves], links=links)
    totals = references.scipy_totals(grid)([(0, 0)], False)
    goals = [(row, 40) for row in range(78, 0, -12)]
    found = gw.routes(grid, (0, 0), goals, workers=1)
    assert [each.cost for each in found] == pytest.approx([totals[at] for at in goals], rel=1e-12)
    assert gw.route_to_nearest(grid, (0, 0), goals[:2]).cost == pytest.approx(totals[goals[1]])


@pytest.mark.parametrize("costs", ["small", "hundreds", "floats", "nearly-one", "inf-walls"])
@pytest.mark.parametrize("moves", ["four", "eight", "king", "guarded-king", "cutting"])
def test_running_ahead_along_corridors_is_exact_with_any_number_of_loops(moves, costs):
    rng = np.random.default_rng(10)
    shapes = [(15, 15), (3, 200), (91, 95), (40, 1), (61, 50), (33, 35)]
    for shape, holes in zip(shapes, [0, 0.02, 0.002, 0, 0.1, 1], strict=True):
        pattern = winding if shape == (61, 50) else perfect_maze
        passable = ~pattern(Random(shape[0]), shape) | (rng.random(shape) < holes)
        cost, step_cost = COST_KINDS[costs](rng, shape), rng.choice(["enter", "mean"]).item()
        grid = gw.Grid(passable, cost=cost + 1, moves=MOVE_SETS[moves], step_cost=step_cost)
        # Loops and open ground use up its credit, and the queue must take over.
        ground_of(grid).has_corridors = True
        cells = list(map(tuple, rng.choice(np.argwhere(grid.passable), 8).tolist()))
        totals = references.scipy_totals(grid)
        found, expected = gw.routes(grid, cells[0], cells), totals(cells[:1])
        np.testing.assert_allclose(
            [each.cost if each else math.inf for each in found],
            [expected[cell] for cell in cells],
            rtol=1e-13,
        )
        for inward, make in ((False, gw.distances), (True, gw.distances_to)):
            assert (make(grid, cells[:2]).cost == totals(cells[:2], inward)).all()
        gw.verify(
            [
                gw.route(grid, *cells[:2], avoid=cells[2:]),
                gw.route_to_nearest(grid, cells[0], cells[1:]),
                gw.distances(grid, cells[:3], initial=[0.5, 90, -7]),
                gw.distances(grid, cells[0], max_cost=300),
            ]
        )


@pytest.mark.parametrize("walls", [0.02, 0.25])
def test_the_nearest_of_many_far_goals_is_found_in_the_open_or_among_walls(walls):
    rng = np.random.default_rng(12)
    passable = rng.random((160, 170)) >= walls
    passable[:2, :2] = passable[-2:, -2:] = True
    grid = gw.Grid(passable, moves=gw.EIGHT)
    totals_from = references.scipy_totals(grid)
    for start, row in (((0, 0), 150), ((159, 169), 3)):
        goals = [(row, col) for col in range(0, 170, 2)]
        totals = totals_from([start])
        least = min(totals[goal] for goal in goals)
        assert gw.route_to_nearest(grid, start, goals).cost == pytest.approx(least, rel=1e-13)


@pytest.mark.parametrize("lowest", [0, 1])
def test_a_long_route_over_large_whole_costs_is_the_cheapest(lowest):
    """So many cells wait that the search stops keeping its list of them, and its flags."""
    rng = np.random.default_rng(13)
    passable = rng.random((170, 150)) > 0.03
    passable[20:25, 20:25], passable[22, 22] = False, True
    grid = gw.Grid(passable, cost=rng.integers(lowest, 300, passable.shape))
    assert not gw.routes(grid, (100, 100), (22, 22))[0]
    assert_cheapest(grid, rng, 0, count=30)


def test_a_first_query_leaves_nothing_behind_for_another_grid():
    rng = np.random.default_rng(6)
    uneven = gw.Moves(gw.FOUR.offsets, lengths=[1, 1, 2, 2])
    no_short_cut = gw.Moves(COMPASS, lengths=[1] * 4 + [2] * 4)
    three = gw.Moves([(0, 1), (1, 0), (-1, -1)])
    move_sets = [*MOVE_SETS.values(), *JUMPING.values(), uneven, no_short_cut, three]
    for _ in range(1500):
        shape = tuple(rng.choice([1, 2, 7, 8, 9, 17, 63, 64, 65, 130], 2))
        moves = move_sets[rng.integers(len(move_sets))]
        passable = rng.random(shape) > rng.random() * 0.4
        passable = ~perfect_maze(Random(0), shape) if rng.random() < 0.1 else passable
        cost = COST_KINDS[rng.choice(["none"] * 5 + list(COST_KINDS))](rng, shape)
        cost = cost if cost is None or cost.max() < 2**16 else cost * 1.0
        step_cost = rng.choice(["enter", "mean"]).item()
        grid = gw.Grid(passable, cost=cost, moves=moves, step_cost=step_cost)
        ends = random_cell(rng, shape), random_cell(rng, shape)
        first, second = gw.route(grid, *ends), gw.routes(grid, *ends)[0]
        assert repr(first) == repr(second)
        assert not first or np.array_equal(first.cells, second.cells)
        if rng.random() < 0.3:
            gw.verify(first)


@pytest.mark.parametrize("moves", [gw.FOUR, gw.KING])
def test_a_rule_that_no_shortcut_knows_takes_the_general_path(moves, monkeypatch):
    """Exits under another name stand in for a rule that only `steps.pxd` states."""

    def distance_across(rules):
        monkeypatch.setattr(Layers, "rules", rules)
        tripled = {offset: np.full((100, 100), 3.0) for offset in moves.offsets if offset[0] == 1}
        grid = gw.Grid(np.ones((100, 100), bool), moves=moves, exits=tripled)
        return gw.distances(grid, (0, 0)).cost[99, 99]

    expected = 3 * 99 + (99 if moves is gw.FOUR else 0)
    assert distance_across(["a new rule"]) == expected
    # Named as a rule that it honours, the shortcut runs and misses it. So this grid reaches it.
    assert distance_across(["links"]) < expected
