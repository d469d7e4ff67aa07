"""One grid serving many queries, threads and processes."""

import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from threading import Barrier

import numpy as np
import pytest
from boards import COST_KINDS, MOVE_SETS, grid, random_cell, random_grid

import gridwalk as gw
from gridwalk.engine import engine_of
from gridwalk.engine.workspaces import Workspaces
from gridwalk.solvers import batch


def outcome(answer):
    return (answer.cells.tolist(), answer.cost) if answer else answer.reason


@pytest.mark.parametrize("costs", COST_KINDS)
@pytest.mark.parametrize("moves", ["four", "eight", "right-down", "lopsided"])
def test_with_cells_answers_as_a_new_grid_would(moves, costs):
    rng = np.random.default_rng(7)
    shape, moves = (7, 10), MOVE_SETS[moves]
    passable, cost = rng.random(shape) > 0.2, COST_KINDS[costs](rng, shape)
    patched = gw.Grid(passable, cost=cost, moves=moves)
    for turn in range(40):
        cell, before = random_cell(rng, shape), patched
        was_passable = before.passable.copy()
        if turn % 2 or (cost is None and turn < 30):
            passable[cell] ^= True
            # A cell that costs inf is given no passable=True alone.
            same = {"cost": np.inf} if cost is not None and cost[cell] == np.inf else {}
            patched = patched.with_cells([cell], passable=passable[cell], **same)
        else:
            cost = np.ones(shape) if cost is None else cost.astype(float)
            cost[cell] = value = [0, 1, 3, 3, 0.25, 300, np.inf][rng.integers(7)]
            patched = patched.with_cells(cell, cost=value)
        assert (before.passable == was_passable).all()
        fresh = gw.Grid(passable, cost=cost, moves=moves)
        for _ in range(3):
            ends = random_cell(rng, shape), random_cell(rng, shape)
            assert outcome(gw.route(patched, *ends)) == outcome(gw.route(fresh, *ends))


@pytest.mark.parametrize("moves", ["four", "eight", "king", "knight", "right-down", "lopsided"])
def test_an_overlay_answers_as_a_copy_would_and_leaves_its_base_alone(moves):
    rng, moves = np.random.default_rng(11), MOVE_SETS[moves]
    original = rng.random((150, 170)) > 0.2
    original[70:73] = False
    base = edited = gw.Grid(original, moves=moves)
    passable, overlaid = original.copy(), 0
    for turn in range(120):
        if turn % 30 == 0:
            edited, passable = base, original.copy()
        ends = random_cell(rng, (150, 170)), random_cell(rng, (150, 170))
        found = gw.route(edited, *ends)
        # Doors in the wall, cells on the way, or an end.
        cells = [[(row, turn) for row in (70, 71, 72)], rng.choice(ends, 1), ends[0]][turn % 3]
        cells = rng.choice(found.cells, 3) if found and turn % 2 else np.reshape(cells, (-1, 2))
        value = [bool(turn % 3 == 0), rng.integers(2, size=len(cells)), np.True_][rng.integers(3)]
        passable[tuple(cells.T)], edited = value, edited.with_cells(cells, passable=value)
        for each, mask in ((edited, passable), (base, original)):
            fresh = gw.Grid(mask, moves=moves)
            assert outcome(gw.route(each, *ends)) == outcome(gw.route(fresh, *ends))
        overlaid += edited._overlay is not None
        if turn % 10 == 9:
            gw.verify(gw.route(edited, *ends))
            assert np.array_equal(pickle.loads(pickle.dumps(edited)).passable, passable)
    assert overlaid > 10 or moves is gw.RIGHT_DOWN


def test_an_overlay_that_is_asked_often_becomes_a_copy_and_lets_its_base_go():
    base = gw.Grid(np.ones((200, 200), bool))
    gw.route(base, (0, 0), (0, 1))
    edited, base = base.with_cells((0, 1), passable=False), weakref.ref(base)
    assert gw.route(edited, (0, 0), (0, 2)).steps == 4
    assert edited._overlay.base is base()
    assert {gw.route(edited, (0, 0), (0, 2)).steps for _ in range(20)} == {4}
    assert base() is None


