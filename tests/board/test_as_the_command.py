"""On a map file, the board gives the route, the advice and the warnings of `gridwalk route`."""

import io
import json
import re
from base64 import b64encode
from random import Random

import numpy as np
import pytest
from driver import Board, served
from PIL import Image
from playwright.sync_api import expect

import gridwalk as gw
from gridwalk.board import handlers, wire
from gridwalk.cli import run
from gridwalk.solvers.changes import fewest_steps

LAKE = b"type octile\nheight 3\nwidth 5\nmap\n.WWW.\n.W@W.\n.....\n"
YAML = (
    b"image: room.pgm\nresolution: 0.5\norigin: [0, 0, 0]\nnegate: 0\n"
    b"occupied_thresh: 0.65\nfree_thresh: 0.196\n"
)
ROOM = bytes([254, 205, 254, 254, 205, 254, 254, 254, 254])
MAZE = ["# #######", "#   #   #", "### # # #", "#   # # #", "# ### # #", "#     # #", "####### #"]


def ask(route, body, **parameters):
    body = body if isinstance(body, bytes) else json.dumps(body).encode()
    return json.loads(handlers.answer(route, body, parameters)[1])


def as_png(light):
    Image.fromarray(light).convert("L").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def drawn_maze():
    """Corridors of 20 pixels, in a margin of 30."""
    light = np.array([[sign != "#" for sign in row] for row in MAZE])
    rows, cols = (np.resize([4, 20], side) for side in light.shape)
    return np.pad(light.repeat(rows, 0).repeat(cols, 1), 30, constant_values=True)


def test_any_ends_on_water_and_several_goals_give_the_commands_answer(tmp_path, capsys):
    for name, text in ("lake.map", LAKE), ("goals.txt", b"G.#.G\nS.#..\n....G\n"):
        (file := tmp_path / name).write_bytes(text)
        opened = ask("map", text)
        for start in np.ndindex(3, 5):
            for goal in [(0, 1), (0, 4)] if name == "lake.map" else [None]:
                to = ["--to", "{},{}".format(*goal)] if goal else []
                run(["route", str(file), "--json", "--from", "{},{}".format(*start), *to])
                said = json.loads(capsys.readouterr().out)
                ends = {"start": start, "goal": goal or opened["goal"]}
                way = ask("maze", {**opened, **ends})["route"]
                assert (way.get("path"), way.get("reason")) == (
                    said.get("cells"),
                    said.get("reason"),
                )


@pytest.mark.parametrize(("start", "goal"), [((27, 44), (100, 116)), ((40, 44), (108, 116))])
def test_an_end_just_outside_an_opening_is_moved_in(tmp_path, capsys, start, goal):
    (file := tmp_path / "maze.png").write_bytes(as_png(drawn_maze()))
    ends = ["--from", "{},{}".format(*start), "--to", "{},{}".format(*goal)]
    run(["route", str(file), "--json", *ends])
    said = json.loads(capsys.readouterr().out)
    view = {"start": start, "goal": goal, "heat": True}
    reply = ask("maze", {**ask("map", file.read_bytes()), **view})
    assert reply["route"]["path"] == said["cells"]
    assert "so it is moved to" in reply["route"]["warnings"][0]
    assert not reply["route"]["places"]
    assert reply["heat"]["farthest"] >= said["steps"]


def test_the_field_and_the_shading_count_broken_walls():
    rng = Random(5)
    for _ in range(25):
        shape, breaks = (rng.randint(1, 6), rng.randint(1, 6)), rng.randint(1, 3)
        walls = np.array([rng.random() < 0.6 for _ in np.ndindex(shape)]).reshape(shape)
        moves = rng.choice(["four", "king", "knight"])
        grid = gw.Grid(~walls, moves=getattr(gw, moves.upper()))
        steps = np.full(shape, -1)
        for cell in np.ndindex(shape):
            if not walls[cell] and (plan := fewest_steps(grid, (0, 0), cell, breaks)):
                steps[cell] = plan.route.steps
        board = {"rows": shape[0], "cols": shape[1], "walls": wire.from_mask(walls)}
        ends = {"start": (0, 0), "goal": (shape[0] - 1, shape[1] - 1)}
        view = {"heat": True, "labelled": {"bottom": 6, "right": 6}}
        reply = ask("maze", {**board, **ends, **view, "moves": moves, "breaks": breaks})
        assert reply["heat"]["labels"] == steps.tolist()
        assert reply["route"]["found"] or reply["route"]["reached"] == wire.from_mask(steps >= 0)


def test_a_field_with_too_many_states_is_refused_at_once():
    board = {"rows": 1000, "cols": 1000, "walls": wire.from_mask(np.zeros((1000, 1000), bool))}
    view = {"start": (0, 0), "goal": (0, 0), "heat": True, "route": False}
    assert "with 20 walls to break" in ask("maze", {**board, **view, "breaks": 20})["error"]


def test_an_image_that_the_description_does_not_name_is_warned_of():
    reply = ask("map", b"P5 3 3 255\n" + ROOM, label="hall.pgm", yaml=b64encode(YAML).decode())
    assert "it names another image" in reply["warnings"][0]


