"""A starting total, however large, costs a field's steps no precision."""

import pickle
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from boards import MOVE_SETS, costed, random_cell, random_grid, random_rules
from references import exact_totals
from sampling import partly_thorough

import gridwalk as gw
from gridwalk.engine import engine_of

both_ways = pytest.mark.parametrize("spread", [gw.distances, gw.distances_to])


@both_ways
@pytest.mark.parametrize("other", [None, 0, -1e15, 5e14])
@pytest.mark.parametrize(
    ("price", "initial", "budget", "count"),
    [
        (1.01, 1e15, 100, 100),
        (0.3, 1.7e12, 600, 2001),
        (0.3, -1.7e12, 0.9, 4),
        (0.1, 100.1, 0.2, 3),
        (0.1, -1, 0, 1),
    ],
)
def test_a_budget_reaches_as_far_as_from_0(spread, other, price, initial, budget, count):
    """The other source is behind a wall, and no one zero suits both."""
    grid = gw.Grid(cost=[[price] * 3000 + [np.inf, 1]])
    starts = [initial, np.inf if other is None else other]
    field = spread(grid, [(0, 0), (0, 3001)], initial=starts, max_cost=initial + budget)
    assert np.count_nonzero(field.source == 0) == count
    from_0 = spread(grid, (0, 0), max_cost=budget).cost
    assert field.cost[0, :3000] == pytest.approx(initial + from_0[0, :3000], rel=1e-15)
    gw.verify([field, field.route((0, count - 1)), field.route((0, count))])


def test_a_cap_of_a_cells_own_total_holds_that_cell():
    rng = np.random.default_rng(0)
    for _ in range(200):
        grid = gw.Grid(cost=rng.integers(1, 9, (1, 12)) / rng.choice([1, 10]))
        initial = rng.choice([-1, 1]) * round(10 ** rng.uniform(-2, 14), rng.integers(3))
        totals, col = gw.distances(grid, (0, 0), initial=initial).cost[0], rng.integers(12)
        field = gw.distances(grid, (0, 0), initial=initial, max_cost=totals[col])
        assert len(field.reached) == col + 1
        gw.verify(field)


def test_a_stored_field_keeps_the_cells_at_its_cap():
    """Two cells total 2, and only for one could rounding be the cause."""
    grid, cap = gw.Grid(cost=[[1, 1, 1, np.inf, 1, 1]]), np.nextafter(2, 0)
    field = gw.distances(grid, [(0, 0), (0, 5)], initial=[1e-30, 1], max_cost=cap)
    assert field.cost.tolist() == [[1e-30, 1, 2, np.inf, np.inf, 1]]
    gw.verify([field, pickle.loads(pickle.dumps(field))])


def test_verify_rejects_steps_that_were_rounded_to_a_starting_total():
    field = gw.distances(gw.Grid(cost=[[1.01] * 300]), (0, 0), initial=1e15)
    drifted = 1e15 + np.arange(300.0)[None]
    for question in (field.question, field.question._replace(zero=0.0)):
        with pytest.raises(gw.WrongAnswer):
            gw.verify(replace(field, cost=drifted, question=question))


def test_verify_compares_two_sources_exactly():
    """Both offer the middle cell the same float, and one is 0.01 the cheaper."""
    sources, initial = [(0, 0), (0, 2), (0, 4)], [1e15, 1e15, 0]
    slow, quick = (
        gw.distances(gw.Grid(cost=[[1, 1.02, 1, np.inf, 1]], exits=exits), sources, initial=initial)
        for exits in (None, {(0, -1): np.full((1, 5), 0.99)})
    )
    assert (slow.source[0, 1], quick.source[0, 1], slow.cost[0, 1]) == (0, 1, quick.cost[0, 1])
    gw.verify([slow, quick])
    vars(slow)["question"] = quick.question
    with pytest.raises(gw.WrongAnswer, match="improves"):
        gw.verify(slow)


@pytest.mark.parametrize("seed", partly_thorough(range(8), lambda seed: seed < 4))
def test_fields_agree_with_exact_fractions(seed):
    rng = np.random.default_rng(seed)
    for _ in range(30):
        shape = [(1, 9), (5, 6), (12, 30)][rng.integers(3)]
        moves = MOVE_SETS[rng.choice(list(MOVE_SETS))]
        base = random_grid(rng, shape, moves, rng.choice(["none", "floats", "float-zeros", "one"]))
        grid = gw.Grid(
            base.passable, cost=base.cost, moves=moves, **random_rules(rng, shape, moves)
        )
        sources = [random_cell(rng, shape) for _ in range(rng.integers(1, 6))]
        eras = rng.choice([0, 1.7e12, -1.7e12, 9e14, np.inf], rng.integers(1, 3))
        initial = rng.choice(eras, len(sources)) + rng.integers(0, 30, len(sources)) / 10
        limit, inward = rng.choice([np.inf, initial[0] + rng.random() * 9]), rng.random() < 0.5
        spread = gw.distances_to if inward else gw.distances
        field = spread(grid, sources, initial=initial, max_cost=limit)
        exact = exact_totals(grid, sources, initial, inward)
        for cell in np.ndindex(shape):
            total = float(exact.get(cell, np.inf))
            if field.cost[cell] == np.inf:
                assert total == np.inf or total >= limit
                continue
            assert total <= limit + 3 * abs(np.spacing(total))
            walked = exact[cell] - Fraction(initial[field.source[cell]])
            assert field.route(cell).cost == pytest.approx(float(walked), rel=1e-12, abs=1e-12)
            assert field.cost[cell] == pytest.approx(total, rel=1e-14)
        answers = [field, field.route(random_cell(rng, shape))]
        gw.verify([*answers, *pickle.loads(pickle.dumps(answers))])


