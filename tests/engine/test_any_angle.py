import csv
import math
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from boards import grid, random_cell
from scipy.sparse.csgraph import dijkstra
from visibility_graph import is_legal, lengths_from

import gridwalk as gw
from gridwalk.engine import engine_of
from gridwalk.solvers.any_angle import line_to_nearest

SPACINGS = [(1, 1), (30, 10), (0.7, 5), (1000, 1), (1, 1000)]
spacings = pytest.mark.parametrize("spacing", SPACINGS, ids=str)


def spaced(passable, spacing):
    return gw.Grid(passable, moves=gw.Moves.eight(spacing=spacing))


def cells_of(passable):
    return set(map(tuple, np.argwhere(passable).tolist()))


def small_map(rng):
    shape = rng.permutation([rng.choice([1, 2, 3, 5, 6]), rng.integers(1, 8)])
    rows, cols = np.indices(shape)
    # Walls on one colour meet only at corners. Those on a lattice or a slant have theirs in line.
    may_be_wall = [
        True,
        (rows + cols) % 2 == 0,
        rows % 2 + cols % 2 == 2,
        (rows + 2 * cols) % 3 == 0,
    ]
    return ~((rng.random(shape) < rng.choice([0.15, 0.35, 0.7])) & may_be_wall[rng.integers(4)])


@pytest.mark.parametrize(("seed", "spacing"), list(enumerate([(1, 1)] * 3 + SPACINGS)), ids=str)
def test_lines_and_sight_agree_with_a_plain_visibility_graph(seed, spacing):
    rng = np.random.default_rng(seed)
    for _ in range(20):
        passable = small_map(rng)
        moves = gw.KNIGHT if spacing == (1, 1) else gw.Moves.eight(spacing=spacing)
        board, open_cells = gw.Grid(passable, moves=moves), cells_of(passable)
        start = random_cell(rng, board.shape)
        lengths = lengths_from(open_cells, start, spacing) if passable[start] else {}
        for goal in np.ndindex(board.shape):
            line = gw.any_angle_route(board, start, goal)
            gw.verify(line)
            assert (line.length if line else None) == pytest.approx(lengths.get(goal), abs=1e-11)
            assert gw.visible(board, start, goal) is is_legal(open_cells, start, goal)
            points = [tuple(map(Fraction, point)) for point in line.points] if line else []
            assert all(is_legal(open_cells, *segment) for segment in pairwise(points))


def lengths_among_blocks(blocks, ends, spacings):
    """Between the ends, for each spacing, past rectangles that meet at most at their corners.

    Each is (top, left, bottom, right).
    """
    points = np.vstack(
        [2 * ends + 1, *(2 * blocks[:, pair] for pair in ([0, 1], [0, 3], [2, 1], [2, 3]))]
    )
    a, b = points[:, None], points[None]
    step, is_clear = b - a, np.ones((len(points),) * 2, bool)
    for top, left, bottom, right in 2 * blocks:
        spans = (np.minimum(a, b) < (bottom, right)) & (np.maximum(a, b) > (top, left))
        sides = [
            step[..., 0] * (x - a[..., 1]) - step[..., 1] * (y - a[..., 0])
            for y in (top, bottom)
            for x in (left, right)
        ]
        is_clear &= ~(
            spans.all(axis=-1) & (np.min(sides, axis=0) < 0) & (np.max(sides, axis=0) > 0)
        )
    corners, counts = np.unique(points, axis=0, return_counts=True)
    for meeting in corners[counts > 1]:
        here, there = a - meeting, b - meeting
        is_in_line = here[..., 0] * there[..., 1] == here[..., 1] * there[..., 0]
        is_clear &= ~(is_in_line & ((here * there).sum(axis=-1) <= 0))
    graphs = (is_clear * np.linalg.norm(step * spacing, axis=-1) / 2 for spacing in spacings)
    return [dijkstra(graph, indices=range(len(ends)))[:, : len(ends)] for graph in graphs]


