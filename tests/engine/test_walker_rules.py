"""What a walker's function is asked, its errors, tiles, waiting, and pictures."""

import pickle
from collections import Counter

import numpy as np
import pytest

import gridwalk as gw
from gridwalk.render.scenes import scene_of
from gridwalk.render.terminal import as_text

ROOM = gw.Grid(np.ones((3, 3), bool), tiles=["...", ".x.", "..."])


def unlock(keys, move, tile):
    if tile.isupper() and tile.lower() not in keys:
        return None
    return (keys | {tile} if tile.islower() else keys), 0


def test_each_case_is_asked_once_and_never_for_a_wall():
    calls = Counter()

    def step(*case):
        calls[case] += 1
        return 1 - case[0], 0

    links = [((0, 0), (0, 1), 1), ((0, 0), (0, 3), 9)]
    grid, walker = gw.Grid([[1, 1, 0, 1]], tiles=["ab#a"], links=links), gw.Walker(0, step)
    found = gw.route(grid, (0, 0), (0, 3), walker=walker)
    gw.verify([found, gw.distances_to(grid.with_cells((0, 1), cost=2), (0, 3), walker=walker)])
    assert found.states == (0, 1)
    assert (len(calls), max(calls.values())) == (2 * (4 * 2 + 1), 1)
    assert calls[0, (0, 3), "a"] == 1
    assert pickle.loads(pickle.dumps(found)).states == (0, 1)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (
            lambda s, m, t: (0, 1 / (t != "x")),
            r"state=0, move=\(-1, 0\), tile='x'\) raised ZeroDiv",
        ),
        (lambda s, m: None, "raised TypeError"),
        (lambda s, m, t: 1, r"returned 1: return \(next_state, extra_cost\)"),
        (lambda s, m, t: "ab", "returned 'ab'"),
        (lambda s, m, t: (0, -1), "from 0 up"),
        (lambda s, m, t: (0, np.nan), "from 0 up"),
        (lambda s, m, t: (0, None), "from 0 up"),
        (lambda s, m, t: ({1}, 0), "not hashable"),
        (lambda s, m, t: (s + (t == "x"), 0), "more than 65,536 states"),
        (lambda s, m, t: ((s or ()) + (t,) * 99, 0), "256 MiB of states"),
        (lambda s, m, t: (0, 10**400), r"2\*\*53"),
        (lambda s, m, t: (0, 2**52), r"2\*\*53"),
        (lambda s, m, t: (0, 1e308), "overflow"),
    ],
)
def test_a_bad_function(step, message):
    with pytest.raises(gw.InputError, match=message):
        gw.route(ROOM, (0, 0), (2, 2), walker=gw.Walker(0, step))


def across(grid=ROOM, **options):
    return gw.route(grid, (0, 0), (2, 2), **options)