def test_a_wall_of_infinite_cost_needs_a_cost_to_open():
    walled = gw.Grid([[1, 1, 1]], cost=[[1, np.inf, 1]])
    with pytest.raises(gw.InputError, match=r"\(0, 1\) costs inf"):
        walled.with_cells((0, 1), passable=True)
    assert gw.route(walled.with_cells((0, 1), cost=4), (0, 0), (0, 2)).cost == 5


@pytest.mark.parametrize("costs", ["none", "small", "floats"])
@pytest.mark.parametrize("moves", ["four", "eight", "right-down"])
def test_threads_and_history_change_no_answer(moves, costs, monkeypatch):
    monkeypatch.setattr(batch, "usable_cores", lambda: 5)
    monkeypatch.setattr(batch, "_ANSWER_WORK", -1e9)
    rng = np.random.default_rng(8)
    passable = rng.random((60, 70)) > 0.3
    options = {"cost": COST_KINDS[costs](rng, passable.shape), "moves": MOVE_SETS[moves]}
    starts, goals = ([random_cell(rng, passable.shape) for _ in range(300)] for _ in range(2))
    pairs = list(zip(starts, goals, strict=True))
    expected = [outcome(gw.route(gw.Grid(passable, **options), *pair)) for pair in pairs]
    for workers in (None, 1, 5):
        found = gw.routes(gw.Grid(passable, **options), starts, goals, workers=workers)
        assert [outcome(each) for each in found] == expected
    shared = gw.Grid(passable, **options)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda pair: outcome(gw.route(shared, *pair)), pairs)) == expected


def test_threads_may_all_be_first_to_use_a_grid_and_its_edits():
    """Where Python has no GIL, they then prepare it and take its workspaces at the same moment."""
    rng, together = np.random.default_rng(9), Barrier(4)
    passable = rng.random((40, 40)) > 0.1
    passable[0, 0] = passable[-1, -1] = True

    def answers(grid):
        edited = grid.with_cells((20, 20), passable=False)
        return [
            (
                outcome(gw.route(each, (0, 0), (39, 39))),
                outcome(gw.route(each, (0, 0), (39, 39), avoid=[(10, 10)])),
                gw.distances(each, (0, 0)).next.tolist(),
                each.cost is None and gw.any_angle_route(each, (0, 0), (39, 39)).length,
            )
            for each in (grid, edited)
        ]

    def at_once(grid):
        together.wait(60)
        return answers(grid)

    with ThreadPoolExecutor(4) as pool:
        for moves, costs in list(product(["four", "eight"], ["none", "small", "floats"])) * 10:
            options = {"cost": COST_KINDS[costs](rng, passable.shape), "moves": MOVE_SETS[moves]}
            found = list(pool.map(at_once, [gw.Grid(passable, **options)] * 4))
            assert found == [answers(gw.Grid(passable, **options))] * 4


def test_no_queries_give_no_routes():
    assert gw.routes(grid(".."), [], []) == []


@pytest.mark.parametrize("moves", [gw.FOUR, gw.EIGHT, gw.KING, gw.RIGHT_DOWN])
def test_separate_regions_are_not_searched_again(moves, monkeypatch):
    split = grid("..#.. / ..#..", moves=moves)
    for _ in range(30):
        gw.route(split, (0, 0), (1, 4))
    monkeypatch.delattr(Workspaces, "borrow")
    assert not gw.route(split, (1, 1), (1, 3))
    assert not gw.route(split.with_cells((0, 0), passable=False), (1, 1), (1, 3))


@pytest.mark.parametrize("ask", [gw.route, gw.routes])
def test_only_dear_failures_make_it_label_the_regions(ask):
    passable = np.ones((300, 300), bool)
    passable[:3, 2] = passable[2, :3] = False
    board = gw.Grid(passable)
    for start, goal, is_labelled in (((0, 0), (9, 9), False), ((9, 9), (0, 0), True)):
        for _ in range(5):
            ask(board, start, goal)
        assert (engine_of(board).regions.labels is not None) == is_labelled


