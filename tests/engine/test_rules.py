"""Every rule in combination, against SciPy's Dijkstra on the explicit graph."""

import pickle
from itertools import pairwise

import numpy as np
import pytest
from boards import (
    COST_KINDS,
    MOVE_SETS,
    VOLUME_MOVES,
    VOLUME_SHAPES,
    random_cell,
    random_grid,
    random_rules,
)
from references import cheapest_steps, least_cost_then_turns, scipy_totals
from sampling import partly_thorough
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

import gridwalk as gw

MOVES = [*MOVE_SETS.values(), gw.Moves.eight(spacing=(0.5, 3)), gw.FOUR, gw.EIGHT]
SHAPES = [(1, 1), (1, 9), (7, 1), (4, 5), (9, 9), (3, 66), (14, 17)]
seeds = pytest.mark.parametrize("seed", partly_thorough(range(12), lambda seed: seed < 6))


def ruled_grids(seed, count=25):
    """One in four has no rule, since those take the fast kernels. One seed in three has volumes."""
    rng = np.random.default_rng(seed)
    shapes, sets = (SHAPES, MOVES) if seed % 3 else (VOLUME_SHAPES, [*VOLUME_MOVES.values()])
    for _ in range(count):
        shape, moves = shapes[rng.integers(len(shapes))], sets[rng.integers(len(sets))]
        is_plain = rng.random() < 0.25
        costs = "none" if rng.random() < 0.2 + is_plain / 2 else rng.choice(list(COST_KINDS))
        base = random_grid(rng, shape, moves, costs)
        rules = {} if is_plain else random_rules(rng, shape, moves)
        yield rng, gw.Grid(base.passable, cost=base.cost, moves=moves, **rules)


def some_cells(rng, grid, most=6):
    return [random_cell(rng, grid.shape) for _ in range(rng.integers(1, most + 1))]


def close(value):
    return pytest.approx(value, rel=1e-13, abs=1e-12)


def assert_is_cheapest(found, grid, start, best):
    gw.verify(found)
    assert bool(found) == (best < np.inf)
    if found:
        prices, cells = cheapest_steps(grid), list(map(tuple, found.cells.tolist()))
        assert cells[0] == start
        assert found.cost == close(best)
        assert sum(prices[step] for step in pairwise(cells)) == close(best)


@seeds
def test_routes_through_a_chain_of_edits(seed):
    for rng, grid in ruled_grids(seed, 15):
        for _ in range(4):
            totals = scipy_totals(grid)
            pairs = [(random_cell(rng, grid.shape), random_cell(rng, grid.shape)) for _ in range(4)]
            for (start, goal), batched in zip(
                pairs, gw.routes(grid, *zip(*pairs, strict=True)), strict=True
            ):
                for found in (gw.route(grid, start, goal), batched):
                    assert_is_cheapest(found, grid, start, totals([start])[goal])
            cells, rules = some_cells(rng, grid), (grid.step_cost, grid.links, grid.exits is None)
            grid = [
                lambda was, at: was.with_cells(at, passable=False),
                lambda was, at: was.with_cells(at, passable=True, cost=0.125),
                lambda was, at: was.with_cells(at, cost=7),
                lambda was, at: pickle.loads(pickle.dumps(was)),
                lambda was, at: gw.with_clearance(was, 0.5) if len(was.shape) == 2 else was,
            ][rng.integers(5)](grid, cells)
            assert (grid.step_cost, grid.links, grid.exits is None) == rules


@seeds
@pytest.mark.parametrize("inward", [False, True])
def test_following_next_is_a_cheapest_walk_to_the_source(seed, inward):
    for rng, grid in ruled_grids(seed):
        sources, totals, prices = some_cells(rng, grid), scipy_totals(grid), cheapest_steps(grid)
        initial = rng.integers(-9, 9, len(sources)) / 2 if rng.random() < 0.5 else None
        starts = np.zeros(len(sources)) if initial is None else initial
        each = [totals([cell], inward) + start for cell, start in zip(sources, starts, strict=True)]
        expected, cap = np.min(each, axis=0), rng.choice([None, 0.001, 3.0001, 20.0001])
        expected[expected > (cap or np.inf)] = np.inf
        spread = gw.distances_to if inward else gw.distances
        field = spread(grid, sources, max_cost=cap, initial=initial)
        assert field.reached.tolist() == np.argwhere(expected < np.inf).tolist()
        assert field.cost == close(expected)
        assert (field.next[expected == np.inf] == -1).all()
        assert (field.source[expected == np.inf] == -1).all()
        for cell in map(tuple, rng.permutation(field.reached)[:12].tolist()):
            walk, owner = [cell], field.source[cell]
            while (onward := tuple(field.next[walk[-1]].tolist())) != walk[-1]:
                assert onward not in walk
                walk.append(onward)
            assert walk[-1] == sources[owner]
            walked = sum(prices[step] for step in pairwise(walk if inward else walk[::-1]))
            assert starts[owner] + walked == close(expected[cell])
            assert field.route(cell).cost == close(walked)
        for answer in (field, field.route(random_cell(rng, grid.shape))):
            gw.verify(answer)
            gw.verify(pickle.loads(pickle.dumps(answer)))


