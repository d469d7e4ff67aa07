"""Volumes. `test_rules.py` has their routes, fields, edits and regions under every rule."""

import pickle
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import references
from boards import COST_KINDS, VOLUME_MOVES, random_cell, random_grid, random_rules

import gridwalk as gw

CUBE, ENDS = gw.Grid(np.ones((3, 4, 5), bool)), ((0, 0, 0), (2, 3, 4))
every_move_set = pytest.mark.parametrize("name", VOLUME_MOVES)


def test_neighbours_have_their_true_lengths():
    assert [gw.Moves.neighbours(count) for count in (4, 8)] == [gw.FOUR, gw.EIGHT]
    assert CUBE.moves == gw.Moves.neighbours(6)
    for count, most in (6, 1), (18, 2), (26, 3):
        moves = gw.Moves.neighbours(count, spacing=(7, 2, 3))
        near = {to for to in product((-1, 0, 1), repeat=3) if 0 < np.abs(to).sum() <= most}
        assert set(moves.offsets) == near
        assert np.allclose(
            moves.lengths, np.linalg.norm(np.multiply(moves.offsets, (7, 2, 3)), axis=1)
        )
        assert eval(repr(moves), vars(gw)) == moves


@every_move_set
def test_searches_that_are_long_enough_for_buckets_agree_with_scipy(name):
    rng = np.random.default_rng(len(name))
    for shape, costs in ((8, 9, 10), "floats"), ((40, 3, 5), rng.choice(list(COST_KINDS))):
        moves = VOLUME_MOVES[name]
        cost = COST_KINDS[costs](rng, shape)
        cost = None if cost is None else cost.astype(rng.choice(["f4", "f8"]))
        rules = random_rules(rng, shape, moves) if rng.random() < 0.5 else {}
        grid = gw.Grid(rng.random(shape) > 0.05, cost=cost, moves=moves, **rules)
        totals, start = references.scipy_totals(grid), random_cell(rng, shape)
        assert np.allclose(gw.distances_to(grid, start).cost, totals([start], True), rtol=1e-12)
        assert np.allclose(gw.distances(grid, start).cost, expected := totals([start]), rtol=1e-12)
        for goal in (random_cell(rng, shape) for _ in range(6)):
            found = gw.route(grid, start, goal)
            assert (found.cost if found else np.inf) == pytest.approx(expected[goal], rel=1e-12)


@pytest.mark.parametrize(("count", "kind"), [(6, "f4"), (6, "u1"), (18, "u2"), (26, "f8")])
def test_fronts_that_are_large_enough_to_be_sorted_are_proved_right(count, kind):
    rng, shape = np.random.default_rng(count), (30, 34, 38)
    cost = rng.uniform(1, 9 if kind != "u2" else 900, shape).astype(kind)
    grid = gw.Grid(rng.random(shape) > 0.1, cost=cost, moves=gw.Moves.neighbours(count))
    sources = rng.random(shape) < 0.02
    gw.verify(gw.distances(grid, sources, initial=rng.random(shape)))
    gw.verify(gw.routes(grid, (15, 17, 19), [(0, 0, 0), (29, 33, 37), (3, 30, 5)]))


def _tired(steps, move, tile):
    """It must rest on a `b` before its third climb."""
    steps = 0 if tile == "b" else steps + (move[0] > 0)
    return None if steps > 2 else (steps, 0.5 * (move[2] < 0))


