"""Each problem's `solve`, from text to text, against a plain reference."""

import itertools

import numpy as np
import pytest
import references
import scipy.ndimage

import gridwalk as gw

SEEDS = range(40)


def board(seed, characters, weights=None, largest=7, least_cols=1):
    rng = np.random.default_rng(seed)
    shape = rng.integers((1, least_cols), largest + 1)
    return rng, rng.choice(list(characters), shape, p=weights)


def typed(cells, *header):
    return "\n".join([" ".join(map(str, header)), *map("".join, cells)])


def last(cells):
    return cells.shape[0] - 1, cells.shape[1] - 1


def fewest_steps(passable, start, goal, moves=gw.FOUR):
    steps = references.scipy_totals(gw.Grid(passable, moves=moves))([start])[goal]
    return int(steps) if np.isfinite(steps) else -1


@pytest.mark.parametrize("seed", SEEDS)
def test_coin(gridwalk, seed):
    rng, cells = board(seed, "UDLR", largest=2 if seed % 2 else 7)
    star = tuple(rng.integers(cells.shape).tolist())
    cells[star] = "*"
    rows, deadline = list(map("".join, cells)), max(0, sum(star) + int(rng.integers(-1, 4)))
    if seed % 2:
        expected = references.coin_by_trying_letters(rows, deadline)
    else:
        curve = references.arrow_curve(gw.Arrows(rows), (0, 0), star)
        expected = min((changes for changes, steps in curve if steps <= deadline), default=-1)
    assert gridwalk("solve coin", stdin=typed(cells, *cells.shape, deadline)).out == f"{expected}\n"


@pytest.mark.parametrize("seed", SEEDS)
def test_maze(gridwalk, seed):
    _, cells = board(seed, ".Xx", [0.8, 0.1, 0.1])
    expected = fewest_steps(cells == ".", (0, 0), last(cells))
    assert gridwalk("solve maze", stdin=typed(cells)).out == f"{expected}\n"


def has_tour(square, unvisited):
    onward = {(square[0] + down, square[1] + right) for down, right in gw.KNIGHT.offsets}
    return not unvisited or any(has_tour(to, unvisited - {to}) for to in onward & unvisited)


def test_knight(gridwalk):
    boards = list(itertools.product(range(1, 10), repeat=2))
    answers = {(a, b): gridwalk("solve knight", stdin=f"{a} {b}").out for a, b in boards}
    assert list(answers.values()).count("True\n") == 44
    for shape in boards:
        if shape[0] * shape[1] <= 21:
            assert answers[shape] == f"{has_tour((0, 0), set(np.ndindex(shape)) - {(0, 0)})}\n"


def test_pyramid(gridwalk):
    rows = ["  *  ", " * * ", "*****"]
    for _ in range(7):
        assert gridwalk("solve pyramid", stdin=str(len(rows))).out == "\n".join([*rows, ""])
        rows = [row.center(4 * len(rows) - 1) for row in rows] + [f"{row} {row}" for row in rows]


@pytest.mark.parametrize("seed", SEEDS)
def test_city(gridwalk, seed):
    _, cells = board(seed, "10", [0.8, 0.2])
    steps = fewest_steps(cells == "1", (0, 0), last(cells), gw.RIGHT_DOWN)
    expected = "Yes\n" if steps >= 0 else "No\n"
    assert gridwalk("solve city", stdin=typed(cells, *cells.shape[::-1])).out == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_labyrinth(gridwalk, seed):
    rng, cells = board(seed, ".#", [0.7, 0.3], least_cols=2)
    here, goal = (divmod(int(at), cells.shape[1]) for at in rng.permutation(cells.size)[:2])
    cells[here], cells[goal] = "A", "B"
    steps = fewest_steps(cells != "#", here, goal)
    answer = gridwalk("solve labyrinth", stdin=typed(cells, *cells.shape)).out.split()
    if steps < 0:
        assert answer == ["NO"]
        return
    assert (answer[:2], len(answer[2])) == (["YES", str(steps)], steps)
    for letter in answer[2]:
        here = tuple(np.add(here, references.ARROWS[letter]))
        assert min(here) >= 0
        assert cells[here] != "#"
    assert here == goal