@seeds
def test_avoided_cells_are_walls_for_one_query(seed):
    for rng, grid in ruled_grids(seed):
        for _ in range(3):
            start, goals = random_cell(rng, grid.shape), some_cells(rng, grid, rng.choice([2, 20]))
            avoid = [start, goals[0], *some_cells(rng, grid, 15)] if rng.random() < 0.7 else []
            for ends, found in (
                (goals[:1], gw.route(grid, start, goals[0], avoid=avoid)),
                (goals, gw.route_to_nearest(grid, start, goals, avoid=avoid)),
            ):
                closed = [cell for cell in avoid if cell not in (start, *ends)]
                seen = grid.with_cells(closed, passable=False)
                totals = scipy_totals(seen)([start])
                assert_is_cheapest(found, seen, start, min(totals[end] for end in ends))
                if found:
                    met = [cell in ends for cell in map(tuple, found.cells.tolist())]
                    assert met.index(True) == found.steps
                elif grid.passable[start]:
                    assert totals[found.nearest] < np.inf
        best = scipy_totals(grid)([start])[goals[0]]
        assert_is_cheapest(gw.route(grid, start, goals[0]), grid, start, best)


@seeds
def test_fewest_turns_under_exits_and_mean_steps(seed):
    rng = np.random.default_rng(seed)
    for _ in range(10):
        base = random_grid(rng, (6, 7), rng.choice([gw.FOUR, gw.KING]), "small")
        exits = {(0, 1): rng.random((6, 7)) < 0.7, (1, 0): rng.choice([0.5, 1, np.inf], (6, 7))}
        rules = {"step_cost": rng.choice(["enter", "mean"]).item(), "exits": exits}
        grid = gw.Grid(base.passable, cost=base.cost, moves=base.moves, **rules)
        found = gw.route(grid, (0, 0), (5, 6), fewest_turns=True)
        gw.verify(found)
        got = (found.cost, found.turns) if found else None
        assert got == least_cost_then_turns(grid, (0, 0), (5, 6))


@seeds
def test_regions_join_what_any_step_joins(seed):
    for _, grid in ruled_grids(seed):
        cells = np.array(list(cheapest_steps(grid)), int).reshape(-1, 2, len(grid.shape))
        steps = np.ravel_multi_index(tuple(cells.T), grid.shape)
        graph = coo_array((np.ones(len(cells)), tuple(steps)), (grid.passable.size,) * 2)
        expected = connected_components(graph, directed=False)[1][grid.passable.ravel()]
        labels = gw.regions(grid)
        assert labels.dtype == np.int32
        assert not labels[~grid.passable].any()
        pairs = set(zip(labels[grid.passable].tolist(), expected.tolist(), strict=True))
        assert sorted(label for label, _ in pairs) == list(range(1, len(set(expected)) + 1))


def test_the_nearest_cell_is_never_the_goal_that_is_past_the_cap():
    field = gw.distances_to(gw.Grid([[1] * 9]), [(0, 2), (0, 8)], initial=[9, 0], max_cost=3)
    assert field.route((0, 0)).nearest == (0, 1)


@pytest.mark.parametrize("other", [-1e10, -1e15])
def test_one_sources_total_does_not_loosen_the_cap_for_another(other):
    grid = gw.Grid([[1] * 1998 + [0, 1]], cost=np.full((1, 2000), 0.001))
    field = gw.distances(grid, [(0, 0), (0, 1999)], initial=[0, other], max_cost=1)
    assert len(field.reached) == 1002
    loose = gw.distances(grid, [(0, 0), (0, 1999)], initial=[0, other], max_cost=1.002)
    forged = gw.Field(loose.cost, field.question)
    vars(forged).update(next=loose.next, source=loose.source, reached=loose.reached)
    with pytest.raises(gw.WrongAnswer, match="wrong cells have totals"):
        gw.verify(forged)


@pytest.mark.parametrize("initial", [1.7e12, -1e15])
def test_a_fields_routes_are_cheapest_beside_a_large_starting_total(initial):
    cost = np.random.default_rng(0).choice(np.array([0.1, 0.3], np.float32), (20, 20))
    for spread in (gw.distances, gw.distances_to):
        field = spread(gw.Grid(cost > 0, cost=cost), (0, 0), initial=initial)
        gw.verify([field, *(field.route(cell) for cell in field.reached[::7])])
