import numpy as np
import pytest
import references
from boards import grid, random_arrows, random_cell

import gridwalk as gw
from gridwalk.engine import deadlines
from gridwalk.solvers.changes import count_fewest_steps, fewest_steps


def counts(plan):
    return (len(plan.changes), plan.route.steps) if plan else None


def check_against(curve, board, start, goal, rng):
    plans = gw.tradeoff(board, start, goal)
    assert [counts(plan) for plan in plans] == curve
    budget = int(rng.integers(4))
    limited = gw.tradeoff(board, start, goal, max_changes=budget)
    assert [counts(plan) for plan in limited] == [point for point in curve if point[0] <= budget]
    assert counts(fewest_steps(board, start, goal, budget)) == counts(limited and limited[-1])
    if isinstance(board, gw.Grid):
        steps = limited[-1].route.steps if limited else None
        assert count_fewest_steps(board, start, goal, budget) == steps
    assert bool(limited) != bool(limited.reason)
    gw.verify([plans, limited, *plans])
    for within in [None, 0, 10**30, *(steps + slack for _, steps in curve for slack in (-1, 0))]:
        if within != -1:
            plan = gw.fewest_changes(board, start, goal, within=within)
            in_time = [point for point in curve if within is None or point[1] <= within]
            assert counts(plan) == min(in_time, default=None)
            gw.verify(plan)


@pytest.mark.parametrize("shape", [(1, 1), (1, 6), (6, 1), (2, 7), (4, 4), (7, 8)])
def test_arrows_agree_with_a_table_of_steps(shape):
    rng = np.random.default_rng(1)
    for trial in range(40):
        board, start = random_arrows(rng, shape), random_cell(rng, shape)
        goal = board.goal if trial % 2 else random_cell(rng, shape)
        check_against(references.arrow_curve(board, start, goal), board, start, goal, rng)


@pytest.mark.parametrize("moves", [gw.FOUR, gw.KING, gw.KNIGHT, gw.RIGHT_DOWN])
@pytest.mark.parametrize("shape", [(1, 5), (3, 3), (7, 8)])
def test_walls_agree_with_a_table_of_steps(moves, shape):
    rng = np.random.default_rng(2)
    for _ in range(25):
        board = gw.Grid(rng.random(shape) > 0.45, moves=moves)
        start, goal = random_cell(rng, shape), random_cell(rng, shape)
        check_against(references.wall_curve(board, start, goal), board, start, goal, rng)


@pytest.mark.parametrize("labels", [0, 40, 300])
@pytest.mark.parametrize("moves", [None, gw.FOUR, gw.KING, gw.KNIGHT])
def test_weighing_changes_against_steps_loses_no_plan(moves, labels, monkeypatch):
    monkeypatch.setattr(deadlines, "_LABELS_A_CELL", 0)
    monkeypatch.setattr(deadlines, "_FEWEST_LABELS", labels)
    tried, next_weight = [], deadlines._next_weight
    monkeypatch.setattr(deadlines, "_next_weight", lambda *at: tried.append(at) or next_weight(*at))
    rng, shape = np.random.default_rng(4), (40, 50)
    for _ in range(12):
        walls = rng.random(shape) < (0.45 if moves == gw.FOUR else 0.7)
        board = gw.Grid(~walls, moves=moves) if moves else random_arrows(rng, shape)
        ends = random_cell(rng, (5, 50)), (39, int(rng.integers(50)))
        curve = [counts(plan) for plan in gw.tradeoff(board, *ends)]
        for within in {steps + slack for _, steps in curve for slack in (-1, 0)}:
            plan = gw.fewest_changes(board, *ends, within=within)
            assert counts(plan) == min((each for each in curve if each[1] <= within), default=None)
        gw.verify(plan)
    assert tried or labels


@pytest.mark.parametrize("shape", [(1, 4), (2, 2), (2, 3), (3, 2)])
def test_coin_agrees_with_trying_every_letter(shape):
    rng = np.random.default_rng(3)
    for _ in range(25):
        board, deadline = random_arrows(rng, shape), int(rng.integers(6))
        plan = gw.fewest_changes(board, (0, 0), board.goal, within=deadline)
        expected = references.coin_by_trying_letters(board.rows, deadline)
        assert (len(plan.changes) if plan else -1) == expected


def test_a_larger_board_with_a_tight_deadline():
    board = random_arrows(np.random.default_rng(4), (120, 120))
    gw.verify(gw.fewest_changes(board, (0, 0), (119, 119), within=246))
    gw.verify(gw.tradeoff(board, (0, 0), (119, 119)))


def test_walls_under_the_ends_count():
    plan = gw.fewest_changes(grid("#.#"), (0, 0), (0, 2))
    assert plan.changes == (((0, 0), "#", "."), ((0, 2), "#", "."))


def test_a_route_longer_than_one_piece_of_work():
    length = 2**18 + 3
    plan = gw.fewest_changes(gw.Arrows(["R" * (length - 5) + "LLLL*"]), (0, 0), (0, length - 1))
    assert [change.cell[1] for change in plan.changes] == list(range(length - 5, length - 1))