def test_free_ground_invites_no_wandering_from_sources_far_apart():
    cost = np.zeros((5, 14))
    cost[:, 1], cost[:, 12] = 0.3, np.inf
    field = gw.distances(gw.Grid(cost=cost, moves=gw.KING), [(2, 0), (0, 13)], initial=[1.7e12, 0])
    assert (field.route((2, 11)).steps, field.route((2, 11)).turns) in [(11, 0), (11, 2)]


def test_a_price_that_one_total_hides_counts_for_a_lower_one():
    grid = costed("1e-20 1 0 / 1 1e-20 0 / 0 1 1e-40")
    gw.verify(gw.distances(grid, [(1, 0), (0, 0)], initial=[0, -1]))
    rng = np.random.default_rng(0)
    for _ in range(600):
        cost = rng.choice([0, 1, 1e-20, 1e-40], (4, 4))
        grid = gw.Grid(cost=cost, moves=rng.choice([gw.FOUR, gw.KING]))
        spread, cap = rng.choice([gw.distances, gw.distances_to]), rng.choice([None, 0, 1e-20, 1])
        sources = rng.integers(4, size=(3, 2))
        gw.verify(spread(grid, sources, initial=rng.integers(-2, 1, 3), max_cost=cap))


def work_of(grid, **options):
    gw.distances(grid, (0, 0), **options)
    return sum(search.work for pool in engine_of(grid)._pools.values() for search in pool._idle)


@pytest.mark.parametrize(
    ("first", "step", "options"),
    [
        (0, 0, {"initial": 1.7e12, "max_cost": 1.7e12 + 0.99}),
        (1e12, 0, {"max_cost": 1e12 + 0.99}),
        (1e12, 1e-9, {"max_cost": 1e12 + 0.99}),
        (1e12 + 0.1, 0, {"max_cost": 1e12 + 0.99}),
    ],
)
def test_many_totals_just_past_a_cap_take_work_in_proportion(first, step, options):
    cost = np.repeat([[step], [1.0]], 20_000, axis=1)
    cost[0, 1], cost[1, 0] = first, np.inf
    assert work_of(gw.Grid(cost=cost), **options) < 30 * cost.size


LINE = [[1, 1, 1]]


@pytest.mark.parametrize(
    "call",
    [
        lambda number: gw.Grid(LINE, links=[((0, 0), (0, 1), number(2**53))]),
        lambda number: gw.Grid(LINE, links=[((0, 0), (0, 1), number(2**52))] * 2),
        lambda number: gw.Grid(LINE, cost=[[1, 1, 2**52]], links=[((0, 0), (0, 1), number(2**52))]),
        lambda number: gw.Grid(LINE, moves=gw.Moves([(0, 1)], lengths=[number(2**52 + 1)])),
        lambda number: gw.Grid(LINE, cost=[[1, 1, number(2**52)]], step_cost="mean"),
        lambda number: gw.distances(
            gw.Grid(LINE, cost=[[1, 1, 2**53 - 9]]), (0, 0), initial=number(10)
        ),
        lambda number: pickle.loads(
            pickle.dumps(gw.Grid(LINE, links=[((0, 0), (0, 1), number(2**52))]))
        ).with_cells((0, 2), cost=2**52),
        lambda number: gw.Grid([[1, 0]], links=[((0, 0), (0, 1), number(2**53 - 1))]).with_cells(
            (0, 1), passable=True
        ),
    ],
)
def test_integers_whose_sum_could_round_are_refused_and_floats_are_not(call):
    with pytest.raises(gw.InputError, match=r"2\*\*53.*pass floats"):
        call(int)
    assert call(float)


def test_a_link_just_within_the_limit_is_exact():
    grid = gw.Grid([[1, 0, 1, 1]], links=[((0, 0), (0, 2), 2**53 - 4)])
    assert gw.route(grid, (0, 0), (0, 3)).cost == 2**53 - 3
    with pytest.raises(gw.InputError, match=r"2\*\*53"):
        gw.Grid(LINE, links=[((0, 0), (0, 1), 10**400)])