@pytest.mark.parametrize("seed", range(8))
@spacings
def test_long_views_and_long_detours_agree_with_all_pairs(seed, spacing):
    """Here beams span several words, wait in the queue, and are cut by better corners."""
    rng = np.random.default_rng(seed)
    shape = rng.permutation([rng.choice([20, 70, 200]), rng.choice([112, 170, 330])])
    passable, blocks = np.ones(shape, bool), []
    for attempt in range(45):
        size = (
            np.maximum(shape * rng.permutation([0, 0.85]), 1)
            if attempt < 3
            else rng.integers(1, 4, 2)
        )
        first = rng.integers(1, shape - np.int64(size))
        (top, left), (bottom, right) = first, first + np.int64(size)
        if passable[top - 1 : bottom + 1, left - 1 : right + 1].all():
            passable[top:bottom, left:right] = False
            blocks.append((top, left, bottom, right))
    board, ends = spaced(passable, spacing), rng.choice(np.argwhere(passable), 16, replace=False)
    lines = [[gw.any_angle_route(board, start, goal) for goal in ends] for start in ends]
    gw.verify(lines[0])
    (expected,) = lengths_among_blocks(np.array(blocks), ends, [spacing])
    assert np.allclose([[line.length for line in row] for row in lines], expected, rtol=1e-12)


@pytest.mark.parametrize("share", [0.003, 0.03, 0.15, 0.35])
@spacings
def test_a_turned_map_or_a_reversed_trip_gives_the_same_length(share, spacing):
    """The search sweeps rows, so on the transposed map it does quite other work."""
    rng = np.random.default_rng(17)
    passable = rng.random((150, 190)) > share
    passable[75, 9:] = passable[20:, 90] = False
    passable[75, 100:104] = passable[120:124, 90] = True
    board, turned = spaced(passable, spacing), spaced(passable.T, spacing[::-1])
    for start, goal in rng.choice(np.argwhere(passable), (40, 2)):
        line, other = (
            gw.any_angle_route(board, start, goal),
            gw.any_angle_route(turned, goal[::-1], start[::-1]),
        )
        assert bool(line) == bool(other) == bool(gw.route(board, start, goal))
        assert not line or line.length == pytest.approx(other.length, rel=1e-12)
        gw.verify(line)


def agrees_with_all_pairs(rng, shape, blocks):
    passable = np.ones(shape, bool)
    for top, left, bottom, right in blocks:
        passable[top:bottom, left:right] = False
    ends = rng.choice(np.argwhere(passable), 30, replace=False)
    two = (1, 1), SPACINGS[rng.integers(1, len(SPACINGS))]
    lengths = lengths_among_blocks(np.array(blocks), ends, two)
    for spacing, expected in zip(two, lengths, strict=True):
        board = spaced(passable, spacing)
        found = [[gw.any_angle_route(board, start, goal).length for goal in ends] for start in ends]
        if not np.allclose(found, expected, rtol=1e-12):
            return False
    return True


@pytest.mark.parametrize(("gap", "side"), [(2, 1), (3, 1), (4, 2), (7, 3)])
def test_rows_of_pillars_with_their_many_ties_agree_with_all_pairs(gap, side):
    rng, size = np.random.default_rng(gap), 9 * gap + 3
    blocks = [
        (top, left, top + side, left + side)
        for top in range(1, size - side, gap)
        for left in range(1, size - side, gap)
        if rng.random() < 0.9
    ]
    assert agrees_with_all_pairs(rng, (size, size), blocks)


@pytest.mark.parametrize("seed", range(3))
def test_long_aisles_whose_corners_are_offered_in_parts_agree_with_all_pairs(seed):
    rng = np.random.default_rng(seed)
    spots = [(top, left) for top in (1, 3, 5) for left in range(1, 250, 9) if rng.random() < 0.8]
    blocks = [(top, left, top + 1, left + rng.integers(1, 9)) for top, left in spots]
    assert agrees_with_all_pairs(rng, (7, 260), blocks)