@every_move_set
def test_walkers_and_corridors(name):
    rng, shape, moves = np.random.default_rng(len(name)), (4, 3, 4), VOLUME_MOVES[name]
    for walker in gw.Walker(0, _tired, done=lambda steps: steps != 1), gw.Walker.turning(2), None:
        base = random_grid(rng, shape, moves, "small")
        rules = random_rules(rng, shape, moves) if walker and walker.done else {}
        tiles = rng.choice(["a", "b"], shape)
        grid = gw.Grid(base.passable, cost=base.cost, moves=moves, tiles=tiles, **rules)
        start, goal = random_cell(rng, shape), random_cell(rng, shape)
        if walker is None:
            totals = references.scipy_totals(grid)
            through = totals([start]) + totals([goal], inward=True)
            expected = (through <= through.min() + 3.0001) & (through < np.inf)
            assert np.array_equal(gw.corridor(grid, start, goal, slack=3.0001), expected)
            continue
        expected = references.walker_field(grid, walker, [start])
        field, found = (
            gw.distances(grid, start, walker=walker),
            gw.route(grid, start, goal, walker=walker),
        )
        assert np.allclose(field.cost, expected, rtol=1e-12)
        assert (found.cost if found else np.inf) == pytest.approx(expected[goal], rel=1e-12)
        assert (
            not found or gw.corridor(grid, start, goal, walker=walker)[tuple(found.cells.T)].all()
        )
        back = gw.distances_to(grid, goal, walker=walker)
        assert back.cost[start] == pytest.approx(expected[goal], rel=1e-12)
        gw.verify(pickle.loads(pickle.dumps([field, found, back, field.route(goal)])))


def test_a_turn_is_the_angle_in_space():
    moves = gw.Moves([(1, 1, 0), (0, 0, 0)])
    walker = gw.Walker.turning(90, heading=(0, 1, 1))
    found = gw.route(gw.Grid(CUBE.passable, moves=moves), (0, 0, 0), (1, 1, 0), walker=walker)
    assert found.cost == pytest.approx(1 + 60)


def test_starting_distances_that_are_far_apart():
    grid = random_grid(np.random.default_rng(1), (4, 5, 6), VOLUME_MOVES["eighteen"], "floats")
    sources, initial = [(0, 0, 0), (3, 4, 5), (2, 2, 2)], [1e13, 0, 0.5]
    field = gw.distances(grid, sources, initial=initial)
    for cell, total in references.exact_totals(grid, sources, initial).items():
        assert field.cost[cell] == pytest.approx(float(total), rel=1e-13)
    gw.verify(field)


def test_a_small_field_in_a_large_volume():
    field = gw.distances(gw.Grid(np.ones((60, 50, 40), bool)), (30, 0, 20), max_cost=2)
    assert len(field.reached) == 19
    assert field.next[32, 0, 20].tolist() == [31, 0, 20]
    assert field.source[30, 2, 20] == 0
    assert repr(field) == "<Field 60×50×40 from 1 source, 19 cells reached>"
    gw.verify([field, field.route((29, 1, 20)), field.route((0, 0, 0))])


def test_the_closest_cells():
    rng = np.random.default_rng(2)
    for _ in range(30):
        passable, cell = rng.random((5, 9, 6)) < 0.03, random_cell(rng, (5, 9, 6))
        cells = list(map(tuple, np.argwhere(passable).tolist()))
        closest = min(cells, key=lambda at: (np.subtract(at, cell) ** 2).sum(), default=None)
        assert gw.nearest_open(gw.Grid(passable), cell) == closest
    assert gw.route(
        CUBE.with_cells(np.indices((3, 4, 5))[0] == 1, passable=False), *ENDS
    ).nearest == (0, 3, 4)


def test_verify_finds_a_wrong_route():
    found = gw.route(gw.Grid(CUBE.passable, moves=gw.Moves.neighbours(26)), (0, 0, 0), (1, 1, 1))
    shut = found.question.board.with_cells((1, 0, 1), passable=False)
    with pytest.raises(gw.WrongAnswer, match="cuts a corner"):
        gw.verify(replace(found, question=found.question._replace(board=shut)))
    longer = gw.route(CUBE, (0, 0, 0), (1, 1, 1))
    with pytest.raises(gw.WrongAnswer, match="less than 3"):
        gw.verify(replace(longer, question=found.question))