def test_a_white_on_black_maze_is_advised_to_be_inverted():
    [warning] = ask("map", as_png(~drawn_maze()))["warnings"]
    assert "need “Light walls on a dark ground”" in warning


def test_the_route_turns_to_another_goal_after_an_edit_and_a_reload(board):
    board.open(b"G.S...G\n")
    expect(board.detail).to_contain_text("to (0, 0), the nearest of 2 goals")
    board.click(0, 1)
    board.set("cols", 2)
    board.set("cols", 7)
    board.reload()
    expect(board.detail).to_contain_text("to (0, 6), the nearest of 2 goals")
    board.drag((0, 6), (0, 4))
    expect(board.detail).to_contain_text("to (0, 4), 0 turns")


@pytest.mark.thorough
def test_water_is_shown_and_crossed_and_travels_in_a_link(board):
    board.open(LAKE, "lake.map")
    expect(board.note).to_contain_text("1 wall and water")
    board.click(1, 1)
    board.click(1, 3)
    link = board.copied("Copy link")
    board.press("Empty")
    board.paste(link)
    expect(board.headline).to_have_text("4 moves")
    board.press("Clear Path")
    assert board.colour_at(0, 2) == "#5aa9d6"


@pytest.mark.parametrize(
    "image",
    [
        b"P5\n# CREATOR: map_saver 0.5 m/pix\n3 3\n255\n" + ROOM,
        pytest.param(
            b"P2 3 3 255\n" + b" ".join(b"%d" % each for each in ROOM), marks=pytest.mark.thorough
        ),
    ],
    ids=["binary", "text"],
)
def test_a_robot_maps_two_files_open_together(board, image):
    files = {"room.pgm": image, "room.yaml": YAML}
    board.page.locator("#file").set_input_files(
        [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    expect(board.note).to_contain_text("0 walls and unknown space")
    board.click(0, 0)
    board.click(0, 2)
    expect(board.detail).to_contain_text("3 m.")
    board.drag((0, 2), (0, 1))
    expect(board.detail).to_contain_text("is in unknown space, which “Allow unknown space” opens")
    board.press("Allow unknown space")
    expect(board.detail).to_contain_text("0.5 m.")
    board.open(YAML, "room.yaml")
    expect(board.problem).to_contain_text("together with its image")


@pytest.mark.thorough
def test_the_command_lines_file_brings_its_warnings(page, tmp_path):
    (tmp_path / "room.pgm").write_bytes(b"P5 3 3 255\n" + ROOM)
    (tmp_path / "room.yaml").write_bytes(YAML.replace(b"0.196", b"0.25"))
    with served(tmp_path / "room.yaml") as address:
        expect(Board(page, address).note).to_contain_text(
            "makes 2 pixels of unknown grey (205) free"
        )


def test_a_barrier_in_a_picture_is_shown_and_rubbed_out(board):
    light = drawn_maze()
    light[60:63, 106:126] = False
    board.open(as_png(light), "maze.png")
    expect(board.detail).to_contain_text("the thinnest barrier is 3 cells thick, at 61,1")
    board.press("Rub out the barrier")
    expect(board.headline).to_contain_text("moves")
    board.press("Undo")
    expect(board.headline).to_have_text("No path")
    board.page.get_by_label("Erase").check()
    board.drag((56, 112), (66, 120))
    expect(board.headline).to_contain_text("moves")


@pytest.mark.thorough
def test_a_way_round_the_outside_is_warned_of_and_can_be_closed(board):
    board.open(as_png(drawn_maze()), "maze.png")
    expect(board.headline).to_contain_text("moves")
    through = board.headline.text_content()
    board.press("Change the reading")
    board.page.get_by_label("Take the picture as it is").check()
    board.press("Open")
    for tool, cell in ("Start", (36, 44)), ("Goal", (100, 116)):
        board.page.get_by_label(tool, exact=True).check()
        board.click(*cell)
    expect(board.detail).to_contain_text("goes round the outside")
    board.page.get_by_label("Wall", exact=True).check()
    board.drag((31, 56), (31, 31))
    expect(board.detail).not_to_contain_text("goes round the outside")
    assert abs(int(board.headline.text_content().split()[0]) - int(through.split()[0])) < 20


@pytest.mark.thorough
def test_two_readings_of_a_text_are_both_drawn_and_either_opens(board):
    board.open(b"#######\n#S.~.G#\n#..~..#\n#.....#\n#######\n")
    choices = board.page.locator("#reading-choices button:has(canvas)")
    expect(choices).to_have_text([re.compile("8 steps"), re.compile("4 steps")])
    expect(choices.first).to_have_attribute("aria-pressed", "true")
    expect(board.page.locator("#reading-cause")).not_to_contain_text("###")
    choices.last.click()
    board.press("Open")
    expect(board.headline).to_have_text("4 moves")


def test_numbers_that_look_like_walls_can_be_costs():
    table = b"0,255,0\n0,255,0\n0,255,254\n"
    assert "costs" in ask("open", table)["options"]
    assert ask("open", table, costs="true")["map"]["cost"]
