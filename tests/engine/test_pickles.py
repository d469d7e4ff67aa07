"""Every release's pickles open whole, and today's name nothing that could move."""

import copy
import copyreg
import inspect
import io
import os
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from sampling import partly_thorough
from stored_things import disputed_things, things

import gridwalk as gw
from gridwalk.formats.map import reading_of

FOLDER = Path(__file__).parents[1] / "pickles"
THINGS, ROBOT = things()
MEMBERS = "passable cost moves shape rows goal grid start frame resolution origin cells steps turns"
MEMBERS += " reason nearest changes route closed offsets lengths cut_corners args"
MEMBERS += " step_cost exits links goals next source reached heights slope_cost"


def described(thing):
    """All that a user can read from it, as plain values."""
    if isinstance(thing, np.ndarray):
        return thing.dtype, thing.flags.writeable, thing.tolist()
    if type(thing) is tuple:
        return tuple(map(described, thing))
    if isinstance(thing, dict):
        return {key: described(each) for key, each in thing.items()}
    if not type(thing).__module__.startswith("gridwalk") or isinstance(thing, gw.Change):
        return thing
    members = {name: getattr(thing, name, None) for name in MEMBERS.split()}
    parts = {name: described(each) for name, each in members.items() if not callable(each)}
    return type(thing), parts, [described(each) for each in thing] if type(thing) is gw.Plans else 0


def assert_whole(opened):
    assert {name: described(THINGS[name]) for name in opened} == {
        name: described(thing) for name, thing in opened.items()
    }
    gw.verify([thing for thing in opened.values() if hasattr(thing, "question")])
    assert opened["field"].route((0, 1)).cells.tolist() == [[0, 1], [1, 1]]
    assert gw.route(opened["grid"].with_cells((0, 2), cost=2), (0, 0), (0, 2)).cost == 2.5
    with pytest.raises(gw.InputError, match=r"2\*\*53"):
        opened["integer grid"].with_cells((0, 2), cost=2**52 + 2)
    stored, fresh = reading_of(opened["maze"]), reading_of(THINGS["maze"])
    if stored.photo is None:  # Earlier releases kept a maze's picture in grey, and no corridor.
        fresh = fresh._replace(picture=fresh.photo, photo=None, corridor=0)
    if stored.outside is None:  # Nor did they keep what lies outside it, apart from its margin.
        fresh = fresh._replace(outside=None)
    for kept, read in zip(stored, fresh, strict=True):
        assert np.array_equal(kept, read)


@pytest.mark.parametrize("path", sorted(FOLDER.glob("things-*")), ids=lambda path: path.stem)
def test_each_version_opens_whole_and_can_be_stored_again(path):
    opened = pickle.loads(path.read_bytes())
    assert len(opened) >= 17
    assert_whole(opened)
    assert_whole(pickle.loads(pickle.dumps(opened)))


def stored_by(release, protocol):
    """Its things, its disputed things and their fields' costs: opened, and then stored again."""
    with zipfile.ZipFile(FOLDER / f"{release}.zip") as file:
        data = file.read(str(protocol))
    return pickle.loads(data), pickle.loads(pickle.dumps(pickle.loads(data), protocol))


EARLIER = ["version-1", "version-2", "version-2-with-lines"]


@pytest.mark.parametrize("protocol", partly_thorough(range(6), lambda number: number in (0, 4)))
@pytest.mark.parametrize("release", [*EARLIER, "version-3", "version-3-with-walkers", "version-4"])
def test_every_protocol_of_every_release_opens_whole(release, protocol):
    for opened, disputed, costs in stored_by(release, protocol):
        assert_whole(opened)
        gw.verify(list(disputed.values()))
        assert all(answer._repr_png_() for answer in disputed.values())
        for name, cost in costs.items():
            field = disputed[name]
            assert field.cost.tolist() == cost or name == "late field"
            assert field.reached.tolist() == np.argwhere(field.cost < np.inf).tolist()
            gw.verify([field.route(cell) for cell in np.ndindex(field.cost.shape)])


@pytest.mark.parametrize("release", EARLIER)
def test_stored_long_moves_go_on_jumping_until_they_are_made_anew(release):
    for _, disputed, _ in stored_by(release, 4):
        walled, ends = disputed["long moves"].question.grid, ((1, 0), (1, 4))
        assert disputed["long moves"].steps == gw.route(walled, *ends).steps == 3
        assert gw.count_routes(walled.with_cells((0, 0), cost=2), *ends) > 0
        assert "whose long moves jump" in repr(walled)
        anew = gw.Moves(walled.moves.offsets, cut_corners=False)
        assert not gw.route(gw.Grid(walled.passable, moves=anew), *ends)


