"""The translations in docs/recipes.md give each library's own totals."""

from itertools import pairwise

import numpy as np
import pytest

import gridwalk as gw

START, GOAL = (3, 4), (30, 41)


def costs(least):
    cost = np.random.default_rng(0).integers(least, 6, (40, 50))
    cost[START] = cost[GOAL] = 2
    return cost


@pytest.mark.parametrize("spacing", [(1, 1), (30, 10), (0.5, 1.75)])
def test_scikit_images_geometric_fields(spacing):
    graph, cost = pytest.importorskip("skimage.graph"), costs(-2) / 7
    moves = gw.Moves.eight(spacing=spacing, cut_corners=True)
    grid = gw.Grid(cost >= 0, cost=abs(cost), moves=moves, step_cost="mean")
    expected, _ = graph.MCP_Geometric(cost, sampling=spacing).find_costs([START, GOAL])
    assert gw.distances(grid, [START, GOAL]).cost == pytest.approx(expected, rel=1e-13)


def test_scikit_images_plain_fields():
    graph, cost = pytest.importorskip("skimage.graph"), costs(-2)
    grid = gw.Grid(cost >= 0, cost=abs(cost), moves=gw.KING)
    expected, _ = graph.MCP(cost).find_costs([START])
    assert np.array_equal(gw.distances(grid, START, initial=cost).cost, expected)


def test_tcod():
    path, cost = pytest.importorskip("tcod.path"), costs(0)
    finder = path.Pathfinder(path.SimpleGraph(cost=cost, cardinal=2, diagonal=3))
    finder.add_root(START)
    finder.resolve()
    expected = np.where(finder.distance == np.iinfo(np.int32).max, np.inf, finder.distance)
    grid = gw.Grid(cost > 0, cost=cost, moves=gw.Moves(gw.KING.offsets, lengths=[2] * 4 + [3] * 4))
    assert np.array_equal(gw.distances(grid, START).cost, expected)


@pytest.mark.parametrize(
    ("diagonals", "moves"),
    [
        ("never", gw.FOUR),
        ("only_when_no_obstacle", gw.EIGHT),
        ("always", gw.Moves.eight(cut_corners=True)),
    ],
)
def test_python_pathfinding(diagonals, moves):
    board, matrix = pytest.importorskip("pathfinding.core.grid"), costs(-1)
    finder = pytest.importorskip("pathfinding.finder.dijkstra").DijkstraFinder(
        diagonal_movement=getattr(board.DiagonalMovement, diagonals)
    )
    theirs = board.Grid(matrix=matrix.tolist())
    nodes, _ = finder.find_path(theirs.node(*START[::-1]), theirs.node(*GOAL[::-1]), theirs)
    expected = sum(theirs.calc_cost(*step, weighted=True) for step in pairwise(nodes))
    grid = gw.Grid(matrix > 0, cost=np.maximum(matrix, 0), moves=moves)
    assert gw.route(grid, START, GOAL).cost == pytest.approx(expected, rel=1e-13)