def test_tiles_as_layers_of_strings_and_arrays_in_any_order():
    assert gw.Grid(np.ones((2, 1, 2)), tiles=[["ab"], ["cd"]]).tiles[1, 0, 0] == "c"
    cost = np.random.default_rng(0).random((3, 4, 5))
    fields = (gw.distances(gw.Grid(cost=each), ENDS[0]) for each in (cost, cost.copy("F")))
    assert np.array_equal(*(field.cost for field in fields))


def test_every_kind_of_answer_has_a_picture():
    walled = CUBE.with_cells(np.indices(CUBE.shape)[2] == 2, passable=False)
    walked = gw.route(CUBE, *ENDS, walker=gw.Walker.turning(1))
    for answer in walked, gw.route(walled, *ENDS), gw.distances(walled, ENDS[0]):
        assert answer._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("fewest_turns", lambda: gw.route(CUBE, *ENDS, fewest_turns=True)),
        ("count_routes", lambda: gw.count_routes(CUBE, *ENDS)),
        ("any_angle_route", lambda: gw.any_angle_route(CUBE, *ENDS)),
        ("visible", lambda: gw.visible(CUBE, *ENDS)),
        ("changes to walls", lambda: gw.fewest_changes(CUBE, *ENDS)),
        ("changes to walls", lambda: gw.tradeoff(gw.Grid(cost=np.ones((3, 4, 5))), *ENDS)),
        ("wall_distance", lambda: gw.wall_distance(CUBE)),
        ("with_clearance", lambda: gw.with_clearance(CUBE, 1)),
        ("with_footprint", lambda: gw.with_footprint(CUBE, (1, 1))),
    ],
)
def test_calls_that_are_only_for_two_dimensions_say_so(name, call):
    with pytest.raises(gw.InputError, match=f"{name} is only for a 2-D grid, and this is a volume"):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gw.Grid(CUBE.passable, moves=gw.FOUR), "is a volume, but its moves have 2 parts"),
        (lambda: gw.Grid(np.ones((2, 2), bool), moves=CUBE.moves), "is 2-D, but its moves have 3"),
        (lambda: gw.parse("..", moves=CUBE.moves), "is 2-D, but its moves have 3"),
        (lambda: gw.Grid(np.ones((1, 1, 1, 1))), "or layers of them"),
        (lambda: gw.Grid(np.ones((2, 0, 2))), "at least one cell, not 2×0×2"),
        (lambda: gw.Grid([[[1] * 700] * 700] * 700), "700×700×700 is past the limit"),
        (lambda: gw.Grid(cost=-np.ones((1, 2, 2))), r"cell \(0, 0, 0\) is -1"),
        (lambda: gw.Moves([(0, 1), (0, 0, 1)]), "differ in their number of parts"),
        (lambda: gw.Moves([(0, 0, 0)]), "not a move but a wait"),
        (lambda: gw.Moves.neighbours(27), "6, 18 or 26, not 27"),
        (lambda: gw.Moves.neighbours(6, spacing=(1, 1)), "depth, height and width"),
        (lambda: gw.route(CUBE, (0, 0), (1, 1)), r"three whole numbers, \(layer, row, col\)"),
        (lambda: gw.route(CUBE, (0, 4, 0), ENDS[1]), "outside the 3×4×5 grid"),
        (lambda: gw.route(CUBE, (0, 0, -1), ENDS[1]), "outside the 3×4×5 grid"),
        (lambda: gw.distances(CUBE, [(0, 0), (1, 1), (2, 2)]), r"\(layer, row, col\) triple"),
        (lambda: gw.distances(CUBE, np.array([(0, 0, 0), (0, 0, 5)])), r"\(0, 0, 5\) is outside"),
        (lambda: gw.distances(CUBE, np.where(np.eye(3)[None])), "pass the mask itself"),
        (lambda: gw.distances(CUBE, np.ones((4, 5), bool)), "a mask of sources has the shape"),
        (lambda: gw.distances(CUBE, ENDS[0], walker=gw.Walker.turning(1, heading=(0, 1))), "three"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(gw.InputError, match=message):
        call()