def pillars(rows, cols, gap=3):
    """With a wall across the middle, but for a gap at its right end."""
    passable = np.ones((rows, cols), bool)
    passable[1::2, 1::2] = passable[rows // 2 | 1, : cols - gap] = False
    return passable


def last_search(board):
    pool = engine_of(board).pool("any angle")
    pool.give_back(search := pool.borrow())
    return search


def test_the_work_among_pillars_follows_the_cells():
    def work(size):
        board = gw.Grid(pillars(size, size, 9))
        assert gw.any_angle_route(board, (size // 4, 0), (3 * size // 4, 0))
        return last_search(board).last_work

    assert work(400) < min(5 * work(200), 6 * 400**2)


@pytest.mark.trial
def test_a_guided_search_agrees_with_a_plain_visibility_graph():
    passable = pillars(21, 21, 2).T
    passable[[4, 8, 9, 14], [4, 16, 6, 14]] = False
    board, guided = gw.Grid(passable), 0
    lengths = lengths_from(cells_of(passable), (0, 0))
    for goal in cells_of(passable):
        line = gw.any_angle_route(board, (0, 0), goal)
        assert line.length == pytest.approx(lengths[goal], abs=1e-11)
        guided += last_search(board).is_guided
    assert guided > 20


def test_a_guided_search_among_walls_that_meet_agrees_with_all_pairs():
    passable = pillars(23, 25, 1)
    passable[[2, 4, 8, 16, 18, 20], [20, 4, 14, 8, 16, 2]] = False
    # The long wall goes on far past the map's edge, so that no line goes round that end.
    blocks = [(*cell, *(cell + 1)) for cell in np.argwhere(~passable) if cell[0] != 11]
    blocks, ends = np.array([*blocks, (11, -(10**6), 12, 24)]), np.argwhere(passable)[::19]
    some = [(1, 1), (30, 10), (1, 1.7)]
    for spacing, expected in zip(some, lengths_among_blocks(blocks, ends, some), strict=True):
        guided = 0
        for turn, mask in (1, passable), (-1, passable.T):
            board = spaced(mask, spacing[::turn])
            for first, last in np.ndindex(expected.shape):
                line = gw.any_angle_route(board, ends[first, ::turn], ends[last, ::turn])
                assert line.length == pytest.approx(expected[first, last], rel=1e-12)
                guided += last_search(board).is_guided
        assert guided > 10


@pytest.mark.parametrize("spacing", SPACINGS[:3], ids=str)
def test_a_guided_search_gives_the_same_length_on_a_turned_map(spacing):
    rng, passable = np.random.default_rng(0), pillars(70, 90)
    passable[rng.random(passable.shape) < 0.01] = passable[:30, 45] = False
    board, turned, guided = spaced(passable, spacing), spaced(passable.T, spacing[::-1]), 0
    for start, goal in rng.choice(np.argwhere(passable), (40, 2)):
        line = gw.any_angle_route(board, start, goal)
        other = gw.any_angle_route(turned, goal[::-1], start[::-1])
        assert (line.length if line else 0) == pytest.approx(other.length if other else 0, 1e-12)
        gw.verify([line, other])
        guided += last_search(board).is_guided + last_search(turned).is_guided
    assert guided


def test_a_guided_search_finds_the_nearest_of_many_goals_or_that_there_is_none():
    board, goals = gw.Grid(pillars(60, 60)), [(10, 0), (20, 4), (0, 8)]
    line = line_to_nearest(board, (50, 0), goals)
    assert last_search(board).is_guided
    least = min(gw.any_angle_route(board, (50, 0), goal).length for goal in goals)
    assert line.length == pytest.approx(least, rel=1e-12)
    shut = gw.Grid(pillars(60, 60, 0))
    assert not line_to_nearest(shut, (50, 0), goals)
    assert last_search(shut).is_guided


def test_a_detour_too_long_for_the_guide_is_still_found():
    """Past the pillars, a snake of 300,000 cells leads to the goal."""
    passable = np.ones((1000, 1000), bool)
    passable[1:400:2, 1::2] = passable[399::2] = False
    passable[399::4, 0] = passable[401::4, -1] = True
    board, ends = gw.Grid(passable), [(396, 900), (998, 900)]
    line = gw.any_angle_route(board, *ends)
    assert last_search(board).is_guided
    assert line.length == pytest.approx(gw.any_angle_route(board, *ends[::-1]).length, rel=1e-12)
    assert not last_search(board).is_guided


def test_the_nearest_of_many_goals_is_the_least_of_their_lines():
    rng = np.random.default_rng(4)
    for _ in range(150):
        board = gw.Grid(rng.random(rng.integers(1, 50, 2)) > rng.choice([0.02, 0.2, 0.4]))
        start, *goals = (random_cell(rng, board.shape) for _ in range(rng.integers(2, 9)))
        lines = filter(None, (gw.any_angle_route(board, start, goal) for goal in goals))
        least, found = (
            min((line.length for line in lines), default=None),
            line_to_nearest(board, start, goals),
        )
        assert (found.length if found else None) == pytest.approx(least, abs=1e-11)
        gw.verify(found)


def test_the_published_lengths(data):
    with (data / "movingai" / "any-angle.csv").open() as file:
        queries = list(csv.reader(file))[1:]
    maps = {name: gw.load(data / "movingai" / f"{name}.map").grid for name, *_ in queries[::100]}
    assert (len(queries), len(maps)) == (800, 8)
    for name, *numbers, length in queries:
        line = gw.any_angle_route(maps[name], *np.int64(numbers).reshape(2, 2))
        assert line.length == pytest.approx(float(length), abs=1e-5)
        gw.verify(line)


@pytest.mark.parametrize(
    ("rows", "goal", "points"),
    [
        (".", (0, 0), [(0, 0)]),
        (".....", (0, 4), [(0, 0), (0, 4)]),
        (".#/..", (1, 1), [(0, 0), (1, 1)]),
        (".#.#./.....", (0, 4), [(0, 0), (0.5, 0.5), (0.5, 3.5), (0, 4)]),
        (".###./...../#.###", (0, 4), [(0, 0), (0.5, 0.5), (0.5, 3.5), (0, 4)]),
        (".#/#.", (1, 1), None),
        (".#.", (0, 2), None),
        (".#../..#.", (0, 3), None),
    ],
)
def test_touching_is_allowed_and_squeezing_is_not(rows, goal, points):
    line = gw.any_angle_route(grid(rows, moves=gw.KING), (0, 0), goal)
    assert (list(map(tuple, line.points)) if line else None) == points
    gw.verify(line)


def test_no_line_says_why_and_what_can_be_reached():
    board = grid("..#/.#./#..", moves=gw.KING)
    none = gw.any_angle_route(board, (0, 0), (2, 1))
    assert (none.reason, none.nearest) == ("no line leads from (0, 0) to (2, 1)", (1, 0))
    assert gw.any_angle_route(board, (1, 1), (1, 1)).reason == "the start (1, 1) is a wall"
    assert not gw.visible(board, (1, 1), (1, 1))
    with pytest.raises(gw.WrongAnswer):
        gw.verify(replace(none, question=none.question._replace(goal=(0, 1))))


@pytest.mark.parametrize("moves", [gw.FOUR, gw.KING, gw.RIGHT_DOWN, gw.KNIGHT])
def test_regions_are_those_of_a_line_and_follow_edits(moves):
    passable = np.random.default_rng(0).random((40, 40)) > 0.1
    passable[:2, :2] = passable[-2:, -2:] = True
    board = gw.Grid(passable & ~np.eye(40, dtype=bool)[::-1], moves=moves)
    for _ in range(5):
        assert not gw.any_angle_route(board, (0, 0), (39, 39))
    assert engine_of(board).regions_by_sides.separate((0, 0), (39, 39))
    assert gw.any_angle_route(board, (1, 1), (0, 0))
    assert bool(gw.route(board, (0, 0), (39, 39))) or moves is not gw.KING
    opened = board.with_cells(np.eye(40, dtype=bool)[::-1], passable=True)
    line = gw.any_angle_route(opened, (0, 0), (39, 39))
    assert line.length == gw.any_angle_route(gw.Grid(opened.passable), (0, 0), (39, 39)).length


@pytest.mark.parametrize("call", [gw.any_angle_route, gw.visible])
def test_rules_and_bad_cells_are_refused(call):
    rules = {"cost": [[1, 2]], "exits": {(0, 1): [[False, True]]}, "links": [((0, 0), (0, 1), 1)]}
    for name, rule in rules.items():
        with pytest.raises(gw.InputError, match=f"this grid's {name}.*Grid.grid.passable"):
            call(gw.Grid([[1, 1]], **{name: rule}), (0, 0), (0, 1))
    for board, cell in (
        (grid(".."), (0, 2)),
        (grid(".."), (-1, 0)),
        (grid(".."), (0.5, 0)),
        ([[1]], (0, 0)),
    ):
        with pytest.raises(gw.InputError):
            call(board, (0, 0), cell)
    assert call(gw.Grid([[1, 1]], step_cost="mean"), (0, 0), (0, 1))


def test_a_line_is_frozen_pickles_draws_and_is_the_same_from_any_thread():
    passable = np.random.default_rng(3).random((90, 90)) > 0.15
    board, goals = gw.Grid(passable), np.argwhere(passable)[::50]
    alone = [gw.any_angle_route(gw.Grid(passable), goals[70], goal) for goal in goals]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda goal: gw.any_angle_route(board, goals[70], goal), goals))
    assert all(
        not a or np.array_equal(a.points, b.points) for a, b in zip(alone, together, strict=True)
    )
    line = pickle.loads(pickle.dumps(alone[-2]))
    gw.verify(line)
    assert re.fullmatch(r"<Polyline \(.*\) to \(.*\), length [\d.]+, \d+ bends>", repr(line))
    assert not line.points.flags.writeable
    assert not alone[-2].points.flags.writeable
    assert line._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("rows", "points", "fault"),
    [
        (".#.", [(0, 0), (0, 2)], "through a wall"),
        (".#/#.", [(0, 0), (1, 1)], "between two walls"),
        (".#/#.", [(0, 0), (0.5, 0.5), (1, 1)], "between two walls"),
        (".#./.#./...", [(0, 0), (0.5, 0.5), (0.5, 1.5), (0, 2)], "through a wall"),
        (".#./...", [(0, 0), (-0.5, 0.5), (-0.5, 1.5), (0, 2)], "through a wall"),
        (".#../..#./....", [(0, 0), (0.5, 0.5), (0.5, 2.5), (0, 3)], "between two walls"),
        (".#./...", [(0, 0), (1, 1), (0, 2)], "not at a cell's corner"),
        (".#./...", [(0, 0), (math.nan, 1), (0, 2)], "not at a cell's corner"),
        (".#./...", [(0, 0), (9.5, 0.5), (0, 2)], "not at a cell's corner"),
        (".../.#.", [(0, 0), (0.5, 0.5), (0, 2)], "does not wrap"),
        (".../...", [(0, 0), (0.5, 0.5), (0, 2)], "does not wrap"),
        (".#/..", [(0, 0), (0.5, 0.5), (1, 1)], "does not wrap"),
        (".#./...", [(0, 0), (0.5, 0.5), (0.5, 0.5), (0.5, 1.5), (0, 2)], "repeated"),
        ("#.", [(0, 0), (0, 1)], "is a wall"),
    ],
)
def test_verify_finds_each_kind_of_fault(rows, points, fault):
    ends = [tuple(map(int, points[at])) for at in (0, -1)]
    question = gw.any_angle_route(grid(rows), *ends).question
    length = sum(map(math.dist, points, points[1:]))
    with pytest.raises(gw.WrongAnswer, match=fault):
        gw.verify(gw.Polyline(np.array(points, float), length, question))


