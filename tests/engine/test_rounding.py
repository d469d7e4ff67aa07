"""Rounding decides ties and caps, and is never spent on anything else."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
import references
from boards import costed, last_cell

import gridwalk as gw


@pytest.mark.parametrize(("side", "moves"), [(1000, gw.FOUR), (200, gw.EIGHT)])
def test_one_dear_cell_buys_no_straighter_route(side, moves):
    cost = np.random.default_rng(0).random((side, side)) + 1
    cost[-1, -1] = 1e12
    grid, ends = gw.Grid(cost=cost, moves=moves), ((0, 0), (side - 1, side - 1))
    plain, straight = gw.route(grid, *ends), gw.route(grid, *ends, fewest_turns=True)
    assert straight.cost == pytest.approx(plain.cost, abs=0.01)
    gw.verify(straight)

    cells = [(0, col) for col in range(side)] + [(row, side - 1) for row in range(1, side)]
    round_the_edge = np.array(cells, np.int32)
    total = cost[tuple(round_the_edge[1:].T)].sum()
    assert total - plain.cost < 1500
    with pytest.raises(gw.WrongAnswer, match="a route costs"):
        gw.verify(replace(straight, cells=round_the_edge, cost=total))


@pytest.mark.parametrize("is_rising", [False, True])
def test_two_long_ways_with_the_same_costs_in_another_order_tie(is_rising):
    """Their float sums differ by many units in the last place."""
    prices = np.sort(np.random.default_rng(1).choice([0.1, 0.7, 1000.1], 3000))
    prices = prices if is_rising else prices[::-1]
    cost = np.full((4, 3002), np.inf)
    cost[0, 1:-1], cost[2, 1:-1], cost[:3, [0, -1]] = prices, prices[::-1], 0
    assert prices.cumsum()[-1] != prices[::-1].cumsum()[-1]
    found = gw.route(gw.Grid(cost=cost), (0, 0), (0, 3001), fewest_turns=True)
    assert found.turns == 0
    gw.verify(found)


@pytest.mark.parametrize("make", [gw.distances, gw.distances_to])
@pytest.mark.parametrize("price", ["0.1", "0.7", "1.1", "0.001", "123456.789"])
def test_a_cap_keeps_its_own_boundary(make, price):
    grid = gw.Grid(cost=np.full((1, 2002), float(price)))
    for steps in (1, 3, 6, 7, 10, 58, 2000):
        field = make(grid, (0, 0), max_cost=float(Fraction(price) * steps))
        assert np.isfinite(field.cost).sum() == steps + 1
        gw.verify([field, field.route((0, steps)), field.route((0, steps + 1))])


def test_a_cap_at_a_routes_cost_holds_that_route_both_ways():
    rng = np.random.default_rng(2)
    for _ in range(30):
        grid = gw.Grid(cost=rng.random((30, 30)), moves=gw.EIGHT)
        cap = gw.route(grid, (0, 0), (29, 29)).cost
        assert gw.distances(grid, (0, 0), max_cost=cap).route((29, 29))
        assert gw.distances_to(grid, (29, 29), max_cost=cap).route((0, 0))
    diagonal = gw.distances(
        gw.Grid(cost=np.ones((30, 30)), moves=gw.EIGHT), (0, 0), max_cost=29 * 2**0.5
    )
    assert np.isfinite(diagonal.cost).all()


@pytest.mark.parametrize(
    ("costs", "cap"),
    [
        ("1 .1 .1 .1", 0.3 - 1e-12),
        (f"1 {2**52} 1", 2**52),
        (f"1 {2**50} .25", 2**50),
        ("1 1e12 .01", 1e12),
    ],
)
def test_a_cap_admits_nothing_that_is_truly_past_it(costs, cap):
    grid = costed(costs)
    wide = gw.Grid(cost=np.pad(grid.cost, ((0, 300), (0, 300)), constant_values=np.inf))
    field = gw.distances(wide, (0, 0), max_cost=cap)
    assert field.cost[last_cell(grid)] == math.inf
    gw.verify(field)


def test_decimal_costs_tie_as_exact_ones_would():
    rng = np.random.default_rng(3)
    for _ in range(60):
        tenths = rng.integers(1, 4, (9, 9))
        expected = references.least_cost_then_turns(gw.Grid(cost=tenths), (0, 0), (8, 8))
        found = gw.route(gw.Grid(cost=tenths / 10), (0, 0), (8, 8), fewest_turns=True)
        assert (round(found.cost * 10), found.turns) == expected
        gw.verify(found)