@pytest.mark.parametrize("seed", SEEDS)
def test_grid_paths(gridwalk, seed):
    cells = np.random.default_rng(seed).choice([".", "*"], (seed + 1,) * 2, p=[0.93, 0.07])
    grid = gw.Grid(cells == ".", moves=gw.RIGHT_DOWN)
    expected = references.count_fewest_steps(grid, (0, 0), last(cells)) % (10**9 + 7)
    assert gridwalk("solve grid-paths", stdin=typed(cells, len(cells))).out == f"{expected}\n"


@pytest.mark.parametrize("seed", SEEDS)
def test_wall_break(gridwalk, seed):
    rng, cells = board(seed, "01")
    cells[0, 0] = cells[-1, -1] = "0"
    breaks = int(rng.integers(1, 4))
    curve = references.wall_curve(gw.Grid(cells == "0"), (0, 0), last(cells))
    expected = min((steps + 1 for changes, steps in curve if changes <= breaks), default=-1)
    answer = gridwalk("solve wall-break", stdin=typed(cells, *cells.shape, breaks))
    assert answer.out == f"{expected}\n"


@pytest.mark.parametrize("seed", SEEDS)
def test_rooms(gridwalk, seed):
    _, cells = board(seed, ".#")
    expected = scipy.ndimage.label(cells == ".")[1]
    assert gridwalk("solve 1192", stdin=typed(cells, *cells.shape)).out == f"{expected}\n"


@pytest.mark.parametrize("seed", range(120))
def test_monsters(gridwalk, seed):
    """The reference plays the chase out, a tick at a time."""
    rng, cells = board(seed, ".#M", [0.7, 0.22, 0.08], largest=9, least_cols=3)
    cells[(start := (cells.shape[0] // 2, int(rng.integers(1, cells.shape[1] - 1))))] = "A"
    hero, monsters, border = cells == "A", cells == "M", np.ones(cells.shape, bool)
    border[1:-1, 1:-1] = False
    safe = [hero]
    while not (hero & border).any() and len(safe) <= cells.size:
        monsters = scipy.ndimage.binary_dilation(monsters) & (cells != "#")
        hero = scipy.ndimage.binary_dilation(hero) & (cells != "#") & ~monsters
        safe.append(hero)
    verdict, *way = gridwalk("solve monsters", stdin=typed(cells, *cells.shape)).out.split()
    assert verdict == ("YES" if (hero & border).any() else "NO")
    if way:
        moves = [references.ARROWS[letter] for letter in "".join(way[1:])]
        walk = [tuple(cell) for cell in np.cumsum([start, *moves], axis=0)]
        assert all(places[cell] for places, cell in zip(safe, walk, strict=True))
        assert (int(way[0]), border[walk[-1]]) == (len(moves), True)


@pytest.mark.parametrize(("x", "y"), [(1, 1), (2, 1), (3, 8), (8, 5)])
def test_knight_tour(gridwalk, x, y):
    numbers = np.loadtxt(gridwalk("solve knight-tour", stdin=f"{x} {y}").out.splitlines(), int)
    squares = np.array([np.argwhere(numbers == move)[0] for move in range(1, 65)])
    assert (numbers.shape, squares[0].tolist()) == ((8, 8), [y - 1, x - 1])
    assert (np.abs(np.diff(squares, axis=0)).prod(axis=1) == 2).all()


@pytest.mark.parametrize("side", [4, 5, 8, 13])
def test_knight_moves(gridwalk, side):
    grid = gw.Grid(np.ones((side, side), bool), moves=gw.KNIGHT)
    printed = np.loadtxt(gridwalk("solve knight-moves", stdin=str(side)).out.splitlines())
    assert (printed == references.scipy_totals(grid)([(0, 0)])).all()