def test_verify_checks_the_length_and_the_ends_but_not_the_side_of_a_wall():
    line = gw.any_angle_route(grid("..../.#../.#../.#../...."), (1, 0), (1, 2))
    for fault in (
        {"length": line.length + 1e-9},
        {"points": line.points[::-1]},
        {"points": line.points[:0]},
    ):
        with pytest.raises(gw.WrongAnswer):
            gw.verify(replace(line, **fault))
    long_way = [(1, 0), (3.5, 0.5), (3.5, 1.5), (1, 2)]
    gw.verify(replace(line, points=np.array(long_way), length=2 * math.hypot(2.5, 0.5) + 1))


def test_verify_allows_just_the_straight_lines_that_the_definition_does():
    rng = np.random.default_rng(5)
    for _ in range(400):
        passable = small_map(rng)
        ends = random_cell(rng, passable.shape), random_cell(rng, passable.shape)
        question = gw.any_angle_route(gw.Grid(passable), *ends).question
        claim = gw.Polyline(np.array(list(dict.fromkeys(ends)), float), math.dist(*ends), question)
        if is_legal(cells_of(passable), *ends):
            gw.verify(claim)
        else:
            with pytest.raises(gw.WrongAnswer):
                gw.verify(claim)


def test_a_radius_keeps_the_clearance_that_the_manual_states():
    rng, least = np.random.default_rng(2), math.inf
    for radius in np.tile([1.5, 2, 2.82, 4.24], 10):
        passable = rng.random((40, 40)) > 0.006
        clear = gw.with_clearance(gw.Grid(passable), radius)
        if line := gw.any_angle_route(clear, *rng.choice(np.argwhere(clear.passable), 2)):
            along = np.vstack(
                [np.linspace(*pair, 50) for pair in pairwise(line.points)] or [line.points]
            )
            gaps = np.maximum(np.abs(along[:, None] - np.argwhere(~passable)) - 0.5, 0)
            least = min(least, np.linalg.norm(gaps, axis=-1).min() - radius)
    assert -math.sqrt(2) < least < -0.5


