"""A wall remembers what made it, and cells are taken as they were meant."""

import pickle

import numpy as np
import pytest
from boards import grid

import gridwalk as gw

DERIVED = {
    "itself": lambda made: made,
    "clearance": lambda made: gw.with_clearance(made, 0),
    "pickled": lambda made: pickle.loads(pickle.dumps(made)),
    "edited": lambda made: made.with_cells((0, 0), cost=6),
}
every_derivation = pytest.mark.parametrize("derive", DERIVED.values(), ids=DERIVED)


def along(made):
    return gw.route(made, (0, 0), (0, 2))


def masked(dtype):
    return gw.Grid([[1, 1, 1]], cost=np.ma.array([[5, 3, 5]], dtype, mask=[[0, 1, 0]]))


@every_derivation
@pytest.mark.parametrize(
    "made",
    [
        gw.parse("5,#,5").grid,
        gw.parse("5#5").grid,
        gw.parse("5.5,X,5").grid,
        gw.parse("5,255,5", wall="255").grid,
        gw.parse("5,-1,5", wall="-1").grid,
        gw.parse("5,nan,5", wall="nan").grid,
        gw.parse("5,0,5", wall="0").grid,
        masked("u1"),
        masked(float),
    ],
)
def test_a_wall_with_no_cost_needs_both_edits(made, derive):
    made = derive(made)
    with pytest.warns(gw.InputWarning, match="stays a wall") as caught:
        opened = made.with_cells([(0, 1)], passable=True)
    assert caught[0].filename == __file__
    priced = made.with_cells([(0, 1)], cost=2)
    assert not along(opened)
    assert not along(priced)
    assert along(opened.with_cells([(0, 1)], cost=2)).cost == 7
    assert along(priced.with_cells([(0, 1)], passable=True)).cost == 7
    assert along(made.with_cells([(0, 1)], passable=True, cost=2)).cost == 7


@every_derivation
@pytest.mark.parametrize(
    "made",
    [
        gw.parse("5,inf,5").grid,
        gw.parse("5.5,∞,5").grid,
        gw.parse("5,inf,5,#").grid,
        gw.Grid([[1, 1, 1]], cost=[[5, np.inf, 5]]),
    ],
)
def test_a_wall_made_by_inf_opens_with_a_cost(made, derive):
    assert not along(derive(made))
    assert along(derive(made).with_cells([(0, 1)], cost=2)).cost == 7


def test_a_cost_does_not_open_what_clearance_closed():
    narrowed = gw.with_clearance(gw.parse("5,5,5,5,inf").grid, 1).with_cells((0, 3), cost=2)
    assert narrowed.passable.tolist() == [[True, True, True, False, False]]


def test_whole_costs_beside_walls_stay_guarded():
    with pytest.raises(gw.InputError, match=r"2\*\*53"):
        gw.parse(f"1,{2**52},inf").grid.with_cells((0, 2), cost=2**52 + 2)


def test_two_index_arrays_stay_two_cells_with_a_warning():
    room, mask = gw.Grid(np.ones((4, 4), bool)), np.zeros((4, 4), bool)
    mask[0, 3] = mask[1, 2] = True
    with pytest.warns(gw.InputWarning, match=r"\(0, 1\) and \(3, 2\).*pass the mask"):
        field = gw.distances(room, np.where(mask))
    assert np.argwhere(field.cost == 0).tolist() == [[0, 1], [3, 2]]
    mask[2, 2] = True
    with pytest.raises(gw.InputError, match="pass the mask"):
        gw.distances(room, np.where(mask))


@pytest.mark.parametrize("shape", [(2, 2), (5, 2), (1, 2), (3, 4)])
@pytest.mark.parametrize("form", [np.asarray, np.ndarray.tolist, np.asfortranarray])
def test_a_mask_is_taken_wherever_cells_are(shape, form):
    room, mask = gw.Grid(np.ones(shape, bool)), np.indices(shape).sum(axis=0) % 2 == 1
    assert ((gw.distances(room, form(mask)).cost == 0) == mask).all()
    assert ((gw.distances_to(room, form(mask)).cost == 0) == mask).all()
    assert (room.with_cells(form(mask), passable=False).passable == ~mask).all()
    ends = [found.cells[-1].tolist() for found in gw.routes(room, (0, 0), form(mask))]
    assert ends == np.argwhere(mask).tolist()


def test_a_masks_own_gaps_are_not_cells():
    heights = np.ma.array([[9, 9, 1]], mask=[[1, 0, 0]])
    assert gw.distances(grid("..."), heights > 5).cost.tolist() == [[1, 0, 1]]


@pytest.mark.parametrize(
    ("mask", "cause"), [(np.ones((3, 1), bool), "the shape"), (np.ones((1, 3), int), "of bools")]
)
def test_a_mask_of_another_shape_or_type_is_refused(mask, cause):
    with pytest.raises(gw.InputError, match=cause):
        gw.distances(grid("..."), mask)


def test_a_tie_for_nearest_goes_to_the_cheapest():
    passable = np.ones((7, 7), bool)
    passable[[2, 4, 3, 3], [3, 3, 2, 4]] = False
    room = gw.Grid(passable)
    assert gw.route(room, (6, 6), (3, 3)).nearest == (4, 4)
    assert gw.distances(room, (6, 0)).route((3, 3)).nearest == (4, 2)
    assert gw.distances_to(room, (3, 3)).route((0, 6)).nearest == (2, 4)