def test_a_stored_line_keeps_its_length_in_cells():
    for _, disputed, _ in stored_by("version-2-with-lines", 4):
        assert disputed["spaced line"].length == pytest.approx(1 + 2**0.5)


@pytest.mark.parametrize("release", EARLIER[1:])
def test_totals_that_a_large_starting_one_had_rounded_are_added_again(release):
    for _, disputed, costs in stored_by(release, 4):
        assert costs["late field"][0][9] == 1e15 + 9
        assert disputed["late field"].cost[0, 9:11].tolist() == [1e15 + 9.5, np.inf]


def test_stored_volumes_slopes_and_long_moves_keep_their_rules():
    fresh = disputed_things()
    for _, disputed, _ in stored_by("version-4", 4):
        for name in "route in a volume", "field in a volume", "field on a hill":
            stored, made = (each[name].question.grid for each in (disputed, fresh))
            assert described(stored) == described(made)
            assert stored.moves == made.moves


def test_the_first_releases_cap_stays_where_it_was():
    opened = pickle.loads((FOLDER / "version-1-protocol-0.pickle").read_bytes())
    gw.verify(list(opened.values()))
    field = opened["field"]
    assert (opened["route"].steps, opened["no route"].nearest) == (3, (0, 2))
    assert field.cost.tolist() == [[0, 0.1, 0.2, np.inf]]
    assert (len(field.reached), field.source[0, 3], bool(field.route((0, 3)))) == (3, -1, False)


@pytest.mark.skipif(os.name != "posix", reason="its map holds a POSIX path")
def test_the_first_releases_robot_map_and_answers():
    opened = pickle.loads((FOLDER / "version-1.pickle").read_bytes())
    names = ["route", "no route", "field", "plan", "no plan", "tradeoff", "tour", "no tour"]
    gw.verify([opened[name] for name in names])
    assert all(opened[name]._repr_png_() for name in names if name != "tradeoff")
    robot = opened["map"]
    assert robot.frame.to_cell(*robot.frame.to_xy((1, 2))) == (1, 2)
    assert reading_of(robot).picture_file.endswith("room.pgm")
    assert described(PublicOnly(io.BytesIO(pickle.dumps(robot))).load()) == described(robot)


class PublicOnly(pickle.Unpickler):
    def find_class(self, module, name):
        assert (module, name in [*gw.__all__, "_unpickle"]) == ("gridwalk", True), (module, name)
        return super().find_class(module, name)


@pytest.mark.parametrize("protocol", range(3, pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_names_only_public_names(protocol, monkeypatch):
    # Importing Dask gives every exception a pickler of its own.
    monkeypatch.delitem(copyreg.dispatch_table, gw.InputError, raising=False)
    with pytest.raises(gw.InputError) as advising:
        gw.parse("01\n10")
    opened, robot, error = PublicOnly(
        io.BytesIO(pickle.dumps((THINGS, ROBOT, advising.value), protocol))
    ).load()
    assert_whole(opened)
    assert (described(robot), str(error)) == (described(ROBOT), str(advising.value))
    assert reading_of(robot).unknown.tolist() == [[False, True, False]]


@pytest.mark.parametrize("protocol", range(3))
def test_the_oldest_protocols_and_copies(protocol):
    assert_whole(pickle.loads(pickle.dumps(THINGS, protocol)))
    assert_whole(copy.deepcopy(THINGS))


def test_a_later_version_is_refused_by_name(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr("gridwalk.model.pickling.VERSION", 99)
        data = pickle.dumps(THINGS["route"])
    with pytest.raises(ValueError, match="later release"):
        pickle.loads(data)


def test_public_classes_have_their_source():
    classes = [each for name in gw.__all__ if isinstance(each := getattr(gw, name), type)]
    classes = [kind for kind in classes if not issubclass(kind, Exception)]
    assert gw.Grid in classes
    for kind in classes:
        assert f"class {kind.__name__}" in inspect.getsource(kind)


def test_the_stored_way_to_make_an_object_stays():
    data = b"cgridwalk\n_unpickle\n(VArrows\ntR(VR*\ntb."
    assert pickle.loads(data).rows == ("R*",)
    with pytest.raises(ValueError, match="later release"):
        pickle.loads(data.replace(b"Arrows", b"Unheard"))


class OwnGrid(gw.Grid):
    pass


@pytest.mark.parametrize("protocol", range(6))
def test_a_subclass_keeps_its_class(protocol):
    opened = pickle.loads(pickle.dumps(OwnGrid([[1, 0]]), protocol))
    assert (type(opened), opened.passable.tolist()) == (OwnGrid, [[True, False]])