@pytest.mark.parametrize("transposed", [False, True])
def test_a_very_long_map(transposed):
    passable = np.ones((3, 2**22), bool)
    passable[:2, 5] = passable[1:, -7] = False
    ends = np.array([(0, 0), (2, 2**22 - 1)])
    line = gw.any_angle_route(
        gw.Grid(passable.T if transposed else passable), *ends[:, :: 1 - 2 * transposed]
    )
    assert line.points[:, int(transposed)].tolist() == [0, 1.5, 1.5, 0.5, 0.5, 2]


@pytest.mark.parametrize(
    ("moves", "across", "down"),
    [
        (gw.Moves.eight(spacing=(30, 30)), 150, 150),
        (gw.Moves.eight(spacing=(10, 30)), 150, 50),
        (gw.Moves([(0, 1), (1, 0)], lengths=[2, 7]), 10, 35),
        (gw.Moves([(0, 1), (1, 1)], lengths=[2, 8**0.5]), 10, 10),
        (gw.Moves(gw.KNIGHT.offsets, lengths=[5**0.5] * 8), 5, 5),
    ],
)
def test_a_line_is_measured_in_the_spacing_of_the_moves(moves, across, down):
    board = gw.Grid(np.ones((6, 6), bool), moves=moves)
    lines = [gw.any_angle_route(board, (0, 0), goal) for goal in [(0, 5), (5, 0)]]
    assert [line.length for line in lines] == [across, down]
    gw.verify([*lines, *pickle.loads(pickle.dumps(lines))])
    with pytest.raises(gw.WrongAnswer, match="length"):
        gw.verify(replace(lines[0], length=across / 30))


def test_the_spacing_chooses_the_nearest_goal():
    room, goals = np.ones((6, 6), bool), [(2, 0), (0, 5)]
    assert line_to_nearest(spaced(room, (1, 1)), (0, 0), goals).question.goal == (2, 0)
    line = line_to_nearest(spaced(room, (30, 10)), (0, 0), goals)
    assert (line.question.goal, line.length) == ((0, 5), 50)


@pytest.mark.parametrize(
    ("moves", "advice"),
    [
        (gw.Moves(gw.FOUR.offsets, lengths=[1, 2, 1, 1]), r"spacing=\(height, width\)"),
        (gw.Moves([(0, 1), (1, 1)], lengths=[30, 90]), r"spacing=\(height, width\)"),
        (gw.Moves.eight(spacing=(1, 1001)), "the same unit"),
    ],
)
@pytest.mark.parametrize("goal", [(0, 0), (0, 1)])
def test_moves_that_give_no_spacing_are_refused(moves, advice, goal):
    with pytest.raises(gw.InputError, match=advice):
        gw.any_angle_route(grid(".#", moves=moves), (0, 0), goal)
