from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest
import references
from boards import grid, random_arrows, random_cell

import gridwalk as gw
from gridwalk.engine import deadlines
from gridwalk.solvers import changes
from gridwalk.solvers.changes import count_fewest_steps, fewest_steps


def counts(plan):
    return (len(plan.changes), plan.route.steps) if plan else None


def snake(rng, shape, thicknesses, jag=0):
    """Walls across the board, each with a gap at most `jag` cells from alternate ends."""
    passable, row, side = np.ones(shape, bool), 1, -1
    while (end := row + rng.choice(thicknesses)) < shape[0]:
        passable[row:end] = False
        passable[row:end, ::side][:, rng.integers(jag + 1)] = True
        row, side = end + 1, -side
    return passable


@pytest.fixture
def work(monkeypatch):
    """The modulus of each weighing, and the labels of each attempt."""
    done = SimpleNamespace(moduli=[], labels=[])

    class Watched(changes.ChangeSearch):
        def weigh(self, row, col, per_change, per_step, modulus=0):
            done.moduli.append(modulus)
            return super().weigh(row, col, per_change, per_step, modulus)

        def attempt(self, *asked):
            answer = super().attempt(*asked)
            done.labels.append(asked[-1] - self.budget)
            return answer

    monkeypatch.setattr(changes, "ChangeSearch", Watched)
    return done


def allow_labels(monkeypatch, labels):
    monkeypatch.setattr(deadlines, "_LABELS_A_CELL", 0)
    monkeypatch.setattr(deadlines, "_FEWEST_LABELS", labels)
    monkeypatch.setattr(deadlines, "_PLAIN_LABELS", labels - 1)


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


@pytest.mark.parametrize("labels", [0, 300, 2400])
@pytest.mark.parametrize("moves", [None, gw.FOUR, gw.KING, gw.KNIGHT])
def test_weighing_changes_against_steps_loses_no_plan(moves, labels, monkeypatch, work):
    rng, shape, cases = np.random.default_rng(4), (40, 50), []
    for _ in range(12):
        walls = rng.random(shape) < (0.45 if moves == gw.FOUR else 0.7)
        board = gw.Grid(~walls, moves=moves) if moves else random_arrows(rng, shape)
        ends = random_cell(rng, (5, 50)), (39, int(rng.integers(50)))
        cases.append((board, ends, [counts(plan) for plan in gw.tradeoff(board, *ends)]))
    assert not work.moduli
    allow_labels(monkeypatch, labels)
    for board, ends, curve in cases:
        assert [counts(plan) for plan in gw.tradeoff(board, *ends)] == curve
        for within in {steps + slack for _, steps in curve for slack in (-1, 0)}:
            plan = gw.fewest_changes(board, *ends, within=within)
            assert counts(plan) == min((each for each in curve if each[1] <= within), default=None)
        gw.verify(plan)
    assert work.moduli or labels


@pytest.mark.parametrize("moves", [gw.FOUR, gw.KING])
def test_winding_boards_agree_with_a_table_of_steps(moves, monkeypatch, work):
    allow_labels(monkeypatch, 0)
    rng, shape = np.random.default_rng(5), (23, 5)
    for thicknesses in [(1,), (2,), (1, 2), (1, 3), (2, 3), (1, 1, 2)]:
        passable = snake(rng, shape, thicknesses, rng.integers(3)) ^ (rng.random(shape) < 0.01)
        board = gw.Grid(passable, moves=moves)
        ends = (0, int(rng.integers(5))), (22, int(rng.integers(5)))
        check_against(references.wall_curve(board, *ends), board, *ends, rng)
    stages = set(pairwise(work.moduli))
    assert {(0, 1), (1, 0), (0, 2), (2, 0)} <= stages


@pytest.mark.parametrize("thicknesses", [(1,), (2,), (3,), (2, 3)])
def test_a_snake_needs_few_labels_a_cell(thicknesses, work):
    passable = snake(np.random.default_rng(6), (361, 31), thicknesses)
    asked = gw.Grid(passable), (0, 0), (360, 30)
    slowest = gw.fewest_changes(*asked).route.steps
    for within in range(slowest // 2, slowest // 2 + 60, 20):
        work.labels.clear()
        plan = gw.fewest_changes(*asked, within=within)
        assert sum(work.labels) < 5 * passable.size
    gw.verify(plan)
    assert max(work.moduli) >= min(thicknesses)


def test_a_tradeoff_large_enough_to_be_weighed(work):
    board = gw.Grid(snake(np.random.default_rng(7), (301, 31), (1, 2, 3), jag=20))
    gw.verify(gw.tradeoff(board, (0, 0), (300, 30)))
    assert work.moduli


@pytest.mark.parametrize("slow", [(0, 2**28), (2**27, 2**28), (10**4, 10**7 + 1), (3, 3000)])
@pytest.mark.parametrize("more", [1, 7, 2**27])
def test_weights_fit_in_32_bits(slow, more):
    slow = deadlines._Counts(*slow)
    per_change, per_step = deadlines._balance(slow, deadlines._Counts(slow.changes + more, 2999))
    assert min(per_change, per_step) >= 1
    assert per_change * (slow.changes + 2) + per_step * (slow.steps + 2) < 2**31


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