TURNING = gw.Walker.turning(0.1)
REFUSED = {
    "start state": lambda: gw.Walker(set(), unlock),
    "step must be": lambda: gw.Walker(0, 1),
    r"done\(0\) raised": lambda: across(walker=gw.Walker(0, lambda *_: None, done=len)),
    "must be a Walker": lambda: across(walker=unlock),
    "with no tiles": lambda: across(gw.Grid(ROOM.passable), walker=gw.Walker(0, unlock)),
    "fewest_turns cannot": lambda: across(walker=TURNING, fewest_turns=True),
    "has no next": lambda: gw.distances(ROOM, (0, 0), walker=TURNING).next,
    "so large an initial": lambda: gw.distances(ROOM, (0, 0), walker=TURNING, initial=1e12),
    "max_cost must": lambda: across(max_cost=-1),
    "slack must": lambda: gw.corridor(ROOM, (0, 0), (2, 2), slack=-1),
    "turn_cost must": lambda: gw.Walker.turning(-1),
    "points nowhere": lambda: gw.Walker.turning(1, heading=(0, 0)),
    "most must be 4": lambda: gw.Walker.turning(1, straight=(4, 3)),
    "tiles has the shape": lambda: gw.Grid([[1, 1]], tiles=["a"]),
    "differ in length": lambda: gw.Grid([[1, 1]] * 2, tiles=["ab", "a"]),
    "not float64": lambda: gw.Grid([[1]], tiles=[[0.5]]),
    "mixes characters with numbers": lambda: gw.Grid([[1, 1]], tiles=[["k", 0]]),
    "257 kinds": lambda: gw.Grid(np.ones((1, 257)), tiles=[range(257)]),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(gw.InputError, match=message):
        REFUSED[message]()


def test_turns_are_paid_in_proportion():
    step = gw.Walker.turning(2).step
    moves = [(0, 1), (0, 3), (1, 1), (1, 0), (1, -1), (0, -1), (0, 0)]
    assert [step((0, 1), move, None)[1] for move in moves] == [0, 0, 1, 2, 3, 4, 0]
    assert across(walker=gw.Walker.turning(10, heading=(-1, 0))).cost == 24
    assert across(walker=gw.Walker.turning(1, straight=(1, 1))).turns == 3
    assert not across(walker=gw.Walker.turning(1, straight=(3, None)))
    linked = gw.Grid(np.eye(3) + np.eye(3, k=1), links=[((0, 1), (2, 2), 0)])
    assert across(linked, walker=gw.Walker.turning(10)).states == (None, (0, 1), (0, 1))
    stored = pickle.dumps(gw.Walker.turning(1, straight=(1, 1)))
    assert b"model" not in stored
    assert across(walker=pickle.loads(stored)).cost == 7


def test_a_limit_allows_for_rounding():
    hall, walker = gw.Grid([[1] * 5], cost=[[0.1] * 5]), gw.Walker.turning(1)
    for chosen in walker, None:
        found = [gw.route(hall, (0, 0), (0, to), max_cost=0.3, walker=chosen) for to in (3, 4)]
        assert (found[0].steps, found[1].nearest) == (3, (0, 3))
        gw.verify([*found, field := gw.distances(hall, (0, 0), max_cost=0.3, walker=chosen)])
        assert len(field.reached) == 4


def test_free_ground_is_crossed_directly():
    free = gw.Grid(np.ones((20, 20)), cost=np.zeros((20, 20)))
    assert gw.route(free, (3, 3), (9, 12), walker=gw.Walker.turning(0)).steps == 15


@pytest.mark.parametrize(
    "tiles", [[["a", "√"]], [["a", ""]], [["ab", ""]], [[-5, 10**12]], [[3, 255]], [[True, False]]]
)
def test_tiles_are_copied_and_kept_and_reach_the_walker_as_given(tiles):
    given = np.array(tiles)
    grid = gw.Grid([[1, 1]], tiles=given)
    given[0, 0] = given[0, 1]
    grid = gw.with_clearance(grid.with_cells((0, 0), cost=3), 0)
    assert pickle.loads(pickle.dumps(grid)).tiles.tolist() == tiles
    assert not grid.tiles.flags.writeable
    reader = gw.Walker(None, lambda state, move, tile: (tile, 0))
    assert gw.route(grid, (0, 0), (0, 1), walker=reader).states == (None, tiles[0][1])


def test_text_maps_keep_their_characters():
    assert gw.parse("S≈#G", floor="≈", wall="#").grid.tiles.tolist() == [list("S≈#G")]
    moving_ai = "type octile\nheight 1\nwidth 2\nmap\n.T"
    assert gw.parse(moving_ai).grid.tiles.tolist() == [[".", "T"]]


@pytest.mark.parametrize("moves", [gw.FOUR, gw.EIGHT, gw.KING])
def test_a_wait_changes_no_other_call(moves):
    passable, ends = np.random.default_rng(3).random((7, 7)) > 0.2, ((0, 2), (6, 6))
    offsets, lengths = [(0, 0), *moves.offsets], [0.5, *moves.lengths]
    waiting = gw.Moves(offsets, lengths=lengths, cut_corners=moves.cut_corners)

    def results(grid):
        answers = [gw.route(grid, *ends, fewest_turns=True), gw.any_angle_route(grid, *ends)]
        answers += [gw.distances(grid, ends[0]), gw.distances_to(grid, ends[0], max_cost=2)]
        answers += gw.tradeoff(grid, *ends) if moves.cut_corners else []
        gw.verify(answers)
        return repr(answers), gw.count_routes(grid, *ends), gw.regions(grid).tolist()

    assert results(gw.Grid(passable, moves=waiting)) == results(gw.Grid(passable, moves=moves))


def test_a_picture_shows_a_return_and_a_new_state():
    grid = gw.Grid([[1] * 6], tiles=["a...A."])
    found = gw.route(grid, (0, 2), (0, 5), walker=gw.Walker(frozenset(), unlock))
    lines = as_text(scene_of(found), colour=False).splitlines()
    assert (lines[0], lines[-1]) == ("! + S > > G", "The state becomes frozenset({'a'}) at (0, 0).")
    assert scene_of(found).texts.tolist() == [["a", "", "", "", "A", ""]]
    assert found._repr_png_().startswith(b"\x89PNG")