def test_a_batch_takes_on_helpers_only_for_much_work(monkeypatch):
    monkeypatch.setattr(batch, "usable_cores", lambda: 4)
    board = gw.Grid(np.ones((400, 400), bool), moves=gw.KNIGHT)
    for goal, workspaces in (((2, 1), 1), ((399, 399), 4)):
        found = gw.routes(board, (0, 0), [goal] * 50, workers=32)
        assert [each.cells[-1].tolist() for each in found] == [list(goal)] * 50
        assert len(engine_of(board).routes._idle) == workspaces


@pytest.mark.parametrize("moves", [gw.FOUR, gw.EIGHT, gw.RIGHT_DOWN])
def test_costs_that_become_equal_and_unequal_again(moves):
    rng = np.random.default_rng(4)
    patched = gw.Grid(np.ones((3, 3)), cost=np.full((3, 3), 1.7), moves=moves)
    for _ in range(300):
        cell = random_cell(rng, (3, 3))
        cost, passable = rng.choice([1.7, 0.1, 30], p=[0.9, 0.05, 0.05]), rng.random() < 0.85
        patched = patched.with_cells(cell, passable=passable, cost=cost)
        gw.verify(gw.route(patched, (0, 0), (2, 2)))
        costs = set(patched.cost[patched.passable].tolist())
        assert engine_of(patched).caches.ground.has_one_cost == (len(costs) < 2)


def test_a_batch_stays_right_as_doors_close_and_open():
    rng = np.random.default_rng(9)
    passable = rng.random((12, 12)) > 0.35
    patched = gw.Grid(passable)
    for turn in range(30):
        door, before = random_cell(rng, (12, 12)), patched
        passable[door] = turn % 5 == 0
        patched = patched.with_cells(door, passable=passable[door])
        ends = rng.integers(12, size=(2, 40, 2))
        for each in (patched, before):
            fresh = gw.routes(gw.Grid(each.passable), *ends, workers=1)
            assert list(map(outcome, gw.routes(each, *ends))) == list(map(outcome, fresh))


def test_grids_and_answers_pickle():
    board = random_grid(np.random.default_rng(1), (6, 6), gw.EIGHT, "floats")
    board = board.with_cells([(0, 0), (5, 5)], passable=True)
    arrows, field = gw.Arrows(["RD", "*L"]), gw.distances_to(board, (5, 5))
    answers = [
        gw.route(board, (0, 0), (5, 5)),
        gw.route(grid(".#."), (0, 0), (0, 2)),
        field,
        gw.distances(grid(".#."), (0, 0)).route((0, 2)),
        gw.fewest_changes(arrows, (0, 0), (1, 0), within=1),
        gw.fewest_changes(arrows, (0, 0), (1, 0), within=0),
        gw.tradeoff(arrows, (0, 0), (1, 0)),
        gw.knight_tour((5, 5)),
        gw.knight_tour((4, 4)),
    ]
    copies = pickle.loads(pickle.dumps(answers))
    assert repr(copies) == repr(answers)
    gw.verify(copies)
    assert outcome(copies[2].route((0, 0))) == outcome(field.route((0, 0)))
    for answer in (*answers, *copies):
        for array in (getattr(answer, "cells", None), getattr(answer, "cost", None)):
            if isinstance(array, np.ndarray):
                with pytest.raises(ValueError, match="read-only"):
                    array[0, 0] = 1


def test_a_grid_copies_its_input_and_cannot_be_changed():
    passable, cost = np.ones((1, 3), bool), np.ones((1, 3))
    board = gw.Grid(passable, cost=cost)
    passable[0, 1], cost[0, 2] = False, 9
    assert gw.route(board, (0, 0), (0, 2)).cost == 2
    for array in (board.passable, board.cost):
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True


def test_a_dropped_grid_is_freed_without_the_collector():
    gc.disable()
    try:
        board = grid("...", moves=gw.EIGHT)
        gw.routes(board, (0, 0), (0, 2))
        engine = weakref.ref(board._prepared)
        del board
        assert engine() is None
    finally:
        gc.enable()
