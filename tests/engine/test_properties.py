"""Hypothesis draws the grids, so that a failure arrives shrunk."""

import math

import numpy as np
import pytest
import references
from boards import MOVE_SETS
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import gridwalk as gw
from gridwalk.engine.caches import Caches
from gridwalk.engine.methods import METHODS, _a_star, maker_for
from gridwalk.model.grid import ground_of, layers_of
from gridwalk.model.layers import Layers

SHAPES = st.tuples(st.integers(1, 7), st.integers(1, 7))
PRICES = st.sampled_from([0, 1, 2, 255, 256, 0.1, 0.2, 0.5, 1e-30, 1e12, math.inf])
OFFSETS = st.tuples(st.integers(-3, 3), st.integers(-3, 3)).filter(any)


@st.composite
def move_sets(draw):
    offsets = draw(st.lists(OFFSETS, min_size=1, max_size=6, unique=True))
    lengths = [draw(st.sampled_from([1, 1, 0.3, 2, math.sqrt(2)])) for _ in offsets]
    return gw.Moves(offsets, lengths=lengths, cut_corners=draw(st.booleans()))


@st.composite
def trips(draw, prices=PRICES):
    shape = draw(SHAPES)
    grid = gw.Grid(
        ~draw(arrays(bool, shape, fill=st.just(False))),
        cost=draw(st.none() | arrays(float, shape, elements=prices)),
        moves=draw(st.sampled_from(list(MOVE_SETS.values())) | move_sets()),
    )
    cells = st.tuples(*(st.integers(0, side - 1) for side in shape))
    return grid, draw(cells), draw(cells)


@settings(max_examples=400)
@given(trips(), st.booleans())
def test_a_route_is_cheapest_and_passes_verify(trip, fewest_turns):
    grid, start, goal = trip
    found = gw.route(*trip, fewest_turns=fewest_turns)
    expected = references.scipy_totals(grid)([start])[goal]
    assert (found.cost if found else math.inf) == pytest.approx(expected, rel=1e-13, abs=0)
    gw.verify(found)


@settings(max_examples=400)
@given(trips(), st.booleans(), PRICES)
def test_a_field_holds_just_what_is_within_its_cap(trip, inward, cap):
    grid, source, cell = trip
    gw.route(*trip)
    field = (gw.distances_to if inward else gw.distances)(grid, source, max_cost=cap)
    expected = references.scipy_totals(grid)([source], inward)
    assert (field.cost == expected)[expected <= cap].all()
    assert np.isinf(field.cost)[expected > cap * (1 + 1e-13)].all()
    gw.verify([field, field.route(cell)])


@settings(max_examples=200)
@given(trips())
def test_free_ground_is_crossed_by_the_shortest_way(trip):
    given_grid, start, goal = trip
    moves, passable = given_grid.moves, given_grid.passable
    if shortest := gw.route(gw.Grid(passable, moves=moves), start, goal):
        free = gw.Grid(passable, cost=np.zeros(passable.shape), moves=moves)
        lengths = dict(zip(moves.offsets, moves.lengths, strict=True))
        for found in (
            gw.route(free, start, goal),
            gw.distances(free, start).route(goal),
            gw.distances_to(free, goal).route(start),
        ):
            steps = np.diff(found.cells, axis=0).tolist()
            assert sum(lengths[tuple(step)] for step in steps) == pytest.approx(shortest.cost)


@pytest.mark.parametrize("moves", [gw.FOUR, gw.EIGHT, gw.KING])
@pytest.mark.parametrize("floor", [0, 1e-30])
@pytest.mark.parametrize("fewest_turns", [False, True])
def test_free_cells_invite_no_wandering(moves, floor, fewest_turns):
    for toll in (0, 2.5):
        cost = np.full((5, 12), float(floor))
        cost[:, 1] += toll
        grid = gw.Grid(np.ones((5, 12), bool), cost=cost, moves=moves)
        found = gw.route(grid, (2, 0), (2, 11), fewest_turns=fewest_turns)
        assert (found.steps, found.turns) == (11, 0)


def test_the_straightest_way_over_free_cells_does_not_overshoot():
    grid = gw.Grid(np.ones((20, 20), bool), cost=np.zeros((20, 20)), moves=gw.EIGHT)
    found = gw.route(grid, (9, 9), (11, 14), fewest_turns=True)
    assert (found.steps, found.turns) == (5, 1)


@pytest.mark.parametrize("moves", [gw.FOUR, gw.EIGHT, gw.KING, gw.RIGHT_DOWN])
def test_a_rule_that_no_method_lists_goes_to_the_general_one_or_is_refused(moves, monkeypatch):
    grid, special = gw.Grid([[1, 1]], moves=moves), [method.make for method in METHODS]
    special.remove(_a_star)
    assert maker_for(Caches(layers_of(grid), ground_of(grid)), "route") in special
    monkeypatch.setattr(Layers, "rules", ["wind"])
    for task in ("route", "field"):
        assert maker_for(Caches(layers_of(grid), ground_of(grid)), task) not in special
    with pytest.raises(gw.InputError, match="wind"):
        gw.fewest_changes(grid, (0, 0), (0, 1))
